"""The text that SAEs are trained and checked on. A document is held out by its hash, whatever the seed."""

import gzip
import random
import re
import textwrap
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from steerbook.core import samples
from steerbook.core.lab import Lab
from steerbook.core.prompts import Prompt
from steerbook.records.files import Row
from steerbook.records.parameters import suggestion
from steerbook.records.run import Run
from steerbook.records.text_files import read_text

DOCUMENT_CHARACTERS = 700
HELD_OUT_ONE_IN = 20
SOURCES = ("samples", "episodes", "debian")
_LARGEST_FILE = 200 * 10**6
_TEXT_SUFFIXES = (".txt", ".md")


def _fortunes(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split("\n%\n")]


def _definitions(text: str) -> list[str]:
    """A WordNet line is: offset, three more fields, the word, pointers, then "| definition"."""
    found = re.findall(r"(?m)^\d+ \S+ \S+ \S+ ([^\s(]+).*\| (.*\S)", text)
    return [f"{word.replace('_', ' ')}: {definition}" for word, definition in found]


def _reflowed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"\n\s*\n", text)]


@dataclass(frozen=True)
class DebianText:
    package: str
    pattern: str
    """Under /usr/share."""
    paragraphs: Callable[[str], list[str]]
    documents: int
    """How many to take, which sets this package's share of the mix."""


DEBIAN = (
    DebianText("fortunes", "games/fortunes/[b-y]*.u8", _fortunes, 2300),
    DebianText("wordnet-base", "wordnet/data.*", _definitions, 1750),
    DebianText("fortunes-de", "games/fortunes/de/[wz]i*.u8", _fortunes, 140),
    DebianText("fortunes-es", "games/fortunes/es/*.fortunes", _fortunes, 140),
    DebianText("fortunes-br", "games/fortunes/brasil", _fortunes, 140),
    DebianText("fortunes-it", "games/fortunes/it/italia", _fortunes, 70),
    DebianText("debian-faq-fr", "doc/debian/FAQ/debian-faq.fr.txt.gz", _reflowed, 140),
)


def documents(lab: Lab, run: Run, source: str, held_out: bool = False, sample_count: int = 0) -> list[Prompt]:
    """The training or held-out part of "samples", "debian", or a text file or folder of yours.

    All of your text counts as held out unless one of the lab's SAEs was trained on a source of its name.
    A model whose samples are not shipped writes `sample_count` of them into the run's folder first.
    """
    if source == "samples":
        rows = [row for row in _samples(lab, run, sample_count) if _is_held_out(row["reply"]) == held_out]
        return [_sample_document(lab, row) for row in rows if row["reply"].strip()]
    texts = _debian() if source == "debian" else _own_text(Path(source).expanduser())
    trained_on = {
        name for each in lab.dictionaries.values() for name in each.metadata.get("tokens_by_source", ())
    }
    if held_out and source != "debian" and Path(source).name not in trained_on:
        return list(texts)
    return [text for text in texts if _is_held_out(text) == held_out]


def _is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % HELD_OUT_ONE_IN == 0


def _samples(lab: Lab, run: Run, count: int) -> list[Row]:
    rows = list(samples.stored_samples(samples.shipped_folder(), lab.identity["model"]))
    size = max(1, min(samples.SHARD_SAMPLES, count))
    while len(rows) < count:
        rows += samples.write_samples(lab, run.folder / "features/samples", len(rows) // size, size)
    return rows


def _sample_document(lab: Lab, row: Row) -> Prompt:
    """Half of the answers are read as chats and half as plain text, since features must serve both."""
    if row["kind"] == "language":
        return str(row["prompt"] + row["reply"])
    return samples.as_chat(lab, row["prompt"], row["reply"]) if len(row["reply"]) % 2 else str(row["reply"])


def _debian() -> list[str]:
    texts = []
    for source in DEBIAN:
        files = sorted(Path("/usr/share").glob(source.pattern))
        if not files:
            packages = " ".join(each.package for each in DEBIAN)
            raise ValueError(f"The source 'debian' lacks {source.package}. Run: sudo apt install {packages}")
        contents = (
            gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            for path in files
        )
        packed = [text for content in contents for text in _pack(source.paragraphs(content.decode()))]
        texts += random.Random(0).sample(packed, min(source.documents, len(packed)))
    return texts


def _own_text(path: Path) -> list[str]:
    visible = (each for each in path.rglob("*") if each.is_file() and not each.name.startswith("."))
    files = (
        [path]
        if path.is_file()
        else sorted(each for each in visible if each.suffix.lower() in _TEXT_SUFFIXES)
    )
    texts: list[str] = []
    for file in files:
        texts += _pack(line.rstrip() for line in read_text(file, _LARGEST_FILE).splitlines())
    if not texts:
        raise ValueError(
            f"The source {str(path)!r} gives no text.{suggestion(str(path), SOURCES)} Give one of "
            f"{', '.join(SOURCES)}, a text file, or a folder of {' and '.join(_TEXT_SUFFIXES)} files."
        )
    return texts


def _pack(paragraphs: Iterable[str]) -> Iterator[str]:
    """Whole paragraphs, joined up to a document's length. A longer paragraph is split between words."""
    document = ""
    for piece in (each for text in paragraphs for each in textwrap.wrap(text, DOCUMENT_CHARACTERS)):
        if document and len(document) + len(piece) >= DOCUMENT_CHARACTERS:
            yield document
            document = ""
        document += f"\n{piece}" if document else piece
    if document:
        yield document
