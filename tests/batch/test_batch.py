"""The command line, the plan and the runner, on tiny notebooks that stand in for the real ones."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from steerbook.batch import plan, runner
from steerbook.batch.cli import main
from steerbook.core.profiles import adopt_saes, profile_of, read_profile
from steerbook.records.parameters import resolve_settings
from steerbook.records.run import Run

CHECKOUT = Path(__file__).resolve().parents[2]
PARAMETERS = """\
from typing import Literal

profile: str | None = None
size: str | None = None
run: str | None = None
seed: int | None = None
device: str | None = None
"""
BENCHMARK_PARAMETERS = """\
policy: str | list[str] = "targeted"  # what steers
edits: dict[int, float] | None = None
units: Literal["relative", "absolute"] = "relative"
strength: float = 0.5
"""
START = """\
import sys
from steerbook.records.parameters import read_settings
from steerbook.records.paths import results_folder
settings = read_settings(globals())
"""
POLICIES = ["baseline", "prompt-only", "targeted", "wrong-sign", "noise"]
BENCHMARKS = [f"browser/benchmark-{policy}" for policy in POLICIES]
SECONDS = {"smoke": 40, "quick": 70, "full": 240}
SMALL_PLAN = (
    *(plan.Job(name, SECONDS) for name in ("00_tour", "features/train_sae", "features/validate_sae")),
    plan.Job("browser/discover", SECONDS),
    *(plan.Job("browser/benchmark", SECONDS, {"policy": name}) for name in ("baseline", "prompt-only")),
    *(
        plan.Job("browser/benchmark", SECONDS, {"policy": name}, ("browser/discover",))
        for name in ("targeted", "wrong-sign", "noise")
    ),
    plan.Job(plan.REPORT, SECONDS),
)


def write_notebook(path, *cells, parameters=""):
    new_cell = nbformat.v4.new_code_cell
    notebook = nbformat.v4.new_notebook(
        cells=[new_cell(PARAMETERS + parameters, metadata={"tags": ["parameters"]})]
        + [new_cell(source) for source in [START, *cells]],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def printed_by(path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return "".join(output.get("text", "") for output in outputs)


def names(jobs):
    return [job.name for job in jobs]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "my {own} checkout"
    for name in ["PROFILE", "SIZE", "RUN", "SEED", "DEVICE", "OUTPUT"]:
        monkeypatch.delenv(f"STEERBOOK_{name}", raising=False)
    monkeypatch.setenv("STEERBOOK_HOME", str(folder))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plan, "PLAN", SMALL_PLAN)
    for job in plan.PLAN:
        write_notebook(job.path, parameters=BENCHMARK_PARAMETERS if job.variant else "")
    return folder


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("browser", ["browser/discover", *BENCHMARKS, "99_report"]),
        ("features/", ["features/train_sae", "features/validate_sae", "99_report"]),
        ("discover", ["browser/discover"]),
        ("notebooks/browser/benchmark.ipynb", BENCHMARKS),
        ("my {own} checkout/notebooks/browser/benchmark.ipynb", BENCHMARKS),
        ("benchmark-noise", ["browser/benchmark-noise"]),
    ],
)
def test_only_picks_a_folder_or_a_notebook(only, expected):
    assert names(plan.select(only)) == expected


def test_a_long_job_runs_only_at_full_or_when_named(monkeypatch):
    long = plan.Job("browser/benchmark", {"full": 900}, {"policy": "noise", "strength": 9.0}, label="long")
    monkeypatch.setattr(plan, "PLAN", (*SMALL_PLAN, long))
    assert [long in plan.select("benchmark", size) for size in ("quick", "full")] == [False, True]
    assert plan.select("benchmark-long", "quick") == [long]
    [job] = plan.with_parameters(plan.select("benchmark"), {"policy": "noise"})
    assert job.variant == {"policy": "noise"}


def test_jobs_that_a_parameter_makes_alike_run_once():
    jobs = [plan.Job("browser/benchmark", {"full": 9}, variant) for variant in ({}, {"strength": 9.0})]
    assert len(plan.with_parameters(jobs, {"policy": "noise"})) == 2
    [job] = plan.with_parameters(jobs, {"strength": "2"})
    assert (job.variant, job.parameters) == ({}, {"strength": 2.0})


def test_a_profile_with_no_sae_has_one_trained_first(tmp_path):
    (tmp_path / "my.toml").write_text("model = 'gpt2'")
    run = Run(**vars(resolve_settings("my.toml")))
    train, discover = plan.for_profile(plan.select("discover"), run)
    assert (train.name, discover.needs) == ("features/train_sae", ("features/train_sae",))
    adopt_saes(run, read_profile("my.toml"), [run.folder / "features/saes/mine"])
    assert names(plan.for_profile(plan.select("discover"), run)) == ["browser/discover"]
    assert profile_of(run).saes[0].repository == str(run.folder / "features/saes/mine")


def test_no_path_of_this_machine_stays_in_an_executed_copy(home, tmp_path_factory):
    private = tmp_path_factory.mktemp("private") / "mine.py"
    write_notebook(
        home / "notebooks/00_tour.ipynb", "import json; json.loads(file)", parameters="file: str = ''"
    )
    assert main(["run", "--only", "00_tour", "-p", "file", str(private)]) == 1
    copy = (home / "results/small-quick/notebooks/00_tour.ipynb").read_text()
    assert '"mine.py"' in copy
    assert "json/decoder.py" in copy
    assert not [each for each in (private.parent, home, f"{sys.base_prefix}/lib") if str(each) in copy]


def test_a_notebook_outside_the_plan_is_copied_inside_the_run(home, tmp_path):
    path = write_notebook(tmp_path / "mine.v2.ipynb")
    [job] = plan.select("mine.v2.ipynb")
    assert job.path == path
    assert runner.executed_copy(job, resolve_settings()) == home / "results/scratch/notebooks/mine.v2.ipynb"


def test_a_parameter_goes_only_to_the_notebooks_that_have_it():
    jobs = plan.with_parameters(plan.select("browser"), {"strength": "2"})
    assert [job.parameters for job in jobs] == [{}, *[{"strength": 2.0}] * 5, {}]


@pytest.mark.parametrize(
    ("policy", "name", "needs"),
    [
        ("baseline", "browser/benchmark-baseline", ()),
        ("[baseline, noise]", "browser/benchmark-baseline-noise", ("browser/discover",)),
    ],
)
def test_a_given_policy_runs_the_benchmark_once(policy, name, needs):
    [job] = plan.with_parameters(plan.select("benchmark"), {"policy": policy})
    assert (job.name, job.needs) == (name, needs)


def test_notebooks_are_listed_after_those_they_need(home):
    write_notebook(home / "notebooks/speed.ipynb")
    write_notebook(home / "notebooks/.ipynb_checkpoints/speed-checkpoint.ipynb")
    stems = [path.stem for path in plan.all_notebooks()]
    assert stems == ["00_tour", "train_sae", "validate_sae", "discover", "benchmark", "speed", "99_report"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-p", "strenght", "2"], "Unknown parameter 'strenght'. Did you mean 'strength'?"),
        (["-p", "strength", "high"], "strength must be float, not 'high'"),
        (["-p", "units", "absolut"], "Did you mean 'absolute'?"),
        (["-p", "size", "smoke"], "Pass size as --size"),
        (["--only", "features", "-p", "policy", "noise"], "Unknown parameter 'policy'"),
        (["--only", "brwser"], "Did you mean 'browser'?"),
        (["--size", "quik"], "Did you mean 'quick'?"),
        (["--run", "../reference"], "run must be a folder name"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(flags, message, home, capsys):
    assert main(["run", *flags]) == 2
    assert message in capsys.readouterr().err
    assert not (home / "results").exists()


@pytest.mark.parametrize(
    ("flags", "run"),
    [
        ([], "small-quick"),
        (["--profile", "models/my model.toml", "--size", "full"], "my-model-full"),
        (["--profile", "paper:browser"], "paper-browser-full"),
        (["--run", "mine"], "mine"),
    ],
)
def test_a_dry_run_names_the_run_and_writes_nothing(flags, run, home, capsys):
    (home / "tasks").symlink_to(CHECKOUT / "tasks")
    Path("models").mkdir()
    Path("models/my model.toml").write_text("model = 'gpt2'")
    assert main(["run", "--dry-run", *flags]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith(f"Run {run}:")
    assert re.search("policy='noise', .*needs browser/discover", shown)
    assert not (home / "results").exists()


def test_time_left_follows_the_pace_so_far():
    job = plan.Job("any", {"quick": 480})
    outcomes = [runner.Outcome(job, "done", 180), runner.Outcome(job, "failed", 1)]
    assert runner.seconds_left([job, job], [], resolve_settings()) == 960
    # (180 + 120) / (480 + 120) is half the estimated time.
    assert runner.seconds_left([job, job], outcomes, resolve_settings()) == 480
    assert [runner.duration(seconds) for seconds in (59, 150.1, 7199)] == ["59 s", "3 min", "2 h 0 min"]


def test_a_failure_skips_what_needs_it_and_the_rest_still_runs(home, capsys):
    write_notebook(home / "notebooks/browser/discover.ipynb", "raise RuntimeError('no failures ' + 'found')")
    assert main(["run", "--only", "browser", "--size", "smoke"]) == 1
    shown = capsys.readouterr()
    copies = home / "results/small-smoke/notebooks"
    assert "RuntimeError: no failures found" in shown.err
    assert str(copies / "browser/discover.ipynb") in shown.err
    assert "[4/7] browser/benchmark-targeted: skipped, because it needs browser/discover" in shown.out
    assert "1 failed, 3 done, 3 skipped" in shown.out
    kept = {path.stem for path in copies.rglob("*.ipynb")}
    assert kept == {"discover", "benchmark-baseline", "benchmark-prompt-only", "99_report"}
    for path in copies.rglob("*.ipynb"):
        assert home.name not in json.dumps(nbformat.read(path, 4).metadata)


def test_a_dead_kernel_is_one_failure(home, capsys):
    write_notebook(home / "notebooks/00_tour.ipynb", "import os; os._exit(9)")
    assert main(["run", "--only", "00_tour"]) == 1
    assert "The kernel died" in capsys.readouterr().err


def test_values_reach_this_interpreter_past_a_foreign_kernelspec(home, tmp_path, monkeypatch, caplog):
    foreign = tmp_path / "jupyter/kernels/python3/kernel.json"
    foreign.parent.mkdir(parents=True)
    foreign.write_text(json.dumps({"argv": ["false"], "display_name": "Other", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    write_notebook(
        home / "notebooks/browser/benchmark.ipynb",
        "import ipywidgets; slider = ipywidgets.IntSlider()",
        "print(sys.prefix, settings.run, settings.seed, policy, edits)",
        parameters=BENCHMARK_PARAMETERS,
    )
    assert main(["run", "--only", "benchmark-noise", "--seed", "3", "-p", "edits", "{412: -1}"]) == 0
    copy = home / "results/small-quick/notebooks/browser/benchmark-noise.ipynb"
    assert printed_by(copy) == f"{sys.prefix} small-quick 3 noise {{412: -1.0}}\n"
    assert "widgets" not in nbformat.read(copy, 4).metadata
    assert "unknown parameter" not in caplog.text


def test_bench_prints_the_table_its_notebook_wrote(home, capsys):
    table = "workload,system,seconds,speedup\nmixed,plain,81.234,\nmixed,engine,9.026,9.0\n"
    write_table = f"(results_folder(settings.run) / 'speed.csv').write_text({table!r})"
    write_notebook(home / "notebooks/speed.ipynb", write_table)
    assert main(["bench"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[-2:]]
    assert rows == [["mixed", "plain", "81.23"], ["mixed", "engine", "9.03", "9.00"]]


def test_bare_papermill_refuses_a_typo_and_warns_of_nothing_else(tmp_path):
    write_notebook(tmp_path / "in.ipynb", parameters=BENCHMARK_PARAMETERS)
    flags = ["-p", "policy", "noise", "-p", "units", "absolute", "-p", "strenght", "2"]
    command = [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb", *flags]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode != 0
    assert "Unknown parameter 'strenght'. Did you mean 'strength'?" in finished.stderr
    assert finished.stderr.count("Passed unknown parameter") == 1


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "steerbook.batch.cli", "--help"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"torch", "pandas", "papermill"}


def test_run_all_uses_an_active_environment_as_it_is(home):
    script = home / "run_all.sh"
    Path("my model.toml").write_text("model = 'gpt2'")
    script.write_bytes((CHECKOUT / "run_all.sh").read_bytes())
    environment = {**os.environ, "VIRTUAL_ENV": sys.prefix, "STEERBOOK_HOME": ""}
    command = ["bash", script, "--dry-run", "--only", "00_tour", "--profile", "my model.toml"]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert finished.stdout.startswith("Run my-model-quick:"), finished.stderr
    assert not (home / ".venv").exists()
