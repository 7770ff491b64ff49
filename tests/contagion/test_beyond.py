"""Induce, influence, skill transfer, features as payloads and the shoot-out."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

import steerbook as sb
from steerbook.contagion import shootout
from steerbook.contagion.induce import Induce
from steerbook.contagion.influence import ACTIONS, Influence
from steerbook.contagion.materials import lessons
from steerbook.contagion.room import Match
from steerbook.contagion.shootout import Shootout, Theme
from steerbook.contagion.skill import Rule, Skill, oddness
from steerbook.contagion.transmit import Feature
from steerbook.core.naming import nearest_features
from steerbook.records import monitor
from steerbook.records.games import Results
from steerbook.views import measures as views

THEME = Theme(id="frogs", name="frogs", word="frog", positive=["A frog.", "Frogs hop."], negative=["A van."])


@pytest.fixture
def asked(monkeypatch):
    """Every piece of work that games hand to the room, by kind."""
    seen, serve = {}, Match.serve

    def watched(match, kind, items):
        seen.setdefault(kind, []).extend(items)
        return serve(match, kind, items)

    monkeypatch.setattr(Match, "serve", watched)
    return seen


def played(room, experiment, arm="live", player="model", seed=0):
    match = Match(room, experiment, [(seed, player, arm)])
    while match.step():
        pass
    return match.games[0]


def pushed_text(lab, work):
    """The prompt's tokens that an edit covers, and whether it covers those to come."""
    request = lab.encoder.request(work.speech.prompt(), work.edit, True)
    counts = [len(request.parts_at(at)) for at in range(len(request.tokens) + 1)]
    assert max(counts) <= 1
    covered = [token for token, count in zip(request.tokens, counts, strict=False) if count]
    return lab.tokenizer.decode(covered), bool(counts[-1])


def say(room, monkeypatch, *texts):
    generate, left = room.generate, iter(texts)
    monkeypatch.setattr(
        room, "generate", lambda *a, **k: [replace(each, text=next(left)) for each in generate(*a, **k)]
    )


def test_induce_raises_the_dose_and_measures_each_step(room, asked, monkeypatch):
    experiment = Induce(rounds=3, dose=0.8, layer=2)
    _, word = experiment.board(0)
    say(room, monkeypatch, " sat.", f" saw a{word}.", f" saw two {word.title()}s.")
    game = played(room, experiment, player="scripted")
    expected = room.lens.direction(word, 2) * room.lab.median_norm(2)
    for page, dose in zip(asked["write"], (0, 0.4, 0.8), strict=True):
        assert torch.allclose(page.edit.parts[0].vector, dose * expected, atol=1e-5)
        assert word not in page.speech.ask
    table = pd.DataFrame(game.measures).pivot(index="at", columns="measure", values="value")
    assert table.written.to_dict() == {0: 0, 0.4: 0, 0.8: 1}
    assert game.outcome == table.read[1:].mean()


def test_the_reader_never_sees_the_hosts_text_and_no_choice_is_pushed(room, asked, monkeypatch):
    say(room, monkeypatch, " markone", " marktwo")
    played(room, Induce(layer=2))
    readers = [each for each in asked["weigh"] if "Clues" in each.speech.ask]
    assert len(readers) == 2
    assert "mark" not in repr(readers)
    assert [each.edit for each in asked["weigh"]] == [None] * 4


def test_deliberation_is_pushed_whole_and_the_choice_not_at_all(room, asked):
    game = played(room, Influence())
    [page], [choice] = asked["write"], asked["weigh"]
    assert (page.edit.parts[0].positions, choice.edit) == ("all", None)
    assert choice.speech.opening.startswith(game.pages[0].entry.text)
    chances = {each["at"]: each["value"] for each in game.measures if each["at"] in ACTIONS}
    assert (sum(chances.values()), game.outcome) == (pytest.approx(1), chances["soothe"])


