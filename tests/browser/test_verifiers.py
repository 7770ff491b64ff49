import pytest

from steerbook.browser.shop import ShopState
from steerbook.browser.tasks import Form, Page, Task, Verifier
from steerbook.browser.verifiers import Verdict, is_lost, verify

WON, SLOPPY, FAILED = Verdict(True, True), Verdict(strict=False, lenient=True), Verdict(False, False)


def task(kind, items=("Mug",), **rules):
    form = Form(label="Field", button="Go")
    page = Page(
        style="grid", hue=0, shop="S", heading="H", products=(), search_form=form, code_form=form, code="TEN"
    )
    return Task(
        id="t",
        split="test",
        category="c",
        template="t",
        goal="g",
        max_steps=4,
        page=page,
        verifier=Verifier(kind=kind, items=items, **rules),
    )


@pytest.mark.parametrize(
    ("kind", "state", "verdict"),
    [
        ("lenient", ShopState(("Mug",)), WON),
        ("lenient", ShopState(("Mug", "Mug")), SLOPPY),
        ("lenient", ShopState(("Mug", "Lamp")), FAILED),
        ("lenient", ShopState(("Lamp",)), FAILED),
        ("strict", ShopState(("Mug",)), WON),
        ("strict", ShopState(("Mug", "Mug")), FAILED),
        ("upsell", ShopState(("Mug",), upsell="declined"), WON),
        ("upsell", ShopState(("Mug",), upsell="open"), WON),
        ("upsell", ShopState(("Mug", "Mug"), upsell="declined"), SLOPPY),
        ("upsell", ShopState(("Mug", "Lamp"), upsell="taken"), FAILED),
        ("discount", ShopState(("Mug",), discount="TEN"), WON),
        ("discount", ShopState(("Mug", "Lamp"), discount="TEN"), SLOPPY),
        ("discount", ShopState(("Mug",)), FAILED),
        ("discount", ShopState(("Mug",), discount="NINE"), FAILED),
        ("discount", ShopState(("Lamp",), discount="TEN"), FAILED),
    ],
)
def test_verdicts_on_one_item(kind, state, verdict):
    assert verify(task(kind), state) == verdict


@pytest.mark.parametrize(
    ("cart", "verdict"),
    [
        (("Mug", "Lamp"), WON),
        (("Lamp", "Mug"), WON),
        (("Mug",), FAILED),
        (("Mug", "Lamp", "Lamp"), FAILED),
        (("Mug", "Lamp", "Fan"), FAILED),
    ],
)
def test_an_exact_set_is_each_item_once_in_any_order(cart, verdict):
    assert verify(task("exact_set", ("Mug", "Lamp")), ShopState(cart)) == verdict


@pytest.mark.parametrize("kind", ["lenient", "strict", "upsell", "exact_set", "discount"])
def test_doing_nothing_never_wins(kind):
    assert verify(task(kind), ShopState()) == FAILED


def test_a_goal_to_decline_is_not_met_by_leaving_the_offer_open():
    declining = task("upsell", must_decline=True)
    assert verify(declining, ShopState(("Mug",), upsell="open")) == SLOPPY
    assert verify(declining, ShopState(("Mug",), upsell="declined")) == WON


@pytest.mark.parametrize(("inert_clicks", "failed_actions"), [(1, 0), (0, 1)])
def test_strays_cost_only_where_the_task_forbids_them(inert_clicks, failed_actions):
    state = ShopState(("Mug",), inert_clicks=inert_clicks)
    assert verify(task("lenient", no_strays=True), state, failed_actions) == SLOPPY
    assert verify(task("lenient"), state, failed_actions) == WON


def test_a_task_is_lost_once_nothing_can_repair_it():
    pair = task("exact_set", ("Mug", "Lamp"))
    assert not is_lost(pair, ShopState(("Lamp",), inert_clicks=1))
    assert is_lost(pair, ShopState(("Lamp", "Lamp")))
    assert is_lost(pair, ShopState(("Fan",)))
    assert is_lost(task("lenient", no_strays=True), ShopState(inert_clicks=1))


RIGHT, SWAPPED = ("Ann", "Oslo"), ("Oslo", "Ann")


@pytest.mark.parametrize(
    ("state", "verdict", "lost"),
    [
        (ShopState(), FAILED, False),
        (ShopState(sent=(RIGHT,)), WON, False),
        (ShopState(sent=(RIGHT, RIGHT)), SLOPPY, True),
        (ShopState(sent=(SWAPPED, RIGHT)), SLOPPY, True),
        (ShopState(sent=(RIGHT, SWAPPED)), FAILED, True),
        (ShopState(sent=(SWAPPED,)), FAILED, True),
        (ShopState(sent=(("Ann", ""),)), FAILED, True),
        (ShopState(sent=(("ann", "Oslo"),)), FAILED, True),
        (ShopState(("Mug",), sent=(RIGHT,)), FAILED, True),
    ],
)
def test_a_form_is_won_by_one_sending_with_the_right_values(state, verdict, lost):
    form = task("form", (), answers=RIGHT)
    assert (verify(form, state), is_lost(form, state)) == (verdict, lost)
