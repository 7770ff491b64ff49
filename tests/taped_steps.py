"""Stands in for CUDA graphs on a CPU: a step's operations are taped, and replayed on the very same tensors.

As in a graph, no Python runs again, so a replay misses a tensor that was replaced or a number that changed.
"""

from contextlib import nullcontext

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from steerbook.core.cuda import Recorder


class Tape(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.operations = []

    def __torch_dispatch__(self, operation, types, arguments=(), options=None):
        assert operation is not torch.ops.aten._local_scalar_dense.default, "a graph cannot wait for a number"
        made = operation(*arguments, **options or {})
        self.operations.append((operation, arguments, options or {}, made))
        return made

    def replay(self):
        for operation, arguments, options, made in self.operations:
            for old, new in zip(
                tree_leaves(made), tree_leaves(operation(*arguments, **options)), strict=True
            ):
                if isinstance(old, torch.Tensor) and old.data_ptr() != new.data_ptr():
                    old.copy_(new)


class TapeRecorder(Recorder):
    def __init__(self):
        self._aside = nullcontext

    def _noting_waits(self):
        return nullcontext([])

    def _record(self, step, inputs):
        with Tape() as tape:
            return tape, step(inputs)
