"""The batch on a real Dask cluster on loopback, with tiny notebooks that store shards."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import dask
import nbformat
import psutil
import pytest
from distributed import Client

from steerbook.batch import plan
from steerbook.batch.cli import main
from steerbook.records.shards import Shards

PARAMETERS = "".join(f"{name}: str | None = None\n" for name in ("profile", "size", "run", "device"))
PARAMETERS += "seed: int | None = None\n"
START = """\
import os, pathlib, subprocess, sys, time
from steerbook.records.paths import results_folder
from steerbook.records.shards import Shards
folder = results_folder(run)
shards = Shards(folder / "shards")
def note(what):
    seen = [what, os.getpid(), *map(os.environ.get, ["CUDA_VISIBLE_DEVICES", "STEERBOOK_JUDGE_KEY"])]
    with (folder / "notes").open("a") as file:
        print(*seen, file=file)
def square(number):
    note(f"square-{number}")
    return [{"square": number**2}]
"""
SQUARES = """\
for number in range(4):
    if number == 2 and (folder / "hold").exists():
        (folder / "hold").unlink()
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
        note("held")
        time.sleep(60)
    shards.once({"number": number}, lambda: square(number))
"""
NOTEBOOKS = {
    "contagion/fit_lens": SQUARES,
    "browser/discover": "note('discover'); raise RuntimeError('no failures ' + 'found')",
    "browser/calibrate": "note('calibrate')",
    "contagion/offer": "shards.once({}, lambda: [{'sum': int(shards.table().square.sum())}])",
}
JOBS = tuple(
    plan.Job(name, {"quick": 1}, needs=("browser/discover",) * (name == "browser/calibrate"))
    for name in NOTEBOOKS
)
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Loopback:
    """Workers have two threads, so that only steerbook keeps them to one job."""

    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], {}
        self.file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0")

    def add_worker(self, gpu):
        own = {"CUDA_VISIBLE_DEVICES": gpu, "STEERBOOK_JUDGE_KEY": f"key-of-{gpu}"}
        self.workers[gpu] = self._start("worker", "--no-nanny", "--nthreads", "2", **own)

    def address(self, workers):
        with Client(scheduler_file=str(self.file), set_as_default=False) as client:
            until(lambda: len(client.nthreads()) == workers)
            return client.scheduler.address

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, kind, *flags, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", "--scheduler-file", self.file]
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder), **environment}
        process = subprocess.Popen([*command, *ON_LOOPBACK, *flags], cwd=self.folder, env=environment)
        self.processes.append(process)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Loopback(tmp_path_factory.mktemp("cluster"))
    try:
        started.add_worker("0")
        yield started
    finally:
        started.close()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ["PROFILE", "SIZE", "RUN", "SEED", "DEVICE", "OUTPUT"]:
        monkeypatch.delenv(f"STEERBOOK_{name}", raising=False)
    monkeypatch.setenv("STEERBOOK_HOME", str(tmp_path))
    monkeypatch.setenv("STEERBOOK_JUDGE_KEY", "key-of-the-batch")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plan, "PLAN", JOBS)
    cell = nbformat.v4.new_code_cell
    for job in JOBS:
        cells = [cell(PARAMETERS, metadata={"tags": ["parameters"]}), cell(START + NOTEBOOKS[job.notebook])]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        job.path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), job.path)
    return tmp_path


@pytest.fixture
def held(home):
    """The folder of a run whose first job stops halfway, once."""
    folder = home / "results/small-quick"
    folder.mkdir(parents=True)
    (folder / "hold").touch()
    return folder


def notes(folder, what=""):
    lines = (folder / "notes").read_text().splitlines() if (folder / "notes").exists() else []
    return [line.split() for line in lines if line.startswith(what)]


def held_processes(folder):
    """The kernel and what it started, and its worker's GPU."""
    [(_, pid, gpu, _)] = until(lambda: notes(folder, "held"))
    kernel = psutil.Process(int(pid))
    return [kernel, *kernel.children()], gpu


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="/proc/self/cwd is another folder in each process")
@pytest.mark.parametrize(
    ("variable", "remedy"), [("OUTPUT", "Point STEERBOOK_OUTPUT"), ("HOME", "Point STEERBOOK_HOME")]
)
def test_a_worker_with_other_folders_is_refused(variable, remedy, cluster, home, monkeypatch, capsys):
    shutil.copytree(home / "notebooks", cluster.folder / "notebooks", dirs_exist_ok=True)
    (cluster.folder / "notebooks/contagion/offer.ipynb").write_text("{}")
    monkeypatch.setenv("STEERBOOK_OUTPUT", str(home))
    monkeypatch.setenv(f"STEERBOOK_{variable}", "/proc/self/cwd")
    assert main(["run", "--scheduler", cluster.address(workers=1)]) == 2
    assert remedy in capsys.readouterr().err
    assert not list((home / "results/small-quick").iterdir())


