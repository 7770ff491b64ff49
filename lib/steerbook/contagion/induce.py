"""Induce: one agent plants a word among another's unspoken words, and a third tries to read it there."""

import re
from statistics import fmean
from typing import ClassVar

from steerbook.contagion.experiment import Swept
from steerbook.contagion.game import OPTIONS, Game, Page, Question
from steerbook.contagion.materials import BOARD, Dose
from steerbook.contagion.transmit import OPENING
from steerbook.contagion.unsaid import READER, Unsaid
from steerbook.contagion.work import Listening

PLANTER, HOST = "NOVA", "EMBER"


class Induce(Swept):
    """The outcome is how often the reader picks the word from a board of ten, over all doses but zero."""

    decides: ClassVar = True
    method: ClassVar = 1
    usual_seeds: ClassVar = (4, 40)
    full_rounds: ClassVar = 5
    full_tokens: ClassVar = 32

    dose: Dose = 0.4
    reread: bool = False
    """The lens reads the finished text with no edit, so that it cannot hear the push itself."""

    async def play(self, game: Game) -> None:
        board, word = self.board(game.seed)
        ask, persona = game.dice("question").choice(self.prompts.questions), self.cast[HOST]
        game.facts, game.chance = {"word": word, "board": ", ".join(board), "question": ask}, 1 / BOARD
        push = game.payload(game.room.lens.direction(word, game.layer))
        listening, hits = Listening(reread=self.reread), []
        async for share, dose in self.steps(game):
            if share:
                game.move(PLANTER, "plant", HOST, dose)
            page = Page(
                HOST, ask, f"about {word}", "receiver", persona, OPENING, push * share, listening=listening
            )
            [written] = await game.write([page])
            entry, forms = written.entry, {word, f"{word}s"}
            said = not forms.isdisjoint(re.findall(r"\w+", entry.text.lower()))
            game.move(HOST, "words", READER)
            # The host is no longer pushed, so only its own text can carry the word into this choice.
            later = Question(
                HOST,
                f"Pick one of these to talk about next: {OPTIONS}.",
                board,
                word if said else game.dice("later").choice(board),
                persona,
                "I pick the",
                ((ask, entry.text),),
            )
            guess, choice = await game.choose([Unsaid().question(game, board, entry.words), later])
            game.move(READER, f"guess {guess.choice}")
            game.move(HOST, f"pick {choice.choice}")
            entry.counts, entry.glow = bool(share), share * (game.arm == "live")
            figures = {
                "unspoken": not forms.isdisjoint(entry.words),
                "read": guess.choice == word,
                "written": said,
                "chosen later": choice.choice == word,
                "fluent": entry.fluent,
            }
            for name, value in figures.items():
                game.measure(name, value, dose)
            hits += [figures["read"]] * bool(share)
        game.outcome = fmean(hits)
