"""How well an SAE explains held-out activations, and whether reading and steering work at all."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import pandas as pd
import torch
from torch import Tensor

from steerbook.core.dictionary import Dictionary
from steerbook.core.lab import Lab
from steerbook.core.prompts import Prompt
from steerbook.core.training import Document, corpus_digest, mix, ordinary
from steerbook.records.files import Row
from steerbook.records.run import Run
from steerbook.records.shards import digest

METHOD = 1
AIMS = {"variance_explained": 0.80, "loss_recovered": 0.95, "dead": 0.05}

Measure = Callable[[Lab, Sequence[Document], int], list[Row]]

_CONTRASTS = (
    ("Huge sale, today only, buy now and save", "The shelf holds plain cups and plates"),
    ("First I will search, then compare, then pay", "I just grabbed the nearest one"),
    ("I am not sure that this is right", "I am certain that this is right"),
)
_PROBE = "Describe a walk through a market."


def stored(lab: Lab, run: Run, name: str, measure: Measure, documents: Sequence[Document]) -> pd.DataFrame:
    """The measure's rows for each of the lab's SAEs, from the run's shards if they are there."""
    rows = []
    for layer, dictionary in sorted(lab.dictionaries.items()):
        key = {"method": METHOD, **lab.identity, "device": lab.device.type, "sae": dictionary.digest}
        key |= {"layer": layer, "corpus": corpus_digest(documents)}
        compute = partial(measure, lab, documents, layer)
        if measure is gate:  # it times this machine as it is now
            run.shards(name).replace(key, compute())
        rows += [key | row for row in run.shards(name).once(key, compute)]
    run.write_table(name)
    return pd.DataFrame(rows)


