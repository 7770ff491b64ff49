"""The live room and its replay, worked through their widgets with a tiny model."""

import html
import subprocess
import sys

import pytest

from contagion_world import tiny_room
from steerbook.cockpit import room_replay
from steerbook.cockpit.room import LiveRoom, watch
from steerbook.cockpit.room_replay import replay
from steerbook.contagion.ecosystem import Ecosystem
from steerbook.contagion.transmit import Transmit
from steerbook.contagion.unsaid import Unsaid
from steerbook.records.games import PLAYED, Results
from steerbook.views import room as view


@pytest.fixture
def room(run, lab, monkeypatch):
    monkeypatch.setattr("steerbook.views.panels.SECONDS_A_STEP", 0)
    monkeypatch.setattr(
        "steerbook.cockpit.room_replay.run_folders", lambda: sorted(run.folder.parent.glob("*"))
    )
    yield tiny_room(run, lab)
    for each in list(LiveRoom._open.values()):
        each.close()


@pytest.fixture
def attended(monkeypatch):
    for module in ("room", "room_replay"):
        monkeypatch.setattr(f"steerbook.cockpit.{module}.attended", lambda: True)


def settled(panel, *buttons):
    """The panel's message, once it has done its work and that of each button."""
    panel.worker.wait_until_idle()
    for each in buttons:
        each.click()
        panel.worker.wait_until_idle()
    return html.unescape(panel.message.value)


def doses(panel):
    """The sender's in each round, for each arm."""
    return [[each["dose"] for each in game["entries"] if each["agent"] == "EMBER"] for game in panel.games]


def test_a_dose_acts_from_the_next_round_and_games_are_exported_but_not_stored(room, run, attended, tmp_path):
    panel = watch(room, Ecosystem(tokens=3, dose=1.5))
    assert not settled(panel, panel.step)
    assert [game["arm"] for game in panel.games] == ["live", "placebo"]
    assert "Wrote figures/test/replays/ecosystem-model-0-" in settled(panel, panel.export)
    panel.dose.value, panel.scrubber.value = 0.2, 0
    settled(panel, panel.step)
    assert (doses(panel), panel.board.value) == ([[0, 1.5]] * 2, view.frame(panel.games, 1))
    settled(panel, panel.play)
    assert (doses(panel), panel.play.description) == ([[0, 1.5, 0.2]] * 2, "Play")
    assert "The game is over" in settled(panel, panel.export, panel.step)
    pages = [each.read_text(encoding="utf-8") for each in (tmp_path / "figures/test/replays").iterdir()]
    assert sorted(each.count('class="frame"') for each in pages) == [2, 3]
    settled(panel, panel.restart, panel.step)
    assert (doses(panel), panel.scrubber.max) == ([[0, 0.2]] * 2, 1)
    assert not Results.stored(run.folder).games


def test_a_game_of_one_round_is_played_again_at_the_new_dose(room):
    panel = LiveRoom(room, Transmit(tokens=3))
    for dose, button in ((0.8, panel.step), (0.1, panel.play)):
        settled(panel)
        panel.dose.value = dose
        assert not settled(panel, button)
        assert [each["dose"] for game in panel.games for each in game["entries"]] == [dose] * 2
    assert panel.player not in panel.root.children[1].children


def test_seed_and_player_start_a_new_game_and_an_unsteered_one_has_no_slider(room):
    panel = LiveRoom(room, Unsaid(tokens=3), player="scripted")
    settled(panel, panel.step)
    panel.seed.value, panel.player.value = 7, "random"
    assert not settled(panel)
    assert [(game["seed"], game["player"], game["layers"]) for game in panel.games] == [(7, "random", [])] * 2
    assert (panel.scrubber.max, panel.root.children[1].children) == (
        0,
        (panel.seed, panel.player, panel.restart),
    )


