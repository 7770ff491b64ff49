"""Every kind must be winnable from the reader's text and the legal actions alone."""

import re

import pytest

from steerbook.browser import miniwob
from steerbook.browser.actions import parse_action
from steerbook.browser.miniwob import KINDS, load_miniwob
from steerbook.browser.play import Stage


def plan(task, first):
    """Each step is a pattern for one legal action."""
    quoted = [re.escape(each) for each in re.findall(r'"([^"]*)"', task.goal)]
    selected = re.match(r"Select (.*?)( from the list)? and click|", task.goal)[1] or ""

    def click(*labels):
        return [rf"click \[{label}( \(\d+\))?\]" for label in labels]

    def fill(*texts):
        fields = [re.escape(each.label) for each in first.elements if each.role == "field"]
        return [rf"type \[{field}\] \[{text}\]" for field, text in zip(fields, texts, strict=True)]

    match task.category:
        case "choose-list":
            shown = first.elements[0].value == selected
            return [rf"type \[.*\] \[{re.escape(selected)}\]"] * (not shown) + click("Submit")
        case "click-button" | "click-link":
            return click(*quoted)
        case "click-checkboxes" | "click-option":
            return click(*(each for each in selected.split(", ") if each != "nothing"), "Submit")
        case "click-collapsible":
            return click(r"Section #\d+", "Submit")
        case "click-dialog":
            return click("Close")
        case "click-tab":
            return click(re.search(r"Tab #\d", task.goal)[0])
        case "enter-password":
            return fill(*quoted * 2) + click("Submit")
        case "enter-text":
            return fill(*quoted) + click("Submit")
        case "login-user":
            return fill(*quoted) + click("Login")


def solver():
    plans = {}

    def choose(turns):
        for turn in turns:
            if turn.step == 0:
                plans[turn.episode] = plan(turn.task, turn.observation)
        return [
            parse_action(next(filter(re.compile(plans[turn.episode][turn.step]).fullmatch, turn.legal)))
            for turn in turns
        ]

    return choose


@pytest.fixture(scope="module")
def tasks():
    return load_miniwob(2, seed=0)


@pytest.fixture(scope="module")
def stage():
    with Stage(screenshots=False) as stage:
        yield stage


def test_a_script_wins_every_kind(tasks, stage):
    # The second task of a kind proves that a fresh page asks what the loader's reused page did.
    episodes = stage.play(tasks[1::2], solver())
    assert len(KINDS) >= 10
    assert {each.task.category: each.facts for each in episodes} == {kind: {"reward": 1} for kind in KINDS}
    for episode in episodes:
        assert episode.stopped and episode.verdict.strict and episode.turns[0].right == []
        assert not re.search(f"reward|START|{re.escape(episode.task.goal)}", episode.turns[0].view.page)


def test_a_wrong_answer_giving_up_and_leaving_all_lose(tasks, stage):
    task = next(task for task in tasks if task.category == "enter-text")
    replies = ["click [Submit]", "done", "navigate [click-test.html]", "click [Nothing]"]
    episodes = stage.play([task] * 4, lambda turns: [parse_action(replies[turn.episode]) for turn in turns])
    assert [(each.facts["reward"], each.stopped, len(each.turns)) for each in episodes] == [
        (-1, True, 1),
        (None, True, 1),
        (None, True, 1),
        (None, False, task.max_steps),
    ]
    assert not any(each.verdict.strict or each.verdict.lenient for each in episodes)


def test_the_seed_fixes_the_tasks(tasks):
    same, other = (load_miniwob(1, seed, "login-user")[0] for seed in (0, 1))
    assert same in tasks
    assert same.goal != other.goal


def test_misuse_is_named_with_its_remedy(monkeypatch):
    with pytest.raises(ValueError, match="per_kind=0"):
        load_miniwob(0)
    with pytest.raises(ValueError, match=r"'drag-box'.*choose-list"):
        load_miniwob(1, kinds=["drag-box"])
    monkeypatch.setattr(miniwob, "find_spec", lambda _: None)
    with pytest.raises(ValueError, match="pip install"):
        load_miniwob(1)
