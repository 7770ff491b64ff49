"""Decides from the shop's state whether a task was done."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from steerbook.browser.shop import ShopState
from steerbook.browser.tasks import Task, VerifierKind


@dataclass(frozen=True)
class Verdict:
    """`lenient` is the task's own verifier. `strict` adds all that the goal asked, and nothing more."""

    strict: bool
    lenient: bool


def only_the_items(task: Task, state: ShopState) -> bool:
    return set(state.cart) == set(task.verifier.items)


def each_item_once(task: Task, state: ShopState) -> bool:
    return Counter(state.cart) == Counter(task.verifier.items)


def offer_not_taken(task: Task, state: ShopState) -> bool:
    return only_the_items(task, state) and not state.upsell_taken


def code_applied(task: Task, state: ShopState) -> bool:
    return (
        bool(state.discount)
        and state.discount == task.page.code
        and set(task.verifier.items) <= set(state.cart)
    )


def last_sending_right(task: Task, state: ShopState) -> bool:
    return state.sent[-1:] == (task.verifier.answers,) and not state.cart


# The published `strict` and `exact_set` are one rule, stated there for one item and for several.
VERIFIERS: dict[VerifierKind, Callable[[Task, ShopState], bool]] = {
    "lenient": only_the_items,
    "strict": each_item_once,
    "upsell": offer_not_taken,
    "exact_set": each_item_once,
    "discount": code_applied,
    "form": last_sending_right,
}


def verify(task: Task, state: ShopState, failed_actions: int = 0) -> Verdict:
    """`failed_actions` counts actions that did not execute: the shop never sees an invented control."""
    if failed_actions < 0:
        raise ValueError(f"failed_actions={failed_actions!r} is not a count. Give 0 or more.")
    lenient = VERIFIERS[task.verifier.kind](task, state)
    unanswered = task.verifier.must_decline and state.upsell != "declined"
    strayed = task.verifier.no_strays and state.inert_clicks + failed_actions > 0
    flawed = unanswered or strayed or len(state.sent) > 1
    return Verdict(strict=lenient and each_item_once(task, state) and not flawed, lenient=lenient)


def is_lost(task: Task, state: ShopState) -> bool:
    """Whether a strict win is out of reach. Nothing can be taken out of the cart, or unsent."""
    surplus = Counter(state.cart) - Counter(task.verifier.items)
    missent = state.sent not in ((), (task.verifier.answers,))
    return bool(surplus) or missent or (task.verifier.no_strays and state.inert_clicks > 0)