def test_ctrl_c_stops_the_kernel_on_the_worker(cluster, held):
    # A shell's background job, as under run_all.sh's tests, may start with SIGINT ignored.
    script = "import signal, sys; signal.signal(2, signal.default_int_handler)\n"
    script += "from steerbook.batch.cli import main; sys.exit(main())"
    flags = ["run", "--only", "fit_lens", "--scheduler", cluster.address(workers=1)]
    batch = subprocess.Popen([sys.executable, "-c", script, *flags])
    try:
        processes, _ = held_processes(held)
        batch.send_signal(signal.SIGINT)
        assert batch.wait(60) == 130
    finally:
        batch.kill()
    until(lambda: not any(map(alive, processes)), 20)
    assert cluster.workers["0"].poll() is None


def test_two_workers_give_the_local_rows_though_one_is_killed_halfway(cluster, home, held, capsys):
    cluster.add_worker("1")
    assert main(["run", "--run", "local"]) == 1
    address, local = cluster.address(workers=2), capsys.readouterr()
    if sys.platform == "linux":
        sockets = [
            each for process in cluster.processes for each in psutil.Process(process.pid).net_connections()
        ]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}

    def kill_halfway():
        processes, gpu = held_processes(held)
        until(lambda: notes(held, "discover"))
        cluster.workers[gpu].kill()
        until(lambda: not any(map(alive, processes)), 20)
        return gpu

    with ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_halfway)
        assert main(["run", "--scheduler", address]) == 1
    killed, shown = killing.result(), capsys.readouterr()
    [other] = cluster.workers.keys() - {killed}

    stored = list(Shards(held / "shards").all())
    assert stored == list(Shards(home / "results/local/shards").all())
    assert ({}, [{"sum": 14}]) in stored
    worked = [(what, gpu) for what, _, gpu, _ in notes(held, "square")]
    assert worked == [(f"square-{number}", killed if number < 2 else other) for number in range(4)]
    assert [gpu for _, _, gpu, _ in notes(held, "discover")] == [other]
    assert all(key == f"key-of-{gpu}" for _, _, gpu, key in notes(held))
    assert "contagion/fit_lens lost its worker" in shown.out
    for each in (local, shown):
        assert "[3/4] browser/calibrate: skipped, because it needs browser/discover" in each.out
        assert "2 done, 1 failed, 1 skipped" in each.out
        assert "RuntimeError: no failures found" in each.err
    assert len(set(re.findall(r" on (tcp://\S+)", shown.out))) == 2


def test_a_scheduler_that_does_not_answer_is_named(capsys):
    with socket.socket() as silent, dask.config.set({"distributed.comm.timeouts.connect": "0.3s"}):
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert main(["run", "--scheduler", address]) == 2
    assert f"No Dask scheduler answers at {address}" in capsys.readouterr().err
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("flags", "remedy"), [([], "is empty"), (["--device", "cuda:1"], "CUDA_VISIBLE_DEVICES")]
)
def test_bad_flags_are_refused_before_connecting(flags, remedy, capsys):
    assert main(["run", "--scheduler", "", *flags]) == 2
    assert remedy in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["run", "--scheduler", ""]) == 2
    assert "pip install -e '.[dask]'" in capsys.readouterr().err
