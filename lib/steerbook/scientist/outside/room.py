"""The fresh folders and bare environment that a command-line agent runs in."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

# Enough to find programs and to reach the model's service through a company's proxy.
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_ALLOWED = ("PATH", "LANG", "LC_ALL", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS")
_MOST_BYTES = 100_000


class Ended(NamedTuple):
    code: int | None
    """None when time ran out."""
    out: str
    err: str


class Room:
    def __init__(self, root: Path) -> None:
        self.root, self.workspace, self.home = root, root / "workspace", root / "home"
        for folder in (self.workspace / ".tmp", self.home):
            folder.mkdir(parents=True)
        self.environment = from_environment(*_ALLOWED, *_PROXIES, *map(str.lower, _PROXIES))
        self.environment |= {"HOME": str(self.home), "TMPDIR": str(self.workspace / ".tmp")}
        self._given: dict[str, str] = {}

    def give(self, name: str, text: str) -> None:
        """Writes a file that the agent must leave as it is."""
        (self.workspace / name).parent.mkdir(exist_ok=True)
        (self.workspace / name).write_text(text, encoding="utf-8")
        self._given[name] = text

    def altered(self) -> list[str]:
        return [name for name, text in self._given.items() if self.read(name) != text]

    def read(self, name: str) -> str | None:
        path = self.workspace / name
        # We read outside the sandbox, so a link could fetch any file for the agent.
        if not path.is_file() or not path.resolve().is_relative_to(self.workspace):
            return None
        with path.open("rb") as file:
            return file.read(_MOST_BYTES).decode(errors="replace")

    def run(
        self, command: Sequence[str], seconds: float, extra: Mapping[str, str] | None = None, stdin: str = ""
    ) -> Ended:
        """Leaves nothing of the command's process group running, however it ends."""
        # Files, since a child that outlived the command would hold a pipe open.
        source, out, err = (self.root / each for each in ("stdin", "stdout", "stderr"))
        source.write_text(stdin, encoding="utf-8")
        with source.open("rb") as reading, out.open("wb") as writing, err.open("wb") as complaining:
            process = subprocess.Popen(
                command,
                cwd=self.workspace,
                env={**self.environment, **(extra or {})},
                stdin=reading,
                stdout=writing,
                stderr=complaining,
                start_new_session=True,
            )
        try:
            code: int | None = process.wait(seconds)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        return Ended(code, *(each.read_text(encoding="utf-8", errors="replace") for each in (out, err)))


@contextmanager
def fresh_room() -> Iterator[Room]:
    # Not in the system's temporary folder: sandboxes leave that open, and Codex refuses a home there.
    parent = user_cache_path("steerbook") / "attempts"
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as root:
        yield Room(Path(root).resolve())


def from_environment(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if os.environ.get(name)}
