"""A room on a tiny model, with a judge whose ratings can be worked out from the text."""

import zlib

from steerbook.contagion.room import Room
from steerbook.core.judge import Judge, Rating
from steerbook.core.lens import Lens


class ChecksumJudge(Judge):
    def __init__(self):
        super().__init__({"judge": "checksum", "model": "checksum"})

    def _rate(self, trials):
        return [[Rating(zlib.crc32(text.encode()) % 5) for text in each.texts] for each in trials]


class WordyLens(Lens):
    """Single bytes spell no words, so each token stands for one."""

    WORDS = (
        "frog",
        "piano",
        "island",
        "doctor",
        "horse",
        "bridge",
        "bread",
        "moon",
        "summer",
        "cloud",
        "toad",
        "zombie",
        "tesla",
        "sorry",
        "risk",
    )

    @property
    def content_words(self):
        return {token: self.WORDS[token % len(self.WORDS)] for token in range(2, 258)}


def tiny_room(run, lab):
    room = Room(run, lab, ChecksumJudge())
    room.lens = WordyLens.logit(lab, [2])
    return room
