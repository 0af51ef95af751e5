"""The exercises of lesson 3, on steps in a garden."""

from collections.abc import Callable
from typing import Any

from aoc_life import check, data, garden
from aoc_life.check._garden import garden_search
from aoc_life.garden import reference


def breadth_first(search: Callable[..., Any]) -> check.Verdict:
    """The distance from a start to each plot that can be reached."""
    return garden_search(search)


def parity_rule(can_end_on: Callable[..., Any]) -> check.Verdict:
    """Whether a walk of some steps can end on a plot at some distance."""
    cases = [(distance, steps) for steps in range(8) for distance in range(10)]
    return check.compare(
        can_end_on,
        lambda distance, steps: bool(reference.count([distance], steps)),
        [*cases, (3, 10**12), (4, 10**12)],
        "Can the walker get there in time? Can the steps that are left over be wasted?",
        returns=check.as_bool,
    )


def open_garden(without_rocks: Callable[..., Any]) -> check.Verdict:
    """The count on an endless map with no rocks, as a formula."""
    endless = garden.parse("S")
    return check.compare(
        without_rocks,
        lambda steps: endless.reachable(steps, infinite=True),
        [(steps,) for steps in (*range(8), 10**20 + 1)],
        "Draw the places after 1, 2 and 3 steps, and turn the paper by 45 degrees.",
        returns=check.as_count,
    )


def hole_in_the_argument(drawing: str) -> check.Verdict:
    """A map on which counting by distance and parity goes wrong."""
    plots = garden.parse(drawing)
    distances = plots.distances()
    by_rule = reference.count(distances[distances >= 0].tolist(), 2)
    if by_rule == plots.reachable(2):
        return check.wrong("The rule is right on this map. What does it take to waste two steps?")
    return check.right(f"After 2 steps the rule says {by_rule}, but the walker cannot move at all.")


def walled_in(never_reached: object) -> check.Verdict:
    """How many plots of the large map have no way to them."""
    plots = garden.read(data.path("garden/large.txt"))
    open_cells = int((~plots.rocks).sum())
    expected = open_cells - int((plots.distances() >= 0).sum())
    one_parity = "That leaves out the plots that are reached after steps of the other parity."
    return check.expect(
        never_reached,
        expected,
        "Take all the plots, less those that a search finds. Let the search go far enough.",
        mistakes=[
            (expected + int(plots.rocks.sum()), "Rocks are not plots."),
            (open_cells - plots.reachable(1000), one_parity),
            (open_cells - plots.reachable(1001), one_parity),
        ],
    )
