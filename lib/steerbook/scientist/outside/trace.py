"""One shape for every outside agent's log, and its cleaning before it is stored."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from steerbook.records.files import Row
from steerbook.records.paths import PACKAGE, home

_MOST_CHARACTERS = 2000  # one probe's reply can take 200 kB, and `Tools.trail` has its gist


class Step(NamedTuple):
    kind: Literal["message", "note", "tool", "command", "file", "other"]
    """A note is reasoning, a warning or a token count. `other` is a tool that no agent may use."""
    text: str
    output: str = ""


class Scrubber:
    """Hides the environment's keys, this machine's folders, and whatever `hidden` maps to a stand-in."""

    def __init__(self, hidden: Mapping[str, str] | None = None) -> None:
        folders = [str(each) for each in (Path.home(), Path.cwd(), home(), PACKAGE.parent, sys.prefix)]
        folders += [each for each in os.get_exec_path() if not each.startswith(("/usr/", "/bin", "/sbin"))]
        # A short value, such as "1" or "/", would match all over the text.
        self._names = {each: "<folder>" for each in folders if len(each) > 4}
        for name, value in os.environ.items():
            if re.search("KEY|TOKEN|SECRET|PASSWORD|_PROXY", name.upper()) and len(value.strip()) >= 8:
                self._names[value.strip()] = "<hidden>"
        self._names |= hidden or {}

    def __call__(self, text: str) -> str:
        for each in sorted(self._names, key=len, reverse=True):
            text = text.replace(each, self._names[each])
        return text.encode(errors="replace").decode()  # half a surrogate pair could not be stored

    def rows(self, steps: Iterable[Step]) -> list[Row]:
        # Cut after cleaning, or half a key could remain.
        return [
            {name: self(text)[:_MOST_CHARACTERS] for name, text in step._asdict().items()} for step in steps
        ]
