"""What all of Life's viewers share: a run on a slider, and a camera to look at it through."""

from bisect import bisect_right

import ipywidgets as widgets

from aoc_life import life
from aoc_life._arguments import whole_number
from aoc_life._jit import Array
from aoc_life.views._board import Board, Window
from aoc_life.views._viewer import Scene, Timeline, row
from aoc_life.views.life._camera import ROOM, Camera, enclosing
from aoc_life.views.life._dots import Dots, written
from aoc_life.views.life._figures import Region, as_window
from aoc_life.views.life._runs import MOST_GENERATIONS, MOST_STEPS, Leaps, Run, Steps

USUAL_STEPS = 200

_FARTHEST_LEAP = 2**59
_FARTHEST_LEAP_ON_A_BOARD = 2**16  # where every generation has to be worked out
_MOST_CELLS_TO_STEP = 100_000
_MOST_FRAMES = 3_000
_COMMON_PERIODS = 60  # 1 to 6, 15 and 30 all divide it
_LONGEST_ABOUT = 240
_EXACT_IN_A_FLOAT = 2**53


class LifeTimeline(Timeline):
    """A slider that goes by single generations or by powers of two, over a board that zooms."""

    _room = ROOM

    def __init__(
        self,
        pattern: life.Pattern,
        generations: int,
        at: int = 0,
        *,
        region: Region | None = None,
        whole_chart: bool = True,
        may_leap: bool = False,
    ) -> None:
        """If it `may_leap`, a large pattern begins by powers of two, whatever the `generations`."""
        generations = whole_number("generations", generations, 1, MOST_GENERATIONS)
        at = whole_number("at", at, 0, generations)
        self._region = None if region is None else as_window(region)  # or the run's own home
        self._whole_chart = whole_chart
        self._run: Run
        if generations > MOST_STEPS:
            self._length, self._reach = USUAL_STEPS, generations
            self._run = Leaps(pattern, generations, at)
            self._run.at(len(self._run.generations) - 1)  # so that the slider answers at once
        else:
            self._length, self._reach = generations, 0
            leaping = may_leap and not at and _is_large(pattern)
            self._run = self._new_run(pattern, leaping, generations)
        stops = self._run.generations
        super().__init__("Generation", len(stops) - 1, stops.index(at))
        leaping = isinstance(self._run, Leaps)
        self._leaping = self._field(
            widgets.Checkbox, "Powers of two", self._change_pace, value=leaping, indent=False
        )
        self._camera = self._first_camera()  # None follows the whole pattern
        self._navigation = row(
            *self._zoom_buttons(), self._button("Home", self._go_home), self._leaping
        )
        self._set_pace()

    @property
    def pattern(self) -> life.Pattern:
        """The pattern on show."""
        return self._run.at(self._time.value)

    @property
    def generation(self) -> int:
        """The generation on show."""
        return int(self._run.generations[self._time.value])

    @property
    def region(self) -> tuple[int, int, int, int]:
        """The top, left, height and width of the cells on show."""
        top, left, height, width = self._window()
        return top, left, height, width

    def _new_run(self, pattern: life.Pattern, leaping: bool, length: int) -> Run:
        if not leaping:
            return Steps(pattern, length)
        usual = _FARTHEST_LEAP_ON_A_BOARD if pattern.rule.is_bounded else _FARTHEST_LEAP
        return Leaps(pattern, self._reach or usual)

    def _begin(self, run: Run) -> None:
        """Show generation 0 of a run, paused. Nothing here can fail."""
        self._pause()
        self._run = run
        self._time.value = 0
        self._time.max = len(run.generations) - 1
        self._leaping.value = isinstance(run, Leaps)
        self._set_pace()

    def _open(self, pattern: life.Pattern) -> None:
        """Begin on a new pattern. A large one leaps, since that needs no work until it moves."""
        leaping = self._leaping.value or _is_large(pattern)
        self._begin(self._new_run(pattern, leaping, self._length))
        self._camera = self._first_camera()

    def _change_pace(self) -> None:
        """Keep the place as nearly as the new slider can."""
        run = self._new_run(self._run.start, self._leaping.value, self._length)
        stop = bisect_right(run.generations, self.generation) - 1
        run.at(stop)
        self._begin(run)
        self._time.value = stop
        self._camera = self._first_camera()

    def _set_pace(self) -> None:
        leaping = isinstance(self._run, Leaps)
        self._time.readout = not leaping  # it would count the stops, not the generations
        self._play.interval = 300 if leaping else 80

    def _stride(self) -> int:
        """One more than a multiple of the common periods, or oscillators would run backwards."""
        return 1 + _COMMON_PERIODS * int(self._time.max // _MOST_FRAMES)

    def _first_camera(self) -> Camera | None:
        if self._region is None and isinstance(self._run, Leaps):
            return None
        return Camera.on(self._region or self._run.home)

    def _window(self) -> Window:
        return self._camera.window if self._camera else self._run.fit(self._time.value)

    def _go_home(self) -> None:
        self._camera = Camera.on(self._region or self._run.home)

    def _fit(self) -> None:
        self._camera = None

    def _pan(self, down: float, right: float) -> None:
        self._camera = (self._camera or Camera.on(self._window())).panned(down, right)

    def _zoom(self, steps: int, down: float, across: float) -> None:
        camera = self._camera or Camera.on(self._window())
        if steps < 0:
            camera = camera.zoomed(steps, down, across)
        for _ in range(steps):  # a held key sends many at once
            camera = self._closer(camera, down, across)
        self._camera = camera

    def _closer(self, camera: Camera, down: float, across: float) -> Camera:
        """No hand can aim at a glider 10¹⁵ cells away, so the view keeps hold of the nearest."""
        closer = camera.zoomed(1, down, across)
        before = Dots.covering(camera.window, self._room)
        wants_room_to_draw = self._click is not None and before.scale == 1
        if (
            wants_room_to_draw
            or Dots.covering(closer.window, self._room).counts(self.pattern).any()
        ):
            return closer
        counts = before.counts(self.pattern)
        return closer.centred_on(*before.nearest(counts, down, across)) if counts.any() else closer

    def _title(self) -> str:
        start = self._run.start
        return f"{start.name[:50] or 'Life'}, rule {start.rule}"

    def _about(self) -> str:
        comments = " ".join(self._run.start.comments)
        return comments if len(comments) <= _LONGEST_ABOUT else f"{comments[:_LONGEST_ABOUT]}…"

    def _look(self) -> tuple[str, Dots, Board]:
        """The caption, and the board of the pattern on show, with its dots."""
        now = self.pattern
        dots = Dots.covering(self._window(), self._room)
        counts = dots.counts(now)
        caption = f"Generation {self.generation:,}"
        if isinstance(self._run, Leaps) and self.generation.bit_count() == 1:
            caption += f" (2^{self.generation.bit_length() - 1})"
        caption += f": {now.population:,} alive{_out_of_view(now, dots, counts)}."
        if dots.scale > 1:
            caption += f" A dot is {written(dots.scale)} cells wide."
        return f"{caption}\n{self._about()}", dots, dots.shaded(counts, now.rule, self._title())

    def _scene(self) -> Scene:
        caption, _, board = self._look()
        return caption, [[board], [self._run.chart(self._time.value, self._whole_chart)]]


def _is_large(pattern: life.Pattern) -> bool:
    return pattern.population > _MOST_CELLS_TO_STEP


def _out_of_view(pattern: life.Pattern, dots: Dots, counts: Array) -> str:
    if pattern.population < _EXACT_IN_A_FLOAT:
        hidden = pattern.population - int(counts.sum())
        return f", {hidden:,} of them out of view" if hidden else ""
    is_all_in_view = enclosing([dots.window, Window(*pattern.bounds)]) == dots.window
    return "" if is_all_in_view else ", some of them out of view"
