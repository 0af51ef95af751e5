"""Viewers in which to fire a glider at a wall."""

from dataclasses import replace
from functools import cache

import ipywidgets as widgets
import numpy as np

from aoc_life import arrowslit
from aoc_life._arguments import whole_number
from aoc_life._jit import Array
from aoc_life.views._board import Board, Outline, Window
from aoc_life.views._figure import GREEN, INK, ORANGE, PINK, SKY
from aoc_life.views._viewer import Scene, Timeline, row
from aoc_life.views.arrowslit._figures import shot_board

_OUTCOMES = list(arrowslit.Outcome)
_OUTCOME_COLOURS = dict(zip(_OUTCOMES, (GREEN, SKY, ORANGE, PINK), strict=True))
_GENERATIONS_AFTER_A_PASS = 12
_GENERATIONS_AFTER_A_CRASH = 40
_GAPS = range(2, 19)
_LANES = range(-3, 18)


class _Range(Timeline):
    """A slider through the generations of a shot, which a subclass may exchange."""

    def __init__(self, shot: arrowslit.Shot) -> None:
        super().__init__("Generation", 1)
        self._aim(shot)
        self._transport.children += (self._button("Go to the verdict", self._skip),)

    @property
    def shot(self) -> arrowslit.Shot:
        """The shot on show."""
        return self._shot

    def _aim(self, shot: arrowslit.Shot) -> None:
        aftermath = _GENERATIONS_AFTER_A_PASS if shot.passes else _GENERATIONS_AFTER_A_CRASH
        self._shot = shot
        self._time.value = 0
        self._time.max = shot.decided_generation + aftermath

    def _skip(self) -> None:
        self._pause()
        self._time.value = self._shot.decided_generation

    def _caption_text(self) -> str:
        return f"This glider {self._shot}."

    def _scene(self) -> Scene:
        return self._caption_text(), [[shot_board(self._shot, self._time.value)]]


class Player(_Range):
    """A slider through the generations of one shot.

    grid: the glider and the wall, as for `arrowslit.shoot`.
    at: the generation at which the slider starts.
    suspense: whether to keep the verdict back until the slider gets to it.
    """

    def __init__(self, grid: arrowslit.Grid, *, at: int = 0, suspense: bool = False) -> None:
        super().__init__(arrowslit.shoot(grid))
        self._suspense = suspense
        self._time.value = whole_number("at", at, 0, self._time.max)
        self._lay_out(self._transport)

    def _caption_text(self) -> str:
        if self._suspense and self._time.value < self._shot.decided_generation:
            return "Does this glider pass? Press play, or drag the slider."
        return super()._caption_text()


class Builder(_Range):
    """A slider for each argument of `arrowslit.build`."""

    def __init__(self) -> None:
        super().__init__(arrowslit.shoot(arrowslit.build()))
        direction = widgets.SelectionSlider(
            options=["south-west", "south-east"],
            value="south-east",
            description="Direction",
            style={"description_width": "74px"},
            layout={"width": "270px"},
        )
        self._settings = [
            self._watch(direction, self._build),
            self._slider("Phase", 0, 0, 3, self._build, 270),
            self._slider("Lane", 5, -4, 17, self._build, 270),
            self._slider("Gap", 11, 2, 20, self._build, 270),
            self._slider("Height", 3, 0, 12, self._build, 270),
        ]
        self._lay_out(row(*self._settings), self._transport)

    def _build(self) -> None:
        grid = arrowslit.build(*(setting.value for setting in self._settings))
        self._aim(arrowslit.shoot(grid))


def _shot_at(gap: int, lane: int) -> arrowslit.Shot:
    return arrowslit.shoot(arrowslit.build(lane=lane, gap=gap))


@cache
def _outcomes() -> Array:
    """Each shot's outcome, by its place in `Outcome`. Rows are gaps, and columns lanes."""
    rows = [[_OUTCOMES.index(_shot_at(gap, lane).outcome()) for lane in _LANES] for gap in _GAPS]
    return np.array(rows, np.uint8)


class Atlas(_Range):
    """The outcome for every gap and lane. A click on a square plays that shot."""

    def __init__(self) -> None:
        self._square = 11, 5  # the gap and the lane
        super().__init__(_shot_at(*self._square))
        self._lay_out(self._transport)

    def _click(self, gap: int, lane: int) -> None:
        self._aim(_shot_at(gap, lane))
        self._square = gap, lane
        self._resume()

    def _scene(self) -> Scene:
        gap, lane = self._square
        caption = f"Gap {gap}, lane {lane}: the glider {self._shot}."
        if not self._shot.passes:
            outcome = _OUTCOMES[_outcomes()[_GAPS.index(gap), _LANES.index(lane)]]
            caption += f" In the end: {outcome.value}."
        shot = replace(shot_board(self._shot, self._time.value), room=(400, 289))
        return caption, [[_atlas(gap, lane)], [shot]]


@cache  # a panel that is the same object is not sent to the browser again
def _atlas(gap: int, lane: int) -> Board:
    return Board(
        _outcomes(),
        {outcome.value: colour for outcome, colour in _OUTCOME_COLOURS.items()},
        "The outcome of every shot",
        Window(_GAPS[0], _LANES[0], len(_GAPS), len(_LANES)),
        (357, 289),
        [Outline.box(Window(gap, lane, 1, 1), INK, 3)],
        axis_names=("lane", "gap"),
        upward=True,
    )


def _shots_in(text: str | bytes) -> list[arrowslit.Shot]:
    return [arrowslit.shoot(grid) for grid in arrowslit.parse(text)]


class Opener(_Range):
    """A player for the grids that the reader pastes or uploads.

    text: the grids to begin with.
    name: what to call that text.
    """

    def __init__(self, text: str, *, name: str = "the first text") -> None:
        shots = _shots_in(text)
        super().__init__(shots[0])
        self._menu = self._field(widgets.Dropdown, "Grid", self._choose)
        self._offer(shots, name)
        box, buttons, message = self._inbox(self._take, text)
        buttons.children += (self._menu,)
        self._lay_out(box, buttons, message, self._transport)

    def _take(self, text: str | bytes, name: str) -> None:
        self._offer(_shots_in(text), name)
        self._pause()

    def _offer(self, shots: list[arrowslit.Shot], name: str) -> None:
        self._shots = shots
        self._name = name
        self._menu.options = [(f"{index + 1}: {shot}", index) for index, shot in enumerate(shots)]
        self._menu.value = 0
        self._choose()

    def _choose(self) -> None:
        self._aim(self._shots[self._menu.value])

    def _caption_text(self) -> str:
        place = f"Grid {self._menu.value + 1} of {len(self._shots)} in {self._name}."
        return f"{place} {super()._caption_text()}"
