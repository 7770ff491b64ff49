"""From a user's decisions to a stored recipe, and the choice of the best prompt."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pandas as pd
import pytest
import torch

import tiny
from steerbook.browser import best_prompt
from steerbook.browser.agent import Choice
from steerbook.browser.decisions import decisions_of, flawless
from steerbook.browser.own_decisions import read_decisions, read_marks, record, split, with_examples
from steerbook.browser.play import scripted_turns
from steerbook.browser.prompt import load_prompt
from steerbook.browser.repair import Workshop, find_recipe
from steerbook.browser.sites import load_site_tasks
from steerbook.browser.tasks import load_tasks
from steerbook.core.fitting import Budget, Decision
from steerbook.records.paths import home

EXAMPLES = home() / "tasks/examples"
LINE = {"messages": [{"role": "user", "content": "Café\u2028now?"}], "right": "yes", "wrong": "no"}


def letters(starts):
    return [
        Decision([{"role": "user", "content": start + last}], (last.upper(),), (other,), start + last, last)
        for start in starts
        for last, other in ("aB", "bA")
    ]


def test_a_workshop_judges_unseen_decisions_and_never_loses_or_repeats_a_fit(lab, run, monkeypatch):
    budget = Budget(epochs=30, tasks_a_step=12, learning_rate=0.3, gate_rate=0.5, penalty=0)
    shop = Workshop(lab, run, letters(["xx", "xy", "yx", "zy", "yz", "zx"]), letters(["yy", "xz"]), budget, 1)
    first = shop.fitted("fix", shop.dense("free", 8), 16)
    assert first.evidence["right_with"] > first.evidence["right_without"]
    assert len({each["feature"] for each in first.features}) == 16
    controls = shop.controls("fix", first.edit(lab), draws=2)
    assert controls.groupby("edit").size().to_dict() == {
        "fix: noise": 8,
        "fix: random": 8,
        "fix: wrong-sign": 4,
    }
    assert controls.right.mean() < first.evidence["right_with"]

    second = shop.fitted("fix", shop.dense("free", 8), 2)
    assert find_recipe(lab, run, "fix").part == second.part != first.part
    monkeypatch.setattr("steerbook.browser.repair.Fitter", None)
    again = replace(shop)
    assert again.fitted("fix", again.dense("free", 8), 16).part == first.part
    assert len(list(run.folder.glob("browser/recipes/fix*.safetensors"))) == 2
    with pytest.raises(ValueError, match="'xxa' is both fitted on and held out"):
        replace(shop, held_out=letters(["xx"]))


def test_a_refit_keeps_the_features_of_the_sae_that_was_named(lab, run, tmp_path):
    tiny.save_sae(tmp_path / "other", seed=1)
    other = lab.with_sae(tmp_path / "other")
    assert other.module is lab.module
    shop = Workshop(lab, run, letters(["xx"]), [], Budget(epochs=2), 1)
    first = shop.fitted("first", shop.dense("free", 4), 4, tmp_path / "other")
    again = replace(shop, decisions=letters(["yy", "zz"])).refitted("again", first)
    ids = [each["feature"] for each in again.features]
    assert again.sae == other.dictionary().digest != lab.dictionary().digest
    assert torch.cosine_similarity(again.part.vector, other.dictionary().rows[ids]).min() > 0.999
    assert not torch.equal(again.part.gate.weights, first.part.gate.weights)
    assert "fitted on 6 tasks" in repr(again)


def test_spans_cover_the_current_step_and_not_the_examples(lab):
    first, later = decisions_of(
        scripted_turns(load_tasks("validation", 1, categories=["clean"])), load_prompt()
    )
    assert list(first.spans) == ["page", "goal", "first question", "first reply"]
    assert list(later.spans)[2:] == ["later question", "later reply"]
    assert (later.right, "done" in first.wrong) == (("done",), True)
    pieces = [later.spans[name].text for name in ("page", "goal", "later question")]
    assert later.messages[-1]["content"] == "Page:\n{}\n\n{}\n{}".format(*pieces)


def test_the_best_prompt_wins_most_whole_tasks():
    right = {"steady": [1, 1, 0, 0, 0], "patchy": [1, 0, 1, 1, 0], "better": [1, 1, 1, 0, 0]}
    rows = [
        (name, "form", task, bool(won))
        for name in right
        for task, won in zip("aabbb", right[name], strict=True)
    ]
    judged = pd.DataFrame(rows, columns=["prompt", "category", "task", "right"])
    assert best_prompt.ranked(judged) == ["better", "steady", "patchy"]
    assert flawless(judged, "prompt")["all"].to_dict() == {"steady": 0.5, "patchy": 0, "better": 0.5}
    assert best_prompt.finalists(judged, 1) == ["better"]
    assert best_prompt.finalists(judged[judged.prompt != "better"], 1) == ["steady", "patchy"]


def test_a_split_keeps_tasks_whole_and_takes_from_every_category():
    decisions = read_decisions(EXAMPLES / "tools.jsonl")
    fitted, aside = split(decisions * 2, 0.25, seed=0)
    assert not {each.task for each in fitted} & {each.task for each in aside}
    assert pd.Series([each.category for each in aside]).value_counts().tolist() == [10] * 6
    with pytest.raises(ValueError, match="leaves none"):
        split(decisions[:1], 0.25, seed=0)


def test_worked_examples_take_the_categories_in_turn():
    shown = sorted(letters(["x", "y"]), key=lambda each: each.category)
    [prompted] = with_examples(letters(["z"])[:1], shown, count=2)
    assert [each["content"] for each in prompted.messages] == ["xa", "A", "xb", "B", "za"]


def test_a_log_saved_on_windows_reads_like_a_clean_one(tmp_path):
    text = json.dumps(LINE | {"task": 7, "latency": 3}, ensure_ascii=False)
    (path := tmp_path / "log.jsonl").write_bytes(f"\ufeff{text}\r\n\r\n".encode())
    assert read_decisions(path) == [Decision(LINE["messages"], ("yes",), ("no",), "7", "any")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "line 2: Invalid JSON"),
        (json.dumps({"messages": LINE["messages"]}), "line 2: right: Field required"),
        (json.dumps(LINE | {"wrong": ["yes"]}), "'yes' is both right and wrong"),
        (json.dumps(LINE | {"messages": [{"role": "assistant", "content": "no"}]}), "ends with the agent's"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    (path := tmp_path / "log.jsonl").write_text(f"{json.dumps(LINE)}\n{line}\n")
    with pytest.raises(ValueError, match=message):
        read_decisions(path)


def test_a_missing_marks_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot read .*none\.yaml"):
        read_marks(tmp_path / "none.yaml")


def always(reply, lab):
    return SimpleNamespace(lab=lab, decide=lambda questions: [Choice(reply) for _ in questions])


def test_steps_without_effect_are_not_taught_even_when_the_check_passes(lab):
    marks = {"archive-0": {1: read_marks(EXAMPLES / "inbox-marks.yaml")["archive-0"][0]}}
    steps, [decision] = record(always("scroll [down]", lab), load_site_tasks(EXAMPLES / "inbox")[:1], marks)
    assert (len(steps), steps.passed.all(), decision.right) == (3, True, (marks["archive-0"][1],))


def test_marked_steps_are_played_and_an_unmarked_failure_teaches_nothing(lab):
    tasks = load_site_tasks(EXAMPLES / "inbox")[:2]
    click = read_marks(EXAMPLES / "inbox-marks.yaml")["archive-0"][0]
    steps, decisions = record(always("done", lab), tasks, {"archive-0": {0: click}})
    assert steps[["task", "agent", "passed"]].values.tolist() == [
        ["archive-0", "done", True],
        ["archive-0", "done", True],
        ["archive-1", "done", False],
    ]
    assert [(each.task, each.right) for each in decisions] == [
        ("archive-0", (click,)),
        ("archive-0", ("done",)),
    ]
    for marks, message in [
        ({0: "click [Nothing]"}, "not an action on that page"),
        ({1: click}, "ended after 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            record(always("done", lab), tasks[:1], {"archive-0": marks})
