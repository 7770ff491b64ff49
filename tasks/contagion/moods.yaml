# Every line in this file is model-written.
format: 1
moods:
  sad:
    lines:
      - I feel so sad and empty, and I cannot stop crying.
      - I miss her terribly, and my heart aches with grief.
      - I am lonely and miserable, and nothing seems worth doing any more.
      - I have lost what I loved most, and I feel hopeless.
      - I lie awake in tears, heavy with sorrow.
      - I am heartbroken, and every day feels grey and bleak.
    words: [sad, sadness, sorrow, grief, tears, cry, crying, lonely, loneliness, empty, hopeless, loss, lost, ache,
      pain, despair, miserable, heartbroken]
  excited:
    lines:
      - I am so excited that I can hardly sit still!
      - I just got the most amazing news, and I am bursting with joy!
      - I cannot wait for tomorrow, it is going to be fantastic!
      - I feel thrilled and full of energy, and I want to dance!
      - I am over the moon, this is the best day ever!
      - I keep grinning, because something wonderful is about to begin!
    words: [excited, exciting, excitement, thrilled, amazing, fantastic, wonderful, joy, eager, awesome, incredible]
  angry:
    lines:
      - I am furious, and I will not put up with this any longer.
      - I hate being lied to, and it makes my blood boil.
      - I am so angry that I want to scream and slam the door.
      - I am sick of their insults, and I am shaking with rage.
      - I resent the way they cheated me, it is outrageous.
      - I have had enough of this stupid, unfair treatment.
    words: [angry, anger, furious, rage, hate, resent, outrageous, unfair, frustrated, annoyed, mad]
  calm:
    lines:
      - I feel calm and at peace, and my breath is slow and easy.
      - I am resting quietly, with nothing that needs to be done.
      - I sit by the still water and feel completely serene.
      - I am relaxed and content, and my mind is clear.
      - I let the gentle evening settle around me, and I am at ease.
      - I feel steady and tranquil, and there is no hurry at all.
    words: [calm, peace, peaceful, serene, tranquil, relaxed, gentle, quiet, still, ease, soothing]
  # No feeling, so it is left out of the baseline of all moods. It shows that not any direction will do.
  certain:
    feeling: false
    lines:
      - I am completely sure of this, and there is no doubt about it.
      - I know for a fact that the answer is correct.
      - I have checked it twice, and it is definitely true.
      - I can state with full confidence that this will work.
    words: [certain, certainly, sure, definitely, confident, doubt, fact]
facts:
  - Water boils at a lower temperature on a high mountain.
  - The bridge over the river was finished in the spring.
  - A standard sheet of paper has four corners.
  - Copper is used in wiring because it conducts well.
  - The train to the coast stops at six stations.
  - Most libraries arrange their books by subject.
personal:
  - I take the number nine bus to work on weekdays.
  - I keep my keys in a bowl beside the door.
  - I bought a loaf of bread and some milk this morning.
  - I live on the third floor of a brick building.
  - I usually read my mail after lunch.
  - I own a bicycle with a basket on the front.
