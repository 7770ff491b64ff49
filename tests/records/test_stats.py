import pandas as pd
import pytest
from scipy.stats import binom, binomtest

from steerbook.records import episodes, stats
from steerbook.views import figures, words


@pytest.mark.parametrize(("wins", "count"), [(0, 20), (34, 60), (60, 60)])
def test_wilson_agrees_with_scipy(wins, count):
    expected = binomtest(wins, count).proportion_ci(method="wilson")
    assert stats.wilson(wins / count, count) == pytest.approx(tuple(expected))


def test_resampling_wins_and_losses_gives_binomial_quantiles():
    estimate = stats.rate([1] * 30 + [0] * 70)
    assert estimate == pytest.approx((0.3, *binom.ppf([0.025, 0.975], 100, 0.3) / 100, 100), abs=0.011)


def test_agreeing_tasks_do_not_give_certainty():
    assert stats.rate([1] * 20) == pytest.approx((1, 0.839, 1, 20), abs=0.001)
    same = pd.Series([1.0, 0.0] * 10)
    assert stats.difference(same, same) == pytest.approx((0, -0.161, 0.161, 20), abs=0.001)


def test_differences_pair_by_task():
    arm, baseline = pd.Series({"a": 1.0, "b": 1.0, "c": 0.0}), pd.Series({"b": 0.0, "a": 1.0, "d": 1.0})
    assert stats.difference(arm, baseline) == (0.5, 0, 1, 2)
    assert stats.difference(arm, pd.Series({"z": 1.0})) is None


def store(shards, policy, wins, draw=None, model="m", arm=None):
    shared = {"suite": "shop", "category": "promo", "arm": arm or policy, "draw": draw, "trial": 0}
    shared |= {"steps": 2, "valid": 2, "executed": 1, "stopped": True, "prompt_tokens": 9, "legal_share": 0.5}
    rows = [
        shared | {"task": f"t{task}", "task_hash": f"h{task}", "strict": bool(won), "lenient": True}
        for task, won in enumerate(wins)
    ]
    shards.add({"policy": policy, "conditions": {"model": model}}, rows)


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

    noise = episodes.summarise(table).set_index(["arm", "category"]).loc["noise", "promo"]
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
    assert targeted.startswith("targeted helps on promo tasks, +45 (+25 to +65)")
    assert "harms promo tasks, -50" in wrong
    assert "does not clearly differ" in noise
    [sentence] = words.against_draws(summary, episodes.draw_rates(table, "promo"), "promo")
    assert "beats 1 of 2 random directions, which solve 0% to 95%" in sentence

    bars = {bar.name: bar for bar in figures.success(summary).data}
    assert list(bars) == ["baseline", "targeted", "&lt;b&gt;mine&lt;/b&gt;", "noise"]
    assert (bars["baseline"].y[0], bars["baseline"].error_y.array[0]) == pytest.approx((0.5, 0.2))
