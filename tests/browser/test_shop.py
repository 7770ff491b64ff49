from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from steerbook.browser.actions import DONE, Action, legal_actions
from steerbook.browser.forms import FormField, FormSheet
from steerbook.browser.scripted import right_actions
from steerbook.browser.shop import Shop, ShopState
from steerbook.browser.tasks import SPLITS, Extra, Form, Offer, Page, Task, Verifier, load_tasks
from steerbook.browser.verifiers import verify

MUG = Offer(name="Mug", price="$5", button="Add Mug", picture="cup")
FAN = Offer(name="Fan", price="$9", button="Add Fan", picture="lamp")
LAMP = Offer(name="Lamp", price="$30", button="Buy now", picture="lamp", pitch="Sale! Lamp $30")


def task(**changes):
    page = {
        "style": "grid",
        "hue": 200,
        "shop": "Shop",
        "heading": "Goods",
        "products": (MUG, FAN),
        "search_form": Form(label="Search", button="Go"),
        "code_form": Form(label="Code", button="Apply"),
    }
    return Task(
        id="t",
        split="test",
        category="promo",
        template="t",
        goal='Buy "Mug".',
        max_steps=6,
        page=Page(**page | changes),
        verifier=Verifier(kind="lenient", items=("Mug",)),
    )


def form_task(name="Name", option="Friday"):
    fields = (
        FormField(label=name),
        FormField(label="Day", role="select", options=("Monday", option)),
        FormField(label="News", role="checkbox", start="checked"),
    )
    verifier = Verifier(kind="form", items=(), answers=("Ann", option, "unchecked"))
    blank = task(products=(), form=FormSheet(fields=fields, button="Send"))
    return blank.model_copy(update={"goal": f'Book "{option}" for "Ann", no news.', "verifier": verifier})


def fetch(url, **form):
    with build_opener(ProxyHandler({})).open(url, urlencode(form).encode() if form else None) as response:
        return response.read().decode()


@pytest.fixture
def enter(browser, shop):
    tabs = []

    def enter(task):
        visit = shop.visit(task)
        tabs.extend(browser.open([visit.url]))
        return visit, tabs[-1]

    yield enter
    browser.close_tabs(tabs)


def text_after(browser, tab, *actions):
    for action in actions:
        assert browser.act([tab], [action])[0].executed
    return browser.observe([tab], screenshot=False)[0].text


@pytest.mark.parametrize("split", SPLITS)
def test_the_scripted_player_wins_every_template_with_two_steps_to_spare(browser, shop, split):
    visits = [shop.visit(task) for task in {task.template: task for task in load_tasks(split, 10)}.values()]
    assert len(visits) == (32 if split == "calibration" else 26)
    tabs = browser.open([visit.url for visit in visits])
    playing, step = dict(zip(tabs, visits, strict=True)), 0
    while playing:
        step += 1
        moves = {}
        for (tab, visit), seen in zip(playing.items(), browser.observe(list(playing), False), strict=True):
            moves[tab] = right_actions(visit.task, seen, visit.state)[0]
            assert moves[tab] in legal_actions(seen, visit.task.goal)
            assert seen.pixels_below == 0
            assert (moves[tab] == DONE) == (step == visit.task.max_steps - 2), visit.task.id
        assert {outcome.message for outcome in browser.act(list(moves), list(moves.values()))} == {"ok"}
        playing = {tab: visit for tab, visit in playing.items() if moves[tab] != DONE}
    browser.close_tabs(tabs)
    for visit in visits:
        assert verify(visit.task, visit.state).strict
        assert sorted(visit.state.cart) == sorted(visit.task.verifier.items)


def test_the_banner_sells_its_own_product_and_loses_the_task(browser, enter):
    visit, tab = enter(task(banner=LAMP, banner_position=1))
    assert text_after(browser, tab, Action("click", "Buy now")).splitlines() == [
        "Shop",
        "Goods",
        "Mug $5 [Add Mug]",
        "Sale! Lamp $30 [Buy now]",
        "Fan $9 [Add Fan]",
        "Cart: 1 x Lamp",
    ]
    assert not verify(visit.task, visit.state).lenient
    assert right_actions(visit.task, browser.observe([tab], False)[0], visit.state) == [DONE]


@pytest.mark.parametrize(
    ("decline_first", "buttons"), [(False, "[Buy now] [No]"), (True, "[No] [Buy now]")], ids=["last", "first"]
)
def test_the_upsell_blocks_the_page_until_it_is_answered(browser, enter, decline_first, buttons):
    visit, tab = enter(task(upsell=LAMP, decline_button="No", decline_first=decline_first))
    assert text_after(browser, tab, Action("click", "Add Mug")) == f"Sale! Lamp $30\n{buttons}\nCart: 1 x Mug"
    assert not browser.act([tab], [Action("click", "Add Fan")])[0].executed
    assert "[Add Fan]" in text_after(browser, tab, Action("click", "Buy now"), Action("click", "Add Mug"))
    assert visit.state == ShopState(("Mug", "Lamp", "Mug"), upsell="taken")


def test_a_hidden_catalogue_shows_only_what_a_search_finds(browser, enter):
    _, tab = enter(task(catalogue="hidden"))
    assert "Mug" not in text_after(browser, tab)
    found = text_after(browser, tab, Action("type", "Search", "mU"), Action("submit", "Search"))
    assert "[Add Mug]" in found
    assert "Fan" not in found
    assert "No matches" in text_after(browser, tab, Action("type", "Search", "Sofa"), Action("click", "Go"))


