"""Where things are. Nothing depends on the working folder inside a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_WHEEL_HOME = PACKAGE / "bundled"


def home() -> Path:
    """The folder that holds notebooks/, tasks/ and results/reference/."""
    if chosen := os.environ.get("STEERBOOK_HOME"):
        return Path(chosen).expanduser().absolute()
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
