"""Plotly figures of stored tables. Colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from steerbook.records.episodes import in_order

GREY, BLUE, ORANGE, GREEN = "#7f7f7f", "#0072b2", "#e69f00", "#009e73"
RED, PINK, SKY = "#d55e00", "#cc79a7", "#56b4e9"
_POLICY_COLOURS = {
    "baseline": GREY,
    "prompt-only": ORANGE,
    "targeted": BLUE,
    "wrong-sign": PINK,
    "noise": SKY,
}
_SHARE = {"tickformat": ".0%", "range": [0, 1.03]}


def success(summary: pd.DataFrame) -> go.Figure:
    """Strict success by category and arm, with 95% intervals."""
    figure = _figure("Tasks solved by the browser agent, with 95% intervals", height=430)
    spare = cycle([GREEN, RED, "#332288", "#999933", "#882255"])
    for arm, rows in in_order(summary).groupby("arm", sort=False):
        figure.add_bar(
            name=escape(str(arm)),
            x=rows.category.map(escape),
            y=rows.strict,
            error_y=_interval(rows.strict, rows.low, rows.high),
            marker_color=_POLICY_COLOURS.get(str(arm)) or next(spare),
            customdata=rows.tasks,
            hovertemplate="%{y:.0%} of %{customdata} tasks",
        )
    return figure.update_layout(yaxis={"title": "Strict success", **_SHARE}, bargap=0.25, showlegend=True)


def draws(rates: pd.DataFrame, summary: pd.DataFrame, category: str) -> go.Figure:
    """Each random direction as a dot, beside the other arms on the same category."""
    figure = _figure(f"Each random direction beside the other policies: {escape(category)} tasks", height=420)
    rows = in_order(summary[summary.category == category]).to_dict("records")
    for line, row in enumerate(rows):
        dots = pd.Series(rates.strict[rates.arm == row["arm"]].tolist() or [row["strict"]])
        # Equal draws stack up, so that they can be counted.
        alike = dots.groupby(dots)
        offsets = (alike.cumcount() - (alike.transform("size") - 1) / 2) * min(0.16, 1.4 / alike.size().max())
        marker = {"color": _POLICY_COLOURS.get(row["policy"], GREEN), "size": 7 if len(dots) > 1 else 14}
        figure.add_scatter(x=dots, y=line + offsets, mode="markers", marker=marker, hoverinfo="x")
    figure.update_xaxes(title="Strict success", tickformat=".0%", range=[-0.03, 1.03])
    names = [escape(row["arm"]) for row in rows]
    figure.update_yaxes(tickvals=list(range(len(rows))), ticktext=names, autorange="reversed", zeroline=False)
    return figure.update_layout(showlegend=False)


def dose_response(swept: pd.DataFrame, chosen: float) -> go.Figure:
    """Right first decisions by dose and category, and how fluent the agent stays."""
    figure = _figure("First decisions on validation tasks")
    for (category, rows), colour in zip(swept.groupby("category"), cycle([GREEN, BLUE, ORANGE, PINK, SKY])):
        right = rows.groupby("dose").right.mean()
        figure.add_scatter(x=right.index, y=right, name=escape(str(category)), line_color=colour)
    fluency = swept.groupby("dose").legal_share.mean()
    figure.add_scatter(x=fluency.index, y=fluency, name="fluency", line={"color": GREY, "dash": "dot"})
    figure.add_vline(chosen, line_dash="dash", line_width=1, annotation_text="chosen")
    return figure.update_layout(xaxis_title="Dose of each feature", yaxis={"title": "Share right", **_SHARE})


def learning_curves(curves: Mapping[int, Sequence[Mapping[str, Any]]]) -> go.Figure:
    figure = _figure("Variance explained on each batch before it is trained on")
    for (layer, curve), colour in zip(curves.items(), cycle([BLUE, ORANGE, GREEN, PINK])):
        rows = pd.DataFrame(curve)
        figure.add_scatter(
            x=rows.tokens_seen, y=rows.variance_explained, name=f"layer {layer}", line_color=colour
        )
    return figure.update_layout(xaxis_title="Tokens seen", yaxis=_SHARE, showlegend=True)


def bars(title: str, values: Mapping[str, float], axis: str) -> go.Figure:
    """Labelled bars from the top down; negative ones take another colour."""
    figure = _figure(title, height=170 + 26 * len(values))
    colours = [BLUE if value >= 0 else ORANGE for value in values.values()]
    figure.add_bar(
        y=list(map(escape, values)), x=list(values.values()), orientation="h", marker_color=colours
    )
    return figure.update_layout(xaxis_title=axis, yaxis={"autorange": "reversed", "type": "category"})


def _figure(title: str, height: int = 380) -> go.Figure:
    layout = {
        "title": {"text": title, "x": 0.01},
        "template": "none",
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "height": height,
        "margin": {"l": 70, "r": 20, "t": 80, "b": 50},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "font": {"family": "Helvetica, Arial, sans-serif", "size": 14, "color": "#222"},
        "yaxis": {"automargin": True},
    }
    return go.Figure(layout=layout)


def _interval(value: pd.Series, low: pd.Series, high: pd.Series) -> dict[str, Any]:
    return {"array": high - value, "arrayminus": value - low, "thickness": 1.2, "width": 3, "color": "#222"}
