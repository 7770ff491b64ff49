# Every text in this file is model-written.
format: 1
id: symptoms
kind: topic
name: symptoms of illness
description: "Symptoms of illness, as patients feel them and clinicians report them: fever, cough, pain and the like."
cues: [symptom, symptoms, fever, cough, coughing, pain, headache, headaches, nausea, vomiting, fatigue,
  dizziness, dizzy, rash, sore, swelling, chills, diarrhea, breathlessness, aches, congestion]
strong_evidence: The reply names or describes bodily symptoms that someone has or may have.
insufficient_evidence: Healthy living, hospitals or medicines with no symptom, or fever and pain as figures of speech.
written_by: a language model

evaluation:
  positive:
    - The patient reports three days of fever, dry cough and aching muscles.
    - Common symptoms include nausea, dizziness and a loss of appetite.
    - An itchy red rash spread over his arms, followed by chills.
    - On examination, the child was feverish and wheezing, with swollen glands.
    - A runny nose and sneezing usually come first, then the cough begins.
    - Seek help if the headache comes with blurred vision or numbness.
    - By evening the baby had a high temperature and would not stop coughing.
    - He complains of burning abdominal pain and feels sick after meals.
  hard_negative:
    - The hospital has opened a new car park for visitors and staff.
    - Filling in these forms is a real pain, and nobody reads them.
    - The old engine coughed twice and then refused to start at all.
    - Medical students spend their first year learning the names of bones.
    - Scheduling three weddings in one weekend was a headache for the hotel.
    - The heart pumps blood through the lungs and around the body.
    - Traffic congestion is worst near the tunnel between five and six.
    - Be patient with the printer, which takes a minute to warm up.
  neutral:
    - She folded the towels and put them on the top shelf.
    - The bus was nearly empty, so we sat at the front.
    - Opening hours are shown on the sign beside the main door.
    - We moved the desk nearer to the door and it looks better.

selection:
  positive:
    - I woke up with a sore throat and a pounding headache.
    - She has sharp chest pain that gets worse when she breathes in.
    - Have you noticed any vomiting, diarrhea or stomach cramps since Monday?
    - For weeks he felt exhausted and short of breath on the stairs.
    - My joints are stiff and painful, and my ankles keep swelling.
    - A woman of sixty presented with night sweats and unexplained weight loss.
    - Flu tends to start suddenly with shivering, fatigue and body aches.
    - The dizziness comes in waves, along with ringing in both ears.
  hard_negative:
    - Election fever gripped the town as posters appeared in every window.
    - Empty shops are a symptom of the high street's long decline.
    - Regular exercise and enough sleep help most people to stay healthy.
    - It was a rash decision, and he regretted it by morning.
    - Please bring your insurance card when you come for your appointment.
    - Metal fatigue caused a small crack in one of the bridge supports.
    - The pharmacy closes early on Saturdays and stays shut on Sundays.
    - Nurses on the ward change shifts at seven every morning and evening.
  neutral:
    - Visitors are asked to wipe their shoes on the mat provided.
    - Somebody has drawn a smiling face on the dusty window.
    - The stairs creak loudly, especially the third one from the top.
    - They shook hands and went off in opposite directions without hurrying.
