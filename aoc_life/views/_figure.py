"""The look that all pictures share, and figures that need no pyplot."""

import io
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import matplotlib.figure
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Patch
from PIL import Image

from aoc_life._files import printable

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


class Figure(matplotlib.figure.Figure):
    """An ordinary figure that shows itself. Its text holds the `facts`, for nbval to compare."""

    def __init__(
        self, width: int, height: int, facts: str = "", layout: Any = "constrained"
    ) -> None:
        super().__init__(figsize=(width / DPI, height / DPI), dpi=DPI, layout=layout)
        FigureCanvasAgg(self)
        self._facts = facts

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        drawn, stream = io.BytesIO(), io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # a name may be in any script
            self.savefig(
                drawn, format="png", dpi=DPI * _SHARPNESS, pil_kwargs={"compress_level": 0}
            )
        # A palette makes the stored notebooks a third of the size.
        picture = Image.open(drawn).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            stream, "png"
        )
        return stream.getvalue(), {"width": round(self.get_figwidth() * DPI)}

    def __repr__(self) -> str:
        return f"<Figure: {self._facts}>"


class Panel(Protocol):
    """One picture, which can go into a figure or, much faster, to the browser."""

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


def compose(columns: Sequence[Sequence[Panel]], caption: str = "") -> Figure:
    """Panels side by side, and within a column one above the other, each at its exact size."""
    places, width, depth = [], _GAP // 2, 0
    for column in columns:
        left, bottom = width + _BESIDE * any(panel.has_axes for panel in column), 0
        for panel in column:
            places.append((panel, left, bottom + _ABOVE + panel.size[1]))
            bottom = places[-1][2] + (_BELOW if panel.has_axes else _GAP // 2)
        width, depth = left + max(panel.size[0] for panel in column) + _GAP, max(depth, bottom)
    panels = [panel for panel, _, _ in places]
    colours = {name: c for panel in panels for name, c in getattr(panel, "colours", {}).items()}
    wrapper = textwrap.TextWrapper(int(width / _GLYPH_WIDTH))
    rows = [row for line in caption.splitlines() for row in wrapper.wrap(plain(line, 300))]
    height = depth + _LINE_HEIGHT * (len(rows) + _legend_shape(list(colours), width)[0]) + 6
    facts = " | ".join([*caption.splitlines(), *(panel.facts() for panel in panels)])
    figure = Figure(width, height, facts, layout="none")
    for panel, left, bottom in places:
        box = left, height - bottom - _LINE_HEIGHT * len(rows), *panel.size
        panel.draw(
            figure.add_axes((box[0] / width, box[1] / height, box[2] / width, box[3] / height))
        )
    figure.text(8 / width, 1 - 6 / height, "\n".join(rows), fontsize=10, color=INK, va="top")
    add_legend(figure, colours)
    return figure
