"""The Jacobian lens: what a state inclines the model to say, now or later.

A state h at layer l reads as softmax(unembed(final_norm(J_l h))). J_l is the mean slope of the last block's
output by that layer's; `lens_fitting` estimates it. With the identity for J_l, this is the logit lens.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path

import safetensors.torch
import torch
from spellchecker import SpellChecker
from torch import Tensor
from torch.nn.functional import normalize

from steerbook.core.edits import Steering
from steerbook.core.lab import Lab
from steerbook.records.files import write_atomically

FORMAT = 1
TOP = 5
"""Tokens that are taken from each state."""
UNSPOKEN = 8
States = Mapping[int, Tensor]
"""By layer, [tokens, width], as `lab.read` and `Reply.states` give them."""
_STOP_WORDS = frozenset(
    """about above after again against all also always among and another any anything are aren around because
    been before being below between both but can cannot could couldn did didn does doesn doing don down during
    each either else even ever every few for from had has have having her here hers herself him himself his
    how however into isn its itself just let like many may might more most much must myself neither nor not
    now off once one only onto other our ours out over own per quite rather really same shall she should since
    some something such than that the their them themselves then there these they thing things this those
    though through too under until upon very was wasn were what when where whether which while who whom whose
    why will with within without won would yes yet you your yours yourself""".split()  # noqa: SIM905
)


class Lens:
    """`matrices` holds J [width, width] by layer. `facts` say how it was fitted."""

    def __init__(self, lab: Lab, matrices: Mapping[int, Tensor], facts: Mapping[str, object] = {}) -> None:
        self.lab, self.matrices, self.facts = lab, dict(sorted(matrices.items())), dict(facts)
        self.layers = lab.encoder.checked_layers(self.matrices)

    def __repr__(self) -> str:
        return f"Lens(layers {list(self.layers)})"

    @classmethod
    def logit(cls, lab: Lab, layers: Iterable[int]) -> "Lens":
        return cls(lab, dict.fromkeys(layers, torch.eye(lab.width)))

    @cached_property
    def digest(self) -> str:
        values = b"".join(each.contiguous().numpy().tobytes() for each in self.matrices.values())
        return hashlib.sha256(values + repr(self.layers).encode()).hexdigest()[:16]

    @torch.no_grad()
    def chances(self, layer: int, hidden: Tensor) -> Tensor:
        """[tokens, vocabulary] from a layer's outputs [tokens, width]."""
        network = self.lab.engine.network
        final = (hidden.to(network.device).float() @ self._matrix(layer).T).to(network.dtype)
        with self.lab.engine.lock:
            return network.head(final, Steering([])).softmax(-1, dtype=torch.float32)

    def words(self, states: States) -> dict[str, float]:
        """Each content word among the top tokens of any state, by falling peak chance."""
        peaks: dict[str, float] = {}
        for layer in self.layers:
            top = self.chances(layer, states[layer]).topk(TOP)
            for token, chance in zip(
                top.indices.flatten().tolist(), top.values.flatten().tolist(), strict=True
            ):
                if word := self.content_words.get(token):
                    peaks[word] = max(chance, peaks.get(word, 0.0))
        return dict(sorted(peaks.items(), key=lambda item: -item[1]))

    def mass(self, states: States, words: Collection[str]) -> float:
        """The most that these words' chances add up to in any one state."""
        tokens = list(self.lab.encoder.spellings(words))
        return max(float(self.chances(layer, states[layer])[:, tokens].sum(1).max()) for layer in self.layers)

    def meaning(self, word: str) -> Tensor:
        """The unembedding [width] of the word's first token, at unit length."""
        return self._meanings(self._first_token(word)).cpu()

    def direction(self, word: str, layer: int | None = None) -> Tensor:
        """The unit vector [width] that most raises the word, by default at the lens's first layer."""
        return self.directions(self._first_token(word), layer)

    def directions(self, tokens: Tensor | int, layer: int | None = None) -> Tensor:
        """The same for token ids of any shape: [..., width]."""
        matrix = self._matrix(self.layers[0] if layer is None else layer)
        return normalize(self._meanings(tokens) @ matrix, dim=-1).cpu()

    def save(self, path: Path) -> Path:
        """A byte an entry off the diagonal, scaled by row. That errs far less than the fit does."""
        tensors: dict[str, Tensor] = {}
        for layer, matrix in self.matrices.items():
            rest = matrix - matrix.diagonal().diag()
            scale = rest.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            parts = {"diagonal": matrix.diagonal(), "scale": scale, "rest": (rest / scale).round().char()}
            tensors |= {f"{layer}.{name}": each.contiguous() for name, each in parts.items()}
        header = {"format": FORMAT, **self.lab.model_version, "layers": self.layers, "facts": self.facts}
        write_atomically(path, safetensors.torch.save(tensors, {"steerbook": json.dumps(header)}))
        return path

    def _first_token(self, word: str) -> int:
        if not word.strip():
            raise ValueError(f"{word!r} is no word. Give one, such as 'ocean'.")
        return self.lab.encoder.continuation(f" {word.strip()}")[0]

    def _meanings(self, tokens: Tensor | int) -> Tensor:
        rows = self.lab.module.get_output_embeddings().weight[tokens].float()
        return normalize(rows - self._mean_unembedding, dim=-1)

    def _matrix(self, layer: int) -> Tensor:
        if layer not in self.matrices:
            raise ValueError(
                f"The lens has no layer {layer!r}. Choose from {list(self.layers)}, or fit another lens with "
                "notebooks/contagion/fit_lens.ipynb."
            )
        return self._on_device[layer]

    @cached_property
    def _on_device(self) -> dict[int, Tensor]:
        return {layer: matrix.to(self.lab.device) for layer, matrix in self.matrices.items()}

    @cached_property
    def _mean_unembedding(self) -> Tensor:
        """What all tokens share changes no chance, and would be most of a push."""
        mean: Tensor = self.lab.module.get_output_embeddings().weight.mean(0, dtype=torch.float32)
        return mean

    @cached_property
    def content_words(self) -> dict[int, str]:
        # A token with no space before it and no capital is the inside of a word, like "ant" in "pleasant".
        starts = enumerate(self.lab.encoder.pieces)
        words = {
            token: text.strip().lower()
            for token, text in starts
            if re.fullmatch(r"(?: [a-z]| ?[A-Z])[a-z]{2,}", text)
        }
        return {token: word for token, word in words.items() if word in _dictionary()}


