"""Runs jobs on the workers of a Dask scheduler, which share the results folder.

Each job is pinned to an idle worker, because Dask would give a worker one for each of its threads.
The worker runs it in a child process, this module as a script, because a thread cannot be stopped.
"""

import hashlib
import os
import pickle
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from steerbook.batch.plan import Job
from steerbook.batch.runner import Outcome, execute
from steerbook.records.files import write_atomically
from steerbook.records.parameters import Settings
from steerbook.records.paths import PACKAGE, home, results_folder

if TYPE_CHECKING:
    from distributed import Client, Future

_POLL_SECONDS = 0.2
# A second batch, or a job that is still being stopped, may be using this worker's GPU.
_ONE_AT_A_TIME = threading.Lock()


class Unusable(Exception):
    """A fault of the cluster, with its remedy."""


@dataclass(frozen=True)
class Folders:
    """All that a job takes from the batch's process. Keys and the GPU come from the worker's environment."""

    working: Path
    home: Path
    output: Path


@contextmanager
def connect(address: str, jobs: Sequence[Job], settings: Settings) -> Iterator["Cluster"]:
    """Leaving it cancels the jobs that still run."""
    try:
        from distributed import Client
    except ImportError:
        raise Unusable(
            "--scheduler needs the extra 'dask'. In steerbook's checkout, run: pip install -e '.[dask]'"
        ) from None
    if settings.device.startswith("cuda:"):
        raise Unusable("Leave --device out, and give each worker its own GPU with CUDA_VISIBLE_DEVICES.")
    if not address.strip():
        raise Unusable("--scheduler is empty. Give the address that `dask scheduler` prints.")
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise Unusable(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`, and give "
            "the address that it prints."
        ) from None
    probe = results_folder(settings.run) / f".{uuid.uuid4().hex}.probe"
    try:
        write_atomically(probe, "")
        yield Cluster(client, jobs, settings, probe)
    finally:
        probe.unlink(missing_ok=True)
        client.close()


class Cluster:
    def __init__(self, client: "Client", jobs: Sequence[Job], settings: Settings, probe: Path) -> None:
        self._client, self._settings, self._probe = client, settings, probe
        self._folders = Folders(Path.cwd(), home(), results_folder(settings.run).parents[1])
        self._notebooks = sorted({job.path for job in jobs})
        self._running: dict[str, tuple[int, Job, Future[Outcome | None]]] = {}
        self._faults: dict[str, str | None] = {}
        self._usable: list[str] | None = None
        self._started = False
        self._look()

    def start(self, index: int, job: Job) -> str | None:
        if not (idle := [each for each in self._usable or () if each not in self._running]):
            return None
        future = self._client.submit(_run, job, self._settings, self._folders, workers=idle[:1], pure=False)
        self._running[idle[0]], self._started = (index, job, future), True
        return f" on {idle[0]}"

    def collect(self) -> Mapping[int, Outcome | None]:
        from distributed import KilledWorker

        time.sleep(_POLL_SECONDS)
        self._look()
        ended: dict[int, Outcome | None] = {}
        for worker, (index, job, future) in list(self._running.items()):
            if worker not in (self._usable or ()) or future.cancelled():
                ended[index] = None
            elif future.done():
                try:
                    ended[index] = future.result(timeout=30)
                except (KilledWorker, TimeoutError):
                    ended[index] = None
                except Exception as error:
                    ended[index] = Outcome(job, "failed", reason=f"{worker} could not run it: {error!r}")
            if index in ended:
                future.cancel()
                del self._running[worker]
        return ended

    def _look(self) -> None:
        """Workers come and go, as a queue grants and ends their time."""
        try:
            present = sorted(self._client.nthreads())
        except Exception as error:  # its kind depends on how far the client has got with reconnecting
            raise Unusable(
                "The scheduler is gone. Start it and run the same command, which resumes."
            ) from error
        for worker in (each for each in present if each not in self._faults):
            with suppress(OSError, KeyError):  # it has just left, or is asked again at the next look
                self._faults[worker] = fault = self._check(worker)
                if fault and not self._started:
                    raise Unusable(f"The worker {worker} {fault}")
                if fault:
                    print(f"steerbook: leaving out the worker {worker}, which {fault}", file=sys.stderr)
        usable = [each for each in present if self._faults.get(each, "unchecked") is None]
        if not usable and usable != self._usable:
            print("Waiting for a worker to join the scheduler.", flush=True)
        self._usable = usable

    def _check(self, worker: str) -> str | None:
        asked = (self._probe, self._folders.working, self._notebooks, _contents(self._notebooks), _library())
        try:
            fault: str | None = self._client.run(_fault, *asked, workers=[worker])[worker]
        except (ImportError, AttributeError, TypeError) as error:
            return f"cannot load this steerbook ({error}). Start it from the same environment."
        return fault


def _fault(probe: Path, working: Path, notebooks: list[Path], contents: str, library: str) -> str | None:
    """Why this worker cannot take part."""
    if _library() != library:
        return "has another version of steerbook. Start it from the same environment."
    if not os.access(probe, os.W_OK):
        return (
            f"cannot write to this machine's {probe.parent}. Point STEERBOOK_OUTPUT at a folder that every "
            "machine has under the same path."
        )
    if _contents(notebooks) != contents:
        return (
            "does not see the same notebooks. Point STEERBOOK_HOME at a checkout that every machine has "
            "under the same path."
        )
    if not os.access(working, os.X_OK):
        return f"cannot see the working folder {working}. Run the command in one that every machine has."
    return None


def _library() -> str:
    return _contents(sorted(PACKAGE.rglob("*.py")))


def _contents(files: Sequence[Path]) -> str:
    return hashlib.sha256(
        b"".join(each.read_bytes() for each in files if os.access(each, os.R_OK))
    ).hexdigest()


def _run(job: Job, settings: Settings, folders: Folders) -> Outcome | None:
    """On a worker. None if the job was cancelled or the worker is closing."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def wanted() -> bool:
        return task.state == "executing" and worker.status.name not in ("closing", "closed")

    environment = os.environ | {"STEERBOOK_HOME": str(folders.home), "STEERBOOK_OUTPUT": str(folders.output)}
    with _ONE_AT_A_TIME, TemporaryDirectory() as temporary:
        request, answer = Path(temporary, "request"), Path(temporary, "answer")
        request.write_bytes(pickle.dumps((job, settings)))
        start = time.monotonic()
        # The child's input closes when this block ends or the worker dies. A process group of its own lets
        # it outlive the worker for long enough to stop the kernel.
        with subprocess.Popen(
            [sys.executable, "-m", __name__, request, answer],
            stdin=subprocess.PIPE,
            cwd=folders.working,
            env=environment,
            start_new_session=True,
        ) as child:
            while child.poll() is None:
                if not wanted():
                    return None
                time.sleep(_POLL_SECONDS)
        if answer.exists():
            outcome: Outcome = pickle.loads(answer.read_bytes())
            return outcome
        if child.returncode < 0:  # a queue that ends a worker's time signals all of its processes
            return None
        reason = f"Its process ended with status {child.returncode}. The log of {worker.address} says why."
        return Outcome(job, "failed", time.monotonic() - start, reason)


def _stop_when_input_closes() -> None:
    import psutil

    os.read(sys.stdin.fileno(), 1)
    for each in psutil.Process().children(recursive=True):  # the kernel, and its browsers and agents
        with suppress(psutil.Error):
            each.kill()
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_stop_when_input_closes, daemon=True).start()
    write_atomically(Path(sys.argv[2]), pickle.dumps(execute(*pickle.loads(Path(sys.argv[1]).read_bytes()))))
