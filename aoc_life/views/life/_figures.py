"""Still pictures and animations of Life, and the picture of a pattern's quadtree."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from aoc_life import life
from aoc_life._plumbing.arguments import whole_number
from aoc_life._plumbing.errors import InputError, brief
from aoc_life._plumbing.wording import counted
from aoc_life.life.reference import Square, to_cells, to_square
from aoc_life.views._animation import MOST_FRAMES, Animation
from aoc_life.views._board import SQUARE, Board, Outline, Room, Window, enclosing
from aoc_life.views._figure import Ax, Drawn, drawn
from aoc_life.views._style import BLUE, GREEN, GREY, INK, PAPER, RED, label
from aoc_life.views.life._camera import (
    CELL_COLOURS,
    ROOM,
    WIDEST,
    Cells,
    Dots,
    as_pattern,
    has_cell,
    whole,
)

Region = tuple[int, int, int, int]
Size = int | tuple[int, int]

_FATES = {"dead": PAPER, "will die": RED, "will be born": GREEN, "alive": INK}
_PIXELS_FOR_A_DIGIT = 13
_MOST_IN_A_ROW = 6
_ROW_WIDTH, _GAP = 820, 16  # in pixels

_LARGEST_LEVEL = 6
_ROW_HEIGHT, _THUMBNAIL, _LABEL_WIDTH = 78, 44, 50  # in pixels


def as_window(region: Region) -> Window:
    """The reader's `region`, checked."""
    if not (isinstance(region, Sequence) and len(region) == 4):
        raise InputError(f"a region is (top, left, height, width), not {brief(region)}")
    top, left, height, width = region
    return Window(
        whole_number("the region's top", top, -WIDEST, WIDEST),
        whole_number("the region's left", left, -WIDEST, WIDEST),
        whole_number("the region's height", height, 1, WIDEST),
        whole_number("the region's width", width, 1, WIDEST),
    )


def as_room(size: Size | None, usual: Room) -> Room:
    """The reader's `size`, checked, or the `usual` room if there is none."""
    if size is None:
        return usual
    width, height = size if isinstance(size, Sequence) and len(size) == 2 else (size, size)
    return whole_number("size", width, 20, 4000), whole_number("size", height, 20, 4000)


def pattern_board(pattern: life.Pattern, window: Window, room: Room, title: str) -> Board:
    """The cells of a `pattern` that lie in a `window`."""
    dots = Dots.covering(window, room)
    return dots.shaded(dots.counts(pattern), pattern.rule, title)


def _named(patterns: Cells | Mapping[str, Cells]) -> dict[str, life.Pattern]:
    if not isinstance(patterns, Mapping):
        with suppress(InputError):
            pattern = as_pattern(patterns)
            return {pattern.name or f"{pattern.population:,} alive": pattern}
    elif patterns:
        return {str(name): as_pattern(cells) for name, cells in patterns.items()}
    raise InputError(
        f"expected a pattern, or a dict such as {{'glider': glider}}, not {brief(patterns)}"
    )


