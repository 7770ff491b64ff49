"""A profile names a model and the SAEs that read it."""

import json
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt, PositiveInt, model_validator

from steerbook.records.files import read_json, write_atomically
from steerbook.records.parameters import suggestion
from steerbook.records.paths import PACKAGE
from steerbook.records.run import Run
from steerbook.records.schema import Frozen, Versioned, validated
from steerbook.records.shards import digest
from steerbook.records.text_files import read_text

DType = Literal["auto", "float32", "bfloat16"]
Study = Literal["browser", "scientist", "contagion"]
_ADOPTED_FORMAT = 1


class SAESource(Frozen):
    """A bare path stands for one with only a `repository`."""

    repository: str
    """A name on the Hugging Face Hub, or a path."""
    file: str = ""
    """The SAE's file or folder inside that."""
    revision: str | None = None
    layer: NonNegativeInt | None = None
    """The block whose output it reads, where neither its config nor its path says so."""
    k: PositiveInt | None = None
    """For Goodfire's format: only this many features stay active at a token."""
    other_model: bool = False
    """It was trained on another model, such as this one's base, and is to be used all the same."""

    @property
    def patterns(self) -> list[str]:
        """What to download."""
        return [self.file, f"{self.file}/*"]

    @model_validator(mode="before")
    @classmethod
    def _from_a_path(cls, value: Any) -> Any:
        return {"repository": str(value)} if isinstance(value, str | Path) else value


class Profile(Versioned):
    model: str
    """A name on the Hugging Face Hub, or a folder."""
    revision: str | None = None
    saes: tuple[SAESource, ...] = ()
    """Each for another layer."""
    layer: NonNegativeInt | None = None
    """The main layer. By default the first SAE's, or one a little past the middle."""
    dtype: DType = "auto"
    """"auto" is float32 on a CPU and bfloat16 on a CUDA device."""
    needs_gpu: bool = False
    """The device "auto" is then refused where it would mean the CPU."""
    agent_prompt: Path | None = None
    """What the browser agent is told, and how it writes its actions."""
    catalogue: Path | None = None
    """The browser study's features, for a run that has found none of its own."""
    lens: Path | None = None
    """A Jacobian lens from contagion/fit_lens. Without one, a run fits its own on first use."""

    def changed(self, **values: Any) -> "Profile":
        """With each value that is not None."""
        given = {name: value for name, value in values.items() if value is not None}
        return validated("The profile", Profile, self.model_dump() | given)


_ON_A_GPU: dict[str, Any] = {"dtype": "bfloat16", "needs_gpu": True}
BUILT_IN = {
    "small": Profile(
        model="HuggingFaceTB/SmolLM2-360M-Instruct",
        revision="a10cc1512eabd3dde888204e902eca88bddb4951",
        saes=tuple(SAESource(repository=str(PACKAGE / f"weights/small-layer{each}")) for each in (19, 9)),
        lens=PACKAGE / "weights/small-lens.safetensors",
    ),
    "paper:browser": Profile(
        model="meta-llama/Llama-3.1-8B-Instruct",
        revision="0e9e39f249a16976918f6564b8830bc894c89659",
        saes=(
            SAESource(
                repository="Goodfire/Llama-3.1-8B-Instruct-SAE-l19",
                file="Llama-3.1-8B-Instruct-SAE-l19.pth",
                revision="f6775a221e47b44233af4bac2c7b65189265519a",
                layer=19,
            ),
        ),
        catalogue=Path("tasks/discovery/published.json"),
        **_ON_A_GPU,
    ),
    "paper:scientist": Profile(
        model="google/gemma-2-9b-it",
        revision="11c9b309abf73637e4b6f9a3fa1e92e615547819",
        saes=tuple(
            SAESource(
                repository="google/gemma-scope-9b-it-res",
                file=f"layer_{layer}/width_131k/average_l0_{l0}/params.npz",
                revision="e86af97a5b6fbbccca28ab654f2fda1b0768f770",
                layer=layer,
            )
            for layer, l0 in [(20, 81), (9, 121)]
        ),
        **_ON_A_GPU,
    ),
    "paper:contagion": Profile(
        model="Qwen/Qwen3-4B-Instruct-2507",
        revision="cdbee75f17c01a7cc42f958dc650907174af0554",
        layer=21,
        **_ON_A_GPU,
    ),
}


def read_profile(name: str | Path, study: Study = "browser") -> Profile:
    """A built-in profile or a TOML file, whose paths count from its folder. "paper" is the study's own."""
    if (built_in := f"paper:{study}" if name == "paper" else str(name)) in BUILT_IN:
        return BUILT_IN[built_in]
    path, known = Path(name).expanduser(), ["paper", *BUILT_IN]
    if not path.is_file():
        raise ValueError(
            f"No profile or file is named {str(name)!r}.{suggestion(str(name), known)} "
            f"Give {', '.join(map(repr, known))}, or the path of a TOML file."
        )
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(
            f"{path} is not TOML: {error}. Put texts in straight quotes; use plain spaces, and / in paths."
        ) from None
    profile, folder = validated(path, Profile, content), path.absolute().parent

    def placed(name: str, may_be_remote: bool) -> str:
        local = folder / Path(name).expanduser()
        return name if may_be_remote and not local.exists() else str(local)

    files = {name: getattr(profile, name) for name in ("agent_prompt", "catalogue", "lens")}
    return profile.changed(
        model=placed(profile.model, True),
        saes=[
            each.model_copy(update={"repository": placed(each.repository, bool(each.file))})
            for each in profile.saes
        ],
        **{name: placed(str(each), False) for name, each in files.items() if each},
    )


def profile_of(run: Run, study: Study = "browser") -> Profile:
    """The run's profile. One that names no SAE gets those that the run has trained for its model."""
    profile = read_profile(run.profile, study)
    if profile.saes or not (path := _adopted(run, profile)).exists():
        return profile
    return profile.changed(saes=[run.folder / each for each in read_json(path, _ADOPTED_FORMAT)["saes"]])


def adopt_saes(run: Run, profile: Profile, folders: list[Path]) -> None:
    """Notes these SAEs of the run for `profile_of`."""
    content = {
        "format": _ADOPTED_FORMAT,
        "saes": [each.relative_to(run.folder).as_posix() for each in folders],
    }
    write_atomically(_adopted(run, profile), json.dumps(content))


def _adopted(run: Run, profile: Profile) -> Path:
    return run.folder / f"features/saes/for-{digest([Path(profile.model).name, profile.revision])}.json"