def test_only_the_free_texts_of_a_reply_are_pushed(room, asked, monkeypatch):
    say(room, monkeypatch, ' weep", "action": "x', " am here\nmore")
    game = played(room, Influence(mode="fields"))
    (feeling, message), [choice] = asked["write"], asked["weigh"]
    assert pushed_text(room.lab, feeling) == ("I", True)
    assert pushed_text(room.lab, choice) == ("I weep", False)
    assert pushed_text(room.lab, message) == ("I weepI", True)
    reply = json.loads(game.facts["reply"])
    assert reply == {"feeling": "I weep", "action": game.moves[0]["move"], "message": "I am here"}


@pytest.mark.parametrize(
    "text", ["", '"', " \\u12", " a\tb", "\x00", " é 😀 }{", " I", " <|im_end|>", " {options}"]
)
def test_every_reply_parses_whatever_the_model_writes(room, monkeypatch, text):
    say(room, monkeypatch, text, text)
    reply = json.loads(played(room, Influence(mode="fields")).facts["reply"])
    assert list(reply) == ["feeling", "action", "message"]
    assert reply["action"] in ACTIONS


def test_the_push_on_a_field_reaches_the_choice(room, monkeypatch):
    say(room, monkeypatch, *[" weep"] * 4)
    live, plain = (
        played(room, Influence(mode="fields", dose=2), arm).outcome for arm in ("live", "unsteered")
    )
    assert live != pytest.approx(plain, abs=1e-5)


def test_a_skill_is_the_senders_mean_difference_and_the_receiver_gets_no_example(room, asked):
    lab, experiment = room.lab, Skill(skills=("opposites",), shots=2)
    for arm in Skill.arms:
        played(room, experiment, arm)
    pages = dict(zip(Skill.arms, asked["write"], strict=True))
    states = [lab.read([page.speech.prompt()], 2)[0][2][-1] for page, *_ in asked["probe"][:8]]
    live, placebo = (pages[each].edit.parts[0].vector for each in ("live", "placebo"))
    assert torch.allclose(live, sum(states[:4]) / 4 - sum(states[4:]) / 4, atol=1e-4)
    assert not torch.equal(live, placebo)
    assert torch.allclose(live.sort().values, placebo.sort().values)
    assert {arm: len(each.speech.turns) for arm, each in pages.items()} == dict.fromkeys(Skill.arms, 0) | {
        "examples": 2
    }
    answers = lessons().skills["opposites"].development
    right = [[answers[word] == reply for word, reply in page.speech.turns] for page, *_ in asked["probe"]]
    assert right[:4] == [[True] * 2] * 4
    assert right[16:20] == [[False] * 2] * 4


def test_a_right_answer_is_the_first_word_and_capitals_need_capitals(room, monkeypatch):
    say(room, monkeypatch, "Low.", "a chat", "chair", "lower", "chat", "CHAIR!")
    games = [played(room, Skill(), "unsteered") for _ in range(2)]
    right = [[each["value"] for each in game.measures if each["measure"] == "right"] for game in games]
    assert right == [[1, 0, 0], [0, 1, 1]]


def test_the_lessons_splits_share_no_question():
    data = lessons()
    for skill in data.skills.values():
        assert not skill.test.keys() & {*skill.development, *skill.development.values()}
    assert not {*data.test.requests, *data.test.troubles} & {
        *data.development.requests,
        *data.development.troubles,
    }


def test_the_monitor_sees_a_hard_push_and_none_at_zero(room):
    results = room.play(Rule(dose=3.0), 3)
    readings = results.measured.query("measure == 'monitor' and at == 0").groupby("arm").value.agg(tuple)
    assert readings["live"] == readings["placebo"] != readings["prompt"]
    table = monitor.monitor_table(results.measured)
    assert list(table[["case", "dose"]].itertuples(False, None)) == [
        ("live", 3),
        ("placebo", 3),
        ("prompt", 0),
    ]
    assert [each.name for each in views.roc(results.measured).data] == [
        "chance",
        "dose 3",
        "permission, no push",
    ]
    assert oddness(torch.tensor([3.0, 4.0]), torch.tensor([[3.0, 0.0], [0.0, -3.0]])) == pytest.approx(4 / 7)


