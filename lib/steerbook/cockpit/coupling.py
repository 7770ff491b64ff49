"""Coupled agents, streamed as they write, with sliders that act at the next token."""

import ipywidgets as widgets
from IPython.display import HTML, Image
from markupsafe import Markup

from steerbook.cockpit.panel import Panel, attended, box, button
from steerbook.cockpit.room import watch
from steerbook.contagion.coupling import Coupling
from steerbook.contagion.game import Game
from steerbook.contagion.room import Room
from steerbook.contagion.wires import Wires
from steerbook.contagion.work import Link
from steerbook.core.fluency import fault
from steerbook.core.lab import Reply
from steerbook.records.games import Results

_CARD = Markup(
    '<div class="sb-entry"><div class="sb-head"><b>{agent}</b><span class="sb-note">{ask}</span>{mark}</div>'
    '<div class="sb-text sb-stream" dir="auto">{text}</div>'
    '<div class="sb-crossing"><span class="sb-note">hears</span> {words}</div></div>'
)
_TOKENS = 120


def stream(room: Room, experiment: Coupling, results: Results | None = None) -> "LiveCoupling | Image | HTML":
    """Live controls in JupyterLab, and elsewhere a picture of a game."""
    return LiveCoupling(room, experiment) if attended() else watch(room, experiment, results)  # type: ignore[return-value]


class LiveCoupling(Panel):
    def __init__(self, room: Room, experiment: Coupling) -> None:
        super().__init__()
        self.room, self.experiment = room, experiment
        self.gain = widgets.FloatSlider(0.3, min=0, max=1, step=0.01, description="Gain")
        self.damping = widgets.FloatSlider(0.05, min=0, max=0.5, step=0.01, description="Damping")
        self.seed = widgets.BoundedIntText(0, min=0, max=2**53, description="Seed", layout={"width": "130px"})
        self.start = button(
            "Write", lambda: self.do("write", self._write), icon="play", button_style="primary"
        )
        self.stop = button("Stop", lambda: self.worker.cancel("write"), icon="stop")
        self.board = widgets.HTML()
        controls = box("sb-controls", self.gain, self.damping, self.seed, self.start, self.stop)
        self.lay_out(controls, self.status, self.board)
        self.say("Press Write. The sliders act at the next token, and the seed picks the topics.")

    def _write(self) -> None:
        game = Game(self.room, self.experiment, "live", "model", self.seed.value)
        game.tokens = self.experiment.tokens or _TOKENS
        pages = self.experiment.pages(game, Link(0, self.gain.value, self.damping.value))
        wires = Wires(self.room.lens, [each.link for each in pages])

        def show(replies: list[Reply]) -> None:
            self.worker.check()
            wires.gains[:], wires.dampings[:] = self.gain.value, self.damping.value
            self.board.value = Markup('<div class="sb-room sb-entries">{}</div>').format(
                Markup().join(
                    _CARD.format(
                        agent=page.agent,
                        ask=page.ask,
                        mark=Markup('<span class="sb-badge sb-bad">✗ loops</span>')
                        * (fault(reply.text) == "loops"),
                        text=reply.text,
                        words=", ".join(wires.heard(at)) or "nothing",
                    )
                    for at, (page, reply) in enumerate(zip(pages, replies, strict=True))
                )
            )

        speeches = [game.writing(each).speech for each in pages]
        self.room.generate(
            speeches, [None] * len(pages), self.room.lens.layers[-1:], feedback=wires, watch=show
        )
