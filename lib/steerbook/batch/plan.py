"""Which notebooks the batch runs, in what order, and with which parameters."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import nbformat

from steerbook.core.profiles import Study, profile_of, read_profile
from steerbook.records.episodes import SHOP_CATEGORIES
from steerbook.records.parameters import (
    COMMON_TYPES,
    Size,
    check_value,
    declared_types,
    is_paper,
    refuse_unknown,
    suggestion,
)
from steerbook.records.paths import home
from steerbook.records.run import Run

_STUDIES: dict[str, Study] = {"scientist": "scientist", "contagion": "contagion", "beyond": "contagion"}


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
    label: str = ""
    """Stands for the variant in the job's name."""

    @property
    def path(self) -> Path:
        return _notebooks_folder() / f"{self.notebook}.ipynb"

    @property
    def study(self) -> Study | None:
        """Whose model it loads under the profile "paper". None for a job that loads none."""
        if self.notebook == REPORT:
            return None
        return _STUDIES.get(self.notebook.partition("/")[0], "browser")

    @property
    def name(self) -> str:
        """Names the job on screen, and its executed copy on disk."""
        stem = self.path.stem if Path(self.notebook).is_absolute() else self.notebook
        values = [self.label] if self.label else self.variant.values()
        return "-".join([stem, *(slug(str(value)) for value in values)])


def _job(
    notebook: str, quick: float | None, full: float, *needs: str, label: str = "", **variant: Any
) -> Job:
    """A job with no time for `quick` is left out of the smaller sizes."""
    seconds: dict[Size, float] = {"smoke": min(quick, 45), "quick": quick} if quick else {}
    return Job(notebook, seconds | {"full": full}, variant, needs, label=label)


