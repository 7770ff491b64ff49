"""Turns any live page into the few lines of text that the agent reads."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

READER_SCRIPT = Path(__file__).with_name("reader.js").read_text(encoding="utf-8")

PAGE_CHARACTERS = 4000
PASSAGE_CHARACTERS = 400
LABEL_CHARACTERS = 80
MAX_OPTIONS = 20
# Scrolling by less than a screen keeps a line that straddles the edge readable.
SCROLL_SHARE = 0.85


@dataclass(frozen=True)
class Element:
    """A control. `label` is unique on the page, whatever its case; `href` is on the task's site."""

    label: str
    role: Literal["button", "link", "field", "select", "checkbox"]
    enabled: bool = True
    value: str = ""
    options: tuple[str, ...] = ()
    href: str = ""
    in_form: bool = False
    index: int = 0
    frames: tuple[int, ...] = ()
    """The way to its iframe, as an index in each frame around it."""
    box: tuple[float, ...] = field(default=(), compare=False)
    """Left, top, width and height on the screenshot, in pixels."""


@dataclass(frozen=True)
class Observation:
    """One look at a page. While a modal dialog is open, text and elements are the dialog's alone."""

    url: str
    title: str
    text: str
    elements: tuple[Element, ...]
    modal: bool = False
    pixels_above: int = 0
    pixels_below: int = 0
    scroll_step: int = 0
    screenshot: bytes | None = field(default=None, repr=False)
    error: str | None = None
    scroll_frames: tuple[int, ...] = ()
    probed: Any = field(default=None, repr=False)
    """What the task's own probe found. It is for the verdict, never for the agent."""

    def find(self, label: str) -> Element | None:
        wanted = plain(label).casefold()
        return next((element for element in self.elements if element.label.casefold() == wanted), None)


def plain(text: str) -> str:
    """One line without square brackets, so that a page's words cannot pass for a control."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())


def label_for(name: str) -> str:
    """The label under which a control with this accessible name appears, unless it is a repeat."""
    return _shorten(name, LABEL_CHARACTERS)


def same_origin(url: str, other: str) -> bool:
    return urlsplit(url)[:2] == urlsplit(other)[:2]


def compose(reading: dict[str, Any], on_site: Callable[[str], bool]) -> Observation:
    """Builds the observation from what READER_SCRIPT returned. Links off the site become plain words."""
    elements: dict[str, Element] = {}
    lines: list[str] = []
    room = PAGE_CHARACTERS
    scroll = reading["scroll"]
    scroll_step = scroll["height"] * SCROLL_SHARE
    for line in reading["lines"]:
        words = []
        for part in line["parts"]:
            if room <= 0:
                break
            if isinstance(part, str):
                words.append(_shorten(part, PASSAGE_CHARACTERS))
            elif part["href"] and not on_site(part["href"]):
                words.append(label_for(part["name"]))
            else:
                element = _element(part, elements, reading["url"])
                elements[element.label.casefold()] = element
                words.append(_show(element))
            room -= len(words[-1]) + 1
        if any(words):
            lines.append(" ".join(filter(None, words)))
        if room <= 0:
            # The next scroll must not jump over what was cut.
            scroll_step = min(scroll_step, max(line["top"], scroll_step / 4))
            break
    return Observation(
        url=reading["url"],
        title=_shorten(reading["title"], PASSAGE_CHARACTERS),
        text="\n".join(lines),
        elements=tuple(elements.values()),
        modal=reading["modal"],
        pixels_above=max(0, int(scroll["above"])),
        pixels_below=max(0, int(scroll["below"])),
        scroll_step=int(scroll_step),
        scroll_frames=tuple(scroll["frames"]),
    )


def _shorten(text: str, limit: int) -> str:
    text = plain(text)
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def _element(control: dict[str, Any], earlier: dict[str, Element], page_url: str) -> Element:
    label = name = label_for(control["name"]) or control["role"]
    repeat = 1
    while label.casefold() in earlier:
        repeat += 1
        label = f"{name} ({repeat})"
    href = control["href"]
    if same_origin(href, page_url):
        href = urlsplit(href)._replace(scheme="", netloc="").geturl()
    return Element(
        label=label,
        role=control["role"],
        enabled=control["enabled"],
        value=control["value"],
        options=tuple(control["options"][:MAX_OPTIONS]),
        href=href,
        in_form=control["inForm"],
        index=control["index"],
        frames=tuple(control["frames"]),
        box=tuple(control["box"]),
    )


def _show(element: Element) -> str:
    if not element.enabled:
        return f"{element.label} (disabled)"
    value = _shorten(element.value, LABEL_CHARACTERS)
    notes = {"field": f' (text field: "{value}")', "select": f' (menu: "{value}")', "checkbox": f" ({value})"}
    return f"[{element.label}]{notes.get(element.role, '')}"
