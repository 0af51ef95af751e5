"""Where maps come from: text, files and chance."""

import re

import numpy as np

from aoc_life._errors import InputError, error_at, fraction, whole_number
from aoc_life._files import FilePath, indent_of, numbered_lines, parse_file
from aoc_life.garden._garden import Garden, check_size

_STRAY = re.compile(r"[^.#S]")


def read(path: FilePath) -> Garden:
    """Open a map of plots `.`, rocks `#` and one start `S`."""
    return parse_file(path, parse)


def parse(text: str | bytes) -> Garden:
    """Read a map of plots `.`, rocks `#` and one start `S`."""
    lines = numbered_lines(text)
    if not lines:
        raise InputError("there is no map: the text is empty")
    rows = [line.strip() for _, line in lines]
    width, cells = len(rows[0]), "".join(rows)
    has_strays = bool(cells.encode(errors="replace").translate(None, b".#S"))
    for (number, line), row in zip(lines, rows, strict=True):
        if has_strays and (stray := _STRAY.search(row)):
            cause = f"{stray[0]!r} is not a plot '.', a rock '#' or the start 'S'"
            raise error_at(number, indent_of(line) + stray.start() + 1, cause)
        if len(row) != width:
            raise error_at(number, None, f"the row has {len(row)} cells, but the first has {width}")
    start = cells.find("S")
    if start < 0:
        raise InputError("the map has no start: mark one plot with S")
    if (second := cells.find("S", start + 1)) >= 0:
        number, line = lines[second // width]
        cause = f"a second start S; the first is on line {lines[start // width][0]}"
        raise error_at(number, indent_of(line) + second % width + 1, cause)
    rocks = np.frombuffer(cells.encode(), np.uint8).reshape(-1, width) == ord("#")
    return Garden(rocks, divmod(start, width))


def generate(
    size: int | tuple[int, int], rocks: float = 0.15, *, lanes: bool = False, seed: int = 0
) -> Garden:
    """A random map, square or (height, width), with the start in the middle.

    With `lanes` it is built like a puzzle input: the border, the start's row and column, and a
    diamond through the middles of the sides are clear.
    """
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    height, width = (whole_number("size", side, 1) for side in sides)
    check_size(height, width)
    chance = np.random.default_rng(whole_number("seed", seed))
    stony = chance.random((height, width)) < fraction("rocks", rocks)
    row, column = height // 2, width // 2
    if lanes:
        stony[[0, row, -1], :] = stony[:, [0, column, -1]] = False
        down, across = np.ogrid[:height, :width]
        radius = abs(down - row) * 2 / height + abs(across - column) * 2 / width
        stony[abs(radius - 1) < 0.04] = False
    stony[row, column] = False
    return Garden(stony, (row, column))
