"""The Cursor command line as the agent."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from steerbook.records.files import Row
from steerbook.scientist.outside.command_line import MCP_COMMAND, SERVER, CommandLine
from steerbook.scientist.outside.room import Ended, Room, from_environment
from steerbook.scientist.outside.trace import Step
from steerbook.scientist.tools import SetUpError, Tools

_FLAGS = ("-p", "--output-format", "stream-json", "--trust", "--sandbox", "enabled", "--approve-mcps")
_ENVIRONMENT = {
    "AGENT_CLI_CREDENTIAL_STORE": "memory",
    "CURSOR_FORCED_SHELL_EGRESS": "1",
    "CURSOR_FORCED_SHELL_EGRESS_NETWORK_DEFAULT": "deny",
    "CURSOR_FORCED_SHELL_EGRESS_ALLOW_WEB_TOOLS": "0",
}
_CONFIG = {
    "version": 1,
    "editor": {"vimMode": False},
    "permissions": {"allow": [], "deny": ["WebFetch(*)"]},
    # By default Cursor's sandbox may read the whole disk.
    "sandbox": {"mode": "enabled", "readBoundary": "workspace", "networkAccess": "user_config_only"},
}
_FILE_TOOLS = ("read", "write", "edit", "delete", "grep", "glob", "ls")
_HARMLESS_TOOLS = ("updateTodos", "await", "askQuestion", "getMcpTools")


class Cursor(CommandLine):
    name, program = "cursor", "cursor-agent"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.endpoint is not None:
            raise ValueError(f"Cursor uses only its own service. Leave out the endpoint {self.endpoint!r}.")

    def prepare(self, program: Path, room: Room, url: str) -> list[str]:
        if not from_environment("CURSOR_API_KEY", "CURSOR_AUTH_TOKEN"):
            raise SetUpError("Cursor has no login in a fresh home. Set CURSOR_API_KEY or CURSOR_AUTH_TOKEN.")
        # Cursor takes its MCP servers from the nearest git root.
        if not shutil.which("git") or room.run(["git", "init", "--quiet"], 60).code != 0:
            raise SetUpError("`git init` failed, and Cursor's workspace must be a git root. Install git.")
        server = MCP_COMMAND | {"env": {"SAE_PROBE_URL": url}}
        room.give(".cursor/mcp.json", json.dumps({"mcpServers": {SERVER: server}}))
        # The agent must be able to read long replies that Cursor saves as data, but not to edit the config.
        config, data = room.root / "config", room.workspace / ".data"
        config.mkdir()
        data.mkdir()
        (config / "cli-config.json").write_text(json.dumps(_CONFIG))
        room.environment |= _ENVIRONMENT | {"CURSOR_CONFIG_DIR": str(config), "CURSOR_DATA_DIR": str(data)}
        return [str(program), "sandbox", "run"]

    def launch(self, program: Path, room: Room, url: str, prompt: str) -> Ended:
        key = from_environment("CURSOR_API_KEY")
        login = [] if key else ["--auth-token", os.environ["CURSOR_AUTH_TOKEN"]]
        model = f"{self.model}[effort={self.effort}]" if self.effort else self.model
        command = [str(program), *login, *_FLAGS, "--force", "--model", model]
        return room.run([*command, "--workspace", str(room.workspace), prompt], 60 * self.minutes, key)

    def steps(self, event: Row, tools: Tools) -> Iterator[Step]:
        # The `result` event joins every message, so the last message is taken from `assistant`.
        if event["type"] == "assistant":
            yield Step("message", "".join(each.get("text", "") for each in event["message"]["content"]))
        elif event["type"] == "result":
            yield Step("note", json.dumps({key: event[key] for key in event.keys() - {"result"}}))
        elif event["type"] == "tool_call" and event["subtype"] == "started":
            key = next((each for each in event["tool_call"] if each.endswith("ToolCall")), "function")
            tool, arguments = key.removesuffix("ToolCall"), event["tool_call"][key].get("args", {})
            if tool == "shell":
                yield Step("command", str(arguments["command"]))
                yield from (Step("file", str(each)) for each in [arguments.get("workingDirectory")] if each)
            elif tool in _FILE_TOOLS:
                folder = arguments.get("path") or arguments.get("targetDirectory") or "."
                yield Step("file", str(Path(folder, arguments.get("globPattern", ""))))
            elif tool == "mcp":
                server = arguments.get("serverIdentifier") or arguments["providerIdentifier"]
                ours = server == SERVER and arguments["toolName"] in tools.names
                given = json.dumps(arguments.get("args"), ensure_ascii=False)
                yield Step("tool" if ours else "other", f"{server}.{arguments['toolName']} {given}")
            else:
                yield Step("note" if tool in _HARMLESS_TOOLS else "other", tool)
