"""Runs attempts and measures what they submit. Each step is stored as it ends, so a run resumes."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from typing import Any, get_args

import pandas as pd

from steerbook.core.judge import Judge
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.parameters import Size, check_value
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest
from steerbook.scientist import tables
from steerbook.scientist.activations import EncoderName
from steerbook.scientist.concepts import ScientistTask
from steerbook.scientist.measuring import measure, shortened
from steerbook.scientist.replies import REPLIES, Replies
from steerbook.scientist.tables import ATTEMPTS, MEASUREMENTS, REFERENCE, STEER_BUDGETS, SUBMITTED
from steerbook.scientist.tools import AttemptFailed, Scientist, SetUpError, Submission, Tools

METHOD = 1
SHORTER: dict[Size, tuple[int, int]] = {"smoke": (1, 12), "quick": (4, 32)}
"""Evaluation prompts and new tokens. At `full`, a task is scored whole."""
_MOST_REASON = 500


@dataclass(frozen=True)
class Attempt:
    task: ScientistTask
    agent: str
    settings: Mapping[str, Any]
    replicate: int
    probe_budget: int | None = None
    steer_budget: int | None = None
    """By default, that of the run's size."""


class Study:
    def __init__(self, run: Run, lab: Lab, judge: Judge, encoder: EncoderName = "standard") -> None:
        self.run, self.lab, self.judge = run, lab, judge
        self.encoder: EncoderName = check_value("encoder", encoder, EncoderName)
        self.replies = Replies(lab, run.shards(REPLIES))
        self._attempts, self._measurements = run.shards(ATTEMPTS), run.shards(MEASUREMENTS)

    def play(
        self,
        agents: Sequence[Scientist],
        tasks: Sequence[ScientistTask],
        replicates: int | Sequence[int] = 1,
        probe_budgets: int | Sequence[int | None] | None = None,
        steer_budget: int | None = None,
        retry_failed: bool = False,
        score_only: bool = False,
    ) -> pd.DataFrame:
        """The scores of these attempts and of the reference. Only what is not stored is run.

        `score_only` runs nothing, and refuses if any attempt is not stored under these very settings.
        """
        replicates = replicates if isinstance(replicates, Sequence) else [replicates]
        probe_budgets = probe_budgets if isinstance(probe_budgets, Sequence) else [probe_budgets]
        _check_plan(agent=agents, task=tasks, replicate=replicates, probe_budget=probe_budgets)
        planned = []
        for [task] in progress(tasks, 1, "Tasks"):
            own = []
            for agent, replicate, budget in product(agents, replicates, probe_budgets):
                own.append(
                    attempt := Attempt(task, agent.name, agent.settings, replicate, budget, steer_budget)
                )
                stored = self.stored(attempt)
                if not score_only and (not stored or (retry_failed and stored["status"] != SUBMITTED)):
                    self._hunt(attempt, agent)
            if not score_only:
                self.settle(own)
            planned += own
        return self.scores(planned)

    def tools(self, attempt: Attempt) -> Tools:
        task = _sized(attempt.task, self.run.size)
        return Tools(
            self.lab,
            task.id,
            task.concept.description,
            task.layer,
            probe_budget=attempt.probe_budget,
            steer_budget=self._steer_budget(attempt),
            practice=task.prompts.practice,
            encoder=self.encoder,
            replies=self.replies,
        )

    def stored(self, attempt: Attempt) -> Row | None:
        """The attempt's status and feature, with its notes, `trail` of tool calls and own `trace`."""
        return next(iter(self._attempts.rows(self._key(attempt))), None)

    def store(
        self, attempt: Attempt, tools: Tools, outcome: Submission | AttemptFailed, seconds: float
    ) -> None:
        earlier = self.stored(attempt)
        row: Row = {
            "tools": " ".join(tools.names),
            "probes": tools.probed,
            "steers": tools.steered,
            "seconds": round(seconds, 1),
            "tries": earlier["tries"] + 1 if earlier else 1,
            "finished": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "trail": tools.trail,
            "trace": outcome.trace,
        }
        if isinstance(outcome, Submission):
            row |= {"status": SUBMITTED, "feature": int(outcome.feature_id), "notes": str(outcome.notes)}
        else:
            row |= {"status": outcome.status, "feature": None, "notes": str(outcome)[:_MOST_REASON]}
        # An agent's log may hold anything, and must not cost the attempt its record.
        plain = json.loads(json.dumps(row, default=repr, skipkeys=True), parse_constant=str)
        self._attempts.replace(self._key(attempt), [plain])

    def settle(self, attempts: Sequence[Attempt]) -> None:
        """Measures the reference and each feature that these attempts, all at one task, have submitted."""
        task = attempts[0].task
        submitted = [
            row["feature"] for row in map(self.stored, attempts) if row and row["status"] == SUBMITTED
        ]
        keys = {each: self._measurement_key(task, each) for each in [task.reference_feature, *submitted]}
        whole = {each for each in keys for row in self._measurements.rows(keys[each]) if "unrated" not in row}
        if missing := [each for each in keys if each not in whole]:
            rows = measure(self.replies, self.judge, _sized(task, self.run.size), missing, self.encoder)
            for each, row in zip(missing, rows, strict=True):
                self._measurements.replace(keys[each], [row | {"reference": each == task.reference_feature}])

    def scores(self, attempts: Sequence[Attempt]) -> pd.DataFrame:
        """Writes the tables and each summary.json from stored rows, and returns these attempts' rows."""
        table = tables.write_tables(self.run.folder)
        table = table[table.judge_hash == digest(self.judge.identity)]
        names = {digest(self._key(each)): each for each in attempts}
        measured = set(table.attempt)
        for name, attempt in names.items():
            if name not in measured:
                raise ValueError(
                    f"Run {self.run.run!r} has no measured attempt of {attempt.agent!r} at "
                    f"{attempt.task.id!r}, replicate {attempt.replicate}, with this task, model, size, seed, "
                    "budget, encoder and judge. Give the settings that it ran with, or drop score_only."
                )
        own = table[table.attempt.isin(names)]
        tables.write_summaries(self.run.folder, tables.comparable(table, own.setup.iloc[0]))
        beside = table.merge(own[["setup", "task_hash", "replicate"]].drop_duplicates())
        return beside[beside.attempt.isin(names) | (beside.agent == REFERENCE)].reset_index(drop=True)

    def _hunt(self, attempt: Attempt, agent: Scientist) -> None:
        tools, started = self.tools(attempt), time.monotonic()
        seed = int(digest([self.run.seed, attempt.task.id, attempt.replicate]), 16) % 2**31
        outcome: Submission | AttemptFailed
        try:
            outcome = self._valid(agent.hunt(tools, seed), attempt.task)
        except SetUpError:
            raise
        except AttemptFailed as failure:
            outcome = failure
        except (Exception, SystemExit) as error:  # a user's agent may call sys.exit
            outcome = AttemptFailed("crashed", f"{type(error).__name__}: {error}")
        self.store(attempt, tools, outcome, time.monotonic() - started)

    def _valid(self, submission: Any, task: ScientistTask) -> Submission:
        if not isinstance(submission, Submission):
            raise AttemptFailed("invalid", f"hunt must return a Submission, not {submission!r:.80}.")
        try:
            self.lab.dictionary(task.layer).checked(submission.feature_id)
        except ValueError as error:
            raise AttemptFailed("invalid", str(error), submission.trace) from None
        return submission

    def _ground(self, task: ScientistTask) -> Row:
        """What an attempt and a measurement must share to belong together."""
        return {
            "task": task.id,
            "task_hash": task_hash(self.lab, task, self.run.size),
            "layer": task.layer,
            "conditions": {
                **self.lab.identity,
                "encoder": self.encoder,
                "size": self.run.size,
                "method": METHOD,
            },
        }

    def _key(self, attempt: Attempt) -> Row:
        return self._ground(attempt.task) | {
            "agent": attempt.agent,
            "settings": dict(attempt.settings),
            "replicate": attempt.replicate,
            "probe_budget": attempt.probe_budget,
            "steer_budget": self._steer_budget(attempt),
            "seed": self.run.seed,
        }

    def _steer_budget(self, attempt: Attempt) -> int:
        return STEER_BUDGETS[self.run.size] if attempt.steer_budget is None else attempt.steer_budget

    def _measurement_key(self, task: ScientistTask, feature: int) -> Row:
        return self._ground(task) | {"feature": feature, "judge": self.judge.identity}


def _check_plan(**lists: Sequence[Any]) -> None:
    for name, values in lists.items():
        if not values:
            raise ValueError(f"{name} is an empty list. Give at least one.")
    if any(each.name == REFERENCE for each in lists["agent"]):
        raise ValueError(
            f"An agent cannot be named {REFERENCE!r}, whose rows come with every run. Rename it."
        )
    if (least := min(lists["replicate"])) < 1:
        raise ValueError(f"replicate must be from 1 up, not {least}.")


def task_hash(lab: Lab, task: ScientistTask, size: Size) -> str:
    """Names a task as it is played at that size, with the SAE in which its features have their meaning."""
    return digest([_sized(task, size).digest, lab.dictionary(task.layer).digest])


def attempts_at(scores: pd.DataFrame, lab: Lab, tasks: Sequence[ScientistTask]) -> pd.DataFrame:
    """The rows of these very tasks on this lab's SAEs, at any size."""
    return scores[
        scores.task_hash.isin(task_hash(lab, each, size) for each in tasks for size in get_args(Size))
    ]


def _sized(task: ScientistTask, size: Size) -> ScientistTask:
    return shortened(task, *SHORTER[size]) if size in SHORTER else task
