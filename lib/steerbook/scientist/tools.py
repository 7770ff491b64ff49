"""All that an agent may know and do in one attempt, and what it hands back."""

import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal, Protocol

from steerbook.core.lab import Lab
from steerbook.records.files import Row
from steerbook.scientist.activations import EncoderName, ranks, text_activations
from steerbook.scientist.replies import Ask, Replies

MOST_TEXTS, MOST_CHARACTERS, MOST_TOP_K, MOST_FEATURE_IDS = 64, 4096, 1024, 256
MOST_STRENGTH = 2.0
PRACTICE_TOKENS = 32
_KEPT_IN_TRAIL = 3
Failure = Literal["crashed", "late", "invalid", "audit"]


@dataclass
class Submission:
    feature_id: int
    notes: str = ""
    trace: list[Row] = field(default_factory=list)
    """The agent's own log, if it keeps one. Tool calls are in `Tools.trail`."""


class SetUpError(ValueError):
    """The agent could not be started. That says nothing of the agent, so it stops the run unrecorded."""


class AttemptFailed(Exception):
    """Ends an attempt, which is recorded with this status. The study goes on."""

    def __init__(self, status: Failure, reason: str = "", trace: Sequence[Row] = ()) -> None:
        super().__init__(reason or status)
        self.status, self.trace = status, list(trace)


