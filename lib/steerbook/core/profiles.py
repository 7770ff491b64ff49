"""A profile names a model and the SAEs that read it."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from steerbook.records.parameters import faults, suggestion
from steerbook.records.paths import PACKAGE

DType = Literal["auto", "float32", "bfloat16"]


class LinearSAE(BaseModel):
    """An SAE in one file: two linear layers saved by PyTorch, as Goodfire's are, or Gemma Scope's .npz."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    repository: str
    """A name on the Hugging Face Hub, or a folder."""
    file: str
    layer: NonNegativeInt
    """The block whose output it reads, which the file does not say."""
    revision: str | None = None


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str
    """A name on the Hugging Face Hub, or a folder."""
    revision: str | None = None
    saes: tuple[Path | LinearSAE, ...] = ()
    """sae-lens folders or linear files, each for another layer. The first one's layer is the main layer."""
    dtype: DType = "auto"
    """"auto" is float32 on a CPU and bfloat16 on a CUDA device."""
    catalogue: Path | None = None
    """The browser study's features, for a run that has found none of its own."""
    lens: Path | None = None
    """A Jacobian lens from contagion/fit_lens. Without one, a run fits its own on first use."""


BUILT_IN = {
    "small": Profile(
        model="HuggingFaceTB/SmolLM2-360M-Instruct",
        revision="a10cc1512eabd3dde888204e902eca88bddb4951",
        saes=(PACKAGE / "weights/small-layer19", PACKAGE / "weights/small-layer9"),
        lens=PACKAGE / "weights/small-lens.safetensors",
    ),
    "paper:browser": Profile(
        model="meta-llama/Llama-3.1-8B-Instruct",
        saes=(
            LinearSAE(
                repository="Goodfire/Llama-3.1-8B-Instruct-SAE-l19",
                file="Llama-3.1-8B-Instruct-SAE-l19.pth",
                layer=19,
            ),
        ),
        dtype="bfloat16",
        catalogue=Path("tasks/discovery/published.json"),
    ),
    "paper:scientist": Profile(
        model="google/gemma-2-9b-it",
        saes=tuple(
            LinearSAE(
                repository="google/gemma-scope-9b-it-res",
                file=f"layer_{layer}/width_131k/average_l0_{l0}/params.npz",
                layer=layer,
                revision="e86af97a5b6fbbccca28ab654f2fda1b0768f770",
            )
            for layer, l0 in [(20, 81), (9, 121)]
        ),
        dtype="bfloat16",
    ),
    "paper:contagion": Profile(model="Qwen/Qwen3-4B-Instruct-2507", dtype="bfloat16"),
}
BUILT_IN["paper"] = BUILT_IN["paper:browser"]


def read_profile(name: str | Path) -> Profile:
    """A built-in profile, or a TOML file. Paths in a file count from the file's folder."""
    if name in BUILT_IN:
        return BUILT_IN[str(name)]
    path = Path(name).expanduser()
    if not path.is_file():
        raise ValueError(
            f"No profile or file is named {str(name)!r}.{suggestion(str(name), BUILT_IN)} "
            f"Give {', '.join(map(repr, BUILT_IN))}, or the path of a TOML file."
        )
    try:
        profile = Profile.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        raise ValueError(
            f"{path}: {faults(error)}. The keys are {', '.join(Profile.model_fields)}."
        ) from None
    except ValueError as error:
        raise ValueError(f"{path} is not TOML in UTF-8: {error}. Correct it and save it as UTF-8.") from None
    folder = path.absolute().parent

    def folder_or_name(name: str) -> str:
        local = folder / Path(name).expanduser()
        return str(local) if local.is_dir() else name

    def placed(sae: Path | LinearSAE) -> Path | LinearSAE:
        if isinstance(sae, Path):
            return folder / sae.expanduser()
        return sae.model_copy(update={"repository": folder_or_name(sae.repository)})

    return profile.model_copy(
        update={
            "model": folder_or_name(profile.model),
            "saes": tuple(map(placed, profile.saes)),
            "catalogue": profile.catalogue and folder / profile.catalogue.expanduser(),
            "lens": profile.lens and folder / profile.lens.expanduser(),
        }
    )
