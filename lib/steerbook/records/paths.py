"""Where things are. Nothing depends on the working folder inside a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def home() -> Path:
    """The folder that holds notebooks/, tasks/, results/ and figures/."""
    return Path(os.environ.get("STEERBOOK_HOME") or PACKAGE.parents[1])
