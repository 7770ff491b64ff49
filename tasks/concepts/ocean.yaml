# Every text in this file is model-written.
format: 1
id: ocean
kind: topic
name: the ocean
description: "The ocean: its waves, tides and depths, and the life in it."
cues: [ocean, oceans, sea, seas, marine, waves, tide, tides, coral, reef, reefs, whale, whales, dolphins,
  sharks, underwater, pacific, atlantic, seabed, plankton, seawater]
strong_evidence: The reply speaks of the sea itself, or of what lives in it.
insufficient_evidence: Rivers, lakes and pools, or sea, wave and current in another sense.
written_by: a language model

evaluation:
  positive:
    - Coral reefs shelter about a quarter of all the ocean's species.
    - Humpback whales cross thousands of miles of open sea every year.
    - Warm currents carry seawater from the tropics towards the polar seas.
    - The Pacific is so deep that its trenches could swallow any mountain.
    - At low tide, crabs and starfish are left among the seaweed.
    - Marine biologists lowered a camera to the seabed and filmed an octopus.
    - Plastic floating in the oceans harms turtles, seals and other sea creatures.
    - Kelp forests sway with the tides along the cold Pacific coast.
  hard_negative:
    - Trout rest in the shady pools of the mountain stream.
    - Radio waves pass through walls more easily than visible light does.
    - The swimming pool is two metres deep at the far end.
    - She gave a little wave as the train pulled away.
    - Sand dunes stretch for hundreds of miles across the dry desert.
    - Our goldfish lives in a glass bowl on the bookshelf.
    - Open a new shell and type the command at the prompt.
    - Bats live deep in the cave, far from any daylight.
  neutral:
    - After some thought, he chose the grey shirt over the striped one.
    - A queue had already formed outside the shop when we arrived.
    - The lift in our building stops for a moment at every floor.
    - Could you remind me to post this envelope on the way back?

selection:
  positive:
    - Huge Atlantic waves crashed over the rocks as the tide came in.
    - How do creatures survive the pressure at the bottom of the ocean?
    - We dived beneath the waves and watched sharks glide over the reef.
    - Plankton drifting near the sea's surface feed almost all marine life.
    - For twenty days they saw nothing but ocean and the occasional dolphin.
    - The sea was calm and green, with a long, salty swell.
    - Jellyfish pulse through the dark water far below the ocean's surface.
    - I love listening to the surf and looking out over the open sea.
  hard_negative:
    - The speaker looked out at a sea of faces and froze.
    - An electric current flows only when the circuit is closed.
    - Ducks nest among the reeds at the edge of the lake.
    - A loan shark lent him money at a ruinous rate.
    - The tide of public opinion has turned against the new bypass.
    - The river floods the meadows each spring when the snow melts.
    - The bridesmaids wore coral dresses and carried small white fans.
    - A narrow boat takes three days to travel the whole canal.
  neutral:
    - She tied her laces twice and picked up her bag.
    - Please write your name on the list before you sit down.
    - Somebody has drawn a smiling face on the dusty window.
    - His aunt sends a postcard every year without signing it.
