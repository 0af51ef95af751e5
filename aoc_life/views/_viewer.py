"""What every interactive view shares: controls, pictures, play, errors and a still for the page."""

import html
import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from aoc_life._errors import InputError, LimitError, naming
from aoc_life._files import printable
from aoc_life.views._board import Board
from aoc_life.views._figure import Panel, compose

Action = Callable[[], object] | None
Scene = tuple[str, Sequence[Sequence[Panel]]]  # a caption, and columns of panels

_WHOLE_LABEL = {"description_width": "initial"}
_SAVED = Path("saved")


class Picture(anywidget.AnyWidget):
    """A panel in the browser. Clicks and drags come back as fractions of its image."""

    _esm = Path(__file__).with_name("_picture.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("_picture.css").read_text(encoding="utf-8")
    panel = traitlets.Dict().tag(sync=True)
    clickable = traitlets.Bool(False).tag(sync=True)

    shown: Panel | None = None

    def show(self, panel: Panel) -> None:
        if panel is not self.shown:
            self.shown, self.panel = panel, panel.for_browser()


def row(*children: Any) -> Any:
    return widgets.HBox(children, _dom_classes=["aoc-row"])


def unused_path(stem: str, suffix: str) -> Path:
    """A name in the folder `saved` that nothing has yet."""
    try:
        _SAVED.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"the folder {_SAVED} cannot be made: {error.strerror}") from None
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return _SAVED / (
        next(name for name in stems if not any(_SAVED.glob(f"{name}{suffix}*"))) + suffix
    )


