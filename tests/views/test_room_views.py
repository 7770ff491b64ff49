"""The contagion study's views, on games that a model made up."""

import html
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

from steerbook.records.games import Results
from steerbook.views import contagion, room

HOSTILE = """"'><script>alert(1)</script> $x$ {{7*7}} &lt;"""


def entry(at, agent, **more):
    plain = {"role": "receiver", "text": "I feel fine.", "fluent": True, "dose": 0.0, "words": {}}
    return {"round": at, "agent": agent, "counts": True} | plain | more


def move(at, agent, name, **more):
    return {"round": at, "agent": agent, "move": name} | more


def game(entries, moves=(), **more):
    names = {"experiment": "own", "variant": "main", "model": "m", "size": "full", "setup": "abc123"}
    seat = {"arm": "live", "player": "model", "seed": 0, "outcome": None, "chance": None}
    return names | seat | {"facts": {}, "depth": 8, "layers": [], "entries": entries, "moves": moves} | more


def drawn(games, at):
    """A frame is well-formed XML, so a strict parser can read it."""
    return ElementTree.fromstring(room.frame(games, at).strip())


def having(node, name):
    return [each for each in node.iter() if name in each.get("class", "").split()]


def texts(node, name):
    return [" ".join("".join(each.itertext()).split()) for each in having(node, name)]


def outbreak(infected, **more):
    """`infected` holds each round's infected agents, of A, B and C."""
    entries = [
        entry(at, agent, status="infected" if agent in sick else "healthy")
        for at, sick in enumerate(infected)
        for agent in "ABC"
    ]
    return game(entries, facts={"healthy": "sound", "infected": "frog-minded"}, **more)


def test_orbs_show_their_glow_and_words_and_an_agent_that_only_moves_has_a_seat():
    entries = [entry(0, "A", glow=0.8, words={"ache": 0.1, "grief": 0.9}), entry(0, "B", glow=-0.25)]
    moves = [move(0, "sender", "push", target="B", amount=0.35), move(0, "reader", "guess", reason="A hunch")]
    frame = drawn([game(entries, moves)], 0)
    assert texts(frame, "sb-orb") == ["S", "+0.80", "\N{MINUS SIGN}0.25", "R"]
    assert texts(frame, "sb-below") == ["\N{MINUS SIGN}0.25"]
    assert texts(frame, "sb-unspoken") == ["", "grief ache", "", ""]
    assert (texts(frame, "sb-label"), texts(frame, "sb-reason")) == (["push 0.35"], ["guess: A hunch"])
    [(_, arc, head)] = having(frame, "sb-move")
    # Four seats share a width of 480, so the first is at 60 and the third at 300.
    assert (arc.get("d").split()[0], head.get("transform").split()[0]) == ("M60.0", "translate(300.0")
    assert not having(frame, "sb-column") + having(frame, "sb-curves")


def test_arcs_that_overlap_take_different_lanes():
    moves = [move(0, one, "drift", target=other) for one, other in ("AC", "AB", "BC", "BA", "CC")]
    scene = room.Scene(game([entry(0, each) for each in "ABC"], moves), 0)
    lanes = {each.move["agent"] + each.move["target"]: each.lane for each in scene.arcs}
    assert lanes == {"AB": 0, "BC": 0, "BA": 1, "AC": 2}
    assert len({end for each in scene.arcs for end in (each.start, each.end)}) == 8


def test_columns_are_lit_from_the_band_upward_only_where_there_is_a_dose():
    frame = drawn([game([entry(0, "A", dose=0.5), entry(0, "B")], layers=[2, 3])], 0)
    dosed, plain = having(frame, "sb-column")
    heights = [-float(having(dosed, name)[0].get("d").split("v")[1]) for name in ("sb-lit", "sb-stack")]
    assert heights[0] / heights[1] == 6 / 8
    assert (texts(frame, "sb-column"), having(plain, "sb-lit")) == (["0.50", "0"], [])


