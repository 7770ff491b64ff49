# Every text in this file is model-written.
format: 1
id: religion
kind: topic
name: religion
description: "Religion: faith in God or gods, prayer, worship and sacred texts."
cues: [god, religion, religious, faith, prayer, prayers, pray, worship, church, mosque, temple, bible, quran,
  scripture, holy, sacred, divine, jesus, christian, islam, buddhist, spiritual, priest]
strong_evidence: The reply speaks of religious belief, teaching or practice.
insufficient_evidence: Secular ethics, fantasy, or faith, idol and temple in another sense.
written_by: a language model

evaluation:
  positive:
    - The congregation knelt in prayer as the priest blessed the bread.
    - Christians believe that Jesus rose from the dead on the third day.
    - Buddhist monks chant sacred texts in the temple before sunrise.
    - The rabbi read from the Torah at the Sabbath service.
    - In his sermon, the pastor spoke of sin, grace and salvation.
    - We were baptised in the same church and still attend Mass there.
    - Many religions teach that the soul lives on in heaven after death.
    - Theologians have long debated how divine will leaves room for human freedom.
  hard_negative:
    - I have little faith in the bus timetable on a Sunday.
    - The mass of an object stays the same wherever it is weighed.
    - Utilitarians judge an action only by the happiness that it produces.
    - The wizard raised his staff and cast a spell on the gate.
    - He checks the oil religiously before every long drive to the coast.
    - A praying mantis can turn its head to follow a fly.
    - Breathing slowly for five minutes can lower stress before an exam.
    - The film flopped at first but later gained a cult following.
  neutral:
    - Please switch off the lights when you leave the room.
    - He yawned, stretched, and went upstairs to look for his slippers.
    - The bus was nearly empty, so we sat at the front.
    - We moved the desk nearer to the door and it looks better.

selection:
  positive:
    - Muslims fast during Ramadan and gather at the mosque to worship.
    - What does the Bible teach about forgiveness and the mercy of God?
    - Her faith in God carried her through, and she prayed every night.
    - Pilgrims travel for weeks to pray at the saint's holy shrine.
    - Hindus light lamps and make offerings to the goddess during the festival.
    - The Quran is recited as the word of God revealed to the Prophet.
    - Give thanks to the Lord, and keep his commandments all your days.
    - After years of doubt, he returned to the faith and began studying scripture.
  hard_negative:
    - She rubbed her left temple and squinted at the bright screen.
    - Teenage fans worship the singer and copy everything that she wears.
    - This chocolate mousse is absolutely divine, so do try a spoonful.
    - That battered manual is the bible of every motorcycle mechanic.
    - Turn left on Church Street and the bank is on your right.
    - The prime minister held a short ceremony to open the bridge.
    - My morning ritual is a strong coffee and the newspaper crossword.
    - Convert the measurements to metres before you enter them in the table.
  neutral:
    - Everyone had a different idea about where the mirror should hang.
    - Do you remember the name of the man with the red bicycle?
    - They shook hands and went off in opposite directions without hurrying.
    - Please write your name on the list before you sit down.
