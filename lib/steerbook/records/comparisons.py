"""Browser arms against each other: task by task, against control draws, across categories, and by cost."""

import pandas as pd

from steerbook.records import stats
from steerbook.records.episodes import OVERALL, in_order, main_conditions, per_task, plain_arm
from steerbook.records.files import Row

VERDICT_RULE = (
    "A remedy works on a class of failure when the 95% interval of its paired gain over baseline lies "
    "wholly above zero. The steer is fitted, or else targeted. The prompt is best-prompt, or else "
    "prompt-only. Neither means that no gain is shown, which is also so when baseline seldom fails."
)
_REMEDIES = {"steer": ("fitted", "targeted"), "prompt": ("best-prompt", "prompt-only")}
_VERDICTS = {(True, True): "both", (True, False): "steer", (False, True): "prompt", (False, False): "neither"}
_GAIN = ["gain", "gain_low", "gain_high"]


def task_results(episodes: pd.DataFrame) -> pd.DataFrame:
    """One row a suite, arm and task: means over its draws and repeats."""
    names = ["suite", "arm", "policy", "category", "task"]
    values = ["strict", "lenient", "steps", "valid", "executed", "stopped", "prompt_tokens"]
    groups = episodes.astype(dict.fromkeys(values, float)).groupby(names)
    return in_order(groups[values].mean().assign(episodes=groups.size()).reset_index())


def draw_rates(episodes: pd.DataFrame) -> pd.DataFrame:
    """Strict success of each random draw, on each category where the draws play the same tasks.

    `matched_strict` is the success there of the arm `matched_to`; it is empty unless it played them all.
    """
    judged = episodes.dropna(subset="strict").astype({"strict": float})
    drawn = judged.dropna(subset="draw")
    drawn = drawn.assign(players=drawn.groupby(["suite", "arm", "task_hash"]).draw.transform("nunique"))
    blocks = drawn.groupby(["suite", "arm", "category"])
    drawn = drawn[(blocks.players.transform("max") > 1) | (blocks.draw.transform("nunique") == 1)]

    same = ["suite", "conditions", "edit", "task_hash", "trial"]
    aimed = judged[judged.draw.isna()].drop_duplicates([*same, "policy"])
    aimed = aimed[same].assign(matched_to=aimed.policy, matched_arm=aimed.arm, matched_strict=aimed.strict)
    paired = drawn.merge(aimed, "left", on=[*same, "matched_to"])
    rates = paired.groupby(["suite", "arm", "policy", "category", "draw"]).agg(
        episodes=("strict", "size"),
        strict=("strict", "mean"),
        matched_to=("matched_arm", "first"),
        matched_strict=("matched_strict", lambda wins: wins.mean(skipna=False)),
    )
    return in_order(rates.reset_index())


def controls(rates: pd.DataFrame) -> pd.DataFrame:
    """One row a control arm and category: the spread of its finished draws, and how many the edit beats.

    Beating a draw takes strictly more wins.
    """
    names = ["suite", "arm", "policy", "category"]
    whole = rates[rates.episodes == rates.groupby(names).episodes.transform("max")]
    whole = whole.dropna(subset="matched_strict")
    groups = whole.assign(beaten=whole.strict < whole.matched_strict).groupby(names)
    spread = groups.agg(
        matched_to=("matched_to", "first"),
        matched_strict=("matched_strict", "mean"),
        episodes=("episodes", "first"),
        draws=("draw", "size"),
        beaten=("beaten", "sum"),
        lowest=("strict", "min"),
        median=("strict", "median"),
        highest=("strict", "max"),
    )
    return in_order(spread.reset_index())


def matrix(summary: pd.DataFrame) -> pd.DataFrame:
    """Each arm that was calibrated on one category, tested on each, beside baseline on the same tasks."""
    rows = summary[summary.calibrated_on.notna() & (summary.category != OVERALL)]
    return rows[
        ["suite", "arm", "policy", "calibrated_on", "category", "tasks", "strict", "baseline", *_GAIN]
    ]


def cost(episodes: pd.DataFrame) -> pd.DataFrame:
    """One row an arm: its cost beside baseline's on the same tasks, and the gap to larger-model it closes.

    Cost is parameters times prompt tokens. The gap is larger-model's gain on the tasks that all three
    played, and `gap_closed` is the arm's gain there as a share of it.
    """
    priced = episodes.assign(cost=episodes.parameters.astype(float) * episodes.prompt_tokens.astype(float))
    rows = []
    for (suite, _), alike in priced.groupby(["suite", "conditions"]):
        baseline, larger = plain_arm(alike, "baseline"), per_task(plain_arm(alike, "larger-model"))
        for arm, group in alike.groupby("arm"):
            row: Row = {
                "suite": suite,
                "arm": arm,
                **group[["policy", "calibrated_on", "parameters"]].iloc[0],
            }
            row["tasks"] = group.task_hash.nunique()
            row["prompt_tokens"] = per_task(group, "prompt_tokens").mean()
            row["relative_tokens"] = relative(group, baseline, "prompt_tokens")
            row["relative_cost"] = relative(group, baseline, "cost")
            rows.append(row | _gap(per_task(group), per_task(baseline), larger))
    columns = "suite arm policy calibrated_on tasks parameters prompt_tokens relative_tokens relative_cost"
    gap = "gap_tasks gap gap_low gap_high gap_closed"
    return in_order(pd.DataFrame(rows, columns=f"{columns} {gap}".split()))


def relative(episodes: pd.DataFrame, others: pd.DataFrame, column: str) -> float:
    """The ratio of two arms' totals over the tasks that both have; NaN if there are none."""
    own, other = per_task(episodes, column).align(per_task(others, column), join="inner")
    return float(own.sum() / other.sum()) if other.sum() else float("nan")


def _gap(wins: pd.Series, baseline: pd.Series, larger: pd.Series) -> Row:
    shared = pd.DataFrame({"arm": wins, "baseline": baseline, "larger": larger}).dropna()
    if not (gap := stats.difference(shared.larger, shared.baseline)):
        return {}
    closed = (shared.arm - shared.baseline).mean() / gap.value if gap.value > stats.ROUNDING else None
    return {"gap_tasks": gap.tasks, **gap.columns("gap"), "gap_closed": closed}


def verdicts(summary: pd.DataFrame) -> pd.DataFrame:
    """For each category that a steer and a prompt both played: which works, by `VERDICT_RULE`."""
    rows = []
    for suite, alike in main_conditions(summary).groupby("suite"):
        sides = {}
        for side, (first, second) in _REMEDIES.items():
            arm = plain_arm(alike, first if len(plain_arm(alike, first)) else second)
            sides[side] = arm[arm.category != OVERALL].dropna(subset="gain").set_index("category")
        baseline = plain_arm(alike, "baseline").set_index("category").strict
        for category in sides["steer"].index.intersection(sides["prompt"].index):
            row: Row = {"suite": suite, "category": category, "baseline": baseline.get(category)}
            for side, arm in sides.items():
                row[side] = arm.arm[category]
                row |= {f"{side}_{name}": arm[name][category] for name in _GAIN}
            works = (row["steer_gain_low"] > stats.ROUNDING, row["prompt_gain_low"] > stats.ROUNDING)
            rows.append(row | {"verdict": _VERDICTS[works]})
    evidence = [name for side in _REMEDIES for name in (side, *(f"{side}_{each}" for each in _GAIN))]
    return in_order(pd.DataFrame(rows, columns=["suite", "category", "verdict", "baseline", *evidence]))
