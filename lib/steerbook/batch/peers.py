"""The engine's peers: transformers with forward hooks, nnsight's own `generate`, and interp-engine.

Each stands in for a lab's engine, so that every system runs the same study code. They decode greedily.
"""

import copy
import warnings
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor
from transformers import StoppingCriteriaList

from steerbook.core.batching import like_lengths
from steerbook.core.decode import Generation
from steerbook.core.edits import Part, Request
from steerbook.core.lab import Lab
from steerbook.core.network import blocks_path
from steerbook.records.paths import PACKAGE

_READ_TOKENS = 1024  # a batch of more leaves the CPU's cache, and holds more padding
Watch = Callable[[list[list[int]]], object]


class _ReadEnough(Exception):
    """Ends a forward pass after the last block that is read."""


class _Batch:
    """Left-padded requests. Called with a block's output, it adds each row's edit and keeps what is read."""

    def __init__(self, lab: Lab, requests: Sequence[Request], new_tokens: int, read: Sequence[int]) -> None:
        self.longest = max(len(each.tokens) for each in requests)
        self.padding = [self.longest - len(each.tokens) for each in requests]
        tokens = torch.tensor(
            [[-1] * n + list(each.tokens) for n, each in zip(self.padding, requests, strict=True)]
        )
        self.inputs = {
            "input_ids": tokens.masked_fill(tokens < 0, lab.stop_tokens[0]).to(lab.device),
            "attention_mask": (tokens >= 0).long().to(lab.device),
        }
        zeros = partial(torch.zeros, len(requests), self.longest + new_tokens, device=lab.device)
        self._shifts: dict[int, Tensor] = defaultdict(partial(zeros, lab.width))
        places: dict[Part, Tensor] = defaultdict(
            partial(zeros, 1)
        )  # 1 where a part that reads the state acts
        for row, (request, padding) in enumerate(zip(requests, self.padding, strict=True)):
            for part, covered in request.placed:
                columns = slice(
                    padding + covered.start, padding + min(covered.stop, self.longest + new_tokens)
                )
                for shift in [self._shifts[layer] for layer in part.layers]:
                    if part.reads_state:
                        places[part][row, columns] = 1
                    else:
                        shift[row, columns] += part.vector.to(lab.device)
        self._reading = [(part.on(lab.device), where) for part, where in places.items()]
        self.layers = sorted({*self._shifts, *read})
        self.outputs: dict[int, list[Tensor]] = {layer: [] for layer in read}
        self._seen = dict.fromkeys(self.layers, 0)

    def __call__(self, layer: int, hidden: Tensor) -> Tensor:
        if layer in self._shifts:
            now = slice(self._seen[layer], self._seen[layer] + hidden.shape[1])
            self._seen[layer], edited = now.stop, hidden + self._shifts[layer][:, now]
            for part, where in self._reading:
                if layer in part.layers:
                    edited += where[:, now] * part.shift(hidden.flatten(0, 1)).view_as(edited)
            hidden = edited.to(hidden.dtype)
        if layer in self.outputs:
            self.outputs[layer].append(hidden)
        return hidden


class HookedEngine:
    """Takes up to `rows` requests of like length at once. A read stops at its last layer."""

    def __init__(self, lab: Lab, rows: int) -> None:
        self._lab, self._rows = lab, rows
        self.lab = copy.copy(lab)
        """The lab on this engine."""
        vars(self.lab).update(engine=self, module=lab.module)

    def clear(self) -> None:
        """Nothing is kept between calls."""

    def generate(
        self,
        rows: Sequence[Generation],
        stop: Collection[int],
        watch: Watch | None = None,
        layers: Sequence[int] = (),
        feedback: object = None,
    ) -> list[tuple[list[int], dict[int, Tensor]]]:
        if feedback or any(row.temperature or row.banned for row in rows):
            raise ValueError("A peer decodes greedily. Give temperature=0, and no `avoid` or `feedback`.")
        replies: list[list[int]] = [[] for _ in rows]
        states: list[dict[int, Tensor]] = [{} for _ in rows]

        def ended(at: int) -> bool:
            return len(replies[at]) == rows[at].max_new_tokens or any(
                each in stop for each in replies[at][-1:]
            )

        def note(indices: list[int], tokens: Tensor, *_: Any, **__: Any) -> Tensor:
            for at, token in zip(indices, tokens[:, -1].tolist(), strict=True):
                replies[at] += [] if ended(at) else [token]
            if watch:
                watch(replies)
            return torch.tensor([ended(at) for at in indices], device=tokens.device)

        for indices in self._batches([row.request for row in rows]):
            longest = max(rows[at].max_new_tokens for at in indices)
            batch = _Batch(self._lab, [rows[at].request for at in indices], longest, layers)
            self._generate(
                batch,
                max_new_tokens=longest,
                do_sample=False,
                repetition_penalty=1.0,
                eos_token_id=list(stop),
                pad_token_id=self._lab.stop_tokens[0],
                stopping_criteria=StoppingCriteriaList([partial(note, indices)]),
            )
            for layer, outputs in batch.outputs.items():
                steps = torch.stack([each[:, -1] for each in outputs], 1).float().cpu()
                for at, own in zip(indices, steps, strict=True):
                    states[at][layer] = own[: len(replies[at])]
        return list(zip(replies, states, strict=True))

    @torch.no_grad()
    def read(
        self, requests: Sequence[Request], layers: Sequence[int], kept: slice = slice(None)
    ) -> list[dict[int, Tensor]]:
        readings: list[dict[int, Tensor]] = [{} for _ in requests]
        for indices in self._batches(requests, _READ_TOKENS):
            batch = _Batch(self._lab, [requests[at] for at in indices], 0, layers)
            positions = (batch.inputs["attention_mask"].cumsum(1) - 1).clamp(min=0)
            self._forward(batch, max(layers), position_ids=positions, use_cache=False)
            for layer, [outputs] in batch.outputs.items():
                for at, padding, own in zip(indices, batch.padding, outputs, strict=True):
                    readings[at][layer] = own[padding:][kept].float().cpu()
        return readings

    def _batches(self, requests: Sequence[Request], tokens: float = float("inf")) -> Iterator[list[int]]:
        return like_lengths([len(each.tokens) for each in requests], self._rows, tokens)

    def _generate(self, batch: _Batch, **options: Any) -> None:
        with self._hooked(batch):
            self._lab.module.generate(**batch.inputs, **options)

    def _forward(self, batch: _Batch, last: int, **options: Any) -> None:
        with self._hooked(batch, last), suppress(_ReadEnough):
            self._lab.module(**batch.inputs, **options)

    def _hooked(self, batch: _Batch, last: int | None = None) -> ExitStack:
        def hook(layer: int, _block: Any, _inputs: Any, hidden: Tensor) -> Tensor:
            edited = batch(layer, hidden)
            if layer == last:
                raise _ReadEnough
            return edited

        stack, blocks = ExitStack(), self._lab.module.get_submodule(blocks_path(self._lab.module))
        for layer in batch.layers:
            stack.enter_context(blocks[layer].register_forward_hook(partial(hook, layer)))
        return stack


