"""Drives many Chromium pages at once behind plain, blocking calls.

Playwright's own blocking API refuses to start inside a Jupyter kernel, whose event loop is already
running, so the async API runs here on a thread of its own.
"""

import asyncio
import shutil
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urljoin, urlsplit

from playwright.async_api import ElementHandle, Error, Page, ViewportSize, async_playwright
from playwright.async_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from steerbook.browser.actions import DIRECTIONS, Action
from steerbook.browser.reader import READER_SCRIPT, Element, Observation, compose, same_origin

T = TypeVar("T")

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_BROWSER = (
    "No browser found: install the system's `chromium` package, or run `playwright install chromium`."
)
DISABLED_FEATURES = (
    # Even headless, each tab's window builds its toolbar and address-bar popups as web pages, in a process
    # of their own. That costs about as much as the page itself.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
    # Chromium reads only the last --disable-features, so these repeat Playwright's own. The first line
    # keeps the browser from calling outside services.
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,Translate",
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,PaintHolding,TcpPortRandomizationWin",
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
)
LAUNCH_ARGUMENTS = (
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",
)
VIEWPORT: ViewportSize = {"width": 960, "height": 720}
JPEG_QUALITY = 45
# A tab's clock starts when its turn comes, so a large batch on a busy machine does not time out in the queue.
TABS_AT_WORK = 8

# A link that asks for a new window opens in place, because the agent has only the one tab.
_PICK = """index => {
  const node = window[Symbol.for("steerbook")].nodes[index];
  node.removeAttribute("target");
  return node;
}"""
_SCROLL = 'top => window[Symbol.for("steerbook")].scroller.scrollBy({top, behavior: "instant"})'


@dataclass(frozen=True)
class Outcome:
    """What an action did, in a few words for the agent."""

    executed: bool
    message: str


@dataclass(eq=False)
class Tab:
    """A page with cookies and storage of its own. Once `error` is set, the tab stays dead."""

    url: str
    page: Page
    error: str | None = None


def find_browser() -> str | None:
    """The path of a Chromium or Chrome on PATH, else of Playwright's own, else None."""
    on_path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if on_path:
        return on_path
    with ThreadPoolExecutor(1) as outside_any_event_loop:
        own = outside_any_event_loop.submit(_playwright_browser).result()
    return own if Path(own).exists() else None


def _playwright_browser() -> str:
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


