"""Proposes features by the gradient, checks any method's proposals on the real model, and hands them on.

For a decision, let m be the log-odds of the right actions, and g the gradient of m by a vector added to
every token at the SAE's layer. A feature with unit direction d has the slope g · d.

A proposal is a row with a `feature` and a `sign`, the direction in which its method expects it to help.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from steerbook.browser.agent import Agent, Choice, Question
from steerbook.browser.play import Turn
from steerbook.browser.prompt import load_prompt
from steerbook.browser.tasks import Task
from steerbook.core.choosing import choice_log_probabilities
from steerbook.core.edits import Edit
from steerbook.core.lab import Lab, Score
from steerbook.records.files import Row, read_json, write_atomically
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 2
CANDIDATES_FORMAT = 1
CANDIDATES_FILE = "browser/candidates.json"
CHECK_DOSE = 0.1
NEGLIGIBLE = 0.05  # in log-odds: about one point of probability


def fingerprint(lab: Lab) -> dict[str, Any]:
    """What a feature id depends on. The dtype is not part of it."""
    return lab.model_version | {"sae": lab.dictionary().digest, "layer": lab.layer}


def find_for_dictionary(lab: Lab, run: Run, name: str, version: int) -> Path | None:
    """The JSON file of this name in the run, or else in the reference run, if it has this fingerprint."""
    return run.find(name, lambda path: fingerprint(lab).items() <= read_json(path, version).items())


def stage(
    run: Run,
    lab: Lab,
    table: str,
    compute: Callable[[], Sequence[Row]],
    on: Sequence[Task],
    **parameters: Any,
) -> list[Row]:
    """The rows of a stage of work `on` some tasks. They are stored, so a second run computes nothing."""
    inputs = {"prompt": load_prompt(lab.profile).digest, "tasks_hash": digest([task.digest for task in on])}
    key = {"method": METHOD, **fingerprint(lab), "dtype": lab.dtype, **inputs, **parameters}
    rows = run.shards(f"browser/{table}").once(key, compute)
    run.write_table(f"browser/{table}")
    return rows


def decide(lab: Lab, turns: Sequence[Turn], edits: Sequence[Edit | None] = (None,)) -> list[list[Row]]:
    """For each edit, the agent's choice at each turn, whether it is right, and the chance of a right one."""
    if seen := [turn.task.id for turn in turns if isinstance(turn.task, Task) and turn.task.split == "test"]:
        raise ValueError(f"{seen[0]} is a test task, and must stay unseen. Use calibration or validation.")
    prompt = load_prompt(lab.profile)
    choices = iter(Agent(lab).decide([Question(turn, prompt, edit) for edit in edits for turn in turns]))
    return [[_decision(turn, next(choices)) for turn in turns] for _ in edits]


def _decision(turn: Turn, choice: Choice) -> Row:
    chances = (choice.probabilities or {}).items()
    right = sum(chance for action, chance in chances if action in turn.right)
    wrong = sum(chance for action, chance in chances if action not in turn.right)
    return {
        "task": turn.task.id,
        "category": turn.task.category,
        "action": choice.reply,
        "right_action": turn.right[0],
        "right": choice.reply in turn.right,
        "chance": right,
        "log_odds": math.log(max(right, 1e-30) / max(wrong, 1e-30)),
        "legal_share": choice.legal_share,
    }


def deciding_activations(lab: Lab, turns: Sequence[Turn]) -> Tensor:
    """[decisions, features] at the prompt's last token, from which the reply starts."""
    prompt = load_prompt(lab.profile)
    ends = [each[lab.layer][-1] for each in lab.read([prompt.messages(turn.view) for turn in turns], last=1)]
    return lab.dictionary().encode(torch.stack(ends))


