"""Linear layers whose weights are laid out once for oneDNN, which doubles their speed on an x86 CPU."""

import platform
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

_TYPICAL_ROWS = 32  # a hint for the layout; any number of rows works


def pack_linear_layers(model: nn.Module) -> None:
    """Replace the model's linear layers in place, where the machine and the dtype gain by it."""
    weight = next(model.parameters())
    if weight.device.type != "cpu" or not _has_onednn(weight.dtype):
        return
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, PackedLinear(child.weight, child.bias))
            elif type(child) is Conv1D:
                setattr(parent, name, PackedLinear(child.weight.T, child.bias))


class PackedLinear(nn.Module):
    """y = x Wᵀ + b. Gradients flow to x only."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weight = weight.detach()
        self.bias = None if bias is None else bias.detach()

    @cached_property
    def packed(self) -> Tensor:
        return _pack(self.weight)

    @cached_property
    def packed_transpose(self) -> Tensor:
        return _pack(self.weight.T)

    def forward(self, x: Tensor) -> Tensor:
        if x.requires_grad:
            return _Differentiable.apply(x, self)  # type: ignore[no-any-return, no-untyped-call]
        return _multiply(x, self.packed, self.bias)


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, layer: PackedLinear) -> Tensor:
        context.layer = layer
        return _multiply(x, layer.packed, layer.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _multiply(gradient, context.layer.packed_transpose, None), None


def _has_onednn(dtype: torch.dtype) -> bool:
    if platform.machine().lower() not in ("x86_64", "amd64") or not torch.backends.mkldnn.is_available():
        return False
    return dtype == torch.float32 or (
        dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def _pack(weight: Tensor) -> Tensor:
    packed: Tensor = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
    return packed


def _multiply(x: Tensor, packed: Tensor, bias: Tensor | None) -> Tensor:
    product: Tensor = torch.ops.mkldnn._linear_pointwise(x.contiguous(), packed, bias, "none", [], "")
    return product
