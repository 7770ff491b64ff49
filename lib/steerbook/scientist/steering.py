"""Steers with a feature, and has the judge compare its replies with plain and randomly steered ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import torch

from steerbook.core.edits import Edit
from steerbook.core.judge import Judge, Target, Trial
from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.scientist.concepts import Concept
from steerbook.scientist.replies import Ask, Replies

CONDITIONS = ("feature", "baseline", "random")


@dataclass(frozen=True)
class Push:
    """`alpha` times a feature's decoder row, added at every position of these prompts and their replies."""

    concept: Concept
    layer: int
    feature: int
    alpha: float
    prompts: tuple[str, ...]
    max_new_tokens: int

    def edit(self, lab: Lab) -> Edit:
        return lab.edit({self.feature: self.alpha}, self.layer, units="absolute")

    def control(self, lab: Lab) -> Edit:
        """The published control: one Gaussian vector of seed 0, as long as the feature's edit."""
        noise = torch.randn(lab.width, generator=torch.Generator().manual_seed(0))
        # Rounded, so that features of unit length share their control's replies.
        length = float(f"{lab.dictionary(self.layer).rows[self.feature].norm():.3g}")
        return Edit(noise / noise.norm() * length * self.alpha, self.layer)


def target(concept: Concept) -> Target:
    return Target(concept.name, concept.language, concept.strong_evidence, concept.insufficient_evidence)


def steered(replies: Replies, pushes: Sequence[Push]) -> list[list[str]]:
    """For each push, its reply to each of its prompts."""
    return _answers(replies, [(push, push.edit(replies.lab)) for push in pushes])


def judged(replies: Replies, judge: Judge, pushes: Sequence[Push]) -> list[Row]:
    """For each push, the mean `relevance_*` of each condition, and in `replies` each prompt's ratings.

    `relevance_fluent` is the feature's, with 0 for each reply that has broken down. Prompts that
    the judge failed on are left out, and counted in `unrated`.
    """
    lab = replies.lab
    edits = [(push, edit) for push in pushes for edit in (push.edit(lab), None, push.control(lab))]
    texts = iter(_answers(replies, edits))
    trials = [
        Trial(target(push.concept), prompt, tuple(shown))
        for push in pushes
        for prompt, *shown in zip(push.prompts, *(next(texts) for _ in CONDITIONS), strict=True)
    ]
    rated = iter(zip(trials, judge.rate(trials), strict=True))
    results = []
    for push in pushes:
        asked = [next(rated) for _ in push.prompts]
        own = [(trial, ratings) for trial, ratings in asked if not any(each.missing for each in ratings)]
        if not own:
            raise ValueError(
                f"The judge rated no reply of feature {push.feature}. Run again when it answers."
            )
        ratings = dict(zip(CONDITIONS, zip(*(each for _, each in own), strict=True), strict=True))
        result: Row = {f"relevance_{name}": fmean(r.relevance for r in ratings[name]) for name in CONDITIONS}
        result["relevance_fluent"] = fmean(each.relevance * each.fluent for each in ratings["feature"])
        result["fluent"] = fmean(each.fluent for each in ratings["feature"])
        result["replies"] = [
            {"prompt": trial.prompt, "text": trial.texts[0], **rating._asdict()}
            for trial, (rating, *_) in own
        ]
        results.append(result | ({"unrated": len(asked) - len(own)} if len(own) < len(asked) else {}))
    return results


def _answers(replies: Replies, edits: Sequence[tuple[Push, Edit | None]]) -> list[list[str]]:
    asks = [Ask(prompt, edit, push.max_new_tokens) for push, edit in edits for prompt in push.prompts]
    texts = iter(replies(asks))
    return [[next(texts) for _ in push.prompts] for push, _ in edits]
