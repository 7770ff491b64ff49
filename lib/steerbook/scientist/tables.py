"""Scores, summaries and the leaderboard, from a run's stored attempts and measurements. No model runs."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Literal

import pandas as pd

from steerbook.records import stats
from steerbook.records.files import Row, file_name, write_atomically
from steerbook.records.paths import reference_folder
from steerbook.records.run import Run
from steerbook.records.shards import Shards, digest, locked, write_table
from steerbook.scientist.scoring import SCORING_VERSION, score, steering_score

ATTEMPTS, MEASUREMENTS = "scientist/attempts", "scientist/measurements"
SCORES, LEADERBOARD = "scientist/scores", "scientist/leaderboard"
SUMMARY_FORMAT = 1
REFERENCE, SUBMITTED, SCORED = "reference", "submitted", "scored"
STEER_BUDGETS = {"smoke": 1, "quick": 6, "full": 12}
HIGHEST = {"overall": 400 / 3, "rank": 200, "activation": 100, "steering": 100, "fluent_steering": 100}
METRICS = list(HIGHEST)
Metric = Literal["overall", "rank", "activation", "steering", "fluent_steering"]
_RAW = [
    "mean_rank",
    "auroc",
    "alpha",
    "fluent",
    "unrated",
    *(f"relevance_{each}" for each in ("feature", "fluent", "baseline", "random")),
]
_OF_ATTEMPT = ["tools", "probes", "steers", "seconds", "tries", "finished", "notes"]
COLUMNS = [
    *[
        "task",
        "agent",
        "replicate",
        "feature",
        "rank",
        "activation",
        "steering",
        "fluent_steering",
        "overall",
    ],
    *["status", "arm", "layer", "reference_rank", *_RAW, "probe_budget", "steer_budget", *_OF_ATTEMPT],
    *["seed", "model", "dtype", "encoder", "size", "judge", "judge_hash", "setup", "task_hash", "attempt"],
]


def score_table(folder: Path) -> pd.DataFrame:
    """A row for each attempt and judge. A failed attempt has empty scores, and one not yet measured no row.

    The reference has a row for each replicate that an agent has at that task.
    """
    attempts: dict[str, list[tuple[Row, Row]]] = defaultdict(list)
    for key, [row] in _shards(folder, ATTEMPTS).all():
        attempts[_ground(key)].append((key, row))
    stored = [key | row for key, [row] in _shards(folder, MEASUREMENTS).all()]
    measured = {(_ground(each), digest(each["judge"]), each["feature"]): each for each in stored}
    rows = []
    for (ground, judge, _), reference in measured.items():
        if not reference["reference"]:
            continue
        shared = _shared(reference)
        for replicate in {key["replicate"] for key, _ in attempts[ground]}:
            named = {"agent": REFERENCE, "arm": REFERENCE, "replicate": replicate}
            rows.append(shared | named | _scores(reference, reference))
        for key, row in attempts[ground]:
            if row["status"] != SUBMITTED:
                rows.append(shared | _described(key, row) | {"status": row["status"]})
            elif own := measured.get((ground, judge, row["feature"])):
                rows.append(shared | _described(key, row) | _scores(own, reference))
    table = pd.DataFrame(rows, columns=[*COLUMNS, "variant"]).astype(dict.fromkeys(METRICS, float))
    # Two agents that differ in a setting which the name leaves out must not be averaged together.
    alike = table.groupby("arm").variant.transform("nunique") > 1
    table.loc[alike, "arm"] = [
        f"{arm} #{variant[:4]}" for arm, variant in table[alike][["arm", "variant"]].to_numpy()
    ]
    order = ["setup", "task", "task_hash", "arm", "replicate"]
    return table[COLUMNS].astype({"feature": "Int64"}).sort_values(order, ignore_index=True)


def comparable(scores: pd.DataFrame, setup: str | None = None) -> pd.DataFrame:
    """The rows of one setup (model, dtype, encoder, size and judge), at each task's latest version.

    By default the setup is that of the latest attempt.
    """
    by_age = scores.dropna(subset="finished").sort_values("finished", kind="stable")
    if by_age.empty:
        raise ValueError("No attempt has been scored. Run notebooks/scientist/run_agent.ipynb first.")
    if setup is not None and setup not in set(by_age.setup):
        raise ValueError(f"There is no setup {setup!r}. Give one of {', '.join(by_age.setup.unique())}.")
    by_age = by_age[by_age.setup == (setup or by_age.setup.iloc[-1])]
    return scores.merge(by_age.drop_duplicates("task", keep="last")[["setup", "task_hash"]])


def by_task(scores: pd.DataFrame) -> pd.DataFrame:
    """Each arm's mean over replicates at each task. A failed attempt counts 0, so that failing never pays."""
    counted = scores.fillna(dict.fromkeys(METRICS, 0))
    return counted.groupby(["arm", "task"], as_index=False)[METRICS].mean()


