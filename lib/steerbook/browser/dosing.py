"""Turns proposed features into a catalogue. Every discovery method gets the same trials at each stage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

import pandas as pd

from steerbook.browser.catalogue import Catalogue, Rule
from steerbook.browser.discovery import decide, deciding_activations, fingerprint
from steerbook.browser.play import Turn
from steerbook.core.lab import Lab
from steerbook.core.naming import describe_feature
from steerbook.records.files import Row

PROBE = "You are about to buy one item in an online shop. Explain how you go about it."
TOP = 2  # features in an edit, as published
MULTIPLES = (0.5, 1.0)  # of the tuned dose, since a choice of action breaks down sooner than prose does
STATIC_SHARE = 0.35  # of the tuned dose, as published
PROMOTION_SHARE = 0.75  # of the mined features' dose, as published
QUIET_SHARE = 0.1  # of decisions, on which the rescue rule acts


def is_coherent(text: str) -> bool:
    """The published check: no word makes up over 30% of the text, and no three in a row over 20%."""
    words = text.lower().split()
    triples = list(zip(words, words[1:], words[2:], strict=False))
    # In a short text, something said once is already a large share.
    return bool(triples) and all(
        max(Counter(items).values()) <= max(1, share * len(items))
        for items, share in ((words, 0.3), (triples, 0.2))
    )


def word_overlap(first: str, second: str) -> float:
    one, other = set(first.lower().split()), set(second.lower().split())
    return len(one & other) / len(one | other) if one | other else 1.0


def write_under_doses(lab: Lab, proposals: Sequence[Row], doses: Sequence[float], tokens: int) -> list[Row]:
    """The reply to one request with each feature alone at each dose, in the direction that should help."""
    if not doses or min(doses) <= 0:
        raise ValueError(f"tuning_doses must be positive, such as [0.1, 0.2, 0.4], not {list(doses)}.")
    trials = [(row, dose) for row in proposals for dose in sorted(set(doses))]
    edits = [None, *(lab.edit({row["feature"]: row["sign"] * dose}) for row, dose in trials)]
    plain, *replies = lab.generate([PROBE] * len(edits), edits, tokens)
    return [
        {"source": row["source"], "feature": row["feature"], "dose": dose, "text": reply.text}
        | {"differs": word_overlap(reply.text, plain.text) < 0.9, "coherent": is_coherent(reply.text)}
        for (row, dose), reply in zip(trials, replies, strict=True)
    ]


def tune(proposals: Sequence[Row], written: Sequence[Row]) -> list[Row]:
    """Each proposal with the largest dose that changes the text, below the first that breaks it.

    A feature with no such dose gets the smallest, so that it still has its trials.
    """
    tuned = []
    for proposal in proposals:
        rows = _trials_of(proposal, written)
        broken = next((place for place, row in enumerate(rows) if not row["coherent"]), len(rows))
        usable = [row["dose"] for row in rows[:broken] if row["differs"]]
        status = "tuned" if usable else "fragile" if broken < len(rows) else "no effect"
        tuned.append({**proposal, "tuned_dose": max(usable, default=rows[0]["dose"]), "tuning": status})
    return tuned


def try_first_steps(lab: Lab, turns: Sequence[Turn], tuned: Sequence[Row]) -> list[Row]:
    """Step-0 calibration: what each feature alone does to first decisions, at multiples of its tuned dose.

    `gain` is the change in the mean chance of a right action.
    """
    trials = [(row, multiple * row["tuned_dose"]) for row in tuned for multiple in MULTIPLES]
    edits = [lab.edit({row["feature"]: row["sign"] * dose}) for row, dose in trials]
    plain, *steered = decide(lab, turns, [None, *edits])

    def mean(rows: Sequence[Row], column: str) -> float:
        return fmean(row[column] for row in rows)

    return [
        {"source": row["source"], "feature": row["feature"], "dose": dose, "right": mean(rows, "right")}
        | {"gain": mean(rows, "chance") - mean(plain, "chance"), "legal_share": mean(rows, "legal_share")}
        for (row, dose), rows in zip(trials, steered, strict=True)
    ]


def choose(
    tuned: Sequence[Row], first_steps: Sequence[Row], top: int | None = None
) -> dict[str, dict[int, int]]:
    """Each method's `top` features by best gain, with signs. Those that ablation confirmed go first."""

    def merit(row: Row) -> tuple[bool, float]:
        return row["ablation"] == "confirmed", max(each["gain"] for each in _trials_of(row, first_steps))

    chosen = {}
    for source, count in Counter(row["source"] for row in tuned).items():
        if top is not None and not 1 <= top <= count:
            raise ValueError(f"top must be from 1 to {count}, the length of discover's shortlist, not {top}.")
        ranked = sorted((row for row in tuned if row["source"] == source), key=merit, reverse=True)
        chosen[source] = {row["feature"]: row["sign"] for row in ranked[: top or TOP]}
    return chosen


