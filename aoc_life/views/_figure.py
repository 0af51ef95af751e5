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

from aoc_life._files import printable

# The hues are Okabe and Ito's, which stay apart under every common colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, PALE_BLUE, PALE_ORANGE = "#cc79a7", "#56b4e9", "#cfe6f5", "#fbe3b0"
INK, GREY, GRID, PAPER = "#26323f", "#7c8794", "#dde2e8", "#ffffff"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, INK)

DPI = 100
_SHARPNESS = 1.5
_GLYPH_WIDTH = 7.5


class Figure(matplotlib.figure.Figure):
    """An ordinary figure that shows itself. Its text holds the `facts`, for nbval to compare."""

    def __init__(self, width: float = 760, height: float = 340, facts: str = "") -> None:
        super().__init__(figsize=(width / DPI, height / DPI), dpi=DPI, layout="constrained")
        FigureCanvasAgg(self)
        self._facts = facts

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        stream = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # a name may be in any script
            self.savefig(stream, format="png", dpi=DPI * _SHARPNESS, metadata={"Software": None})
        return stream.getvalue(), {"width": round(self.get_figwidth() * DPI)}

    def __repr__(self) -> str:
        return f"<Figure: {self._facts}>"


class Panel(Protocol):
    """One picture, which can go into a figure or, much faster, to the browser."""

    @property
    def size(self) -> tuple[int, int]: ...

    def facts(self) -> str: ...

    def draw(self, axes: Axes) -> object: ...

    def for_browser(self) -> dict[str, Any]: ...


def plain(text: object, longest: int = 200) -> str:
    """Text that matplotlib will not take for a formula."""
    short = printable(str(text))
    short = short if len(short) <= longest else short[: longest - 1] + "…"
    return short.replace("$", r"\$")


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


def add_legend(figure: Figure, colours: Mapping[str, str]) -> None:
    """A key under the whole figure, where it hides nothing."""
    named = {plain(name, 40): colour for name, colour in colours.items() if name}
    patches = [Patch(facecolor=colour, edgecolor=GREY, linewidth=0.5) for colour in named.values()]
    if named:
        widths = [50 + _GLYPH_WIDTH * len(name) for name in named]
        room = figure.get_figwidth() * DPI
        columns = len(named) if sum(widths) <= room else max(1, int(room // max(widths)))
        options = {"frameon": False, "fontsize": 9, "handlelength": 1.1, "columnspacing": 1.3}
        figure.legend(patches, named, loc="outside lower center", ncols=columns, **options)


def compose(columns: Sequence[Sequence[Panel]], caption: str = "") -> Figure:
    """Panels side by side, and within a column one above the other."""
    widths = [max(panel.size[0] for panel in column) + 60 for column in columns]
    height = max(sum(panel.size[1] + 70 for panel in column) for column in columns)
    panels = [panel for column in columns for panel in column]
    colours = {name: c for panel in panels for name, c in getattr(panel, "colours", {}).items()}
    rows = textwrap.wrap(plain(caption, 400), int(sum(widths) / _GLYPH_WIDTH))
    facts = " | ".join(filter(None, [caption, *(panel.facts() for panel in panels)]))
    figure = Figure(sum(widths), height + 20 * len(rows) + 30 * bool(colours), facts)
    grid = figure.add_gridspec(1, len(columns), width_ratios=widths)
    for place, column in enumerate(columns):
        heights = [panel.size[1] for panel in column]
        cells = grid[place].subgridspec(len(column), 1, height_ratios=heights)
        for row, panel in enumerate(column):
            panel.draw(figure.add_subplot(cells[row]))
    if rows:
        figure.suptitle("\n".join(rows), fontsize=10, color=INK, x=0.01, ha="left")
    add_legend(figure, colours)
    return figure
