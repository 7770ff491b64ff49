import pandas as pd
import pytest

from records.made_up import first, store
from steerbook.records import episodes
from steerbook.records.report import browser_tables
from steerbook.views import words


@pytest.fixture
def shards(run):
    return run.shards(episodes.TABLE)


def table(shards, name, *index):
    found = browser_tables(shards)[f"browser/{name}"]
    return found.set_index(list(index)) if index else found


def test_suites_are_never_pooled_and_names_clash_only_within_one(shards):
    store(shards, "baseline", [1, 1, 1, 1])
    store(shards, "fitted", [1, 1, 1, 0])
    store(shards, "baseline", [0, 0, 0, 0], suite="shop-free-text")
    store(shards, "fitted", [1, 0, 0, 0], suite="shop-free-text")
    store(shards, "fitted", [1], suite="miniwob", category="click", edit=2)
    store(shards, "fitted", [0], suite="miniwob", category="click", edit=3)
    summary = table(shards, "summary").query("category == 'all'")
    assert summary[summary.arm == "fitted"].set_index("suite").gain.to_dict() == {
        "shop": -0.25,
        "shop-free-text": 0.25,
    }
    assert summary[summary.suite == "miniwob"].arm.str.fullmatch(r"fitted #\w{6}").tolist() == [True, True]
    assert words.success_table(summary).loc["shop-free-text: baseline", "all"].startswith("0% ")


def test_a_neutral_verdict_is_neither_a_win_nor_a_loss(shards):
    store(shards, "baseline", [0, 1, None, None])
    store(shards, "fitted", [1, None, 1, None])
    store(shards, "dense", [None, None], legal_share=None)
    summary = table(shards, "summary", "arm", "category")
    assert summary.loc[("baseline", "promo"), ["strict", "tasks", "unjudged"]].tolist() == [0.5, 2, 2]
    assert summary.loc[("fitted", "promo"), ["strict", "gain", "baseline"]].tolist() == [1, 1, 0]
    assert summary.loc[("dense", "promo"), ["strict", "lenient", "gain", "legal_share"]].isna().all()
    assert summary.executed["dense", "promo"] == 0.5
    assert table(shards, "by_task").strict.isna().sum() == 6


def test_differences_are_against_baseline_and_the_plain_best_prompt(shards):
    store(shards, "baseline", [0, 0, 0, 1])
    store(shards, "best-prompt", [1, 1, 0, 1])
    store(shards, "best-prompt", [0, 0, 0, 0], arm="best-prompt (a=1)", edit=2)
    store(shards, "fitted", [1, 1, 1, 1])
    fitted = table(shards, "summary", "arm", "category").loc["fitted", "promo"]
    assert (fitted.gain, fitted.over_prompt) == (0.75, 0.25)


def test_each_policy_meets_its_own_finished_draws_and_a_tie_is_not_a_win(shards):
    store(shards, "fitted", [1, 1, 1, 0])
    store(shards, "best-prompt-plus-fitted", [1, 1, 1, 1])
    store(shards, "my.py:fn", [1, 0, 0, 0], edit=2)
    for draw, wins in enumerate([[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 0, 0], [0]]):
        store(shards, "noise", wins, draw, arm="noise (matched_to=fitted)", matched_to="fitted")
        store(shards, "random", wins, draw, matched_to="my.py:fn", edit=2)
    spread = table(shards, "controls", "matched_to")
    columns = ["matched_strict", "draws", "beaten", "lowest", "median", "highest"]
    assert spread.loc["fitted", columns].tolist() == [0.75, 3, 2, 0.25, 0.5, 0.75]
    assert spread.loc["my.py:fn", columns].tolist() == [0.25, 3, 0, 0.25, 0.5, 0.75]


def test_the_matrix_pairs_with_baseline_on_the_tasks_played(shards):
    store(shards, "baseline", [0, 0, 1, 1])
    store(shards, "baseline", [1, 1, 0, 0], category="clean")
    store(shards, "fitted", [1, 1, 1, 1], edit=2)
    for category in ["promo", "clean"]:
        store(
            shards,
            "fitted",
            [1, 0],
            arm="fitted (calibrated_on=promo)",
            category=category,
            calibrated_on="promo",
        )
    assert table(shards, "matrix", "calibrated_on", "category").gain.to_dict() == {
        ("promo", "promo"): 0.5,
        ("promo", "clean"): -0.5,
    }