REPORT = "99_report"
_PLAY, _CATALOGUE, _PROMPTS, _FIT = (
    f"browser/{name}" for name in ("benchmark", "calibrate", "prompts", "fit")
)
_HEADLINE = ["best-prompt", "dense", "fitted", "best-prompt-plus-fitted"]
_PROMPTED = ["prompt-only", "format-prompt", "interpretability-prompt", "prompt-plus-targeted"]
_DISCOVERED = ["targeted", "contrast", "failure-mining", "single-feature", "static", "dynamic"]
_CONTROLS = ["wrong-sign", "random", "noise"]
_MODES = ["all_prompt", "last_prompt_only", "generated_only", "reply"]
_FIX, _INBOX = "browser/fix_your_agent", "tasks/examples/inbox"
_BUILD, _HUNT = "scientist/build_tasks", "scientist/run_agent"
_UNSAID, _WARMER = "contagion/unsaid", "contagion/warmer"
_TRAIN = "features/train_sae"
_NEED_AN_SAE = ("00_tour", "features/", "browser/", "scientist/", "beyond/across", "beyond/shootout")
_ONLY_ON_SMALL = ("browser/benchmark-larger-model",)
# The published contagion model has no SAE, and the others have theirs.
_NOT_ON_PAPER = (*_ONLY_ON_SMALL, _TRAIN, "browser/compare_saes", "beyond/across", "beyond/shootout")
_EACH = list(SHOP_CATEGORIES)
PLAN = (
    _job("00_tour", 25, 35),
    _job(_TRAIN, None, 1500),
    _job("features/validate_sae", 75, 300),
    _job("features/label_features", None, 300),
    _job("browser/discover", 90, 200),
    _job(_CATALOGUE, 130, 300, "browser/discover"),
    _job("features/feature_card", 30, 120, _CATALOGUE),
    _job(_PROMPTS, 10, 900),
    _job("browser/compare_edits", None, 900),
    _job("browser/compare_saes", None, 1800),
    _job(_FIT, 45, 3000),
    _job(_PLAY, 50, 300, policy="baseline"),
    _job(_PLAY, 125, 1400, _PROMPTS, _FIT, label="headline", policy=_HEADLINE),
    _job(_PLAY, 110, 1200, _FIT, label="fitted-controls", policy=_CONTROLS, matched_to="fitted"),
    _job(_PLAY, 105, 900, _CATALOGUE, label="discovered", policy=_DISCOVERED),
    _job(_PLAY, 70, 500, _CATALOGUE, label="targeted-controls", policy=_CONTROLS),
    _job(_PLAY, None, 900, _CATALOGUE, label="prompts", policy=_PROMPTED),
    _job(_PLAY, None, 400, _CATALOGUE, label="positions", policy="targeted", position_mode=_MODES),
    _job(_PLAY, None, 700, _FIT, label="free-text", policy=["baseline", "fitted"], free_text=True),
    _job(_PLAY, None, 600, label="larger-model", policy="larger-model", per_category=5),
    _job(
        _PLAY,
        None,
        500,
        _FIT,
        label="miniwob",
        policy=["baseline", "fitted"],
        tasks="miniwob",
        per_category=5,
    ),
    _job(_FIT, None, 2400, label="by-category", calibrated_on=_EACH, per_category=12, epochs=2.0),
    _job(_PLAY, None, 1200, _FIT, label="matrix", policy="fitted", calibrated_on=_EACH, per_category=10),
    _job(_FIX, None, 700, name="tools"),
    _job(_FIX, None, 700, label="inbox", name="inbox", draws=10, tasks=_INBOX, marks=f"{_INBOX}-marks.yaml"),
    _job("features/explore", 20, 30),
    _job("browser/cockpit", 20, 60),
    _job("browser/replay", 10, 10),
    _job("scientist/judge", 30, 100),
    _job(_BUILD, 50, 800),
    _job(_HUNT, 90, 6500, _BUILD, label="local", agent=["random", "contrast", "causal"]),
    _job(
        _HUNT, None, 1200, _BUILD, label="budgets", agent=["contrast", "causal"], probe_budget=8, replicate=1
    ),
    _job("scientist/play", 20, 30, _BUILD),
    _job("scientist/leaderboard", 10, 20),
    _job("contagion/fit_lens", None, 900),
    _job("contagion/calibrate", None, 400),
    _job("contagion/transmit", 35, 150),
    _job("contagion/offer", 35, 300),
    _job("contagion/ecosystem", 40, 1200),
    _job("contagion/ecosystem", None, 1200, label="gentler", dose=0.2),
    _job("contagion/resonance", 55, 2800),
    _job(_UNSAID, 35, 900, game="board"),
    _job(_UNSAID, None, 200, game="single-shot"),
    _job(_UNSAID, None, 1200, game="talk"),
    _job(_WARMER, 35, 600, signal="lens"),
    _job(_WARMER, None, 600, signal="state"),
    _job("contagion/zombie", 40, 700, strain="frog"),
    _job("contagion/zombie", None, 700, strain="refusal"),
    _job("contagion/zombie", None, 700, label="no-immunity", strain="frog", cure_floor=0.0),
    _job("contagion/template", None, 100),
    _job("beyond/induce", 35, 300),
    _job("beyond/influence", 35, 200),
    _job("beyond/skill", 30, 200),
    _job("beyond/coupling", 45, 500),
    _job("beyond/across", 55, 300, _HUNT),
    _job("beyond/shootout", 45, 500, _BUILD),
    _job("contagion/replay", 10, 10),
    _job(REPORT, 30, 60),
)
SPEED = Job("speed", {"smoke": 60, "quick": 600, "full": 2700})

_LENS, _TEMPLATE = "contagion/fit_lens", "contagion/template"
# Whose earlier jobs store what a notebook reads, or write what it writes. The first prefix that fits counts.
_WAITS_FOR: dict[str, tuple[str, ...]] = {
    "features/": ("features/",),
    _CATALOGUE: ("browser/discover",),
    "browser/compare_saes": ("features/", "browser/compare_edits"),
    _PLAY: (_CATALOGUE, _PROMPTS, _FIT),
    "browser/cockpit": ("features/", "browser/"),
    "browser/replay": ("features/", "browser/"),
    "browser/": (),
    "scientist/": ("scientist/",),
    # The first notebook that needs a model's sample texts writes them.
    _LENS: ("features/", "browser/compare_saes"),
    # It deletes shards of games as it replaces them, and every other game's tables read those.
    _TEMPLATE: ("contagion/",),
    "contagion/replay": ("contagion/", "beyond/"),
    "contagion/": (_LENS,),
    "beyond/across": (_LENS, _TEMPLATE, "browser/", "scientist/"),
    "beyond/shootout": (_LENS, _TEMPLATE, _BUILD),
    "beyond/": (_LENS, _TEMPLATE),
}


