"""Codex and Cursor, played by a stand-in program that follows a plan."""

import json
import os
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

import outside_stand_ins
from steerbook.records.paths import home
from steerbook.scientist.outside import make_outside_agent
from steerbook.scientist.outside.audit import step_faults
from steerbook.scientist.outside.submission import chosen_feature
from steerbook.scientist.outside.trace import Step
from steerbook.scientist.tools import AttemptFailed, Tools

OWN_KEY, JUDGE_KEY = "own-key-123456", "judge-key-123456"
BOTH = pytest.mark.parametrize("name", ["codex", "cursor"])


def item(kind, **fields):
    return {"type": "item.completed", "item": {"type": kind, **fields}}


def call(tool, **arguments):
    return {"type": "tool_call", "subtype": "started", "tool_call": {f"{tool}ToolCall": {"args": arguments}}}


def says(name, text):
    cursor = {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}
    return item("agent_message", text=text) if name == "codex" else cursor


@pytest.fixture
def hunt(lab, tmp_path, monkeypatch):
    for program in ("codex", "cursor-agent"):
        (tmp_path / program).write_text(
            f"#!{sys.executable} -S\n{Path(outside_stand_ins.__file__).read_text()}"
        )
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for variable in ("CODEX_API_KEY", "CURSOR_API_KEY"):
        monkeypatch.setenv(variable, OWN_KEY)
    for variable in ("AZURE_OPENAI_API_KEY", "OPENAI_API_KEY", "STEERBOOK_API_KEY"):
        monkeypatch.setenv(variable, JUDGE_KEY)

    def run(name, minutes=1, **plan):
        (tmp_path / "plan.json").write_text(json.dumps(plan))
        agent = make_outside_agent(name, model="m1", effort="high", minutes=minutes)
        return agent.hunt(Tools(lab, "cats", "Purring cats"), seed=0)

    run.seen = lambda: json.loads((tmp_path / "seen.json").read_text())
    return run


def failure(hunt, name, **plan):
    with pytest.raises(AttemptFailed) as caught:
        hunt(name, **plan)
    return caught.value


@BOTH
def test_an_attempt_has_a_fresh_workspace_and_only_its_own_key(hunt, name):
    submission = hunt(name, files={"submission.json": '{"feature_id": 7}', "report.md": "It purrs."})
    seen = hunt.seen()
    assert (submission.feature_id, submission.notes) == (7, "It purrs.")
    assert [each for each in seen["files"] if not each.startswith(".")] == ["task.json"]
    assert not Path(seen["cwd"]).exists() and seen["env"]["HOME"] != str(Path.home())
    assert [key for key, value in seen["env"].items() if value == OWN_KEY] == [f"{name.upper()}_API_KEY"]
    assert JUDGE_KEY not in json.dumps(seen) and OWN_KEY not in str(seen["argv"])
    assert "Purring cats" in (seen["stdin"] if name == "codex" else seen["argv"][-1])
    assert (
        seen["argv"][seen["argv"].index("--model") + 1] == {"codex": "m1", "cursor": "m1[effort=high]"}[name]
    )


def test_without_a_key_each_program_uses_its_login(hunt, monkeypatch, tmp_path):
    monkeypatch.delenv("CODEX_API_KEY")
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "login"))
    hunt("codex")
    argv = hunt.seen()["argv"]
    config = tomllib.loads("\n".join(argv[at + 1] for at, each in enumerate(argv) if each == "-c"))
    assert hunt.seen()["env"]["CODEX_HOME"] == str(tmp_path / "login")
    assert config["model_reasoning_effort"] == "high" and "model_provider" not in config
    monkeypatch.delenv("CURSOR_API_KEY")
    monkeypatch.setenv("CURSOR_AUTH_TOKEN", OWN_KEY)
    hunt("cursor")
    assert hunt.seen()["argv"][:2] == ["--auth-token", OWN_KEY] and OWN_KEY not in str(hunt.seen()["env"])


@BOTH
@pytest.mark.parametrize(
    ("sandbox", "words"),
    [
        ("shows canary", "can read"),
        ("shows tasks", "can read"),
        ("broken", "did not start.*no user namespaces"),
    ],
)
def test_no_agent_starts_in_a_sandbox_that_fails_the_canary_check(hunt, tmp_path, name, sandbox, words):
    with pytest.raises(ValueError, match=words):
        hunt(name, sandbox=sandbox)
    assert not (tmp_path / "seen.json").exists()


