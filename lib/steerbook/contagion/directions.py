"""Directions from lines of text, and the edits that push along them."""

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor

from steerbook.core.edits import Edit, Request, Span
from steerbook.core.lab import Lab

Pooling = Literal["content", "last"]
"""The mean over a line's own tokens, or the last token of the reply header that follows it."""


def framed(lab: Lab, text: str, pooling: Pooling = "content") -> tuple[Request, list[int]]:
    """The text as a user's turn, and the positions to pool.

    The template's tokens would weigh more in a short text, and so make a reading track length.
    """
    content = text.strip() or "-"
    prompt = content if lab.tokenizer.chat_template else f"\n{content}"
    marked = lab.encoder.request(prompt, Edit(torch.zeros(lab.width), 0, Span(content)), chat=True)
    [(_, own)] = marked.placed
    # Position 0 has a hundred times the usual norm.
    positions = [at for at in own if at] if pooling == "content" else []
    positions = positions or [len(marked.tokens) - 1]
    return Request(marked.tokens[: positions[-1] + 1]), positions


def pooled(lab: Lab, texts: Sequence[str], layer: int, pooling: Pooling = "content") -> Tensor:
    """[texts, width], with no edit."""
    requests, positions = zip(*(framed(lab, text, pooling) for text in texts), strict=True)
    readings = lab.engine.read(requests, lab.encoder.checked_layers(layer))
    return torch.stack([each[layer][own].mean(0) for each, own in zip(readings, positions, strict=True)])


def direction(
    lab: Lab,
    lines: Sequence[str],
    baseline: Sequence[str],
    layer: int | None = None,
    pooling: Pooling = "content",
) -> Tensor:
    """The unit vector [width] from the baseline's mean to the lines' mean."""
    for name, texts in (("lines", lines), ("baseline", baseline)):
        if (
            isinstance(texts, str)
            or not texts
            or not all(isinstance(each, str) and each.strip() for each in texts)
        ):
            raise ValueError(f"{name} must be a list of texts with none blank, not {texts!r:.120}.")
    if sorted(lines) == sorted(baseline):
        raise ValueError("The lines are the same as the baseline, so they give no direction. Change either.")
    states = pooled(lab, [*lines, *baseline], lab.layer if layer is None else layer, pooling)
    return unit(states[: len(lines)].mean(0) - states[len(lines) :].mean(0))


def band_layers(lab: Lab, layer: int, band: int) -> range:
    """`band` layers to each side, as far as the model goes."""
    lab.encoder.checked_layers(layer)
    return range(max(0, layer - band), min(lab.depth, layer + band + 1))


def push(lab: Lab, vector: Tensor, dose: float, layer: int, band: int = 0) -> Edit:
    """A unit vector adds `dose` times the layer's median norm in all, split evenly over the band."""
    layers = band_layers(lab, layer, band)
    return Edit(vector * (dose * lab.median_norm(layer) / len(layers)), layers)


def unit(vectors: Tensor) -> Tensor:
    """Zero stays zero."""
    return torch.nn.functional.normalize(vectors, dim=-1)
