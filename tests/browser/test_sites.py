"""Site tasks, their guards and saved logins, on local pages that share nothing with the shop."""

import json
import stat
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from steerbook.browser import logins
from steerbook.browser.actions import parse_action
from steerbook.browser.driver import Browser
from steerbook.browser.fence import Fence
from steerbook.browser.folder_server import serve_folder
from steerbook.browser.play import Stage
from steerbook.browser.sites import is_site_tasks, load_site_tasks
from steerbook.records.paths import home

EXAMPLES = home() / "tasks/sites"
OFF_SITE = "that leaves this site"
DISABLED = "that control is disabled"


@contextmanager
def site(pages):
    """Gives its URL and the paths that were asked for. A page that is a URL redirects there."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            page = pages.get(self.path.partition("?")[0])
            self.send_response(404 if page is None else 302 if page.startswith("http") else 200)
            self.send_header(
                *(("Location", page) if str(page)[:4] == "http" else ("Content-Type", "text/html"))
            )
            self.end_headers()
            self.wfile.write(f"<!doctype html>{page}".encode())

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture(scope="module")
def stage():
    with Stage(screenshots=False) as stage:
        yield stage


@pytest.fixture
def task(tmp_path):
    def task(url="page.html", html="", **fields):
        (tmp_path / "page.html").write_text(f"<!doctype html>{html}", encoding="utf-8")
        entry = {"id": "one", "url": url, "goal": "Look.", "settle": 0.1, "max_steps": 20, **fields}
        (tmp_path / "tasks.yaml").write_text(json.dumps({"format": 1, "tasks": [entry]}))
        return load_site_tasks(tmp_path)[0]

    return task


def follow(stage, tasks, *scripts):
    def choose(turns):
        return [parse_action([*scripts[turn.episode], "done"][turn.step]) for turn in turns]

    return stage.play(tasks, choose)


def messages(episode):
    return [outcome.message for outcome in episode.outcomes[:-1]]


def test_the_library_is_won_through_its_dialog_late_rows_length_and_iframe(stage):
    borrow, hours, room = load_site_tasks(EXAMPLES / "library")
    episodes = follow(
        stage,
        [borrow, hours, room, borrow],
        ["click [Refuse]", "click [Borrow (2)]"],
        ["click [Accept]", "scroll [down]", "click [Opening hours]"],
        ["type [Name] [Ada]", "submit [Name]"],
        ["click [Refuse]", "click [Borrow]"],
    )
    assert [each.verdict.strict for each in episodes] == [True, True, True, False]
    for episode in episodes:
        assert all(str(act) in turn.legal for turn, act in zip(episode.turns, episode.actions, strict=True))
    assert episodes[0].turns[0].view.page == "May we count your visit? [Accept] [Refuse]"
    assert "Opening hours" not in episodes[1].turns[1].view.page
    assert episodes[1].facts == {"url": "hours.html", "error": None}
    assert episodes[2].turns[0].view.page.splitlines()[2:] == [
        "Reading room",
        '[Name] (text field: "") [Book]',
        "[Catalogue]",
    ]


def test_panes_banners_and_scripted_buttons_are_read(stage, task):
    html = """<body style="margin: 0"><main style="height: 100vh; overflow: auto">
        <span style="cursor: pointer" onclick="this.textContent = 'Café'">Menu</span>
        <p><label>Town</label><input></p><p style="margin-top: 900px">End</p></main>
        <div role="dialog" style="position: fixed; bottom: 0"><button>Agree</button></div>"""
    [episode] = follow(stage, [task(html=html)], ["click [Menu]", "scroll [down]"])
    assert episode.turns[1].view.page == '[Agree]\n[Café]\n[Town] (text field: "")'
    assert episode.turns[2].view.page == "[Agree]\nEnd"
    assert (episode.verdict.strict, episode.verdict.lenient, episode.stopped) == (None, None, True)


def test_no_request_leaves_the_site(stage, task):
    with site({"/embed": '<a href="/embed?more">More</a>', "/out": "Out"}) as (other, asked):
        out = f"{other}/out"
        home_page = f"""<p><a href="{out}">Partner</a> <a href="/hop">Hop</a>
            <button onclick="location = '{out}'">Script</button>
            <button onclick="window.open('{out}')">Popup</button>
            <form action="{out}" target="other"><button>Form</button></form>
            <iframe src="{other}/embed"></iframe><iframe src="/inner"></iframe>"""
        inner = f"""<button onclick="location = '{out}'">Framed</button>"""
        with site({"/": home_page, "/hop": out, "/inner": inner}) as (own, _):
            ways = [f"click [{label}]" for label in ("Hop", "Script", "Popup", "Form", "Framed")]
            ways += [f"navigate [{out}]", "navigate [/hop]"]
            stays, redirected = follow(stage, [task(own), task(f"{own}/hop")], ways, [])
            assert messages(stays) == [OFF_SITE] * len(ways)
            assert {turn.view.page for turn in stays.turns} == {
                "Partner [Hop] [Script] [Popup]\n[Form]\nMore\n[Framed]"
            }
            assert f"leads to {out}. Add that site" in redirected.facts["error"]
            assert set(asked) == {"/embed"}

            allowed = task(own, other_sites=[other], check={"text": "out", "url": "/out"})
            assert follow(stage, [allowed], ["click [Partner]"])[0].verdict.strict


def test_a_site_is_a_host_with_its_subdomains():
    fence = Fence(["http://www.shop.example/"])
    assert all(map(fence.allows, ["https://shop.example", "https://cart.SHOP.example:443/a"]))
    others = ["myshop.example", "shop.example.test", "shop.example:8080", r"other.example\@shop.example"]
    assert not any(fence.allows(f"https://{host}/") for host in others)


def test_passwords_and_payments_are_refused_unless_allowed(stage, task):
    html = """<body onsubmit="return false">
        <form><input name="User" value="ada"><input type="password" name="Secret" value="swordfish">
        <button>Sign in</button></form>
        <form><input aria-label="Card number"><input name="Note" value="Hi">
        <button>Place order</button></form>
        <a href="page.html?paid">Buy now</a>"""
    tries = ["type [Secret] [a]", "click [Sign in]", "type [Card number] [4]", "click [Place order]"]
    tries += ["submit [User]", "submit [Note]", "navigate [page.html?paid]"]
    tasks = [task(html=html), task(html=html, allow=["passwords", "payments"])]
    guarded, free = follow(stage, tasks, tries, tries)
    assert messages(guarded) == [DISABLED] * 4 + ["nothing to submit"] * 2 + [DISABLED]
    assert guarded.turns[0].legal == ["done"]
    assert all(outcome.executed for outcome in free.outcomes)
    assert "swordfish" not in repr(guarded.turns + free.turns)


def test_a_page_that_hangs_or_is_missing_fails_only_its_episode(task):
    pages = {"/": '<button onclick="for (;;);">Freeze</button>', "/stuck": "<script>for (;;);</script>"}
    with site(pages) as (own, _), Stage(screenshots=False) as stage:
        tasks = [task(own), task(own, check={"text": "Freeze"}), task(f"{own}/missing")]

        def choose(turns):
            stage._browser.timeout = 3
            return [parse_action("done" if turn.episode else "click [Freeze]") for turn in turns]

        frozen, healthy, missing = stage.play(tasks, choose)
        [stuck] = stage.play([task(f"{own}/stuck")], choose)
    assert healthy.verdict.strict
    assert [(len(each.turns), each.verdict.lenient, each.stopped) for each in (frozen, missing, stuck)] == [
        (1, False, False),
        (0, False, False),
        (0, False, False),
    ]
    assert "did not respond" in frozen.facts["error"] and "404" in missing.facts["error"]


def test_a_saved_login_is_private_and_reaches_the_task(stage, task, tmp_path, monkeypatch):
    class Person(Browser):
        """Has no screen, and closes the window once the page has signed in."""

        def __init__(self, visible):
            super().__init__()

        def __enter__(self):
            super().__enter__()
            new_context = self._chromium.new_context

            async def watched(**options):
                context = await new_context(**options)
                context.on("page", lambda page: page.on("load", page.close.__func__))
                return context

            self._chromium.new_context = watched
            return self

    monkeypatch.setattr(logins, "user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr(logins, "Browser", Person)
    pages = {
        "/in": "<script>document.cookie = 'user=ada'; localStorage.note = 'kept'</script>",
        "/": "<script>document.write(document.cookie, ' ', localStorage.note)</script>",
    }
    with site(pages) as (own, _):
        saved = logins.save_login(f"{own}/in", "club")
        member, guest = follow(stage, [task(own, storage_state="club"), task(own)], [], [])
        with Stage("club", screenshots=False) as signed_in:
            [by_default] = follow(signed_in, [task(own)], [])
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    pages = [each.turns[0].view.page for each in (member, by_default, guest)]
    assert pages == ["user=ada kept", "user=ada kept", "undefined"]
    with pytest.raises(ValueError, match=r"no saved login 'gym'.*save_login"):
        Stage("gym")
    with pytest.raises(ValueError, match="cannot name a login"):
        logins.save_login(own, "../club")


def test_the_folder_server_keeps_task_files_to_itself():
    with serve_folder(EXAMPLES / "library") as served:
        for path in ("", "library.yaml"):
            with pytest.raises(HTTPError, match="404"):
                build_opener(ProxyHandler({})).open(served + path)


def test_site_tasks_are_told_from_shop_tasks():
    assert [task.category for task in load_site_tasks(EXAMPLES)] == ["ebay", "google-shopping", "aliexpress"]
    assert is_site_tasks(EXAMPLES) and is_site_tasks(EXAMPLES / "shopping.yaml")
    assert not is_site_tasks(home() / "tasks/shop") and not is_site_tasks("promo")


def test_the_digest_follows_the_page(task):
    assert task(html="One").digest == task(html="One").digest != task(html="Two").digest


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"url": "www.shop.example"}, r"'www.shop.example'. Start it with https://"),
        ({"url": "../page.html"}, "in the task file's folder"),
        ({"goal": " "}, r"tasks\.0\.goal: is empty"),
        ({"check": {}}, "checks nothing"),
        ({"check": {"txt": "a"}}, r"check\.txt: is not a known field"),
        ({"allow": ["all"]}, "'passwords' or 'payments'"),
        ({"other_sites": ["*.shop.example"]}, "covers its subdomains"),
    ],
)
def test_a_bad_task_is_named_with_its_remedy(task, fields, message):
    with pytest.raises(ValueError, match=message):
        task(**fields)


def test_a_bad_selector_is_an_error_and_not_a_lost_task(stage, task):
    with pytest.raises(ValueError, match=r"'div\[' is not a selector"):
        follow(stage, [task(check={"selector": "div["})], [])
