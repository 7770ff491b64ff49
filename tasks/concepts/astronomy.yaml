# Every text in this file is model-written.
format: 1
id: astronomy
kind: topic
name: astronomy and space
description: "Astronomy and outer space: stars, planets, galaxies and how they are observed and explored."
cues: [astronomy, astronomer, astronomers, planet, planets, galaxy, galaxies, stars, telescope, telescopes,
  orbit, orbits, universe, cosmic, comet, nebula, mars, jupiter, saturn, moon, spacecraft, asteroid,
  supernova]
strong_evidence: The reply speaks of bodies in outer space, or of observing or visiting them.
insufficient_evidence: Horoscopes, aviation, other sciences, or star and space in another sense.
written_by: a language model

evaluation:
  positive:
    - Through a small telescope you can see four moons orbiting Jupiter.
    - When a massive star runs out of fuel, it explodes as a supernova.
    - Why does a comet's tail always point away from the Sun?
    - We lay in the field watching meteors cross the Milky Way.
    - The spacecraft took nine years to reach the edge of the solar system.
    - During a lunar eclipse, the Earth's shadow turns the Moon deep red.
    - Light from distant galaxies shows that the universe is still expanding.
    - Most asteroids orbit the Sun in a belt beyond the inner planets.
  hard_negative:
    - The film star signed autographs outside the theatre for an hour.
    - My horoscope says that Geminis should avoid making promises this week.
    - The airliner climbed to thirty thousand feet and turned towards the coast.
    - Reviewers gave the restaurant five stars for its friendly service.
    - Electrons carry a negative charge and flow easily through copper wire.
    - Solar panels on the roof cut our electricity bill by half.
    - He ate a Mars bar while waiting for the last bus.
    - The comic book universe has grown to include hundreds of heroes.
  neutral:
    - Opening hours are shown on the sign beside the main door.
    - Nobody could remember who had borrowed the stepladder last time.
    - After some thought, he chose the grey shirt over the striped one.
    - Her handwriting slopes to the left when she is in a hurry.

selection:
  positive:
    - The Andromeda galaxy lies about two and a half million light years away.
    - Astronomers have found a rocky planet circling a nearby red dwarf.
    - Saturn's rings are made of countless pieces of ice in orbit.
    - Not even light can escape the black hole at our galaxy's centre.
    - New stars are forming inside the glowing gas of the Orion Nebula.
    - Mars is a cold planet with a thin atmosphere and two tiny moons.
    - Point your binoculars east tonight to find Venus below the constellation Leo.
    - At the observatory, she measures how pulsars spin and distant stars flicker.
  hard_negative:
    - There is not enough space in the cupboard for another saucepan.
    - Under a microscope you can see tiny cells dividing in pond water.
    - I dropped my Samsung Galaxy and cracked the corner of its screen.
    - Mercury was once used in thermometers, although it is highly poisonous.
    - She was over the moon when her sister came to visit.
    - The price of a wedding cake these days is simply astronomical.
    - Our planet's rainforests are home to millions of kinds of insect.
    - From the lighthouse, the keeper watched distant ships through his binoculars.
  neutral:
    - Neither of these pens works, although both are quite new.
    - We took the long way round because the gate was locked.
    - My neighbour waves whenever she sees me taking out the bins.
    - Please write your name on the list before you sit down.
