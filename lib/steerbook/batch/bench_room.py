"""Times coupled generation beside plain generation."""

import time
from collections import defaultdict
from collections.abc import Sequence
from operator import eq
from statistics import fmean, median

import pandas as pd

from steerbook.contagion.materials import script
from steerbook.contagion.room import Room
from steerbook.contagion.wires import Wires
from steerbook.contagion.work import Link, Speech

COUPLING_COST = "contagion/coupling_cost"


def coupling_cost(room: Room, sizes: Sequence[int], tokens: int, repeats: int = 3) -> pd.DataFrame:
    """Times batches of pairs at zero gain, which reads and pushes at each token, beside plain generation."""
    rows = []
    for size in sizes:
        asks = [f'Write a long story about "{each}".' for board in script().test.boards for each in board]
        speeches = [Speech("", (), asks[at % len(asks)], "", tokens, 0.7, at) for at in range(size)]
        links, seconds = [Link(at // 2, 0.0, 0.1) for at in range(size)], defaultdict(list)
        for _ in range(repeats):
            replies = []
            for coupled in (False, True):
                room.lab.engine.clear()
                started = time.perf_counter()
                read, wires = (room.lens.layers[-1:], Wires(room.lens, links)) if coupled else (None, None)
                replies.append(room.generate(speeches, [None] * size, read, feedback=wires))
                seconds[coupled].append(time.perf_counter() - started)
        plain, coupled_seconds = median(seconds[False]), median(seconds[True])
        row = {"agents": size, "tokens": tokens, "plain": plain, "coupled": coupled_seconds}
        rows.append(row | {"cost": coupled_seconds / plain, "same": fmean(map(eq, *replies))})
    room.run.shards(COUPLING_COST).replace({**room.lab.identity, "device": room.lab.device.type}, rows)
    room.run.write_table(COUPLING_COST)
    return pd.DataFrame(rows)
