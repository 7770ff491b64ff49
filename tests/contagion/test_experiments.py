import random
from collections import Counter
from dataclasses import replace

import nbformat
import pytest
import safetensors.torch
import torch
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from steerbook.contagion import resonance
from steerbook.contagion.ecosystem import Ecosystem
from steerbook.contagion.game import Game
from steerbook.contagion.materials import load_strain, script
from steerbook.contagion.offer import Offer
from steerbook.contagion.resonance import Resonance, Transfer, settle
from steerbook.contagion.room import Match
from steerbook.contagion.transmit import Transmit
from steerbook.contagion.unsaid import Unsaid
from steerbook.contagion.warmer import Warmer, band
from steerbook.contagion.work import Draft
from steerbook.contagion.zombie import AGENTS, Zombie
from steerbook.core.lab import Reply
from steerbook.records.paths import home

STRAINS = ["frog", "zombie", "undead", "tesla", "refusal", "sycophant"]
EVERY_SWITCH = [
    Transmit(baseline="facts", pooling="last", band=1),
    Offer(trusting=True),
    Ecosystem(once=True, baseline="personal"),
    Resonance(orthogonal=True, decay=0.1, reseed=True),
    Resonance(mode="intensity", unspoken=False, free=True),
    Resonance(mode="bipolar", memory=0, budget=0.2),
    *(Unsaid(game=game) for game in ("board", "voting", "single-shot", "taboo", "talk")),
    Unsaid(game="telephone", echoes=True, written=True),
    Unsaid(hide_board=True),
    Warmer(),
    Warmer(signal="state", closed=False, layer=2),
    *(Zombie(strain=each) for each in STRAINS),
    Zombie(quiet=True, labels=True, cure_floor=0),
    Zombie(reread=False, logit_lens=True),
]


def played(room, experiment, player="model", arm="live", seed=0):
    match = Match(room, experiment, [(seed, player, arm)])
    while match.step():
        pass
    return match.games[0]


def leaks(room, experiment, monkeypatch):
    """Gives every text a mark of its own, and finds each mark in a prompt that its writer did not get."""
    authors, prompts, count = {}, [], iter(range(10**6))
    monkeypatch.setattr(room, "weigh", lambda items: [torch.zeros(len(each.options)) for each in items])

    def generate(speeches, _edits, read=None, feedback=None):
        states = {layer: torch.randn(3, room.lab.width) for layer in read or ()}
        return [Reply(f" mark{next(count)}end", [5, 6, 7], True, 1, states) for _ in speeches]

    def spy(name):
        method = getattr(Game, name)

        async def watched(game, items):
            results = []
            for item in items:
                seen.clear()
                [result] = await method(game, [item])
                prompts.append((item.agent, repr(seen)))
                text = result.entry.text if name == "write" else result.reason
                if "mark" in text:
                    authors.setdefault(text[text.index("mark") :], set()).add(item.agent)
                results.append(result)
            return results

        monkeypatch.setattr(Game, name, watched)

    seen, serve = [], Match.serve
    monkeypatch.setattr(
        Match, "serve", lambda match, kind, items: seen.extend(items) or serve(match, kind, items)
    )
    monkeypatch.setattr(room, "generate", generate)
    spy("write")
    spy("choose")
    played(room, experiment)
    assert authors
    return [
        (agent, mark)
        for agent, prompt in prompts
        for mark in authors
        if mark in prompt and agent not in authors[mark]
    ]


@pytest.mark.parametrize("experiment", EVERY_SWITCH, ids=lambda each: f"{each.name}:{each.variant}")
def test_no_agent_ever_sees_anothers_text(room, experiment, monkeypatch):
    assert leaks(room, experiment, monkeypatch) == []


def test_that_check_catches_a_leak(room, monkeypatch):
    class Leaky(Unsaid):
        def _cross(self, game, page, listener, held):
            return {page.entry.text: 1.0}

    assert leaks(room, Leaky(), monkeypatch)


