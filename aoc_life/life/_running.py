"""Which engine takes a pattern forward. They give the same cells, so this is only about speed.

Stepping tiles costs the same for every generation, and is the faster way through chaos. HashLife
costs more at first, and then almost nothing wherever the pattern repeats itself. Nothing short of
trying tells which will win. So a long run is cut into leaps that double, and HashLife is offered
each for what the tiles would spend on it. Once it manages one, it does all the rest.

Costs are counted in steps of one tile.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from aoc_life._arguments import check_budget
from aoc_life._errors import LimitError
from aoc_life._jit import Array
from aoc_life._progress import Progress, progress_bar
from aoc_life.life import _cells
from aoc_life.life._plane import Plane
from aoc_life.life._rule import Rule
from aoc_life.life._store import Store, has_spare
from aoc_life.life._strips import Strips
from aoc_life.life._tree import Tree

BYTES_PER_CELL = 75  # two coordinates, and the copies made to sort them

_COST_OF_A_FUTURE = 5
_COST_OF_A_TREE = 6_000
_COST_OF_A_TREE_PER_TILE = 60
_WORTH_STARTING_HASHLIFE = 3_000_000  # a shorter run is over before its kernels are loaded
_WORTH_ASKING_HASHLIFE = 60_000
_SHARE_FOR_OFFERS = 1 / 12  # of the tiles' cost for the whole run: all that failed offers can waste
_HOPELESS = 1_000  # so many collections in one leap, with so many such leaps to go
_MOST_CELLS_TO_RACE = 20_000
_MOST_CELLS_TO_COUNT_ON_TILES = 2_000_000


def advance(start: Array | Tree, rule: Rule, generations: int, max_bytes: int) -> Array | Tree:
    """Cells or a tree, so many generations later, in whichever of the two forms comes easier."""
    with progress_bar(generations, "generations") as bar:
        if rule.is_bounded:
            assert not isinstance(start, Tree)
            return _step_board(Strips(start, rule, max_bytes), generations, max_bytes, bar)
        run = _Run(rule, generations, max_bytes, bar)
        if isinstance(start, Tree) and not _can_list(start, _MOST_CELLS_TO_RACE):
            return run.leap_to_the_end(start)
        return run.race(start.cells() if isinstance(start, Tree) else start)


def populations(start: Array | Tree, rule: Rule, generations: int, max_bytes: int) -> Array:
    """The population at each generation from 0, as 64-bit numbers."""
    check_budget("so long a record", 8 * generations, max_bytes)
    counts = np.zeros(generations + 1, np.int64)
    with progress_bar(generations, "generations") as bar:
        for generation, (count, _) in enumerate(_one_by_one(start, rule, max_bytes)):
            if count.bit_length() > 63:
                raise LimitError("the population is too large for an array; use advance(n)")
            counts[generation] = count
            if generation == generations:
                break
            bar.update()
    return counts


def each_generation(start: Array | Tree, rule: Rule, max_bytes: int) -> Iterator[Array | Tree]:
    """The cells or the tree at each generation from 0, without end."""
    for _, holder in _one_by_one(start, rule, max_bytes):
        yield holder if isinstance(holder, Tree) else _cells.or_tree(holder.cells())


def _one_by_one(
    start: Array | Tree, rule: Rule, max_bytes: int
) -> Iterator[tuple[int, Tree | Strips | Plane]]:
    """Each generation's population, and what holds its cells until the next is asked for."""
    while isinstance(start, Tree) and not _can_list(start, _MOST_CELLS_TO_COUNT_ON_TILES):
        yield start.population, start
        start = advance(start, rule, 1, max_bytes)
    cells = start.cells() if isinstance(start, Tree) else start
    engine = (Strips if rule.is_bounded else Plane)(cells, rule, max_bytes)
    while True:
        yield _checked_population(engine, max_bytes), engine
        engine.run(1)


def _can_list(tree: Tree, most_cells: int) -> bool:
    return tree.population <= most_cells and 2 ** (tree.level - 1) <= _cells.FARTHEST


def _step_board(board: Strips, generations: int, max_bytes: int, bar: Progress) -> Array:
    while generations:
        done = board.run(generations)
        _checked_population(board, max_bytes)
        generations -= done
        bar.update(done)
    return board.cells()


def _checked_population(engine: Strips | Plane, max_bytes: int) -> int:
    population = engine.population()
    check_budget(f"growth to {population:,} cells", population * BYTES_PER_CELL, max_bytes)
    return population


def _lowest_bit(number: int) -> int:
    return number & -number


