"""Runs jobs through papermill, one kernel each, and keeps going past a failure."""

import json
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

import papermill
from nbclient.exceptions import DeadKernelError

from steerbook.batch.plan import REPORT, Job, prerequisites
from steerbook.records.files import write_atomically
from steerbook.records.parameters import COMMON_TYPES, Settings
from steerbook.records.paths import figures_folder, results_folder, without_paths
from steerbook.views.page import export_page

# The plan's estimates count for this much evidence, so that one short notebook cannot set the pace.
_TRUST_IN_ESTIMATES_SECONDS = 120
# A job that brings its worker down must not go on to do so to all of them.
_MOST_LOSSES = 3
_LOST_TOO_OFTEN = f"It lost {_MOST_LOSSES} workers. Give them more memory or time, and run the command again."


@dataclass(frozen=True)
class Outcome:
    job: Job
    status: Literal["done", "failed", "skipped"]
    seconds: float = 0.0
    reason: str = ""


class Workers(Protocol):
    """Where jobs run. A job is known by its place in the plan."""

    def start(self, index: int, job: Job) -> str | None:
        """Words that say where the job now runs, or None if there is no room for it."""

    def collect(self) -> Mapping[int, Outcome | None]:
        """Waits a while for jobs to end. None stands for a job that was lost with its worker."""


class ThisMachine:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._next: dict[int, Job] = {}

    def start(self, index: int, job: Job) -> str | None:
        if self._next:
            return None
        self._next[index] = job
        return ""

    def collect(self) -> Mapping[int, Outcome | None]:
        index, job = self._next.popitem()
        return {index: execute(job, self._settings)}


def run_jobs(jobs: Sequence[Job], settings: Settings, workers: Workers | None = None) -> list[Outcome]:
    """Run the jobs, earliest first, printing progress. A job is skipped if one that it needs was not done."""
    workers = workers or ThisMachine(settings)
    outcomes: dict[int, Outcome] = {}
    running: set[int] = set()
    losses: Counter[int] = Counter()
    waits = prerequisites(jobs, settings.profile)
    while len(outcomes) < len(jobs):
        for index, (job, awaited) in enumerate(zip(jobs, waits, strict=True)):
            if index in outcomes or index in running or any(at not in outcomes for at in awaited):
                continue
            heading = f"[{index + 1}/{len(jobs)}] {job.name}"
            unfinished = {jobs[at].notebook for at in awaited if outcomes[at].status != "done"}
            if missing := [need for need in job.needs if need in unfinished]:
                outcomes[index] = Outcome(job, "skipped", reason=f"it needs {', '.join(missing)}")
                print(f"{heading}: skipped, because {outcomes[index].reason}", flush=True)
            elif (where := workers.start(index, job)) is not None:
                running.add(index)
                remaining = [each for at, each in enumerate(jobs) if at not in outcomes]
                left = seconds_left(remaining, list(outcomes.values()), settings)
                estimate = f" (about {duration(left)} left in all)" if left else ""
                print(heading + where + estimate, flush=True)
            else:
                break
        for index, outcome in workers.collect().items() if len(outcomes) < len(jobs) else ():
            running.remove(index)
            losses[index] += outcome is None
            if outcome is None and losses[index] < _MOST_LOSSES:
                print(f"    {jobs[index].name} lost its worker, and will resume on another", flush=True)
                continue
            outcomes[index] = outcome = outcome or Outcome(jobs[index], "failed", reason=_LOST_TOO_OFTEN)
            print(f"    {outcome.job.name} {outcome.status} after {duration(outcome.seconds)}", flush=True)
    return [outcomes[index] for index in range(len(jobs))]


def seconds_left(remaining: Sequence[Job], outcomes: Sequence[Outcome], settings: Settings) -> float:
    """The plan's estimate for the remaining jobs, scaled by the pace of the finished ones."""
    done = [outcome for outcome in outcomes if outcome.status == "done"]
    spent = sum(outcome.seconds for outcome in done)
    expected = _estimate([outcome.job for outcome in done], settings)
    pace = (spent + _TRUST_IN_ESTIMATES_SECONDS) / (expected + _TRUST_IN_ESTIMATES_SECONDS)
    return pace * _estimate(remaining, settings)


def print_plan(jobs: Sequence[Job], settings: Settings, measured: bool = True) -> None:
    width = max(len(job.name) for job in jobs)
    for job in jobs:
        notes = [f"{name}={value!r}" for name, value in {**job.variant, **job.parameters}.items()]
        notes += [f"needs {need}" for need in job.needs]
        estimate = duration(_estimate([job], settings)) if job.seconds else ""
        print(f"  {job.name:<{width}}  {estimate:>10}  {', '.join(notes)}".rstrip())
    if total := _estimate(jobs, settings):
        where = "on two cores with the small profile" if measured else "on one GPU, at a guess"
        print(f"About {duration(total)} {where}.")


def print_summary(outcomes: Sequence[Outcome], settings: Settings, seconds: float) -> None:
    for outcome in outcomes:
        if outcome.status == "failed":
            copy = executed_copy(outcome.job, settings)
            print(f"\n{outcome.job.name} failed.\n{outcome.reason}\nExecuted copy: {copy}", file=sys.stderr)
    statuses = [outcome.status for outcome in outcomes]
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in dict.fromkeys(statuses))
    print(f"\n{counts} in {duration(seconds)}. Results: {results_folder(settings.run)}", flush=True)


def executed_copy(job: Job, settings: Settings) -> Path:
    return results_folder(settings.run) / "notebooks" / f"{job.name}.ipynb"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def execute(job: Job, settings: Settings) -> Outcome:
    copy = executed_copy(job, settings)
    copy.parent.mkdir(parents=True, exist_ok=True)
    parameters = {name: getattr(settings, name) for name in COMMON_TYPES} | {**job.variant, **job.parameters}
    start = time.monotonic()
    try:
        papermill.execute_notebook(
            _escape_braces(job.path),
            _escape_braces(copy),
            # papermill stores these in the copy's metadata, which is JSON.
            parameters=json.loads(json.dumps(parameters, default=str)),
            engine_name="steerbook",
            kernel_name="python3",
            start_timeout=300,
            progress_bar={"desc": "   ", "leave": False} if sys.stderr.isatty() else False,
        )
    except papermill.PapermillExecutionError as error:
        return Outcome(job, "failed", time.monotonic() - start, str(error).strip("-\n"))
    except DeadKernelError:
        reason = "The kernel died. The usual cause is too little memory: try a smaller --size or model."
        return Outcome(job, "failed", time.monotonic() - start, reason)
    finally:
        if copy.exists():
            cleaned = without_paths(json.loads(copy.read_bytes()), parameters.values())
            write_atomically(copy, json.dumps(cleaned, indent=1))
    if job.notebook == REPORT:
        export_page(copy, figures_folder(settings.run) / "report.html")
    return Outcome(job, "done", time.monotonic() - start)


def _estimate(jobs: Sequence[Job], settings: Settings) -> float:
    return sum(job.seconds.get(settings.size, 0) for job in jobs)


def _escape_braces(path: Path) -> str:
    """papermill takes a path as a format string."""
    return str(path).replace("{", "{{").replace("}", "}}")
