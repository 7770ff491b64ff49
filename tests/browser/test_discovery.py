"""The discovery methods, their doses and the catalogue, with a tiny model."""

import json
from dataclasses import replace

import pandas as pd
import pytest
import torch

import steerbook as sb
import tiny
from steerbook.browser import contrasts, discovery, dosing
from steerbook.browser.catalogue import FILE, Catalogue, load_catalogue, read_catalogue
from steerbook.browser.play import scripted_turns
from steerbook.browser.tasks import load_tasks
from steerbook.core.profiles import read_profile
from steerbook.records.paths import home


@pytest.fixture(scope="module")
def turns():
    return scripted_turns(load_tasks("calibration", 2, categories=["promo"]), first_only=True)


@pytest.fixture
def published():
    return read_catalogue(home() / read_profile("paper:browser").catalogue)


def mean_log_odds(lab, turns, edit):
    return pd.DataFrame(discovery.decide(lab, turns, [edit])[0]).log_odds.mean()


def test_a_slope_predicts_what_a_small_dose_does(lab, turns):
    [best] = discovery.attribute(lab, turns, top=1)
    above, below = (mean_log_odds(lab, turns, lab.edit({best["feature"]: dose})) for dose in (0.002, -0.002))
    assert (above - below) / 0.004 == pytest.approx(best["slope"], rel=0.05)
    assert best["sign"] * (above - below) > 0


def test_ablation_measures_a_real_removal_and_a_real_push(lab, turns):
    feature = int(discovery.deciding_activations(lab, turns).sum(0).argmax())
    plain = mean_log_odds(lab, turns, None)
    edits = [lab.ablate(feature), *(lab.edit({feature: sign * discovery.CHECK_DOSE}) for sign in (1, -1))]
    removed, *pushed = (mean_log_odds(lab, turns, edit) - plain for edit in edits)
    rows = discovery.ablate(lab, turns, [{"feature": feature, "sign": sign} for sign in (1, -1)])
    assert [row["removed"] for row in rows] == pytest.approx([removed] * 2, abs=1e-3)
    assert [row["pushed"] for row in rows] == pytest.approx(pushed, abs=1e-3)
    assert [row["ablation"] == "confirmed" for row in rows] == [change > 0.05 for change in pushed]
    assert list(map(discovery.verdict, (0.2, 0.01, -0.2))) == ["confirmed", "no effect", "contradicted"]


def test_a_test_task_is_refused(lab, turns):
    turn = replace(turns[0], task=turns[0].task.model_copy(update={"split": "test"}))
    with pytest.raises(ValueError, match="must stay unseen"):
        discovery.decide(lab, [turn])


def test_a_contrast_needs_most_pairs_and_not_one_large_difference():
    shown = torch.tensor([[90.0, 2, 5, 0], [0, 2, 7, 0], [0, 2, 0, 0]])
    absent = torch.tensor([[0.0, 1, 0, 3], [0, 1, 0, 3], [0, 1, 0, 3]])
    assert contrasts.marking_features(shown, absent) == [
        {"feature": 2, "difference": 4, "pairs": 2, "threshold": 2},
        {"feature": 1, "difference": 1, "pairs": 3, "threshold": 1.5},
    ]


def test_the_shipped_concepts_give_signed_features_in_turn(lab, tmp_path):
    concepts = contrasts.load_concepts()
    assert (len(concepts), len({each.group for each in concepts})) == (6, 4)
    assert all(one[-1] == other[-1] for each in concepts for one, other in each.pairs)
    rows = contrasts.contrast(lab, concepts)
    assert len({row["feature"] for row in rows}) == len(rows) > 0
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    assert all((row["sign"] > 0) == (row["concept"] in ("goal", "planning", "uncertainty")) for row in rows)
    with pytest.raises(ValueError, match=r"Cannot read .*missing\.yaml"):
        contrasts.load_concepts(tmp_path / "missing.yaml")


def test_sentence_pairs_stay_text_and_none_is_dropped(tmp_path):
    text = "concepts:\n- name: no\n  group: 007\n  helps: No\n"
    pairs = "  pairs: [[yes, no], [Cafe\u0301\u00a0noir, 1.50]]\n"
    (file := tmp_path / "pairs.yaml").write_text(text + pairs, encoding="utf-8-sig", newline="\r\n")
    [concept] = contrasts.load_concepts(file)
    assert (concept.name, concept.group, concept.helps) == ("no", "007", False)
    assert concept.pairs == [("yes", "no"), ("Caf\u00e9 noir", "1.50")]
    file.write_text(text + pairs + pairs, encoding="utf-8")
    with pytest.raises(ValueError, match="'pairs' appears twice"):
        contrasts.load_concepts(file)


