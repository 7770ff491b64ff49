"""A profile's own agent prompt and action format."""

import json

import pytest

import steerbook as sb
from steerbook.browser.action_formats import read_action, write_action
from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent, Question
from steerbook.browser.decisions import decisions_of, judge
from steerbook.browser.play import Turn
from steerbook.browser.prompt import View, load_prompt
from steerbook.browser.tasks import load_tasks
from steerbook.records.paths import home

TEMPLATES = {
    "click": "go {target}",
    "type": 'fill("{target}", "{text}")',
    "scroll": "go further {target}",
    "navigate": "open {target}",
    "submit": "send {target}",
    "done": "stop",
}


@pytest.mark.parametrize(
    ("action", "as_json", "as_template"),
    [
        ("click [Añadir (1)]", '{"action": "click", "target": "Añadir (1)"}', "go Añadir (1)"),
        ("type [Name] [{a}]", '{"action": "type", "target": "Name", "text": "{a}"}', 'fill("Name", "{a}")'),
        ("scroll [down]", '{"action": "scroll", "direction": "down"}', "go further down"),
        ("navigate [/a?b[]=1]", '{"action": "navigate", "url": "/a?b[]=1"}', "open /a?b[]=1"),
        ("done", '{"action": "done"}', "stop"),
    ],
)
def test_an_action_goes_into_each_format_and_back(action, as_json, as_template):
    for form, written in [("json", as_json), (TEMPLATES, as_template), ("brackets", action)]:
        assert write_action(action, form) == written
        assert write_action(f"{action}: ok", form) == f"{written}: ok"
        assert read_action(written, form) == action


def test_json_is_found_among_prose_and_nothing_else_is_an_action():
    assert read_action('Sure:\n```{"action": "done", "reason": "in cart"}```', "json") == "done [in cart]"
    wrong = ['{"action": "buy"}', '{"action": "click"}', '{"action": ["click"]}', '{"action": "click", "tar']
    for reply in [*wrong, '{"action": "click", "target": "Buy] now"}', "click [Buy]", ""]:
        assert parse_action(read_action(reply, "json")) is None


def test_the_model_sees_only_its_own_format_and_the_log_only_brackets(lab):
    own = sb.load(model=lab.profile.model, agent_prompt=home() / "tasks/prompts/browser-json.yaml")
    prompt, legal = load_prompt(own.profile, "promotions"), ["click [A]", "click [B]", "done"]
    [task] = load_tasks("validation", 1, categories=["clean"])
    turn = Turn(0, 1, task, None, View("[A] [B]", "Get A.", ("click [B]: ok",)), legal, legal[:1])
    messages = prompt.messages(turn.view)
    assert all(json.loads(each["content"]) for each in messages if each["role"] == "assistant")
    assert "click [" not in str(messages)
    [choice], [row] = Agent(own).decide([Question(turn, prompt)]), judge(own, decisions_of([turn], prompt))
    assert list(choice.probabilities) == legal
    assert row["reply"] == write_action(choice.reply, "json")
    assert prompt.digest != load_prompt(None, "promotions").digest


def test_a_missing_template_or_slot_is_named(lab, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        json.dumps({"system": "Hi", "actions": TEMPLATES | {"type": "{text}"}})
    )
    with pytest.raises(
        ValueError, match=r"mine\.yaml: actions.*'type' a template with \{target\} and \{text\}"
    ):
        load_prompt(lab.profile.changed(agent_prompt=tmp_path / "mine.yaml"))
