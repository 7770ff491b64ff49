"""Times what a user waits for first. Each time counts from the start of a new Python, imports included."""

import subprocess
import sys
import time
from pathlib import Path

import nbformat

from steerbook.records.files import Row
from steerbook.records.run import Run

TABLE = "starts"


def time_library(run: Run, dtype: str | None) -> list[Row]:
    """Each step includes those before it."""
    steps = {
        "import steerbook": "import steerbook as sb",
        "sb.load": f"lab = sb.load({run.profile!r}, device={run.device!r}, dtype={dtype!r})",
        "first reply": "lab.generate('Hello', max_new_tokens=8)",
    }
    lines = list(steps.values())
    return [
        {"kind": "library", "start": name, "seconds": in_new_python("\n".join(lines[:count]))[0]}
        for count, name in enumerate(steps, 1)
    ]


def time_notebook(path: Path) -> Row:
    """Its imports, its parameters and their check."""
    cells = [each for each in nbformat.read(path, as_version=4).cells if each.cell_type == "code"]
    last = next(at for at, each in enumerate(cells) if "parameters" in each.metadata.get("tags", []))
    code = "\n".join([*(each.source for each in cells[: last + 1]), "sb.start(globals())"])
    name = f"{path.parent.name}/{path.stem}".removeprefix("notebooks/")
    return {"kind": "notebook", "start": name, "seconds": in_new_python(code)[0]}


def in_new_python(code: str) -> tuple[float, bytes]:
    """Seconds until the code's last line has run, which leaves out Python's shutdown, and what it printed."""
    started = time.perf_counter()
    ending = "\nimport os, sys; sys.stdout.flush(); os._exit(0)"
    printed = subprocess.run([sys.executable, "-c", code + ending], check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - started, printed
