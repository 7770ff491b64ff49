"""Attention for tokens of many prompts in one flat row, with no padding.

The model hands each block's queries, keys and values to one of two objects here. `TreeAttention` serves
prompts, which share prefixes. `RowAttention` serves decoding, where each row adds one token a step.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from steerbook.core.cache import Slots, TokenCache
from steerbook.core.cuda import sent

IMPLEMENTATION = "steerbook"
_CALL_COST = 8192  # the fixed cost of one attention call, in query-key pairs
_CUDA_CALL_COST = 2**19
_ALIGNED = 16  # CUDA's fused kernel copies a mask whose rows are of another length than a multiple of this


@dataclass(frozen=True)
class Block:
    """How one block attends."""

    layer: int
    scale: float | None
    window: int | None
    softcap: float | None


class Attention(Protocol):
    def __call__(self, block: Block, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        """All are [tokens, heads, head width]; keys and values may have fewer heads."""
        ...


@dataclass(frozen=True)
class Run:
    """Tokens to compute: those from `start` on, of a path that holds one slot a position."""

    path: Slots
    start: int

    def __len__(self) -> int:
        return len(self.path) - self.start


class TreeAttention:
    """Each token sees the tokens before it on its path. Without a cache, slot i is token i of this pass."""

    def __init__(self, runs: Sequence[Run], cache: TokenCache | None, device: torch.device) -> None:
        self._cache = cache
        self._slots = sent(torch.from_numpy(np.concatenate([run.path[run.start :] for run in runs])), device)
        on_cpu = _CALL_COST * (4 if torch.is_grad_enabled() else 1)
        call_cost = _CUDA_CALL_COST if device.type == "cuda" else on_cpu
        self._groups = [_Group(group, device) for group in _grouped(runs, call_cost)]

    def __call__(self, block: Block, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        if self._cache is not None:
            keys = self._cache.write("keys", block.layer, self._slots, keys)
            values = self._cache.write("values", block.layer, self._slots, values)
        outputs = []
        for group, asking in zip(self._groups, queries.split([g.size for g in self._groups]), strict=True):
            inputs = (asking, keys.index_select(0, group.seen), values.index_select(0, group.seen))
            query, key, value = (each.transpose(0, 1)[None] for each in inputs)
            mask = group.mask(block.window, queries.dtype)
            outputs.append(_attend(block, query, key, value, mask)[0].transpose(0, 1))
        return torch.cat(outputs)


class RowAttention:
    """Holds each row's keys and values as [rows, heads, columns, head width], with prompts right-aligned.

    If `static`, the empty columns are masked and not cut off, so that every step has the same shapes.
    """

    def __init__(self, lengths: Sequence[int], new_tokens: int, device: torch.device, static: bool) -> None:
        self._device, self._static = device, static
        self._filled = max(lengths)
        self._columns = self._aligned(self._filled + new_tokens)
        self._first = self._filled - self._indices(lengths)
        self._newest = self._indices([self._filled - 1])
        self._stores: dict[tuple[str, int], Tensor] = {}
        self._masks: dict[int | None, Tensor] = {}

    def restart(self, lengths: Sequence[int], new_tokens: int) -> bool:
        """Empties itself for other rows, with every tensor in its place. False if they need another shape."""
        if (len(lengths), self._aligned(max(lengths) + new_tokens)) != (len(self._first), self._columns):
            return False
        self._filled = max(lengths)
        self._first.copy_(self._filled - self._indices(lengths))
        self._newest.fill_(self._filled - 1)
        for store in self._stores.values():
            store.zero_()  # a mask does not hide an infinity that an overdose left
        return True

    def _aligned(self, columns: int) -> int:
        return columns + -columns % _ALIGNED if self._static else columns

    def load(self, paths: Mapping[int, Slots], layers: range, cache: TokenCache) -> None:
        """Copy these rows' keys and values out of the cache."""
        places = [(row, self._filled + at) for row, path in paths.items() for at in range(-len(path), 0)]
        rows, columns = self._indices(places).T
        slots = self._indices(np.concatenate(list(paths.values())))
        for name in [(kind, layer) for kind in ("keys", "values") for layer in layers]:
            stored = cache.read(*name, slots)
            if name not in self._stores:
                shape = (len(self._first), stored.shape[1], self._columns, stored.shape[2])
                self._stores[name] = stored.new_zeros(shape)
            self._stores[name][rows, :, columns] = stored

    def advance(self) -> None:
        """Open the column of the next token."""
        self._filled += 1
        self._newest += 1
        self._masks.clear()

    def drop(self, rows: Iterable[int]) -> list[int]:
        """Last rows take the places of these, so that few are copied. Returns where each row was before."""
        order = list(range(len(self._first)))
        for row in sorted(rows, reverse=True):
            order[row] = order[-1]
            order.pop()
        moved = [row for row, before in enumerate(order) if row != before]
        targets, sources = self._indices([moved, [order[row] for row in moved]])
        for name, store in self._stores.items():
            store[targets, :, : self._filled] = store[sources, :, : self._filled]
            self._stores[name] = store[: len(order)]
        self._first = self._first[self._indices(order)]
        return order

    def _indices(self, numbers: npt.ArrayLike) -> Tensor:
        return sent(torch.from_numpy(np.array(numbers, dtype=np.int64)), self._device)

    def __call__(self, block: Block, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        seen = self._columns if self._static else self._filled
        key, value = (
            self._stores[kind, block.layer].index_copy_(2, self._newest, new[:, :, None])[:, :, :seen]
            for kind, new in [("keys", keys), ("values", values)]
        )
        if block.window not in self._masks:
            columns = torch.arange(seen, device=keys.device)
            first = self._first.clamp(min=self._newest + 1 - (block.window or seen))
            allowed = (columns >= first[:, None]) & (columns <= self._newest)
            self._masks[block.window] = _additive(allowed, keys.dtype)[:, None, None]
        # Heads that share a key head go in as extra queries, so that each key is read once.
        query = queries.unflatten(1, (keys.shape[1], -1))
        return _attend(block, query, key, value, self._masks[block.window]).flatten(1, 2)


class _Group:
    """Runs that share one attention call, over the union of their paths."""

    def __init__(self, runs: Sequence[Run], device: torch.device) -> None:
        seen = np.unique(np.concatenate([run.path for run in runs]))
        self.seen = sent(torch.from_numpy(seen), device)
        self.size = sum(map(len, runs))
        positions = np.empty((len(runs), len(seen)), dtype=np.int32)
        for own, run in zip(positions, runs, strict=True):
            own[:] = len(run.path)
            own[np.searchsorted(seen, run.path)] = np.arange(len(run.path))
        asking = np.concatenate([np.arange(run.start, len(run.path), dtype=np.int32) for run in runs])
        owners = np.repeat(np.arange(len(runs)), list(map(len, runs)))
        keys, queries, owner = (sent(torch.from_numpy(each), device) for each in (positions, asking, owners))
        # How many positions each key lies before each query; negative where it is not an ancestor.
        self._distance = queries[:, None] - keys.index_select(0, owner)
        self._masks: dict[int | None, Tensor] = {}

    def mask(self, window: int | None, dtype: torch.dtype) -> Tensor:
        if window not in self._masks:
            allowed = self._distance >= 0
            self._masks[window] = _additive(allowed & (self._distance < window) if window else allowed, dtype)
        return self._masks[window]


def _grouped(runs: Sequence[Run], call_cost: int) -> list[list[Run]]:
    """Neighbours join while the masked pairs that this adds cost less than another call."""
    groups: list[list[Run]] = []
    seen: set[int] = set()
    queries = 0
    for run in runs:
        own = set(run.path.tolist())
        unseen = len(own - seen)
        wasted = queries * unseen + len(run) * (len(seen) + unseen - len(own))
        if not groups or wasted > call_cost:
            groups.append([])
            seen, queries = set(), 0
        groups[-1].append(run)
        seen |= own
        queries += len(run)
    return groups


def _additive(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    return torch.zeros_like(allowed, dtype=dtype).masked_fill_(~allowed, -torch.inf)


def _attend(block: Block, query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    """All are [batch, heads, tokens, head width]."""
    # On a CPU, the fused kernel's backward pass takes twice as long as that of plain products.
    if block.softcap is None and not (query.requires_grad and query.device.type == "cpu"):
        if query.is_cuda and (sharing := query.shape[1] // key.shape[1]) > 1:
            # CUDA's fused kernel for masks wants a key head for each query head.
            key, value = (each.repeat_interleave(sharing, dim=1) for each in (key, value))
        return nn.functional.scaled_dot_product_attention(
            query, key, value, mask, scale=block.scale, enable_gqa=query.shape[1] != key.shape[1]
        )
    scaled = query * (block.scale or query.shape[-1] ** -0.5)
    stacked = scaled.unflatten(1, (key.shape[1], -1)).flatten(2, 3)  # heads that share a key head
    scores = (stacked @ key.mT).view(*query.shape[:3], -1)
    if block.softcap:
        scores = block.softcap * torch.tanh(scores / block.softcap)
    weights: Tensor = (scores + mask).softmax(-1)
    return (weights.view(*stacked.shape[:3], -1) @ value).view(query.shape)


def _from_transformers(
    module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: None, **options: Any
) -> tuple[Tensor, None]:
    block = Block(
        module.layer_idx, options.get("scaling"), options.get("sliding_window"), options.get("softcap")
    )
    attention: Attention = options["steerbook_attention"]
    return attention(block, *(each[0].transpose(0, 1) for each in (query, key, value)))[None], None


AttentionInterface.register(IMPLEMENTATION, _from_transformers)
