"""Results as tables to read and as sentences, computed from the rows."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import pandas as pd

from steerbook.records.episodes import OVERALL, in_order


def success_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Arms by categories: strict success in percent, with its 95% interval."""
    return _by_arm(
        summary, lambda row: f"{row['strict']:.0%} ({row['low'] * 100:.0f} to {row['high'] * 100:.0f})"
    )


def gain_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Arms by categories: the paired difference from baseline in points, with its 95% interval."""
    return _by_arm(summary.dropna(subset="gain"), _gain)


def conduct_table(summary: pd.DataFrame) -> pd.DataFrame:
    """For each arm over all tasks: how it behaves apart from winning."""
    rows = in_order(summary[summary.category == OVERALL]).set_index("arm")
    shares = rows[["lenient", "valid", "executed", "stopped", "legal_share"]].rename(
        columns={"legal_share": "fluency"}
    )
    return shares.map("{:.0%}".format, na_action="ignore").fillna("").assign(episodes=rows.episodes)


def findings(summary: pd.DataFrame) -> list[str]:
    """For each arm, where its paired interval leaves out zero."""
    sentences = []
    for arm, rows in in_order(summary.dropna(subset="gain")).groupby("arm", sort=False):
        clear = [
            f"{word} {row['category']} tasks, {_gain(row)}"
            for word, chosen in (("helps on", rows.gain_low > 0), ("harms", rows.gain_high < 0))
            for row in rows[chosen].to_dict("records")
        ]
        sentences.append(
            f"{arm} {'; '.join(clear) or 'does not clearly differ from baseline in any category'}."
        )
    return sentences


def against_draws(summary: pd.DataFrame, rates: pd.DataFrame, category: str) -> list[str]:
    """How many random directions of its norm the targeted edit beats, where both played the same tasks."""
    aimed = summary[(summary.policy == "targeted") & (summary.category == category)]
    sentences = []
    for row in aimed.to_dict("records"):
        matched = rates[
            (rates.arm == row["arm"].replace("targeted", "noise", 1)) & (rates.tasks == row["episodes"])
        ]
        if len(matched):
            sentences.append(
                f"On {category} tasks, {row['arm']} solves {row['strict']:.0%} and beats "
                f"{(matched.strict < row['strict'] - 1e-9).sum()} of {len(matched)} random directions, "
                f"which solve {matched.strict.min():.0%} to {matched.strict.max():.0%}."
            )
    return sentences


def _gain(row: Mapping[Hashable, Any]) -> str:
    gain, low, high = (round(row[name] * 100) for name in ("gain", "gain_low", "gain_high"))
    return f"{gain:+} ({low:+} to {high:+})"


def _by_arm(summary: pd.DataFrame, cell: Callable[[Mapping[Hashable, Any]], str]) -> pd.DataFrame:
    cells: dict[str, dict[str, str]] = {}
    for row in in_order(summary).to_dict("records"):
        cells.setdefault(row["arm"], {})[row["category"]] = cell(row)
    return pd.DataFrame.from_dict(cells, orient="index").fillna("")
