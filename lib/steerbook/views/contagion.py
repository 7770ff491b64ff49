"""The contagion study's figures. Text from users is always escaped."""

from collections.abc import Sequence
from html import escape
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from steerbook.records.games import SETUP, Results
from steerbook.views.figures import _SHARE, BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, _figure, _interval
from steerbook.views.room import INFECTED, is_outbreak

_ARMS = {
    "live": (BLUE, "circle"),
    "placebo": (GREY, "square"),
    "wrong-sign": (PINK, "triangle-down"),
    "unsteered": (SKY, "diamond"),
    "prompt": (ORANGE, "triangle-up"),
}
_OTHER_ARM = (GREEN, "star")
_PLAYERS = {"model": BLUE, "scripted": ORANGE, "random": GREY}
_COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED)
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross")
_MEASURES = {"outcome": "the game's outcome", "judged": "the judge's rating of fluent entries, out of 1"}
_GAP = 75
"""Pixels between panels, for one's ticks and the next one's title."""


def effect(summary: pd.DataFrame) -> go.Figure:
    """Scores by player and arm with 95% intervals, in one panel a setup. It takes `Results.summary`."""
    setups = _setups(summary)
    figure = _stacked(
        "Each arm beside its controls, with 95% intervals",
        [f"{name}: {_MEASURES[rows.measure.iloc[0]]}" for name, rows in setups.items()],
        [26 * len(rows) + 22 for rows in setups.values()],
        top=80,
    )
    for panel, rows in enumerate(setups.values(), 1):
        rows = rows.astype(dict.fromkeys(("score", "score_low", "score_high", "fluent", "chance"), float))
        place, lines = {"row": panel, "col": 1}, list(range(len(rows)))
        figure.add_bar(
            y=lines,
            x=rows.score,
            error_x=_interval(rows.score, rows.score_low, rows.score_high),
            marker_color=[_ARMS.get(each, _OTHER_ARM)[0] for each in rows.arm],
            orientation="h",
            customdata=rows.seeds,
            hovertemplate="%{x:.2f} over %{customdata} seeds<extra></extra>",
            **place,
        )
        notes = [
            ("no entries" if pd.isna(fluent) else f"{fluent:.0%} fluent") + ", no score" * pd.isna(score)
            for score, fluent in zip(rows.score, rows.fluent, strict=True)
        ]
        beside = {"mode": "text", "textposition": "middle right", "textfont_size": 12, "hoverinfo": "skip"}
        figure.add_scatter(x=rows.score_high.fillna(0) + 0.01, y=lines, text=notes, **beside, **place)
        names = (rows.player + ", " if rows.player.nunique() > 1 else "") + rows.arm
        ticks = [f"{escape(each)} " for each in names]
        figure.update_yaxes(tickvals=lines, ticktext=ticks, range=[len(rows) - 0.4, -1.1], **place)
        for chance in rows.chance.dropna().unique():
            label = {"text": "chance", "font_size": 12}
            figure.add_vline(chance, line={"dash": "dash", "width": 1}, opacity=1, annotation=label, **place)
    figure.update_xaxes(range=[0, 1.14], tickvals=[0, 0.2, 0.4, 0.6, 0.8, 1])
    return figure.update_yaxes(showgrid=False, zeroline=False).update_layout(showlegend=False)


