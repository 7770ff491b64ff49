"""What the docs may quote from a run: a phrase or a table for each name in `FIGURES`.

A marker such as `cell browser/summary strict:.0% arm=fitted category=all` calls the figure `cell`. Its
words with `=` filter every table that the figure reads, and the others are the figure's arguments.
"""

import inspect
import json
import shlex
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import pandas as pd

from steerbook.records import speed
from steerbook.records.comparisons import VERDICT_RULE
from steerbook.records.paths import PACKAGE
from steerbook.views import words
from steerbook.views.words import formatted

Rows = Callable[[str], pd.DataFrame]
"""Gives a table by its name, such as "browser/summary"."""
SUMMARY = "browser/summary"


def quote(marker: str, tables: Rows) -> str | pd.DataFrame:
    name, *rest = shlex.split(marker) or [""]
    if name not in FIGURES:
        raise ValueError(f"There is no figure {name!r}. Use one of {', '.join(FIGURES)}.")
    filters, arguments = defaultdict(list), [word for word in rest if "=" not in word]
    for column, _, value in (word.partition("=") for word in rest if "=" in word):
        filters[column].append(value)

    def rows(table: str) -> pd.DataFrame:
        chosen = tables(table)
        for column, values in filters.items():
            chosen = chosen[_column(chosen, column).map(formatted).isin(values)]
        return chosen

    signature = inspect.signature(FIGURES[name])
    try:
        signature.bind(rows, *arguments)
    except TypeError:
        usage = " ".join([name, *(each.upper() for each in list(signature.parameters)[1:])])
        raise ValueError(f"{marker!r} has the wrong arguments. Write `{usage}`, then any filters.") from None
    return FIGURES[name](rows, *arguments)


def cell(rows: Rows, table: str, value: str) -> str:
    """The one value that the chosen rows have. `value` is a column, or COLUMN:FORMAT."""
    column, _, style = value.partition(":")
    found = _column(rows(table), column).dropna().unique()
    if len(found) != 1:
        raise ValueError(
            f"The filters leave {len(found)} values of {column} in {table}. Make them leave one."
        )
    return formatted(found[0], style)


def _summed_up(how: str, rows: Rows, table: str, value: str) -> str:
    column, _, style = value.partition(":")
    if pd.isna(found := _numbers(rows(table), column).agg(how)):
        raise ValueError(f"The filters leave no values of {column} in {table}. Make them leave some.")
    return formatted(found, style)


def means(rows: Rows, table: str, by: str, *values: str) -> pd.DataFrame:
    """A row for each value of `by`, one column or several joined by commas, with each value's mean."""
    chosen, cells = rows(table), {}
    for column, _, style in (value.partition(":") for value in values):
        averages = _numbers(chosen, column).groupby(_labels(chosen, by), sort=False).mean()
        cells[column.replace("_", " ")] = averages.apply(formatted, style=style)
    return pd.DataFrame(cells).rename_axis(by.replace(",", ", "))


def pivot(rows: Rows, table: str, down: str, across: str, value: str) -> pd.DataFrame:
    """The mean of `value` for each pair of `down` and `across`, in the order of the rows."""
    chosen, (column, _, style) = rows(table), value.partition(":")
    lines, columns = _labels(chosen, down), _labels(chosen, across)
    averages = _numbers(chosen, column).groupby([lines, columns]).mean().unstack()
    averages = averages.reindex(index=lines.unique(), columns=columns.unique())
    return averages.map(formatted, style=style).rename_axis(down.replace(",", ", "))


def _column(table: pd.DataFrame, name: str) -> pd.Series:
    if name not in table:
        raise ValueError(f"The table has no column {name!r}. Use one of {', '.join(table.columns)}.")
    return table[name]


def _numbers(table: pd.DataFrame, name: str) -> pd.Series:
    return _column(table, name).astype(float)


def _labels(table: pd.DataFrame, names: str) -> pd.Series:
    parts = [map(formatted, _column(table, name)) for name in names.split(",")]
    return pd.Series([", ".join(each) for each in zip(*parts, strict=True)], table.index, dtype=str)


def _sae_quality(rows: Rows) -> pd.DataFrame:
    rebuilt = rows("features/reconstruction").set_index("layer")
    sources = dict(list(rebuilt.groupby("source")))
    overall, loss = sources["all"], rows("features/loss").set_index("layer")
    three = "{:.3f}".format
    lines = {
        "Held-out tokens": overall.tokens.map("{:,}".format),
        "Variance explained (aim: 0.80)": overall.variance_explained.map(three),
        **{
            f"... on `{name}`": sources[name].variance_explained.map(three)
            for name in ("samples", "debian", "episodes")
        },
        "... given the other SAE's layer": overall.wrong_layer_explained.map(three),
        "Active features a token (L0)": overall.l0.map("{:.1f}".format),
        "Dead features (aim: under 5%)": overall.dead.map("{:.1%}".format),
        "Tokens for the loss": loss.loss_tokens.map("{:,}".format),
        "Loss recovered from a zeroed layer (aim: 0.95)": loss.loss_recovered.map(three),
        "... from a layer set to its mean": loss.loss_recovered_from_mean.map(three),
        "Gate checks passed, of 5": rows("features/gate").groupby("layer").passed.sum(),
    }
    return pd.DataFrame(lines).sort_index().T.rename_axis("Layer")


