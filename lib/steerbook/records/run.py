"""A notebook's handle on its run: settings, folders, stored work and the manifest."""

import json
import os
import platform
import shutil
import subprocess
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from steerbook.records.files import read_json, write_atomically
from steerbook.records.parameters import Settings, read_settings
from steerbook.records.paths import PACKAGE, figures_folder, reference_folder, results_folder, without_paths
from steerbook.records.shards import Shards, locked, write_table

MANIFEST_FORMAT = 1
_LIBRARIES = ("steerbook", "torch", "transformers", "nnsight", "sae-lens", "playwright", "pandas", "numpy")
T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Run(Settings):
    @property
    def folder(self) -> Path:
        return results_folder(self.run)

    @property
    def figures(self) -> Path:
        return figures_folder(self.run)

    def __repr__(self) -> str:
        return f"Run {self.run}: profile {Path(self.profile).name}, size {self.size}, seed {self.seed}"

    def pick(self, given: T | None = None, *, smoke: T, quick: T, full: T) -> T:
        """The value for this run's size, unless the user gave one."""
        return {"smoke": smoke, "quick": quick, "full": full}[self.size] if given is None else given

    def shards(self, name: str) -> Shards:
        """The work behind the table `name`, such as "browser/episodes"."""
        return Shards(self.folder / "shards" / name)

    def find(self, name: str, fits: Callable[[Path], bool], quiet: bool = False) -> Path | None:
        """This run's file of that name, or else the reference run's, if `fits` accepts it."""
        for path in (self.folder / name, reference_folder() / name):
            if path.exists() and fits(path):
                if path != self.folder / name and not quiet:
                    print(f"Using the reference run's {path.name}, which fits this profile.")
                return path
        return None

    def write_table(self, name: str, derive: Callable[[], pd.DataFrame] | None = None) -> pd.DataFrame:
        """Writes `name`.csv, by default from all shards of that name."""
        return write_table(self.folder / f"{name}.csv", derive or self.shards(name).table)

    def record(self, notebook: str, facts: Mapping[str, Any]) -> None:
        """Adds an execution to the manifest. `facts` describe the model, weights and tasks."""
        latest = {
            "commit": _commit(),
            "python": platform.python_version(),
            "libraries": {name: version(name) for name in _LIBRARIES},
            "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
            "profile": self.profile,
            "size": self.size,
            "seed": self.seed,
        }
        described = {"notebook": notebook, **latest, "parameters": self.parameters, **facts}
        given = [self.profile, *self.parameters.values()]
        entry = without_paths(json.loads(json.dumps(described, default=str)), given)
        path = self.folder / "manifest.json"
        with locked(path):
            earlier = read_json(path, MANIFEST_FORMAT)["executions"] if path.exists() else []
            executions = earlier if entry in earlier else [*earlier, entry]
            write_atomically(
                path, json.dumps({"format": MANIFEST_FORMAT, "executions": executions}, indent=1)
            )


def start(namespace: MutableMapping[str, Any]) -> Run:
    """Checks a notebook's parameters. Call it with `globals()` in the cell after them."""
    return Run(**vars(read_settings(namespace)))


def _commit() -> str | None:
    """The checkout's commit, with "-dirty" when the library differs from it; None outside a checkout."""
    checkout = PACKAGE.parents[1]
    if not (checkout / ".git").exists() or not shutil.which("git"):
        return None

    def git(*arguments: str) -> str:
        return subprocess.run(
            ["git", *arguments], cwd=checkout, capture_output=True, text=True
        ).stdout.strip()

    return git("rev-parse", "HEAD") + ("-dirty" if git("status", "--porcelain", "lib") else "") or None
