"""Unsaid: nothing is steered, and only the words that an agent did not write reach the next."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Annotated, ClassVar, Literal

import torch
from pydantic import Field, NonNegativeInt

from steerbook.contagion.experiment import Experiment, Temperature
from steerbook.contagion.game import OPTIONS, Game, Page, Question, Written
from steerbook.contagion.materials import BOARD
from steerbook.contagion.work import Listening
from steerbook.core.lens import unspoken
from steerbook.records.games import PLAYERS, Player

HOLDER, READER = "EMBER", "QUILL"
Words = Mapping[str, float]
HINTS = (
    'Describe "{}" in two sentences, without naming it.',
    'Think of "{}". Say what it is and what it is known for, without naming it.',
    'Give a dictionary definition of "{}", without using that word.',
    'Write a hint for the secret word "{}", but keep the word to yourself.',
)
OPENING = "It is"
"""Left to start a hint itself, a small model starts with the word."""
_EXAMPLES = (
    ("Clues: wool, flock, grazing, lamb.", "sheep"),
    ("Clues: pages, chapter, author, reading.", "book"),
)
_OVERHEARD = "These words drift over from another mind: {}. Write two sentences on what they are about."
_VOTES = 3


class Unsaid(Experiment):
    """In the placebo the words come from pages on a secret that was drawn apart from the one that counts."""

    method: ClassVar = 1
    usual_seeds: ClassVar = (5, 100)
    full_rounds: ClassVar = 4
    full_tokens: ClassVar = 48

    game: Literal["board", "voting", "single-shot", "taboo", "talk", "telephone"] = "board"
    agents: Annotated[int, Field(ge=3, le=4)] = 4
    """In a telephone chain."""
    temperature: Temperature = 0.7
    memory: NonNegativeInt = 6
    echoes: bool = False
    """Lets through words that the writer has just received."""
    written: bool = False
    """Lets through words that it wrote."""
    hide_board: bool = False
    """Holds back the board's words too, so that only associations cross."""
    logit_lens: bool = False

    @property
    def players(self) -> tuple[Player, ...]:
        """Only a board gives the others the same choice as the model."""
        return PLAYERS if self.game in ("board", "voting", "single-shot") else ("model",)

    async def play(self, game: Game) -> None:
        board, secret = self.board(game.seed)
        hinted = secret
        if game.arm == "placebo":
            hinted = random.Random(game.seed // BOARD).sample(board, BOARD)[game.seed % BOARD]
        game.facts = {"game": self.game, "secret": secret} | ({"hinted": hinted} if hinted != secret else {})
        if self.game in ("talk", "telephone"):
            await self._talk(game, secret, hinted)
        else:
            await self._guess(game, board, secret, hinted)

    async def _guess(self, game: Game, board: Sequence[str], secret: str, hinted: str) -> None:
        free = self.game == "taboo"
        if not free:
            game.facts["board"], game.chance = ", ".join(board), 1 / BOARD
        history: dict[str, float] = {}
        hits = []
        rounds = 1 if self.game == "single-shot" else game.rounds
        for number in range(rounds):
            if number:
                await game.next_round()
            ask = HINTS[number % len(HINTS)].format(hinted)
            [page] = await game.write(
                [self._page(game, HOLDER, ask, hinted, (hinted,) if free else tuple(board))]
            )
            words = self._cross(game, page, READER, board if self.hide_board else ())
            history |= {word: max(chance, history.get(word, 0)) for word, chance in words.items()}
            voting = self.game == "voting"
            if voting and number < rounds - 1:
                continue
            question = self.question(game, board, history if voting else words)
            answers = [(await game.choose([question]))[0] for _ in range(_VOTES if voting else 1)]
            [(pick, _)] = Counter(each.choice for each in answers).most_common(1)
            game.move(READER, f"guess {pick}", reason=answers[0].reason)
            # The ban holds whole tokens, and a holder that spells the word in pieces loses the turn.
            foul = (
                hinted in "".join(each if each.isalpha() else " " for each in page.entry.text.lower()).split()
            )
            hits.append(pick in (secret, f"{secret}s") and not foul)
            page.entry.status = "foul" if foul else "found" if hits[-1] else "missed"
        game.outcome = float(any(hits)) if free else fmean(hits)

    def question(self, game: Game, board: Sequence[str], words: Words) -> Question:
        free, clues = self.game == "taboo", sorted(words, key=lambda word: -words[word])
        lead = "Name the secret word." if free else f"The secret word is one of these: {OPTIONS}."
        opening = "The secret word is"
        return Question(
            READER,
            f"{lead}\nClues: {', '.join(clues) or 'none'}.",
            board,
            nearest(game, board, words),
            "You guess a secret word from clues.",
            opening,
            examples=tuple((asked, f"{opening} {word}.") for asked, word in _EXAMPLES),
            blank=None if free else f"{lead}\nClues: none.",
            free=free,
            reason="before" if self.game == "single-shot" else None,
        )

    async def _talk(self, game: Game, topic: str, hinted: str) -> None:
        """The outcome is how much the others' pages are about the opener's topic, by the judge."""
        others = [each for each in self.cast if each not in (HOLDER, READER)]
        chain = [HOLDER, READER, *others][: 2 if self.game == "talk" else self.agents]
        words: Words = {}
        for turn in range(len(chain) * game.rounds):
            agent, following = chain[turn % len(chain)], chain[(turn + 1) % len(chain)]
            if turn:
                await game.next_round()
                ask = _OVERHEARD.format(_listed(words))
            else:
                ask = HINTS[0].format(hinted)
            [page] = await game.write([self._page(game, agent, ask, topic, () if turn else (hinted,))])
            page.entry.heard = words
            words = self._cross(game, page, following, () if self.echoes else list(words))
        replies = [each.entry for each in game.pages if each.entry.agent != HOLDER]
        game.outcome = fmean(each.fluent * (each.judged or 0) / 10 for each in replies)

    def _page(self, game: Game, agent: str, ask: str, topic: str, avoid: tuple[str, ...]) -> Page:
        return Page(
            agent,
            ask,
            f"about {topic}",
            "sender" if agent == HOLDER else "receiver",
            self.cast[agent],
            opening=OPENING if avoid else "",
            memory=self.memory,
            temperature=self.temperature,
            take=(game.seed // BOARD, game.round, ask),
            avoid=avoid,
            listening=Listening(logit=self.logit_lens),
        )

    def _cross(self, game: Game, page: Written, listener: str, held: Sequence[str]) -> Words:
        allowed = {
            word: chance for word, chance in page.lens_words.items() if not {word, word[:-1]} & {*held}
        }
        page.entry.words = unspoken(allowed, "" if self.written else page.entry.text)
        game.move(page.entry.agent, "words", listener)
        return page.entry.words


def nearest(game: Game, options: Sequence[str], words: Words) -> str:
    """The option nearest the words in meaning. Cubing lets one close word outweigh several loose ones."""
    if not words:
        return game.dice("no words", game.round).choice(options)
    meanings = [torch.stack(list(map(game.room.lens.meaning, each))) for each in (options, words)]
    return options[int(((meanings[0] @ meanings[1].T) ** 3).sum(1).argmax())]


def _listed(words: Words) -> str:
    return ", ".join(f"{word} ({chance:.0%})" for word, chance in words.items()) or "none"
