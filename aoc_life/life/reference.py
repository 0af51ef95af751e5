"""Life in plain Python and plain NumPy: slow, short, and the measure of the kernels."""

from collections import Counter
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from aoc_life.life._rule import Rule

__all__ = ["neighbours", "step", "step_array", "step_under"]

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


def step_under(rule: Rule, alive: set[Cell]) -> set[Cell]:
    """The next generation under any rule, on any surface."""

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
        for cell in alive | board | set(counts)
        if counts[cell] in needed(cell)
        if inside(cell[0], rule.height) and inside(cell[1], rule.width)
    }
