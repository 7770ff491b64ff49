import dataclasses
from typing import Literal

import pytest

from steerbook.records import paths
from steerbook.records.parameters import Settings, check_value, read_settings, resolve_settings

PARAMETERS_CELL = """\
from typing import Literal

profile: str | None = None
size: str | None = None
run: str | None = None
seed: int | None = None
device: str | None = None
policy: str | list[str] = "targeted"
edits: dict[int, float] | None = None
strength: float = 0.5
units: Literal["relative", "absolute"] = "relative"
"""
OWN_DEFAULTS = {"policy": "targeted", "edits": None, "strength": 0.5, "units": "relative"}


@pytest.fixture(autouse=True)
def no_settings_in_environment(monkeypatch):
    for name in ["PROFILE", "SIZE", "RUN", "SEED", "DEVICE", "HOME", "OUTPUT"]:
        monkeypatch.delenv(f"STEERBOOK_{name}", raising=False)


def after_cells(*cells):
    namespace = {"_ih": ["", *cells]}
    for cell in cells:
        exec(cell, namespace)
    return namespace


def test_untouched_notebook_gets_the_defaults():
    settings = read_settings(after_cells(PARAMETERS_CELL))
    assert settings == Settings("small", "quick", "scratch", 0, "auto", OWN_DEFAULTS)
    with pytest.raises(dataclasses.FrozenInstanceError):
        settings.seed = 1


def test_a_given_value_beats_the_environment_which_beats_the_default(monkeypatch):
    monkeypatch.setenv("STEERBOOK_SIZE", "smoke")
    monkeypatch.setenv("STEERBOOK_SEED", "7")
    monkeypatch.setenv("STEERBOOK_RUN", "2027")
    monkeypatch.setenv("STEERBOOK_DEVICE", "")
    assert resolve_settings() == Settings("small", "smoke", "2027", 7, "auto")
    assert resolve_settings(size="full", seed=0) == Settings("small", "full", "2027", 0, "auto")


def test_a_bad_environment_value_is_blamed_on_its_variable(monkeypatch):
    monkeypatch.setenv("STEERBOOK_SEED", "seven")
    with pytest.raises(ValueError, match=r"STEERBOOK_SEED must be int, not 'seven'"):
        resolve_settings()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("size", "huge"),
        ("run", "../reference"),
        ("run", "a/b"),
        ("run", ".."),
        ("run", ""),
        ("run", "Reference"),
        ("seed", -1),
        ("seed", True),
        ("seed", 1.5),
        ("device", "gpu"),
        ("profile", ""),
    ],
)
def test_bad_settings_are_refused_by_name_and_value(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be") as refusal:
        resolve_settings(**{name: value})
    assert repr(value) in str(refusal.value)


def test_a_misspelt_injected_name_is_refused_with_the_right_one():
    with pytest.raises(ValueError, match=r"'strenght'. Did you mean 'strength'\?"):
        read_settings(after_cells(PARAMETERS_CELL, "# Parameters\nstrenght = 2\n"))


def test_converted_values_reach_the_notebook():
    namespace = after_cells(PARAMETERS_CELL, '# Parameters\nedits = {"412": -1}\npolicy = "[a, b]"\n')
    expected = OWN_DEFAULTS | {"edits": {412: -1.0}, "policy": ["a", "b"]}
    assert read_settings(namespace).parameters == expected
    assert namespace["edits"] == {412: -1.0}


def test_later_variables_and_failed_cells_do_not_disturb_a_second_reading():
    namespace = after_cells(PARAMETERS_CELL, "count = 3\nnote: int = 'mine'", "strength = 0.25")
    namespace["_ih"].append("oops(")
    assert read_settings(namespace).parameters == OWN_DEFAULTS | {"strength": 0.25}


def test_a_corrected_typo_is_forgotten():
    cells = [PARAMETERS_CELL, "# Parameters\nstrenght = 2\n", "# Parameters\nstrength = 2\n"]
    assert read_settings(after_cells(*cells)).parameters["strength"] == 2


def test_types_are_checked_without_a_history():
    namespace = {}
    exec(PARAMETERS_CELL + "units = 'absolut'", namespace)
    with pytest.raises(ValueError, match=r"units must be .*Did you mean 'absolute'"):
        read_settings(namespace)


@pytest.mark.parametrize(
    ("value", "annotation", "expected"),
    [
        ("[1, 2]", list[int], [1, 2]),
        ("false", bool, False),
        ("false", str, "false"),
        ("[Add to cart]", str, "[Add to cart]"),
        ("{3: 0.5}", dict[int, float] | None, {3: 0.5}),
        ([1, 2], tuple[int, int], (1, 2)),
        (2, float, 2.0),
        ("1e-3", float, 0.001),
        ("None", int | None, None),
    ],
)
def test_command_line_values_become_the_declared_type(value, annotation, expected):
    checked = check_value("x", value, annotation)
    assert (checked, type(checked)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("value", "annotation"),
    [
        (7, str),
        ("010", int),
        ("hot", float),
        (float("nan"), float),
        (True, float),
        (1, bool),
        (None, int),
        ("", int | None),
        ({"first": 1.0}, dict[int, float]),
        (["a", "c"], list[Literal["a", "b"]]),
    ],
)
def test_ill_typed_values_are_refused(value, annotation):
    with pytest.raises(ValueError, match=r"^x must be"):
        check_value("x", value, annotation)


def test_output_moves_results_but_not_the_reference(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    checkout = paths.home()
    assert (checkout / "pyproject.toml").is_file()
    assert paths.results_folder("a") == checkout / "results" / "a"
    monkeypatch.setenv("STEERBOOK_OUTPUT", str(tmp_path))
    assert paths.results_folder("a") == tmp_path / "results" / "a"
    assert paths.figures_folder("a") == tmp_path / "figures" / "a"
    assert paths.reference_folder() == checkout / "results" / "reference"
