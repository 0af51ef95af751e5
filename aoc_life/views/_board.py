"""A grid of coloured cells, drawn as a palette image, which costs far less than a figure."""

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from PIL import Image, ImageColor, ImageDraw

from aoc_life._plumbing.jit import Array
from aoc_life.views._style import GRID, INK, PAPER, label, short, ticks

Cell = tuple[int, int]  # a row and a column
Room = tuple[int, int]  # a picture's greatest width and height, in pixels

SQUARE = 1, 1
_MOST_TICKS = 7
_MOST_PAINTED = 480  # cells across
_PIXELS_OF_A_DIGIT = 7
_PIXELS_BESIDE = 4
_DARK = 140
_PIXELS_FOR_GRID_LINES = 7
_DOT = np.argwhere([[0, 1, 1, 1, 0], *[[1, 1, 1, 1, 1]] * 3, [0, 1, 1, 1, 0]]) - 2
_SMALL_DOT = np.argwhere(np.ones((3, 3))) - 1
_PIXELS_OF_A_DOT = 5
_DOTS_IN_A_CROWD = 1500  # more full dots than this would hide the ground


class Window(NamedTuple):
    """A rectangle of the plane."""

    top: int
    left: int
    height: int
    width: int

    @classmethod
    def around(cls, cells: Array, margin: int = 1, room: Room | None = None) -> "Window":
        """The least window round these `cells`. The other arguments are as for `enclosing`."""
        corners = (cells.min(axis=0), cells.max(axis=0)) if len(cells) else ()
        return enclosing([cls(int(top), int(left), 1, 1) for top, left in corners], margin, room)

    def holds(self, cells: Array) -> Array:
        rows, columns = cells[:, 0] - self.top, cells[:, 1] - self.left
        inside: Array = (rows >= 0) & (rows < self.height) & (columns >= 0) & (columns < self.width)
        return inside

    def paint(self, *layers: Array) -> Array:
        """1 for the cells of the first layer, 2 for the next. In a wide window cells merge."""
        merged = -(-max(self.height, self.width) // _MOST_PAINTED)
        picture = np.zeros((-(-self.height // merged), -(-self.width // merged)), np.uint8)
        for colour, cells in enumerate(layers, start=1):
            rows, columns = ((cells[self.holds(cells)] - (self.top, self.left)) // merged).T
            picture[rows, columns] = colour
        return picture


def enclosing(windows: Iterable[Window], margin: int = 0, room: Room | None = None) -> Window:
    """The least window round these and a `margin`, widened to the shape of a `room` if given."""
    filled = [window for window in windows if window.height and window.width]
    filled = filled or [Window(0, 0, 1, 1)]
    top = min(window.top for window in filled) - margin
    left = min(window.left for window in filled) - margin
    bottom = max(window.top + window.height for window in filled) + margin
    right = max(window.left + window.width for window in filled) + margin
    height, width = bottom - top, right - left
    if room:
        across, down = room
        height, width = max(height, width * down // across), max(width, height * across // down)
    return Window((top + bottom - height) // 2, (left + right - width) // 2, height, width)


class Outline(NamedTuple):
    """A line through (row, column) points. A cell's middle is at its whole coordinates."""

    points: Sequence[tuple[float, float]]
    colour: str
    width: int = 2

    @classmethod
    def box(cls, window: Window, colour: str, width: int = 2) -> "Outline":
        top, left = window.top - 0.5, window.left - 0.5
        bottom, right = top + window.height, left + window.width
        corners = [(top, left), (top, right), (bottom, right), (bottom, left), (top, left)]
        return cls(corners, colour, width)


def cells_between(start: Cell, end: Cell) -> list[Cell]:
    """A straight line of cells from `start` to `end`, each touching the last."""
    down, right = end[0] - start[0], end[1] - start[1]
    length = max(1, abs(down), abs(right))
    return [
        (start[0] + round(down * step / length), start[1] + round(right * step / length))
        for step in range(length + 1)
    ]


@dataclass(frozen=True, eq=False)
class Board:
    """`cells` index the `colours`. Outlines may use further ones, which then join the legend."""

    cells: Array
    colours: Mapping[str, str]
    title: str
    window: Window
    room: Room = (480, 400)
    outlines: Sequence[Outline] = ()
    notes: Mapping[Cell, object] = field(default_factory=dict)  # in figures only
    axis_names: tuple[str, str] = ("column", "row")
    upward: bool = False
    description: str = ""  # for a reader who cannot see it, if the title says too little
    dots: Array | Sequence[Cell] = ()  # places in `cells` that must be seen, however small a cell

    @property
    def size(self) -> tuple[int, int]:
        _, _, height, width = self.window
        scale = min(self.room[0] / width, self.room[1] / height)
        return max(8, round(width * scale)), max(8, round(height * scale))

    @property
    def key(self) -> Mapping[str, str]:
        """What this adds to the legend under a whole figure."""
        return self.colours

    @property
    def has_axes(self) -> bool:
        return any(self.axis_names)

    def cell_at(self, across: float, down: float) -> Cell:
        """The (row, column) under a point, given as fractions of the picture."""
        top, left, height, width = self.window
        row = min(height - 1, int(down * height))
        row = height - 1 - row if self.upward else row
        return top + row, left + min(width - 1, int(across * width))

    def image(self, full_size: bool = True) -> Image.Image:
        """Unless `full_size`, plain cells are left for the browser to enlarge."""
        width, height = self.size
        rows, columns = self.cells.shape
        inks = [*self.colours.values(), GRID, *{outline.colour: 0 for outline in self.outlines}]
        has_grid = min(width // self.window.width, height // rows) >= _PIXELS_FOR_GRID_LINES
        has_dots = len(self.dots) and width < _PIXELS_OF_A_DOT * columns
        image = Image.fromarray(self.cells[::-1] if self.upward else self.cells)
        if full_size or has_grid or has_dots or self.outlines:
            image = image.resize((width, height), Image.Resampling.NEAREST)
        if has_dots:
            image = self._dotted(image)
        image.putpalette([level for ink in inks for level in ImageColor.getrgb(ink)])
        pen = ImageDraw.Draw(image)
        if has_grid:
            for x in (round(column * width / columns) for column in range(1, columns)):
                pen.line([(x, 0), (x, height)], len(self.colours))
            for y in (round(row * height / rows) for row in range(1, rows)):
                pen.line([(0, y), (width, y)], len(self.colours))
        for points, colour, thickness in self.outlines:
            pen.line([self.pixel(*point) for point in points], inks.index(colour), thickness)
        return image

    def _dotted(self, image: Image.Image) -> Image.Image:
        width, height = self.size
        rows, columns = self.cells.shape
        row, column = np.transpose(self.dots)
        from_the_top = rows - row - 0.5 if self.upward else row + 0.5
        dot = _SMALL_DOT if len(row) > _DOTS_IN_A_CROWD else _DOT
        down = (from_the_top * height / rows).astype(int)[:, None] + dot[:, 0]
        across = ((column + 0.5) * width / columns).astype(int)[:, None] + dot[:, 1]
        pixels = np.array(image)
        pixels[down.clip(0, height - 1), across.clip(0, width - 1)] = self.cells[row, column, None]
        return Image.fromarray(pixels)

    def png(self, full_size: bool = True) -> bytes:
        return png_of(self.image(full_size), compress_level=1, bits=8)

    def pixel(self, row: float, column: float) -> tuple[int, int]:
        """The (x, y) in the picture of a point of the plane."""
        (top, left, rows, columns), (width, height) = self.window, self.size
        down = (row + 0.5 - top) / rows
        return (
            round((column + 0.5 - left) / columns * width),
            round((1 - down if self.upward else down) * height),
        )

    def _ticks(self) -> tuple[list[int], list[int]]:
        """The columns and the rows to number, but none whose number the right edge would cut."""
        top, left, height, width = self.window
        room = self.size[0] + _PIXELS_BESIDE
        columns = [
            column
            for column in ticks(left, left + width - 1, _MOST_TICKS)
            if self.pixel(0, column)[0] + _PIXELS_OF_A_DIGIT * len(short(column)) / 2 <= room
        ]
        return columns, list(ticks(top, top + height - 1, _MOST_TICKS))

    def facts(self) -> str:
        return f"{self.title} [cells {zlib.crc32(self.cells.tobytes()):08x}]"

    def surroundings(self) -> dict[str, Any]:
        """All that the browser needs but the image."""
        columns, rows = self._ticks()
        return {
            "title": self.title,
            "legend": [[name, colour] for name, colour in self.colours.items() if name],
            "size": self.size,
            "grid": [min(self.window.height, self.size[1]), min(self.window.width, self.size[0])],
            "axes": self.axis_names,
            "ticks": [
                [[self.pixel(0, column)[0], short(column)] for column in columns],
                [[self.pixel(row, 0)[1], short(row)] for row in rows],
            ],
        }

    def for_browser(self) -> dict[str, Any]:
        return self.surroundings() | {"type": "image/png", "image": self.png(full_size=False)}

    def draw(self, axes: Axes) -> None:
        top, left, height, width = self.window
        ends = (top - 0.5, top + height - 0.5)[:: 1 if self.upward else -1]
        extent = left - 0.5, left + width - 0.5, ends[0], ends[1]
        pixels = np.asarray(self.image().convert("RGB"))
        axes.imshow(pixels, extent=extent, interpolation="nearest", aspect="auto")
        label(axes, self.title, *self.axis_names)
        for axis, places in zip((axes.xaxis, axes.yaxis), self._ticks(), strict=True):
            numbered = places if self.has_axes else []
            axis.set_ticks(numbered, map(short, numbered))
        for (row, column), note in self.notes.items():
            x, y = self.pixel(row, column)
            ink = PAPER if pixels[y - 1, x - 1].mean() < _DARK else INK
            axes.text(column, row, str(note), ha="center", va="center", fontsize=9, color=ink)


def png_of(image: Image.Image, **options: int) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "png", **options)
    return stream.getvalue()
