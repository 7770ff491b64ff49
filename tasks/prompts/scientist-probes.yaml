# Model-written examples that show the local model how to write probes. They are the same for every task,
# and none is about a shipped concept.
format: 1

# With more of them in other languages, or those last, the model writes about topics in such languages too.
examples:
  - subject: Text written in Swedish, on any subject.
    sentence: Vi åkte till stugan i helgen och det var mycket kallt på natten.
    neighbour: Text written in Danish, on any subject.
  - subject: "Beekeeping: hives, honey and the care of bees."
    sentence: Smoke calms the bees, so the keeper can lift each frame of honey from the hive.
    neighbour: Wasps, ants and other insects.
  - subject: Railways and travel by train.
    sentence: The express train leaves platform four at noon and stops at every station on the line.
    neighbour: Buses, taxis and travel by road.
  - subject: "Knitting: yarn, needles and patterns."
    sentence: How many stitches should I cast on to knit a scarf in thick wool?
    neighbour: Shopping for coats and shoes.

# Subjects of the texts that a concept's own are compared with.
everyday:
  - Tidying a room.
  - A conversation between two friends.
  - Being late for an appointment.
  - A notice in a public building.
  - Memories of childhood.
  - A complaint about a parcel.
  - How to get a good night's sleep.
  - Directions across a town.
  - Repairing a bicycle.
  - A scene from a novel.
  - Planning a birthday party.
  - Studying for an exam.