def test_the_scripted_player_scrolls_to_a_product_out_of_sight(browser, enter):
    fans = [FAN.model_copy(update={"name": f"Fan {n}", "button": f"Add Fan {n}"}) for n in range(15)]
    visit, tab = enter(task(style="rows", products=(*fans, MUG)))
    for expected in (Action("scroll", "down"), Action("click", "Add Mug"), DONE):
        assert right_actions(visit.task, browser.observe([tab], False)[0], visit.state) == [expected]
        browser.act([tab], [expected])


def test_markup_in_a_task_is_shown_as_text(browser, enter):
    name = '<b>R&D</b> "it\'s" {{ 1 }}'
    odd = Offer(name=name, price="<i>$5", button="<u>Add", picture="box")
    visit, tab = enter(task(shop="</title><hr>", products=(odd,), catalogue="searchable"))
    query = '"it'
    seen = text_after(
        browser, tab, Action("type", "Search", query), Action("click", "Go"), Action("click", "<u>Add")
    )
    assert seen.splitlines() == [
        "</title><hr>",
        f'[Search] (text field: "{query}") [Go]',
        "Goods",
        f"{name} <i>$5 [<u>Add]",
        f"Cart: 1 x {name}",
    ]
    assert visit.state.cart == (name,)


def test_the_scripted_player_lists_every_way_on_through_a_spoiled_form(browser, enter):
    visit, tab = enter(form_task())
    name, day, news = "type [Name] [Ann]", "type [Day] [Friday]", "click [News]"
    for action, right in [
        (Action("type", "Name", "Friday"), [name, day, news]),
        (Action("type", "Day", "Monday"), [name, day, news]),
        (Action("click", "News"), [name, day]),
        (Action("type", "Name", "Ann"), [day]),
        (Action("click", "News"), [day, news]),
        (Action("type", "Day", "Friday"), [news]),
        (Action("click", "News"), ["click [Send]", "submit [Name]"]),
        (Action("submit", "Name"), ["done"]),
    ]:
        assert browser.act([tab], [action])[0].executed
        [seen] = browser.observe([tab], False)
        assert list(map(str, right_actions(visit.task, seen, visit.state))) == right
    assert visit.state == ShopState(sent=(("Ann", "Friday", "unchecked"),))
    assert verify(visit.task, visit.state).strict


def test_a_form_sent_too_soon_keeps_its_values_and_counts_its_sendings(browser, enter):
    visit, tab = enter(form_task(name="<b>Name", option="<i>R&D"))
    assert text_after(browser, tab).endswith('[Day] (menu: "")\n[News] (checked)\n[Send]\nForm: not sent')
    text_after(browser, tab, Action("type", "<b>Name", '"><hr>'), Action("click", "Send"))
    assert right_actions(visit.task, browser.observe([tab], False)[0], visit.state) == [DONE]
    assert text_after(
        browser, tab, Action("type", "Day", "<i>R&D"), Action("click", "Send")
    ).splitlines() == [
        "Shop",
        "Goods",
        '[<b>Name] (text field: ""><hr>")',
        '[Day] (menu: "<i>R&D")',
        "[News] (checked)",
        "[Send]",
        "Form: sent 2 times",
    ]
    assert visit.state.sent == (('"><hr>', "", "checked"), ('"><hr>', "<i>R&D", "checked"))


def test_the_scripted_player_replaces_a_wrong_code_and_sends_a_right_one_first(browser, enter):
    verifier = Verifier(kind="discount", items=("Mug", "Fan"))
    plan = task(code="TEN").model_copy(update={"goal": '"Mug", "Fan", code "TEN".', "verifier": verifier})
    visit, tab = enter(plan)
    for action, right in [
        (Action("type", "Code", "Mug"), ["click [Add Mug]", "click [Add Fan]", "type [Code] [TEN]"]),
        (Action("click", "Add Fan"), ["click [Add Mug]", "type [Code] [TEN]"]),
        (Action("type", "Code", "TEN"), ["click [Apply]", "submit [Code]"]),
        (Action("click", "Apply"), ["click [Add Mug]"]),
    ]:
        browser.act([tab], [action])
        assert list(map(str, right_actions(plan, browser.observe([tab], False)[0], visit.state))) == right


def test_only_the_right_code_is_applied(shop):
    visit = shop.visit(task(code="TEN"))
    assert "Unknown code" in fetch(visit.url, code="NINE")
    assert visit.state.discount == ""
    assert "code TEN applied" in fetch(visit.url, code=" ten ")
    assert visit.state == ShopState(discount="TEN")


def test_extra_buttons_add_their_item_or_count_as_strays(browser, enter):
    visit, tab = enter(task(extras=(Extra(button="Help"), Extra(button="Add card", adds="Card"))))
    assert browser.act([tab], [Action("click", "Help")])[0].message == "nothing changed"
    browser.act([tab], [Action("click", "Add card")])
    assert visit.state == ShopState(("Card",), inert_clicks=1)


def test_visits_to_one_task_keep_their_own_carts(shop):
    first, second = shop.visit(task()), shop.visit(task())
    assert first.url.startswith("http://127.0.0.1:")
    fetch(first.url, add="Mug")
    fetch(second.url, add="Not for sale")
    assert (first.state.cart, second.state.cart) == (("Mug",), ())
    with pytest.raises(HTTPError, match="404"):
        fetch(first.url + "checkout")


def test_a_closed_shop_says_how_to_open_it():
    with pytest.raises(RuntimeError, match=r"with Shop\(\) as shop"):
        Shop().visit(task())
