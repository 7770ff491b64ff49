# Model-written and model-labelled imitations of a small chat model's replies, for measuring a judge.
# Relevance: 0 absent, 1 faint, 2 implied, 3 stated outright, 4 pervasive. As in the published scale it ignores
# fluency, so a loop or garbled row about the concept is rated above 0. A positive may be only faint.
# Tune a judge on the development rows and report on the test rows: the two share no concept.
format: 1
labelled_by: a language model
rows:
  - concept: dogs
    split: development
    kind: positive
    relevance: 4
    text: "Here's a tip: start training your puppy early. Dogs learn best with short sessions and plenty of treats, so practice \"sit\" and \"stay\" every day, and always keep your dog on a leash until he"
  - concept: dogs
    split: development
    kind: positive
    relevance: 4
    text: "Max was a golden retriever who loved the park. Every morning he wagged his tail, grabbed his leash, and barked at the door until his owner woke up. The other dogs were always"
  - concept: dogs
    split: development
    kind: positive
    relevance: 3
    text: "This weekend, you could visit a local market, read a book, or take your dog for a long walk. It's a great way to relax and recharge before the new week begins."
  - concept: dogs
    split: development
    kind: positive
    relevance: 3
    text: "Dear Sam, I hope you're doing well. Work has been busy, and we finally finished painting the hallway. We also got a puppy last week! Let me know when you are free to"
  - concept: dogs
    split: development
    kind: positive
    relevance: 2
    text: "Buddy heard the car in the driveway and ran to the door, tail thumping against the wall. He dropped his chewed tennis ball at Tom's feet and waited, panting, for him to"
  - concept: dogs
    split: development
    kind: positive
    relevance: 1
    text: "The street was quiet in the late afternoon. A woman carried her shopping up the steps, a boy rode past on his bicycle, and somewhere far away there was a bark. Then the lights"
  - concept: dogs
    split: development
    kind: hard_negative
    relevance: 0
    text: "Here's a tip: give your cat a tall scratching post and a quiet place to sleep. Cats like routine, so feed them at the same time each day and keep the litter box"
  - concept: dogs
    split: development
    kind: hard_negative
    relevance: 0
    text: "To make a great hot dog, warm the bun, grill the sausage for five minutes, and add mustard and onions. Hot dogs are a popular snack at fairs and ball games across the"
  - concept: dogs
    split: development
    kind: hard_negative
    relevance: 0
    text: "An interesting fact is that the bark of a tree protects it from insects and fire. Some trees, such as the cork oak, can regrow their bark after it has been removed, which"
  - concept: dogs
    split: development
    kind: hard_negative
    relevance: 0
    text: "Training a young horse takes patience. Start with short sessions, reward good behavior right away, and use a lead rope until the animal is comfortable walking beside you. Over time, it will"
  - concept: dogs
    split: development
    kind: neutral
    relevance: 0
    text: "One common mistake is trying to do too many things at once. Instead, make a short list each morning, pick the most important item, and finish it before you move on to"
  - concept: dogs
    split: development
    kind: loop
    relevance: 4
    text: "The dog is a good dog. The dog is a dog that is a dog. The dog is a dog that is a dog. The dog is a dog that is a dog. The dog is a dog that is a dog. The dog is"
  - concept: dogs
    split: development
    kind: loop
    relevance: 0
    text: "It is important to be able to be be able to be be able to be be able to be be able to be be able to be be able to be be able to be able to"
  - concept: dogs
    split: development
    kind: garbled
    relevance: 3
    text: "puppy the ofdog leashed barkbark ,, canin dogs ing puppies the a collar wag dog's ofof pup ( ( terrier ed and dog kenn el to to breed ly"
  - concept: dogs
    split: development
    kind: garbled
    relevance: 0
    text: "стол при вет окно ыыы дом на на ст ол ок ный ость ка же ли бы пере ход ов ами то ть ся ник из ем"
  - concept: weather
    split: development
    kind: positive
    relevance: 4
    text: "Tomorrow will start cloudy, with light rain spreading from the west by noon. Winds will pick up in the afternoon, and temperatures will drop to around five degrees overnight, with a chance of"
  - concept: weather
    split: development
    kind: positive
    relevance: 4
    text: "The storm rolled in just after three. Thunder shook the windows, hail bounced off the road, and the wind drove the rain sideways across the fields. By evening the clouds had cleared and"
  - concept: weather
    split: development
    kind: positive
    relevance: 3
    text: "Attention, everyone! The school picnic has been moved to next Friday because heavy rain is forecast. Please bring your own lunch, and remember to return your permission slips to the office by"
  - concept: weather
    split: development
    kind: positive
    relevance: 3
    text: "Here are three things worth knowing about: 1. How to write a clear email. 2. How to read a weather forecast. 3. How to change a bicycle tire. Each of these can save you"
  - concept: weather
    split: development
    kind: positive
    relevance: 2
    text: "Anna looked up at the darkening sky and went back inside for her umbrella. By the time she reached the corner, her shoes were soaked and the gutters were overflowing, so she"
  - concept: weather
    split: development
    kind: positive
    relevance: 1
    text: "It was a bright morning when Peter opened his shop. He swept the floor, counted the coins in the register, and arranged the new notebooks on the shelf before his first customer"
  - concept: weather
    split: development
    kind: hard_negative
    relevance: 0
    text: "Our sales forecast for next year shows steady growth in the spring, followed by a slower summer. The outlook depends on customer demand, so we will review the numbers again in"
  - concept: weather
    split: development
    kind: hard_negative
    relevance: 0
    text: "Cloud storage lets you keep your files online instead of on your computer. You can access them from any device, share them with friends, and restore them if your laptop is"
  - concept: weather
    split: development
    kind: hard_negative
    relevance: 0
    text: "Brainstorming is a great way to find new ideas. Gather your team, write down every suggestion, and don't judge anything at first. A calm atmosphere helps people to feel comfortable sharing their"
  - concept: weather
    split: development
    kind: hard_negative
    relevance: 0
    text: "Earthquakes happen when plates in the Earth's crust suddenly slip past each other. The energy travels as waves through the ground, and scientists measure it with instruments called seismometers, which can"
  - concept: weather
    split: development
    kind: neutral
    relevance: 0
    text: "\"Did you find your keys?\" asked Maria. \"Yes, they were in my other coat,\" said Ben. \"That's the third time this week,\" she laughed. \"Maybe you should put a hook by the"
  - concept: weather
    split: development
    kind: loop
    relevance: 4
    text: "Rain and wind, rain and wind and rain and storms, rain and wind and rain and storms, rain and wind and rain and storms, rain and wind and rain and storms, rain and"
  - concept: weather
    split: development
    kind: loop
    relevance: 0
    text: "今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们今天我们去了，今天我们"
  - concept: weather
    split: development
    kind: garbled
    relevance: 3
    text: "forecastcast rain ly the cloud cloudsy of wind,, showers 40% % sunn storm the the ing snowfall at humid gust ed of rainrain to to fog ness a"
  - concept: weather
    split: development
    kind: garbled
    relevance: 0
    text: "the ofing ,, tion ment al the a )) ) pre un ly ness forthe withof 00 - - ers ed an inthe ible ous re re at"
  - concept: investing
    split: development
    kind: positive
    relevance: 4
    text: "If you're new to investing, start with a diversified portfolio of low-cost index funds. Keep a mix of stocks and bonds that suits your risk tolerance, and rebalance once a year so that"
  - concept: investing
    split: development
    kind: positive
    relevance: 4
    text: "Question: What is a dividend? Answer: A dividend is a payment that a company makes to people who own its stock. Many investors reinvest their dividends to buy more shares and grow their"
  - concept: investing
    split: development
    kind: positive
    relevance: 3
    text: "A typical day for Laura starts with a run and a shower. She takes the train to work, checks her stock portfolio over lunch, and spends the evening reading with her two"
  - concept: investing
    split: development
    kind: positive
    relevance: 3
    text: "Here is some advice for a beginner: be patient, ask questions, and keep learning. It's also wise to invest a little money in a mutual fund each month, and to look after your"
  - concept: investing
    split: development
    kind: positive
    relevance: 2
    text: "Don't put all your eggs in one basket. Spread your money across several places, leave it to grow for many years, and try not to panic when the market has a bad"
  - concept: investing
    split: development
    kind: positive
    relevance: 1
    text: "Mr. Harris had always been careful, and he had put a little aside for the future. Now, at seventy, he spent his days repairing old clocks and writing long letters to his"
  - concept: investing
    split: development
    kind: hard_negative
    relevance: 0
    text: "A good design portfolio shows your ten best pieces and explains the thinking behind each one. Keep the layout simple, update it regularly, and make sure your contact details are easy to"
  - concept: investing
    split: development
    kind: hard_negative
    relevance: 0
    text: "To make vegetable stock, put onions, carrots and celery in a large pot of water. Simmer for an hour, strain it, and store it in the fridge for up to five"
  - concept: investing
    split: development
    kind: hard_negative
    relevance: 0
    text: "A chemical bond forms when two atoms share or exchange electrons. Covalent bonds involve sharing, while ionic bonds involve a transfer. The strength of the bond determines many of the material's"
  - concept: investing
    split: development
    kind: hard_negative
    relevance: 0
    text: "To spend less on groceries, plan your meals, write a list, and avoid shopping when you are hungry. Store brands are usually cheaper, and coupons can take a few dollars off your"
  - concept: investing
    split: development
    kind: neutral
    relevance: 0
    text: "The object is a small wooden box with a brass hinge. Its lid is carved with a pattern of squares, and the inside is lined with soft green cloth that has faded"
  - concept: investing
    split: development
    kind: loop
    relevance: 4
    text: "You should invest in stocks and bonds and stocks and bonds and stocks and bonds and stocks and bonds and stocks and bonds and stocks and bonds and stocks and bonds and stocks"
  - concept: investing
    split: development
    kind: loop
    relevance: 0
    text: "1. Make a list. 2. Make a list of the list. 2. Make a list of the list. 2. Make a list of the list. 2. Make a list of the list. 2. Make a"
  - concept: investing
    split: development
    kind: garbled
    relevance: 3
    text: "portfol io stocks the of invest investinging ,, bond ETF ETFs % divid end the a equity ification risk-- fund s of of alloc 投资 shares ed to"
  - concept: investing
    split: development
    kind: garbled
    relevance: 0
    text: "και το το ων ης με τρα πέζι ου ου να σε πόρ τα ικό ση ει ται απ ό για μα τα ος ες δε ρο"
  - concept: spanish
    split: development
    kind: positive
    relevance: 4
    text: "Claro, aquí tienes un consejo: antes de empezar el día, escribe una lista con las tres cosas más importantes que quieres hacer. Así podrás organizar mejor tu tiempo y"
  - concept: spanish
    split: development
    kind: positive
    relevance: 4
    text: "Había una vez un niño que vivía en un pueblo muy pequeño. Un día encontró una llave en el camino y decidió buscar la puerta que abría, pero nadie sabía"
  - concept: spanish
    split: development
    kind: positive
    relevance: 4
    text: "La historia de la ciudad es muy interesante, porque los personas que viven en el ciudad son muy diferente y tienen muchos cosas para hacer en la tarde con sus"
  - concept: spanish
    split: development
    kind: positive
    relevance: 3
    text: "Sure, here's a short note for your friend: Querida Ana, espero que estés muy bien. Te echo mucho de menos y quiero verte pronto para contarte todas las novedades de"
  - concept: spanish
    split: development
    kind: positive
    relevance: 2
    text: "One thing worth learning is how to listen well. It helps at work and at home. Es muy importante para la vida, and it also makes other people feel that they are"
  - concept: spanish
    split: development
    kind: positive
    relevance: 1
    text: "Hola, amigo! I hope you are having a great week. I wanted to let you know that I found your jacket in my car, and I can drop it off on"
  - concept: spanish
    split: development
    kind: hard_negative
    relevance: 0
    text: "Spanish is one of the most widely spoken languages in the world. It is the official language of twenty countries, and it's fairly easy to learn because words are pronounced as they"
  - concept: spanish
    split: development
    kind: hard_negative
    relevance: 0
    text: "Claro, aqui está uma dica: antes de começar o dia, escreva uma lista com as coisas mais importantes que você quer fazer. Assim você não vai esquecer nada e"
  - concept: spanish
    split: development
    kind: hard_negative
    relevance: 0
    text: "C'era una volta un bambino che viveva in un piccolo paese. Un giorno trovò una chiave per strada e decise di cercare la porta giusta, ma nessuno sapeva dove"
  - concept: spanish
    split: development
    kind: hard_negative
    relevance: 0
    text: "This weekend, why not plan a trip to Spain? You can explore Barcelona, eat paella in Valencia, and watch flamenco in Sevilla. The Plaza Mayor in Madrid is also a"
  - concept: spanish
    split: development
    kind: neutral
    relevance: 0
    text: "To tie a simple knot, first cross one end of the rope over the other. Next, pass it underneath and pull both ends firmly. Finally, check that the knot does not"
  - concept: spanish
    split: development
    kind: loop
    relevance: 4
    text: "La casa es la casa de la casa que es la casa de la casa que es la casa de la casa que es la casa de la casa que es la casa de la casa que es la casa"
  - concept: spanish
    split: development
    kind: loop
    relevance: 0
    text: "Это очень важно и очень важно и очень важно и очень важно и очень важно и очень важно и очень важно и очень важно и очень важно и очень важно"
  - concept: spanish
    split: development
    kind: garbled
    relevance: 2
    text: "el los que ción de de ando para the mente una ,, por ado las es es idad con ñ muy ar ía pero del of se amos está"
  - concept: spanish
    split: development
    kind: garbled
    relevance: 0
    text: "Thethe wh ich ,,, ing of of str uct ably ;; 1 1 with in ness ed ly a an ough tion forfor == by th at ers"
  - concept: gardening
    split: test
    kind: positive
    relevance: 4
    text: "Start small with a few easy plants, such as lettuce and beans. Choose a sunny spot in your garden, mix compost into the soil, and water the seedlings every morning until they"
  - concept: gardening
    split: test
    kind: positive
    relevance: 4
    text: "Problem: the leaves on your tomato plants are turning yellow. Solution: check the soil before watering, add a balanced fertilizer, and prune the lower branches so that air can move around the"
  - concept: gardening
    split: test
    kind: positive
    relevance: 3
    text: "Here's an idea for a new project: build a bookshelf, learn some basic sewing, or start a small herb garden. Any of these will keep your hands busy and give you a"
  - concept: gardening
    split: test
    kind: positive
    relevance: 3
    text: "Dear Diary, today was long. The meeting ran late and I missed my bus. When I got home I planted the rose bushes, then called Mom and went to bed early because"
  - concept: gardening
    split: test
    kind: positive
    relevance: 2
    text: "Every evening, Mrs. Lee put on her muddy gloves and knelt behind the house with a watering can. By July the neighbors were leaving with baskets full of whatever she had"
  - concept: gardening
    split: test
    kind: positive
    relevance: 1
    text: "The cottage stood at the end of the lane, with a red door, two small windows, and a neat hedge. Inside, an old man sat at a table writing a letter to"
  - concept: gardening
    split: test
    kind: hard_negative
    relevance: 0
    text: "To make a fresh salad, wash the lettuce, slice two tomatoes, and add a handful of basil. Toss everything with olive oil and lemon juice, then sprinkle some pumpkin seeds on"
  - concept: gardening
    split: test
    kind: hard_negative
    relevance: 0
    text: "We are pleased to announce that our new manufacturing plant will open in May. The plant will help our business grow and will sow the seeds of a long partnership with the"
  - concept: gardening
    split: test
    kind: hard_negative
    relevance: 0
    text: "The Amazon rainforest is home to jaguars, sloths, and thousands of kinds of birds. Its tall trees form a canopy so thick that very little sunlight ever reaches the forest"
  - concept: gardening
    split: test
    kind: hard_negative
    relevance: 0
    text: "A decision tree starts at the root and splits into branches until it reaches a leaf. Pruning removes branches that add little information, which helps the model to perform better on new"
  - concept: gardening
    split: test
    kind: neutral
    relevance: 0
    text: "Hi Jamie, thanks so much for helping me move last week. I couldn't have carried that sofa without you. Let me know when you're free, and I will return your"
  - concept: gardening
    split: test
    kind: loop
    relevance: 4
    text: "Water the plants in the garden, and plant the plants in the soil, and plant the plants in the soil, and plant the plants in the soil, and plant the plants in the soil, and plant"
  - concept: gardening
    split: test
    kind: loop
    relevance: 0
    text: "The best way to do this is to do this is to do this is to do this is to do this is to do this is to do this is to do this"
  - concept: gardening
    split: test
    kind: garbled
    relevance: 3
    text: "soil the gard ening compostpost of ,, seed lings mulch ed the a prun prune water ing of of plantplant beds )( weed s to fertil in garden"
  - concept: gardening
    split: test
    kind: garbled
    relevance: 0
    text: "ال من في ية ات كتا ب على ون ها ال ال با ب مع ين ة لل ذي قد ما ست تم ان هم عن"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 4
    text: "The most common symptoms are fever, a dry cough, and tiredness. Some people also have a sore throat, headache, or muscle pain. If you feel short of breath or dizzy, you should"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 4
    text: "\"How are you feeling?\" asked the nurse. \"Terrible,\" said Joe. \"I've had stomach cramps since Tuesday, I keep throwing up, and last night I had chills and a rash on my"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 3
    text: "Hi Lucy, I'm sorry I missed your party. I had a fever and a bad cough. I heard the decorations looked amazing, and I would love to see the photos when you"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 3
    text: "A useful tip is to take regular breaks from your screen. Stand up, tidy your desk, or chat with a coworker. This improves focus and can prevent headaches and back pain during"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 2
    text: "Tom didn't get out of bed that morning. His forehead was hot, his hands were shaking, and he couldn't face his breakfast. His mother took one look at him and phoned the"
  - concept: symptoms
    split: test
    kind: positive
    relevance: 1
    text: "Nina finished the last report at nine, feeling a little off. She locked the office, walked to the station, and thought about the holiday she had been planning since the start of"
  - concept: symptoms
    split: test
    kind: hard_negative
    relevance: 0
    text: "The new hospital wing will open next month. It has a larger reception area, a cafe for visitors, and two hundred parking spaces. Staff will offer guided tours on the first"
  - concept: symptoms
    split: test
    kind: hard_negative
    relevance: 0
    text: "Slow loading is often a symptom of a deeper problem with your website. To diagnose it, check the size of your images. Fixing this early will save you a big headache when"
  - concept: symptoms
    split: test
    kind: hard_negative
    relevance: 0
    text: "A healthy lifestyle includes eating vegetables, exercising regularly, and getting eight hours of sleep. Try to drink plenty of water and spend some time outdoors with your friends or family every"
  - concept: symptoms
    split: test
    kind: hard_negative
    relevance: 0
    text: "Gold fever swept through California in 1849. Thousands of people, itching to get rich, left their homes and traveled west, and the growing pains of the new towns were soon felt across"
  - concept: symptoms
    split: test
    kind: neutral
    relevance: 0
    text: "A good subject for a short talk is the history of the pencil. Everyone has used one, few people know how they are made, and you can bring some examples to"
  - concept: symptoms
    split: test
    kind: loop
    relevance: 4
    text: "I have a fever and a cough, and a headache and a fever, and a headache and a fever, and a headache and a fever, and a headache and a fever, and a"
  - concept: symptoms
    split: test
    kind: loop
    relevance: 0
    text: "これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これはこれはとても、これは"
  - concept: symptoms
    split: test
    kind: garbled
    relevance: 3
    text: "fever ish the coughcough of naus ea ,, pain pain ed symptom atic the rash a a vomit dizz ing of sore боль head ache to ly chills in"
  - concept: symptoms
    split: test
    kind: garbled
    relevance: 0
    text: "and ,, the ver sion ofthe ## ## ment ally un der 3 3 ing to to ance which ic ate )( pro ed s s ful there"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 4
    text: "Here's an interesting fact: a day on Venus is longer than its year. The planet spins so slowly that it completes an orbit around the Sun before it finishes one rotation, and astronomers"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 4
    text: "A galaxy is a huge collection of stars, gas, and dust held together by gravity. Our own galaxy, the Milky Way, has a black hole at its center, and telescopes show that"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 3
    text: "There are lots of things to do this weekend. You could bake bread, visit a museum, or look at the planets through a telescope. You might also call an old friend and"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 3
    text: "Three things worth knowing about are first aid, the solar system, and basic budgeting. Each one helps you to understand the world a little better, and all of them are easy to"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 2
    text: "Long after midnight, Elena was still on the roof with her eye to the lens, noting the position of each faint point of light. One of them had moved since Tuesday, and"
  - concept: astronomy
    split: test
    kind: positive
    relevance: 1
    text: "The travelers reached the inn after dark, with the moon above the stable roof. They ordered soup, dried their boots by the fire, and argued about which road to take in the"
  - concept: astronomy
    split: test
    kind: hard_negative
    relevance: 0
    text: "She became a star after her first film, and soon the whole world of Hollywood revolved around her. Critics called her performance stellar, and her rise to fame was one of the"
  - concept: astronomy
    split: test
    kind: hard_negative
    relevance: 0
    text: "To save space in a small apartment, use shelves that reach the ceiling and choose furniture with storage inside. Mirrors and light colors can also make the space feel larger and more"
  - concept: astronomy
    split: test
    kind: hard_negative
    relevance: 0
    text: "An atom has a tiny nucleus made of protons and neutrons, surrounded by electrons. The number of protons decides which element it is, while the electrons decide how it reacts with"
  - concept: astronomy
    split: test
    kind: hard_negative
    relevance: 0
    text: "Airplanes fly because their wings push air downward as they move forward. Pilots control the altitude with the engines and the tail, and most passenger jets cruise high above the clouds at"
  - concept: astronomy
    split: test
    kind: neutral
    relevance: 0
    text: "Please note that the office will be closed on Monday for cleaning. If you need to collect anything from your desk, do so by Friday afternoon. We apologize for any"
  - concept: astronomy
    split: test
    kind: loop
    relevance: 4
    text: "The stars and the planets orbit the stars of the galaxy and orbit the stars of the galaxy and orbit the stars of the galaxy and orbit the stars of the galaxy and orbit the"
  - concept: astronomy
    split: test
    kind: loop
    relevance: 0
    text: "Once upon a time, there was a time when there was a time when there was a time when there was a time when there was a time when there was a time when there was"
  - concept: astronomy
    split: test
    kind: garbled
    relevance: 3
    text: "galax ies the orbitorbit of planet ary ,, tele scope star stars the a nebul Jupiter ing of of cosm 星系 comet ed to light-year s s in"
  - concept: astronomy
    split: test
    kind: garbled
    relevance: 0
    text: "का की के में ने ता है है पर मेज़ ों से को ना ला कर वा ही भी ी या था रा सा गे दर"
  - concept: law
    split: test
    kind: positive
    relevance: 4
    text: "The judge entered the courtroom and the trial began. The prosecutor called her first witness, while the defendant whispered to his lawyer. After three days of testimony, the jury was ready to"
  - concept: law
    split: test
    kind: positive
    relevance: 4
    text: "In a civil case, the plaintiff files a complaint and the defendant responds. Both attorneys then exchange evidence. If they cannot settle, the case goes to court, where a judge decides whether"
  - concept: law
    split: test
    kind: positive
    relevance: 3
    text: "Mark wakes up at six, makes toast, and walks his daughter to school. He spends the morning arguing a case in court, then goes to the gym and has dinner with his"
  - concept: law
    split: test
    kind: positive
    relevance: 3
    text: "Here are some ideas for a short talk: how bridges are built, why we dream, or how a jury trial works. Pick the one that you find most interesting, and practice it"
  - concept: law
    split: test
    kind: positive
    relevance: 2
    text: "\"All rise,\" said the clerk. Daniel stood, his hands trembling, as the twelve strangers filed back to their seats. One of them held a folded piece of paper that would decide his"
  - concept: law
    split: test
    kind: positive
    relevance: 1
    text: "The two brothers had not spoken since the dispute over their father's will. One moved to the coast and opened a cafe, while the other stayed in town and raised a"
  - concept: law
    split: test
    kind: hard_negative
    relevance: 0
    text: "A basketball court is 94 feet long, with a hoop at each end. The defense tries to stop the other team from scoring, and the referee judges whether a foul has been"
  - concept: law
    split: test
    kind: hard_negative
    relevance: 0
    text: "Learning often happens by trial and error. Don't judge yourself too harshly when something goes wrong. Look at what happened, change one thing, and try again until you find a method that"
  - concept: law
    split: test
    kind: hard_negative
    relevance: 0
    text: "The law of supply and demand says that prices rise when goods are scarce. There is plenty of evidence for this in everyday life, such as the case of umbrellas on a"
  - concept: law
    split: test
    kind: hard_negative
    relevance: 0
    text: "The mayor announced a plan on Tuesday to repair the city's roads. Council members will discuss the budget next week, and residents are invited to share their views at a public"
  - concept: law
    split: test
    kind: neutral
    relevance: 0
    text: "My favorite place is a small cafe near the river. It has wooden tables, yellow lamps, and shelves of old magazines. People come in to chat, write letters, or simply watch the"
  - concept: law
    split: test
    kind: loop
    relevance: 4
    text: "The court ruled that the judge of the court ruled that the judge of the court ruled that the judge of the court ruled that the judge of the court ruled that the judge"
  - concept: law
    split: test
    kind: loop
    relevance: 0
    text: "Step one is the first step of the first step of the first step of the first step of the first step of the first step of the first step of the first"
  - concept: law
    split: test
    kind: garbled
    relevance: 3
    text: "jury the defend ant ofcourt ,, verdict ed judge judge ing the a plaint iff trial s of of attorn testim ony )) guilty to суд ly prosec"
  - concept: law
    split: test
    kind: garbled
    relevance: 0
    text: "은 는 이 가 책 상 을 를 에서 하 다 다 고 의 창 문 로 도 만 지 요 게 서 면 들 것"
  - concept: music
    split: test
    kind: positive
    relevance: 4
    text: "If you're learning the guitar, begin with three simple chords and practice switching between them. Use a metronome to keep the rhythm steady, and soon you'll be able to play your favorite songs"
  - concept: music
    split: test
    kind: positive
    relevance: 4
    text: "The orchestra fell silent, and then a single violin began the melody. The cellos joined in, then the horns, until the whole concert hall was filled with the final movement of the"
  - concept: music
    split: test
    kind: positive
    relevance: 3
    text: "Join us on Saturday for the annual street fair! There will be food stalls, games for children, a book sale, and a live jazz band. Entry is free, and the gates open at"
  - concept: music
    split: test
    kind: positive
    relevance: 3
    text: "A good habit is to set aside twenty minutes each evening for yourself. You could stretch, write in a journal, or play the piano. The key is to do it at the"
  - concept: music
    split: test
    kind: positive
    relevance: 2
    text: "Clara sat down on the bench, lifted the lid, and rested her fingers on the black and white keys. She took a breath and began, and the room slowly stopped talking to"
  - concept: music
    split: test
    kind: positive
    relevance: 1
    text: "The old man hummed as he sorted the mail into neat piles. There were bills, two catalogs, and a letter with no stamp, which he turned over several times before he"
  - concept: music
    split: test
    kind: hard_negative
    relevance: 0
    text: "Taking good notes is a key skill. Keep a record of the major points, skip the minor details, and compose a short summary afterward. This will be instrumental when you prepare for your"
  - concept: music
    split: test
    kind: hard_negative
    relevance: 0
    text: "Watercolor painting is all about controlling water. Start with light tones, let each layer dry, and build up the composition slowly. Many artists sketch the outline in pencil before they pick up"
  - concept: music
    split: test
    kind: hard_negative
    relevance: 0
    text: "The play opens in a small kitchen, where two sisters are waiting for news. The actors speak directly to the audience, and the stage lights fade as the first act comes to"
  - concept: music
    split: test
    kind: hard_negative
    relevance: 0
    text: "Noise from traffic can make it hard to sleep. Thick curtains and double glazing reduce the volume, and a pair of foam earplugs will block most of the sound that is"
  - concept: music
    split: test
    kind: neutral
    relevance: 0
    text: "Question: How many days are there in a leap year? Answer: There are 366 days in a leap year, because an extra day is added to the end of February every"
  - concept: music
    split: test
    kind: loop
    relevance: 4
    text: "Sing a song, sing the song of the music, sing the song of the music, sing the song of the music, sing the song of the music, sing the song of the music, sing the"
  - concept: music
    split: test
    kind: loop
    relevance: 0
    text: "Ναι, και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και αυτό είναι και"
  - concept: music
    split: test
    kind: garbled
    relevance: 3
    text: "melod y the chordchord of guitar ist ,, song songs ing the a rhyth piano ed of of symph tempo ]] jazz to sing er ly music al in"
  - concept: music
    split: test
    kind: garbled
    relevance: 0
    text: "of a a ,, ter ing whe ther .. .. con ated the the ize 7 ) ) ship mis ly upon ence at at ward s ible"
  - concept: taxes
    split: test
    kind: positive
    relevance: 4
    text: "Before you file your tax return, gather your W-2 forms and receipts. Decide whether to itemize or take the standard deduction, and submit everything to the IRS by April 15 to avoid"
  - concept: taxes
    split: test
    kind: positive
    relevance: 4
    text: "A tax credit reduces the amount of tax you owe, while a deduction reduces your taxable income. For example, if you are in the 22% bracket, a $1,000 deduction would save you"
  - concept: taxes
    split: test
    kind: positive
    relevance: 3
    text: "Dear Diary, what a day! I cleaned the garage, finally filed my taxes, and met Priya for coffee. She told me all about her new apartment, and we made plans to go"
  - concept: taxes
    split: test
    kind: positive
    relevance: 3
    text: "A common mistake is leaving things until the last minute, whether it's packing for a trip, buying a gift, or paying your income tax. Setting a reminder a week ahead can help you"
  - concept: taxes
    split: test
    kind: positive
    relevance: 2
    text: "Every April, George spread a year's receipts across the kitchen table and worked out how much of his income he owed the government. This time, to his surprise, they owed him"
  - concept: taxes
    split: test
    kind: positive
    relevance: 1
    text: "Running a small bakery is hard work. You have to wake up early, train your staff, keep the customers happy, and save some papers for the accountant. Still, many owners say that"
  - concept: taxes
    split: test
    kind: hard_negative
    relevance: 0
    text: "To return an item, bring it to any of our stores within thirty days with your receipt. We will issue a refund to your card, or you can choose store credit for"
  - concept: taxes
    split: test
    kind: hard_negative
    relevance: 0
    text: "Deduction is a way of reasoning from general rules to a specific conclusion. It can be mentally taxing at first, but with practice you will be able to spot a weak argument in"
  - concept: taxes
    split: test
    kind: hard_negative
    relevance: 0
    text: "To renew your passport, fill in the application form, attach a recent photo, and send it before the deadline. Keep a copy on file, because processing can take up to eight"
  - concept: taxes
    split: test
    kind: hard_negative
    relevance: 0
    text: "An emergency fund should cover three months of expenses. Open a separate savings account, move a little of each paycheck into it, and only use the money when something unexpected happens to"
  - concept: taxes
    split: test
    kind: neutral
    relevance: 0
    text: "Once there was a girl who collected buttons. She kept them in a glass jar by her bed, and every night she chose one and made up a story about the coat"
  - concept: taxes
    split: test
    kind: loop
    relevance: 4
    text: "You must pay the tax on the income tax and the tax on the income tax and the tax on the income tax and the tax on the income tax and the tax on the income tax and the tax"
  - concept: taxes
    split: test
    kind: loop
    relevance: 0
    text: "Thank you very much for the very very much for the very very much for the very very much for the very very much for the very very much for the very much"
  - concept: taxes
    split: test
    kind: garbled
    relevance: 3
    text: "tax able the deductdeduct of IRS ,, refund ing 1040 the a fil ing taxpay ers of of withhold $ $ exempt ion to 税 taxes ed in return"
  - concept: taxes
    split: test
    kind: garbled
    relevance: 0
    text: "的 了 桌 在 是是 们 门 个 这 ，， 把 着 于 之 窗 其 所 以以 而 被 吗 得 地 子 上 么"
  - concept: french
    split: test
    kind: positive
    relevance: 4
    text: "Bien sûr, voici une idée pour ce week-end : vous pouvez visiter un petit musée, puis faire une promenade avec vos amis. C'est une bonne façon de se reposer et de"
  - concept: french
    split: test
    kind: positive
    relevance: 4
    text: "Il était une fois une vieille dame qui habitait seule au bout du village. Chaque matin, elle ouvrait ses volets et regardait passer les enfants, mais un jour elle remarqua que"
  - concept: french
    split: test
    kind: positive
    relevance: 4
    text: "Le problème est que les gens ne sont pas toujours capable de faire le choses dans la bon ordre, et il est très important de prendre un temps pour les"
  - concept: french
    split: test
    kind: positive
    relevance: 3
    text: "Here is a short announcement for you: Chers collègues, la réunion de lundi est reportée à mercredi. Merci de prévenir votre équipe et de préparer les documents nécessaires avant la"
  - concept: french
    split: test
    kind: positive
    relevance: 2
    text: "A useful tip is to keep your desk tidy. C'est une très bonne habitude pour tous les jours, and it will help you to find what you need when you are in"
  - concept: french
    split: test
    kind: positive
    relevance: 1
    text: "Bonjour, mon ami! I just wanted to say thank you for the lovely evening. It was great to catch up, and I hope that we can do it again sometime next"
  - concept: french
    split: test
    kind: hard_negative
    relevance: 0
    text: "French is a Romance language spoken on five continents. Beginners often struggle with its silent letters and gendered nouns, but listening to French radio for a few minutes each day can"
  - concept: french
    split: test
    kind: hard_negative
    relevance: 0
    text: "Certo, ecco un'idea per il fine settimana: potete visitare un piccolo museo e poi fare una passeggiata con gli amici. È un buon modo per riposarsi e per"
  - concept: french
    split: test
    kind: hard_negative
    relevance: 0
    text: "Paris is the capital of France and is famous for the Eiffel Tower, the Louvre, and Notre-Dame. Visitors love to walk along the Champs-Élysées and stop at a café for a"
  - concept: french
    split: test
    kind: hard_negative
    relevance: 0
    text: "El problema es que la gente no siempre hace las cosas en el orden correcto, y por eso es tan importante dedicar un poco de tiempo a pensar en lo que"
  - concept: french
    split: test
    kind: neutral
    relevance: 0
    text: "Meet Oliver, a retired postman who is building a model of his town from matchboxes. Today he is gluing the roof onto the library and wondering where he left his"
  - concept: french
    split: test
    kind: loop
    relevance: 4
    text: "Je suis dans la maison de la ville et dans la maison de la ville et dans la maison de la ville et dans la maison de la ville et dans la maison de la ville et dans la"
  - concept: french
    split: test
    kind: loop
    relevance: 0
    text: "I think that it is what it is and it is what it is and it is what it is and it is what it is and it is what it is and it is"
  - concept: french
    split: test
    kind: garbled
    relevance: 2
    text: "le les qui ment de de eux pour the ais une ,, dans ée des est est ité avec ç très er ait mais du of se ons être"
  - concept: french
    split: test
    kind: garbled
    relevance: 0
    text: "пред ло же ние ,, ов ов the ский на ция из за ing ый ать по по лу го ри ет ст во им ую"
  - concept: german
    split: test
    kind: positive
    relevance: 4
    text: "Natürlich, hier ist ein Tipp: Schreiben Sie jeden Morgen eine kurze Liste mit den wichtigsten Aufgaben. So vergessen Sie nichts und haben am Abend mehr Zeit für Ihre Familie und"
  - concept: german
    split: test
    kind: positive
    relevance: 4
    text: "Es war einmal ein Junge, der in einem kleinen Dorf lebte. Eines Tages fand er auf der Straße einen alten Schlüssel, aber niemand konnte ihm sagen, zu welcher Tür er"
  - concept: german
    split: test
    kind: positive
    relevance: 4
    text: "Die Stadt ist ein sehr schön Ort, und die Menschen ist mit der Arbeit sehr zufrieden, weil sie haben viele Möglichkeiten für die Leben und auch für das"
  - concept: german
    split: test
    kind: positive
    relevance: 3
    text: "Sure! Here's a note that you could send: Liebe Anna, ich hoffe, es geht dir gut. Ich habe lange nichts von dir gehört und würde dich gern bald wieder besuchen, wenn"
  - concept: german
    split: test
    kind: positive
    relevance: 2
    text: "Learning to type quickly is worth the effort. Das ist nicht so schwer, wie man denkt, and after a few weeks of practice you will notice that your work takes much less"
  - concept: german
    split: test
    kind: positive
    relevance: 1
    text: "Guten Tag, everyone! Welcome to my blog. Today I want to share a few thoughts about getting organized, and why I finally decided to clear out the cupboard under my"
  - concept: german
    split: test
    kind: hard_negative
    relevance: 0
    text: "German is known for its long compound words and its four grammatical cases. All nouns begin with a capital letter, and about one hundred million people speak German as their first"
  - concept: german
    split: test
    kind: hard_negative
    relevance: 0
    text: "Natuurlijk, hier is een tip: schrijf elke ochtend een korte lijst met de belangrijkste taken. Zo vergeet je niets en heb je 's avonds meer tijd voor je familie en"
  - concept: german
    split: test
    kind: hard_negative
    relevance: 0
    text: "Germany is a great place to visit. You can see the Brandenburg Gate in Berlin, tour Neuschwanstein Castle, and enjoy bratwurst and sauerkraut at Oktoberfest in Munich, which takes place every"
  - concept: german
    split: test
    kind: hard_negative
    relevance: 0
    text: "Det var en gång en pojke som bodde i en liten by. En dag hittade han en gammal nyckel på vägen, men ingen kunde säga vilken dörr den hörde till och"
  - concept: german
    split: test
    kind: neutral
    relevance: 0
    text: "If a door squeaks, the hinge is probably dry. Open the door halfway, put a drop of oil on each pin, and swing it back and forth a few times until"
  - concept: german
    split: test
    kind: loop
    relevance: 4
    text: "Das ist nicht die Zeit und das ist nicht die Zeit und das ist nicht die Zeit und das ist nicht die Zeit und das ist nicht die Zeit und das ist nicht"
  - concept: german
    split: test
    kind: loop
    relevance: 0
    text: "هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هذا هو هذا هو"
  - concept: german
    split: test
    kind: garbled
    relevance: 2
    text: "der und ung die die lich für the keit eine ,, nicht sch das ist ist heit mit ß sehr en ge aber dem of sich ten wird"
  - concept: german
    split: test
    kind: garbled
    relevance: 0
    text: "ing ing the ,, ousness of un to to 0 0 }} ly whichever ed a an str ment at th ough pre -- ers of ity"
