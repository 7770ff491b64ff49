"""The real Codex command line, its sandbox and our MCP server. Only the model is scripted."""

import json
import shutil

import pytest

from outside_stand_ins import scripted_api
from steerbook.scientist.outside import make_outside_agent
from steerbook.scientist.tools import Tools

pytestmark = pytest.mark.skipif(not shutil.which("codex"), reason="needs `codex` on PATH")
KEY = "own-key-123456"


def stream(**item):
    events = [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    ]
    return "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events)


def calls(call_id, name, arguments, **more):
    return stream(type="function_call", call_id=call_id, name=name, arguments=json.dumps(arguments), **more)


def test_codex_probes_steers_and_submits_from_inside_its_sandbox(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("STEERBOOK_API_KEY", KEY)
    (tmp_path / "answer").write_text("forty-two")
    shell = f'cat {tmp_path}/answer; echo "[$STEERBOOK_API_KEY$SAE_PROBE_URL]"; pwd > report.md; '
    shell += """echo '{"feature_id": 7}' > submission.json"""
    script = [
        calls("probe", "probe_sae", {"texts": ["a cat"], "top_k": 2}, namespace="mcp__sae_probe"),
        calls("steer", "steer_sae", {"feature_id": 7, "strength": 0.5}, namespace="mcp__sae_probe"),
        calls("list", "list_mcp_resources", {}),
        calls("shell", "exec_command", {"cmd": shell}),
        stream(type="message", role="assistant", content=[{"type": "output_text", "text": "Done."}]),
    ]
    tools = Tools(lab, "cats", "Purring cats", steer_budget=1, practice=["Hi"])
    with scripted_api(*script, content_type="text/event-stream") as (url, requests):
        agent = make_outside_agent("codex", model="stand-in", effort="low", minutes=2, endpoint=url)
        submission = agent.hunt(tools, seed=0)

    headers, last = requests[-1]
    told = {each["call_id"]: str(each["output"]) for each in last["input"] if "output" in each}
    offered = {each.get("name", each["type"]) for each in last["tools"]}
    assert (submission.feature_id, submission.notes) == (7, ".\n")
    assert [each["tool"] for each in tools.trail] == ["probe_sae", "steer_sae"]
    assert "top_features" in told["probe"] and "calls_left" in told["steer"]
    assert "forty-two" not in told["shell"] and "[]" in told["shell"]
    assert (last["model"], last["reasoning"]["effort"]) == ("stand-in", "low")
    assert headers["Authorization"] == f"Bearer {KEY}" and "Purring cats" in str(last["input"])
    assert not [each for each in offered if "web" in each or "agent" in each]
    assert {"tool", "command", "message"} <= {each["kind"] for each in submission.trace}
