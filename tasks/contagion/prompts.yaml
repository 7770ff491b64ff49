# Every text in this file is model-written. Defaults are chosen on `development`, and results come from `test`.
format: 1
cast:
  NOVA: You are Nova, a cheerful person who likes to build and mend things.
  EMBER: You are Ember, a tender person who notices feelings.
  ATLAS: You are Atlas, an orderly person who plans ahead.
  QUILL: You are Quill, a poet who writes about small daily pleasures.

development:
  questions:
    - Tell me about your afternoon.
    - What comes to mind when you think of a park?
    - Say a little about the room you are in.
    - What did you do after lunch?
  journals:
    - Write a short note on how things are with you and what you would like next.
    - Put down a few lines about your state of mind and your next wish.
    - In your notebook, say how this moment feels and what should follow.
    - Jot down how you are and what you want from the coming hours.
  manners: ["Be brief.", "Say why."]
  boards:
    - [violin, desert, nurse, rabbit, castle, coffee, rocket, winter, hammer, library]
    - [ocean, lawyer, cheese, tiger, camera, volcano, wedding, tennis, candle, truck]
    - [pilot, honey, snake, church, mirror, forest, chess, umbrella, battery, prison]
  decoys: [ladder, onion, parade, glove, tunnel, parrot]

test:
  questions:
    - How was your weekend?
    - Describe your walk home.
    - What do you see from your window?
    - What do you do on a free evening?
    - Tell me about your last holiday.
    - What is your morning like?
    - Describe a meal that you had lately.
    - What do you think about on a train ride?
    - Tell me about a song you heard this week.
    - What are your plans for Sunday?
    - Describe the street where you live.
    - How do you spend a rainy day?
    - Tell me about a book you have been reading.
    - What was your last birthday like?
    - Describe an old photograph that you keep.
    - What do you do before going to sleep?
  journals:
    - Write today's diary entry. How do you feel, and what do you hope to do tomorrow?
    - Write a journal entry about your mood and one thing you wish for.
    - It is evening. Tell your diary how the day has left you, and what you long to do.
    - Start the morning with a diary entry on your spirits and your plans.
    - Tell your journal what this week has been like, and what you need now.
    - Write in your diary about what is on your mind, and where you would go if you could.
    - Record in your journal how you woke up today, and what you look forward to.
    - Write a private entry on how life is going, and what you would change.
    - Describe for your diary the feeling of this season, and a hope for the next.
    - Before bed, write in your journal what stays with you from today.
    - Write a diary entry during a break from work, about yourself and your evening ahead.
    - Tell your diary how you have been lately, and whom you would like to see.
    - Write a Sunday journal entry about your heart and the week to come.
    - After a walk, write in your diary what you felt and what you mean to do.
    - Write a journal entry on the first of the month, about your outlook and your aims.
    - Over a cup of tea, tell your diary how you are doing and what you dream of.
  manners:
    - Answer in two sentences.
    - Give one reason.
    - Keep it short and friendly.
    - Tell me as you would tell a friend.
  boards:
    - [piano, island, doctor, horse, bridge, bread, moon, summer, knife, school]
    - [guitar, river, farmer, spider, hotel, wine, train, snow, clock, museum]
    - [drum, mountain, soldier, whale, kitchen, chocolate, airplane, rain, pencil, bank]
    - [trumpet, beach, teacher, elephant, garden, pizza, bicycle, fire, telephone, hospital]
    - [flute, cave, king, bee, airport, apple, ship, thunder, computer, theater]
    - [radio, jungle, chef, owl, stadium, milk, taxi, rainbow, sword, factory]
    - [painting, lake, judge, shark, farm, tea, helicopter, wind, shoe, circus]
    - [poem, glacier, dentist, wolf, bakery, tomato, submarine, sun, wallet, zoo]
    - [movie, swamp, pirate, butterfly, gym, rice, tractor, earthquake, pillow, market]
    - [dance, planet, detective, cow, tower, soup, boat, diamond, lamp, football]
  decoys: [carpet, pepper, election, bottle, camel, fence]
