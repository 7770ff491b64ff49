"""The Codex command line as the agent."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from steerbook.records.endpoints import KEY_VARIABLE
from steerbook.records.files import Row
from steerbook.scientist.outside.command_line import MCP_COMMAND, SERVER, CommandLine
from steerbook.scientist.outside.room import Ended, Room, from_environment
from steerbook.scientist.outside.trace import Step
from steerbook.scientist.tools import Tools

_PROFILE = "scientist"
_FLAGS = ("--json", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check")
_FEATURES_OFF = (
    *("apps", "plugins", "remote_plugin", "tool_suggest", "hooks", "browser_use", "computer_use"),
    *("image_generation", "view_image", "goals", "shell_snapshot", "daemon_auto_start", "daemon_updates"),
    *("api_key_model_discovery", "unbounded_connection_retries"),
)
_CONFIG: Row = {
    "approval_policy": "never",
    "default_permissions": _PROFILE,
    "web_search": "disabled",
    "agents.enabled": False,
    "project_doc_max_bytes": 0,
    "skills.include_instructions": False,
    "shell_environment_policy.inherit": "core",  # keeps Codex's own key from the model's commands
    "check_for_update_on_startup": False,
    "analytics.enabled": False,
    "feedback.enabled": False,
    "otel.metrics_exporter": "none",
    **{f"features.{name}": False for name in _FEATURES_OFF},
}
# Codex offers these to the model by itself. They can list only our server, which has no resources.
_LISTINGS = ("list_mcp_resources", "list_mcp_resource_templates")


class Codex(CommandLine):
    name = program = "codex"

    def own_files(self, program: Path) -> list[Path]:
        target = program.resolve()
        if target.suffix != ".js":
            return [target]
        # npm's script starts a binary from a package for the platform, beside or below its own.
        return [each.resolve() for each in target.parents[2].glob("codex*/**/vendor")]

    def prepare(self, program: Path, room: Room, url: str) -> list[str]:
        room.environment["CODEX_HOME"] = str(room.home)
        profile = ["--permission-profile", _PROFILE, "--cd", str(room.workspace)]
        return [str(program), "sandbox", *self._overrides(program, {}), *profile]

    def launch(self, program: Path, room: Room, url: str, prompt: str) -> Ended:
        # The URL goes by the environment, since every user of the machine can read a command line.
        server = MCP_COMMAND | {"env_vars": ["SAE_PROBE_URL"], "default_tools_approval_mode": "approve"}
        server |= {"required": True, "startup_timeout_sec": 60, "tool_timeout_sec": 60 * self.minutes}
        config: Row = {f"mcp_servers.{SERVER}": server}
        if self.effort:
            config["model_reasoning_effort"] = self.effort
        login = from_environment(KEY_VARIABLE if self.endpoint else "CODEX_API_KEY")
        if self.endpoint:
            provider = {"name": "endpoint", "base_url": self.endpoint, "wire_api": "responses"}
            provider |= {"env_key": KEY_VARIABLE} if login else {}
            config |= {"model_provider": "endpoint", "model_providers.endpoint": provider}
        elif not login:
            # A copy of `codex login`'s token would log the user out when Codex renewed it.
            login = {"CODEX_HOME": os.path.abspath(os.environ.get("CODEX_HOME") or Path.home() / ".codex")}
        command = [str(program), "--cd", str(room.workspace), "exec", *_FLAGS, "--model", self.model]
        command += [*self._overrides(program, config), "-"]
        return room.run(command, 60 * self.minutes, login | {"SAE_PROBE_URL": url}, stdin=prompt)

    def steps(self, event: Row, tools: Tools) -> Iterator[Step]:
        if "item" not in event:
            if event["type"] not in ("thread.started", "turn.started"):
                yield Step("note", json.dumps(event, ensure_ascii=False))
            return
        item, done = event["item"], event["type"] == "item.completed"
        match item["type"]:
            case "agent_message":
                yield from [Step("message", str(item["text"]))] * done
            case "reasoning" | "todo_list" | "error":
                yield from [Step("note", str(item.get("text") or item.get("message") or item))] * done
            case "command_execution":  # also when it starts, since it may never end
                yield Step("command", str(item["command"]), str(item.get("aggregated_output") or ""))
            case "file_change":
                yield from (Step("file", str(each["path"])) for each in item["changes"] if done)
            case "mcp_tool_call":
                ours = (item["server"] == SERVER and item["tool"] in tools.names) or item["tool"] in _LISTINGS
                text = f"{item['server']}.{item['tool']} {json.dumps(item['arguments'], ensure_ascii=False)}"
                yield from [Step("tool" if ours else "other", text)] * (done or not ours)
            case unknown:
                yield Step("other", str(unknown))

    def _overrides(self, program: Path, config: Row) -> list[str]:
        # Codex starts itself again inside its sandbox, where an install outside /usr would be missing.
        files = {":minimal": "read", ":workspace_roots": "write"}
        files |= {str(each): "read" for each in self.own_files(program)}
        profile = {f"permissions.{_PROFILE}": {"filesystem": files, "network": {"enabled": False}}}
        settings = _CONFIG | profile | config
        return [part for key, value in settings.items() for part in ("-c", f"{key}={_toml(value)}")]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)  # TOML writes all else as JSON does
