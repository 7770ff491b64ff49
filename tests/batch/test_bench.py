import pytest

from steerbook.batch import bench


@pytest.mark.parametrize("workload", [bench.mixed_edits, bench.dose_sweep])
def test_all_systems_do_the_same_work(lab, workload):
    rows = bench.compare(lab, workload(lab, 7, 5, seed=0))
    assert [row["same_tokens"] for row in rows] == [1, 1, 1]
    assert len({row["tokens"] for row in rows}) == 1


def test_an_engine_that_skips_the_edits_is_caught(lab, monkeypatch):
    generate = lab.generate
    monkeypatch.setattr(lab, "generate", lambda prompts, _edits, length: generate(prompts, None, length))
    assert bench.compare(lab, bench.dose_sweep(lab, 4, 6, seed=0))[-1]["same_tokens"] < 1
