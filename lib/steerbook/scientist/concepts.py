"""What a scientist's task is made of: a concept with its labelled texts, prompts, and a reference feature."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from steerbook.records.paths import home, own_or_shipped
from steerbook.records.schema import Frozen, Id, Text, Texts, Versioned, named_file
from steerbook.records.shards import digest
from steerbook.records.text_files import read_columns
from steerbook.records.yaml_file import read_yaml, yaml_files


class Cases(Frozen):
    """Texts on which a feature's activation is measured."""

    positive: Texts
    hard_negative: Texts
    neutral: Texts

    @property
    def controls(self) -> tuple[str, ...]:
        return self.hard_negative + self.neutral

    @property
    def texts(self) -> tuple[str, ...]:
        return self.positive + self.controls

    @model_validator(mode="before")
    @classmethod
    def _from_a_table(cls, value: Any, info: ValidationInfo) -> Any:
        if not (path := named_file(value, info)):
            return value
        texts: dict[str, list[str]] = {}
        for label, text in read_columns(path, ["label", "text"]):
            texts.setdefault("_".join(label.casefold().replace("-", " ").split()), []).append(text)
        if unknown := sorted(texts.keys() - cls.model_fields.keys()):
            raise ValueError(f"{path.name} has the label {unknown[0]!r}; use {', '.join(cls.model_fields)}")
        return texts

    @model_validator(mode="after")
    def _labels_agree(self) -> Self:
        if both := shared_texts(self.positive, self.controls):
            raise ValueError(f"{both[0]!r} is both a positive and a control; remove one of the two")
        return self


class Concept(Versioned):
    id: Id
    kind: Literal["topic", "language"]
    language: str | None = None
    """The ISO 639-1 code of a language concept."""
    name: Text
    """A short noun phrase, such as "gardening"."""
    description: Text
    """All that an agent is told."""
    cues: Texts
    """Words that show the concept in a reply. They choose the steering strength."""
    strong_evidence: Text
    insufficient_evidence: Text
    written_by: Text
    evaluation: Cases
    selection: Cases | None = None
    """Texts that choose the reference feature, so that it is not scored on what chose it."""

    @field_validator("language", "selection", mode="before")
    @classmethod
    def _left_out(cls, value: Any) -> Any:
        # The YAML reader keeps every scalar as text, its spellings of nothing included.
        return None if isinstance(value, str) and value.lower() in ("", "~", "null", "none") else value

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        code = self.language or ""
        if self.kind == "language" and not (len(code) == 2 and all("a" <= each <= "z" for each in code)):
            raise ValueError(f"language: got {self.language!r}; give a lower-case ISO 639-1 code, such as fr")
        if self.kind == "topic" and code:
            raise ValueError(f"language: a topic has none, got {code!r}; remove it or set `kind: language`")
        if self.selection and (both := shared_texts(self.evaluation.texts, self.selection.texts)):
            raise ValueError(f"{both[0]!r} is in both evaluation and selection; replace one of the two")
        return self


class Prompts(Versioned):
    """Chat prompts to steer on. Published sets overlap, so only `load_prompts` demands that none do."""

    calibration: Texts
    """Choose a submitted feature's strength."""
    evaluation: Texts
    """Give its score."""
    selection: tuple[Text, ...] = ()
    """Confirm that a reference feature steers."""
    practice: tuple[Text, ...] = ()
    """Are the only ones on which an agent may try steering."""


class Source(Frozen):
    """The model and SAE file in which an imported task's feature id has its meaning."""

    model: str
    repository: str
    revision: str
    file: str
    features: int


class ScientistTask(Frozen):
    id: Id
    concept: Concept
    layer: int = Field(ge=0)
    reference_feature: int = Field(ge=0)
    alpha: float = Field(gt=0, allow_inf_nan=False)
    """The reference feature's strength, in multiples of its decoder row."""
    max_new_tokens: int = Field(gt=0)
    prompts: Prompts
    source: Source | None = None
    """Set on imported tasks."""

    @property
    def digest(self) -> str:
        return digest(self.model_dump(mode="json"))


def load_concepts(path: str | Path | None = None) -> list[Concept]:
    """The concept in a file, or those in a folder by file name. By default, the shipped ones."""
    place = home() / "tasks/concepts" if path is None else own_or_shipped(str(path))
    files = yaml_files(place) if place.is_dir() else [place]
    if not files:
        raise ValueError(f"{place} holds no .yaml file. Start from a copy of one in tasks/concepts.")
    concepts = [read_yaml(file, Concept) for file in files]
    owners: dict[str, Path] = {}
    for file, concept in zip(files, concepts, strict=True):
        # On macOS and Windows, ids that differ in case would name one folder.
        if (first := owners.setdefault(concept.id.casefold(), file)) != file:
            raise ValueError(f"{file}: id: {concept.id!r} is also the id in {first.name}; change one.")
    return concepts


def load_prompts(path: str | Path | None = None) -> Prompts:
    file = home() / "tasks/prompts/scientist.yaml" if path is None else own_or_shipped(str(path))
    prompts = read_yaml(file, Prompts)
    every = [*prompts.calibration, *prompts.evaluation, *prompts.selection, *prompts.practice]
    first: dict[tuple[str, ...], int] = {}
    for place, prompt in enumerate(every):
        if first.setdefault(_words(prompt), place) != place:
            raise ValueError(f"{file}: {prompt!r} is listed twice; replace one of the two.")
    return prompts


def shared_texts(texts: Iterable[str], others: Iterable[str]) -> list[str]:
    """Those of `texts` that are among `others`, whatever their case and spacing."""
    known = set(map(_words, others))
    return [text for text in texts if _words(text) in known]


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.casefold().split())
