"""The stage's memory must save browser work and change nothing else."""

import random
from dataclasses import replace

import pytest

from steerbook.browser import play, scenes
from steerbook.browser.actions import DONE, parse_action
from steerbook.browser.driver import Browser
from steerbook.browser.play import Stage, scripted_turns
from steerbook.browser.tasks import load_tasks


def wanderer(turns):
    """Mostly right, so that episodes share a start and then part ways."""
    replies = []
    for turn in turns:
        dice = random.Random(f"{turn.episode} {turn.step}")
        strays = [*turn.legal, "click [Nothing]", "hello"]
        replies.append(
            "done" if turn.step == 3 else dice.choice(strays if dice.random() < 0.5 else turn.right)
        )
    return list(map(parse_action, replies))


def story(episode):
    turns = [replace(turn, observation=replace(turn.observation, url="")) for turn in episode.turns]
    return turns, episode.actions, episode.outcomes, episode.stopped, episode.verdict, episode.facts


@pytest.fixture
def opened(monkeypatch):
    """For each tab, how many were open once it was."""
    tabs, counts, open_tabs = [], [], Browser.open

    def counting(browser, starts):
        tabs.extend(new := open_tabs(browser, starts))
        counts.extend([sum(tab.error is None for tab in tabs)] * len(new))
        return new

    monkeypatch.setattr(Browser, "open", counting)
    return counts


def test_remembered_episodes_equal_those_with_a_tab_each(opened, monkeypatch):
    tasks = load_tasks("validation", 1, categories=["promo", "planning"]) * 4
    with Stage(screenshots=False, remember=False) as stage:
        plain = list(map(story, stage.play(tasks, wanderer)))
    assert len(opened) == len(tasks)
    assert len({tuple(actions) for _, actions, *_ in plain}) > 4

    opened.clear()
    for module, limit in [(play, "TABS"), (scenes, "TABS"), (scenes, "TABS_AT_WORK")]:
        monkeypatch.setattr(module, limit, 1)
    with Stage(screenshots=False) as stage:
        assert list(map(story, stage.play(tasks, wanderer))) == plain
        assert max(opened) == 2
        opened.clear()
        assert list(map(story, stage.play(tasks, wanderer))) == plain
        assert not opened


def test_hundreds_of_like_episodes_take_one_tab(opened):
    [task] = load_tasks("validation", 1, categories=["clean"])

    def choose(turns):
        return [parse_action(turn.right[0]) if turn.episode else DONE for turn in turns]

    with Stage() as stage:
        idle, *winners = stage.play([task] * 300, choose)
    assert opened == [1]
    assert (idle.stopped, idle.verdict.lenient, idle.facts["cart"]) == (True, False, [])
    assert all(each.verdict.strict and each.facts["cart"] == list(task.verifier.items) for each in winners)
    assert winners[-1].turns[-1].observation.screenshot


def test_a_seed_varies_the_scripted_player(monkeypatch):
    [task] = load_tasks("validation", 1, categories=["clean"])
    monkeypatch.setattr(play, "right_actions", lambda *_: [f"click [No {number}]" for number in range(50)])
    first, seeded = (scripted_turns([task], seed=seed)[-1].view.history for seed in (None, 0))
    assert set(first) == {"click [No 0]: no such control"}
    assert len(set(seeded)) > 1


def test_misuse_is_named_with_its_remedy():
    with pytest.raises(RuntimeError, match=r"with Stage\(\) as stage"):
        Stage().play([], wanderer)
    with Stage() as stage, pytest.raises(ValueError, match=r"Cannot play 'promo'.*load_tasks"):
        stage.play(["promo"], wanderer)
