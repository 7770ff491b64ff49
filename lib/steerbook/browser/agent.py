"""The model as a browser agent: it picks among a page's legal actions, or writes an action freely."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import torch
from torch import Tensor

from steerbook.browser.play import Turn
from steerbook.browser.prompt import AgentPrompt
from steerbook.core.edits import Edit
from steerbook.core.lab import Lab, Score

FREE_TEXT_TOKENS = 40


@dataclass(frozen=True)
class Question:
    turn: Turn
    prompt: AgentPrompt
    edit: Edit | None = None
    seed: int = 0

    @property
    def messages(self) -> list[dict[str, str]]:
        return self.prompt.messages(self.turn.view)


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

    def __post_init__(self) -> None:
        if not self.temperature >= 0:
            raise ValueError(f"temperature must be 0 or more, not {self.temperature!r}.")

    @cached_property
    def parameters(self) -> int:
        return int(self.lab.module.num_parameters())

    def decide(self, questions: Sequence[Question]) -> list[Choice]:
        prompts, edits = [each.messages for each in questions], [each.edit for each in questions]
        if self.free_text:
            seeds = [each.seed for each in questions]
            replies = self.lab.generate(prompts, edits, FREE_TEXT_TOKENS, self.temperature, seeds)
            return [Choice(reply.text, reply.prompt_tokens) for reply in replies]
        scores = self.lab.score(prompts, [each.turn.legal for each in questions], edits, end=True)
        return [self._pick(row, each.seed) for row, each in zip(scores, questions, strict=True)]

    def features(self, questions: Sequence[Question]) -> list[dict[int, float]]:
        """The active features at the token that decides, before any edit, strongest first.

        They are empty for a model with no SAE.
        """
        if not self.lab.dictionaries:
            return [{} for _ in questions]
        dictionary = self.lab.dictionary()
        readings = self.lab.read([each.messages for each in questions], last=1)
        activations = dictionary.encode(torch.cat([each[dictionary.layer] for each in readings]))
        values, ids = (each.tolist() for each in activations.topk(int((activations > 0).sum(1).max())))
        return [
            {feature: value for feature, value in zip(*row, strict=True) if value > 0}
            for row in zip(ids, values, strict=True)
        ]

    def _pick(self, scores: list[Score], seed: int) -> Choice:
        chances = choice_log_probabilities(scores)
        if self.temperature:
            tempered = ((chances - chances.max()) / self.temperature).softmax(0)
            picked = int(torch.multinomial(tempered, 1, generator=torch.Generator().manual_seed(seed)))
        else:
            picked = int(chances.argmax())
        return Choice(
            scores[picked].text,
            scores[picked].prompt_tokens,
            {score.text: chance for score, chance in zip(scores, chances.exp().tolist(), strict=True)},
            float(torch.tensor([score.total for score in scores]).exp().sum()),
        )


def choice_log_probabilities(scores: Sequence[Score]) -> Tensor:
    """The chance of each candidate when the model may only write tokens that lead to some candidate.

    Each token competes with the other legal tokens at its place. Plain total probability would favour the
    shortest action, which is `done`.
    """
    rivals: dict[tuple[int, ...], dict[int, Tensor]] = defaultdict(dict)
    for score in scores:
        for place, token in enumerate(score.tokens):
            rivals[score.tokens[:place]][token] = score.log_probabilities[place]
    totals = {prefix: torch.stack(list(each.values())).logsumexp(0) for prefix, each in rivals.items()}
    return torch.stack(
        [
            (
                each.log_probabilities
                - torch.stack([totals[each.tokens[:n]] for n in range(len(each.tokens))])
            ).sum()
            for each in scores
        ]
    )
