"""The scientist study's figures, tables and panels. Text from agents, models and users is always escaped."""

from collections.abc import Mapping
from html import escape
from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from IPython.display import HTML
from markupsafe import Markup
from plotly.subplots import make_subplots

from steerbook.views import panels
from steerbook.views.figures import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, _figure, _interval

TITLES = {
    "overall": "Overall",
    "rank": "Rank",
    "activation": "Activation",
    "steering": "Steering",
    "fluent_steering": "Fluent steering",
}
AIMS = {"overall": 0.9, "steering": 0.9}
"""The shares of the reference's scores that `causal` is to reach."""
MOST_FOR_RANDOM = 10
_COLOURS = {"reference": GREY, "random": PINK, "contrast": ORANGE, "causal": BLUE}


def leaderboard(board: pd.DataFrame) -> go.Figure:
    """A panel for each score."""
    figure = _figure("Mean scores over tasks, with 95% intervals", 150 + 34 * len(board))
    make_subplots(1, len(TITLES), figure=figure, shared_yaxes=True, subplot_titles=list(TITLES.values()))
    for column, metric in enumerate(TITLES, 1):
        figure.add_bar(
            y=[f"{escape(arm)} ({tasks}) " for arm, tasks in zip(board.arm, board.tasks, strict=True)],
            x=board[metric],
            error_x=_interval(board[metric], board[f"{metric}_low"], board[f"{metric}_high"]),
            marker_color=[_COLOURS.get(each, GREEN) for each in board.agent],
            orientation="h",
            hovertemplate="%{x:.1f}<extra></extra>",
            row=1,
            col=column,
        )
    figure.update_annotations(font_size=14).update_yaxes(autorange="reversed", type="category")
    return figure.update_layout(showlegend=False, yaxis_title="Agent (tasks)", margin_t=90)


def task_map(means: pd.DataFrame, metric: str = "overall") -> go.Figure:
    """Tasks by arms, from each arm's mean at each task."""
    grid = means.pivot(index="task", columns="arm", values=metric)
    grid = grid[grid.mean().sort_values(ascending=False).index]
    figure = _figure(f"{TITLES[metric]} at each task", 150 + 24 * len(grid))
    figure.add_heatmap(
        z=grid.to_numpy("float32"),
        x=list(map(escape, grid.columns)),
        y=list(map(escape, grid.index)),
        text=grid.map(lambda value: "" if pd.isna(value) else f"{value:.0f}").to_numpy().tolist(),
        texttemplate="%{text}",
        textfont_color="#222",
        colorscale=[[0, "#ffffff"], [1, SKY]],
        zmin=0,
        zmax=100,
        showscale=False,
        xgap=1,
        ygap=1,
    )
    axis = {"type": "category", "showgrid": False, "ticks": "", "automargin": True}
    return figure.update_layout(
        xaxis=axis | {"side": "top"},
        yaxis=axis | {"autorange": "reversed", "dtick": 1, "ticksuffix": " "},
        font_size=12,
        title={"y": 1, "yanchor": "top", "pad_t": 16},
        margin={"t": 100, "b": 20},
    )


def budgets(board: pd.DataFrame) -> go.Figure:
    """Overall against the texts that each arm probed. Arms that differ only in budget share a line."""
    figure = _figure("Overall against the number of texts probed, with 95% intervals")
    probing = board[board.probes > 0].sort_values("probes")
    lines = probing.groupby(probing.arm.str.replace(r", \d+ probes", "", regex=True))
    for (name, rows), spare in zip(lines, cycle([GREEN, RED, SKY])):
        figure.add_scatter(
            x=rows.probes,
            y=rows.overall,
            error_y=_interval(rows.overall, rows.overall_low, rows.overall_high),
            name=escape(str(name)),
            mode="lines+markers",
            line_color=_COLOURS.get(str(name), spare),
        )
    for row in board[board.arm.isin(["reference", "random"])].to_dict("records"):
        label = {"annotation_text": row["arm"], "annotation_position": "top left"}
        figure.add_hline(row["overall"], line_dash="dot", line_color=GREY, **label)
    figure.update_layout(xaxis={"title": "Texts probed in an attempt", "rangemode": "tozero"})
    return figure.update_layout(yaxis={"title": "Overall", "rangemode": "tozero"}, showlegend=True)