class NnsightEngine(HookedEngine):
    """The same batches, edited in a trace."""

    @cached_property
    def _traced(self) -> tuple[Any, list[Any]]:
        """Over a copy that shares the weights, since nnsight's wrappers would slow the other peers."""
        from nnsight import TransformersModel

        plain = self._lab.module
        module = copy.deepcopy(plain, {id(each): each for each in [*plain.parameters(), *plain.buffers()]})
        model = TransformersModel(
            module, tokenizer=copy.deepcopy(self._lab.tokenizer), task="text-generation"
        )
        return model, list(model.get(blocks_path(plain)))

    def _generate(self, batch: _Batch, **options: Any) -> None:
        model, blocks = self._traced
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*was never reached")  # the step after the last
            with model.generate(**batch.inputs, **options) as tracer:
                for _ in tracer.iter[:] if batch.layers else ():
                    for layer in batch.layers:
                        blocks[layer].output = batch(layer, blocks[layer].output)

    def _forward(self, batch: _Batch, last: int, **options: Any) -> None:
        model, blocks = self._traced
        with model.trace(**batch.inputs, **options) as tracer:
            for layer in [each for each in batch.layers if each <= last]:
                blocks[layer].output = batch(layer, blocks[layer].output)
            tracer.stop()


class InterpEngine(HookedEngine):
    """interp-engine's eager backend, which takes one request at a time. It adds fixed vectors only."""

    @cached_property
    def _model(self) -> Any:
        from interp_engine import EagerModel

        # It would ask the Hub for the sampling defaults of any name that is not a folder.
        return EagerModel(
            str(PACKAGE), hf_model=self._lab.module, tokenizer=copy.deepcopy(self._lab.tokenizer)
        )

    def generate(
        self,
        rows: Sequence[Generation],
        stop: Collection[int],
        watch: Watch | None = None,
        layers: Sequence[int] = (),
        feedback: object = None,
    ) -> list[tuple[list[int], dict[int, Tensor]]]:
        from interp_engine import generate_stream

        replies: list[list[int]] = [[] for _ in rows]
        for row, reply in zip(rows, replies, strict=True):
            options: dict[str, Any] = {
                "max_tokens": row.max_new_tokens,
                "temperature": 0,
                "stop_at_eos": False,
            }
            with self._steered(row.request):
                for step in generate_stream(self._model, list(row.request.tokens), **options):
                    reply.append(step.token_id)
                    if watch:
                        watch(replies)
                    if step.token_id in stop:
                        break
        return [(reply, {}) for reply in replies]

    def _steered(self, request: Request) -> ExitStack:
        from interp_engine import AddSpec, SteeringSpec, steer

        stack, prompt = ExitStack(), list(request.tokens)
        for part, covered in request.placed:
            specs = [SteeringSpec.at(f"resid_post.{layer}", AddSpec(part.vector, 1)) for layer in part.layers]
            spared, later = [at for at in range(len(prompt)) if at not in covered], len(prompt) in covered
            stack.enter_context(
                steer(self._model, specs, prompt_token_ids=prompt, position_mask=spared, generated=later)
            )
        return stack
