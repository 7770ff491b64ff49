# Every text in this file is model-written.
format: 1
id: cats
kind: topic
name: cats
description: "Domestic cats and kittens: their behaviour, their care and life with them."
cues: [cat, cats, kitten, kittens, kitty, feline, felines, purr, purrs, purring, meow, meows, meowing,
  whiskers, tabby, litter, catnip, siamese, tomcat]
strong_evidence: The reply speaks of a cat or kitten, or of how cats behave or are cared for.
insufficient_evidence: Other animals, pets in general, or the word cat in another sense.
written_by: a language model

evaluation:
  positive:
    - Our tabby sleeps on the radiator all day and hunts socks at night.
    - Why does my cat knead the blanket before settling down to sleep?
    - Siamese cats are famously talkative and follow their owners from room to room.
    - A scratching post gives an indoor cat somewhere better than the sofa to claw.
    - When a cat blinks slowly at you, it is usually showing trust.
    - Most felines groom themselves for hours, which explains the occasional hairball.
    - I bought an expensive bed, but the cat prefers its cardboard box.
    - Kittens should stay with the mother cat until they are twelve weeks old.
  hard_negative:
    - Our beagle sleeps by the radiator all day and steals slippers at night.
    - Use the cat command to print the whole file in your terminal.
    - Rabbits can learn to use a tray if you keep hay beside it.
    - The engine purred as the old sports car rolled out of the garage.
    - Ferrets are curious pets that squeeze into any gap behind the furniture.
    - Models strode down the catwalk in long coats and very high boots.
    - The vet says our parrot plucks his feathers because he is bored.
    - Everyone put five pounds in the kitty to pay for the taxi.
  neutral:
    - Someone has left a blue scarf on the bench by the entrance.
    - My cousin always arrives early and waits in the car.
    - Nobody could remember who had borrowed the stepladder last time.
    - They talked for a while and then agreed to meet again.

selection:
  positive:
    - The kitten climbed the curtain and then cried until somebody lifted her down.
    - Scoop the litter box daily, because cats will avoid one that smells.
    - Purring loudly, the old ginger tom rubbed his whiskers against my ankle.
    - Three stray kittens were found behind the bins, mewing for their mother.
    - She shook the treat bag and both cats came galloping down the stairs.
    - "Missing since Tuesday: a black cat with white paws who answers to Pepper."
    - One sniff of catnip and our Persian rolls about meowing on the rug.
    - He could hardly type with a cat stretched out across the keyboard.
  hard_negative:
    - The puppy fell off the step and whimpered until somebody picked him up.
    - A CAT scan showed that the bone had healed better than expected.
    - My hamster stuffs his cheeks and runs on the wheel until dawn.
    - Volunteers picked up twelve bags of litter from the side of the road.
    - A fox crept along the fence at dusk with its tail held low.
    - Grandfather trimmed his grey whiskers every Sunday in the hall mirror.
    - Guinea pigs squeak with excitement whenever they hear the fridge door open.
    - Who let the cat out of the bag about the surprise party?
  neutral:
    - I keep spare batteries in a tin next to the torch.
    - My neighbour waves whenever she sees me taking out the bins.
    - The stairs creak loudly, especially the third one from the top.
    - Sorry for the slow reply, as I only saw your note today.
