"""Sliders through the steps of a walk."""

from aoc_life import garden
from aoc_life._arguments import whole_number
from aoc_life.views._viewer import Scene, Timeline
from aoc_life.views.garden._boards import MOST_STEPS, Map, Plane
from aoc_life.views.garden._counts import Counts, Reachable

_MOST_STEPS_ON_A_MAP = 1_000_000


class Walker(Timeline):
    """A slider through the steps of a walk on the map alone.

    plots: the map.
    steps: where the slider ends.
    at: where it starts.
    reachable: your own `reachable(rows, steps)`, whose counts are drawn beside the true ones.
    """

    def __init__(
        self,
        plots: garden.Garden,
        steps: int = 64,
        *,
        at: int = 0,
        reachable: Reachable | None = None,
    ) -> None:
        last = whole_number("steps", steps, 1, _MOST_STEPS_ON_A_MAP)
        super().__init__("Steps", last, whole_number("at", at, 0, last))
        self._map = Map(plots)
        self._counts = Counts(plots, last, reachable=reachable)
        self._lay_out(self._transport)

    def _scene(self) -> Scene:
        caption, chart = self._counts.at(self._time.value)
        return caption, [[self._map.board(self._time.value)], [chart]]


class Tiling(Timeline):
    """A slider through the steps of a walk on the endless tiling. The view zooms out with it.

    plots: the map.
    steps: where the slider ends.
    at: where it starts.
    reachable: your own `reachable(rows, steps)`, whose counts are drawn beside the true ones.
    """

    def __init__(
        self,
        plots: garden.Garden,
        steps: int = 300,
        *,
        at: int = 0,
        reachable: Reachable | None = None,
    ) -> None:
        last = whole_number("steps", steps, 1, MOST_STEPS)
        super().__init__("Steps", last, whole_number("at", at, 0, last))
        self._plane = Plane(plots, last)
        self._counts = Counts(plots, last, infinite=True, reachable=reachable)
        self._lay_out(self._transport)

    def _scene(self) -> Scene:
        caption, chart = self._counts.at(self._time.value)
        return caption, [[self._plane.board(self._time.value)], [chart]]