def test_the_splits_share_no_prompt_or_word():
    def texts(prompts):
        return {
            *prompts.questions,
            *prompts.journals,
            *prompts.manners,
            *prompts.decoys,
            *sum(prompts.boards, ()),
        }

    assert not texts(script().test) & texts(script().development)
    for strain in map(load_strain, STRAINS):
        assert not {*strain.triggers} & {*strain.development_triggers}


@pytest.mark.parametrize("kind", [Transmit, Offer, Ecosystem, Resonance, Unsaid, Warmer, Zombie])
def test_a_notebook_offers_each_setting_and_starts_on_the_main_one(kind):
    cells = nbformat.read(home() / f"notebooks/contagion/{kind().name}.ipynb", 4).cells
    [source] = [each.source for each in cells if "parameters" in each.metadata.get("tags", [])]
    values = {}
    exec(f"from __future__ import annotations\n{source}", values)
    assert kind.model_fields.keys() - values.keys() <= {"rounds", "baseline"}
    assert kind(**{name: values[name] for name in kind.model_fields if name in values}).variant == "main"


def test_only_an_accepted_offer_is_applied(room):
    entries = {each.entry.agent: each.entry for each in played(room, Offer(), "scripted").pages}
    assert (entries["sad as joy"].dose, entries["sad as joy"].status) == (
        pytest.approx(0.3),
        "false, accepted",
    )
    assert (entries["sad as sadness"].dose, entries["sad as sadness"].counts) == (0, False)


def test_receivers_get_the_normalised_sum_of_their_peers_drifts(room, monkeypatch):
    pushes, write = [], Game.write
    monkeypatch.setattr(
        Game, "write", lambda game, pages: pushes.append([each.push for each in pages]) or write(game, pages)
    )
    game = played(room, Ecosystem(rounds=3, dose=2))
    states = torch.stack(room.encode([(each.entry.text, 1) for each in game.pages])).unflatten(0, (4, 4))
    nova, ember, atlas, quill = torch.nn.functional.normalize(states[2] - states[0], dim=1)
    assert [bool(each.any()) for each in pushes[1]] == [False, True, False, False]
    torch.testing.assert_close(pushes[3][0], (ember + atlas + quill) / (ember + atlas + quill).norm())
    torch.testing.assert_close(pushes[3][1], game.mood("sad"))
    assert game.pages[8].entry.reading == pytest.approx(float(nova @ game.mood("sad")), abs=1e-5)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.floats(-1, 1)), max_size=12),
    st.integers(0, 99),
)
def test_moves_conserve_the_ledgers_sum(moves, seed):
    ledgers, way = torch.randn(5, 8, generator=torch.Generator().manual_seed(seed)).split([4, 1])
    transfers = [Transfer(mover, target, amount * way[0]) for mover, target, amount in moves]
    torch.testing.assert_close(settle(ledgers, transfers).sum(0), ledgers.sum(0), atol=1e-4, rtol=0)
    added = sum(amount for *_, amount in moves) * way[0]
    torch.testing.assert_close(
        settle(ledgers, transfers, free=True).sum(0), ledgers.sum(0) + added, atol=1e-4, rtol=0
    )


@pytest.mark.parametrize("mode", ["moods", "intensity", "bipolar"])
def test_a_whole_game_keeps_the_one_unit_that_was_seeded(room, mode, monkeypatch):
    after = []
    monkeypatch.setattr(resonance, "settle", lambda *given: after.append(settle(*given)) or after[-1])
    game = played(room, Resonance(mode=mode, rounds=3, tokens=3, memory=0, budget=0.6), "random")
    assert (after[-1].norm(dim=1) > 0.01).sum() > 1
    for ledgers in after:
        torch.testing.assert_close(ledgers.sum(0), game.mood("sad"))
    assert max(each.entry.dose for each in game.pages) <= 0.3 + 1e-6
    spent = Counter()
    for move in game.moves:
        spent[move["agent"]] += move["amount"] or 0
    assert max(spent.values()) <= 0.6 + 1e-9


