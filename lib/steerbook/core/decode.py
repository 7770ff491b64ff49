"""Extends prompts a token at a time. Each row has its own edit, length and random stream."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from steerbook.core.attention import RowAttention
from steerbook.core.cuda import Inputs, Step, sent
from steerbook.core.edits import Request, Steering
from steerbook.core.network import Network

_GROUP = 256
_FREE_ROWS = 64  # up to here, a GPU's step takes as long as reading the weights
_WORTH_A_GRAPH = 6  # steps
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


class Stepper:
    """A batch's keys and values, and the step that extends them.

    Recording a step takes as long as replaying it ten times, so it may serve the next batch of its shape.
    """

    def __init__(self, network: Network, lengths: Sequence[int], new_tokens: int) -> None:
        self.network = network
        self.attention = RowAttention(lengths, new_tokens, network.device, static=bool(network.recorder))
        self._small = len(lengths) <= _FREE_ROWS
        self._recorded: tuple[Step, Steering, object] | None = None

    @property
    def worth_keeping(self) -> bool:
        """A large batch holds much memory, and sheds rows."""
        return self._small and self._recorded is not None

    def step(self, requests: Sequence[Request], layers: list[int], steps: int) -> Step:
        """From tokens, positions and by layer a push, to the logits and then the outputs of `layers`."""
        # A part covers either every generated token or none.
        steering = Steering([each.parts_at(len(each.tokens)) for each in requests])
        recorder, setting = self.network.recorder, (layers, self.network.addresses())
        if self._recorded and self._recorded[2] == setting and self._recorded[1].adopt(steering):
            return self._recorded[0]
        step, self._recorded = _step(self.network, steering, self.attention, layers), None
        if recorder and steps >= _WORTH_A_GRAPH:
            step = recorder.repeated(step)
            self._recorded = (step, steering, setting)
        return step


def decode(
    stepper: Stepper,
    rows: Sequence[Generation],
    logits: Tensor,
    stop: Collection[int],
    note: Callable[[dict[Generation, list[int]]], None],
    states: Sequence[dict[int, list[Tensor]]],
    feedback: Feedback | None = None,
) -> None:
    """After each step, `note` gets each row's new tokens so far, the stop token included.

    `logits` [rows, vocabulary] follow the prompts. Each step adds to a row's `states` the outputs [width] of
    the layers that these name.
    """
    network, attention = stepper.network, stepper.attention
    generators = [torch.Generator().manual_seed(row.seed) for row in rows]
    replies: list[list[int]] = [[] for _ in rows]
    held, layers, device = list(range(len(rows))), list(states[0]), network.device
    writing = dict(enumerate(held))  # by a row's place among those that the attention holds, its index
    choose, step = _chooser(rows, generators, device), None
    while True:
        chosen = choose(logits)
        for place, index in writing.items():
            replies[index].append(chosen[place])
        note(dict(zip(rows, replies, strict=True)))
        going = {
            index
            for index in writing.values()
            if replies[index][-1] not in stop and len(replies[index]) < rows[index].max_new_tokens
        }
        if not going:
            return

        # Another shape needs another graph, so on a GPU finished rows stay until there are many.
        idle = [place for place, index in enumerate(held) if index not in going]
        if idle and (not network.recorder or (len(held) > _FREE_ROWS and len(idle) >= len(going))):
            held = [held[place] for place in attention.drop(idle)]
            choose, step = _chooser([rows[at] for at in held], [generators[at] for at in held], device), None
        writing = {place: index for place, index in enumerate(held) if index in going}
        if step is None:
            left = max(rows[index].max_new_tokens - len(replies[index]) for index in going)
            step = stepper.step([rows[index].request for index in held], layers, left)

        inputs: Inputs = {
            "tokens": torch.tensor([replies[index][-1] for index in held]),
            "positions": torch.tensor([len(rows[at].request.tokens) + len(replies[at]) - 1 for at in held]),
        }
        if feedback:
            latest = {at: torch.stack([states[index][at][-1] for index in writing.values()]) for at in layers}
            for layer, push in feedback([rows[index].number for index in writing.values()], latest).items():
                inputs[layer] = push.new_zeros(len(held), push.shape[-1])
                inputs[layer][list(writing)] = push
        attention.advance()
        logits, *outputs = step({name: sent(each, device) for name, each in inputs.items()})
        for layer, hidden in zip(layers, outputs, strict=True):
            for place, index in writing.items():
                states[index][layer].append(hidden[place])


def _step(network: Network, steering: Steering, attention: RowAttention, layers: list[int]) -> Step:
    blocks = range(network.depth)

    def step(inputs: Inputs) -> list[Tensor]:
        steering.added = {layer: push for layer, push in inputs.items() if isinstance(layer, int)}
        taps: dict[int, list[Tensor]] = {layer: [] for layer in layers}
        tokens, positions = inputs["tokens"], inputs["positions"]
        logits = network.run(tokens, positions, blocks, None, attention, steering, True, taps)
        return [logits, *(hidden for [hidden] in taps.values())]

    return step


def _chooser(
    rows: Sequence[Generation], generators: Sequence[torch.Generator], device: torch.device
) -> Callable[[Tensor], list[int]]:
    """Each row's next token from logits [rows, vocabulary]. Only here does a step wait for the device."""
    pairs = [(place, token) for place, row in enumerate(rows) for token in row.banned]
    banned = tuple(sent(torch.tensor(pairs, dtype=torch.long).view(-1, 2), device).T)
    warm = [place for place, row in enumerate(rows) if row.temperature]
    places = sent(torch.tensor(warm), device)
    heats = sent(torch.tensor([rows[place].temperature for place in warm]), device)

    def choose(logits: Tensor) -> list[int]:
        if pairs:
            logits[banned] = -torch.inf
        tokens = logits.max(-1).indices
        if warm:
            tokens[places] = draw(logits[places], heats, [generators[place] for place in warm])
        return tokens.tolist()

    return choose


def draw(logits: Tensor, temperatures: Tensor, generators: Sequence[torch.Generator]) -> Tensor:
    """A token a row from softmax(logits / temperature): first a group of the vocabulary, then one within it.

    Each choice gets a random number, as in torch.multinomial, which over a whole vocabulary costs as much as
    the model's step. One number against a running sum would be cheaper still, but then rounding that
    differs between batches would often change the token. The generators are the CPU's on any device.
    """

    def race(chances: Tensor) -> Tensor:
        times = torch.stack([torch.empty(chances.shape[1]).exponential_(generator=g) for g in generators])
        return (chances / sent(times, chances.device)).argmax(1)

    chances = ((logits.float() - logits.amax(1, keepdim=True)) / temperatures[:, None]).softmax(1)
    groups = torch.nn.functional.pad(chances, (0, -chances.shape[1] % _GROUP)).unflatten(1, (-1, _GROUP))
    group = race(groups.sum(2))
    return group * _GROUP + race(groups[torch.arange(len(group), device=group.device), group])
