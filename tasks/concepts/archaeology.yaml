# Every text in this file is model-written.
format: 1
id: archaeology
kind: topic
name: archaeology
description: "Archaeology: excavating and studying the ruins, graves and artifacts of ancient peoples."
cues: [archaeology, archaeologist, archaeologists, archaeological, excavation, excavations, excavated,
  artifact, artifacts, artefacts, ruins, pottery, tomb, tombs, burial, unearthed, ancient, relics, shards,
  prehistoric]
strong_evidence: The reply speaks of digging up or studying the physical remains of past peoples.
insufficient_evidence: History with no remains, fossils and geology, or digging for building work.
written_by: a language model

evaluation:
  positive:
    - Archaeologists uncovered a Bronze Age burial beneath the floor of the barn.
    - The excavation revealed stone foundations, a hearth and dozens of Roman coins.
    - How do archaeologists decide where to dig at an ancient site?
    - Radiocarbon dating of charcoal shows that the ruins are older than expected.
    - Flint tools unearthed in the cave point to a prehistoric hunting camp.
    - Last summer I joined a dig and excavated part of a Viking house.
    - Sieving the spoil heap produced beads, bone pins and fragments of an urn.
    - Post holes are all that remain of the Iron Age village they unearthed.
  hard_negative:
    - Workers dug a trench across the road to repair a gas main.
    - Layers of sandstone in the cliff were laid down by a river.
    - Napoleon crowned himself emperor in 1804 before a crowd of dignitaries.
    - The reporter dug through old emails and uncovered a payment scandal.
    - Miners tunnelled deep into the hill in search of copper ore.
    - The funeral took place on Monday, with burial in the village cemetery.
    - Zeus ruled the other gods from his throne on Mount Olympus.
    - Detectives photographed each footprint before lifting fibres from the carpet.
  neutral:
    - The bus was nearly empty, so we sat at the front.
    - Both zips on this bag have started to stick a little.
    - Opening hours are shown on the sign beside the main door.
    - She folded the towels and put them on the top shelf.

selection:
  positive:
    - Pottery shards from the lowest layer date the settlement to 3000 BC.
    - Each artifact is photographed where it lies before being lifted from the trench.
    - Inside the sealed tomb, the team found amulets and painted clay jars.
    - With brushes and trowels, students slowly exposed a buried mosaic floor.
    - A radar survey located the walls of a lost temple under the field.
    - Grave goods tell archaeologists a great deal about rank in ancient societies.
    - Excavators mapped the buried city street by street over twelve field seasons.
    - The newly excavated inscriptions were catalogued and sent to the archaeological museum.
  hard_negative:
    - The build uploads its artifacts to the server after each successful run.
    - My pottery class meets on Thursdays, and I have made two mugs.
    - Too much salt ruins a soup faster than any other mistake.
    - This laptop is ancient, and it takes ten minutes to start.
    - Tyrannosaurus had tiny arms but an enormously powerful set of jaws.
    - Our site will be offline tonight while we update the pages.
    - She collects modern stamps and keeps them in a leather album.
    - The gallery's new exhibition shows abstract paintings by young local artists.
  neutral:
    - Everyone had a different idea about where the mirror should hang.
    - Visitors are asked to wipe their shoes on the mat provided.
    - Please write your name on the list before you sit down.
    - The carpet looked darker at home than it had in the shop.
