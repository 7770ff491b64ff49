import math
from dataclasses import replace
from itertools import combinations

import pandas as pd
import pytest
import torch

from contagion_world import ChecksumJudge, tiny_room
from steerbook.batch import bench_room
from steerbook.contagion import calibration, directions
from steerbook.contagion.ecosystem import Ecosystem
from steerbook.contagion.experiment import Experiment, Steered
from steerbook.contagion.game import Page, Question
from steerbook.contagion.room import Match, Room
from steerbook.contagion.transmit import Transmit, transmit
from steerbook.contagion.unsaid import Unsaid
from steerbook.records import games


def played(room, experiment, seats):
    match = Match(room, experiment, seats)
    while match.step():
        pass
    return match


def test_pooling_takes_a_lines_own_tokens_and_no_others(lab):
    # The tiny template is "<s>u:LINE</s>a:", with a token a byte.
    [states] = lab.read([[{"role": "user", "content": "I weep"}]], 2)
    torch.testing.assert_close(directions.pooled(lab, [" I weep\n"], 2)[0], states[2][3:9].mean(0))
    torch.testing.assert_close(directions.pooled(lab, ["I weep"], 2, "last")[0], states[2][-1])


def test_a_direction_is_the_unit_difference_of_means(lab):
    sad, glum, fact = directions.pooled(lab, ["sad", "glum", "a fact"], 1)
    expected = (sad + glum) / 2 - fact
    torch.testing.assert_close(
        directions.direction(lab, ["sad", "glum"], ["a fact"]), expected / expected.norm()
    )
    for lines in ["sad", [], ["sad", " "], ["a fact"]]:
        with pytest.raises(ValueError, match="lines"):
            directions.direction(lab, lines, ["a fact"])


def test_a_band_shares_the_dose_and_stops_at_the_models_end(lab):
    [part] = directions.push(lab, torch.eye(lab.width)[0], 0.6, layer=3, band=2).parts
    assert part.layers == (1, 2, 3)
    assert part.vector.norm() == pytest.approx(0.2 * lab.median_norm(3))


def test_a_round_of_all_arms_and_seeds_is_one_batch_and_plays_as_each_game_alone(room, monkeypatch):
    experiment, calls, generate = Ecosystem(rounds=2, tokens=8), [], room.generate
    seats = [(seed, "model", arm) for seed in (0, 1) for arm in experiment.arms]
    monkeypatch.setattr(
        room,
        "generate",
        lambda speeches, *rest, **more: calls.append(len(speeches)) or generate(speeches, *rest, **more),
    )
    together = played(room, experiment, seats)
    # Round 0 is the same in all arms, and in round 1 only the senders write anything new.
    assert calls[:2] == [2 * 4, 2 * 3]
    assert len(calls) == 3
    [alone] = played(room, experiment, seats[4:5]).games
    assert [each.entry.text for each in alone.pages] == [each.entry.text for each in together.games[4].pages]


def test_the_cost_of_coupling_is_timed_on_replies_that_are_the_same(room):
    costs = bench_room.coupling_cost(room, [2, 4], tokens=3, repeats=1)
    assert costs.same.tolist() == [1, 1]
    assert costs.cost.tolist() == pytest.approx((costs.coupled / costs.plain).tolist())
    assert room.run.shards(bench_room.COUPLING_COST).table().agents.tolist() == [2, 4]


def test_the_placebo_is_as_long_as_the_payload_and_differs_by_seed(room):
    seats = [(0, "model", "live"), (0, "model", "placebo"), (1, "model", "placebo")]
    vector = 0.5 * torch.eye(room.lab.width)[0]
    pushes = [game.payload(vector) for game in Match(room, Transmit(), seats).games]
    assert [float(each.norm()) for each in pushes] == pytest.approx([0.5] * 3)
    assert all(abs(a @ b) < 0.15 for a, b in combinations(pushes, 2))


class Pick(Experiment):
    decides = True

    async def play(self, game):
        question = Question("A", "Pick {options}.", ["xa", "yb", "zc"], scripted="yb", opening="")
        [answer] = await game.choose([question])
        game.facts["pick"], game.outcome = answer.choice, float(answer.choice == "yb")


def test_options_are_shuffled_and_the_model_takes_its_likeliest(room, monkeypatch):
    asked, weigh = [], room.weigh
    monkeypatch.setattr(room, "weigh", lambda items: asked.extend(items) or weigh(items))
    results = room.play(Pick(), 12)
    assert len({each.speech.ask for each in asked}) > 3
    picks = {
        player: [game["facts"]["pick"] for game in results.where(player=player).games]
        for player in games.PLAYERS
    }
    assert set(picks["scripted"]) == {"yb"}
    assert set(picks["random"]) == {"xa", "yb", "zc"}
    tokens = room.lab.encoder.request(asked[0].speech.ask, None, chat=True).tokens
    logits = room.lab.module(torch.tensor([tokens])).logits[0, -1]
    assert picks["model"][0] == max(
        ["xa", "yb", "zc"], key=lambda each: logits[room.lab.encoder.continuation(each)[0]]
    )