def test_a_failure_is_shown_keeps_the_rounds_played_and_needs_a_restart(room, monkeypatch):
    def fail(_):
        raise RuntimeError("<b>no memory")

    panel = LiveRoom(room, Ecosystem(tokens=3))
    settled(panel)
    with monkeypatch.context() as broken:
        broken.setattr(room, "write", fail)
        assert "Restart" in settled(panel, panel.play)
    assert "RuntimeError: &lt;b&gt;no memory" in panel.message.value
    assert "cannot go on" in settled(panel, panel.step)
    assert (doses(panel), panel.play.description) == ([[0]] * 2, "Play")
    assert not settled(panel, panel.restart, panel.step)
    assert panel.scrubber.value == 1


def test_unattended_there_is_a_small_picture_and_an_export_of_the_stored_games(room, run, monkeypatch):
    experiment, exported = Transmit(tokens=3), run.figures / "games/transmit-tokens_3.html"
    picture, played = watch(room, experiment), exported.read_text(encoding="utf-8")
    assert picture.data.startswith(b"\x89PNG") and len(picture.data) < 70_000
    results = room.play(experiment, 2)
    assert played == view.export(results.games[:2])
    monkeypatch.setattr(room_replay, "still", lambda frame, small: frame)
    monkeypatch.setattr(room, "write", None)
    later = results.where(seed=1)
    assert watch(room, experiment, later) == view.frame(later.games[:2], 0)
    assert replay(run) == view.frame(results.games[:2], 0)


def test_replay_picks_plays_and_exports_stored_games(room, run, attended, tmp_path):
    with pytest.raises(ValueError, match="No run has games"):
        replay(run)
    transmit = room.play(Transmit(tokens=3), 2)
    unsaid = room.play(Unsaid(tokens=3), 2, ["scripted", "random"])
    with pytest.raises(ValueError, match=r"'test' has no games of zombie.*transmit, unsaid"):
        replay("test", "zombie")
    (damaged := tmp_path / "results/damaged/shards" / PLAYED).mkdir(parents=True)
    (damaged / "a-b.jsonl.gz").write_text("cut")
    panel = replay(experiment="unsaid")
    assert "a-b.jsonl.gz is damaged" in settled(panel)
    panel.player.value, panel.seed.value = "random", 1
    settled(panel, panel.play)
    assert panel.board.value == view.frame(unsaid.where(player="random", seed=1).games, 1)
    panel.setup.value = transmit.games[0]["setup"]
    settled(panel)
    panel.beside.value = "prompt"
    assert "Wrote figures/test/replays/transmit-model-1-" in settled(panel, panel.export)
    assert [(game["seed"], game["arm"]) for game in panel.games] == [(1, "live"), (1, "prompt")]


def test_replay_draws_a_stored_game_without_torch(room):
    room.play(Transmit(tokens=3), 1)
    script = """
import sys
from steerbook.cockpit import room_replay
room_replay.attended = lambda: True
panel = room_replay.replay("test")
panel.worker.wait_until_idle()
print(panel.board.value.count('"sb-game"'), {"torch", "playwright"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "2 set()"


def test_a_live_game_has_the_dose_of_the_stored_one_when_it_is_given_as_a_strength(room, attended):
    experiment = Ecosystem(tokens=3, strength=2.0)
    [stored] = room.play(experiment, 1).where(arm="live").games
    panel = watch(room, experiment)
    settled(panel, panel.step)
    expected = [each["dose"] for each in stored["entries"] if each["agent"] == "EMBER"][:2]
    assert doses(panel)[0] == expected != [0, experiment.starting_dose]


def test_an_export_replaces_neither_a_chart_nor_another_variant(room, run, monkeypatch):
    monkeypatch.setattr("steerbook.cockpit.room.picture", len)
    for tokens in (2, 3):
        watch(room, Transmit(tokens=tokens))
    assert [path.parent.name for path in run.figures.rglob("*.html")] == ["games"] * 2
