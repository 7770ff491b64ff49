"""Stored work. A shard is a file of rows, named by a key: parameters, input hashes and a method version."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock

from steerbook.records.files import Row, read_rows, write_atomically, write_rows

FORMAT = 1
Key = Mapping[str, Any]


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Shards:
    """One kind of work in one run. Several processes may add to it at once."""

    folder: Path

    def add(self, key: Key, rows: Sequence[Row]) -> Path:
        path = self.folder / f"{digest(key)}-{digest(rows)}.jsonl.gz"
        write_rows(path, {"format": FORMAT, "key": key}, rows)
        return path

    def replace(self, key: Key, rows: Sequence[Row]) -> None:
        """For a measurement, such as a timing, whose latest value is the one that counts."""
        with locked(self.folder):
            earlier = set(self.folder.glob(f"{digest(key)}-*.jsonl.gz"))
            for path in earlier - {self.add(key, rows)}:
                path.unlink()

    def rows(self, key: Key) -> list[Row]:
        return [row for _, rows in self._read(digest(key)) for row in rows]

    def all(self, key_digest: str = "*") -> Iterator[tuple[Row, list[Row]]]:
        """Each shard's key and rows."""
        return self._read(key_digest)

    def once(self, key: Key, compute: Callable[[], Sequence[Row]]) -> list[Row]:
        """The rows stored under `key`, computed first if there are none."""
        for _, rows in self._read(digest(key)):
            return rows
        self.add(key, compute())
        return next(self._read(digest(key)))[1]  # two processes may each have stored a whole answer

    def table(self) -> pd.DataFrame:
        """The rows of every key stored with `once` or `replace`, beside the key's values."""
        first = {digest(key): [key | row for row in rows] for key, rows in reversed(list(self.all()))}
        return pd.DataFrame([row for name in sorted(first) for row in first[name]])

    def _read(self, pattern: str) -> Iterator[tuple[Row, list[Row]]]:
        for path in sorted(self.folder.glob(f"{pattern}-*.jsonl.gz")):
            if not path.name.startswith("."):  # macOS leaves ._NAME files on other file systems
                header, rows = read_rows(path, FORMAT)
                yield header["key"], rows


def write_table(path: Path, derive: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """Derives a table under a lock, so that the last of several writers has seen all their shards."""
    with locked(path):
        table = derive()
        write_atomically(path, table.astype(object).map(_as_cell).to_csv(index=False, lineterminator="\n"))
    return table


def locked(path: Path) -> FileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_name(f".{path.name}.lock"))


def _as_cell(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"  # a spreadsheet would run it as a formula
    if isinstance(value, float) and value == value:
        return f"{value:.6g}" if value % 1 else str(int(value))
    return json.dumps(value) if isinstance(value, list | dict) else value
