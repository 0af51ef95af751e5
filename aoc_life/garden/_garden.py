"""A map, and the choice of method for each question about it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from aoc_life._errors import DEFAULT_MAX_BYTES, InputError, LimitError, check_budget, whole_number
from aoc_life._jit import Array
from aoc_life.garden._counting import Family
from aoc_life.garden._highways import Highway
from aoc_life.garden._lanes import find_lanes, prove_by_lanes
from aoc_life.garden._search import (
    Block,
    histogram,
    is_reached,
    search_bytes,
    search_tiling,
    unrolled,
)
from aoc_life.garden._wedges import prove_by_wedges

_MAX_CELLS = 25_000_000
# Plain search costs less than a proof for about this many widths of the map.
_WIDTHS_TO_BEAT_LANES, _WIDTHS_TO_BEAT_HIGHWAYS = 1, 30
_BYTES_PER_DISTANCE = 20


def check_size(height: int, width: int) -> None:
    if height * width > _MAX_CELLS:
        raise LimitError(f"the map is over the fixed limit of {_MAX_CELLS:,} cells")


class _Proof(NamedTuple):
    method: str
    families: list[Family]


class Garden:
    """An unchanging map, which keeps what it has worked out about itself."""

    def __init__(self, rocks: ArrayLike, start: tuple[int, int]) -> None:
        try:
            stony = np.asarray(rocks)
            row, column = start
        except (TypeError, ValueError):
            raise InputError("a garden needs rows of equal length and a (row, column)") from None
        is_binary = stony.dtype.kind == "b" or (stony.dtype.kind in "iu" and not (stony >> 1).any())
        if stony.ndim != 2 or not stony.size or not is_binary:
            raise InputError("rocks must be a two-dimensional array of booleans")
        check_size(*stony.shape)
        self._plots: Array = np.ascontiguousarray(stony == 0)
        self._start = (
            whole_number("the start's row", row, 0, stony.shape[0] - 1),
            whole_number("the start's column", column, 0, stony.shape[1] - 1),
        )
        if stony[self._start]:
            raise InputError(f"the start, at row {row}, column {column}, must not be a rock")
        self._proof: _Proof | None = None
        self._highways: list[Highway] | None = None
        self._searched: tuple[int, _Proof] | None = None
        self._refused: tuple[int, str] = (-1, "")

    @property
    def rocks(self) -> Array:
        """A copy of the map, true where there is a rock."""
        return ~self._plots

    @property
    def start(self) -> tuple[int, int]:
        return self._start

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._plots), len(self._plots[0])

    def is_plot(self, cell: tuple[int, int]) -> bool:
        """Whether a (row, column) of the endless tiling is free of rock."""
        return bool(self._plots[cell[0] % len(self._plots), cell[1] % self._plots.shape[1]])

    def reachable(
        self, steps: int, infinite: bool = False, *, max_bytes: int = DEFAULT_MAX_BYTES
    ) -> int:
        """How many plots the walker can stand on after exactly `steps`."""
        steps = whole_number("steps", steps)
        families = self._answering(steps, infinite, max_bytes).families
        total = sum(family.count(steps) for family in families)
        if steps and not steps % 2 and total == 1 and not self._can_move(infinite):
            return 0  # spare steps are spent going back and forth, which takes a neighbour
        return total

    def method(
        self, steps: int, infinite: bool = True, *, max_bytes: int = DEFAULT_MAX_BYTES
    ) -> str:
        """What answers this question now: "search", "lanes" or "highways"."""
        return self._answering(whole_number("steps", steps), infinite, max_bytes).method

    def distances(self, radius: int | None = None, *, max_bytes: int = DEFAULT_MAX_BYTES) -> Array:
        """Steps from the start to each cell, or -1 where there is no way.

        Without `radius`, on the map alone. With it, on the square of the tiling that has the
        start in its middle, as far as `radius` steps.
        """
        if radius is None:
            found = Block(self._plots).distances_from(*self._start)
            return np.where(is_reached(found), found, -1)
        radius = whole_number("radius", radius, 0, 30_000)
        needed = _BYTES_PER_DISTANCE * search_bytes(radius)
        check_budget("so wide a view", needed, whole_number("max_bytes", max_bytes))
        found = Block(unrolled(self._plots, self._start, radius)).distances_from(radius, radius)
        return np.where(found <= radius, found, -1)

    def highways(self, *, max_bytes: int = DEFAULT_MAX_BYTES) -> list[Highway]:
        """The fastest ways across the tiling, in circular order: the corners of the frontier."""
        if self._highways is None:
            self._prove_by_highways(whole_number("max_bytes", max_bytes))
        return [highway for highway in self._highways or [] if highway.lap]

    def _can_move(self, infinite: bool) -> bool:
        return self.reachable(1, infinite) > 0

    @cached_property
    def _alone(self) -> _Proof:
        distances = Block(self._plots).distances_from(*self._start)
        return _Proof("search", [Family([histogram(distances, 0)])])

    @cached_property
    def _lanes(self) -> tuple[int, int] | None:
        return find_lanes(self._plots, self._start)

    def _answering(self, steps: int, infinite: bool, max_bytes: int) -> _Proof:
        max_bytes = whole_number("max_bytes", max_bytes)
        if not infinite:
            return self._alone
        if self._proof:
            return self._proof
        if self._searched and steps <= self._searched[0]:
            return self._searched[1]
        widths = _WIDTHS_TO_BEAT_LANES if self._lanes else _WIDTHS_TO_BEAT_HIGHWAYS
        can_search = search_bytes(steps) <= max_bytes
        if can_search and steps**2 <= widths**2 * self._plots.size:
            return self._search(steps, max_bytes)
        if self._lanes:
            self._proof = _Proof("lanes", prove_by_lanes(self._plots, self._start, self._lanes))
            return self._proof
        try:
            return self._prove_by_highways(max_bytes)
        except LimitError:
            if not can_search:
                raise
        return self._search(steps, max_bytes)

    def _search(self, steps: int, max_bytes: int) -> _Proof:
        # A slider that creeps upward should not start a new search at each notch.
        further = self._searched[0] * 3 // 2 if self._searched else 0
        radius = max(steps, further if search_bytes(further) <= max_bytes else 0)
        found = _Proof("search", [search_tiling(self._plots, self._start, radius, max_bytes)])
        self._searched = radius, found
        return found

    def _prove_by_highways(self, max_bytes: int) -> _Proof:
        if max_bytes <= self._refused[0]:
            raise LimitError(self._refused[1])
        try:
            highways, families = prove_by_wedges(self._plots, self._start, max_bytes)
        except LimitError as error:
            self._refused = max_bytes, str(error)
            raise LimitError(str(error)) from None
        self._highways = highways
        self._proof = self._proof or _Proof("highways", families)
        return self._proof

    def __str__(self) -> str:
        marks = np.where(self._plots, ".", "#")
        marks[self._start] = "S"
        return "\n".join(map("".join, marks.tolist()))

    def __repr__(self) -> str:
        return f"<Garden: {self.shape[0]}×{self.shape[1]}, {self.rocks.sum():,} rocks>"
