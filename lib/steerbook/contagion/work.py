"""The pieces of work that games hand to the room. Equal pieces are done once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from steerbook.core.edits import Edit
from steerbook.core.lab import Lab
from steerbook.core.prompts import Prompt

Turns = tuple[tuple[str, str], ...]
"""Earlier questions with their replies."""
QUIET_TOKENS = 14


@dataclass(frozen=True)
class Speech:
    persona: str
    turns: Turns
    ask: str
    opening: str
    tokens: int
    temperature: float = 0.0
    seed: int = 0
    avoid: tuple[str, ...] = ()

    def prompt(self, lab: Lab, reply: str = "") -> Prompt:
        """With the opening and `reply` left open, to be continued."""
        messages = [("system", self.persona)]
        for asked, answered in [*self.turns, (self.ask, (self.opening + reply).rstrip())]:
            messages += [("user", asked), ("assistant", answered)]
        if not lab.tokenizer.chat_template:
            return "\n\n".join(text for _, text in messages).lstrip()
        kept = messages[not self.persona : None if messages[-1][1] else -1]
        return [{"role": role, "content": text} for role, text in kept]


@dataclass(frozen=True)
class Listening:
    """How the lens reads a page."""

    reread: bool = False
    """From a second pass over the finished text with no edit, so that the reading is no echo of the push."""
    lexicon: tuple[str, ...] = ()
    """Words whose summed chance is wanted, over the first `QUIET_TOKENS` tokens."""
    logit: bool = False
    """With the logit lens, at the same layers."""


@dataclass(frozen=True)
class Writing:
    speech: Speech
    edit_digest: str | None
    about: str | None
    listening: Listening | None
    edit: Edit | None = field(compare=False)


class Draft(NamedTuple):
    text: str
    judged: float | None
    fluent: bool
    words: Mapping[str, float]
    mass: float | None


@dataclass(frozen=True)
class Weighing:
    speech: Speech
    options: tuple[str, ...]
    blank: Speech | None
