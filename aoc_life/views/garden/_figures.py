"""The walk as a board, on the map alone and on the tiling, and the figures made of those.

Where cells are smaller than pixels they are merged, never sampled: every other cell would be
only one colour of the chessboard, or only the rocks of a regular map.
"""

from dataclasses import replace
from itertools import product

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from aoc_life import garden
from aoc_life._plumbing.arguments import instance_of, whole_number
from aoc_life._plumbing.errors import InputError, brief
from aoc_life._plumbing.jit import Array
from aoc_life._plumbing.wording import counted
from aoc_life.views._animation import MOST_FRAMES, Animation
from aoc_life.views._board import SQUARE, Board, Outline, Window
from aoc_life.views._figure import Ax, Drawn, axes_for, drawn, finished, width_of_each
from aoc_life.views._style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    RED,
    SKY,
    label,
)

SIDE = 396
MOST_STEPS = 2_000  # on the tiling, where the memory grows with their square

_COLOURS = {"plot": PAPER, "rock": GREY, "can be here": BLUE, "only at other times": PALE_BLUE}
_HERE, _AT_OTHER_TIMES = 2, 3  # places in `_COLOURS`
_FROM_AFAR = {"out of reach": PAPER, "within reach": SKY}
_BEYOND_ALL = 10**9  # an even number of steps that is more than any distance
_NEVER = 2 * _BEYOND_ALL
_PIXELS_FOR_A_CELL = 3
_PIXELS_FOR_SEAMS = 14


def checked(plots: object) -> garden.Garden:
    """The argument, if it is a garden."""
    return instance_of(garden.Garden, plots, "garden.parse(text) or garden.read(path)")


def _title(steps: int, count: int) -> str:
    return f"After {counted(steps, 'step')}: {counted(count, 'plot')}"


def _merged(values: Array, side: int, combine: np.ufunc) -> Array:
    """One value for each square of cells with this side."""
    for axis in (0, 1):
        values = combine.reduceat(values, np.arange(0, values.shape[axis], side), axis)
    return values


def _by_parity(distances: Array) -> list[Array]:
    """The even distances, and the odd ones."""
    is_reached = distances >= 0
    return [np.where(is_reached & (distances % 2 == odd), distances, _NEVER) for odd in (0, 1)]


def _marks(rocks: Array, by_parity: list[Array], steps: int, count: int) -> Array:
    steps = min(steps, _BEYOND_ALL + steps % 2)
    marks = rocks.astype(np.uint8)
    marks[by_parity[1 - steps % 2] <= steps] = _AT_OTHER_TIMES
    # A walker with no neighbour cannot stay on the start.
    marks[by_parity[steps % 2] <= steps] = _HERE if count else _AT_OTHER_TIMES
    return marks


