"""An experiment is its settings and one method, `play`, which says how a single game goes."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError

from steerbook.contagion.directions import Pooling
from steerbook.contagion.materials import BOARD, Baseline, Dose, Moods, Prompts, Split, moods, script
from steerbook.records.files import Row
from steerbook.records.games import PLAYERS, Player
from steerbook.records.parameters import Size, check_value, faults
from steerbook.records.run import Run
from steerbook.records.schema import Frozen
from steerbook.records.shards import digest

if TYPE_CHECKING:
    from steerbook.contagion.game import Game

Temperature = Annotated[float, Field(ge=0)]
_MOST_ROUNDS: dict[Size, int] = {"smoke": 2, "quick": 3}
_MOST_TOKENS: dict[Size, int] = {"smoke": 12, "quick": 24}


def _is_none(value: Any) -> bool:
    return value is None


class Experiment(Frozen):
    """Nothing is steered in it unless it has a `dose`; see `Steered`."""

    model_config = ConfigDict(allow_inf_nan=False)

    arms: ClassVar[tuple[str, ...]] = ("live", "placebo")
    decides: ClassVar[bool] = False
    """Whether agents make choices, so that a scripted and a random player have something to do."""
    method: ClassVar[int | None] = None
    """Raise it when a change alters results. Unless the class itself sets it, no stored game is reused."""
    usual_seeds: ClassVar[tuple[int, int]] = (8, 32)
    """At sizes `quick` and `full`."""
    full_rounds: ClassVar[int] = 1
    full_tokens: ClassVar[int] = 64

    rounds: PositiveInt | None = None
    tokens: PositiveInt | None = None
    """Of each entry. These two are by default the experiment's own, or fewer below size `full`."""
    split: Split = "test"
    published: str | None = Field(default=None, exclude_if=_is_none)
    """A clone of steeropathy, for its lines and prompts. As there, replies then get no given opening, and
    drifts are pooled over prompt and entry."""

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

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.method = vars(cls).get("method")  # a parent's number says nothing of this class's code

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
        return {
            "moods": digest(self.moods.model_dump()),
            "prompts": digest(script(self.published).model_dump()),
        }

    @property
    def moods(self) -> Moods:
        return moods(self.published)

    @property
    def cast(self) -> dict[str, str]:
        return script(self.published).cast

    @property
    def prompts(self) -> Prompts:
        return script(self.published).test if self.split == "test" else script().development

    @property
    def distinct_seeds(self) -> int | None:
        """After this many seeds, greedy games repeat and are no new samples."""
        return None

    @property
    def starting_dose(self) -> float | None:
        return None

    @property
    def players(self) -> tuple[Player, ...]:
        return PLAYERS if self.decides else ("model",)

    @property
    def uses_lens(self) -> bool:
        """If not, a model without a lens need not fit one."""
        return True

    def seeds(self, run: Run, count: int | None = None) -> range:
        """By default as many as the run's size calls for, if that many are distinct."""
        most, (quick, full) = self.distinct_seeds, self.usual_seeds
        usual = run.pick(smoke=1, quick=quick, full=full)
        count = min(usual, most or usual) if count is None else check_value("seeds", count, int)
        if not 1 <= count <= (most or count):
            limit = f"to {most}, after which its prompts repeat" if most else "up"
            raise ValueError(f"seeds for this {self.name} must be from 1 {limit}, not {count}.")
        return range(first := run.seed * 10_000, first + count)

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
    strength: float | None = Field(default=None, exclude_if=_is_none)
    """In place of `dose`, as published: the length that is added at each layer of the band."""
    layer: NonNegativeInt | None = None
    band: NonNegativeInt = 0
    baseline: Baseline = "moods"
    pooling: Pooling = "content"

    @property
    def starting_dose(self) -> float | None:
        return self.dose

    @property
    def depth(self) -> float | None:
        """The usual layer as a share of the model's, where that is not the lab's main one."""
        return None


class Swept(Steered):
    """Each round takes a larger share of `dose`, from `least` of it to all."""

    least: ClassVar[float] = 0.0

    async def steps(self, game: "Game") -> AsyncIterator[tuple[float, float]]:
        """For each round its share, and the dose that this makes."""
        for number in range(game.rounds):
            if number:
                await game.next_round()
            share = self.least + (1 - self.least) * (number / (game.rounds - 1) if game.rounds > 1 else 1)
            yield share, round(share * (game.dose or 0), 4)


def _short(value: Any) -> str:
    text = (
        Path(value).name
        if isinstance(value, str) and (value.endswith((".yaml", ".yml")) or Path(value).is_absolute())
        else str(value)
    )
    return text if len(text) <= 24 else digest(value)[:6]
