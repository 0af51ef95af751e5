"""A puzzle input against the usual solution, and proofs for random maps."""

import time
from collections import Counter
from functools import partial
from statistics import median
from typing import NamedTuple

from aoc_life import LimitError, garden
from aoc_life.garden import PART_TWO
from aoc_life.garden.reference import count, distances
from benchmarks.timing import DATA, compare, in_turns, report

FAR = 10**18
# Closest together where the work is hardest: just too many rocks to leave a lane.
SHARES_OF_ROCK = (0.02, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45)


def ours(text: str) -> tuple[int, int]:
    plots = garden.parse(text)
    return plots.reachable(64), plots.reachable(PART_TWO, infinite=True)


def usual(text: str) -> tuple[int, int]:
    """One plain search, and a quadratic through three of its counts."""
    rows = text.split()
    size = len(rows)
    laps, rest = divmod(PART_TWO, size)
    found = distances(
        lambda cell: rows[cell[0] % size][cell[1] % size] != "#", (rest, rest), rest + 2 * size
    ).values()
    a, b, c = (count(found, rest + lap * size) for lap in range(3))
    return count(found, 64), a + laps * (b - a) + laps * (laps - 1) // 2 * (c - 2 * b + a)


class Trial(NamedTuple):
    seconds: float
    rocks: float
    method: str


def trial(size: int, rocks: float, seed: int) -> Trial:
    plots = garden.generate(size, rocks, seed=seed)
    began = time.process_time()
    try:
        plots.reachable(FAR, infinite=True)
        method = plots.method(FAR)
    except LimitError:
        method = "refused"
    return Trial(time.process_time() - began, rocks, method)


def report_proofs(size: int, seeds: int, allowed: float) -> None:
    trials = [trial(size, rocks, seed) for rocks in SHARES_OF_ROCK for seed in range(seeds)]
    methods = Counter(each.method for each in trials)
    in_time = sum(each.seconds <= allowed and each.method != "refused" for each in trials)
    slowest = max(trials)
    print(f"{size}×{size}, 2–45% rocks: {in_time} of {len(trials)} in time; {dict(methods)}")
    report(f"  the slowest, with {slowest.rocks:.0%} rocks", slowest.seconds, "s", most=allowed)
    report("  the median", median(each.seconds for each in trials), "s")


def main() -> None:
    text = (DATA / "garden" / "large.txt").read_text()
    assert ours(text) == usual(text)
    times = in_turns(partial(ours, text), partial(usual, text), repeats=3)
    compare("Both parts of a 131×131 input", *times, 200)
    report("  from text", times[0] * 1e3, "ms", most=0.5)
    trial(11, 0.3, 5)  # compiles
    for size, seeds, allowed in ((21, 5, 1), (41, 4, 1), (65, 2, 6), (131, 2, 60)):
        report_proofs(size, seeds, allowed)
