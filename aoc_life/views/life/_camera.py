"""Which part of the plane is on show, and its cells as the dots of a board.

A float cannot tell cells apart far from the origin, so no place is kept as one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from aoc_life import life
from aoc_life._plumbing.jit import Array
from aoc_life.views._board import Board, Room, Window, enclosing
from aoc_life.views._style import BLUE, GRID, INK, PAPER, SKY

ROOM = 448, 336
WIDEST = 2**501  # cells in a view: twice the side of the largest pattern
_STRAYS = 0.06
_MOST_CELLS_TO_SIFT = 1_000_000
_CELLS_SAMPLED = 20_000

Cells = life.Pattern | Iterable[tuple[int, int]]

CELL_COLOURS = {"dead": PAPER, "alive": INK}
_SQUARE_COLOURS = {"dead": PAPER, "sparse": SKY, "denser": BLUE, "densest": INK}
_MOST_DIGITS = 18
_LONGEST_TICK = 9_999  # beyond it a tick is rounded, as 12.3k


def is_on_a_board(pattern: life.Pattern) -> bool:
    """Whether its surface is finite both ways."""
    return bool(pattern.rule.width and pattern.rule.height)


def whole(patterns: Sequence[life.Pattern], room: Room | None, margin: int = 3) -> Window:
    """A view of every cell of these patterns, or of their board if they have one."""
    if is_on_a_board(patterns[0]):
        return Window(*patterns[0].bounds)
    tight = enclosing(Window(*pattern.bounds) for pattern in patterns)
    return enclosing([tight], max(margin, max(tight.height, tight.width) // 40), room)


def core(run: Sequence[life.Pattern], room: Room) -> Window:
    """A view of a run's start and of most of what follows, without the gliders that escape."""
    everything = whole(run, room)
    is_vast = max(map(abs, everything)) > 10**17
    most = max(pattern.population for pattern in run)
    if is_on_a_board(run[0]) or is_vast or not 0 < most <= _MOST_CELLS_TO_SIFT:
        return everything
    cells = np.concatenate([each.cells[:: 1 + each.population // _CELLS_SAMPLED] for each in run])
    corners = np.quantile(cells, [_STRAYS, 1 - _STRAYS], axis=0, method="nearest")
    return enclosing([Window(*run[0].bounds), Window.around(corners, 0)], 3, room)


@dataclass(frozen=True)
class Camera:
    """A window whose corner may lie within a cell, so that many small moves add up."""

    top: Fraction
    left: Fraction
    height: int
    width: int

    @classmethod
    def on(cls, window: Window) -> "Camera":
        return cls(Fraction(window.top), Fraction(window.left), window.height, window.width)

    @property
    def window(self) -> Window:
        return Window(round(self.top), round(self.left), self.height, self.width)

    def panned(self, down: float, right: float) -> "Camera":
        """Moved by these fractions of its height and width."""
        top = self.top + Fraction(down) * self.height
        left = self.left + Fraction(right) * self.width
        return Camera(top, left, self.height, self.width)

    def zoomed(self, steps: int, down: float, across: float) -> "Camera":
        """Twice as close for each step. The point at these fractions of the picture stays put."""
        # A view is 3 by 4 units, which is the shape of the room.
        unit = max(Fraction(self.height, 3), Fraction(self.width, 4))
        new_unit = min(max(1, round(unit / Fraction(2) ** steps)), WIDEST // 4)
        height, width = 3 * new_unit, 4 * new_unit
        top = self.top + Fraction(down) * (self.height - height)
        left = self.left + Fraction(across) * (self.width - width)
        return Camera(top, left, height, width)

    def centred_on(self, row: int, column: int) -> "Camera":
        top = row - Fraction(self.height, 2)
        left = column - Fraction(self.width, 2)
        return Camera(top, left, self.height, self.width)


def as_pattern(cells: Cells) -> life.Pattern:
    return cells if isinstance(cells, life.Pattern) else life.Pattern(cells)


def has_cell(rule: life.Rule, row: int, column: int) -> bool:
    """Is there such a cell on the surface of this rule?"""
    has_row = not rule.height or 0 <= row < rule.height
    return has_row and (not rule.width or 0 <= column < rule.width)


@dataclass(frozen=True)
class Dots:
    """A `window` cut into squares of side `scale`, no more of them than the `room` has pixels."""

    window: Window
    scale: int
    room: Room

    @classmethod
    def covering(cls, window: Window, room: Room) -> "Dots":
        top, left, height, width = window
        if width <= room[0] and height <= room[1]:
            return cls(window, 1, room)
        # The squares are the quadtree's own, so they begin at multiples of their side. That takes
        # one more each way, which is always added, or the picture's size would change in a pan.
        least = max(-(-width // (room[0] - 1)), -(-height // (room[1] - 1)))
        scale = 1 << (least - 1).bit_length()
        rows, columns = -(-height // scale) + 1, -(-width // scale) + 1
        covered = Window(top - top % scale, left - left % scale, rows * scale, columns * scale)
        return cls(covered, scale, room)

    def counts(self, pattern: life.Pattern) -> Array:
        """How many live cells each dot stands for."""
        top, left, height, width = self.window
        return pattern.picture(top, left, height // self.scale, width // self.scale, self.scale)

    def nearest(self, counts: Array, down: float, across: float) -> tuple[int, int]:
        """The middle of the live dot that is nearest to a point, in fractions of the picture."""
        live = np.argwhere(counts)
        distances = np.square(live + 0.5 - np.multiply(counts.shape, (down, across))).sum(axis=1)
        row, column = live[distances.argmin()].tolist()
        middle = self.scale // 2
        return (
            self.window.top + row * self.scale + middle,
            self.window.left + column * self.scale + middle,
        )

    @property
    def origin(self) -> tuple[int, int]:
        """The cell from which the axes count: (0, 0), unless their ticks would then look alike."""
        top, left, height, width = self.window
        return _round_start(top, height), _round_start(left, width)

    def board(self, marks: Array, colours: Mapping[str, str], title: str) -> Board:
        """A board on which each dot has the colour that its mark counts to."""
        top, left, height, width = self.window
        row, column = self.origin
        # Matplotlib's ticks must fit in 64 bits, so the vastest views count in larger units.
        unit = 10 ** max(0, len(str(max(height, width))) - _MOST_DIGITS)
        lengths = top - row, left - column, max(unit, height), max(unit, width)
        on_the_axes = Window(*(length // unit for length in lengths))
        names = _axis_name("column", column, unit), _axis_name("row", row, unit)
        cells = marks.astype(np.uint8)
        return Board(cells, colours, title, on_the_axes, self.room, axis_names=names)

    def shaded(self, counts: Array, rule: life.Rule, title: str) -> Board:
        """A board of live cells. Squares of them are darker as they near the fullest in view."""
        marks = (counts > 0).astype(np.uint8)
        colours = dict(CELL_COLOURS)
        if self.scale > 1:
            colours = dict(_SQUARE_COLOURS)
            for share in (0.2, 0.5):
                marks += counts > share * counts.max()
        outside = self._off_the_board(rule)
        if outside.any():
            marks[outside] = len(colours)
            colours["off the board"] = GRID
        return self.board(marks, colours, title)

    def _off_the_board(self, rule: life.Rule) -> Array:
        def beyond(first: int, length: int, size: int) -> Array:
            outside = np.full(length // self.scale, size > 0)
            start = -first // self.scale
            stop = -((first - size) // self.scale)
            outside[max(0, start) : max(0, stop)] = False
            return outside

        top, left, height, width = self.window
        return np.logical_or.outer(
            beyond(top, height, rule.height), beyond(left, width, rule.width)
        )


def _round_start(first: int, length: int) -> int:
    """0, or a round number near a short stretch far away: 7,000,000 for 7,000,123 to 7,000,150."""
    unit: int = 10 ** len(str(length))
    if max(abs(first), abs(first + length)) <= max(_LONGEST_TICK, unit):
        return 0
    return first - first % unit


def _axis_name(name: str, start: int, unit: int) -> str:
    if start:
        name += f", counted from {written(start)}"
    return f"{name}, in units of {unit:.0e}" if unit > 1 else name


def written(number: int) -> str:
    """A number in full, unless it would fill the line."""
    return f"{number:,}" if abs(number) < 10**30 else f"about {number:.3g}"
