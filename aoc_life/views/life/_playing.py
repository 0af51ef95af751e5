"""The model of all Life's viewers: a run on a slider, and a camera to look at it through."""

import copy
import math
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from aoc_life import life
from aoc_life._plumbing.arguments import whole_number
from aoc_life._plumbing.jit import Array
from aoc_life.views._board import Board, Window, enclosing
from aoc_life.views._chart import Chart
from aoc_life.views._models import Drawable, Movable, Scene, Timeline
from aoc_life.views.life._camera import ROOM, Camera, Dots, core, whole, written
from aoc_life.views.life._figures import Region, as_window

MOST_STEPS = 100_000
MOST_GENERATIONS = 10**18

_CELLS_TO_KEEP = 5_000_000
_MOST_KEPT = 64
_LEAST_SPACING = 25

USUAL_STEPS = 200

_FARTHEST_LEAP = 2**59
_FARTHEST_LEAP_ON_A_BOARD = 2**16  # where every generation has to be worked out
_MOST_CELLS_TO_STEP = 100_000
_MOST_FRAMES = 3_000
_LEAPING_INTERVAL = 300  # milliseconds
_COMMON_PERIODS = 60  # 1 to 6, 15 and 30 all divide it
_LONGEST_ABOUT = 240
_EXACT_IN_A_FLOAT = 2**53


class Steps:
    """Every generation up to the `last`. Enough of them are kept that any other is near."""

    def __init__(self, start: life.Pattern, last: int) -> None:
        self.start = start
        self.generations: Sequence[int] = range(last + 1)
        self._populations = start.populations(last)
        affordable = _CELLS_TO_KEEP // max(1, int(self._populations.max()))
        self._spacing = max(_LEAST_SPACING, math.ceil(last / max(1, min(_MOST_KEPT, affordable))))
        self._kept = [start]
        while len(self._kept) * self._spacing <= last:
            self._kept.append(self._kept[-1].advance(self._spacing))
        self._latest = 0, start
        samples = [*self._kept, self.at(last)]
        self.home = core(samples, ROOM)
        self._whole = whole(samples, ROOM)

    def at(self, stop: int) -> life.Pattern:
        """The pattern at a stop."""
        generation, pattern = self._latest
        kept = stop // self._spacing
        if not kept * self._spacing <= generation <= stop:
            generation, pattern = kept * self._spacing, self._kept[kept]
        self._latest = stop, pattern.advance(stop - generation)
        return self._latest[1]

    def fit(self, stop: int) -> Window:
        """The same view for the whole run, unless a generation between the samples spills over."""
        now = Window(*self.at(stop).bounds)
        covering = enclosing([self._whole, now])
        return self._whole if covering == self._whole else enclosing([covering], room=ROOM)

    def chart(self, stop: int, whole_chart: bool) -> Chart:
        """The population up to a stop, and with `whole_chart` beyond it."""
        ages = np.arange(len(self._populations))
        lines = {"population": self._populations}
        until = None if whole_chart else stop
        return Chart("Population", ages, lines, "generation", "live cells", stop, until=until)


class Leaps:
    """Generations 0, 1, 2, 4, 8 and so on to the `last`.

    Each is worked out when it is first wanted, since the next may be beyond any machine.
    """

    def __init__(self, start: life.Pattern, last: int) -> None:
        self.start = start
        self._usual = {0, *(2**power for power in range(last.bit_length())), last}
        self.generations: Sequence[int] = sorted(self._usual)
        self.home = whole([start], ROOM, margin=12)
        self._known = {0: start}

    def with_a_stop_at(self, generation: int) -> "Leaps":
        """The same leaps, and this generation among them."""
        if generation in self.generations:
            return self
        leaps = copy.copy(self)
        leaps.generations = sorted({*self._usual, generation})
        leaps._known = {at: known for at, known in self._known.items() if at in self._usual}
        return leaps

    def at(self, stop: int) -> life.Pattern:
        """The pattern at a stop. Those before it are worked out too, for the chart."""
        if self.generations[stop] not in self._known:
            for generation in self.generations[: stop + 1]:
                if generation not in self._known:
                    self._known[generation] = self.start.advance(generation)
        return self._known[self.generations[stop]]

    def fit(self, stop: int) -> Window:
        return whole([self.at(stop)], ROOM)

    def chart(self, stop: int, whole_chart: bool) -> Chart:
        """Both axes count doublings, so steady growth has a slope of 1, and a breeder's of 2."""
        stops = range(1, len(self.generations))
        ages = _doublings([self.generations[each] for each in stops])
        sizes = _doublings([self.at(min(each, stop)).population for each in stops])
        now = float(ages[max(0, stop - 1)])
        names = "generation, as a power of two", "live cells, as a power of two"
        return Chart("Population", ages, {"doublings": sizes}, *names, now, until=now)


