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
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from playwright.async_api import Error, StorageState, ViewportSize, async_playwright
from playwright.sync_api import sync_playwright

from steerbook.browser.actions import Action
from steerbook.browser.reader import Observation
from steerbook.browser.tab import Outcome, Start, Tab

__all__ = ["Browser", "Outcome", "Start", "Tab", "find_browser"]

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
# A tab's clock starts when its turn comes, so a large batch on a busy machine does not time out in the queue.
TABS_AT_WORK = 8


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
    """Chromium, for use in a `with` block. `timeout` is the seconds allowed a tab in one call."""

    def __init__(self, timeout: float = 45.0, visible: bool = False) -> None:
        if not timeout > 0:
            raise ValueError(f"timeout={timeout!r} leaves a page no time. Give a positive number of seconds.")
        self.timeout, self.visible = timeout, visible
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
                headless=not self.visible,
                args=LAUNCH_ARGUMENTS,
                handle_sigint=False,
            )
            self._chromium = self._run(launch)
            stack.callback(self._run, self._chromium.close)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def open(self, urls: Sequence[str | Start]) -> list[Tab]:
        """One tab a URL. A page that does not load gives a tab with `error` set."""
        if isinstance(urls, str):
            raise ValueError(f"Got the single URL {urls!r}. Put it in a list.")
        starts = [Start(url) if isinstance(url, str) else url for url in urls]
        for start in starts:
            _check_url(start.url)
        return self._all(partial(self._open, start) for start in starts)

    def observe(self, tabs: Sequence[Tab], screenshot: bool = True) -> list[Observation]:
        seen = self._all(partial(self._guard, tab, partial(tab.observe, screenshot)) for tab in tabs)
        return [
            observation or Observation(tab.page.url, "", "", (), error=tab.error)
            for tab, observation in zip(tabs, seen, strict=True)
        ]

    def act(self, tabs: Sequence[Tab], actions: Sequence[Action]) -> list[Outcome]:
        if len(tabs) != len(actions):
            raise ValueError(f"Got {len(actions)} actions for {len(tabs)} tabs. Give one action a tab.")
        outcomes = self._all(
            partial(self._guard, tab, partial(tab.act, action))
            for tab, action in zip(tabs, actions, strict=True)
        )
        return [outcome or Outcome(False, "the page does not respond") for outcome in outcomes]

    def close_tabs(self, tabs: Sequence[Tab]) -> None:
        self._all(partial(tab.retire, "The tab is closed.") for tab in tabs)

    def hand_over(self, url: str) -> StorageState:
        """Lets a person use a window, with no guards, until they close it. Returns its storage state."""
        _check_url(url)

        async def wait() -> StorageState:
            context = await self._chromium.new_context(no_viewport=True)
            await (await context.new_page()).goto(url, wait_until="commit", timeout=self.timeout * 1000)
            while context.pages:
                await asyncio.sleep(0.1)
            return await context.storage_state(indexed_db=True)

        return self._run(wait)

    def photograph(self, html: str, width: int) -> bytes:
        """A PNG of a whole document, which may load nothing else."""

        async def take() -> bytes:
            size: ViewportSize = {"width": width, "height": 100}
            async with await self._chromium.new_context(viewport=size, offline=True) as context:
                page = await context.new_page()
                await page.set_content(html, timeout=self.timeout * 1000)
                return await page.screenshot(
                    full_page=True, animations="disabled", timeout=self.timeout * 1000
                )

        return self._run(take)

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

    async def _open(self, start: Start) -> Tab:
        context = await self._chromium.new_context(
            viewport=VIEWPORT,
            accept_downloads=False,
            storage_state=start.storage_state,
            # A service worker's requests would pass the fence unseen.
            service_workers="allow" if start.trusted else "block",
        )
        # A covered control gives up before the tab's own deadline, and so leaves the tab alive.
        context.set_default_timeout(self.timeout * 1000 / 2)
        context.set_default_navigation_timeout(0)
        tab = Tab(start, await context.new_page())
        await self._guard(tab, tab.load)
        return tab

    async def _guard(self, tab: Tab, job: Callable[[], Awaitable[T]]) -> T | None:
        """Runs the job, or retires the tab: a page left spinning would take a core from the others."""
        if tab.error is None:
            try:
                return await asyncio.wait_for(job(), self.timeout)
            except TimeoutError:
                await tab.retire(f"The page did not respond within {self.timeout:g} seconds.")
            except Error as error:
                await tab.retire(error.message.partition("\n")[0])
        return None


def _check_url(url: str) -> None:
    if urlsplit(url).scheme not in ("http", "https"):
        raise ValueError(f"Cannot open {url!r}. Give a URL that starts with http:// or https://.")
