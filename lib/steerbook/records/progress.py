"""Progress as plain text, which reads the same in JupyterLab, a terminal and an executed copy."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Sequence[T], size: int, what: str) -> Iterator[Sequence[T]]:
    """`items` in batches of `size`, with the time left."""
    with tqdm(total=len(items), desc=what, unit="", mininterval=5, delay=5, leave=False) as bar:
        for start in range(0, len(items), size):
            yield (batch := items[start : start + size])
            bar.update(len(batch))
