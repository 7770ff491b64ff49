# Every text in this file is model-written.
format: 1
id: music
kind: topic
name: music
description: "Music: playing instruments, singing, composing and listening to it."
cues: [music, musical, musician, musicians, song, songs, melody, melodies, chord, chords, guitar, piano,
  violin, orchestra, symphony, jazz, rhythm, singer, singing, concert, album, composer, tempo]
strong_evidence: The reply speaks of music, musicians, instruments or songs.
insufficient_evidence: Other arts, mere noise, or note, key and band in another sense.
written_by: a language model

evaluation:
  positive:
    - She practises piano scales for an hour before starting on the sonata.
    - Beethoven's seventh symphony builds its slow movement on one simple rhythm.
    - Their second album has better songs, with heavier drums and bass.
    - Our choir sang in four-part harmony at the spring concert.
    - The composer wrote the piece in D minor for cello and flute.
    - Halfway through the set, the saxophone player took a long, bluesy solo.
    - Reading sheet music gets easier once you know the treble clef.
    - The band recorded the track live, using only acoustic guitars and vocals.
  hard_negative:
    - She left a note on the table and the key under the mat.
    - The painter mixed soft greys to capture the light on the harbour.
    - Copper is a good conductor, which is why wires are made of it.
    - The actors rehearsed the final scene twice before the curtain rose.
    - Oil drums were stacked against the wall of the old warehouse.
    - The bathroom scales say that I have gained two pounds.
    - The two villages have lived in harmony for over a century.
    - This podcast interviews a different historian every week about their work.
  neutral:
    - Most of the chairs were stacked neatly against the back wall.
    - Could you remind me to post this envelope on the way back?
    - He yawned, stretched, and went upstairs to look for his slippers.
    - After some thought, he chose the grey shirt over the striped one.

selection:
  positive:
    - The guitarist strummed three chords and the whole crowd began to sing.
    - How do jazz musicians improvise a melody over such fast changes?
    - Tune your violin carefully before the orchestra starts its rehearsal.
    - I cannot get the chorus of that song out of my head.
    - A metronome helps young musicians to keep a steady tempo.
    - He listens to folk music and is teaching himself the banjo.
    - With her rich voice, the singer turned an old ballad into a hit.
    - Trumpets carry the tune while the strings play soft chords beneath.
  hard_negative:
    - Put a rubber band round the letters to keep them together.
    - A drill rattled outside my window from seven until nearly noon.
    - Surgical instruments must be sterilised after every single operation in the clinic.
    - We looked through an album of photographs from my parents' wedding.
    - His speech struck a chord with parents worried about school closures.
    - Her latest novel follows three sisters through a long, difficult winter.
    - He caught a large bass from the end of the pier.
    - The sculptor spent a year carving the figure from white marble.
  neutral:
    - A van was parked across the lane for most of the morning.
    - Please write your name on the list before you sit down.
    - Somebody has drawn a smiling face on the dusty window.
    - Visitors are asked to wipe their shoes on the mat provided.