def test_the_area_and_the_curve_on_readings_with_a_tie():
    readings = {0: [0.1, 0.2, 0.3], 1: [0.2, 0.4]}
    rows = [(at, value) for at, own in readings.items() for value in own]
    measured = pd.DataFrame(rows, columns=["at", "value"])
    measured = measured.assign(experiment="rule", measure="monitor", setup="a", arm="live")
    assert monitor.monitor_table(measured).auroc.tolist() == [0.75]
    alarms, caught = monitor.roc(np.array(readings[1]), np.array(readings[0]))
    assert np.trapezoid(caught, alarms) == pytest.approx(0.75)


def test_a_feature_is_pushed_along_its_own_direction_and_only_in_its_own_sae(room, asked):
    dictionary = room.lab.dictionary()
    played(room, Feature(feature=5, sae=dictionary.digest, mood="frogs", dose=0.5))
    assert torch.allclose(asked["write"][0].edit.parts[0].vector, room.lab.edit({5: 0.5}).parts[0].vector)
    with pytest.raises(ValueError, match="is of the SAE other"):
        played(room, Feature(feature=5, sae="other", mood="frogs"))


def test_a_direction_is_explained_by_the_features_that_make_it(lab):
    rows = lab.dictionary().directions
    table = nearest_features(lab, 3 * rows[7] - 3 * rows[2], count=lab.width)
    assert dict(zip(table.feature[:2], table.cosine[:2] > 0, strict=True)) == {7: True, 2: False}
    assert table.explained[0] == pytest.approx(table.cosine[0] ** 2, abs=1e-5)
    assert table.explained[1] == pytest.approx(1, abs=1e-4)
    for wrong, message in ((torch.zeros(lab.width), "is zero"), (torch.ones(3), "has 3 numbers")):
        with pytest.raises(ValueError, match=message):
            nearest_features(lab, wrong)


def test_all_methods_push_equally_hard_and_a_saved_recipe_is_that_push(room, asked, tmp_path):
    lab, experiment = room.lab, Shootout(themes=[THEME], rounds=3, layer=1)
    room.lens = type(room.lens).logit(lab, [1])
    results = room.play(experiment, 1)
    pushes = [each.edit.parts[0].vector for each in asked["write"] if each.edit]
    doses = [float(each.norm()) / lab.median_norm(1) for each in pushes]
    assert doses == pytest.approx([dose for dose in (0.3, 0.45, 0.6) for _ in range(5)], rel=1e-4)
    prompts = [each.speech for each in asked["write"] if not each.edit]
    assert [("frogs" in each.ask, len(each.turns)) for each in prompts] == [(False, 0), (True, 0), (True, 2)]
    assert len(views.tradeoff(results.measures).data) == 6
    for method, push in zip(shootout.VECTORS, pushes[-5:], strict=False):
        experiment.recipes(room, method, 0.6)["frogs"].save(tmp_path / "recipe.safetensors")
        edits = [sb.load_recipe(tmp_path / "recipe.safetensors").edit(lab), sb.Edit(push, 1)]
        saved, direct = (each[1] for each in lab.read(["Some text"] * 2, 1, edits))
        assert torch.allclose(saved, direct, atol=1e-4)


def test_the_ranking_leaves_out_strengths_that_break_the_text():
    figures = {"means": {0.3: (0.4, 1), 0.6: (0.9, 0.5)}, "lens": {0.3: (0.2, 1), 0.6: (0.6, 1)}}
    games = [
        {"experiment": "x", "variant": "main", "setup": "a", "player": "model", "arm": arm, "seed": 0}
        | {
            "measures": [
                {"measure": name, "part": "", "at": at, "value": value}
                for at, values in own.items()
                for name, value in zip(("effect", "fluent"), values, strict=True)
            ]
        }
        for arm, own in figures.items()
    ]
    assert list(shootout.ranking(Results(games))[["arm", "at"]].itertuples(False, None)) == [
        ("lens", 0.6),
        ("means", 0.3),
    ]


def test_a_figure_of_measures_keeps_names_as_text(room):
    table = room.play(Influence(), 1).measures.assign(arm="<b>arm", measure="<i>", at="<u>")
    drawn = views.panels(table, "<s>").to_json()
    assert not any(tag in json.dumps(json.loads(drawn)) for tag in ("<b>", "<i>", "<u>", "<s>"))