def show(
    patterns: Cells | Mapping[str, Cells],
    *,
    same_place: bool = False,
    region: Region | None = None,
    size: Size | None = None,
    ax: Ax = None,
) -> Drawn:
    """A picture of one pattern, or of a dict of them, side by side under their names.

    A pattern is a `Pattern` of any size, or (row, column) pairs. Each is shown whole, and with
    `same_place` all share one view. Or else `region` says what to show: (top, left, height, width).
    `size` is each picture's greatest side in pixels, or its greatest (width, height).
    Given matplotlib axes for each picture as `ax`, it draws there.

    >>> glider = life.parse(".#.\\n..#\\n###")
    >>> show({"now": glider, "later": glider.advance(4)}, same_place=True).description()
    'now: a Life pattern of 5 live cells; later: a Life pattern of 5 live cells'
    """
    named = _named(patterns)
    is_alone = not isinstance(patterns, Mapping)
    side = min(260, _ROW_WIDTH // min(len(named), _MOST_IN_A_ROW) - _GAP)
    room = as_room(size, ROOM if is_alone else (side, side))
    across = min(len(named), max(1, _ROW_WIDTH // (room[0] + _GAP)))
    boards = []
    for name, pattern in named.items():
        in_view = list(named.values()) if same_place else [pattern]
        window = whole(in_view, room, margin=1) if region is None else as_window(region)
        described = f"{name}: a Life pattern of {counted(pattern.population, 'live cell')}"
        board = replace(pattern_board(pattern, window, room, name), description=described)
        boards.append(board if is_alone else replace(board, axis_names=("", "")))
    return drawn([boards[column::across] for column in range(across)], ax)


def _live_neighbours(pattern: life.Pattern, dots: Dots) -> dict[tuple[int, int], int]:
    """The count of each cell in view that has any, by its place on the axes."""
    rule = pattern.rule
    top, left, height, width = dots.window

    @cache
    def is_alive(row: int, column: int) -> bool:
        if rule.wraps:
            row = row % rule.height if rule.height else row
            column = column % rule.width if rule.width else column
        return bool(pattern.picture(row, column, 1, 1).any())

    counts = {}
    for row, column in product(range(top, top + height), range(left, left + width)):
        count = sum(is_alive(*near) for near in life.reference.neighbours((row, column)))
        if count and has_cell(rule, row, column):
            counts[row - dots.origin[0], column - dots.origin[1]] = count
    return counts


def fates(
    cells: Cells, *, region: Region | None = None, size: Size | None = None, ax: Ax = None
) -> Drawn:
    """What becomes of each of the `cells`, with its count of live neighbours, and the result.

    The counts are left out where they would not fit. `region` and `size` are as for `show`.
    Given two matplotlib axes as `ax`, it draws there.
    """
    now = as_pattern(cells)
    later = now.advance()
    room = as_room(size, (260, 260))
    dots = Dots.covering(_round_both(now, later) if region is None else as_window(region), room)
    marks = (dots.counts(now) > 0) + 2 * (dots.counts(later) > 0)
    before = dots.board(marks, _FATES, "Live neighbours now")
    if before.size[0] >= _PIXELS_FOR_A_DIGIT * dots.window.width:
        before = replace(before, notes=_live_neighbours(now, dots))
    after = dots.shaded(dots.counts(later), later.rule, "One generation later")
    return drawn([[before], [after]], ax)


def _round_both(now: life.Pattern, later: life.Pattern) -> Window:
    """A small board whole, and otherwise the cells, with room for all that they touch."""
    if 0 < now.rule.width <= 20 and 0 < now.rule.height <= 20:
        return Window(*now.bounds)
    if now.rule.is_bounded:  # whose bounds are those of the board
        now, later = life.Pattern(now.cells), life.Pattern(later.cells)
    touched = enclosing([Window(*now.bounds)], margin=1)
    return enclosing([touched, Window(*later.bounds)], margin=1, room=SQUARE)


def animate(
    cells: Cells,
    generations: int = 60,
    *,
    stride: int = 1,
    region: Region | None = None,
    size: Size | None = None,
) -> Animation:
    """A `FuncAnimation` of the `cells` for so many `generations`, with a frame every `stride`.

    It shows the whole run, unless given a `region`. That and `size` are as for `show`.
    """
    stride = whole_number("stride", stride, 1)
    generations = whole_number("generations", generations)
    if generations // stride > MOST_FRAMES:
        raise InputError(
            f"generations must be at most {MOST_FRAMES * stride:,}, for {MOST_FRAMES} frames, "
            f"but is {brief(generations)}; a longer stride covers more"
        )
    room = as_room(size, (600, 360))
    window = None if region is None else as_window(region)
    run = [as_pattern(cells)]
    for _ in range(generations // stride):
        run.append(run[-1].advance(stride))
    window = window or whole(run, room if size else ROOM)
    name = f"{run[0].name}: generation" if run[0].name else "Generation"
    frames = [
        [pattern_board(pattern, window, room, f"{name} {number * stride:,}")]
        for number, pattern in enumerate(run)
    ]
    return Animation(frames, 80, poster=_fullest(run))


def _fullest(run: list[life.Pattern]) -> int:
    """The frame to show where only one is shown. The first may be a speck, and the last empty."""
    return max(reversed(range(len(run))), key=lambda frame: run[frame].population)


def quadtree(cells: Cells, *, ax: Ax = None) -> Drawn:
    """The `cells` cut into quarters again and again, beside the different squares that result.

    They must fit in 64×64 cells. The first square begins at their top left corner.
    Given two matplotlib axes as `ax`, it draws there.
    """
    pattern = as_pattern(cells)
    top, left, height, width = pattern.bounds
    level = max(2, (max(height, width) - 1).bit_length())
    if level > _LARGEST_LEVEL or not pattern.population:
        raise InputError(
            f"a quadtree can be drawn for live cells within {2**_LARGEST_LEVEL} rows and columns, "
            f"not for {pattern.population:,} within {height:,}×{width:,}"
        )
    side = 2**level
    centred = pattern.cells - (top + side // 2, left + side // 2)
    root = to_square({(row, column) for row, column in centred.tolist()}, level)
    tree = _Tree(_squares_by_size(root))
    cuts = [Outline.box(window, BLUE, 1) for window in _cuts(root, 0, 0)]
    cut_up = replace(_board(root), title="Cut into quarters", room=(320, 320), outlines=cuts)
    return drawn([[cut_up], [tree]], ax)


def _board(square: Square) -> Board:
    side = 2**square.level
    window = Window(0, 0, side, side)
    cells = window.paint(np.array(sorted(to_cells(square))) + side // 2)
    return Board(cells, CELL_COLOURS, "", window, axis_names=("", ""))


def _cuts(square: Square, top: int, left: int) -> Iterator[Window]:
    """This square, and if anything lives in it, those that it is cut into, down to 2×2."""
    side = 2**square.level
    yield Window(top, left, side, side)
    if square.population and square.level > 1:
        for index, quarter in enumerate(square.quarters):
            down, right = divmod(index, 2)
            yield from _cuts(quarter, top + down * side // 2, left + right * side // 2)


def _squares_by_size(root: Square) -> list[Counter[Square]]:
    """For each size down to 2×2, how often each square with live cells occurs."""
    rows = [Counter([root])]
    for _ in range(root.level - 1):
        quarters = (quarter for square in rows[-1].elements() for quarter in square.quarters)
        rows.append(Counter(quarter for quarter in quarters if quarter.population))
    return rows


@dataclass(frozen=True, eq=False)
class _Tree:
    """Each different square once, with lines to its quarters, and the number of times it occurs."""

    rows: list[Counter[Square]]
    title = "Each different square, stored once (empty ones left out)"
    has_axes = False

    @property
    def size(self) -> tuple[int, int]:
        return 460, _ROW_HEIGHT * len(self.rows)

    def facts(self) -> str:
        counts = (f"{len(row)} of {row.total()}" for row in self.rows)
        return f"Different squares [{', '.join(counts)}]"

    def for_browser(self) -> dict[str, Any]:
        raise NotImplementedError("a tree is for figures only")

    def draw(self, axes: Axes) -> None:
        width, height = self.size
        places = {}
        for depth, row in enumerate(self.rows):
            pitch = (width - _LABEL_WIDTH) / len(row)
            half = min(_THUMBNAIL, 0.55 * pitch) / 2
            y = (depth + 0.5) * _ROW_HEIGHT
            side = 2 ** (len(self.rows) - depth)
            axes.text(6, y, f"{side}×{side}", va="center", fontsize=9)
            for index, (square, times) in enumerate(row.items()):
                x = _LABEL_WIDTH + (index + 0.4) * pitch
                places[square] = x, y, half
                _thumbnail(axes, square, x, y, half)
                if times > 1:
                    axes.text(x + half + 2, y, f"×{times}", va="center", fontsize=8.5, color=BLUE)
        for square, (x, y, half) in places.items():
            for index, quarter in enumerate(square.quarters):
                if quarter in places:
                    to_x, to_y, to_half = places[quarter]
                    from_x = x + (index - 1.5) * half / 2  # so that no two lines lie together
                    axes.plot([from_x, to_x], [y + half, to_y - to_half], color=BLUE, linewidth=0.8)
        axes.set(xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
        label(axes, self.title)


def _thumbnail(axes: Axes, square: Square, x: float, y: float, half: float) -> None:
    pixels = np.asarray(replace(_board(square), room=(128, 128)).image().convert("RGB"))
    axes.imshow(pixels, extent=(x - half, x + half, y + half, y - half), aspect="auto")
    axes.add_patch(
        Rectangle((x - half, y - half), 2 * half, 2 * half, fill=False, color=GREY, linewidth=0.8)
    )
