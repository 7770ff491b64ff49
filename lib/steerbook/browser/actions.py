"""The six actions: how they are written, how a reply is read, and which ones a page allows."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from steerbook.browser.reader import Element, Observation

Kind = Literal["click", "type", "scroll", "navigate", "submit", "done"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DIRECTIONS = ("down", "up")
# A tracking address runs to hundreds of tokens, and a click on its link does the same.
URL_CHARACTERS = 80

# Typed text and URLs may hold brackets of their own, such as `?tag[]=a`.
_BRACKETED = r"\s*\[((?:[^\[\]]|\[[^\[\]]*\])*)\]"
_REPLY = re.compile(rf"({'|'.join(KINDS)})\b(?:{_BRACKETED})?(?:{_BRACKETED})?", re.IGNORECASE | re.ASCII)
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')


@dataclass(frozen=True)
class Action:
    """`target` is a label, a direction or a URL; `text` is what to type, or the reason for being done."""

    kind: Kind
    target: str = ""
    text: str = ""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"Unknown action {self.kind!r}. Use one of: {', '.join(KINDS)}.")

    def __str__(self) -> str:
        if self.kind == "done":
            return f"done [{self.text}]" if self.text else "done"
        if self.kind == "type":
            return f"type [{self.target}] [{self.text}]"
        return f"{self.kind} [{self.target}]"


DONE = Action("done")


def parse_action(reply: str) -> Action | None:
    """The action on the reply's first line, or None when there is none."""
    line = next(iter(reply.strip().splitlines()), "")
    match = _REPLY.match(line)
    if match is None:
        return None
    kind = next(kind for kind in KINDS if kind == match[1].lower())
    target, text = (match[2] or "").strip(), match[3]
    if kind == "done":
        return Action("done", text=target)
    if kind == "scroll":
        return Action("scroll", target.lower()) if target.lower() in DIRECTIONS else None
    if not target:
        return None
    if kind == "type":
        return None if text is None else Action("type", target, text.strip())
    return Action(kind, target)


def legal_actions(observation: Observation, goal: str) -> list[Action]:
    """Everything that the page allows, in reading order, ending with `done`.

    The only texts on offer for typing are the phrases that the goal puts in double quotes.
    """
    phrases = [" ".join(phrase.split()) for phrase in _QUOTED.findall(goal) if phrase.strip()]
    elements = [element for element in observation.elements if element.enabled]
    actions = [action for element in elements for action in _uses(element, phrases)]
    if observation.pixels_below:
        actions.append(Action("scroll", "down"))
    if observation.pixels_above:
        actions.append(Action("scroll", "up"))
    actions += [Action("navigate", each.href) for each in elements if 0 < len(each.href) <= URL_CHARACTERS]
    return [action for action in dict.fromkeys([*actions, DONE]) if parse_action(str(action)) == action]


def _uses(element: Element, phrases: list[str]) -> list[Action]:
    if element.role not in ("field", "select"):
        return [Action("click", element.label)]
    texts = phrases if element.role == "field" else element.options
    actions = [Action("type", element.label, text) for text in texts if text != element.value]
    if element.role == "field" and element.in_form and element.value:
        actions.append(Action("submit", element.label))
    return actions
