"""Each of Life's engines on its own."""

from aoc_life import life
from aoc_life.life._tree import Tree
from aoc_life.life.engines import Plane
from aoc_life.life.engines._store import Store


def leap(pattern, generations, max_bytes=10**9):
    """Advance by HashLife alone."""
    with Store.borrow(pattern.rule, max_bytes) as store:
        store.load(Tree.of_cells(pattern.cells))
        store.run(generations)
        return life.Pattern(store.tree(), pattern.rule)


def step(pattern, generations):
    """Advance by tiles alone."""
    plane = Plane(pattern.cells, pattern.rule, 10**9)
    plane.run(generations)
    return life.Pattern(plane.cells(), pattern.rule)
