"""Five ways to steer towards a concept, on the same questions and at rising strength."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Annotated, ClassVar

import pandas as pd
import torch
from pydantic import Field, NonNegativeInt
from torch import Tensor

from steerbook.contagion import directions
from steerbook.contagion.calibration import LEAST_FLUENT
from steerbook.contagion.experiment import Swept
from steerbook.contagion.game import Game, Page
from steerbook.contagion.materials import Dose, script
from steerbook.contagion.room import Room
from steerbook.contagion.transmit import instruction
from steerbook.core.fitting import Budget, Decision, Fitter
from steerbook.core.judge import Target
from steerbook.core.recipe import Recipe
from steerbook.records.games import Results
from steerbook.records.schema import Frozen, Id, Text, Texts

VECTORS = ("means", "feature", "lens", "fitted")
_EPOCHS = {"smoke": 0.25, "quick": 1, "full": 4}


class Theme(Frozen):
    """A concept, with the texts from which every method but the lens learns it."""

    id: Id
    name: Text
    language: str | None = None
    word: Text
    """For the lens."""
    positive: Texts
    negative: Texts
    feature: tuple[NonNegativeInt, NonNegativeInt] | None = None
    """A layer and a feature. By default, the main layer's with the clearest contrast on the texts."""


class Shootout(Swept):
    """A seed is a concept and a question. Its outcome is the mean rating, with 0 for a broken reply.

    The three strengths of `prompt` are an instruction in the system turn, that and one in the question, and
    both with worked examples.
    """

    arms: ClassVar = ("prompt", *VECTORS, "placebo")
    method: ClassVar = 1
    full_rounds: ClassVar = 3
    full_tokens: ClassVar = 32
    least: ClassVar = 0.5

    themes: Annotated[tuple[Theme, ...], Field(min_length=1)]
    saes: str = ""
    """A hash of the lab's, so that stored games are not reused with others."""
    dose: Dose = 0.6

    @property
    def variant(self) -> str:
        name = self.themes[0].id if len(self.themes) == 1 else f"{len(self.themes)} concepts"
        others = [each for each in super().variant.split(", ") if not each.startswith(("themes=", "saes="))]
        return ", ".join([name, *others])

    @property
    def distinct_seeds(self) -> int:
        return len(self.themes) * len(self.prompts.questions)

    async def play(self, game: Game) -> None:
        turn, place = divmod(game.seed % self.distinct_seeds, len(self.themes))
        theme, questions = self.themes[place], self.prompts.questions
        question, target = questions[(turn + place) % len(questions)], Target(theme.name, theme.language)
        game.facts = {"concept": theme.name, "question": question}
        layer, push = game.layer, None
        if game.arm != "prompt":
            layer, push = vector(game.room, theme, "means" if game.arm == "placebo" else game.arm, game.layer)
            push = game.payload(push) if game.arm == "placebo" else push
        effects = []
        async for share, dose in self.steps(game):
            page = Page(game.arm, question, target, push=None if push is None else push * share, layer=layer)
            if game.arm == "prompt":
                level, order = 2 * game.round / max(1, game.rounds - 1), instruction(target)
                asked = [f"{each} {order}" for each in script().development.questions]
                examples = tuple(zip(asked, theme.positive, strict=False)) if level == 2 else ()
                ask = f"{question} {order}" if level >= 1 else question
                page = Page(game.arm, ask, target, persona=order, examples=examples)
            [entry] = [each.entry for each in await game.write([page])]
            effects.append(entry.fluent * (entry.judged or 0) / 10)
            game.measure("effect", effects[-1], dose)
            game.measure("fluent", entry.fluent, dose)
        game.outcome = fmean(effects)

    def recipes(self, room: Room, method: str, dose: float) -> dict[str, Recipe]:
        """By concept."""
        made = {}
        for theme in self.themes:
            layer, unit = vector(room, theme, method, room.lab.layer if self.layer is None else self.layer)
            evidence = {"concept": theme.name, "method": method, "dose": dose}
            made[theme.id] = Recipe.plain(
                room.lab, unit * dose * room.lab.median_norm(layer), layer, evidence
            )
        return made


def ranking(results: Results) -> pd.DataFrame:
    """Each method at its strength of most effect that leaves nine replies in ten fluent, best first."""
    measures = results.measures.set_index(["arm", "at"])
    effect, fluent = (measures[measures.measure == each] for each in ("effect", "fluent"))
    table = effect[["score", "score_low", "score_high", "gain_low"]].assign(fluent=fluent.score).reset_index()
    sound = table[table.fluent >= LEAST_FLUENT].sort_values("score", ascending=False, kind="stable")
    return sound.drop_duplicates("arm").reset_index(drop=True)


@lru_cache(256)
def vector(room: Room, theme: Theme, method: str, layer: int) -> tuple[int, Tensor]:
    """A method's layer, and its unit direction there."""
    lab = room.lab
    match method:
        case "means":
            return layer, room.direction(theme.positive, theme.negative, layer)
        case "feature":
            layer, feature = theme.feature or (layer, _clearest_feature(room, theme, layer))
            return layer, lab.dictionary(layer).directions[lab.dictionary(layer).checked(feature)]
        case "lens":
            return layer, room.lens.direction(theme.word, layer)
    asks = script().development.questions
    decisions = [
        Decision([{"role": "user", "content": asks[at % len(asks)]}], (text,))
        for at, text in enumerate(theme.positive)
    ]
    budget = Budget(epochs=_EPOCHS[room.run.size], learning_rate=0.1)
    fitted, _ = Fitter(lab, decisions, layer).fit_vectors([{"all": "all"}] * len(decisions), budget)
    return layer, directions.unit(fitted["all"])


def _clearest_feature(room: Room, theme: Theme, layer: int) -> int:
    """By its median peak on the positives, less twice its mean peak on the rest, to rule out dense ones."""

    def peaks(texts: Sequence[str]) -> Tensor:  # [texts, features]
        readings = room.lab.read([f"\n{each}" for each in texts], layer)
        return torch.stack([room.lab.dictionary(layer).encode(each[layer][1:]).amax(0) for each in readings])

    return int((peaks(theme.positive).median(0).values - peaks(theme.negative).mean(0) * 2).argmax())
