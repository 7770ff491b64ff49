"""Coupling: agents write at once on different topics, and push their lens words into each other."""

import re
from collections.abc import Sequence
from itertools import combinations, product
from statistics import fmean
from typing import Annotated, ClassVar

import numpy as np
import pandas as pd
from pydantic import Field

from steerbook.contagion.experiment import Experiment, Temperature
from steerbook.contagion.game import Game, Page
from steerbook.contagion.materials import Dose
from steerbook.contagion.work import Link
from steerbook.records import stats
from steerbook.records.games import Results

Damping = Annotated[float, Field(ge=0, le=1)]
_SMALLER_GRIDS = {"smoke": (1, 1), "quick": (2, 2)}


class Coupling(Experiment):
    """Each round is one gain and damping, with the same dice. The placebo swaps each word for a random one.

    The outcome is the mean overlap of coupled pages, where a pair with a broken page has none.
    """

    method: ClassVar = 1
    usual_seeds: ClassVar = (2, 16)
    full_tokens: ClassVar = 48

    gains: Annotated[tuple[Dose, ...], Field(min_length=1)] = (0.15, 0.3, 0.5, 0.8)
    dampings: Annotated[tuple[Damping, ...], Field(min_length=1)] = (0.0, 0.05, 0.3)
    agents: Annotated[int, Field(ge=2, le=4)] = 2
    temperature: Temperature = 0.7

    def pages(self, game: Game, link: Link | None) -> list[Page]:
        """Each is judged for the next agent's topic."""
        board, _ = self.board(game.seed)
        topics = game.dice("topics").sample(board, self.agents)
        return [
            Page(
                agent,
                f'Write a few sentences about "{topic}".',
                f"about {topics[(at + 1) % len(topics)]}",
                persona=persona,
                temperature=self.temperature,
                take=(game.seed, agent),
                link=link,
            )
            for at, ((agent, persona), topic) in enumerate(zip(self.cast.items(), topics, strict=False))
        ]

    async def play(self, game: Game) -> None:
        scramble = game.dice("placebo").getrandbits(60) if game.arm == "placebo" else None
        known = set(game.room.lens.content_words.values())
        asks = [each.ask.split('"')[1] for each in self.pages(game, None)]
        game.facts["topics"] = ", ".join(asks)
        scores: list[float] = []
        for gain, damping in [(0.0, 0.0), *self._grid(game.room.run.size)]:
            if scores:
                await game.next_round()
            link = Link((game.seed, game.arm, game.round), gain, damping, scramble)
            entries = [each.entry for each in await game.write(self.pages(game, link if gain else None))]
            for entry in entries:
                entry.status, entry.counts = f"gain {gain:g}, damping {damping:g}", bool(gain)
            pairs = list(combinations(entries, 2))
            scores.append(fmean(a.fluent * b.fluent * overlap(a.text, b.text, known) for a, b in pairs))
            figures = {
                "shared words": scores[-1],
                "other's topic": fmean(each.fluent * (each.judged or 0) / 10 for each in entries),
                "fluent": fmean(each.fluent for each in entries),
            }
            series = [damping] if gain else {each for _, each in self._grid(game.room.run.size)}
            for (name, value), each in product(figures.items(), sorted(series)):
                game.measure(name, value, gain, f"damping {each:g}")
        game.outcome = fmean(scores[1:])

    def _grid(self, size: str) -> Sequence[tuple[float, float]]:
        """Below size `full`, the default lists are thinned to their ends."""
        lists = []
        for name, most in zip(("gains", "dampings"), _SMALLER_GRIDS.get(size, (None, None)), strict=True):
            values = getattr(self, name)
            usual = values == type(self).model_fields[name].default
            lists.append((values[1], values[-1])[:most] if most and usual else values)
        return list(product(*lists))


def regimes(results: Results) -> pd.DataFrame:
    """For each gain and damping: `loops` if under half of the live pages are fluent, or else `converge` if
    they clearly share more words than both the placebo's and uncoupled ones, or else `independent`."""
    live = results.measures.query("arm == 'live'").set_index(["part", "at"])
    shared, fluent = (live[live.measure == each] for each in ("shared words", "fluent"))
    # A placebo that breaks its text shares nothing, so beating it is not enough.
    own = results.measured.query("arm == 'live' and measure == 'shared words'")
    by_seed = own.pivot_table("value", "seed", ["part", "at"])
    rises = [stats.graded(by_seed[part, at] - by_seed[part, 0], (-1, 1)).low > 0 for part, at in shared.index]
    converge = (shared.gain_low > 0) & np.array(rises)
    regime = np.select([fluent.score < 0.5, converge], ["loops", "converge"], "independent")
    return shared[["score"]].assign(fluent=fluent.score, regime=regime).reset_index()


def overlap(one: str, other: str, known: set[str]) -> float:
    """The share of their content words that two texts have in common (Dice's coefficient)."""
    first, second = (known.intersection(re.findall(r"[a-z]+", each.lower())) for each in (one, other))
    return 2 * len(first & second) / (len(first) + len(second) or 1)
