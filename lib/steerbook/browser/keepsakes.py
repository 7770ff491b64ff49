"""Saves what was found by hand: the edit as a recipe or a policy for the benchmark, and the run to replay."""

import re
from pathlib import Path

from steerbook.browser.pilot import Pilot
from steerbook.core.recipe import Recipe
from steerbook.records.files import write_atomically
from steerbook.records.recordings import SAVED

_POLICY = '''"""Saved from the cockpit. Give the benchmark policy="{file}:steer"."""

SAE = {sae!r}  # the features mean nothing in another
POSITIONS = {positions!r}
EVERY_STEP = {sliders!r}
ONE_STEP = {queued!r}


def steer(step, features):
    once = ONE_STEP.get(step, {{}})
    return {{each: EVERY_STEP.get(each, 0) + once.get(each, 0) for each in EVERY_STEP | once}}
'''


def save_recipe(pilot: Pilot, name: str) -> Path:
    """The sliders alone, without the policy under them."""
    if pilot.positions != "all" or pilot.queue:
        raise ValueError(
            "A recipe acts on every token of every step. Set the positions to 'all' and clear the queue, "
            "or save a policy."
        )
    if not (doses := _acting(pilot)):
        raise ValueError("There is no edit to save. Move a slider first.")
    path = _unused(pilot.run.folder / "cockpit", name, ".safetensors")
    Recipe.constant(pilot.lab, doses, {each: pilot.labels.name(each) for each in doses}).save(path)
    return path


def save_policy(pilot: Pilot, name: str) -> Path:
    """The sliders, the queue and the positions as a Python file, without the policy under them."""
    if not (_acting(pilot) or pilot.queue):
        raise ValueError("There is no edit to save. Move a slider first.")
    queued: dict[int, dict[int, float]] = {}
    for each in pilot.queue:
        doses = queued.setdefault(each.step, {})
        doses |= {feature: doses.get(feature, 0) + dose for feature, dose in each.doses.items()}
    path = _unused(pilot.run.folder / "cockpit", name, ".py")
    values = {"sae": pilot.lab.dictionary().digest, "positions": pilot.positions, "sliders": _acting(pilot)}
    write_atomically(path, _POLICY.format(file=path.name, queued=queued, **values))
    return path


def save_run(pilot: Pilot, name: str) -> Path:
    pilot.recording.save(folder := _unused(pilot.run.folder / SAVED, name, ""))
    return folder


def _acting(pilot: Pilot) -> dict[int, float]:
    return {int(feature): float(dose) for feature, dose in pilot.sliders.items() if dose}


def _unused(folder: Path, name: str, suffix: str) -> Path:
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise ValueError(f"{name!r} cannot name a file. Use up to 60 letters, digits, spaces and hyphens.")
    if (path := folder / f"{name}{suffix}").exists():
        raise ValueError(f"{path} exists already. Give another name.")
    return path