def _sae_text(rows: Rows) -> pd.DataFrame:
    """From the shipped SAE's own file, since no shard holds the mix."""
    metadata = json.loads((PACKAGE / "weights/small-layer19/cfg.json").read_bytes())["metadata"]
    tokens = pd.Series(metadata["tokens_by_source"], name="Tokens")
    return tokens.map("{:,}".format).to_frame().rename_axis("Source")


def _speed(rows: Rows) -> pd.DataFrame:
    timings = rows("speed")
    labels = timings.workload + ": " + timings.description
    seconds = timings.seconds.map("{:.1f}".format) + (timings.timed_share < 1).map(
        {True: " (scaled)", False: ""}
    )
    table = (
        seconds.groupby([labels, timings.system]).first().unstack().reindex(columns=speed.SYSTEMS).fillna("")
    )
    same = timings.same.astype(float).groupby(labels).min().map("{:.0%}".format)
    return table.assign(same=same).rename_axis("Seconds")


def _scaling(rows: Rows) -> pd.DataFrame:
    calls = rows("scaling").groupby("call", sort=False)
    usual, larger = calls.first(), calls.last()
    return pd.DataFrame(
        {
            "usual input": usual["size"].map("{:,} ".format) + usual.unit,
            "seconds": usual.seconds.map("{:.1f}".format),
            "times the input": (larger["size"] / usual["size"]).map("{:.0f}".format),
            "times the time": (larger.seconds / usual.seconds).map("{:.1f}".format),
            "MB, on the larger input": larger.megabytes.map("{:,}".format),
        }
    ).rename_axis("Call")


FIGURES: dict[str, Callable[..., str | pd.DataFrame]] = {
    "cell": cell,
    "mean": partial(_summed_up, "mean"),
    "most": partial(_summed_up, "max"),
    "count": lambda rows, table: f"{len(rows(table)):,}",
    "means": means,
    "pivot": pivot,
    "overall": lambda rows: words.overall_table(rows(SUMMARY)),
    "success": lambda rows: words.success_table(rows(SUMMARY)).rename_axis("Strict success"),
    "lenient": lambda rows: words.success_table(rows(SUMMARY), "lenient").rename_axis("Lenient success"),
    "gains": lambda rows: words.gain_table(rows(SUMMARY)).rename_axis("Points over baseline"),
    "over-prompt": lambda rows: words.gain_table(rows(SUMMARY), "over_prompt").rename_axis(
        "Over best-prompt"
    ),
    "kinds": lambda rows: words.success_table(rows(SUMMARY)).T.rename_axis("Strict success"),
    "findings": lambda rows: " ".join(words.findings(rows(SUMMARY))),
    "conduct": lambda rows: words.conduct_table(rows("browser/episodes")),
    "draws": lambda rows: " ".join(words.against_draws(rows("browser/draws"), "promo")),
    "target-count": lambda rows: words.target_count(rows("browser/targets")),
    "controls": lambda rows: words.controls_table(rows("browser/controls")).rename_axis("Control"),
    "matrix": lambda rows: words.gain_table(rows("browser/matrix")).rename_axis("Points over baseline"),
    "cost": lambda rows: words.cost_table(rows("browser/cost")),
    "verdicts": lambda rows: words.verdict_table(rows("browser/verdicts")).rename_axis("Failure class"),
    "verdict-rule": lambda rows: VERDICT_RULE,
    "targets": lambda rows: words.target_table(rows("browser/targets")).rename_axis("Target"),
    "game-targets": lambda rows: words.target_table(rows("contagion/targets")).rename_axis("Target"),
    "games": lambda rows: words.game_table(rows("contagion/summary")).rename_axis("Game"),
    "claims": lambda rows: words.claim_table(rows("claims")).rename_axis("Claim"),
    "sae-quality": _sae_quality,
    "sae-text": _sae_text,
    "scaling": _scaling,
    "speed": _speed,
    "speed-targets": lambda rows: words.target_table(speed.speed_targets(rows("speed"))).rename_axis(
        "Target"
    ),
    "times-as-fast": lambda rows, workload, peer: f"{speed.times_as_fast(rows('speed'), workload, peer):.1f}",
}
