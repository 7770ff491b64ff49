"""Batches for models that pad their inputs."""

import math
from collections.abc import Iterator, Sequence


def like_lengths(
    lengths: Sequence[int], rows: float = math.inf, tokens: float = math.inf
) -> Iterator[list[int]]:
    """Indices, shortest first. A batch ends at `rows`, or once it holds over `tokens` with its padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) == rows or len(batch) * lengths[index] > tokens):
            yield batch
            batch = []
        batch.append(index)
    yield from [batch] if batch else []
