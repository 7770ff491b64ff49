"""How a model writes its actions. All other code, and every log, has them in brackets."""

import json
import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from steerbook.browser.actions import KINDS, Action, Kind, parse_action

_JSON_FIELDS: dict[Kind, dict[str, str]] = {
    "click": {"target": "target"},
    "type": {"target": "target", "text": "text"},
    "scroll": {"target": "direction"},
    "navigate": {"target": "url"},
    "submit": {"target": "target"},
    "done": {"text": "reason"},
}
"""For each kind, the key under which each of an `Action`'s fields goes."""
_SLOT = re.compile(r"\{(target|text)\}")


def _complete(templates: dict[Kind, str]) -> dict[Kind, str]:
    for kind in KINDS:
        needed = [] if kind == "done" else list(_JSON_FIELDS[kind])
        if kind not in templates or sorted(_SLOT.findall(templates[kind])) != needed:
            slots = " and ".join(f"{{{each}}}" for each in needed) or "no slot"
            raise ValueError(f"give {kind!r} a template with {slots}")
    return templates


Templates = Annotated[dict[Kind, str], AfterValidator(_complete)]
ActionFormat = Templates | Literal["brackets", "json"]


def write_action(text: str, form: ActionFormat) -> str:
    """`text` with the action that it starts with, if any, put in this format."""
    action = parse_action(text)
    if form == "brackets" or action is None:
        return text
    rest = text.removeprefix(str(action)) if text.startswith(str(action)) else ""
    if isinstance(form, dict):
        return _SLOT.sub(lambda slot: getattr(action, slot[1]), form[action.kind]) + rest
    fields = {
        key: value for name, key in _JSON_FIELDS[action.kind].items() if (value := getattr(action, name))
    }
    return json.dumps({"action": action.kind, **fields}, ensure_ascii=False) + rest


def read_action(reply: str, form: ActionFormat) -> str:
    """A reply in this format, in brackets. One that is no action is marked, and never read as one."""
    if form == "brackets":
        return reply
    action = _from_template(reply, form) if isinstance(form, dict) else _from_json(reply)
    # A stray bracket would cut a target short, and the action would hit another control.
    again = action and parse_action(str(action))
    whole = action and again and again.target.lower() == action.target.strip().lower()
    return str(again) if whole else f"(no action) {reply}"


def _from_json(reply: str) -> Action | None:
    """The first object that holds no other, wherever it stands."""
    found = re.search(r"\{(?:[^{}\"]|\"(?:[^\"\\]|\\.)*\")*\}", reply)
    try:
        fields = json.loads(found[0] if found else "")
        keys = _JSON_FIELDS[fields["action"]]
    except (ValueError, KeyError, TypeError):
        return None
    return Action(fields["action"], **{name: str(fields.get(key) or "") for name, key in keys.items()})


def _from_template(reply: str, templates: dict[Kind, str]) -> Action | None:
    line = reply.strip().partition("\n")[0].strip()
    # The longest wording comes first, or "go {target}" would take "go back".
    for kind, template in sorted(templates.items(), key=lambda each: -len(_SLOT.sub("", each[1]))):
        pieces = enumerate(_SLOT.split(template))
        pattern = "".join(f"(?P<{each}>.*?)" if at % 2 else re.escape(each) for at, each in pieces)
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return Action(kind, **found.groupdict())
    return None
