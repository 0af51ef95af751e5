"""The sketchpad's model: a drawing, the pen, and a sentence on what becomes of the drawing."""

from bisect import bisect_left

import numpy as np

from aoc_life import life
from aoc_life._plumbing.errors import InputError
from aoc_life._plumbing.jit import Array
from aoc_life._plumbing.wording import counted
from aoc_life.views._board import Cell, Window, cells_between, enclosing
from aoc_life.views._models import Drawable, Editable
from aoc_life.views.life._camera import ROOM, Camera, Dots, has_cell, is_on_a_board
from aoc_life.views.life._playing import PlayerModel

_SHEET = Window(0, 0, 24, 32)
_SOUP_SIDE, _SOUP_DENSITY = 12, 0.4

_LONGEST_PERIOD = 100


class SketchpadModel(PlayerModel, Editable, Drawable):
    """A run whose generation 0 is the drawing. Its `work` is that drawing as RLE."""

    def __init__(self, first: life.Pattern, generations: int) -> None:
        super().__init__(first, generations, region=_around(first))
        self.work = first.to_rle()
        self._fate = _fate_of(first, self.length)
        self._pen: Cell | None = None
        self._is_inking = True
        self._soups = np.random.default_rng(0)

    @property
    def drawing(self) -> life.Pattern:
        return self.run.start

    @property
    def rule(self) -> life.Rule:
        return self.drawing.rule

    @property
    def window(self) -> Window:
        """Until the reader moves it, the view goes after a pattern that has left the sheet."""
        window = super().window
        is_first_view = window == self.region
        if (
            is_first_view
            and self.stop
            and self.pattern.population
            and not self._shows_a_cell(window)
        ):
            return _around(self.pattern)
        return window

    def fit(self) -> None:
        """A view that followed the cells would slide away under the pen."""
        self.camera = Camera.on(_around(self.pattern))

    def _about(self) -> str:
        return (
            self._fate if self.drawing.population else "The board is empty, and ready to draw on."
        )

    def _put_up(self, drawing: life.Pattern) -> None:
        camera = self._held_camera()
        self._begin(drawing, self.is_leaping)
        self.camera = camera
        self._fate = _fate_of(drawing, self.length)
        self.work = drawing.to_rle()

    def resume(self, work: str) -> None:
        self._put_up(life.parse(work))
        if not self._shows_a_cell(self.window):
            self.fit()

    def change_rule(self, rule: str) -> None:
        self._put_up(life.Pattern(self.drawing.cells, rule))

    def clear(self) -> None:
        self._put_up(life.Pattern((), self.rule))

    def scatter(self) -> None:
        """A soup in the middle of the first view, as much of it as the board holds."""
        top, left, height, width = _around(life.Pattern((), self.rule))
        corner = top + (height - _SOUP_SIDE) // 2, left + (width - _SOUP_SIDE) // 2
        soup = np.argwhere(self._soups.random((_SOUP_SIDE, _SOUP_SIDE)) < _SOUP_DENSITY) + corner
        on_the_board = [cell for cell in soup.tolist() if has_cell(self.rule, *cell)]
        self._put_up(life.Pattern(on_the_board, self.rule))
        self.fit()

    def _cell(self, row: int, column: int) -> Cell:
        """The cell at a place on the board's axes."""
        dots = Dots.covering(self.window, self.room)
        if dots.scale > 1:
            raise InputError("the cells are too small to draw on: zoom in, or press Home")
        return row + dots.origin[0], column + dots.origin[1]

    def click(self, row: int, column: int) -> None:
        """Put the pen down. It inks if that cell is dead, and otherwise it rubs out."""
        self._pen = self._cell(row, column)
        self._is_inking = self._pen not in self.pattern
        self.drag(row, column)
        self.continues = False

    def drag(self, row: int, column: int) -> None:
        cell = self._cell(row, column)
        stroke = {
            each for each in cells_between(self._pen or cell, cell) if has_cell(self.rule, *each)
        }
        alive = set(self.pattern)
        drawn = alive | stroke if self._is_inking else alive - stroke
        if drawn != alive:
            if self.moment:
                self.notice = f"You drew on generation {self.moment:,}. Undo takes that back."
            self._put_up(life.Pattern(drawn, self.rule))
        self._pen = cell
        self.continues = True


def _around(pattern: life.Pattern) -> Window:
    """The pattern's board, or the sheet if it lies on that, or else a sheet's worth or more."""
    if is_on_a_board(pattern):
        return Window(*pattern.bounds)
    bounds = Window(*pattern.bounds)
    if enclosing([_SHEET, bounds]) == _SHEET:
        return _SHEET
    return enclosing([bounds], _SHEET.height // 2, ROOM)


def _fate_of(pattern: life.Pattern, generations: int) -> str:
    """Whether the `pattern` dies or begins to repeat within so many `generations`, and when."""
    populations = pattern.populations(generations + 2 * _LONGEST_PERIOD)
    if not populations[generations:].any():
        last_alive = np.flatnonzero(populations).max(initial=-1)
        return f"It dies out in generation {last_alive + 1:,}."
    # Counting is far cheaper than comparing shapes, and most drawings get no further than this.
    tail = populations[generations:]
    periods = range(1, _LONGEST_PERIOD + 1)
    counts_repeat = any(np.array_equal(tail[period:], tail[:-period]) for period in periods)
    motion = pattern.advance(generations).motion(_LONGEST_PERIOD) if counts_repeat else None
    if motion is None:
        return f"It has not begun to repeat as a whole by generation {generations:,}."
    first = _first_in_the_cycle(pattern, motion.period, populations, generations)
    kind = _kind(motion)
    return f"From generation {first:,} it is {kind}." if first else f"{kind.capitalize()}."


def _first_in_the_cycle(pattern: life.Pattern, period: int, populations: Array, last: int) -> int:
    """The first generation that comes back, given that the `last` does."""

    def comes_back(generation: int) -> bool:
        return pattern.advance(generation).motion(period) is not None

    differing = np.flatnonzero(populations[period:] != populations[:-period])
    earliest = int(differing.max(initial=-1)) + 1
    if comes_back(earliest):
        return earliest
    return bisect_left(range(last), True, lo=earliest, key=comes_back)


def _kind(motion: life.Motion) -> str:
    period, down, right = motion
    if down or right:
        vertical = f"{abs(down)} {'up' if down < 0 else 'down'}"
        sideways = f"{abs(right)} {'left' if right < 0 else 'right'}"
        return f"a spaceship: {vertical} and {sideways} in {counted(period, 'generation')}"
    return f"an oscillator of period {period}" if period > 1 else "a still life"
