"""SAEs in other formats than sae-lens's, each turned into one of its classes."""

import json
import pickle
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file
from torch import Tensor

from steerbook.core.dictionary import CONFIG_FILE, Dictionary
from steerbook.core.profiles import SAESource

_SPARSIFY_FILE = "sae.safetensors"
_OTHER_SITE = re.compile(r"gemma-scope[^/]*-(mlp|att|transcoders)\b|/(mlp_out|attn_out|transcoder)\w*/layer_")
_LAYER_IN_A_PATH = re.compile(r".*(?:/layer_(\d+)[/_]|-l(\d+)\.pth?$|/(?:[\w.]+\.)?(?:layers|h)\.(\d+)$)")
_UNREADABLE = (pickle.UnpicklingError, zipfile.BadZipFile, SafetensorError, EOFError, OSError, RuntimeError)


def open_dictionary(path: Path, source: SAESource) -> Dictionary:
    """The SAE at `path`, which is where `source` is on this machine."""
    name = f"{source.repository}/{source.file}".rstrip("/")
    if source.k and path.suffix not in (".pth", ".pt"):
        raise ValueError(f"k={source.k} is for Goodfire's format, and {name} has its own rule. Remove k.")
    found: Dictionary
    if (path / _SPARSIFY_FILE).is_file():
        found = _Sparsify(path / _SPARSIFY_FILE, name, source)
    elif path.is_file():
        found = (_Goodfire if path.suffix in (".pth", ".pt") else _GemmaScope)(path, name, source)
    else:
        found = Dictionary(path)
    if source.layer not in (None, found.layer):
        raise ValueError(
            f"The SAE {name} reads layer {found.layer}, but is listed with layer = {source.layer}. "
            "Correct or remove `layer`."
        )
    return found


class _Converted(Dictionary):
    """A subclass reads the sizes at once and the gigabytes on first use."""

    def __init__(self, path: Path, name: str, source: SAESource) -> None:
        self.folder, self._weights, self.name, self.metadata, self._k = path.parent, path, name, {}, source.k
        if site := _OTHER_SITE.search(name):
            raise ValueError(
                f"The SAE {name} reads {site[1] or site[2]!r}, not a block's output. Use a 'res' one."
            )
        named = _LAYER_IN_A_PATH.match(f"/{name}")
        layer = int(next(filter(None, named.groups()))) if named else source.layer
        self.size, self.width = self._shape()
        if layer is None:
            raise ValueError(
                f"The SAE {name} does not say which block's output it reads. Give its `layer`, as in "
                '{repository = "my-sae.pth", layer = 12}.'
            )
        self.layer = layer

    def _shape(self) -> tuple[int, int]:
        """Features and width."""
        raise NotImplementedError

    def _built(self, kind: str, state: dict[str, Tensor], centred: bool = False, **config: Any) -> Any:
        import sae_lens

        settings = {"d_in": self.width, "d_sae": self.size, "apply_b_dec_to_input": centred, **config}
        sae = getattr(sae_lens, f"{kind}SAE")(getattr(sae_lens, f"{kind}SAEConfig")(**settings))
        sae.load_state_dict(state)
        return sae.requires_grad_(False)

    @contextmanager
    def _reading(self, kind: str, remedy: str) -> Iterator[None]:
        try:
            yield
        except (*_UNREADABLE, LookupError, TypeError, ValueError) as error:
            raise ValueError(f"{self._weights} is not {kind} ({error!r:.80}). Give {remedy}.") from None


class _Goodfire(_Converted):
    """Two linear layers. Activations are relu(encoder(x)), with no centring."""

    def _shape(self) -> tuple[int, int]:
        remedy = "a PyTorch file with only the weight and bias of encoder_linear and decoder_linear"
        with self._reading("an SAE of two linear layers", remedy):
            # weights_only refuses a file that would run code, and mmap leaves the gigabytes unread for now.
            saved = torch.load(self._weights, map_location="cpu", weights_only=True, mmap=True)
            self._state = {
                "W_enc": saved["encoder_linear.weight"].T,
                "b_enc": saved["encoder_linear.bias"],
                "W_dec": saved["decoder_linear.weight"].T,
                "b_dec": saved["decoder_linear.bias"],
            }
            size, width = saved["encoder_linear.weight"].shape
        return size, width

    @cached_property
    def digest(self) -> str:
        return super().digest + (f"-k{self._k}" if self._k else "")

    @cached_property
    def sae(self) -> Any:
        return (
            self._built("TopK", self._state, k=self._k) if self._k else self._built("Standard", self._state)
        )


class _GemmaScope(_Converted):
    """Activations are x @ W_enc + b_enc where that passes `threshold`, else 0."""

    _ARRAYS = ("W_enc", "W_dec", "b_enc", "b_dec", "threshold")

    def _shape(self) -> tuple[int, int]:
        with self._reading("a Gemma Scope SAE", f"a file with the arrays {', '.join(self._ARRAYS)}"):
            biases = self._read("b_enc", "b_dec")
        return len(biases["b_enc"]), len(biases["b_dec"])

    @cached_property
    def sae(self) -> Any:
        return self._built("JumpReLU", self._read(*self._ARRAYS))

    def _read(self, *names: str) -> dict[str, Tensor]:
        """The sets for Gemma 3 are safetensors, with names in lower case."""
        zipped = self._weights.suffix == ".npz"
        with np.load(self._weights) if zipped else safe_open(self._weights, "pt") as saved:
            own = {each.lower(): each for each in saved.keys()}  # noqa: SIM118
            if missing := [each for each in self._ARRAYS if each.lower() not in own]:
                raise KeyError(*missing)
            read = saved.get if zipped else saved.get_tensor
            return {each: torch.as_tensor(read(own[each.lower()])) for each in names}


class _Sparsify(_Converted):
    """Activations are the top k of relu((x - b_dec) @ encoder.weight.T + encoder.bias)."""

    def _shape(self) -> tuple[int, int]:
        with self._reading("a sparsify SAE", f"a folder with {CONFIG_FILE} and {_SPARSIFY_FILE}"):
            config = json.loads((self.folder / CONFIG_FILE).read_bytes())
            self._k = config["k"]
            with safe_open(self._weights, "pt") as saved:
                size, width = saved.get_slice("encoder.weight").get_shape()
        unusual = [each for each in ("transcode", "skip_connection") if config.get(each)]
        unusual += {config.get("activation", "topk")} - {"topk"}
        unusual += re.findall(r"(?:layers|h)\.\d+\.([\w.]+)$", self.name)
        if unusual:
            raise ValueError(
                f"The SAE {self.name} is for {', '.join(map(repr, unusual))}. Use a plain top-k one that "
                "reads a block's output, in a folder such as layers.10."
            )
        return size, width

    @cached_property
    def sae(self) -> Any:
        saved = load_file(self._weights)
        encoder = {"W_enc": saved.pop("encoder.weight").T, "b_enc": saved.pop("encoder.bias")}
        return self._built("TopK", saved | encoder, centred=True, k=self._k)
