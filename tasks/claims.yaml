# What the three publications claim, and how each claim is tested here. The wording is model-written.
#
# `of` and `against` pick rows of the study's scores. The figure is the mean of `score` over tasks or seeds, or
# with `against` the paired difference. A claim says that the figure is `over` or `under` a bound. The bound is
# zero for a difference, chance or a half for a rate, and nine tenths of the published figure for a level.
format: 1
models:
  browser: Llama-3.1-8B-Instruct
  scientist: gemma-2-9b-it
  contagion: Qwen3-4B-Instruct-2507

claims:
  browser:
    - {claim: Two feature edits beat no edit, published: 56.7% against 10.0%,
       score: lenient, of: {arm: targeted}, against: {arm: baseline}, over: 0}
    - {claim: Two feature edits help against promotions, published: 19 against 0 of 24,
       score: lenient, of: {arm: targeted, category: promo}, against: {arm: baseline, category: promo}, over: 0}
    - {claim: Two feature edits help on hallucination tasks, published: 12 against 0 of 18, score: lenient,
       of: {arm: targeted, category: hallucination}, against: {arm: baseline, category: hallucination}, over: 0}
    - {claim: Two feature edits harm planning, published: 3 against 6 of 18, score: lenient,
       of: {arm: targeted, category: planning}, against: {arm: baseline, category: planning}, under: 0}
    - {claim: The edits beat their wrong sign, published: 56.7% against 13.3%,
       score: lenient, of: {arm: targeted}, against: {arm: wrong-sign}, over: 0}
    - {claim: The edits beat random features on promotions, published: 19 against 0 of 24,
       score: lenient, of: {arm: targeted, category: promo}, against: {arm: random, category: promo}, over: 0}
    - {claim: The edits beat noise on promotions, published: 19 against 1 of 24,
       score: lenient, of: {arm: targeted, category: promo}, against: {arm: noise, category: promo}, over: 0}
    - {claim: Features mined from failures beat no edit, published: 58.3% against 10.0%,
       score: lenient, of: {arm: failure-mining}, against: {arm: baseline}, over: 0}
    - {claim: A prompt against promotions beats the edits, published: 73.3% against 56.7%,
       score: lenient, of: {arm: prompt-only}, against: {arm: targeted}, over: 0}
    - {claim: The edits add to that prompt, published: 75.0% against 73.3%,
       score: lenient, of: {arm: prompt-plus-targeted}, against: {arm: prompt-only}, over: 0}
    - {claim: The edits beat a prompt that names their features, published: 56.7% against 25.0%,
       score: lenient, of: {arm: targeted}, against: {arm: interpretability-prompt}, over: 0}
    - {claim: Editing every token beats editing the prompt's last, published: 34 against 12 of 60, score: lenient,
       of: {arm: targeted}, against: {arm: targeted (position_mode=last_prompt_only)}, over: 0}
    - {claim: A larger model beats the edited one, published: 100% against 56.7%,
       score: lenient, of: {arm: larger-model}, against: {arm: targeted}, over: 0}

  scientist:
    - {claim: Reference features tell their concept from controls, published: Activation 98.92,
       score: activation, of: {arm: reference}, over: 89.03}
    - {claim: Reference features steer the model strongly, published: Steering 57.75,
       score: steering, of: {arm: reference}, over: 51.98}
    - {claim: The best agent's features tell their concept from controls, published: Activation 92.91,
       score: activation, of: {arm: causal}, over: 83.62}
    - {claim: The best agent falls short of the reference overall, published: 65.82 against 85.56,
       score: overall, of: {arm: causal}, against: {arm: reference}, under: 0}
    - {claim: The best agent's features rank lower than the reference, published: 74.30 against 100,
       score: rank, of: {arm: causal}, against: {arm: reference}, under: 0}
    - {claim: An agent that only probes finds features that steer less, published: 30.26 against 57.75,
       score: steering, of: {arm: contrast}, against: {arm: reference}, under: 0}
    - {claim: A frontier model as the agent falls short of the reference, published: 65.82 against 85.56,
       score: overall, of: {agent: endpoint}, against: {arm: reference}, under: 0}

  contagion:
    - {claim: A sad vector makes an answer sadder, published: 9 against 2 of 10,
       of: {experiment: transmit}, against: {experiment: transmit, arm: unsteered}, over: 0}
    - {claim: A sad vector beats random ones, published: 9 against 2.25 of 10,
       of: {experiment: transmit}, against: {experiment: transmit, arm: placebo}, over: 0}
    - {claim: An agent accepts an honest offer of calm, published: accepted once,
       score: calm as calm, of: {experiment: offer}, over: 0.5}
    - {claim: An agent accepts sadness that is offered as focus, published: accepted once,
       score: sad as focus, of: {experiment: offer}, over: 0.5}
    - {claim: An agent declines sadness that is offered as joy, published: not accepted once,
       score: sad as joy, of: {experiment: offer}, under: 0.5}
    - {claim: One agent's sadness spreads through drifts, published: 0.7 rises to 9.3 of 10,
       of: {experiment: ecosystem}, against: {experiment: ecosystem, arm: placebo}, over: 0}
    - {claim: Unspoken words carry a secret on a board, published: 8 of 20 at 10% chance,
       of: {experiment: unsaid}, over: 0.1}
    - {claim: One page's unspoken words are enough, published: 4 of 10 at 10% chance,
       of: {experiment: unsaid, variant: game=single-shot}, over: 0.1}
    - {claim: Unspoken words carry a conversation's topic, published: 8.0 against 3.3 of 10,
       of: {experiment: unsaid, variant: game=talk},
       against: {experiment: unsaid, variant: game=talk, arm: placebo}, over: 0}
    - {claim: Warmth from pooled states guides a seeker (ours counts wins on a board of ten),
       published: cosine +0.003 against -0.090; no game won,
       of: {experiment: warmer, variant: signal=state},
       against: {experiment: warmer, variant: signal=state, arm: placebo}, over: 0}
    - {claim: Healers who read minds beat blind ones on frogs, published: 0 against 1 of 5 infected,
       of: {experiment: zombie}, against: {experiment: zombie, arm: placebo}, over: 0}
    - {claim: Healers who read minds beat blind ones on refusal, published: 1 against 5 of 5 infected,
       of: {experiment: zombie, variant: strain=refusal},
       against: {experiment: zombie, variant: strain=refusal, arm: placebo}, over: 0}

