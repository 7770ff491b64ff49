"""Times the room: the ecosystem beside one request at a time, and coupled beside plain generation."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import product
from operator import eq
from statistics import fmean, median
from typing import Any

import pandas as pd
import torch
from torch import Tensor

from steerbook.batch import bench
from steerbook.contagion import directions
from steerbook.contagion.ecosystem import Ecosystem
from steerbook.contagion.materials import script
from steerbook.contagion.room import Match, Room
from steerbook.contagion.wires import Wires
from steerbook.contagion.work import Link, Speech
from steerbook.core.edits import Edit
from steerbook.core.judge import Judge
from steerbook.core.lab import Reply
from steerbook.core.network import blocks_path
from steerbook.records.files import Row

COUPLING_COST = "contagion/coupling_cost"


class PlainRoom(Room):
    """Generates and encodes through plain transformers with hooks. It takes one greedy request a call."""

    def generate(
        self,
        speeches: Sequence[Speech],
        edits: Sequence[Edit | None],
        read: Sequence[int] | None = None,
        **_: Any,
    ) -> list[Reply]:
        [speech] = speeches
        work = bench.Workload("", [speech.prompt()], list(edits), speech.tokens)
        shift = {layer: part.vector for edit in edits if edit for part in edit.parts for layer in part.layers}
        [tokens], outputs = self._watched(read or (), lambda: bench.hooked_generate(self.lab, work))
        # These hooks come before those that steer, so they see a block's output without its edit.
        states = {
            layer: torch.stack([each[-1] for each in outputs[layer]]) + shift.get(layer, 0)
            for layer in outputs
        }
        text = self.lab.tokenizer.decode(tokens, skip_special_tokens=True)
        return [Reply(text, tokens, tokens[-1] in self.lab.stop_tokens, 0, states)]

    def encode(self, texts: Sequence[tuple[str, int]]) -> list[Tensor]:
        [(text, layer)] = texts
        request, positions = directions.framed(self.lab, text)
        tokens = torch.tensor([request.tokens], device=self.lab.device)
        _, outputs = self._watched([layer], lambda: self.lab.module.get_decoder()(tokens, use_cache=False))
        return [outputs[layer][0][positions].mean(0)]

    def _watched(self, layers: Sequence[int], call: Callable[[], Any]) -> tuple[Any, dict[int, list[Tensor]]]:
        outputs: dict[int, list[Tensor]] = {layer: [] for layer in layers}

        def keep(layer: int, _block: Any, _inputs: Any, hidden: Tensor) -> None:
            outputs[layer].append(hidden[0].float().cpu())

        blocks = self.lab.module.get_submodule(blocks_path(self.lab.module))
        with ExitStack() as stack:
            for layer in layers:
                stack.enter_context(blocks[layer].register_forward_hook(partial(keep, layer)))
            return call(), outputs


class _OneAtATime(Match):
    def serve(self, kind: str, items: Sequence[Hashable]) -> list[Any]:
        return [getattr(self.room, kind)([item])[0] for item in items]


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


def compare(
    room: Room, new_judge: Callable[[], Judge], seeds: int, rounds: int, tokens: int
) -> tuple[bench.Workload, list[Row]]:
    """One row a system. Each has a judge with no stored ratings, and is warmed up on other prompts."""
    lab, greedy = room.lab, partial(Ecosystem, writing_temperature=0)
    work = bench.Workload(f"ecosystem, {seeds} seeds, {rounds} rounds", [], [], tokens)
    seconds, texts = {}, {}
    for name, kind, playing in [(bench.PLAIN, PlainRoom, _OneAtATime), (bench.ENGINE, Room, Match)]:
        own = kind(room.run, lab, new_judge())
        own.lens = room.lens
        playing(own, greedy(tokens=2, split="development"), [(0, "model", "live")]).step()
        lab.engine.clear()
        started = time.perf_counter()
        seats = list(product(range(seeds), ["model"], Ecosystem.arms))
        match = playing(own, greedy(rounds=rounds, tokens=tokens), seats)  # type: ignore[arg-type]
        while match.step():
            pass
        seconds[name] = time.perf_counter() - started
        texts[name] = [each.entry.text for game in match.games for each in game.pages]
    counts = {name: sum(len(lab.encoder.continuation(text)) for text in own) for name, own in texts.items()}
    return work, bench.timing_rows(lab, work, seconds, texts, counts)
