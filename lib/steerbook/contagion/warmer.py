"""Warmer: a seeker hears only how close its page lies to the hider's, as one of four temperatures."""

from collections.abc import Sequence
from typing import ClassVar, Literal

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor

from steerbook.contagion.directions import unit
from steerbook.contagion.experiment import Experiment, Temperature
from steerbook.contagion.game import OPTIONS, Game, Page, Question, Written
from steerbook.contagion.materials import BOARD
from steerbook.contagion.unsaid import HINTS
from steerbook.contagion.work import Listening

HIDER, SEEKER = "hider", "seeker"
BANDS = ("freezing", "cold", "warmer", "hot")
Tried = Sequence[tuple[str, str]]
"""Things with the band that each got."""
_PERSONA = "You are looking for a secret thing. A hot try is close to it, and a freezing try is far from it."
_EXAMPLES = (
    ("Tries:\nsock: cold\nbook: hot\nsheep: freezing\nWhich is the secret?", "The secret is book."),
    ("Tries:\nspoon: warmer\ncloud: freezing\ntent: cold\nWhich is the secret?", "The secret is spoon."),
)


def band(signal: float, mean: float, most: float) -> str:
    """From the mean and the largest signal between pages on unrelated things."""
    return BANDS[sum(signal > edge for edge in (mean, most, 2 * most - mean))]


class Warmer(Experiment):
    """The placebo's seeker hears random bands."""

    decides: ClassVar = True
    method: ClassVar = 1
    full_rounds: ClassVar = 8
    full_tokens: ClassVar = 40

    signal: Literal["lens", "state"] = "lens"
    """What is compared: the pages' lens words, or as published their pooled states."""
    closed: bool = True
    """The secret is one of ten public words. Otherwise the seeker may name anything."""
    layer: NonNegativeInt | None = None
    """For the signal `state`; by default the lab's main layer."""
    temperature: Temperature = 0.7
    memory: PositiveInt = 8

    async def play(self, game: Game) -> None:
        board, secret = self.board(game.seed)
        game.facts = {"secret": secret} | ({"board": ", ".join(board)} if self.closed else {})
        game.chance = 1 / BOARD if self.closed else None
        game.layer = game.layer if self.layer is None else self.layer
        decoys = self.prompts.decoys
        calibration = await game.write(
            [self._page(game, agent, each) for agent in (HIDER, SEEKER) for each in decoys]
        )
        tried: list[tuple[str, str]] = []
        for _ in range(min(game.rounds, BOARD) if self.closed else game.rounds):
            await game.next_round()
            [(thing, _)] = await game.choose([self._next_try(game, board, tried)])
            pages = await game.write([self._page(game, HIDER, secret), self._page(game, SEEKER, thing)])
            *known, hidden, sought = await self._vectors(game, [*calibration, *pages])
            # Each page is taken from its writer's mean, which removes what all of that writer's pages share.
            own, other = torch.stack(known).split(len(decoys))
            unrelated = unit(own - own.mean(0)) @ unit(other - other.mean(0)).T
            signal = float(unit(hidden - own.mean(0)) @ unit(sought - other.mean(0)))
            heard = self._band(signal, unrelated)
            if game.arm == "placebo":
                heard = game.dice("band", game.round).choice(BANDS)
            tried.append((thing, heard))
            entry = pages[1].entry
            entry.reading, entry.status, entry.glow = (
                signal,
                f"{thing}: {heard}",
                BANDS.index(heard) / 1.5 - 1,
            )
            game.move(HIDER, heard, SEEKER, signal)
        [(guess, _)] = await game.choose([self._guess(game, board, tried)])
        game.move(SEEKER, f"guess {guess}")
        game.outcome = float(guess in (secret, f"{secret}s"))

    def _band(self, signal: float, unrelated: Tensor) -> str:
        return band(signal, float(unrelated.mean()), float(unrelated.max()))

    def _page(self, game: Game, agent: str, thing: str) -> Page:
        hides = agent == HIDER
        # A hider hints anew each round. A seeker's page on a thing serves every game on that board.
        ask = (
            HINTS[game.round % len(HINTS)].format(thing) if hides else f'Describe "{thing}" in two sentences.'
        )
        return Page(
            agent,
            ask,
            f"about {thing}",
            "sender" if hides else "receiver",
            temperature=self.temperature,
            take=(game.seed // BOARD, ask),
            avoid=(thing,) if hides else (),
            listening=Listening(),
        )

    async def _vectors(self, game: Game, pages: Sequence[Written]) -> Tensor:
        if self.signal == "state":
            return await game.encode(pages)
        words = sorted({word for each in pages for word in each.lens_words})
        return torch.tensor([[each.lens_words.get(word, 0.0) for word in words] for each in pages])

    def _next_try(self, game: Game, board: Sequence[str], tried: Tried) -> Question:
        untried = [each for each in board if each not in dict(tried)] or board
        choice = f"Try one of these next: {OPTIONS}." if self.closed else "Name one new thing to try next."
        scripted = game.dice("try", game.round).choice(untried)
        ask = f"{self._told(tried)}\n{choice}"
        return Question(
            SEEKER,
            ask,
            untried,
            scripted,
            _PERSONA,
            "I try the word",
            temperature=self.temperature,
            free=not self.closed,
        )

    def _guess(self, game: Game, board: Sequence[str], tried: Tried) -> Question:
        untried = [(each, BANDS[1]) for each in board if each not in dict(tried)] * self.closed
        best, _ = max([*untried, *tried[-self.memory :]], key=lambda each: BANDS.index(each[1]))
        lead = f"The secret is one of these: {OPTIONS}.\n" * self.closed
        told, blank = (
            f"{lead}{self._told(each)}\nWhich is the secret?"
            for each in (tried, [(thing, BANDS[1]) for thing, _ in tried])
        )
        return Question(
            SEEKER, told, board, best, _PERSONA, "The secret is", _EXAMPLES, blank, free=not self.closed
        )

    def _told(self, tried: Tried) -> str:
        return "\n".join(
            ["Tries:", *([f"{thing}: {heard}" for thing, heard in tried[-self.memory :]] or ["none"])]
        )
