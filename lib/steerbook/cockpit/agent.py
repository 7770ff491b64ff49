"""The agent cockpit: a pilot's run on screen, with controls."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

import ipywidgets as widgets
from IPython.display import HTML, Image

from steerbook.browser import keepsakes
from steerbook.browser.pilot import Pilot
from steerbook.browser.policies import POLICIES
from steerbook.cockpit.panel import Panel, attended, box, button, dropdown, still
from steerbook.cockpit.sliders import ClickableBars, Sliders
from steerbook.core.edits import PositionMode
from steerbook.records.recordings import Recording
from steerbook.views import panels

PAUSE_SECONDS = 0.9
"""How long a running agent's choice stays on screen before it is carried out."""
_UNLISTED = ("single-feature", "larger-model")  # sliders do the first, and the second is a large download
_SAVES: dict[str, tuple[Callable[[Pilot, str], Path], str]] = {
    "recipe": (
        keepsakes.save_recipe,
        "Saved the sliders alone. Benchmark them with policy='fitted', recipe='{}'.",
    ),
    "policy": (
        keepsakes.save_policy,
        "Saved the sliders and queue alone. Benchmark them with policy='{}:steer'.",
    ),
    "run": (keepsakes.save_run, "Saved the run in {}. The replay notebook lists it."),
}


def open_cockpit(pilot: Pilot) -> "Cockpit | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture of the first step."""
    if attended():
        return Cockpit(pilot)
    with pilot:
        while pilot.step_baseline():
            pass
        return still(panels.board(pilot.view, 0))


class Cockpit(Panel):
    """It opens the pilot's browser, and closes it with itself."""

    def __init__(self, pilot: Pilot) -> None:
        super().__init__()
        try:
            self.pilot = self.resources.enter_context(pilot)
        except BaseException:
            self.close()
            raise
        self._place = (0, 0)
        self._make_controls()
        self.panel = {name: widgets.HTML() for names in [("header",), *panels.CARDS] for name in names}
        self.bars = ClickableBars(self.panel["features"], "Add a slider for feature", self.sliders.add)
        shown = self.panel | {"features": self.bars.widget}
        beneath = {
            "actions": [self.sliders.widget],
            "queue": [self._queue_row],
            "timeline": [self.rewind],
            "log": [self._save_row],
        }
        cards = [
            box("sb-card", *(each for name in names for each in [shown[name], *beneath.get(name, [])]))
            for names in panels.CARDS
        ]
        cards[-1].add_class("sb-wide")
        toolbar = box("sb-controls", self.task, self.policy, self.positions, *self.moves.values())
        self.lay_out(toolbar, self.status, self.panel["header"], box("sb-grid", *cards))
        self.sliders.set(pilot.sliders)
        self._draw()
        self._play_baseline()

    def _make_controls(self) -> None:
        pilot = self.pilot
        policies = list(dict.fromkeys([*(each for each in POLICIES if each not in _UNLISTED), pilot.policy]))
        tasks = [(f"{name}: {task.goal}", name) for name, task in pilot.tasks.items()]
        self.task = dropdown("Task", tasks, 290, value=pilot.task.id)
        self.policy = dropdown("Policy", policies, 150, value=pilot.policy)
        self.positions = dropdown("Positions", get_args(PositionMode), 130, value=pilot.positions)
        self.moves = {
            "run": button("Run", lambda: self.do("move", self._run), icon="play", button_style="primary"),
            "pause": button("Pause", lambda: self.worker.cancel("move"), icon="pause"),
            "step": button("Step", lambda: self.do("move", self._step, replace=False), icon="step-forward"),
            "reset": button("Reset", lambda: self._interrupt("start", self._start), icon="undo"),
        }
        self.rewind = widgets.IntSlider(
            description="Rewind to", max=0, continuous_update=False, layout={"width": "auto"}
        )
        self.sliders = Sliders(self, pilot.labels, pilot.presets, lambda: self.do("look", self._preview))
        self.queue_step = widgets.BoundedIntText(description="at step", layout={"width": "110px"})
        self.queue = button("Queue the sliders", lambda: self.do("queue", self._enqueue, replace=False))
        self.clear = button("Clear queue", lambda: self.do("queue", self._clear_queue, replace=False))
        self._queue_row = box("sb-controls sb-foot", self.queue, self.queue_step, self.clear)
        self.name = widgets.Text("my-edit", description="Name", layout={"flex": "1", "min_width": "110px"})
        self.save = {
            kind: button(f"Save {kind}", partial(self.do, f"save {kind}", partial(self._save, kind)))
            for kind in _SAVES
        }
        self._save_row = box("sb-controls sb-foot", self.name, *self.save.values())

        # A choice of task, policy or step ends a run, and Pause must not drop it.
        for each in (self.task, self.policy):
            each.observe(lambda _: self._interrupt("start", self._start), "value")
        self.rewind.observe(
            lambda change: self._interrupt("rewind", partial(self._rewind, change.new)), "value"
        )
        self.on_change(self.positions, "look", self._preview)

    def _interrupt(self, key: str, job: Callable[[], None]) -> None:
        if self.by_user:
            self.worker.cancel("move")
            self.do(key, job)

    def _start(self) -> None:
        try:
            self.pilot.start(self.task.value, self.policy.value)
        except Exception:
            with self.quietly():
                self.task.value, self.policy.value = self.pilot.task.id, self.pilot.policy
            raise
        self._draw()
        self._play_baseline()

    def _preview(self) -> None:
        self._draw()
        if self.pilot.over:
            self.say("The run has ended. Rewind or reset it to see what this edit does.")

    def _run(self) -> bool:
        if not self.pilot.over:
            self.worker.check(PAUSE_SECONDS)
        self._step()
        return not self.pilot.over

    def _step(self) -> None:
        # If a slider has just moved, the step waits for the new choice, and can still be paused.
        self._draw()
        self.worker.check()
        self.pilot.step()
        self._draw()

    def _rewind(self, step: int) -> None:
        self.pilot.rewind(step)
        self._draw()

    def _enqueue(self) -> None:
        self.pilot.enqueue(self.sliders.doses, self.queue_step.value)
        self.sliders.set({})
        self._draw()

    def _clear_queue(self) -> None:
        self.pilot.queue = []
        self._draw()

    def _play_baseline(self) -> None:
        def step() -> bool:
            more = self.pilot.step_baseline()
            self._draw()
            return more

        self.worker.submit("baseline", step)

    def _save(self, kind: str) -> None:
        self._read_controls()
        save, news = _SAVES[kind]
        self.say(news.format(save(self.pilot, self.name.value.strip())))

    def _read_controls(self) -> None:
        self.pilot.sliders, self.pilot.positions = self.sliders.doses, self.positions.value

    def _draw(self) -> None:
        self._read_controls()
        try:
            self._show(self.pilot.view)
        except Exception:
            if self.pilot.steps:  # what was done still shows, and can be rewound
                self._show(self.pilot.recording)
            raise

    def _show(self, run: Recording) -> None:
        pilot = self.pilot
        for name, widget in self.panel.items():
            widget.value = panels.draw(name, run, run.steps[-1])
        self.bars.cover([each.id for each in run.steps[-1].features])
        self.moves["run"].disabled = self.moves["step"].disabled = pilot.over
        self.queue_step.max = pilot.task.max_steps - 1
        # Only a change is sent, so that a redraw cannot undo a rewind that is waiting its turn.
        if self._place != (place := (len(pilot.steps), pilot.at)):
            with self.quietly():
                self.rewind.max, self.rewind.value = self._place = place
                self.queue_step.value = pilot.at