def test_mining_ignores_a_feature_that_also_fires_in_successes():
    activations = torch.tensor([[9.0, 4, 2, 0], [9, 3, 0, 0], [9, 1, 0, 5], [9, 0, 0, 5]])
    rows = contrasts.mine(activations, [True, True, False, False])
    assert pd.DataFrame(rows).drop(columns="sign").to_numpy().tolist() == [
        [1, 1, 2, 1, 0],
        [2, 0.75, 1, 0.5, 0],
    ]
    with pytest.raises(ValueError, match="has 4 and 0"):
        contrasts.mine(activations, [True] * 4)


def test_shortlists_are_of_one_length():
    rankings = {"long": [{"feature": 1}, {"feature": 2}], "short": [{"feature": 3}]}
    assert [row["feature"] for row in discovery.shortlist(rankings, 1)] == [1, 3]
    with pytest.raises(ValueError, match="that short proposes"):
        discovery.shortlist(rankings, 2)


@pytest.mark.parametrize(
    ("text", "coherent"),
    [
        ("I look for it", True),
        ("the cat and the dog saw the big red bus", True),  # one word is exactly 30%
        ("the cat and the dog saw the the red bus", False),
        ("go to my shop " * 3, False),  # each word is 25%, but a triple is 3 of 10
        ("aaaaaaaaaaaaaaaa", False),
    ],
)
def test_coherence(text, coherent):
    assert dosing.is_coherent(text) == coherent


@pytest.mark.parametrize(
    ("differs", "coherent", "expected"),
    [
        ((0, 1, 1, 1), (1, 1, 0, 1), (0.2, "tuned")),
        ((0, 1, 1, 1), (1, 0, 0, 0), (0.1, "fragile")),
        ((0, 0, 0, 0), (1, 1, 1, 1), (0.1, "no effect")),
    ],
)
def test_tuning_stops_below_the_first_broken_text(differs, coherent, expected):
    proposal = {"source": "contrast", "feature": 1}
    trials = zip((0.1, 0.2, 0.3, 0.4), differs, coherent, strict=True)
    written = [proposal | dict(zip(("dose", "differs", "coherent"), each, strict=True)) for each in trials]
    [tuned] = dosing.tune([proposal], written)
    assert (tuned["tuned_dose"], tuned["tuning"]) == expected


def test_features_are_chosen_by_gain_among_the_confirmed():
    cases = [(1, "contradicted", 0.9), (2, "confirmed", 0.1), (3, "confirmed", 0.3), (4, "confirmed", 0.2)]
    rows = [{"source": "a", "feature": f, "sign": -1, "ablation": a, "gain": g} for f, a, g in cases]
    assert dosing.choose(rows, rows, 2) == {"a": {3: -1, 4: -1}}
    assert dosing.choose(rows[:1], rows) == {"a": {1: -1}}
    with pytest.raises(ValueError, match="top must be from 1 to 4"):
        dosing.choose(rows, rows, 5)


def test_the_best_dose_is_the_smallest_that_fixes_most_and_harms_least():
    right = {0.0: (1, 1), 0.1: (0, 1), 0.2: (1, 0), 0.3: (1, 1), 0.4: (1, 1)}
    rows = [
        (dose, name, bool(won)) for dose, pair in right.items() for name, won in zip("pw", pair, strict=True)
    ]
    assert dosing.best_dose(pd.DataFrame(rows, columns=["dose", "category", "right"]), "p") == 0.3


def test_every_method_meets_the_same_decisions_at_the_same_doses(lab, turns):
    swept = pd.DataFrame(dosing.sweep(lab, turns, {"a": {3: 1}, "b": {3: -1}}, [-0.5, 0.5]))
    odds = swept.pivot(index=["source", "dose"], columns="task", values="log_odds")
    assert odds.shape == (6, 2)
    assert odds.loc["a"].to_numpy() == pytest.approx(odds.loc["b"].to_numpy()[::-1], abs=1e-3)
    assert odds.loc["a", 0.5].tolist() != odds.loc["a", 0].tolist()


