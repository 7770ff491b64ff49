"""The cockpit's panels as HTML. A live run, a replay and an exported page are all drawn here.

Text from pages, models and users is always escaped.
"""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from steerbook.records.recordings import QUEUE, SLIDERS, Queued, Recording, Step

STYLE = Markup(
    "".join(Path(__file__).with_name(each).read_text(encoding="utf-8") for each in ("panels.css", "room.css"))
)
CARDS = (("page",), ("actions",), ("features",), ("edits", "queue"), ("timeline",), ("log",), ("difference",))
"""The panels in each card of a board, in reading order. The last card takes the whole width."""
BARS = 10
SPEEDS = (0.5, 1, 2, 4)
SECONDS_A_STEP = 1.6


def queue_state(run: Recording, shown: Step, queued: Queued) -> str:
    """An edit is applied while its step is in view and not taken, and consumed once it is taken."""
    for step in run.steps[queued.step : min(queued.step, shown.step) + 1]:
        if any(each.source == QUEUE and each.doses == queued.doses for each in step.edits):
            return "applied" if step.executed is None else "consumed"
    return "queued"


def _largest_first(values: Mapping[Any, float]) -> list[tuple[Any, float]]:
    return sorted(values.items(), key=lambda item: -abs(item[1]))


_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
_templates.globals |= {"BARS": BARS, "MANUAL": (SLIDERS, QUEUE), "queue_state": queue_state}
_templates.filters |= {
    "percent": "{:.1%}".format,
    "signed": lambda dose: f"{dose:+.2f}" if round(dose, 2) == round(dose, 4) else f"{dose:+.3f}",
    "base64": lambda picture: base64.b64encode(picture).decode(),
    "largest_first": _largest_first,
    "lookup": lambda values, key: values.get(key, 0),
}


def draw(panel: str, *values: Any) -> Markup:
    """One macro of panels.html."""
    return Markup(getattr(_templates.get_template("panels.html").module, panel)(*values))


def board(run: Recording, at: int) -> Markup:
    """Every panel at a step, or at the run's last if it is shorter."""
    step = run.steps[min(at, len(run.steps) - 1)]
    *narrow, wide = (Markup().join(draw(name, run, step) for name in names) for names in CARDS)
    return draw("header", run, step) + grid(narrow, [wide])


def grid(narrow: Sequence[str], wide: Sequence[str] = ()) -> Markup:
    cards = [Markup('<div class="sb-card">{}</div>').format(each) for each in narrow]
    cards += [Markup('<div class="sb-card sb-wide">{}</div>').format(each) for each in wide]
    return Markup('<div class="sb-grid">{}</div>').format(Markup().join(cards))


def side_by_side(runs: Sequence[Recording], at: int) -> Markup:
    boards = Markup().join(Markup("<div>{}</div>").format(board(run, at)) for run in runs)
    return Markup('<div class="sb-pair">{}</div>').format(boards)


def document(title: str, frames: Sequence[Markup], unit: str = "step") -> str:
    """A page that loads nothing else. With several frames it has a scrubber, which counts `unit`s."""
    values = {"title": title, "frames": frames, "style": STYLE, "speeds": SPEEDS, "seconds": SECONDS_A_STEP}
    return _templates.get_template("player.html").render(values, unit=unit)


def export(*runs: Recording) -> str:
    """One HTML file that plays the runs side by side, offline."""
    frames = [side_by_side(runs, at) for at in range(max(len(run.steps) for run in runs))]
    return document(f"{runs[0].task}: {' and '.join(run.arm for run in runs)}", frames)
