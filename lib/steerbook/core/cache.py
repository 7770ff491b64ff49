"""Keys, values and block outputs of tokens already computed, found by what led up to them.

A token's state depends on the tokens before it and on the edits applied to them. So tokens form a tree
whose edges are (token, parts on that token), and each node owns one slot of a fixed pool.
"""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from steerbook.core.cuda import sent
from steerbook.core.edits import Part

Slots = npt.NDArray[np.int64]
Edge = tuple[int, tuple[Part, ...]]
ROOT = -1


class TokenCache:
    """Work comes in waves. A slot used in the current wave is never evicted."""

    def __init__(self, capacity: int, layers: int) -> None:
        self._layers = layers
        self.reset(capacity)

    def reset(self, capacity: int) -> None:
        self.capacity = capacity
        self._children: dict[tuple[int, Edge], int] = {}
        self._key_of: dict[int, tuple[int, Edge]] = {}
        self._free = list(range(capacity - 1, -1, -1))
        self._wave = 0
        self._last_used = np.full(capacity, -1)
        self._has_keys = np.zeros((capacity, self._layers), dtype=bool)
        self._has_output = np.zeros((capacity, self._layers), dtype=bool)
        self._stores: dict[tuple[str, int], Tensor] = {}

    def begin_wave(self) -> None:
        self._wave += 1

    def room(self) -> int:
        return self.capacity - int(np.count_nonzero(self._last_used == self._wave))

    def walk(self, parent: int, edges: Iterable[Edge]) -> Slots:
        """The slots along a path from `parent`; missing nodes are made, empty."""
        path = []
        for edge in edges:
            slot = self._children.get((parent, edge))
            if slot is None:
                slot = self._children[parent, edge] = self._take()
                self._key_of[slot] = (parent, edge)
            self._last_used[slot] = self._wave
            path.append(slot)
            parent = slot
        return np.array(path, dtype=np.int64)

    def claim(self, path: Slots, layers: range) -> int:
        """The first position that lacks these layers. The caller must compute it and all after it."""
        ready = self._has_keys[path, layers.start : layers.stop].all(1) & self._has_output[path, layers[-1]]
        start = len(path) if ready.all() else int(ready.argmin())
        self._has_keys[path[start:], layers.start : layers.stop] = True
        self._has_output[path[start:], layers[-1]] = True
        return start

    def write(self, kind: str, layer: int, slots: Tensor, rows: Tensor) -> Tensor:
        """Store one row a slot, and return the whole store."""
        if (kind, layer) not in self._stores:
            self._stores[kind, layer] = rows.new_empty(self.capacity, *rows.shape[1:])
        return self._stores[kind, layer].index_copy_(0, slots, rows)

    def read(self, kind: str, layer: int, slots: Tensor | Slots) -> Tensor:
        store = self._stores[kind, layer]
        return store.index_select(0, sent(torch.as_tensor(slots), store.device))

    def _take(self) -> int:
        if not self._free:
            # A node is used whenever its children are, so the oldest wave leaves no orphan behind.
            oldest = self._last_used.min()
            assert oldest < self._wave, "the caller checks room() first"
            evicted = np.flatnonzero(self._last_used == oldest)
            self._has_keys[evicted] = self._has_output[evicted] = False
            self._free = evicted[::-1].tolist()
            for slot in self._free:
                del self._children[self._key_of.pop(slot)]
        return self._free.pop()
