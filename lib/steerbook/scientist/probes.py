"""The local model writes probe texts from a description alone, after a few worked examples."""

import random
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from steerbook.core.lab import Lab
from steerbook.records.paths import home
from steerbook.records.shards import digest
from steerbook.records.yaml_file import read_yaml

TEMPERATURE, NEW_TOKENS = 0.8, 28
_ANYTHING = "Text written in English, on any subject."


class _Examples(BaseModel):
    format: Literal["1"]
    examples: list[dict[str, str]]
    everyday: list[str]


class Writer:
    """The unsteered model and nothing else: an agent that holds one needs its tools to see the SAE."""

    def __init__(self, lab: Lab) -> None:
        self._generate, self._score = lab.generate, lab.score
        self._file = read_yaml(home() / "tasks/prompts/scientist-probes.yaml", _Examples)
        self.everyday = self._file.everyday
        self.digest = digest([self._file.model_dump(), TEMPERATURE, NEW_TOKENS])

    def sentences(self, subjects: Sequence[str], rng: random.Random) -> list[str]:
        """One about each subject."""
        return self._complete("sentence", subjects, NEW_TOKENS, rng)

    def neighbours(self, subject: str, count: int, rng: random.Random) -> list[str]:
        """Subjects that are near this one but not the same. A small model often misses."""
        return self._complete("neighbour", [subject] * count, NEW_TOKENS // 2, rng)

    def likeness(self, subject: str, texts: Sequence[str]) -> list[float]:
        """How many nats likelier each text is as an example of the subject than as one of anything."""
        if not texts:
            return []
        prompts = [self._prompt("sentence", each) for each in (subject, _ANYTHING)]
        told, untold = self._score(prompts, [f" {' '.join(text.split())}" for text in texts], chat=False)
        return [own.total - plain.total for own, plain in zip(told, untold, strict=True)]

    def _complete(self, field: str, subjects: Sequence[str], tokens: int, rng: random.Random) -> list[str]:
        prompts, seeds = (
            [self._prompt(field, each) for each in subjects],
            [rng.getrandbits(32) for _ in subjects],
        )
        replies = self._generate(prompts, None, tokens, TEMPERATURE, seeds, chat=False)
        lines = [each.text.strip().partition("\n")[0] for each in replies]
        return [line or subject for line, subject in zip(lines, subjects, strict=True)]

    def _prompt(self, field: str, subject: str) -> str:
        # Raw text, since a small chat model answers a request for another language in English.
        label = {"sentence": "Example sentence", "neighbour": "A different subject"}[field]
        shown = "".join(
            f"Subject: {each['subject']}\n{label}: {each[field]}\n\n" for each in self._file.examples
        )
        return f"{shown}Subject: {' '.join(subject.split())}\n{label}:"
