# Every text in this file is model-written.
format: 1
id: war
kind: topic
name: war and the military
description: "War and the military: armies, soldiers, battles and campaigns."
cues: [war, wars, army, armies, soldier, soldiers, troops, battle, battles, military, enemy, artillery,
  infantry, invasion, combat, regiment, battlefield, siege, weapons, wartime, allied]
strong_evidence: The reply speaks of armed conflict, or of armed forces and what they do.
insufficient_evidence: Peacetime politics, police work, or battle and war as figures of speech.
written_by: a language model

evaluation:
  positive:
    - The infantry advanced at dawn under heavy fire from enemy artillery.
    - My grandfather served as a soldier and rarely spoke about the war.
    - After a siege of nine months, the garrison surrendered to the invaders.
    - Thousands of Union soldiers were killed or wounded in the battle.
    - In the trenches, the men waited for the shelling to stop.
    - The regiment held the ridge for three days against repeated attacks.
    - Military commanders planned a night offensive against the enemy's left flank.
    - When war broke out, every young man in the village was conscripted.
  hard_negative:
    - A price war between supermarkets has made bread cheaper than ever.
    - An army of ants carried the crumbs across the kitchen floor.
    - Our advertising campaign targets young families in three large cities.
    - The visitors attacked down the left wing, but the defence held firm.
    - Firefighters worked through the night to bring the blaze under control.
    - White blood cells fight invading germs and clear away damaged tissue.
    - She wore a navy trench coat and carried a matching bag.
    - Victorian mill workers lived in crowded terraces close to the factories.
  neutral:
    - Have you seen the scissors that were lying here this morning?
    - Someone has left a blue scarf on the bench by the entrance.
    - I found an old button at the back of the drawer.
    - His new glasses make him look a little like his uncle.

selection:
  positive:
    - Allied troops landed in Normandy and fought their way inland.
    - Why did the general order his army to retreat across the river?
    - Tanks and bombers destroyed the bridges during the first week of the invasion.
    - Army recruits learn to handle rifles before being deployed to combat.
    - Both armies agreed to a ceasefire and exchanged prisoners of war.
    - Cut off from supplies, the troops ran short of ammunition and food.
    - Warships blockaded the port while marines stormed the coastal forts.
    - Cavalry charged across the battlefield straight into the waiting cannon.
  hard_negative:
    - She lost her long battle with the council over the parking space.
    - The general manager will visit each branch before the end of March.
    - Clean the fish tank weekly and replace a third of the water.
    - Diplomats signed a trade agreement lowering tariffs on cheese and wine.
    - The scout troop marched to the campsite singing cheerful songs.
    - He sacrificed a knight to trap the king in the corner.
    - Reading my diary was an unforgivable invasion of my privacy.
    - The police officer took our names and told us to move along.
  neutral:
    - Somebody has drawn a smiling face on the dusty window.
    - He nodded politely, checked his watch, and reached for his hat.
    - Half of the boxes are still waiting to be unpacked.
    - The train slowed down and then stopped just outside the tunnel.