def _doublings(numbers: list[int]) -> Array:
    return np.array([math.log2(max(1, number)) for number in numbers])


class PlayerModel(Timeline, Movable):
    """A slider that goes by single generations or by powers of two, over a board that zooms."""

    room = ROOM
    run: Steps | Leaps
    camera: Camera | None  # None follows the whole pattern

    def __init__(
        self,
        pattern: life.Pattern,
        generations: int,
        at: int = 0,
        region: Region | None = None,
        whole_chart: bool = True,
        *,
        may_leap: bool = False,
    ) -> None:
        """If it `may_leap`, a large pattern begins by powers of two, whatever the `generations`."""
        generations = whole_number("generations", generations, 1, MOST_GENERATIONS)
        at = whole_number("at", at, 0, generations)
        self.region = None if region is None else as_window(region)  # or the run's own home
        self.whole_chart = whole_chart
        self.wants_leaps = generations > MOST_STEPS
        self.length = USUAL_STEPS if self.wants_leaps else generations  # of a run by steps
        self.reach = generations if self.wants_leaps else 0  # of a run by leaps
        self._begin(pattern, self.wants_leaps or (may_leap and not at and _is_large(pattern)))
        self.go_towards(at)
        if self.wants_leaps:
            self.run.at(self.last)  # so that the slider answers at once

    # Time

    @property
    def moment(self) -> int:
        return int(self.run.generations[self.stop])

    @property
    def pattern(self) -> life.Pattern:
        return self.run.at(self.stop)

    @property
    def is_leaping(self) -> bool:
        return isinstance(self.run, Leaps)

    def stride(self) -> int:
        """One more than a multiple of the common periods, or oscillators would run backwards."""
        return 1 + _COMMON_PERIODS * (self.last // _MOST_FRAMES)

    def go_to(self, moment: int) -> None:
        """Show that generation, and lengthen the run if it ends before."""
        end = self.run.generations[-1]
        if end < whole_number("the generation", moment) <= self._farthest(self.run.start):
            start, is_at_home = self.run.start, self.camera == Camera.on(self.run.home)
            if self.is_leaping or moment > MOST_STEPS:
                self.run, self.camera = Leaps(start, moment), None
                self.interval = _LEAPING_INTERVAL
            else:
                self.run = Steps(start, moment)
                if is_at_home:
                    self.go_home()
        self.go_towards(moment)
        if self.moment < moment:
            self.notice = f"This run goes no further than generation {self.moment:,}."

    def _farthest(self, pattern: life.Pattern) -> int:
        """The last generation to which a run of this pattern may be lengthened."""
        return _FARTHEST_LEAP_ON_A_BOARD if pattern.rule.is_bounded else MOST_GENERATIONS

    def go_towards(self, moment: int) -> None:
        """Show that generation, or the run's last."""
        generation = min(whole_number("the generation", moment), self.run.generations[-1])
        if isinstance(self.run, Leaps):
            self.run = self.run.with_a_stop_at(generation)
        self.last = len(self.run.generations) - 1
        self.seek(self.run.generations.index(generation))

    def _begin(self, pattern: life.Pattern, leaping: bool) -> None:
        """Show generation 0 of a new run, paused."""
        farthest = _FARTHEST_LEAP_ON_A_BOARD if pattern.rule.is_bounded else _FARTHEST_LEAP
        self.run = (
            Leaps(pattern, self.reach or farthest) if leaping else Steps(pattern, self.length)
        )
        self.last = len(self.run.generations) - 1
        self.interval = _LEAPING_INTERVAL if leaping else Timeline.interval
        self.seek(0)
        self.go_home()
        if leaping and self.region is None:
            self.camera = None

    def play_pattern(self, pattern: life.Pattern) -> None:
        """Begin on a new pattern. A large one leaps, since that needs no work until it moves."""
        self._begin(pattern, self.wants_leaps or _is_large(pattern))

    def set_leaping(self, leaping: bool) -> None:
        """Keep the place as nearly as the new slider can."""
        generation = self.moment
        self.wants_leaps = leaping
        self._begin(self.run.start, leaping)
        self.seek(bisect_right(self.run.generations, generation) - 1)

    def run_for(self, generations: int) -> None:
        self.length = whole_number("the number", generations, 1, MOST_STEPS)
        self.wants_leaps = False
        self._begin(self.run.start, leaping=False)

    # Place

    @property
    def window(self) -> Window:
        return self.camera.window if self.camera else self.run.fit(self.stop)

    def go_home(self) -> None:
        self.camera = Camera.on(self.region or self.run.home)

    def fit(self) -> None:
        self.camera = None

    def _held_camera(self) -> Camera:
        """A camera on the present view, which the pattern's growth does not move."""
        window = self.window
        return self.camera if self.camera and self.camera.window == window else Camera.on(window)

    def pan(self, down: float, right: float) -> None:
        self.camera = self._held_camera().panned(down, right)

    def zoom(self, steps: int, down: float, across: float) -> None:
        camera = self._held_camera()
        if steps < 0:
            camera = camera.zoomed(steps, down, across)
        for _ in range(steps):  # a held key sends many at once
            camera = self._closer(camera, down, across)
        self.camera = camera

    def _closer(self, camera: Camera, down: float, across: float) -> Camera:
        """No hand can aim at a glider 10¹⁵ cells away, so the view keeps hold of the nearest."""
        closer = camera.zoomed(1, down, across)
        before = Dots.covering(camera.window, self.room)
        wants_room_to_draw = isinstance(self, Drawable) and before.scale == 1
        if wants_room_to_draw or self._shows_a_cell(closer.window):
            return closer
        counts = before.counts(self.pattern)
        return closer.centred_on(*before.nearest(counts, down, across)) if counts.any() else closer

    def _shows_a_cell(self, window: Window) -> bool:
        return bool(Dots.covering(window, self.room).counts(self.pattern).any())

    # The scene

    def _name(self) -> str:
        return self.run.start.name or "Life"

    def _about(self) -> str:
        comments = " ".join(self.run.start.comments)
        return comments if len(comments) <= _LONGEST_ABOUT else f"{comments[:_LONGEST_ABOUT]}…"

    def _look(self) -> tuple[str, Dots, Board]:
        """The caption, and the board of the pattern on show, with its dots."""
        now = self.pattern
        dots = Dots.covering(self.window, self.room)
        counts = dots.counts(now)
        caption = f"Generation {self.moment:,}"
        if self.is_leaping and self.moment.bit_count() == 1:
            caption += f" (2^{self.moment.bit_length() - 1})"
        caption += f": {now.population:,} alive{_out_of_view(now, dots, counts)}."
        if dots.scale > 1:
            caption += f" A dot is {written(dots.scale)} cells wide."
        board = dots.shaded(counts, now.rule, f"{self._name()[:50]}, rule {now.rule}")
        return f"{caption}\n{self._about()}", dots, board

    def scene(self) -> Scene:
        caption, _, board = self._look()
        return caption, [[board], [self.run.chart(self.stop, self.whole_chart)]]


def _is_large(pattern: life.Pattern) -> bool:
    return pattern.population > _MOST_CELLS_TO_STEP


def _out_of_view(pattern: life.Pattern, dots: Dots, counts: Array) -> str:
    if pattern.population < _EXACT_IN_A_FLOAT:
        hidden = pattern.population - int(counts.sum())
        return f", {hidden:,} of them out of view" if hidden else ""
    is_all_in_view = enclosing([dots.window, Window(*pattern.bounds)]) == dots.window
    return "" if is_all_in_view else ", some of them out of view"
