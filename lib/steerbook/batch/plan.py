"""Which notebooks the batch runs, in what order, and with which parameters."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import nbformat

from steerbook.records.parameters import (
    COMMON_TYPES,
    Size,
    check_value,
    declared_types,
    refuse_unknown,
    suggestion,
)
from steerbook.records.paths import home


@dataclass(frozen=True)
class Job:
    """One execution of a notebook."""

    notebook: str
    """Its path under notebooks/ without the suffix, or an absolute one for a notebook kept elsewhere."""
    seconds: Mapping[Size, float] = field(default_factory=dict)
    """Rough time on two cores with the small profile."""
    variant: Mapping[str, Any] = field(default_factory=dict)
    """The parameters that tell this job from the notebook's other jobs."""
    needs: tuple[str, ...] = ()
    """Notebooks whose failure makes this job pointless."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The user's parameters."""

    @property
    def path(self) -> Path:
        return _notebooks_folder() / f"{self.notebook}.ipynb"

    @property
    def name(self) -> str:
        """Names the job on screen, and its executed copy on disk."""
        stem = self.path.stem if Path(self.notebook).is_absolute() else self.notebook
        return "-".join([stem, *(slug(str(value)) for value in self.variant.values())])


def _benchmark(policy: str, *needs: str) -> Job:
    return Job("browser/benchmark", {"smoke": 40, "quick": 70, "full": 240}, {"policy": policy}, needs)


REPORT = "99_report"
PLAN = (
    Job("00_tour", {"smoke": 30, "quick": 35, "full": 35}),
    Job("features/train_sae", {"smoke": 30, "quick": 90, "full": 1500}),
    Job("features/validate_sae", {"smoke": 40, "quick": 120, "full": 300}),
    Job("browser/discover", {"smoke": 40, "quick": 90, "full": 300}),
    _benchmark("baseline"),
    _benchmark("prompt-only"),
    _benchmark("targeted", "browser/discover"),
    _benchmark("wrong-sign", "browser/discover"),
    _benchmark("noise", "browser/discover"),
    Job(REPORT, {"smoke": 15, "quick": 15, "full": 20}),
)
SPEED = Job("speed", {"smoke": 40, "quick": 210, "full": 420})


def select(only: str | None, plan: Sequence[Job] = PLAN) -> list[Job]:
    """The whole plan, one folder of it with the report, or one notebook, in the plan or not."""
    if only is None:
        return list(plan)
    wanted = only.rstrip("/").removeprefix("notebooks/").removesuffix(".ipynb")
    if in_folder := [job for job in plan if job.notebook.startswith(f"{wanted}/")]:
        return in_folder + [job for job in plan if job.notebook == REPORT]
    file = Path(only).resolve()
    if named := [job for job in plan if wanted in _names(job) or job.path.resolve() == file]:
        return named
    if file.suffix == ".ipynb" and file.is_file():
        return [Job(str(file.with_suffix("")))]
    if Job(wanted).path.is_file():
        return [Job(wanted)]
    folders = {job.notebook.split("/")[0] for job in plan if "/" in job.notebook}
    choices = sorted(folders | {job.path.stem for job in plan})
    raise ValueError(
        f"No folder or notebook is named {only!r}.{suggestion(wanted, choices)} "
        f"Give the path of a notebook, or one of: {', '.join(choices)}."
    )


def with_parameters(jobs: Sequence[Job], given: Mapping[str, Any]) -> list[Job]:
    """Check the user's parameters, and hand each to the jobs whose notebook declares it."""
    for name in given.keys() & COMMON_TYPES.keys():
        raise ValueError(f"Pass {name} as --{name}, not with -p.")
    types = {job.notebook: parameter_types(job.path) for job in jobs}
    refuse_unknown(given, known=[name for declared in types.values() for name in declared])
    configured = []
    for notebook, declared in types.items():
        values = {name: check_value(name, given[name], declared[name]) for name in given if name in declared}
        variants = _narrow([job for job in jobs if job.notebook == notebook], values)
        configured += [replace(job, parameters=values) for job in variants]
    return configured


def parameter_types(path: Path) -> dict[str, Any]:
    """What a notebook's parameters cell declares. Only the imports that lead up to it are run."""
    if not path.is_file():
        raise ValueError(f"{path} is missing. Restore it, or point STEERBOOK_HOME at a whole checkout.")
    namespace: dict[str, Any] = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            _run_imports(cell.source, namespace)
        if "parameters" in cell.metadata.get("tags", []):
            return declared_types(cell.source, namespace)
    raise ValueError(f"{path} has no cell tagged 'parameters'. Copy the one in notebooks/00_tour.ipynb.")


def all_notebooks() -> list[Path]:
    """Every notebook under notebooks/, each after those it needs, and the report last."""
    order = [job.path for job in PLAN]
    found = sorted(_notebooks_folder().rglob("*.ipynb"))
    visible = [path for path in found if path.parent.name != ".ipynb_checkpoints"]
    return sorted(visible, key=lambda path: order.index(path) if path in order else len(order) - 1.5)


def slug(text: str) -> str:
    """`text` as part of a file name."""
    return re.sub(r"\W+", "-", text).strip("-")[:60]


def _notebooks_folder() -> Path:
    return home() / "notebooks"


def _names(job: Job) -> set[str]:
    return {job.notebook, job.path.stem, job.name, Path(job.name).name}


def _narrow(variants: list[Job], values: Mapping[str, Any]) -> list[Job]:
    """`-p policy noise` means one run of the benchmark, not five alike."""
    chosen = {name: values[name] for name in variants[0].variant if name in values}
    if planned := [job for job in variants if chosen.items() <= job.variant.items()]:
        return planned
    needs = tuple(dict.fromkeys(need for job in variants for need in job.needs))
    return [replace(variants[0], variant={**variants[0].variant, **chosen}, needs=needs)]


def _run_imports(source: str, namespace: dict[str, Any]) -> None:
    without_magics = re.sub(r"(?m)^[%!].*$", "", source)
    for statement in ast.parse(without_magics).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            exec(ast.unparse(statement), namespace)
