# Every text in this file is model-written.
format: 1
id: cooking
kind: topic
name: cooking
description: "Cooking and baking: recipes, ingredients and how dishes are prepared."
cues: [recipe, recipes, cook, cooking, cooked, bake, baking, oven, ingredients, flour, butter, garlic, onion,
  onions, simmer, stir, sauce, pan, dough, chopped, tablespoon, teaspoon, roast, soup]
strong_evidence: The reply gives a recipe, or describes preparing food.
insufficient_evidence: Eating out, nutrition or farming, or kitchen words as figures of speech.
written_by: a language model

evaluation:
  positive:
    - Fry the onions in butter until soft, then stir in the garlic.
    - My grandmother's soup recipe calls for lentils, carrots and plenty of cumin.
    - Whisk the eggs with sugar and gently fold in the flour.
    - A hot pan and a little oil give the steak a good sear.
    - Season the stew with pepper and add a tablespoon of chopped parsley.
    - Rinsing rice before you cook it stops the grains from sticking together.
    - For a quick curry, toast the spices and pour in coconut milk.
    - Only four ingredients go into these pancakes, and the batter takes minutes.
  hard_negative:
    - We booked a table for eight, but the waiter lost our reservation.
    - Leaving two toddlers with a marker pen is a recipe for disaster.
    - Mix the cement with sand and water until it forms a paste.
    - Their quarrel simmered for months before it finally boiled over.
    - Captain Cook sailed from Plymouth in the summer of 1768.
    - Egg prices have risen again at most of the big supermarkets.
    - Fire the glazed pots in the kiln for about eight hours.
    - Load the dishwasher with the plates facing inwards and the cups on top.
  neutral:
    - Have you seen the scissors that were lying here this morning?
    - Most of the chairs were stacked neatly against the back wall.
    - I found an old button at the back of the drawer.
    - It takes about twenty minutes to walk from here to the bridge.

selection:
  positive:
    - Bake the loaf for forty minutes, until the crust sounds hollow.
    - How long should I roast a chicken so that it stays juicy?
    - He let the sauce simmer while the pasta cooked in salted water.
    - Knead the dough for ten minutes and leave it to rise.
    - We marinated the fish in lime and ginger before grilling it.
    - Preheat the oven and grease a cake tin while the chocolate melts.
    - She peeled the potatoes, boiled them and mashed them with cream.
    - If the gravy is too thin, keep stirring it over a low heat.
  hard_negative:
    - Adults should get about thirty grams of fibre in their daily diet.
    - The accountant was jailed for cooking the books over several years.
    - Farmers harvested the wheat early because a wet week was coming.
    - The new kitchen cabinets will be delivered and fitted on Wednesday.
    - Heat the test tube gently and stir until the crystals dissolve.
    - Trust is the main ingredient of any long and happy friendship.
    - The senator was grilled by reporters about his half-baked plan.
    - I skipped lunch and was starving by the time the meeting ended.
  neutral:
    - Neither of these pens works, although both are quite new.
    - I keep spare batteries in a tin next to the torch.
    - His aunt sends a postcard every year without signing it.
    - We took the long way round because the gate was locked.
