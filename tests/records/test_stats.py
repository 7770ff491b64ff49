import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, binomtest, mannwhitneyu, multinomial

from records.made_up import store
from steerbook.records import comparisons, episodes, stats
from steerbook.views import figures, words


@pytest.mark.parametrize(("wins", "count"), [(0, 20), (34, 60), (60, 60)])
def test_wilson_agrees_with_scipy(wins, count):
    expected = binomtest(wins, count).proportion_ci(method="wilson")
    assert stats.wilson(wins / count, count) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("wins", "count"), [(30, 100), (20, 20), (0, 5)])
def test_resampling_wins_and_losses_gives_binomial_quantiles(wins, count):
    low, high = binom.ppf([0.025, 0.975], count + 2, (wins + 1) / (count + 2)) / (count + 2)
    assert stats.rate([1] * wins + [0] * (count - wins)) == pytest.approx(
        (wins / count, low, high, count), abs=0.011
    )
    assert high - low > 0.1


@pytest.mark.parametrize("count", [5, 20])
@pytest.mark.parametrize("disagreeing", [0.2, 0.7])
def test_no_true_difference_is_found_at_most_one_time_in_twenty(count, disagreeing):
    found = 0
    for wins in range(count + 1):
        for losses in range(count + 1 - wins):
            outcome = [wins, losses, count - wins - losses]
            gain = stats.difference(pd.Series([1, -1, 0]).repeat(outcome).reset_index(drop=True), 0)
            chance = multinomial.pmf(outcome, count, [disagreeing / 2, disagreeing / 2, 1 - disagreeing])
            found += chance * (gain.low > 0 or gain.high < 0)
    assert 0 < found < 0.05


def test_differences_pair_by_task():
    arm, baseline = pd.Series({"a": 1.0, "b": 1.0, "c": 0.0}), pd.Series({"b": 0.0, "a": 1.0, "d": 1.0})
    gain = stats.difference(arm, baseline)
    assert (gain.value, gain.tasks) == (0.5, 2)
    assert stats.difference(arm, pd.Series({"z": 1.0})) is None


def test_a_summary_weighs_tasks_equally_and_pairs_with_the_same_models_baseline(run):
    shards = run.shards(episodes.TABLE)
    store(shards, "baseline", [0, 0])
    store(shards, "baseline", [0, 0, 0, 1])
    store(shards, "baseline", [1, 1, 1, 1], model="other")
    store(shards, "noise", [1, 0, 0, 0], draw=0)
    store(shards, "noise", [0], draw=1)
    table = episodes.episode_table(shards)
    assert len(table) == 13
    assert table[table.policy == "baseline"].arm.nunique() == 2

    noise = episodes.summarise(table).set_index(["arm", "category"]).loc["noise, m", "promo"]
    assert (noise.tasks, noise.episodes, noise.strict, noise.gain, noise.executed) == (
        4,
        5,
        0.125,
        -0.125,
        0.5,
    )


def test_sentences_and_figures_say_what_the_rows_say(run):
    shards = run.shards(episodes.TABLE)
    store(shards, "baseline", [1] * 10 + [0] * 10)
    store(shards, "targeted", [1] * 19 + [0])
    store(shards, "wrong-sign", [0] * 20, arm="<b>mine</b>")
    store(shards, "noise", [1] * 19 + [0], draw=0)
    store(shards, "noise", [0] * 20, draw=1)
    table = episodes.episode_table(shards)
    summary = episodes.summarise(table)

    targeted, wrong, noise = words.findings(summary)
    assert targeted.startswith("targeted helps on promo tasks, +45 (+")
    assert "harms promo tasks, -50" in wrong
    assert "does not clearly differ" in noise
    [sentence] = words.against_draws(comparisons.draw_rates(table), "promo")
    assert "beats 1 of 2 random directions, which solve 0% to 95%" in sentence

    bars = {bar.name: bar for bar in figures.success(summary).data}
    assert list(bars) == ["baseline", "targeted", "&lt;b&gt;mine&lt;/b&gt;", "noise"]
    assert (bars["baseline"].y[0], bars["baseline"].error_y.array[0]) == pytest.approx((0.5, 16 / 22 - 0.5))


def test_an_edit_is_compared_only_with_noise_matched_to_it(run):
    shards = run.shards(episodes.TABLE)
    store(shards, "targeted", [1, 1, 0, 0])
    store(shards, "targeted", [0, 0], edit=2)
    store(shards, "noise", [1, 0], draw=0)
    store(shards, "noise", [0, 0], draw=0, edit=3)
    store(shards, "noise", [0, 0], draw=0, model="other")
    [sentence] = words.against_draws(comparisons.draw_rates(episodes.episode_table(shards)), "promo")
    assert "solves 100% and beats 1 of 1" in sentence


def test_an_arm_that_skipped_a_category_has_no_overall_rate(run):
    shards = run.shards(episodes.TABLE)
    store(shards, "baseline", [0, 0])
    store(shards, "baseline", [1, 1], category="clean")
    store(shards, "targeted", [1, 0])
    table = episodes.episode_table(shards)
    assert episodes.summarise(table).query("category == 'all'").arm.tolist() == ["baseline"]
    assert words.conduct_table(table).episodes.to_dict() == {"baseline": 4, "targeted": 2}


def test_graded_scores_get_students_interval_unless_they_barely_vary():
    # The mean is 0.25, the standard error 0.0645, and t at 3 degrees of freedom 3.182.
    assert stats.graded([0.1, 0.2, 0.3, 0.4], (-1, 1))[:3] == pytest.approx((0.25, 0.0446, 0.4554), abs=1e-4)
    assert stats.graded([0.4] * 4, (-1, 1)).low < 0


def test_a_gain_over_all_tasks_is_not_said_to_hold_on_each():
    row = {"arm": "fitted", "category": "all", "gain": 0.24, "gain_low": 0.1, "gain_high": 0.3}
    [sentence] = words.findings(pd.DataFrame([row | {"suite": "shop", "policy": "fitted"}]))
    assert sentence.startswith("fitted helps overall, +24")


def test_the_auroc_is_mann_whitneys_with_ties():
    positives, controls = np.random.default_rng(0).integers(4, size=(2, 9, 3))
    expected = mannwhitneyu(positives, controls[:7]).statistic / 9 / 7
    assert stats.beaten(positives, controls[:7]).mean(0) == pytest.approx(expected)
