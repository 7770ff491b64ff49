"""Rules that every notebook under notebooks/ keeps."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import papermill
import pytest

from steerbook.batch import plan
from steerbook.records.parameters import read_settings
from steerbook.records.paths import home

each_notebook = pytest.mark.parametrize("path", plan.all_notebooks(), ids=lambda path: path.stem)


@each_notebook
def test_one_parameters_cell_leaves_the_common_five_open(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    [index] = [index for index, cell in enumerate(cells) if "parameters" in cell.metadata.get("tags", [])]
    assert "start(globals())" in cells[index + 1].source
    assert not any("injected-parameters" in cell.metadata.get("tags", []) for cell in cells)
    seen_by_papermill = papermill.inspect_notebook(path)
    assert seen_by_papermill.keys() == plan.parameter_types(path).keys()
    for name in ["profile", "size", "run", "seed", "device"]:
        assert seen_by_papermill[name]["default"] == "None"

    namespace = {"_ih": [cell.source for cell in cells[: index + 1]]}
    exec("\n".join(namespace["_ih"]), namespace)
    read_settings(namespace)


@each_notebook
def test_it_is_small_and_opens_on_any_machine(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.kernelspec.name == "python3"
    assert path.stat().st_size < 1_000_000
    assert "widgets" not in notebook.metadata
    saved = json.dumps([notebook.metadata, *(cell.get("outputs", []) for cell in notebook.cells)])
    assert "application/vnd.jupyter.widget" not in saved
    # The look-behind spares addresses and base64 images, which also hold slashes.
    assert not re.findall(r"(?:(?<![\w/+.])|(?<=\\n))/(?:home|Users|root|tmp|work|opt|var)/[^\s\"]*", saved)


def test_the_plan_holds_every_notebook_and_no_other():
    assert {job.path for job in [*plan.PLAN, plan.SPEED]} == set(plan.all_notebooks())


def test_each_job_comes_after_what_it_needs_and_sets_real_parameters():
    earlier = set()
    for job in plan.PLAN:
        assert set(job.needs) <= earlier
        assert job.variant.keys() <= plan.parameter_types(job.path).keys()
        earlier.add(job.notebook)


@pytest.mark.model
def test_the_readme_papermill_command_works_from_another_folder(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STEERBOOK_")}
    environment |= {"STEERBOOK_SIZE": "smoke", "STEERBOOK_OUTPUT": str(tmp_path)}
    notebook = home() / "notebooks/browser/benchmark.ipynb"
    command = [Path(sys.executable).with_name("papermill"), notebook, "out.ipynb", "-p", "policy", "targeted"]
    finished = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert "unknown parameter" not in finished.stderr
    episodes = pd.read_csv(tmp_path / "results/scratch/browser/episodes.csv")
    assert (episodes.policy == "targeted").any()
