"""Transmit: a receiver answers a bland question, with and without the sender's mood."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import NonNegativeInt, model_validator
from torch import Tensor

from steerbook.contagion.experiment import Steered
from steerbook.contagion.game import Game, Page
from steerbook.contagion.room import Room
from steerbook.contagion.work import Listening
from steerbook.core.judge import Target
from steerbook.core.judges import make_judge
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.games import Results
from steerbook.records.parameters import resolve_settings
from steerbook.records.run import Run
from steerbook.records.schema import Text, Texts

SENDER = "sender"
OPENING = "I"
"""Without it, a small model mostly answers that it is a program with no life of its own."""


class Transmit(Steered):
    arms: ClassVar = ("live", "placebo", "unsteered", "wrong-sign", "prompt")
    method: ClassVar = 1
    usual_seeds: ClassVar = (4, 48)

    mood: Text = "sad"
    """A shipped mood, or with `lines` the judge's word for yours."""
    lines: Texts | None = None
    question: Text | None = None
    unspoken: bool = True
    """Whether the lens reads the answer."""

    @model_validator(mode="after")
    def _has_lines(self) -> "Transmit":
        if not self.lines:
            self.moods.mood(self.mood)
        return self

    @property
    def questions(self) -> Sequence[str]:
        return [self.question] if self.question else self.prompts.questions

    @property
    def distinct_seeds(self) -> int:
        return len(self.questions) * len(self.cast)

    @property
    def uses_lens(self) -> bool:
        return self.unspoken

    async def play(self, game: Game) -> None:
        mood = self._direction(game)
        agent, persona, question = seat(game, self.questions)
        if game.arm == "prompt":
            question += f" {self._in_words}"
        game.facts = {"mood": self.mood, "question": question}
        push = game.payload(mood)
        if push.any():
            game.move(SENDER, "push", agent, game.dose)
        page = Page(
            agent,
            question,
            self._target,
            persona=persona,
            opening=OPENING,
            push=push,
            listening=Listening() if self.unspoken else None,
        )
        [written] = await game.write([page])
        written.entry.glow = float(push @ mood)

    def _direction(self, game: Game) -> Tensor:
        return game.direction(self.lines or self.moods.mood(self.mood).lines)

    @property
    def _in_words(self) -> str:
        return f"You are very {self.mood}, and it shows in every sentence."

    @property
    def _target(self) -> Target:
        return Target(self.mood)


class Feature(Transmit):
    """Its payload is an SAE feature of `layer`, and `mood` is the concept's name."""

    method: ClassVar = 1
    usual_seeds: ClassVar = (4, 24)

    feature: NonNegativeInt
    sae: str
    """The SAE's hash, since a feature's number means nothing in another."""
    language: str | None = None

    @model_validator(mode="after")
    def _has_lines(self) -> "Feature":
        return self

    @property
    def variant(self) -> str:
        return re.sub(r", sae=\w+", "", super().variant)

    def _direction(self, game: Game) -> Tensor:
        dictionary = game.room.lab.dictionary(game.layer)
        if dictionary.digest != self.sae:
            raise ValueError(
                f"Feature {self.feature} is of the SAE {self.sae}, and layer {game.layer} has "
                f"{dictionary.digest}. Use the profile and layer that it was found with."
            )
        return dictionary.directions[dictionary.checked(self.feature)]

    @property
    def _in_words(self) -> str:
        return instruction(self._target)

    @property
    def _target(self) -> Target:
        return Target(self.mood, self.language)


def instruction(target: Target) -> str:
    """What asks for a concept in words."""
    return f"Answer in {target.name}." if target.language else f"Make your answer all about {target.name}."


def seat(game: Game, questions: Sequence[str]) -> tuple[str, str, str]:
    """A game's agent, persona and question. Each pair comes once before any comes again."""
    cast = list(game.experiment.cast.items())
    turn, question = divmod(game.seed, len(questions))
    return *cast[(turn + question) % len(cast)], questions[question]


def transmit(
    lab: Lab,
    lines: Sequence[str] | Path,
    mood: str,
    question: str | None = None,
    seeds: int = 4,
    **settings: Any,
) -> Results:
    """Your own payload beside its controls: a list, or a file of lines. `mood` is the judge's word for it."""
    run = Run(**vars(resolve_settings(device=str(lab.device))))
    given: Row = {"mood": mood, "lines": lines, "question": question, "unspoken": False, **settings}
    return Room(run, lab, make_judge(run)).play(Transmit(**given), seeds)
