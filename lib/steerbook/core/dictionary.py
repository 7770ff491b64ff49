"""A sparse autoencoder (SAE), seen as a dictionary of directions at one layer."""

import hashlib
import json
import pickle
import re
import zipfile
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

CONFIG_FILE = "cfg.json"
WEIGHTS_FILE = "sae_weights.safetensors"


class Dictionary:
    """An SAE in sae-lens's format. The weights load on first use, since importing sae-lens takes seconds."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.name, self._weights = self.folder.name, self.folder / WEIGHTS_FILE
        if not all((self.folder / name).is_file() for name in (CONFIG_FILE, WEIGHTS_FILE)):
            raise ValueError(
                f"{self.folder} is not an SAE. Give a folder with {CONFIG_FILE} and {WEIGHTS_FILE}, "
                "such as notebooks/features/train_sae.ipynb writes."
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

    def encode(self, hidden: Tensor) -> Tensor:
        """Activations [tokens, features] of block outputs [tokens, width]."""
        activations: Tensor = self.sae.encode(self._as_trained(hidden.float().cpu()))
        return activations.to(hidden.device)

    def reconstruct(self, hidden: Tensor) -> Tensor:
        hidden = hidden.float().cpu()
        rebuilt: Tensor = self.sae.decode(self.encode(hidden))
        return rebuilt + (hidden - self._as_trained(hidden))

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


class LinearDictionary(Dictionary):
    """Two linear layers in one PyTorch file. Activations are relu(encoder(x)), with no top-k or centring."""

    def __init__(self, path: Path, layer: int, name: str) -> None:
        self.folder, self._weights, self.layer, self.name, self.metadata = path.parent, path, layer, name, {}
        try:
            # weights_only refuses a file that would run code, and mmap leaves the gigabytes unread for now.
            saved = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
            self.size, self.width = saved["encoder_linear.weight"].shape
            self._state = {
                "W_enc": saved["encoder_linear.weight"].T,
                "b_enc": saved["encoder_linear.bias"],
                "W_dec": saved["decoder_linear.weight"].T,
                "b_dec": saved["decoder_linear.bias"],
            }
        except (pickle.UnpicklingError, OSError, RuntimeError, LookupError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path} is not an SAE of two linear layers ({error!r:.80}). Give a PyTorch file with the "
                "weight and bias of encoder_linear and decoder_linear."
            ) from None

    @cached_property
    def sae(self) -> Any:
        from sae_lens import StandardSAE, StandardSAEConfig

        sae = StandardSAE(StandardSAEConfig(d_in=self.width, d_sae=self.size, apply_b_dec_to_input=False))
        sae.load_state_dict(self._state)
        return sae.requires_grad_(False)


class GemmaScopeDictionary(Dictionary):
    """Gemma Scope's params.npz. Activations are x @ W_enc + b_enc where that passes `threshold`, else 0."""

    _ARRAYS = ("W_enc", "W_dec", "b_enc", "b_dec", "threshold")

    def __init__(self, path: Path, layer: int, name: str) -> None:
        self.folder, self._weights, self.layer, self.name, self.metadata = path.parent, path, layer, name, {}
        try:
            with np.load(path) as saved:  # reads an array only when it is asked for
                if missing := [each for each in self._ARRAYS if each not in saved]:
                    raise KeyError(*missing)
                self.size, self.width = len(saved["b_enc"]), len(saved["b_dec"])
        except (zipfile.BadZipFile, EOFError, OSError, KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"{path} is not a Gemma Scope SAE ({error!r:.80}). Give an .npz file with the arrays "
                f"{', '.join(self._ARRAYS)}."
            ) from None

    @cached_property
    def sae(self) -> Any:
        from sae_lens import JumpReLUSAE, JumpReLUSAEConfig

        sae = JumpReLUSAE(JumpReLUSAEConfig(d_in=self.width, d_sae=self.size, apply_b_dec_to_input=False))
        with np.load(self._weights) as saved:
            sae.load_state_dict({each: torch.from_numpy(saved[each]) for each in self._ARRAYS})
        return sae.requires_grad_(False)


def _layer_of(hook_name: str | None, folder: Path) -> int:
    found = re.fullmatch(r"blocks\.(\d+)\.hook_resid_(post|pre)", hook_name or "")
    layer = int(found[1]) - (found[2] == "pre") if found else -1
    if layer < 0:
        raise ValueError(
            f"The SAE in {folder} reads {hook_name!r}. Use one that reads a block's output, "
            "which sae-lens calls blocks.N.hook_resid_post."
        )
    return layer
