"""The model as a browser agent: it picks among a page's legal actions, or writes an action freely."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import torch

from steerbook.browser.action_formats import read_action
from steerbook.browser.play import Turn
from steerbook.browser.prompt import AgentPrompt
from steerbook.core.choosing import Odds, weigh
from steerbook.core.edits import Edit
from steerbook.core.lab import Lab


@dataclass(frozen=True)
class Question:
    turn: Turn
    prompt: AgentPrompt
    edit: Edit | None = None
    seed: int = 0

    @property
    def messages(self) -> list[dict[str, str]]:
        return self.prompt.messages(self.turn.view)

    @property
    def most_tokens(self) -> int:
        """Of a reply that is written freely."""
        return 40 if self.prompt.actions == "brackets" else 96


@dataclass(frozen=True)
class Choice:
    reply: str
    prompt_tokens: int | None = None
    probabilities: dict[str, float] | None = None
    """Of each legal action; None for free text."""
    legal_share: float | None = None
    """The chance that the model, left to write freely, gives exactly a legal action: its fluency."""


class Decider(Protocol):
    @property
    def parameters(self) -> int | None: ...

    def decide(self, questions: Sequence[Question]) -> list[Choice]: ...


@dataclass(frozen=True)
class Agent:
    lab: Lab
    temperature: float = 0.0
    free_text: bool = False
    bound: float | None = None
    """The published clamp: each number of an edited state is cut off at plus and minus this."""

    def __post_init__(self) -> None:
        if not self.temperature >= 0:
            raise ValueError(f"temperature must be 0 or more, not {self.temperature!r}.")

    @cached_property
    def parameters(self) -> int:
        return int(self.lab.module.num_parameters())

    def decide(self, questions: Sequence[Question]) -> list[Choice]:
        prompts, edits = [each.messages for each in questions], [each.edit for each in questions]
        if self.bound is not None:
            edits = [each and each.bounded(self.bound) for each in edits]
        if self.free_text:
            tokens, seeds = [each.most_tokens for each in questions], [each.seed for each in questions]
            replies = self.lab.generate(prompts, edits, tokens, self.temperature, seeds)
            return [
                Choice(read_action(reply.text, each.prompt.actions), reply.prompt_tokens)
                for reply, each in zip(replies, questions, strict=True)
            ]
        odds = weigh(self.lab, prompts, [each.prompt.written(each.turn.legal) for each in questions], edits)
        return [
            self._pick(replace(row, replies=each.turn.legal), each.seed)
            for row, each in zip(odds, questions, strict=True)
        ]

    def features(self, questions: Sequence[Question]) -> list[dict[int, float]]:
        """The active features at the token that decides, before any edit, strongest first.

        They are empty for a model with no SAE.
        """
        if not (questions and self.lab.dictionaries):
            return [{} for _ in questions]
        dictionary = self.lab.dictionary()
        readings = self.lab.read([each.messages for each in questions], last=1)
        return dictionary.active(torch.cat([each[dictionary.layer] for each in readings]))

    def _pick(self, odds: Odds, seed: int) -> Choice:
        reply, chances = odds.best, odds.log_chances
        if self.temperature:
            tempered = ((chances - chances.max()) / self.temperature).softmax(0)
            generator = torch.Generator().manual_seed(seed)
            reply = odds.replies[int(torch.multinomial(tempered, 1, generator=generator))]
        probabilities = dict(zip(odds.replies, chances.exp().tolist(), strict=True))
        return Choice(reply, odds.prompt_tokens, probabilities, float(odds.free_chances.sum()))
