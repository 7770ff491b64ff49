"""Computes prompts into the cache, each distinct token once.

The blocks are cut into stages at every layer that is read or first edited. Within a stage, a token is
keyed only by the edits that can reach the stage, so rows that differ in an edit share all layers below it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import torch

from steerbook.core.attention import Run, TreeAttention
from steerbook.core.cache import ROOT, Edge, Slots, TokenCache
from steerbook.core.cuda import sent
from steerbook.core.edits import Request, Steering
from steerbook.core.network import Network


@dataclass
class Job:
    """A prompt and the continuations to compute after it."""

    request: Request
    branches: Sequence[tuple[int, ...]] = ((),)
    paths: dict[range, list[Slots]] = field(default_factory=dict)
    """For each stage and branch, the slots of prompt and branch. Valid while the job's wave lasts."""

    def path(self, layer: int, branch: int = 0) -> Slots:
        return next(paths[branch] for stage, paths in self.paths.items() if layer in stage)


@dataclass(frozen=True)
class _Work:
    run: Run
    tokens: tuple[int, ...]
    request: Request
    below: Slots | None


def prefill(
    network: Network, cache: TokenCache, jobs: Sequence[Job], outputs: Iterable[int], budget: int
) -> Iterator[list[int]]:
    """Yields the indices of the jobs now in the cache, up to the highest layer in `outputs`.

    The output of each block in `outputs` is kept. A forward pass takes about `budget` tokens.
    """
    kept = set(outputs)
    edited = {part.layers[0] for job in jobs for part, _ in job.request.placed}
    tops = sorted(layer + 1 for layer in kept | edited if layer <= max(kept))
    stages = [range(*bounds) for bounds in pairwise([0, *tops])]

    wave: list[int] = []
    cache.begin_wave()
    # Sorting brings prompts that share a prefix into one wave.
    for index in sorted(range(len(jobs)), key=lambda index: jobs[index].request.tokens):
        job = jobs[index]
        views = {stage: job.request.below(stage[-1]) for stage in stages}
        needed = len(set(views.values())) * (len(job.request.tokens) + sum(map(len, job.branches)))
        if needed > cache.room():
            _compute(network, cache, [jobs[each] for each in wave], stages, budget)
            if wave:
                yield wave
            wave = []
            if needed > cache.capacity:
                cache.reset(needed)
            cache.begin_wave()
        walked = {view: _walk(cache, view, job.branches) for view in dict.fromkeys(views.values())}
        job.paths = {stage: walked[view] for stage, view in views.items()}
        wave.append(index)
    _compute(network, cache, [jobs[each] for each in wave], stages, budget)
    yield wave


def _walk(cache: TokenCache, request: Request, branches: Sequence[tuple[int, ...]]) -> list[Slots]:
    def edges(tokens: tuple[int, ...], start: int) -> Iterator[Edge]:
        return ((token, request.parts_at(position)) for position, token in enumerate(tokens, start))

    trunk = cache.walk(ROOT, edges(request.tokens, 0))
    return [np.append(trunk, cache.walk(int(trunk[-1]), edges(each, len(trunk)))) for each in branches]


def _compute(network: Network, cache: TokenCache, jobs: list[Job], stages: list[range], budget: int) -> None:
    for stage in stages:
        pending: list[_Work] = []
        room = budget
        for job in jobs:
            for branch, path in enumerate(job.paths[stage]):
                start = cache.claim(path, stage)
                below = job.path(stage.start - 1, branch) if stage.start else None
                tokens = job.request.tokens + job.branches[branch]
                while start < len(path):
                    run = Run(path[: start + room], start)
                    pending.append(_Work(run, tokens, job.request, below))
                    start, room = start + len(run), room - len(run)
                    if not room:
                        _forward(network, cache, pending, stage)
                        pending, room = [], budget
        if pending:
            _forward(network, cache, pending, stage)


def _forward(network: Network, cache: TokenCache, pending: list[_Work], stage: range) -> None:
    places = [(work, position) for work in pending for position in range(work.run.start, len(work.run.path))]
    below = None
    if stage.start:
        sources = [work.below[position] for work, position in places if work.below is not None]
        below = cache.read("output", stage.start - 1, np.array(sources))
    output = network.run(
        [work.tokens[position] for work, position in places],
        [position for _, position in places],
        stage,
        below,
        TreeAttention([work.run for work in pending], cache, network.device),
        Steering([work.request.parts_at(position) for work, position in places]),
    )
    slots = np.array([work.run.path[position] for work, position in places])
    cache.write("output", stage[-1], sent(torch.from_numpy(slots), network.device), output)
