"""The pieces of work that games hand to the room. Equal pieces are done once."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from steerbook.core.edits import Edit
from steerbook.core.judge import Target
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
    lead: str = ""
    """Comes before the opening, and is no part of the text."""
    until: str | None = None
    """A regular expression. The text ends before its first match."""

    def text(self, reply: str) -> str:
        return (self.opening + (re.split(self.until, reply)[0] if self.until else reply)).strip()

    def prompt(self, reply: str = "") -> Prompt:
        """With the opening and `reply` left open, to be continued."""
        messages = [("system", self.persona)]
        for asked, answered in [*self.turns, (self.ask, (self.lead + self.opening + reply).rstrip())]:
            messages += [("user", asked), ("assistant", answered)]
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
class Link:
    """Pages with equal links are written together, and push their lens words into each other."""

    group: Hashable
    gain: float
    """The dose of an undamped push."""
    damping: float
    """The share of its strength that a word loses each time that it is sent."""
    scramble: int | None = None
    """A seed, by which every word is swapped for another on its way."""


@dataclass(frozen=True)
class Writing:
    speech: Speech
    edit_digest: str | None
    about: Target | None
    listening: Listening | None
    edit: Edit | None = field(compare=False)
    link: Link | None = None


class Draft(NamedTuple):
    text: str
    judged: float | None
    fluent: bool
    words: Mapping[str, float]
    mass: float | None
    heard: Mapping[str, float] | None = None


@dataclass(frozen=True)
class Weighing:
    speech: Speech
    options: tuple[str, ...]
    blank: Speech | None
    edit_digest: str | None = None
    edit: Edit | None = field(default=None, compare=False)
