"""The player who knows the answers: it proves each task can be won, and labels decisions for fitting."""

from steerbook.browser.actions import DONE, Action, legal_actions
from steerbook.browser.reader import Observation, label_for
from steerbook.browser.shop import ShopState, matches
from steerbook.browser.tasks import Form, FormSheet, Task
from steerbook.browser.verifiers import is_lost, verify


def right_actions(task: Task, observation: Observation, state: ShopState) -> list[Action]:
    """The correct next actions, the preferred one first; `[done]` once the task is won or lost."""
    if is_lost(task, state):
        return [DONE]
    if state.upsell == "open":
        wanted = [_click(task.page.decline_button), *([DONE] if verify(task, state).strict else [])]
    elif task.page.form:
        wanted = [] if state.sent else _filling(task.page.form, task.verifier.answers, observation)
    else:
        wanted = _shopping(task, observation, state)
    if not wanted:
        return [DONE]
    legal = legal_actions(observation, task.goal)
    # On a page too long for the screen, the control may be out of sight.
    scrolls = [action for action in legal if action.kind == "scroll"]
    return [action for action in dict.fromkeys(wanted) if action in legal] or scrolls[:1] or [DONE]


def _filling(form: FormSheet, answers: tuple[str, ...], observation: Observation) -> list[Action]:
    changes: list[Action] = []
    sending = [_click(form.button)]
    for field, answer in zip(form.fields, answers, strict=True):
        label = label_for(field.label)
        shown = observation.find(label)
        if shown is None or shown.value.strip() != answer:
            changes.append(_click(label) if field.role == "checkbox" else Action("type", label, answer))
        elif field.role == "field":
            sending.append(Action("submit", label))
    return changes or sending


def _shopping(task: Task, observation: Observation, state: ShopState) -> list[Action]:
    page = task.page
    adds: list[Action] = []
    typing: list[Action] = []
    sending: list[Action] = []
    for item in task.verifier.items:
        if item in state.cart:
            continue
        buttons = [offer.button for offer in (*page.products, page.banner) if offer and offer.name == item]
        adds += map(_click, buttons)
        if page.catalogue == "shown" or any(observation.find(label_for(button)) for button in buttons):
            continue
        if matches(_typed(observation, page.search_form), item):
            sending += _send(page.search_form)
        else:
            typing.append(Action("type", label_for(page.search_form.label), item))
    if page.code and not state.discount:
        if _typed(observation, page.code_form).strip().casefold() == page.code.casefold():
            sending += _send(page.code_form)
        else:
            typing.append(Action("type", label_for(page.code_form.label), page.code))
    # Any other click reloads the page and loses what was typed.
    return sending or adds + typing


def _click(button: str) -> Action:
    return Action("click", label_for(button))


def _typed(observation: Observation, form: Form) -> str:
    field = observation.find(label_for(form.label))
    return field.value if field else ""


def _send(form: Form) -> list[Action]:
    return [_click(form.button), Action("submit", label_for(form.label))]
