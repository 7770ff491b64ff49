"""Figures for many arms at once, each of one suite."""

from html import escape

import pandas as pd
import plotly.graph_objects as go

from steerbook.records.episodes import in_order
from steerbook.records.stats import ROUNDING
from steerbook.views.figures import BLUE, GREY, ORANGE, SKY, _figure

# Both scales stay light enough for dark text.
_RATE = {"colorscale": [[0, "#ffffff"], [1, SKY]], "zmin": 0, "zmax": 1}
_DIFFERENCE = {"colorscale": [[0, ORANGE], [0.5, "#ffffff"], [1, SKY]], "zmin": -0.6, "zmax": 0.6}
_AGAINST = {"gain": "baseline", "over_prompt": "best-prompt"}


def rates(summary: pd.DataFrame, column: str = "strict") -> go.Figure:
    """Arms by categories: a share from the summary, such as `strict` or `lenient`."""
    rows = in_order(summary).dropna(subset=column)
    cells = rows.assign(value=rows[column], text=[f"{share:.0%}" for share in rows[column]])
    return _grid(f"{column.capitalize()} success", cells, "arm", "category", _RATE)


def differences(summary: pd.DataFrame, column: str = "gain") -> go.Figure:
    """Arms by categories: the paired difference `gain` or `over_prompt`."""
    title = f"Points over {_AGAINST[column]} on the same tasks (* the 95% interval leaves out zero)"
    return _grid(title, _difference_cells(summary, column), "arm", "category", _DIFFERENCE)


def matrix(rows: pd.DataFrame) -> go.Figure:
    """The gain of an edit calibrated on one category and tested on each."""
    cells = _difference_cells(rows, "gain")
    one_each = cells.arm.nunique() == cells.calibrated_on.nunique()
    title = "Points over baseline on the same tasks (* the 95% interval leaves out zero)"
    figure = _grid(title, cells, "calibrated_on" if one_each else "arm", "category", _DIFFERENCE)
    figure.update_layout(height=figure.layout.height + 40, margin_t=figure.layout.margin.t + 30)
    return figure.update_layout(xaxis_title="Tested on", yaxis_title="Calibrated on")


def tasks(by_task: pd.DataFrame) -> go.Figure:
    """Arms by tasks, with a category's tasks side by side."""
    cells = in_order(by_task).dropna(subset="strict")
    cells = cells.assign(value=cells.strict, place=cells.category + ": " + cells.task)
    scale = _RATE | {"colorscale": [[0, "#fbe3b0"], [1, BLUE]]}
    figure = _grid("Each task: solved (dark), failed (light) or not played", cells, "arm", "place", scale)
    figure.update_traces(xgap=0)
    start, ticks = -0.5, {}
    for category, count in _columns(cells, "place").groupby("category", sort=False).size().items():
        figure.add_vline(start, line_width=2, line_color="white")
        ticks[escape(str(category))] = start + count / 2
        start += count
    return figure.update_xaxes(tickvals=list(ticks.values()), ticktext=list(ticks))


def cost(rows: pd.DataFrame) -> go.Figure:
    """Each arm's relative cost, beside the share of the gap to larger-model that it closes."""
    rows = in_order(rows).dropna(subset="relative_cost")
    figure = _figure(
        "What each policy costs, and how near it comes to the larger model", 150 + 22 * len(rows)
    )
    panels = [("relative_cost", "{:.2f}", GREY), ("gap_closed", "{:.0%}", BLUE)]
    for panel, (column, style, colour) in enumerate(panels, 1):
        text = ["" if pd.isna(value) else style.format(value) for value in rows[column]]
        bars = {
            "x": rows[column].astype(float),
            "y": rows.arm.map(escape),
            "text": text,
            "xaxis": f"x{panel}",
        }
        figure.add_bar(**bars, orientation="h", marker_color=colour, textposition="outside", cliponaxis=False)
    return figure.update_layout(
        xaxis={"title": "Cost, with baseline at 1", "domain": [0, 0.47]},
        xaxis2={"title": "Share of the gap closed", "domain": [0.53, 1], "tickformat": ".0%"},
        yaxis={"autorange": "reversed", "type": "category", "dtick": 1, "ticksuffix": " "},
        font_size=12,
        showlegend=False,
        margin={"t": 50, "b": 70},
    )


def _difference_cells(summary: pd.DataFrame, column: str) -> pd.DataFrame:
    rows = in_order(summary).dropna(subset=column)
    clear = (rows[f"{column}_low"] > ROUNDING) | (rows[f"{column}_high"] < -ROUNDING)
    points = [f"{round(value * 100):+}" for value in rows[column]]
    text = [f"<b>{each}*</b>" if starred else each for each, starred in zip(points, clear, strict=True)]
    return rows.assign(value=rows[column], text=text)


def _columns(cells: pd.DataFrame, across: str) -> pd.DataFrame:
    return in_order(cells[list({across, "category"})].drop_duplicates().sort_values(across))


def _grid(title: str, cells: pd.DataFrame, down: str, across: str, scale: dict[str, object]) -> go.Figure:
    if cells.suite.nunique() > 1:
        raise ValueError(
            f"A grid shows one suite, not {', '.join(cells.suite.unique())}. Pass one suite's rows."
        )
    lines, columns = cells[down].unique(), _columns(cells, across)[across]

    def spread(name: str) -> pd.DataFrame:
        return cells.pivot(index=down, columns=across, values=name).reindex(index=lines, columns=columns)

    slanted = cells.category.nunique() > 8
    top = 170 if slanted else 80
    figure = _figure(title, top + 20 + 22 * max(2, len(lines)))
    figure.add_heatmap(z=spread("value").to_numpy("float32"), showscale=False, xgap=1, ygap=1, **scale)
    figure.update_traces(x=list(map(escape, columns)), y=list(map(escape, lines)), hoverongaps=False)
    figure.update_traces(hovertemplate="%{y}, %{x}: %{z:.0%}<extra></extra>")
    if "text" in cells:
        text = spread("text").fillna("").to_numpy().tolist()
        figure.update_traces(text=text, texttemplate="%{text}", textfont={"size": 12, "color": "#222"})
    axis = {"type": "category", "showgrid": False, "zeroline": False, "ticks": "", "automargin": True}
    return figure.update_layout(
        xaxis=axis | {"side": "top", "tickangle": -40 if slanted else 0},
        yaxis=axis | {"autorange": "reversed", "dtick": 1, "ticksuffix": " "},
        font_size=12,
        title={"y": 1, "yanchor": "top", "pad_t": 16},
        margin={"t": top, "b": 20},
    )
