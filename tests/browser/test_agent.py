"""The agent, its policies and the benchmark, in real Chromium with a tiny model."""

import json
from dataclasses import replace

import pandas as pd
import pytest
import torch

import steerbook as sb
import tiny
from steerbook.browser import benchmark, discovery
from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent, Question, choice_log_probabilities
from steerbook.browser.play import play, scripted_turns, transcripts
from steerbook.browser.policies import POLICIES, make_policies
from steerbook.browser.prompt import load_prompt
from steerbook.browser.tasks import load_tasks
from steerbook.core.lab import Score
from steerbook.records import episodes
from steerbook.records.paths import home

DOSES = {3: 0.9, 7: -0.9}


@pytest.fixture(scope="module")
def turns():
    return scripted_turns(load_tasks("calibration", 2, categories=["promo"]), first_only=True)


def test_a_token_competes_only_with_other_legal_tokens():
    scores = [
        Score("click a", (1, 5, 0), torch.tensor([0.3, 0.03, 0.1]).log()),
        Score("click b", (1, 6, 0), torch.tensor([0.3, 0.01, 0.9]).log()),
        Score("done", (2, 0), torch.tensor([0.1, 0.9]).log()),
    ]
    expected = [3 / 4 * 3 / 4, 3 / 4 * 1 / 4, 1 / 4]
    assert choice_log_probabilities(scores).exp().tolist() == pytest.approx(expected)


def test_the_agent_sees_what_its_actions_did_and_can_stop(browser, shop):
    [task] = load_tasks("validation", 1, categories=["clean"])

    def choose(turns):
        return [parse_action(["click [Nothing]", "hello", turns[0].right[0], "done"][turns[0].step])]

    [episode] = play(browser, shop, [task], choose, screenshots=False)
    assert [outcome.executed for outcome in episode.outcomes] == [False, False, True, True]
    assert "your reply: that is not an action" in str(episode.turns[2].view)
    assert f"Cart: 1 x {task.verifier.items[0]}" in str(episode.turns[3].view)
    assert episode.stopped and episode.verdict.strict


def test_an_agent_that_never_stops_runs_out_of_steps(browser, shop):
    [task] = load_tasks("validation", 1, categories=["clean"])
    [episode] = play(browser, shop, [task], lambda _: [None], screenshots=False)
    assert (len(episode.turns), episode.stopped, episode.verdict.lenient) == (task.max_steps, False, False)


def test_sampling_follows_the_seed_and_greedy_takes_the_likeliest(lab, turns):
    questions = [Question(turns[0], load_prompt(), seed=seed % 10) for seed in range(20)]
    replies = [choice.reply for choice in Agent(lab, temperature=50).decide(questions)]
    assert replies[:10] == replies[10:]
    assert len(set(replies)) > 1
    [greedy] = Agent(lab).decide(questions[:1])
    assert greedy.probabilities[greedy.reply] == max(greedy.probabilities.values())
    assert sum(greedy.probabilities.values()) == pytest.approx(1, abs=1e-4)


def test_prompts_and_sae_text_hold_nothing_of_the_test_tasks():
    shown = [str(example) for example in load_prompt("promotions").examples]
    products = {line.split(" $")[0] for text in shown for line in text.splitlines() if line.endswith("]")}
    assert "Soap Dish" in products
    for split in ("validation", "test"):
        text = (home() / f"tasks/shop/{split}.yaml").read_text(encoding="utf-8")
        assert not [name for name in products if name in text]
    with pytest.raises(ValueError, match="must stay unseen"):
        transcripts("test", 1)


def test_controls_match_the_targeted_edit(lab, run):
    baseline, prompted, targeted, wrong, *noise = make_policies(
        lab, run, POLICIES, DOSES, position_mode="reply", draws=3
    )
    [aimed] = targeted.edit.parts
    assert baseline.edit is prompted.edit is None
    assert baseline.prompt == targeted.prompt != prompted.prompt
    assert torch.equal(wrong.edit.parts[0].vector, -aimed.vector)
    assert len({each.edit.digest for each in noise}) == 3
    for [part] in (each.edit.parts for each in noise):
        assert part.vector.norm().item() == pytest.approx(aimed.vector.norm().item())
        assert (part.layers, part.positions) == ((1,), "reply")
    assert (targeted.edit_at(0), targeted.edit_at(1)) == (targeted.edit, None)


def test_every_draw_plays_every_promo_task_and_other_tasks_are_played_once(lab, run):
    suite = benchmark.load_suite(["promo", "clean"], 4, seed=0)
    attempts = benchmark.plan_attempts(make_policies(lab, run, "noise", DOSES, draws=3), suite)
    counts = pd.Series([each.task.id for each in attempts]).value_counts()
    assert counts.filter(like="promo").tolist() == [3] * 4
    assert counts.filter(like="clean").tolist() == [1] * 4


def test_a_step_that_no_task_reaches_is_refused(lab, run):
    with pytest.raises(ValueError, match=r"No task reaches edit_steps=\[9\]"):
        benchmark.plan_attempts(
            make_policies(lab, run, "targeted", DOSES, edit_steps=9), benchmark.load_suite(None, 1, 0)
        )


