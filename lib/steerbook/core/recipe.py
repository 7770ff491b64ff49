"""A fitted edit as one small file, which works in the engine and on a plain transformers model."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from steerbook.core.edits import Edit, Gate, Part
from steerbook.core.lab import Lab
from steerbook.core.network import blocks_path
from steerbook.records.files import Row, write_atomically

FORMAT = 1
_DESCRIPTION = ("model", "revision", "sae", "features", "evidence")


@dataclass(frozen=True, repr=False)
class Recipe:
    part: Part
    """Gated vectors at every position."""
    model: str
    revision: str
    probe: Tensor
    """A few of the model's weights, which tell it from another whatever its name, folder or dtype."""
    sae: str | None
    features: Sequence[Row]
    """For each vector, its feature's id, name and typical dose. Empty for an edit without an SAE."""
    evidence: Mapping[str, Any]

    @classmethod
    def of(
        cls, lab: Lab, part: Part, sae: str | None, features: Sequence[Row], evidence: Mapping[str, Any]
    ) -> "Recipe":
        identity = lab.identity
        return cls(part, identity["model"], identity["revision"], _probe(lab.module), sae, features, evidence)

    @classmethod
    def constant(cls, lab: Lab, doses: Mapping[int, float], names: Mapping[int, str]) -> "Recipe":
        """Relative doses of the main layer's features, as a gate that ignores the state."""
        vectors = torch.stack([lab.edit({feature: 1.0}).parts[0].vector for feature in doses])
        gate = Gate(torch.zeros_like(vectors), torch.tensor(list(map(float, doses.values()))))
        features = [{"feature": each, "name": names[each], "dose": dose} for each, dose in doses.items()]
        return cls.of(
            lab, Part(vectors, (lab.layer,), "all", gate=gate), lab.dictionary().digest, features, {}
        )

    @classmethod
    def plain(cls, lab: Lab, vector: Tensor, layer: int, evidence: Mapping[str, Any]) -> "Recipe":
        """Adds `vector` [width] as it is."""
        gate = Gate(torch.zeros(1, len(vector)), torch.ones(1))
        return cls.of(lab, Part(vector[None], (layer,), "all", gate=gate), None, [], evidence)

    def __repr__(self) -> str:
        kind = "features" if self.features else "free directions"
        tasks = self.evidence.get("tasks", 0) + self.evidence.get("earlier_tasks", 0)
        where = f"at layer {self.part.layers[0]} of {self.model}"
        origin = f"fitted on {tasks} tasks" if tasks else "not fitted"
        return f"Recipe({len(self.part.vector)} {kind} {where}, {origin})"

    def edit(self, lab: Lab) -> Edit:
        if lab.identity["revision"] != self.revision:
            self._refuse_another(lab.module)
        return Edit.of([self.part])

    @contextmanager
    def applied(self, model: Any) -> Iterator[None]:
        """Inside the block, every call of this transformers model is steered."""
        self._refuse_another(model)

        def steer(_block: Any, _inputs: Any, hidden: Tensor) -> Tensor:
            return (hidden + self.part.shift(hidden)).to(hidden.dtype)

        with model.get_submodule(blocks_path(model))[self.part.layers[0]].register_forward_hook(steer):
            yield

    def save(self, path: str | Path) -> None:
        assert self.part.gate
        tensors = {"vectors": self.part.vector, "probe": self.probe, **vars(self.part.gate)}
        described = {"format": FORMAT, "layers": self.part.layers}
        described |= {name: getattr(self, name) for name in _DESCRIPTION}
        content = save(
            {name: each.contiguous() for name, each in tensors.items()}, {"steerbook": json.dumps(described)}
        )
        write_atomically(Path(path).expanduser(), content)

    def _refuse_another(self, model: Any) -> None:
        found = _probe(model)
        # The tolerance covers rounding to bfloat16 or float16.
        if found.shape != self.probe.shape or not torch.allclose(found, self.probe, rtol=2**-7, atol=1e-6):
            raise ValueError(
                f"This recipe was fitted on {self.model} at revision {self.revision[:8]}, and "
                f"{model.name_or_path!r} has other weights. Load that model, or fit a recipe for this one."
            )


def load_recipe(path: str | Path) -> Recipe:
    try:
        with safe_open(Path(path).expanduser(), "pt") as file:
            described = json.loads((file.metadata() or {})["steerbook"])
            if described["format"] != FORMAT:
                raise ValueError(
                    f"{path} has format {described['format']!r}, and this steerbook reads format {FORMAT}. "
                    "Upgrade steerbook."
                )
            gate = Gate(file.get_tensor("weights"), file.get_tensor("biases"))
            part = Part(file.get_tensor("vectors"), tuple(described["layers"]), "all", gate=gate)
            return Recipe(part, probe=file.get_tensor("probe"), **{at: described[at] for at in _DESCRIPTION})
    except (OSError, SafetensorError, KeyError, json.JSONDecodeError) as error:
        raise ValueError(
            f"{path} is not a recipe ({error}). Give a .safetensors file that a fitting notebook saved."
        ) from None


def _probe(model: Any) -> Tensor:
    return torch.cat([each.detach().flatten()[:4].float().cpu() for each in model.parameters()])
