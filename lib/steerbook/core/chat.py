"""One conversation held three ways: plain, steered, and with an instruction in place of the edit."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from steerbook.core.edits import Edit
from steerbook.core.fluency import fault
from steerbook.core.lab import Lab, Reply
from steerbook.core.prompts import Prompt
from steerbook.records.files import Row
from steerbook.records.labels import Labels

WAYS = ("plain", "steered", "prompted")


@dataclass
class Exchange:
    message: str
    replies: dict[str, Row] = field(default_factory=dict)
    """By way: `text`, and once it is whole, `fault` and `perplexity`."""
    made_with: dict[str, object] = field(default_factory=dict)


class Chat:
    def __init__(self, lab: Lab, new_tokens: int = 64) -> None:
        self.lab, self.new_tokens = lab, new_tokens
        self.exchanges: list[Exchange] = []

    def say(self, message: str) -> None:
        """Adds a turn for `answer`. One that is too long for the model's window is refused."""
        if not message.strip():
            raise ValueError("The message is empty. Type one first.")
        longer = [*self.exchanges, Exchange(message)]
        for way in WAYS:
            self.lab.encoder.request(self._prompt(longer, way, ""), None, True, self.new_tokens)
        self.exchanges = longer

    def answer(self, edit: Edit | None, instruction: str, watch: Callable[[], object] = lambda: None) -> None:
        """Writes the last turn's replies, but not those already made this way. `watch` runs each token."""
        last = self.exchanges[-1]
        wanted = {"plain": None, "steered": edit and edit.digest, "prompted": instruction}
        due = [way for way in WAYS if last.made_with.get(way, ...) != wanted[way]]
        last.made_with = {way: made for way, made in last.made_with.items() if way not in due}

        def show(replies: list[Reply]) -> None:
            # A token may end inside a character.
            last.replies |= {
                way: {"text": each.text.rstrip("\ufffd")} for way, each in zip(due, replies, strict=True)
            }
            watch()

        prompts = [self._prompt(self.exchanges, way, instruction if way == "prompted" else "") for way in due]
        edits = [edit if way == "steered" else None for way in due]
        replies = self.lab.generate(prompts, edits, self.new_tokens, watch=show)
        for way, prompt, reply in zip(due, prompts, replies, strict=True):
            [[scores]] = self.lab.engine.score(
                [self.lab.encoder.request(prompt, None, True)], [[tuple(reply.tokens)]]
            )
            marks = {
                "fault": fault(reply.text),
                "perplexity": math.exp(-scores.mean()),
                "cut": not reply.stopped,
            }
            last.replies[way], last.made_with[way] = {"text": reply.text, **marks}, wanted[way]

    def _prompt(self, exchanges: list[Exchange], way: str, instruction: str) -> Prompt:
        turns = []
        for each in exchanges[:-1]:
            turns += [("user", each.message), ("assistant", each.replies.get(way, {}).get("text", ""))]
        turns.append(("user", f"{exchanges[-1].message}\n\n{instruction}".strip()))
        return [{"role": role, "content": text} for role, text in turns]


def instruction_for(doses: Mapping[int, float], labels: Labels) -> str:
    """Asks in words for what the doses push toward."""
    more, less = (
        ", ".join(word for each, dose in doses.items() if sign * dose > 0 for word in labels.words(each)[:3])
        for sign in (1, -1)
    )
    return " ".join(
        filter(None, [more and f"Make your answer about: {more}.", less and f"Keep clear of: {less}."])
    )
