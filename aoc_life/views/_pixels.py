"""A board as a palette image, which costs far less than a figure."""

import io
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from aoc_life.views._style import GRID

if TYPE_CHECKING:
    from aoc_life.views._board import Board

_PIXELS_FOR_GRID_LINES = 7
_DOT = np.argwhere([[0, 1, 1, 1, 0], *[[1, 1, 1, 1, 1]] * 3, [0, 1, 1, 1, 0]]) - 2
_SMALL_DOT = np.argwhere(np.ones((3, 3))) - 1
_PIXELS_OF_A_DOT = 5
_DOTS_IN_A_CROWD = 1500  # more full dots than this would hide the ground


def image_of(board: "Board", full_size: bool = True) -> Image.Image:
    """Unless `full_size`, plain cells are left for the browser to enlarge."""
    width, height = board.size
    rows, columns = board.cells.shape
    inks = [*board.colours.values(), GRID, *{outline.colour: 0 for outline in board.outlines}]
    has_grid = min(width // board.window.width, height // rows) >= _PIXELS_FOR_GRID_LINES
    has_dots = len(board.dots) and width < _PIXELS_OF_A_DOT * columns
    image = Image.fromarray(board.cells[::-1] if board.upward else board.cells)
    if full_size or has_grid or has_dots or board.outlines:
        image = image.resize((width, height), Image.Resampling.NEAREST)
    if has_dots:
        image = _dotted(image, board)
    image.putpalette([level for ink in inks for level in ImageColor.getrgb(ink)])
    pen = ImageDraw.Draw(image)
    if has_grid:
        for x in (round(column * width / columns) for column in range(1, columns)):
            pen.line([(x, 0), (x, height)], len(board.colours))
        for y in (round(row * height / rows) for row in range(1, rows)):
            pen.line([(0, y), (width, y)], len(board.colours))
    for points, colour, thickness in board.outlines:
        pen.line([board.pixel(*point) for point in points], inks.index(colour), thickness)
    return image


def _dotted(image: Image.Image, board: "Board") -> Image.Image:
    width, height = board.size
    rows, columns = board.cells.shape
    row, column = np.transpose(board.dots)
    from_the_top = rows - row - 0.5 if board.upward else row + 0.5
    dot = _SMALL_DOT if len(row) > _DOTS_IN_A_CROWD else _DOT
    down = (from_the_top * height / rows).astype(int)[:, None] + dot[:, 0]
    across = ((column + 0.5) * width / columns).astype(int)[:, None] + dot[:, 1]
    pixels = np.array(image)
    pixels[down.clip(0, height - 1), across.clip(0, width - 1)] = board.cells[row, column, None]
    return Image.fromarray(pixels)


def png_of(image: Image.Image, **options: int) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "png", **options)
    return stream.getvalue()
