"""Made-up episodes, stored as the benchmark stores them."""

import random

from steerbook.records.episodes import SHOP_CATEGORIES


def store(shards, policy, wins, draw=None, model="m", arm=None, edit=1, category="promo", row=(), **fields):
    """One episode for each of `wins`, on a category's first tasks. `fields` and `row` override the rest."""
    shared = {"suite": "shop", "category": category, "arm": arm or policy, "draw": draw, "trial": 0}
    shared |= {"steps": 2, "valid": 2, "executed": 1, "stopped": True, "prompt_tokens": 9, "legal_share": 0.5}
    shared |= {"matched_to": "targeted" if policy in ("wrong-sign", "random", "noise") else None}
    shared |= fields | dict(row)
    rows = [
        {"task": f"t{task:02}", "task_hash": f"{category}{task}"}
        | {"strict": None if won is None else bool(won), "lenient": None if won is None else True}
        | shared
        for task, won in enumerate(wins)
    ]
    conditions = {"model": model, "free_text": shared["suite"].endswith("-free-text")}
    shards.add({"policy": policy, "conditions": conditions, "edit": edit}, rows)


def first(wins, of=20):
    return [1] * wins + [0] * (of - wins)


def whole_study(shards):
    """Every kind of arm in four suites, with random outcomes."""
    luck = random.Random(0)

    def play(policy, departure=None, skill=0.6, tasks=20, categories=SHOP_CATEGORIES, **fields):
        arm = f"{policy} ({departure})" if departure else policy
        fields = {"edit": arm, "parameters": 362_000_000, "goal": "Buy it.", "trajectory": []} | fields
        fields["prompt_tokens"] = 1100 if "prompt" in policy else 700
        for category in categories:
            wins = [skill and luck.random() < skill for _ in range(tasks)]
            store(shards, policy, wins, arm=arm, category=category, **fields)

    for policy in [
        "baseline",
        "prompt-only",
        "format-prompt",
        "interpretability-prompt",
        "static",
        "dynamic",
    ]:
        play(policy, skill=0.5)
    for policy in ["contrast", "failure-mining", "targeted", "prompt-plus-targeted", "tools/my.py:fn"]:
        play(policy)
    for policy in ["best-prompt", "dense", "fitted", "best-prompt-plus-fitted"]:
        play(policy, skill=0.85)
    for mode in ["all_prompt", "last_prompt_only"]:
        play("targeted", f"position_mode={mode}")
    for feature in [4071, 1897]:
        play("single-feature", f"feature={feature}")
    for aimed in ["targeted", "fitted"]:
        matched = {"departure": f"matched_to={aimed}", "matched_to": aimed, "edit": aimed}
        play("wrong-sign", skill=0.3, **matched)
        for draw in range(20):
            for policy in ["random", "noise"]:
                play(policy, skill=0.5, categories=["promo"], draw=draw, **matched)
    for category in SHOP_CATEGORIES:
        play("fitted", f"calibrated_on={category}", tasks=5, calibrated_on=category)
    play("fitted", "sae=without-episodes", skill=0.8)
    play("larger-model", skill=0.9, tasks=5, parameters=1_711_000_000, row={"model": "org/large"})
    kinds = [f"click-checkboxes-{number}" for number in range(12)]
    for policy in ["baseline", "fitted"]:
        play(policy, suite="shop-free-text", legal_share=None)
        play(policy, suite="miniwob", tasks=5, categories=kinds)
        play(policy, suite="<i>mine</i>", skill=None, tasks=2, categories=["=news"])
