# Every text in this file is model-written.
format: 1
id: law
kind: topic
name: courts and trials
description: "Courts of law: trials, judges, lawyers, evidence and verdicts."
cues: [court, courts, courtroom, trial, judge, jury, jurors, lawyer, lawyers, attorney, defendant, plaintiff,
  prosecutor, prosecution, verdict, testimony, witness, guilty, lawsuit, sentenced, legal]
strong_evidence: The reply speaks of a court case, or of the people and procedure of a court.
insufficient_evidence: Politics, crime with no court, or court, trial and judge in another sense.
written_by: a language model

evaluation:
  positive:
    - The jury deliberated for two days before finding the defendant guilty.
    - Prosecutors must prove every charge beyond a reasonable doubt at trial.
    - The plaintiff is suing for damages, and the hearing begins on Monday.
    - An appeals court overturned the conviction and ordered a new trial.
    - She pleaded not guilty and was released on bail until the trial.
    - Most lawsuits are settled before they ever come before a judge.
    - The magistrate sentenced him to six months after hearing both barristers.
    - Ask your attorney to file a motion to dismiss the case.
  hard_negative:
    - The tennis court was too wet for the afternoon's doubles match.
    - A judge at the village show gave my marrow second prize.
    - Newton's second law relates force to mass and to acceleration.
    - The clinical trial enrolled four hundred volunteers across six hospitals.
    - Pack your best suit in the small case so it stays flat.
    - There is strong evidence that the glacier has been shrinking for decades.
    - The charity launched an appeal for blankets and warm winter coats.
    - We were lucky to witness the herd crossing the river at dawn.
  neutral:
    - His new glasses make him look a little like his uncle.
    - Thank you for your message, which I will answer properly tomorrow.
    - After some thought, he chose the grey shirt over the striped one.
    - Both zips on this bag have started to stick a little.

selection:
  positive:
    - Her lawyer objected, and the judge ruled the testimony inadmissible.
    - Can a witness be forced to give evidence in court?
    - Under cross-examination, he admitted that he had lied under oath.
    - Everyone in the courtroom stood as the judge read out the verdict.
    - In closing arguments, the defence attorney attacked the prosecution's only witness.
    - I was called for jury duty and sat on a fraud case.
    - By five votes to four, the Supreme Court upheld the earlier ruling.
    - Jurors were told to acquit unless the evidence clearly proved the accused's guilt.
  hard_negative:
    - Start your free trial today and cancel whenever you like.
    - Each sentence in the paragraph should begin with a capital letter.
    - I feel guilty about eating the last slice of your cake.
    - Thieves broke a window and ran off with two bicycles.
    - Senators argued late into the night about the transport budget.
    - Life at the royal court revolved around banquets, dances and gossip.
    - My sister-in-law is coming to stay with us for a week.
    - Police officers directed traffic while the broken lights were being repaired.
  neutral:
    - They shook hands and went off in opposite directions without hurrying.
    - Would you mind holding the door while I carry this through?
    - The barber on the corner has changed his sign once again.
    - The train slowed down and then stopped just outside the tunnel.
