"""Pictures of the garden, on one map and on the endless tiling."""

from dataclasses import replace

import ipywidgets as widgets
import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from aoc_life import garden
from aoc_life._errors import InputError, LimitError, brief, instance_of, whole_number
from aoc_life._files import write_atomically
from aoc_life._jit import Array
from aoc_life.garden._search import unrolled
from aoc_life.views._animation import MOST_FRAMES, Animation
from aoc_life.views._board import Board, Outline, Window
from aoc_life.views._chart import Chart
from aoc_life.views._figure import (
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
    Figure,
    add_legend,
    compose,
    label,
    width_of_each,
)
from aoc_life.views._viewer import Scene, Timeline, row

__all__ = [
    "Editor", "Solver", "Tiling", "Walker",
    "animate", "blocks", "distance_field", "frontier", "show", "tile_counts",
]  # fmt: skip

_COLOURS = {"plot": PAPER, "rock": GREY, "can be here": BLUE, "only at other times": PALE_BLUE}
_FROM_AFAR = {"out of reach": PAPER, "within reach": SKY}
_PART_ONE, _PART_TWO = 64, 26_501_365
_SIDE = 396
_MOST_STEPS = 2_000
_WIDEST_WITH_NUMBERS = 25


def _checked(plots: object) -> garden.Garden:
    return instance_of(garden.Garden, plots, "garden.parse(text) or garden.read(path)")


def _marks(distances: Array, rocks: Array, steps: int, count: int) -> Array:
    near = (distances >= 0) & (distances <= steps)
    marks: Array = near * (2 + ((distances ^ steps) & 1).astype(np.uint8)) + rocks
    return marks if count else marks + (marks == 2)  # a walker with no neighbour cannot stay


