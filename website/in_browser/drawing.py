"""Pictures without matplotlib or Pillow. A figure stays a list of panels, which the page draws."""

import html
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

_PIXELS_FOR_GRID_LINES = 7
_GRID, _DARK_INK, _LIGHT_INK = "#dde2e8", "#26323f", "#ffffff"
_DARK = 140  # the mean of red, green and blue, below which a cell needs the light ink


class Panels(NamedTuple):
    """What `compose` would have made a figure of."""

    columns: Sequence[Sequence[Any]]
    caption: str = ""

    def for_page(self) -> dict[str, Any]:
        columns = [list(map(_for_page, column)) for column in self.columns]
        return {"caption": self.caption, "columns": columns}


def _for_page(panel: Any) -> dict[str, Any]:
    shown: dict[str, Any] = panel.for_browser()
    if "image" in shown:
        return shown | {"image": {"text": bytes(shown["image"]).decode()}, "type": "image/svg+xml"}
    return shown


def board_as_svg(board: Any, full_size: bool = True) -> bytes:
    """In place of a board's PNG. The units are pixels."""
    width, height = board.size
    shapes = "".join([*_cells(board), *_grid(board), *_outlines(board), *_notes(board)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" shape-rendering="crispEdges" font-family="sans-serif" '
        f'font-size="12" text-anchor="middle">{shapes}</svg>'
    ).encode()


def _place(board: Any, row: float, column: float) -> tuple[float, float]:
    """The x and y of a cell's middle."""
    top, left, rows, columns = board.window
    width, height = board.size
    y = (row + 0.5 - top) / rows * height
    return (column + 0.5 - left) / columns * width, height - y if board.upward else y


def _cells(board: Any) -> Iterator[str]:
    width, height = board.size
    rows, columns = board.cells.shape
    colours = list(board.colours.values())
    yield f'<g transform="scale({width / columns} {height / rows})">'
    yield f'<rect width="{columns}" height="{rows}" fill="{colours[0]}"/>'
    for y, marks in enumerate((board.cells[::-1] if board.upward else board.cells).tolist()):
        x = 0
        for mark, run in groupby(marks):
            length = len(list(run))
            if mark:
                yield f'<rect x="{x}" y="{y}" width="{length}" height="1" fill="{colours[mark]}"/>'
            x += length
    yield "</g>"


def _grid(board: Any) -> Iterator[str]:
    width, height = board.size
    _, _, rows, columns = board.window
    if min(width / columns, height / rows) >= _PIXELS_FOR_GRID_LINES:
        lines = [f"M{column * width / columns:.1f} 0V{height}" for column in range(1, columns)]
        lines += [f"M0 {row * height / rows:.1f}H{width}" for row in range(1, rows)]
        yield f'<path d="{"".join(lines)}" stroke="{_GRID}"/>'


def _outlines(board: Any) -> Iterator[str]:
    for points, colour, width in board.outlines:
        places = " ".join("{:.1f},{:.1f}".format(*_place(board, *point)) for point in points)
        yield f'<polyline points="{places}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _notes(board: Any) -> Iterator[str]:
    colours = list(board.colours.values())
    for (row, column), note in board.notes.items():
        under = colours[board.cells[row - board.window.top, column - board.window.left]]
        ink = _LIGHT_INK if sum(bytes.fromhex(under[1:])) / 3 < _DARK else _DARK_INK
        x, y = _place(board, row, column)
        yield f'<text x="{x:.1f}" y="{y + 4:.1f}" fill="{ink}">{html.escape(str(note))}</text>'


def install() -> None:
    """Change what the package's views draw with. They must have been imported."""
    for name, module in list(sys.modules.items()):
        if name.startswith("aoc_life."):
            names = vars(module)
            if "compose" in names:
                names["compose"] = Panels
            if "Board" in names:
                names["Board"].png = board_as_svg
