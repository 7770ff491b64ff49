"""Packed layers give what plain ones give, as closely as float32 allows, whatever their weights."""

import copy

import pytest
import torch
from torch import nn
from transformers.pytorch_utils import Conv1D

from steerbook.core.batching import like_lengths
from steerbook.core.packed import pack_linear_layers

WEIGHTS = {
    "float32": lambda weight: weight,
    "published in bfloat16": lambda weight: weight.bfloat16().float(),
    "published in float16": lambda weight: weight.half().float(),
    "too small for float16": lambda weight: (weight * 1e-6).bfloat16().float(),
    "too large for float16": lambda weight: (weight * 1e7).bfloat16().float(),
}


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("make", [lambda: nn.Linear(70, 33), lambda: Conv1D(33, 70)])
@pytest.mark.parametrize("rows", [1, 7, 130])
def test_products_and_gradients_lose_no_precision(make, kind, rows):
    torch.manual_seed(0)
    model = nn.Sequential(make()).requires_grad_(False)
    model[0].weight.copy_(WEIGHTS[kind](model[0].weight))
    model[0].bias.copy_(torch.randn(33) * model[0].weight.std())
    exact = copy.deepcopy(model).double()
    pack_linear_layers(model)
    inputs, slopes = torch.randn(70, rows, 2).permute(2, 1, 0), torch.randn(2, rows, 33)

    def results(layer, x):
        return layer(x.detach()), *torch.autograd.grad(layer(x.requires_grad_()), x, slopes.to(x.dtype))

    for found, expected in zip(
        results(model, inputs), results(exact, inputs.double().contiguous()), strict=True
    ):
        assert (found - expected).norm() < 1e-6 * expected.norm()


def test_a_batch_holds_like_lengths_within_its_limits():
    lengths = [9, 2, 30, 3, 2, 8]
    assert list(like_lengths(lengths, tokens=10)) == [[1, 4, 3], [5, 0], [2]]
    assert list(like_lengths(lengths, rows=4)) == [[1, 4, 3, 5], [0, 2]]
    assert list(like_lengths([])) == []
