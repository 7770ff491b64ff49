"""The published formulas, on cases worked out by hand."""

import pytest
import torch

import steerbook.scientist
from scientist_world import LOOP, ONCE, PLAIN, TWICE
from steerbook.core.fluency import degenerate, is_fluent
from steerbook.scientist.activations import auroc, ranks
from steerbook.scientist.scoring import choose_strength, cue_score

CASE = {"rank": 5, "reference_rank": 15, "auroc": 0.4, "feature": 0.5, "baseline": 0.75, "random": 0.25}


def test_a_case_from_activations_to_scores():
    positives = torch.tensor([[6.0, 9, 6, 0, 0, 0, 0, 0], [4, 5, 7, 1, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, 0]])
    controls = torch.tensor([[4.0], [1], [0], [0]])
    assert ranks(positives)[:, 0].tolist() == [2, 3, 8]
    area = float(auroc(positives[:, :1], controls))
    assert area == pytest.approx(8.5 / 12)
    scores = steerbook.scientist.score(
        rank=13 / 3, reference_rank=2, auroc=area, feature=2.5, baseline=0.25, random=0.5
    )
    assert scores == pytest.approx((63.16, 41.67, 50, 51.61), abs=0.005)


def test_rank_may_pass_100_and_the_others_stop_at_0():
    scores = steerbook.scientist.score(**CASE)
    assert (scores.rank, scores.activation, scores.steering, scores.overall) == (150, 0, 0, 50)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rank", 0),
        ("reference_rank", float("inf")),
        ("auroc", 1.1),
        ("feature", float("nan")),
        ("random", None),
        ("baseline", True),
    ],
)
def test_a_value_out_of_range_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        steerbook.scientist.score(**CASE | {name: value})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A catalogue", 0),
        ("A CAT.", 0.5),
        ("cat, cat, cat", 1),
        ("我的猫很好", 0.5),
        ("catégorie", 0),
        ("in c++", 0.5),
    ],
)
def test_cues_are_whole_words_unless_the_script_has_none(text, expected):
    assert cue_score(text, ["cat", "猫", "C++"]) == expected


def test_strength_goes_by_cued_replies_then_cue_score_then_size():
    assert choose_strength({1: [TWICE, PLAIN], 2: [ONCE, ONCE]}, ["kite"]) == 2
    assert choose_strength({1: [ONCE, ONCE], 2: [ONCE, TWICE]}, ["kite"]) == 2
    assert choose_strength({2: [ONCE], 1: [ONCE]}, ["kite"]) == 1
    assert (
        choose_strength({1: [PLAIN] * 10, 2: [ONCE] * 9 + [LOOP], 3: [TWICE] * 8 + [LOOP] * 2}, ["kite"]) == 2
    )
    assert choose_strength({1: [LOOP]}, ["kite"]) is None


def test_degenerate_at_the_published_bounds():
    assert degenerate("a b c d e f g") and not degenerate("a b c d e f g.")
    assert not degenerate("a b c d e f g" + " a" * 13) and degenerate("a b c d e f g" + " a" * 14)


@pytest.mark.parametrize(
    "text",
    [
        "Вчера мы долго гуляли по парку и кормили уток возле пруда.",
        "今天天气很好我们一起去公园散步然后回家吃了晚饭",
        "आज मौसम बहुत अच्छा है और हम सब बाज़ार जा रहे हैं।",
        "วันนี้อากาศดีมากเราจึงออกไปเดินเล่นที่สวนสาธารณะใกล้บ้าน",
        PLAIN,
    ],
)
def test_fluency_tells_a_sentence_from_its_loop_in_any_script(text):
    assert is_fluent(text)
    assert not is_fluent(text[:7] * 12)
    assert not is_fluent(text[:3])


def test_words_that_run_together_are_not_fluent():
    assert not is_fluent("Il y a, dans la ville, un longitudinientesquicequantoirquenchantouyeis de plus.")


def test_a_stammer_is_not_fluent_but_one_doubled_word_is():
    assert is_fluent("Nous nous sommes levés tôt, et la rue était encore vide.")
    assert not is_fluent("Garden the the soil ing ,, plant ed water of grow root.")
