"""Stored browser episodes, and the tables derived from them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pandas as pd

from steerbook.records import stats
from steerbook.records.files import Row, read_lines, write_atomically
from steerbook.records.shards import Shards, digest

TABLE = "browser/episodes"
TRAJECTORY_FORMAT = 1
OVERALL = "all"
_POLICY_ORDER = ("baseline", "prompt-only", "targeted", "wrong-sign", "noise", "*")
_CATEGORY_ORDER = ("promo", "wanted", "clean", "hallucination", "planning", "*", OVERALL)
COLUMNS = [
    *("suite", "task", "category", "policy", "draw", "strict", "lenient", "steps", "executed", "stopped"),
    *("prompt_tokens", "valid", "legal_share", "arm", "setting", "task_hash", "trial", "model"),
    *("conditions", "edit"),
]


def unit(episode: Row) -> tuple[str, int | None, int]:
    """What tells an episode from the others of its setting."""
    return episode["task_hash"], episode["draw"], episode["trial"]


def stored_episodes(shards: Shards) -> Iterator[Row]:
    """Each episode once, with its trajectory.

    `setting` is the hash of all that decides how the agent acts, and `conditions` of the part that a
    policy shares with its baseline.
    """
    seen = set()
    for key, rows in shards.all():
        shared = {"setting": digest(key), "conditions": digest(key["conditions"]), "policy": key["policy"]}
        for row in rows:
            if (identity := (shared["setting"], unit(row))) not in seen:
                seen.add(identity)
                yield {"model": key["conditions"]["model"], "edit": digest(key["edit"]), **shared, **row}


def episode_table(shards: Shards) -> pd.DataFrame:
    """One row an episode. Arms get the model's name if there are several, and a hash if names clash."""
    table = pd.DataFrame(stored_episodes(shards), columns=COLUMNS)
    table = table.astype({"draw": "Int64", "legal_share": float, "arm": str, "setting": str})
    table["arm"] = table.groupby("setting").arm.transform("first")
    if table.model.nunique() > 1:
        table["arm"] += ", " + table.model.str.split("/").str[-1]
    clash = table.groupby("arm").setting.transform("nunique") > 1
    table.loc[clash, "arm"] += " #" + table.setting[clash].str[:6]
    return table.sort_values(["arm", "category", "task", "draw", "trial"], ignore_index=True)


def summarise(episodes: pd.DataFrame) -> pd.DataFrame:
    """One row an arm and category: success with intervals, and the paired gain over the arm's baseline."""
    scored = episodes.astype({"strict": float, "lenient": float})
    # An arm that skipped a category has no overall rate, which would not compare with the others.
    categories = [scored.groupby(each).category.transform("nunique") for each in ("arm", "conditions")]
    both = pd.concat([scored, scored[categories[0] == categories[1]].assign(category=OVERALL)])
    rows = []
    for (arm, category), group in both.groupby(["arm", "category"]):
        by_task = group.groupby("task_hash").strict.mean()
        alike = scored[(scored.policy == "baseline") & (scored.conditions == group.conditions.iloc[0])]
        strict = stats.rate(by_task)
        row = {"arm": arm, "policy": group.policy.iloc[0], "category": category, "tasks": strict.tasks}
        row |= {"episodes": len(group), "strict": strict.value, "low": strict.low, "high": strict.high}
        row["wilson_low"], row["wilson_high"] = stats.wilson(strict.value, strict.tasks)
        gain = stats.difference(by_task, alike.groupby("task_hash").strict.mean())
        if gain and row["policy"] != "baseline":
            row |= {"gain": gain.value, "gain_low": gain.low, "gain_high": gain.high}
        rows.append(row | conduct(group))
    columns = (
        "arm policy category tasks episodes strict low high wilson_low wilson_high gain gain_low gain_high"
    )
    return pd.DataFrame(rows, columns=f"{columns} lenient valid executed stopped legal_share".split())


