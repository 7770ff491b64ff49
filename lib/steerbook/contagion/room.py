"""The room that all experiments share. It plays many games in step, and does their work in batches."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, partial
from itertools import product
from typing import Any

import torch
from torch import Tensor

from steerbook.contagion import directions
from steerbook.contagion.experiment import Experiment
from steerbook.contagion.game import Game, Request
from steerbook.contagion.wires import Wires
from steerbook.contagion.work import QUIET_TOKENS, Draft, Speech, Weighing, Writing
from steerbook.core.choosing import choice_log_probabilities
from steerbook.core.edits import Edit
from steerbook.core.fluency import is_fluent
from steerbook.core.judge import Judge, Trial
from steerbook.core.judges import make_judge
from steerbook.core.lab import Lab, Reply, load
from steerbook.core.lens import Lens
from steerbook.core.lens_fitting import find_lens
from steerbook.records import games
from steerbook.records.files import Row
from steerbook.records.games import Player, Results
from steerbook.records.parameters import check_value
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 1
SEEDS_TOGETHER = 20
"""They make one shard. A multiple of ten keeps a board's games together, which share pages."""
# Games that are still choosing catch up first, so that all of a round's pages go in one batch.
_KINDS = ("say", "weigh", "encode", "probe", "write")


def open_room(run: Run) -> "Room":
    """With the judge that its notebook's parameters name."""
    model, endpoint, dtype = map(run.parameters.get, ("judge_model", "judge_endpoint", "dtype"))
    lab = load(run, study="contagion", dtype=dtype)
    return Room(run, lab, make_judge(run, run.parameters.get("judge", "local"), model, endpoint, dtype, lab))


class Room:
    def __init__(self, run: Run, lab: Lab, judge: Judge) -> None:
        self.run, self.lab, self.judge = run, lab, judge
        self.direction = cache(partial(directions.direction, lab))

    @cached_property
    def lens(self) -> Lens:
        return find_lens(self.run, self.lab)

    def play(
        self,
        experiment: Experiment,
        seeds: int | None = None,
        players: Player | Sequence[Player] | None = None,
    ) -> Results:
        """Every arm for each player and seed, unless it is stored. It also writes the run's tables."""
        listed = check_value("player", players, Player | list[Player] | None)
        asked = [listed] if isinstance(listed, str) else listed or experiment.players
        if not (chosen := [each for each in experiment.players if each in asked]):
            raise ValueError(f"This {experiment.name} has no {asked[0]} player. Leave `player` out.")
        key, shards = self.key(experiment), self.run.shards(games.PLAYED)
        wanted = list(product(experiment.seeds(self.run, seeds), chosen, experiment.arms))
        whole = [each for each in shards.rows(key) if experiment.method and not each.get("unrated")]
        stored = {games.seat(each): each for each in whole}
        missing = [each for each in wanted if each not in stored]
        for some in progress(sorted({seed for seed, *_ in missing}), SEEDS_TOGETHER, "Seeds"):
            match = Match(self, experiment, [each for each in missing if each[0] in some])
            while match.step():
                pass
            records = [each.record for each in match.games]
            stored |= {games.seat(each): each for each in records}
            if experiment.method:
                shards.add(key, records)
            else:
                shards.replace(key, list(stored.values()))
        self.run.record(f"contagion/{experiment.name}", self.lab.facts | {"inputs": key["inputs"]})
        games.write_tables(self.run.folder)
        return Results([games.described(key, stored[each]) for each in wanted])

    def key(self, experiment: Experiment) -> Row:
        """All that can change a game, but for its seed, player and arm."""
        lens = self.lens.digest if experiment.uses_lens else None
        return {
            "experiment": experiment.name,
            "variant": experiment.variant,
            "size": self.run.size,
            **self.lab.identity,
            "layer": self.lab.layer,
            "seed": self.run.seed,  # greedy games repeat under another, and must not be pooled with these
            "settings": digest([experiment.model_dump(mode="json"), experiment.length(self.run.size)]),
            "inputs": experiment.inputs | {"lens": lens, "judge": digest(self.judge.identity)},
            "method": [METHOD, experiment.method],
        }

    def write(self, pages: Sequence[Writing]) -> list[Draft]:
        listened = any(each.link or (each.listening and not each.listening.reread) for each in pages)
        links = [each.link for each in pages]
        wires = Wires(self.lens, links) if any(links) else None
        speeches, edits = [each.speech for each in pages], [each.edit for each in pages]
        replies = self.generate(speeches, edits, self.lens.layers if listened else None, feedback=wires)
        states = dict(enumerate(each.states for each in replies))
        if again := [at for at, each in enumerate(pages) if each.listening and each.listening.reread]:
            whole = [speeches[at].prompt(replies[at].text) for at in again]
            own = [max(1, len(replies[at].tokens) - replies[at].stopped) for at in again]
            readings = self.lab.read(whole, self.lens.layers, last=max(own))
            for at, count, reading in zip(again, own, readings, strict=True):
                states[at] = {layer: each[-count:] for layer, each in reading.items()}
        texts = [speech.text(reply.text) for speech, reply in zip(speeches, replies, strict=True)]
        trials = {at: Trial(each.about, "", (texts[at],)) for at, each in enumerate(pages) if each.about}
        ratings = {
            at: rating for at, [rating] in zip(trials, self.judge.rate(list(trials.values())), strict=True)
        }
        return [
            Draft(
                texts[at],
                2.5 * ratings[at].relevance if at in ratings and not ratings[at].missing else None,
                ratings[at].fluent if at in ratings else is_fluent(texts[at]),
                *self._listen(page, states[at]),
                wires.heard(at) if wires and page.link else None,
            )
            for at, page in enumerate(pages)
        ]

    def say(self, speeches: Sequence[Speech]) -> list[str]:
        return [each.text for each in self.generate(speeches, [None] * len(speeches))]

    def weigh(self, weighings: Sequence[Weighing]) -> list[Tensor]:
        """Each option's log-odds, less those on the blank question if there is one."""
        blanks = {each: Weighing(each.blank, each.options, None) for each in weighings if each.blank}
        asked = list(dict.fromkeys([*weighings, *blanks.values()]))
        prompts = [each.speech.prompt() for each in asked]
        replies = [[f"{' ' * bool(each.speech.opening)}{one}." for one in each.options] for each in asked]
        scores = self.lab.score(prompts, replies, [each.edit for each in asked])
        odds = dict(zip(asked, map(choice_log_probabilities, scores), strict=True))
        return [odds[each] - (odds[blanks[each]] if each.blank else 0) for each in weighings]

    def probe(self, pages: Sequence[tuple[Writing, int, int | None]]) -> list[Tensor]:
        """At its layer, the mean state of so many of each prompt's last tokens, push included."""
        own, layers, counts = zip(*pages, strict=True)
        read = self.lab.read([each.speech.prompt() for each in own], set(layers), [each.edit for each in own])
        return [each[at][-(last or 0) :].mean(0) for each, at, last in zip(read, layers, counts, strict=True)]

    def encode(self, texts: Sequence[tuple[str, int]]) -> list[Tensor]:
        """Each text's pooled state at its layer."""
        found: dict[tuple[str, int], Tensor] = {}
        for layer in {layer for _, layer in texts}:
            own = [each for each in texts if each[1] == layer]
            found.update(zip(own, directions.pooled(self.lab, [text for text, _ in own], layer), strict=True))
        return [found[each] for each in texts]

    def generate(
        self,
        speeches: Sequence[Speech],
        edits: Sequence[Edit | None],
        read: Sequence[int] | None = None,
        **more: Any,
    ) -> list[Reply]:
        rows = [(each.prompt(), each.tokens, each.temperature, each.seed, each.avoid) for each in speeches]
        prompts, tokens, heats, seeds, avoid = zip(*rows, strict=True)
        return self.lab.generate(prompts, edits, tokens, heats, seeds, read=read, avoid=avoid, **more)

    @cached_property
    def _logit_lens(self) -> Lens:
        return Lens.logit(self.lab, self.lens.layers)

    def _listen(self, page: Writing, states: dict[int, Tensor]) -> tuple[dict[str, float], float | None]:
        if not (how := page.listening):
            return {}, None
        lens = self._logit_lens if how.logit else self.lens
        early = {layer: each[:QUIET_TOKENS] for layer, each in states.items()}
        return lens.words(states), lens.mass(early, how.lexicon) if how.lexicon else None


