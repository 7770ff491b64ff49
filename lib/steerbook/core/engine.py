"""The one batched path that reads, scores, generates and differentiates. It works on token ids."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import torch
from torch import Tensor

from steerbook.core.cache import TokenCache
from steerbook.core.cuda import free_bytes
from steerbook.core.decode import Feedback, Generation, Stepper, decode
from steerbook.core.edits import Part, Request, Steering
from steerbook.core.network import Network, unsupported
from steerbook.core.prefill import Job, prefill
from steerbook.core.upper_half import Candidates, UpperHalf

_MOST_SLOTS = 2**16
P = ParamSpec("P")
T = TypeVar("T")


def _shrinking(method: Callable[Concatenate["Engine", P], T]) -> Callable[Concatenate["Engine", P], T]:
    """When the GPU's memory runs out, the engine halves its batches for good and starts the call again."""

    @wraps(method)
    def retried(engine: "Engine", /, *arguments: P.args, **options: P.kwargs) -> T:
        while True:
            # The engine shrinks outside the handler, whose traceback holds on to the failed batch.
            with suppress(torch.OutOfMemoryError):
                return method(engine, *arguments, **options)
            engine.shrink()

    return retried


class Engine:
    """`checkpoints` are layers where edits are expected, so that plain runs keep what those will need.

    `memory` bounds the prefix cache in bytes, and apart from it the keys and values of a decoding batch.
    By default it is a quarter of a GPU's free memory, or else 2 GB.
    """

    def __init__(self, model: Any, checkpoints: Iterable[int] = (), memory: int | None = None) -> None:
        self.network = Network(model)
        device = self.network.device
        on_cpu = device.type == "cpu"
        if memory is None:
            memory = free_bytes(device) // 4 if device.type == "cuda" else 2**31
        self.pass_tokens = 768 if on_cpu else 8192
        self.decode_rows = 128 if on_cpu else 512
        self._checkpoints = set(checkpoints)
        self._last = self.network.depth - 1
        self._capacity = min(_MOST_SLOTS, max(1, memory // self.network.bytes_per_token))
        self._cache = TokenCache(self._capacity, self.network.depth)
        self._kept: Stepper | None = None
        self.lock = threading.RLock()
        """Held for any pass through `network`, which serves one thread at a time."""
        self._check_against(model)

    def clear(self) -> None:
        """Forget every cached prefix."""
        with self.lock:
            self._cache.reset(self._capacity)

    def shrink(self) -> None:
        if self.pass_tokens == 1:
            raise ValueError(
                "The GPU's memory does not hold one request. Free some, or use a shorter prompt, "
                "dtype='bfloat16' or a smaller model."
            )
        self.pass_tokens, self.decode_rows, self._capacity = (
            max(1, each // 2) for each in (self.pass_tokens, self.decode_rows, self._capacity)
        )
        self.clear()
        self._kept = None
        torch.cuda.empty_cache()

    @_shrinking
    def read(
        self, requests: Sequence[Request], layers: Sequence[int], kept: slice = slice(None)
    ) -> list[dict[int, Tensor]]:
        """Each block's output after its edits, [tokens, width]. Blocks above the last are not run."""
        jobs = [Job(request) for request in requests]
        readings: list[dict[int, Tensor]] = [{} for _ in jobs]
        with self._working():
            for wave in self._prefill(jobs, layers):
                for index in wave:
                    job = jobs[index]
                    positions = range(len(job.request.tokens))[kept]
                    steering = Steering([job.request.parts_at(at) for at in positions])
                    for layer in layers:
                        hidden = self._cache.read("output", layer, job.path(layer)[kept])
                        readings[index][layer] = steering.apply(layer, hidden).float().cpu()
        return readings

    @_shrinking
    def score(self, requests: Sequence[Request], candidates: Sequence[Candidates]) -> list[list[Tensor]]:
        """For each request and each of its candidates, the log-probability of every token."""
        jobs = list(map(_scoring_job, requests, candidates))
        scores: list[list[Tensor]] = [[] for _ in jobs]
        with self._working():
            for wave in self._prefill(jobs, [self._last]):
                sources: dict[tuple[int, tuple[Part, ...]], int] = {}
                rows: list[int] = []
                targets: list[int] = []
                for index in wave:
                    request = requests[index]
                    for branch, candidate in enumerate(candidates[index]):
                        path = jobs[index].path(self._last, branch)
                        for position in range(len(request.tokens) - 1, len(path)):
                            source = (int(path[position]), request.parts_at(position))
                            rows.append(sources.setdefault(source, len(sources)))
                        targets += candidate
                hidden = self._cache.read("output", self._last, np.array([slot for slot, _ in sources]))
                flat = self.network.log_probabilities(hidden, [parts for _, parts in sources], rows, targets)
                pieces = iter(flat.split([len(each) for index in wave for each in candidates[index]]))
                for index in wave:
                    scores[index] = [next(pieces) for _ in candidates[index]]
        return scores

    def generate(
        self,
        rows: Sequence[Generation],
        stop: Collection[int],
        watch: Callable[[list[list[int]]], object] | None = None,
        layers: Sequence[int] = (),
        feedback: Feedback | None = None,
    ) -> list[tuple[list[int], dict[int, Tensor]]]:
        """New tokens for each row, with the stop token if one came. `watch` sees them after each step.

        Beside them, for each of `layers`, the edited outputs [new tokens, width] that led to those tokens.
        With `feedback`, the rows depend on each other, so all go in one batch and equal ones stay apart.
        """
        if not feedback:
            return _shrinking(Engine._generate)(self, rows, stop, watch, layers, None)
        # A feedback has a state of its own, and cannot start again.
        numbered = [replace(row, number=number) for number, row in enumerate(rows)]
        return self._generate(numbered, stop, watch, layers, feedback)

    def _generate(
        self,
        rows: Sequence[Generation],
        stop: Collection[int],
        watch: Callable[[list[list[int]]], object] | None,
        layers: Sequence[int],
        feedback: Feedback | None,
    ) -> list[tuple[list[int], dict[int, Tensor]]]:
        rows = [row if row.temperature else replace(row, seed=0) for row in rows]
        replies: dict[Generation, list[int]] = {}
        states: dict[Generation, dict[int, Tensor]] = {}

        def note(so_far: dict[Generation, list[int]]) -> None:
            replies.update(so_far)
            if watch:
                watch([replies.get(row, []) for row in rows])

        with self._working():
            for batch in self._decoding_batches(rows, whole=bool(feedback)):
                stepper = self._stepper(batch)
                jobs = [Job(row.request) for row in batch]
                ends: list[dict[int, Tensor]] = [{} for _ in batch]
                for wave in self._prefill(jobs, [*layers, self._last]):
                    for stage in jobs[wave[0]].paths:
                        paths = {at: jobs[at].paths[stage][0] for at in wave}
                        stepper.attention.load(paths, stage, self._cache)
                    for index in wave:
                        for layer in {*layers, self._last}:
                            ends[index][layer] = self._cache.read(
                                "output", layer, jobs[index].path(layer)[-1:]
                            )
                steering = Steering([row.request.parts_at(len(row.request.tokens) - 1) for row in batch])
                last = {layer: torch.cat([each[layer] for each in ends]) for layer in ends[0]}
                first = {layer: steering.apply(layer, last[layer]) for layer in layers}
                heard = [{layer: [first[layer][index]] for layer in layers} for index in range(len(batch))]
                logits = self.network.head(last[self._last], steering)
                decode(stepper, batch, logits, stop, note, heard, feedback)
                self._kept = stepper if stepper.worth_keeping else None
                for row, own in zip(batch, heard, strict=True):
                    states[row] = {layer: torch.stack(each).float().cpu() for layer, each in own.items()}
        return [(list(replies[row]), states[row]) for row in rows]

    def gradient(
        self,
        requests: Sequence[Request],
        candidates: Sequence[Candidates],
        objective: Callable[[int, list[Tensor]], Tensor],
    ) -> list[tuple[float, Tensor]]:
        """For each request i, `objective(i, scores)` and its gradient by the edit, [parts, width]."""
        lowest = min((part.layers[0] for request in requests for part, _ in request.placed), default=0)
        upper = self.upper_half([request.tokens for request in requests], candidates, lowest)
        results = []
        for index, request in enumerate(requests):
            placed = tuple(
                (replace(part, vector=part.vector.clone().requires_grad_()), covered)
                for part, covered in request.placed
            )
            vectors = [part.vector for part, _ in placed]
            with torch.enable_grad():
                [scores] = upper.scores({index: placed})
                value = objective(index, scores)
                slopes = (
                    torch.autograd.grad(value, vectors, materialize_grads=True)
                    if value.requires_grad
                    else [torch.zeros_like(each) for each in vectors]
                )
            results.append((value.item(), torch.vstack(list(slopes))))
        return results

    @_shrinking
    def upper_half(
        self, prompts: Sequence[tuple[int, ...]], candidates: Sequence[Candidates], layer: int
    ) -> UpperHalf:
        """Runs the blocks up to `layer` once, for many differentiable passes through the rest."""
        jobs = [_scoring_job(Request(tokens), each) for tokens, each in zip(prompts, candidates, strict=True)]
        upper = UpperHalf(self.network, layer, self.lock)
        with self._working():
            for wave in self._prefill(jobs, [layer]):
                for index in wave:
                    paths = (jobs[index].path(layer, branch) for branch in range(len(candidates[index])))
                    outputs = [self._cache.read("output", layer, path) for path in paths]
                    upper.add(index, prompts[index], candidates[index], outputs)
        return upper

    def _prefill(self, jobs: Sequence[Job], layers: Sequence[int]) -> Iterator[list[int]]:
        outputs = {*layers, *(layer for layer in self._checkpoints if layer < max(layers))}
        return prefill(self.network, self._cache, jobs, outputs, self.pass_tokens) if jobs else iter(())

    def _stepper(self, batch: Sequence[Generation]) -> Stepper:
        lengths, longest = [len(row.request.tokens) for row in batch], max(r.max_new_tokens for r in batch)
        # Taken away, so that neither a failed batch nor one that `watch` starts meets it half used.
        kept, self._kept = self._kept, None
        if kept and kept.attention.restart(lengths, longest):
            return kept
        return Stepper(self.network, lengths, longest)

    def _decoding_batches(self, rows: Sequence[Generation], whole: bool) -> Iterator[list[Generation]]:
        batch: list[Generation] = []
        for row in sorted(dict.fromkeys(rows), key=lambda row: len(row.request.tokens)):
            columns = len(row.request.tokens) + max(each.max_new_tokens for each in [row, *batch])
            full = len(batch) == self.decode_rows or (len(batch) + 1) * columns > self._capacity
            if batch and full and not whole:
                yield batch
                batch = []
            batch.append(row)
        if batch:
            yield batch

    @contextmanager
    def _working(self) -> Iterator[None]:
        with self.lock, torch.no_grad():
            try:
                yield
            except BaseException:
                # Slots are claimed before they are computed, so an interrupt leaves some that lie.
                self.clear()
                raise

    def _check_against(self, model: Any) -> None:
        """Refuse an architecture that mixes tokens in some way that the flat layout does not know."""
        texts = [(3, 1, 4, 1, 5, 9), (2, 7, 1, 8, 2, 8)]
        scores = self.score([Request(text[:1]) for text in texts], [[text[1:]] for text in texts])
        tokens = torch.tensor(texts, device=self.network.device)
        with torch.no_grad():
            table = model(tokens, use_cache=False).logits[:, :-1].float().log_softmax(-1)
        expected = table.gather(-1, tokens[:, 1:, None])[..., 0].cpu()
        error = (torch.stack([each for [each] in scores]) - expected).abs().mean()
        if not error < (0.01 if model.dtype == torch.float32 else 0.5):
            raise unsupported(type(model).__name__, f"its log-probabilities come out {error:.2g} off")


def _scoring_job(request: Request, candidates: Candidates) -> Job:
    return Job(request, [candidate[:-1] for candidate in candidates])  # a last token predicts nothing needed
