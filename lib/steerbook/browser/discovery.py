"""Finds the features that push the agent from its wrong decisions to the right ones.

For a decision, let m be the log-odds of the right actions, and g the gradient of m by a vector added to
every token at the SAE's layer. A feature with unit direction d has the slope g · d.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import torch
from torch import Tensor

from steerbook.browser.agent import Agent, Question, choice_log_probabilities
from steerbook.browser.play import Turn
from steerbook.browser.prompt import load_prompt
from steerbook.browser.tasks import Task
from steerbook.core.edits import Edit
from steerbook.core.lab import Lab, Score
from steerbook.records.files import Row, read_json, write_atomically
from steerbook.records.paths import reference_folder
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 1
TARGETED_FORMAT = 1
TARGETED_FILE = "browser/targeted.json"


def fingerprint(lab: Lab) -> dict[str, Any]:
    """What a feature id depends on. The dtype is not part of it."""
    identity = {name: lab.identity[name] for name in ("model", "revision")}
    return identity | {"sae": lab.dictionary().digest, "layer": lab.layer}


def find_for_dictionary(lab: Lab, run: Run, name: str, version: int) -> Path | None:
    """The JSON file of this name in the run, or else in the reference run, if it has this fingerprint."""
    for path in (run.folder / name, reference_folder() / name):
        if path.exists() and fingerprint(lab).items() <= read_json(path, version).items():
            if path != run.folder / name:
                print(f"Using the reference run's {path.stem}, made for this model, SAE and layer.")
            return path
    return None


def stage_key(lab: Lab, tasks: Sequence[Task], **parameters: Any) -> dict[str, Any]:
    inputs = {"prompt": load_prompt().digest, "tasks_hash": digest([task.digest for task in tasks])}
    return {"method": METHOD, **fingerprint(lab), "dtype": lab.dtype, **inputs, **parameters}


def decide(lab: Lab, turns: Sequence[Turn], edits: Sequence[Edit | None] = (None,)) -> list[list[Row]]:
    """For each edit, the agent's choice at each turn and whether it is right."""
    prompt = load_prompt()
    choices = iter(Agent(lab).decide([Question(turn, prompt, edit) for edit in edits for turn in turns]))
    return [
        [
            {"task": turn.task.id, "category": turn.task.category, "action": choice.reply}
            | {"right_action": turn.right[0], "right": choice.reply in turn.right}
            | {"legal_share": choice.legal_share}
            for turn, choice in zip(turns, choices, strict=False)
        ]
        for _ in edits
    ]


def attribute(lab: Lab, turns: Sequence[Turn], top: int = 20) -> list[Row]:
    """The features with the steepest mean slope over these decisions, in log-odds for a dose of 1.

    `agreement` is the share of decisions whose own slope has the mean's sign.
    """
    turns = [turn for turn in turns if set(turn.legal) - set(turn.right)]
    if not turns:
        raise ValueError("The agent made no wrong decision to learn from. Raise `per_category`.")

    def log_odds(row: int, scores: list[Score]) -> Tensor:
        chances = choice_log_probabilities(scores)
        right = torch.tensor([score.text in turns[row].right for score in scores])
        return chances[right].logsumexp(0) - chances[~right].logsumexp(0)

    prompt = load_prompt()
    prompts = [prompt.messages(turn.view) for turn in turns]
    nothing = Edit(torch.zeros(lab.width), lab.layer)
    results = lab.gradient(prompts, [turn.legal for turn in turns], nothing, log_odds, end=True)
    gradients = torch.cat([gradient for _, gradient in results])  # [decisions, width]
    slopes = gradients @ lab.dictionary().directions.T * lab.median_norm()  # [decisions, features]
    mean = slopes.mean(0)
    agreement = (slopes.sign() == mean.sign()).float().mean(0)
    return [
        {"feature": feature, "slope": mean[feature].item(), "agreement": agreement[feature].item()}
        for feature in mean.abs().argsort(descending=True)[:top].tolist()
    ]


def top_features(ranking: Sequence[Row], count: int) -> Sequence[Row]:
    if not 1 <= count <= len(ranking):
        raise ValueError(f"top must be from 1 to {len(ranking)}, not {count}.")
    return ranking[:count]


def signed_doses(ranking: Sequence[Row], dose: float) -> dict[int, float]:
    """Each feature at `dose`, in the direction that helps."""
    return {row["feature"]: dose if row["slope"] > 0 else -dose for row in ranking}


def sweep(lab: Lab, turns: Sequence[Turn], ranking: Sequence[Row], doses: Sequence[float]) -> list[Row]:
    """Every decision at every dose of the ranked features together."""
    decided = decide(lab, turns, [lab.edit(signed_doses(ranking, dose)) for dose in doses])
    return [{"dose": dose, **row} for dose, rows in zip(doses, decided, strict=True) for row in rows]


def best_dose(swept: pd.DataFrame, category: str) -> float:
    """The positive dose with most right decisions in `category`; in a tie, in all; then the smallest."""
    tried = swept[swept.dose > 0]
    if tried.empty:
        raise ValueError(f"doses={sorted(set(swept.dose))} has no positive dose. Add one, such as 0.2.")
    counts = (
        tried.assign(aimed=tried.right & (tried.category == category))
        .groupby("dose")[["aimed", "right"]]
        .sum()
    )
    return float(counts.sort_values(["aimed", "right", "dose"], ascending=[False, False, True]).index[0])


def save_targeted(lab: Lab, run: Run, doses: Mapping[int, float]) -> None:
    content = {"format": TARGETED_FORMAT, **fingerprint(lab), "units": "relative", "doses": doses}
    write_atomically(run.folder / TARGETED_FILE, json.dumps(content, indent=1) + "\n")


def load_targeted(lab: Lab, run: Run) -> dict[int, float]:
    """This run's discovery, or else the reference run's, if it is for the same model, SAE and layer."""
    for folder in (run.folder, reference_folder()):
        if (folder / TARGETED_FILE).exists():
            found = read_json(folder / TARGETED_FILE, TARGETED_FORMAT)
            if fingerprint(lab).items() <= found.items():
                if folder != run.folder:
                    print("Using the reference run's features, which are for this model, SAE and layer.")
                return {int(feature): dose for feature, dose in found["doses"].items()}
    raise ValueError(
        f"Run {run.run!r} has no features for this model and SAE. Run notebooks/browser/discover.ipynb "
        "first, with the same profile and run, or give edits={feature: dose}."
    )
