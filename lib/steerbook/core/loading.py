"""Fetches what a profile names, and checks that the pieces fit."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging
from transformers.utils.hub import cached_file

from steerbook.core.dictionary import Dictionary, GemmaScopeDictionary, LinearDictionary
from steerbook.core.profiles import DType, LinearSAE, Profile
from steerbook.records.parameters import resolve_settings


def choose_device(name: str) -> torch.device:
    if resolve_settings(device=str(name)).device == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    device = torch.device(name)
    present = {"cpu": 1, "cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available())}
    if (device.index or 0) >= present[device.type]:
        raise ValueError(f"This machine has no device {name!r}. Use 'auto' or 'cpu'.")
    return device


def choose_dtype(name: DType, device: torch.device) -> str:
    # transformers would take the checkpoint's bfloat16, which most CPUs run many times slower.
    return name if name != "auto" else "bfloat16" if device.type == "cuda" else "float32"


def config_and_tokenizer(profile: Profile) -> tuple[Any, Any]:
    with fetching(profile.model):
        config = AutoConfig.from_pretrained(profile.model, revision=profile.revision)
        return config, AutoTokenizer.from_pretrained(profile.model, revision=profile.revision)


def weights(profile: Profile, device: torch.device, dtype: str) -> Any:
    with fetching(profile.model):
        model: Any = AutoModelForCausalLM.from_pretrained(
            profile.model, revision=profile.revision, dtype=dtype
        )
    if getattr(model.config, "attn_logit_softcapping", None):
        model.set_attn_implementation("eager")  # the default kernel has no soft cap
    return model.to(device).eval().requires_grad_(False)


def dictionaries(profile: Profile, depth: int, width: int) -> dict[int, Dictionary]:
    found: dict[int, Dictionary] = {}
    for each in map(_dictionary, profile.saes):
        if each.width != width or each.layer >= depth:
            raise ValueError(
                f"The SAE in {each.folder} reads layer {each.layer} at width {each.width}, but "
                f"{profile.model} has {depth} layers of width {width}. Use an SAE trained on this model."
            )
        if found.setdefault(each.layer, each) is not each:
            raise ValueError(
                f"{found[each.layer].folder} and {each.folder} both read layer {each.layer}. Keep one."
            )
    return found


def model_identity(profile: Profile) -> dict[str, str]:
    """The model's name and revision. A folder has no revision, so its files are hashed."""
    folder = Path(profile.model)
    if not folder.is_dir():
        # The Hub's cache names each snapshot's folder after its commit.
        with fetching(profile.model):
            config = cached_file(profile.model, "config.json", revision=profile.revision)
        return {"model": profile.model, "revision": Path(str(config)).parent.name}
    digest = hashlib.sha256()
    for path in sorted(each for each in folder.iterdir() if each.is_file()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return {"model": folder.resolve().name, "revision": digest.hexdigest()[:40]}


def stop_tokens(model: Any, tokenizer: Any) -> list[int]:
    configured = model.generation_config.eos_token_id
    listed = [tokenizer.eos_token_id, *(configured if isinstance(configured, list) else [configured])]
    found = list(dict.fromkeys(token for token in listed if token is not None))
    if tokenizer.chat_template:
        turns = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "\x01"}]
        closing = tokenizer.apply_chat_template(turns, tokenize=False).rpartition("\x01")[2]
        closers = tokenizer(closing, add_special_tokens=False)["input_ids"]
        found.sort(key=lambda token: token not in closers)
    return found


def _dictionary(sae: Path | LinearSAE) -> Dictionary:
    if isinstance(sae, Path):
        return Dictionary(sae)
    name = f"{sae.repository}/{sae.file}"
    with fetching(name, "SAE"):
        path = cached_file(sae.repository, sae.file, revision=sae.revision)
    kind = GemmaScopeDictionary if sae.file.endswith(".npz") else LinearDictionary
    return kind(Path(str(path)), sae.layer, name)


@contextmanager
def fetching(name: str, kind: str = "model") -> Iterator[None]:
    # A progress bar would be saved into every notebook as a dead widget.
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    except OSError as error:
        raise ValueError(
            f"Cannot load the {kind} {name!r}. Check the name or folder, the network, and for a "
            f"gated model `hf auth login`. The cause: {str(error).splitlines()[0]}"
        ) from error
    finally:
        if had_bars:
            logging.enable_progress_bar()