def leaderboard(scores: pd.DataFrame) -> pd.DataFrame:
    """An arm a row, best first: means over tasks, their intervals, and shares of the reference's there."""
    means = by_task(scores).set_index(["arm", "task"])
    rows = []
    for arm, attempts in scores.groupby("arm"):
        own, first = means.xs(arm), attempts.iloc[0]
        row = {"arm": arm, "agent": first.agent, "tools": first.tools, "probe_budget": first.probe_budget}
        row |= {
            "tasks": len(own),
            "attempts": len(attempts),
            "failed": int((attempts.status != SCORED).sum()),
        }
        row |= {name: attempts[name].astype(float).mean() for name in ("probes", "steers")}
        for metric, highest in HIGHEST.items():
            row |= {
                name: value * highest
                for name, value in stats.rate(own[metric] / highest).columns(metric).items()
            }
            reference = means[metric].xs(REFERENCE)[own.index].mean()
            row[f"{metric}_share"] = own[metric].mean() / reference if reference else None
        rows.append(row)
    return pd.DataFrame(rows).sort_values("overall", ascending=False, kind="stable", ignore_index=True)


def summary(attempts: pd.DataFrame) -> Row:
    """One arm's rows as the published summary.json. Tasks weigh equally within a replicate."""
    counted = attempts.fillna(dict.fromkeys(METRICS, 0))
    names = {metric: metric.replace("_", " ").title().replace(" ", "") for metric in METRICS}
    counted = counted.rename(columns=names).sort_values(["replicate", "task"])
    shown = list(names.values())
    runs = counted.groupby("replicate")[shown].mean()
    return {
        "format": SUMMARY_FORMAT,
        "scoring_version": SCORING_VERSION,
        "agent": counted.arm.iloc[0],
        **{name: counted[name].iloc[0] for name in ("setup", "model", "encoder", "judge", "size")},
        "tools": sorted({tool for each in counted.tools.dropna() for tool in each.split()}),
        "task_count": counted.task.nunique(),
        "replicates": len(runs),
        "scores": {
            name: {"mean": runs[name].mean(), "sample_std": runs[name].std() if len(runs) > 1 else None}
            for name in shown
        },
        "per_run": [
            {"replicate": replicate, "tasks": int((counted.replicate == replicate).sum()), "scores": means}
            for replicate, means in runs.to_dict("index").items()
        ],
        "per_task": [
            {
                "task_id": row["task"],
                "replicate": row["replicate"],
                "status": row["status"],
                "scores": {name: row[name] for name in shown},
            }
            for row in counted.to_dict("records")
        ],
    }


def write_summaries(folder: Path, scores: pd.DataFrame) -> None:
    """scientist/summaries/SETUP/ARM/summary.json for rows of one setup."""
    for arm, attempts in scores.groupby("arm"):
        name = f"{file_name(str(arm))}-{digest(arm)[:4]}" if file_name(str(arm)) != arm else str(arm)
        path = folder / "scientist/summaries" / attempts.setup.iloc[0] / name / "summary.json"
        write_atomically(path, json.dumps(summary(attempts), indent=1, allow_nan=False) + "\n")


def at_task(scores: pd.DataFrame, task: str | None = None) -> pd.DataFrame:
    """The attempts at a task, by default the first. The reference's are all alike, so one stays."""
    if task is not None and task not in set(scores.task):
        raise ValueError(f"There is no attempt at {task!r}. Give one of {', '.join(scores.task.unique())}.")
    return scores[scores.task == (task or scores.task.iloc[0])].drop_duplicates("attempt")


