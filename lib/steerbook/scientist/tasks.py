"""Keeps the tasks that a run has built, and finds the ones that fit a lab."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from steerbook.core.lab import Lab
from steerbook.records.files import Row, read_json, write_atomically
from steerbook.records.parameters import faults, suggestion
from steerbook.records.paths import reference_folder
from steerbook.records.run import Run
from steerbook.records.shards import locked
from steerbook.scientist.concepts import ScientistTask
from steerbook.scientist.published import import_published

FORMAT = 1
FILE = "scientist/tasks.json"
ALL = "all"


def save_tasks(run: Run, lab: Lab, tasks: Sequence[ScientistTask], whole: bool) -> Path:
    """A `whole` set replaces the run's tasks and hides the reference run's. Other tasks join them."""
    path = run.folder / FILE
    entries = [{"fits": _fits(lab, task.layer), "task": task.model_dump(mode="json")} for task in tasks]
    with locked(path):
        earlier: Row = (
            read_json(path, FORMAT) if path.exists() and not whole else {"whole": whole, "tasks": []}
        )
        merged = {entry["task"]["id"]: entry for entry in [*earlier["tasks"], *entries]}
        content = {"format": FORMAT, "whole": earlier["whole"], "tasks": list(merged.values())}
        write_atomically(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")
    return path


def load_tasks(
    run: Run, lab: Lab, ids: str | Sequence[str] | None = ALL, published: str | None = None
) -> list[ScientistTask]:
    """Tasks by id, "all", or with None the first. `published` is a clone of the published data set."""
    known = _imported(lab, published) if published else _built(run, lab)
    if ids is None or ids == ALL:
        return list(known.values())[: None if ids else 1]
    wanted = [ids] if isinstance(ids, str) else ids
    if not wanted:
        raise ValueError(f"task is an empty list. Give 'all', or some of: {', '.join(known)}.")
    for name in wanted:
        if name not in known:
            raise ValueError(
                f"There is no task {name!r}.{suggestion(name, known)} "
                f"Give 'all', or any of: {', '.join(known)}."
            )
    return [known[name] for name in dict.fromkeys(wanted)]


def _imported(lab: Lab, clone: str) -> dict[str, ScientistTask]:
    tasks = import_published(clone)
    for task in tasks:
        own = lab.dictionaries.get(task.layer)
        if task.source and not (
            own
            and own.size == task.source.features
            and own.name.endswith(f"/{task.source.file}")
            and Path(lab.profile.model).name == Path(task.source.model).name
        ):
            raise ValueError(
                f"The task {task.id!r} is for {task.source.model} with {task.source.file}, which {lab!r} "
                "does not have. Use profile='paper'."
            )
    return {task.id: task for task in tasks}


def _built(run: Run, lab: Lab) -> dict[str, ScientistTask]:
    own, whole = _read(run.folder / FILE, lab)
    borrowed = {} if whole and own else _read(reference_folder() / FILE, lab)[0]
    if borrowed.keys() - own.keys():
        print("Using the reference run's tasks, which fit this profile.")
    if not (own or borrowed):
        raise ValueError(
            f"No task has been built for {lab!r}. Run notebooks/scientist/build_tasks.ipynb first, or with "
            "the paper profile give `published` the folder of your clone of the published data set."
        )
    return borrowed | own


def _read(path: Path, lab: Lab) -> tuple[dict[str, ScientistTask], bool]:
    if not path.exists():
        return {}, False
    content = read_json(path, FORMAT)
    try:
        tasks = [(entry["fits"], ScientistTask.model_validate(entry["task"])) for entry in content["tasks"]]
    except (ValidationError, LookupError, TypeError) as error:
        cause = faults(error) if isinstance(error, ValidationError) else repr(error)
        raise ValueError(f"{path} is damaged ({cause}). Move it away and build the tasks again.") from None
    readable = [(fits, task) for fits, task in tasks if task.layer in lab.dictionaries]
    return {task.id: task for fits, task in readable if fits == _fits(lab, task.layer)}, bool(
        content.get("whole")
    )


def _fits(lab: Lab, layer: int) -> Row:
    return {**lab.model_version, "sae": lab.dictionary(layer).digest}
