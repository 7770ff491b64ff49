"""The agents that need no key. They know what the brief says, what their tools answer, and no more."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, ClassVar

import pandas as pd
from scipy.special import expit

from steerbook.core.fluency import is_fluent
from steerbook.core.lab import Lab
from steerbook.records.parameters import suggestion
from steerbook.scientist.evidence import Evidence
from steerbook.scientist.probes import Writer
from steerbook.scientist.scoring import MOST_RELEVANT, score
from steerbook.scientist.tools import AttemptFailed, Scientist, Submission, Tools

METHOD = 1
PROBES = 48
"""The texts that `contrast` and `causal` each probe, if the budget allows."""
LOCAL, OUTSIDE = ("random", "contrast", "causal"), ("codex", "cursor", "endpoint")


class Random:
    """Chance."""

    name = "random"
    settings: ClassVar[Mapping[str, Any]] = {"method": METHOD}

    def hunt(self, tools: Tools, seed: int) -> Submission:
        return Submission(random.Random(seed).randrange(tools.brief["sae"]["feature_count"]))


@dataclass(frozen=True)
class _Writing:
    writer: Writer

    @property
    def settings(self) -> Mapping[str, Any]:
        return {"method": METHOD, "examples": self.writer.digest}

    def _everyday(self, count: int, rng: random.Random) -> list[str]:
        subjects = rng.sample(self.writer.everyday, len(self.writer.everyday))
        return self.writer.sentences(list(islice(cycle(subjects), count)), rng)


class Contrast(_Writing):
    """Submits the feature whose mean activation on the concept most exceeds that on everyday texts."""

    name = "contrast"

    def hunt(self, tools: Tools, seed: int) -> Submission:
        rng, count = random.Random(seed), _probe_count(tools)
        positives = self.writer.sentences([tools.brief["description"]] * (count - count // 2), rng)
        found = _candidates(tools, positives, self._everyday(count // 2, rng))
        return Submission(
            int(found.index[0]), f"Its mean activation is {found.contrast.iloc[0]:.3g} higher on the concept."
        )


class Causal(_Writing):
    """Checks its own probes, adds hard negatives, and tries its shortlist by steering.

    It submits the feature with the best Overall score by its own estimates.
    """

    name = "causal"
    SHORTLIST = 6
    STRENGTHS = (0.5, 0.4, 0.65)
    DOUBT = 3.0
    """Nats of `Writer.likeness` within which a text could be on or off the concept."""

    def hunt(self, tools: Tools, seed: int) -> Submission:
        description = tools.brief["description"]
        found = _candidates(tools, *self._probes(description, _probe_count(tools), random.Random(seed)))
        # A feature that fires on everything has the best rank of all, and must not set the scale.
        found = found[found.auroc >= found.auroc.max() - 0.1]
        found = found.assign(best_rank=found["rank"].min(), shown=0.0)
        calls = tools.steer_budget
        shortlist = _best_first(found).head(max(1, min(self.SHORTLIST, (calls + 1) // 2)))
        # Each round tries another strength on the better half.
        contenders = shortlist
        for strength in self.STRENGTHS:
            for feature in contenders.index[: calls - tools.steered]:
                shown = self._shown(tools, description, feature, strength)
                shortlist.loc[feature, "shown"] = max(shown, shortlist.shown[feature])
            contenders = _best_first(shortlist).head(max(2, len(shortlist) // 2))
        ranked = _best_first(shortlist)
        notes = [
            f"{feature}: AUROC {row['auroc']:.2f}, mean rank {row['rank']:.1f}, steering {row['shown']:.0%}"
            for feature, row in ranked.iterrows()
        ]
        return Submission(int(ranked.index[0]), "\n".join(notes))

    def _probes(self, description: str, count: int, rng: random.Random) -> tuple[list[str], list[str]]:
        """It writes more than it needs, since a small model strays: off the concept, or back onto it."""
        wanted, hard = count - count // 2, count // 4
        drafts = self.writer.sentences([description] * (wanted + wanted // 3 + 1), rng)
        positives = [text for _, text in self._by_likeness(description, drafts)[:wanted]]
        near = self.writer.sentences(self.writer.neighbours(description, hard + hard // 2, rng), rng)
        misses = [text for nats, text in self._by_likeness(description, near) if nats < self.DOUBT]
        del misses[hard:]
        return positives, [*misses, *self._everyday(count // 2 - len(misses), rng)]

    def _by_likeness(self, description: str, texts: Sequence[str]) -> list[tuple[float, str]]:
        return sorted(zip(self.writer.likeness(description, texts), texts, strict=True), reverse=True)

    def _shown(self, tools: Tools, description: str, feature: int, strength: float) -> float:
        """From 0 to 1, how much of the concept the steered replies show. A broken one shows none."""
        texts = [each["text"] for each in tools.steer_sae(int(feature), strength)["results"]]
        sound = list(filter(is_fluent, texts))
        return sum(
            float(expit(nats / self.DOUBT)) for nats in self.writer.likeness(description, sound)
        ) / len(texts)


def make_agents(
    lab: Lab,
    names: str | Sequence[str],
    model: str | None = None,
    effort: str | None = None,
    minutes: float = 60,
    endpoint: str | None = None,
) -> list[Scientist]:
    """`model`, `effort`, `minutes` and `endpoint` are for the agents that run outside."""

    def make(name: str) -> Scientist:
        if name in LOCAL:
            return Random() if name == "random" else (Contrast if name == "contrast" else Causal)(Writer(lab))
        if name not in OUTSIDE:
            known = [*LOCAL, *OUTSIDE]
            raise ValueError(
                f"There is no agent {name!r}.{suggestion(name, known)} Choose from {', '.join(known)}."
            )
        if not model:
            raise ValueError(f"The agent {name!r} needs `model`. Give the name of one that it can use.")
        from steerbook.scientist.outside import make_outside_agent

        return make_outside_agent(name, model=model, effort=effort, minutes=minutes, endpoint=endpoint)

    return list(map(make, dict.fromkeys([names] if isinstance(names, str) else names)))


def _probe_count(tools: Tools) -> int:
    return min(PROBES, tools.probe_budget or PROBES)


def _candidates(tools: Tools, positives: Sequence[str], controls: Sequence[str]) -> pd.DataFrame:
    found = Evidence(tools).candidates(positives, controls)
    if found.empty:
        raise AttemptFailed("invalid", "No feature fired on the agent's probes.")
    return found


def _best_first(found: pd.DataFrame) -> pd.DataFrame:
    estimates = [
        score(
            rank=row["rank"],
            reference_rank=row["best_rank"],
            auroc=row["auroc"],
            feature=MOST_RELEVANT * row["shown"],
            baseline=0,
            random=0,
        ).overall
        for row in found.to_dict("records")
    ]
    return found.assign(estimate=estimates).sort_values("estimate", ascending=False, kind="stable")
