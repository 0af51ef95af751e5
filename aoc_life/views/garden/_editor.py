"""A map whose rocks the reader can move."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from aoc_life import garden
from aoc_life._arguments import whole_number
from aoc_life._errors import InputError, LimitError
from aoc_life._files import write_atomically
from aoc_life.views._board import Board, Window
from aoc_life.views._drafts import Drafts
from aoc_life.views._figure import GREY, ORANGE, PAPER
from aoc_life.views._viewer import Scene, Timeline, row
from aoc_life.views.garden._boards import MOST_STEPS, Plane, checked, counted

_SHARE_OF_RANDOM_ROCKS = 0.25


class _Shown(NamedTuple):
    caption: str
    rocks: Board
    plane: Plane


class Editor(Timeline):
    """Click rocks in and out, and see the frontier, its highways and the count change.

    plots: the map to begin with.
    steps: where the slider ends.

    The map is kept in `saved/drafts`, and Undo brings it back when the cell is run again.
    """

    def __init__(self, plots: garden.Garden, steps: int = 200) -> None:
        last = whole_number("steps", steps, 1, MOST_STEPS)
        super().__init__("Steps", last, last)
        self._seed = 0
        self._shown = self._work_out(checked(plots))
        self._earlier: list[garden.Garden] = []
        buttons = row(
            self._button("Clear", self._clear),
            self._button("Random", self._scatter),
            self._button("Undo", self._undo),
            self._button("Save", self._save),
        )
        self._lay_out(buttons, self._transport)
        self._drafts = Drafts(str(plots), ".txt")
        with suppress(InputError, LimitError):  # there is no draft, or it has been spoilt
            if str(left := garden.parse(self._drafts.last_text())) != str(plots):
                self._earlier.append(left)
                self._say("Undo brings back the map that you made here last time.")

    @property
    def plots(self) -> garden.Garden:
        """The map on show."""
        return self._shown.plane.plots

    def _work_out(self, plots: garden.Garden) -> _Shown:
        highways = counted(len(plots.highways()), "highway")
        far = counted(plots.reachable(garden.PART_TWO, infinite=True), "plot")
        marks = plots.rocks.astype(np.uint8)
        marks[plots.start] = 2
        colours = {"plot": PAPER, "rock": GREY, "start": ORANGE}
        return _Shown(
            f"{highways}. After {garden.PART_TWO:,} steps: {far}.",
            Board(marks, colours, "Click a cell", Window(0, 0, *plots.shape), (308, 308)),
            Plane(plots, self._time.max),
        )

    def _change_to(self, plots: garden.Garden) -> None:
        shown = self._work_out(plots)
        if str(plots) != str(self.plots):
            self._earlier.append(self.plots)
        self._shown = shown
        self._drafts.keep(str(plots))

    def _click(self, row: int, column: int) -> None:
        rocks = self.plots.rocks
        rocks[row, column] = not rocks[row, column]
        self._change_to(garden.Garden(rocks, self.plots.start))

    def _clear(self) -> None:
        self._drafts.close()
        self._change_to(garden.Garden(np.zeros(self.plots.shape, np.bool_), self.plots.start))

    def _scatter(self) -> None:
        self._seed += 1
        rocks = garden.generate(self.plots.shape, _SHARE_OF_RANDOM_ROCKS, seed=self._seed).rocks
        rocks[self.plots.start] = False
        self._drafts.close()
        self._change_to(garden.Garden(rocks, self.plots.start))

    def _undo(self) -> None:
        if not self._earlier:
            self._say("There is nothing to undo.")
            return
        self._shown = self._work_out(self._earlier[-1])
        self._drafts.keep(str(self._earlier.pop()))

    def _save(self) -> None:
        data = f"{self.plots}\n".encode()
        self._save_as("garden", ".txt", lambda path: write_atomically(path, data))

    def _scene(self) -> Scene:
        caption, rocks, plane = self._shown
        return caption, [[rocks], [plane.board(self._time.value, highways=True)]]
