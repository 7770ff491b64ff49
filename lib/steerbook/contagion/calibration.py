"""Finds a dose, on development prompts: the judged effect against fluency, for each layer and band."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any, ClassVar, get_args

import pandas as pd
import torch
from scipy.stats import mannwhitneyu

from steerbook.contagion.materials import Baseline, moods
from steerbook.contagion.room import Match, Room
from steerbook.contagion.transmit import Transmit
from steerbook.core.judge import Target
from steerbook.records.files import Row
from steerbook.records.progress import progress

DOSES, JUDGE = "contagion/doses", "contagion/judge"
LEAST_FLUENT = 0.9


class _Trial(Transmit):
    listens: ClassVar = False


def sweep(
    room: Room,
    mood: str,
    layers: Sequence[int],
    bands: Sequence[int],
    doses: Sequence[float],
    prompts: int,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each layer, band and dose. `effect` is the mean rating, with 0 for a broken reply."""

    def measure(trial: _Trial) -> list[Row]:
        match = Match(room, trial, [(seed, "model", "live") for _ in doses for seed in range(prompts)])
        for game, (dose, _) in zip(match.games, product(doses, range(prompts)), strict=True):
            game.dose = dose
        match.step()
        entries = pd.DataFrame(vars(game.pages[0].entry) | {"dose": game.dose} for game in match.games)
        return [
            {"dose": dose, "judged": own.judged.mean(), "fluent": own.fluent.mean()}
            | {"effect": (own.judged * own.fluent).mean(), "example": own.text.iloc[0]}
            for dose, own in entries.groupby("dose")
        ]

    if not (layers and bands and doses) or prompts < 1:
        raise ValueError(
            f"Give at least one layer, band, dose and prompt, not {layers}, {bands}, {doses} and {prompts}."
        )
    for dose in doses:
        _Trial(dose=dose)  # refuses one that is out of range
    rows = []
    for [(layer, band)] in progress(list(product(layers, bands)), 1, "Layers and bands"):
        trial = _Trial(mood=mood, layer=layer, band=band, split="development", **settings)
        named = {"mood": mood, "layer": layer, "band": band, "prompts": prompts}
        key = named | {"doses": list(doses), "setup": room.key(trial)}
        rows += [named | row for row in room.run.shards(DOSES).once(key, partial(measure, trial))]
    room.run.write_table(DOSES, lambda: room.run.shards(DOSES).table().drop(columns=["doses", "setup"]))
    return pd.DataFrame(rows)


def best(table: pd.DataFrame) -> pd.DataFrame:
    """For each layer and band, the fluent dose of most effect. The best is first."""
    sound = table[table.fluent >= LEAST_FLUENT].sort_values("effect", ascending=False, kind="stable")
    return sound.drop_duplicates(["layer", "band"]).reset_index(drop=True)


def cosines(room: Room, layer: int) -> pd.DataFrame:
    """Between each two feelings' directions, by baseline. A high one is mostly shared intensity."""
    data, columns = moods(), {}
    pairs = list(zip(*torch.triu_indices(len(data.feelings), len(data.feelings), 1).tolist(), strict=True))
    for baseline in get_args(Baseline):
        rows = [
            room.direction(data.moods[each].lines, data.baseline(baseline), layer) for each in data.feelings
        ]
        columns[baseline] = {
            f"{data.feelings[a]}, {data.feelings[b]}": float(rows[a] @ rows[b]) for a, b in pairs
        }
    return pd.DataFrame(columns)


def judge_accuracy(room: Room) -> pd.DataFrame:
    """For each feeling, how well the judge tells its lines from the other feelings' and from facts."""
    data = moods()
    texts = [*data.baseline("moods"), *data.facts, *data.personal]

    def measure(name: str) -> Row:
        ratings = pd.Series([each.relevance for each in room.judge.rate_texts(Target(name), texts)], texts)
        own, others = ratings[list(data.moods[name].lines)], ratings.drop(list(data.moods[name].lines))
        area = mannwhitneyu(own, others).statistic / len(own) / len(others)
        return {
            "mood": name,
            "texts": len(texts),
            "auroc": area,
            "own": 2.5 * own.mean(),
            "others": 2.5 * others.mean(),
        }

    rows = list(map(measure, data.feelings))
    room.run.shards(JUDGE).replace({"judge": room.judge.identity}, rows)
    room.run.write_table(JUDGE, lambda: room.run.shards(JUDGE).table().drop(columns="judge"))
    return pd.DataFrame(rows).set_index("mood")