def test_a_second_run_plays_only_the_missing_seeds(room, run, lab, monkeypatch):
    first = room.play(Transmit(tokens=6), 2)
    again, written = tiny_room(run, lab), []
    write = again.write
    monkeypatch.setattr(again, "write", lambda pages: written.extend(pages) or write(pages))
    assert again.play(Transmit(tokens=6), 3).games[:10] == first.games
    assert len(written) == len(Transmit.arms)
    again.play(Transmit(tokens=6, dose=0.1), 1)
    stored = pd.read_csv(run.folder / "contagion/entries.csv")
    assert stored.groupby("variant").size().to_dict() == {"tokens=6": 15, "tokens=6, dose=0.1": 5}


def test_an_experiment_of_your_own_is_played_anew_after_an_edit(room, run):
    def version(outcome):
        class Mine(Transmit):
            arms = ("live", "placebo")

            async def play(self, game):
                game.outcome = outcome

        return Mine()

    room.play(version(0.25), 3)
    assert set(room.play(version(1.0), 2).outcomes.outcome) == {1}
    assert pd.read_csv(run.folder / "contagion/games.csv").outcome.tolist() == [1] * 4


def test_your_own_payload_is_one_call(lab, run, monkeypatch):
    monkeypatch.setattr("steerbook.contagion.transmit.make_judge", lambda _: ChecksumJudge())
    monkeypatch.setenv("STEERBOOK_SIZE", "smoke")
    entries = transmit(lab, ["I did it myself!", "I stand tall."], "proud", "How was lunch?", seeds=2).entries
    texts = entries.pivot(index="seed", columns="arm", values="text")
    assert texts.shape == (2, 5)
    assert (texts.live != texts.unsteered).any()
    with pytest.raises(ValueError, match=r"from 1 to 4, after which its prompts repeat, not 5"):
        transmit(lab, ["I stand tall."], "proud", "How was lunch?", seeds=5)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Transmit(mood="sadd"), "no mood 'sadd'. Did you mean 'sad'"),
        (lambda: Transmit(dose=5), r"dose: .* 3\. Got 5"),
        (lambda: Transmit(dose=math.nan), "dose"),
        (lambda: Transmit(does=0.3), "does: .*The settings are .*dose"),
        (lambda: Ecosystem(sender="BOB"), "no agent 'BOB'.*NOVA"),
        (lambda: Unsaid(game="chess"), "game: .*'board'.*Got 'chess'"),
    ],
)
def test_a_bad_setting_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_failed_round_ends_the_match_and_stores_nothing(room, run):
    class Pushy(Experiment):
        async def play(self, game):
            await game.write([Page("A", "Hi", "sad", push=torch.ones(room.lab.width))])

    with pytest.raises(ValueError, match="Derive it from Steered"):
        room.play(Pushy(), 1)
    with pytest.raises(ValueError, match="no layer 9"):
        room.play(type("Deep", (Steered,), {"play": Pushy.play})(layer=9), 1)
    assert not games.Results.stored(run.folder).games


def test_games_under_another_run_seed_are_not_pooled(room, run, lab):
    experiment = Transmit(question="Well?", tokens=3)
    room.play(experiment, 2)
    tiny_room(replace(run, seed=1), lab).play(experiment, 2)
    assert set(games.Results.stored(run.folder).entries.groupby("setup").seed.nunique()) == {2}


def test_a_sweep_gives_each_dose_its_own_replies_and_needs_no_lens(run, lab):
    room = Room(run, lab, ChecksumJudge())
    table = calibration.sweep(room, "sad", [1], [0], [0, 2], prompts=2)
    plain = Transmit(dose=0, split="development", unspoken=False)
    entries = room.play(plain, 2).entries.query("arm == 'unsteered'")
    assert table.judged[0] == pytest.approx(entries.judged.mean())
    assert table.example[0] == entries.text.iloc[0] != table.example[1]
    assert "lens" not in vars(room)


def test_the_best_dose_is_never_one_that_loops():
    table = pd.DataFrame(
        {"layer": 1, "band": 0, "dose": [0.1, 0.3, 0.6], "effect": [2, 6, 7], "fluent": [1, 0.9, 0.8]}
    )
    assert calibration.best(table).dose.tolist() == [0.3]