def _walk_board(plots: garden.Garden, distances: Array, steps: int, side: int = _SIDE) -> Board:
    count, thinned = plots.reachable(steps), slice(None, None, 1 + max(plots.shape) // 600)
    marks = _marks(distances[thinned, thinned], plots.rocks[thinned, thinned], steps, count)
    title = f"After {steps:,} step{'s' * (steps != 1)}: {count:,} plot{'s' * (count != 1)}"
    start = Outline.box(Window(*plots.start, 1, 1), ORANGE, 3)
    colours = _COLOURS | {"start": ORANGE}
    return Board(marks, colours, title, Window(0, 0, *plots.shape), (side, side), [start])


def show(plots: garden.Garden, *steps: int) -> Figure:
    """Where the walker can be on the map alone, after each of some step counts."""
    side, distances = width_of_each(max(1, len(steps)), _SIDE), _checked(plots).distances()
    return compose([[_walk_board(plots, distances, number, side)] for number in steps or [0]])


def animate(plots: garden.Garden, steps: int = 16) -> Animation:
    """A `FuncAnimation` of the walk on the map alone."""
    last, distances = whole_number("steps", steps, 0, MOST_FRAMES), _checked(plots).distances()
    return Animation([[_walk_board(plots, distances, n)] for n in range(last + 1)], 250)


def distance_field(plots: garden.Garden) -> Figure:
    """The shortest distance from the start to every plot."""
    distances = _checked(plots).distances()
    figure = Figure(560, 500, f"distances up to {distances.max()}, in all {distances.sum()}")
    axes = figure.add_subplot()
    ramp = LinearSegmentedColormap.from_list("far", [PALE_ORANGE, SKY, BLUE])
    shades = ramp.with_extremes(bad=INK, under=PAPER)
    shown = axes.imshow(np.ma.array(distances, mask=plots.rocks), shades, vmin=0)
    shown.set_interpolation("nearest")
    figure.colorbar(shown, shrink=0.85).set_label("steps from the start", fontsize=9)
    if max(plots.shape) <= _WIDEST_WITH_NUMBERS:
        for down, across in np.argwhere(distances >= 0):
            distance = distances[down, across]
            ink = PAPER if distance > 0.75 * distances.max() else INK
            axes.text(across, down, distance, ha="center", va="center", fontsize=9, color=ink)
    label(axes, "The shortest distance to each plot", "column", "row")
    add_legend(figure, {"rock": INK, "walled in": PAPER})
    return figure


class _Plane:
    """The tiling as far as `radius` steps from the start."""

    def __init__(self, plots: garden.Garden, radius: int) -> None:
        self.plots, self.radius = _checked(plots), whole_number("steps", radius, 0, _MOST_STEPS)
        self.radius += self.radius // 10 + min(50, max(plots.shape))
        self.distances = plots.distances(self.radius)
        self.rocks = unrolled(plots.rocks, plots.start, self.radius)

    def board(self, steps: int, highways: bool = False, side: int = _SIDE) -> Board:
        """A view that just holds the walk. Coordinates count from the start."""
        reach = min(self.radius, steps + steps // 10 + max(self.plots.shape) // 2 + 1)
        window = Window(-reach, -reach, 2 * reach + 1, 2 * reach + 1)
        seen = slice(self.radius - reach, self.radius + reach + 1, 1 + window.width // side)
        distances, colours = self.distances[seen, seen], dict(_COLOURS)
        count = self.plots.reachable(steps, infinite=True)
        if window.width <= side // 3:
            marks = _marks(distances, self.rocks[seen, seen], steps, count)
        else:  # single cells are too small to see
            marks = ((distances >= 0) & (distances <= steps)).astype(np.uint8)
            colours = dict(_FROM_AFAR)
        down, right = self.plots.start
        home = Outline.box(Window(-down, -right, *self.plots.shape), ORANGE)
        outlines = [*self._seams(window, side), home]
        colours["the map itself"] = ORANGE
        if highways:
            outlines += self._polygon(steps)
            colours["highways"] = RED
        title = f"After {steps:,} steps: {count:,} plots"
        return Board(marks, colours, title, window, (side, side), outlines)

    def _seams(self, window: Window, side: int) -> list[Outline]:
        edge, seams = window.width / 2, []
        for axis, (at, size) in enumerate(zip(self.plots.start, self.plots.shape, strict=True)):
            if size * side / window.width >= 14:
                for seam in range(window.top + (-at - window.top) % size, -window.top, size):
                    ends = [(seam - 0.5, -edge), (seam - 0.5, edge)]
                    seams.append(Outline([(b, a) if axis else (a, b) for a, b in ends], INK, 1))
        return seams

    def _polygon(self, steps: int) -> list[Outline]:
        height, width = self.plots.shape
        corners = [
            (steps * down * height / lap, steps * right * width / lap)
            for down, right, lap in self.plots.highways()
        ]
        spokes = [Outline([(0, 0), corner], RED, 1) for corner in corners]
        return [*spokes, Outline(corners + corners[:1], RED)] if corners else []


def frontier(plots: garden.Garden, *steps: int, highways: bool = False) -> Figure:
    """The walk on the tiling after each of some step counts, if asked under its highways."""
    counts = [whole_number("steps", number) for number in steps or [100]]
    plane, side = _Plane(plots, max(counts)), width_of_each(len(counts), _SIDE)
    return compose([[plane.board(number, highways, side)] for number in counts])


def tile_counts(plots: garden.Garden, steps: int) -> Figure:
    """How many plots count in each copy of the map."""
    steps = whole_number("steps", steps, 0, min(_MOST_STEPS, 9 * min(_checked(plots).shape)))
    distances = plots.distances(steps)
    counted = np.argwhere((distances >= 0) & (distances % 2 == steps % 2)) - steps
    tiles, counts = np.unique((counted + plots.start) // plots.shape, axis=0, return_counts=True)
    window = Window.around(tiles, 0, shape=1)
    even = (tiles.sum(axis=1) % 2 == 0) | (plots.shape[0] % 2 == plots.shape[1] % 2 == 0)
    full = [counts == counts[side].max(initial=0) for side in (even, ~even)]
    marks = window.paint(tiles, tiles[even & full[0]], tiles[~even & full[1]])
    colours = {"": PAPER, "partly reached": PALE_ORANGE, "full": BLUE, "full, other parity": SKY}
    notes = {(down, right): n for (down, right), n in zip(tiles.tolist(), counts, strict=True)}
    title = f"Plots in each tile after {steps} steps"
    names = "tiles to the right", "tiles down"
    return compose([[Board(marks, colours, title, window, (480, 480), (), notes, names)]])


def blocks(plots: garden.Garden) -> Figure:
    """The parts that lanes cut the plane into, with the distance to each block's first corner."""
    size, around = _checked(plots).shape[0], range(-3, 4)
    if plots.shape[1] != size:
        raise InputError("this picture is for square maps")
    radius = 9 * size
    distances, (top, left) = plots.distances(radius), np.subtract(radius, plots.start)
    notes = {(r, c): distances[top + r * size, left + c * size] for r in around for c in around}
    marks = np.array([[bool(r) + bool(c) for c in around] for r in around], np.uint8)
    colours = {"home": ORANGE, "the four arms": GREEN, "the four quadrants": PALE_BLUE}
    title, names = "Steps to the top left corner of each block", ("blocks right", "blocks down")
    return compose(
        [[Board(marks, colours, title, Window(-3, -3, 7, 7), (380, 380), (), notes, names)]]
    )


def _counts(plots: garden.Garden, last: int, infinite: bool = False) -> Chart:
    plots.reachable(last, infinite)  # one search then serves every count
    steps = np.unique(np.linspace(0, last, min(last, 300) + 1).astype(int))
    counts = np.array([plots.reachable(number, infinite) for number in steps.tolist()])
    return Chart("The count at each step", steps, {"plots": counts}, "steps", "plots")


class _Walk(Timeline):
    def __init__(self, plots: garden.Garden, steps: int, at: int) -> None:
        last = whole_number("steps", steps, 1, 1_000_000)
        super().__init__("Steps", last, whole_number("at", at, 0, last))
        self._load(plots)

    def _load(self, plots: garden.Garden) -> None:
        self._plots, self._distances = plots, _checked(plots).distances()
        self._chart = _counts(plots, self._time.max)

    def _scene(self) -> Scene:
        steps = self._time.value
        board = _walk_board(self._plots, self._distances, steps)
        return "", [[board], [replace(self._chart, now=steps)]]


class Walker(_Walk):
    """A slider through the steps of a walk on the map alone."""

    def __init__(self, plots: garden.Garden, steps: int = 64, *, at: int = 0) -> None:
        super().__init__(plots, steps, at)
        self._lay_out(self._transport)


def _endless_answer(plots: garden.Garden, typed: str) -> str:
    try:
        steps = int("".join(typed.split()).replace(",", "")) if len(typed) <= 1000 else None
    except ValueError:
        steps = None
    if steps is None:
        raise InputError(f"{brief(typed)} is not a whole number of at most 1,000 digits")
    count = plots.reachable(steps, infinite=True)
    return f"{count} plots after {steps:,} steps on the endless tiling (by {plots.method(steps)})"


class Solver(_Walk):
    """Both answers for a map that the reader pastes or uploads. The map is saved nowhere."""

    def __init__(self, text: str) -> None:
        super().__init__(garden.parse(text), 140, _PART_ONE)
        typed = {"value": f"{_PART_TWO:,}", "continuous_update": False}
        self._far = self._field(widgets.Text, "Steps for part two", self._solve, 330, **typed)
        self._solve()
        box, buttons, message = self._inbox(self._take, text)
        buttons.children += (self._far,)
        self._lay_out(box, buttons, message, self._transport)

    def _take(self, text: str | bytes) -> None:
        self._load(garden.parse(text))
        self._solve()

    def _solve(self) -> None:
        try:
            self._part_two = _endless_answer(self._plots, self._far.value)
        except (InputError, LimitError) as error:  # part one still stands
            self._part_two = "no answer"
            self._say(f"Part two: {error}", "aoc-error")

    def _scene(self) -> Scene:
        part_one = f"Part one: {self._plots.reachable(_PART_ONE)} plots after {_PART_ONE} steps."
        return f"{part_one}\nPart two: {self._part_two}.", super()._scene()[1]


class Tiling(Timeline):
    """A slider through the steps of a walk on the endless tiling. The view zooms out with it."""

    def __init__(self, plots: garden.Garden, steps: int = 300, *, at: int = 0) -> None:
        last = whole_number("steps", steps, 1, _MOST_STEPS)
        super().__init__("Steps", last, whole_number("at", at, 0, last))
        self._plane, self._chart = _Plane(plots, last), _counts(plots, last, infinite=True)
        self._lay_out(self._transport)

    def _scene(self) -> Scene:
        steps = self._time.value
        return "", [[self._plane.board(steps)], [replace(self._chart, now=steps)]]


class Editor(Timeline):
    """Click rocks in and out, and see the frontier, its highways and the count change."""

    def __init__(self, plots: garden.Garden, steps: int = 200) -> None:
        last = whole_number("steps", steps, 1, _MOST_STEPS)
        super().__init__("Steps", last, last)
        self._seed = 0
        self._load(plots)
        buttons = {"Clear": lambda: self._scatter(0), "Random": self._scatter, "Save": self._save}
        self._lay_out(row(*(self._button(*button) for button in buttons.items())), self._transport)

    @property
    def plots(self) -> garden.Garden:
        """The map on show."""
        return self._plane.plots

    def _load(self, plots: garden.Garden) -> None:
        highways = len(_checked(plots).highways())
        far = plots.reachable(_PART_TWO, infinite=True)
        self._answer = f"{highways} highways. After {_PART_TWO:,} steps: {far:,} plots."
        self._plane = _Plane(plots, self._time.max)
        marks = plots.rocks.astype(np.uint8)
        marks[plots.start] = 2
        colours = {"plot": PAPER, "rock": GREY, "start": ORANGE}
        self._map = Board(marks, colours, "Click a cell", Window(0, 0, *plots.shape), (308, 308))

    def _scatter(self, share: float = 0.25) -> None:
        self._seed += 1
        self._load(garden.generate(self.plots.shape, share, seed=self._seed))

    def _save(self) -> None:
        data = f"{self.plots}\n".encode()
        self._save_as("garden", ".txt", lambda path: write_atomically(path, data))

    def _click(self, row: int, column: int) -> None:
        rocks = self.plots.rocks
        rocks[row, column] ^= True
        self._load(garden.Garden(rocks, self.plots.start))

    def _scene(self) -> Scene:
        return self._answer, [[self._map], [self._plane.board(self._time.value, highways=True)]]
