"""How strongly a text activates each feature, and how features compare on labelled texts."""

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor

from steerbook.core.lab import Lab
from steerbook.records import stats

EncoderName = Literal["standard", "published"]
"""The published benchmark takes the decoder's bias off the input, even for an SAE not trained that way."""
_POOLED = 3


def text_activations(lab: Lab, texts: Sequence[str], layer: int, encoder: EncoderName = "standard") -> Tensor:
    """[texts, features]: the mean of a feature's three largest activations on the text's own tokens."""
    dictionary = lab.dictionary(layer)
    subtracts = encoder == "published" and not dictionary.sae.cfg.apply_b_dec_to_input
    # The first token has no features. Without a start token, that would cost a text its first word.
    opening = "" if lab.tokenizer("")["input_ids"] else "\n"
    opened = [opening + text for text in texts]
    special = set(lab.tokenizer.all_special_ids)
    pooled = torch.zeros(len(texts), dictionary.size)
    for row, (text, reading) in enumerate(zip(opened, lab.read(opened, layer), strict=True)):
        tokens = lab.encoder.request(text, None, chat=False).tokens
        if own := [at for at, token in enumerate(tokens) if at and token not in special]:
            hidden = reading[layer][own] - (dictionary.sae.b_dec if subtracts else 0)
            tops = list(map(_largest, dictionary.encode_in_turn(hidden)))
            pooled[row] = _largest(torch.cat(tops)).mean(0)
    return pooled


def ranks(activations: Tensor) -> Tensor:
    """[texts, features]: 1 + the features that are strictly higher, or the last rank where it is off."""
    count = activations.shape[1]
    at_most = torch.searchsorted(activations.sort(1).values, activations.contiguous(), right=True)
    return torch.where(activations > 0, 1 + count - at_most, count)


def auroc(positives: Tensor, controls: Tensor) -> Tensor:
    """[features]: the share of (positive, control) pairs that the positive wins. A tie counts half."""
    return torch.from_numpy(stats.beaten(positives, controls).mean(0))


def _largest(activations: Tensor) -> Tensor:
    return activations.topk(min(_POOLED, len(activations)), dim=0).values
