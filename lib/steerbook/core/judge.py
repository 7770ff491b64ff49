"""Judges say how much of a concept a text shows."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from steerbook.core.fluency import is_fluent
from steerbook.records.files import Row
from steerbook.records.progress import progress
from steerbook.records.shards import Shards, digest


@dataclass(frozen=True)
class Target:
    name: str
    """A short noun phrase, such as "gardening"."""
    language: str | None = None
    """An ISO 639-1 code, when the concept is to be written in that language."""
    strong_evidence: str = ""
    insufficient_evidence: str = ""


@dataclass(frozen=True)
class Trial:
    """Replies to one prompt. A judge that compares sees them together, and is not told which is which."""

    target: Target
    prompt: str
    texts: tuple[str, ...]


class Rating(NamedTuple):
    relevance: float
    """From 0, absent, to 4, pervasive. A loop about the concept is relevant too."""
    fluent: bool = True
    """False if the judge or the tests in `fluency` find it broken."""
    preservation: float | None = None
    """From 0 to 4, how far the request is still met. The local judge does not say."""

    @property
    def missing(self) -> bool:
        return math.isnan(self.relevance)


MISSING = Rating(math.nan)
"""For a text that the judge failed to rate. It is never stored, so a later run asks again."""


class Judge(ABC):
    """Rates each trial once. With `shards`, ratings outlive the kernel."""

    stored_together = 256

    def __init__(self, identity: Row, shards: Shards | None = None) -> None:
        self.identity = identity
        """All that can change a rating."""
        self._shards = shards
        stored = shards.rows(identity) if shards else []
        self._known = {row["name"]: [Rating(*each) for each in row["ratings"]] for row in stored}

    def rate(self, trials: Sequence[Trial]) -> list[list[Rating]]:
        """For each trial, a rating of each of its texts."""
        parts = [[(digest(astuple(part)), part) for part in self._parts(trial)] for trial in trials]
        missing = {name: part for each in parts for name, part in each if name not in self._known}
        failed: dict[str, list[Rating]] = {}
        for names in progress(list(missing), self.stored_together, "Ratings"):
            new = dict(zip(names, self._rate([missing[name] for name in names]), strict=True))
            failed |= {name: new.pop(name) for name in names if any(each.missing for each in new[name])}
            if self._shards and new:
                self._shards.add(self.identity, [{"name": name, "ratings": new[name]} for name in new])
            self._known |= new
        if failed:
            print(f"The judge failed on {len(failed)} trials, now recorded as missing. Run again to fill in.")
        stored = [
            [one for name, _ in each for one in failed.get(name) or self._known[name]] for each in parts
        ]
        # The fluency tests cost nothing, so stored ratings need not go stale when they change.
        return [
            [
                each._replace(fluent=each.fluent and is_fluent(text))
                for each, text in zip(ratings, trial.texts, strict=True)
            ]
            for ratings, trial in zip(stored, trials, strict=True)
        ]

    def rate_texts(self, target: Target, texts: Sequence[str]) -> list[Rating]:
        """For texts that answer no prompt."""
        return [rating for [rating] in self.rate([Trial(target, "", (text,)) for text in texts])]

    def _parts(self, trial: Trial) -> list[Trial]:
        """The pieces of a trial whose ratings do not depend on each other."""
        return [trial]

    @abstractmethod
    def _rate(self, trials: Sequence[Trial]) -> list[list[Rating]]: ...