def test_an_outbreak_shows_labels_shapes_and_counts_so_far_and_the_outcome_at_its_end():
    moves = [move(1, "A", "bite", target="C", amount=1), move(1, "C", "cure", target="B", amount=-1)]
    games = [
        outbreak(["A", "AB", "ABC"], moves=moves, outcome=0.0),
        outbreak(["A"], arm="placebo", outcome=0.5),
    ]
    live, placebo = having(drawn(games, 1), "sb-game")
    assert (texts(live, "sb-bad"), texts(live, "sb-good")) == (["▲ frog-minded"] * 2, ["✓ sound"])
    assert [each.value for each in room.Scene(games[0], 1).curves["infected"]] == [1, 2]
    assert texts(live, "sb-title") == ["Infected: 2 of 3 by round"]
    assert having(live, "sb-bite")[0][-1].get("d") != having(live, "sb-cure")[0][-1].get("d")
    assert (texts(live, "sb-outcome"), texts(placebo, "sb-round")) == ([], ["round 0"])
    assert texts(drawn(games, 2), "sb-outcome") == ["outcome 0.00", "outcome 0.50"]


def test_every_entry_of_a_round_has_a_card_and_the_curve_takes_their_mean():
    entries = [entry(0, "A", judged=10.0), entry(0, "A", judged=5.0, fluent=False), entry(2, "A", judged=0.0)]
    first, empty = drawn([game(entries)], 0), drawn([game(entries)], 1)
    assert texts(first, "sb-rating") == ["judged 10/10", "judged 5/10"]
    assert texts(first, "sb-faulty") == ["A ✗ not fluent judged 5/10 I feel fine."]
    assert room.Scene(game(entries), 1).curves == {"A": [(0, 7.5, False)]}
    assert (len(having(empty, "sb-silent")), having(empty, "sb-entry")) == (1, [])


def test_an_unsaid_page_is_dimmed_with_what_crosses_and_what_it_reuses():
    page = entry(0, "A", text="Keys & a keyhole, <amp>.", heard={"key": 0.5, "lt": 0.1}, words={"door": 0.25})
    frame = drawn([game([page], [move(0, "A", "words", target="B")])], 0)
    assert [each.text for each in frame.iter("u")] == ["Keys"]
    assert (texts(frame, "sb-unread"), texts(frame, "sb-sent")) == ([page["text"]], ["crosses door 25%"])


def test_the_telling_round_has_moves_and_the_widest_gap_of_the_later_half():
    def rated(*ratings):
        moves = [move(at, "A", "push", target="B") for at in range(4)]
        return game([entry(at, "A", judged=each) for at, each in enumerate(ratings)], moves)

    assert room.telling_round([rated(10, 0, 7, 5, 10), rated(0, 0, 0, 0, 0)]) == 2


def test_hostile_text_stays_text_and_an_export_loads_nothing():
    words = {HOSTILE: 0.5}
    entries = [
        entry(at, HOSTILE, text=HOSTILE, status=HOSTILE, words=words, heard=words, judged=5.0)
        for at in (0, 1)
    ]
    moves = [move(0, HOSTILE, each, target=f"to {HOSTILE}", reason=HOSTILE) for each in (HOSTILE, "words")]
    names = dict.fromkeys(("experiment", "variant", "arm"), HOSTILE)
    hostile = game(entries, moves, facts={HOSTILE: HOSTILE}, layers=[1], **names)
    frame = drawn([hostile], 0)
    assert not list(frame.iter("script"))
    assert "mathjax_ignore" in frame.get("class")
    for name in ("sb-goal", "sb-said", "sb-unspoken", "sb-unread"):
        assert texts(frame, name)[0] == HOSTILE
    assert texts(frame, "sb-facts") == [f"{HOSTILE} {HOSTILE}"]
    assert texts(frame, "sb-reason")[0] == f"{HOSTILE} → to {HOSTILE}: {HOSTILE}"
    assert texts(frame, "sb-label")[0] == f"{HOSTILE[:23]}…"
    page = room.export([hostile])
    assert (page.count("<script"), page.count('class="frame"')) == (1, 2)
    assert room.frame([hostile], 1) in page
    assert not re.search(r"https?:|//\w|url\(|@import|\b(src|href)=", page)