def conduct(episodes: pd.DataFrame) -> Row:
    """Shares of tasks won leniently and stopped, shares of replies valid and executed, and fluency."""
    names = ["lenient", "stopped", "legal_share"]
    by_task = episodes[names].astype(float).groupby(episodes.task_hash).mean()
    shares = {name: episodes[name].sum() / episodes.steps.sum() for name in ("valid", "executed")}
    return {name: by_task[name].mean() for name in names} | shares


def in_order(summary: pd.DataFrame) -> pd.DataFrame:
    """Policies and categories in the order of the argument; a user's own categories come before "all"."""

    def place(column: pd.Series) -> pd.Series:
        order = {"policy": _POLICY_ORDER, "category": _CATEGORY_ORDER}.get(str(column.name))
        return (
            column if order is None else column.map(lambda name: order.index(name if name in order else "*"))
        )

    return summary.sort_values(["policy", "arm", "category"], key=place)


def draw_rates(episodes: pd.DataFrame, category: str) -> pd.DataFrame:
    """Strict success of each random draw on one category, beside the targeted arm that it is matched to.

    `targeted` is that arm's success on the same tasks; it is empty unless the arm played them all.
    """
    chosen = episodes[episodes.category == category].astype({"strict": float})
    same = ["conditions", "edit", "task_hash", "trial"]
    aimed = chosen[chosen.policy == "targeted"].rename(columns={"arm": "matched_to", "strict": "targeted"})
    paired = chosen.dropna(subset="draw").merge(aimed[[*same, "matched_to", "targeted"]], "left", on=same)
    rates = paired.groupby(["arm", "draw"]).agg(
        episodes=("strict", "size"),
        strict=("strict", "mean"),
        matched_to=("matched_to", "first"),
        targeted=("targeted", lambda wins: wins.mean(skipna=False)),
    )
    return rates.reset_index()


def write_trajectories(folder: Path, shards: Shards, settings: Collection[str]) -> None:
    """A file of JSON lines for each setting: one line a step, with its episode's names and verdict."""
    lines: dict[str, list[str]] = defaultdict(list)
    for episode in stored_episodes(shards):
        if episode["setting"] in settings:
            lines[f"{episode['policy']}-{episode['setting']}"] += _lines(episode)
    for name, steps in lines.items():
        write_atomically(folder / f"browser/trajectories/{name}.jsonl", "".join(steps))


def write_replays(folder: Path, episodes: Sequence[Row]) -> None:
    """Each episode as a folder that stands alone: trajectory.jsonl and its screenshots."""
    for episode in episodes:
        replay = folder / f"browser/replays/{episode['policy']}"
        if not all((folder / step["screenshot"]).exists() for step in episode["trajectory"]):
            continue  # a clone has the reference run's replays, but not the screenshots they came from
        steps = [step | {"screenshot": f"step-{step['step']}.jpg"} for step in episode["trajectory"]]
        for step, original in zip(steps, episode["trajectory"], strict=True):
            write_atomically(replay / step["screenshot"], (folder / original["screenshot"]).read_bytes())
        write_atomically(replay / "trajectory.jsonl", "".join(_lines(episode | {"trajectory": steps})))


def read_replay(folder: Path) -> list[Row]:
    return read_lines(folder / "trajectory.jsonl", TRAJECTORY_FORMAT)


def one_task_by_every_policy(shards: Shards, category: str) -> list[Row]:
    """An episode of each policy on the first task that they did not all win or all lose."""
    by_task: dict[tuple[str, str], dict[str, Row]] = defaultdict(dict)
    for episode in sorted(stored_episodes(shards), key=lambda each: (each["arm"], each["draw"] or 0)):
        if episode["category"] == category:
            by_task[episode["task"], episode["task_hash"]].setdefault(episode["policy"], episode)
    played = [list(by_task[task].values()) for task in sorted(by_task)]
    return max(played, key=lambda each: (len(each), len({episode["strict"] for episode in each})), default=[])


def _lines(episode: Row) -> list[str]:
    names = ("suite", "task", "category", "goal", "policy", "arm", "draw", "trial", "strict", "lenient")
    shared = {"format": TRAJECTORY_FORMAT, **{name: episode[name] for name in names}}
    return [json.dumps(shared | step) + "\n" for step in episode["trajectory"]]
