"""A person as the scientist: write probes, compare candidates, try steering, submit, and see the score."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
from IPython.display import HTML, Image
from markupsafe import Markup

from steerbook.cockpit.panel import Panel, attended, box, button, still
from steerbook.records.files import Row
from steerbook.scientist.concepts import ScientistTask
from steerbook.scientist.evidence import Evidence
from steerbook.scientist.study import Attempt, Study
from steerbook.scientist.tools import Submission
from steerbook.views import panels
from steerbook.views.scientist import TITLES, draw

PERSON = "person"
SHOWN = 8
STRENGTH = 0.5
_HEADINGS = ("Texts that show the concept", "Texts that do not")


class Hunt:
    """One attempt, apart from its controls. It has an agent's tools and budgets, and is stored like one."""

    def __init__(
        self,
        study: Study,
        task: ScientistTask,
        probe_budget: int | None = None,
        steer_budget: int | None = None,
    ) -> None:
        self._study, self._started = study, time.monotonic()
        self._attempt = Attempt(task, PERSON, {}, 1, probe_budget, steer_budget)
        self.tools = study.tools(self._attempt)
        self._evidence = Evidence(self.tools)
        self.positives: list[str] = []
        self.controls: list[str] = []
        self.candidates: list[Any] = []
        self.chosen: int | None = None
        self.steered: Row | None = None
        self.scores: list[Any] = []
        self._submitted = False

    def probe(self, positives: Sequence[str], controls: Sequence[str]) -> None:
        """Also chooses the first candidate."""
        positives, controls = (
            [each.strip() for each in texts if each.strip()] for texts in (positives, controls)
        )
        if not positives:
            raise ValueError("There is no text that shows the concept. Write at least one, and probe again.")
        found = self._evidence.candidates(positives, controls).head(SHOWN)
        self.positives, self.controls, self.candidates = (
            positives,
            controls,
            found.reset_index().to_dict("records"),
        )
        self.chosen = next((each["feature"] for each in self.candidates), None)

    def steer(self, feature: int, strength: float = STRENGTH) -> None:
        self.steered, self.chosen = self.tools.steer_sae(feature, strength), feature

    def submit(self, feature: int) -> None:
        """Stores the attempt as the next replicate. The score shows the reference, so there is one try."""
        if self.scores:
            raise ValueError("This attempt is over. Run the cell again for another.")
        if not self._submitted:  # a judge that failed may be asked again, for the same feature
            self.chosen = self._study.lab.dictionary(self._attempt.task.layer).checked(feature)
            while self._study.stored(self._attempt):
                self._attempt = replace(self._attempt, replicate=self._attempt.replicate + 1)
            self._study.store(
                self._attempt, self.tools, Submission(feature), time.monotonic() - self._started
            )
            self._submitted = True
        self._study.settle([self._attempt])
        self.scores = self._study.scores([self._attempt]).to_dict("records")

    def drawings(self) -> list[Markup]:
        """The brief, the candidates, the steered replies and the score."""
        return [
            draw("brief", self.tools.brief, self.tools.probed, self.tools.steered),
            draw("candidates", self.candidates, self.chosen),
            draw("steered", self.steered),
            draw("scores", self.scores, TITLES) if self.scores else Markup(),
        ]


def open_hunt(hunt: Hunt) -> "HuntPanel | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture with the first candidate steering."""
    if attended():
        return HuntPanel(hunt)
    if hunt.chosen is not None and hunt.tools.steer_budget:
        hunt.steer(hunt.chosen)
    brief, candidates, steered, scores = hunt.drawings()
    texts = [draw("texts", *each) for each in zip(_HEADINGS, (hunt.positives, hunt.controls), strict=True)]
    return still(brief + panels.grid([*texts, candidates, steered], [scores] if scores else []))


class HuntPanel(Panel):
    def __init__(self, hunt: Hunt) -> None:
        super().__init__()
        self.hunt = hunt
        self.positives, self.controls = (
            widgets.Textarea(
                "\n".join(texts), placeholder="One text a line", rows=6, layout={"width": "auto"}
            )
            for texts in (hunt.positives, hunt.controls)
        )
        self.brief, self.candidates, self.steered, self.scores = (widgets.HTML() for _ in range(4))
        self.feature = widgets.IntText(hunt.chosen or 0, description="Feature", layout={"width": "160px"})
        self.strength = widgets.FloatSlider(STRENGTH, min=0, max=1.5, step=0.05, description="Strength")
        self.probe = button("Probe", lambda: self.do("probe", self._probe), button_style="primary")
        self.steer = button("Try steering", lambda: self.do("steer", self._steer))
        self.submit = button("Submit", lambda: self.do("submit", self._submit), button_style="success")
        writing = [
            box("sb-card", widgets.HTML(draw("texts", heading, [])), area)
            for heading, area in zip(_HEADINGS, (self.positives, self.controls), strict=True)
        ]
        self.lay_out(
            self.status,
            self.brief,
            box("sb-grid", *writing),
            box("sb-controls", self.probe, self.feature, self.strength, self.steer, self.submit),
            self.scores,
            box("sb-grid", box("sb-card", self.candidates), box("sb-card", self.steered)),
        )
        self.do("draw", self._draw)

    def _probe(self) -> None:
        self.hunt.probe(self.positives.value.splitlines(), self.controls.value.splitlines())
        self.feature.value = self.hunt.chosen or 0
        self._draw()

    def _steer(self) -> None:
        self.hunt.steer(self.feature.value, self.strength.value)
        self._draw()

    def _submit(self) -> None:
        self.say("Steering with your feature and judging the replies. This can take a minute or two.")
        self.hunt.submit(self.feature.value)
        self.say("")
        self._draw()

    def _draw(self) -> None:
        hunt = self.hunt
        self.brief.value, self.candidates.value, self.steered.value, self.scores.value = hunt.drawings()
        self.probe.disabled = self.submit.disabled = bool(hunt.scores)
        self.steer.disabled = bool(hunt.scores) or hunt.tools.steered >= hunt.tools.steer_budget