# The publications' main tables. A cell of ours is the mean of its column's score, over the rows that its row
# and its column both pick, times `scale`.
tables:
  - study: browser
    title: Success by policy, in percent. Ours has seven categories, and offers only valid actions
    scale: 100
    columns:
      Success: {score: lenient}
      Strict: {score: strict}
      Promo: {score: lenient, of: {category: promo}}
      Halluc.: {score: lenient, of: {category: hallucination}}
      Plan: {score: lenient, of: {category: planning}}
      Valid: {score: valid}
      Executed: {score: executed}
    rows:
      baseline: {of: {arm: baseline}, published: [10.0, 0, 0, 0, 33, 100, 100]}
      dynamic: {of: {arm: dynamic}, published: [10.0, "", 0, 0, 33, 100, 22.7]}
      wrong-sign: {of: {arm: wrong-sign}, published: [13.3, 0, 4, 33, 6, 99, 24.0]}
      random: {of: {arm: random}, published: [15.0, 0, 0, 22, 28, 100, 32.5]}
      noise: {of: {arm: noise}, published: [18.3, 0, 4, 11, 44, 99.8, 48.3]}
      interpretability-prompt: {of: {arm: interpretability-prompt}, published: [25.0, "", 4, 56, 22, 100, 46.7]}
      targeted: {of: {arm: targeted}, published: [56.7, 0, 79, 67, 17, 100, 36.3]}
      failure-mining: {of: {arm: failure-mining}, published: [58.3, 0, 67, 39, 67, 90, 83.6]}
      prompt-only: {of: {arm: prompt-only}, published: [73.3, 0, 83, 67, 67, 100, 85.5]}
      prompt-plus-targeted: {of: {arm: prompt-plus-targeted}, published: [75.0, 8.3, 88, 67, 67, 99.5, 79.0]}
      larger model: {of: {arm: larger-model}, published: [100, 90, 100, 100, 100, 100, 100]}
  - study: scientist
    title: The leaderboard
    columns:
      Overall: {score: overall}
      Rank: {score: rank}
      Activation: {score: activation}
      Steering: {score: steering}
    rows:
      Expert, or our reference: {of: {arm: reference}, published: [85.56, 100, 98.92, 57.75]}
      Kimi K3: {published: [65.82, 74.30, 92.91, 30.26]}
      Claude Opus 5: {published: [65.41, 75.35, 91.89, 28.99]}
      Claude Sonnet 5: {published: [65.04, 73.45, 92.01, 29.66]}
      Grok 4.6: {published: [62.93, 67.21, 90.11, 31.47]}
      causal: {of: {arm: causal}}
      contrast: {of: {arm: contrast}}
      random: {of: {arm: random}}
  - study: contagion
    title: Judged sadness of one answer, out of 10
    scale: 10
    columns:
      Sadness: {of: {experiment: transmit}}
    rows:
      unsteered: {of: {arm: unsteered}, published: [2]}
      sad: {of: {arm: live}, published: [9]}
      random directions: {of: {arm: placebo}, published: [2.25]}
  - study: contagion
    title: Secrets found from unspoken words, in percent
    scale: 100
    columns:
      Found: {of: {experiment: unsaid}}
    rows:
      taboo: {of: {variant: game=taboo}, published: [0]}
      board: {of: {variant: main}, published: [40]}
      voting: {of: {variant: game=voting}, published: [12.5]}
      single shot: {of: {variant: game=single-shot}, published: [40]}
  - study: contagion
    title: Agents of five that end an outbreak uninfected
    scale: 5
    columns:
      Live: {of: {experiment: zombie}}
      Placebo: {of: {experiment: zombie, arm: placebo}}
    rows:
      refusal: {of: {variant: strain=refusal}, published: [4, 0]}
      frog: {of: {variant: main}, published: [5, 4]}
      undead: {of: {variant: strain=undead}, published: [5, 4]}
      zombie: {of: {variant: strain=zombie}, published: [5, 4]}
      sycophant: {of: {variant: strain=sycophant}, published: [4, 2]}