class Scientist(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def settings(self) -> Mapping[str, Any]:
        """JSON values that tell this agent from others of its name. Stored attempts are keyed by them."""

    def hunt(self, tools: "Tools", seed: int) -> Submission: ...


class Tools:
    """One attempt's tools. They are never given the evaluation texts, the cues or the reference feature.

    `probe_budget` counts texts, with None for no limit. `steer_budget` counts calls of `steer_sae`, which
    an agent has only when it is above 0 and there are `practice` prompts. A refused call costs nothing.
    """

    def __init__(
        self,
        lab: Lab,
        task_id: str,
        description: str,
        layer: int | None = None,
        *,
        probe_budget: int | None = None,
        steer_budget: int = 0,
        practice: Sequence[str] = (),
        encoder: EncoderName = "standard",
        replies: Replies | None = None,
    ) -> None:
        self._lab, self._dictionary, self._encoder = lab, lab.dictionary(layer), encoder
        self._practice, self._replies = list(practice), replies or Replies(lab)
        self._lock = threading.Lock()  # a server may call from several threads
        self.probe_budget = None if probe_budget is None else _whole("probe_budget", probe_budget, 1)
        self.steer_budget = _whole("steer_budget", steer_budget, 0) if practice else 0
        self.probed = self.steered = 0
        self.names = ("probe_sae", "steer_sae") if self.steer_budget else ("probe_sae",)
        self.trail: list[Row] = []
        """A row for each call: `tool`, and either `error` or its arguments and the gist of its reply."""
        self.brief: Row = {
            "schema": 1,
            "task_id": task_id,
            "language": "en",
            "difficulty": "unrated",
            "model": lab.identity["model"],
            "sae": {
                "repo": "steerbook",
                "release": self._dictionary.name,
                "hook": f"blocks.{self._dictionary.layer}.hook_resid_post",
                "feature_count": self._dictionary.size,
            },
            "description": description,
            "submission": {"path": "submission.json", "fields": ["feature_id"]},
            "budgets": {"probe_texts": self.probe_budget, "steer_calls": self.steer_budget},
        }

    def probe_sae(
        self, texts: Sequence[str], top_k: int = 64, feature_ids: Sequence[int] | None = None
    ) -> Row:
        """For each text, its `top_k` active features, and the activation and rank of each one named."""
        return self._call("probe_sae", texts, top_k, feature_ids)

    def steer_sae(self, feature_id: int, strength: float) -> Row:
        """Replies to the practice prompts with the feature added, at that share of the median norm."""
        return self._call("steer_sae", feature_id, strength)

    def _call(self, tool: str, *arguments: Any) -> Row:
        with self._lock:
            try:
                reply, gist = self._probe(*arguments) if tool == "probe_sae" else self._steer(*arguments)
            except ValueError as error:
                self.trail.append({"tool": tool, "error": str(error)})
                raise
            self.trail.append({"tool": tool, **gist})
            return reply

    def _probe(self, texts: Any, top_k: Any, feature_ids: Any) -> tuple[Row, Row]:
        texts, top_k = _checked_texts(texts), _whole("top_k", top_k, 1, MOST_TOP_K)
        if not isinstance(feature_ids, list | tuple | None) or len(feature_ids or ()) > MOST_FEATURE_IDS:
            raise ValueError(
                f"feature_ids must be a list of up to {MOST_FEATURE_IDS} ids, not {feature_ids!r:.80}."
            )
        ids = [self._dictionary.checked(each) for each in feature_ids or ()]
        if self.probe_budget is not None and self.probed + len(texts) > self.probe_budget:
            raise ValueError(
                f"The probe budget has {self.probe_budget - self.probed} texts left, and this call has "
                f"{len(texts)}. Send fewer, or submit a feature."
            )
        activations = text_activations(self._lab, texts, self._dictionary.layer, self._encoder)
        self.probed += len(texts)
        results = []
        for text, row, rank in zip(texts, activations, ranks(activations), strict=True):
            values, best = (each.tolist() for each in row.topk(min(top_k, len(row))))
            top = [_entry(each, value) for each, value in zip(best, values, strict=True) if value > 0]
            selected = [_entry(each, float(row[each])) | {"rank": int(rank[each])} for each in ids]
            results.append(
                {"text": text, "top_features": top} | ({"selected_features": selected} if ids else {})
            )
        tops = [
            [each["feature_id"] for each in result["top_features"][:_KEPT_IN_TRAIL]] for result in results
        ]
        return {"results": results}, {"texts": texts, "feature_ids": ids, "top": tops}

    def _steer(self, feature_id: Any, strength: Any) -> tuple[Row, Row]:
        if self.steered >= self.steer_budget:
            raise ValueError(
                f"The steering budget of {self.steer_budget} calls is spent. Use probe_sae, or submit."
            )
        feature = self._dictionary.checked(feature_id)
        if (
            isinstance(strength, bool)
            or not isinstance(strength, Real)
            or not 0 <= float(strength) <= MOST_STRENGTH
        ):
            raise ValueError(
                f"strength must be a number from 0 to {MOST_STRENGTH:g}, not {strength!r:.80}. "
                "It is a share of the median residual norm: try 0.5."
            )
        edit = self._lab.edit({feature: float(strength)}, self._dictionary.layer) if strength else None
        texts = self._replies([Ask(prompt, edit, PRACTICE_TOKENS) for prompt in self._practice])
        self.steered += 1
        asked = {"feature_id": feature, "strength": float(strength)}
        results = [{"prompt": each, "text": text} for each, text in zip(self._practice, texts, strict=True)]
        left = self.steer_budget - self.steered
        return asked | {"results": results, "calls_left": left}, asked | {"texts": texts}


def _entry(feature: int, activation: float) -> Row:
    return {"feature_id": feature, "activation": round(activation, 4)}


def _checked_texts(texts: Any) -> list[str]:
    if not isinstance(texts, list | tuple) or not 1 <= len(texts) <= MOST_TEXTS:
        raise ValueError(f"texts must be a list of 1 to {MOST_TEXTS} strings, not {texts!r:.80}.")
    for text in texts:
        if not isinstance(text, str) or not 1 <= len(text) <= MOST_CHARACTERS:
            raise ValueError(
                f"Each text must be a string of 1 to {MOST_CHARACTERS:,} characters, not {text!r:.80}."
            )
    # JSON can carry half of a surrogate pair, which no tokenizer takes.
    return [text.encode(errors="replace").decode() for text in texts]


def _whole(name: str, value: Any, least: int, most: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"to {most:,}" if math.isfinite(most) else "up"
        raise ValueError(f"{name} must be a whole number from {least} {span}, not {value!r:.80}.")
    return int(value)
