"""Both parts of the puzzle, for a map that the reader brings."""

from dataclasses import dataclass, replace

import ipywidgets as widgets

from aoc_life import garden
from aoc_life._arguments import typed_number, whole_number
from aoc_life._errors import InputError, LimitError
from aoc_life.views._viewer import Scene, Timeline
from aoc_life.views.garden._boards import Map, counted
from aoc_life.views.garden._counts import Counts

_LAST_STEP = 140
_MOST_DIGITS = 1_000


@dataclass
class _Puzzle:
    """A map with its name and its answer, so that one is never replaced without the others."""

    name: str
    alone: Map
    counts: Counts
    part_two: str = "working…"

    @classmethod
    def parse(cls, text: str | bytes, name: str) -> "_Puzzle":
        plots = garden.parse(text)
        height, width = plots.shape
        facts = f"{height}×{width}, {counted(int(plots.rocks.sum()), 'rock')}"
        return cls(f"{name} ({facts})", Map(plots), Counts(plots, _LAST_STEP))


class Solver(Timeline):
    """Both answers for a map that the reader pastes or uploads. The map is saved nowhere.

    text: the map to begin with.
    name: what to call that map.
    """

    def __init__(self, text: str, *, name: str = "the first text") -> None:
        super().__init__("Steps", _LAST_STEP, garden.PART_ONE)
        self._puzzle = _Puzzle.parse(text, name)
        self._is_superseded = False  # by a newer map, which did not open
        typed = {"value": f"{garden.PART_TWO:,}", "continuous_update": False}
        self._far = self._field(widgets.Text, "Steps for part two", self._solve, 330, **typed)
        box, buttons, message = self._inbox(self._take, text)
        buttons.children += (self._far,)
        self._lay_out(box, buttons, message, self._transport)
        try:
            self._solve_new_map()
        except LimitError as error:
            self._say(str(error), "aoc-error")
        self._draw(self._scene())

    def _take(self, text: str | bytes, name: str) -> None:
        self._is_superseded = True
        self._puzzle = _Puzzle.parse(text, name)
        self._is_superseded = False
        self._time.value = 0 if self._playing else garden.PART_ONE
        self._pause()
        self._solve_new_map()

    def _solve_new_map(self) -> None:
        """Part one stands, and shows at once, whatever becomes of part two."""
        try:
            self._draw(self._scene())
            self._solve()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                self._puzzle.part_two = "interrupted. To try again, give the map again."
            else:
                self._puzzle.part_two = "no answer."
            raise

    def _solve(self) -> None:
        plots = self._puzzle.alone.plots
        try:
            steps = _typed_steps(self._far.value)
            count = plots.reachable(steps, infinite=True)
        except (InputError, LimitError) as error:
            raise type(error)(f"Part two: {error}") from None
        how = f"on the endless tiling (by {plots.method(steps)})"
        self._puzzle.part_two = f"{count} plots after {counted(steps, 'step')} {how}."
        self._is_superseded = False

    def _scene(self) -> Scene:
        puzzle = self._puzzle
        if self._is_superseded:
            lines = [
                "No answers: the new map did not open.",
                f"The picture is still of {puzzle.name}.",
            ]
        else:
            part_one = puzzle.alone.plots.reachable(garden.PART_ONE)
            lines = [
                f"The map of {puzzle.name}.",
                f"Part one: {part_one} plots after {garden.PART_ONE} steps.",
                f"Part two: {puzzle.part_two}",
            ]
        chart = replace(puzzle.counts.chart, now=self._time.value)
        return "\n".join(lines), [[puzzle.alone.board(self._time.value)], [chart]]


def _typed_steps(typed: str) -> int:
    steps = whole_number("steps", typed_number(typed))
    if steps >= 10**_MOST_DIGITS:
        raise InputError(f"steps must have at most {_MOST_DIGITS:,} digits")
    return steps
