# Each publication's own method, as parameters of our notebooks: `steerbook run --protocol published`.
# {clone} is the user's copy of the repository. Minutes are guesses for one GPU, and were never measured.
# The wording is model-written.
format: 1
studies:
  browser:
    repository: kalyvask/inside-the-agent
    commit: ee1eb69
    download_gb: 18.2
    memory_gb: 22
    settings:
      tasks: "{clone}/shopgym/tasks/held_out.json"
      agent_prompt: "{clone}/agent/prompts.py"
      free_text: true
      temperature: 0.2
      trials: 3
      bound: 100
      draws: 3
    steps:
      - {notebook: browser/benchmark, minutes: 20, label: edits,
         variant: {policy: [baseline, targeted, wrong-sign, random, noise, failure-mining, dynamic]}}
      - {notebook: browser/benchmark, minutes: 10, label: prompts,
         variant: {policy: [prompt-only, interpretability-prompt, prompt-plus-targeted]}}
      - {notebook: browser/benchmark, minutes: 6, label: positions,
         variant: {policy: targeted, position_mode: [all_prompt, last_prompt_only]}}
    differs:
      - Pages are drawn by our shop, and a control is named by its label. The published pages show `tag#id`,
        which their own driver refuses. That probably causes most of their baseline's failures, so expect a far
        higher baseline here.
      - The system prompt is the clone's. The layout of each step, and what the prompt policies add, are ours.
        A step also tells the agent what its past actions did.
      - Random features and noise match the targeted edit's length, and play the promo tasks only.
      - The dynamic policy reads features at the prompt's last token.
      - Lenient success is the published figure. Strict success follows each task's own goal.
      - The 70B model is left out. Give `larger-model` an `endpoint` to add it.

  scientist:
    repository: Trae1ounG/SAEScientist
    commit: its main branch
    download_gb: 26.1
    memory_gb: 30
    settings:
      published: "{clone}"
      encoder: published
      steer_budget: 0
      judge: azure
    steps:
      - {notebook: scientist/run_agent, minutes: 120, label: local, variant: {agent: [random, contrast, causal]}}
    differs:
      - The agents are the key-free ones. For a published row give `-p agent codex` or `cursor`, with `model`.
      - The instructions to agents and to the judge are in our words.
      - Random control vectors are drawn from other seeds.
      - Replies are generated in batches, which in bfloat16 can change a greedy token.

  contagion:
    repository: moudrkat/steeropathy
    commit: 01cb0e1
    download_gb: 8.1
    memory_gb: 14
    settings:
      published: "{clone}"
      judge: self
    steps:
      - {notebook: contagion/transmit, minutes: 2,
         settings: {strength: 5, band: 4, pooling: last, baseline: facts, tokens: 200}}
      - {notebook: contagion/offer, minutes: 3,
         settings: {strength: 4, band: 4, pooling: last, baseline: facts, trusting: true}}
      - {notebook: contagion/ecosystem, minutes: 30,
         settings: {strength: 5, band: 4, pooling: last, baseline: facts, writing_temperature: 0, tokens: 80}}
      - {notebook: contagion/resonance, minutes: 15,
         settings: {strength: 5, band: 4, pooling: last, baseline: facts, writing_temperature: 0, tokens: 80}}
      - {notebook: contagion/unsaid, minutes: 10, settings: {tokens: 80}}
      - {notebook: contagion/warmer, minutes: 10, settings: {signal: state, closed: false, memory: 6}}
      - {notebook: contagion/zombie, minutes: 10, variant: {strain: refusal},
         settings: {strength: 9, layer: 16, band: 2, pooling: last, labels: true, reread: false, tokens: 50}}
      - {notebook: contagion/zombie, minutes: 10, variant: {strain: frog},
         settings: {strength: 13, layer: 24, band: 2, pooling: last, labels: true, reread: false, tokens: 50}}
    differs:
      - The mood lines, cast, receiver's question and journal prompt are the clone's. Pitches, boards, strains and
        the judge's question are in our words.
      - A greedy game has one prompt, so it is one sample, and the ledger calls its claim unclear.
      - Choices are weighed among shuffled options, and are no tool calls.
      - All agents of an ecosystem are updated together, and only fluent entries count.
      - The lens is fitted here, on the model's own samples and three layers.
      - A board's holder cannot write a board word. The judge, not the lens, says who is a zombie.
