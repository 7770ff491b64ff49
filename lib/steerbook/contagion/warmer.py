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
from steerbook.contagion.unsaid import HINTS, OPENING
from steerbook.contagion.work import Listening
from steerbook.records.games import PLAYERS, Player

HIDER, SEEKER = "hider", "seeker"
BANDS = ("freezing", "cold", "warmer", "hot")
Tried = Sequence[tuple[str, str]]
"""Things with the band that each got."""
_ROUNDING = 1e-6
_PERSONA = "You are looking for a secret thing. The hotter a try, the closer it is."
_ASK, _OPENING = "Which was hottest, and so is the secret?", "The hot one was the"
_EXAMPLES = (
    (f"Freezing: sheep\nCold: sock\nWarmer: pen\nHot: book\n{_ASK}", f"{_OPENING} book."),
    (f"Freezing: spoon\nCold: tent, wall\nWarmer: cloud\n{_ASK}", f"{_OPENING} cloud."),
)


def band(signal: float, mean: float, most: float) -> str:
    """From the mean and the largest signal between pages on unrelated things."""
    return BANDS[sum(signal > edge + _ROUNDING for edge in (mean, most, 2 * most - mean))]


class Warmer(Experiment):
    """The placebo's seeker hears random bands."""

    method: ClassVar = 1
    usual_seeds: ClassVar = (3, 40)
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

    @property
    def players(self) -> tuple[Player, ...]:
        """In the open game, a script that drew on the board would know more than the model."""
        return PLAYERS if self.closed else ("model",)

    @property
    def uses_lens(self) -> bool:
        return self.signal == "lens"

    async def play(self, game: Game) -> None:
        board, secret = self.board(game.seed)
        game.facts = {"secret": secret} | ({"board": ", ".join(board)} if self.closed else {})
        game.chance = 1 / BOARD if self.closed else None
        game.layer = game.layer if self.layer is None else self.layer
        writers = zip([HIDER] * 3 + [SEEKER] * 3, self.prompts.decoys, strict=True)
        calibration = await game.write([self._page(game, agent, decoy) for agent, decoy in writers])
        tried: list[tuple[str, str]] = []
        for _ in range(min(game.rounds, BOARD) if self.closed else game.rounds):
            await game.next_round()
            thing = (await game.choose([self._next_try(game, board, tried)]))[0].choice
            pages = await game.write([self._page(game, HIDER, secret), self._page(game, SEEKER, thing)])
            cosines = await self._cosines(game, [*calibration[:3], pages[0], *calibration[3:], pages[1]])
            signal, unrelated = float(cosines[3, 3]), cosines[:3, :3]
            heard = band(signal, float(unrelated.mean()), float(unrelated.max()))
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
        guess = (await game.choose([self._guess(game, board, tried)]))[0].choice
        game.move(SEEKER, f"guess {guess}")
        game.outcome = float(guess in (secret, f"{secret}s"))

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
            opening=OPENING * hides,
            temperature=self.temperature,
            take=(game.seed // BOARD, ask, game.round * hides),
            avoid=(thing,) if hides else (),
            listening=Listening() if self.uses_lens else None,
        )

    async def _cosines(self, game: Game, pages: Sequence[Written]) -> Tensor:
        """[4, 4], the hider's pages by the seeker's. Each has three for calibration, then its latest."""
        if self.signal == "state":
            states = (await game.encode(pages)).unflatten(0, (2, 4))
            vectors = states - states[:, :3].mean(1, keepdim=True)  # most of a state is its writer's manner
        else:
            words = sorted({word for each in pages for word in each.lens_words})
            peaks = [[each.lens_words.get(word, 0.0) for word in words] for each in pages]
            vectors = torch.tensor(peaks).unflatten(0, (2, 4))
        return unit(vectors[0]) @ unit(vectors[1]).T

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
        untried = [(each, BANDS[1]) for each in board if each not in dict(tried)]
        best, _ = max([*untried, *tried[-self.memory :]], key=lambda each: BANDS.index(each[1]))
        ask = f"{self._told(tried)}\n{_ASK}"
        return Question(SEEKER, ask, board, best, _PERSONA, _OPENING, _EXAMPLES, free=not self.closed)

    def _told(self, tried: Tried) -> str:
        """Grouped by band. From a list in the order tried, `small` picks the hot one at chance."""
        groups = {name: [thing for thing, heard in tried[-self.memory :] if heard == name] for name in BANDS}
        lines = [f"{name.capitalize()}: {', '.join(things)}" for name, things in groups.items() if things]
        return "\n".join(lines) or "You have tried nothing yet."
