import threading

import pytest

from steerbook.cockpit.worker import Worker


@pytest.fixture
def errors():
    return []


@pytest.fixture
def worker(errors):
    yield (made := Worker(errors.append, lambda busy: None))
    made.close()


def hold(worker):
    """Keeps the worker busy until the event that it returns is set."""
    started, release = threading.Event(), threading.Event()
    worker.submit("hold", lambda: started.set() or not release.wait())
    started.wait()
    return release


def test_of_jobs_that_wait_under_one_key_only_the_last_runs(worker):
    done, release = [], hold(worker)
    for number in range(5):
        worker.submit("slider", lambda number=number: done.append(number))
        worker.submit("step", lambda: done.append("step"), replace=False)
    release.set()
    worker.wait_until_idle()
    assert done == ["step"] * 4 + [4, "step"]


def test_a_job_that_repeats_lets_others_in_and_ends_when_cancelled(worker):
    done, release = [], hold(worker)
    worker.submit("run", lambda: done.append("run") or True)
    worker.submit("pause", lambda: done.append("pause") or worker.cancel("run"))
    release.set()
    worker.wait_until_idle()
    assert done == ["run", "pause"]


@pytest.mark.parametrize("end", [lambda worker: worker.cancel("run"), Worker.close])
def test_a_running_job_ends_at_its_next_check(worker, errors, end):
    done, started = [], threading.Event()
    worker.submit("run", lambda: (started.set(), worker.check(wait=600), done.append("acted")))
    started.wait()
    end(worker)
    worker.wait_until_idle(60)
    assert done == errors == []


def test_an_error_is_reported_and_work_goes_on(worker, errors):
    done = []
    worker.submit("a", lambda: 1 / 0)
    worker.submit("b", lambda: exec("raise SystemExit"))
    worker.submit("c", lambda: done.append("c"))
    worker.wait_until_idle()
    assert (list(map(type, errors)), done) == ([ZeroDivisionError, SystemExit], ["c"])
