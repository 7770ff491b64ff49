"""One page in the browser: loading it, reading it, and carrying out an action on it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Any, Literal
from urllib.parse import urljoin

from playwright.async_api import ElementHandle, Error, Frame, Page, Request
from playwright.async_api import TimeoutError as PlaywrightTimeout

from steerbook.browser.actions import DIRECTIONS, Action
from steerbook.browser.fence import Fence
from steerbook.browser.reader import READER_SCRIPT, Element, Observation, compose

Secret = Literal["passwords", "payments"]

JPEG_QUALITY = 45
LATE_SECONDS = 5.0
"""The longest wait for a request, a frame or a changing page. Real sites are never quite finished."""
POLL_SECONDS = 0.1
FRAME_DEPTH = 3
OFF_SITE = "that leaves this site"

_NODE = 'index => window[Symbol.for("steerbook")].nodes[index]'
# A link that asks for a new window opens in place, because the agent has only the one tab.
_PICK = """index => {
  const node = window[Symbol.for("steerbook")].nodes[index];
  const target = node.matches("a") && (node.target || document.querySelector("base[target]")?.target);
  if (target && !/^_(top|parent)$/.test(target) && !document.getElementsByName(target).length)
    node.target = "_self";
  return node;
}"""
_SCROLL = 'top => window[Symbol.for("steerbook")].scroller.scrollBy({top, behavior: "instant"})'


@dataclass(frozen=True)
class Start:
    """A page to open, and the rules of its tab."""

    url: str
    trusted: bool = False
    """The page cannot lead off its site, so its requests need not be held up for a check."""
    other_sites: tuple[str, ...] = ()
    forbid: tuple[Secret, ...] = ("passwords",)
    storage_state: Path | None = None
    settle: float = 0.0
    """Seconds for which the page must stay the same before it is read. With 0, it is read once loaded."""
    setup: Callable[[Page], Awaitable[Any]] | None = None
    probe: Callable[[Page], Awaitable[Any]] | None = None
    """Its answer becomes each observation's `probed`."""


@dataclass(frozen=True)
class Outcome:
    """What an action did, in a few words for the agent."""

    executed: bool
    message: str