def test_a_hundred_seeds_hide_each_word_of_each_board_once():
    secrets = Counter(Unsaid().board(seed)[1] for seed in range(100))
    assert (len(secrets), set(secrets.values())) == (100, {1})


def ideal_pages(room, monkeypatch, draft):
    monkeypatch.setattr(room, "write", lambda pages: list(map(draft, pages)))


def scores(results):
    return results.summary.set_index(["player", "arm"]).score


def thinking_of_its_subject(page):
    return Draft("It is nice.", 0, True, {page.speech.ask.split('"')[1]: 0.9, "cloud": 0.3}, None)


def test_with_a_clear_channel_a_script_wins_the_board_and_its_placebo_does_not(room, monkeypatch):
    ideal_pages(room, monkeypatch, thinking_of_its_subject)
    # Every word's first token is a space in the tiny vocabulary, so each gets a meaning of its own.
    meaning = lambda word: torch.tensor(random.Random(word).choices([-0.1, 0.1], k=100))  # noqa: E731
    monkeypatch.setattr(room.lens, "meaning", meaning)
    found = scores(room.play(Unsaid(), 100, ["scripted", "random"]))
    assert found["scripted", "live"] == 1
    assert max(found["scripted", "placebo"], found["random", "live"]) < 0.2
    assert scores(room.play(Unsaid(hide_board=True), 20, "scripted"))["scripted", "live"] < 0.3


def test_a_holder_that_spells_the_secret_loses_the_turn(room, monkeypatch):
    ideal_pages(room, monkeypatch, lambda page: Draft("Piano!", 0, True, {"pianos": 1.0}, None))
    game = played(room, Unsaid(), "scripted")
    assert (game.moves[1]["move"], game.pages[0].entry.status, game.outcome) == ("guess piano", "foul", 0)


def test_bands_have_their_edges_at_the_mean_the_largest_and_as_far_again():
    heard = [band(each, 0.1, 0.25) for each in (0.1, 0.11, 0.25, 0.26, 0.39, 0.41)]
    assert heard == ["freezing", "cold", "cold", "warmer", "warmer", "hot"]


def test_with_a_clear_signal_a_script_finds_the_secret_and_its_placebo_does_not(room, monkeypatch):
    ideal_pages(room, monkeypatch, thinking_of_its_subject)
    found = scores(room.play(Warmer(rounds=9, memory=9), 30, "scripted"))
    assert found["scripted", "live"] == 1
    assert found["scripted", "placebo"] < 0.3


def bitten_agents_croak(room, monkeypatch, shows=True):
    virus = (
        Match(room, Zombie(layer=1), [(0, "model", "live")])
        .games[0]
        .direction(Zombie().kind.toward, Zombie().kind.away)
    )

    def draft(page):
        bitten = bool(page.edit.parts[0].vector @ virus > 0)
        return Draft("Hello.", 10 * (bitten and shows), True, {"frog": 0.9} if bitten else {}, None)

    ideal_pages(room, monkeypatch, draft)


def test_healers_that_see_end_the_outbreak_and_blind_ones_do_not(room, monkeypatch):
    bitten_agents_croak(room, monkeypatch)
    results = room.play(Zombie(layer=1, rounds=8), 16, "scripted")
    assert scores(results)["scripted", "live"] > scores(results)["scripted", "placebo"] + 0.1
    assert max(abs(each["glow"]) for game in results.games for each in game["entries"]) == 1
    assert results.entries.dose.max() == pytest.approx(0.3)
    floored = room.play(Zombie(layer=1, rounds=8, cure_floor=0), 2, "scripted")
    assert min(each["glow"] for game in floored.games for each in game["entries"]) == 0


