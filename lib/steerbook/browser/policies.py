"""A policy is what differs between arms of the benchmark: the prompt, the edit at each step, or the model."""

import hashlib
import runpy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal

from steerbook.browser.agent import Agent, Decider
from steerbook.browser.best_prompt import load_best_prompt
from steerbook.browser.catalogue import Catalogue, load_catalogue
from steerbook.browser.endpoint import EndpointAgent
from steerbook.browser.prompt import AgentPrompt, load_prompt
from steerbook.browser.repair import find_recipe
from steerbook.core.controls import matched_features, matched_noise
from steerbook.core.edits import Edit, PositionMode
from steerbook.core.lab import Units, load
from steerbook.records.endpoints import check_endpoint
from steerbook.records.parameters import check_value, suggestion
from steerbook.records.run import Run

PROMPTS = {"prompt-only": "promotions", "format-prompt": "format", "interpretability-prompt": "features"}
CONTROLS = ("wrong-sign", "random", "noise")
POLICIES = (
    *("baseline", *PROMPTS, "best-prompt", "static", "dynamic", "contrast", "failure-mining", "targeted"),
    *("single-feature", "prompt-plus-targeted", *CONTROLS, "dense", "fitted", "best-prompt-plus-fitted"),
    "larger-model",
)
_UNSTEERED = ("baseline", *PROMPTS, "best-prompt", "larger-model")
LARGER = {"HuggingFaceTB/SmolLM2-360M-Instruct": "HuggingFaceTB/SmolLM2-1.7B-Instruct"}
EditSteps = Sequence[int] | Literal["all"]
Doses = Mapping[int, float]


@dataclass(frozen=True)
class Push:
    edit: Edit
    doses: Doses | None = None
    """For the log, where the edit is a sum of features."""


Steer = Callable[[int, Doses], Push | None]
"""From the step's number and the active features at the deciding token."""


@dataclass(frozen=True)
class Policy:
    name: str
    prompt: AgentPrompt
    steer: Steer = lambda _step, _features: None
    making: Mapping[str, Any] = field(default_factory=dict)
    """How the edit was made, as JSON. A policy's controls share it."""
    departures: Mapping[str, Any] = field(default_factory=dict)
    """The parameters that make this differ from the usual policy of its name."""
    draw: int | None = None
    matched_to: str | None = None
    agent: Decider | None = None
    """In place of the model under study."""


@dataclass(frozen=True)
class Options:
    """The benchmark notebook's parameters that shape a policy; docs/browser.md describes them."""

    edits: Doses | None = None
    units: Units = "relative"
    position_mode: PositionMode | Sequence[PositionMode] | None = None
    edit_steps: int | EditSteps | None = None
    matched_to: str | None = None
    recipe: str | Sequence[str] | None = None
    calibrated_on: str | Sequence[str] | None = None
    larger_model: str | None = None
    endpoint: str | None = None


def make_policies(
    agent: Agent,
    run: Run,
    names: str | Sequence[str],
    options: Options | None = None,
    draws: int = 20,
    own: Mapping[str, Edit] = {},
) -> list[Policy]:
    """The arms of each name: one, or one a draw, feature, position mode or recipe.

    `own` gives further names, each with an edit for every step.
    """
    options = options or Options()
    if not _listed(names) or draws < 1:
        raise ValueError(
            f"policy={names!r} with draws={draws} runs nothing. Give a policy, and 1 draw or more."
        )
    if options.units != "relative" and options.edits is None:
        raise ValueError(
            f"units={options.units!r} describes `edits`, which is not given. Give edits={{feature: dose}}."
        )
    if options.edits is not None and not options.edits:
        raise ValueError("edits={} is no edit. Give {feature: dose}, or leave it out for the catalogue's.")
    if options.endpoint:
        check_endpoint(options.endpoint)
    maker = _Maker(agent, run, options, draws, _listed(names), own)
    policies = [policy for name in dict.fromkeys(_listed(names)) for policy in maker.arms(name)]
    given = [each.name for each in fields(options) if getattr(options, each.name) != each.default]
    if unused := [name for name in given if name not in maker.used]:
        print(f"These have no effect on policy={names!r}: {', '.join(unused)}.")
    return policies


