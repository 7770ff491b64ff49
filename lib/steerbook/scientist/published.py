"""Reads SAEScientist-Bench's tasks from a user's clone. That data has no licence, so none ships here."""

import json
import re
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from steerbook.records.parameters import faults
from steerbook.records.schema import Id, Text, Texts
from steerbook.scientist.concepts import (
    Cases,
    Concept,
    Prompts,
    ScientistTask,
    Source,
    load_prompts,
    shared_texts,
)

Schema = TypeVar("Schema", bound=BaseModel)

INDEX = "data/benchmark.json"
# The data does not mark its language tasks, and a judge has to know them: their ids name the language.
LANGUAGES = {
    "french": "fr",
    "german": "de",
    "latin": "la",
    "portuguese": "pt",
    "spanish": "es",
    "turkish": "tr",
}
_RESTORE = "Correct it, or restore the file with git"

_Number = Annotated[int, Field(ge=0, strict=True)]


# These schemas hold only the fields in use; the files' other fields are ignored.
class _Versioned(BaseModel):
    version: Literal[1] = Field(alias="schema")


class _Entry(BaseModel):
    task: str
    suite: str
    reference: str
    expert_feature_id: _Number
    concept_id: str | None = None


class _Index(_Versioned):
    tasks: list[_Entry] = Field(min_length=1)


class _SAE(BaseModel):
    repo: str
    release: str
    hook: str
    feature_count: _Number


class _Task(_Versioned):
    task_id: Id
    model: str
    sae: _SAE
    description: Text


class _Protocol(BaseModel):
    alpha: float = Field(gt=0, allow_inf_nan=False, strict=True)
    max_new_tokens: int = Field(gt=0, strict=True)


class _Reference(_Versioned):
    feature_case: str
    protocol: _Protocol


class _Expert(BaseModel):
    repo: str
    resolved_revision: str
    base_model: str
    checkpoint: str
    layer: _Number
    feature_id: _Number


class _Prompt(BaseModel):
    prompt: Text


class _Case(BaseModel):
    label: Literal["positive", "hard_negative", "neutral"]
    text: Text


class _Target(BaseModel):
    concept: Text
    cues: Texts
    strong_evidence: Text
    insufficient_evidence: Text


class _Suite(BaseModel):
    """A single suite, or one concept of a multi suite."""

    steering_target: _Target
    activation_cases: list[_Case]
    steering_calibration: list[_Prompt] = []
    steering_evaluation: list[_Prompt] = []
    steering_prompts: str | None = None


class _SuiteFile(_Versioned):
    concepts: list[dict[str, Any]] = []


class _PromptFile(_Versioned):
    prompts: list[_Prompt] | None = None
    steering_calibration: list[_Prompt] = []
    steering_evaluation: list[_Prompt] = []


def import_published(clone: str | Path) -> list[ScientistTask]:
    """The tasks that a clone's index lists, in its order. Each one's `source` names its model and SAE file.

    The published tasks have no prompts on which an agent may try steering, so they get ours.
    """
    root = Path(clone).expanduser().resolve()
    if not (root / INDEX).is_file():
        raise ValueError(f"{root} has no {INDEX}. Give the top folder of a clone of Trae1ounG/SAEScientist.")
    index = _follow(root, INDEX, named_in=root)
    practice = load_prompts().practice
    tasks: dict[str, ScientistTask] = {}
    for entry in _read(index, _Index).tasks:
        task = _import_task(root, entry, practice)
        if task.id in tasks:
            raise ValueError(f"{index} lists task {task.id!r} twice. Remove one of the two.")
        tasks[task.id] = task
    if leaky := [
        task.id for task in tasks.values() if shared_texts(task.prompts.calibration, task.prompts.evaluation)
    ]:
        warnings.warn(
            f"A calibration prompt is also an evaluation prompt in {', '.join(leaky)}. "
            "They are kept as published, so their Steering scores may be slightly high.",
            stacklevel=2,
        )
    return list(tasks.values())


def _import_task(root: Path, entry: _Entry, practice: tuple[str, ...]) -> ScientistTask:
    task_file, suite_file, reference_file = (
        _follow(root, name, named_in=root / INDEX) for name in (entry.task, entry.suite, entry.reference)
    )
    task, reference = _read(task_file, _Task), _read(reference_file, _Reference)
    expert_file = _follow(root, reference.feature_case, named_in=reference_file)
    expert = _read(expert_file, _Expert)
    _check_agreement(expert, expert_file, task, task_file, entry)
    suite = _read_suite(suite_file, entry.concept_id)
    calibration, evaluation = _read_prompts(root, suite, suite_file)
    taken = shared_texts(practice, calibration + evaluation)
    return ScientistTask(
        id=task.task_id,
        concept=_concept(task, suite, suite_file),
        layer=expert.layer,
        reference_feature=expert.feature_id,
        alpha=reference.protocol.alpha,
        max_new_tokens=reference.protocol.max_new_tokens,
        prompts=Prompts(
            calibration=calibration,
            evaluation=evaluation,
            practice=tuple(prompt for prompt in practice if prompt not in taken),
        ),
        source=Source(
            model=task.model,
            repository=expert.repo,
            revision=expert.resolved_revision,
            file=expert.checkpoint,
            features=task.sae.feature_count,
        ),
    )


