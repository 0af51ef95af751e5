"""The pictures in the verdicts of `aoc_life.check`: the input, what should happen, and what did."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np

from aoc_life.views._board import SQUARE, Board, Cell, Outline, Room, Window
from aoc_life.views._figure import Figure, compose
from aoc_life.views._style import BLUE, GRID, INK, ORANGE, PALE_BLUE, PALE_ORANGE, PAPER, RED
from aoc_life.views._text import Sheet

Layers = Mapping[tuple[str, str], Iterable[Cell]]  # the cells of each (name, colour), lowest first

_EXTRA, _MISSING = ("+ should not be there", RED), ("− missing", PALE_ORANGE)
# Pixels for each board, so that they stay side by side in a small window.
_ROOM_FOR_THREE = 180, 180
_ROOM_FOR_TWO = 300, 240
_WIDEST_LIFE = 40  # cells
_MOST_NOTED = 13  # cells across, beyond which a cell is too small to write in
_MOST_TALLIED = 400


def _around(cells: Iterable[Cell], margin: int = 1, room: Room | None = SQUARE) -> Window:
    """A board as wide as it is high has room for its title."""
    return Window.around(np.array(list(cells), np.int64), margin, room)


def _inside(window: Window, cell: Cell) -> bool:
    return 0 <= cell[0] - window.top < window.height and 0 <= cell[1] - window.left < window.width


def _board(
    title: str,
    window: Window,
    layers: Layers,
    *,
    room: Room = _ROOM_FOR_THREE,
    notes: Mapping[Cell, object] | None = None,
    outlines: Sequence[Outline] = (),
    axis_names: tuple[str, str] = ("column", "row"),
) -> Board:
    """These `layers` as a board. Only those in view join the legend."""
    marks = np.zeros((window.height, window.width), np.uint8)
    colours = {"": PAPER}
    for (name, colour), cells in layers.items():
        for row, column in (cell for cell in cells if _inside(window, cell)):
            colours[name] = colour
            marks[row - window.top, column - window.left] = len(colours) - 1
    written = {cell: note for cell, note in (notes or {}).items() if _inside(window, cell)}
    if max(marks.shape) > _MOST_NOTED:
        written = {}
    return Board(marks, colours, title, window, room, outlines, written, axis_names)


def _signs(expected: set[Cell], got: set[Cell]) -> dict[Cell, object]:
    return {cell: "+" if cell in got else "−" for cell in expected ^ got}


def _yours(window: Window, cells: Iterable[Cell]) -> str:
    strays = sum(not _inside(window, cell) for cell in cells)
    return f"Yours ({strays:,} out of view)" if strays else "Yours"


def life(
    given: set[Cell], expected: set[Cell], got: set[Cell] | None = None, cell: Cell | None = None
) -> Figure:
    """The cells `given`, those `expected` next, and those `got`, with a frame round one `cell`."""
    window = _around(given | expected | (got or set()))
    if window.width > _WIDEST_LIFE:  # strays far off would make specks of the rest
        window = _around(given | expected)
    if window.width > _WIDEST_LIFE:
        window = _around([cell or min(given)], _WIDEST_LIFE // 2)
    frames = []
    if cell and _inside(window, cell):
        frames.append(Outline.box(Window(*cell, 1, 1), INK, 3))
    alive = ("alive", BLUE)
    boards = [
        _board(
            "Given" if given else "Given: no cells at all", window, {alive: given}, outlines=frames
        ),
        _board("Should be next", window, {alive: expected}, outlines=frames),
    ]
    if got is not None:
        title = _yours(window, got)
        layers = {alive: got, _EXTRA: got - expected, _MISSING: expected - got}
        boards.append(_board(title, window, layers, notes=_signs(expected, got), outlines=frames))
    return compose([[board] for board in boards])


def arrowslit(
    shape: tuple[int, int],
    wall: set[Cell],
    path: Sequence[set[Cell]],
    world: set[Cell],
    got: bool | None,
) -> Figure:
    """A grid of this `shape`, and the `world` when its shot is decided.

    `path` is the lone glider in each generation until then, and `got` the reader's answer, if any.
    """
    calm = path[-1] | wall
    window = _around([(0, 0), (shape[0] - 1, shape[1] - 1), *path[-1]], margin=0, room=None)
    scenery = {("the glider's path", PALE_BLUE): set().union(*path), ("wall", INK): wall}
    glider = ("glider", BLUE)
    title = "Given" if got is None else f"Given: you say {got}"
    given = _board(title, window, scenery | {glider: path[0]}, room=_ROOM_FOR_TWO)
    layers = scenery | {
        glider: path[-1],
        ("born in the crash", RED): world - calm,
        ("lost in the crash", ORANGE): calm - world,
    }
    title = f"Generation {len(path) - 1}: "
    title += "through, so True" if world == calm else "a crash, so False"
    frames = [] if world == calm else [Outline.box(_around(world ^ calm, room=None), RED)]
    decided = _board(title, window, layers, room=_ROOM_FOR_TWO, outlines=frames)
    return compose([[given], [decided]])


def garden(
    rows: Sequence[str],
    steps: int,
    infinite: bool,
    expected: int,
    ends: set[Cell] | None,
    got: int | None,
    guess: set[Cell] | None,
) -> Figure:
    """A map, the `expected` count of plots after so many `steps`, and the count `got`, if any.

    `ends` are the plots that count, unless they are too many to draw. `guess` are those that the
    reader seems to have counted, if a usual mistake explains the count.
    """
    height, width = len(rows), len(rows[0])
    start = divmod("".join(rows).index("S"), width)
    corners = [(0, 0), (height - 1, width - 1)]
    tile = Window(0, 0, height, width)
    window = _around([*corners, *(ends or ()), *(guess or ())], margin=0)
    ground = _ground(rows, window, infinite)
    edge = [Outline.box(tile, ORANGE)] if infinite and window != tile else []

    def board(title: str, layers: Layers, signs: Mapping[Cell, object]) -> Board:
        notes = {start: "S", **signs}
        return _board(title, window, {**ground, **layers}, notes=notes, outlines=edge)

    reached = ("reached", BLUE)
    panels: list[Board | Sheet] = [board("Given, and its copies" if edge else "Given", {}, {})]
    if ends is not None:
        panels.append(board(f"Should be: {expected:,}", {reached: ends}, {}))
    if got is not None and ends is not None and guess is not None:
        layers = {reached: guess, _EXTRA: guess - ends, _MISSING: ends - guess}
        panels.append(board(f"Yours, it seems: {got:,}", layers, _signs(ends, guess)))
    elif got is not None and 0 <= got <= _MOST_TALLIED and expected <= _MOST_TALLIED:
        panels.append(_tally(expected, got))
    elif got is not None or ends is None:
        panels.append(_sums(steps, expected, got))
    return compose([[panel] for panel in panels])


def distances(
    rows: Sequence[str], expected: Mapping[Cell, int], got: Mapping[Cell, int] | None
) -> Figure:
    """A map with the `expected` distance on each plot, and the same with those `got`, if any."""
    tile = Window(0, 0, len(rows), len(rows[0]))
    window = _around(_cells_of(tile), margin=0)
    ground = _ground(rows, window, infinite=False)
    reached = ("reached", PALE_BLUE)
    boards = [_board("Should be", window, {**ground, reached: expected}, notes=expected)]
    if got is not None:
        layers = {
            **ground,
            reached: got,
            ("wrong", RED): [cell for cell in got if got[cell] != expected.get(cell)],
            ("missing", PALE_ORANGE): expected.keys() - got.keys(),
        }
        notes = {cell: far if abs(far) < 1000 else "…" for cell, far in got.items()}
        boards.append(_board(_yours(window, got), window, layers, notes=notes))
    return compose([[board] for board in boards])


def _cells_of(window: Window) -> set[Cell]:
    rows = range(window.top, window.top + window.height)
    return set(product(rows, range(window.left, window.left + window.width)))


def _ground(rows: Sequence[str], window: Window, infinite: bool) -> Layers:
    """The rocks in view, and what is off the map."""
    height, width = len(rows), len(rows[0])
    in_view = _cells_of(window)
    beyond = set() if infinite else in_view - _cells_of(Window(0, 0, height, width))
    rocks = {cell for cell in in_view - beyond if rows[cell[0] % height][cell[1] % width] == "#"}
    return {("rock", INK): rocks, ("off the map", GRID): beyond}


def _tally(expected: int, got: int) -> Board:
    """A square for each plot counted, since a count does not say where they are."""
    across = next(side for side in (5, 10, 20) if side * side >= max(expected, got))
    due, counted = ({divmod(number, across) for number in range(n)} for n in (expected, got))
    window = Window(0, 0, max(due | counted)[0] + 1, across)
    layers = {("reached", BLUE): counted, _EXTRA: counted - due, _MISSING: due - counted}
    title = f"Yours, as a tally: {got}"
    return _board(title, window, layers, notes=_signs(due, counted), axis_names=("", ""))


def _sums(steps: int, expected: int, got: int | None) -> Sheet:
    """Large counts one under another, so that the digits that differ can be seen."""
    numbers = {"steps": f"{steps:,}", "should be": f"{expected:,}"}
    if got is not None and abs(got) < 10**27:
        numbers |= {"yours": f"{got:,}", "difference": f"{got - expected:+,}"}
    longest = max(map(len, numbers.values()))
    lines = [f"{name:<11}{number:>{longest}}" for name, number in numbers.items()]
    marked = len(lines) - 1 if "difference" in numbers else None
    return Sheet("The count", lines, marked, (7 * (longest + 14), 100))
