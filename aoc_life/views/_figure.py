"""The look that all pictures share, and figures that need no pyplot."""

import base64
import html
import io
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple, Protocol

import matplotlib.figure
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Patch
from PIL import Image

from aoc_life._host import has_a_reader
from aoc_life._text import printable

# The hues are Okabe and Ito's, which stay apart under every common colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, PALE_BLUE, PALE_ORANGE = "#cc79a7", "#56b4e9", "#cfe6f5", "#fbe3b0"
INK, GREY, GRID, PAPER = "#26323f", "#7c8794", "#dde2e8", "#ffffff"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, INK)

DPI = 100
_SHARPNESS = 2
_PAGE_WIDTH = 850  # a cell's output on a laptop
_GLYPH_WIDTH, _LINE_HEIGHT = 7.2, 21
_ABOVE, _BELOW, _BESIDE, _GAP = 28, 44, 52, 16  # the pixels around a panel


Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Parts(NamedTuple):
    """What a composed figure is made of."""

    caption: str
    boxes: Sequence[tuple[str, Box]]  # each column's titles and place
    colours: Mapping[str, str]
    size: tuple[float, ...]  # in inches, when the places were measured


class Figure(matplotlib.figure.Figure):
    """An ordinary figure that shows itself. Its text holds the `facts`, for nbval to compare."""

    def __init__(
        self, width: int, height: int, facts: str = "", layout: Any = "constrained"
    ) -> None:
        super().__init__(figsize=(width / DPI, height / DPI), dpi=DPI, layout=layout)
        FigureCanvasAgg(self)
        self._facts = facts
        self.parts: Parts | None = None

    def description(self) -> str:
        """The figure in words, for a reader who cannot see it."""
        if self.parts:
            words = [self.parts.caption, *(titles for titles, _ in self.parts.boxes)]
        else:
            words = [axes.get_title(side) for axes in self.axes for side in ("left", "center")]
        return "; ".join(" ".join(text.split()) for text in words if text) or self._facts

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        drawn = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # a name may be in any script
            self.savefig(
                drawn, format="png", dpi=DPI * _SHARPNESS, pil_kwargs={"compress_level": 0}
            )
        # A palette makes the stored notebooks a third of the size.
        picture = Image.open(drawn).convert("RGB")
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        return _png(picture), self.shown_as()

    def shown_as(self) -> dict[str, Any]:
        """In a narrow window the picture scrolls, since shrinking would make its text too small."""
        width = round(self.get_figwidth() * DPI)
        shown_as = {"width": width, "unconfined": True, "alt": self.description()}
        if parts := self._true_parts():  # for the website, which stacks them on a phone
            shown_as["parts"] = {
                "caption": parts.caption,
                "boxes": parts.boxes,
                "colours": parts.colours,
            }
        return shown_as

    def _true_parts(self) -> Parts | None:
        """The parts, if there are several columns and the figure has not been resized since."""
        parts = self.parts
        if parts and len(parts.boxes) > 1 and parts.size == tuple(self.get_size_inches()):
            return parts
        return None

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook's output, and its metadata."""
        png, shown_as = self._repr_png_()
        return {"image/png": png, "text/plain": repr(self)}, {"image/png": shown_as}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.bundle()
        if has_a_reader() and self._true_parts():
            data["text/html"] = self.as_html(data["image/png"])
        return data, metadata

    def as_html(self, png: bytes) -> str:
        """The figure's `png` with its columns cut apart, so that a narrow window stacks them."""
        picture = Image.open(io.BytesIO(png))
        parts = self._true_parts()
        if not parts:
            return _image_tag(picture, self.description())
        caption, boxes, colours, _ = parts
        images = "".join(_image_tag(picture.crop(_sharpened(box)), title) for title, box in boxes)
        key = " ".join(
            f'<span style="white-space: nowrap; margin-right: 12px"><span style="padding: 0 6px; '
            f'border: 1px solid {GREY}; background-color: {colour}"></span>'
            f"&nbsp;{as_text(name)}</span>"
            for name, colour in colours.items()
            if name.strip()
        )
        words = "<br>".join(map(as_text, caption.splitlines()))
        return f"<div>{words}</div><div>{images}</div><div>{key}</div>"

    def __repr__(self) -> str:
        return f"<Figure: {self._facts}>"


def _png(picture: Image.Image) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "png")
    return stream.getvalue()


def _sharpened(box: Box) -> Box:
    left, top, right, bottom = (edge * _SHARPNESS for edge in box)
    return left, top, right, bottom


def _image_tag(picture: Image.Image, description: str) -> str:
    width = ceil(picture.width / _SHARPNESS)  # some versions of matplotlib draw one pixel fewer
    return (
        f'<img alt="{html.escape(description)}" width="{width}" '
        f'style="display: inline; margin: 0; vertical-align: top" '
        f'src="data:image/png;base64,{base64.b64encode(_png(picture)).decode()}">'
    )


def as_text(words: str) -> str:
    """Words for an HTML output, where JupyterLab would take two dollar signs for a formula."""
    return html.escape(printable(words)).replace("$", "<span>$</span>")