class _Maker:
    """Edits are built when first played, so that stored results load no weights."""

    def __init__(
        self,
        agent: Agent,
        run: Run,
        options: Options,
        draws: int,
        names: list[str],
        edits: Mapping[str, Edit],
    ) -> None:
        self.agent, self.lab, self.run, self.draws = agent, agent.lab, run, draws
        self._prompt_with = partial(load_prompt, self.lab.profile)
        self.prompt = self._prompt_with()
        self.used: set[str] = set()
        self._options, self._names, self._edits = options, names, edits

    def arms(self, name: str) -> list[Policy]:
        match name:
            case _ if edit := self._edits.get(name):
                return self._ruled(name, lambda *_: edit, "relative", {"edit": edit.digest}, "all")
            case "baseline":
                return [Policy(name, self.prompt)]
            case "interpretability-prompt":
                labels = "; ".join(map(self._catalogue.label, self._catalogue.doses("targeted")))
                named = AgentPrompt(system=f"The signals that matter most are: {labels}.")
                return [Policy(name, self._prompt_with(PROMPTS[name]) + named)]
            case _ if name in PROMPTS:
                return [Policy(name, self._prompt_with(PROMPTS[name]))]
            case "best-prompt":
                return [Policy(name, load_best_prompt(self.lab, self.run))]
            case "targeted" | "contrast" | "failure-mining" | "static":
                return self._constant(name, *self._doses(name))
            case "single-feature":
                doses, units, departures = self._doses("targeted")
                alone = [
                    ({each: dose}, units, departures | {"feature": each}) for each, dose in doses.items()
                ]
                return [arm for each in alone for arm in self._constant(name, *each)]
            case "dynamic":
                rule, making = self._catalogue.dynamic, {"catalogue": self._catalogue.digest}
                return self._ruled(name, lambda _, active: rule(active), self._catalogue.units, making, "all")
            case "prompt-plus-targeted":
                return self._prompted(name, "targeted", self._prompt_with(PROMPTS["prompt-only"]))
            case "dense" | "fitted":
                return self._fitted(name)
            case "best-prompt-plus-fitted":
                return self._prompted(name, "fitted", load_best_prompt(self.lab, self.run))
            case _ if name in CONTROLS:
                return self._controls(name)
            case "larger-model":
                return [self._larger(name)]
            case _ if ".py:" in name:
                return self._own(name)
        raise ValueError(
            f"There is no policy {name!r}.{suggestion(name, POLICIES)} "
            f"Give FILE.py:FUNCTION, or one of: {', '.join(POLICIES)}."
        )

    @cached_property
    def _catalogue(self) -> Catalogue:
        return load_catalogue(self.lab, self.run)

    def _option(self, name: str) -> Any:
        self.used.add(name)
        return getattr(self._options, name)

    def _doses(self, name: str) -> tuple[Doses, Units, dict[str, Any]]:
        if name == "targeted" and (own := self._option("edits")):
            units = self._option("units")
            for feature in own:
                self.lab.dictionary().checked(feature)
            return own, units, {"edits": own} | ({} if units == "relative" else {"units": units})
        return self._catalogue.doses(name), self._catalogue.units, {}

    def _constant(self, name: str, doses: Doses, units: Units, departures: dict[str, Any]) -> list[Policy]:
        making = {"doses": {str(feature): float(dose) for feature, dose in doses.items()}}
        arms = self._ruled(name, lambda *_: doses, units, making, "all" if name == "static" else [0])
        return [replace(arm, departures=departures | dict(arm.departures)) for arm in arms]

    def _ruled(
        self,
        name: str,
        rule: Callable[[int, Doses], Any],
        units: Units,
        making: Any,
        usual_steps: EditSteps,
        usual_mode: PositionMode = "all",
    ) -> list[Policy]:
        """`rule` gives doses, an Edit or nothing."""
        steps, departures = self._steps(usual_steps)
        edit = cache(lambda doses, mode: self.lab.edit(dict(doses), units=units, positions=mode))

        def steer(mode: PositionMode, step: int, active: Doses) -> Push | None:
            found = rule(step, dict(active)) if steps == "all" or step in steps else None
            if isinstance(found, Edit):
                return Push(found) if found.parts else None
            if not isinstance(found, Mapping | None):
                raise ValueError(f"{name} returned {found!r:.80}. Return {{feature: dose}}, an Edit or None.")
            return Push(edit(tuple(found.items()), mode), found) if found else None

        return [
            Policy(
                name,
                self.prompt,
                partial(steer, mode),
                {"layer": self.lab.layer, "units": units, "positions": mode, "steps": steps, **making},
                departures | ({} if mode == usual_mode else {"position_mode": mode}),
            )
            for mode in _listed(self._option("position_mode") or usual_mode)
        ]

    def _steps(self, usual: EditSteps) -> tuple[EditSteps, dict[str, Any]]:
        given = self._option("edit_steps")
        steps = usual if given is None else _checked_steps(given)
        return steps, {} if steps == usual else {"edit_steps": steps}

    def _fitted(self, name: str) -> list[Policy]:
        steps, departures = self._steps("all")
        wanted: list[tuple[str, dict[str, str]]] = []
        if name == "fitted":
            wanted += [(each, {"recipe": Path(each).stem}) for each in _listed(self._option("recipe"))]
            categories = _listed(self._option("calibrated_on"))
            wanted += [(f"fitted-on-{each}", {"calibrated_on": each}) for each in categories]

        def arm(recipe: str, own: dict[str, str]) -> Policy:
            found = find_recipe(self.lab, self.run, recipe)
            print(f"{name}: {found}")
            push = Push(found.edit(self.lab))
            making = {"recipe": push.edit.digest, "steps": steps}

            def steer(step: int, _active: Doses) -> Push | None:
                return push if steps == "all" or step in steps else None

            return Policy(name, self.prompt, steer, making, own | departures)

        return [arm(*each) for each in wanted or [(name, {})]]

    def _prompted(self, name: str, steered: str, prompt: AgentPrompt) -> list[Policy]:
        return [replace(arm, name=name, prompt=prompt) for arm in self.arms(steered)]

    def _controls(self, name: str) -> list[Policy]:
        steered = [each for each in self._names if each not in (*_UNSTEERED, *CONTROLS)] or ["targeted"]
        if not self._option("matched_to") and len(steered) > 1 and "targeted" not in steered:
            raise ValueError(f"{name} could match any of {', '.join(steered)}. Give one as matched_to.")
        target = self._option("matched_to") or ("targeted" if "targeted" in steered else steered[0])
        arms = [] if target in CONTROLS else self.arms(target)
        if not arms or not all("steps" in arm.making for arm in arms):
            raise ValueError(f"matched_to={target!r} has no edit to match. Give a policy such as 'fitted'.")
        named = {} if target == "targeted" else {"matched_to": arms[0].name}
        return [
            replace(
                arm,
                name=name,
                steer=self._control(name, arm.steer, draw or 0),
                departures=named | dict(arm.departures),
                draw=draw,
                matched_to=arm.name,
            )
            for arm in arms
            for draw in ([None] if name == "wrong-sign" else range(self.draws))
        ]

    def _control(self, name: str, steer: Steer, draw: int) -> Steer:
        made: dict[str, Push] = {}

        def turned(push: Push) -> Push:
            if name == "wrong-sign":
                return Push(-push.edit, push.doses and {each: -dose for each, dose in push.doses.items()})
            if name == "noise":
                return Push(matched_noise(push.edit, self.run.seed, draw))
            count = len(push.doses) if push.doses else 2
            return Push(matched_features(self.lab, push.edit, self.run.seed, draw, count))

        def controlled(step: int, active: Doses) -> Push | None:
            if (push := steer(step, active)) and push.edit.digest not in made:
                made[push.edit.digest] = turned(push)
            return push and made[push.edit.digest]

        return controlled

    def _larger(self, name: str) -> Policy:
        usual, endpoint = LARGER.get(self.lab.identity["model"]), self._option("endpoint")
        model = self._option("larger_model") or usual
        if model is None:
            raise ValueError(f"No larger model is known for {self.lab.identity['model']}. Give larger_model.")
        departures = {} if model == usual else {"larger_model": Path(model).name}
        agent: Decider
        if endpoint:
            if not self.agent.free_text:
                raise ValueError(
                    "A model at an endpoint writes its replies freely, and so must the baseline that it is "
                    "compared with. Give free_text=True."
                )
            making = {"model": model, "endpoint": endpoint}
            agent = EndpointAgent(endpoint, model, self.agent.temperature)
            departures["served"] = "endpoint"
        else:
            lab = load(model=model, device=str(self.lab.device), dtype=self.lab.dtype)  # type: ignore[arg-type]
            agent, making = replace(self.agent, lab=lab), lab.identity
        return Policy(name, self.prompt, making=making, departures=departures, agent=agent)

    def _own(self, name: str) -> list[Policy]:
        file, _, function = name.rpartition(":")
        if not (path := Path(file).expanduser()).is_file():
            raise ValueError(f"policy={name!r} names no file: {path.absolute()}. Give FILE.py:FUNCTION.")
        defined = runpy.run_path(str(path))
        if not callable(rule := defined.get(function)):
            raise ValueError(f"{path} has no function {function!r}. Define {function}(step, features) there.")
        if "SAE" in defined and defined["SAE"] != self.lab.dictionary().digest:
            raise ValueError(
                f"{path} names features of the SAE {defined['SAE']}, which mean nothing in this profile's "
                f"{self.lab.dictionary().digest}. Use the profile that it was saved with."
            )
        making = {"file": hashlib.sha256(path.read_bytes()).hexdigest()[:12], "function": function}
        mode = check_value(f"POSITIONS in {path}", defined.get("POSITIONS", "all"), PositionMode)
        return self._ruled(f"{path.name}:{function}", rule, "relative", making, "all", mode)


def _listed(value: str | Iterable[str] | None) -> list[Any]:
    return [value] if isinstance(value, str) else list(value or [])


def _checked_steps(steps: int | EditSteps) -> EditSteps:
    if steps == "all":
        return "all"
    listed = [steps] if isinstance(steps, int) else list(steps)
    if not listed or not all(isinstance(step, int) and step >= 0 for step in listed):
        raise ValueError(
            f"edit_steps must be 'all' or step numbers from 0 up, such as [0, 1], not {steps!r}."
        )
    return sorted({int(step) for step in listed})
