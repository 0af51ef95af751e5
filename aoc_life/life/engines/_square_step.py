"""HashLife's base case: a 32×32 square, stepped without leaving the processor's registers.

Numba has no type for a vector, and its loops would store every row after every generation, which
takes several times as long. So this file writes the few instructions in LLVM's own language.
"""

from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

from aoc_life.life import _words as words

_SIDE = 32
_ROW = ir.IntType(_SIDE)
_ROWS = ir.VectorType(_ROW, _SIDE)
_LEAF = ir.VectorType(ir.IntType(16), 16)
_WORDS = ir.VectorType(ir.IntType(64), 4)


class _Rows:
    """Thirty-two rows of 32 cells. Each operator writes an instruction that acts on them all."""

    def __init__(self, builder: Any, value: Any) -> None:
        self._builder = builder
        self.value = value

    def _apply(self, instruction: str, other: Any) -> "_Rows":
        operand = other.value if isinstance(other, _Rows) else _ROWS([other] * _SIDE)
        return _Rows(self._builder, getattr(self._builder, instruction)(self.value, operand))

    def __and__(self, other: "_Rows") -> "_Rows":
        return self._apply("and_", other)

    def __or__(self, other: "_Rows") -> "_Rows":
        return self._apply("or_", other)

    def __xor__(self, other: "_Rows") -> "_Rows":
        return self._apply("xor", other)

    def __invert__(self) -> "_Rows":
        return self._apply("xor", -1)

    def __lshift__(self, columns: int) -> "_Rows":
        return self._apply("shl", columns)

    def __rshift__(self, columns: int) -> "_Rows":
        return self._apply("lshr", columns)

    def rolled(self, down: int) -> "_Rows":
        """With every row moved down. What wraps round spoils only cells outside the centre."""
        order = [_lane((_row(lane) - down) % _SIDE) for lane in range(_SIDE)]
        return _Rows(self._builder, _picked(self._builder, self.value, self.value, order))


def _lane(row: int) -> int:
    """Rows are dealt into four piles, so that most of a roll only renames registers."""
    return row % 4 * 8 + row // 4


def _row(lane: int) -> int:
    return lane % 8 * 4 + lane // 8


def _picked(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_ROW, len(order))(order))


def _next_generation(alive: _Rows, masks: list[list[_Rows]] | None) -> _Rows:
    """The adders of `_words`, under a rule's masks or, without them, under Conway's rule."""
    add, choose = words.add.py_func, words.choose.py_func  # type: ignore[attr-defined]
    low, high = add(alive << 1, alive, alive >> 1)
    ones, carry = add(low.rolled(1), low, low.rolled(-1))
    pairs, pair_carry = add(high.rolled(1), high, high.rolled(-1))
    twos = pairs ^ carry
    fours = pair_carry ^ (pairs & carry)
    if masks is None:
        later = choose(fours, ones & twos, alive & ~(ones | twos))
    else:
        by_total = [choose(alive, if_dead, if_alive) for if_dead, if_alive in masks]
        by_pair = [choose(ones, *by_total[even : even + 2]) for even in range(0, 10, 2)]
        below_eight = choose(fours, choose(twos, *by_pair[:2]), choose(twos, *by_pair[2:4]))
        later = choose(pair_carry & pairs & carry, below_eight, by_pair[4])
    return cast(_Rows, later)


def _loaded(builder: Any, leaves: Any, quarters: list[Any]) -> _Rows:
    """The square whose quarters are these four leaves."""
    first_leaf = builder.bitcast(leaves, _LEAF.as_pointer())
    nw, ne, sw, se = (
        builder.load(builder.gep(first_leaf, [builder.zext(leaf, ir.IntType(64))]), align=8)
        for leaf in quarters
    )
    order = [_row(lane) for lane in range(_SIDE)]
    west = _Rows(builder, builder.zext(_picked(builder, nw, sw, order), _ROWS))
    east = _Rows(builder, builder.zext(_picked(builder, ne, se, order), _ROWS))
    return west | (east << 16)


def _masks(builder: Any, masks: Any) -> list[list[_Rows]]:
    """`words.rule_masks`, by total and then by state, spread over all the rows."""

    def spread(index: int) -> _Rows:
        mask = builder.trunc(builder.load(builder.gep(masks, [_ROW(index)])), _ROW)
        first_only = builder.insert_element(_ROWS(None), mask, _ROW(0))
        return _Rows(builder, _picked(builder, first_only, first_only, [0] * _SIDE))

    return [[spread(total), spread(10 + total)] for total in range(10)]


def _generate(context: Any, builder: Any, signature: Any, arguments: list[Any]) -> Any:
    leaves, *quarters, generations, is_conway, masks = arguments
    leaves = context.make_array(signature.args[0])(context, builder, leaves).data
    masks = context.make_array(signature.args[-1])(context, builder, masks).data
    square = cgutils.alloca_once_value(builder, _loaded(builder, leaves, quarters).value)
    with builder.if_else(is_conway) as (conways_rule, another_rule):
        for branch in (conways_rule, another_rule):
            with branch, cgutils.for_range(builder, generations):
                rule = None if branch is conways_rule else _masks(builder, masks)
                later = _next_generation(_Rows(builder, builder.load(square)), rule)
                builder.store(later.value, square)
    rows = (_Rows(builder, builder.load(square)) >> 8).value
    centre = _picked(builder, rows, rows, [_lane(row) for row in range(8, 24)])
    leaf = builder.bitcast(builder.trunc(centre, _LEAF), _WORDS)
    four = [builder.extract_element(leaf, _ROW(index)) for index in range(4)]
    return context.make_tuple(builder, signature.return_type, four)


@intrinsic  # type: ignore[untyped-decorator]
def step_centre(
    _: Any,
    leaves: Any,
    nw: Any,
    ne: Any,
    sw: Any,
    se: Any,
    generations: Any,
    is_conway: Any,
    masks: Any,
) -> Any:
    """The four words of the leaf in the middle of four `leaves`, up to 8 `generations` later."""
    quarters = [numba.uint32] * 4
    result = numba.types.UniTuple(numba.uint64, 4)
    return result(leaves, *quarters, numba.int64, numba.boolean, masks), _generate
