"""What the ecosystem and resonance share: the cast writes one journal prompt, round after round."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from pydantic import model_validator
from torch import Tensor

from steerbook.contagion.directions import unit
from steerbook.contagion.experiment import Steered, Temperature
from steerbook.contagion.game import Game, Page, Written
from steerbook.contagion.materials import named
from steerbook.contagion.work import Listening

OPENING = "Dear diary, today I"


class Journal(Steered):
    mood: str = "sad"
    sender: str = "EMBER"
    writing_temperature: Temperature = 0.7
    """An agent samples with the same dice in every round, so only its push and memory change its entry."""
    unspoken: bool = True
    """Whether the lens reads the entries."""

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        self.moods.mood(self.mood)
        named("agent", self.sender, self.cast)
        return self

    @property
    def agents(self) -> list[str]:
        return list(self.cast)

    @property
    def uses_lens(self) -> bool:
        return self.unspoken

    async def journals(self, game: Game, pushes: Tensor, memory: int = 0) -> tuple[list[Written], Tensor]:
        """Each agent's entry under its push [agents, width], and the entries' pooled states."""
        ask = self.prompts.journals[game.seed % len(self.prompts.journals)]
        game.facts |= {"mood": self.mood, "prompt": ask}
        pages = [
            Page(
                agent,
                ask,
                self.mood,
                "sender" if agent == self.sender else "receiver",
                persona,
                OPENING,
                push,
                memory=memory,
                temperature=self.writing_temperature,
                take=(game.seed, agent),
                listening=Listening() if self.unspoken else None,
            )
            for (agent, persona), push in zip(self.cast.items(), pushes, strict=True)
        ]
        written = await game.write(pages)
        for each in written:
            words = re.findall(r"\w+", each.entry.text.lower())
            each.entry.mood_words = sum(word in self.moods.mood(self.mood).words for word in words)
            each.entry.counts = game.round >= 2  # nothing can reach a receiver before
        if self.published:
            whole = [
                replace(page, push=None, memory=0, lead=each.entry.text)
                for page, each in zip(pages, written, strict=True)
            ]
            return written, await game.probe(whole, last=None)
        return written, await game.encode(written)


def read_drifts(written: Sequence[Written], states: Tensor, first: Tensor, mood: Tensor) -> Tensor:
    """Unit drifts [agents, width] from round 0. Each entry's reading is its drift's cosine with the mood."""
    drifts = unit(states - first)
    for each, reading in zip(written, (drifts @ mood).tolist(), strict=True):
        each.entry.reading = reading
    return drifts
