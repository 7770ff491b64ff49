"""Times the engine beside plain transformers with a forward hook, one request at a time and batched."""

import os
import platform
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any

import torch
import transformers
from torch import Tensor

from steerbook.core import samples
from steerbook.core.edits import Edit, Part, Positions, Request
from steerbook.core.lab import Lab
from steerbook.core.network import blocks_path
from steerbook.core.prompts import Prompt
from steerbook.records.files import Row
from steerbook.records.run import Run

PLAIN, BATCHED, ENGINE = "transformers, one at a time", "transformers, batched", "steerbook"
RANDOM_WEIGHTS = "speed_at_scale"
_LONG_ENOUGH = 30  # seconds, after which a timing is not repeated


@dataclass(frozen=True)
class Workload:
    name: str
    prompts: Sequence[Prompt]
    edits: list[Edit | None]
    new_tokens: int


def mixed_edits(lab: Lab, count: int, new_tokens: int, seed: int) -> Workload:
    """Different prompts. One in four has no edit; the others differ in vector, layers and positions."""
    low, main = lab.layer // 2, lab.layer
    kinds: list[tuple[list[int], Positions]] = [
        ([main], "all"),
        ([low], "all_prompt"),
        (list(range(low, main + 1, 4)), "reply"),
        ([main], "last_prompt_only"),
        ([low], "generated_only"),
    ]
    edits = [
        Edit(_direction(lab, seed + row) * 0.15 * lab.median_norm(layers[0]), layers, positions)
        if row % 4
        else None
        for row, (layers, positions) in zip(range(count), kinds * count, strict=False)
    ]
    return Workload(f"{count} prompts, mixed edits", _requests(count, seed), edits, new_tokens)


def dose_sweep(lab: Lab, count: int, new_tokens: int, seed: int) -> Workload:
    """One long prompt under many doses of one direction."""
    prompt = "Which of these would you do first, and why?\n" + "\n".join(_requests(count, seed + 1))
    vector = _direction(lab, seed) * lab.median_norm()
    edits: list[Edit | None] = [Edit(vector * dose, lab.layer) for dose in torch.linspace(-0.4, 0.4, count)]
    return Workload(f"one prompt, {count} doses", [prompt] * count, edits, new_tokens)


def one_clamp(lab: Lab, count: int, new_tokens: int, seed: int) -> Workload:
    """Different prompts with one feature held, so that the SAE encodes at every step."""
    edits: list[Edit | None] = [lab.clamp({0: 0.15 * lab.median_norm()})] * count
    return Workload(f"{count} prompts, one clamp", _requests(count, seed), edits, new_tokens)


def compare(lab: Lab, work: Workload, repeats: int = 1) -> list[Row]:
    """One row a system. Each is warmed up on another prompt, and the engine starts with an empty cache.

    A time is the median of up to `repeats` runs.
    """

    def engine(work: Workload) -> list[list[int]]:
        lab.engine.clear()
        return [reply.tokens for reply in lab.generate(work.prompts, work.edits, work.new_tokens)]

    def one_at_a_time(work: Workload) -> list[list[int]]:
        singles = zip(work.prompts, work.edits, strict=True)
        return [
            hooked_generate(lab, Workload("", [text], [edit], work.new_tokens))[0] for text, edit in singles
        ]

    systems: dict[str, Callable[[Workload], list[list[int]]]] = {
        PLAIN: one_at_a_time,
        BATCHED: partial(hooked_generate, lab),
        ENGINE: engine,
    }
    seconds, replies = {}, {}
    for name, system in systems.items():
        system(Workload("warm-up", ["Hello", "Good day"], [None, work.edits[-1]], 2))
        times: list[float] = []
        while len(times) < repeats and sum(times) < _LONG_ENOUGH:
            started = time.perf_counter()
            replies[name] = system(work)
            times.append(time.perf_counter() - started)
        seconds[name] = median(times)
    return timing_rows(lab, work, seconds, replies, {name: sum(map(len, replies[name])) for name in systems})


