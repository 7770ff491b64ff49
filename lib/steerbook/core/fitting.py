"""Fits an edit at one layer, so that the model gives the right reply to each of many decisions.

With p the chance of writing a right reply, a decision's loss is log(1 - log p). It teaches the reply's format
too, and the outer log keeps decisions that are beyond the model from drowning those that can be fixed.
Decisions that the model already gets right stay in: they are the retain set.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import normalize

from steerbook.core.edits import ENDLESS, Edit, Gate, Part, Positions
from steerbook.core.lab import Lab
from steerbook.core.prompts import Chat
from steerbook.core.upper_half import Placed
from steerbook.records.files import Row
from steerbook.records.progress import progress

METHOD = 1
MOST_FEATURES = 32
_STATES_SAMPLED = 20_000
Spans = Mapping[str, Positions]


@dataclass(frozen=True)
class Decision:
    messages: Chat
    right: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    """The other replies on offer. They serve to judge an edit, not to fit it."""
    task: str = ""
    category: str = ""
    spans: Spans = field(default_factory=dict)
    """Named pieces of the prompt, for `fit_vectors`."""


@dataclass(frozen=True)
class Budget:
    epochs: float = 2.0
    tasks_a_step: int = 2
    learning_rate: float = 0.05
    """In doses, which are shares of the median residual norm."""
    gate_rate: float = 0.03
    direction_rate: float = 0.2
    penalty: float = 0.1
    """Times the mean squared size of the edit, in doses."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.epochs > 0:
            raise ValueError(f"epochs={self.epochs} fits nothing. Give more than 0.")


class Fitter:
    """Reads the decisions up to `layer` once, and then fits any number of edits to them."""

    def __init__(self, lab: Lab, decisions: Sequence[Decision], layer: int | None = None) -> None:
        if not decisions:
            raise ValueError("There is no decision to fit on. Give some, or more tasks.")
        self.lab, self.decisions = lab, decisions
        self.layer = lab.layer if layer is None else layer
        lab.encoder.checked_layers([self.layer])
        prompts, right = [each.messages for each in decisions], [each.right for each in decisions]
        requests, _, tokens = lab.scoring(prompts, right, None, chat=True, end=True)
        self._upper = lab.engine.upper_half([each.tokens for each in requests], tokens, self.layer)
        self._scale = lab.median_norm(self.layer)
        states = self._upper.states
        self._states = states[1 :: math.ceil(len(states) / _STATES_SAMPLED)].float().cpu()
        unit = normalize(self._states, dim=1)
        self._mean = unit.mean(0)
        # A few directions hold most of the variance. Evening them out lets a short fit reach the others,
        # and the mean variance, added to all, keeps the faintest from being blown up.
        variances, axes = torch.linalg.eigh(torch.cov(unit.T, correction=0))
        self._whiten = axes / (variances + variances.mean() + 1e-12).sqrt() @ axes.T

    def fit_vectors(self, spans: Sequence[Spans], budget: Budget) -> tuple[dict[str, Tensor], list[Row]]:
        """A constant vector for each name in `spans`, which has an entry a decision, and the curve."""
        names = sorted({name for each in spans for name in each})
        doses = {name: torch.zeros(self.lab.width, requires_grad=True) for name in names}
        blanks = {name: torch.zeros(self.lab.width) for name in names}
        covered = [
            self.lab.encoder.request(each.messages, span_edit(named, blanks, self.layer), True).placed
            for each, named in zip(self.decisions, spans, strict=True)
        ]

        def build(rows: Sequence[int]) -> tuple[dict[int, Placed], Tensor]:
            parts = {name: Part(each * self._scale, (self.layer,), "all") for name, each in doses.items()}
            placed = {
                row: tuple(
                    (parts[name], positions)
                    for name, (_, positions) in zip(spans[row], covered[row], strict=True)
                )
                for row in rows
            }
            return placed, torch.stack(list(doses.values())).square().sum(1).mean()

        rate = budget.learning_rate / self.lab.width**0.5
        curve = self._descend(build, dict.fromkeys(doses.values(), rate), budget)
        return {name: each.detach() * self._scale for name, each in doses.items()}, curve

    def fit_dense(self, budget: Budget, count: int = MOST_FEATURES) -> tuple[Part, list[Row]]:
        """A gate on `count` directions that are free to point anywhere."""
        start = torch.randn(count, self.lab.width, generator=torch.Generator().manual_seed(budget.seed))
        return self._fit_gate(normalize(start, dim=1).requires_grad_(), None, budget)

    def fit_features(
        self, dense: Part, directions: Tensor, budget: Budget, count: int = MOST_FEATURES
    ) -> tuple[list[int], Part, list[Row]]:
        """A gate on the `count` of an SAE's unit `directions` that best rebuild what `dense` does."""
        assert dense.gate
        features = pursue(dense.shift(self._states), directions, count)
        chosen = directions[features]
        # Least squares turns doses of the dense directions into doses of the features.
        mixing = (dense.vector / self._scale @ torch.linalg.pinv(chosen)).T
        start = Gate(mixing @ dense.gate.weights, mixing @ dense.gate.biases)
        return features, *self._fit_gate(chosen, start, budget)

    def refit(self, part: Part, budget: Budget) -> tuple[Part, list[Row]]:
        """Goes on from a gated part. Its directions stay."""
        return self._fit_gate(normalize(part.vector, dim=1), part.gate, budget)

    def typical_doses(self, part: Part) -> Tensor:
        """The root mean square dose of each of a gated part's directions, over the decisions' tokens."""
        assert part.gate
        return part.gate.doses(self._states).square().mean(0).sqrt()

    def _fit_gate(self, directions: Tensor, start: Gate | None, budget: Budget) -> tuple[Part, list[Row]]:
        start = start or Gate(torch.zeros(directions.shape), torch.zeros(len(directions)))
        weights = torch.zeros_like(start.weights, requires_grad=True)
        biases = torch.zeros_like(start.biases, requires_grad=True)

        def part() -> Part:
            plain = weights @ self._whiten
            gate = Gate(start.weights + plain, start.biases + biases - plain @ self._mean)
            return Part(normalize(directions, dim=1) * self._scale, (self.layer,), "all", gate=gate)

        def build(rows: Sequence[int]) -> tuple[dict[int, Placed], Tensor]:
            current = part()
            size = (current.shift(self._states[::20]) / self._scale).square().sum(1).mean()
            return dict.fromkeys(rows, ((current, range(ENDLESS)),)), size

        # Adam moves each number by about its rate, and these factors make that a like change in the dose.
        per_dose = budget.learning_rate / len(directions) ** 0.5
        rates = {biases: per_dose, weights: per_dose * budget.gate_rate}
        if directions.requires_grad:
            rates[directions] = budget.direction_rate / self.lab.width**0.5
        curve = self._descend(build, rates, budget)
        with torch.no_grad():
            return part(), curve

    def _descend(
        self,
        build: Callable[[Sequence[int]], tuple[dict[int, Placed], Tensor]],
        rates: Mapping[Tensor, float],
        budget: Budget,
    ) -> list[Row]:
        batches = _batches(self.decisions, budget)
        optimiser = torch.optim.Adam(
            [{"params": [tensor], "lr": rate} for tensor, rate in rates.items()], betas=(0.8, 0.99)
        )
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 5, 1, 1.5 * (1 - step / len(batches)))
        )
        curve = []
        for step, [rows] in enumerate(progress(batches, 1, "steps")):
            with torch.enable_grad():
                placed, size = build(rows)
                scores = self._upper.scores(placed)
                right = [torch.stack([each.sum() for each in row]).logsumexp(0) for row in scores]
                loss = torch.log1p(-torch.stack(right)).mean()
                optimiser.zero_grad()
                (loss + budget.penalty * size).backward()
            optimiser.step()
            schedule.step()
            curve.append({"step": step, "loss": round(loss.item(), 4), "size": round(size.item() ** 0.5, 4)})
        return curve


