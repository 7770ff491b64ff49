"""Plays the contagion study's stored games. It needs no model, browser or network."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import ipywidgets as widgets
from IPython.display import HTML, Image

from steerbook.cockpit.panel import Playback, attended, box, dropdown, still, write_page
from steerbook.records.files import Row
from steerbook.records.games import Results
from steerbook.records.paths import figures_folder, run_folders
from steerbook.records.run import Run
from steerbook.views import room as view

_NOTHING = ""  # a dropdown whose value is None shows no label


def replay(run: Run | str | None = None, experiment: str | None = None) -> "RoomReplay | Image | HTML":
    """Live controls in JupyterLab. Where nobody can use them, a picture of the first game beside its placebo.

    It opens on `run` and `experiment`. A notebook's own `Run` may have no games yet, and gets the exports.
    """
    stored, faults = {}, []
    for folder in run_folders():
        try:
            if games := Results.stored(folder).games:
                stored[folder.name] = games
        except ValueError as error:
            faults.append(str(error))
    name = run.run if isinstance(run, Run) else run
    fitting = {
        each: found
        for each, games in stored.items()
        if (found := [game for game in games if experiment in (None, game["experiment"])])
        and (each == name or not isinstance(run, str))
    }
    if not fitting:
        where = f"The run {run!r} has no" if isinstance(run, str) else "No run has"
        has = [
            f"The run {each!r} has {', '.join(dict.fromkeys(game['experiment'] for game in games))}."
            for each, games in stored.items()
        ]
        advice = "Run a notebook in notebooks/contagion first."
        raise ValueError(
            " ".join([f"{where} games of {experiment or 'any experiment'}.", advice, *has, *faults])
        )
    first = name if name in fitting else next(iter(fitting))
    if not attended():
        return picture(first_pair(fitting[first]))
    panel = RoomReplay(
        stored, first, fitting[first][0]["setup"], run.figures if isinstance(run, Run) else None
    )
    if faults:
        panel.say("Left out:\n" + "\n".join(faults))
    return panel


def in_order(arms: Iterable[str]) -> list[str]:
    """`live` and `placebo` first, where an experiment has them."""
    return sorted(arms, key=lambda arm: (arm != "live", arm != "placebo"))


def first_pair(games: Sequence[Row]) -> list[Row]:
    """The live and placebo games of the first setup, seed and player."""
    alike = Results(games).where(**{name: games[0][name] for name in ("setup", "seed", "player")})
    arms = {game["arm"]: game for game in alike.games}
    return [arms[each] for each in in_order(arms)[:2]]


def picture(games: Sequence[Row]) -> Image | HTML:
    return still(view.frame(games, view.telling_round(games)), small=True)


class Rounds(Playback):
    """What a live room and a replay share. `figures` is the folder of the run that gets the exports."""

    def __init__(self, figures: Path) -> None:
        super().__init__("Round")
        self.figures = figures
        self.games: list[Row] = []
        self.transport = box("sb-controls", self.play, self.step, self.speed, self.scrubber, self.export)

    def _frame(self, at: int) -> str:
        return view.frame(self.games, at)

    def _write(self) -> Path:
        page = view.export(self.games)
        name = "{experiment}-{player}-{seed}".format_map(self.games[0])
        return write_page(self.figures / "replays", name, page).relative_to(self.figures.parents[1])


class RoomReplay(Rounds):
    """`stored` holds each run's games. Without `figures`, an export goes to the run in view."""

    def __init__(
        self, stored: Mapping[str, Sequence[Row]], run: str, setup: str, figures: Path | None
    ) -> None:
        super().__init__(figures or figures_folder(run))
        self._stored, self._own_figures = stored, figures
        self.run = dropdown("Run", list(stored), 160, value=run)
        self.setup = dropdown("Setup", [setup], 340, value=setup)
        self.player, self.seed = dropdown("Player", [], 140), dropdown("Seed", [], 120)
        self.beside = dropdown("Beside", [], 160)
        choices = (self.run, self.setup, self.player, self.seed, self.beside)
        for each in choices:
            self.on_change(each, "choose", self._choose)
        self.lay_out(box("sb-controls", *choices), self.transport, self.status, self.board)
        self.do("choose", self._choose)

    def _choose(self) -> None:
        """Each choice narrows the next."""
        self._pause()
        found = Results(self._stored[self.run.value])
        for field, choice, label in (
            ("setup", self.setup, "{experiment} ({variant}), {size}, {setup}"),
            ("player", self.player, "{player}"),
            ("seed", self.seed, "{seed}"),
        ):
            self._offer(choice, {game[field]: label.format_map(game) for game in found.games})
            found = found.where(**{field: choice.value})
        arms = {game["arm"]: game for game in found.games}
        first, *others = in_order(arms)
        self._offer(self.beside, {each: each for each in others} | {_NOTHING: "nothing"})
        self.games = [arms[each] for each in (first, self.beside.value) if each != _NOTHING]
        self.figures = self._own_figures or figures_folder(self.run.value)
        self._show(0, view.last_round(self.games))

    def _offer(self, choice: widgets.Dropdown, labels: Mapping[object, str]) -> None:
        """What was chosen stays if it is still there."""
        kept, options = choice.value, tuple((label, value) for value, label in labels.items())
        if options != choice.options:
            with self.quietly():
                choice.options = options
                choice.value = kept if kept in labels else next(iter(labels))