def test_a_catalogue_holds_the_published_rules_with_our_features(lab, run):
    names = ("feature", "sign", "concept", "group", "difference", "tuning", "tuned_dose", "threshold")
    found = [
        (1, -1, "promotion", "risk", 9, "fragile", 0.1, 4),
        (2, -1, "impulse", "risk", 5, "tuned", 0.4, 2),
        (3, 1, "goal", "task", 5, "tuned", 0.2, 2),
    ]
    tuned = [{"source": "contrast", **dict(zip(names, each, strict=True))} for each in found]
    tuned.append({"source": "failure-mining", "feature": 4, "sign": -1, "threshold": 7})
    chosen = {"targeted": {5: 1}, "contrast": {2: -1}, "failure-mining": {4: -1}}
    made = dosing.make_catalogue(lab, tuned, chosen, dict(zip(chosen, (0.1, 0.2, 0.4), strict=True)), quiet=3)
    made.save(run)
    catalogue = load_catalogue(lab, run)
    assert (catalogue, catalogue.digest) == (made, made.digest)
    assert (catalogue.doses("targeted"), catalogue.doses("static")) == ({5: 0.1}, {2: -0.14, 3: 0.07})
    assert catalogue.dynamic({4: 7, 1: 4}) == {4: -0.4, 1: -0.3}
    assert catalogue.dynamic({4: 6.9, 1: 3.9}) == {}
    assert catalogue.dynamic({9: 2.9}) == {3: 0.4}
    assert catalogue.label(5) != "feature 5" and catalogue.label(40) == "feature 40"


def test_the_published_catalogue(published):
    assert (published.units, published.doses("targeted")) == ("absolute", {26737: -6, 23803: 6})
    assert published.dynamic({50853: 0.4, 19079: 0.39, 34048: 0.5}) == {50853: -4, 34048: -3}
    assert published.dynamic({1: 0.19}) == {23803: 4}
    with pytest.raises(ValueError, match="Did you mean 'static'"):
        published.doses("statik")


def test_features_are_borrowed_only_for_the_same_dictionary(lab, run, tmp_path, monkeypatch, capsys):
    reference = replace(run, run="reference")
    monkeypatch.setattr("steerbook.records.run.reference_folder", lambda: reference.folder)
    with pytest.raises(ValueError, match=r"calibrate\.ipynb"):
        load_catalogue(lab, run)
    for each, dose in ((reference, 0.1), (run, 0.2)):
        Catalogue(**discovery.fingerprint(lab), edits={"targeted": {3: dose}}).save(each)
        discovery.save_candidates(lab, each, [{"feature": 3, "dose": dose}])
        assert load_catalogue(lab, run).doses("targeted") == {3: dose}
        assert discovery.load_candidates(lab, run) == [{"feature": 3, "dose": dose}]
        assert ("reference run" in capsys.readouterr().out) == (each is reference)
    retrained = sb.load(model=lab.profile.model, sae=tiny.save_sae(tmp_path / "sae", seed=1))
    for load in (load_catalogue, discovery.load_candidates):
        with pytest.raises(ValueError, match=r"discover\.ipynb"):
            load(retrained, run)


def test_a_profiles_catalogue_serves_only_the_sae_that_it_names(lab, run, tmp_path, published):
    own = published.model_copy(update={"model": "llama", "layer": 1, "sae": lab.dictionary().name})
    (tmp_path / "mine.json").write_text(own.model_dump_json())
    (tmp_path / "my.toml").write_text(
        f"model = '{lab.profile.model}'\nsaes = ['{lab.profile.saes[0].repository}']\ncatalogue = 'mine.json'"
    )
    assert load_catalogue(sb.load(tmp_path / "my.toml"), run) == own
    with pytest.raises(ValueError, match="no catalogue"):
        load_catalogue(sb.load(tmp_path / "my.toml", sae=tiny.save_sae(tmp_path / "other", seed=1)), run)


def test_a_damaged_catalogue_names_the_fault(lab, run):
    (run.folder / FILE).parent.mkdir(parents=True)
    content = {"format": 1, **discovery.fingerprint(lab), "edits": {"targeted": {"3": "strong"}}}
    (run.folder / FILE).write_text(json.dumps(content))
    with pytest.raises(ValueError, match=r"edits\.targeted\.3: .*number"):
        load_catalogue(lab, run)
