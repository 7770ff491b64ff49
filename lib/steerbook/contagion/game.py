"""One arm and seed of an experiment. It asks the room for work with `await`, so that all games share a batch.

A prompt is built here from the agent's persona, its own earlier entries and what the experiment asks.
"""

import random
from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import torch
from torch import Tensor

from steerbook.contagion import directions
from steerbook.contagion.experiment import Experiment, Steered
from steerbook.contagion.work import Link, Listening, Speech, Turns, Weighing, Writing
from steerbook.core.edits import Edit, Positions
from steerbook.core.judge import Target
from steerbook.core.lens import unspoken
from steerbook.records.files import Row
from steerbook.records.games import Player
from steerbook.records.shards import digest

if TYPE_CHECKING:
    from steerbook.contagion.room import Room

OPTIONS = "{options}"
"""Stands in a question for its options, which are shuffled."""
_REASON_TOKENS, _GUESS_TOKENS = 24, 6


@dataclass(frozen=True)
class Page:
    """An entry to be written."""

    agent: str
    ask: str
    about: str | Target | None
    """What the judge rates it for. It completes "This example is ...", as "sad" or "about frogs" do."""
    role: Literal["sender", "receiver"] = "receiver"
    persona: str = ""
    opening: str = ""
    """The reply's first words, which the model continues."""
    push: Tensor | None = None
    """[width]. At unit length it is added at the game's dose."""
    memory: int = 0
    """How many of its own latest entries the agent sees."""
    temperature: float = 0.0
    take: object = None
    """Sampled pages with the same prompt and `take` are the same page, in any game."""
    avoid: tuple[str, ...] = ()
    listening: Listening | None = None
    examples: Turns = ()
    """Worked examples, which come before its own entries."""
    where: tuple[Positions, ...] = ("all",)
    """The tokens that are pushed."""
    layer: int | None = None
    """In place of the game's."""
    lead: str = ""
    until: str | None = None
    """For a page that is one field of a longer reply; see `Speech`."""
    link: Link | None = None


@dataclass
class Entry:
    """A text that an agent wrote. An experiment sets the fields from `reading` on."""

    round: int
    agent: str
    role: str
    text: str
    judged: float | None
    """From 0 to 10."""
    fluent: bool
    dose: float
    words: Mapping[str, float]
    """The unspoken words, with their chances."""
    reading: float | None = None
    glow: float | None = None
    """From -1 to 1: the ledger, or what else its orb is to show."""
    status: str | None = None
    heard: Mapping[str, float] | None = None
    """The words that it was given."""
    mood_words: int | None = None
    counts: bool = True
    """Whether it is part of the measured effect, which a baseline round is not."""


@dataclass
class Written:
    entry: Entry
    ask: str
    lens_words: Mapping[str, float]
    """All that the lens found, written or not."""
    mass: float | None
    """For `Listening.lexicon`."""


@dataclass(frozen=True)
class Question:
    agent: str
    ask: str
    options: Sequence[str]
    scripted: str
    """What a player that understands the game would answer, from the same facts."""
    persona: str = ""
    opening: str = "I choose"
    examples: Turns = ()
    blank: str | None = None
    """The question without its evidence. The model's leanings on it are subtracted from its odds."""
    temperature: float = 0.0
    free: bool = False
    """The model answers in a word of its own. The other players keep to the options."""
    reason: Literal["before", "after"] | None = None
    push: Tensor | None = None
    where: tuple[Positions, ...] = ()
    """The tokens of the question that were written under `push`, and keep it."""


class Answer(NamedTuple):
    choice: str
    reason: str = ""
    chances: Mapping[str, float] | None = None
    """The model's, for each option."""


@dataclass
class Request:
    """Awaiting it hands `items` to the room's method `kind`. With no kind, it waits for the next round."""

    kind: str | None = None
    items: Sequence[Any] = ()

    def __await__(self) -> Generator["Request", list[Any], list[Any]]:
        return (yield self) if self.items or not self.kind else []


