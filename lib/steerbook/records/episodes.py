"""Stored browser episodes, and the tables derived from them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import pandas as pd

from steerbook.records import stats
from steerbook.records.files import Row, file_name, write_atomically
from steerbook.records.shards import Shards, digest

TABLE = "browser/episodes"
TRAJECTORY_FORMAT = 1
OVERALL = "all"
SHOP_CATEGORIES = ("promo", "wanted", "clean", "hallucination", "planning", "form", "comparison")
_ORDER = {
    "suite": ("shop", "shop-free-text", "miniwob", "*"),
    "policy": (
        *("baseline", "prompt-only", "format-prompt", "interpretability-prompt", "best-prompt", "static"),
        *("dynamic", "contrast", "failure-mining", "targeted", "single-feature", "prompt-plus-targeted"),
        *("wrong-sign", "random", "noise", "dense", "fitted", "best-prompt-plus-fitted", "larger-model", "*"),
    ),
    "calibrated_on": ("", *SHOP_CATEGORIES, "*"),
    "arm": ("*",),
    "category": (*SHOP_CATEGORIES, "*", OVERALL),
}
COLUMNS = [
    *("suite", "task", "category", "policy", "draw", "strict", "lenient", "steps", "executed", "stopped"),
    *("prompt_tokens", "valid", "legal_share", "arm", "setting", "task_hash", "trial", "model"),
    *("conditions", "edit", "matched_to", "calibrated_on", "parameters", "error"),
]
_TYPES = {
    **dict.fromkeys(("suite", "category", "policy", "arm", "setting", "model"), "str"),
    **dict.fromkeys(("matched_to", "calibrated_on"), "str"),
    **dict.fromkeys(("strict", "lenient", "stopped"), "boolean"),
    **{"draw": "Int64", "legal_share": "float", "parameters": "Int64"},
}
_ARM_FACTS = ["policy", "matched_to", "calibrated_on", "conditions"]
_SUMMARY_COLUMNS = [
    *("suite", "arm", "policy", "category", "tasks", "episodes", "unjudged", "strict", "low", "high"),
    *("wilson_low", "wilson_high", "baseline", "gain", "gain_low", "gain_high"),
    *("over_prompt", "over_prompt_low", "over_prompt_high", "lenient", "lenient_low", "lenient_high"),
    *("valid", "executed", "stopped", "legal_share", "matched_to", "calibrated_on", "conditions"),
]


def unit(episode: Row) -> tuple[str, int | None, int]:
    """What tells an episode from the others of its setting."""
    return episode["task_hash"], episode["draw"], episode["trial"]


def stored_episodes(shards: Shards, setting: str = "*") -> Iterator[Row]:
    """Each episode once, with its trajectory.

    `setting` is the hash of all that decides how the agent acts, and `conditions` of the part that a
    policy shares with its baseline.
    """
    seen = set()
    for key, rows in shards.all(setting):
        shared = {"setting": digest(key), "conditions": digest(key["conditions"]), "policy": key["policy"]}
        shared |= {"edit": digest(key["edit"]), "studied_model": key["conditions"]["model"], "key": key}
        for row in rows:
            if (identity := (shared["setting"], unit(row))) not in seen:
                seen.add(identity)
                yield shared | row | {"model": row.get("model") or shared["studied_model"]}


def episode_table(shards: Shards) -> pd.DataFrame:
    """One row an episode. In a suite, arms get the model's name if several are studied, and a hash if
    names clash."""
    names = [*COLUMNS, "studied_model"]
    # Trajectories are most of an episode, and are let go shard by shard.
    slim = ({name: each[name] for name in names if name in each} for each in stored_episodes(shards))
    table = pd.DataFrame(slim, columns=names).astype(_TYPES)
    table["arm"] = table.groupby(["suite", "setting"]).arm.transform("first")
    several = table.groupby("suite").studied_model.transform("nunique") > 1
    table.loc[several, "arm"] += ", " + table.model[several].str.replace(".*/", "", regex=True)
    clash = table.groupby(["suite", "arm"]).setting.transform("nunique") > 1
    table.loc[clash, "arm"] += " #" + table.setting[clash].str[:6]
    return table[COLUMNS].sort_values(
        ["suite", "arm", "category", "task", "draw", "trial"], ignore_index=True
    )


def summarise(episodes: pd.DataFrame) -> pd.DataFrame:
    """One row a suite, arm and category: success with intervals, and paired differences.

    `gain` is over baseline and `over_prompt` over best-prompt. `tasks` counts those with a verdict.
    """
    # An arm that skipped a category has no overall rate, which would not compare with the others.
    own, shared = (
        episodes.groupby(["suite", each]).category.transform("nunique") for each in ("arm", "conditions")
    )
    both = pd.concat([episodes, episodes[own == shared].assign(category=OVERALL)])
    rows = []
    for (suite, _), alike in both.groupby(["suite", "conditions"]):
        baseline, prompt = (per_task(plain_arm(alike, policy)) for policy in ("baseline", "best-prompt"))
        for (arm, category), group in alike.groupby(["arm", "category"]):
            row = {"suite": suite, "arm": arm, "category": category, **group[_ARM_FACTS].iloc[0]}
            rows.append(row | _success(group, baseline, prompt) | conduct(group))
    summary = pd.DataFrame(rows, columns=_SUMMARY_COLUMNS).astype(dict.fromkeys(_ARM_FACTS, "str"))
    return in_order(summary).reset_index(drop=True)


def _success(group: pd.DataFrame, baseline: pd.Series, prompt: pd.Series) -> Row:
    wins, lenient, policy = per_task(group), per_task(group, "lenient"), group.policy.iloc[0]
    row: Row = {"tasks": len(wins), "episodes": len(group), "unjudged": group.strict.isna().sum()}
    if len(wins):
        row["strict"], row["low"], row["high"], _ = stats.rate(wins)
        row["wilson_low"], row["wilson_high"] = stats.wilson(row["strict"], len(wins))
    if len(lenient):
        row |= stats.rate(lenient).columns("lenient")
    if policy != "baseline" and (gain := stats.difference(wins, baseline)):
        row |= gain.columns("gain") | {"baseline": baseline.reindex(wins.index).mean()}
    if policy != "best-prompt" and (gain := stats.difference(wins, prompt)):
        row |= gain.columns("over_prompt")
    return row


def conduct(episodes: pd.DataFrame) -> Row:
    """Shares of tasks won leniently and stopped, shares of replies valid and executed, and fluency."""
    steps = episodes.steps.sum() or float("nan")
    shares = {name: per_task(episodes, name).mean() for name in ("lenient", "stopped", "legal_share")}
    return shares | {name: episodes[name].sum() / steps for name in ("valid", "executed")}


def per_task(episodes: pd.DataFrame, column: str = "strict") -> pd.Series:
    """The mean over each task's repeats. A task with no value, as under a neutral verdict, is left out."""
    return episodes[column].astype(float).groupby(episodes.task_hash.to_numpy()).mean().dropna()