class Tab:
    """A page with cookies and storage of its own. Once `error` is set, the tab stays dead."""

    def __init__(self, start: Start, page: Page) -> None:
        self.start, self.page = start, page
        self.error: str | None = None
        self._fence = Fence([start.url, *start.other_sites])
        self._pending: dict[Request, float] = {}

    async def load(self) -> None:
        if not self.start.trusted:
            await self._fence.put_around(self.page)
        if self.start.settle:
            self.page.on("request", lambda request: self._pending.update({request: monotonic()}))
            self.page.on("requestfinished", self._answered)
            self.page.on("requestfailed", self._answered)
        try:
            response = await self.page.goto(self.start.url, wait_until=self._loaded)
        except Error:
            if not self._fence.refused:
                raise
            target = self._fence.refused[-1][1].partition("?")[0]
            return await self.retire(f"The page leads to {target}. Add that site to the task's other_sites.")
        if response and response.status >= 400:
            return await self.retire(f"The site answered with HTTP status {response.status}.")
        if self.start.setup:
            await self.start.setup(self.page)
        if self.start.settle:
            await self._settled()

    async def retire(self, reason: str) -> None:
        if self.error is None:
            self.error = reason
            await self.page.context.close()

    async def observe(self, screenshot: bool) -> Observation:
        seen = await self._read()
        if self.start.probe:
            seen = replace(seen, probed=await self.start.probe(self.page))
        if not screenshot:
            return seen
        picture = await self.page.screenshot(type="jpeg", quality=JPEG_QUALITY, caret="initial", timeout=0)
        return replace(seen, screenshot=picture)

    async def act(self, action: Action) -> Outcome:
        if action.kind == "done":
            return Outcome(True, "ok")
        before = await self._read()
        self._fence.refused.clear()
        frame = self.page.main_frame
        if action.kind == "scroll":
            refusal = await self._scroll(before, action.target)
        elif action.kind == "navigate":
            refusal = await self._navigate(before, action.target)
        elif element := before.find(action.target):
            frame = await self._frame(element.frames)
            refusal = _unfit(element, action) or await _use(frame, element, action)
        else:
            refusal = "no such control"
        after = before if refusal else await self._settled()
        # An advertisement that tries to leave its own frame is not the agent's doing.
        if any(where in (frame, self.page.main_frame) for where, _ in self._fence.refused):
            return Outcome(False, OFF_SITE)
        if refusal:
            return Outcome(False, refusal)
        return Outcome(True, "nothing changed" if after == before else "ok")

    def _answered(self, request: Request) -> None:
        self._pending.pop(request, None)

    @property
    def _loaded(self) -> Literal["domcontentloaded", "load"]:
        # One stalled picture or advertisement can hold back a real site's load event for ever.
        return "domcontentloaded" if self.start.settle else "load"

    async def _settled(self) -> Observation:
        await self.page.wait_for_load_state(self._loaded)
        seen, began = await self._read(), monotonic()
        changed = began
        while monotonic() < min(changed, began + LATE_SECONDS) + self.start.settle:
            await asyncio.sleep(POLL_SECONDS)
            earlier, seen = seen, await self._read()
            if seen != earlier or any(monotonic() - sent < LATE_SECONDS for sent in self._pending.values()):
                changed = monotonic()
        return seen

    async def _read(self, retries: int = 3) -> Observation:
        try:
            return compose(await self._reading(self.page.main_frame), self._fence.allows)
        except Error:
            if not retries:
                raise
        # A script on the page may have started a navigation under the attempt.
        await self.page.wait_for_load_state(self._loaded)
        return await self._read(retries - 1)

    async def _reading(self, frame: Frame, path: tuple[int, ...] = (), view: Any = None) -> dict[str, Any]:
        """The frame's lines, with those of the frames inside it in their places."""
        options = {"forbid": list(self.start.forbid), "frames": list(path), "view": view}
        reading: dict[str, Any] = await frame.evaluate(READER_SCRIPT, options)
        lines = []
        for line in reading["lines"]:
            if "frame" not in line:
                lines.append(line)
            elif len(path) < FRAME_DEPTH:
                # A frame that is broken or still loading must not cost the page around it.
                with suppress(Error, TimeoutError):
                    async with asyncio.timeout(LATE_SECONDS):
                        child = await _child(frame, line["frame"])
                        inner = await self._reading(child, (*path, line["frame"]), line["view"])
                    lines += inner["lines"]
                    if reading["scroll"]["above"] + reading["scroll"]["below"] < 1:
                        reading["scroll"] = inner["scroll"]
        return reading | {"lines": lines}

    async def _frame(self, path: tuple[int, ...]) -> Frame:
        frame = self.page.main_frame
        for index in path:
            frame = await _child(frame, index)
        return frame

    async def _scroll(self, seen: Observation, direction: str) -> str | None:
        if direction not in DIRECTIONS:
            return "no such direction"
        if not (seen.pixels_below if direction == "down" else seen.pixels_above):
            return "no more page"
        frame = await self._frame(seen.scroll_frames)
        await frame.evaluate(_SCROLL, seen.scroll_step if direction == "down" else -seen.scroll_step)
        return None

    async def _navigate(self, seen: Observation, target: str) -> str | None:
        try:
            url = urljoin(seen.url, target)
        except ValueError:
            return "no such page"
        if not self._fence.allows(url):
            return OFF_SITE
        links = [each for each in seen.elements if each.href and urljoin(seen.url, each.href) == url]
        if not all(link.enabled for link in links):
            return "that control is disabled"
        try:
            # Asking first keeps the agent on its page, with what it has typed, when the address is invented.
            if not links and (await self.page.request.get(url, max_redirects=0)).status >= 400:
                return "no such page"
            await self.page.goto(url, wait_until=self._loaded)
        except Error:
            return "no such page"
        return None


async def _child(frame: Frame, index: int) -> Frame:
    element = (await frame.evaluate_handle(_NODE, index)).as_element()
    child = element and await element.content_frame()
    # A frame has no address until its server answers, and a script sent there would wait as long.
    if not child or not child.url:
        raise Error("The frame holds no page.")
    return child


def _unfit(element: Element, action: Action) -> str | None:
    if not element.enabled:
        return "that control is disabled"
    if action.kind == "type" and element.role not in ("field", "select"):
        return "not a text field"
    if action.kind == "type" and element.role == "select" and action.text not in element.options:
        return "no such option"
    if action.kind == "submit" and not element.in_form:
        return "nothing to submit"
    return None


async def _use(frame: Frame, element: Element, action: Action) -> str | None:
    handle = await frame.evaluate_handle(_PICK, element.index)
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
