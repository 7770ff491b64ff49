"""The model picks among given replies. Each token competes only with the others that lead to a reply."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from steerbook.core.edits import Edit
from steerbook.core.lab import Lab, Score
from steerbook.core.prompts import Prompt

NEGLIGIBLE = 3e-4
_TOGETHER = 48  # few enough prompts that the second pass finds them all in the cache


@dataclass(frozen=True)
class Odds:
    replies: list[str]
    log_chances: Tensor
    """Of each reply, when the model may write nothing else."""
    free_chances: Tensor
    """Of each reply, when the model writes freely. One under `NEGLIGIBLE` may count as 0."""
    prompt_tokens: int

    @property
    def best(self) -> str:
        return self.replies[int(self.log_chances.argmax())]


def weigh(
    lab: Lab, prompts: Sequence[Prompt], replies: Sequence[Sequence[str]], edits: Sequence[Edit | None]
) -> list[Odds]:
    """The choice is settled where each reply parts from the others, so only likely ones are read further."""
    odds = []
    for start in range(0, len(prompts), _TOGETHER):
        some = slice(start, start + _TOGETHER)
        requests, texts, tokens = lab.scoring(prompts[some], replies[some], edits[some], chat=True, end=True)
        stems = list(map(_stems, tokens))
        first = lab.engine.score(requests, stems)
        likely = [torch.stack([each.sum() for each in row]).exp() >= NEGLIGIBLE for row in first]
        read_on = [
            [whole if keep else whole[:1] for whole, keep in zip(*row, strict=True)]
            for row in zip(tokens, likely, strict=True)
        ]
        for row, second in enumerate(lab.engine.score(requests, read_on)):
            chances = choice_log_probabilities(list(map(Score, texts[row], stems[row], first[row])))
            free = torch.stack([each.sum() for each in second]).exp() * likely[row]
            odds.append(Odds(list(texts[row]), chances, free, len(requests[row].tokens)))
    return odds


def _stems(replies: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Each reply up to the first token that no other shares."""
    sharing = Counter(each[:length] for each in replies for length in range(1, len(each) + 1))
    return [each[: 1 + sum(sharing[each[:end]] > 1 for end in range(1, len(each)))] for each in replies]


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
