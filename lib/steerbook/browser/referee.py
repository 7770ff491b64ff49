"""What the stage needs from a task of any kind: where it starts, and how it stands after each action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from steerbook.browser.reader import Observation
from steerbook.browser.tab import Start
from steerbook.browser.verifiers import Verdict


class AnyTask(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def category(self) -> str: ...
    @property
    def goal(self) -> str: ...
    @property
    def max_steps(self) -> int: ...
    @property
    def digest(self) -> str: ...


@dataclass(frozen=True)
class Neutral:
    """The verdict on a task that has no check."""

    strict: None = None
    lenient: None = None


@dataclass(frozen=True)
class Standing:
    """How a task stands at one moment. It holds for any episode that got there."""

    verdict: Callable[[int], Verdict | Neutral]
    """Takes the number of actions that did not execute, which no page sees."""
    facts: dict[str, Any]
    right: tuple[str, ...] = ()
    ended: bool = False
    """The page itself has ended the task."""


@dataclass(frozen=True)
class Referee:
    """For one go at a task, in one tab."""

    start: Start
    judge: Callable[[Observation], Standing]
    may_hang: bool = False
    """Whether a dead page is the site's doing and loses the task. Otherwise the machine is at fault."""