def plain_arm(alike: pd.DataFrame, policy: str) -> pd.DataFrame:
    """Of rows that share a suite and conditions, those of the policy's arm with the fewest departures.

    It need not be named as the policy is: in a run with another seed, every arm has that departure.
    Arms that differ only by their hash, as after a refit, give no rows, since none can stand for the rest.
    """
    rows = alike[(alike.policy == policy) & alike.calibrated_on.isna() & ~alike.arm.str.contains("recipe=")]
    names = rows.arm.str.replace(r" #\w+$", "", regex=True)
    rows = rows[names == min(names, key=lambda name: (len(name), name), default="")]
    return rows if rows.arm.nunique() == 1 else rows[:0]


def main_conditions(table: pd.DataFrame) -> pd.DataFrame:
    """In each suite, the rows under the plainest baseline's conditions; on a tie, those with most rows."""
    ranked = table.assign(
        other=table.policy != "baseline",
        length=table.arm.map(len),
        fewer=-table.groupby(["suite", "conditions"]).arm.transform("size"),
    ).sort_values(["other", "length", "fewer", "arm"])
    return table[table.conditions == table.suite.map(ranked.groupby("suite").conditions.first())]


def plain_arms(table: pd.DataFrame, policies: Collection[str]) -> pd.DataFrame:
    """Each suite's plain arm of each of these policies, from episodes or from their summary."""
    suites = main_conditions(table).groupby("suite")
    return in_order(
        pd.concat([table[:0], *(plain_arm(rows, each) for _, rows in suites for each in policies)])
    )


def in_order(summary: pd.DataFrame) -> pd.DataFrame:
    """Suites, policies and categories in the order of the argument, with a user's own at each "*"."""

    def place(column: pd.Series) -> pd.Series:
        order, names = _ORDER[str(column.name)], column.astype("str").fillna("")
        return names.map(lambda name: f"{order.index(name if name in order else '*'):02}{name}")

    return summary.sort_values([name for name in _ORDER if name in summary], key=place, kind="stable")


def write_trajectories(folder: Path, shards: Shards, settings: Collection[str]) -> None:
    """A file of JSON lines for each setting: one line a step, with its episode's names and verdict."""
    lines: dict[str, list[str]] = defaultdict(list)
    for setting in settings:
        for episode in stored_episodes(shards, setting):
            lines[f"{file_name(episode['policy'])}-{setting}"] += _lines(episode)
    for name, steps in lines.items():
        write_atomically(folder / f"browser/trajectories/{name}.jsonl", "".join(steps))


def one_task_by_every_policy(shards: Shards, category: str, policies: Collection[str] = ()) -> list[Row]:
    """An episode of each policy, or of each one named, on the first task that they did not all win or
    all lose."""
    by_task: dict[tuple[str, str, str], dict[str, Row]] = defaultdict(dict)
    wanted = (
        each
        for each in stored_episodes(shards)
        if each["category"] == category and (not policies or each["policy"] in policies)
    )
    for episode in sorted(wanted, key=lambda each: (each["arm"], each["draw"] or 0)):
        by_task[episode["suite"], episode["task"], episode["task_hash"]].setdefault(
            episode["policy"], episode
        )
    played = [list(by_task[task].values()) for task in sorted(by_task)]
    return max(played, key=lambda each: (len(each), len({episode["strict"] for episode in each})), default=[])


def _lines(episode: Row) -> list[str]:
    names = ("suite", "task", "category", "goal", "policy", "arm", "draw", "trial", "strict", "lenient")
    shared = {"format": TRAJECTORY_FORMAT, **{name: episode[name] for name in names}}
    return [json.dumps(shared | step) + "\n" for step in episode["trajectory"]]
