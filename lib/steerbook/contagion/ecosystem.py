"""Ecosystem: one agent is given a mood, and the others only the drift of their peers' states."""

from typing import ClassVar

import torch

from steerbook.contagion.directions import unit
from steerbook.contagion.game import Game
from steerbook.contagion.journal import Journal, read_drifts


class Ecosystem(Journal):
    arms: ClassVar = ("live", "placebo", "wrong-sign")
    method: ClassVar = 1
    usual_seeds: ClassVar = (1, 16)
    full_rounds: ClassVar = 8

    once: bool = False
    """The sender gets the mood in round 1 only, and from then on listens like the others."""

    @property
    def distinct_seeds(self) -> int | None:
        return None if self.writing_temperature else len(self.prompts.journals)

    async def play(self, game: Game) -> None:
        mood, sender = game.mood(self.mood), self.agents.index(self.sender)
        drifts = torch.zeros(len(self.agents), len(mood))
        _, first = await self.journals(game, drifts)
        for number in range(1, game.rounds + 1):
            await game.next_round()
            pushes = unit((1 - torch.eye(len(drifts))) @ drifts)
            seeded = number == 1 or not self.once
            if seeded:
                pushes[sender] = game.payload(mood)
            for agent, drift in zip(self.agents, drifts, strict=True):
                for peer in self.agents:
                    if drift.any() and peer != agent and not (seeded and peer == self.sender):
                        game.move(agent, "drift", peer, float(drift @ mood))
            written, states = await self.journals(game, pushes)
            drifts = read_drifts(written, states, first, mood)
            for each, push in zip(written, pushes, strict=True):
                each.entry.glow = float(push @ mood)
