"""The wheel outside the checkout, `steerbook init` and `steerbook doctor`."""

import json
import os
import subprocess
import sys

import httpx
import torch
from huggingface_hub import constants
from huggingface_hub.errors import GatedRepoError

from steerbook.batch import doctor
from steerbook.batch.cli import main
from steerbook.records.paths import shipped_home


def test_the_wheel_lays_out_a_folder_and_runs_there(tmp_path):
    site, mine = tmp_path / "site", tmp_path / "my work"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", site, shipped_home()], check=True, capture_output=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STEERBOOK_")}

    def steerbook(*arguments, cwd=tmp_path):
        command = [sys.executable, site / "bin/steerbook", *arguments]
        done = subprocess.run(
            command, cwd=cwd, env=environment | {"PYTHONPATH": str(site)}, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    (site / "steerbook/bundled/tasks/only-in-the-wheel.txt").touch()
    (mine / "tasks/prompts").mkdir(parents=True)
    (mine / "tasks/prompts/scientist.yaml").write_text("mine")
    steerbook("init", mine)
    assert (mine / "tasks/only-in-the-wheel.txt").exists()
    assert (mine / "tasks/prompts/scientist.yaml").read_text() == "mine"
    steerbook("run", "--only", "browser/replay", cwd=mine / "notebooks")
    copy = (mine / "results/small-quick/notebooks/browser/replay.ipynb").read_text()
    assert str(tmp_path) not in copy
    shipped = (
        each.relative_to(shipped_home() / "lib") for each in shipped_home().glob("lib/steerbook/**/*.*")
    )
    assert [each for each in shipped if each.suffix != ".pyc" and not (site / each).exists()] == []


def test_the_doctor_names_each_remedy(run, monkeypatch, capsys):
    def gated(*_, local_files_only=False, **__):
        if local_files_only:
            return "nowhere"
        raise GatedRepoError(
            "401", response=httpx.Response(401, request=httpx.Request("GET", "http://127.0.0.1"))
        )

    monkeypatch.setattr(doctor, "snapshot_download", gated)
    monkeypatch.setattr(doctor, "find_browser", lambda: None)
    monkeypatch.setattr(doctor, "_RESULTS_DISK", 10**18)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.delenv("AZURE_OPENAI_API_KEY", raising=False)
    assert main(["doctor", "--protocol", "published"]) == 1
    problems = "".join(line for line in capsys.readouterr().out.splitlines() if line.startswith("PROBLEM"))
    for remedy in ("gemma-2-9b-it is gated", "needs a CUDA GPU", "Install Chromium", "AZURE_OPENAI_API_KEY"):
        assert remedy in problems
    assert "point STEERBOOK_OUTPUT at a larger disk" in problems
    assert "give the folder that holds it as --clones" in problems


def test_the_doctor_passes_a_model_that_fits_and_no_other(run, tiny_folder, tmp_path, monkeypatch, capsys):
    (tmp_path / "my.toml").write_text(f"model = '{tiny_folder / 'llama'}'")
    flags = ["doctor", "--profile", str(tmp_path / "my.toml"), "--only", "browser", "--device", "cpu"]
    assert main(flags) == 0
    monkeypatch.setattr(doctor, "_installed_memory", lambda: 10**9)
    assert main(flags) == 1
    assert "llama needs about 3 GB of 1. Use a smaller model" in capsys.readouterr().out


def test_the_doctor_finds_cached_weights_offline_and_names_missing_files(run, tmp_path, monkeypatch, capsys):
    # As transformers leaves it: the repository's other files are listed, and were never fetched.
    cached, commit = tmp_path / "hub/models--org--mine", "a" * 40
    listed = {name: {"size": 1, "blob_id": commit} for name in ("model.safetensors", "README.md")}
    profile = f"model = 'org/mine'\nrevision = '{commit}'\nsaes = ['gone']\nlens = 'lost.safetensors'"
    for path, text in {
        cached / f"snapshots/{commit}/model.safetensors": "x",
        cached / f"trees/{commit}.json": json.dumps({"format_version": 1, "files": listed}),
        tmp_path / "my.toml": profile,
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)

    def said(*flags):
        assert main(["doctor", "--device", "cpu", "--only", "browser", *flags]) == 1
        return capsys.readouterr().out

    mine = said("--profile", str(tmp_path / "my.toml"))
    assert "ok      mine: on this disk" in mine
    assert f"{tmp_path / 'gone'} does not exist" in mine and "lost.safetensors does not exist" in mine
    small = said("--size", "full")
    assert "SmolLM2-1.7B-Instruct is not on this disk. Unset HF_HUB_OFFLINE" in small
    assert "memory" not in small  # the weights' size is unknown