def _check_agreement(expert: _Expert, expert_file: Path, task: _Task, task_file: Path, entry: _Entry) -> None:
    """A feature id means nothing in another dictionary, so every file must name the same one."""
    if not (hook := re.fullmatch(r"blocks\.(\d+)\.hook_resid_post", task.sae.hook)):
        raise ValueError(
            f"{task_file}: sae.hook is {task.sae.hook!r}, not blocks.L.hook_resid_post. {_RESTORE}."
        )
    for field, expected, other in [
        ("feature_id", entry.expert_feature_id, INDEX),
        ("base_model", task.model, task_file),
        ("repo", task.sae.repo, task_file),
        ("layer", int(hook[1]), task_file),
        ("checkpoint", f"{task.sae.release}/params.npz", task_file),
    ]:
        if (found := getattr(expert, field)) != expected:
            raise ValueError(
                f"{expert_file}: {field} is {found!r}, but {other} gives {expected!r}. {_RESTORE}."
            )
    if expert.feature_id >= task.sae.feature_count:
        raise ValueError(
            f"{expert_file}: feature_id is {expert.feature_id}, "
            f"but {task_file} gives only {task.sae.feature_count} features. {_RESTORE}."
        )


def _read_suite(path: Path, concept_id: str | None) -> _Suite:
    content = _load(path)
    concepts = _checked(content, _SuiteFile, path).concepts
    if concept_id is None and (not concepts or "activation_cases" in content):
        return _checked(content, _Suite, path)
    matches = [concept for concept in concepts if concept.get("id") == concept_id]
    if len(matches) != 1:
        raise ValueError(
            f"{path} has {len(matches)} concepts whose id is {concept_id!r}. "
            f"Make the concept_id in {INDEX} match exactly one of {[each.get('id') for each in concepts]}."
        )
    inherited = {key: content[key] for key in ("steering_calibration", "steering_prompts") if key in content}
    return _checked(inherited | matches[0], _Suite, f"{path}, concept {concept_id!r}")


def _read_prompts(root: Path, suite: _Suite, path: Path) -> tuple[tuple[str, ...], tuple[str, ...]]:
    calibration, evaluation = suite.steering_calibration, suite.steering_evaluation
    where = str(path)
    if suite.steering_prompts is not None:
        linked = _follow(root, suite.steering_prompts, named_in=path, start=path.parent)
        where = f"{path}, with {linked},"
        file = _read(linked, _PromptFile)
        if file.prompts is None:
            calibration, evaluation = file.steering_calibration, file.steering_evaluation
        else:
            evaluation = file.prompts
    for name, prompts in [("calibration", calibration), ("evaluation", evaluation)]:
        if not prompts:
            raise ValueError(f"{where} gives no steering_{name} prompts. {_RESTORE}.")
    return tuple(each.prompt for each in calibration), tuple(each.prompt for each in evaluation)


def _concept(task: _Task, suite: _Suite, path: Path) -> Concept:
    name = re.sub(r"^gemma_|_\d+$", "", task.task_id)
    language = LANGUAGES.get(name.removesuffix("_language"))
    target = suite.steering_target
    fields = {
        "id": name,
        "kind": "language" if language else "topic",
        "language": language,
        "name": target.concept,
        "description": task.description,
        "written_by": "SAEScientist-Bench",
        "evaluation": {
            label: [case.text for case in suite.activation_cases if case.label == label]
            for label in Cases.model_fields
        },
    }
    return _checked(fields | target.model_dump(exclude={"concept"}), Concept, f"{path}, for {task.task_id}")


def _follow(root: Path, name: str, named_in: Path, start: Path | None = None) -> Path:
    # Links are resolved first: what is read may be sent to a judge, so it must be the clone's own.
    try:
        path = ((start or root) / name).resolve()
        found = path.is_file()
    except (OSError, RuntimeError, ValueError) as error:
        raise ValueError(
            f"{named_in} names {name!r}, which is no usable path ({error}). {_RESTORE}."
        ) from None
    if not path.is_relative_to(root):
        raise ValueError(
            f"{named_in} names {name!r}, which lies outside the clone. Give a path inside {root}."
        )
    if not found:
        raise ValueError(f"{named_in} names {name!r}, but there is no file {path}. {_RESTORE}.")
    return path


def _read(path: Path, schema: type[Schema]) -> Schema:
    return _checked(_load(path), schema, path)


def _load(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ValueError(f"{path} cannot be read as JSON in UTF-8 ({error}). {_RESTORE}.") from None
    if not isinstance(content, dict):
        raise ValueError(f"{path} holds {content!r:.60}, not a JSON object. {_RESTORE}.")
    return content


def _checked(content: dict[str, Any], schema: type[Schema], where: Path | str) -> Schema:
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        got = "" if first["type"] in ("missing", "value_error") else f" (the first is {first['input']!r:.60})"
        raise ValueError(f"{where}: {faults(error)}{got}. {_RESTORE}.") from None
