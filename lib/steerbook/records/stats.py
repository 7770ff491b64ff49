"""Every interval is made here. All are 95%, and their unit is the task, since repeats of a task are alike."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.special import stdtrit

ROUNDING = 1e-9
"""Figures closer than this are equal: in floats, 0.7 - 0.75 is a fall of more than five points."""
_Z = 1.959963984540054
_RESAMPLES = 10_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    tasks: int

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def wilson(share: float, count: int) -> tuple[float, float]:
    centre = share + _Z**2 / (2 * count)
    half = _Z * (share * (1 - share) / count + _Z**2 / (4 * count**2)) ** 0.5
    return max(0.0, (centre - half) / (1 + _Z**2 / count)), min(1.0, (centre + half) / (1 + _Z**2 / count))


def rate(by_task: npt.ArrayLike) -> Estimate:
    """The mean of one success rate a task."""
    return _bootstrap(np.asarray(by_task, dtype=float), extremes=(0, 1))


def difference(by_task: pd.Series, baseline: pd.Series) -> Estimate | None:
    """The mean paired difference in success over the tasks that both have; None if they share none."""
    values = (by_task - baseline).dropna().to_numpy(dtype=float)
    return _bootstrap(values, extremes=(-1, 1)) if len(values) else None


def graded(by_task: npt.ArrayLike, extremes: tuple[int, int]) -> Estimate:
    """The mean of scores on a fine scale, such as ratings, with Student's interval.

    Two imagined extremes would hide any modest effect among such scores. With under four distinct values
    there is no spread to trust, so they count as wins and losses do.
    """
    values = np.asarray(by_task, dtype=float)
    if len(np.unique(values.round(9))) < 4:
        return _bootstrap(values, extremes)
    mean, half = values.mean(), stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / len(values) ** 0.5
    low, high = np.clip([mean - half, mean + half], *extremes).tolist()
    return Estimate(float(mean), low, high, len(values))


def beaten(positives: npt.ArrayLike, controls: npt.ArrayLike) -> npt.NDArray[np.float64]:
    """For each positive, the share of controls below it, with a tie as half. The mean of these is the AUROC.

    Both may have a further axis, such as features, which is kept.
    """
    below = np.asarray(controls)
    return np.stack([(1 + np.sign(each - below).mean(0, dtype=float)) / 2 for each in np.asarray(positives)])


def _bootstrap(values: npt.NDArray[np.float64], extremes: tuple[int, int]) -> Estimate:
    """A percentile bootstrap over the tasks and two imagined ones, the worst and the best possible.

    Without those two, a few tasks that agree would claim certainty, and five pairs with no true
    difference would show one more than a tenth of the time.
    """
    padded = np.append(values, extremes)
    # Counting how often each distinct value is drawn makes the result independent of row order.
    distinct, counts = np.unique(padded, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(padded), counts / len(padded), size=_RESAMPLES)
    low, high = np.quantile(drawn @ distinct / len(padded), [0.025, 0.975]).tolist()
    mean = float(values.mean())
    return Estimate(mean, min(low, mean), max(high, mean), len(values))
