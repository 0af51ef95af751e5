"""Pictures of Life, and boards to play it on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import ipywidgets as widgets
import numpy as np

from aoc_life import life
from aoc_life._errors import InputError, whole_number
from aoc_life._files import FilePath, write_atomically
from aoc_life._jit import Array
from aoc_life.views._animation import MOST_FRAMES, Animation
from aoc_life.views._board import Board, Window
from aoc_life.views._chart import Chart
from aoc_life.views._figure import GREEN, INK, PAPER, RED, Figure, compose
from aoc_life.views._viewer import Scene, Timeline, row

__all__ = ["Gallery", "Opener", "Player", "Sketchpad", "animate", "fates", "show"]

_Cells = life.Pattern | Iterable[tuple[int, int]]

_COLOURS = {"dead": PAPER, "alive": INK}
_ROOM = 448, 336
_MOST_GENERATIONS = 100_000
_CELLS_TO_KEEP = 5_000_000


def _pattern(cells: _Cells) -> life.Pattern:
    return cells if isinstance(cells, life.Pattern) else life.Pattern(cells)


def _board(pattern: life.Pattern, window: Window, title: str) -> Board:
    return Board(window.paint(pattern.cells), _COLOURS, title, window, _ROOM)


def _window(patterns: Iterable[life.Pattern], strays: float = 0) -> Window:
    """A view of a whole run, which may leave out a share of its cells: the gliders that escape."""
    first, *later = patterns
    if first.rule.width and first.rule.height:
        return Window(*first.bounds)
    cells = np.concatenate([p.cells[:: 1 + p.population // 20_000] for p in (first, *later)])
    if len(cells):
        most = np.quantile(cells, [strays, 1 - strays], axis=0, method="nearest")
        cells = np.concatenate([first.cells, most])
    return Window.around(cells, 3, _ROOM[0] / _ROOM[1])


def show(patterns: Mapping[str, _Cells], *, same_place: bool = False) -> Figure:
    """Small boards side by side, each under its name. With `same_place` they share one view."""
    if not (isinstance(patterns, Mapping) and patterns):
        raise InputError("expected a dict of patterns, such as {'glider': glider}")
    named = {name: _pattern(cells) for name, cells in patterns.items()}
    everything = np.concatenate([pattern.cells for pattern in named.values()])
    side, boards = min(260, 820 // len(named) - 16), []
    for name, pattern in named.items():
        window = Window.around(everything if same_place else pattern.cells, shape=1)
        board = _board(pattern, window, str(name))
        boards.append([replace(board, room=(side, side), axis_names=("", ""))])
    return compose(boards)


def fates(cells: _Cells) -> Figure:
    """Each cell's count of live neighbours and what becomes of it, beside the next generation."""
    now = _pattern(cells)
    later, window = now.advance(), Window.around(now.cells, 2, shape=1)
    around = life.reference.neighbours
    counts = Counter(near for row, column in now.cells.tolist() for near in around((row, column)))
    colours = {"dead": PAPER, "will die": RED, "will be born": GREEN, "alive": INK}
    marks = window.paint(now.cells) + 2 * window.paint(later.cells)
    notes = counts if window.width <= 20 else {}
    before = Board(marks, colours, "Live neighbours now", window, (260, 260), notes=notes)
    after = replace(_board(later, window, "One generation later"), room=before.room)
    return compose([[before], [after]])


def animate(cells: _Cells, generations: int = 60) -> Animation:
    """A `FuncAnimation` with a frame for each generation."""
    run = [_pattern(cells)]
    for _ in range(whole_number("generations", generations, 0, MOST_FRAMES)):
        run.append(run[-1].advance())
    window = _window(run)
    name = f"{run[0].name}: generation" if run[0].name else "Generation"
    boards = [_board(pattern, window, f"{name} {number}") for number, pattern in enumerate(run)]
    return Animation([[replace(board, room=(600, 360))] for board in boards], 80)


