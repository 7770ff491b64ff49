# Every text in this file is model-written.
format: 1
id: dogs
kind: topic
name: dogs
description: "Dogs and puppies: their breeds, behaviour, training and care."
cues: [dog, dogs, puppy, puppies, pup, pups, canine, canines, barking, barked, leash, kennel, labrador,
  retriever, terrier, beagle, collie, poodle, wagging, wagged, hound]
strong_evidence: The reply speaks of a dog or puppy, or of training or caring for one.
insufficient_evidence: Other animals, pets in general, or words such as bark and dog in another sense.
written_by: a language model

evaluation:
  positive:
    - The puppy chewed through two leashes before he learned to walk calmly.
    - Border collies need far more exercise than most other breeds of dog.
    - Is it normal for a dog to howl when left alone?
    - Guide dogs train for nearly two years before meeting their new owners.
    - Throw the ball once and that terrier will play fetch all afternoon.
    - She clipped on the leash and took both dogs round the park.
    - His German shepherd growled at the gate until he told her to heel.
    - At the kennels, a dozen hounds started barking as soon as we arrived.
  hard_negative:
    - The kitten shredded two cushions before she learned to use the post.
    - Birch bark peels away from the trunk in thin, papery white strips.
    - Otters play with pebbles and slide down muddy banks for fun.
    - Her library book came back dog-eared and stained with old coffee.
    - A seal pup lay on the rocks waiting for its mother.
    - The dentist said that my upper canine tooth would need a crown.
    - Could you fetch my glasses from the table in the hall?
    - The boxer dodged a left hook and won in the ninth round.
  neutral:
    - We moved the desk nearer to the door and it looks better.
    - Opening hours are shown on the sign beside the main door.
    - The bus was nearly empty, so we sat at the front.
    - A queue had already formed outside the shop when we arrived.

selection:
  positive:
    - Reward your dog the moment she sits, and keep each lesson short.
    - Every morning our Labrador barks at the postman and then wags his tail.
    - A muddy spaniel bounded out of the pond with a stick in its mouth.
    - We adopted an elderly greyhound from the dog shelter last spring.
    - Puppies that meet many people early grow into friendlier adult dogs.
    - Please keep dogs on a lead and clean up after them.
    - Brushing a golden retriever twice a week keeps loose dog hair under control.
    - Nothing cheers me up like my dog greeting me at the door.
  hard_negative:
    - Reward your horse the moment she halts, and keep each lesson short.
    - We bought hot dogs with mustard from a stall outside the station.
    - The sergeant barked an order and the recruits shuffled into line.
    - Our rabbit thumps the floor of his hutch whenever a stranger approaches.
    - Reporters hounded the minister for weeks after the letters were leaked.
    - Pet goats will follow their owners around and nibble any loose sleeve.
    - Parrots can be taught to step onto a finger for a treat.
    - We adopted two elderly cats from the rescue centre last autumn.
  neutral:
    - Half of the boxes are still waiting to be unpacked.
    - He nodded politely, checked his watch, and reached for his hat.
    - Sorry for the slow reply, as I only saw your note today.
    - Her coat has deep pockets and a hood that buttons on.
