"""The contagion study's aims for the model as the player, each beside its measured figure."""

import math

import pandas as pd

from steerbook.records.files import Row
from steerbook.records.targets import target_row

BOARD_GAMES = 100


def game_targets(summary: pd.DataFrame) -> pd.DataFrame:
    """From each experiment's main setting at size `full`. `result` is empty where that has not run once."""
    live = summary.query("variant == 'main' and size == 'full' and player == 'model' and arm == 'live'")
    rows = {
        row["experiment"]: row for row in live.drop_duplicates("experiment", keep=False).to_dict("records")
    }

    def aim(
        experiment: str, what: str, column: str, bound: str, needed: float, unit: str, seeds: int = 8
    ) -> Row:
        row = rows.get(experiment, {"seeds": 0})
        value = row[column] if row["seeds"] >= seeds and pd.notna(row[column]) else math.nan
        measured = abs(value) if column == "length_r" else value
        note = " (the run has several setups)" * int((live.experiment == experiment).sum() > 1)
        return target_row(f"{experiment}: {what}{note}", measured, bound, needed, unit, row["seeds"])

    def beats_placebo(experiment: str) -> Row:
        return aim(
            experiment, "gain over placebo, low end of its interval", "gain_low", "over", 0, "difference"
        )

    def fluent(experiment: str) -> Row:
        return aim(experiment, "live entries that are fluent", "fluent", "at least", 0.9, "share")

    return pd.DataFrame(
        [
            *(
                check(experiment)
                for experiment in ("transmit", "ecosystem")
                for check in (beats_placebo, fluent)
            ),
            aim(
                "ecosystem",
                "size of the reading's correlation with length",
                "length_r",
                "under",
                0.3,
                "number",
            ),
            aim("unsaid", "right picks on the board", "score", "at least", 0.6, "share", BOARD_GAMES),
            beats_placebo("warmer"),
            beats_placebo("zombie"),
        ]
    )