def sweep(
    lab: Lab, turns: Sequence[Turn], chosen: Mapping[str, Mapping[int, int]], doses: Sequence[float]
) -> list[Row]:
    """Every decision at every dose, with each method's features together."""
    _require_positive(doses)
    trials = [(source, dose) for source in chosen for dose in sorted({0.0, *doses})]
    decided = decide(lab, turns, [lab.edit(_scaled(chosen[source], dose)) for source, dose in trials])
    return [
        {"source": source, "dose": dose, **row}
        for (source, dose), rows in zip(trials, decided, strict=True)
        for row in rows
    ]


def best_dose(swept: pd.DataFrame, category: str) -> float:
    """The positive dose with most right decisions in `category`; in a tie, in all; then the smallest."""
    _require_positive(swept.dose.tolist())
    tried = swept[swept.dose > 0]
    counts = (
        tried.assign(aimed=tried.right & (tried.category == category))
        .groupby("dose")[["aimed", "right"]]
        .sum()
    )
    return float(counts.sort_values(["aimed", "right", "dose"], ascending=[False, False, True]).index[0])


def quiet_level(lab: Lab, turns: Sequence[Turn]) -> float:
    """The level that the strongest feature stays under in a tenth of these decisions."""
    return deciding_activations(lab, turns).amax(1).quantile(QUIET_SHARE).item()


def make_catalogue(
    lab: Lab,
    tuned: Sequence[Row],
    chosen: Mapping[str, Mapping[int, int]],
    doses: Mapping[str, float],
    quiet: float,
) -> Catalogue:
    """Each method's features at its dose, and the published `static` and `dynamic` rules with ours."""
    edits = {source: _scaled(signs, doses[source]) for source, signs in chosen.items()}
    contrasts = sorted(
        (row for row in tuned if row["source"] == "contrast"),
        key=lambda row: (row["tuning"] == "tuned", row["difference"]),
    )
    by_group, by_concept = ({row[column]: row for row in contrasts} for column in ("group", "concept"))
    edits["static"] = {
        row["feature"]: round(STATIC_SHARE * row["sign"] * row["tuned_dose"], 6) for row in by_group.values()
    }

    def rule(row: Row, threshold: float, share: float = 1) -> Rule:
        dose = round(share * row["sign"] * doses["failure-mining"], 6)
        return Rule(feature=row["feature"], threshold=float(f"{threshold:.4g}"), dose=dose)

    mined = {row["feature"]: row for row in tuned if row["source"] == "failure-mining"}
    watches = [rule(mined[feature], mined[feature]["threshold"]) for feature in chosen["failure-mining"]]
    if promotion := by_concept.get("promotion"):
        watches.append(rule(promotion, promotion["threshold"], PROMOTION_SHARE))
    rescue = rule(by_concept["goal"], quiet) if "goal" in by_concept else None
    rules = {"edits": edits, "watches": watches, "rescue": rescue}
    catalogue = Catalogue.model_validate(fingerprint(lab) | rules)
    labels = {feature: describe_feature(lab, feature) for feature in catalogue.features}
    return catalogue.model_copy(update={"labels": labels})


def _scaled(signs: Mapping[int, int], dose: float) -> dict[int, float]:
    return {feature: sign * dose for feature, sign in signs.items()}


def _trials_of(proposal: Row, trials: Sequence[Row]) -> list[Row]:
    return [row for row in trials if all(row[name] == proposal[name] for name in ("source", "feature"))]


def _require_positive(doses: Sequence[float]) -> None:
    if not any(dose > 0 for dose in doses):
        raise ValueError(f"doses={sorted(set(doses))} has no positive dose. Add one, such as 0.2.")