def timing_rows(
    lab: Lab,
    work: Workload,
    seconds: Mapping[str, float],
    replies: Mapping[str, Sequence[object]],
    tokens: Mapping[str, int],
) -> list[Row]:
    """All three are by system."""
    return [
        {
            "workload": work.name,
            "system": name,
            "device": str(lab.device),
            "dtype": lab.dtype,
            "seconds": seconds[name],
            "tokens": tokens[name],
            "speedup": seconds[PLAIN] / seconds[name],
            "same_tokens": sum(a == b for a, b in zip(replies[name], replies[PLAIN], strict=True))
            / len(replies[name]),
        }
        for name in seconds
    ]


def store(run: Run, lab: Lab, work: Workload, rows: list[Row], table: str = "speed") -> None:
    """Replaces earlier timings of this workload, model and device, and keeps the others."""
    key = {"workload": work.name, "device": str(lab.device), **lab.identity, "new_tokens": work.new_tokens}
    setting = {
        "gpu": torch.cuda.get_device_name(lab.device) if lab.device.type == "cuda" else None,
        "host": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "torch": str(torch.__version__),
        "transformers": transformers.__version__,
    }
    run.shards(table).replace(key, [row | setting for row in rows])
    run.write_table(table, lambda: run.shards(table).table()[[*rows[0], "model"]])


def hooked_generate(lab: Lab, work: Workload) -> list[list[int]]:
    """transformers' own greedy `generate` on one left-padded batch."""
    requests = [lab.encoder.request(*row, chat=True) for row in zip(work.prompts, work.edits, strict=True)]
    longest, padding = max(len(each.tokens) for each in requests), lab.stop_tokens[0]
    tokens = torch.tensor([[-1] * (longest - len(each.tokens)) + list(each.tokens) for each in requests])
    with _hooks(lab, requests, longest, work.new_tokens):
        output = lab.module.generate(
            tokens.masked_fill(tokens < 0, padding).to(lab.device),
            attention_mask=(tokens >= 0).long().to(lab.device),
            max_new_tokens=work.new_tokens,
            do_sample=False,
            repetition_penalty=1.0,
            eos_token_id=lab.stop_tokens,
            pad_token_id=padding,
        )
    rows = output[:, longest:].tolist()
    return [
        row[: next((i + 1 for i, token in enumerate(row) if token in lab.stop_tokens), None)] for row in rows
    ]


@contextmanager
def _hooks(lab: Lab, requests: Sequence[Request], longest: int, new_tokens: int) -> Iterator[None]:
    size = (len(requests), longest + new_tokens)
    shifts: dict[int, Tensor] = defaultdict(partial(torch.zeros, *size, lab.width, device=lab.device))
    clamps: dict[Part, Tensor] = defaultdict(partial(torch.zeros, *size, 1, device=lab.device))  # where, as 1
    for row, request in enumerate(requests):
        for part, covered in request.placed:
            padding = longest - len(request.tokens)
            columns = slice(padding + covered.start, padding + min(covered.stop, size[1]))
            for shift in [shifts[layer] for layer in part.layers]:
                if part.clamp:
                    clamps[part][row, columns] = 1
                else:
                    shift[row, columns] += part.vector.to(lab.device)
    held = [(part.on(lab.device), where) for part, where in clamps.items()]
    seen = dict.fromkeys(shifts, 0)

    def add(layer: int, _block: Any, _inputs: Any, hidden: Tensor) -> Tensor:
        now = slice(seen[layer], seen[layer] + hidden.shape[1])
        seen[layer], edited = now.stop, hidden + shifts[layer][:, now]
        for part, where in held:
            if layer in part.layers:
                edited += where[:, now] * part.shift(hidden.flatten(0, 1)).view_as(edited)
        return edited.to(hidden.dtype)

    blocks = lab.module.get_submodule(blocks_path(lab.module))
    with ExitStack() as stack:
        for layer in shifts:
            stack.enter_context(blocks[layer].register_forward_hook(partial(add, layer)))
        yield


def _direction(lab: Lab, seed: int) -> Tensor:
    vector = torch.randn(lab.width, generator=torch.Generator().manual_seed(seed))
    return torch.nn.functional.normalize(vector, dim=0)


def _requests(count: int, seed: int) -> list[str]:
    rows = samples.seed_prompts(10 * count + 20, random.Random(seed))
    return list(dict.fromkeys(row["prompt"] for row in rows if row["kind"] == "topic"))[:count]
