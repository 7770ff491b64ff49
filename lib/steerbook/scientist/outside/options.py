"""What a user chooses for an outside agent."""

import math
import re
from dataclasses import asdict, dataclass
from typing import ClassVar

from steerbook.records.endpoints import check_endpoint
from steerbook.records.files import Row

EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra")


@dataclass(frozen=True)
class Options:
    name: ClassVar[str]
    model: str
    effort: str | None
    """None leaves the reasoning effort to the model."""
    minutes: float
    endpoint: str | None

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or not re.fullmatch(r"[^\s-]\S*", self.model):
            raise ValueError(f"model is {self.model!r}. Give a model's name as {self.name} spells it.")
        if self.effort not in (None, *EFFORTS):
            raise ValueError(f"effort is {self.effort!r}. Give None or one of {', '.join(EFFORTS)}.")
        if type(self.minutes) not in (int, float) or not 0 < self.minutes < math.inf:
            raise ValueError(f"minutes is {self.minutes!r}. Give a number above 0, such as 60.")
        if self.endpoint is not None:
            check_endpoint(self.endpoint)

    @property
    def settings(self) -> Row:
        return asdict(self) | {"minutes": float(self.minutes)}  # 60 and 60.0 are one stored attempt
