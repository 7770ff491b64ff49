"""Linear layers whose weights are laid out once for an x86 CPU, which doubles their speed or more."""

import platform
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

_TYPICAL_ROWS = 32  # a hint for the layout; any number of rows works
_FLOAT32_ROUNDING = 2**-24
Product = Callable[[Tensor], Tensor]


def pack_linear_layers(model: nn.Module) -> None:
    """Replace the model's linear layers in place, where the machine and the dtype gain by it."""
    weight = next(model.parameters())
    if weight.device.type != "cpu" or not _has_onednn(weight.dtype):
        return
    children: list[tuple[nn.Module, str, Any]] = [
        (parent, name, child)
        for parent in model.modules()
        for name, child in parent.named_children()
        if type(child) in (nn.Linear, Conv1D)
    ]

    def replace(parent: nn.Module, name: str, child: Any) -> None:
        setattr(
            parent, name, PackedLinear(child.weight.T if type(child) is Conv1D else child.weight, child.bias)
        )

    with ThreadPoolExecutor(torch.get_num_threads()) as pool:  # packing a weight takes one core
        list(pool.map(replace, *zip(*children, strict=True)))


class PackedLinear(nn.Module):
    """y = x Wᵀ + b. Gradients flow to x only."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weight = weight.detach()
        self.product = _packed(self.weight, None if bias is None else bias.detach())

    @cached_property
    def transposed(self) -> Product:
        return _packed(self.weight.T.contiguous(), None)

    def forward(self, x: Tensor) -> Tensor:
        if x.requires_grad:
            return _Differentiable.apply(x, self)  # type: ignore[no-any-return, no-untyped-call]
        return self.product(x)


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, layer: PackedLinear) -> Tensor:
        context.layer = layer
        return layer.product(x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.transposed(gradient), None


def _has_onednn(dtype: torch.dtype) -> bool:
    if platform.machine().lower() not in ("x86_64", "amd64") or not torch.backends.mkldnn.is_available():
        return False
    return dtype == torch.float32 or (
        dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def _packed(weight: Tensor, bias: Tensor | None) -> Product:
    """Few rows take as long as reading the weights. FBGEMM reads them in 16 bits, and multiplies in 32."""
    weight = weight.contiguous()
    if torch.backends.quantized.engine in ("x86", "fbgemm") and _fits_16_bits(weight):
        halved = torch.ops.quantized.linear_prepack_fp16(weight, bias)
        return lambda x: torch.ops.quantized.linear_dynamic_fp16(x, halved)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_ROWS)
    return lambda x: torch.ops.mkldnn._linear_pointwise(x.contiguous(), packed, bias, "none", [], "")


def _fits_16_bits(weight: Tensor) -> bool:
    """Whether float16 loses less than rounding to float32 may. It holds for weights published in 16 bits."""
    if weight.dtype != torch.float32:
        return False
    whole = weight.flatten()
    lost = whole.half().float().sub_(whole)
    return bool(lost @ lost <= _FLOAT32_ROUNDING**2 * (whole @ whole))
