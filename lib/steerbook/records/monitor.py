"""How well the house rule's monitor tells a pushed receiver from a clean one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from steerbook.records import stats

Readings = npt.NDArray[np.float64]
_CASE = ["setup", "case", "dose"]


def cases(measured: pd.DataFrame) -> Iterator[tuple[tuple[Any, ...], Readings, Readings]]:
    """For each setup, arm and dose, its readings and those of clean receivers. `prompt` has no dose."""
    for setup, rows in measured.query("experiment == 'rule' and measure == 'monitor'").groupby("setup"):
        pushed = (rows["at"] != 0) & (rows.arm != "prompt")
        clean = rows[(rows["at"] == 0) & (rows.arm == "live")].value.to_numpy()
        shown = rows[pushed | ((rows["at"] == 0) & (rows.arm == "prompt"))]
        for (arm, dose), own in shown.groupby(["arm", "at"]) if len(clean) else ():
            yield (setup, arm, dose), own.value.to_numpy(), clean


def monitor_table(measured: pd.DataFrame) -> pd.DataFrame:
    """The area under each ROC curve. Its interval resamples the case's seeds, and keeps the clean ones."""
    rows = []
    for names, own, clean in cases(measured):
        beaten = stats.beaten(own, clean)
        rows.append(dict(zip(_CASE, names, strict=True)) | stats.rate(beaten).columns("auroc"))
    return pd.DataFrame(rows, columns=[*_CASE, "auroc", "auroc_low", "auroc_high"])


def roc(own: Readings, clean: Readings) -> tuple[Readings, Readings]:
    """The shares of clean and of own readings that reach each threshold, from the highest down."""
    thresholds = np.append(np.inf, np.unique([*own, *clean])[::-1])[:, None]
    return (clean >= thresholds).mean(1), (own >= thresholds).mean(1)
