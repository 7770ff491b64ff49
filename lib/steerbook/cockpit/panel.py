"""What every live panel shares: a worker, a line for news and errors, and a clean end."""

import atexit
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, ClassVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, display
from markupsafe import Markup

from steerbook.cockpit.worker import Job, Worker
from steerbook.views import panels

STILL_WIDTH = 1000


class Panel:
    """Only the worker's thread draws, or touches the study. A new panel closes the last of its kind."""

    _open: ClassVar[dict[type, "Panel"]] = {}

    def __init__(self) -> None:
        if earlier := self._open.get(type(self)):
            earlier.close()
        self._open[type(self)] = self
        self.message, self._working = widgets.HTML(), widgets.HTML()
        self.status = box("sb-controls sb-status", self._working, self.message)
        self.root = box("sb tex2jax_ignore mathjax_ignore")
        self.resources = ExitStack()
        self.worker = Worker(self._report, self._show_busy)
        self._quiet: int | None = None
        atexit.register(self.close)

    def lay_out(self, *rows: widgets.Widget) -> None:
        self.root.children = [widgets.HTML(Markup("<style>{}</style>").format(panels.STYLE)), *rows]

    @property
    def by_user(self) -> bool:
        return self._quiet != threading.get_ident()

    def do(self, key: str, job: Job, replace: bool = True) -> None:
        """For what the user just did, which also clears the last message."""
        if self.by_user:
            self.message.value = ""
            self.worker.submit(key, job, replace)

    def on_change(self, widget: widgets.Widget, key: str, job: Job) -> None:
        widget.observe(lambda _: self.do(key, job), "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Controls that this thread sets inside the block start no job."""
        self._quiet = threading.get_ident()
        try:
            yield
        finally:
            self._quiet = None

    def say(self, text: str) -> None:
        self.message.value = Markup('<div class="sb-text">{}</div>').format(text)

    def close(self) -> None:
        """Ends the thread and the browser."""
        atexit.unregister(self.close)
        if self._open.get(type(self)) is self:
            del self._open[type(self)]
        with self.resources:
            self.worker.close()
        shown, self.root.children = (
            self.root.children,
            [widgets.Label("Closed. Run the cell to open it again.")],
        )
        for each in shown:
            discard(each)

    def _ipython_display_(self) -> None:
        display(self.root)

    def _report(self, error: BaseException) -> None:
        text = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        self.message.value = Markup('<div class="sb-error sb-text" role="alert">{}</div>').format(text)

    def _show_busy(self, busy: bool) -> None:
        self._working.value = (
            f'<span class="sb-note sb-state">{"◌ working" if busy else "● ready"}</span>&emsp;'
        )


def box(classes: str, *children: widgets.Widget) -> widgets.VBox:
    return widgets.VBox(children, _dom_classes=classes.split())


def button(text: str, click: Callable[[], object], **options: Any) -> widgets.Button:
    made = widgets.Button(description=text, **options)
    made.on_click(lambda _: click())
    return made


def dropdown(text: str, options: Any, width: int, **more: Any) -> widgets.Dropdown:
    return widgets.Dropdown(description=text, options=options, layout={"width": f"{width}px"}, **more)


def on_enter(field: widgets.Text, press: Callable[[], object]) -> None:
    field.on_msg(lambda _field, content, _buffers: content.get("event") == "submit" and press())


def discard(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget alive until it is closed."""
    for each in [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]:
        if each:
            discard(each)
    widget.close()


def attended() -> bool:
    """Whether a person is there to move controls. papermill and nbval tell the kernel otherwise."""
    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent()["content"].get("allow_stdin"))


def still(frame: Markup) -> Image | HTML:
    """Panels as a picture, which GitHub also shows. With no browser to take it, as plain HTML."""
    # Imported here, so that a live replay opens without Playwright.
    from steerbook.browser.driver import Browser, find_browser

    if find_browser() is None:
        return HTML(
            Markup('<style>{}</style><div class="sb mathjax_ignore">{}</div>').format(panels.STYLE, frame)
        )
    with Browser() as browser:
        return Image(browser.photograph(panels.document("", [frame]), STILL_WIDTH))
