"""The feature explorer: read a text token by token, open a feature's card, and steer a chat."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import ipywidgets as widgets
from IPython.display import HTML, Image
from markupsafe import Markup

from steerbook.cockpit.panel import Panel, attended, box, button, on_enter, still
from steerbook.cockpit.sliders import ClickableBars, Sliders
from steerbook.core.cards import Contexts, make_cards
from steerbook.core.chat import WAYS, Chat, instruction_for
from steerbook.core.lab import Lab
from steerbook.core.reading import Piece, peaks, read_pieces
from steerbook.records.labels import Labels
from steerbook.views import panels
from steerbook.views.card import feature_card

KEPT_CARDS = 64


class Exploration:
    """What the explorer shows, apart from its controls. `contexts` also sets the layer."""

    def __init__(self, lab: Lab, labels: Labels, contexts: Contexts, new_tokens: int = 64) -> None:
        self.lab, self.labels, self.layer, self.chat = lab, labels, contexts.layer, Chat(lab, new_tokens)
        self.pieces: list[Piece] = []
        self.selected: int | None = None
        self.sliders: dict[int, float] = {}
        self.card = lru_cache(KEPT_CARDS)(
            lambda feature: make_cards(lab, [feature], contexts, new_tokens=min(24, new_tokens))[0]
        )

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.pieces)

    def set_sliders(self, doses: Mapping[int, float]) -> None:
        """Also selects the first."""
        self.lab.edit(doses, self.layer)
        self.sliders, self.selected = dict(doses), next(iter(doses), self.selected)

    def read(self, text: str) -> None:
        """The selection moves to the strongest feature, unless it has a slider or fires on the text."""
        self.pieces = read_pieces(self.lab, text, self.layer)
        if self.selected not in self.sliders and not any(
            self.selected in each.active for each in self.pieces
        ):
            self.selected = next((each["feature"] for each in peaks(self.pieces, 1)), None)

    def answer(self, instruction: str = "", watch: Callable[[], object] = lambda: None) -> None:
        """With no `instruction`, the prompted reply gets one made from the sliders' labels."""
        acting = {feature: dose for feature, dose in self.sliders.items() if dose}
        edit = self.lab.edit(acting, self.layer) if acting else None
        self.chat.answer(edit, instruction.strip() or instruction_for(acting, self.labels), watch)

    def draw_tokens(self) -> Markup:
        return panels.draw("tokens", self.pieces, self.selected, self.labels)

    def draw_peaks(self) -> Markup:
        return panels.draw("peaks", peaks(self.pieces, panels.BARS), self.selected, self.labels)

    def draw_chat(self, writing: bool = False) -> Markup:
        return panels.draw("chat", self.chat.exchanges, WAYS, writing)

    def draw_card(self) -> Markup:
        if self.selected is None:
            return Markup()
        card = self.card(self.selected)
        near = [each | {"name": self.labels.name(each["feature"])} for each in card["neighbours"]]
        return Markup(feature_card(card | {"name": self.labels.name(self.selected), "neighbours": near}).data)


def open_explorer(exploration: Exploration, message: str) -> "Explorer | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture with the replies to `message`."""
    if attended():
        return Explorer(exploration, message)
    exploration.chat.say(message)
    exploration.answer()
    names = {each: exploration.labels.name(each) for each in exploration.sliders}
    narrow = [
        exploration.draw_tokens() + panels.draw("doses", exploration.sliders, names),
        exploration.draw_peaks(),
    ]
    return still(panels.grid(narrow, [exploration.draw_chat(), exploration.draw_card()]))


class Explorer(Panel):
    def __init__(self, exploration: Exploration, message: str = "") -> None:
        super().__init__()
        self.exploration = exploration
        self.text = widgets.Textarea(
            exploration.text, placeholder="Type any text", rows=3, layout={"width": "auto"}
        )
        self.tokens, self.peaks, self.replies, self.card = (widgets.HTML() for _ in range(4))
        self.bars = ClickableBars(self.peaks, "Select feature", self._select)
        self.sliders = Sliders(self, exploration.labels, {}, self._answer_again, self._select)
        self.open_card = button("Open its card", lambda: self.do("card", self._open_card))
        self.steer = button("Steer with it", lambda: self.do("steer", self._steer))
        self.entry = widgets.Text(message, placeholder="Say something", layout={"flex": "1"})
        self.instruction = widgets.Text(
            description="Prompted with", continuous_update=False, layout={"flex": "1"}
        )
        self.send = button("Send", lambda: self.do("send", self._send), button_style="primary")
        self.stop = button("Stop", lambda: self.worker.cancel("send", "answer"), icon="stop")
        self.new_chat = button("New chat", lambda: self.do("answer", self._new_chat))
        on_enter(self.entry, self.send.click)
        self.on_change(self.text, "read", self._read)
        self.instruction.observe(lambda _: self._answer_again(), "value")
        reading = box("sb-card", self.text, self.tokens, box("sb-controls", self.open_card, self.steer))
        saying = box("sb-controls", self.entry, self.send, self.stop, self.new_chat)
        chat = box(
            "sb-card sb-wide", self.sliders.widget, box("sb-controls", self.instruction), self.replies, saying
        )
        self.lay_out(
            self.status,
            box("sb-grid", reading, box("sb-card", self.bars.widget)),
            self.card,
            box("sb-grid", chat),
        )
        self.sliders.set(exploration.sliders)
        self._draw_reading()
        self._answer_again()

    def _read(self) -> None:
        self.exploration.read(self.text.value)
        self._draw_reading()

    def _select(self, feature: int) -> None:
        def select() -> None:
            self.exploration.selected = feature
            self._draw_reading()
            if self.card.value:
                self.worker.submit("card", self._open_card)

        self.do("select", select)

    def _draw_reading(self) -> None:
        exploration = self.exploration
        self.tokens.value, self.peaks.value = exploration.draw_tokens(), exploration.draw_peaks()
        self.bars.cover([each["feature"] for each in peaks(exploration.pieces, panels.BARS)])
        self.open_card.disabled = self.steer.disabled = exploration.selected is None

    def _open_card(self) -> None:
        self.card.value = self.exploration.draw_card()

    def _steer(self) -> None:
        if self.exploration.selected is not None:
            self.sliders.add(self.exploration.selected)

    def _send(self) -> None:
        self.exploration.chat.say(self.entry.value)
        self.entry.value = ""
        self.replies.value = self.exploration.draw_chat()
        self.worker.check()
        self._answer_again()

    def _new_chat(self) -> None:
        self.exploration.chat.exchanges, self.replies.value = [], ""

    def _answer_again(self) -> None:
        self.do("answer", self._answer)

    def _answer(self) -> None:
        exploration = self.exploration
        exploration.sliders = self.sliders.doses
        self.instruction.placeholder = (
            instruction_for(exploration.sliders, exploration.labels) or "An instruction"
        )

        def watch() -> None:
            self.replies.value = exploration.draw_chat(writing=True)
            self.worker.check()

        if exploration.chat.exchanges:
            try:
                exploration.answer(self.instruction.value, watch)
            finally:
                self.replies.value = exploration.draw_chat()
