"""What every live panel shares: a worker, a line for news and errors, and a clean end."""

import atexit
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, display
from markupsafe import Markup

from steerbook.cockpit.worker import Job, Worker
from steerbook.records.files import file_name, write_atomically
from steerbook.records.shards import digest
from steerbook.views import panels
from steerbook.views.palette import with_palette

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
        self._show_busy(False)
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


class Playback(Panel):
    """A panel of numbered frames that can be scrubbed, stepped, played and exported. `unit` names a frame."""

    def __init__(self, unit: str) -> None:
        super().__init__()
        self.play = button("Play", self._toggle, icon="play", button_style="primary")
        self.step = button("Step", self._step, icon="step-forward")
        self.speed = dropdown("", [(f"{each}×", each) for each in panels.SPEEDS], 60, value=1)  # noqa: RUF001
        self.scrubber = widgets.IntSlider(description=unit, max=0, layout={"flex": "1", "min_width": "160px"})
        self.export = button("Export HTML", lambda: self.do("export", self._export), icon="download")
        self.board = widgets.HTML()
        self.scrubber.observe(lambda _: self._scrub(), "value")

    def _frame(self, at: int) -> str:
        raise NotImplementedError

    def _write(self) -> Path:
        """Exports all frames, and gives the path to tell the user."""
        raise NotImplementedError

    @property
    def _at_end(self) -> bool:
        return bool(self.scrubber.value == self.scrubber.max)

    def _forward(self) -> None:
        self._show(self.scrubber.value + 1)

    def _rewind(self) -> None:
        self._show(0)

    def _show(self, at: int | None = None, last: int | None = None) -> None:
        with self.quietly():
            if last is not None:
                self.scrubber.max = last
            if at is not None:
                self.scrubber.value = at
        self.board.value = self._frame(self.scrubber.value)

    def _scrub(self) -> None:
        if self.by_user:
            self._pause()
            self.do("show", self._show)

    def _step(self) -> None:
        self._pause()
        self.do("step", self._forward, replace=False)

    def _toggle(self) -> None:
        if self.play.description == "Pause":
            return self._pause()
        self.play.description, self.play.icon = "Pause", "pause"
        self.do("play", lambda: self._rewind() if self._at_end else None)
        self.do("play", self._advance, replace=False)

    def _advance(self) -> bool:
        if not self._at_end:
            self.worker.check(panels.SECONDS_A_STEP / self.speed.value)
            self._forward()
        if self._at_end:
            self._pause()
        return True

    def _pause(self) -> None:
        self.worker.cancel("play")
        self.play.description, self.play.icon = "Play", "play"

    def _report(self, error: BaseException) -> None:
        self._pause()
        super()._report(error)

    def _export(self) -> None:
        self.say(f"Wrote {self._write()}, which plays offline in any browser.")


def write_page(folder: Path, name: str, page: str) -> Path:
    """Named by its content too, an exported page replaces no other."""
    write_atomically(path := folder / f"{file_name(name)}-{digest(page)[:6]}.html", page)
    return path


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


def still(frame: Markup, small: bool = False) -> Image | HTML:
    """Panels as a picture, which GitHub also shows. With no browser to take it, as plain HTML.

    `small` rounds the colours, which suits panels without screenshots.
    """
    # Imported here, so that a live replay opens without Playwright.
    from steerbook.browser.driver import Browser, find_browser

    if find_browser() is None:
        return HTML(
            Markup('<style>{}</style><div class="sb mathjax_ignore">{}</div>').format(panels.STYLE, frame)
        )
    with Browser() as browser:
        picture = browser.photograph(panels.document("", [frame]), STILL_WIDTH)
    return Image(with_palette(picture) if small else picture)
