"""What keeps a GPU busy. Python takes longer to queue a step's kernels than the GPU takes to run them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

Inputs = dict[str | int, Tensor]
Step = Callable[[Inputs], list[Tensor]]
_PLAIN_NORMS = {"LlamaRMSNorm", "MistralRMSNorm", "Qwen2RMSNorm", "Qwen3RMSNorm"}


def sent(tensor: Tensor, device: torch.device) -> Tensor:
    """On the device, without waiting for the work that a GPU has queued."""
    return tensor.to(device, non_blocking=device.type == "cuda")


def free_bytes(device: torch.device) -> int:
    """With what torch's allocator holds but does not use."""
    spare = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return torch.cuda.mem_get_info(device)[0] + spare


def fuse_norms(model: nn.Module) -> None:
    """Replaces in place the norms that transformers spells out in eight kernels with torch's single one."""
    for parent in list(model.modules()):
        children: dict[str, Any] = dict(parent.named_children())
        for name, child in children.items():
            if type(child).__name__ in _PLAIN_NORMS:
                fused = nn.RMSNorm(len(child.weight), child.variance_epsilon)
                fused.weight = child.weight
                setattr(parent, name, fused)


class Recorder:
    """Turns steps into CUDA graphs. They share their working memory, so only one may run at a time."""

    def __init__(self, device: torch.device) -> None:
        self._stream = torch.cuda.Stream(device)
        self._latest: torch.cuda.CUDAGraph | None = None  # keeps the shared memory alive

    def repeated(self, step: Step) -> Step:
        """`step`, which runs once as it is, and is then replayed for as long as its inputs' names stay.

        Apart from its inputs, it must read only tensors that keep their place and shape. A step that waits
        for the GPU cannot be recorded, and goes on running as it is.
        """
        held: Inputs = {}
        recorded: tuple[torch.cuda.CUDAGraph, list[Tensor]] | None = None
        waits: list[warnings.WarningMessage] = []

        def replayed(inputs: Inputs) -> list[Tensor]:
            nonlocal held, recorded, waits
            if inputs.keys() != held.keys():
                held, recorded = {name: each.clone() for name, each in inputs.items()}, None
                with self._aside(), self._noting_waits() as waits:
                    return step(held)
            if waits:
                return step(inputs)
            graph, outputs = recorded = recorded or self._record(step, held)
            for name, each in inputs.items():
                held[name].copy_(each)
            graph.replay()
            return [each.clone() for each in outputs]

        return replayed

    def _record(self, step: Step, inputs: Inputs) -> tuple[torch.cuda.CUDAGraph, list[Tensor]]:
        # Not `torch.cuda.graph`, which first hands all spare memory back to the driver.
        graph, pool = torch.cuda.CUDAGraph(), self._latest.pool() if self._latest else None
        with self._aside():
            graph.capture_begin(pool, capture_error_mode="thread_local")
            try:
                return graph, step(inputs)
            finally:
                graph.capture_end()
                self._latest = graph

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """The default stream cannot be recorded."""
        usual = torch.cuda.current_stream(self._stream.device)
        self._stream.wait_stream(usual)
        try:
            with torch.cuda.stream(self._stream):
                yield
        finally:
            usual.wait_stream(self._stream)

    @contextmanager
    def _noting_waits(self) -> Iterator[list[warnings.WarningMessage]]:
        earlier = torch.cuda.get_sync_debug_mode()
        with warnings.catch_warnings(record=True, action="ignore") as waits:
            warnings.filterwarnings("always", "called a synchronizing")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                yield waits
            finally:
                torch.cuda.set_sync_debug_mode(earlier)
