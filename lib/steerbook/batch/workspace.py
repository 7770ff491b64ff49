"""`steerbook init`: a folder of the user's own with the notebooks, tasks and reference results."""

import shutil
from pathlib import Path

from steerbook.records.paths import MARKER, shipped_home

_PARTS = ("notebooks", "tasks", "results/reference")


def lay_out(folder: Path) -> tuple[int, int]:
    """Copies each file that is not there yet. Returns how many were copied, and how many kept."""
    source, copied, kept = shipped_home(), 0, 0
    try:
        for part in _PARTS:
            for file in sorted((source / part).rglob("*")):
                name = file.relative_to(source)
                if file.is_dir() or any(each.startswith(".") for each in name.parts):
                    continue
                if (target := folder / name).exists():
                    kept += 1
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                # A copy that was cut short must not count as the user's own file next time.
                Path(shutil.copyfile(file, target.with_name(".partial"))).replace(target)
                copied += 1
        (folder / MARKER).write_text("steerbook takes its notebooks and tasks from this folder.\n")
    except OSError as error:
        raise ValueError(
            f"Cannot lay out {folder} ({error.strerror}). Give a folder that can be written."
        ) from None
    return copied, kept