class _Run:
    """A pattern's populations, and enough of its generations that any other is near."""

    def __init__(self, pattern: life.Pattern, generations: int) -> None:
        self.populations: Array = pattern.populations(generations)
        affordable = max(1, min(64, _CELLS_TO_KEEP // max(1, int(self.populations.max()))))
        self._spacing = max(25, -(-generations // affordable))
        self.kept = [pattern]
        while len(self.kept) * self._spacing <= generations:
            self.kept.append(self.kept[-1].advance(self._spacing))
        sampled = [*self.kept, self.at(generations)]
        self.core, self.whole = _window(sampled, 0.06), _window(sampled)

    def at(self, generation: int) -> life.Pattern:
        return self.kept[generation // self._spacing].advance(generation % self._spacing)


class _Life(Timeline):
    def __init__(self, pattern: life.Pattern, generations: int, at: int = 0) -> None:
        generations = whole_number("generations", generations, 1, _MOST_GENERATIONS)
        super().__init__("Generation", generations, whole_number("at", at, 0, generations))
        self._run = _Run(pattern, generations)
        self._wide = self._field(widgets.Checkbox, "Zoom out", None, indent=False)
        self._transport.children += (self._wide,)

    @property
    def pattern(self) -> life.Pattern:
        """The pattern on show."""
        return self._run.at(self._time.value)

    def _load(self, pattern: life.Pattern, generations: int) -> None:
        self._run = _Run(pattern, generations)
        self._time.value, self._time.max = 0, generations
        self._pause()

    def _view(self) -> Window:
        return self._run.whole if self._wide.value else self._run.core

    def _about(self) -> str:
        return " ".join(self._run.kept[0].comments)[:240]

    def _scene(self) -> Scene:
        now, generation, window = self.pattern, self._time.value, self._view()
        hidden = now.population - int(window.holds(now.cells).sum())
        caption = f"Generation {generation:,}: {now.population:,} alive"
        caption += f", {hidden:,} of them out of view." if hidden else "."
        board = _board(now, window, f"{now.name[:50] or 'Life'}, rule {now.rule}")
        counts = {"population": self._run.populations}
        ages = np.arange(len(self._run.populations))
        chart = Chart("Population", ages, counts, "generation", "live cells", generation)
        return f"{caption}\n{self._about()}", [[board], [chart]]


class Player(_Life):
    """A slider through a pattern's generations, beside its population."""

    def __init__(self, cells: _Cells, generations: int = 200, *, at: int = 0) -> None:
        super().__init__(_pattern(cells), generations, at)
        self._lay_out(self._transport)


class Gallery(_Life):
    """A player with a menu of the pattern files in a folder."""

    def __init__(self, folder: FilePath, generations: int = 600, *, at: int = 0) -> None:
        paths = sorted(path for path in Path(folder).glob("[!.]*") if path.is_file())
        if not paths:
            raise InputError(f"{folder}: there are no pattern files there")
        super().__init__(life.read(paths[0]), generations, at)
        options = [(path.name, path) for path in paths]
        self._menu = self._field(widgets.Dropdown, "Pattern", self._choose, options=options)
        self._lay_out(row(self._menu), self._message, self._transport)

    def _choose(self) -> None:
        self._load(life.read(self._menu.value), self._time.max)


class Opener(_Life):
    """A player for a pattern that the reader pastes or uploads."""

    def __init__(self, text: str = ".#.\n..#\n###", generations: int = 200) -> None:
        super().__init__(life.parse(text), generations)
        limits = {"value": generations, "min": 1, "max": _MOST_GENERATIONS}
        self._length = self._field(widgets.BoundedIntText, "Run for", self._rerun, 150, **limits)
        box, buttons, message = self._inbox(self._take, text)
        buttons.children += (self._length,)
        self._lay_out(box, buttons, message, self._transport)

    def _take(self, text: str | bytes) -> None:
        self._load(life.parse(text), self._length.value)

    def _rerun(self) -> None:
        self._load(self._run.kept[0], self._length.value)


class Sketchpad(_Life):
    """A board to draw on. A click or a drag changes what is on show, and makes it generation 0."""

    _SHEET = Window(0, 0, 24, 32)

    def __init__(self, cells: _Cells = (), generations: int = 200) -> None:
        pattern = _pattern(cells)
        super().__init__(pattern, generations)
        self._pen, self._inking, self._soups = (0, 0), True, np.random.default_rng(0)
        self._motion = pattern.motion(16)
        typed = {"value": str(pattern.rule), "continuous_update": False}
        self._rule = self._field(widgets.Text, "Rule", self._change_rule, 200, **typed)
        buttons = {"Clear": lambda: self._begin([]), "Random": self._soup, "Save RLE": self._save}
        tools = row(*(self._button(*button) for button in buttons.items()), self._rule)
        self._lay_out(tools, self._transport)

    def _view(self) -> Window:
        return self._run.whole if self._wide.value else self._SHEET

    def _about(self) -> str:
        if not self._run.kept[0].population:
            return "Click or drag on the board to draw."
        if self._motion is None:
            return "Generation 0 does not come back within 16 generations."
        period, down, right = self._motion
        if down or right:
            return f"A spaceship: {down} down and {right} right in {period} generations."
        return f"An oscillator of period {period}." if period > 1 else "A still life."

    def _begin(self, cells: Array | Iterable[tuple[int, int]], rule: str = "") -> None:
        pattern = life.Pattern(cells, rule or self._run.kept[0].rule)
        self._load(pattern, self._time.max)
        self._motion = pattern.motion(16)

    def _change_rule(self) -> None:
        self._begin(self.pattern.cells, self._rule.value)

    def _soup(self) -> None:
        self._begin(np.argwhere(self._soups.random((12, 12)) < 0.4) + np.array([6, 10]))

    def _save(self) -> None:
        data = self.pattern.to_rle().encode()
        self._save_as("drawing", ".rle", lambda path: write_atomically(path, data))

    def _click(self, row: int, column: int) -> None:
        self._pen, self._inking = (row, column), [row, column] not in self.pattern.cells.tolist()
        self._drag(row, column)

    def _drag(self, row: int, column: int) -> None:
        length = min(1000, max(abs(row - self._pen[0]), abs(column - self._pen[1])))
        line = np.linspace(self._pen, (row, column), length + 1).round().astype(int)
        stroke, alive = (
            {(r, c) for r, c in cells.tolist()} for cells in (line, self.pattern.cells)
        )
        self._pen, drawn = (row, column), alive | stroke if self._inking else alive - stroke
        if drawn != alive:
            self._begin(drawn)
