"""Extends prompts a token at a time. Each row has its own edit, length and random stream."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from steerbook.core.attention import RowAttention
from steerbook.core.edits import Request, Steering
from steerbook.core.network import Network


@dataclass(frozen=True)
class Generation:
    request: Request
    max_new_tokens: int
    temperature: float = 0.0
    seed: int = 0


def decode(
    network: Network,
    rows: Sequence[Generation],
    logits: Tensor,
    attention: RowAttention,
    stop: Collection[int],
) -> list[list[int]]:
    """New tokens for each row, the stop token included. `logits` [rows, vocabulary] follow the prompts."""
    generators = [torch.Generator(network.device).manual_seed(row.seed) for row in rows]
    replies: list[list[int]] = [[] for _ in rows]
    active = list(range(len(rows)))
    steering = None
    while True:
        greedy = logits.argmax(-1).tolist()
        for place, index in enumerate(active):
            if temperature := rows[index].temperature:
                chances = (logits[place].float() / temperature).softmax(-1)
                replies[index].append(_draw(chances, generators[index]))
            else:
                replies[index].append(greedy[place])
        for place, index in reversed(list(enumerate(active))):
            if replies[index][-1] in stop or len(replies[index]) == rows[index].max_new_tokens:
                attention.drop(place)
                active[place] = active[-1]
                active.pop()
                steering = None
        if not active:
            return replies

        requests = [rows[index].request for index in active]
        # A part covers either every generated token or none, so only a change of rows changes this.
        steering = steering or Steering([each.parts_at(len(each.tokens)) for each in requests])
        positions = [len(each.tokens) + len(replies[active[0]]) - 1 for each in requests]
        tokens = [replies[index][-1] for index in active]
        attention.advance()
        logits = network.run(tokens, positions, range(network.depth), None, attention, steering, logits=True)


def _draw(chances: Tensor, generator: torch.Generator) -> int:
    return int(torch.multinomial(chances, 1, generator=generator))
