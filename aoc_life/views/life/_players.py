"""Viewers that play a pattern: a given one, one from a menu, or one that the reader brings."""

from collections.abc import Mapping
from pathlib import Path

import ipywidgets as widgets

from aoc_life import life
from aoc_life._arguments import whole_number
from aoc_life._errors import InputError, LimitError
from aoc_life._files import FilePath
from aoc_life.views._viewer import Scene, row
from aoc_life.views.life._comparison import Comparison, Step
from aoc_life.views.life._dots import Cells, as_pattern
from aoc_life.views.life._figures import Region
from aoc_life.views.life._runs import MOST_STEPS
from aoc_life.views.life._timeline import USUAL_STEPS, LifeTimeline

_PATTERN_SUFFIXES = {".rle", ".cells", ".lif", ".life", ".mc"}
_ROOM_BESIDE_ANOTHER = 352, 264


class Player(LifeTimeline):
    """A slider through the generations of the `cells`, beside their population.

    It runs to `generations`, by powers of two if they are more than 100,000, and begins `at` one of
    them. `region` is the (top, left, height, width) to show at first. Unless `whole_chart`, the
    chart stops where the slider is, so that it gives no ending away.

    `step` is the reader's own function from a set of cells to the next. Its run then takes the
    chart's place, with each wrong cell marked, and the slider begins at its first fault.
    """

    def __init__(
        self,
        cells: Cells,
        generations: int = USUAL_STEPS,
        *,
        at: int = 0,
        region: Region | None = None,
        whole_chart: bool = True,
        step: Step | None = None,
    ) -> None:
        pattern = as_pattern(cells)
        self._comparison = None
        if step is not None:
            generations = whole_number("generations", generations, 1, MOST_STEPS)
            self._comparison = Comparison(step, pattern, generations)
            self._room = _ROOM_BESIDE_ANOTHER
            at = at or self._comparison.first_fault or 0
        super().__init__(pattern, generations, at, region=region, whole_chart=whole_chart)
        if self._comparison:
            if region is None:
                self._fit()
            self._navigation.children = self._navigation.children[:-1]  # a step cannot leap
        self._lay_out(self._transport, self._navigation)

    def _about(self) -> str:
        return self._comparison.verdict() if self._comparison else super()._about()

    def _scene(self) -> Scene:
        if self._comparison is None:
            return super()._scene()
        caption, dots, truth = self._look()
        return caption, [[truth], [self._comparison.board(self.generation, dots, self.pattern)]]


class Gallery(LifeTimeline):
    """A player with a menu of the pattern files in a `folder`, or of a dict of patterns.

    Files that hold no pattern are left out. `generations`, `at`, `region` and `whole_chart` are as
    for `Player`.
    """

    def __init__(
        self,
        folder: FilePath | Mapping[str, Cells],
        generations: int = 600,
        *,
        at: int = 0,
        region: Region | None = None,
        whole_chart: bool = True,
    ) -> None:
        self._exhibits: Mapping[str, Path | life.Pattern]
        if isinstance(folder, Mapping):
            self._exhibits = {str(name): as_pattern(cells) for name, cells in folder.items()}
        else:
            paths = sorted(Path(folder).glob("[!.]*"))
            self._exhibits = {path.name: path for path in paths if _is_a_pattern_file(path)}
        if not self._exhibits:
            raise InputError(f"{folder}: there are no pattern files there")
        name, pattern = self._first_that_opens()
        super().__init__(
            pattern, generations, at, region=region, whole_chart=whole_chart, may_leap=True
        )
        self._menu = self._field(
            widgets.Dropdown, "Pattern", self._choose, options=list(self._exhibits), value=name
        )
        self._lay_out(row(self._menu), self._transport, self._navigation)

    def _exhibit(self, name: str) -> life.Pattern:
        exhibit = self._exhibits[name]
        return life.read(exhibit) if isinstance(exhibit, Path) else exhibit

    def _first_that_opens(self) -> tuple[str, life.Pattern]:
        """One damaged file must not shut the whole gallery."""
        refusals = []
        for name in self._exhibits:
            try:
                return name, self._exhibit(name)
            except (InputError, LimitError) as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _choose(self) -> None:
        self._open(self._exhibit(self._menu.value))

    def _title(self) -> str:
        start = self._run.start
        is_a_file = isinstance(self._exhibits[self._menu.value], Path)
        name = start.name if is_a_file and start.name else self._menu.value
        return f"{name[:50]}, rule {start.rule}"


def _is_a_pattern_file(path: Path) -> bool:
    """By its name if that says so, and otherwise by trying it."""
    if not path.is_file() or path.name.lower().startswith("readme"):
        return False
    if _PATTERN_SUFFIXES.intersection(map(str.lower, path.suffixes)):
        return True
    try:
        life.read(path)
    except (InputError, LimitError):
        return False
    return True


class Opener(LifeTimeline):
    """A player for a pattern that the reader pastes or uploads.

    It begins with the pattern in `text`. `generations` is as for `Player`.
    """

    def __init__(self, text: str = ".#.\n..#\n###", generations: int = USUAL_STEPS) -> None:
        super().__init__(life.parse(text), generations, may_leap=True)
        self._source = ""
        limits = {"value": self._length, "min": 1, "max": MOST_STEPS}
        self._run_for = self._field(widgets.BoundedIntText, "Run for", self._rerun, 150, **limits)
        box, buttons, *rest = self._inbox(self._take, text)
        buttons.children += (self._run_for,)
        self._lay_out(box, buttons, *rest, self._transport, self._navigation)

    def _take(self, text: str | bytes, name: str) -> None:
        self._open(life.parse(text))
        self._source = name

    def _rerun(self) -> None:
        self._begin(self._new_run(self._run.start, False, self._run_for.value))
        self._length = self._run_for.value
        self._camera = self._first_camera()

    def _about(self) -> str:
        source = f"From {self._source}." if self._source else ""
        return f"{super()._about()}\n{source}".strip()
