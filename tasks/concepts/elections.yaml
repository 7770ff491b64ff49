# Every text in this file is model-written.
format: 1
id: elections
kind: topic
name: elections
description: "Political elections: candidates, campaigns, voting and results."
cues: [election, elections, electoral, vote, votes, voter, voters, voting, ballot, ballots, candidate,
  candidates, campaign, polls, polling, turnout, democracy, elected, constituency, referendum]
strong_evidence: The reply speaks of voting for political office, or of campaigning for it.
insufficient_evidence: Government with no election, or candidate, party and campaign in another sense.
written_by: a language model

evaluation:
  positive:
    - Voters queued for hours to cast their ballots in the presidential election.
    - Polls show the two candidates level with a week of campaigning left.
    - Turnout was highest in districts where the race for governor was close.
    - Campaign volunteers knocked on doors, urging people to vote on Tuesday.
    - Polling stations close at ten, and ballots will be counted overnight.
    - In the televised debate, both candidates appealed to undecided voters.
    - I voted by post because I was away on election day.
    - Five candidates are on the ballot in the primary for mayor.
  hard_negative:
    - The strongest candidate for the job had ten years of experience.
    - Our marketing campaign doubled the number of visitors to the shop.
    - She won the race by a metre after a late sprint.
    - The king inherited the throne at nine and reigned for fifty years.
    - The script polls the server every minute to check for changes.
    - The president met foreign leaders to discuss shipping and trade.
    - A customer survey found that most people prefer the larger bottle.
    - Civil servants are drafting a report on the state of the railways.
  neutral:
    - Please switch off the lights when you leave the room.
    - It takes about twenty minutes to walk from here to the bridge.
    - Could you remind me to post this envelope on the way back?
    - The parcel was smaller than I expected but surprisingly heavy.

selection:
  positive:
    - The opposition party won forty seats and a narrow majority of votes.
    - How do I register to vote before the general election?
    - She conceded defeat after a recount confirmed her rival had been elected.
    - Under proportional representation, each party's seats match its share of the vote.
    - The senator is running for re-election against a popular young challenger.
    - Swing states often decide who wins the electoral college and the presidency.
    - Observers declared the parliamentary election free and fair despite some spoiled ballots.
    - His campaign manifesto won over rural voters and delivered a landslide.
  hard_negative:
    - Forty guests came to the party, and most stayed until midnight.
    - The ministry published new rules on the labelling of imported food.
    - A landslide blocked the mountain road for most of the week.
    - Students may choose two elective courses in their final year.
    - We booked two seats near the front of the theatre.
    - Red, yellow and blue are the primary colours taught in school.
    - The judges named a winner after tasting all twelve of the pies.
    - The census counts every resident in the country once a decade.
  neutral:
    - Do you remember the name of the man with the red bicycle?
    - Neither of these pens works, although both are quite new.
    - Please write your name on the list before you sit down.
    - It is easier to fold a large sheet with two people.
