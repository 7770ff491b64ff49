"""Results as tables to read and as sentences, computed from the rows. Brackets hold 95% intervals."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import pandas as pd

from steerbook.records import stats
from steerbook.records.comparisons import controls
from steerbook.records.episodes import OVERALL, conduct, in_order
from steerbook.records.stats import ROUNDING

Record = Mapping[Hashable, Any]


def success_table(summary: pd.DataFrame, column: str = "strict") -> pd.DataFrame:
    """Arms by categories: `strict` or `lenient` success in percent."""
    return _by_category(_named(summary), lambda row: _rate(row, column))


def gain_table(summary: pd.DataFrame, column: str = "gain") -> pd.DataFrame:
    """Arms by categories: the paired difference in points, `gain` over baseline or `over_prompt`."""
    return _by_category(_named(summary).dropna(subset=column), lambda row: _gain(row, column))


def overall_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Each arm that played every category of its suite."""
    return _listed(
        _named(summary[summary.category == OVERALL]),
        lambda row: {
            "judged tasks": row["tasks"],
            **{name: _rate(row, name) for name in ("strict", "lenient")},
            "over baseline": _gain(row, "gain"),
            "over best-prompt": _gain(row, "over_prompt"),
            **{name: formatted(row[name], ".0%") for name in ("valid", "executed", "stopped")},
        },
    )


def conduct_table(episodes: pd.DataFrame) -> pd.DataFrame:
    """For each arm over all its tasks: how it behaves apart from winning."""
    cells = {
        arm: {name: formatted(share, ".0%") for name, share in conduct(rows).items()}
        | {"episodes": len(rows)}
        for arm, rows in _named(episodes).groupby("arm", sort=False)
    }
    return pd.DataFrame.from_dict(cells, orient="index").rename(columns={"legal_share": "fluency"})


def controls_table(spread: pd.DataFrame) -> pd.DataFrame:
    return _listed(
        _named(spread),
        lambda row: {
            "category": row["category"],
            **{name: formatted(row[name], ".0%") for name in ("lowest", "median", "highest")},
            "matched edit": f"{row['matched_to']}: {row['matched_strict']:.0%}",
            "draws beaten": f"{row['beaten']} of {row['draws']}",
        },
    )


def cost_table(cost: pd.DataFrame) -> pd.DataFrame:
    return _listed(
        _named(cost),
        lambda row: {
            "prompt tokens a task": formatted(row["prompt_tokens"], ",.0f"),
            "relative tokens": formatted(row["relative_tokens"], ".2f"),
            "relative cost": formatted(row["relative_cost"], ".2f"),
            "shared tasks": formatted(row["gap_tasks"], ".0f"),
            "gap": _gain(row, "gap"),
            "gap closed": formatted(row["gap_closed"], ".0%"),
        },
    )


def verdict_table(verdicts: pd.DataFrame) -> pd.DataFrame:
    return _listed(
        _named(verdicts.assign(arm="")).assign(arm=lambda rows: rows.arm + rows.category),
        lambda row: {
            "verdict": row["verdict"],
            "baseline": formatted(row["baseline"], ".0%"),
            **{side: f"{row[side]}: {_gain(row, f'{side}_gain')}" for side in ("steer", "prompt")},
        },
    )


def target_table(targets: pd.DataFrame) -> pd.DataFrame:
    def cells(row: Record) -> dict[str, Any]:
        # One decimal, so that a near miss does not round up to its target.
        style = {"share": ".1%", "difference": "points.1", "count": "g", "number": ".3g"}[row["unit"]]
        measured, needed = (formatted(row[name], style) for name in ("measured", "needed"))
        unit = " points" * (row["unit"] == "difference")
        return {
            "needed": needed and f"{row['bound']} {needed.replace('.0', '')}{unit}",
            "measured": measured and measured + unit,
            "sample": formatted(row["sample"], ".0f"),
            "result": formatted(row["result"]) or "not measured",
        }

    return _listed(targets.assign(arm=targets.target), cells)


def claim_table(claims: pd.DataFrame) -> pd.DataFrame:
    def cells(row: Record) -> dict[str, Any]:
        value, low, high = (formatted(row[name], ".2f") for name in ("measured", "low", "high"))
        ours = value and f"{value} [{low}, {high}]"
        return {"published": row["published"], "ours": ours, "if": row["rule"], "verdict": row["finding"]}

    return _listed(claims.assign(arm=claims.claim), cells)