class Viewer(widgets.VBox):  # type: ignore[misc]
    """Controls above a scene. A subclass makes its controls, and says what the scene is now.

    Each use of a control runs its action and then draws once. An error pauses play, and shows.
    """

    # A subclass may define these as methods, which get a row and a column of the first panel.
    _click: Any = None
    _drag: Any = None

    def __init__(self) -> None:
        super().__init__(_dom_classes=["aoc-viewer"])
        self._lock, self._busy = threading.RLock(), False  # callbacks may come on another thread
        self._message = widgets.HTML()
        self._caption = widgets.HTML(_dom_classes=["aoc-caption"])
        self._pictures: list[Picture] = []
        self._play = widgets.Play(0, min=-1, max=10**9, interval=80, show_repeat=False)
        self._play.observe(self._on_tick, "value")
        self._play.observe(
            lambda change: self._do(self._starting) if change.new else None, "playing"
        )
        # Play would go on ticking in a cell that has been run again, or a notebook that is closed.
        self._view_count = 0
        self.observe(lambda change: None if change.new else self._pause(), "_view_count")

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _lay_out(self, *above: Any, below: Iterable[Any] = ()) -> None:
        """Finish building. The message goes wherever `above` has it, or else under the scene."""
        caption, columns = self._scene()
        stacks = [widgets.VBox([Picture() for _ in column]) for column in columns]
        self._pictures = [picture for stack in stacks for picture in stack.children]
        self._pictures[0].clickable = self._click is not None
        self._pictures[0].on_msg(self._on_pointer)
        self._draw((caption, columns))
        message = [] if self._message in above else [self._message]
        scene = widgets.HBox(stacks, _dom_classes=["aoc-columns"])
        self.children = [*above, self._caption, scene, *message, *below]

    def _draw(self, scene: Scene) -> None:
        caption, columns = scene
        self._caption.value = _as_html(caption)
        panels = (panel for column in columns for panel in column)
        for picture, panel in zip(self._pictures, panels, strict=True):
            picture.show(panel)

    def _do(self, action: Action) -> None:
        with self._lock:
            if self._busy or not self._pictures:  # an action is moving controls itself
                return
            self._busy = True
            try:
                self._say("")
                if action:
                    action()
                self._draw(self._scene())
            except (Exception, KeyboardInterrupt) as error:
                self._pause()
                is_expected = isinstance(error, InputError | LimitError)
                self._say(str(error) if is_expected else f"Stopped by {error!r}", "aoc-error")
            finally:
                self._busy = False

    def _say(self, text: str, kind: str = "aoc-notice") -> None:
        self._message.value = text and f'<div class="{kind}" role="status">{_as_html(text)}</div>'

    def _save_as(self, stem: str, suffix: str, write: Callable[[Path], object]) -> None:
        path = unused_path(stem, suffix)
        write(path)
        self._say(f"Saved {path}")

    def _watch(self, control: Any, action: Action = None) -> Any:
        control.observe(lambda _: self._do(action), "value")
        return control

    def _slider(
        self, name: str, value: int, least: int, most: int, action: Action = None, width: int = 520
    ) -> Any:
        style, layout = {"description_width": "74px"}, {"width": f"{width}px", "max_width": "98%"}
        slider = widgets.IntSlider(value, least, most, description=name, style=style, layout=layout)
        return self._watch(slider, action)

    def _field(self, kind: Any, name: str, action: Action, width: int = 0, **traits: Any) -> Any:
        layout = {"width": f"{width}px" if width else "max-content"}
        field = kind(description=name, style=_WHOLE_LABEL, layout=layout, **traits)
        return self._watch(field, action)

    def _button(self, name: str, action: Action) -> Any:
        button = widgets.Button(description=name, layout={"width": "max-content"})
        button.on_click(lambda _: self._do(action))
        return button

    def _upload(self, take: Callable[[bytes, str], object]) -> Any:
        """A button that hands a file's contents and name to `take`."""
        button = widgets.FileUpload(description="Upload a file", layout={"width": "max-content"})

        def receive() -> None:
            files, button.value = button.value, ()  # so that the same file can come again
            for file in files:
                with naming(file["name"]):
                    take(bytes(file["content"]), file["name"])

        return self._watch(button, receive)

    def _inbox(self, take: Callable[[str | bytes], object], text: str) -> list[Any]:
        """Rows in which to paste or upload an input. The reader's text is never changed."""
        box = widgets.Textarea(
            text, rows=min(12, max(5, text.count("\n") + 2)), layout={"width": "98%"}
        )
        pasted = self._button("Use this text", lambda: take(box.value))
        return [box, row(pasted, self._upload(lambda data, _: take(data))), self._message]

    def _pause(self) -> None:
        self._play.playing = False

    def _on_tick(self, change: Any) -> None:
        """Ticks get skipped under load, so Play's value only tells a tick from its stop button."""
        self._do(self._stop if change.new == self._play.min else self._tick)

    def _stop(self) -> None:
        self._play.value = 0  # off its minimum, or the next press would change nothing
        self._stopped()

    def _tick(self) -> None:
        """Move on by one frame."""

    def _starting(self) -> None:
        """Play has been pressed."""

    def _stopped(self) -> None:
        """Play's stop button has been pressed."""

    def _on_pointer(self, picture: Picture, point: dict[str, Any], _: object) -> None:
        if isinstance(picture.shown, Board):
            cell = picture.shown.cell_at(point["across"], point["down"])
            act = self._drag if point["dragging"] else self._click
            if act:
                self._do(lambda: act(*cell))
        picture.send("ready")

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a picture and its facts for a notebook that is only being read."""
        with self._lock:
            caption, columns = self._scene()
        still = compose(columns, caption)
        png, shown_as = still._repr_png_()
        bundle = super()._repr_mimebundle_(**options) | {
            "image/png": png,
            "text/plain": repr(still),
        }
        return bundle, {"image/png": shown_as}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Timeline(Viewer):
    """A viewer whose Play moves a slider."""

    def __init__(self, name: str, last: int, at: int = 0) -> None:
        super().__init__()
        self._time = self._slider(name, at, 0, last, width=620)
        self._transport = row(self._play, self._time)

    def _starting(self) -> None:
        if self._time.value == self._time.max:
            self._time.value = 0

    def _stopped(self) -> None:
        self._time.value = 0

    def _tick(self) -> None:
        self._time.value += 1 + self._time.max // 400
        if self._time.value == self._time.max:
            self._pause()


def _as_html(text: str) -> str:
    return "<br>".join(html.escape(printable(line)) for line in text.splitlines())
