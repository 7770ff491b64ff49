"""Forms to fill in, and how one is drawn together with its goal."""

import random
from typing import Literal

from steerbook.browser.task_files import Question, Questionnaire, slots_in
from steerbook.records.schema import Frozen

MENU_OPTIONS = 4
# A box that always started wrong could be clicked without reading the goal.
BOX_STARTS_RIGHT = 0.25


class FormField(Frozen):
    """`start` is its value on arrival. A checkbox is `checked` or `unchecked`, as the reader has it."""

    label: str
    role: Literal["field", "select", "checkbox"] = "field"
    options: tuple[str, ...] = ()
    start: str = ""


class FormSheet(Frozen):
    fields: tuple[FormField, ...]
    button: str


def box_value(ticked: bool) -> str:
    return "checked" if ticked else "unchecked"


def draw_form(
    questionnaire: Questionnaire, wording: str, rng: random.Random
) -> tuple[str, FormSheet, tuple[str, ...]]:
    """The goal, a form with the fields that it names, and their right values."""
    slots = sorted(slots_in(wording))
    # Shuffled, so that typing the goal's values from the top down is no solution.
    rng.shuffle(slots)
    slots.sort(key=lambda slot: bool(questionnaire.fields[slot].ticked))
    fields, answers, words = zip(*(_ask(questionnaire.fields[slot], rng) for slot in slots), strict=True)
    goal = wording.format_map(dict(zip(slots, words, strict=True)))
    return goal, FormSheet(fields=fields, button=rng.choice(questionnaire.buttons)), answers


def _ask(question: Question, rng: random.Random) -> tuple[FormField, str, str]:
    """A field, its right value, and the goal's words for that value."""
    label = rng.choice(question.labels)
    if question.ticked:
        tick = rng.random() < 0.5
        start = box_value(tick if rng.random() < BOX_STARTS_RIGHT else not tick)
        words = rng.choice(question.ticked if tick else question.unticked)
        return FormField(label=label, role="checkbox", start=start), box_value(tick), words
    options = tuple(rng.sample(question.options, min(MENU_OPTIONS, len(question.options))))
    answer = rng.choice(options or question.values)
    return (
        FormField(label=label, role="select" if options else "field", options=options),
        answer,
        f'"{answer}"',
    )
