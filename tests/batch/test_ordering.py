"""What waits for what in the real plan, and the runner's loop on workers that run nothing."""

import pytest

from steerbook.batch import plan, runner
from steerbook.records.parameters import resolve_settings


def ancestors(size="full", profile="small"):
    jobs = plan.select(None, size)
    found = []
    for places in plan.prerequisites(jobs, profile):
        found.append({name for at in places for name in (jobs[at].name, *found[at])})
    return {job.name: names for job, names in zip(jobs, found, strict=True)}


@pytest.mark.parametrize(
    ("job", "earlier"),
    [
        ("contagion/offer", "features/train_sae"),
        ("beyond/skill", "contagion/fit_lens"),
        ("features/explore", "features/label_features"),
        ("browser/compare_saes", "browser/compare_edits"),
        ("browser/benchmark-positions", "browser/benchmark-discovered"),
        ("browser/benchmark-matrix", "browser/fit-by-category"),
        ("browser/cockpit", "browser/fit"),
        ("browser/replay", "browser/cockpit"),
        ("scientist/leaderboard", "scientist/run_agent-budgets"),
        ("contagion/zombie-refusal", "contagion/zombie-frog"),
        ("beyond/across", "browser/benchmark-baseline"),
        ("contagion/replay", "beyond/shootout"),
    ],
)
def test_a_job_waits_for_what_it_reads_or_shares(job, earlier):
    assert earlier in ancestors()[job]


def test_the_report_waits_for_all_and_the_studies_not_for_each_other():
    found = ancestors()
    assert found[plan.REPORT] == found.keys() - {plan.REPORT}
    assert "browser/fit-by-category" not in found["browser/benchmark-headline"]
    assert not {"browser/fit", "scientist/judge", "contagion/offer"} & found["contagion/resonance"]
    assert "browser/discover" not in found["scientist/leaderboard"]


def test_games_take_turns_when_the_first_must_fit_the_lens():
    assert "contagion/offer" in ancestors("quick", "paper")["beyond/skill"]
    assert "contagion/offer" not in ancestors("quick", "small")["beyond/skill"]
    assert "contagion/transmit" not in ancestors("full", "paper")["contagion/offer"]


def test_parameters_keep_the_plans_order():
    jobs = [job for job in plan.PLAN if job.notebook in ("browser/fit", "browser/benchmark")]
    assert plan.with_parameters(jobs, {}) == jobs


class Pretending:
    """Has room for every job, and ends the latest first."""

    def __init__(self, failing="", fatal=""):
        self.failing, self.fatal, self.running, self.started = failing, fatal, {}, []

    def start(self, index, job):
        self.running[index] = job
        self.started.append(job.name)
        return ""

    def collect(self):
        index, job = self.running.popitem()
        outcome = runner.Outcome(job, "failed" if job.name == self.failing else "done")
        return {index: None if job.name == self.fatal else outcome}


def not_done(workers):
    outcomes = runner.run_jobs(plan.PLAN, resolve_settings("small"), workers)
    return {each.job.name: each.status for each in outcomes if each.status != "done"}


def test_a_later_variants_failure_skips_only_later_jobs():
    expected = {"browser/fit-by-category": "failed", "browser/benchmark-matrix": "skipped"}
    assert not_done(Pretending(failing="browser/fit-by-category")) == expected


def test_a_job_that_keeps_losing_workers_fails_and_the_rest_go_on():
    workers = Pretending(fatal="contagion/offer")
    assert not_done(workers) == {"contagion/offer": "failed"}
    assert workers.started.count("contagion/offer") == 3
