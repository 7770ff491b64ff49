# Model-written seeds for the text that SAEs are trained on. docs/features.md says how they are used.
format: 1

topic_requests:
  - Write a short article about {topic}.
  - Give me practical advice on {topic}.
  - Explain {topic} to a beginner.
  - Write a news item about {topic}.
  - Tell a short story that involves {topic}.
  - Write a forum post about my experience with {topic}.
  - List some facts about {topic}.
  - Write a dialogue between two people about {topic}.
  - What do people get wrong about {topic}?
  - Write a formal notice about {topic}.
  - Write an email to a colleague about {topic}.
  - Write a paragraph from an expert's report on {topic}.

topics: [
  cats, kittens and cat care, dogs, horses, birds, fish and aquariums, insects, dinosaurs, farm animals,
  quarterly earnings, company revenue and profit, gardening, growing vegetables, house plants, filing taxes,
  income tax deductions, a job opening, job interviews, portfolio allocation, stocks and bonds, mortgages,
  inflation, cryptocurrency, insurance, marketing, starting a business, clinical symptoms, fever and cough,
  drug dosing, prescription medicines, surgery, vaccines, nutrition, sleep, dentistry, mental health, pregnancy,
  real estate listings, renting a flat, home repair, plumbing, furniture, the weather forecast, storms,
  climate change, earthquakes and volcanoes, the ocean, forests, mountains, deserts, rivers and lakes,
  archaeology, an excavation of ancient ruins, ancient Rome, ancient Egypt, medieval castles, the Second World War,
  the American Civil War, astronomy, rockets and space travel, quantum physics, electricity, chemistry, genetics,
  evolution, bacteria and viruses, the brain, algebra, geometry, statistics, Python programming, SQL databases,
  web design, computer security, machine learning, smartphones, video games, robots, football, basketball, tennis,
  running, swimming, cycling, yoga, weight training, chess, fishing, camping, baking bread, cakes and desserts,
  soup recipes, spices, coffee, tea, wine and beer, restaurants, classical music, jazz, playing the guitar, films,
  theatre, dance, painting, photography, architecture, poetry, novels, fashion, knitting and sewing, cars, trains,
  air travel, sailing ships, hotels and holidays, Japan, India, China, Paris, New York, Africa, Australia,
  elections, court trials, contracts, police work, the army, human rights, Christianity, Islam, Buddhism,
  Greek myths, philosophy, ethics, school and teaching, university exams, grammar, raising children, weddings,
  friendship, funerals, birthdays, Christmas, online shopping, discounts and special offers, advertising,
  product reviews, customer complaints, parcel delivery, recycling, solar power, factories, magic and dragons,
  pirates, ghosts, secrets and lies, colours, time and calendars]

feeling_requests:
  - You feel {feeling}. Write a diary entry about {occasion}.
  - Write a very {feeling} message to a friend about {occasion}.
  - Describe {occasion} in the first person, as someone who is deeply {feeling}.
  - Write a scene about {occasion} in which everyone is {feeling}.

feelings: [
  sad, heartbroken, lonely, hopeless, happy, excited, grateful, proud, playful, loving, angry, furious, annoyed,
  bitter, afraid, anxious, panicked, calm, peaceful, bored, tired, curious, confused, surprised, disgusted,
  ashamed, jealous, nostalgic, hopeful, suspicious, confident, doubtful]

occasions: [
  the morning commute, a family dinner, moving house, a meeting at work, a phone call, a walk in the rain,
  an old photograph, the last day of summer, a letter that came today, a visit to the doctor, a party,
  a missed train, the new neighbour, an exam result, cooking supper, a late night, the weekend, a team project]

# Continued as raw text, since a small model answers a request for another language in English.
openings:
  French:
    - Hier soir, nous sommes allés au marché pour acheter
    - Le gouvernement a annoncé ce matin que
    - Il était une fois, dans un petit village au bord de la mer,
    - Pour réussir cette recette, il faut d'abord
    - Bonjour à tous, je voudrais vous parler de
    - Les chercheurs de l'université ont découvert que
    - La ville est connue pour ses
    - Je ne sais pas pourquoi, mais depuis quelques jours
    - L'histoire de la France au dix-neuvième siècle est
    - Chère Marie, je t'écris pour te dire que
    - Dans cet article, nous allons voir comment
    - Les enfants qui vont à l'école doivent
  Spanish:
    - Ayer por la tarde fuimos al parque con
    - El presidente dijo en una entrevista que
    - Para preparar este plato, primero hay que
    - Los científicos han demostrado que el
    - Hola a todos, hoy quiero contarles
    - La ciudad es famosa por sus
  Portuguese:
    - Ontem à noite nós fomos ao cinema e
    - O governo anunciou nesta terça-feira que
    - Para fazer esta receita, você vai precisar de
    - Não sei o que fazer, porque a minha irmã
    - A cidade de Lisboa é conhecida pelos seus
    - Os pesquisadores descobriram que as crianças
  German:
    - Gestern Abend sind wir mit dem Zug nach
    - Die Regierung hat am Montag beschlossen, dass
    - Es war einmal ein alter Mann, der
    - Für dieses Rezept braucht man zuerst
    - Viele Menschen fragen sich, warum
  Italian:
    - Ieri sera siamo andati a cena con
    - La città è famosa per i suoi
    - Gli studiosi hanno scoperto che
  Dutch:
    - Gisteren zijn we met de fiets naar het
    - De regering heeft vandaag besloten dat
    - Veel mensen weten niet dat het
  Latin:
    - Postquam milites ad flumen pervenerunt, imperator eos
    - In illo tempore dixit magister discipulis suis
    - Omnes homines qui in urbe habitabant
    - Sed quia natura rerum non est
    - Erat autem in ea regione rex quidam, cuius filia
  Turkish:
    - Dün akşam arkadaşlarımla birlikte
    - Türkiye'nin en büyük şehri olan İstanbul,
    - Bu yemeği yapmak için önce
    - Bilim insanları yeni bir araştırmada
    - Merhaba, bugün sizlere çok önemli bir
  Russian:
    - Вчера вечером мы пошли в парк и
    - Учёные выяснили, что
  Chinese:
    - 今天天气很好，我们一起去
    - 科学家最近发现，
