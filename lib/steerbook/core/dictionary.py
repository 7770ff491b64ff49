"""A sparse autoencoder (SAE), seen as a dictionary of directions at one layer."""

import copy
import hashlib
import json
import re
from collections.abc import Iterator
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

CONFIG_FILE = "cfg.json"
WEIGHTS_FILE = "sae_weights.safetensors"
MOST_ACTIVATIONS = 2**25
"""Held at once: 256 tokens of an SAE with 131,072 features."""


class Dictionary:
    """An SAE in sae-lens's format. The weights load on first use, since importing sae-lens takes seconds."""

    device = torch.device("cpu")
    """Where it encodes. Results come back to where the input was."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.name, self._weights = self.folder.name, self.folder / WEIGHTS_FILE
        if not all((self.folder / name).is_file() for name in (CONFIG_FILE, WEIGHTS_FILE)):
            raise ValueError(
                f"{self.folder} is not an SAE. Give a folder with {CONFIG_FILE} and {WEIGHTS_FILE}, "
                "such as features/train_sae writes; docs/own-model.md lists the other formats."
            )
        try:
            config = json.loads((self.folder / CONFIG_FILE).read_text(encoding="utf-8"))
            self.width: int = config["d_in"]
            self.size: int = config["d_sae"]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"{self.folder / CONFIG_FILE} is damaged ({error}). Save the SAE again."
            ) from None
        # sae-lens before version 6 has no metadata section.
        self.metadata: dict[str, Any] = config.get("metadata", config)
        self.layer = _layer_of(self.metadata.get("hook_name"), self.folder)

    @cached_property
    def digest(self) -> str:
        with self._weights.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    @cached_property
    def sae(self) -> Any:
        """The sae-lens object, in float32 on the CPU."""
        from sae_lens import SAE

        return SAE.load_from_disk(self.folder, dtype="float32").requires_grad_(False)

    @cached_property
    def _working(self) -> Any:
        return self.sae if self.device.type == "cpu" else copy.deepcopy(self.sae).to(self.device)

    def encode(self, hidden: Tensor) -> Tensor:
        """Activations [tokens, features] of block outputs [tokens, width]."""
        activations: Tensor = self._working.encode(self._as_trained(hidden.to(self.device).float()))
        return activations.to(hidden.device)

    def encode_in_turn(self, hidden: Tensor) -> Iterator[Tensor]:
        """The same for any number of tokens, a bounded block of rows at a time."""
        return map(self.encode, hidden.split(max(1, MOST_ACTIVATIONS // self.size)))

    def active(self, hidden: Tensor, most: int | None = None) -> list[dict[int, float]]:
        """For each token its active features, strongest first."""
        found = []
        for block in self.encode_in_turn(hidden.to(self.device)):
            values, ids = block.topk(min(most or self.size, int((block > 0).sum(1).max())))
            found += [
                {feature: value for feature, value in zip(*row, strict=True) if value > 0}
                for row in zip(ids.tolist(), values.tolist(), strict=True)
            ]
        return found

    def reconstruct(self, hidden: Tensor) -> Tensor:
        hidden = hidden.to(self.device).float()
        rebuilt = torch.cat([self._working.decode(each) for each in self.encode_in_turn(hidden)])
        return (rebuilt + (hidden - self._as_trained(hidden))).cpu()

    @property
    def rows(self) -> Tensor:
        """The decoder [features, width]: what one unit of each activation adds."""
        decoder: Tensor = self.sae.W_dec
        return decoder

    @cached_property
    def directions(self) -> Tensor:
        return torch.nn.functional.normalize(self.rows, dim=1)

    def checked(self, feature: Any) -> int:
        if (
            isinstance(feature, bool)
            or not isinstance(feature, Integral)
            or not 0 <= int(feature) < self.size
        ):
            raise ValueError(
                f"The layer {self.layer} SAE has no feature {feature!r}. "
                f"Give a whole number from 0 to {self.size - 1}."
            )
        return int(feature)

    def _as_trained(self, hidden: Tensor) -> Tensor:
        # TransformerLens can centre a model's residual stream, which transformers does not.
        centred = (self.metadata.get("model_from_pretrained_kwargs") or {}).get("center_writing_weights")
        return hidden - hidden.mean(-1, keepdim=True) if centred else hidden


def _layer_of(hook_name: str | None, folder: Path) -> int:
    found = re.fullmatch(r"blocks\.(\d+)\.hook_resid_(post|pre)", hook_name or "")
    layer = int(found[1]) - (found[2] == "pre") if found else -1
    if layer < 0:
        raise ValueError(
            f"The SAE in {folder} reads {hook_name!r}. Use one that reads a block's output, "
            "which sae-lens calls blocks.N.hook_resid_post."
        )
    return layer