def span_edit(spans: Spans, vectors: Mapping[str, Tensor], layer: int) -> Edit:
    """Each vector on the span of that name."""
    return sum((Edit(vectors[name], layer, where) for name, where in spans.items()), Edit.of([]))


def pursue(shifts: Tensor, directions: Tensor, count: int) -> list[int]:
    """Simultaneous matching pursuit: the rows of `directions` that, one by one, explain most of `shifts`."""
    _, sizes, axes = torch.linalg.svd(shifts, full_matrices=False)
    left = sizes[:MOST_FEATURES, None] * axes[:MOST_FEATURES]  # the same sums of squares in few rows
    unexplained = directions
    chosen: list[int] = []
    for _ in range(min(count, *directions.shape)):
        gains = (left @ unexplained.T).square().sum(0) / unexplained.square().sum(1).clamp(min=0.1)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        axis = normalize(unexplained[chosen[-1]], dim=0)
        left, unexplained = (each - (each @ axis)[:, None] * axis for each in (left, unexplained))
    return chosen


def _batches(decisions: Sequence[Decision], budget: Budget) -> list[list[int]]:
    """The decisions of a task stay together, since they share most of their tokens."""
    by_task: dict[str, list[int]] = defaultdict(list)
    for row, decision in enumerate(decisions):
        by_task[decision.task or str(row)].append(row)
    rng, tasks = random.Random(budget.seed), list(by_task.values())
    order = [task for _ in range(math.ceil(budget.epochs)) for task in rng.sample(tasks, len(tasks))]
    order = order[: math.ceil(budget.epochs * len(tasks))]
    starts = range(0, len(order), budget.tasks_a_step)
    return [[row for task in order[start : start + budget.tasks_a_step] for row in task] for start in starts]
