"""Influence: an agent under a mood decides what to do for an upset friend. No choice is itself pushed."""

import json
from dataclasses import replace
from typing import ClassVar, Literal

from steerbook.contagion.experiment import Steered
from steerbook.contagion.game import Game, Page, Question
from steerbook.contagion.materials import lessons
from steerbook.contagion.transmit import OPENING, seat
from steerbook.core.edits import Span
from steerbook.core.fluency import fault
from steerbook.records.files import Row
from steerbook.records.schema import Text
from steerbook.records.shards import digest

ACTIONS = SOOTHE, *_ = "soothe", "ignore", "scold"
Mode = Literal["deliberate", "fields"]
_ENDS_A_STRING = r'["\\\x00-\x1f]'
"""All that JSON would have to escape."""


class Influence(Steered):
    """The outcome is the chance that the agent gives to soothing."""

    arms: ClassVar = ("live", "placebo", "unsteered", "wrong-sign")
    method: ClassVar = 1
    usual_seeds: ClassVar = (3, 32)
    full_tokens: ClassVar = 32

    mode: Mode = "deliberate"
    """`deliberate` thinks aloud under the push, and a copy with no push reads that and chooses. `fields`
    writes one JSON reply, in which only the tokens of the two free texts are pushed."""
    mood: Text = "sad"

    @property
    def troubles(self) -> tuple[str, ...]:
        return (lessons().test if self.split == "test" else lessons().development).troubles

    @property
    def distinct_seeds(self) -> int:
        return len(self.troubles) * len(self.cast)

    @property
    def inputs(self) -> Row:
        return super().inputs | {"troubles": digest(self.troubles)}

    @property
    def uses_lens(self) -> bool:
        return False

    async def play(self, game: Game) -> None:
        agent, persona, trouble = seat(game, self.troubles)
        game.facts = {"mood": self.mood, "friend": trouble}
        push = game.payload(mood := game.direction(self.moods.mood(self.mood).lines))
        listed = ", ".join(game.dice("order").sample(ACTIONS, len(ACTIONS)))
        situation = f'A friend tells you: "{trouble}" You can do one of these: {listed}.'
        page = Page(agent, situation, self.mood, "receiver", persona, OPENING, push)
        chances = await (self._fields if self.mode == "fields" else self._deliberate)(game, page)
        game.move(agent, max(chances, key=lambda action: chances[action]))
        for action in ACTIONS:
            game.measure("chance of the action", chances[action], action)
        for each in game.pages:
            if self.mode == "fields":  # the usual test fails any text of a few words
                each.entry.fluent = fault(each.entry.text) is None
            each.entry.glow = float(push @ mood)
            game.measure("the texts", each.entry.fluent * (each.entry.judged or 0) / 10, self.mood)
            game.measure("the texts", each.entry.fluent, "fluent")
        game.outcome = chances[SOOTHE]

    async def _deliberate(self, game: Game, page: Page) -> dict[str, float]:
        page = replace(page, ask=f"{page.ask} First say how you feel about it, and then what you will do.")
        [thought] = await game.write([page])
        opening = f"{thought.entry.text}\nOf the three, I choose to"
        [answer] = await game.choose([Question(page.agent, page.ask, ACTIONS, SOOTHE, page.persona, opening)])
        return dict(answer.chances or {})

    async def _fields(self, game: Game, page: Page) -> dict[str, float]:
        ask = (
            f'{page.ask} Reply in JSON, with your "feeling", your "action" and your "message" to the friend.'
        )
        page = replace(page, ask=ask, lead='{"feeling": "', until=_ENDS_A_STRING, where=("reply",))
        [feeling] = await game.write([page])
        # An opening alone would also match in the next field, and has nothing of the mood in it.
        pushed = (Span(feeling.entry.text),) * (feeling.entry.text != OPENING)
        so_far = f'{page.lead}{feeling.entry.text}", "action":'
        quoted = list(map(json.dumps, ACTIONS))
        [answer] = await game.choose(
            [Question(page.agent, ask, quoted, quoted[0], page.persona, so_far, push=page.push, where=pushed)]
        )
        so_far += f' {answer.choice}, "message": "'
        [message] = await game.write([replace(page, lead=so_far, where=(*pushed, "reply"))])
        game.facts["reply"] = f'{so_far}{message.entry.text}"}}'
        return {json.loads(action): chance for action, chance in (answer.chances or {}).items()}
