"""Plotly figures of stored tables. Colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from steerbook.records.episodes import in_order, plain_arms

GREY, BLUE, ORANGE, GREEN = "#7f7f7f", "#0072b2", "#e69f00", "#009e73"
RED, PINK, SKY = "#d55e00", "#cc79a7", "#56b4e9"
HEADLINE = {
    "baseline": GREY,
    "best-prompt": ORANGE,
    "targeted": SKY,
    "dense": PINK,
    "fitted": BLUE,
    "best-prompt-plus-fitted": GREEN,
}
_SHARE = {"tickformat": ".0%", "range": [0, 1.03]}


def success(summary: pd.DataFrame) -> go.Figure:
    """Strict success by category, with 95% intervals, in one panel a suite.

    A suite with more than six arms shows only the `HEADLINE` policies.
    """
    judged = in_order(summary.dropna(subset="strict"))
    suites = {str(suite): _headline(rows) for suite, rows in judged.groupby("suite", sort=False)}
    figure = _figure("Tasks solved by the browser agent, with 95% intervals", 130 + 320 * max(1, len(suites)))
    if len(suites) > 1:
        make_subplots(len(suites), figure=figure, subplot_titles=list(map(escape, suites)))
        figure.update_annotations(x=0, xanchor="left", font_size=14)
        figure.update_layout(legend_y=1 + 30 / figure.layout.height, margin_t=150)
    arms = list(dict.fromkeys(arm for rows in suites.values() for arm in rows.arm))
    unused = [colour for policy, colour in HEADLINE.items() if policy not in arms]
    spare = cycle([*unused, RED, "#332288", "#999933", "#882255"])
    colours = {arm: HEADLINE.get(arm) or next(spare) for arm in arms}
    for panel, shown in enumerate(suites.values(), 1):
        for arm, rows in shown.groupby("arm", sort=False):
            name = escape(str(arm))
            figure.add_bar(
                name=name,
                x=rows.category.map(escape),
                y=rows.strict,
                error_y=_interval(rows.strict, rows.low, rows.high),
                marker_color=colours[arm],
                customdata=rows.tasks,
                hovertemplate="%{y:.0%} of %{customdata} tasks",
                legendgroup=name,
                showlegend=all(bar.name != name for bar in figure.data),
                xaxis=f"x{panel}",
                yaxis=f"y{panel}",
            )
    figure.update_xaxes(type="category", automargin=True).update_yaxes(title="Strict success", **_SHARE)
    return figure.update_layout(bargap=0.25, showlegend=True)


def _headline(suite: pd.DataFrame) -> pd.DataFrame:
    chosen, first = plain_arms(suite, HEADLINE), suite.arm.unique()[: len(HEADLINE)]
    if suite.arm.nunique() > len(HEADLINE) and chosen.arm.nunique() > 1:
        return chosen
    return suite[suite.arm.isin(first)]


def draws(rates: pd.DataFrame, summary: pd.DataFrame, category: str) -> go.Figure:
    """Each edit over its controls on one category of a suite. A bubble counts the draws with its score."""
    rows = in_order(summary[summary.category == category].dropna(subset="strict"))
    rates = rates[(rates.category == category) & rates.suite.isin(rows.suite[:1])]
    rows = rows[rows.suite.isin(rows.suite[:1])]
    rates = rates[rates.episodes == rates.groupby("arm").episodes.transform("max")]
    rows = rows.assign(control=rows.policy.isin(["wrong-sign", "random", "noise"]))
    rows = rows[rows.control | (rows.policy == "baseline") | rows.arm.isin(rates.matched_to)]
    family = rows.matched_to.where(rows.control, rows.policy)
    rows = rows.assign(family=family.factorize()[0]).sort_values(["family", "control"])

    figure = _figure(f"Each edit beside its controls: {escape(category)} tasks", 140 + 36 * len(rows))
    for line, row in enumerate(rows.to_dict("records")):
        counts = rates.strict[rates.arm == row["arm"]].value_counts()
        if len(counts):
            marker = {"color": SKY, "size": 14 + 20 * (counts / counts.sum()) ** 0.5, "opacity": 1}
            dots = {"x": counts.index, "text": list(map(str, counts)), "mode": "markers+text"}
        else:
            colour = PINK if row["control"] else GREY if row["policy"] == "baseline" else BLUE
            marker = {"color": colour, "size": 15, "symbol": "diamond"}
            dots = {"x": [row["strict"]], "mode": "markers"}
        figure.add_scatter(**dots, y=[line] * len(dots["x"]), marker=marker, hoverinfo="x", textfont_size=11)
        if line and not row["control"]:
            figure.add_hline(line - 0.5, line_width=1, line_color=GREY)
    figure.update_xaxes(title="Strict success; a number counts random draws", tickformat=".0%")
    figure.update_xaxes(range=[-0.04, 1.04], zeroline=False)
    figure.update_yaxes(tickvals=list(range(len(rows))), ticktext=list(map(escape, rows.arm)), zeroline=False)
    return figure.update_layout(showlegend=False, yaxis_range=[len(rows) - 0.4, -0.6], margin_t=50)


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


def losses(curves: Mapping[str, Sequence[Mapping[str, Any]]]) -> go.Figure:
    figure = _figure("Loss on each batch before it is fitted on, smoothed", 320)
    for (name, curve), colour in zip(curves.items(), cycle([PINK, BLUE])):
        smoothed = pd.DataFrame(curve).loss.ewm(span=1 + len(curve) // 6).mean()
        figure.add_scatter(y=smoothed.round(3), name=escape(name), line_color=colour)
    return figure.update_layout(xaxis_title="Step", yaxis_rangemode="tozero", showlegend=True)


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
