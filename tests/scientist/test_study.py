"""Attempts from submission to summary.json, and the search for reference features."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

import steerbook as sb
import tiny
from outside_stand_ins import scripted_api
from scientist_world import (
    KITES,
    LOOP,
    ONCE,
    PLAIN,
    PROMPTS,
    TASK,
    TWICE,
    CountingJudge,
    Fixed,
    ScriptedReplies,
)
from steerbook.batch.check import derived_tables
from steerbook.cockpit.hunt import Hunt, HuntPanel
from steerbook.core.profiles import Profile, SAESource
from steerbook.scientist import tables, tasks
from steerbook.scientist.activations import text_activations
from steerbook.scientist.agents import make_agents
from steerbook.scientist.building import Builder, Search
from steerbook.scientist.concepts import Source
from steerbook.scientist.measuring import calibrate
from steerbook.scientist.outside import make_outside_agent
from steerbook.scientist.replies import Ask, Replies
from steerbook.scientist.steering import Push
from steerbook.scientist.study import Attempt, Study, attempts_at
from steerbook.scientist.tasks import load_tasks, save_tasks
from steerbook.scientist.tools import AttemptFailed
from steerbook.views import scientist as views


def script(feature, alpha, prompt):
    """The reference always steers. Feature 7 does from alpha 5, with a loop on one prompt. 9 only loops."""
    if feature == 7:
        return PLAIN if alpha < 5 else LOOP if prompt == "e2" else ONCE
    return {5: TWICE, 9: LOOP, None: ONCE if prompt == "e1" else PLAIN}.get(feature, PLAIN)


@pytest.fixture
def study(run, lab):
    made = Study(replace(run, size="full"), lab, CountingJudge())
    made.replies = ScriptedReplies(lab, script)
    return made


def test_steering_is_over_the_better_control_and_a_loop_is_not_fluent(study):
    scores = study.play([Fixed("seven", 7)], [TASK]).set_index("agent")
    # The random control has relevances 2 and 0, the reference 4 and 4, and feature 7 has 2 and a looping 4.
    columns = ["feature", "alpha", "steering", "fluent_steering"]
    assert scores.loc["reference", [*columns, "rank"]].tolist() == [5, 4, 75, 75, 100]
    assert scores.loc["seven", columns].tolist() == [7, 5, 50, 0]
    assert scores.tools["seven"] == "probe_sae steer_sae"
    assert {prompt for feature, alpha, prompt in study.replies.asked if feature == 7 and alpha != 5} == {"c1"}


def test_gentler_strengths_are_tried_only_when_all_others_break_the_text(lab):
    replies = ScriptedReplies(
        lab,
        lambda feature, alpha, _: (
            LOOP if feature == 9 or (feature == 7 and alpha > 1) else ONCE if alpha > 0.3 else PLAIN
        ),
    )
    assert calibrate(replies, TASK, [5, 7, 8, 9]) == {5: 4, 7: 0.5, 8: 2, 9: None}
    assert [alpha for feature, alpha, _ in replies.asked if feature == 8] == [2, 3, 4, 5, 6]


def test_the_control_is_the_seed_0_vector_at_the_edits_length(lab):
    push = Push(KITES, 1, 7, 4, (), 1)
    [own], [control] = push.edit(lab).parts, push.control(lab).parts
    torch.testing.assert_close(own.vector, 4 * lab.dictionary().rows[7])
    torch.manual_seed(0)
    noise = torch.randn(lab.width)
    torch.testing.assert_close(control.vector, noise * own.vector.norm() / noise.norm(), rtol=0.005, atol=0)


def test_each_reply_is_generated_once_even_across_kernels(lab, run):
    asks = [
        Ask("Hi", None, 6),
        Ask("Hi", lab.edit({3: 1.0}), 6),
        Ask("Hi", lab.edit({3: 1.0}), 6),
        Ask("Hi", None, 3),
    ]
    expected = [lab.generate([each.prompt], each.edit, each.max_new_tokens)[0].text for each in asks]
    for generated in (3, 0):
        replies = Replies(lab, run.shards("replies"))
        assert (replies(asks), replies.generated) == (expected, generated)


def test_an_agent_that_cannot_start_stops_the_run_and_is_not_scored(study, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="`codex` is not on PATH"):
        study.play([make_outside_agent("codex", model="any")], [TASK])
    assert not list(study.run.shards(tables.ATTEMPTS).all())


def test_failures_are_recorded_and_count_nothing_while_the_run_goes_on(study):
    agent = Fixed("shaky", RuntimeError("boom"), AttemptFailed("late"), 48, True, 9, SystemExit(1), 5)
    scores = study.play([agent], [TASK], range(1, 8)).query("agent == 'shaky'")
    assert scores.status.tolist() == ["crashed", "late", "invalid", "invalid", "invalid", "crashed", "scored"]
    assert len(set(agent.seeds)) == 7
    saved = pd.read_csv(study.run.folder / "scientist/scores.csv").query("agent == 'shaky'")
    assert saved.steering.isna().tolist() == [True] * 6 + [False]
    assert saved.notes.iloc[[0, -1]].tolist() == ["RuntimeError: boom", "'=notes"]
    board = derived_tables(study.run.folder)("scientist/leaderboard").set_index("arm")
    assert board.loc["shaky", ["failed", "steering", "steering_share"]].tolist() == pytest.approx(
        [6, 75 / 7, 1 / 7]
    )


def test_a_stopped_run_resumes_and_failures_are_retried_only_on_request(study):
    agent = Fixed("agent", RuntimeError(), KeyboardInterrupt(), 7, 5)
    with pytest.raises(KeyboardInterrupt):
        study.play([agent], [TASK], [1, 2])
    assert study.play([agent], [TASK], [1, 2]).query("agent == 'agent'").status.tolist() == [
        "crashed",
        "scored",
    ]
    again = study.play([agent], [TASK], [1, 2], retry_failed=True).query("agent == 'agent'")
    assert (again.feature.tolist(), again.tries.tolist(), len(agent.seeds)) == ([5, 7], [2, 1], 4)


def test_the_summary_has_means_and_sample_deviations_over_replicates(study):
    study.play([Fixed("mixed", 5, 7, 5, 8)], [TASK, TASK.model_copy(update={"id": "other"})], [1, 2])
    [path] = study.run.folder.glob("scientist/summaries/*/mixed/summary.json")
    summary = json.loads(path.read_text())
    assert [summary[name] for name in ("scoring_version", "task_count", "replicates")] == [
        "rank-auroc-steering-v1",
        2,
        2,
    ]
    assert [each["scores"]["Steering"] for each in summary["per_run"]] == [75, 25]
    assert summary["scores"]["Steering"] == pytest.approx({"mean": 50, "sample_std": 25 * 2**0.5})
    assert [each["task_id"] for each in summary["per_task"]] == ["kites-1", "other"] * 2


def test_score_only_loads_no_weights_and_refuses_what_has_changed(study):
    first = study.play([Fixed("seven", 7)], [TASK])
    (study.run.folder / "scientist/scores.csv").unlink()
    cold, agents = sb.Lab(study.lab.profile, "cpu"), [Fixed("seven", AssertionError())]
    again = Study(study.run, cold, CountingJudge()).play(agents, [TASK], score_only=True)
    pd.testing.assert_frame_equal(first, again)
    assert (study.run.folder / "scientist/scores.csv").exists() and "module" not in vars(cold)
    for changed, task in [
        (Study(study.run, cold, CountingJudge()), TASK.model_copy(update={"alpha": 5})),
        (Study(study.run, cold, CountingJudge("another")), TASK),
        (Study(study.run, cold, CountingJudge(), "published"), TASK),
        (Study(replace(study.run, size="quick"), cold, CountingJudge()), TASK),
    ]:
        with pytest.raises(ValueError, match="no measured attempt of 'seven'"):
            changed.play(agents, [task], score_only=True)


def test_a_leaderboard_mixes_no_judges_task_versions_or_settings(study):
    study.play([Fixed("agent", 7)], [TASK])
    changed = TASK.model_copy(update={"alpha": 6})
    study.play([Fixed("agent", 7, depth=1), Fixed("agent", 8, depth=2)], [changed], 1, [None, 4])
    study.judge = CountingJudge("another")
    study.play([Fixed("agent", 7, depth=1)], [changed])
    stored = tables.score_table(study.run.folder)
    scores = tables.comparable(stored, stored.setup[stored.judge == "counter"].iloc[0])
    assert (len(scores), scores.arm.nunique(), scores.task_hash.nunique()) == (5, 5, 1)
    assert scores.arm.str.contains("4 probes").sum() == 2


def test_an_agent_is_told_nothing_that_scores_it(study):
    tools = study.tools(Attempt(TASK, "agent", {}, 1))
    told = json.dumps([tools.brief, tools.steer_sae(7, 0.5)])
    assert KITES.description in told and "p1" in told
    assert not [
        each for each in [*KITES.evaluation.texts, "Secret", '"e1"', '"c1"', "reference"] if each in told
    ]


def test_an_outside_agent_is_scored_under_its_model_and_tools(study):
    call = {
        "id": "1",
        "type": "function",
        "function": {"name": "probe_sae", "arguments": '{"texts": ["kite"]}'},
    }
    turns = [{"content": None, "tool_calls": [call]}, {"content": '{"feature_id": 7}'}]
    answers = [json.dumps({"choices": [{"message": {"role": "assistant"} | each}]}) for each in turns]
    with scripted_api(*answers) as (url, _):
        agents = make_agents(study.lab, "endpoint", "m1", "low", endpoint=url)
        scores = study.play(agents, [TASK], steer_budget=0)
    shown = scores.iloc[0][["arm", "tools", "probes", "steering"]].tolist()
    assert shown == ["endpoint m1 low, no steering calls", "probe_sae", 1, 50]


def test_views_show_every_arm_and_keep_text_as_text(study):
    agents = [Fixed("causal", 7), Fixed("<b>odd</b>", RuntimeError("<img src=x>")), Fixed("random", 5)]
    scores = study.play(agents, [TASK])
    page = views.trails(*tables.stories(study.run.folder, tables.at_task(scores))).data
    assert ONCE in page and "&lt;script&gt;probe" in page and "&lt;img" in page
    assert not any(tag in page for tag in ("<script>", "<img", "<b>odd"))
    board = tables.leaderboard(scores)
    for figure in (views.leaderboard(board), views.task_map(tables.by_task(scores)), views.budgets(board)):
        shown = repr(figure.to_dict())
        assert "&lt;b&gt;odd" in shown and "<b>odd" not in shown
    _, steering, chance = views.findings(board)
    assert "67% of the reference's Steering, which misses" in steering and "misses" in chance


def test_a_person_probes_steers_and_submits_once(study):
    panel = HuntPanel(Hunt(study, TASK, probe_budget=2, steer_budget=1))

    def press(button):
        button.click()
        panel.worker.wait_until_idle()

    try:
        press(panel.probe)
        assert "no text that shows the concept" in panel.message.value
        panel.positives.value, panel.controls.value = "kkkk\n\n", "zzzz"
        press(panel.probe)
        press(panel.probe)
        own, other = text_activations(study.lab, ["kkkk", "zzzz"], 1)
        assert (panel.feature.value, panel.message.value) == (int((own - other).argmax()), "")
        panel.feature.value = 5
        press(panel.steer)
        assert TWICE in panel.steered.value and panel.steer.disabled
        panel.feature.value = 7
        press(panel.submit)
        assert "<td>50.0</td>" in panel.scores.value and panel.submit.disabled
    finally:
        panel.close()
    Hunt(study, TASK, probe_budget=2, steer_budget=1).submit(5)
    saved = pd.read_csv(study.run.folder / "scientist/scores.csv").query("agent == 'person'")
    assert saved[["replicate", "feature", "probes"]].to_numpy().tolist() == [[1, 7, 2], [2, 5, 0]]


def separating(lab):
    activations = text_activations(lab, KITES.selection.texts, 1)
    return (activations[:2].min(0).values > activations[2:].max(0).values).nonzero()[:, 0].tolist()


def test_the_reference_separates_the_selection_texts_and_steers(lab, run):
    *others, best = separating(lab)
    assert others
    norm = lab.median_norm() / float(lab.dictionary().rows[best].norm())

    def steers(feature, alpha, prompt):
        return (
            PLAIN
            if feature != best
            else LOOP
            if alpha > 0.55 * norm
            else TWICE
            if alpha > 0.45 * norm
            else ONCE
        )

    builder = Builder(run, ScriptedReplies(lab, steers), CountingJudge(), PROMPTS, Search(shortlist=48))
    [task] = builder.keep([KITES], builder.find([KITES], [1]), most=20, whole=True)
    assert (task.reference_feature, task.alpha) == (best, pytest.approx(0.5 * norm, rel=0.01))
    assert {prompt for *_, prompt in builder.replies.asked} == {"s1", "s2"}
    assert load_tasks(run, lab) == [task]
    builder.replies.asked.clear()
    assert builder.find([KITES], [1]).feature.tolist() == [best] and not builder.replies.asked


@pytest.mark.parametrize(
    ("reply", "least_auroc", "verdict"),
    [
        (PLAIN, 0.9, "does not steer"),
        (LOOP, 0.9, "breaks the text"),
        (TWICE, 1.1, "no feature separates the texts"),
    ],
)
def test_a_concept_that_is_not_held_gives_no_task(lab, run, reply, least_auroc, verdict):
    replies = ScriptedReplies(lab, lambda feature, *_: PLAIN if feature is None else reply)
    builder = Builder(run, replies, CountingJudge(), PROMPTS, Search(least_auroc))
    found = builder.find([KITES], [1])
    assert (found.verdict.tolist(), builder.keep([KITES], found, 20)) == ([verdict], [])
    assert builder.tally(found, []).loc["all"].to_dict() == {"tried": 1, "held": 0, "kept": 0, "tasks": 0}


def test_layers_take_turns_and_a_concept_repeats_only_if_it_must(lab, run, tiny_folder, tmp_path):
    saes = [tiny_folder / "sae", tiny.save_sae(tmp_path / "sae", layer=2)]
    builder = Builder(
        run, Replies(sb.load(model=lab.profile.model, sae=saes)), CountingJudge(), PROMPTS, Search()
    )
    rows = [("a", 1, 90), ("b", 1, 80), ("c", 1, 70), ("a", 2, 85), ("c", 2, 10)]
    found = pd.DataFrame(rows, columns=["concept", "layer", "overall"]).assign(
        verdict="held", feature=0, alpha=1.0
    )
    concepts = [KITES.model_copy(update={"id": each}) for each in "abc"]
    assert [each.id for each in builder.keep(concepts, found, 3)] == ["a-1", "b-1", "c-2"]
    assert [each.id for each in builder.keep(concepts, found, 4)] == ["a-1", "a-2", "b-1", "c-2"]


def test_published_tasks_are_refused_on_another_dictionary(lab, run, monkeypatch):
    source = Source(
        model="org/large", repository="org/saes", revision="a", file="layer_1/params.npz", features=48
    )
    monkeypatch.setattr(tasks, "import_published", lambda _: [TASK.model_copy(update={"source": source})])
    with pytest.raises(ValueError, match="is for org/large with layer_1/params"):
        load_tasks(run, lab, published="clone")
    folder = run.folder / "saes/layer_1"
    folder.mkdir(parents=True)
    shapes = {"W_enc": (32, 48), "W_dec": (48, 32), "b_enc": 48, "b_dec": 32, "threshold": 48}
    np.savez(folder / "params.npz", **{name: np.ones(shape, "float32") for name, shape in shapes.items()})
    (run.folder / "large").symlink_to(lab.profile.model)
    sae = SAESource(repository=str(folder.parent), file=source.file, layer=1)
    fitting = sb.Lab(Profile(model=str(run.folder / "large"), saes=(sae,)), "cpu")
    [task] = load_tasks(run, fitting, published="clone")
    assert task.source == source


def test_tasks_are_found_by_id_and_only_for_their_own_sae(lab, run, tmp_path):
    other = TASK.model_copy(update={"id": "other"})
    save_tasks(run, lab, [TASK], whole=True)
    save_tasks(run, lab, [other], whole=False)
    assert [load_tasks(run, lab, each) for each in ("all", None, "other")] == [[TASK, other], [TASK], [other]]
    with pytest.raises(ValueError, match="Did you mean 'kites-1'"):
        load_tasks(run, lab, "kite-1")
    with pytest.raises(ValueError, match="build_tasks"):
        load_tasks(run, lab.with_sae(tiny.save_sae(tmp_path / "sae", seed=1)))


def test_the_best_find_comes_from_an_agent_at_the_very_task(study, lab):
    scores = study.play([Fixed("seven", 7), Fixed("idle", 11)], [TASK])
    found = tables.best_find(attempts_at(scores, lab, [TASK]))
    assert (found["agent"], found["feature"]) == ("seven", 7)
    with pytest.raises(ValueError, match="run_agent"):
        tables.best_find(attempts_at(scores, lab, [TASK.model_copy(update={"alpha": 5})]))
