"""The published scores, as arithmetic on raw measurements. Nothing here runs a model.

Rank       = 200 rE / (r + rE)
Activation = 100 max(0, 2 AUROC - 1)
Steering   = 100 max(0, (Tf - max(Tbase, Trand)) / 4)
Overall    = the mean of the three
"""

import math
import re
from collections.abc import Mapping, Sequence
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple

from steerbook.core.fluency import UNSPACED, degenerate

SCORING_VERSION = "rank-auroc-steering-v1"
MOST_RELEVANT = 4
FACTORS, GENTLER_FACTORS = (0.5, 0.75, 1.0, 1.25, 1.5), (0.0625, 0.125, 0.25, 0.375)
"""Strengths to try, as multiples of the reference's. The gentler ones only if none of the first passes."""
_LEAST_INTACT = 0.9
_NO_WORD_BREAKS = re.compile(f"[{UNSPACED}\\uac00-\\ud7af]")  # Korean joins particles to its words


class Scores(NamedTuple):
    rank: float
    activation: float
    steering: float
    overall: float


def score(
    *, rank: float, reference_rank: float, auroc: float, feature: float, baseline: float, random: float
) -> Scores:
    """From mean ranks on the positive texts, and mean relevances (0 to 4) of the three kinds of reply."""
    own, reference = _within("rank", rank, 1), _within("reference_rank", reference_rank, 1)
    steered, *controls = (
        _within(name, value, 0, MOST_RELEVANT)
        for name, value in {"feature": feature, "baseline": baseline, "random": random}.items()
    )
    parts = (
        200 * reference / (own + reference),
        100 * max(0.0, 2 * _within("auroc", auroc, 0, 1) - 1),
        steering_score(steered, *controls),
    )
    return Scores(*parts, fmean(parts))


def steering_score(steered: float, *controls: float) -> float:
    return 100 * max(0.0, steered - max(controls)) / MOST_RELEVANT


def cue_score(text: str, cues: Sequence[str]) -> float:
    """Half a point for each cue in the text, up to 1. Cues are whole words, where the script has any."""
    patterns = (
        re.escape(cue) if _NO_WORD_BREAKS.search(cue) else rf"(?<!\w){re.escape(cue)}(?!\w)" for cue in cues
    )
    return min(sum(len(re.findall(each, text, re.IGNORECASE)) for each in patterns) / 2, 1.0)


def choose_strength(replies: Mapping[float, Sequence[str]], cues: Sequence[str]) -> float | None:
    """The strength with the most replies that hold a cue, then the best cue score, then the smallest.

    None if every strength breaks more than a tenth of its replies.
    """

    def merit(strength: float) -> tuple[float, float, float]:
        scores = [cue_score(text, cues) for text in replies[strength]]
        return fmean(each > 0 for each in scores), fmean(scores), -strength

    return max((each for each in replies if mostly_intact(replies[each])), key=merit, default=None)


def mostly_intact(replies: Sequence[str]) -> bool:
    return fmean(not degenerate(text) for text in replies) >= _LEAST_INTACT


def _within(name: str, value: Any, least: float, most: float = math.inf) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or not (math.isfinite(value) and least <= float(value) <= most)
    ):
        span = f"to {most}" if math.isfinite(most) else "up"
        raise ValueError(f"{name} must be a finite number from {least} {span}, not {value!r}.")
    return float(value)