def stories(folder: Path, scores: pd.DataFrame) -> list[Row]:
    """Rows of the score table, each with its `trail`, its `trace` and the `replies` that were judged."""
    measured = _shards(folder, MEASUREMENTS).all()
    judged = {(_setup(key), key["task_hash"], key["feature"]): row.get("replies") for key, [row] in measured}
    told = []
    for scored in scores.to_dict("records"):
        story: Row = {str(name): value for name, value in scored.items()}
        story["replies"] = judged.get((story["setup"], story["task_hash"], story["feature"]), [])
        stored = [] if story["agent"] == REFERENCE else _shards(folder, ATTEMPTS).all(story["attempt"])
        logs = next((row for _, [row] in stored), {})
        told.append(story | {name: logs.get(name, []) for name in ("trail", "trace")})
    return told


def folder_to_show(run: Run) -> Path:
    """The run's folder, or the reference run's for a run on `small` that has no attempts."""
    if run.profile == "small" and run.folder != reference_folder() and not any(run.shards(ATTEMPTS).all()):
        print("This run has no attempts, so these are the reference run's.")
        return reference_folder()
    return run.folder


def scientist_tables(folder: Path) -> dict[str, pd.DataFrame]:
    """The tables that derive from more than one kind of shard, under the names of their CSV files."""
    scores = score_table(folder)
    return {SCORES: scores} | ({} if scores.empty else {LEADERBOARD: leaderboard(comparable(scores))})


def write_tables(folder: Path) -> pd.DataFrame:
    """Writes scores.csv, which it returns, and leaderboard.csv for the latest setup."""
    with locked(folder / "scientist/tables"):
        derived = scientist_tables(folder)
        for name, table in derived.items():
            write_table(folder / f"{name}.csv", table.copy)
    return derived[SCORES]


def _shards(folder: Path, name: str) -> Shards:
    return Shards(folder / "shards" / name)


def _ground(key: Row) -> str:
    return digest([key["task_hash"], key["conditions"]])


def _setup(key: Row) -> str:
    return digest([key["conditions"], key["judge"]])[:8]


def _shared(reference: Row) -> Row:
    return {
        **{name: reference[name] for name in ("task", "task_hash", "layer")},
        **{name: reference["conditions"][name] for name in ("model", "dtype", "encoder", "size")},
        "judge": reference["judge"]["model"],
        "judge_hash": digest(reference["judge"]),
        "setup": _setup(reference),
        "reference_rank": reference["mean_rank"],
    }


def _described(key: Row, row: Row) -> Row:
    words = [
        key["agent"],
        *(str(key["settings"][name]) for name in ("model", "effort") if key["settings"].get(name)),
    ]
    notes = {
        f"{key['probe_budget']} probes": key["probe_budget"] is not None,
        f"{key['steer_budget'] or 'no'} steering calls": key["steer_budget"]
        != STEER_BUDGETS[key["conditions"]["size"]],
        f"seed {key['seed']}": key["seed"] != 0,
    }
    return {
        **{name: key[name] for name in ("agent", "replicate", "probe_budget", "steer_budget", "seed")},
        **{name: row[name] for name in _OF_ATTEMPT},
        "arm": ", ".join([" ".join(words), *(note for note, applies in notes.items() if applies)]),
        "variant": digest(key["settings"]),
        "attempt": digest(key),
    }


def _scores(own: Row, reference: Row) -> Row:
    raw = {name: own.get(name) for name in ["feature", *_RAW]}
    if own["alpha"] is None:
        return raw | {"status": "invalid", "notes": "The feature breaks the text at every strength."}
    controls = {"baseline": own["relevance_baseline"], "random": own["relevance_random"]}
    ranked = {"rank": own["mean_rank"], "reference_rank": reference["mean_rank"], "auroc": own["auroc"]}
    scores = score(**ranked, feature=own["relevance_feature"], **controls)
    fluent = steering_score(own["relevance_fluent"], *controls.values())
    return raw | scores._asdict() | {"fluent_steering": fluent, "status": SCORED}


def best_find(scores: pd.DataFrame, task: str | None = None) -> Row:
    """Of the attempts at a task, or at any, that of an agent whose feature steers best and stays fluent."""
    found = (scores if task is None else at_task(scores, task)).query(
        "agent != @REFERENCE and status == @SCORED"
    )
    if found.empty:
        raise ValueError("No agent's attempt has been scored. Run notebooks/scientist/run_agent.ipynb first.")
    return dict(found.sort_values(["fluent_steering", "overall"], ascending=False, kind="stable").iloc[0])