class Browser:
    """Headless Chromium, for use in a `with` block. `timeout` is the seconds allowed a tab in one call."""

    def __init__(self, timeout: float = 45.0) -> None:
        if not timeout > 0:
            raise ValueError(f"timeout={timeout!r} leaves a page no time. Give a positive number of seconds.")
        self.timeout = timeout
        self._loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        executable = find_browser()
        if executable is None:
            raise RuntimeError(NO_BROWSER)
        with ExitStack() as stack:
            self._loop = loop = asyncio.new_event_loop()
            self._turns = asyncio.Semaphore(TABS_AT_WORK)
            stack.callback(setattr, self, "_loop", None)
            stack.callback(loop.close)
            thread = threading.Thread(target=loop.run_forever, name="steerbook-browser", daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(loop.call_soon_threadsafe, loop.stop)
            playwright = self._run(async_playwright().start)
            stack.callback(self._run, playwright.stop)
            # Interrupting a notebook cell must leave the browser running.
            launch = partial(
                playwright.chromium.launch,
                executable_path=executable,
                args=LAUNCH_ARGUMENTS,
                handle_sigint=False,
            )
            self._chromium = self._run(launch)
            stack.callback(self._run, self._chromium.close)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def open(self, urls: Sequence[str]) -> list[Tab]:
        """One tab a URL. A page that does not load gives a tab with `error` set."""
        if isinstance(urls, str):
            raise ValueError(f"Got the single URL {urls!r}. Put it in a list.")
        for url in urls:
            if urlsplit(url).scheme not in ("http", "https"):
                raise ValueError(f"Cannot open {url!r}. Give a URL that starts with http:// or https://.")
        return self._all(partial(self._open, url) for url in urls)

    def observe(self, tabs: Sequence[Tab], screenshot: bool = True) -> list[Observation]:
        seen = self._all(partial(self._guard, tab, partial(_observe, tab.page, screenshot)) for tab in tabs)
        return [
            observation or Observation(tab.page.url, "", "", (), error=tab.error)
            for tab, observation in zip(tabs, seen, strict=True)
        ]

    def act(self, tabs: Sequence[Tab], actions: Sequence[Action]) -> list[Outcome]:
        if len(tabs) != len(actions):
            raise ValueError(f"Got {len(actions)} actions for {len(tabs)} tabs. Give one action a tab.")
        outcomes = self._all(
            partial(self._guard, tab, partial(_act, tab, action))
            for tab, action in zip(tabs, actions, strict=True)
        )
        return [outcome or Outcome(False, "the page does not respond") for outcome in outcomes]

    def close_tabs(self, tabs: Sequence[Tab]) -> None:
        self._all(partial(_retire, tab, "The tab is closed.") for tab in tabs)

    def _run(self, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if self._loop is None:
            raise RuntimeError("The browser is not running. Use it inside `with Browser() as browser:`.")
        future = asyncio.run_coroutine_threadsafe(job(), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()

    def _all(self, jobs: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
        async def in_turn(job: Callable[[], Awaitable[T]]) -> T:
            async with self._turns:
                return await job()

        async def together() -> list[T]:
            return await asyncio.gather(*map(in_turn, jobs))

        return self._run(together)

    async def _open(self, url: str) -> Tab:
        context = await self._chromium.new_context(viewport=VIEWPORT, accept_downloads=False)
        # A covered control gives up before the tab's own deadline, and so leaves the tab alive.
        context.set_default_timeout(self.timeout * 1000 / 2)
        context.set_default_navigation_timeout(0)
        tab = Tab(url, await context.new_page())
        await self._guard(tab, partial(tab.page.goto, url))
        if tab.error is None:
            # A site's first redirect, such as to https, settles which origin is its own.
            tab.url = tab.page.url
        return tab

    async def _guard(self, tab: Tab, job: Callable[[], Awaitable[T]]) -> T | None:
        """Runs the job, or retires the tab: a page left spinning would take a core from the others."""
        if tab.error is None:
            try:
                return await asyncio.wait_for(job(), self.timeout)
            except TimeoutError:
                await _retire(tab, f"The page did not respond within {self.timeout:g} seconds.")
            except Error as error:
                await _retire(tab, error.message.partition("\n")[0])
        return None


async def _retire(tab: Tab, reason: str) -> None:
    if tab.error is None:
        tab.error = reason
        await tab.page.context.close()


async def _read(page: Page) -> Observation:
    try:
        return compose(await page.evaluate(READER_SCRIPT))
    except Error:
        # A script on the page may have started a navigation under the first attempt.
        await page.wait_for_load_state()
        return compose(await page.evaluate(READER_SCRIPT))


async def _observe(page: Page, screenshot: bool) -> Observation:
    observation = await _read(page)
    if not screenshot:
        return observation
    picture = await page.screenshot(type="jpeg", quality=JPEG_QUALITY, caret="initial", timeout=0)
    return replace(observation, screenshot=picture)


async def _act(tab: Tab, action: Action) -> Outcome:
    if action.kind == "done":
        return Outcome(True, "ok")
    page = tab.page
    before = await _read(page)
    if action.kind == "scroll":
        refusal = await _scroll(page, before, action.target)
    elif action.kind == "navigate":
        refusal = await _navigate(tab, before, action.target)
    else:
        refusal = await _use_control(page, before.find(action.target), action)
    if refusal:
        return Outcome(False, refusal)
    await page.wait_for_load_state()
    after = await _read(page)
    if not same_origin(after.url, tab.url):
        await page.goto(before.url)
        return Outcome(False, "that leaves this site")
    return Outcome(True, "nothing changed" if after == before else "ok")


async def _scroll(page: Page, seen: Observation, direction: str) -> str | None:
    if direction not in DIRECTIONS:
        return "no such direction"
    if not (seen.pixels_below if direction == "down" else seen.pixels_above):
        return "no more page"
    await page.evaluate(_SCROLL, seen.scroll_step if direction == "down" else -seen.scroll_step)
    return None


async def _navigate(tab: Tab, seen: Observation, target: str) -> str | None:
    try:
        url = urljoin(seen.url, target)
    except ValueError:
        return "no such page"
    if not same_origin(url, tab.url):
        return "that leaves this site"
    # Asking first keeps the agent on its page, with what it has typed, when the address is invented.
    if not any(element.href == target for element in seen.elements):
        response = await tab.page.request.get(url, max_redirects=0)
        if response.status >= 400:
            return "no such page"
    try:
        await tab.page.goto(url)
    except Error:
        return "no such page"
    return None


async def _use_control(page: Page, element: Element | None, action: Action) -> str | None:
    if element is None:
        return "no such control"
    if not element.enabled:
        return "that control is disabled"
    if action.kind == "type" and element.role not in ("field", "select"):
        return "not a text field"
    if action.kind == "type" and element.role == "select" and action.text not in element.options:
        return "no such option"
    if action.kind == "submit" and not element.in_form:
        return "nothing to submit"
    handle = await page.evaluate_handle(_PICK, element.index)
    assert isinstance(handle, ElementHandle)
    try:
        if action.kind == "type" and element.role == "select":
            await handle.select_option(label=action.text)
        elif action.kind == "type":
            await handle.fill(action.text)
        elif action.kind == "submit":
            await handle.press("Enter")
        else:
            await handle.click()
    except PlaywrightTimeout:
        return "that control is out of reach"
    except Error:
        return "that control refused"
    return None