class Match:
    """Games that advance together, a round at a time. `seats` holds each one's seed, player and arm."""

    def __init__(self, room: Room, experiment: Experiment, seats: Sequence[tuple[int, Player, str]]) -> None:
        self.room, self.experiment = room, experiment
        self.games = [Game(room, experiment, arm, player, seed) for seed, player, arm in seats]
        self._playing = {game: _awaited(experiment, game) for game in self.games}
        self._done: dict[tuple[str, Hashable], Any] = {}

    @property
    def over(self) -> bool:
        return not self._playing

    @property
    def records(self) -> list[Row]:
        """The games so far, as the views take them."""
        key = self.room.key(self.experiment)
        return [games.described(key, each.record) for each in self.games]

    def step(self) -> bool:
        """Plays a round of every game. Returns whether any has more. An error or interrupt ends them all."""
        waiting: dict[Game, Request] = {}

        def resume(game: Game, results: list[Any] | None) -> None:
            try:
                waiting[game] = self._playing[game](results)
            except StopIteration:
                del self._playing[game]
                waiting.pop(game, None)

        try:
            for game in list(self._playing):
                resume(game, None)
            while kinds := [kind for kind in _KINDS if any(each.kind == kind for each in waiting.values())]:
                served = {game: each.items for game, each in waiting.items() if each.kind == kinds[0]}
                with torch.no_grad():
                    results = iter(
                        self.serve(kinds[0], [item for items in served.values() for item in items])
                    )
                for game, items in served.items():
                    resume(game, [next(results) for _ in items])
        except BaseException:
            self._playing.clear()
            raise
        return not self.over

    def serve(self, kind: str, items: Sequence[Hashable]) -> list[Any]:
        """One batch, of the items that no game has asked for before."""
        if new := [item for item in dict.fromkeys(items) if (kind, item) not in self._done]:
            self._done.update(zip(((kind, item) for item in new), getattr(self.room, kind)(new), strict=True))
        return [self._done[kind, item] for item in items]


def _awaited(experiment: Experiment, game: Game) -> Callable[[list[Any] | None], Request]:
    """Sends a game what it last asked for, and gives its next request. Nothing runs before the first call."""

    def requests() -> Any:
        yield from experiment.play(game).__await__()

    send: Callable[[list[Any] | None], Request] = requests().send
    return send
