import json

import pytest

from outside_stand_ins import scripted_api
from steerbook.scientist.outside import endpoint, make_outside_agent
from steerbook.scientist.tools import AttemptFailed, Tools

KEY = "own-key-123456"


def reply(content=None, **calls):
    made = [
        {"id": f"id-{name}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for name, arguments in calls.items()
    ]
    return json.dumps(
        {"choices": [{"message": {"role": "assistant", "content": content, "tool_calls": made}}]}
    )


PROBES, ANSWERS = reply(probe_sae='{"texts": ["a cat"]}'), reply('It purrs. {"feature_id": 7}')


@pytest.fixture
def hunt(lab, monkeypatch):
    monkeypatch.setenv("STEERBOOK_API_KEY", KEY)
    monkeypatch.setattr(endpoint, "_PAUSES", (0,))
    monkeypatch.setattr(endpoint, "MOST_TURNS", 4)
    return lambda url, **options: make_outside_agent("endpoint", model="m1", endpoint=url, **options).hunt(
        Tools(lab, "cats", "Purring cats"), seed=0
    )


def test_a_model_recovers_from_bad_calls_and_a_busy_server(hunt, lab):
    with scripted_api(reply(probe_sae="{", search="{}"), (429, "{}"), PROBES, ANSWERS) as (url, requests):
        submission = hunt(url, effort="low")
    last = requests[-1][1]
    told = [json.loads(each["content"]) for each in last["messages"] if each["role"] == "tool"]
    assert (submission.feature_id, submission.notes) == (7, 'It purrs. {"feature_id": 7}')
    assert [each["kind"] for each in submission.trace] == ["tool", "tool", "tool", "message"]
    assert "required: texts" in told[0]["error"] and "no tool 'search'" in told[1]["error"]
    assert told[2] == Tools(lab, "cats", "Cats").probe_sae(["a cat"])
    assert [each["function"]["name"] for each in last["tools"]] == ["probe_sae"]
    assert last["reasoning_effort"] == "low" and "Purring cats" in last["messages"][0]["content"]


def test_the_server_gets_nothing_of_an_openai_account(hunt, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: private\nauthorization: private")
    with scripted_api(PROBES, ANSWERS) as (url, requests):
        hunt(url)
    assert requests[0][0]["Authorization"] == f"Bearer {KEY}" and "private" not in str(requests[0][0])


@pytest.mark.parametrize(
    ("replies", "status"),
    [
        ([ANSWERS], "audit"),
        ([PROBES, reply("No idea.")], "invalid"),
        ([PROBES], "late"),
        ([PROBES, (500, json.dumps({"error": KEY}))], "crashed"),
        ([PROBES, '{"choices": []}'], "crashed"),
    ],
)
def test_failures_have_their_status_and_trace(hunt, replies, status):
    with scripted_api(*replies) as (url, _), pytest.raises(AttemptFailed) as caught:
        hunt(url)
    assert caught.value.status == status and caught.value.trace and KEY not in str(caught.value)


def test_a_slow_server_is_late(hunt):
    with scripted_api(PROBES, ANSWERS, delay=2) as (url, requests), pytest.raises(AttemptFailed) as caught:
        hunt(url, minutes=0.01)
    assert caught.value.status == "late" and len(requests) <= 1


def test_a_refused_key_is_a_fault_of_the_set_up(hunt):
    refusal = (401, json.dumps({"error": f"Bad key {KEY}"}))
    with (
        scripted_api(refusal) as (url, _),
        pytest.raises(ValueError, match=r"Bad key <hidden>.*STEERBOOK_API"),
    ):
        hunt(url)
