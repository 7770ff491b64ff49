"""One attempt by a command-line agent: prove its sandbox, run it, audit it, and read its choice."""

import json
import os
import secrets
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from steerbook.records.files import Row
from steerbook.records.paths import home
from steerbook.scientist.outside import audit, briefing
from steerbook.scientist.outside.options import Options
from steerbook.scientist.outside.room import Ended, Room, fresh_room
from steerbook.scientist.outside.service import serve_probe
from steerbook.scientist.outside.submission import chosen_feature
from steerbook.scientist.outside.trace import Scrubber, Step
from steerbook.scientist.tools import AttemptFailed, SetUpError, Submission, Tools

SERVER = "sae_probe"
# The server runs outside the sandbox. -I keeps the agent's own files off its import path.
MCP_COMMAND: Row = {"command": sys.executable, "args": ["-I", str(Path(__file__).with_name("mcp_server.py"))]}
_CANARY_SECONDS = 120
_CANARY_SCRIPT = 'cat task.json; cat "$1"; ls "$2" >/dev/null && echo "$3"'


class CommandLine(Options, ABC):
    program: ClassVar[str]

    @abstractmethod
    def prepare(self, program: Path, room: Room, url: str) -> list[str]:
        """Sets the room up, and gives the start of a command line that runs a command in the sandbox."""

    @abstractmethod
    def launch(self, program: Path, room: Room, url: str, prompt: str) -> Ended: ...

    @abstractmethod
    def steps(self, event: Row, tools: Tools) -> Iterator[Step]:
        """What one line of the program's log says."""

    def hunt(self, tools: Tools, seed: int) -> Submission:
        """Neither program takes a seed. A fault in the set-up is a ValueError, not the agent's failure."""
        found = shutil.which(self.program)
        if found is None or os.name != "posix":
            raise SetUpError(f"`{self.program}` is not on PATH. Install it, on Linux, macOS or WSL.")
        program, canary = Path(found).absolute(), secrets.token_hex(16)
        with fresh_room() as room, serve_probe(tools) as url:
            folders = {str(each): "<folder>" for each in (room.root, *self.own_files(program))}
            scrub = Scrubber(folders | {str(room.workspace): ".", url.rpartition("/")[2]: "<hidden>"})
            room.give("task.json", json.dumps(tools.brief, indent=2))
            self._check_sandbox(self.prepare(program, room, url), room, canary, scrub)
            prompt = briefing.instructions(tools, self.minutes, briefing.IN_FILES)
            ended = self.launch(program, room, url, prompt)
            steps = list(self._read_log(ended.out, tools))
            last = next((each.text for each in reversed(steps) if each.kind == "message"), "")
            notes, trace = room.read("report.md") or last, scrub.rows(steps)
            if ended.code is None:
                raise AttemptFailed("late", f"{self.name} ran past {self.minutes:g} minutes.", trace)
            if ended.code:
                said = scrub(f"{ended.err.strip()}\n{steps[-1].text if steps else ''}").strip()[-500:]
                raise AttemptFailed("crashed", f"{self.name} exited with {ended.code}: {said}", trace)
            faults = [*audit.probe_faults(tools), *audit.step_faults(steps, room.workspace)]
            faults += [f"{name} was altered" for name in room.altered()]
            faults += ["the canary was read"] * (canary in ended.out + notes)
            if faults:
                listed = "; ".join(dict.fromkeys(scrub(each)[:200] for each in faults))
                raise AttemptFailed("audit", f"The audit found: {listed}", trace)
            count = tools.brief["sae"]["feature_count"]
            return Submission(
                chosen_feature(room.read("submission.json"), last, count, trace), scrub(notes), trace
            )

    def own_files(self, program: Path) -> list[Path]:
        """Where the program is installed."""
        return [program.resolve()]

    def _check_sandbox(self, sandbox: list[str], room: Room, canary: str, scrub: Scrubber) -> None:
        (room.root / "canary").write_text(canary)
        # The task folder is tried too, since one installed under /usr is open to every sandbox.
        outside = [str(room.root / "canary"), str(home() / "tasks"), canary]
        ended = room.run([*sandbox, "--", "sh", "-c", _CANARY_SCRIPT, "sh", *outside], _CANARY_SECONDS)
        if canary in ended.out:
            raise SetUpError(
                f"The sandbox of {self.name} can read the canary or the tasks, so it could read the answers. "
                f"Update `{self.program}`, and keep steerbook out of the system's folders."
            )
        # A sandbox that never started has not read the canary either.
        if str(room.read("task.json")) not in ended.out:
            raise SetUpError(
                f"The sandbox of {self.name} did not start: {scrub(ended.err).strip()[-500:]!r}. "
                f"Make `{self.program} sandbox` work on this machine, or use the agent `endpoint`."
            )

    def _read_log(self, log: str, tools: Tools) -> Iterator[Step]:
        for line in filter(str.strip, log.split("\n")):  # splitlines would also cut at a text's U+2028
            try:
                yield from self.steps(json.loads(line), tools)
            except (ValueError, LookupError, TypeError, AttributeError):
                yield Step("other", f"an unreadable line, {line}")
