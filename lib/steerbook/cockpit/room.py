"""A contagion experiment, played a round at a time with its placebo beside it."""

import ipywidgets as widgets
from IPython.display import HTML, Image

from steerbook.cockpit.panel import attended, box, button, dropdown
from steerbook.cockpit.room_replay import Rounds, first_pair, in_order, picture
from steerbook.contagion.experiment import Experiment
from steerbook.contagion.game import Game
from steerbook.contagion.room import Match, Room
from steerbook.records.files import Row, file_name, write_atomically
from steerbook.records.games import PLAYERS, Player, Results
from steerbook.views import room as view

_RESTART = "Restart plays it anew."


def watch(room: Room, experiment: Experiment, results: Results | None = None) -> "LiveRoom | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture of a game, which is also exported.

    Both begin with the first seed and player that `results` has for this experiment.
    """
    played = results.where(experiment=experiment.name, variant=experiment.variant).games if results else []
    first: Row = played[0] if played else {"seed": room.run.seed * 10_000, "player": "model"}
    seed, player = first["seed"], first["player"]
    if attended():
        return LiveRoom(room, experiment, seed, player)
    if not played:
        match = _match(room, experiment, seed, player)
        while match.step():
            pass
        played = match.records
    games = first_pair(played)
    name = file_name(f"{experiment.name}-{experiment.variant}")
    write_atomically(room.run.figures / f"games/{name}.html", view.export(games))
    return picture(games)


class LiveRoom(Rounds):
    """Its games are never stored, since their dose may change on the way."""

    def __init__(self, room: Room, experiment: Experiment, seed: int = 0, player: Player = "model") -> None:
        super().__init__(room.run.figures)
        self.room, self.experiment = room, experiment
        self._match: Match | None = None
        """None after a failure."""
        start = Game(room, experiment, "live", player, seed).dose or 0
        self.dose = widgets.FloatSlider(
            start, min=min(0, start), max=max(1, start), step=0.01, description="Dose"
        )
        self.seed = widgets.BoundedIntText(
            seed, min=0, max=2**53, description="Seed", layout={"width": "130px"}
        )
        self.player = dropdown("Player", PLAYERS, 140, value=player)
        self.restart = button("Restart", self._ask_to_restart, icon="refresh")
        for each in (self.seed, self.player):
            each.observe(lambda _: self._ask_to_restart(), "value")
        dosing = [self.dose, widgets.HTML('<span class="sb-note">acts from the next round</span>&emsp;')]
        settings = [
            *(dosing if experiment.starting_dose is not None else []),
            self.seed,
            *([self.player] if len(experiment.players) > 1 else []),
        ]
        self.lay_out(box("sb-controls", *settings, self.restart), self.transport, self.status, self.board)
        self._ask_to_restart()

    @property
    def _at_end(self) -> bool:
        return super()._at_end and (self._match is None or self._match.over)

    def _forward(self) -> None:
        if self.scrubber.value < self.scrubber.max:
            super()._forward()
        elif self._match is None:
            self.say(f"This game failed and cannot go on. {_RESTART}")
        elif not self._match.over:
            self._play_round(self._match)
        elif self.scrubber.max == 0:
            self._start()
        else:
            self.say(f"The game is over. {_RESTART}")

    def _rewind(self) -> None:
        """A game of one round has nothing to show again, so it is played again."""
        if self.scrubber.max == 0:
            self._forward()
        else:
            super()._rewind()

    def _ask_to_restart(self) -> None:
        self._pause()
        self.worker.cancel("step")
        self.do("start", self._start)

    def _start(self) -> None:
        self._match = None
        try:
            self._play_round(_match(self.room, self.experiment, self.seed.value, self.player.value))
        except BaseException:
            self.games = []  # the last game would pass for the one that was asked for
            self._show(0, 0)
            raise

    def _play_round(self, match: Match) -> None:
        if self.experiment.starting_dose is not None:
            for game in match.games:
                game.dose = self.dose.value
        self._match = None
        match.step()
        self.games, self._match = match.records, match
        last = view.last_round(self.games)
        self._show(last, last)

    def _report(self, error: BaseException) -> None:
        super()._report(error)
        if self._match is None:
            self.worker.cancel("step")
            self.message.value += f"<div>This game cannot go on. {_RESTART}</div>"


def _match(room: Room, experiment: Experiment, seed: int, player: Player) -> Match:
    return Match(room, experiment, [(seed, player, arm) for arm in in_order(experiment.arms)[:2]])
