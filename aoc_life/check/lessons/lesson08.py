"""The judges of lesson 8, Leaping through time."""

from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import compress, product
from operator import or_
from typing import TYPE_CHECKING, Any

from aoc_life import check, data, life
from aoc_life._arguments import instance_of
from aoc_life.life import reference

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
_SHORT_LEAP, _LONG_LEAP = 8, 2**20
_SETTLED = 2_000  # generations, by which a collision is over and a gate's output has arrived
_TWO_PERIODS = 60
_GATE = -1_000, -1_000, 1_300, 2_000  # all but the far ends of its streams
_LEFT_LANE = 300, -300, 30, 100  # top, left, rows and columns of a strip that the crossfire crosses


def remember(future: Any) -> check.Verdict:
    """HashLife's `future`, with a cache."""
    square = reference.to_square(_GLIDER, level=3)
    if not isinstance(check.call(future, square, 1, may_change=True), reference.Square):
        return check.wrong("Your future must return a square: the one that look_ahead gives it.")
    if hasattr(future, "cache_clear"):
        future.cache_clear()
    if not _moves_the_glider(future, _SHORT_LEAP):
        return check.wrong(f"The glider is not where it should be after {_SHORT_LEAP} generations.")
    short_work = _worked_out(future)
    try:
        is_right = _moves_the_glider(future, _LONG_LEAP)
    except check.FunctionError:
        return check.wrong(
            "It is right for a short leap, but a long one does not finish. "
            + (
                "Hand future itself to look_ahead, so that the smaller squares are remembered too."
                if short_work
                else "Put @cache on the line above def."
            )
        )
    if not is_right:
        return check.wrong(
            f"The glider is not where it should be after {_LONG_LEAP:,} generations."
        )
    if not short_work:
        return check.right(f"It leaps {_LONG_LEAP:,} generations.")
    return check.right(
        f"For {_SHORT_LEAP} generations it works out {short_work:,} questions, in place of "
        f"{_plain_work(_SHORT_LEAP):,}. For {_LONG_LEAP:,} generations it needs "
        f"{_worked_out(future) - short_work:,} more, in place of {_plain_work(_LONG_LEAP):.0e}."
    )


def _moves_the_glider(future: reference.Future, generations: int) -> bool:
    def leap() -> set[tuple[int, int]]:
        return reference.to_cells(reference.leap(_GLIDER, generations, future))

    distance = generations // 4
    moved = {(row + distance, column + distance) for row, column in _GLIDER}
    return bool(check.call(leap) == moved)


def _worked_out(future: Any) -> int:
    """How many questions were not in the cache, or 0 if it is not one of functools'."""
    return int(future.cache_info().misses) if hasattr(future, "cache_info") else 0


def _plain_work(generations: int) -> int:
    """Each square down to 4×4 asks about thirteen smaller ones."""
    sizes = reference.leap(_GLIDER, generations).level
    return sum(13**depth for depth in range(sizes))


@cache
def _gun() -> life.Pattern:
    return life.read(data.path("life/gosper_gun.rle"))


def gun_population(formula: Callable[[int], int]) -> check.Verdict:
    """A formula for the gun's population at multiples of its period."""
    return check.compare(
        formula,
        lambda generation: _gun().advance(generation).population,
        [(30 * periods,) for periods in (0, 1, 2, 1_000, 10**18 // 30)],
        "Add a glider for each 30 generations, and divide with // to keep the number whole.",
        remark="HashLife and your formula agree to the last cell.",
    )


def make_a_block(start: life.Pattern) -> check.Verdict:
    """Two gliders that leave a block."""
    instance_of(life.Pattern, start, "glider | glider.flipped().moved(1, 12)")
    if start.rule != life.Rule() or start.population != 10 or not _is_two_gliders(start):
        return check.wrong("Begin with two whole gliders that do not touch, and nothing else.")
    end = start.advance(_SETTLED)
    if (end.population, *end.bounds[2:]) == (4, 2, 2):
        return check.right("Much larger things are built from gliders in the same way.")
    return check.wrong(
        f"They leave {end.population:,} cells, and no lone block. Try one column more or less.",
        partial(_show, {"Your gliders": start, f"Generation {_SETTLED:,}": end}),
    )


def _is_two_gliders(pattern: life.Pattern) -> bool:
    cells = {(row, column) for row, column in pattern.cells.tolist()}
    first = {min(cells)}
    for _ in range(4):  # a glider's cells touch one another
        first |= cells & {near for cell in first for near in reference.neighbours(cell)}
    motions = (life.Pattern(part).motion(4) for part in (first, cells - first))
    return all(motion and motion.down and motion.right for motion in motions)


def _sends_left(*inputs: life.Pattern) -> tuple[bool, life.Pattern]:
    """Whether the crossfire gets past these guns, and how it all looks."""
    later = reduce(or_, inputs, _gun().flipped().moved(1, 45)).advance(_SETTLED)
    return bool(later.picture(*_LEFT_LANE).any()), later


def left_output(values: object) -> check.Verdict:
    """The truth table of the gate's other output."""
    guns = _gun().moved(0, -44), _gun()
    table = [int(_sends_left(*compress(guns, bits))[0]) for bits in product((0, 1), repeat=2)]
    return check.expect(
        values,
        table,
        "Look at the four pictures: in which does the crossfire get all the way through?",
        mistakes=[([0, 0, 0, 1], "That is the output at the bottom right.")],
        remark="This is a NOR gate.",
    )


def third_input(gun_c: life.Pattern) -> check.Verdict:
    """A third gun that can stop the crossfire."""
    instance_of(life.Pattern, gun_c, "gun.moved(0, -44)")
    guns = _gun().moved(0, -44), _gun(), gun_c
    for bits in product((0, 1), repeat=3):
        case = ", ".join(f"{name} = {bit}" for name, bit in zip("ABC", bits, strict=True))
        present = list(compress(guns, bits))
        gets_out, later = _sends_left(*present)
        picture = partial(_show, {f"{case}, generation {_SETTLED:,}": later}, (-20, -150, 180, 260))
        if gets_out == any(bits):
            return check.wrong(f"With {case}, a stream still leaves at the bottom left.", picture)
        if not all(_is_unharmed(gun, later) for gun in present):
            return check.wrong(f"With {case}, a gun is wrecked.", picture)
        if later.cropped(*_GATE) != later.advance(_TWO_PERIODS).cropped(*_GATE):
            return check.wrong(f"With {case}, the gliders make a mess, and do not vanish.", picture)
    if gun_c in guns[:2]:
        return check.wrong("That is where A or B stands. C needs a place of its own.")
    return check.right("All eight cases hold.")


def _is_unharmed(gun: life.Pattern, later: life.Pattern) -> bool:
    """Is the gun's own place as it would be with nothing else on the plane?"""
    top, left, height, width = gun.bounds
    place = top, left, min(height, 100), min(width, 100)
    return bool((later.picture(*place) == gun.advance(_SETTLED).picture(*place)).all())


def _show(
    patterns: dict[str, life.Pattern], region: tuple[int, int, int, int] | None = None
) -> "Figure":
    from aoc_life import views

    return views.life.show(patterns, region=region, size=(520, 360) if region else None)
