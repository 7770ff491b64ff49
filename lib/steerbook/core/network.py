"""A transformers model, run through nnsight over any band of its blocks."""

import copy
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from nnsight import NNsight
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from steerbook.core.attention import IMPLEMENTATION, Attention, Block, Run, TreeAttention
from steerbook.core.cuda import Recorder, fuse_norms, sent
from steerbook.core.edits import Part, Steering
from steerbook.core.packed import pack_linear_layers

_HEAD_ROWS = 128  # logits take a vocabulary of floats a row
# Not cuDNN's, which builds a plan for each new shape.
_CUDA_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Network:
    """Works on a copy that shares the model's weights, so the user's own traces meet a plain model."""

    def __init__(self, model: Any) -> None:
        self.device: torch.device = model.device
        self.dtype: torch.dtype = model.dtype
        self.depth: int = model.config.get_text_config().num_hidden_layers
        self.recorder = Recorder(self.device) if self.device.type == "cuda" else None

        self._weights: list[Tensor] = [*model.parameters(), *model.buffers()]
        fast = copy.deepcopy(model, {id(each): each for each in self._weights})
        fast.config._attn_implementation = IMPLEMENTATION
        pack_linear_layers(fast)
        if self.device.type == "cuda":
            fuse_norms(fast)
        self._traced = _traced_by_block(fast)
        self._blocks = list(self._traced.get(blocks_path(model)))
        self.bytes_per_token = self._measure_keys_and_values(type(model).__name__)

    def addresses(self) -> list[int]:
        """Where the weights lie. A recorded step is valid while they stay there."""
        return [each.data_ptr() for each in self._weights]

    def run(
        self,
        tokens: Sequence[int] | Tensor,
        positions: Sequence[int] | Tensor,
        layers: range,
        below: Tensor | None,
        attention: Attention | None,
        steering: Steering,
        logits: bool = False,
        taps: dict[int, list[Tensor]] | None = None,
    ) -> Tensor:
        """The unedited output of the last block in `layers` [tokens, width], or the logits.

        `below` is the unedited output of the block before `layers`, or None to start from the tokens.
        Each layer in `taps` adds its edited output to its list, if more is run after it.
        """
        inputs = {
            "input_ids": sent(torch.as_tensor(tokens), self.device)[None],
            "position_ids": sent(torch.as_tensor(positions), self.device)[None],
            "use_cache": False,
            "steerbook_attention": attention,
        }
        entering = None if below is None else steering.apply(layers.start - 1, below)[None]
        with sdpa_kernel(_CUDA_KERNELS) if self.device.type == "cuda" else nullcontext():
            return self._trace(inputs, layers, entering, steering, logits, taps)

    def _trace(
        self,
        inputs: dict[str, Any],
        layers: range,
        entering: Tensor | None,
        steering: Steering,
        logits: bool,
        taps: dict[int, list[Tensor]] | None,
    ) -> Tensor:
        blocks, result = self._blocks, []
        with self._traced.trace(**inputs) as tracer:
            for block in blocks[: layers.start]:
                block.skip(entering)
            for layer in layers if logits else layers[:-1]:
                if layer in steering:
                    blocks[layer].output = steering.apply(layer, blocks[layer].output[0])[None]
                if taps and layer in taps:
                    taps[layer].append(blocks[layer].output[0])
            if logits:
                result.append(self._traced.output.logits[0])
            else:
                result.append(blocks[layers[-1]].output[0])
                tracer.stop()
        return result[0]  # type: ignore[no-any-return]

    def head(self, hidden: Tensor, steering: Steering) -> Tensor:
        """Logits [tokens, vocabulary] from the last block's unedited output."""
        blank = [0] * len(hidden)
        no_blocks = range(self.depth, self.depth)
        return self.run(blank, blank, no_blocks, hidden, None, steering, logits=True)

    def log_probabilities(
        self, hidden: Tensor, covering: list[tuple[Part, ...]], rows: list[int], targets: list[int]
    ) -> Tensor:
        """The log-probability of targets[i] after hidden[rows[i]], the last block's unedited output."""
        row, target = torch.tensor([rows, targets])
        found = torch.zeros(len(rows), device=hidden.device)
        for start in range(0, len(hidden), _HEAD_ROWS):
            chunk = slice(start, start + _HEAD_ROWS)
            table = self.head(hidden[chunk], Steering(covering[chunk])).float().log_softmax(-1)
            [inside] = torch.where((row >= chunk.start) & (row < chunk.stop))
            at, line, token = sent(torch.stack([inside, row[inside] - start, target[inside]]), hidden.device)
            found[at] = table[line, token]
        return found.cpu()

    @torch.no_grad()
    def finish(self, tokens: Sequence[int], layer: int, hidden: Tensor) -> Tensor:
        """One text's logits [tokens, vocabulary], had block `layer` put out `hidden`. No cache is used."""
        attention = TreeAttention([Run(np.arange(len(tokens)), 0)], None, self.device)
        above, below = range(layer + 1, self.depth), hidden.to(self.device, self.dtype)
        return self.run(tokens, range(len(tokens)), above, below, attention, Steering([]), logits=True)

    def _measure_keys_and_values(self, name: str) -> int:
        sizes: dict[int, int] = {}

        def measure(block: Block, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            sizes[block.layer] = keys.nbytes + values.nbytes
            return values.repeat_interleave(queries.shape[1] // values.shape[1], dim=1)

        try:
            with torch.no_grad():
                self.run([0], [0], range(self.depth), None, measure, Steering([()]))
        except (KeyError, AttributeError, TypeError) as error:
            raise unsupported(name, "its blocks do not use transformers' attention interface") from error
        if len(sizes) != self.depth:
            raise unsupported(name, "not all of its blocks use transformers' attention interface")
        return sum(sizes.values())


def _traced_by_block(model: Any) -> Any:
    """nnsight wraps every module. Nothing inside a block is traced, and those wrappers slow each step."""
    blocks = model.get_submodule(blocks_path(model))
    inner = [each for block in blocks for each in block.modules() if each is not block]
    forwards = [each.forward for each in inner]
    traced = NNsight(model)
    for module, forward in zip(inner, forwards, strict=True):
        module.forward = forward
    return traced


def blocks_path(model: Any) -> str:
    """The dotted name of the list of blocks, such as "model.layers" or "transformer.h"."""
    depth = model.config.get_text_config().num_hidden_layers
    for module in model.get_decoder().modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return next(str(path) for path, each in model.named_modules() if each is module)
    raise unsupported(type(model).__name__, "it has no list of blocks")


def unsupported(name: str, reason: str) -> ValueError:
    return ValueError(
        f"The engine cannot run {name}: {reason}. Use a model of the Llama, Gemma, Qwen or GPT-2 kind."
    )
