"""Plays saved runs on the cockpit's panels. It needs no model, browser or network."""

from pathlib import Path

import ipywidgets as widgets
from IPython.display import HTML, Image

from steerbook.cockpit.panel import Playback, attended, box, dropdown, still, write_page
from steerbook.records.recordings import Recording
from steerbook.records.saved_runs import FILTERS, SavedRuns, title
from steerbook.views import panels

LISTED = 300
_NOTHING = -1  # a dropdown whose value is None shows no label


def open_replay(saved: SavedRuns, exports: Path, **filters: str | None) -> "Replay | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture of the first run beside another."""
    rows = saved.matching(**filters)
    if rows.empty:
        raise ValueError(
            f"No saved run has all of {filters}. Leave a filter out, or run the benchmark first."
        )
    if attended():
        return Replay(saved, exports, **filters)
    pair = [rows.index[0], *saved.same_task(rows.index[0]).index[:1]]
    return still(panels.side_by_side(list(map(saved.open, pair)), 0))


def export(folder: Path, *runs: Recording) -> Path:
    """Writes one HTML file that plays the runs offline. Named by its content, it replaces no other."""
    return write_page(folder, "-".join([runs[0].task, *(run.policy for run in runs)]), panels.export(*runs))


class Replay(Playback):
    """`exports` is the folder for HTML files, and `filters` are the first values of `FILTERS`."""

    def __init__(self, saved: SavedRuns, exports: Path, **filters: str | None) -> None:
        super().__init__("Step")
        self.saved, self.exports = saved, exports
        self.runs: list[Recording] = []
        self.filters = {
            name: dropdown(
                name.capitalize(),
                [("any", ""), *((each, each) for each in saved.table[name].unique())],
                170,
                value=filters.get(name) or "",
            )
            for name in FILTERS
        }
        self.words = widgets.Text(placeholder="Task or name", layout={"width": "130px"})
        self.choice, self._count = widgets.Select(rows=5, layout={"width": "auto"}), widgets.HTML()
        self.beside = dropdown("Beside", [], 330)
        for each in (*self.filters.values(), self.words):
            self.on_change(each, "list", self._list)
        self.on_change(self.choice, "choose", self._choose)
        self.on_change(self.beside, "open", self._load)
        player = box("sb-controls", self.play, self.speed, self.scrubber, self.beside, self.export)
        finder = box("sb-controls", *self.filters.values(), self.words)
        self.lay_out(finder, self.choice, self._count, player, self.status, self.board)
        self.do("list", self._list)
        if saved.faults:
            self.say("Left out:\n" + "\n".join(saved.faults))

    def _list(self) -> None:
        rows, words = (
            self.saved.matching(**{name: each.value or None for name, each in self.filters.items()}),
            self.words.value,
        )
        rows = rows[(rows.task + " " + rows["name"]).str.contains(words.strip(), case=False, regex=False)]
        more = f"; the first {LISTED} are listed" if len(rows) > LISTED else ""
        self._count.value = f'<div class="sb-note">Runs that match: {len(rows):,}{more}.</div>'
        with self.quietly():
            self.choice.options = [(title(row), index) for index, row in rows[:LISTED].iterrows()]
            self.choice.index = 0 if len(rows) else None
        self._choose()

    def _choose(self) -> None:
        """The run beside stays if it is of the same task."""
        index, kept = self.choice.value, self.beside.value
        alike = self.saved.table[:0] if index is None else self.saved.same_task(index)[:LISTED]
        options = {each: title(row) for each, row in alike.iterrows()}
        options |= {each: text for text, each in self.choice.options if each != index}
        with self.quietly():
            self.beside.options = [("nothing", _NOTHING), *((text, each) for each, text in options.items())]
            self.beside.value = kept if kept in alike.index else _NOTHING
        self._load()

    def _load(self) -> None:
        self._pause()
        self.runs, self.board.value = [], ""
        self.runs = [
            self.saved.open(each)
            for each in (self.choice.value, self.beside.value)
            if each not in (None, _NOTHING)
        ]
        self.play.disabled = self.export.disabled = not self.runs
        self._show(0, max((len(run.steps) - 1 for run in self.runs), default=0))

    def _frame(self, at: int) -> str:
        return panels.side_by_side(self.runs, at)

    def _write(self) -> Path:
        return export(self.exports, *self.runs)