def attribute(lab: Lab, turns: Sequence[Turn], top: int = 20) -> list[Row]:
    """The features with the steepest mean slope over these decisions, in log-odds for a dose of 1.

    `agreement` is the share of decisions whose own slope has the mean's sign.
    """
    turns = [turn for turn in turns if set(turn.legal) - set(turn.right)]
    if not turns:
        raise ValueError("The agent made no wrong decision to learn from. Raise `per_category`.")

    def log_odds(row: int, scores: list[Score]) -> Tensor:
        chances = choice_log_probabilities(scores)
        right = torch.tensor([score.text in prompt.written(turns[row].right) for score in scores])
        return chances[right].logsumexp(0) - chances[~right].logsumexp(0)

    prompt = load_prompt(lab.profile)
    prompts = [prompt.messages(turn.view) for turn in turns]
    nothing = Edit(torch.zeros(lab.width), lab.layer)
    results = lab.gradient(
        prompts, [prompt.written(turn.legal) for turn in turns], nothing, log_odds, end=True
    )
    gradients = torch.cat([gradient for _, gradient in results])  # [decisions, width]
    slopes = gradients @ lab.dictionary().directions.T * lab.median_norm()  # [decisions, features]
    mean = slopes.mean(0)
    agreement = (slopes.sign() == mean.sign()).float().mean(0)
    return [
        {"feature": feature, "sign": 1 if mean[feature] > 0 else -1}
        | {"slope": mean[feature].item(), "agreement": agreement[feature].item()}
        for feature in mean.abs().argsort(descending=True)[:top].tolist()
    ]


def shortlist(rankings: Mapping[str, Sequence[Row]], count: int) -> list[Row]:
    """The first `count` proposals of each method, which is named in `source`."""
    shortest = min(rankings, key=lambda name: len(rankings[name]))
    if not 1 <= count <= len(rankings[shortest]):
        raise ValueError(
            f"shortlist={count} does not fit the {len(rankings[shortest])} features that {shortest} "
            "proposes. Give a number from 1 up to that, or raise `per_category`."
        )
    return [{"source": name, **row} for name, rows in rankings.items() for row in rows[:count]]


def ablate(lab: Lab, turns: Sequence[Turn], proposals: Sequence[Row]) -> list[Row]:
    """Each proposal with the real change in mean log-odds when its feature is `removed`, and when `pushed`.

    A push is a small dose with the proposed sign, and gives the verdict. Removal cannot: it acts only where
    the feature fires, and the policies act on every token, so the two may differ in sign.
    """
    removals = [lab.ablate(row["feature"]) for row in proposals]
    pushes = [lab.edit({row["feature"]: row["sign"] * CHECK_DOSE}) for row in proposals]
    decided = decide(lab, turns, [None, *removals, *pushes])
    plain, *means = (fmean(row["log_odds"] for row in rows) for rows in decided)
    return [
        {**row, "removed": removed - plain, "pushed": pushed - plain, "ablation": verdict(pushed - plain)}
        for row, removed, pushed in zip(proposals, means[: len(pushes)], means[len(pushes) :], strict=True)
    ]


def verdict(change: float) -> str:
    return "no effect" if abs(change) < NEGLIGIBLE else "confirmed" if change > 0 else "contradicted"


def save_candidates(lab: Lab, run: Run, proposals: Sequence[Row]) -> None:
    content = {"format": CANDIDATES_FORMAT, **fingerprint(lab), "proposals": proposals}
    write_atomically(run.folder / CANDIDATES_FILE, json.dumps(content, indent=1) + "\n")


def load_candidates(lab: Lab, run: Run) -> list[Row]:
    """This run's checked proposals, or else the reference run's."""
    if path := find_for_dictionary(lab, run, CANDIDATES_FILE, CANDIDATES_FORMAT):
        return list(read_json(path, CANDIDATES_FORMAT)["proposals"])
    raise ValueError(
        f"Run {run.run!r} has no candidate features for this model and SAE. Run "
        "notebooks/browser/discover.ipynb first, with the same profile and run."
    )
