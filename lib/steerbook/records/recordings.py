"""One run of the browser agent with all that the cockpit shows, and the folder in which it stands alone."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from steerbook.records.episodes import TRAJECTORY_FORMAT
from steerbook.records.files import Row, file_name, read_lines, write_atomically
from steerbook.records.labels import find_labels
from steerbook.records.parameters import faults

FILE = "trajectory.jsonl"
REPLAYS = "browser/replays"
SAVED = "cockpit/runs"
SLIDERS, QUEUE = "sliders", "queue"
Outcome = Literal["won", "lost", "not judged", "unfinished"]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Feature(_Record):
    id: int
    activation: float
    label: str = ""


class EditLog(_Record):
    """One part of a step's edit."""

    source: str
    layer: int
    positions: str
    doses: dict[int, float] | None = None
    """For a gate, as it sets them at the token that decides."""
    labels: dict[int, str] = {}
    units: str | None = None
    norm: float | None = None
    """None where a gate sets the size token by token."""
    size: float | None = None
    """At the token that decides, as a share of the median norm."""
    recipe: str | None = None


class Step(_Record):
    step: int
    page: str
    picture: bytes | None = Field(None, exclude=True, repr=False)
    prompt_hash: str | None = None
    prompt_tokens: int | None = None
    features: list[Feature]
    edits: list[EditLog]
    reply: str
    box: tuple[float, float, float, float] | None = None
    unsteered: str | None = None
    probabilities: dict[str, float] | None = None
    unsteered_probabilities: dict[str, float] | None = None
    legal_share: float | None = None
    action: str | None = None
    executed: bool | None = None
    """None until the step is taken."""
    outcome: str | None = None

    @property
    def changed(self) -> bool:
        return self.unsteered not in (None, self.reply)


class Trail(_Record):
    """Another run of the same task, to compare with."""

    name: str
    replies: list[str]
    outcome: Outcome


class Queued(_Record):
    """A manual edit for one step."""

    step: int
    doses: dict[int, float]


class Recording(_Record):
    suite: str
    task: str
    category: str
    goal: str
    policy: str
    arm: str
    draw: int | None = None
    trial: int = 0
    seed: int | None = None
    positions: str | None = None
    strict: bool | None = None
    lenient: bool | None = None
    finished: bool = True
    facts: dict[str, Any] = {}
    trails: list[Trail] = []
    queue: list[Queued] = []
    steps: list[Step] = Field(min_length=1)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.strict) if self.finished else "unfinished"

    def as_trail(self, name: str) -> Trail:
        replies = [step.reply for step in self.steps if step.executed is not None]
        return Trail(name=name, replies=replies, outcome=self.outcome)

    def save(self, folder: Path) -> None:
        """One line a step, and the screenshots beside them. The lines come last, so a run is listed whole."""
        shared, lines = self.model_dump(mode="json", exclude={"steps"}), []
        for step in self.steps:
            screenshot = f"step-{step.step}.jpg" if step.picture else None
            if step.picture:
                write_atomically(folder / str(screenshot), step.picture)
            own = step.model_dump(mode="json") | {"screenshot": screenshot}
            lines.append(json.dumps({"format": TRAJECTORY_FORMAT, **shared, **own}) + "\n")
        write_atomically(folder / FILE, "".join(lines))


def outcome_of(strict: bool | None) -> Outcome:
    return "not judged" if strict is None else "won" if strict else "lost"


def read_recording(folder: Path, pictures: bool = True) -> Recording:
    path = folder / FILE
    if not path.is_file():
        raise ValueError(f"{folder} is not a saved run. Give a folder that holds {FILE}.")
    lines = read_lines(path, TRAJECTORY_FORMAT)
    if [line.get("step") for line in lines] != list(range(max(1, len(lines)))):
        raise ValueError(f"{path} does not hold the steps of one run, from 0 up. Save the run again.")
    try:
        steps = [_with_picture(each, folder) for each in lines] if pictures else lines
        return Recording.model_validate(lines[0] | {"steps": steps})
    except ValidationError as error:
        raise ValueError(f"{path}: {faults(error)}. Correct it, or save the run again.") from None


def from_episode(episode: Row, run_folder: Path) -> Recording:
    """One of `stored_episodes`. A clone has no screenshots of the reference run's benchmark."""
    conditions = episode["key"]["conditions"]
    labels = find_labels(run_folder, conditions)
    steps = [_with_picture(step, run_folder / "browser/screenshots") for step in episode["trajectory"]]
    if labels is not None:
        for step in steps:
            step["features"] = [each | {"label": labels.name(each["id"])} for each in step["features"]]
            step["edits"] = [
                each | {"labels": {feature: labels.name(int(feature)) for feature in each["doses"] or {}}}
                for each in step["edits"]
            ]
    named = {"seed": conditions.get("seed"), "positions": episode["key"]["edit"].get("positions")}
    return Recording.model_validate(episode | named | {"steps": steps})


def write_replays(run_folder: Path, episodes: Iterable[Row]) -> None:
    """Of episodes on one task, each that still has its screenshots, as a folder named for its policy."""
    runs = [from_episode(each, run_folder) for each in episodes]
    trails = [each.as_trail("baseline") for each in runs if each.policy == "baseline"]
    for recording in runs:
        if all(step.picture for step in recording.steps):
            recording.model_copy(update={"trails": trails}).save(
                run_folder / REPLAYS / file_name(recording.policy)
            )


def _with_picture(step: Row, folder: Path) -> Row:
    # Only a JPEG in the folder counts, since a run from elsewhere must not get other files into an export.
    path = folder / Path(str(step.get("screenshot"))).name
    return step | {"picture": path.read_bytes() if path.suffix == ".jpg" and path.is_file() else None}