def test_a_users_tasks_are_a_suite_of_their_own_that_changes_with_their_files(tmp_path):
    text = (home() / "tasks/shop/test.yaml").read_text(encoding="utf-8")
    (tmp_path / "mine.yaml").write_text(text + "\n# a comment\n", encoding="utf-8")
    shipped, copied = benchmark.load_suite(None, 1, 0), benchmark.load_suite(str(tmp_path), 1, 0)
    assert (shipped.name, copied.name, copied.files) == (None, tmp_path.name, shipped.files)
    (tmp_path / "mine.yaml").write_text(text.replace("weight: 5", "weight: 4"), encoding="utf-8")
    assert benchmark.load_suite(str(tmp_path), 1, 0).files != shipped.files


def test_each_trial_has_fresh_pages():
    first, second = benchmark.load_suite("promo", 3, seed=0, trials=2).trials
    assert not {task.digest for task in first} & {task.digest for task in second}


def test_a_slope_predicts_what_a_small_dose_does(lab, turns):
    def log_odds(edit):
        choices = Agent(lab).decide([Question(turn, load_prompt(), edit) for turn in turns])
        shares = [
            [
                sum(p for action, p in choice.probabilities.items() if (action in turn.right) == right)
                for right in (1, 0)
            ]
            for turn, choice in zip(turns, choices, strict=True)
        ]
        return (torch.tensor(shares).log() @ torch.tensor([1.0, -1.0])).mean().item()

    [best] = discovery.attribute(lab, turns, top=1)
    above, below = (log_odds(lab.edit({best["feature"]: dose})) for dose in (0.002, -0.002))
    assert (above - below) / 0.004 == pytest.approx(best["slope"], rel=0.05)


def test_the_best_dose_is_the_smallest_that_fixes_most_and_harms_least():
    right = {0.0: (1, 1), 0.1: (0, 1), 0.2: (1, 0), 0.3: (1, 1), 0.4: (1, 1)}
    rows = [
        (dose, name, bool(won)) for dose, pair in right.items() for name, won in zip("pw", pair, strict=True)
    ]
    assert discovery.best_dose(pd.DataFrame(rows, columns=["dose", "category", "right"]), "p") == 0.3


def test_features_are_never_borrowed_for_another_dictionary(lab, run, tmp_path):
    with pytest.raises(ValueError, match=r"discover\.ipynb"):
        discovery.load_targeted(lab, run)
    discovery.save_targeted(lab, run, DOSES)
    assert discovery.load_targeted(lab, run) == DOSES
    retrained = sb.load(model=lab.profile.model, sae=tiny.save_sae(tmp_path / "sae", seed=1))
    with pytest.raises(ValueError, match=r"discover\.ipynb"):
        discovery.load_targeted(retrained, run)


def test_a_benchmark_logs_each_step_resumes_and_keeps_settings_apart(lab, run, capsys):
    agent, policies = Agent(lab), make_policies(lab, run, ["baseline", "targeted"], DOSES)
    one = benchmark.load_suite("promo", 1, 0)
    benchmark.run_benchmark(run, agent, policies, one)
    suite = benchmark.load_suite("promo", 2, 0)
    benchmark.run_benchmark(run, agent, policies, suite)
    assert "Episodes planned: 4. Already stored: 2." in capsys.readouterr().out

    logs = {
        path.name.split("-")[0]: pd.read_json(path, lines=True).set_index(["task", "step"]).sort_index()
        for path in (run.folder / "browser/trajectories").iterdir()
    }
    steered, plain = logs["targeted"].xs(0, level="step"), logs["baseline"].xs(0, level="step")
    assert steered.unsteered.tolist() == plain.reply.tolist()
    assert steered.probabilities.tolist() != plain.probabilities.tolist()
    assert steered.edits.iloc[0][0]["doses"] == {"3": 0.9, "7": -0.9}
    assert logs["targeted"].edits.map(len).sum() == 2
    assert len(steered.features.iloc[0]) == tiny.K
    assert (run.folder / steered.screenshot.iloc[0]).read_bytes().startswith(b"\xff\xd8")

    other = make_policies(lab, run, "targeted", {3: 0.1}) + make_policies(lab, run, "targeted", {3: 0.2})
    benchmark.run_benchmark(run, agent, other, one)
    benchmark.run_benchmark(run, replace(agent, free_text=True), policies[:1], one)
    table = pd.read_csv(run.folder / "browser/episodes.csv")
    assert sorted(table.groupby("arm").size()) == [1, 1, 1, 2, 2]
    [free] = table[table.suite == "shop-free-text"].itertuples()
    assert (free.valid, free.executed, free.strict) == (0, 0, False)  # random weights write no action
    assert pd.isna(free.legal_share)
    [execution, *_] = json.loads((run.folder / "manifest.json").read_text())["executions"]
    assert execution["tasks"] == [{task.id: task.digest for task in one.trials[0]}]

    episodes.write_replays(run.folder, episodes.one_task_by_every_policy(run.shards(episodes.TABLE), "promo"))
    replay = run.folder / "browser/replays/targeted"
    assert (replay / episodes.read_replay(replay)[0]["screenshot"]).is_file()
