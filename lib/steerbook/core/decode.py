"""Extends prompts a token at a time. Each row has its own edit, length and random stream."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from steerbook.core.attention import RowAttention
from steerbook.core.edits import Request, Steering
from steerbook.core.network import Network

_GROUP = 256
Feedback = Callable[[list[int], dict[int, Tensor]], Mapping[int, Tensor]]
"""Given the numbers of the rows that are still writing, and by layer the states [rows, width] behind their
latest tokens, it says by layer what to add [rows, width] while those tokens are read."""


@dataclass(frozen=True)
class Generation:
    request: Request
    max_new_tokens: int
    temperature: float = 0.0
    seed: int = 0
    banned: tuple[int, ...] = ()
    """Tokens that this row may not write."""
    number: int = 0
    """What a `Feedback` knows it by."""


def decode(
    network: Network,
    rows: Sequence[Generation],
    logits: Tensor,
    attention: RowAttention,
    stop: Collection[int],
    note: Callable[[dict[Generation, list[int]]], None],
    states: Sequence[dict[int, list[Tensor]]],
    feedback: Feedback | None = None,
) -> None:
    """After each step, `note` gets each row's new tokens so far, the stop token included.

    `logits` [rows, vocabulary] follow the prompts. Each step adds to a row's `states` the outputs [width] of
    the layers that these name.
    """
    generators = [torch.Generator(network.device).manual_seed(row.seed) for row in rows]
    replies: list[list[int]] = [[] for _ in rows]
    active = list(range(len(rows)))
    steering = None
    while True:
        for place, index in enumerate(active):
            if rows[index].banned:
                logits[place, list(rows[index].banned)] = -torch.inf
        greedy = logits.max(-1).indices.tolist()
        for place, index in enumerate(active):
            heat = rows[index].temperature
            replies[index].append(draw(logits[place], heat, generators[index]) if heat else greedy[place])
        note(dict(zip(rows, replies, strict=True)))
        for place, index in reversed(list(enumerate(active))):
            if replies[index][-1] in stop or len(replies[index]) == rows[index].max_new_tokens:
                attention.drop(place)
                active[place] = active[-1]
                active.pop()
                steering = None
        if not active:
            return

        requests = [rows[index].request for index in active]
        # A part covers either every generated token or none, so only a change of rows changes this.
        steering = steering or Steering([each.parts_at(len(each.tokens)) for each in requests])
        if feedback:
            latest = {at: torch.stack([states[index][at][-1] for index in active]) for at in states[0]}
            steering.added = feedback([rows[index].number for index in active], latest)
        positions = [len(each.tokens) + len(replies[active[0]]) - 1 for each in requests]
        tokens = [replies[index][-1] for index in active]
        attention.advance()
        taps: dict[int, list[Tensor]] = {layer: [] for layer in states[0]}
        logits = network.run(tokens, positions, range(network.depth), None, attention, steering, True, taps)
        for layer, [hidden] in taps.items():
            for index, state in zip(active, hidden, strict=True):
                states[index][layer].append(state)


def draw(logits: Tensor, temperature: float, generator: torch.Generator) -> int:
    """A token from softmax(logits / temperature): first a group of the vocabulary, then one within it.

    torch.multinomial takes a random number for each choice, which over a whole vocabulary costs as much as
    the model's step. One number against a running sum would be cheaper still, but then rounding that
    differs between batches would often change the token.
    """
    chances = ((logits.float() - logits.max()) / temperature).softmax(-1)
    groups = torch.nn.functional.pad(chances, (0, -len(chances) % _GROUP)).view(-1, _GROUP)
    group = int(torch.multinomial(groups.sum(1), 1, generator=generator))
    return group * _GROUP + int(torch.multinomial(groups[group], 1, generator=generator))