class Panel(Protocol):
    """One picture, which can go into a figure or, much faster, to the browser."""

    @property
    def title(self) -> str: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def has_axes(self) -> bool: ...

    def facts(self) -> str: ...

    def draw(self, axes: Axes) -> object: ...

    def for_browser(self) -> dict[str, Any]: ...


def plain(text: object, longest: int = 200) -> str:
    """Text that matplotlib will not take for a formula."""
    short = printable(str(text))
    short = short if len(short) <= longest else short[: longest - 1] + "…"
    return short.replace("$", r"\$")


def short(number: float, _: object = None) -> str:
    """A number for a tick."""
    if abs(number) >= 1e12:
        return f"{number:.3g}".replace("e+", "e")
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(number) >= max(unit, 1e4):
            return f"{number / unit:g}{suffix}"
    return f"{number:g}"


def label(axes: Axes, title: str, x_label: str = "", y_label: str = "") -> None:
    axes.set_title(plain(title), fontsize=10.5, color=INK, loc="left")
    axes.set_xlabel(plain(x_label), fontsize=9, color=INK)
    axes.set_ylabel(plain(y_label), fontsize=9, color=INK)
    axes.tick_params(labelsize=8.5, color=GREY, labelcolor=INK)
    for spine in axes.spines.values():
        spine.set_color(GREY)


def label_chart(axes: Axes, title: str, x_label: str, y_label: str) -> None:
    label(axes, title, x_label, y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=GRID, linewidth=0.6)
    axes.set_axisbelow(True)


def _legend_shape(names: list[str], room: float) -> tuple[int, int]:
    """The rows and columns that a legend needs."""
    widths = [36 + _GLYPH_WIDTH * min(40, len(name)) for name in names if name.strip()]
    columns = len(widths) if sum(widths) <= room else int(room // max(widths))
    return -(-len(widths) // max(1, columns)), max(1, columns)


def add_legend(figure: Figure, colours: Mapping[str, str]) -> None:
    """A key under the whole figure, where it hides nothing."""
    names = [name for name in colours if name.strip()]
    if names:
        figure.legend(
            [Patch(facecolor=colours[name], edgecolor=GREY, linewidth=0.5) for name in names],
            [plain(name, 40) for name in names],
            loc="outside lower center" if figure.get_layout_engine() else "lower center",
            ncols=_legend_shape(names, figure.get_figwidth() * DPI)[1],
            frameon=False,
            fontsize=9,
            handlelength=1.1,
            columnspacing=1.3,
            borderaxespad=0.2,
        )


def width_of_each(count: int, widest: int) -> int:
    """How wide so many panels with axes may be, to fit side by side on the page."""
    return min(widest, _PAGE_WIDTH // count - _BESIDE - _GAP)


class _Place(NamedTuple):
    panel: Panel
    left: int
    bottom: int


def _stacked(column: Sequence[Panel], edge: int) -> tuple[list[_Place], int, int]:
    """The places of a column that begins at `edge`, and the right and the bottom of it all."""
    left = edge + _GAP // 2
    if any(panel.has_axes for panel in column):
        left += _BESIDE
    places = []
    bottom = 0
    for panel in column:
        bottom += _ABOVE + panel.size[1]
        places.append(_Place(panel, left, bottom))
        bottom += _BELOW if panel.has_axes else _GAP // 2
    return places, left + max(panel.size[0] for panel in column) + _GAP // 2, bottom


def _in_words(panel: Panel) -> str:
    return getattr(panel, "description", "") or panel.title


def compose(columns: Sequence[Sequence[Panel]], caption: str = "") -> Figure:
    """Panels side by side, and within a column one above the other, each at its exact size."""
    places: list[_Place] = []
    edges = [0]
    depth = 0
    for column in columns:
        stacked, right, bottom = _stacked(column, edges[-1])
        places += stacked
        edges.append(right)
        depth = max(depth, bottom)
    edges[-1] += _GAP // 2
    width = edges[-1]

    panels = [place.panel for place in places]
    colours = {name: ink for panel in panels for name, ink in getattr(panel, "key", {}).items()}
    wrapper = textwrap.TextWrapper(int(width / _GLYPH_WIDTH))
    rows = [row for line in caption.splitlines() for row in wrapper.wrap(plain(line, 300))]
    top = _LINE_HEIGHT * len(rows)
    height = top + depth + _LINE_HEIGHT * _legend_shape(list(colours), width)[0] + 6
    facts = " | ".join([*caption.splitlines(), *(panel.facts() for panel in panels)])

    figure = Figure(width, height, facts, layout="none")
    for panel, left, bottom in places:
        across, up = panel.size
        corner = left / width, (height - top - bottom) / height
        panel.draw(figure.add_axes((*corner, across / width, up / height)))
    figure.text(8 / width, 1 - 6 / height, "\n".join(rows), fontsize=10, color=INK, va="top")
    add_legend(figure, colours)
    titles = ["; ".join(map(_in_words, column)) for column in columns]
    boxes = [(left, top, right, top + depth) for left, right in pairwise(edges)]
    size = tuple(figure.get_size_inches())
    figure.parts = Parts(caption, list(zip(titles, boxes, strict=True)), colours, size)
    return figure
