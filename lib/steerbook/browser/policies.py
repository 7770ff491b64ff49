"""A policy is what differs between arms of the benchmark: the prompt, and an edit at chosen steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import numpy as np
import torch

from steerbook.browser.discovery import load_targeted
from steerbook.browser.prompt import AgentPrompt, load_prompt
from steerbook.core.edits import Edit, PositionMode
from steerbook.core.lab import Lab, Units
from steerbook.records.parameters import check_value
from steerbook.records.run import Run

PolicyName = Literal["baseline", "prompt-only", "targeted", "wrong-sign", "noise"]
POLICIES: tuple[PolicyName, ...] = get_args(PolicyName)
EditSteps = Sequence[int] | Literal["all"]


@dataclass(frozen=True)
class Policy:
    name: PolicyName
    prompt: AgentPrompt
    edit: Edit | None = None
    steps: EditSteps = ()
    draw: int | None = None
    """Which random direction this is, for `noise`."""
    recipe: Mapping[str, Any] = field(default_factory=dict)
    """How the edit was made, as JSON. All draws of a policy share it."""
    departures: Mapping[str, Any] = field(default_factory=dict)
    """The user's parameters that make this differ from the usual policy of its name."""

    def edit_at(self, step: int) -> Edit | None:
        return self.edit if self.steps == "all" or step in self.steps else None


def make_policies(
    lab: Lab,
    run: Run,
    names: PolicyName | Sequence[PolicyName],
    edits: Mapping[int, float] | None = None,
    units: Units = "relative",
    position_mode: PositionMode = "all",
    edit_steps: int | EditSteps = (0,),
    draws: int = 20,
) -> list[Policy]:
    """One policy a name, and `draws` for noise. `edits` replaces the doses that discovery found."""
    listed = [
        check_value("policy", name, PolicyName) for name in ([names] if isinstance(names, str) else names)
    ]
    steps = _checked_steps(edit_steps)
    if not listed or draws < 1:
        raise ValueError(
            f"policy={names!r} with draws={draws} runs nothing. Give a policy, and 1 draw or more."
        )
    if units != "relative" and edits is None:
        raise ValueError(
            f"units={units!r} describes `edits`, which is not given. Give edits={{feature: dose}}."
        )
    prompted = {"baseline": None, "prompt-only": "promotions"}
    policies = [
        Policy(name, load_prompt(prompted[name])) for name in dict.fromkeys(listed) if name in prompted
    ]
    steered = [name for name in dict.fromkeys(listed) if name not in prompted]
    given = {"edits": edits, "units": units, "position_mode": position_mode, "edit_steps": steps}
    usual = {"edits": None, "units": "relative", "position_mode": "all", "edit_steps": [0]}
    departures = {name: value for name, value in given.items() if value != usual[name]}
    if not steered:
        if departures:
            print(f"No policy here has an edit, so these have no effect: {', '.join(departures)}.")
        return policies
    if edits is not None and not edits:
        raise ValueError(
            "edits={} is no edit. Give {feature: dose}, or leave it out to use the discovered one."
        )

    doses = load_targeted(lab, run) if edits is None else edits
    targeted = lab.edit(doses, units=units, positions=position_mode)
    recipe = {"layer": lab.layer, "units": units, "positions": position_mode, "steps": steps}
    recipe["doses"] = {str(feature): float(dose) for feature, dose in doses.items()}
    prompt = load_prompt()
    for name in steered:
        variants: list[tuple[int | None, Edit]] = [(None, targeted if name == "targeted" else -targeted)]
        if name == "noise":
            variants = [(draw, matched_noise(targeted, run.seed, draw)) for draw in range(draws)]
        policies += [Policy(name, prompt, edit, steps, draw, recipe, departures) for draw, edit in variants]
    return policies


def matched_noise(edit: Edit, seed: int, draw: int) -> Edit:
    """A random direction for each part of `edit`, with that part's measured norm, layers and positions."""
    rng = np.random.default_rng([seed, draw])
    noise = Edit.of([])
    for part in edit.parts:
        direction = torch.from_numpy(rng.standard_normal(len(part.vector)))
        noise += Edit(direction / direction.norm() * part.vector.norm(), part.layers, part.positions)
    return noise


def _checked_steps(steps: int | EditSteps) -> EditSteps:
    if steps == "all":
        return "all"
    listed = [steps] if isinstance(steps, int) else list(steps)
    if not listed or not all(isinstance(step, int) and step >= 0 for step in listed):
        raise ValueError(
            f"edit_steps must be 'all' or step numbers from 0 up, such as [0, 1], not {steps!r}."
        )
    return sorted({int(step) for step in listed})
