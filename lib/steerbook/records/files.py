"""Files that appear whole or not at all, so that a stopped run leaves nothing half written."""

import gzip
import json
import re
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def file_name(text: str) -> str:
    """Any name, such as a policy's path and function, as part of a file's name."""
    return re.sub(r"[^\w-]+", "_", text)[:60]


def write_atomically(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_rows(path: Path, header: Mapping[str, Any], rows: Iterable[Mapping[str, Any]]) -> None:
    """Compressed JSON lines. The first line is the header, which holds the format's version."""
    lines = "".join(json.dumps(line, allow_nan=False) + "\n" for line in [header, *rows])
    write_atomically(path, gzip.compress(lines.encode(), mtime=0))  # the same rows give the same bytes


def read_rows(path: Path, version: int) -> tuple[Row, list[Row]]:
    with _reading(path):
        header, *rows = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return _checked(header, path, version), rows


def read_lines(path: Path, version: int) -> list[Row]:
    """Plain JSON lines, each of which holds the format's version."""
    with _reading(path):
        lines = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    return [_checked(line, path, version) for line in lines]


def read_json(path: Path, version: int) -> Row:
    with _reading(path):
        content = json.loads(path.read_bytes())
    return _checked(content, path, version)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise ValueError(f"{path} is damaged ({error}). Move it away and run the notebook again.") from None


def _checked(header: Any, path: Path, version: int) -> Row:
    found = header.get("format") if isinstance(header, dict) else None
    if found != version:
        raise ValueError(
            f"{path} has format {found!r}, and this steerbook reads format {version}. "
            "Upgrade steerbook, or move the file away."
        )
    return dict(header)
