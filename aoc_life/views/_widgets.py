"""The widgets that viewers are made of. Whatever differs in ipywidgets 7 is dealt with here."""

import html
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from aoc_life._progress import reporting_to
from aoc_life._text import printable
from aoc_life.views._figure import Panel

IS_VERSION_7 = widgets.__version__.startswith("7.")
PLAYING = "_playing" if IS_VERSION_7 else "playing"

_SECONDS_BEFORE_A_SIGN = 0.4
_SECONDS_BEFORE_A_SIGN_IN_PLAY = 2.0  # or slow play would flash with every frame


def _text_of(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Picture(anywidget.AnyWidget):
    """A panel in the browser. Gestures come back as messages, in fractions of its image."""

    _esm = _text_of("_panel.js") + _text_of("_picture.js")
    _css = _text_of("_picture.css")
    panel = traitlets.Dict().tag(sync=True)
    clickable = traitlets.Bool(False).tag(sync=True)
    draggable = traitlets.Bool(False).tag(sync=True)
    movable = traitlets.Bool(False).tag(sync=True)

    shown: Panel | None = None

    def show(self, panel: Panel) -> None:
        if panel is not self.shown:
            self.panel = panel.for_browser()
            self.shown = panel


class Message(widgets.HTML):  # type: ignore[misc]
    """A notice or an error, which takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["aoc-message"])

    def show(self, text: str, kind: str = "aoc-notice") -> None:
        self.value = text and f'<div class="{kind}" role="status">{as_html(text)}</div>'


class Row(widgets.HBox):  # type: ignore[misc]
    """Controls side by side, and under them whatever one of them has to say."""

    def message(self) -> Message:
        for child in self.children:
            if isinstance(child, Message):
                return child
        message = Message()
        self.children += (message,)
        return message


def row(*children: Any) -> Any:
    return Row(children, _dom_classes=["aoc-row"])


class WorkSign(widgets.HTML):  # type: ignore[misc]
    """Says that work is going on, and how far it is, but only if it takes a while."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["aoc-work"])

    def _show(self, progress: str = "") -> None:
        self.value = f'<div class="aoc-working" role="status">Working…\n{as_html(progress)}</div>'

    def _appear(self) -> None:
        if not self.value:  # or it would wipe a bar
            self._show()

    @contextmanager
    def during(self, is_tick: bool = False) -> Iterator[None]:
        wait = _SECONDS_BEFORE_A_SIGN_IN_PLAY if is_tick else _SECONDS_BEFORE_A_SIGN
        timer = threading.Timer(wait, self._appear)
        try:
            timer.start()
            with reporting_to(self._show):
                yield
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
            self.value = ""


def on_upload(button: Any, receive: Callable[[bytes, str], object]) -> None:
    """Hand on each file's contents and name, even if the same file comes twice."""

    def arrived(_: object) -> None:
        if IS_VERSION_7:
            files = [{"name": name, **file} for name, file in button.value.items()]
        else:
            files = button.value
            button.value = ()
        for file in files:
            receive(bytes(file["content"]), file["name"])

    button.observe(arrived, "_counter" if IS_VERSION_7 else "value")


def as_html(text: str) -> str:
    return "<br>".join(html.escape(printable(line)) for line in text.splitlines())
