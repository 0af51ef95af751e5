"""Each of Life's engines on its own."""

from aoc_life import _progress, life
from aoc_life.life import _running
from aoc_life.life._plane import Plane
from aoc_life.life._tree import Tree


def leap(pattern, generations, max_bytes=10**9):
    """Advance by HashLife alone."""
    with _progress.progress_bar(generations, "generations") as bar:
        run = _running._Run(pattern.rule, generations, max_bytes, bar)
        return life.Pattern(run.leap_to_the_end(Tree.of_cells(pattern.cells)), pattern.rule)


def step(pattern, generations):
    """Advance by tiles alone."""
    plane = Plane(pattern.cells, pattern.rule, 10**9)
    while generations:
        generations -= plane.run(generations)
    return life.Pattern(plane.cells(), pattern.rule)