def test_a_missing_program_or_login_is_named(hunt, monkeypatch, tmp_path):
    for variable in ("CURSOR_API_KEY", "CURSOR_AUTH_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(ValueError, match="Set CURSOR_API_KEY"):
        hunt("cursor")
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    with pytest.raises(ValueError, match="`codex` is not on PATH"):
        hunt("codex")


@pytest.mark.parametrize(
    ("name", "plan", "words"),
    [
        ("codex", {"probe": False}, "no successful probe"),
        ("codex", {"files": {"task.json": "{}"}}, "task.json was altered"),
        ("codex", {"events": [item("web_search"), ["not an event"]]}, "web_search; .*unreadable"),
        ("codex", {"events": [item("mcp_tool_call", server="b", tool="probe_sae", arguments={})]}, "b.probe"),
        ("codex", {"events": [item("command_execution", command="bash -lc 'curl x'")]}, "network"),
        ("cursor", {"events": [call("task"), call("webSearch")]}, "tool: task; .*webSearch"),
        (
            "cursor",
            {"events": [call("mcp", serverIdentifier="sae_probe", toolName="steer_sae")]},
            "steer_sae",
        ),
        ("cursor", {"events": [call("read", path="../x"), call("shell", command="env")]}, "file out.*looks"),
        ("cursor", {"events": [says("cursor", "$CANARY")]}, "canary was read"),
        ("cursor", {"files": {".cursor/mcp.json": "{}"}}, "mcp.json was altered"),
    ],
)
def test_the_audit_voids_an_attempt(hunt, name, plan, words):
    with pytest.raises(AttemptFailed, match=words) as caught:
        hunt(name, **plan)
    assert caught.value.status == "audit"


def test_the_audit_tells_commands_from_prose(tmp_path):
    fine = [
        "echo 'cats curl up, then nap' > report.md",
        f"cat {tmp_path}/task.json",
        "#!/usr/bin/env python3",
    ]
    bad = ["ls; /usr/bin/wget x", "git clone x", "echo $(printenv)", f"grep -r reference {home()}/tasks"]
    fine.append(f"ls {home()}-other")
    flagged = [each for each in fine + bad if list(step_faults([Step("command", each)], tmp_path))]
    assert flagged == bad


@BOTH
def test_without_the_file_only_the_last_message_counts(hunt, name):
    probe = {
        "codex": item("mcp_tool_call", server="sae_probe", tool="probe_sae", arguments={}),
        "cursor": call("mcp", providerIdentifier="sae_probe", toolName="probe_sae"),
    }[name]
    events = [says(name, 'Maybe {"feature_id": 1}'), probe, says(name, 'It is {"feature_id": 2}.')]
    submission = hunt(name, files={}, events=events)
    assert submission.feature_id == 2
    assert [each["kind"] for each in submission.trace] == ["message", "tool", "message"]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        *[(f'{{"feature_id": {each}}}', "") for each in ("true", "1.0", '"1"', -1, 48, '1, "why": 2')],
        ("", '{"feature_id": 1}'),
        (None, '{"feature_id": 1} or {"feature_id": 2}'),
        (None, "feature 1"),
    ],
)
def test_a_wrong_or_ambiguous_submission_is_invalid(file, message):
    with pytest.raises(AttemptFailed, match="from 0 to 47") as caught:
        chosen_feature(file, message, 48, [])
    assert caught.value.status == "invalid"


def test_a_repeated_answer_is_not_ambiguous():
    assert chosen_feature(None, '{"feature_id": 0}, {"a": 1}, {"feature_id":0}', 48, []) == 0


def test_a_time_out_kills_the_children_and_keeps_the_trace(hunt, tmp_path):
    failed = failure(hunt, "codex", minutes=0.03, hang=True, events=[says("codex", "Thinking")])
    assert (failed.status, failed.trace[0]["text"]) == ("late", "Thinking")
    time.sleep(0.2)
    state = subprocess.run(["ps", "-o", "stat=", "-p", (tmp_path / "child").read_text()], capture_output=True)
    assert state.stdout.strip()[:1] in (b"", b"Z")


@BOTH
def test_keys_and_paths_stay_out_of_traces_notes_and_errors(hunt, tmp_path, name):
    leak = f"{OWN_KEY} $CWD/a {sys.prefix}/b"
    files = {"submission.json": '{"feature_id": 7}', "report.md": leak}
    submission = hunt(name, files=files, events=[says(name, "x" * 1995 + OWN_KEY), says(name, "$URL")])
    failed = failure(hunt, name, crash=leak)
    assert submission.notes == "<hidden> ./a <folder>/b"
    assert [each["text"][-5:] for each in submission.trace] == ["<hidd", "dden>"]
    assert (failed.status, str(failed)) == ("crashed", f"{name} exited with 1: <hidden> ./a <folder>/b")


def test_a_linked_report_is_not_followed(hunt, tmp_path):
    (tmp_path / "private").write_text("private")
    assert hunt("codex", links={"report.md": str(tmp_path / "private")}).notes == ""


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("copilot", {}, "'copilot'.*codex, cursor, endpoint"),
        ("codex", {"model": "--oss"}, "'--oss'"),
        ("codex", {"effort": "hard"}, "'hard'.*high"),
        ("codex", {"minutes": float("nan")}, "nan.*above 0"),
        ("cursor", {"endpoint": "http://127.0.0.1/v1"}, "Leave out"),
        ("endpoint", {}, "needs a URL"),
        ("endpoint", {"endpoint": "localhost:8000"}, "'localhost:8000'"),
        ("endpoint", {"endpoint": "http://me:hunter2@127.0.0.1/v1"}, "^(?!.*hunter2).*STEERBOOK_API_KEY"),
    ],
)
def test_bad_options_are_refused(name, options, words):
    with pytest.raises(ValueError, match=words):
        make_outside_agent(name, **{"model": "m1"} | options)
