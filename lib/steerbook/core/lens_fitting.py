"""Fits the Jacobian lens, and tests it on held-out text.

J_l = mean over texts and positions t of the sum over t' >= t of d h_last(t') / d h_l(t), where h_last is the
last block's output, before the final norm. A backward pass with one probe u at every t' gives uᵀJ for a text.
A sweep spends `width` such passes. With an orthogonal basis for probes it is exact on one text, so that only
the differences between texts are left as noise.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Literal

import numpy as np
import safetensors.torch
import torch
from torch import Tensor

from steerbook.core import corpus
from steerbook.core.attention import Run as Stretch
from steerbook.core.attention import TreeAttention
from steerbook.core.edits import Request, Steering
from steerbook.core.lab import Lab
from steerbook.core.lens import TOP, Lens, load_lens
from steerbook.records.files import Row, write_atomically
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 1
SKIPPED = 4
"""The first tokens soak up attention, and their slopes are unlike any other's."""
LATER = 16
_TEXTS_TOGETHER = 8
Probes = Literal["orthogonal", "gaussian"]
Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Budget:
    sweeps: int = 4
    tokens: int = 64
    """Of each text."""
    probes_a_text: int = 12
    """They share the text's forward pass."""
    probes: Probes = "orthogonal"
    seed: int = 0


