"""What the agent is told: instructions, worked examples, then the page, the goal and its past actions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from steerbook.browser.action_formats import ActionFormat, write_action
from steerbook.core.profiles import Profile
from steerbook.records.constants import read_constants
from steerbook.records.paths import home
from steerbook.records.schema import Frozen, Versioned
from steerbook.records.shards import digest
from steerbook.records.yaml_file import read_yaml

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


class AgentPrompt(Frozen):
    system: str = ""
    examples: tuple[Example, ...] = ()
    """Their actions are in brackets, whatever the format."""
    actions: ActionFormat = "brackets"

    def messages(self, view: View) -> list[dict[str, str]]:
        turns = [("system", self.system)]
        for example in self.examples:
            turns += [
                ("user", self._shown(example)),
                ("assistant", write_action(example.reply, self.actions)),
            ]
        return [{"role": role, "content": content} for role, content in [*turns, ("user", self._shown(view))]]

    def written(self, actions: Iterable[str]) -> tuple[str, ...]:
        """As the model writes them."""
        return tuple(write_action(each, self.actions) for each in actions)

    @property
    def digest(self) -> str:
        """Covers the layout of a step as well as the texts."""
        steps = [self.messages(View("page", "goal", tuple(past))) for past in ("", "abcdefgh")]
        return digest(steps if self.actions == "brackets" else [steps, self.actions])

    def __add__(self, added: "AgentPrompt") -> "AgentPrompt":
        system = f"{self.system}\n{added.system}".strip()
        return AgentPrompt(system=system, examples=self.examples + added.examples, actions=self.actions)

    def _shown(self, view: View) -> str:
        return str(replace(view, history=self.written(view.history)))


class _PromptFile(AgentPrompt, Versioned):
    system: str
    additions: dict[str, AgentPrompt] = {}  # noqa: RUF012


def load_prompt(profile: Profile | None = None, addition: str | None = None) -> AgentPrompt:
    """The prompt that all of a profile's policies share, with one of the file's additions."""
    return _file(profile) + (AgentPrompt() if addition is None else additions(profile)[addition])


def additions(profile: Profile | None = None) -> dict[str, AgentPrompt]:
    return _file(profile).additions


def _file(profile: Profile | None) -> _PromptFile:
    """What a profile's own file leaves out is the shipped one's."""
    shipped = read_yaml(home() / "tasks/prompts/browser.yaml", _PromptFile)
    if not (profile and profile.agent_prompt):
        return shipped
    own = _own_file(profile.agent_prompt.expanduser())
    given = {name: getattr(own, name) for name in own.model_fields_set}
    return shipped.model_copy(update=given | {"additions": shipped.additions | own.additions})


def _own_file(path: Path) -> _PromptFile:
    if path.suffix != ".py":
        return read_yaml(path, _PromptFile)
    [system] = read_constants(path, "SYSTEM_PROMPT")  # of a clone of inside-the-agent
    return _PromptFile(system=system, examples=(), actions="json")
