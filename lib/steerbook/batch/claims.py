"""The publications' claims and tables in tasks/claims.yaml, beside a run's own figures. No model runs."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, Self

import pandas as pd
from pydantic import model_validator

from steerbook.records import episodes, stats
from steerbook.records.files import Row
from steerbook.records.games import Results
from steerbook.records.paths import home
from steerbook.records.schema import Frozen, Text, Versioned
from steerbook.records.shards import Shards
from steerbook.records.yaml_file import read_yaml
from steerbook.scientist import tables as scientist

Study = Literal["browser", "scientist", "contagion"]
Scores = Mapping[Study, pd.DataFrame]
"""A row has a `unit` (a task or seed), a `model`, the name of a `score` and its `value`."""
LEAST_UNITS = 8
RULE = (
    "A claim holds if our 95% interval lies wholly on its side of the bound, and fails if it lies wholly on "
    f"the other. Otherwise, or with under {LEAST_UNITS} tasks or seeds, it is unclear. "
    "With no rows it is untested."
)
_USUAL = {"contagion": {"variant": "main", "arm": "live"}}
_PUBLISHED_SUITE = "published-held_out-free-text"
_CALIBRATION = ("dose", "layer", "band", "strength")
_PROTOCOL = (
    *("published", "pooling", "baseline", "tokens", "trusting", "writing_temperature"),
    *("closed", "memory", "labels", "reread"),
)
"""The settings that tasks/paper.yaml gives an experiment to make it the published one."""
_COLUMNS = ["study", "claim", "model", "published", "measured", "low", "high", "verdict"]
_MORE = ["finding", "rule", "units", "published_model"]


class Choice(Frozen):
    score: Text = "score"
    of: dict[str, str] = {}  # noqa: RUF012


class Claim(Choice):
    claim: Text
    published: Text
    against: dict[str, str] | None = None
    over: float | None = None
    under: float | None = None

    @model_validator(mode="after")
    def _has_one_bound(self) -> Self:
        if (self.over is None) == (self.under is None):
            raise ValueError("give either `over` or `under`")
        return self


class Line(Frozen):
    of: dict[str, str] | None = None
    published: tuple[str, ...] = ()


class Table(Frozen):
    study: Study
    title: Text
    scale: float = 1
    columns: dict[Text, Choice]
    rows: dict[Text, Line]


class Publications(Versioned):
    models: dict[Study, Text]
    claims: dict[Study, tuple[Claim, ...]]
    tables: tuple[Table, ...]


@cache
def publications() -> Publications:
    return read_yaml(home() / "tasks/claims.yaml", Publications)


def scores(folder: Path) -> Scores:
    return {"browser": _browser(folder), "scientist": _scientist(folder), "contagion": _contagion(folder)}


def ledger(found: Scores) -> pd.DataFrame:
    rows: list[Row] = []
    for study, claims in publications().claims.items():
        for claim in claims:
            own = _picked(found, study, claim.score, claim.of)
            values = _by_unit(own)
            if claim.against:
                values = (values - _by_unit(_picked(found, study, claim.score, claim.against))).dropna()
            bound = f"over {claim.over:g}" if claim.under is None else f"under {claim.under:g}"
            row: Row = {"study": study, "claim": claim.claim, "published": claim.published, "rule": bound}
            row |= {"published_model": publications().models[study], "verdict": "untested"}
            if values.empty:
                rows.append(row | {"finding": "untested"})
                continue
            value, low, high, units = _estimate(study, values, claim)
            model, result = Path(own.model.iloc[0]).name, verdict(low, high, units, claim)
            figures = {"measured": value, "low": low, "high": high, "units": units, "model": model}
            rows.append(row | figures | {"verdict": result, "finding": f"{result} on {model}"})
    return pd.DataFrame(rows, columns=[*_COLUMNS, *_MORE])


def verdict(low: float, high: float, units: int, claim: Claim) -> str:
    bound = claim.under if claim.over is None else claim.over
    assert bound is not None
    above, below = low > bound + stats.ROUNDING, high < bound - stats.ROUNDING
    if units < LEAST_UNITS or not (above or below):
        return "unclear"
    return "holds" if above == (claim.under is None) else "fails"


def side_by_side(found: Scores) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each published table under its title, with our figure beside each cell."""
    for table in publications().tables:
        cells: dict[str, dict[tuple[str, str], str]] = {name: {} for name in table.rows}
        for name, line in table.rows.items():
            for at, (heading, column) in enumerate(table.columns.items()):
                rows = _picked(found, table.study, column.score, column.of | (line.of or {}))
                ours = f"{table.scale * _by_unit(rows).mean():.1f}" if line.of and len(rows) else ""
                cells[name] |= {
                    (heading, "theirs"): "".join(line.published[at : at + 1]),
                    (heading, "ours"): ours,
                }
        title = f"{table.title}. Theirs is on {publications().models[table.study]}."
        yield title, pd.DataFrame.from_dict(cells, orient="index")


