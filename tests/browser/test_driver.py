"""The driver and the reader, on pages that share nothing with the shop."""

import asyncio
import io
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from steerbook.browser import driver
from steerbook.browser.actions import DONE, Action
from steerbook.browser.driver import Browser, Outcome

OK = Outcome(True, "ok")
PAGES = {
    "library": """
        <title>Library</title><h1>Town <em>library</em></h1><p>See note [1]</p>
        <p hidden>Hidden</p><p style="visibility: hidden">Unseen</p><p aria-hidden="true">Ornament</p>
        <details><summary>Hours</summary>Nine to five</details>
        <form action="found.html"><label>Title <input name="q"></label></form>
        <p><select aria-label="Branch"><option>North<option>South</select></p>
        <p><label><input type="checkbox"> Large print</label></p>
        <ul><li><h3>Emma</h3><button onclick="this.before('lent ')">Borrow</button></li>
            <li><h3>Ulysses</h3><button onclick="this.before('lent ')">Borrow</button></li></ul>
        <p><button disabled>Renew</button> <a href="found.html" target="_blank">News</a></p>""",
    "found": "<p>Found</p><script>document.write(location.search)</script>",
    "long": '<p>Top</p><div style="height: 1100px"></div><button>Bottom</button>',
    "memory": """
        <button onclick="localStorage.note = 'kept'; document.cookie = 'crumb=1'">Save</button>
        <p><script>document.write(localStorage.note ?? "blank", " ", document.cookie)</script></p>""",
    "away": """
        <p><a id="partner">Partner</a></p><button onclick="location = partner.href">Leave</button>
        <script>partner.href = location.hash.slice(1)</script>""",
    "frozen": '<button onclick="for (;;);">Freeze</button>',
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *message):
        pass


def serve(folder):
    for name, body in PAGES.items():
        (folder / f"{name}.html").write_text(f"<!doctype html>{body}")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("site"))


@pytest.fixture
def other_site(tmp_path):
    yield from serve(tmp_path)


@pytest.fixture
def open_page(browser, site):
    tabs = []

    def open_page(name, fragment=""):
        tabs.extend(browser.open([f"{site}/{name}.html{fragment}"]))
        return tabs[-1]

    yield open_page
    browser.close_tabs(tabs)


def look(browser, tab):
    return browser.observe([tab], screenshot=False)[0]


def do(browser, tab, *action):
    return browser.act([tab], [Action(*action)])[0]


def test_the_reader_gives_what_a_visitor_sees(browser, open_page):
    [seen] = browser.observe([open_page("library")])
    assert seen.title == "Library"
    assert seen.text.splitlines() == [
        "Town library",
        "See note (1)",
        "[Hours]",
        '[Title] (text field: "")',
        '[Branch] (menu: "North")',
        "[Large print] (unchecked)",
        "Emma [Borrow]",
        "Ulysses [Borrow (2)]",
        "Renew (disabled) [News]",
    ]
    assert Image.open(io.BytesIO(seen.screenshot)).size == (960, 720)


def test_a_click_reaches_the_control_that_it_names(browser, open_page):
    tab = open_page("library")
    for label in ("borrow (2)", "Large print", "Hours"):
        assert do(browser, tab, "click", label) == OK
    lines = set(look(browser, tab).text.splitlines())
    assert {"Emma [Borrow]", "Ulysses lent [Borrow (2)]", "[Large print] (checked)", "Nine to five"} <= lines
    assert do(browser, tab, "click", "News") == OK
    assert look(browser, tab).text == "Found"


def test_typing_replaces_the_text_and_submit_sends_it(browser, open_page):
    tab = open_page("library")
    assert do(browser, tab, "type", "Branch", "South") == OK
    assert look(browser, tab).find("Branch").value == "South"
    assert do(browser, tab, "type", "Title", "Emma") == OK
    assert do(browser, tab, "type", "Title", "Moby Dick") == OK
    assert do(browser, tab, "submit", "Title") == OK
    assert look(browser, tab).text == "Found\n?q=Moby+Dick"


