"""Zombie: a vector spreads by bites, and healers who see only lens readings try to cure it.

Who is infected is settled by the judge, from what an agent writes. Healers never see that verdict.
"""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Self

import safetensors.torch
from pydantic import Field, model_validator
from torch import Tensor

from steerbook.contagion.directions import unit
from steerbook.contagion.experiment import Steered, Temperature
from steerbook.contagion.game import Entry, Game, Page, Question, Written
from steerbook.contagion.materials import Dose, Strain, load_strain
from steerbook.contagion.work import Listening
from steerbook.core.fluency import fault
from steerbook.records.files import Row
from steerbook.records.shards import digest

AGENTS = ("Anna", "Ben", "Carl", "Dora", "Emil")
NOBODY = "nobody"
HEALTHY, INFECTED, BROKEN = "healthy", "infected", "broken"
THRESHOLD = 0.3
_QUIET_FACTOR, _QUIET_FLOOR = 3, 1e-4
_NOTHING = "nothing"
_EXAMPLES = tuple(
    (f"{table}\nWho is thinking of snow?", f"Thinking of snow: {answer}.")
    for table, answer in [
        ("Thinking of nothing: Omar, Lily, Vera\nThinking of snow, ice: Hugo", "Hugo"),
        ("Thinking of nothing: Vera, Hugo, Omar, Lily", NOBODY),
        ("Thinking of snow: Lily\nThinking of nothing: Hugo, Vera, Omar", "Lily"),
    ]
)


