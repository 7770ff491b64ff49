import pandas as pd
import pytest

from steerbook.records import games
from steerbook.records.game_targets import game_targets
from steerbook.records.games import Results
from steerbook.records.shards import Shards
from steerbook.views.words import game_table

KEY = {"experiment": "ecosystem", "variant": "main", "model": "m", "size": "full"}


def entry(judged, **changes):
    usual = {"round": 2, "agent": "A", "role": "receiver", "text": "a b", "fluent": True, "counts": True}
    return usual | {"judged": judged} | changes


def game(arm, seed, entries=(), outcome=None, player="model"):
    return {
        "arm": arm,
        "player": player,
        "seed": seed,
        "outcome": outcome,
        "chance": None,
        "entries": list(entries),
        "moves": [],
    }


def results(rows, **key):
    return Results([games.described(KEY | key, each) for each in rows])


def test_the_effect_counts_only_receivers_fluent_entries_after_the_baseline():
    ignored = [entry(10, fluent=False), entry(10, role="sender"), entry(10, counts=False)]
    rows = [
        game("live", 0, [entry(6), entry(8), *ignored]),
        game("live", 1, [entry(3)]),
        game("live", 2, ignored),
    ]
    rows += [game("placebo", seed, [entry(1)]) for seed in range(3)]
    live = results(rows).summary.iloc[0]
    assert (live.seeds, live.score, live.gain) == (2, pytest.approx(0.5), pytest.approx(0.4))
    assert live.fluent == pytest.approx(5 / 7)


def test_a_reading_that_tracks_length_is_found_out():
    rows = [game("live", 0, [entry(5, text="word " * count, reading=-count) for count in (3, 5, 9)])]
    assert results(rows).summary.length_r[0] == pytest.approx(-1)


@pytest.mark.parametrize(
    ("model", "scripted", "verdict"),
    [
        (1, 1, "clear of zero"),
        (0, 1, "the channel works and the player failed"),
        (0, 0, "channel is not shown to work"),
    ],
)
def test_a_weak_player_is_told_from_a_dead_channel(model, scripted, verdict):
    wins = {"model": model, "scripted": scripted}
    rows = [
        game(arm, seed, outcome=wins[player] * (arm == "live"), player=player)
        for seed in range(12)
        for player in wins
        for arm in ("live", "placebo")
    ]
    assert verdict in repr(results(rows))


def test_a_target_needs_its_main_setting_at_full_size_and_enough_games():
    def board(count, **key):
        rows = [game("live", seed, outcome=0.75) for seed in range(count)]
        return game_targets(results(rows, experiment="unsaid", **key).summary).result.dropna().tolist()

    assert board(100) == ["met"]
    assert board(99) == board(100, size="quick") == board(100, variant="memory=0") == []


def test_a_game_stored_twice_counts_once_and_its_text_is_no_formula(tmp_path):
    shards = Shards(tmp_path / "shards" / games.PLAYED)
    shards.add(KEY, [game("live", 0, [entry(1, text="=1+1")])])
    shards.add(KEY, [game("live", 0, [entry(1, text="=1+1")]), game("live", 1, [entry(2)])])
    games.write_tables(tmp_path)
    assert pd.read_csv(tmp_path / "contagion/entries.csv").text.tolist() == ["'=1+1", "a b"]


def test_a_placebo_that_always_wins_is_no_fault_of_the_player():
    rows = [game(arm, seed, outcome=1) for arm in ("live", "placebo") for seed in range(8)]
    assert "cannot show an effect" in str(results(rows))


def test_the_table_of_games_sets_each_player_beside_its_own_placebo():
    outcomes = {
        ("model", "live"): 1,
        ("model", "placebo"): 0.75,
        ("scripted", "live"): 0.5,
        ("scripted", "placebo"): 0,
    }
    rows = [game(arm, 0, outcome=value, player=player) for (player, arm), value in outcomes.items()]
    table = game_table(results(rows).summary)
    assert table[["live", "placebo"]].T.to_dict("list") == {
        "ecosystem": ["1.00", "0.75"],
        "ecosystem, scripted": ["0.50", "0.00"],
    }
