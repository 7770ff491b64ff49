"""Times a workload on the engine and on its peers in turn, and checks that their outputs agree."""

import os
import platform
import random
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean, median
from typing import Any, NamedTuple

import pandas as pd
import torch
import transformers
from torch import nn

from steerbook.batch.peers import HookedEngine, InterpEngine, NnsightEngine
from steerbook.core.lab import Lab
from steerbook.core.packed import pack_linear_layers
from steerbook.records.files import Row
from steerbook.records.run import Run
from steerbook.records.speed import BATCHED, ENGINE, INTERP, NNSIGHT, SERIAL

RANDOM_WEIGHTS = "speed_at_scale"
_PEER_ROWS = 64


class Done(NamedTuple):
    outputs: Sequence[Hashable]
    """What all systems should agree on, piece by piece."""
    tokens: int
    """The amount of work, by which the time of a sample is scaled."""


Doing = Callable[[Sequence[Any]], list[Done]]


@dataclass(frozen=True)
class Workload:
    name: str
    description: str
    items: Sequence[Any]
    """Pieces of work that do not depend on each other."""
    warm_up: Sequence[Any]
    start: Callable[[Lab], AbstractContextManager[Doing]]
    """Sets up what is not timed, such as a browser or a judge, with nothing stored."""
    peers: tuple[str, ...] = (SERIAL, BATCHED, NNSIGHT)
    together: int | None = None
    """The neighbours that a batching peer is given at once. By default, all."""
    operations_per_token: int | None = None


def compare(lab: Lab, work: Workload, repeats: int = 1, patience: float | None = None) -> list[Row]:
    """One row a system. The systems take turns, and a time is the median of `repeats` turns.

    A peer shares no work between calls, so after `patience` seconds its time for the items so far, taken in
    a random order, is scaled by their tokens. `timed_share` tells how much it did.
    """
    peers: dict[str, tuple[Lab, int | None]] = {
        SERIAL: (HookedEngine(lab, 1).lab, 1),
        BATCHED: (HookedEngine(lab, _PEER_ROWS).lab, work.together),
        NNSIGHT: (NnsightEngine(lab, _PEER_ROWS).lab, work.together),
        INTERP: (InterpEngine(lab, 1).lab, 1),
    }
    systems = {name: peers[name] for name in work.peers} | {ENGINE: (lab, None)}
    turns = [
        {name: _time(work, own, rows, patience) for name, (own, rows) in systems.items()}
        for _ in range(repeats)
    ]
    ours = turns[0][ENGINE][1]
    tokens = sum(each.tokens for each in ours.values())
    rows: list[Row] = []
    for name in systems:
        timed = [turn[name] for turn in turns]
        shares = [sum(ours[at].tokens for at in done) / tokens for _, done in timed]
        pairs = [zip_longest(each.outputs, ours[at].outputs) for at, each in timed[0][1].items()]
        rows.append(
            {
                "system": name,
                "seconds": median(each / share for (each, _), share in zip(timed, shares, strict=True)),
                "timed_share": min(shares),
                "same": None if name == ENGINE else fmean(a == b for each in pairs for a, b in each),
            }
        )
    operations = work.operations_per_token and work.operations_per_token * tokens / matrix_rate(lab)
    return [
        {"workload": work.name, "description": work.description, "tokens": tokens}
        | row
        | {"speedup": rows[0]["seconds"] / row["seconds"]}
        | {"matrix_share": operations and operations / row["seconds"]}
        for row in rows
    ]


def matrix_rate(lab: Lab, width: int = 2048) -> float:
    """Operations a second in the fastest of many square products, with plain or with packed weights."""
    layers = [nn.Sequential(nn.Linear(width, width, bias=False)) for _ in range(3)]
    layers[2].half()  # weights that fit 16 bits are packed in another way
    plain, *packed = (each.to(lab.device, lab.module.dtype) for each in layers)
    for each in packed:
        pack_linear_layers(each)
    rows, seconds = torch.randn(width, width, dtype=lab.module.dtype, device=lab.device), []
    with torch.no_grad():
        for layer in [plain, *packed] * 8:
            started = time.perf_counter()
            layer(rows)[0, 0].item()
            seconds.append(time.perf_counter() - started)
    return 2 * width**3 / min(seconds)


def store(run: Run, lab: Lab, rows: list[Row], table: str = "speed") -> None:
    """Replaces earlier timings of this workload, model and device, and keeps the others."""
    key = {"workload": rows[0]["workload"], "device": str(lab.device), **lab.identity}
    setting = {
        "size": run.size,
        "gpu": torch.cuda.get_device_name(lab.device) if lab.device.type == "cuda" else None,
        "host": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "torch": str(torch.__version__),
        "transformers": transformers.__version__,
    }
    run.shards(table).replace(key, [row | setting for row in rows])
    run.write_table(table, lambda: run.shards(table).table()[[*rows[0], "device", "dtype", "model"]])


def keep(run: Run, lab: Lab, table: str, rows: list[Row]) -> pd.DataFrame:
    """For timings that have no peer. They replace the earlier ones of this model and device."""
    run.shards(table).replace({"device": str(lab.device), **lab.identity}, rows)
    run.write_table(table)
    return pd.DataFrame(rows)


def _time(
    work: Workload, lab: Lab, together: int | None, patience: float | None
) -> tuple[float, dict[int, Done]]:
    count, size = len(work.items), together or len(work.items)
    calls = [range(start, min(count, start + size)) for start in range(0, count, size)]
    random.Random(0).shuffle(calls)
    done: dict[int, Done] = {}
    with work.start(lab) as do:
        do(work.warm_up)
        lab.engine.clear()
        started = time.perf_counter()
        for call in calls:
            done.update(zip(call, do([work.items[at] for at in call]), strict=True))
            if patience is not None and time.perf_counter() - started > patience:
                break
        return time.perf_counter() - started, done
