"""Fits edits on some decisions, judges them on others, and keeps both in the run."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean

import pandas as pd

from steerbook.browser.decisions import EditFor, decisions_digest, judge
from steerbook.core import fitting
from steerbook.core.controls import matched_features, matched_noise
from steerbook.core.edits import Edit, Part
from steerbook.core.fitting import MOST_FEATURES, Budget, Decision, Fitter, span_edit
from steerbook.core.lab import Lab
from steerbook.core.naming import describe_feature
from steerbook.core.recipe import Recipe, load_recipe
from steerbook.records.files import Row
from steerbook.records.run import Run
from steerbook.records.shards import digest, locked

RECIPES = "browser/recipes"


@dataclass(frozen=True)
class Workshop:
    """Whatever the run has already fitted or judged with the same inputs is not done again."""

    lab: Lab
    run: Run
    decisions: Sequence[Decision]
    held_out: Sequence[Decision]
    budget: Budget
    layer: int
    table: str = "browser/fits"

    def __post_init__(self) -> None:
        fitted = {each.task for each in self.decisions}
        if shared := next((each.task for each in self.held_out if each.task in fitted), None):
            raise ValueError(f"Task {shared!r} is both fitted on and held out. Split by task.")

    @cached_property
    def fitter(self) -> Fitter:
        return Fitter(self.lab, self.decisions, self.layer)

    def judged(self, name: str, edit: Edit | None = None, draw: int | None = None) -> pd.DataFrame:
        """The held-out decisions under an edit, which `name` stands for in the table."""
        return self._judged({"edit": name, "draw": draw, "source": edit and edit.digest}, lambda: edit)

    def controls(self, name: str, edit: Edit, draws: int) -> pd.DataFrame:
        """The held-out decisions under the wrong sign, and under draws of noise and of random features."""
        turns: dict[str, Callable[[Edit, int, int], Edit]] = {"noise": matched_noise}
        if self.layer in self.lab.dictionaries:
            turns["random"] = partial(matched_features, self.lab)
        drawn = [
            self.judged(f"{name}: {kind}", turn(edit, self.run.seed, draw), draw)
            for kind, turn in turns.items()
            for draw in range(draws)
        ]
        return pd.concat([self.judged(f"{name}: wrong-sign", -edit), *drawn])

    def vectors(self, name: str, spans: bool) -> pd.DataFrame:
        """Judges constant vectors: one for each named span of a decision, or else one for all tokens."""

        def placed(decision: Decision) -> Decision:
            return decision if spans else replace(decision, spans={"all": "all"})

        def fit() -> EditFor:
            vectors, _ = self.fitter.fit_vectors([placed(each).spans for each in self.decisions], self.budget)
            return lambda each: span_edit(placed(each).spans, vectors, self.layer)

        return self._judged(
            {"edit": name, "draw": None, "source": digest(self._inputs | {"spans": spans})}, fit
        )

    def dense(self, name: str, count: int = MOST_FEATURES) -> Recipe:
        """A gate on free directions."""

        def fit() -> Recipe:
            part, curve = self.fitter.fit_dense(self.budget, count)
            return Recipe.of(self.lab, part, None, [], {"curve": curve})

        return self._kept(name, {"directions": count}, fit)

    def fitted(
        self, name: str, dense: Recipe, count: int = MOST_FEATURES, folder: Path | None = None
    ) -> Recipe:
        """A gate on the SAE features that best rebuild what `dense` does. `folder` names another SAE.

        Features keep only a part of the dense edit, so their gate gets twice the epochs.
        """
        budget = replace(self.budget, epochs=2 * self.budget.epochs)
        lab = self.lab.with_sae(folder) if folder else self.lab
        sae = lab.dictionary(self.layer)

        def fit() -> Recipe:
            ids, part, curve = self.fitter.fit_features(dense.part, sae.directions, budget, count)
            return Recipe.of(self.lab, part, sae.digest, self._named(ids, part, lab), {"curve": curve})

        return self._kept(name, {"features": count, "sae": sae.digest, "from": dense.part.digest[:16]}, fit)

    def refitted(self, name: str, recipe: Recipe) -> Recipe:
        """Goes on from a recipe with this workshop's decisions, and keeps its directions."""

        def fit() -> Recipe:
            part, curve = self.fitter.refit(recipe.part, self.budget)
            named = (
                self._named([each["feature"] for each in recipe.features], part, self.lab)
                if recipe.sae
                else []
            )
            evidence = {"curve": recipe.evidence["curve"] + curve, "earlier_tasks": recipe.evidence["tasks"]}
            return replace(recipe, part=part, features=named, evidence=evidence)

        return self._kept(name, {"from": recipe.part.digest[:16]}, fit)

    @cached_property
    def _inputs(self) -> Row:
        inputs = {"method": fitting.METHOD, **self.lab.identity, "layer": self.layer, **asdict(self.budget)}
        return inputs | {"decisions": decisions_digest(self.decisions)}

    def _judged(self, names: Row, edit: Callable[[], EditFor]) -> pd.DataFrame:
        key = {"method": fitting.METHOD, **self.lab.identity, "held_out": decisions_digest(self.held_out)}
        rows = self.run.shards(self.table).once(key | names, lambda: judge(self.lab, self.held_out, edit()))
        self.run.write_table(self.table)
        # Categories are only names, and may have changed since the rows were stored.
        return pd.DataFrame([names | row for row in rows]).assign(
            category=[each.category for each in self.held_out]
        )

    def _named(self, ids: Sequence[int], part: Part, lab: Lab) -> list[Row]:
        return [
            {"feature": each, "name": describe_feature(lab, each, self.layer), "dose": round(dose, 3)}
            for each, dose in zip(ids, self.fitter.typical_doses(part).tolist(), strict=True)
        ]

    def _kept(self, name: str, choices: Row, fit: Callable[[], Recipe]) -> Recipe:
        """NAME.safetensors is the latest. One that it replaces stays, with its inputs' hash in its name."""
        inputs, path = self._inputs | choices, recipe_path(self.run, name)
        with locked(path):
            earlier = load_recipe(path).evidence["inputs"] if path.exists() else None
            if earlier != inputs:
                wanted = path.with_stem(f"{name}-{digest(inputs)}")
                if not wanted.exists():
                    recipe, tasks = fit(), len({each.task for each in self.decisions})
                    replace(recipe, evidence={"inputs": inputs, "tasks": tasks, **recipe.evidence}).save(
                        wanted
                    )
                if earlier:
                    path.replace(path.with_stem(f"{name}-{digest(earlier)}"))
                wanted.replace(path)
            if self.held_out:
                self._with_evidence(name, load_recipe(path)).save(path)
        return load_recipe(path)

    def _with_evidence(self, name: str, recipe: Recipe) -> Recipe:
        measured = {
            "held_out_decisions": len(self.held_out),
            "right_without": fmean(self.judged("no edit").right),
            "right_with": fmean(self.judged(name, recipe.edit(self.lab)).right),
        }
        return replace(recipe, evidence={**recipe.evidence, **measured})


