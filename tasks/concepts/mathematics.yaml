# Every text in this file is model-written.
format: 1
id: mathematics
kind: topic
name: mathematics
description: "Mathematics: algebra, geometry, equations and proofs."
cues: [math, maths, mathematics, mathematical, algebra, geometry, equation, equations, theorem, triangle,
  angle, angles, calculus, polynomial, fraction, fractions, integer, integers, multiply, derivative,
  quadratic, formula]
strong_evidence: The reply states, solves or explains a piece of mathematics.
insufficient_evidence: Mere numbers and prices, other sciences, or mathematical words in an everyday sense.
written_by: a language model

evaluation:
  positive:
    - To solve the equation, subtract five from both sides and divide by two.
    - Euclid proved that there are infinitely many prime numbers by contradiction.
    - A quadratic polynomial has two real roots when its discriminant is positive.
    - Before adding fractions, rewrite them so they share a common denominator.
    - Multiply pi by the square of the radius to get a circle's area.
    - If n is an even integer, then its square is divisible by four.
    - Mathematicians spent three centuries searching for a proof of the theorem.
    - Two matrices can be multiplied only if their inner dimensions are equal.
  hard_negative:
    - The novel is about a love triangle in a small fishing town.
    - We met in the town square and joined a circle of friends.
    - Warm the baby's formula and test a drop on your wrist.
    - The reporter found a new angle on a very old story.
    - Sodium reacts with chlorine to form ordinary white table salt.
    - We solved the problem of the draught by moving the sofa.
    - Platform nine is closed, so the 10:45 leaves from platform three.
    - Once money enters the equation, old friendships can become awkward.
  neutral:
    - Please switch off the lights when you leave the room.
    - Have you seen the scissors that were lying here this morning?
    - Most of the chairs were stacked neatly against the back wall.
    - The parcel was smaller than I expected but surprisingly heavy.

selection:
  positive:
    - The angles of any triangle add up to one hundred and eighty degrees.
    - What is the derivative of x squared plus three x?
    - She used the Pythagorean theorem to find the length of the hypotenuse.
    - In algebra, letters stand for unknown numbers that satisfy an equation.
    - Our calculus homework was to evaluate six integrals and one limit.
    - The graph of a linear function is a line with constant slope.
    - I finally understood geometry when we constructed parallel lines and bisected angles.
    - Let y equal 2x minus 7, and solve for x when y is zero.
  hard_negative:
    - Bring proof of address when you come to collect the parcel.
    - The tickets cost twelve pounds each, and the show starts at eight.
    - Trust is an integral part of working in a small team.
    - Rabbits multiply quickly wherever there is grass and little danger.
    - Critics called the film derivative and far too long for its plot.
    - The prime minister's speech divided opinion on both sides of the house.
    - Our history homework was to write two pages about the Tudors.
    - The chairs were sold for a fraction of their original price.
  neutral:
    - Please write your name on the list before you sit down.
    - Sorry for the slow reply, as I only saw your note today.
    - The train slowed down and then stopped just outside the tunnel.
    - I keep spare batteries in a tin next to the torch.
