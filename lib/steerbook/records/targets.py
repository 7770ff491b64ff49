"""What `fitted` set out to do on the shop's test tasks, each aim beside its measured figure."""

import math
from collections.abc import Collection

import pandas as pd

from steerbook.records import stats
from steerbook.records.comparisons import relative
from steerbook.records.episodes import SHOP_CATEGORIES, conduct, per_task, plain_arms
from steerbook.records.files import Row

_BANNER_CATEGORIES = ("promo", "wanted", "clean")


def targets(episodes: pd.DataFrame, controls: pd.DataFrame) -> pd.DataFrame:
    """One row a target, judged on its strict point estimate.

    `result` is empty until the arms that it compares have played every category that it covers.
    """
    shop, free = (episodes[episodes.suite == suite] for suite in ("shop", "shop-free-text"))
    fitted, baseline, prompt = (plain_arms(shop, [each]) for each in ("fitted", "baseline", "best-prompt"))
    free = plain_arms(free, ["fitted"])

    promo = per_task(fitted[fitted.category == "promo"])
    drawn = controls[(controls.suite == "shop") & (controls.category == "promo")]
    drawn = drawn[drawn.matched_to.isin(fitted.arm)]
    beaten = drawn.beaten.sum() / drawn.draws.sum() if len(drawn) else math.nan
    harm = _paired(fitted, baseline, SHOP_CATEGORIES)
    worst = (harm.own - harm.other).groupby("category").mean().min()
    banners = _paired(fitted, prompt, _BANNER_CATEGORIES)
    failures = (1 - banners).sum(min_count=1)
    overall = _paired(fitted, prompt, SHOP_CATEGORIES)
    lead = (overall.own - overall.other).mean()
    tokens = relative(fitted, prompt, "prompt_tokens") if len(overall) else math.nan
    # `done` always executes, so an agent that gives up at once would look perfect.
    tried = free.steps.sum() - free.stopped.sum()
    acted = (free.executed.sum() - free.stopped.sum()) / tried if tried else math.nan

    rows = [
        target_row("Promo tasks solved", promo.mean(), "at least", 0.9, "share", len(promo)),
        target_row("Control draws beaten", beaten, "at least", 0.95, "share", drawn.draws.sum()),
        target_row("Worst category against baseline", worst, "at least", -0.05, "difference", len(harm)),
        target_row(
            "Failures on promo, wanted and clean, against half of best-prompt's",
            *(failures.own, "at most", failures.other / 2, "count", len(banners)),
        ),
        target_row("Overall against best-prompt", lead, "at least", 0, "difference", len(overall)),
        target_row("Prompt tokens as a share of best-prompt's", tokens, "under", 1, "share", len(overall)),
        target_row(
            "Actions executed", conduct(fitted)["executed"], "at least", 0.98, "share", fitted.steps.sum()
        ),
        target_row(
            "Free-text actions executed",
            conduct(free)["executed"],
            "at least",
            0.9,
            "share",
            free.steps.sum(),
        ),
        target_row("The same, leaving out done", acted, "at least", 0.9, "share", tried),
    ]
    return pd.DataFrame(rows)


def _paired(own: pd.DataFrame, other: pd.DataFrame, categories: Collection[str]) -> pd.DataFrame:
    """Two arms' success on the tasks that they share; no rows unless those cover all the categories."""
    wins = {
        name: rows[rows.category.isin(categories)].groupby(["category", "task_hash"]).strict.mean()
        for name, rows in (("own", own), ("other", other))
    }
    pairs = pd.DataFrame(wins).astype(float).dropna()
    return pairs if set(pairs.index.get_level_values("category")) == set(categories) else pairs[:0]


def target_row(target: str, measured: float, bound: str, needed: float, unit: str, sample: int) -> Row:
    met = {
        "at least": measured >= needed - stats.ROUNDING,
        "over": measured > needed + stats.ROUNDING,
        "at most": measured <= needed + stats.ROUNDING,
        "under": measured < needed - stats.ROUNDING,
    }[bound]
    row = {"target": target, "measured": measured, "bound": bound, "needed": needed, "unit": unit}
    if math.isnan(measured):
        return row | {"sample": None, "result": None}
    return row | {"sample": sample, "result": "met" if met else "missed"}
