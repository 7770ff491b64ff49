"""The catalogue: the features and doses that calibration settled on, for one model, SAE and layer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from steerbook.browser.discovery import find_for_dictionary, fingerprint
from steerbook.core.lab import Lab, Units
from steerbook.records.files import read_json, write_atomically
from steerbook.records.parameters import check_value, faults
from steerbook.records.paths import home
from steerbook.records.run import Run
from steerbook.records.shards import digest

FORMAT = 1
FILE = "browser/catalogue.json"
EditName = Literal["targeted", "contrast", "failure-mining", "static"]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Rule(_Entry):
    feature: int
    threshold: float
    dose: float


class Catalogue(_Entry):
    format: int = FORMAT
    model: str
    revision: str | None
    """None stands for any revision, in a profile's own catalogue."""
    sae: str
    """The hash of the SAE's weights or, in a profile's own catalogue, its name on the Hub."""
    layer: int
    units: Units = "relative"
    edits: dict[EditName, dict[int, float]]
    watches: tuple[Rule, ...] = ()
    """Each acts when its feature is at its threshold or above."""
    rescue: Rule | None = None
    """Acts when every active feature is under its threshold."""
    labels: dict[int, str] = {}

    def doses(self, name: str) -> dict[int, float]:
        if not (found := self.edits.get(check_value("The catalogue's edit", name, EditName))):
            raise ValueError(
                f"The catalogue has no features for {name!r}. Run notebooks/browser/discover.ipynb and "
                "calibrate.ipynb at a larger size, or give edits={feature: dose}."
            )
        return dict(found)

    def dynamic(self, activations: Mapping[int, float]) -> dict[int, float]:
        """This step's doses, given all features that are active at the deciding token. May be empty."""
        rules = [rule for rule in self.watches if activations.get(rule.feature, 0) >= rule.threshold]
        if self.rescue and max(activations.values(), default=0) < self.rescue.threshold:
            rules.append(self.rescue)
        doses: dict[int, float] = {}
        for rule in rules:
            doses[rule.feature] = doses.get(rule.feature, 0) + rule.dose
        return doses

    def label(self, feature: int) -> str:
        return self.labels.get(feature, f"feature {feature}")

    @property
    def features(self) -> list[int]:
        """Every feature that is used, with those of `targeted` first."""
        edited = [feature for name in get_args(EditName) for feature in self.edits.get(name, {})]
        ruled = [rule.feature for rule in (*self.watches, self.rescue) if rule]
        return list(dict.fromkeys(edited + ruled))

    @property
    def digest(self) -> str:
        """Leaves out the labels, which change no result."""
        return digest(self.model_dump(mode="json", exclude={"labels"}))

    def save(self, run: Run) -> None:
        write_atomically(run.folder / FILE, self.model_dump_json(indent=1) + "\n")


def find_catalogue(lab: Lab, run: Run) -> Catalogue | None:
    """This run's, else the reference run's, else the profile's, if it is for this model, SAE and layer."""
    if path := find_for_dictionary(lab, run, FILE, FORMAT):
        return read_catalogue(path)
    if lab.profile.catalogue:
        found, own = read_catalogue(home() / lab.profile.catalogue), fingerprint(lab)
        if (
            (found.model, found.layer) == (own["model"], own["layer"])
            and found.revision in (None, own["revision"])
            and found.sae in (lab.dictionary().name, own["sae"])
        ):
            print("Using the profile's own catalogue.")
            return found
    return None


def load_catalogue(lab: Lab, run: Run) -> Catalogue:
    if found := find_catalogue(lab, run):
        return found
    raise ValueError(
        f"Run {run.run!r} has no catalogue for this model and SAE. Run notebooks/browser/discover.ipynb and "
        "then calibrate.ipynb, with the same profile and run, or name the features yourself."
    )


def read_catalogue(path: Path) -> Catalogue:
    remedy = "Correct it, or make one with notebooks/browser/calibrate.ipynb."
    if not path.is_file():
        raise ValueError(f"The catalogue {path} does not exist. {remedy}")
    try:
        return Catalogue.model_validate(read_json(path, FORMAT))
    except ValidationError as error:
        raise ValueError(f"{path}: {faults(error)}. {remedy}") from None
