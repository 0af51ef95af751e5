"""Pictures of a glider and a wall, and ranges on which to fire it."""

from dataclasses import replace
from functools import cache

import ipywidgets as widgets
import numpy as np

from aoc_life import arrowslit
from aoc_life._errors import InputError, whole_number
from aoc_life._jit import Array
from aoc_life.arrowslit._grids import Grid
from aoc_life.views._animation import MOST_FRAMES, Animation
from aoc_life.views._board import Board, Outline, Window
from aoc_life.views._figure import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PALE_BLUE,
    PALE_ORANGE,
    PAPER,
    PINK,
    RED,
    SKY,
    Figure,
    compose,
    width_of_each,
)
from aoc_life.views._viewer import Scene, Timeline, row

__all__ = ["Atlas", "Builder", "Opener", "Player", "animate", "show"]

_COLOURS = {
    "": PAPER,
    "glider, had it flown on": PALE_BLUE,
    "lost wall": PALE_ORANGE,
    "wall": INK,
    "glider": BLUE,
    "wreckage": RED,
}
_OUTCOME_COLOURS = dict(zip(arrowslit.Outcome, (GREEN, SKY, ORANGE, PINK), strict=True))
_AFTERMATH = 40
_TALLEST, _WIDEST = 40, 72


def _window(shot: arrowslit.Shot, generation: int) -> Window:
    """The whole flight and the wall, or as much as fits around the glider."""
    below_wall = shot.wall.cells[-1:] + np.array([8, 0])
    flight = [shot.glider.cells, shot.glider.advance(shot.decided_generation).cells]
    whole = Window.around(np.concatenate([*flight, shot.wall.cells, below_wall]))
    row, column = shot.glider.advance(min(generation, shot.decided_generation)).cells[2].tolist()

    def cropped(start: int, size: int, most: int, middle: int) -> tuple[int, int]:
        return max(start, min(middle - most // 2, start + size - most)), min(size, most)

    top, height = cropped(whole.top, whole.height, _TALLEST, row)
    left, width = cropped(whole.left, whole.width, _WIDEST, column)
    return Window(top, left, height, width)


def _board(shot: arrowslit.Shot, generation: int, window: Window | None = None) -> Board:
    window = window or _window(shot, generation)
    alone, wall, alive = (
        window.paint(pattern.cells) > 0
        for pattern in (shot.glider.advance(generation), shot.wall, shot.at(generation))
    )
    since_crash = -1 if shot.passes else generation - shot.decided_generation
    # In the generation of the crash, most of the glider is still a glider.
    glider = alive & alone & (since_crash <= 0)
    marks = np.select([alive & wall, glider, alive, wall, alone], [3, 4, 5, 2, 1]).astype(np.uint8)
    wrong = np.argwhere(alive != (alone | wall)) + window[:2]
    outlines = [Outline.box(Window.around(wrong), RED)] if since_crash == 0 else []
    state = ": the crash" if since_crash == 0 else ""
    state = f": crashed at {shot.crash_generation}" if since_crash > 0 else state
    state = ": through" if shot.passes and generation >= shot.decided_generation else state
    return Board(marks, _COLOURS, f"Generation {generation}{state}", window, (640, 380), outlines)


def _side_by_side(boards: list[Board]) -> list[Board]:
    room = width_of_each(len(boards), 520), 300
    return [replace(board, room=room) for board in boards]


def show(grid: Grid, *generations: int) -> Figure:
    """A shot at each of some generations, or else at the start."""
    shot = arrowslit.shoot(grid)
    boards = [_board(shot, whole_number("generation", number)) for number in generations or [0]]
    return compose([[board] for board in _side_by_side(boards)])


def animate(*grids: Grid, generations: int = 60) -> Animation:
    """A `FuncAnimation` of shots side by side."""
    shots = list(map(arrowslit.shoot, grids))
    if not shots:
        raise InputError("there is no grid to animate")
    last = whole_number("generations", generations, 0, MOST_FRAMES)
    windows = [_window(shot, last // 2) for shot in shots]
    frames = [
        _side_by_side([_board(shot, now, view) for shot, view in zip(shots, windows, strict=True)])
        for now in range(last + 1)
    ]
    return Animation(frames)


class _Range(Timeline):
    def __init__(self, grid: Grid) -> None:
        super().__init__("Generation", 1)
        self._aim(grid)
        self._transport.children += (self._button("Go to the verdict", self._skip),)

    @property
    def shot(self) -> arrowslit.Shot:
        """The shot on show."""
        return self._shot

    def _aim(self, grid: Grid) -> None:
        self._shot = shot = arrowslit.shoot(grid)
        self._time.value = 0
        self._time.max = shot.decided_generation + (12 if shot.passes else _AFTERMATH)

    def _skip(self) -> None:
        self._pause()
        self._time.value = self._shot.decided_generation

    def _scene(self) -> Scene:
        return f"This glider {self._shot}.", [[_board(self._shot, self._time.value)]]


class Player(_Range):
    """A slider through the generations of one shot."""

    def __init__(self, grid: Grid, *, at: int = 0) -> None:
        super().__init__(grid)
        self._time.value = whole_number("at", at, 0, self._time.max)
        self._lay_out(self._transport)


class Builder(_Range):
    """A slider for each argument of `arrowslit.build`."""

    def __init__(self) -> None:
        super().__init__(arrowslit.build())
        directions = ["south-west", "south-east"]
        direction = widgets.SelectionSlider(
            options=directions, value=directions[1], description="Direction"
        )
        self._settings = [
            self._watch(direction, self._build),
            self._slider("Phase", 0, 0, 3, self._build, 270),
            self._slider("Lane", 5, -4, 17, self._build, 270),
            self._slider("Gap", 11, 2, 20, self._build, 270),
            self._slider("Height", 3, 0, 12, self._build, 270),
        ]
        direction.style.description_width, direction.layout.width = "74px", "270px"
        self._lay_out(row(*self._settings), self._transport)

    def _build(self) -> None:
        self._aim(arrowslit.build(*(setting.value for setting in self._settings)))


@cache
def _outcomes(window: Window) -> Array:
    """Each square's outcome, by its place in `Outcome`. Rows are gaps, and columns lanes."""
    kinds, (least_gap, first_lane, gaps, lanes) = list(arrowslit.Outcome), window
    shots = (
        arrowslit.shoot(arrowslit.build(lane=first_lane + lane, gap=least_gap + gap))
        for gap, lane in np.ndindex(gaps, lanes)
    )
    return np.array([kinds.index(shot.outcome()) for shot in shots], np.uint8).reshape(gaps, lanes)


class Atlas(_Range):
    """The outcome for every gap and lane. A click on a square plays that shot."""

    _SQUARES = Window(2, -3, 17, 21)

    def __init__(self) -> None:
        super().__init__(arrowslit.build())
        self._choose(11, 5)
        self._lay_out(self._transport)

    def _choose(self, gap: int, lane: int) -> None:
        self._aim(arrowslit.build(lane=lane, gap=gap))
        outcome = list(arrowslit.Outcome)[_outcomes(self._SQUARES)[gap - 2, lane + 3]]
        self._verdict = f"Gap {gap}, lane {lane}: the glider {self._shot}."
        self._verdict += "" if self._shot.passes else f" In the end: {outcome.value}."
        self._atlas = Board(
            _outcomes(self._SQUARES),
            {outcome.value: colour for outcome, colour in _OUTCOME_COLOURS.items()},
            "The outcome of every shot",
            self._SQUARES,
            (357, 289),
            [Outline.box(Window(gap, lane, 1, 1), INK, 3)],
            axis_names=("lane", "gap"),
            upward=True,
        )

    def _click(self, gap: int, lane: int) -> None:
        self._choose(gap, lane)
        self._play.playing = True

    def _scene(self) -> Scene:
        shot = replace(_board(self._shot, self._time.value), room=(400, 289))
        return self._verdict, [[self._atlas], [shot]]


class Opener(_Range):
    """A player for the grids that the reader pastes or uploads."""

    def __init__(self, text: str) -> None:
        self._grids = arrowslit.parse(text)
        super().__init__(self._grids[0])
        self._menu = self._field(widgets.Dropdown, "Grid", self._choose)
        self._take(text)
        box, buttons, message = self._inbox(self._take, text)
        buttons.children += (self._menu,)
        self._lay_out(box, buttons, message, self._transport)

    def _take(self, text: str | bytes) -> None:
        self._grids = arrowslit.parse(text)
        verdicts = enumerate(map(arrowslit.shoot, self._grids))
        self._menu.options = [(f"{index + 1}: {verdict}", index) for index, verdict in verdicts]
        self._menu.value = 0
        self._choose()

    def _choose(self) -> None:
        self._aim(self._grids[self._menu.value])
