"""Finds a dose, on development prompts: the judged effect against fluency, for each layer and band."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any, get_args

import pandas as pd
import torch

from steerbook.contagion.materials import Baseline, load_strain, moods, strain_names
from steerbook.contagion.room import Match, Room
from steerbook.contagion.transmit import Transmit
from steerbook.core.judge import Target
from steerbook.records import stats
from steerbook.records.files import Row
from steerbook.records.progress import progress

DOSES, JUDGE = "contagion/doses", "contagion/judge"
LEAST_FLUENT = 0.9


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

    def measure(trial: Transmit) -> list[Row]:
        match = Match(
            room, trial, [(seed, "model", "live") for _ in doses for seed in trial.seeds(room.run, prompts)]
        )
        for game, (dose, _) in zip(match.games, product(doses, range(prompts)), strict=True):
            game.dose = dose
        match.step()
        entries = pd.DataFrame(vars(game.pages[0].entry) | {"dose": game.dose} for game in match.games)
        return [
            {"dose": dose, "judged": own.judged.mean(), "fluent": own.fluent.mean()}
            | {"effect": (own.judged * own.fluent).mean(), "example": own.text.iloc[0]}
            for dose, own in entries.groupby("dose")
        ]

    if not (layers and bands and doses):
        raise ValueError(f"Give at least one layer, band and dose, not {layers}, {bands} and {doses}.")
    for dose in doses:
        Transmit(dose=dose)  # refuses one that is out of range
    rows = []
    for [(layer, band)] in progress(list(product(layers, bands)), 1, "Layers and bands"):
        trial = Transmit(mood=mood, layer=layer, band=band, split="development", unspoken=False, **settings)
        named = {"mood": mood, "layer": layer, "band": band, "prompts": prompts}
        key: Row = named | {"variant": Transmit(mood=mood, **settings).variant, "size": room.run.size}
        key |= {"doses": list(doses), "setup": room.key(trial)}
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
    """How well the judge tells a feeling's lines from all others, and a concept strain's two sets apart."""
    data = moods()
    lines = [*data.baseline("moods"), *data.facts, *data.personal]
    felt = {name: data.moods[name].lines for name in data.feelings}
    cases = [(name, own, [each for each in lines if each not in own]) for name, own in felt.items()]
    strains = {each.behaviour: each for each in map(load_strain, strain_names()) if each.kind == "concept"}
    cases += [(name, each.toward, list(each.away)) for name, each in strains.items()]
    rows = []
    for name, own, others in cases:
        yes, no = (
            [2.5 * each.relevance for each in room.judge.rate_texts(Target(name), texts) if not each.missing]
            for texts in (own, others)
        )
        area = stats.beaten(yes, no).mean()
        rows.append(
            {"target": name, "texts": len(yes + no), "auroc": area, "own": fmean(yes), "others": fmean(no)}
        )
    room.run.shards(JUDGE).replace({"judge": room.judge.identity}, rows)
    room.run.write_table(JUDGE, lambda: room.run.shards(JUDGE).table().drop(columns="judge"))
    return pd.DataFrame(rows).set_index("target")