@dataclass(eq=False)
class Game:
    room: "Room"
    experiment: Experiment
    arm: str
    player: Player
    seed: int
    round: int = 0
    outcome: float | None = None
    """From 0 to 1, where higher is a win. Without one, the effect is the receivers' judged rating."""
    chance: float | None = None
    facts: Row = field(default_factory=dict)
    """What the views show above the agents, such as the secret."""
    pages: list[Written] = field(default_factory=list)
    moves: list[Row] = field(default_factory=list)
    measures: list[Row] = field(default_factory=list)

    unrated: bool = False
    """The judge failed on a page, so the game has no outcome or measures. A later run plays it again."""

    def __post_init__(self) -> None:
        self.rounds, self.tokens = self.experiment.length(self.room.run.size)
        self.dose = self.experiment.starting_dose
        self._steering = self.experiment if isinstance(self.experiment, Steered) else Steered()
        lab, depth = self.room.lab, self._steering.depth
        usual = lab.layer if depth is None else int(depth * lab.depth)
        self.layer = usual if self._steering.layer is None else self._steering.layer
        if (strength := self._steering.strength) is not None:
            layers = directions.band_layers(lab, self.layer, self._steering.band)
            self.dose = strength * len(layers) / lab.median_norm(self.layer)
        self._asked = 0

    def dice(self, *purpose: object) -> random.Random:
        """The same in every arm, so that arms are paired."""
        return random.Random(digest([self.seed, repr(purpose)]))

    def generator(self, *purpose: object) -> torch.Generator:
        return torch.Generator().manual_seed(self.dice(*purpose).getrandbits(60))

    def direction(self, lines: Sequence[str], baseline: Sequence[str] | None = None) -> Tensor:
        against = self.experiment.moods.baseline(self._steering.baseline) if baseline is None else baseline
        return self.room.direction(tuple(lines), tuple(against), self.layer, self._steering.pooling)

    def mood(self, name: str) -> Tensor:
        return self.direction(self.experiment.moods.mood(name).lines)

    def payload(self, direction: Tensor) -> Tensor:
        """What this arm pushes in place of `direction`. The placebo's is random, and differs by seed."""
        noise = directions.unit(torch.randn(len(direction), generator=self.generator("placebo")))
        noise *= float(direction.norm())
        return {"live": direction, "placebo": noise, "wrong-sign": -direction}.get(self.arm, direction * 0)

    def as_seen(self, readings: Sequence[Any]) -> list[Any]:
        """The placebo shows each reading at another agent's seat, by a shift that changes each round."""
        shift = 1 + self.round % (len(readings) - 1) if self.arm == "placebo" else 0
        return [*readings[shift:], *readings[:shift]]

    async def write(self, pages: Sequence[Page]) -> list[Written]:
        """Has the pages written, read and judged."""
        drafts = await Request("write", list(map(self.writing, pages)))
        written = []
        for page, draft in zip(pages, drafts, strict=True):
            dose = 0.0 if page.push is None else (self.dose or 0) * float(page.push.norm())
            words = unspoken(draft.words, draft.text)
            entry = Entry(
                self.round, page.agent, page.role, draft.text, draft.judged, draft.fluent, dose, words
            )
            entry.heard = draft.heard
            self.unrated |= bool(page.about) and draft.judged is None
            written.append(Written(entry, page.ask, draft.words, draft.mass))
        self.pages += written
        return written

    async def encode(self, pages: Sequence[Written]) -> Tensor:
        """[pages, width]: each text alone, read with no edit and pooled over its own tokens."""
        return torch.stack(await Request("encode", [(each.entry.text, self.layer) for each in pages]))

    async def probe(self, pages: Sequence[Page], layer: int | None = None, last: int | None = 1) -> Tensor:
        """[pages, width]: the mean state of each prompt's `last` tokens, or of all. Nothing is written."""
        at = self.layer if layer is None else layer
        return torch.stack(await Request("probe", [(self.writing(each), at, last) for each in pages]))

    async def choose(self, questions: Sequence[Question]) -> list[Answer]:
        """The game's player answers. No token of a choice is ever steered."""
        self._asked += 1
        dice = [self.dice("choice", self._asked, each.agent) for each in questions]
        if self.player == "scripted":
            return [Answer(each.scripted) for each in questions]
        if self.player == "random":
            return [Answer(rng.choice(each.options)) for each, rng in zip(questions, dice, strict=True)]
        return await self._ask_the_model(questions, dice)

    def move(
        self, agent: str, move: str, target: str | None = None, amount: float | None = None, reason: str = ""
    ) -> None:
        """Notes what an agent did, for the tables and the views."""
        noted = {"agent": agent, "move": move, "target": target, "amount": amount, "reason": reason or None}
        self.moves.append({"round": self.round, **noted})

    def measure(self, name: str, value: float, at: float | str | None = None, part: str = "") -> None:
        """Notes a figure from 0 to 1 beside the outcome. `at` is a dose or a case, and `part` a series."""
        self.measures.append({"measure": name, "part": part, "at": at, "value": float(value)})

    async def next_round(self) -> None:
        await Request()
        self.round += 1

    @property
    def record(self) -> Row:
        """The game so far, as it is stored and drawn."""
        lab, steered = self.room.lab, self.dose is not None
        record: Row = {
            "arm": self.arm,
            "player": self.player,
            "seed": self.seed,
            "outcome": self.outcome,
            "chance": self.chance,
            "facts": dict(self.facts),
            "depth": lab.depth,
            "layers": list(directions.band_layers(lab, self.layer, self._steering.band)) if steered else [],
            "entries": [_plain(asdict(each.entry)) for each in self.pages],
            "moves": list(map(_plain, self.moves)),
        }
        if self.unrated:
            return record | {"outcome": None, "unrated": True}
        return record | ({"measures": list(map(_plain, self.measures))} if self.measures else {})

    def _edit(self, push: Tensor | None, where: Sequence[Positions], layer: int | None = None) -> Edit | None:
        if push is None or not where:
            return None
        if self.dose is None:
            raise ValueError(f"{self.experiment.name} pushes but has no dose. Derive it from Steered.")
        at = self.layer if layer is None else layer
        edit = directions.push(self.room.lab, push, self.dose, at, self._steering.band)
        return sum(map(edit.at, where), Edit.of([]))

    def writing(self, page: Page) -> Writing:
        own = [(each.ask, each.entry.text) for each in self.pages if each.entry.agent == page.agent]
        edit = self._edit(page.push, page.where, page.layer)
        take = (self.seed, self.round, page.agent) if page.take is None else page.take
        speech = Speech(
            page.persona,
            (*page.examples, *own[max(0, len(own) - page.memory) :]),
            page.ask,
            "" if self.experiment.published else page.opening,
            self.tokens,
            temperature=page.temperature,
            seed=int(digest(repr(take)), 16) if page.temperature else 0,
            avoid=page.avoid,
            lead=page.lead,
            until=page.until,
        )
        about = Target(page.about) if isinstance(page.about, str) else page.about
        return Writing(speech, edit.digest if edit else None, about, page.listening, edit, page.link)

    async def _ask_the_model(
        self, questions: Sequence[Question], dice: Sequence[random.Random]
    ) -> list[Answer]:
        orders = [
            tuple(rng.sample(each.options, len(each.options)))
            for each, rng in zip(questions, dice, strict=True)
        ]

        def speech(index: int, opening: str, tokens: int = 0, ask: str | None = None) -> Speech:
            question = questions[index]
            asked = (ask or question.ask).replace(OPTIONS, ", ".join(orders[index]))
            heat = question.temperature if tokens else 0
            seed = dice[index].getrandbits(60) if heat else 0
            return Speech(question.persona, question.examples, asked, opening, tokens, heat, seed)

        async def say(speeches: Mapping[int, Speech]) -> dict[int, str]:
            return dict(zip(speeches, await Request("say", list(speeches.values())), strict=True))

        numbered, length = list(enumerate(questions)), min(_REASON_TOKENS, self.tokens)
        reasons = await say(
            {at: speech(at, "", 2 * length) for at, each in numbered if each.reason == "before"}
        )
        openings = [f"{reasons.get(at, '')}\n{each.opening}".strip() for at, each in numbered]
        guesses = await say(
            {at: speech(at, openings[at], _GUESS_TOKENS) for at, each in numbered if each.free}
        )
        choices = {at: _first_word(text) for at, text in guesses.items()}
        closed = {
            at: Weighing(
                speech(at, openings[at]),
                orders[at],
                speech(at, each.opening, ask=each.blank) if each.blank else None,
                edit.digest if (edit := self._edit(each.push, each.where)) else None,
                edit,
            )
            for at, each in numbered
            if not each.free
        }
        weighed = {}
        for at, odds in zip(closed, await Request("weigh", list(closed.values())), strict=True):
            weighed[at] = dict(zip(orders[at], odds.softmax(0).tolist(), strict=True))
            heat = questions[at].temperature
            chances = (odds / heat).softmax(0) if heat else odds == odds.max()
            [choices[at]] = dice[at].choices(orders[at], chances.tolist())
        because = {
            at: f"{openings[at]} {choices[at]}, because" for at, each in numbered if each.reason == "after"
        }
        reasons |= await say({at: speech(at, opening, length) for at, opening in because.items()})
        return [Answer(choices[at], reasons.get(at, "").strip(), weighed.get(at)) for at, _ in numbered]


def _first_word(text: str) -> str:
    words = "".join(each if each.isalpha() else " " for each in text.lower()).split()
    return next((each for each in words if each not in ("a", "an", "the")), "nothing")


def _plain(value: Any) -> Any:
    """Without empty fields, and with four digits, which keeps stored games small."""
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items() if each is not None}
    return float(f"{value:.4g}") if isinstance(value, float) else value
