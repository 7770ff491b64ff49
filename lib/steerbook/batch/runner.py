"""Runs jobs through papermill, one kernel each, and keeps going past a failure."""

import json
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import papermill
from nbclient.exceptions import DeadKernelError

from steerbook.batch.plan import REPORT, Job
from steerbook.records.files import write_atomically
from steerbook.records.parameters import COMMON_TYPES, Settings
from steerbook.records.paths import figures_folder, results_folder, without_paths
from steerbook.views.page import export_page

# The plan's estimates count for this much evidence, so that one short notebook cannot set the pace.
_TRUST_IN_ESTIMATES_SECONDS = 120


@dataclass(frozen=True)
class Outcome:
    job: Job
    status: Literal["done", "failed", "skipped"]
    seconds: float = 0.0
    reason: str = ""


def run_jobs(jobs: Sequence[Job], settings: Settings) -> list[Outcome]:
    """Run the jobs in order, printing progress. A job is skipped if one that it needs was not done."""
    outcomes: list[Outcome] = []
    for index, job in enumerate(jobs):
        heading = f"[{index + 1}/{len(jobs)}] {job.name}"
        unfinished = {outcome.job.notebook for outcome in outcomes if outcome.status != "done"}
        if missing := [need for need in job.needs if need in unfinished]:
            outcome = Outcome(job, "skipped", reason=f"it needs {', '.join(missing)}")
            print(f"{heading}: skipped, because {outcome.reason}", flush=True)
        else:
            left = seconds_left(jobs[index:], outcomes, settings)
            print(heading + (f" (about {duration(left)} left in all)" if left else ""), flush=True)
            outcome = _execute(job, settings)
            print(f"    {outcome.status} after {duration(outcome.seconds)}", flush=True)
        outcomes.append(outcome)
    return outcomes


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


def print_summary(outcomes: Sequence[Outcome], settings: Settings) -> None:
    for outcome in outcomes:
        if outcome.status == "failed":
            copy = executed_copy(outcome.job, settings)
            print(f"\n{outcome.job.name} failed.\n{outcome.reason}\nExecuted copy: {copy}", file=sys.stderr)
    statuses = [outcome.status for outcome in outcomes]
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in dict.fromkeys(statuses))
    elapsed = duration(sum(outcome.seconds for outcome in outcomes))
    print(f"\n{counts} in {elapsed}. Results: {results_folder(settings.run)}", flush=True)


def executed_copy(job: Job, settings: Settings) -> Path:
    return results_folder(settings.run) / "notebooks" / f"{job.name}.ipynb"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _estimate(jobs: Sequence[Job], settings: Settings) -> float:
    return sum(job.seconds.get(settings.size, 0) for job in jobs)


def _execute(job: Job, settings: Settings) -> Outcome:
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


def _escape_braces(path: Path) -> str:
    """papermill takes a path as a format string."""
    return str(path).replace("{", "{{").replace("}", "}}")
