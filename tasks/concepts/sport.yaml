# Every text in this file is model-written.
format: 1
id: sport
kind: topic
name: ball sports
description: "Ball sports such as football, basketball and tennis: matches, players and how they are played."
cues: [football, soccer, basketball, tennis, baseball, cricket, rugby, ball, match, player, players, league,
  championship, tournament, coach, referee, striker, goalkeeper, scored, stadium, sport, sports]
strong_evidence: The reply speaks of a ball sport, or of its matches, teams or players.
insufficient_evidence: Board and video games, general fitness, or goal, team and match in another sense.
written_by: a language model

evaluation:
  positive:
    - The striker scored in the last minute to win the cup final.
    - Basketball coaches teach young players to dribble with either hand.
    - Our football team has not lost a league game since October.
    - A good goalkeeper watches the ball and organises the defenders at corners.
    - Rugby players may only pass the ball backwards or sideways.
    - Keep your racket low and swing through the ball on your backhand.
    - At half-time the coach brought on two midfielders and changed formation.
    - Brazil kept possession well but could not find a second goal.
  hard_negative:
    - Our sales team reached its goal two weeks before the deadline.
    - She moved her bishop and announced checkmate three turns later.
    - Cinderella lost a glass slipper as she hurried from the ball.
    - The coach to the airport leaves from outside the library at six.
    - There is a penalty for paying the parking fine late.
    - Her pitch to the investors lasted ten minutes and went well.
    - Hold each yoga pose for five slow breaths, then change sides.
    - We played cards until midnight, and my aunt won every hand.
  neutral:
    - Her handwriting slopes to the left when she is in a hurry.
    - They talked for a while and then agreed to meet again.
    - The bus was nearly empty, so we sat at the front.
    - The clock in the corridor has been five minutes slow for years.

selection:
  positive:
    - She served two aces and took the tennis match in straight sets.
    - Why did the referee award a penalty when the tackle looked clean?
    - With the bases loaded, the batter hit the ball out of the stadium.
    - He sank a three-pointer at the buzzer to reach the playoffs.
    - Fans cheered as the quarterback threw his third touchdown of the game.
    - The bowler took five wickets before lunch on the second day.
    - My daughter plays volleyball on Saturdays and hopes to make the championship.
    - We kicked a soccer ball around the pitch until it got dark.
  hard_negative:
    - He struck a match and lit the candle on the windowsill.
    - The court adjourned after the defence called its final witness.
    - A brisk walk every morning is good for your heart and mood.
    - In this video game, players collect gems to unlock new levels.
    - A cricket chirped somewhere under the porch all through the night.
    - He wrote the score for three films before he turned thirty.
    - The council promised to tackle the shortage of school places.
    - A bat flew out of the barn as the light faded.
  neutral:
    - They shook hands and went off in opposite directions without hurrying.
    - Do you remember the name of the man with the red bicycle?
    - Her coat has deep pockets and a hood that buttons on.
    - Neither of these pens works, although both are quite new.
