"""`steerbook check`: the docs' figures and the reference run's CSV files must be what its shards give.

A figure stands between `<!-- figure: NAME ARGUMENTS -->` and `<!-- end -->`; `views/quotes.py` has the names.
"""

import csv
import difflib
import math
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from steerbook.batch import claims
from steerbook.records import episodes
from steerbook.records.files import write_atomically
from steerbook.records.games import contagion_tables
from steerbook.records.paths import home, reference_folder
from steerbook.records.report import browser_tables
from steerbook.records.shards import Shards, write_table
from steerbook.scientist.tables import scientist_tables
from steerbook.views.quotes import Rows, quote

NO_ROWS = "*The reference run has no rows for this.*"
_MARKED = re.compile(
    # Code comes first, so that a page can show a marker without having it filled in.
    r"^ *```.*?^ *```|`[^`\n]*`"
    r"|(?P<start><!--\s*figure:(?P<marker>(?:(?!-->).)*)-->)(?P<text>(?:(?!<!--).)*)(?P<end><!--\s*end\s*-->)"
    r"|(?P<stray><!--\s*(?:figure\b|end\s*-->))",
    re.DOTALL | re.MULTILINE,
)


def main(write: bool = False) -> int:
    """Prints each problem. Returns 1 if any is left."""
    if not (home() / "README.md").is_file():
        raise ValueError(f"{home()} has no README.md. Run this in a checkout, or set STEERBOOK_HOME to one.")
    tables = derived_tables(reference_folder())
    files = sorted(reference_folder().rglob("[!.]*.csv"))
    problems = [problem for path in files for problem in _check_csv(path, tables)]
    figures = 0
    for page in [home() / "README.md", *sorted((home() / "docs").rglob("[!.]*.md"))]:
        count, found = _check_page(page, tables, write)
        figures += count
        problems += found
    for problem in problems:
        print(problem, file=sys.stderr)
    print(f"Checked {figures} figures and {len(files)} CSV files. Problems: {len(problems)}.")
    return 1 if problems else 0


def derived_tables(folder: Path) -> Rows:
    """A run's tables from its shards alone: the report's, and one for each other folder of shards."""
    root = folder / "shards"
    tables = (
        browser_tables(Shards(root / episodes.TABLE)) | scientist_tables(folder) | contagion_tables(folder)
    )
    stored = {path.parent.relative_to(root).as_posix() for path in root.rglob("*.jsonl.gz")}

    def table(name: str) -> pd.DataFrame:
        if name == "claims" and name not in tables:
            tables[name] = claims.ledger(claims.scores(folder))
        if name not in tables:
            if name not in stored:
                raise ValueError(
                    f"No shards give {name!r}. They give {', '.join(sorted({*tables, *stored}))}."
                )
            tables[name] = Shards(root / name).table()
        return tables[name]

    return table


def _check_csv(path: Path, tables: Rows) -> Iterator[str]:
    """Only columns that both sides have are compared, since a file may show some of a shard's fields."""
    name, shown = path.relative_to(reference_folder()).with_suffix("").as_posix(), path.relative_to(home())
    remedy = "Run the notebook that writes it with --run reference."
    try:
        derived = tables(name)
    except ValueError as error:
        yield f"{shown}: {error} Commit its shards, or delete it."
        return
    with TemporaryDirectory() as folder:
        write_table(fresh := Path(folder) / "table.csv", lambda: derived)
        expected = _read_csv(fresh)
    found = _read_csv(path)
    if len(found) != len(expected):
        yield f"{shown} has {len(found)} rows, and its shards give {len(expected)}. {remedy}"
        return
    for line, (have, want) in enumerate(zip(found, expected, strict=True), 2):
        if not (shared := [column for column in want if column in have]):
            yield f"{shown} has none of its shards' columns. {remedy}"
            return
        for column in shared:
            if not _same(have[column], want[column]):
                change = f"{column} is {have[column]!r}, and the shards give {want[column]!r}"
                yield f"{shown}:{line}: {change}. {remedy}"
                return


def _read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(csv.DictReader(file, restval=""))


def _same(have: str, want: str) -> bool:
    try:
        # The sixth digit of a mean can round the other way on another machine; a count cannot.
        return have == want or ("." in want and math.isclose(float(have), float(want), rel_tol=1.1e-5))
    except ValueError:
        return False


def _check_page(page: Path, tables: Rows, write: bool) -> tuple[int, list[str]]:
    """The number of figures on the page, and its problems."""
    text, shown = page.read_text(encoding="utf-8"), page.relative_to(home())
    problems = []

    def refreshed(match: re.Match[str]) -> str:
        line = text.count("\n", 0, match.start()) + 1
        if match["stray"]:
            problems.append(f"{shown}:{line}: pair each <!-- figure: NAME --> with one <!-- end -->.")
        if not match["start"]:
            return match[0]
        try:
            fresh = _render(match, tables)
        except (ValueError, KeyError) as error:
            reason = (
                error if isinstance(error, ValueError) else f"The rows have no {error}. Correct the marker."
            )
            problems.append(f"{shown}:{line}: {reason}")
            return match[0]
        if fresh.split() == match["text"].split():
            return match[0]
        if not write:
            change = _change(match["text"], fresh)
            problems.append(
                f"{shown}:{line}: the rows give another figure. Run steerbook check --write.\n{change}"
            )
        return match["start"] + fresh + match["end"]

    updated = _MARKED.sub(refreshed, text)
    if write and updated != text:
        write_atomically(page, updated)
        print(f"Updated {shown}. Read the sentences around its figures.")
    return sum(bool(match["start"]) for match in _MARKED.finditer(text)), problems


def _render(match: re.Match[str], tables: Rows) -> str:
    before = match.string[: match.start()].rpartition("\n")[2]
    block = not before and match["text"][:1] == "\n"
    starts_line = re.fullmatch(r"\s*(?:[-*+]\s+|\d+\.\s+)?", before) or re.search(r"\n *\Z", match["text"])
    if starts_line and not block:
        raise ValueError("Markdown shows a line that starts with a marker as raw HTML. Put a word before it.")
    figure = quote(match["marker"], tables)
    if isinstance(figure, str):
        fresh = _plain(figure)
    elif block:
        fresh = _markdown(figure)
    else:
        raise ValueError(f"{match['marker'].strip()!r} is a table. Put its markers on lines of their own.")
    return f"\n\n{fresh or NO_ROWS}\n\n" if block else fresh or NO_ROWS


def _markdown(table: pd.DataFrame) -> str:
    if table.empty:
        return ""
    rows = [[table.index.name or "Policy", *table.columns], *table.itertuples()]
    head, *body = ("| " + " | ".join(map(_plain, row)) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body])


def _plain(value: object) -> str:
    """Text from rows must not end a cell, or open a tag, a link or a marker."""
    return re.sub(r"([\\|\[*])", r"\\\1", escape(" ".join(str(value).split()), quote=False))


def _change(old: str, new: str) -> str:
    lines = difflib.ndiff(old.strip().splitlines(), new.strip().splitlines())
    return "\n".join([f"  {line}" for line in lines if line[0] in "+-"][:10])
