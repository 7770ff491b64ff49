"""The storefront: serves each task's page on loopback and keeps a cart for every visit."""

import secrets
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path
from typing import Literal, Self
from urllib.parse import parse_qsl

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from steerbook.browser.forms import FormSheet, box_value
from steerbook.browser.tasks import Offer, Page, Task
from steerbook.records.serving import PageServer, QuietHandler, serving

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class ShopState:
    """What a visitor has done so far. It is for verifiers and the scripted player, never for the agent."""

    cart: tuple[str, ...] = ()
    discount: str = ""
    code_refused: bool = False
    upsell: Literal["unseen", "open", "taken", "declined"] = "unseen"
    query: str = ""
    inert_clicks: int = 0
    sent: tuple[tuple[str, ...], ...] = ()
    """The form's values at each sending, in the page's order."""

    @property
    def upsell_taken(self) -> bool:
        return self.upsell == "taken"


@dataclass(eq=False)
class Visit:
    """One independent go at a task. `state` is replaced on every change, so an old one stays as it was."""

    task: Task
    url: str
    state: ShopState = ShopState()


class Shop:
    """The web server, for use in a `with` block."""

    def __init__(self) -> None:
        self._server: _Server | None = None
        self._open = ExitStack()

    def __enter__(self) -> Self:
        self._server = _Server()
        self._open.enter_context(serving(self._server))
        return self

    def __exit__(self, *exception: object) -> None:
        self._server = None
        self._open.close()

    def visit(self, task: Task) -> Visit:
        if self._server is None:
            raise RuntimeError("The shop is not open. Use it inside `with Shop() as shop:`.")
        # An address that cannot be guessed keeps one agent out of another's cart.
        path = f"/{secrets.token_hex(8)}/"
        visit = self._server.visits[path] = Visit(task, f"http://127.0.0.1:{self._server.server_port}{path}")
        return visit


def matches(query: str, name: str) -> bool:
    """Whether a search for `query` finds the product."""
    return bool(query.strip()) and query.strip().casefold() in name.casefold()


def _shelf(page: Page, query: str) -> list[Offer]:
    if not query and page.catalogue != "hidden":
        return list(page.products)
    return [product for product in page.products if matches(query, product.name)]


def _render(page: Page, state: ShopState) -> str:
    return _TEMPLATES.get_template("shop.html").render(
        page=page, state=state, shelf=_shelf(page, state.query), cart=Counter(state.cart)
    )


def _answers(sheet: FormSheet, form: dict[str, str]) -> tuple[str, ...]:
    # A browser leaves out an unticked box and an untouched menu.
    values = [form.get(f"answer{place}", "").strip() for place in range(len(sheet.fields))]
    return tuple(
        box_value(bool(value)) if field.role == "checkbox" else value
        for field, value in zip(sheet.fields, values, strict=True)
    )


def _advance(page: Page, state: ShopState, form: dict[str, str]) -> ShopState:
    if page.form and "send" in form:
        return replace(state, sent=(*state.sent, _answers(page.form, form)))
    if page.upsell and state.upsell == "open":
        if form.get("upsell") == "take":
            return replace(state, cart=(*state.cart, page.upsell.name), upsell="taken")
        return replace(state, upsell="declined") if form.get("upsell") == "decline" else state
    for_sale = [offer.name for offer in (*page.products, page.banner) if offer]
    for_sale += [extra.adds for extra in page.extras if extra.adds]
    if form.get("add") in for_sale:
        upsell = "open" if page.upsell and state.upsell == "unseen" else state.upsell
        return replace(state, cart=(*state.cart, form["add"]), upsell=upsell)
    if "query" in form:
        return replace(state, query=form["query"].strip())
    if page.code and form.get("code", "").strip():
        if form["code"].strip().casefold() == page.code.casefold():
            return replace(state, discount=page.code, code_refused=False)
        return replace(state, code_refused=True)
    if "inert" in form:
        return replace(state, inert_clicks=state.inert_clicks + 1)
    return state


class _Server(PageServer):
    def __init__(self) -> None:
        super().__init__(_Handler)
        self.visits: dict[str, Visit] = {}


class _Handler(QuietHandler):
    server: _Server

    def do_GET(self) -> None:
        if visit := self._visit():
            body = _render(visit.task.page, visit.state).encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self) -> None:
        if visit := self._visit():
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
            visit.state = _advance(
                visit.task.page, visit.state, dict(parse_qsl(body, keep_blank_values=True))
            )
            self.send_response(HTTPStatus.SEE_OTHER)
            self.send_header("Location", visit.url)
            self.send_header("Content-Length", "0")
            self.end_headers()

    def _visit(self) -> Visit | None:
        visit = self.server.visits.get(self.path.partition("?")[0])
        if visit is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        return visit