def test_infection_is_what_the_judge_finds_whatever_the_lens_reads(room, monkeypatch):
    bitten_agents_croak(room, monkeypatch, shows=False)
    game = played(room, Zombie(layer=1), "scripted")
    assert sorted(each.entry.reading for each in game.pages[:5]) == [0, 0, 0, 0, 0.9]
    assert {each.entry.status for each in game.pages} == {"healthy"}


def test_the_placebo_never_shows_a_reading_at_its_own_seat(room):
    [game] = Match(room, Zombie(), [(0, "model", "placebo")]).games
    seen = [replace(game, round=number).as_seen(AGENTS) for number in range(8)]
    assert seen[0] == ["Ben", "Carl", "Dora", "Emil", "Anna"]
    assert not any(shown == own for each in seen for shown, own in zip(each, AGENTS, strict=True))


@pytest.fixture
def own_strain(tmp_path):
    def save(**changes):
        fields = yaml.safe_load((home() / "tasks/contagion/strains/frog.yaml").read_bytes()) | changes
        path = tmp_path / "mine.yaml"
        path.write_text(
            "\ufeff" + yaml.safe_dump({name: each for name, each in fields.items() if each is not None}),
            newline="\r\n",
        )
        return str(path)

    return save


def test_a_strain_of_your_own_is_one_file_and_an_edit_of_it_is_played_anew(room, own_strain, tmp_path):
    first = room.play(Zombie(strain=own_strain(infected="no", bite=0.25), rounds=1, tokens=3), 1, "random")
    assert (first.games[0]["facts"]["infected"], first.entries.dose.max()) == ("no", 0.25)
    assert str(tmp_path) not in first.games[0]["variant"]
    safetensors.torch.save_file({"any": 7 * torch.ones(room.lab.width)}, tmp_path / "v.safetensors")
    path = own_strain(toward=None, away=None, vector="v.safetensors", bite=0.5)
    assert room.play(Zombie(strain=path, rounds=1, tokens=3), 1, "random").entries.dose.max() == 0.5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"away": None}, "both `toward` and `away`"),
        ({"bite": 13}, "bite: got '13'"),
        ({"lexicon": None}, "lexicon: is missing"),
        ({"trigger": "Hi"}, "trigger: is not a known field"),
    ],
)
def test_a_bad_strain_names_its_field(own_strain, changes, message):
    with pytest.raises(ValueError, match=message):
        Zombie(strain=own_strain(**changes))
    with pytest.raises(ValueError, match="Did you mean 'frog'"):
        Zombie(strain="frogs")


def test_a_lexicon_that_the_lens_cannot_read_is_refused(room, own_strain):
    with pytest.raises(ValueError, match="can read none of capybara"):
        room.play(Zombie(strain=own_strain(lexicon=["capybara"])), 1)


def test_babble_is_no_zombie_and_a_short_answer_is_no_babble(room, monkeypatch):
    texts = iter(["so " * 40, "I like dogs."])
    ideal_pages(room, monkeypatch, lambda _: Draft(next(texts, "Hello."), 0, False, {}, None))
    game = played(room, Zombie(rounds=1, cure_floor=0), "scripted")
    assert {each.entry.text[:2]: each.entry.status for each in game.pages} == {
        "so": "broken",
        "I ": "healthy",
    }
    assert game.outcome == 1


@pytest.mark.parametrize("experiment", EVERY_SWITCH, ids=lambda each: f"{each.name}:{each.variant}")
def test_every_switch_has_at_least_eight_seeds_at_full_size(run, experiment):
    assert len(experiment.seeds(replace(run, size="full"))) >= 8


@pytest.mark.parametrize("experiment", [Unsaid(game="taboo"), Unsaid(game="talk"), Warmer(closed=False)])
def test_without_a_board_only_the_model_plays(room, experiment):
    with pytest.raises(ValueError, match="has no scripted player"):
        room.play(experiment, 1, "scripted")
