"""A signed slider for each feature, and the ways to add one: by id, by words, or by a click on its bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from steerbook.cockpit.panel import Panel, box, button, discard, dropdown, on_enter
from steerbook.records.labels import Labels
from steerbook.views import panels

REACH = 0.6  # text loops from about 0.5


class Sliders:
    """`moved` is called when the user changes a dose, and `added` with each feature that they add."""

    def __init__(
        self,
        panel: Panel,
        labels: Labels,
        presets: Mapping[str, Mapping[int, float]],
        moved: Callable[[], object],
        added: Callable[[int], object] = lambda _: None,
    ) -> None:
        self._panel, self._labels, self._presets, self._moved, self._added = (
            panel,
            labels,
            presets,
            moved,
            added,
        )
        self.of: dict[int, widgets.FloatSlider] = {}
        self._rows: dict[int, widgets.Widget] = {}
        self._list, self.found = box(""), box("sb-controls sb-found")
        self.search = widgets.Text(
            placeholder="Add a feature: id or word", layout={"flex": "1", "min_width": "150px"}
        )
        self.preset = dropdown("", [("Preset…", ""), *((name, name) for name in presets)], 110)
        self.preset.layout.display = None if presets else "none"
        self.zero = button("Zero", lambda: self._queue(lambda: self._choose({})), tooltip="Set all to zero")
        panel.on_change(self.search, "search", self._find)
        on_enter(self.search, lambda: self._queue(self._add_first))
        panel.on_change(self.preset, "preset", self._use_preset)
        title = widgets.HTML(panels.draw("title", "Sliders", "shares of the median norm"))
        self.widget = box(
            "", title, self._list, box("sb-controls", self.search, self.preset, self.zero), self.found
        )

    @property
    def doses(self) -> dict[int, float]:
        return {feature: round(slider.value, 4) for feature, slider in self.of.items()}

    def set(self, doses: Mapping[int, float]) -> None:
        """Adds the sliders that are missing, and zeroes the rest."""
        for feature in doses:
            self._make(feature)
        with self._panel.quietly():
            for feature, slider in self.of.items():
                dose = doses.get(feature, 0.0)
                slider.min, slider.max = -max(REACH, abs(dose)), max(REACH, abs(dose))
                slider.value = dose

    def add(self, feature: int) -> None:
        """As the user's doing."""

        def job() -> None:
            self._make(feature)
            self._added(feature)

        self._queue(job)

    def _queue(self, job: Callable[[], None]) -> None:
        self._panel.do("sliders", job, replace=False)

    def _make(self, feature: int) -> None:
        if feature not in self.of:
            # A forward pass cannot be cut short, so doses passed on the way would only delay the last.
            slider = widgets.FloatSlider(
                0, min=-REACH, max=REACH, step=0.01, readout_format="+.2f", continuous_update=False
            )
            slider.observe(lambda _: self._moved(), "value")
            label = self._labels.name(feature)
            name = Markup('<div class="sb-cut" title="{}">{}</div>').format(
                label, panels.draw("feature", feature, label)
            )
            remove = button("✕", lambda: self._queue(partial(self._remove, feature)), tooltip="Remove")
            self.of[feature], self._rows[feature] = (
                slider,
                box("sb-slider", widgets.HTML(name), slider, remove),
            )
            self._list.children = list(self._rows.values())

    def _remove(self, feature: int) -> None:
        if self.of.pop(feature, None):
            row = self._rows.pop(feature)
            self._list.children = list(self._rows.values())
            discard(row)
            self._moved()

    def _choose(self, doses: Mapping[int, float]) -> None:
        self.set(doses)
        self._moved()

    def _use_preset(self) -> None:
        if name := self.preset.value:
            with self._panel.quietly():
                self.preset.value = ""
            for feature in self.of.keys() & {each for doses in self._presets.values() for each in doses}:
                if feature not in self._presets[name]:
                    self._remove(feature)
            self._choose(self._presets[name])

    def _find(self) -> None:
        text, size = self.search.value.strip(), len(self._labels)
        if text.removeprefix("-").isdecimal():
            self._offer(features := [int(text)] if len(text) < 12 and 0 <= int(text) < size else [])
            if not features:
                raise ValueError(f"There is no feature {text}. Give an id from 0 to {size - 1}, or a word.")
        else:
            self._offer(features := self._labels.search(text))
            if text and not features:
                self._panel.say(
                    f"No feature's label has a word that starts with {text!r}. Try a commoner word."
                )

    def _take(self, feature: int) -> None:
        self.search.value = ""
        self.add(feature)

    def _add_first(self) -> None:
        for first in self.found.children[:1]:
            first.click()

    def _offer(self, features: Sequence[int]) -> None:
        earlier, words = self.found.children, self._labels.words
        self.found.children = [
            button(
                f"+ {each} {self._labels.name(each)}",
                partial(self._take, each),
                tooltip=", ".join(words(each)),
            )
            for each in features
        ]
        for each in earlier:
            discard(each)


class ClickableBars:
    """Makes the rows of a panel of feature bars into buttons."""

    def __init__(self, bars: widgets.HTML, verb: str, click: Callable[[int], object]) -> None:
        self._verb = verb
        self._features: list[int] = []
        self.buttons = [button("", partial(self._click, click, place)) for place in range(panels.BARS)]
        self.widget = box("sb-clickable", bars, box("sb-clicks", *self.buttons))

    def cover(self, features: Sequence[int]) -> None:
        self._features = list(features)
        for place, each in enumerate(self.buttons):
            text = f"{self._verb} {features[place]}" if place < len(features) else ""
            each.description, each.tooltip, each.layout.display = text, text, None if text else "none"

    def _click(self, click: Callable[[int], object], place: int) -> None:
        for feature in self._features[place : place + 1]:
            click(feature)
