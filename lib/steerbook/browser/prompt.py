"""What the agent is told: instructions, worked examples, then the page, the goal and its past actions."""

from dataclasses import dataclass
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

from steerbook.records.paths import home
from steerbook.records.shards import digest

HISTORY_STEPS = 5


@dataclass(frozen=True)
class View:
    """All that the agent knows at one step."""

    page: str
    goal: str
    history: tuple[str, ...] = ()
    """Past actions, each with what it did."""

    @property
    def question(self) -> str:
        # With one question for all steps, a small model often says "done" at once.
        if self.history:
            return f"You did: {'; '.join(self.history[-HISTORY_STEPS:])}\nIs anything left to do?"
        return "Which action comes first?"

    def __str__(self) -> str:
        # The page comes before the goal, since a small model acts on what it read last.
        return f"Page:\n{self.page}\n\nGoal: {self.goal}\n{self.question}"


@dataclass(frozen=True)
class Example(View):
    reply: str = ""


class AgentPrompt(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    system: str = ""
    examples: tuple[Example, ...] = ()

    def messages(self, view: View) -> list[dict[str, str]]:
        turns = [("system", self.system)]
        for example in self.examples:
            turns += [("user", str(example)), ("assistant", example.reply)]
        return [{"role": role, "content": content} for role, content in [*turns, ("user", str(view))]]

    @property
    def digest(self) -> str:
        """Covers the layout of a step as well as the texts."""
        return digest([self.messages(View("page", "goal", tuple(past))) for past in ("", "abcdefgh")])

    def __add__(self, added: "AgentPrompt") -> "AgentPrompt":
        system = f"{self.system}\n{added.system}".strip()
        return AgentPrompt(system=system, examples=self.examples + added.examples)


class _PromptFile(AgentPrompt):
    format: Literal[1]
    additions: dict[str, AgentPrompt]


def load_prompt(addition: str | None = None) -> AgentPrompt:
    """The prompt that all policies share, with one of the file's additions."""
    return _file() + (AgentPrompt() if addition is None else additions()[addition])


def additions() -> dict[str, AgentPrompt]:
    return _file().additions


def _file() -> _PromptFile:
    return _PromptFile.model_validate(yaml.safe_load((home() / "tasks/prompts/browser.yaml").read_bytes()))
