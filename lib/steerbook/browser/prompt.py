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

    def __str__(self) -> str:
        # The page comes before the goal, since a small model acts on what it read last. With one question
        # for all steps, it often says "done" at once.
        question = "Which action comes first?"
        if self.history:
            question = f"You did: {'; '.join(self.history[-HISTORY_STEPS:])}\nIs anything left to do?"
        return f"Page:\n{self.page}\n\nGoal: {self.goal}\n{question}"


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


class _PromptFile(AgentPrompt):
    format: Literal[1]
    additions: dict[str, AgentPrompt]


def load_prompt(addition: str | None = None) -> AgentPrompt:
    """The prompt that all policies share, with one of the file's additions."""
    text = (home() / "tasks/prompts/browser.yaml").read_bytes()
    file = _PromptFile.model_validate(yaml.safe_load(text))
    added = AgentPrompt() if addition is None else file.additions[addition]
    return AgentPrompt(
        system=f"{file.system}\n{added.system}".strip(), examples=file.examples + added.examples
    )