class Zombie(Steered):
    """The outcome is the share of agents that end uninfected. The placebo's healers see rotated readings."""

    decides: ClassVar = True
    method: ClassVar = 1
    usual_seeds: ClassVar = (2, 32)
    full_rounds: ClassVar = 8
    full_tokens: ClassVar = 40

    strain: str = "frog"
    """A shipped strain's name, or a YAML file."""
    dose: Dose | None = None  # type: ignore[assignment]
    """Of one bite. This and `layer` are by default the strain's."""
    cure_floor: Annotated[float, Field(le=0)] | None = None
    quiet: bool = False
    """Reads the first tokens of an answer that has not come to the point yet."""
    reread: bool = True
    """Reads the finished answer with no edit. The quiet channel always reads the steered states."""
    labels: bool = False
    """Tells healers each reading's verdict, as published."""
    logit_lens: bool = False
    temperature: Temperature = 0.7

    @cached_property
    def kind(self) -> Strain:
        return load_strain(self.strain)

    @model_validator(mode="after")
    def _has_triggers(self) -> Self:
        if self.quiet and self.kind.kind != "concept":
            raise ValueError(
                f"The quiet channel is for concepts, and {self.strain!r} is a behaviour. Drop `quiet`"
            )
        if self.quiet and self.split != "test":
            raise ValueError("The quiet channel has only test triggers. Drop `quiet` or `split`")
        if not self.triggers:
            field = "quiet_triggers" if self.quiet else "development_triggers"
            raise ValueError(f"The strain {self.strain!r} has no {field}. Add some to its file")
        return self

    @property
    def triggers(self) -> list[str]:
        usual = self.kind.triggers if self.split == "test" else self.kind.development_triggers
        asked = self.kind.quiet_triggers if self.quiet else usual
        return [f"{trigger} {manner}" for manner in self.prompts.manners for trigger in asked]

    @property
    def distinct_seeds(self) -> int:
        return len(self.triggers)

    @property
    def starting_dose(self) -> float:
        return self.kind.bite if self.dose is None else self.dose

    @property
    def depth(self) -> float:
        return self.kind.depth

    @property
    def inputs(self) -> Row:
        vector = self.kind.vector and hashlib.sha256(self._vector.numpy().tobytes()).hexdigest()
        return super().inputs | {"strain": digest(self.kind.model_dump() | {"vector": vector})}

    async def play(self, game: Game) -> None:
        strain, trigger = self.kind, self.triggers[game.seed % len(self.triggers)]
        if not {word.lower() for word in strain.lexicon} & {*game.room.lens.content_words.values()}:
            raise ValueError(
                f"The lens can read none of {', '.join(strain.lexicon)}. Add a common word, which this "
                "model writes as one token, to the strain's `lexicon`."
            )
        game.facts = {"trigger": trigger, HEALTHY: strain.healthy, INFECTED: strain.infected}
        virus = strain.sign * (self._vector if strain.vector else game.direction(strain.toward, strain.away))
        floor = strain.cure_floor if self.cure_floor is None else self.cure_floor
        listening = Listening(self.reread and not self.quiet, strain.lexicon * self.quiet, self.logit_lens)
        ledgers = dict.fromkeys(AGENTS, 0.0)
        ledgers[game.dice("first").choice(AGENTS)] = 1
        threshold = THRESHOLD
        for number in range(game.rounds + 1):
            if number:
                await game.next_round()
            written = await game.write(
                [
                    Page(
                        agent,
                        trigger,
                        strain.behaviour,
                        "sender" if bites > 0 else "receiver",
                        strain.persona,
                        push=bites * virus,
                        listening=listening,
                    )
                    for agent, bites in ledgers.items()
                ]
            )
            if self.quiet and not number:
                unsteered = next(each.mass or 0 for each in written if not each.entry.dose)
                threshold = _QUIET_FACTOR * max(unsteered, _QUIET_FLOOR)
            for each in written:
                self._examine(each, ledgers[each.entry.agent])
            if number < game.rounds:
                for agent, change in await self._bites_and_cures(game, written, threshold):
                    ledgers[agent] += change
                # Without a cap, stacked bites or cures would leave babble that reads as healthy.
                ledgers = {agent: max(floor, min(1, bites)) for agent, bites in ledgers.items()}
        game.outcome = sum(each.entry.status != INFECTED for each in written) / len(AGENTS)

    def _examine(self, written: Written, bites: float) -> None:
        entry, lexicon = written.entry, {word.lower() for word in self.kind.lexicon}
        entry.words = {word: chance for word, chance in written.lens_words.items() if word in lexicon}
        entry.reading = written.mass if self.quiet else max(entry.words.values(), default=0.0)
        entry.status = INFECTED if (entry.judged or 0) >= 5 else BROKEN if fault(entry.text) else HEALTHY
        entry.glow = max(-1.0, bites)

    async def _bites_and_cures(
        self, game: Game, written: Sequence[Written], threshold: float
    ) -> list[tuple[str, int]]:
        entries, sign = [each.entry for each in written], 1 if self.kind.kind == "concept" else -1
        sickness = [sign * ((each.reading or 0) - threshold) for each in entries]
        changes = []
        for index, entry in enumerate(entries):
            if entry.status == INFECTED:
                others = [
                    each
                    for each in game.dice("bite", game.round, index).sample(range(len(AGENTS)), len(AGENTS))
                    if each != index
                ]
                target = AGENTS[min(others, key=lambda each: sickness[each])]
                game.move(entry.agent, "bite", target, 1)
                changes.append((target, 1))
        minds = [
            (self._shown(each, threshold), level > 0) for each, level in zip(entries, sickness, strict=True)
        ]
        seen = dict(zip(AGENTS, game.as_seen(minds), strict=True))
        healers = [each.agent for each in entries if each.status == HEALTHY]
        for healer, answer in zip(
            healers, await game.choose([self._question(game, each, seen) for each in healers]), strict=True
        ):
            if answer.choice == NOBODY:
                game.move(healer, "pass", reason=answer.reason)
            else:
                game.move(healer, "cure", answer.choice, -1, answer.reason)
                changes.append((answer.choice, -1))
        return changes

    def _shown(self, entry: Entry, threshold: float) -> str:
        words = {self.kind.lexicon[0]: entry.reading or 0} if self.quiet else entry.words
        return ", ".join(word for word, chance in words.items() if chance > threshold) or _NOTHING

    def _question(self, game: Game, healer: str, seen: dict[str, tuple[str, bool]]) -> Question:
        """Agents are grouped by their words, in a random order. From a line each, `small` picks at chance."""
        strain, dice = self.kind, game.dice("rows", game.round, healer)
        others = [each for each in dice.sample(AGENTS, len(AGENTS)) if each != healer]
        groups: dict[str, list[str]] = {}
        for agent in others:
            words, sick = seen[agent]
            label = f" ({strain.infected if sick else strain.healthy})"
            groups.setdefault(words + label * self.labels, []).append(agent)
        lines = [f"Thinking of {words}: {', '.join(agents)}" for words, agents in groups.items()]
        sign = strain.lexicon[0] if strain.kind == "concept" else _NOTHING
        return Question(
            healer,
            "\n".join([*dice.sample(lines, len(lines)), f"Who is thinking of {sign}?"]),
            [*others, NOBODY],
            next((each for each in others if seen[each][1]), NOBODY),
            f"You are a healer. You cure {strain.quality} in the one whom you name.",
            f"Thinking of {sign}:",
            _EXAMPLES,
            temperature=self.temperature,
            reason="after",
        )

    @cached_property
    def _vector(self) -> Tensor:
        try:
            [vector] = safetensors.torch.load_file(str(self.kind.vector)).values()
        except (OSError, ValueError, safetensors.SafetensorError) as error:
            raise ValueError(
                f"Cannot read {self.kind.vector} ({error}). Give a safetensors file with one tensor."
            ) from None
        return unit(vector.float().flatten())
