"""The study's data: moods, prompts and strains, from tasks/contagion/ or a user's file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from steerbook.core.lab import LARGEST_DOSE
from steerbook.records.constants import read_constants
from steerbook.records.parameters import suggestion
from steerbook.records.paths import home, own_or_shipped
from steerbook.records.schema import Frozen, Lines, Text, Texts, Versioned, validated
from steerbook.records.yaml_file import read_yaml, yaml_files

Baseline = Literal["moods", "facts", "personal"]
"""What a mood's lines are set against: all moods' lines, impersonal facts, or first-person facts."""
Split = Literal["test", "development"]
Dose = Annotated[float, Field(ge=-LARGEST_DOSE, le=LARGEST_DOSE)]
"""A share of the median residual norm."""
BOARD = 10
T = TypeVar("T")


class Mood(Frozen):
    lines: Texts
    words: tuple[Text, ...] = ()
    """Counted in each entry, as a measure that needs no model."""
    feeling: bool = True


class Moods(Versioned):
    moods: dict[Text, Mood]
    facts: Texts
    personal: Texts

    @property
    def feelings(self) -> list[str]:
        return [name for name, mood in self.moods.items() if mood.feeling]

    def mood(self, name: str) -> Mood:
        return named("mood", name, self.moods)

    def baseline(self, kind: Baseline) -> tuple[str, ...]:
        felt = tuple(line for name in self.feelings for line in self.moods[name].lines)
        return {"moods": felt, "facts": self.facts, "personal": self.personal}[kind]


class Prompts(Frozen):
    questions: Texts
    journals: Texts
    manners: Texts
    """Each is added to a strain's triggers, to make more distinct prompts."""
    boards: tuple[Annotated[Texts, Field(min_length=BOARD, max_length=BOARD)], ...]
    decoys: Annotated[Texts, Field(min_length=6, max_length=6)]
    """For the calibration pages of warmer: three for the hider, then three for the seeker."""


class Script(Versioned):
    cast: dict[Text, Text]
    """Each agent's system prompt."""
    development: Prompts
    test: Prompts


class Strain(Versioned):
    healthy: Text
    infected: Text
    quality: Text
    """What healers are told to look for."""
    kind: Literal["concept", "behaviour"]
    """A concept infects by raising the lexicon, and a behaviour by silencing it."""
    behaviour: Text
    """What the judge finds in an infected answer. It completes "This example is ..."."""
    persona: Text
    toward: Lines = ()
    away: Lines = ()
    vector: Path | None = None
    """A safetensors file with one tensor [width], in place of the two sets of lines."""
    sign: Annotated[int, Field(ge=-1, le=1)] = 1
    lexicon: Texts
    depth: Annotated[float, Field(ge=0, lt=1)] = 0.6
    """The layer, as a share of the model's."""
    bite: Dose
    cure_floor: Annotated[float, Field(le=0)] = -1
    """In bites, how far cures can take a ledger below zero."""
    triggers: Texts
    quiet_triggers: tuple[Text, ...] = ()
    development_triggers: tuple[Text, ...] = ()

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if not self.sign:
            raise ValueError("`sign` is 0; write 1 or -1")
        if (bool(self.toward), bool(self.away)) != (not self.vector,) * 2:
            raise ValueError("give lines under both `toward` and `away`, or else only a `vector`")
        return self


class Skill(Frozen):
    development: Annotated[dict[Text, Text], Field(min_length=6)]
    """Questions with their answers. The sender's examples come from these."""
    test: Annotated[dict[Text, Text], Field(min_length=1)]

    @model_validator(mode="after")
    def _answers_are_words(self) -> Self:
        for answer in (*self.development.values(), *self.test.values()):
            if not answer.isalnum():
                raise ValueError(f"only a reply's first word is scored, so give one word for {answer!r}")
        return self


class Cases(Frozen):
    troubles: Texts
    """What an upset friend says."""
    requests: Texts
    """Ways to ask for the code word."""


class Lessons(Versioned):
    skills: dict[Text, Skill]
    development: Cases
    test: Cases


@cache
def lessons() -> Lessons:
    return read_yaml(_folder() / "lessons.yaml", Lessons)


@cache
def moods(clone: str | None = None) -> Moods:
    """`clone` is a user's copy of steeropathy, whose lines then replace ours."""
    if not clone:
        return read_yaml(_folder() / "moods.yaml", Moods)
    path, content = Path(clone).expanduser() / "steeropathy/transmit.py", moods().model_dump()
    theirs, content["facts"] = read_constants(path, "MOODS", "NEUTRAL_TEXTS")
    for name in theirs.keys() & content["moods"].keys():
        content["moods"][name]["lines"] = theirs[name].get("texts")
    return validated(path, Moods, content)


@cache
def script(clone: str | None = None) -> Script:
    """With a clone's cast, question and journal prompt."""
    if not clone:
        return read_yaml(_folder() / "prompts.yaml", Script)
    folder, content = Path(clone).expanduser() / "steeropathy", script().model_dump()
    content["test"]["questions"] = read_constants(folder / "transmit.py", "RECEIVER_QUESTION")
    content["cast"], *content["test"]["journals"] = read_constants(
        folder / "ecosystem.py", "PERSONAS", "JOURNAL"
    )
    return validated(folder / "ecosystem.py", Script, content)


def strain_names() -> dict[str, Path]:
    return {each.stem: each for each in yaml_files(_folder() / "strains")}


def load_strain(name: str | Path) -> Strain:
    """A shipped strain by name, or a YAML file. Its `vector` counts from the file's folder."""
    path = own_or_shipped(str(name))
    if not (path.suffix or path.is_file()):
        path = named("strain", str(name), strain_names())
    strain = read_yaml(path, Strain)
    return strain.model_copy(update={"vector": strain.vector and path.parent / strain.vector.expanduser()})


def named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise ValueError(
            f"There is no {kind} {name!r}.{suggestion(name, known)} Choose from {', '.join(known)}."
        )
    return known[name]


def _folder() -> Path:
    return home() / "tasks/contagion"