def search(found: pd.DataFrame) -> go.Figure:
    """The steering of each concept's best feature at each layer. A faint bar is one that was not kept."""
    figure = _figure("Steering on the selection prompts; faint where the SAE does not hold the concept", 420)
    rows = found.reindex(columns=["concept", "layer", "verdict", "steering"])
    for (layer, own), colour in zip(rows.groupby("layer"), cycle([ORANGE, BLUE, GREEN, PINK])):
        marker = {"color": colour, "opacity": [1 if each == "held" else 0.3 for each in own.verdict]}
        figure.add_bar(
            x=own.concept.map(escape),
            y=own.steering,
            name=f"layer {layer}",
            marker=marker,
            hovertext=own.verdict,
        )
    figure.update_layout(xaxis={"type": "category", "automargin": True, "dtick": 1}, showlegend=True)
    return figure.update_layout(yaxis={"title": "Steering", "range": [0, 100]})


def ratings(rated: pd.DataFrame) -> go.Figure:
    """The judge's rating of each labelled text."""
    figure = _figure("The judge's ratings of model-labelled texts")
    colours = [GREY, ORANGE, PINK, GREEN, BLUE]
    for place, ((kind, rows), colour) in enumerate(zip(rated.groupby("kind"), cycle(colours))):
        figure.add_scatter(
            x=rows.relevance + (place - 2) / 12,
            y=rows.rated,
            name=str(kind).replace("_", " "),
            text=rows.text.str[:80].map(escape),
            hoverinfo="text+y",
            mode="markers",
            marker={"color": colour, "size": 9, "opacity": 0.7},
        )
    return figure.update_layout(xaxis={"title": "Label", "dtick": 1, "zeroline": False}, yaxis_title="Rating")


def score_table(board: pd.DataFrame) -> pd.DataFrame:
    """The leaderboard to read. Brackets hold 95% intervals."""
    cells = {
        row["arm"]: {
            **{
                title: "{:.1f} [{:.0f}, {:.0f}]".format(row[name], row[f"{name}_low"], row[f"{name}_high"])
                for name, title in TITLES.items()
            },
            **{name.capitalize(): row[name] for name in ("tasks", "attempts", "failed")},
            "Tools": "" if pd.isna(row["tools"]) else row["tools"],
        }
        for row in board.to_dict("records")
    }
    return pd.DataFrame.from_dict(cells, orient="index").rename_axis("Agent")


def findings(board: pd.DataFrame) -> list[str]:
    """The study's aims, each met or missed on the tasks that were run."""
    rows, sentences = {row["arm"]: row for row in board.to_dict("records")}, []
    for metric, aim in AIMS.items():
        if (own := rows.get("causal")) and pd.notna(share := own[f"{metric}_share"]):
            sentences.append(
                f"On {_tasks(own)}, causal has {share:.0%} of the reference's {TITLES[metric]}, "
                f"which {'meets' if share >= aim else 'misses'} the aim of {aim:.0%}."
            )
    if own := rows.get("random"):
        verb = "meets" if own["overall"] < MOST_FOR_RANDOM else "misses"
        sentences.append(
            f"On {_tasks(own)}, random has an Overall of {own['overall']:.1f}, "
            f"which {verb} the aim of under {MOST_FOR_RANDOM}."
        )
    return sentences


def draw(panel: str, *values: Any) -> Markup:
    """One macro of scientist.html."""
    return Markup(getattr(panels._templates.get_template("scientist.html").module, panel)(*values))


def trails(*stories: Mapping[str, Any]) -> HTML:
    """Each attempt's calls and judged replies, folded. The first lies open."""
    body = Markup().join(draw("story", each, TITLES, index == 0) for index, each in enumerate(stories))
    page = Markup('<style>{}</style><div class="sb tex2jax_ignore mathjax_ignore">{}</div>')
    return HTML(page.format(panels.STYLE, body))


def _tasks(row: Mapping[Any, Any]) -> str:
    return f"{row['tasks']} task{'s' * (row['tasks'] != 1)}"
