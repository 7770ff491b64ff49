"""Fetches what a profile names, and checks that the pieces fit."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging
from transformers.utils.hub import cached_file

from steerbook.core.dictionary import Dictionary
from steerbook.core.profiles import DType, Profile, SAESource
from steerbook.core.sae_formats import open_dictionary
from steerbook.records.parameters import resolve_setting


def choose_device(name: str, needs_gpu: bool = False) -> torch.device:
    if resolve_setting("device", str(name)) == "auto":
        if needs_gpu and not torch.cuda.is_available():
            raise ValueError(
                "This profile needs a CUDA GPU, and torch finds none. Use the profile 'small', or give "
                "--device cpu (in Python, device='cpu') to wait for days all the same."
            )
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
    for source in profile.saes:
        each = open_dictionary(_fetched(source), source)
        if each.width != width or each.layer >= depth:
            raise ValueError(
                f"The SAE in {each.folder} reads layer {each.layer} at width {each.width}, but "
                f"{profile.model} has {depth} layers of width {width}. Use an SAE trained on this model."
            )
        if not source.other_model and each.metadata.get("model_name"):
            _check_trained_on(each, model_identity(profile))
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
    if tokenizer.chat_template:  # the plain one ends a turn with the end token
        turns = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "\x01"}]
        closing = tokenizer.apply_chat_template(turns, tokenize=False).rpartition("\x01")[2]
        closers = tokenizer(closing, add_special_tokens=False)["input_ids"]
        found.sort(key=lambda token: token not in closers)
    return found


def _fetched(sae: SAESource) -> Path:
    if (own := Path(sae.repository).expanduser()).is_dir() or not sae.file:
        if sae.file and not (own / sae.file).exists():
            raise ValueError(f"Cannot load the SAE {own / sae.file}, which does not exist. Check `file`.")
        return own / sae.file
    with fetching(f"{sae.repository}/{sae.file}", "SAE"):
        folder = snapshot_download(sae.repository, revision=sae.revision, allow_patterns=sae.patterns)
    return Path(folder) / sae.file


def _check_trained_on(sae: Dictionary, model: dict[str, str]) -> None:
    name, revision = sae.metadata["model_name"], sae.metadata.get("model_revision")
    if revision == model["revision"]:
        return
    # TransformerLens leaves out the owner, and calls gpt2 "gpt2-small".
    if len({Path(each).name.lower().removesuffix("-small") for each in (name, model["model"])}) > 1:
        raise ValueError(
            f"The SAE in {sae.folder} was trained on {name}, and the model is {model['model']}. Use an SAE "
            "for this model, or list this one as {repository = ..., other_model = true}."
        )
    if revision:
        warnings.warn(
            f"The SAE {sae.name} was trained on revision {revision[:8]} of {name}, and this is "
            f"{model['revision'][:8]}. Check it with features/validate_sae.",
            stacklevel=5,
        )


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
