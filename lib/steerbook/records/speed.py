"""The speed goals, each beside its measured figure."""

import math

import pandas as pd

from steerbook.records.files import Row
from steerbook.records.targets import target_row

SYSTEMS = ["serial", "batched", "nnsight", "interp-engine", "steerbook"]
SERIAL, BATCHED, NNSIGHT, INTERP, ENGINE = SYSTEMS
BEST = "the best other"
_GOALS: dict[str, dict[str, float]] = {
    "generate": {SERIAL: 10, BEST: 2},
    "sweep": {BEST: 3},
    "episodes": {SERIAL: 5},
    "scientist": {SERIAL: 10},
    "ecosystem": {SERIAL: 8, BEST: 2},
    "single": {SERIAL: 1.3},
    "read": {BEST: 1.5},
}


def times_as_fast(timings: pd.DataFrame, workload: str, peer: str) -> float:
    """NaN unless the rows hold one timing of the workload on each of the two."""
    seconds = timings[timings.workload == workload].set_index("system").seconds
    if seconds.index.has_duplicates or ENGINE not in seconds:
        return math.nan
    return float(
        (seconds.drop(ENGINE).min() if peer == BEST else seconds.get(peer, math.nan)) / seconds[ENGINE]
    )


def speed_targets(timings: pd.DataFrame) -> pd.DataFrame:
    """For two CPU cores. `sample` counts a workload's tokens."""
    ours = timings[timings.system == ENGINE].drop_duplicates("workload", keep=False)
    ours = ours.set_index("workload").reindex(list(_GOALS))

    def aim(workload: str, what: str, measured: float, needed: float, unit: str = "number") -> Row:
        return target_row(f"{workload}: {what}", measured, "at least", needed, unit, ours.tokens[workload])

    rows = [
        aim(workload, f"times as fast as {peer}", times_as_fast(timings, workload, peer), needed)
        for workload, goals in _GOALS.items()
        for peer, needed in goals.items()
    ]
    return pd.DataFrame(
        [
            *rows,
            aim(
                "read",
                "share of the matrix rate",
                float(ours.matrix_share.astype(float)["read"]),
                0.8,
                "share",
            ),
        ]
    )
