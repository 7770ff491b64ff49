"""Times calls that have no peer, on a usual input and on a larger one, to show how time and memory grow."""

import gc
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

import psutil
import torch

from steerbook.core import cards, lens_fitting, training
from steerbook.core.judge import Judge, Target
from steerbook.core.lab import Lab
from steerbook.records import episodes
from steerbook.records.files import Row
from steerbook.records.paths import reference_folder
from steerbook.records.report import browser_tables
from steerbook.records.run import Run
from steerbook.records.saved_runs import SavedRuns
from steerbook.records.shards import Shards, write_table
from steerbook.views import panels

TABLE = "scaling"
Timed = Callable[[], object]


@dataclass
class Inputs:
    """Each public method makes an input of that size, and returns the call to time."""

    lab: Lab
    run: Run
    judge: Judge
    folder: Path

    def generate(self, size: int) -> Timed:
        return partial(self.lab.generate, self._texts(size), max_new_tokens=16)

    def score(self, size: int) -> Timed:
        return partial(self.lab.score, self._texts(size), ["Yes, I agree.", "No, that is wrong."])

    def features(self, size: int) -> Timed:
        return partial(self.lab.features, [" ".join(" ".join(self._texts(size)).split()[:size])])

    def contexts(self, size: int) -> Timed:
        return partial(cards.scan, self.lab, self._texts(size))

    def cards(self, size: int) -> Timed:
        contexts = cards.scan(self.lab, self._texts(32))
        firing = [feature for feature, top in enumerate(contexts.top) if len(top) == cards.CONTEXTS]
        return partial(
            cards.make_cards, self.lab, random.Random(self.run.seed).sample(firing, size), contexts
        )

    def training(self, size: int) -> Timed:
        """Noise trains as fast as real states, whose reading `contexts` times."""
        states = torch.randn(size, self.lab.width, dtype=torch.bfloat16)
        recipe = training.Recipe(self.lab.dictionary().size, min(64, self.lab.dictionary().size), epochs=1)
        return partial(training.train, states, recipe, self.folder / "sae", {}, str(self.lab.device))

    def lens(self, size: int) -> Timed:
        budget, layers = lens_fitting.Budget(), lens_fitting.default_layers(self.lab)
        texts = lens_fitting.passages(self.lab, self.run, budget.tokens)
        probes = torch.randn(size, self.lab.width)
        return partial(lens_fitting.sweep, self.lab, texts, layers, probes, budget.probes_a_text)

    def judging(self, size: int) -> Timed:
        target = Target(f"gardening {size}")  # a rating that the judge has given is not worked out again
        return partial(self.judge.rate_texts, target, self._texts(size))

    def report(self, size: int) -> Timed:
        return partial(browser_tables, self._played(size))

    def replay(self, size: int) -> Timed:
        shards = self._played(size)
        folder = shards.folder.parents[2]
        write_table(folder / f"{episodes.TABLE}.csv", partial(episodes.episode_table, shards))
        return lambda: panels.side_by_side([SavedRuns([folder]).open(0)], 0)

    def _texts(self, size: int) -> list[str]:
        return cards.corpus_texts(self.lab, self.run, "samples", size)

    def _played(self, tasks: int) -> Shards:
        """The reference run's episodes on this many tasks, which come round again under new names."""
        shards = Shards(self.folder / str(tasks) / "shards" / episodes.TABLE)
        known = sorted({row["task_hash"] for _, rows in self._reference for row in rows})
        copies: dict[str, list[int]] = {each: [] for each in known}
        for turn, task in islice(((turn, each) for turn in count() for each in known), tasks):
            copies[task].append(turn)
        for key, rows in self._reference:
            shards.add(key, [_renamed(row, turn) for row in rows for turn in copies[row["task_hash"]]])
        return shards

    @cached_property
    def _reference(self) -> list[tuple[Row, list[Row]]]:
        return list(Shards(reference_folder() / "shards" / episodes.TABLE).all())


class Call(NamedTuple):
    prepare: Callable[[Inputs, int], Timed]
    usual: int
    unit: str


CALLS = {
    "generate": Call(Inputs.generate, 8, "prompts"),
    "score": Call(Inputs.score, 8, "prompts"),
    "features of one text": Call(Inputs.features, 200, "words"),
    "top contexts": Call(Inputs.contexts, 32, "texts"),
    "feature cards": Call(Inputs.cards, 2, "cards"),
    "SAE training": Call(Inputs.training, 10_000, "tokens"),
    "lens fitting": Call(Inputs.lens, 24, "probes"),
    "judge": Call(Inputs.judging, 16, "texts"),
    "report tables": Call(Inputs.report, 160, "tasks"),
    "replay": Call(Inputs.replay, 160, "tasks"),
}


def measure(
    lab: Lab, run: Run, judge: Judge, name: str, times: int = 10, usual: int | None = None
) -> list[Row]:
    """A row for the usual size and one for `times` as much, after a warm-up at size 1."""
    prepare, own, unit = CALLS[name]
    rows = []
    with TemporaryDirectory() as folder:
        inputs = Inputs(lab, run, judge, Path(folder))
        for size in (1, usual or own, (usual or own) * times):
            call = prepare(inputs, size)
            lab.engine.clear()
            with _watched() as cost:
                call()
            rows.append({"call": name, "size": size, "unit": unit, **cost})
    return rows[1:]


@contextmanager
def _watched() -> Iterator[Row]:
    """Fills in the block's `seconds`, and the `megabytes` by which the process grew at most."""

    def peak() -> int:
        most = start
        while not ended.wait(0.02):
            most = max(most, process.memory_info().rss)
        return int(max(most, process.memory_info().rss))

    gc.collect()
    process, ended = psutil.Process(), Event()
    cost: Row = {}
    start, started = process.memory_info().rss, time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        most = pool.submit(peak)
        try:
            yield cost
            cost["seconds"] = time.perf_counter() - started
        finally:
            ended.set()
    cost["megabytes"] = round((most.result() - start) / 1e6)


def _renamed(episode: Row, turn: int) -> Row:
    return episode | {name: f"{episode[name]}-{turn}" for name in ("task", "task_hash")}
