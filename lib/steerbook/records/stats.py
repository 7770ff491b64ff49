"""Every interval is made here. All are 95%, and their unit is the task, since repeats of a task are alike."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

_Z = 1.959963984540054
_RESAMPLES = 10_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    tasks: int


def wilson(share: float, count: int) -> tuple[float, float]:
    centre = share + _Z**2 / (2 * count)
    half = _Z * (share * (1 - share) / count + _Z**2 / (4 * count**2)) ** 0.5
    return max(0.0, (centre - half) / (1 + _Z**2 / count)), min(1.0, (centre + half) / (1 + _Z**2 / count))


def rate(by_task: npt.ArrayLike) -> Estimate:
    """The mean of one success rate a task, with a percentile bootstrap.

    When all tasks agree, resampling would claim certainty, so the interval is Wilson's.
    """
    values = np.asarray(by_task, dtype=float)
    mean = float(values.mean())
    return Estimate(mean, *(_bootstrap(values) if np.ptp(values) else wilson(mean, len(values))), len(values))


def difference(by_task: pd.Series, baseline: pd.Series) -> Estimate | None:
    """The mean paired difference in success over the tasks that both have; None if they share none.

    When all tasks agree, the interval lets the share that Wilson's bound allows go either way.
    """
    values = (by_task - baseline).dropna().to_numpy(dtype=float)
    if not len(values):
        return None
    mean = float(values.mean())
    if np.ptp(values):
        return Estimate(mean, *_bootstrap(values), len(values))
    unseen = wilson(0, len(values))[1]
    return Estimate(mean, mean - unseen * (1 + mean), mean + unseen * (1 - mean), len(values))


def _bootstrap(values: npt.NDArray[np.float64]) -> tuple[float, float]:
    # Counting how often each distinct value is drawn makes the result independent of row order.
    distinct, counts = np.unique(values, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(values), counts / len(values), size=_RESAMPLES)
    low, high = np.quantile(drawn @ distinct / len(values), [0.025, 0.975])
    return float(low), float(high)
