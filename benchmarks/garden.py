"""A puzzle input against the usual solution, and proofs for random maps."""

from contextlib import suppress
from functools import partial

from aoc_life import LimitError, garden
from aoc_life.garden.reference import count, distances
from benchmarks.timing import DATA, compare, in_turns, report, seconds

PART_TWO = 26_501_365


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


def proof_seconds(size: int, seed: int) -> float:
    plots = garden.generate(size, 0.10 + 0.05 * (seed % 6), seed=seed)
    with suppress(LimitError):
        return seconds(partial(plots.reachable, 10**18, infinite=True), 1)
    return float("inf")


def main() -> None:
    text = (DATA / "garden" / "large.txt").read_text()
    assert ours(text) == usual(text)
    times = in_turns(partial(ours, text), partial(usual, text), repeats=3)
    compare("Both parts of a 131×131 input", *times, 200)
    proof_seconds(11, 5)  # compiles
    for size, maps, most in ((21, 60, 1), (41, 60, 1), (65, 24, 6), (131, 12, 60)):
        took = [proof_seconds(size, seed) for seed in range(maps)]
        proved = f"{sum(time <= most for time in took)} of {maps} in time"
        report(f"Slowest proof, {size}×{size}, 10–35% rocks ({proved})", max(took), "s", most=most)
