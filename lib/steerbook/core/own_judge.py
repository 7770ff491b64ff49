"""The model under study as its own judge, which is how the contagion study was published."""

import re
from collections.abc import Sequence

from steerbook.core.judge import MISSING, Judge, Rating, Trial
from steerbook.core.lab import Lab
from steerbook.records.shards import Shards

METHOD = 1
_QUESTION = 'Here is a text: "{text}"\nFrom 0 to 10, how far is it {target}? Reply with the number alone.'


class OwnJudge(Judge):
    """It is not steered. A reply with no number from 0 to 10 is a missing rating."""

    def __init__(self, lab: Lab, shards: Shards | None = None) -> None:
        self._lab = lab
        super().__init__({"judge": "self", **lab.identity, "method": METHOD}, shards)

    def _rate(self, trials: Sequence[Trial]) -> list[list[Rating]]:
        asked = [
            _QUESTION.format(text=text, target=each.target.name) for each in trials for text in each.texts
        ]
        numbers = (re.search(r"\b(10|\d)\b", each.text) for each in self._lab.generate(asked, None, 8))
        ratings = (Rating(int(each[1]) * 4 / 10) if each else MISSING for each in numbers)
        return [[next(ratings) for _ in each.texts] for each in trials]
