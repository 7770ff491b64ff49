"""Differentiable scores of fixed prompts. The blocks below the edit ran once, and their output is kept."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

import numpy as np
import torch
from torch import Tensor

from steerbook.core.attention import Run, TreeAttention
from steerbook.core.edits import Part, Request, Steering
from steerbook.core.network import Network

Candidates = Sequence[tuple[int, ...]]
Placed = tuple[tuple[Part, range], ...]
_ROOT = -1


class UpperHalf:
    """Holds one state for each distinct token in its context, so prompts share their prefixes."""

    def __init__(self, network: Network, layer: int, lock: AbstractContextManager[object]) -> None:
        self.layer = layer
        self._network, self._lock = network, lock
        self._nodes: dict[tuple[int, int], int] = {}
        self._states: list[Tensor] = []
        self._rows: dict[int, tuple[tuple[int, ...], Candidates, list[list[int]]]] = {}

    def add(
        self, row: int, prompt: tuple[int, ...], candidates: Candidates, outputs: Sequence[Tensor]
    ) -> None:
        """outputs[i] is the block's output on the prompt and all but the last token of candidates[i]."""
        paths = []
        for candidate, output in zip(candidates, outputs, strict=True):
            known, path = len(self._nodes), [_ROOT]
            for token in prompt + candidate[:-1]:
                path.append(self._nodes.setdefault((path[-1], token), len(self._nodes)))
            self._states += output[len(output) - (len(self._nodes) - known) :].clone()
            paths.append(path[1:])
        self._rows[row] = (prompt, candidates, paths)

    @property
    def states(self) -> Tensor:
        """The block's unedited output for every distinct token: [tokens, width]."""
        return torch.stack(self._states)

    def scores(self, edits: Mapping[int, Placed]) -> list[list[Tensor]]:
        """For each row under its edit, each candidate's log-probabilities, with their graph.

        All rows go in one pass that reads no cached key, so gradients reach every token.
        """
        places: dict[tuple[int, ...], int] = {}
        nodes: list[int] = []
        positions: list[int] = []
        covering: list[tuple[Part, ...]] = []
        runs: list[Run] = []
        predicting: list[int] = []
        for row, placed in edits.items():
            prompt, _, paths = self._rows[row]
            request = Request(prompt, placed)
            for path in paths:
                known, walked = len(nodes), [_ROOT]
                for position, node in enumerate(path):
                    parts = request.parts_at(position)
                    # Identity, not equality: equal parts may each want a gradient of their own.
                    walked.append(places.setdefault((walked[-1], node, *map(id, parts)), len(places)))
                    if walked[-1] == len(nodes):
                        nodes.append(node)
                        positions.append(position)
                        covering.append(parts)
                if len(nodes) > known:
                    runs.append(Run(np.array(walked[1:]), len(path) - (len(nodes) - known)))
                predicting += walked[len(prompt) :]

        network, hidden = self._network, torch.stack([self._states[node] for node in nodes])
        candidates = [self._rows[row][1] for row in edits]
        needed, inverse = np.unique(predicting, return_inverse=True)
        targets = [token for row in candidates for candidate in row for token in candidate]
        with self._lock:
            if above := range(self.layer + 1, network.depth):
                attention = TreeAttention(runs, None, network.device)
                hidden = network.run(
                    [0] * len(nodes), positions, above, hidden, attention, Steering(covering)
                )
            on_needed = [covering[place] for place in needed]
            flat = network.log_probabilities(hidden[needed], on_needed, inverse.tolist(), targets)
        pieces = iter(flat.split([len(candidate) for row in candidates for candidate in row]))
        return [[next(pieces) for _ in row] for row in candidates]
