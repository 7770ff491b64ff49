"""The publications' own methods in tasks/paper.yaml, as jobs of our notebooks."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from steerbook.batch.plan import REPORT, Job, parameter_types
from steerbook.core.profiles import Study
from steerbook.records.files import write_atomically
from steerbook.records.parameters import check_value
from steerbook.records.paths import home
from steerbook.records.schema import Frozen, Text, Versioned
from steerbook.records.yaml_file import read_yaml

DIFFERENCES = "differences.md"
Values = dict[str, str | list[str]]


class Step(Frozen):
    notebook: Text
    minutes: float
    variant: Values = {}  # noqa: RUF012
    label: str = ""
    settings: Values = {}  # noqa: RUF012


class Publication(Frozen):
    repository: Text
    commit: Text
    download_gb: float
    memory_gb: float
    settings: Values
    """For each of its steps."""
    steps: tuple[Step, ...]
    differs: tuple[Text, ...]


class Protocols(Versioned):
    studies: dict[Study, Publication]


@cache
def publications() -> dict[Study, Publication]:
    return read_yaml(home() / "tasks/paper.yaml", Protocols).studies


def published_plan(clones: Path) -> list[Job]:
    """Every study's steps, with the clones that are in this folder."""
    jobs = []
    for publication in publications().values():
        for step in publication.steps:
            clone, types = _clone(clones, publication), parameter_types(Job(step.notebook).path)
            variant, settings = (
                {
                    name: check_value(name, _placed(value, clone), types.get(name, None))
                    for name, value in values.items()
                }
                for values in (step.variant, publication.settings | step.settings)
            )
            seconds = dict.fromkeys(("smoke", "quick", "full"), 60 * step.minutes)
            jobs.append(Job(step.notebook, seconds, variant, (), settings, step.label))  # type: ignore[arg-type]
    return [*jobs, Job(REPORT, {"smoke": 30, "quick": 30, "full": 30})]


def check_clones(clones: Path, jobs: Iterable[Job]) -> None:
    for each in _studied(jobs).values():
        if not (clone := _clone(clones, each)).is_dir():
            raise ValueError(
                f"The published protocol reads {each.repository} from {clone}, which is missing. Clone it "
                "there, or give the folder that holds it as --clones."
            )


def needs(jobs: Iterable[Job]) -> str:
    return "\n".join(
        f"The {study} study downloads {each.download_gb:g} GB, and needs {each.memory_gb:g} GB on the GPU."
        for study, each in _studied(jobs).items()
    )


def write_differences(folder: Path) -> None:
    sections = [
        f"## {each.repository}, at {each.commit}\n\n" + "".join(f"- {line}\n" for line in each.differs)
        for each in publications().values()
    ]
    write_atomically(
        folder / DIFFERENCES, "\n".join(["# What still differs from each publication\n", *sections])
    )


def _studied(jobs: Iterable[Job]) -> dict[Study, Publication]:
    studies = {job.study for job in jobs}
    return {study: each for study, each in publications().items() if study in studies}


def _clone(clones: Path, publication: Publication) -> Path:
    return clones.expanduser().absolute() / Path(publication.repository).name


def _placed(value: str | list[str], clone: Path) -> str | list[str]:
    return value.replace("{clone}", str(clone)) if isinstance(value, str) else value