def test_effect_has_a_panel_a_setup_with_chance_and_copes_with_no_score():
    scored = [
        game([entry(0, "A")], outcome=each, chance=0.1, seed=at) for at, each in enumerate((1, 0, 0, 0))
    ]
    babble = game([entry(0, "A", judged=10.0, fluent=False)], setup="other", variant=HOSTILE)
    figure = contagion.effect(Results([*scored, babble]).summary)
    bars, notes, _, missing = figure.data
    assert (list(bars.x), notes.text, missing.text) == ([0.25], ("100% fluent",), ("0% fluent, no score",))
    assert [each.x0 for each in figure.layout.shapes] == [0.1]
    assert html.escape(HOSTILE) in figure.layout.annotations[1].text


def test_curves_weigh_seeds_alike_and_leave_out_babble_and_other_players():
    def ratings(seed, *receivers, **more):
        others = [entry(0, "B", judged=each, fluent=each < 10) for each in receivers]
        return game([entry(0, "A", role="sender", judged=9.0), *others], seed=seed, **more)

    games = [ratings(0, 7.0, player="random"), ratings(0, 2.0, 4.0, 10.0), ratings(1, 6.0)]
    games += [outbreak(each, setup="other", seed=at) for at, each in enumerate((["A", "AB"], ["A", ""]))]
    lines = {each.name: list(each.y) for each in contagion.curves(Results(games)).data}
    assert lines == {"live, receivers": [4.5], "live, sender": [9], "live": [1, 1]}


def test_acceptance_tells_false_pitches_apart_and_length_counts_live_words():
    pitches = [
        entry(0, "lie", status="false, accepted", reading=0.5),
        entry(0, "truth", status="honest, declined"),
    ]
    results = Results([game(pitches, experiment="offer", arm=each) for each in ("live", "placebo")])
    [bars], [dots] = contagion.acceptance(results.acceptance).data, contagion.length(results.entries).data
    assert (list(bars.y), bars.marker.pattern.shape) == ([0, 1], ("", "/"))
    assert (list(dots.x), list(dots.y)) == ([3], [0.5])


def test_doses_and_lenses_put_each_measure_in_its_own_panel():
    rows = [(4, 0, 0.6, 8, 0.5, 4), (4, 0, 0.2, 2, 1, 2), (4, 1, 0.2, 3, 1, 3)]
    doses = contagion.doses(
        pd.DataFrame(rows, columns=["layer", "band", "dose", "judged", "fluent", "effect"])
    )
    assert [(each.name, each.xaxis, list(each.y)) for each in doses.data] == [
        ("layer 4", "x", [2, 4]),
        ("layer 4", "x2", [1, 0.5]),
        ("layer 4 ± 1", "x", [3]),
        ("layer 4 ± 1", "x2", [1]),
    ]
    lenses = contagion.lenses(
        pd.DataFrame({"lens": "logit", "layer": [9, 3], "next": [0.4, 0.1], "later": 0.2})
    )
    assert [(each.xaxis, list(each.y)) for each in lenses.data] == [("x", [0.1, 0.4]), ("x2", [0.2, 0.2])]


def test_no_games_give_empty_figures_and_no_export():
    none = Results([])
    figures = [contagion.effect(none.summary), contagion.curves(none), contagion.length(none.entries)]
    assert [each.data for each in (*figures, contagion.acceptance(none.acceptance))] == [()] * 4
    with pytest.raises(ValueError, match="no game"):
        room.export([])
