"""The benchmark's workloads by name, at a run's size."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, get_args

from steerbook.batch import workloads
from steerbook.batch.bench import Workload
from steerbook.core.judge import Judge
from steerbook.core.lab import Lab
from steerbook.records.parameters import check_value
from steerbook.records.run import Run

Single = Literal["generate", "single", "clamp"]
Peerless = Literal["cockpit", "starts", "scaling"]
Name = Literal[Single, "read", "sweep", "ecosystem", "scientist", "episodes", Peerless]
PEERLESS = get_args(Peerless)


def chosen_workloads(given: str | Sequence[str] | None, real_model: bool) -> list[str]:
    """Random weights have no lens, task or language, and `clamp` tells little with a small SAE."""
    if not real_model:
        names = check_value("workload", given, Single | list[Single] | None) or get_args(Single)
    else:
        usual = [each for each in get_args(Name) if each != "clamp"]
        names = check_value("workload", given, Name | list[Name] | None) or usual
    return [names] if isinstance(names, str) else list(names)


def sized_workload(name: str, run: Run, lab: Lab) -> Workload:
    count, tokens = run.pick(smoke=(4, 3), quick=(32, 16), full=(32, 64))
    match name:
        case "generate":
            return workloads.generate(lab, count, tokens, run.seed)
        case "clamp":
            return workloads.clamp(lab, count, tokens, run.seed)
        case "single":
            return workloads.single(lab, tokens, run.seed)
        case "read":
            return workloads.read(lab, run.pick(smoke=4, quick=64, full=256), run.seed)
    return _of_a_study(name, run, lab)


def new_judge(run: Run) -> Judge:
    """One that has rated nothing."""
    from steerbook.core.local_judge import LocalJudge

    return LocalJudge(device=run.device)


def _of_a_study(name: str, run: Run, lab: Lab) -> Workload:
    """Imports here, so that timing the engine alone takes neither a browser nor a judge."""
    from steerbook.batch import study_workloads as studies
    from steerbook.core.lens_fitting import find_lens
    from steerbook.scientist.measuring import shortened
    from steerbook.scientist.tasks import load_tasks

    judges = partial(new_judge, run)
    match name:
        case "sweep":
            count, tokens = run.pick(smoke=(2, 2), quick=(4, 8), full=(16, 8))
            return workloads.sweep(lab, studies.agent_prompts(lab, count, run.seed), count, tokens, run.seed)
        case "episodes":
            return studies.episodes(run, lab, *run.pick(smoke=(1, 1), quick=(3, 3), full=(40, None)))
        case "scientist":
            [task] = load_tasks(run, lab, None)
            fewer = run.pick(smoke=(1, 2), quick=(4, 16), full=None)
            return studies.scientist(lab, shortened(task, *fewer) if fewer else task, judges)
    sizes = run.pick(smoke=(1, 1, 2), quick=(1, 2, 16), full=(4, 3, 32))
    return studies.ecosystem(run, lab, find_lens(run, lab), judges, *sizes)
