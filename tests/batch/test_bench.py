import pytest

from steerbook.batch import bench
from steerbook.batch.shapes import RandomLab


@pytest.mark.parametrize("workload", [bench.mixed_edits, bench.dose_sweep, bench.one_clamp])
def test_all_systems_do_the_same_work(lab, workload):
    rows = bench.compare(lab, workload(lab, 7, 5, seed=0))
    assert [row["same_tokens"] for row in rows] == [1, 1, 1]
    assert len({row["tokens"] for row in rows}) == 1


def test_an_engine_that_skips_the_edits_is_caught(lab, monkeypatch):
    generate = lab.generate
    monkeypatch.setattr(lab, "generate", lambda prompts, _edits, length: generate(prompts, None, length))
    assert bench.compare(lab, bench.dose_sweep(lab, 4, 6, seed=0))[-1]["same_tokens"] < 1


def test_random_weights_are_stored_apart_with_the_versions_and_no_path(run):
    lab = RandomLab("toy", "cpu")
    work = bench.one_clamp(lab, 2, 2, seed=0)
    bench.store(run, lab, work, bench.compare(lab, work, repeats=2), bench.RANDOM_WEIGHTS)
    rows = run.shards(bench.RANDOM_WEIGHTS).table()
    assert set(rows.model) == {"random toy"} and rows.torch.all() and rows.same_tokens.eq(1).all()
    assert "/" not in rows.to_csv() and run.shards("speed").table().empty