def _cells_to_a_pixel(plots: garden.Garden, side: int) -> int:
    return -(-max(plots.shape) // max(1, side))


def bare_board(plots: garden.Garden, side: int) -> Board:
    """The map and its start, `side` pixels wide."""
    rocks_less_plots = _merged(np.where(plots.rocks, 1, -1), _cells_to_a_pixel(plots, side), np.add)
    marks = (rocks_less_plots >= 0).astype(np.uint8)
    colours = {"plot": PAPER, "rock": GREY, "start": ORANGE}
    start = Outline.box(Window(*plots.start, 1, 1), ORANGE, 3)
    return Board(marks, colours, "", Window(0, 0, *plots.shape), (side, side), [start])


class SingleMap:
    """The map alone, to be drawn `side` pixels wide."""

    def __init__(self, plots: garden.Garden, side: int = SIDE) -> None:
        self.plots = checked(plots)
        merge = _cells_to_a_pixel(plots, side)
        self._by_parity = [
            _merged(distances, merge, np.minimum) for distances in _by_parity(plots.distances())
        ]
        self._bare = bare_board(plots, side)

    def board(self, steps: int) -> Board:
        """Where the walker can be after `steps`."""
        count = self.plots.reachable(steps)
        marks = _marks(self._bare.cells, self._by_parity, steps, count)
        colours = {**_COLOURS, **self._bare.colours}
        return replace(self._bare, cells=marks, colours=colours, title=_title(steps, count))


class TiledMap:
    """The tiling, for walks of up to `steps`. Coordinates count from the start."""

    def __init__(self, plots: garden.Garden, steps: int) -> None:
        self.plots = checked(plots)
        steps = whole_number("steps", steps, 0, MOST_STEPS)
        self._radius = steps + steps // 10 + min(50, max(plots.shape))
        self._rocks = plots.rocks_around(self._radius)
        distances = plots.distances(self._radius)
        distances[distances < 0] = _NEVER
        self._nearest = {1: distances}  # by the side of the squares that are merged

    def board(self, steps: int, highways: bool = False, side: int = SIDE) -> Board:
        """A view, `side` pixels wide, that just holds the walk, if asked under its `highways`."""
        reach = min(self._radius, steps + steps // 10 + max(self.plots.shape) // 2 + 1)
        window = Window(-reach, -reach, 2 * reach + 1, 2 * reach + 1)
        first, last = self._radius - reach, self._radius + reach
        count = self.plots.reachable(steps, infinite=True)
        if window.width * _PIXELS_FOR_A_CELL <= side:
            seen = np.s_[first : last + 1, first : last + 1]
            marks = _marks(self._rocks[seen], _by_parity(self._nearest[1][seen]), steps, count)
            colours = dict(_COLOURS)
        else:
            marks = (self._from_afar(first, last, side) <= steps).astype(np.uint8)
            colours = dict(_FROM_AFAR)
        down, right = self.plots.start
        home = Outline.box(Window(-down, -right, *self.plots.shape), ORANGE)
        outlines = [*self._seams(window, side), home]
        colours["the map itself"] = ORANGE
        if highways:
            outlines += self._polygon(steps)
            colours["highways"] = RED
        return Board(marks, colours, _title(steps, count), window, (side, side), outlines)

    def _from_afar(self, first: int, last: int, pixels: int) -> Array:
        """For each pixel the least distance in a square of cells that is at least its size."""
        width = last - first + 1
        merge = 1
        while merge * max(1, pixels) < width:
            if 2 * merge not in self._nearest:
                self._nearest[2 * merge] = _merged(self._nearest[merge], 2, np.minimum)
            merge *= 2
        picked = np.linspace(first, last, min(width, pixels)).round().astype(int) // merge
        return np.asarray(self._nearest[merge].take(picked, axis=0).take(picked, axis=1))

    def _seams(self, window: Window, side: int) -> list[Outline]:
        """The lines between tiles, unless they would crowd the picture."""

        def places(start: int, size: int) -> list[float]:
            if size * side < _PIXELS_FOR_SEAMS * window.width:
                return []
            first = window.top + (-start - window.top) % size
            return [seam - 0.5 for seam in range(first, -window.top, size)]

        rows, columns = map(places, self.plots.start, self.plots.shape)
        edge = window.width / 2
        level = [Outline([(row, -edge), (row, edge)], INK, 1) for row in rows]
        upright = [Outline([(-edge, column), (edge, column)], INK, 1) for column in columns]
        return level + upright

    def _polygon(self, steps: int) -> list[Outline]:
        height, width = self.plots.shape
        corners = [
            (steps * down * height / lap, steps * right * width / lap)
            for down, right, lap in self.plots.highways()
        ]
        spokes = [Outline([(0, 0), corner], RED, 1) for corner in corners]
        return [*spokes, Outline(corners + corners[:1], RED)] if corners else []


# The figures

_WIDEST_WITH_NUMBERS = 25
_MOST_TILES_OUT = 9  # further out, their numbers would be too small to read
_BLOCKS_OUT = 3
_WIDEST_BLOCK = 15


def show(plots: garden.Garden, *steps: int, ax: Ax = None) -> Drawn:
    """Where the walker can be on the map `plots` alone, after each of some numbers of `steps`.

    Given matplotlib axes for each picture as `ax`, it draws there.

    >>> show(garden.parse("...\\n.S#\\n..."), 1, 2).description()
    'After 1 step: 3 plots; After 2 steps: 5 plots'
    """
    counts = [whole_number("steps", number) for number in steps or [0]]
    alone = SingleMap(plots, width_of_each(len(counts), SIDE))
    return drawn([[alone.board(number)] for number in counts], ax)


def animate(plots: garden.Garden, steps: int = 16) -> Animation:
    """A `FuncAnimation` of the walk on the map `plots` alone, from 0 to `steps`.

    Where only one frame is shown, it is the one by which half of the plots have been reached.
    """
    last = whole_number("steps", steps, 0, MOST_FRAMES)
    alone = SingleMap(plots)
    distances = plots.distances()
    halfway = min(last, int(np.median(distances[distances >= 0])))
    return Animation([[alone.board(number)] for number in range(last + 1)], 250, poster=halfway)


def frontier(plots: garden.Garden, *steps: int, highways: bool = False, ax: Ax = None) -> Drawn:
    """The walk on the tiling of `plots`, after each of some numbers of `steps`.

    With `highways`, the outline that they predict is drawn over it.
    Given matplotlib axes for each picture as `ax`, it draws there.
    """
    counts = [whole_number("steps", number) for number in steps or [100]]
    plane = TiledMap(plots, max(counts))
    side = width_of_each(len(counts), SIDE)
    return drawn([[plane.board(number, highways, side)] for number in counts], ax)


def distance_field(plots: garden.Garden, *, ax: Ax = None) -> Drawn:
    """The shortest distance from the start to every plot of the map `plots`.

    Given matplotlib axes as `ax`, it draws there.
    """
    distances = checked(plots).distances()
    farthest = distances.max()
    (axes,) = axes_for(ax, (560, 500))
    ramp = LinearSegmentedColormap.from_list("far", [PALE_ORANGE, SKY, BLUE])
    shades = ramp.with_extremes(bad=INK, under=PAPER)
    shown = axes.imshow(np.ma.array(distances, mask=plots.rocks), shades, vmin=0)
    shown.set_interpolation("nearest")
    axes.figure.colorbar(shown, ax=axes, shrink=0.85).set_label("steps from the start", fontsize=9)
    if max(plots.shape) <= _WIDEST_WITH_NUMBERS:
        for down, across in np.argwhere(distances >= 0):
            distance = distances[down, across]
            ink = PAPER if distance > 0.75 * farthest else INK
            axes.text(across, down, distance, ha="center", va="center", fontsize=9, color=ink)
    label(axes, "The shortest distance to each plot", "column", "row")
    facts = f"distances up to {farthest}, in all {distances.sum()}"
    return finished(axes, ax, facts, {"rock": INK, "walled in": PAPER})


def tile_counts(plots: garden.Garden, steps: int, *, ax: Ax = None) -> Drawn:
    """How many plots count after `steps` in each copy of the map `plots`.

    A tile is full when it has every plot of its parity that can be reached in any tile.
    Given matplotlib axes as `ax`, it draws there.
    """
    most = min(MOST_STEPS, _MOST_TILES_OUT * min(checked(plots).shape))
    steps = whole_number("steps", steps, 0, most)
    distances = plots.distances(steps)
    places = np.argwhere((distances >= 0) & (distances % 2 == steps % 2)) - steps + plots.start
    if not plots.reachable(steps, infinite=True):  # the walker cannot move, nor stay
        places = places[:0]
    tiles, counts = np.unique(places // plots.shape, axis=0, return_counts=True)

    # A tile's parity is the colour of its first cell, on a chessboard laid over the plane.
    parities = tiles @ plots.shape % 2
    accessible = np.argwhere(plots.accessible())
    when_full = np.bincount((accessible.sum(axis=1) - sum(plots.start) - steps) % 2, minlength=2)
    is_full = counts == when_full[parities]

    window = Window.around(tiles, 0, SQUARE)
    board = Board(
        window.paint(tiles, tiles[is_full & (parities == 0)], tiles[is_full & (parities == 1)]),
        {"": PAPER, "partly reached": PALE_ORANGE, "full": BLUE, "full, other parity": SKY},
        f"Plots in each tile after {counted(steps, 'step')}",
        window,
        (480, 480),
        notes={(down, right): n for (down, right), n in zip(tiles.tolist(), counts, strict=True)},
        axis_names=("tiles to the right", "tiles down"),
    )
    return drawn([[board]], ax)


def corners(plots: garden.Garden, *, ax: Ax = None) -> Drawn:
    """The square map `plots`, divided into what is within half its side, and the corners.

    Plots that lie in the middle diamond, but are further than that by the way round some rocks,
    are marked.
    Given matplotlib axes as `ax`, it draws there.
    """
    half = _side_of(plots) // 2
    distances = plots.distances()
    rows, columns = np.indices(plots.shape)
    in_diamond = abs(rows - plots.start[0]) + abs(columns - plots.start[1]) <= half
    is_late = in_diamond & (distances > half)
    kinds = [is_late, distances > half, distances >= 0, plots.rocks]
    colours = {
        "": PAPER,
        "rock": GREY,
        f"within {counted(half, 'step')}": PALE_BLUE,
        "further: a corner": PALE_ORANGE,
        "further, yet in the diamond": RED,
    }
    rim = 1 + half // 30  # so that one cell of a large map can be found
    boxes = [Outline.box(Window.around(cell[None], rim), RED) for cell in np.argwhere(is_late)]
    board = Board(
        np.select(kinds, [4, 3, 2, 1]).astype(np.uint8),
        colours,
        f"The diamond has {counted(len(boxes), 'plot')} beyond {counted(half, 'step')}",
        Window(0, 0, *plots.shape),
        (524, 524),
        boxes,
    )
    return drawn([[board]], ax)


def blocks(plots: garden.Garden, *, ax: Ax = None) -> Drawn:
    """The parts that the edges of the square map `plots` cut the plane into, if they are lanes.

    Each block has the distance to its top left cell written in it.
    Given matplotlib axes as `ax`, it draws there.
    """
    size = _side_of(plots)
    around = range(-_BLOCKS_OUT, _BLOCKS_OUT + 1)
    distances, top, left = _distances_to_blocks(plots, _BLOCKS_OUT)
    notes = {}
    for down, right in product(around, around):
        distance = distances[top + down * size, left + right * size]
        notes[down, right] = distance if distance >= 0 else ""
    board = Board(
        np.array([[bool(down) + bool(right) for right in around] for down in around], np.uint8),
        {"home": ORANGE, "the four arms": GREEN, "the four quadrants": PALE_BLUE},
        "Steps to the top left cell of each block",
        Window(-_BLOCKS_OUT, -_BLOCKS_OUT, len(around), len(around)),
        (380, 380),
        notes=notes,
        axis_names=("blocks right", "blocks down"),
    )
    return drawn([[board]], ax)


def block_distances(plots: garden.Garden, *places: tuple[int, int], ax: Ax = None) -> Drawn:
    """The distance to every plot in some blocks of the small square map `plots`, edges included.

    Each of the `places` is a block's (down, right) from home, which is (0, 0).
    Given matplotlib axes for each picture as `ax`, it draws there.
    """
    size = _side_of(plots)
    if size > _WIDEST_BLOCK:
        raise InputError(f"this picture is for maps of at most {_WIDEST_BLOCK} cells a side")
    wanted = [_block(place) for place in places or [(0, 0)]]
    distances, top, left = _distances_to_blocks(plots, int(np.abs(wanted).max()))
    side = width_of_each(len(wanted), 36 * (size + 1))
    marks = np.pad(plots.rocks, (0, 1), mode="wrap").astype(np.uint8)
    is_edge = np.pad(np.zeros((size - 1, size - 1), np.bool_), 1, constant_values=True)
    marks[is_edge & (marks == 0)] = 2
    colours = {"plot": PAPER, "rock": GREY, "the block's edges": PALE_BLUE}
    boards = []
    for down, right in wanted:
        window = Window(down * size, right * size, size + 1, size + 1)
        inside = distances[top + window.top :, left + window.left :][: size + 1, : size + 1]
        notes = {
            (window.top + row, window.left + column): inside[row, column]
            for row, column in np.argwhere(inside >= 0).tolist()
        }
        title = f"Block {down, right}" if down or right else "Home"
        boards.append([Board(marks, colours, title, window, (side, side), notes=notes)])
    return drawn(boards, ax)


def _side_of(plots: garden.Garden) -> int:
    height, width = checked(plots).shape
    if height != width:
        raise InputError("this picture is for square maps")
    return height


def _block(place: object) -> tuple[int, int]:
    if not isinstance(place, tuple | list) or len(place) != 2:
        raise InputError(f"a block is a pair (down, right), not {brief(place)}")
    most = _MOST_TILES_OUT
    return whole_number("down", place[0], -most, most), whole_number("right", place[1], -most, most)


def _distances_to_blocks(plots: garden.Garden, out: int) -> tuple[Array, int, int]:
    """Distances that cover all blocks so far `out`, and the row and column in them of home."""
    size = plots.shape[0]
    longest_detour = int(plots.distances().max())
    radius = (2 * out + 2) * size + 2 * longest_detour
    return plots.distances(radius), radius - plots.start[0], radius - plots.start[1]
