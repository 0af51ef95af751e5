"""Life in plain Python and plain NumPy: slow, short, and the measure of the kernels."""

from collections import Counter
from collections.abc import Callable, Collection, Container
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aoc_life.life._rule import Rule

__all__ = [
    "ALIVE",
    "DEAD",
    "Square",
    "future",
    "join",
    "leap",
    "look_ahead",
    "neighbours",
    "step",
    "step_array",
    "step_under",
    "to_cells",
    "to_square",
]

Cell = tuple[int, int]


def neighbours(cell: Cell) -> list[Cell]:
    """The eight cells around a cell."""
    row, column = cell
    around = (-1, 0, 1)
    return [(row + down, column + right) for down in around for right in around if down or right]


def step(alive: set[Cell]) -> set[Cell]:
    """The next generation of Conway's Life."""
    counts = Counter(near for cell in alive for near in neighbours(cell))
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in alive)}


def step_array(board: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The next generation of Conway's Life, on a board whose edges wrap around."""
    columns = board + np.roll(board, 1, axis=0) + np.roll(board, -1, axis=0)
    counts = columns + np.roll(columns, 1, axis=1) + np.roll(columns, -1, axis=1) - board
    return np.asarray((counts == 3) | ((counts == 2) & (board == 1)), dtype=np.uint8)


def step_under(rule: Rule, alive: Collection[Cell]) -> set[Cell]:
    """The generation after the cells `alive`, under any `rule`, on any surface."""

    def wrap(index: int, size: int) -> int:
        return index % size if size and rule.wraps else index

    def inside(index: int, size: int) -> bool:
        return not size or 0 <= index < size

    def needed(cell: Cell) -> Container[int]:
        return rule.survival if cell in alive else rule.birth

    counts = Counter(
        (wrap(row, rule.height), wrap(column, rule.width))
        for cell in alive
        for row, column in neighbours(cell)
    )
    board = {(row, column) for row in range(rule.height) for column in range(rule.width)}
    return {
        cell
        for cell in {*alive, *board, *counts}
        if counts[cell] in needed(cell)
        if inside(cell[0], rule.height) and inside(cell[1], rule.width)
    }


@dataclass(frozen=True, eq=False)
class Square:
    """A square of side 2**level: one cell, or four quarters in reading order."""

    level: int
    population: int
    quarters: tuple["Square", ...] = field(default=(), repr=False)


DEAD = Square(level=0, population=0)
ALIVE = Square(level=0, population=1)
Future = Callable[[Square, int], Square]


@cache
def join(*quarters: Square) -> Square:
    """The square with these four quarters. Equal squares are one and the same object."""
    return Square(quarters[0].level + 1, sum(part.population for part in quarters), quarters)


def look_ahead(square: Square, generations: int, future: Future) -> Square:
    """The central half of a square, at most a quarter of its side in `generations` later.

    It asks `future` the same question about thirteen squares of half the side.
    """
    if square.level == 2:
        alive = to_cells(square)
        return to_square(step(alive) if generations else alive, level=1)

    def overlapping(grid: list[list[Square]], wait: int) -> list[list[Square]]:
        """The future of each 2×2 block of a grid."""
        starts = range(len(grid) - 1)
        return [
            [future(join(*grid[y][x : x + 2], *grid[y + 1][x : x + 2]), wait) for x in starts]
            for y in starts
        ]

    nw, ne, sw, se = (quarter.quarters for quarter in square.quarters)
    sixteen = [[*nw[:2], *ne[:2]], [*nw[2:], *ne[2:]], [*sw[:2], *se[:2]], [*sw[2:], *se[2:]]]
    first_wait = min(generations, 2**square.level // 8)
    nine = overlapping(sixteen, first_wait)
    four = overlapping(nine, generations - first_wait)
    return join(*four[0], *four[1])


@cache
def future(square: Square, generations: int) -> Square:
    """HashLife: `look_ahead`, with every answer remembered."""
    return look_ahead(square, generations, future)


def leap(alive: set[Cell], generations: int, future: Future = future) -> Square:
    """The cells `alive`, so many `generations` later, as worked out by `future`."""
    reach = generations + max((abs(along) for cell in alive for along in cell), default=0)
    return future(to_square(alive, level=reach.bit_length() + 2), generations)


def to_square(alive: set[Cell], level: int) -> Square:
    """The square of side 2**level around (0, 0). Any cells `alive` beyond it are left out."""

    def build(cells: set[Cell], level: int, top: int, left: int) -> Square:
        side = 1 << level
        inside = {(y, x) for y, x in cells if top <= y < top + side and left <= x < left + side}
        if level == 0:
            return ALIVE if inside else DEAD
        if not inside:
            return join(*[build(inside, level - 1, top, left)] * 4)
        return join(*(build(inside, level - 1, *corner) for corner in _corners(level, top, left)))

    corner = -(2**level // 2)
    return build(alive, level, corner, corner)


def to_cells(square: Square) -> set[Cell]:
    """The live cells of a square whose middle is at (0, 0)."""

    def collect(part: Square, top: int, left: int) -> set[Cell]:
        if part.level == 0 or part.population == 0:
            return {(top, left)} if part is ALIVE else set()
        placed = zip(part.quarters, _corners(part.level, top, left), strict=True)
        return {cell for quarter, corner in placed for cell in collect(quarter, *corner)}

    corner = -(2**square.level // 2)
    return collect(square, corner, corner)


def _corners(level: int, top: int, left: int) -> list[Cell]:
    """Where each quarter of a square begins."""
    half = 1 << (level - 1)
    return [(top + down, left + right) for down in (0, half) for right in (0, half)]