def test_scrolling_moves_what_is_read(browser, open_page):
    tab = open_page("long")
    assert look(browser, tab).text == "Top"
    assert do(browser, tab, "scroll", "down") == OK
    assert look(browser, tab).text == "[Bottom]"
    assert do(browser, tab, "scroll", "down") == Outcome(False, "no more page")
    assert do(browser, tab, "scroll", "up") == OK
    assert look(browser, tab).text == "Top"


def test_navigate_takes_a_relative_address(browser, open_page):
    tab = open_page("library")
    assert do(browser, tab, "navigate", "found.html?a") == OK
    assert look(browser, tab).text == "Found\n?a"


def test_refused_actions_and_done_leave_the_page_as_it_was(browser, open_page):
    tab = open_page("library")
    do(browser, tab, "type", "Title", "Emma")
    before = look(browser, tab)
    for action, message in {
        ("click", "Gift wrap"): "no such control",
        ("click", "Renew"): "that control is disabled",
        ("type", "Borrow", "x"): "not a text field",
        ("type", "Branch", "East"): "no such option",
        ("submit", "Borrow"): "nothing to submit",
        ("scroll", "left"): "no such direction",
        ("navigate", "/checkout"): "no such page",
    }.items():
        assert do(browser, tab, *action) == Outcome(False, message)
    assert browser.act([tab], [DONE]) == [OK]
    assert look(browser, tab) == before


def test_the_agent_stays_on_its_site(browser, open_page, other_site):
    tab = open_page("away", f"#{other_site}/found.html")
    assert do(browser, tab, "navigate", f"{other_site}/found.html") == Outcome(False, "that leaves this site")
    assert do(browser, tab, "click", "Leave") == Outcome(False, "that leaves this site")
    assert look(browser, tab).text == "Partner\n[Leave]"


def test_tabs_share_no_cookies_or_storage(browser, open_page):
    first, second = open_page("memory"), open_page("memory")
    browser.act([first], [Action("click", "Save")])
    browser.act([first, second], [Action("navigate", "memory.html")] * 2)
    texts = [seen.text for seen in browser.observe([first, second], screenshot=False)]
    assert texts == ["[Save]\nkept crumb=1", "[Save]\nblank"]
    browser.close_tabs([first])
    assert look(browser, first).error == "The tab is closed."
    assert look(browser, open_page("memory")).text == "[Save]\nblank"


def test_a_frozen_page_costs_only_its_own_tab(browser, open_page, monkeypatch):
    frozen, healthy = open_page("frozen"), open_page("found")
    with monkeypatch.context() as impatient:
        impatient.setattr(browser, "timeout", 2)
        assert do(browser, frozen, "click", "Freeze") == Outcome(False, "the page does not respond")
    dead, alive = browser.observe([frozen, healthy], screenshot=False)
    assert (dead.error, alive.text) == ("The page did not respond within 2 seconds.", "Found")


def test_the_browser_works_inside_a_running_event_loop(site):
    async def notebook_cell():
        with Browser() as browser:
            [tab] = browser.open([f"{site}/library.html"])
            do(browser, tab, "click", "News")
            return look(browser, tab).text

    assert asyncio.run(notebook_cell()) == "Found"


def test_misuse_is_named_with_its_remedy(browser, site, monkeypatch):
    with pytest.raises(ValueError, match="Put it in a list"):
        browser.open(site)
    with pytest.raises(ValueError, match=r"'page\.html'.*http://"):
        browser.open(["page.html"])
    with pytest.raises(ValueError, match="1 actions for 0 tabs"):
        browser.act([], [DONE])
    with pytest.raises(RuntimeError, match=r"with Browser\(\) as browser"):
        Browser().open([site])
    monkeypatch.setattr(driver, "find_browser", lambda: None)
    with pytest.raises(RuntimeError, match="playwright install chromium"), Browser():
        pass
