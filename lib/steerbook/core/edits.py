"""An edit: vectors added to the output of chosen blocks, at chosen token positions."""

import hashlib
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal, get_args

import torch
from torch import Tensor

from steerbook.core.cuda import sent
from steerbook.records.parameters import suggestion

PositionMode = Literal["all", "all_prompt", "last_prompt_only", "generated_only", "reply"]
ENDLESS = sys.maxsize


@dataclass(frozen=True)
class Span:
    """The prompt's tokens that overlap the last occurrence of `text`."""

    text: str


Positions = PositionMode | Span | tuple[int, int]


@dataclass(frozen=True)
class Clamp:
    """Turns a vector into a correction: it is added `value - activation(hidden)` times."""

    name: str
    """Tells this feature from any other, also across dictionaries."""
    value: float
    activation: Callable[[Tensor], Tensor] = field(compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Gate:
    """Lets each token's own state set the dose of several vectors: weights @ (h / |h|) + biases."""

    weights: Tensor
    """[vectors, width]"""
    biases: Tensor

    def doses(self, hidden: Tensor) -> Tensor:
        """[..., vectors] from a block's unedited output [..., width]."""
        unit = torch.nn.functional.normalize(hidden.float(), dim=-1)
        return unit @ self.weights.to(unit.device).T + self.biases.to(unit.device)


@dataclass(frozen=True, eq=False)
class Part:
    """One vector of an edit. Parts are equal when they do the same to a token, wherever they stand."""

    vector: Tensor
    """[width], or with a gate [vectors, width]."""
    layers: tuple[int, ...]
    positions: Positions
    clamp: Clamp | None = None
    gate: Gate | None = None
    bound: float | None = None
    """Such a part adds nothing, but cuts each number of the edited output off at plus and minus this."""

    def shift(self, hidden: Tensor) -> Tensor:
        """What this part adds to the unedited outputs `hidden` [tokens, width]."""
        vector = self.vector.to(hidden.device)
        if self.clamp:
            return (self.clamp.value - self.clamp.activation(hidden))[:, None] * vector
        return self.gate.doses(hidden) @ vector if self.gate else vector.expand(len(hidden), -1)

    def on(self, device: torch.device) -> "Part":
        gate = self.gate and Gate(sent(self.gate.weights, device), sent(self.gate.biases, device))
        return replace(self, vector=sent(self.vector, device), gate=gate)

    @property
    def reads_state(self) -> bool:
        return bool(self.clamp or self.gate or self.bound)

    @cached_property
    def digest(self) -> str:
        tensors = [self.vector, *([self.gate.weights, self.gate.biases] if self.gate else [])]
        values = b"".join(each.detach().cpu().numpy().tobytes() for each in tensors)
        return hashlib.sha256(values + repr((self.layers, self.clamp or self.bound)).encode()).hexdigest()

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and self.digest == other.digest


class Edit:
    """Adds `vector`, as it is, to the output of each block in `layers`. Edits add up and scale.

    With P tokens in the prompt, `positions` is one of:

    - "all": every token
    - "all_prompt": tokens 0 to P - 1
    - "last_prompt_only": token P - 1, which predicts the first new token
    - "generated_only": token P and later, so the first new token is not steered
    - "reply": token P - 1 and later, so every new token is steered
    - `(start, stop)`: a slice of the prompt's tokens
    - `Span(text)`: the tokens of a piece of the prompt
    """

    parts: tuple[Part, ...]

    def __init__(self, vector: Any, layers: int | Iterable[int], positions: Positions = "all") -> None:
        self.parts = (Part(_checked_vector(vector), checked_layers(layers), _checked_positions(positions)),)

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Edit":
        edit = cls.__new__(cls)
        edit.parts = tuple(parts)
        return edit

    def bounded(self, limit: float) -> "Edit":
        """With each edited layer's output then cut off at plus and minus `limit`, at every position."""
        if not limit > 0:
            raise ValueError(f"A bound must be over 0, not {limit!r}.")
        layers = checked_layers(layer for part in self.parts for layer in part.layers)
        width = self.parts[0].vector.shape[-1]
        return Edit.of([*self.parts, Part(torch.ones(width), layers, "all", bound=limit)])

    def at(self, positions: Positions) -> "Edit":
        """The same vectors at other positions."""
        return Edit.of(replace(part, positions=_checked_positions(positions)) for part in self.parts)

    @property
    def digest(self) -> str:
        described = repr([(part.digest, part.positions) for part in self.parts])
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def __add__(self, other: "Edit") -> "Edit":
        return Edit.of(self.parts + other.parts) if isinstance(other, Edit) else NotImplemented

    def __radd__(self, other: int) -> "Edit":
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __mul__(self, factor: float) -> "Edit":
        if not isinstance(factor, Real) or not math.isfinite(factor):
            raise ValueError(f"An edit can be multiplied by a finite number, not by {factor!r}.")
        return Edit.of(replace(part, vector=part.vector * factor) for part in self.parts)

    __rmul__ = __mul__

    def __neg__(self) -> "Edit":
        return self * -1

    def __sub__(self, other: "Edit") -> "Edit":
        return self + -other

    def __repr__(self) -> str:
        described = [
            f"Edit({_size(part)}, layers={list(part.layers)}, positions={part.positions!r})"
            for part in self.parts
        ]
        return " + ".join(described) or "Edit(nothing)"


def _size(part: Part) -> str:
    if part.bound:
        return f"bound {part.bound:g}"
    if part.gate:
        return f"{len(part.vector)} gated vectors"
    return "clamp" if part.clamp else f"norm {part.vector.norm():.3g}"


@dataclass(frozen=True)
class Request:
    """A prompt's tokens, and each part of its edit with the positions that the part covers."""

    tokens: tuple[int, ...]
    placed: tuple[tuple[Part, range], ...] = ()

    def parts_at(self, position: int) -> tuple[Part, ...]:
        return tuple(part for part, covered in self.placed if position in covered)

    def below(self, layer: int) -> "Request":
        """Without the parts that cannot reach block `layer`."""
        return Request(self.tokens, tuple(each for each in self.placed if each[0].layers[0] < layer))


def place(part: Part, length: int, find: Callable[[str], range]) -> range:
    """The positions that a part covers in a prompt of `length` tokens; `find` locates a Span's text."""
    match part.positions:
        case Span(text):
            covered = find(text)
        case (int(start), int(stop)):
            covered = range(length)[start:stop]
            if not covered:
                raise ValueError(
                    f"positions={part.positions} covers none of the prompt's {length} tokens. "
                    "Give (start, stop) inside the prompt, or a Span."
                )
        case mode:
            covered = {
                "all": range(ENDLESS),
                "all_prompt": range(length),
                "last_prompt_only": range(length - 1, length),
                "generated_only": range(length, ENDLESS),
                "reply": range(length - 1, ENDLESS),
            }[str(mode)]
    # Token 0 has a huge norm and no dictionary is trained on it, so its activations mean nothing.
    return range(max(covered.start, 1), covered.stop) if part.clamp else covered


class Steering:
    """The edits of one forward pass, gathered by layer. `covering[i]` holds the parts on token i."""

    def __init__(self, covering: Sequence[tuple[Part, ...]]) -> None:
        self._count = len(covering)
        self._ready: dict[int, tuple[Tensor, list[tuple[Part, Tensor]]]] = {}
        self.added: Mapping[int, Tensor] = {}
        """By layer, further shifts [tokens, width], which may change between passes."""
        # Identity, not equality: equal parts may each want a gradient of their own.
        tokens: dict[int, tuple[Part, list[int]]] = {}
        for index, parts in enumerate(covering):
            for part in parts:
                tokens.setdefault(id(part), (part, []))[1].append(index)
        self._by_layer: dict[int, list[tuple[Part, Tensor]]] = defaultdict(list)
        for part, indices in tokens.values():
            for layer in part.layers:
                self._by_layer[layer].append((part, torch.tensor(indices)))

    def __contains__(self, layer: int) -> bool:
        return layer in self._by_layer or layer in self.added

    def apply(self, layer: int, hidden: Tensor) -> Tensor:
        """`hidden` [tokens, width], the output of block `layer`, with the edits, which read it unedited."""
        if layer not in self:
            return hidden
        if layer not in self._ready:
            self._ready[layer] = self._prepare(layer, hidden)
        shift, reading = self._ready[layer]
        edited = hidden + shift
        if layer in self.added:
            edited = edited + self.added[layer]
        for part, indices in reading:
            if part.bound:
                edited = edited.index_copy(0, indices, edited[indices].clamp(-part.bound, part.bound))
            else:
                edited = edited.index_add(0, indices, part.shift(hidden[indices]))
        return edited.to(hidden.dtype)

    def adopt(self, other: "Steering") -> bool:
        """Takes the other's fixed vectors, with every tensor in its place. False if more than they differ."""
        if self._outline() != other._outline():
            return False
        self._by_layer = other._by_layer
        for layer, (shift, _) in self._ready.items():
            shift.copy_(self._prepare(layer, shift)[0])
        return True

    def _outline(self) -> tuple[int, dict[int, list[tuple[Part, list[int]]]]]:
        return self._count, {
            layer: [(part, indices.tolist()) for part, indices in parts if part.reads_state]
            for layer, parts in self._by_layer.items()
        }

    def _prepare(self, layer: int, hidden: Tensor) -> tuple[Tensor, list[tuple[Part, Tensor]]]:
        """On the device: the sum of the fixed vectors, and the parts that read the state, bounds last."""
        shift, reading = torch.zeros(self._count, hidden.shape[-1], device=hidden.device), []
        for part, indices in self._by_layer.get(layer, ()):
            part, indices = part.on(hidden.device), sent(indices, hidden.device)
            if part.reads_state:
                reading.append((part, indices))
            else:
                shift.index_add_(0, indices, part.vector.expand(len(indices), -1))
        return shift, sorted(reading, key=lambda each: bool(each[0].bound))


def checked_layers(layers: int | Iterable[int]) -> tuple[int, ...]:
    listed = list(layers) if isinstance(layers, Iterable) else [layers]
    if not listed or not all(isinstance(each, Integral) and each >= 0 for each in listed):
        raise ValueError(f"layers must be block numbers from 0 up, such as [19], not {layers!r}.")
    return tuple(sorted({int(each) for each in listed}))


def _checked_vector(vector: Any) -> Tensor:
    try:
        # A copy, so that later changes to the caller's tensor cannot reach cached results.
        copied = torch.as_tensor(vector).detach().to("cpu", torch.float32, copy=True)
    except (TypeError, RuntimeError) as error:
        raise ValueError(
            f"An edit's vector must be a tensor or list of numbers, not {type(vector).__name__}. "
            "For SAE features, use lab.edit({feature: dose})."
        ) from error
    if copied.ndim != 1:
        raise ValueError(f"An edit's vector must have the shape [width], not {list(copied.shape)}.")
    if not copied.isfinite().all():
        raise ValueError("An edit's vector holds NaN or infinity. Give finite numbers.")
    return copied


def _checked_positions(positions: Any) -> Positions:
    modes = get_args(PositionMode)
    match positions:
        case Span(str(text)) if text:
            return Span(text)
        case [Integral() as start, Integral() as stop]:
            return int(start), int(stop)
        case str() if positions in modes:
            return positions  # type: ignore[return-value]
    raise ValueError(
        f"positions must be one of {', '.join(modes)}, a pair (start, stop) or a Span(text), "
        f"not {positions!r}.{suggestion(str(positions), modes)}"
    )
