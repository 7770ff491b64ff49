import csv
import gzip
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from steerbook.records.files import write_atomically


def test_work_is_done_once_a_key(run):
    shards, calls = run.shards("study/table"), []

    def compute():
        calls.append(1)
        return [{"call": len(calls)}]

    assert shards.once({"a": 1, "b": 2}, compute) == shards.once({"b": 2, "a": 1}, compute) == [{"call": 1}]
    assert shards.once({"a": 1, "b": 3}, compute) == [{"call": 2}]
    assert sorted(run.write_table("study/table").to_numpy().tolist()) == [[1, 2, 1], [1, 3, 2]]


def test_a_new_measurement_replaces_only_its_own_key(run):
    for device, seconds in [("cpu", 9), ("cuda", 1), ("cpu", 8), ("cpu", 8)]:
        run.shards("speed").replace({"device": device}, [{"seconds": seconds}])
    assert sorted(run.write_table("speed").to_numpy().tolist()) == [["cpu", 8], ["cuda", 1]]


def test_parallel_writers_all_reach_the_table_and_the_manifest(run):
    def work(number):
        run.shards("table").add({"number": number}, [{"square": number**2}])
        run.write_table("table")
        run.record("notebook", {"number": number % 4})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    assert sorted(pd.read_csv(run.folder / "table.csv").square) == [0, 1, 4, 9, 16, 25, 36, 49]
    manifest = json.loads((run.folder / "manifest.json").read_text())
    assert manifest["format"] == 1
    assert sorted(each["number"] for each in manifest["executions"]) == [0, 1, 2, 3]


def test_a_failed_write_keeps_the_old_file_and_leaves_no_other(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("No space left")

    write_atomically(tmp_path / "table.csv", "old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_atomically(tmp_path / "table.csv", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("table.csv", "old")]


def test_a_table_keeps_text_as_text_numbers_as_numbers_and_gaps_empty(run):
    table = pd.DataFrame({"text": ["=1+1", "é,\n"], "number": [-0.5, None], "flag": [None, False]})
    run.write_table("table", lambda: table)
    with (run.folder / "table.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file))[1:] == [["'=1+1", "-0.5", ""], ["é,\n", "", "False"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b'{"format": 1, "key": {}}\n')[:-5], "is damaged"),
        (b"", "is damaged"),
        (gzip.compress(b'{"format": 2, "key": {}}\n'), "has format 2.*Upgrade"),
    ],
)
def test_an_unreadable_shard_is_named_and_left_alone(run, content, message):
    shards = run.shards("table")
    shards.add({}, [])
    [path] = shards.folder.iterdir()
    path.write_bytes(content)
    with pytest.raises(ValueError, match=f"{path.name} {message}"):
        shards.once({}, list)
    assert path.read_bytes() == content


def test_drawing_stored_results_never_imports_torch():
    code = "import sys, steerbook.views.figures, steerbook.views.show; steerbook.start; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "steerbook.records.run" in modules
    assert "torch" not in modules