def _picked(found: Scores, study: Study, score: str, of: Mapping[str, str]) -> pd.DataFrame:
    rows = found[study]
    for column, value in {"score": score, **_USUAL.get(study, {}), **of}.items():
        rows = rows[rows[column] == value] if len(rows) else rows
    # An arm that played some categories only has no overall figure.
    if study == "browser" and len(rows) and "category" not in of:
        return rows if rows.category.nunique() == found[study].category.nunique() else rows[:0]
    return rows


def _by_unit(rows: pd.DataFrame) -> pd.Series:
    return rows.groupby("unit").value.mean().dropna() if len(rows) else pd.Series(dtype=float)


def _estimate(study: Study, values: pd.Series, claim: Claim) -> stats.Estimate:
    """With the same intervals as each study's own tables."""
    if study == "contagion":
        return stats.graded(values, (-bool(claim.against), 1))
    scale = scientist.HIGHEST[claim.score] if study == "scientist" else 1
    estimate = stats.difference(values / scale, values * 0) if claim.against else stats.rate(values / scale)
    assert estimate
    return stats.Estimate(estimate.value * scale, estimate.low * scale, estimate.high * scale, estimate.tasks)


def _long(table: pd.DataFrame, names: list[str], values: list[str]) -> pd.DataFrame:
    return table.melt(["unit", "model", *names], values, "score").astype({"value": float})


def _browser(folder: Path) -> pd.DataFrame:
    played = episodes.episode_table(Shards(folder / "shards" / episodes.TABLE))
    published = played.suite == _PUBLISHED_SUITE
    rows = episodes.main_conditions(played[published if published.any() else played.suite == "shop"])
    ignored = "seed|temperature|bound" if published.any() else "seed"
    if rows.empty:
        return rows
    rows = rows.assign(
        unit=rows.task_hash,
        model=rows.model[rows.policy != "larger-model"].max(),
        arm=rows.arm.map(lambda arm: re.sub(rf"(, )?({ignored})=[\d.]+", "", arm).removesuffix(" ()")),
        **{name: rows[name] / rows.steps for name in ("valid", "executed")},
    )
    return _long(rows, ["arm", "category"], ["lenient", "strict", "valid", "executed"])


def _scientist(folder: Path) -> pd.DataFrame:
    attempts = scientist.score_table(folder)
    if attempts.finished.isna().all():
        return pd.DataFrame()
    rows = scientist.comparable(attempts).fillna(dict.fromkeys(scientist.METRICS, 0))
    return _long(rows.assign(unit=rows.task), ["arm", "agent"], scientist.METRICS)


def _contagion(folder: Path) -> pd.DataFrame:
    """The model's games. A dose or layer makes no other variant, since each model needs its own.

    Of several setups with one name, that with most games counts.
    """
    results = Results.stored(folder).where(player="model")
    if not results.games:
        return pd.DataFrame()
    offers = results.entries.query("experiment == 'offer'")
    accepted = offers.assign(score=offers.agent, value=offers.status.astype(str).str.endswith("accepted"))
    rows = pd.concat([results.scores.assign(value=results.scores.score, score="score"), accepted])
    rows = rows.assign(variant=rows.variant.map(_without_calibration))
    sizes = rows.groupby(["experiment", "variant", "setup"]).size().sort_values(kind="stable").reset_index()
    rows = rows[rows.setup.isin(sizes.drop_duplicates(["experiment", "variant"], keep="last").setup)]
    models = {each["setup"]: each["model"] for each in results.games}
    return rows.assign(unit=rows.seed, model=rows.setup.map(models)).astype({"value": float})


def _without_calibration(variant: str) -> str:
    ignored = _CALIBRATION + _PROTOCOL * ("published=" in variant)
    kept = [each for each in variant.split(", ") if each.partition("=")[0] not in ignored]
    return ", ".join(kept) or "main"
