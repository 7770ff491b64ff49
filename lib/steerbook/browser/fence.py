"""Keeps a tab on its own site, by refusing a navigation before its request is sent."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error, Frame, Page, Route

from steerbook.browser.reader import same_origin

# The agent has only the one tab, so what asks for a new window opens in place.
_IN_PLACE = """
window.open = (url) => { if (url) location.assign(url); return null; };
addEventListener("submit", ({target: form}) => form.target === "_blank" && (form.target = "_self"), true);
"""


class Fence:
    """A site is a host with its subdomains, at one port. A leading `www.` does not count."""

    def __init__(self, urls: Sequence[str]) -> None:
        self._sites = list(filter(None, map(_site, urls)))
        self.refused: list[tuple[Frame, str]] = []

    def allows(self, url: str) -> bool:
        site = _site(url)
        return site is not None and any(
            site[1] == port and f".{site[0]}".endswith(f".{host}") for host, port in self._sites
        )

    async def put_around(self, page: Page) -> None:
        await page.context.add_init_script(_IN_PLACE)
        await page.context.route("**/*", lambda route: self._route(page, route))
        # Playwright does not route the hops of a redirect, and Chromium's own protocol does.
        session = await page.context.new_cdp_session(page)
        main = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]

        async def check_hop(paused: dict[str, Any]) -> None:
            request, url = {"requestId": paused["requestId"]}, paused["request"]["url"]
            with suppress(Error):
                if paused["frameId"] != main or self.allows(url):
                    await session.send("Fetch.continueRequest", request)
                else:
                    self.refused.append((page.main_frame, url))
                    await session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})

        session.on("Fetch.requestPaused", check_hop)
        await session.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})

    async def _route(self, page: Page, route: Route) -> None:
        request = route.request
        # A tab may close while its requests wait.
        with suppress(Error):
            if not request.is_navigation_request():
                return await route.continue_()
            try:
                frame = request.frame
            except Error:
                frame = None
            if frame and frame.page is page and (self.allows(request.url) or _embeds(frame, request.url)):
                return await route.continue_()
            if not self.allows(request.url):
                self.refused.append((frame if frame and frame.page is page else page.main_frame, request.url))
            # Any other reason would replace the page with an error page.
            await route.abort("aborted")


def _embeds(frame: Frame, url: str) -> bool:
    """A page may embed another site, such as a consent dialog, and that frame then stays on that site."""
    return frame.parent_frame is not None and (_site(frame.url) is None or same_origin(frame.url, url))


def _site(url: str) -> tuple[str, int | None] | None:
    try:
        # Browsers read a backslash as a slash, so `other\@own` goes to `other`.
        parts = urlsplit(url.replace("\\", "/"))
        if parts.scheme not in ("http", "https") or not parts.hostname:
            return None
        host = parts.hostname.encode("idna").decode().removeprefix("www.")
        return host, None if parts.port in (80, 443) else parts.port
    except ValueError:
        return None