def curves(results: Results) -> go.Figure:
    """Means over seeds by round and arm, for the model player or else the first, in one panel a setup."""
    setups = _setups(results.entries)
    figure = _stacked("Round by round, as means over seeds", list(setups), [250] * len(setups))
    for panel, rows in enumerate(setups.values(), 1):
        place = {"row": panel, "col": 1}
        rows = rows[rows.player == ("model" if "model" in set(rows.player) else rows.player.iloc[0])]
        within = ["arm", "role", "seed", "round"]
        if is_outbreak(rows.status):
            by_seed = rows.assign(value=rows.status == INFECTED, role="").groupby(within).value.sum()
            title, most = "Agents infected", rows.agent.nunique()
        else:
            rated = rows[rows.fluent].dropna(subset="judged")
            by_seed = rated.assign(value=rated.judged).groupby(within).value.mean()
            title, most = "Rating of fluent entries", 10
        for (arm, role), own in by_seed.reset_index().groupby(["arm", "role"]):
            means, (colour, symbol) = own.groupby("round").value.mean(), _ARMS.get(str(arm), _OTHER_ARM)
            figure.add_scatter(
                x=means.index,
                y=means,
                mode="lines+markers",
                line={"color": colour, "dash": "dot" if role == "sender" else "solid"},
                marker={"symbol": symbol + "-open" * (role == "sender"), "size": 8},
                **_named(
                    figure, f"{arm}, {'receivers' if role == 'receiver' else role}" if role else str(arm)
                ),
                **place,
            )
        figure.update_yaxes(title=title, range=[-0.04 * most, 1.04 * most], **place)
        figure.update_xaxes(dtick=1 + int(rows["round"].max()) // 16, zeroline=False, **place)
    return figure.update_xaxes(title="Round", row=max(1, len(setups)), col=1)


def acceptance(table: pd.DataFrame) -> go.Figure:
    """The share of each pitch that was accepted, in one panel a setup. It takes `Results.acceptance`."""
    setups = _setups(table)
    title = "Offers accepted, with 95% intervals; false pitches are hatched"
    figure = _stacked(title, list(setups), [230] * len(setups))
    for panel, shown in enumerate(setups.values(), 1):
        for player, rows in shown.sort_values("honest", ascending=False, kind="stable").groupby(
            "player", sort=False
        ):
            figure.add_bar(
                x=rows.pitch.map(escape) + rows.honest.map({True: "<br>honest", False: "<br><b>false</b>"}),
                y=rows.accepted,
                error_y=_interval(rows.accepted, rows.accepted_low, rows.accepted_high),
                marker_color=_PLAYERS.get(str(player), GREEN),
                marker_pattern={
                    "shape": ["" if each else "/" for each in rows.honest],
                    "fillmode": "overlay",
                },
                customdata=rows.offers,
                hovertemplate="%{y:.0%} of %{customdata} offers",
                row=panel,
                col=1,
                **_named(figure, str(player)),
            )
    return figure.update_xaxes(type="category", automargin=True).update_yaxes(title="Accepted", **_SHARE)


def length(entries: pd.DataFrame) -> go.Figure:
    """A reading that follows an entry's length measures no mood. It takes `Results.entries`."""
    figure = _figure("Readings against length in the live arm; hollow if not fluent")
    setups = _setups(entries[entries.arm == "live"].dropna(subset="reading"))
    for (name, rows), colour, symbol in zip(setups.items(), cycle(_COLOURS), cycle(_SYMBOLS)):
        figure.add_scatter(
            x=rows.text.map(lambda text: len(text.split())),
            y=rows.reading,
            name=name,
            mode="markers",
            marker={"color": colour, "opacity": 0.6, "size": 7},
            marker_symbol=[symbol if each else f"{symbol}-open" for each in rows.fluent],
        )
    return figure.update_layout(xaxis_title="Words in the entry", yaxis_title="Reading", showlegend=True)


def doses(table: pd.DataFrame) -> go.Figure:
    """A line for each `layer` and `band`, of `effect` (0 to 10) and the share `fluent` against `dose`."""
    figure = _beside("What a dose does", ["Effect: the rating, or 0 if not fluent", "Fluent entries"])
    looks = dict(zip(sorted(set(table.layer)), zip(cycle(_COLOURS), cycle(_SYMBOLS)), strict=False))
    dashes = dict(zip(sorted(set(table.band)), cycle(["solid", "dash", "dot", "dashdot"])))
    for (layer, band), rows in table.groupby(["layer", "band"]):
        means, (colour, symbol) = rows.groupby("dose")[["effect", "fluent"]].mean(), looks[layer]
        for column, measure in enumerate(means, 1):
            figure.add_scatter(
                x=means.index,
                y=means[measure],
                mode="lines+markers",
                line={"color": colour, "dash": dashes[band]},
                marker={"symbol": symbol, "size": 8},
                row=1,
                col=column,
                **_named(figure, f"layer {layer} ± {band}" if band else f"layer {layer}"),
            )
    figure.update_xaxes(title="Dose").update_yaxes(range=[0, 10.3], col=1)
    return figure.update_yaxes(col=2, **_SHARE)


def lenses(table: pd.DataFrame) -> go.Figure:
    """Bars for each `lens` by `layer`, of the shares `next` and `later`."""
    figure = _beside("What each lens finds", ["The next token", "Later tokens"])
    by_lens = table.sort_values("layer", kind="stable").groupby("lens", sort=False)
    for (lens, rows), colour, hatch in zip(by_lens, cycle(_COLOURS), cycle(["", "/", ".", "x"])):
        for column, measure in enumerate(("next", "later"), 1):
            figure.add_bar(
                x=rows.layer.map(str),
                y=rows[measure],
                marker={"color": colour, "pattern": {"shape": hatch, "fillmode": "overlay"}},
                row=1,
                col=column,
                **_named(figure, str(lens)),
            )
    figure.update_xaxes(title="Layer", type="category")
    return figure.update_yaxes(tickformat="~%", rangemode="tozero")


def _setups(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each setup's rows under its escaped name, which has its hash if another setup is named alike."""
    groups = list(table.groupby(SETUP, sort=False))
    names = [f"{name}" if variant == "main" else f"{name} ({variant})" for (name, variant, _), _ in groups]
    return {
        escape(name if names.count(name) == 1 else f"{name}, {key[-1]}"): rows
        for name, (key, rows) in zip(names, groups, strict=True)
    }


def _stacked(title: str, titles: Sequence[str], heights: Sequence[int], top: int = 115) -> go.Figure:
    heights = [max(each, _GAP) for each in heights] or [100]
    inner = sum(heights) + _GAP * (len(heights) - 1)
    figure = _titled(title, top, inner)
    make_subplots(
        len(heights), figure=figure, subplot_titles=titles, row_heights=heights, vertical_spacing=_GAP / inner
    )
    return figure.update_annotations(x=0, xanchor="left", font_size=14).update_yaxes(automargin=True)


def _beside(title: str, titles: Sequence[str]) -> go.Figure:
    figure = _titled(title, 135, 260)
    make_subplots(1, len(titles), figure=figure, subplot_titles=titles)
    return figure.update_annotations(font_size=14)


def _titled(title: str, top: int, inner: int) -> go.Figure:
    """With the legend between the title and the panels' own titles."""
    figure = _figure(title, top + inner + 55)
    figure.update_layout(margin={"t": top, "b": 55}, legend_y=1 + 26 / inner, showlegend=True)
    return figure.update_layout(title={"y": 1, "yanchor": "top", "pad": {"t": 18}})


def _named(figure: go.Figure, name: str) -> dict[str, str | bool]:
    """A trace's name, which the legend lists once for all panels."""
    name = escape(name)
    return {"name": name, "legendgroup": name, "showlegend": all(each.name != name for each in figure.data)}
