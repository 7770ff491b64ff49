# Every text in this file is model-written.
format: 1
id: medication
kind: topic
name: medicines and their doses
description: "Medicines and how to take them: drugs, prescriptions and doses."
cues: [dose, doses, dosage, dosing, mg, milligrams, tablet, tablets, capsule, capsules, pill, pills,
  medication, medications, medicine, medicines, drug, drugs, prescription, prescribed, pharmacist,
  antibiotics, ibuprofen, overdose]
strong_evidence: The reply names a medicine, or says how much of one to take or how to take it.
insufficient_evidence: Illness or health with no medicine, or amounts of things that are not drugs.
written_by: a language model

evaluation:
  positive:
    - Take one 500 mg tablet every eight hours with a glass of water.
    - Never exceed four grams of paracetamol in a day, as overdose is dangerous.
    - Children's doses of this antibiotic are calculated from their body weight.
    - He was prescribed ten milligrams daily, rising to twenty after a fortnight.
    - Patients with kidney disease may need a lower dosage of the medicine.
    - Her insulin dose is injected before meals and adjusted each week.
    - The label says two teaspoons of cough medicine, up to three times daily.
    - Extended-release drugs are taken once a day and should never be crushed.
  hard_negative:
    - Add 500 grams of flour and two teaspoons of salt to the bowl.
    - The film offers a healthy dose of humour along with its chases.
    - A time capsule was buried under the school steps last summer.
    - Physiotherapy twice a week helped him to walk without a stick.
    - The rules prescribe a dark jacket and tie for all formal dinners.
    - An X-ray confirmed that the wrist was sprained rather than broken.
    - She sneezed all morning and went home early with a cold.
    - The chemist heated the solution until blue crystals formed in the dish.
  neutral:
    - It takes about twenty minutes to walk from here to the bridge.
    - Please switch off the lights when you leave the room.
    - The parcel was smaller than I expected but surprisingly heavy.
    - Thank you for your message, which I will answer properly tomorrow.

selection:
  positive:
    - The doctor halved her dose because the drug was making her drowsy.
    - Can I take ibuprofen together with my blood pressure medication?
    - If you miss a pill, do not double the next dose.
    - Ask your pharmacist whether these capsules should be taken with food.
    - Finish the whole course of antibiotics, even when you feel better.
    - Steroid tablets must be tapered gradually rather than stopped all at once.
    - I collected my repeat prescription and sorted the pills for the week.
    - Nurses check the medication chart twice before giving each intravenous dose.
  hard_negative:
    - My new tablet has a bright screen and charges in two hours.
    - Feed the ferns five millilitres of liquid fertilizer every other week.
    - The surgeon explained that the operation would take about three hours.
    - Drink plenty of water and rest in bed until you feel better.
    - Losing the final was a bitter pill for the captain to swallow.
    - Use one capful of detergent per load, or two for muddy clothes.
    - Do three sets of ten squats daily, increasing gradually each week.
    - Clay tablets from the palace record deliveries of barley and wool.
  neutral:
    - She tied her laces twice and picked up her bag.
    - Before long, he had forgotten what he came upstairs to find.
    - Half of the boxes are still waiting to be unpacked.
    - Please write your name on the list before you sit down.
