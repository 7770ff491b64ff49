"""Where things are. Nothing depends on the working folder inside a checkout."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
_WHEEL_HOME = PACKAGE / "bundled"
MARKER = ".steerbook"
"""The file by which `steerbook init` marks its folder."""


def home() -> Path:
    """The folder that holds notebooks/, tasks/ and results/reference/."""
    if chosen := os.environ.get("STEERBOOK_HOME"):
        return Path(chosen).expanduser().absolute()
    laid_out = (each for each in (Path.cwd(), *Path.cwd().parents) if (each / MARKER).is_file())
    return next(laid_out, None) or shipped_home()


def shipped_home() -> Path:
    return _WHEEL_HOME if _WHEEL_HOME.is_dir() else PACKAGE.parents[1]


def results_folder(run: str) -> Path:
    return _output_root() / "results" / run


def run_folders() -> list[Path]:
    """Every run's results, with the shipped reference last."""
    own = sorted(each for each in (_output_root() / "results").glob("[!.]*") if each != reference_folder())
    return [each for each in [*own, reference_folder()] if each.is_dir()]


def figures_folder(run: str) -> Path:
    return _output_root() / "figures" / run


def reference_folder() -> Path:
    """The shipped reference run, which STEERBOOK_OUTPUT does not move."""
    return home() / "results" / "reference"


def _output_root() -> Path:
    if chosen := os.environ.get("STEERBOOK_OUTPUT"):
        return Path(chosen).expanduser().absolute()
    # An installed wheel lives in site-packages, which is no place for a user's results.
    return Path.cwd() if home() == _WHEEL_HOME else home()


def own_or_shipped(path: str) -> Path:
    """A path from the working folder, or else from `home`, so that the examples' paths work everywhere."""
    own = Path(path).expanduser()
    return home() / own if not own.exists() and (home() / own).exists() else own


def without_paths(content: Any, given: Iterable[Any] = ()) -> Any:
    """JSON content with this machine's folders taken off its paths, and those of the `given` parameters."""
    values = [str(each) for value in given for each in (value if isinstance(value, list) else [value])]
    folders = [Path(each).parent for each in values if Path(each).is_absolute()]
    folders += [home(), _output_root(), PACKAGE.parent, Path.cwd(), Path.home()]
    folders += map(Path, (sys.prefix, sys.base_prefix))
    longest_first = sorted({f"{each}/" for each in folders if each != each.parent}, key=len, reverse=True)
    # A path in a traceback follows a colour code, which ends in "m".
    pattern = re.compile(rf"(?:(?<![\w/.])|(?<=\dm))(?:{'|'.join(map(re.escape, longest_first))})")

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                name: each if name.startswith("image/") else cleaned(each) for name, each in value.items()
            }
        if isinstance(value, list):
            return list(map(cleaned, value))
        return pattern.sub("", value) if isinstance(value, str) else value

    return cleaned(content)