def unspoken(words: Mapping[str, float], written: str, count: int = UNSPOKEN) -> dict[str, float]:
    """The likeliest of `Lens.words` that the text does not hold, not even inside a longer word."""
    return dict([(word, chance) for word, chance in words.items() if word not in written.lower()][:count])


def load_lens(lab: Lab, path: str | Path | None = None) -> Lens:
    """A saved lens, by default the profile's."""
    if not (path := path or lab.profile.lens):
        raise ValueError(
            f"{lab!r} has no lens. Fit one with notebooks/contagion/fit_lens.ipynb, and give its path."
        )
    try:
        with safetensors.safe_open(Path(path).expanduser(), "pt") as file:
            header = json.loads(file.metadata()["steerbook"])
            if header["format"] != FORMAT:
                raise ValueError(f"it has format {header['format']!r}, and this steerbook reads {FORMAT}")
            matrices = {}
            for layer in header["layers"]:
                diagonal, scale, rest = (
                    file.get_tensor(f"{layer}.{each}") for each in ("diagonal", "scale", "rest")
                )
                matrices[layer] = diagonal.diag() + scale * rest
    except (OSError, safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ValueError(
            f"Cannot read the lens {path} ({error}). Give a file that contagion/fit_lens saved."
        ) from None
    if header["revision"] != lab.identity["revision"]:
        raise ValueError(
            f"The lens {path} is for {header['model']} at revision {header['revision'][:8]}, not for "
            f"{lab.identity['model']} at {lab.identity['revision'][:8]}. Fit one for this model."
        )
    return Lens(lab, matrices, header["facts"])


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(SpellChecker(language="en").word_frequency.keys()) - _STOP_WORDS
