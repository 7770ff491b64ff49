"""Names features by the logit lens: the words that a feature's direction promotes. No text is run."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import pandas as pd
import torch
from torch import Tensor

from steerbook.core import samples
from steerbook.core.edits import Edit
from steerbook.core.lab import Lab
from steerbook.records.files import read_rows

WORDS = 5
_TOKENS_SEEN = 256
_TOGETHER = 256  # logits take a vocabulary of floats a feature


@torch.no_grad()
def logit_lens(lab: Lab, features: Sequence[int], layer: int | None = None) -> Tensor:
    """Logits [features, vocabulary] of each direction through the final norm and unembedding, centred."""
    dictionary, head = lab.dictionary(layer), lab.module.get_output_embeddings()
    directions = dictionary.directions[list(map(dictionary.checked, features))].to(head.weight)
    norms = [each for each in lab.module.get_decoder().children() if "Norm" in type(each).__name__]
    if norms:
        directions = (norms[-1](directions) - norms[-1](-directions)) / 2  # cancels a LayerNorm's bias
    logits: Tensor = (directions @ head.weight.T).float().cpu()[:, : len(lab.tokenizer)]
    return logits - logits.mean(1, keepdim=True)


def promoted_words(lab: Lab, features: Sequence[int], layer: int | None = None) -> list[list[str]]:
    """For each feature, the common words that it most promotes, or else its top tokens in quotes."""
    decode = cache(lambda token: lab.tokenizer.decode(token).strip())
    found = []
    for start in range(0, len(features), _TOGETHER):
        logits = logit_lens(lab, features[start : start + _TOGETHER], layer)
        for ids in logits.topk(_TOKENS_SEEN).indices.tolist():
            tokens = list(map(decode, ids))
            # Word pieces that training hardly met lie far out in the unembedding, and would name most.
            words = dict.fromkeys(token.lower() for token in tokens if token.lower() in _common_words())
            found.append(list(words or map(repr, tokens))[:WORDS])
    return found


def describe_feature(lab: Lab, feature: int, layer: int | None = None) -> str:
    return " / ".join(promoted_words(lab, [feature], layer)[0][:3])


def nearest_features(lab: Lab, direction: Tensor, layer: int | None = None, count: int = 10) -> pd.DataFrame:
    """The features that lie most along a direction [width], or against it.

    `explained` is the share of its squared length that a row's feature and those above it can rebuild.
    """
    [part] = (edit := Edit(direction, lab.dictionary(layer).layer)).parts
    lab.encoder.check_edit(edit)
    if not part.vector.any():
        raise ValueError("The direction is zero, so no feature is near it. Give another.")
    unit, rows = part.vector / part.vector.norm(), lab.dictionary(layer).directions
    cosines = rows @ unit
    features = cosines.abs().topk(min(count, *rows.shape)).indices.tolist()
    basis, _ = torch.linalg.qr(rows[features].T)
    names = [" / ".join(each[:3]) for each in promoted_words(lab, features, layer)]
    columns = {"feature": features, "name": names, "cosine": cosines[features].tolist()}
    return pd.DataFrame(columns | {"explained": (unit @ basis).square().cumsum(0).tolist()})


@cache
def _common_words() -> frozenset[str]:
    files = samples.shipped_folder().glob("[!.]*.jsonl.gz")
    text = " ".join(row["reply"] for path in files for row in read_rows(path, samples.FORMAT)[1])
    counts = Counter(re.findall(r"\w{3,}", text.lower()))
    return frozenset(word for word, count in counts.items() if count > 1)