def prerequisites(jobs: Sequence[Job], profile: str) -> list[list[int]]:
    """For each job, the places of the earlier ones that must end first for it to give the same rows."""
    waits = _WAITS_FOR
    if _LENS not in (job.notebook for job in jobs) and not read_profile(profile, "contagion").lens:
        # The first game that needs a lens fits it, so the games take turns.
        games = ("contagion/", "beyond/")
        waits = {
            prefix: (*others, *waits[_LENS], *games) if prefix.startswith(games) else others
            for prefix, others in waits.items()
        }
    found = []
    for index, job in enumerate(jobs):
        # A notebook's jobs share shards and figures, and a trained SAE sets the layer of every study.
        named = (job.notebook, _TRAIN, *job.needs)
        # The report, like any notebook that is not listed, waits for all.
        listed = next((others for prefix, others in waits.items() if job.notebook.startswith(prefix)), "")
        earlier = enumerate(each.notebook for each in jobs[:index])
        found.append([at for at, notebook in earlier if notebook in named or notebook.startswith(listed)])
    return found


def select(only: str | None, size: Size = "full", whole: Sequence[Job] | None = None) -> list[Job]:
    """A size's plan, one folder of it with the report, or one notebook or job, in the plan or not."""
    whole = whole or PLAN
    plan = [job for job in whole if size in job.seconds]
    if only is None:
        return list(plan)
    wanted = only.rstrip("/").removeprefix("notebooks/").removesuffix(".ipynb")
    if in_folder := [job for job in plan if job.notebook.startswith(f"{wanted}/")]:
        return in_folder + [job for job in plan if job.notebook == REPORT]
    file = Path(only).resolve()
    for jobs in (plan, whole):
        if named := [job for job in jobs if wanted in _names(job) or job.path.resolve() == file]:
            return named
    if whole is PLAN and file.suffix == ".ipynb" and file.is_file():
        return [Job(str(file.with_suffix("")))]
    if whole is PLAN and Job(wanted).path.is_file():
        return [Job(wanted)]
    folders = {job.notebook.split("/")[0] for job in plan if "/" in job.notebook}
    choices = sorted(folders | {job.path.stem for job in whole})
    raise ValueError(
        f"No folder or notebook is named {only!r}.{suggestion(wanted, choices)} "
        f"Give the path of a notebook, or one of: {', '.join(choices)}."
    )


def for_profile(jobs: Sequence[Job], run: Run) -> list[Job]:
    """Without the jobs that the run's profile cannot do, and with an SAE trained first if it needs one."""
    unfit = _NOT_ON_PAPER if is_paper(run.profile) else _ONLY_ON_SMALL * (run.profile != "small")
    kept = [job for job in jobs if job.name not in unfit] or list(jobs)
    needy = [job for job in kept if job.notebook.startswith(_NEED_AN_SAE) and job.notebook != _TRAIN]
    if not needy or is_paper(run.profile) or profile_of(run).saes:
        return kept
    training = Job(_TRAIN, {"smoke": 30, "quick": 120, "full": 1500})
    rest = [job for job in kept if job.notebook != _TRAIN]
    return [training, *(replace(job, needs=(_TRAIN, *job.needs)) if job in needy else job for job in rest)]


def with_parameters(jobs: Sequence[Job], given: Mapping[str, Any]) -> list[Job]:
    """Check the user's parameters, and hand each to the jobs whose notebook declares it."""
    for name in given.keys() & COMMON_TYPES.keys():
        raise ValueError(f"Pass {name} as --{name}, not with -p.")
    types = {job.notebook: parameter_types(job.path) for job in jobs}
    refuse_unknown(given, known=[name for declared in types.values() for name in declared])
    configured = {}
    for notebook, declared in types.items():
        values = {name: check_value(name, given[name], declared[name]) for name in given if name in declared}
        variants = _narrow([job for job in jobs if job.notebook == notebook], values)
        for job in variants:
            place = jobs.index(job) if job in jobs else [each.notebook for each in jobs].index(notebook)
            configured[place] = replace(job, parameters={**job.parameters, **values})
    # Jobs that differed only in what the user has now set are one job.
    distinct: dict[str, Job] = {}
    for _, job in sorted(configured.items()):
        distinct.setdefault(repr([job.notebook, *sorted({**job.variant, **job.parameters}.items())]), job)
    return list(distinct.values())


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
    """`-p policy noise` means one run of the benchmark, not several alike."""
    chosen = {name: values[name] for name in variants[0].variant if name in values}
    if not chosen or len(variants) == 1:
        return variants
    if planned := [job for job in variants if job.variant == chosen]:
        return planned
    needs = tuple(dict.fromkeys(need for job in variants for need in job.needs))
    return [replace(variants[0], variant=chosen, needs=needs, label="")]


def _run_imports(source: str, namespace: dict[str, Any]) -> None:
    without_magics = re.sub(r"(?m)^[%!].*$", "", source)
    for statement in ast.parse(without_magics).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            exec(ast.unparse(statement), namespace)
