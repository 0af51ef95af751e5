"""The garden in plain Python: three ideas, each a good deal faster than the one before."""

from collections.abc import Callable, Iterable
from itertools import product

__all__ = ["by_lanes", "count", "distances", "neighbours", "repeats", "spread", "walk"]

Cell = tuple[int, int]
IsPlot = Callable[[Cell], bool]


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def walk(is_plot: IsPlot, start: Cell, steps: int) -> set[Cell]:
    """Everywhere the walker can be, found by taking every step."""
    places = {start}
    for _ in range(steps):
        places = {near for cell in places for near in neighbours(cell) if is_plot(near)}
    return places


def distances(is_plot: IsPlot, start: Cell, limit: int) -> dict[Cell, int]:
    """The shortest distance to each plot within `limit` steps, visiting each plot once."""
    found, frontier = {start: 0}, {start}
    for distance in range(1, limit + 1):
        frontier = {near for cell in frontier for near in neighbours(cell) if near not in found}
        frontier = set(filter(is_plot, frontier))
        found.update(dict.fromkeys(frontier, distance))
        if not frontier:
            break
    return found


def count(found: Iterable[int], steps: int) -> int:
    """How many of these distances leave an even number of steps to waste."""
    return sum(distance <= steps and (steps - distance) % 2 == 0 for distance in found)


def spread(is_plot: IsPlot, block: Cell, size: int, known: dict[Cell, int]) -> dict[Cell, int]:
    """The distances in one block, far edges included, from those already known in it."""
    top, left = block[0] * size, block[1] * size
    cells = set(product(range(top, top + size + 1), range(left, left + size + 1)))
    found = {cell: known[cell] for cell in cells if cell in known}
    queue = sorted(found, key=lambda cell: found[cell])
    for cell in queue:
        for near in neighbours(cell):
            if near in cells and is_plot(near) and found[cell] + 1 < found.get(near, 10**9):
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def repeats(spare: int, size: int, directions: int) -> int:
    """How many copies of a plot count, if it has `spare` steps left and `size` is odd.

    Copies lie 0, 1, 2, … blocks further out: one in each ring along an arm (one direction),
    and 1, 2, 3, … in a quadrant (two). Every other ring has the right parity.
    """
    first = spare % 2
    rings = max(0, (spare // size - first) // 2 + 1)
    if directions == 0:
        return int(spare >= 0 and first == 0)
    return rings if directions == 1 else rings * (first + rings)


def by_lanes(is_plot: IsPlot, start: Cell, size: int, steps: int) -> int:
    """The answer for an odd, square map whose first row and column are clear and reachable."""

    def tally(found: dict[Cell, int], block: Cell, directions: int) -> int:
        own = (d for (row, column), d in found.items() if (row // size, column // size) == block)
        return sum(repeats(steps - distance, size, directions) for distance in own)

    home = spread(is_plot, (0, 0), size, {start: 0})
    total = tally(home, (0, 0), 0)
    for quadrant in product((-1, 1), (-1, 1)):
        total += tally(spread(is_plot, quadrant, size, home), quadrant, 2)
    for down, right in neighbours((0, 0)):
        block, found, settled = (0, 0), home, False
        while not settled:
            block, before = (block[0] + down, block[1] + right), found
            found = spread(is_plot, block, size, before)
            entry = [(row, column) for row, column in found if (row, column) in before]
            settled = all(
                found[row + down * size, column + right * size] == found[row, column] + size
                for row, column in entry
            )
            total += tally(found, block, 1 if settled else 0)
    return total