def recipe_path(run: Run, name: str) -> Path:
    if not name or Path(name).name != name or name.startswith("."):
        raise ValueError(f"{name!r} cannot name a recipe. Give a plain file name, such as 'my-fix'.")
    return run.folder / RECIPES / f"{name}.safetensors"


def find_recipe(lab: Lab, run: Run, name: str) -> Recipe:
    """A file of that path, else the run's recipe of that name, else the reference run's for this model."""
    if name.endswith(".safetensors"):
        return load_recipe(name)
    if path := run.find(*_sought(lab, run, name)):
        return load_recipe(path)
    raise ValueError(
        f"Run {run.run!r} has no recipe {name!r} for this model. Run notebooks/browser/fit.ipynb first, with "
        "the same profile and run, or give the path of a .safetensors file as `recipe`."
    )


def has_recipe(lab: Lab, run: Run, name: str) -> bool:
    return run.find(*_sought(lab, run, name), quiet=True) is not None


def _sought(lab: Lab, run: Run, name: str) -> tuple[str, Callable[[Path], bool]]:
    file = f"{RECIPES}/{recipe_path(run, name).name}"

    def fits(path: Path) -> bool:
        # The run's own recipe may come from an SAE that it trained; a borrowed one must match the profile's.
        recipe, saes = load_recipe(path), [None, *(each.digest for each in lab.dictionaries.values())]
        return recipe.revision == lab.identity["revision"] and (
            run.folder in path.parents or recipe.sae in saes
        )

    return file, fits