class _Run:
    """One pattern's way across the endless plane, with `_left` generations to go."""

    def __init__(self, rule: Rule, generations: int, max_bytes: int, bar: Progress) -> None:
        self._rule = rule
        self._left = generations
        self._left_on_the_bar = generations
        self._max_bytes = max_bytes
        self._bar = bar
        self._spent_on_tiles = 0
        self._spent_on_offers = 0

    def race(self, cells: Array) -> Array | Tree:
        """Step the cells, until the run is over or HashLife takes over."""
        try:
            plane = Plane(cells, self._rule, self._max_bytes)
        except LimitError:
            return self.leap_to_the_end(Tree.of_cells(cells))
        leap = 1
        while self._left:
            worthwhile = (
                _WORTH_ASKING_HASHLIFE if has_spare(self._rule) else _WORTH_STARTING_HASHLIFE
            )
            if plane.awake_count * self._left < worthwhile:
                is_stepped = self._step(plane, self._left, only_a_moment=True)
            else:
                leap = min(2 * leap, _lowest_bit(self._left))
                if store := self._offer(plane, leap):
                    del plane  # its memory is part of the budget
                    return self._take_over(store)
                is_stepped = self._step(plane, leap)
            if not is_stepped:
                tree = plane.tree()
                del plane
                return self.leap_to_the_end(tree)
        fits = plane.population() * BYTES_PER_CELL <= self._max_bytes
        return _cells.or_tree(plane.cells()) if fits else plane.tree()

    def _step(self, plane: Plane, generations: int, only_a_moment: bool = False) -> bool:
        """Step the tiles, and say whether they have stayed within the budget."""
        end = self._left - generations
        try:
            while self._left > end:
                done = plane.run(self._left - end)
                self._left -= done
                self._spent_on_tiles += done * plane.awake_count
                self._show(self._left)
                if only_a_moment:
                    break
        except LimitError:
            return False
        return True

    def _offer(self, plane: Plane, leap: int) -> Store | None:
        """A store that has made this leap for less than the tiles would spend, if HashLife can."""
        whole_run = self._spent_on_tiles + plane.awake_count * self._left
        affordable = int(_SHARE_FOR_OFFERS * whole_run) - self._spent_on_offers
        allowance = min(plane.awake_count * leap, affordable)
        setting_up = _COST_OF_A_TREE + _COST_OF_A_TREE_PER_TILE * plane.tile_count
        if allowance < 2 * setting_up:
            return None
        self._spent_on_offers += allowance
        with suppress(LimitError):
            store = Store.borrow(self._rule, self._max_bytes - plane.size_in_bytes)
            store.load(plane.tree())
            if self._leap(store, leap, (allowance - setting_up) // _COST_OF_A_FUTURE):
                return store
            store.give_back()
        return None

    def _take_over(self, store: Store) -> Tree:
        """Go on with HashLife or, if the budget is too small for it, with tiles after all."""
        try:
            return self._leap_on(store)
        except LimitError:
            tree = store.tree()
            if not _can_list(tree, self._max_bytes // BYTES_PER_CELL):
                raise
            with suppress(LimitError):
                plane = Plane(tree.cells(), self._rule, self._max_bytes)
                if self._step(plane, self._left):
                    return plane.tree()
            raise

    def leap_to_the_end(self, tree: Tree) -> Tree:
        """Leave the whole run to HashLife."""
        store = Store.borrow(self._rule, self._max_bytes)
        store.load(tree)
        return self._leap_on(store)

    def _leap_on(self, store: Store) -> Tree:
        # Short leaps go first, while the pattern has not grown.
        store.max_bytes = self._max_bytes
        while self._left:
            self._leap(store, _lowest_bit(self._left))
        tree = store.tree()
        store.give_back()
        return tree

    def _leap(self, store: Store, generations: int, most_work: int | None = None) -> bool:
        """Leap by a power of two, and say whether it was done within `most_work`."""
        store.begin_leap(generations.bit_length() - 1)
        while not store.work_on_leap(most_work):
            if most_work is None:
                self._show(self._left - int(generations * store.share_of_leap()))
                # A store that keeps forgetting what it needs makes each leap cost twice the last.
                if min(store.collections, self._left // generations) > _HOPELESS:
                    check_budget("so long a run", self._max_bytes + 1, self._max_bytes)
            elif store.work >= most_work:
                return False
        self._left -= generations
        self._show(self._left)
        return True

    def _show(self, left: int) -> None:
        left = min(left, self._left_on_the_bar)
        self._bar.update(self._left_on_the_bar - left)
        self._left_on_the_bar = left
