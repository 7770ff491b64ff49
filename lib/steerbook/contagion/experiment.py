"""An experiment is its settings and one method, `play`, which says how a single game goes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError

from steerbook.contagion.directions import Pooling
from steerbook.contagion.materials import BOARD, Baseline, Dose, Prompts, Split, moods, script
from steerbook.records.files import Row
from steerbook.records.parameters import Size, faults
from steerbook.records.run import Run
from steerbook.records.schema import Frozen
from steerbook.records.shards import digest

if TYPE_CHECKING:
    from steerbook.contagion.game import Game

Temperature = Annotated[float, Field(ge=0)]
_MOST_ROUNDS: dict[Size, int] = {"smoke": 2, "quick": 4}
_MOST_TOKENS: dict[Size, int] = {"smoke": 12, "quick": 32}


class Experiment(Frozen):
    """Nothing is steered in it unless it has a `dose`; see `Steered`."""

    model_config = ConfigDict(allow_inf_nan=False)

    arms: ClassVar[tuple[str, ...]] = ("live", "placebo")
    decides: ClassVar[bool] = False
    """Whether agents make choices, so that a scripted and a random player have something to do."""
    method: ClassVar[int | None] = None
    """Raise it when a change alters results. With None, stored games are never reused."""
    full_rounds: ClassVar[int] = 1
    full_tokens: ClassVar[int] = 64

    rounds: PositiveInt | None = None
    tokens: PositiveInt | None = None
    """Of each entry. These two are by default the experiment's own, or fewer below size `full`."""
    split: Split = "test"

    def __init__(self, **settings: Any) -> None:
        try:
            super().__init__(**settings)
        except ValidationError as error:
            known = ", ".join(type(self).model_fields)
            given = ", ".join(f"{each['input']!r:.40}" for each in error.errors() if each["loc"])
            problem = faults(error).replace("Value error, ", "").removeprefix(": ").rstrip(".")
            raise ValueError(
                f"{problem}. Got {given}. The settings are {known}." if given else f"{problem}."
            ) from None

    @classmethod
    def of(cls, run: Run, **more: Any) -> Self:
        """With those of a notebook's parameters that are its settings."""
        return cls(
            **{name: value for name, value in run.parameters.items() if name in cls.model_fields} | more
        )

    async def play(self, game: "Game") -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a method `async def play(self, game)`.")

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @property
    def variant(self) -> str:
        """`main`, or the settings that differ from it."""
        changed = self.model_dump(mode="json", exclude_defaults=True)
        return ", ".join(f"{name}={_short(value)}" for name, value in changed.items()) or "main"

    @property
    def inputs(self) -> Row:
        """Hashes of the data that it reads."""
        return {"moods": digest(moods().model_dump()), "prompts": digest(script().model_dump())}

    @property
    def prompts(self) -> Prompts:
        return script().test if self.split == "test" else script().development

    @property
    def distinct_seeds(self) -> int | None:
        """After this many seeds, greedy games repeat and are no new samples."""
        return None

    @property
    def starting_dose(self) -> float | None:
        return None

    def length(self, size: Size) -> tuple[int, int]:
        """Rounds, and tokens an entry."""
        rounds = min(self.full_rounds, _MOST_ROUNDS.get(size, self.full_rounds))
        return self.rounds or rounds, self.tokens or min(
            self.full_tokens, _MOST_TOKENS.get(size, self.full_tokens)
        )

    def board(self, seed: int) -> tuple[tuple[str, ...], str]:
        """A seed's board and secret. Ten seeds in a row hide each word of a board once."""
        board = self.prompts.boards[seed // BOARD % len(self.prompts.boards)]
        return board, board[seed % BOARD]


class Steered(Experiment):
    """The default dose suits `small`. For another model, find one with contagion/calibrate."""

    dose: Dose = 0.3
    layer: NonNegativeInt | None = None
    """By default the lab's main layer."""
    band: NonNegativeInt = 0
    baseline: Baseline = "moods"
    pooling: Pooling = "content"

    @property
    def starting_dose(self) -> float | None:
        return self.dose


def _short(value: Any) -> str:
    text = Path(value).name if isinstance(value, str) and value.endswith((".yaml", ".yml")) else str(value)
    return text if len(text) <= 24 else digest(value)[:6]
