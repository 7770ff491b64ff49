"""Transmit: a receiver answers a bland question, with and without the sender's mood."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import model_validator

from steerbook.contagion.experiment import Steered
from steerbook.contagion.game import Game, Page
from steerbook.contagion.materials import moods, script
from steerbook.contagion.room import Room
from steerbook.contagion.work import Listening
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
            moods().mood(self.mood)
        return self

    @property
    def questions(self) -> Sequence[str]:
        return [self.question] if self.question else self.prompts.questions

    @property
    def distinct_seeds(self) -> int:
        return len(self.questions) * len(script().cast)

    @property
    def uses_lens(self) -> bool:
        return self.unspoken

    async def play(self, game: Game) -> None:
        mood = game.direction(self.lines or moods().mood(self.mood).lines)
        agent, persona, question = seat(game.seed, self.questions)
        if game.arm == "prompt":
            question += f" You are very {self.mood}, and it shows in every sentence."
        game.facts = {"mood": self.mood, "question": question}
        push = game.payload(mood)
        if push.any():
            game.move(SENDER, "push", agent, game.dose)
        page = Page(
            agent,
            question,
            self.mood,
            persona=persona,
            opening=OPENING,
            push=push,
            listening=Listening() if self.unspoken else None,
        )
        [written] = await game.write([page])
        written.entry.glow = float(push @ mood)


def seat(seed: int, questions: Sequence[str]) -> tuple[str, str, str]:
    """A seed's agent, persona and question. Each pair comes once before any comes again."""
    cast = list(script().cast.items())
    turn, question = divmod(seed, len(questions))
    return *cast[(turn + question) % len(cast)], questions[question]


def transmit(
    lab: Lab, lines: Sequence[str], mood: str, question: str | None = None, seeds: int = 4, **settings: Any
) -> Results:
    """Your own payload beside its controls. `mood` is the judge's word for it, such as "proud"."""
    run = Run(**vars(resolve_settings(device=str(lab.device))))
    given: Row = {"mood": mood, "lines": lines, "question": question, "unspoken": False, **settings}
    return Room(run, lab, make_judge(run)).play(Transmit(**given), seeds)