def test_cost_and_the_gap_are_on_shared_tasks(shards):
    store(shards, "baseline", [0, 0, 0, 0, 1], parameters=10, prompt_tokens=100)
    store(shards, "baseline", [1], parameters=10, prompt_tokens=900, category="clean")
    store(shards, "best-prompt", [1, 0, 0, 0, 0], parameters=10, prompt_tokens=150)
    store(shards, "larger-model", [1, 1, 0, 0], parameters=50, prompt_tokens=80, row={"model": "big"})
    store(shards, "dense", [1], prompt_tokens=100)
    cost = table(shards, "cost", "arm")
    assert cost.loc["best-prompt", ["relative_cost", "gap_tasks", "gap", "gap_closed"]].tolist() == [
        1.5,
        4,
        0.5,
        0.5,
    ]
    assert cost.loc["larger-model", ["relative_tokens", "relative_cost", "gap_closed"]].tolist() == [
        0.8,
        4,
        1,
    ]
    assert pd.isna(cost.relative_cost["dense"])
    assert set(table(shards, "episodes").model) == {"m", "big"}


@pytest.mark.parametrize("larger", [[0, 1], [0, 0]])
def test_no_share_is_closed_when_the_larger_model_is_no_better(shards, larger):
    store(shards, "baseline", [1, 0])
    store(shards, "fitted", [1, 1])
    store(shards, "larger-model", larger)
    assert table(shards, "cost").gap_closed.isna().all()


def test_a_verdict_needs_an_interval_above_zero(shards):
    wins = {"promo": (20, 20), "wanted": (20, 6), "clean": (0, 20), "form": (6, 6)}
    for category, (steer, prompt) in wins.items():
        for policy, count in {"baseline": 5, "fitted": steer, "targeted": 20, "best-prompt": prompt}.items():
            store(shards, policy, first(count), category=category)
    for policy in ["baseline", "fitted"]:
        store(shards, policy, first(5), category="planning")
    assert table(shards, "verdicts", "category").verdict.to_dict() == {
        "promo": "both",
        "wanted": "steer",
        "clean": "prompt",
        "form": "neither",
    }
    assert words.verdict_table(table(shards, "verdicts")).index.tolist() == list(wins)


@pytest.mark.parametrize(
    ("short", "measured", "result"),
    [
        (0, [18 / 20, 19 / 20, -1 / 20, 6, 0, 0.9, 0.98, 46 / 51, 0.9], "met"),
        (1, [17 / 20, 18 / 20, -2 / 20, 9, -7 / 140, 1, 0.96, 45 / 51, 0.88], "missed"),
    ],
)
def test_targets_are_met_at_their_edge_and_missed_just_past_it(shards, short, measured, result):
    # best-prompt fails 12 of the first three categories' tasks, and both arms solve 110 in all.
    wins = zip(
        episodes.SHOP_CATEGORIES, [18, 18, 18, 14, 14, 14, 14], [16, 16, 16, 16, 16, 15, 15], strict=True
    )
    conduct = {"steps": 50, "executed": 49 - short, "prompt_tokens": 9 + short}
    for category, fitted, prompt in wins:
        store(shards, "baseline", first(15), category=category, arm="baseline (seed=1)")
        store(shards, "best-prompt", first(prompt), category=category, prompt_tokens=10)
        store(shards, "fitted", first(fitted - short), category=category, arm="fitted (seed=1)", **conduct)
    for draw, count in enumerate([18, 17, *[10] * 18]):
        store(shards, ["noise", "random"][draw % 2], first(count), draw // 2, matched_to="fitted")
    store(shards, "fitted", first(3), suite="shop-free-text", steps=51, executed=46 - short)
    targets = table(shards, "targets")
    assert targets.measured.tolist() == pytest.approx(measured)
    assert set(targets.result) == {result}


def test_a_target_is_not_judged_on_part_of_its_categories(shards):
    for policy in ["baseline", "best-prompt", "fitted"]:
        store(shards, policy, [1, 1])
    targets = table(shards, "targets", "target")
    assert targets.result.dropna().to_dict() == {"Promo tasks solved": "met", "Actions executed": "missed"}
    assert words.target_count(targets) == "Of its 9 targets, fitted meets 1 and misses 1; 7 not measured."


def test_targets_are_not_judged_on_a_users_recipe_or_on_one_of_two_refits(shards):
    store(shards, "baseline", [1, 1])
    store(shards, "fitted", [1, 1], arm="fitted (recipe=mine)")
    assert table(shards, "targets").result.isna().all()
    store(shards, "fitted", [1, 0], edit=2)
    assert table(shards, "targets").measured.iloc[0] == 0.5
    store(shards, "fitted", [1, 1], edit=3)
    assert table(shards, "targets").result.isna().all()


def test_a_users_policy_names_no_folder(run, shards):
    store(shards, "../own/my.py:fn", [1], goal="", trajectory=[{"step": 0}])
    episodes.write_trajectories(run.folder, shards, set(episodes.episode_table(shards).setting))
    [path] = (run.folder / "browser").rglob("*.jsonl")
    assert (path.parent.name, path.name[:14]) == ("trajectories", "_own_my_py_fn-")
