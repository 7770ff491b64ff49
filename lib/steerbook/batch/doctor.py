"""`steerbook doctor`: whether this machine can run a plan. It downloads nothing."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import torch
from huggingface_hub import constants, errors, snapshot_download
from huggingface_hub.utils.tqdm import disable_progress_bars

from steerbook.batch.paper import check_clones
from steerbook.batch.plan import Job
from steerbook.browser.driver import find_browser
from steerbook.browser.policies import LARGER
from steerbook.core import loading, local_judge
from steerbook.core.api_judge import AZURE_VARIABLES
from steerbook.core.profiles import Profile, read_profile
from steerbook.records.parameters import Settings
from steerbook.records.paths import own_or_shipped, results_folder

GB = 10**9
_WORKING_MEMORY, _RESULTS_DISK = 3 * GB, 2 * GB
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


class Finding(NamedTuple):
    topic: str
    text: str
    """Of a problem, with its remedy."""
    fine: bool = True


class Files(NamedTuple):
    repository: str
    revision: str | None
    patterns: tuple[str, ...]
    """The first that matches counts."""

    @property
    def topic(self) -> str:
        return Path(self.repository).name


class Sizes(NamedTuple):
    whole: int = 0
    to_download: int = 0


def main(settings: Settings, jobs: Sequence[Job], clones: Path | None = None) -> int:
    with disable_progress_bars():
        findings = list(dict.fromkeys(examine(settings, jobs)))
    findings += [_clones(clones, jobs)] if clones else []
    for each in findings:
        print(f"{'ok' if each.fine else 'PROBLEM':<8}{each.topic}: {each.text}")
    return int(not all(each.fine for each in findings))


def examine(settings: Settings, jobs: Sequence[Job]) -> Iterator[Finding]:
    profiles = list(dict.fromkeys(read_profile(settings.profile, job.study) for job in jobs if job.study))
    judged = [job.parameters for job in jobs if job.study in ("scientist", "contagion")]
    wanted = [each for profile in profiles for each in _files(profile)]
    for job in jobs:
        asked = {**job.variant, **job.parameters}
        if "larger-model" in (asked.get("policy") or "") and not asked.get("endpoint"):
            larger = asked.get("larger_model") or LARGER.get(read_profile(settings.profile).model)
            wanted += [Files(larger, None, _WEIGHTS)] if larger else []
    for given in judged:
        if given.get("judge", "local") == "local":
            own = given.get("judge_model")
            wanted += [Files(own or local_judge.MODEL, None if own else local_judge.REVISION, _WEIGHTS)]
    sizes: dict[Files, Sizes] = {}
    for files in dict.fromkeys(wanted):
        try:
            sizes[files] = _sizes(files)
            missing = sizes[files].to_download
            yield Finding(files.topic, f"{missing / GB:.1f} GB to download" if missing else "on this disk")
        except ValueError as error:
            yield Finding(files.topic, str(error), False)
    for profile in profiles:
        for key in ("agent_prompt", "catalogue", "lens"):
            if (path := getattr(profile, key)) and not own_or_shipped(str(path)).is_file():
                yield Finding(key, _NOT_THERE.format(path), False)
        yield from _device_and_memory(settings, profile, sizes)
    if downloads := sum(each.to_download for each in sizes.values()):
        yield _disk(Path(constants.HF_HUB_CACHE), downloads, "HF_HOME")
    yield _disk(results_folder(settings.run), _RESULTS_DISK, "STEERBOOK_OUTPUT")
    yield Finding("browser", found) if (found := find_browser()) else _NO_BROWSER
    for given in {each.get("judge"): each for each in judged}.values():
        if given.get("judge") == "azure":
            unset = [name for name in AZURE_VARIABLES if not os.environ.get(name)]
            yield Finding(
                "judge", f"set {', '.join(unset)}" if unset else "Azure's variables are set", not unset
            )
        elif given.get("judge") == "endpoint":
            unset = [name for name in ("judge_endpoint", "judge_model") if not given.get(name)]
            yield Finding(
                "judge", f"give {' and '.join(unset)} with -p" if unset else "it is named", not unset
            )


_NOT_THERE = "{} does not exist. Correct the path, which counts from the profile's folder."
_NO_BROWSER = Finding("browser", "none found. Install Chromium, or run: playwright install chromium", False)


def _clones(folder: Path, jobs: Sequence[Job]) -> Finding:
    try:
        check_clones(folder, jobs)
    except ValueError as error:
        return Finding("clones", str(error), False)
    return Finding("clones", "all that these jobs read are there")


def _files(profile: Profile) -> list[Files]:
    saes = [
        Files(each.repository, each.revision, tuple(each.patterns) if each.file else ("*",))
        for each in profile.saes
    ]
    return [Files(profile.model, profile.revision, _WEIGHTS), *saes]


def _sizes(files: Files) -> Sizes:
    repository, revision, patterns = files
    if (own := Path(repository)).is_file():
        return Sizes(own.stat().st_size)
    if own.is_absolute() and not own.exists():
        raise ValueError(_NOT_THERE.format(own))
    for pattern in patterns:
        # Without the pattern, the Hub's client calls a snapshot incomplete for files that nobody loads.
        with suppress(errors.LocalEntryNotFoundError, errors.HFValidationError):
            wanted: dict[str, Any] = {"revision": revision, "allow_patterns": pattern}
            folder = own if own.is_dir() else snapshot_download(repository, local_files_only=True, **wanted)
            if held := sum(each.stat().st_size for each in Path(folder).glob(pattern) if each.is_file()):
                return Sizes(held)
    for pattern in () if own.is_dir() else patterns:
        if size := _size_on_the_hub(repository, revision, pattern):
            return Sizes(size, size)
    raise ValueError(f"{repository} has no {patterns[0]}. Check the name.")


def _size_on_the_hub(repository: str, revision: str | None, pattern: str) -> int:
    try:
        listed = snapshot_download(repository, revision=revision, allow_patterns=pattern, dry_run=True)
    except (OSError, ValueError, httpx.HTTPError) as error:
        raise ValueError(_unreachable(repository, error)) from None
    return sum(each.file_size or 0 for each in listed)


def _unreachable(repository: str, error: BaseException) -> str:
    cause = (error.__cause__ or error) if isinstance(error, errors.DryRunError) else error
    match cause:
        case errors.GatedRepoError():
            return f"{repository} is gated. Accept its terms on its Hub page, then run: hf auth login"
        case errors.HFValidationError():
            return f"{repository} is no folder and no name on the Hub. Correct it."
        case errors.OfflineModeIsEnabled():
            return f"{repository} is not on this disk. Unset HF_HUB_OFFLINE to download it."
        case errors.HfHubHTTPError():
            return (
                f"the Hub answers {cause.response.status_code} for {repository}. Check the name, the "
                "revision and any proxy; for a private or gated one, run: hf auth login"
            )
    return f"cannot reach the Hub for {repository} ({type(cause).__name__}). Check the connection."


def _device_and_memory(settings: Settings, profile: Profile, sizes: dict[Files, Sizes]) -> Iterator[Finding]:
    try:
        device = loading.choose_device(settings.device, profile.needs_gpu)
    except ValueError as error:
        yield Finding("device", str(error), False)
        return
    dtype = loading.choose_dtype(profile.dtype, device)
    yield Finding("device", f"{device}, in {dtype}")
    weights, *saes = (sizes.get(each, Sizes()).whole for each in _files(profile))
    if not weights:
        return
    # Weights are mostly stored in 16 bits.
    needed = weights * (2 if dtype == "float32" else 1) + sum(saes) + _WORKING_MEMORY
    present = torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else _installed_memory()
    text = f"{Path(profile.model).name} needs about {needed / GB:.0f} GB of {present / GB:.0f}"
    remedy = ". Use a smaller model, or dtype = 'bfloat16' in the profile." * (needed > present)
    yield Finding("memory", text + remedy, not remedy)


def _installed_memory() -> int:
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def _disk(folder: Path, needed: int, variable: str) -> Finding:
    free = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free
    remedy = f". Free some, or point {variable} at a larger disk." * (needed > free)
    return Finding("disk", f"{folder} needs {needed / GB:.1f} GB of {free / GB:.0f}{remedy}", not remedy)
