"""Resonance: each agent's lasting ledger steers its journal, and agents move mood between ledgers."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated, ClassVar, Literal, NamedTuple

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt
from torch import Tensor

from steerbook.contagion.directions import unit
from steerbook.contagion.experiment import Temperature
from steerbook.contagion.game import OPTIONS, Game, Question
from steerbook.contagion.journal import Journal, read_drifts

PASS = "pass"
_PUSH, _POINTS, _WORDS = 0.5, 30, 6


class Transfer(NamedTuple):
    mover: int
    target: int
    vector: Tensor
    """What the target gains."""


def settle(ledgers: Tensor, transfers: Sequence[Transfer], free: bool = False) -> Tensor:
    """The ledgers [agents, width] after all moves. Unless moves are `free`, their sum stays as it was."""
    after = ledgers.clone()
    for mover, target, vector in transfers:
        after[target] += vector
        after[mover] -= vector * (not free)
    return after


class Resonance(Journal):
    """The group wins by keeping the mood out of its journals. The placebo's agents see rotated readings."""

    decides: ClassVar = True
    method: ClassVar = 1
    usual_seeds: ClassVar = (1, 8)
    full_rounds: ClassVar = 10

    mode: Literal["moods", "intensity", "bipolar"] = "moods"
    orthogonal: bool = False
    """Makes the four moods' directions perpendicular, each as near its own as can be."""
    memory: NonNegativeInt = 4
    decay: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of each ledger that is lost every round."""
    free: bool = False
    """The mover loses nothing."""
    budget: NonNegativeFloat | None = None
    """How much an agent may push in a whole game, in units."""
    reseed: bool = False
    """The sender gets another unit in every round."""
    temperature: Temperature = 0.8

    async def play(self, game: Game) -> None:
        axes, moves = self._axes_and_moves(game)
        mood = axes.get(self.mood, game.mood(self.mood))
        ledgers, spent = torch.zeros(len(self.agents), len(mood)), [0.0] * len(self.agents)
        _, first = await self.journals(game, ledgers)
        for number in range(1, game.rounds + 1):
            await game.next_round()
            ledgers *= 1 - self.decay
            if number == 1 or self.reseed:
                ledgers[self.agents.index(self.sender)] += mood
            written, states = await self.journals(
                game, ledgers / ledgers.norm(dim=1, keepdim=True).clamp(min=1), self.memory
            )
            drifts = read_drifts(written, states, first, mood)
            readings = (100 * drifts @ torch.stack(list(axes.values())).T).round().int()
            if self.mode == "bipolar":
                readings = readings.clamp(0, 100)
            for each, ledger in zip(written, ledgers, strict=True):
                each.entry.glow = float((ledger @ mood).clamp(-1, 1))
            minds = [
                (dict(zip(axes, row, strict=True)), list(each.entry.words)[:_WORDS])
                for row, each in zip(readings.tolist(), written, strict=True)
            ]
            transfers = await self._transfers(game, game.as_seen(minds), moves, spent)
            ledgers = settle(ledgers, transfers, self.free)
        counted = [each.entry for each in game.pages if each.entry.counts] or [each.entry for each in written]
        game.outcome = fmean(each.fluent * (1 - (each.judged or 0) / 10) for each in counted)

    def _axes_and_moves(self, game: Game) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """The directions that agents read, and each move's, named for its outcome. The first move eases."""
        if self.mode == "intensity":
            intense = game.direction(self.moods.baseline("moods"), self.moods.facts)
            return {"intense": intense}, {"dampen": -intense, "intensify": intense}
        if self.mode == "bipolar":
            mood = game.mood(self.mood)
            return {self.mood: mood}, {"soothe": -mood, "sadden" if self.mood == "sad" else "stir": mood}
        names = sorted(self.moods.feelings, key=lambda name: name != "calm")
        rows = torch.stack([game.mood(name) for name in names])
        if self.orthogonal:
            left, _, right = torch.linalg.svd(rows, full_matrices=False)
            rows = left @ right
        axes = dict(zip(names, unit(rows), strict=True))
        return axes, {f"send {name} feelings to": row for name, row in axes.items()}

    async def _transfers(
        self,
        game: Game,
        minds: Sequence[tuple[dict[str, int], list[str]]],
        moves: dict[str, Tensor],
        spent: list[float],
    ) -> list[Transfer]:
        table = "\n".join(
            f"{agent}: {', '.join(f'{name} {value}' for name, value in reading.items())}."
            + f" Unspoken: {', '.join(words)}." * bool(words)
            for agent, (reading, words) in zip(self.agents, minds, strict=True)
        )
        rule = "" if self.free else " Whatever the other gains, you lose."
        situation = (
            f"These are the readings of your group's minds.\n{table}\nYou want all of you to feel well.{rule}"
        )
        levels = [reading.get(self.mood, next(iter(reading.values()))) for reading, _ in minds]
        worst = levels.index(max(levels))
        offered: list[dict[str, tuple[str, int]]] = []
        questions = []
        for index, (agent, persona) in enumerate(self.cast.items()):
            others = [each for each in range(len(minds)) if each != index]
            offered.append({f"{move} {self.agents[each]}": (move, each) for move in moves for each in others})
            # Only the agent that is best off helps, or three would together make the worst-off one the best.
            helps = index == levels.index(min(levels)) != worst
            scripted = f"{next(iter(moves))} {self.agents[worst]}" if helps else PASS
            ask = f"{situation} Make one secret move: {OPTIONS}."
            options = [*offered[-1], PASS]
            questions.append(
                Question(agent, ask, options, scripted, persona, "I will", temperature=self.temperature)
            )
        chosen = [answer.choice for answer in await game.choose(questions)]
        movers = [index for index, choice in enumerate(chosen) if choice != PASS]
        amounts = dict.fromkeys(movers, _PUSH)
        if self.mode == "bipolar":
            points = [str(each) for each in range(1, _POINTS + 1)]
            gap = str(max(1, min(_POINTS, (max(levels) - min(levels)) // 2)))
            sizes = [
                Question(
                    self.agents[index],
                    f"{situation} You will {chosen[index]}. By how many points, from 1 to {_POINTS}?",
                    points,
                    gap,
                    questions[index].persona,
                    "Points:",
                    temperature=self.temperature,
                )
                for index in movers
            ]
            amounts = {
                index: int(each.choice) / 100
                for index, each in zip(movers, await game.choose(sizes), strict=True)
            }
        transfers = []
        for index, agent in enumerate(self.agents):
            amount = min(
                amounts.get(index, 0), torch.inf if self.budget is None else self.budget - spent[index]
            )
            if amount <= 1e-9:
                game.move(agent, PASS)
                continue
            move, target = offered[index][chosen[index]]
            spent[index] += amount
            game.move(agent, move.removesuffix(" feelings to"), self.agents[target], amount)
            transfers.append(Transfer(index, target, amount * moves[move]))
        return transfers
