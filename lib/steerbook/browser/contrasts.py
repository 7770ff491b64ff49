"""Proposes features by comparing activations: between paired sentences, or failures and successes."""

from collections.abc import Sequence
from pathlib import Path

import torch
from pydantic import Field
from torch import Tensor

from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.records.paths import home, own_or_shipped
from steerbook.records.schema import Frozen, Text, Versioned
from steerbook.records.yaml_file import read_yaml

PER_CONCEPT = 3


class Concept(Frozen):
    name: Text
    group: Text
    helps: bool
    """Whether the agent should have more of it."""
    pairs: list[tuple[Text, Text]] = Field(min_length=2)
    """A sentence that shows the concept, and one that does not."""


class _ConceptFile(Versioned):
    concepts: list[Concept] = Field(min_length=1)


def load_concepts(path: str | Path | None = None) -> list[Concept]:
    file = home() / "tasks/discovery/concepts.yaml" if path is None else own_or_shipped(str(path))
    return read_yaml(file, _ConceptFile).concepts


def contrast(lab: Lab, concepts: Sequence[Concept]) -> list[Row]:
    """Each concept's best feature, then each one's second best, and so on. No feature comes twice."""
    rows: list[Row] = []
    for concept in concepts:
        readings = lab.read([sentence for pair in concept.pairs for sentence in pair], last=1)
        ends = lab.dictionary().encode(torch.stack([each[lab.layer][-1] for each in readings]))
        taken = {row["feature"] for row in rows}
        fresh = [row for row in marking_features(ends[0::2], ends[1::2]) if row["feature"] not in taken]
        about = {"sign": 1 if concept.helps else -1, "concept": concept.name, "group": concept.group}
        rows += [row | about | {"rank": rank} for rank, row in enumerate(fresh[:PER_CONCEPT])]
    return sorted(rows, key=lambda row: row["rank"])


def marking_features(shown: Tensor, absent: Tensor) -> list[Row]:
    """Features that are higher with the concept in most pairs, by mean difference. Inputs: [pairs, features].

    `threshold` lies midway between the two sides' means.
    """
    difference, support = (shown - absent).mean(0), (shown > absent).sum(0)
    middle = (shown + absent).mean(0) / 2
    kept = ((support > len(shown) / 2) & (difference > 0)).nonzero()[:, 0]
    return [
        {"feature": feature, "difference": difference[feature].item(), "pairs": int(support[feature])}
        | {"threshold": middle[feature].item()}
        for feature in kept[difference[kept].argsort(descending=True, stable=True)].tolist()
    ]


def mine(activations: Tensor, failed: Sequence[bool], top: int = 20) -> list[Row]:
    """The features that best mark failures, from activations [decisions, features] at one position.

    `auroc` is the chance that a failure's activation is above a success's, with ties as half. So a feature
    that fires alike in every decision scores 0.5, however strongly it fires.
    """
    mask = torch.tensor(list(failed), dtype=torch.bool)
    failures, successes = activations[mask], activations[~mask]
    if not len(failures) or not len(successes):
        raise ValueError(
            f"Mining needs both failures and successes, and has {len(failures)} and {len(successes)}. "
            "Raise `per_category`."
        )
    auroc = 0.5 + torch.stack([(row - successes).sign().mean(0) for row in failures]).mean(0) / 2
    # Few decisions give many ties, which the larger difference of means wins.
    order = (failures.mean(0) - successes.mean(0)).argsort(descending=True, stable=True)
    order = order[auroc[order].argsort(descending=True, stable=True)]
    return [
        {"feature": feature, "sign": -1, "auroc": auroc[feature].item()}
        | _best_threshold(failures[:, feature], successes[:, feature])
        for feature in order[:top].tolist()
        if auroc[feature] > 0.5
    ]


def _best_threshold(failures: Tensor, successes: Tensor) -> Row:
    """The cut with the widest gap between the shares of failures and of successes that reach it."""
    values = torch.cat([failures, successes]).unique()
    cuts = (values[1:] + values[:-1]) / 2
    caught, mistaken = ((side >= cuts[:, None]).float().mean(1) for side in (failures, successes))
    best = (caught - mistaken).argmax()
    shares = {"in_failures": caught[best].item(), "in_successes": mistaken[best].item()}
    return {"threshold": cuts[best].item(), **shares}
