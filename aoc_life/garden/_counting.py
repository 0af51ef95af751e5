"""From distances to answers, exactly and in Python integers."""

from collections.abc import Iterable
from itertools import product
from math import gcd

import numpy as np

from aoc_life._jit import Array

# The distance of the nearest plot, and how many plots lie 0, 1, 2, … further.
Histogram = tuple[int, Array]


class Family:
    """Plots that recur along no, one or two directions, one lap further off each time."""

    def __init__(self, histograms: Iterable[Histogram], laps: tuple[int, ...] = ()) -> None:
        histograms = list(histograms)
        self._laps = laps
        self._nearest = min((nearest for nearest, _ in histograms), default=0)
        farthest = max((nearest + len(counts) for nearest, counts in histograms), default=0)
        self._span = farthest - self._nearest
        # within[d]: the plots at d, d − 2, d − 4, … Past the span only its parity matters.
        self._within = np.zeros(self._span + 2, np.int64)
        for nearest, counts in histograms:
            self._within[nearest - self._nearest :][: len(counts)] += counts
        for parity in (0, 1):
            np.cumsum(self._within[parity::2], out=self._within[parity::2])

    def count(self, steps: int) -> int:
        """How many plots of the family a walker can stand on after exactly `steps`."""
        spare = steps - self._nearest
        if spare < 0:
            return 0
        covered = sum(
            int(self._within[distance]) * _copies_within(spare - distance, self._laps)
            for distance in (self._span, self._span + 1)
        )
        return covered + self._count_on_frontier(spare)

    def _count_on_frontier(self, spare: int) -> int:
        """The count in the copies that the walker has entered but not covered."""
        within = self._within[: min(self._span, spare + 1)]
        if not self._laps:
            return int(within[spare]) if spare < len(within) else 0
        if len(self._laps) == 1:
            return int(within[spare % self._laps[0] :: self._laps[0]].sum())
        # Weigh within[d] by the number of (j, k) with j·lap₁ + k·lap₂ = spare − d. Each
        # common multiple of the laps adds one more, which keeps the arrays' numbers small.
        unit = gcd(*self._laps)
        first, second = (lap // unit for lap in self._laps)
        within = within[spare % unit :: unit]
        multiples, rest = divmod(spare // unit, first * second)
        left = rest - np.arange(len(within))
        fewest_first = left % second * pow(first, -1, second) % second
        ways = (left - fewest_first * first) // (first * second) + 1
        return multiples * int(within.sum()) + int(within @ ways)


def _copies_within(spare: int, laps: tuple[int, ...]) -> int:
    """How many sums of whole laps are at most `spare` and of its parity."""
    total = 0
    # An odd lap is taken twice at a time, after one single or none.
    halves = [lap if lap % 2 else lap // 2 for lap in laps]
    for singles in product(*({0, lap % 2 * lap} for lap in laps)):
        half, odd = divmod(spare - sum(singles), 2)
        if half >= 0 and not odd:
            if len(halves) == 2:
                total += _points_under_line(half, *halves)
            else:
                total += half // halves[0] + 1 if halves else 1
    return total


def _points_under_line(limit: int, first: int, second: int) -> int:
    """How many j, k ≥ 0 have j·first + k·second ≤ limit: a floor sum, by Euclid's algorithm."""
    last, offset = divmod(limit, first)
    total = terms = last + 1
    slope, divisor = first, second
    while terms:  # add (slope·i + offset) // divisor for i below terms
        total += slope // divisor * terms * (terms - 1) // 2 + offset // divisor * terms
        slope, offset = slope % divisor, offset % divisor
        terms, offset = divmod(slope * terms + offset, divisor)
        slope, divisor = divisor, slope
    return total
