"""The agent and its prompts, in real Chromium with a tiny model."""

import math

import pytest
import torch

from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent, Question
from steerbook.browser.play import Stage, scripted_turns, transcripts
from steerbook.browser.prompt import additions, load_prompt
from steerbook.browser.tasks import load_tasks
from steerbook.core import choosing
from steerbook.core.choosing import choice_log_probabilities
from steerbook.core.lab import Score
from steerbook.records.paths import home


def played(task, choose):
    with Stage(screenshots=False) as stage:
        return stage.play([task], choose)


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


def test_stopping_where_replies_part_gives_the_odds_of_scoring_them_whole(lab, monkeypatch):
    replies = ["a", "ab", "abba", "abc", "ba", "c"]
    prompts, edits = ["x", "yy"] * 25, [None, lab.edit({3: 0.5})] * 25
    whole = lab.score(prompts[:2], replies, edits[:2], end=True) * 25
    for negligible in (1e-30, 1e-7):
        monkeypatch.setattr(choosing, "NEGLIGIBLE", negligible)
        for odds, scores in zip(choosing.weigh(lab, prompts, [replies] * 50, edits), whole, strict=True):
            assert odds.log_chances.tolist() == pytest.approx(
                choice_log_probabilities(scores).tolist(), abs=1e-3
            )
            free = [math.exp(each.total) for each in scores]
            assert odds.free_chances.tolist() == pytest.approx(free, rel=1e-3, abs=negligible)
    assert (odds.free_chances == 0).any()


def test_the_agent_sees_what_its_actions_did_and_can_stop():
    [task] = load_tasks("validation", 1, categories=["clean"])

    def choose(turns):
        return [parse_action(["click [Nothing]", "hello", turns[0].right[0], "done"][turns[0].step])]

    [episode] = played(task, choose)
    assert [outcome.executed for outcome in episode.outcomes] == [False, False, True, True]
    assert "your reply: that is not an action" in str(episode.turns[2].view)
    assert f"Cart: 1 x {task.verifier.items[0]}" in str(episode.turns[3].view)
    assert episode.stopped and episode.verdict.strict


def test_an_agent_that_never_stops_runs_out_of_steps():
    [task] = load_tasks("validation", 1, categories=["clean"])
    [episode] = played(task, lambda _: [None])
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
    shown = [str(example) for name in additions() for example in load_prompt(None, name).examples]
    products = {line.split(" $")[0] for text in shown for line in text.splitlines() if line.endswith("]")}
    assert "Soap Dish" in products
    for split in ("validation", "test"):
        text = (home() / f"tasks/shop/{split}.yaml").read_text(encoding="utf-8")
        assert not [name for name in products if name in text]
    with pytest.raises(ValueError, match="must stay unseen"):
        transcripts("test", 1)