def default_layers(lab: Lab) -> list[int]:
    """Three, from the main layer up. Lower ones cost more to fit, and say less."""
    return sorted({lab.layer + step * ((lab.depth - lab.layer) // 3) for step in range(3)})


def passages(
    lab: Lab, run: Run, tokens: int, held_out: bool = False, source: str = "samples"
) -> list[Tokens]:
    """The last `tokens` tokens of each document that has as many, since chats all start alike."""
    count = run.pick(smoke=64, quick=128, full=1024)
    documents = corpus.documents(lab, run, source, held_out, count)
    encoded = (lab.encoder.request(each, None, chat=False).tokens for each in documents)
    if not (found := [each[:1] + each[1 - tokens :] for each in encoded if len(each) >= tokens]):
        raise ValueError(f"No text in {source!r} has {tokens} tokens. Give longer texts, or fewer `tokens`.")
    return found


def fit(
    lab: Lab, texts: Sequence[Tokens], layers: Iterable[int], budget: Budget, store: Path | None = None
) -> Lens:
    """The mean of the budget's sweeps. Each is kept in the folder `store`, so that a stopped fit resumes."""
    layers = lab.encoder.checked_layers(layers)
    if min(budget.sweeps, budget.probes_a_text, min(map(len, texts)) - SKIPPED) < 1:
        raise ValueError(
            f"{budget} is too small. Give at least 1 sweep, 1 probe a text and {SKIPPED + 1} tokens."
        )
    key = digest([lab.identity, texts, layers, asdict(budget) | {"sweeps": None}, METHOD])
    sweeps = []
    for number in range(budget.sweeps):
        path = store / f"{key}-{number}.safetensors" if store else None
        if path and path.exists():
            sweeps.append(safetensors.torch.load(path.read_bytes()))
            continue
        generator = torch.Generator().manual_seed(seed := budget.seed * 1000 + number)
        probes = {
            "orthogonal": torch.eye(lab.width)[torch.randperm(lab.width, generator=generator)],
            "gaussian": torch.randn(lab.width, lab.width, generator=generator) / lab.width**0.5,
        }[budget.probes]
        found = sweep(
            lab, random.Random(seed).sample(texts, len(texts)), layers, probes, budget.probes_a_text
        )
        sweeps.append({str(layer): matrix for layer, matrix in found.items()})
        if path:
            write_atomically(path, safetensors.torch.save(sweeps[-1]))
    matrices = {layer: torch.stack([each[str(layer)] for each in sweeps]).mean(0) for layer in layers}
    return Lens(lab, matrices, asdict(budget) | {"dtype": lab.dtype, "method": METHOD})


def sweep(
    lab: Lab, texts: Sequence[Tokens], layers: Sequence[int], probes: Tensor, share: int
) -> dict[int, Tensor]:
    """By layer, the sum of u uᵀJ over `probes` [count, width]. Each text in turn takes `share`."""
    shares = probes.split(share)
    total = {layer: torch.zeros(lab.width, lab.width) for layer in layers}
    for some in progress(range(len(shares)), _TEXTS_TOGETHER, "Lens"):
        own = torch.nn.utils.rnn.pad_sequence([shares[index] for index in some])  # [turns, texts, width]
        for layer, rows in _slopes(lab, [texts[index % len(texts)] for index in some], layers, own).items():
            total[layer] += own.flatten(0, 1).T @ rows.flatten(0, 1)
    return total


def find_lens(run: Run, lab: Lab) -> Lens:
    """The profile's lens, or else this run's, which is fitted on first use."""
    if lab.profile.lens:
        return load_lens(lab)
    if not (path := saved_path(run, lab)).exists():
        print("This model has no lens yet, so one is fitted now.")
        budget = sized_budget(run)
        fit(lab, passages(lab, run, budget.tokens), default_layers(lab), budget, sweeps_folder(run)).save(
            path
        )
    return load_lens(lab, path)


def sized_budget(run: Run) -> Budget:
    return run.pick(smoke=Budget(1, 8, 120), quick=Budget(1, 24), full=Budget())


def saved_path(run: Run, lab: Lab) -> Path:
    return run.folder / f"contagion/lens/{lab.identity['revision'][:8]}-{run.size}.safetensors"


def sweeps_folder(run: Run) -> Path:
    return run.folder / "contagion/lens/sweeps"


def evaluate(lenses: Mapping[str, Lens], texts: Sequence[Tokens]) -> list[Row]:
    """For each lens and layer, shares of the texts' states whose top tokens hold what is named.

    `next` is the model's own likeliest next token. `later` is a content token that the text goes on to use,
    from 2 to `LATER` places ahead, and has not used yet: what an unspoken word should be.
    """
    lab = next(iter(lenses.values())).lab
    final = Lens.logit(lab, [lab.depth - 1])
    layers = sorted({*final.layers, *(layer for lens in lenses.values() for layer in lens.layers)})
    hits: dict[tuple[str, int], list[tuple[bool, bool]]] = {}
    for tokens, states in zip(texts, lab.engine.read(list(map(Request, texts)), layers), strict=True):
        said = final.chances(lab.depth - 1, states[lab.depth - 1]).argmax(1).tolist()
        ahead = [
            {*filter(final.content_words.get, tokens[at + 2 : at + LATER + 1])} - set(tokens[: at + 2])
            for at in range(len(tokens))
        ]
        for name, lens in lenses.items():
            for layer in lens.layers:
                top = lens.chances(layer, states[layer]).topk(TOP).indices.tolist()
                found = [(said[at] in top[at], bool(ahead[at] & set(top[at]))) for at in range(len(tokens))]
                hits.setdefault((name, layer), []).extend(found[SKIPPED:-2])
    return [
        {"lens": name, "layer": layer, "states": len(found)}
        | dict(zip(("next", "later"), np.mean(found, 0).tolist(), strict=True))
        for (name, layer), found in hits.items()
    ]


def _slopes(lab: Lab, texts: Sequence[Tokens], layers: Sequence[int], probes: Tensor) -> dict[int, Tensor]:
    """By layer, uᵀJ [turns, texts, width] for `probes` of that shape."""
    network = lab.engine.network
    starts = [0, *accumulate(map(len, texts))]
    stretches = [Stretch(np.arange(*bounds), 0) for bounds in pairwise(starts)]
    positions = [at for text in texts for at in range(len(text))]
    owner = torch.tensor([index for index, text in enumerate(texts) for _ in text])
    # [texts, tokens]: averages over a text's counted positions.
    counted = (owner == torch.arange(len(texts))[:, None]) & (torch.tensor(positions) >= SKIPPED)
    mean = counted / counted.sum(1, keepdim=True)

    lowest = torch.cat([each[layers[0]] for each in lab.engine.read(list(map(Request, texts)), layers[:1])])
    outputs = [lowest.to(network.device, network.dtype).requires_grad_()]
    with lab.engine.lock, torch.enable_grad():
        attention = TreeAttention(stretches, None, network.device)
        for low, high in pairwise(sorted({*layers, lab.depth - 1})):
            blocks = range(low + 1, high + 1)
            outputs.append(
                network.run([0] * len(owner), positions, blocks, outputs[-1], attention, Steering([]))
            )
    rows = []
    for turn in probes:
        slopes = torch.autograd.grad(outputs[-1], outputs[: len(layers)], turn[owner].to(outputs[-1]), True)
        rows.append(mean @ torch.stack(slopes).float().cpu())
    return dict(zip(layers, torch.stack(rows, 1), strict=True))