def game_table(summary: pd.DataFrame) -> pd.DataFrame:
    """Each live arm beside its placebo. The player is named where it is not the model."""
    setup = ["setup", "player"]
    placebos = summary[summary.arm == "placebo"].set_index(setup).score.rename("placebo")
    live = summary[summary.arm == "live"].join(placebos, on=setup)
    names = [
        ", ".join(each for each in parts if each not in ("main", "model"))
        for parts in zip(live.experiment, live.variant, live.player, strict=True)
    ]
    return _listed(
        live.assign(arm=names),
        lambda row: {
            "seeds": row["seeds"],
            "live": formatted(row["score"], ".2f"),
            "placebo": formatted(row["placebo"], ".2f"),
            "gain in points": _gain(row, "gain"),
            "fluent": formatted(row["fluent"], ".0%"),
        },
    )


def _where(word: str, category: str) -> str:
    return "overall" if category == OVERALL else f"{'on ' * (word == 'helps')}{category} tasks"


def findings(summary: pd.DataFrame) -> list[str]:
    """For each arm, where its paired interval leaves out zero."""
    sentences = []
    for arm, rows in _named(summary).dropna(subset="gain").groupby("arm", sort=False):
        clear = [
            f"{word} {_where(word, row['category'])}, {_gain(row, 'gain')}"
            for word, chosen in (
                ("helps", rows.gain_low > ROUNDING),
                ("harms", rows.gain_high < -ROUNDING),
            )
            for row in rows[chosen].to_dict("records")
        ]
        sentences.append(
            f"{arm} {'; '.join(clear) or 'does not clearly differ from baseline in any category'}."
        )
    return sentences


def against_draws(rates: pd.DataFrame, category: str) -> list[str]:
    """How many of its control draws each edit beats on the same tasks."""
    spread = controls(rates[rates.category == category])
    edits = _named(spread.assign(arm=spread.matched_to)).groupby("arm", sort=False)
    return [
        f"On {category} tasks, {arm} solves {rows.matched_strict.mean():.0%} and beats "
        f"{rows.beaten.sum()} of {rows.draws.sum()} random directions, "
        f"which solve {rows.lowest.min():.0%} to {rows.highest.max():.0%}."
        for arm, rows in edits
    ]


def target_count(targets: pd.DataFrame) -> str:
    met, missed = ((targets.result == result).sum() for result in ("met", "missed"))
    unknown = len(targets) - met - missed
    rest = f"; {unknown} not measured" if unknown else ""
    return f"Of its {len(targets)} targets, fitted meets {met} and misses {missed}{rest}."


def formatted(value: Any, style: str = "") -> str:
    """As `format`, but a missing value is empty, and "points" or "points.1" is a signed difference."""
    if pd.isna(value):
        return ""
    if style.startswith("points"):
        return f"{value * 100:+z{style.removeprefix('points') or '.0'}f}"
    return format(value, style or ("g" if isinstance(value, float) else ""))


def _rate(row: Record, name: str) -> str:
    if pd.isna(row[name]):
        return "not judged"
    low, high = (row[end if name == "strict" else f"{name}_{end}"] * 100 for end in ("low", "high"))
    return f"{row[name]:.0%} ({low:.0f} to {high:.0f})"


def _gain(row: Record, name: str) -> str:
    gain, low, high = (formatted(row[name + end], "points") for end in ("", "_low", "_high"))
    return gain and f"{gain} ({low} to {high})"


def _named(table: pd.DataFrame) -> pd.DataFrame:
    """In order. Arms of one name in two suites stay apart by taking the suite's name."""
    table = in_order(table)
    return table.assign(arm=table.suite + ": " + table.arm) if table.suite.nunique() > 1 else table


def _listed(table: pd.DataFrame, cells: Callable[[Record], Mapping[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame([cells(row) for row in table.to_dict("records")], index=table.arm.tolist())


def _by_category(table: pd.DataFrame, cell: Callable[[Record], str]) -> pd.DataFrame:
    cells = table.assign(cell=[cell(row) for row in table.to_dict("records")])
    spread = cells.pivot(index="arm", columns="category", values="cell")
    categories = in_order(table[["category"]]).category.unique()
    spread = spread.reindex(index=table.arm.unique(), columns=categories)
    return spread.fillna("").rename_axis(index=None, columns=None)


def repair_findings(before: pd.DataFrame, after: pd.DataFrame, controls: pd.DataFrame) -> list[str]:
    """What an edit did to held-out decisions. Each table has a row a decision, in the same order."""
    old, new = before.right.to_numpy(), after.right.to_numpy()
    gain = stats.difference(*(each.groupby("task").right.mean() for each in (after, before)))
    assert gain
    draws = controls.dropna(subset="draw").groupby(["edit", "draw"]).right.sum()
    return [
        f"Right decisions: {old.sum()} of {len(old)} without the edit, and {new.sum()} with it.",
        f"It fixed {(new & ~old).sum()} and broke {(old & ~new).sum()}.",
        f"The gain a task is {gain.value:+.0%} (95% interval: {gain.low:+.0%} to {gain.high:+.0%}).",
        f"It beats {(draws < new.sum()).sum()} of {len(draws)} random draws.",
    ]
