"""Labs of random weights in a published model's shape, for timings that need no download."""

from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import torch
from transformers import AutoModelForCausalLM, GPT2Tokenizer, LlamaConfig

from steerbook.core.lab import Lab
from steerbook.core.profiles import Profile, SAESource
from steerbook.records.paths import home

Shape = Literal["llama-3.1-8b", "toy"]
_FIELDS = (
    "num_hidden_layers",
    "hidden_size",
    "intermediate_size",
    "num_attention_heads",
    "num_key_value_heads",
    "vocab_size",
)
# The values of `_FIELDS`, the SAE's layer and its features.
_SHAPES: dict[Shape, tuple[tuple[int, ...], int, int]] = {
    "llama-3.1-8b": ((32, 4096, 14336, 32, 8, 128256), 19, 65536),
    "toy": ((4, 32, 64, 4, 2, 512), 2, 64),
}


class RandomLab(Lab):
    """Its text means nothing. The SAE is a ReLU one, as Goodfire's is, and a token is about a word."""

    def __init__(self, shape: Shape, device: str = "auto", seed: int = 0) -> None:
        from sae_lens import StandardSAE, StandardSAEConfig

        self._shape, self._seed, self._folder = shape, seed, TemporaryDirectory()
        sizes, layer, features = _SHAPES[shape]
        fields: dict[str, Any] = dict(zip(_FIELDS, sizes, strict=True))
        config = LlamaConfig(**fields, max_position_embeddings=8192, bos_token_id=0, eos_token_id=0)
        config.save_pretrained(folder := Path(self._folder.name) / shape)
        text = (home() / "tasks/corpus/seeds.yaml").read_text(encoding="utf-8")
        tokenizer = GPT2Tokenizer().train_new_from_iterator([text], config.vocab_size, show_progress=False)
        tokenizer.save_pretrained(folder)

        torch.manual_seed(seed)
        sae = StandardSAE(StandardSAEConfig(d_in=config.hidden_size, d_sae=features))
        sae.cfg.metadata.hook_name = f"blocks.{layer}.hook_resid_post"
        sae.save_model(folder / "sae")
        source = SAESource(repository=str(folder / "sae"))
        super().__init__(Profile(model=str(folder), saes=(source,), needs_gpu=shape != "toy"), device)

    @cached_property
    def module(self) -> Any:
        torch.manual_seed(self._seed)
        with self.device:
            model = AutoModelForCausalLM.from_config(self.config, dtype=getattr(torch, self.dtype))
        return model.eval().requires_grad_(False)

    @cached_property
    def identity(self) -> dict[str, str]:
        return {"model": f"random {self._shape}", "revision": str(self._seed), "dtype": self.dtype}
