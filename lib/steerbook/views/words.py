"""Results as tables to read and as sentences, computed from the rows."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import pandas as pd

from steerbook.records.episodes import conduct, in_order


def success_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Arms by categories: strict success in percent, with its 95% interval."""
    return _by_arm(
        summary, lambda row: f"{row['strict']:.0%} ({row['low'] * 100:.0f} to {row['high'] * 100:.0f})"
    )


def gain_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Arms by categories: the paired difference from baseline in points, with its 95% interval."""
    return _by_arm(summary.dropna(subset="gain"), _gain)


def conduct_table(episodes: pd.DataFrame) -> pd.DataFrame:
    """For each arm over all its tasks: how it behaves apart from winning."""
    arms = in_order(episodes).groupby("arm", sort=False)
    shares = pd.DataFrame({arm: conduct(rows) for arm, rows in arms}).T.rename(
        columns={"legal_share": "fluency"}
    )
    return shares.map("{:.0%}".format, na_action="ignore").fillna("").assign(episodes=arms.size())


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


def against_draws(rates: pd.DataFrame, category: str) -> list[str]:
    """How many random directions of its norm each targeted edit beats on the same tasks."""
    whole = rates[rates.episodes == rates.groupby("arm").episodes.transform("max")].dropna(subset="targeted")
    return [
        f"On {category} tasks, {arm} solves {draws.targeted.mean():.0%} and beats "
        f"{(draws.strict < draws.targeted).sum()} of {len(draws)} random directions, "
        f"which solve {draws.strict.min():.0%} to {draws.strict.max():.0%}."
        for arm, draws in whole.groupby("matched_to")
    ]


def _gain(row: Mapping[Hashable, Any]) -> str:
    gain, low, high = (round(row[name] * 100) for name in ("gain", "gain_low", "gain_high"))
    return f"{gain:+} ({low:+} to {high:+})"


def _by_arm(summary: pd.DataFrame, cell: Callable[[Mapping[Hashable, Any]], str]) -> pd.DataFrame:
    cells: dict[str, dict[str, str]] = {}
    for row in in_order(summary).to_dict("records"):
        cells.setdefault(row["arm"], {})[row["category"]] = cell(row)
    return pd.DataFrame.from_dict(cells, orient="index").fillna("")
