"""The benchmark's peers must do the engine's work, and its sums must be right."""

from contextlib import nullcontext
from dataclasses import replace

import nbformat
import pandas as pd
import pytest

from contagion_world import ChecksumJudge, WordyLens
from scientist_world import TASK, CountingJudge
from steerbook.batch import bench, plan, scaling, sizes, starts, study_workloads, workloads
from steerbook.batch.shapes import RandomLab
from steerbook.records import speed

MAKERS = {
    "generate": lambda lab, run: workloads.generate(lab, 11, 5, 0),
    "clamp": lambda lab, run: workloads.clamp(lab, 3, 4, 0),
    "single": lambda lab, run: workloads.single(lab, 5, 0),
    "sweep": lambda lab, run: workloads.sweep(lab, ["One prompt", "Another one"], 3, 4, 0),
    "read": lambda lab, run: workloads.read(lab, 6, 0),
    "episodes": lambda lab, run: study_workloads.episodes(run, lab, 1, most_steps=1),
    "scientist": lambda lab, run: study_workloads.scientist(lab, TASK, CountingJudge),
    "ecosystem": lambda lab, run: study_workloads.ecosystem(
        run, lab, WordyLens.logit(lab, [2]), ChecksumJudge, 1, 2, 5
    ),
}


@pytest.mark.parametrize("name", MAKERS)
def test_all_systems_do_the_same_work(lab, run, name):
    work = MAKERS[name](lab, run)
    *peers, ours = bench.compare(lab, work)
    assert [(row["system"], row["same"]) for row in peers] == [(each, 1) for each in work.peers]
    assert (ours["workload"], ours["system"], ours["timed_share"]) == (name, "steerbook", 1)


def test_interp_engine_is_a_peer_where_it_is_installed(lab):
    assert "interp-engine" in workloads.generate(lab, 2, 2, 0).peers


def test_an_engine_that_skips_the_edits_is_caught(lab, monkeypatch):
    generate = lab.engine.generate

    def unsteered(rows, *rest):
        return generate([replace(row, request=replace(row.request, placed=())) for row in rows], *rest)

    monkeypatch.setattr(lab.engine, "generate", unsteered)
    *peers, _ = bench.compare(lab, workloads.sweep(lab, ["Hello"], 4, 6, 0))
    assert all(row["same"] < 1 for row in peers)


def test_a_peer_that_is_cut_short_is_scaled_by_the_work_it_did(lab, monkeypatch):
    clock = [0]
    monkeypatch.setattr(bench.time, "perf_counter", lambda: clock[0])

    def start(own):
        def do(items):
            clock[0] += sum(items) * (1 if own is lab else 3)
            return [bench.Done([each], each) for each in items]

        return nullcontext(do)

    work = bench.Workload("made-up", "", [1, 2, 4, 8, 16], [100], start, ("serial",))
    serial, ours = bench.compare(lab, work, patience=2)
    assert (serial["seconds"], ours["seconds"], ours["speedup"]) == pytest.approx((93, 31, 3))
    assert round(serial["timed_share"] * 31) in work.items and ours["timed_share"] == 1


def test_a_goal_is_judged_against_the_fastest_peer():
    seconds = {"serial": 100, "batched": 30, "nnsight": 15, "steerbook": 10}
    timings = pd.DataFrame({"system": list(seconds), "seconds": seconds.values()})
    timings = timings.assign(workload="generate", tokens=9, matrix_share=None)
    targets = speed.speed_targets(timings)
    assert targets[["measured", "result"]][:2].to_numpy().tolist() == [[10, "met"], [1.5, "missed"]]
    assert targets.result[2:].isna().all()
    assert speed.speed_targets(pd.concat([timings, timings])).result.isna().all()


def test_a_workload_that_random_weights_cannot_do_is_refused():
    with pytest.raises(ValueError, match=r"generate.*episodes"):
        sizes.chosen_workloads("episodes", real_model=False)


def test_random_weights_are_stored_apart_with_the_versions_and_no_path(run):
    lab = RandomLab("toy", "cpu")
    bench.store(run, lab, bench.compare(lab, workloads.clamp(lab, 2, 2, 0), repeats=2), bench.RANDOM_WEIGHTS)
    rows = run.shards(bench.RANDOM_WEIGHTS).table()
    assert set(rows.model) == {"random toy"} and rows.torch.all() and rows.same.dropna().eq(1).all()
    assert "/" not in rows.to_csv() and run.shards("speed").table().empty


@pytest.mark.parametrize("name", scaling.CALLS)
def test_each_call_is_timed_at_two_sizes(lab, run, name):
    rows = scaling.measure(lab, run, ChecksumJudge(), name, times=2, usual=2)
    assert [(row["call"], row["size"]) for row in rows] == [(name, 2), (name, 4)]


def test_only_the_call_is_charged_with_time_and_memory(lab, run, monkeypatch):
    clock = [0]
    monkeypatch.setattr(scaling.time, "perf_counter", lambda: clock[0])

    def prepare(_, size):
        clock[0] += 1000
        held = [b"x" * 10**8]

        def call():
            clock[0] += size
            held.append(b"x" * size * 10**6)

        return call

    monkeypatch.setitem(scaling.CALLS, "made-up", scaling.Call(prepare, 40, "MB"))
    usual, larger = scaling.measure(lab, run, ChecksumJudge(), "made-up", times=3)
    assert (usual["seconds"], larger["seconds"]) == (40, 120)
    assert (usual["megabytes"], larger["megabytes"]) == pytest.approx((40, 120), abs=10)


def test_a_notebook_starts_without_running_its_work(tmp_path):
    notebook = nbformat.read(plan.Job("browser/replay").path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("raise SystemExit(1)"))
    nbformat.write(notebook, path := tmp_path / "mine.ipynb")
    assert starts.time_notebook(path)["start"] == f"{tmp_path.name}/mine"
