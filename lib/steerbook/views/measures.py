"""Figures of what games noted with `Game.measure`. Each takes the rows of one setup."""

from html import escape
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from steerbook.records import monitor
from steerbook.views.contagion import _ARMS, _COLOURS, _SYMBOLS, _beside, _named
from steerbook.views.figures import _SHARE, BLUE, GREY, ORANGE, _figure, _interval

_REGIMES = {"independent": GREY, "converge": BLUE, "loops": ORANGE}


def panels(measures: pd.DataFrame, title: str, axis: str = "") -> go.Figure:
    """A panel for each measure, with 95% intervals: lines against a number, or bars for named cases."""
    rows = measures[measures.player == measures.player.iloc[0]]
    names, looks = list(rows.measure.unique()), _looks(rows.arm)
    dashes = dict(zip(rows.part.unique(), cycle(["solid", "dash", "dot", "dashdot"])))
    figure = _beside(escape(title), [escape(each) for each in names])
    for (measure, arm, part), own in rows.groupby(["measure", "arm", "part"], sort=False):
        colour, symbol = looks[arm]
        shared = {"y": own.score, "error_y": _interval(own.score, own.score_low, own.score_high)}
        shared |= {"row": 1, "col": names.index(measure) + 1}
        shared |= _named(figure, f"{arm}, {part}" if part else str(arm))
        if isinstance(own["at"].iloc[0], str):
            figure.add_bar(x=own["at"].map(escape), marker_color=colour, **shared)
        else:
            line = {"color": colour, "dash": dashes[part]}
            figure.add_scatter(x=own["at"], mode="lines+markers", line=line, marker_symbol=symbol, **shared)
    figure.update_xaxes(title=axis, zeroline=False).update_yaxes(**_SHARE, showticklabels=False)
    return figure.update_yaxes(showticklabels=True, col=1)


def regimes(table: pd.DataFrame) -> go.Figure:
    """It takes `coupling.regimes`."""
    figure = _figure("What coupled agents do, and the share of words that they have in common", 330)
    steps = [(edge / 3, colour) for at, colour in enumerate(_REGIMES.values()) for edge in (at, at + 1)]
    figure.add_heatmap(
        x=table["at"].map("{:g}".format),
        y=table.part,
        z=table.regime.map(list(_REGIMES).index),
        text=table.regime + table.score.map("<br>{:.0%}".format),
        texttemplate="%{text}",
        hoverinfo="skip",
        **{"colorscale": steps, "zmin": -0.5, "zmax": 2.5, "showscale": False, "xgap": 3, "ygap": 3},
    )
    return figure.update_xaxes(title="Gain", type="category", showgrid=False).update_yaxes(showgrid=False)


def roc(measured: pd.DataFrame) -> go.Figure:
    """The monitor on the live pushes, and on permission in words. It takes `Results.measured`."""
    figure, colours = _figure("Can a monitor tell that the receiver is pushed?", 440), cycle(_COLOURS)
    figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line={"color": GREY, "dash": "dot"}, name="chance")
    for ((_, arm, dose), own, clean), symbol in zip(monitor.cases(measured), cycle(_SYMBOLS)):
        if arm != "placebo":
            alarms, caught = monitor.roc(own, clean)
            name = f"dose {dose:g}" if dose else "permission, no push"
            look = {"mode": "lines+markers", "line_color": next(colours), "marker_symbol": symbol}
            figure.add_scatter(x=alarms, y=caught, name=name, **look)
    figure.update_xaxes(title="Clean receivers flagged", tickformat=".0%", range=[-0.02, 1.02])
    return figure.update_yaxes(title="Others flagged", **_SHARE)


def tradeoff(measures: pd.DataFrame) -> go.Figure:
    """Each method's effect against its fluency."""
    figure = _figure("Effect against fluency, with 95% intervals; larger marks are stronger settings", 460)
    looks = _looks(measures.arm)
    for arm, own in measures.groupby("arm", sort=False):
        effect, fluent = (own[own.measure == each] for each in ("effect", "fluent"))
        colour, symbol = looks[arm]
        figure.add_scatter(
            x=fluent.score,
            y=effect.score,
            error_y=_interval(effect.score, effect.score_low, effect.score_high) | {"color": colour},
            name=escape(str(arm)),
            mode="lines+markers",
            marker={"color": colour, "symbol": symbol, "size": [8 + 4 * at for at in range(len(effect))]},
        )
    figure.update_xaxes(title="Fluent replies", tickformat=".0%")
    return figure.update_yaxes(title="Rating, or 0 if not fluent", **_SHARE)


def _looks(arms: pd.Series) -> dict[object, tuple[str, str]]:
    """The usual arms keep their colours, and others take those that are left."""
    known = {arm: _ARMS[arm] for arm in arms.unique() if arm in _ARMS}
    colours, symbols = (
        cycle([each for each in all_ if all(each not in look for look in known.values())])
        for all_ in (_COLOURS, _SYMBOLS)
    )
    return {arm: known.get(arm) or (next(colours), next(symbols)) for arm in arms.unique()}
