"""A pattern: live cells under a rule."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from aoc_life._errors import DEFAULT_MAX_BYTES, InputError, check_budget, whole_number
from aoc_life._jit import Array
from aoc_life._progress import progress_bar
from aoc_life.life._board import Board
from aoc_life.life._plane import Plane
from aoc_life.life._rle import encode
from aoc_life.life._rule import Rule

BYTES_PER_CELL = 75  # two coordinates, and the copies made to sort them
FARTHEST = 10**18
_MOST_GENERATIONS = 10**18


class Motion(NamedTuple):
    """A pattern returns after `period` generations, moved `down` rows and `right` columns."""

    period: int
    down: int
    right: int


class Pattern:
    """An unchanging set of live cells, given as (row, column) pairs."""

    def __init__(
        self,
        cells: Iterable[tuple[int, int]] | Array = (),
        rule: Rule | str = "B3/S23",
        *,
        name: str = "",
        comments: Iterable[str] = (),
    ) -> None:
        self._rule = rule if isinstance(rule, Rule) else Rule.parse(rule)
        self._cells = _in_reading_order(_coordinates(cells))
        self._cells.flags.writeable = False
        self.name, self.comments = name, tuple(comments)
        for axis, size in enumerate((self._rule.height, self._rule.width)):
            along = self._cells[:, axis]
            if size and len(along) and (along.min() < 0 or along.max() >= size):
                row, column = self._cells[(along < 0) | (along >= size)][0]
                raise InputError(
                    f"the cell at row {row}, column {column} is off the board of {self._rule}"
                )

    @classmethod
    def from_array(cls, array: ArrayLike, rule: Rule | str = "B3/S23") -> "Pattern":
        """The pattern of a 2-D array of zeros and ones, with its corner at (0, 0)."""
        board = _as_array(array, "the array's rows differ in length")
        if board.ndim != 2:
            raise InputError(f"a board has two dimensions, not {board.ndim}")
        if board.dtype.kind not in "biuf":
            raise InputError(f"a board holds zeros and ones, not {board.dtype} values")
        if len(strays := np.argwhere((board != 0) & (board != 1))):
            row, column = strays[0]
            raise InputError(f"row {row}, column {column} holds {board[row, column]}, not 0 or 1")
        return cls(np.argwhere(board), rule)

    @property
    def cells(self) -> Array:
        """A read-only (n, 2) array of rows and columns, in reading order."""
        return self._cells

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def population(self) -> int:
        return len(self._cells)

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Top, left, height and width: of the board if there is one, else of the live cells."""

        def extent(along: Array, size: int) -> tuple[int, int]:
            if size or not len(along):
                return 0, size
            return int(along.min()), int(along.max() - along.min()) + 1

        top, height = extent(self._cells[:, 0], self._rule.height)
        left, width = extent(self._cells[:, 1], self._rule.width)
        return top, left, height, width

    def advance(self, generations: int = 1, *, max_bytes: int = DEFAULT_MAX_BYTES) -> "Pattern":
        """The pattern so many generations later."""
        left = whole_number("generations", generations, 0, _MOST_GENERATIONS)
        if left == 0:
            return self
        engine = self._engine(max_bytes)
        left -= _run(engine, left, max_bytes)
        if left:  # most calls are over before a bar could be made
            with progress_bar(left, "generations") as bar:
                while left:
                    done = _run(engine, left, max_bytes)
                    left -= done
                    bar.update(done)
        return Pattern(engine.cells(), self._rule, name=self.name, comments=self.comments)

    def populations(self, generations: int, *, max_bytes: int = DEFAULT_MAX_BYTES) -> Array:
        """The population at generation 0, 1, … `generations`."""
        generations = whole_number("generations", generations, 0, _MOST_GENERATIONS)
        engine = self._engine(max_bytes)
        check_budget("so long a record", 8 * generations, max_bytes)
        counts = np.full(generations + 1, self.population)
        with progress_bar(generations, "generations") as bar:
            for generation in range(1, generations + 1):
                engine.run(1)
                counts[generation] = _checked_population(engine, max_bytes)
                bar.update()
        return counts

    def motion(self, longest_period: int = 100) -> Motion | None:
        """How the pattern repeats itself, or None if it does not within `longest_period`."""
        later = self
        for period in range(1, whole_number("longest_period", longest_period, 1) + 1):
            later = later.advance()
            if later.population == self.population and (shift := self._shift_to(later, period)):
                return Motion(period, *shift)
        return None

    def _shift_to(self, later: "Pattern", reach: int) -> list[int] | None:
        """The shortest move, within `reach`, that turns these cells into as many later ones."""
        if not self.population:
            return [0, 0]
        rule = self._rule
        # An axis that does not wrap is treated as a very long one that does.
        laps = np.array([size * rule.wraps or 4 * FARTHEST for size in (rule.height, rule.width)])
        landings = later.cells if rule.wraps else later.cells[:1]
        shifts = (landings - self._cells[0] + laps // 2) % laps - laps // 2
        shifts = shifts[(abs(shifts) <= reach).all(axis=1)]
        drift = (later.cells - self._cells).sum(axis=0)
        shifts = shifts[((self.population * shifts - drift) % laps == 0).all(axis=1)]
        for shift in shifts[abs(shifts).sum(axis=1).argsort(kind="stable")]:
            moved, there = (self._cells + shift) % laps, later.cells % laps
            if np.array_equal(_in_reading_order(moved), _in_reading_order(there)):
                return list(shift.tolist())
        return None

    def to_array(self, *, max_bytes: int = DEFAULT_MAX_BYTES) -> Array:
        """The cells within `bounds`, as zeros and ones."""
        top, left, height, width = self.bounds
        what = f"an array of {height:,}×{width:,} cells"
        check_budget(what, height * width, whole_number("max_bytes", max_bytes))
        board = np.zeros((height, width), np.uint8)
        board[self._cells[:, 0] - top, self._cells[:, 1] - left] = 1
        return board

    def to_rle(self) -> str:
        """The pattern as RLE text, with its name, comments and position."""
        return encode(self._cells, self._rule, self.name, self.comments)

    def _engine(self, max_bytes: int) -> Board | Plane:
        bounded = self._rule.width or self._rule.height
        max_bytes = whole_number("max_bytes", max_bytes)
        return (Board if bounded else Plane)(self._cells, self._rule, max_bytes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._rule == other._rule and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash((self._rule, self._cells.tobytes()))

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Pattern{name}: {self.population:,} cells, {self._rule}>"


def _checked_population(engine: Board | Plane, max_bytes: int) -> int:
    population = engine.population()
    check_budget(f"growth to {population:,} cells", population * BYTES_PER_CELL, max_bytes)
    return population


def _run(engine: Board | Plane, generations: int, max_bytes: int) -> int:
    done = engine.run(generations)
    _checked_population(engine, max_bytes)
    return done


def _as_array(values: Any, complaint: str) -> Array:
    try:
        return np.asarray(values)
    except (ValueError, TypeError):
        raise InputError(complaint) from None


def _coordinates(cells: Iterable[tuple[int, int]] | Array) -> Array:
    complaint = f"cells must be (row, column) pairs of whole numbers within ±{FARTHEST:.0e}"
    if not isinstance(cells, Iterable):
        raise InputError(complaint)
    pairs = _as_array(cells if isinstance(cells, np.ndarray) else list(cells), complaint)
    if pairs.size == 0:
        return np.empty((0, 2), np.int64)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
        raise InputError(complaint)
    if pairs.min() < -FARTHEST or pairs.max() > FARTHEST:
        raise InputError(complaint)
    return pairs.astype(np.int64, order="C")


def _in_reading_order(cells: Array) -> Array:
    """Sorted, and without repeats."""
    rows, columns = cells.T
    if ((rows[1:] > rows[:-1]) | ((rows[1:] == rows[:-1]) & (columns[1:] > columns[:-1]))).all():
        return cells
    cells = cells[np.lexsort((columns, rows))]
    return np.concatenate([cells[:1], cells[1:][(cells[1:] != cells[:-1]).any(axis=1)]])
