"""Reads text and CSV files as editors and spreadsheets save them."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

LARGEST_FILE = 10**7
"""In bytes, for profiles, tasks and lines."""
SUFFIXES = (".txt", ".csv", ".tsv")


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        if (size := path.stat().st_size) > largest:
            raise ValueError(f"{path} has {size:,} bytes, and the limit is {largest:,}. Give a smaller file.")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path} ({error.strerror}). Check the path.") from None


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """Without a byte-order mark, and with every line ending as "\\n"."""
    content = read_bytes(path, largest)
    try:
        if b"\0" in content:
            raise ValueError("it holds null bytes, as UTF-16 does")
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except ValueError as error:
        raise ValueError(f"{path} is not UTF-8 text ({error}). Save it as UTF-8.") from None


def read_texts(path: Path) -> list[str]:
    """A text file's lines, or a table's column `text`. Blank ones are left out."""
    if path.suffix.lower() == ".txt":
        return [line for line in read_text(path).split("\n") if line.strip()]
    return [text for [text] in read_columns(path, ["text"])]


def read_columns(path: Path, names: Sequence[str]) -> list[list[str]]:
    """These columns of each row that is not blank. The header shows what separates them."""
    text = read_text(path).lstrip()
    first = text.partition("\n")[0]
    delimiter = max(",;\t", key=first.count)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter in first, strict=True
    )
    try:
        rows = [(reader.line_num, row) for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}. Check its quotation marks.") from None
    header = [each.strip().casefold() for each in rows[0][1]] if rows else []
    if wrong := [name for name in names if header.count(name) != 1]:
        raise ValueError(
            f"{path} needs one column named {wrong[0]!r}, and its first row is {header!r:.120}. "
            f"Start it with the row: {','.join(names)}"
        )
    found = []
    for number, row in rows[1:]:
        # A spreadsheet that separates with semicolons leaves a lone column's commas bare.
        row = [delimiter.join(row)] if len(header) == 1 and len(row) > 1 else row
        cells = [each for name in names for each in row[header.index(name) :][:1] if each.strip()]
        if len(cells) < len(names) or "".join(row[len(header) :]).strip():
            raise ValueError(
                f"{path}, line {number}: {row!r:.120} does not fit the columns {header}. Fill in "
                f"{' and '.join(names)}, and put a text that holds {delimiter!r} in quotes."
            )
        found.append(cells)
    return found