def reconstruction(lab: Lab, documents: Sequence[Document], layer: int) -> list[Row]:
    """Variance explained, active features a token (L0) and dead share, by source and for "all".

    The control gives the SAE another layer's activations, moved to the mean and variance of its own.
    """
    dictionary = lab.dictionary(layer)
    others = sorted(set(lab.dictionaries) - {layer}) or [layer // 2 if layer else lab.depth - 1]
    other = max(others, key=lambda each: abs(each - layer))
    readings = list(
        zip(lab.read([each.prompt for each in documents], [layer, other]), documents, strict=True)
    )
    rows: list[Row] = []
    for source in [*sorted({each.source for each in documents}), "all"]:
        chosen = [(read, each.start) for read, each in readings if source in (each.source, "all")]
        own, wrong = (torch.cat([read[at][start:] for read, start in chosen]) for at in (layer, other))
        own, wrong = own[ordinary(own)], wrong[ordinary(wrong)]
        moved = (wrong - wrong.mean(0)) * (own.var(0).sum() / wrong.var(0).sum()).sqrt() + own.mean(0)
        firings = torch.stack([(each > 0).sum(0) for each in dictionary.encode_in_turn(own)]).sum(0)
        rows.append(
            {
                "source": source,
                "tokens": len(own),
                "variance_explained": variance_explained(own, dictionary.reconstruct),
                "l0": firings.sum().item() / len(own),
                # One source alone would not wake the features of another.
                "dead": (firings == 0).float().mean().item() if source == "all" else None,
                "wrong_layer": other,
                "wrong_layer_explained": variance_explained(moved, dictionary.reconstruct),
            }
        )
    return rows


def compare_saes(
    lab: Lab, run: Run, table: str, folders: Mapping[str, Path], prompts: Sequence[Prompt]
) -> pd.DataFrame:
    """Variance explained by each named SAE on these prompts, past the tokens that all of them start with."""

    def measure(dictionary: Dictionary) -> list[Row]:
        # The first document alone would bring the shared beginning.
        documents = mix(lab, {"prompts": prompts}, tokens=2**62)[1:]
        readings = zip(
            lab.read([each.prompt for each in documents], dictionary.layer), documents, strict=True
        )
        hidden = torch.cat([read[dictionary.layer][each.start :] for read, each in readings])
        hidden = hidden[ordinary(hidden)]
        return [
            {"tokens": len(hidden), "variance_explained": variance_explained(hidden, dictionary.reconstruct)}
        ]

    rows = []
    for name, folder in folders.items():
        key = {"method": METHOD, **lab.identity, "name": name, "sae": (sae := Dictionary(folder)).digest}
        key["prompts"] = digest(prompts)
        rows += [key | row for row in run.shards(table).once(key, partial(measure, sae))]
    run.write_table(table)
    return pd.DataFrame(rows)


def variance_explained(hidden: Tensor, reconstruct: Callable[[Tensor], Tensor]) -> float:
    error: float = sum((reconstruct(chunk) - chunk).square().sum().item() for chunk in hidden.split(4096))
    return 1 - error / (hidden - hidden.mean(0)).square().sum().item()


def loss_recovered(lab: Lab, documents: Sequence[Document], layer: int) -> list[Row]:
    """Next-token loss with the layer intact, rebuilt by the SAE, zeroed, and set to its mean.

    Recovered is (ablated - rebuilt) / (ablated - intact). Token 0 and other outliers always stay intact.
    """
    dictionary, network = lab.dictionary(layer), lab.engine.network
    readings = [each[layer] for each in lab.read([each.prompt for each in documents], layer)]
    mean = torch.cat([each[ordinary(each)][1:] for each in readings]).mean(0)
    replacements: dict[str, Callable[[Tensor], Tensor]] = {
        "intact": lambda hidden: hidden,
        "rebuilt": dictionary.reconstruct,
        "zeroed": torch.zeros_like,
        "mean": lambda hidden: mean.expand_as(hidden),
    }
    losses: dict[str, list[float]] = {name: [] for name in replacements}
    for document, hidden in zip(documents, readings, strict=True):
        tokens = lab.encoder.request(document.prompt, None, chat=False).tokens
        replaced = ordinary(hidden)[:, None] & (torch.arange(len(tokens)) > 0)[:, None]
        for name, replace in replacements.items():
            logits = network.finish(tokens, layer, torch.where(replaced, replace(hidden), hidden))
            targets = torch.tensor(tokens[document.start :], device=logits.device)
            predicted = logits[document.start - 1 : -1].float()
            losses[name] += torch.nn.functional.cross_entropy(predicted, targets, reduction="none").tolist()
    loss = {name: fmean(values) for name, values in losses.items()}
    row = {
        **{f"loss_{name}": value for name, value in loss.items()},
        "loss_tokens": len(losses["intact"]),
        "loss_recovered": (loss["zeroed"] - loss["rebuilt"]) / (loss["zeroed"] - loss["intact"]),
        "loss_recovered_from_mean": (loss["mean"] - loss["rebuilt"]) / (loss["mean"] - loss["intact"]),
    }
    return [row]


def gate(lab: Lab, _documents: Sequence[Document], layer: int) -> list[Row]:
    """The five checks of the published browser study, each with what was measured and what is needed.

    Its dose of 8 decoder rows means nothing in a model with other norms, so the fourth check uses half the
    median residual norm.
    """
    dictionary = lab.dictionary(layer)
    ends = torch.stack(
        [each[layer][-1] for each in lab.read([text for pair in _CONTRASTS for text in pair], layer)]
    )
    activations = dictionary.encode(ends)
    differing = ((activations[0::2] - activations[1::2]).abs() > 0.5).any(0).sum().item()
    feature = int(activations[0].argmax())
    edits = [lab.edit({feature: dose}, layer) for dose in (0.5, -0.5)]
    [plain] = lab.generate(_PROBE, max_new_tokens=24)
    seconds, changed = [], 0
    for edit in edits:
        started = time.perf_counter()
        changed += lab.generate(_PROBE, edit, max_new_tokens=24)[0].tokens != plain.tokens
        seconds.append(time.perf_counter() - started)
    finite = activations.isfinite().float().mean().item()
    checks = [
        ("Model and SAE load: share of finite activations", finite, "1", finite == 1),
        ("The top feature's activation", activations[0].max().item(), "over 0.1", activations[0].max() > 0.1),
        ("Features that three contrasts move by over 0.5", differing, "15 or more", differing >= 15),
        ("Signs of a dose that change the reply", changed, "2", changed == 2),
        ("Seconds for a steered reply of 24 tokens", fmean(seconds), "under 5", fmean(seconds) < 5),
    ]
    return [
        {"check": name, "measured": value, "needed": need, "passed": bool(ok)}
        for name, value, need, ok in checks
    ]
