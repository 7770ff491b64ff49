"""The browser report's tables, under the names of their CSV files."""

import pandas as pd

from steerbook.records import comparisons, episodes
from steerbook.records.shards import Shards
from steerbook.records.targets import targets


def browser_tables(shards: Shards) -> dict[str, pd.DataFrame]:
    """Each table keeps its columns when the run has no rows for it."""
    played = episodes.episode_table(shards)
    summary, rates = episodes.summarise(played), comparisons.draw_rates(played)
    controls = comparisons.controls(rates)
    return {
        episodes.TABLE: played,
        "browser/summary": summary,
        "browser/by_task": comparisons.task_results(played),
        "browser/draws": rates,
        "browser/controls": controls,
        "browser/matrix": comparisons.matrix(summary),
        "browser/cost": comparisons.cost(played),
        "browser/verdicts": comparisons.verdicts(summary),
        "browser/targets": targets(played, controls),
    }
