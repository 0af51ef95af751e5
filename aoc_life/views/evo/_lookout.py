"""The half of the live world that only looks: play, rewind, zoom and choose an animal."""

from typing import Any

import ipywidgets as widgets

from aoc_life import evo
from aoc_life._arguments import whole_number
from aoc_life._errors import InputError
from aoc_life._progress import progress_bar
from aoc_life.views._viewer import Action, Picture, Scene, Viewer
from aoc_life.views.evo._camera import Camera
from aoc_life.views.evo._chosen import Chosen, sheet_of
from aoc_life.views.evo._field import (
    COLOURS,
    Look,
    caption_of,
    checked_colours,
    checked_trails,
    field_board,
    fitting_colours,
)
from aoc_life.views.evo._panels import history_charts
from aoc_life.views.evo._recording import Frame
from aoc_life.views.evo._run import Run

_SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_TRAILS = (0, 10, 30, 100, 250)
_SIDE = 416  # pixels: the controls, a message and the field fit on a laptop's screen together
_CHART = (265, 130)
_PIXELS_OF_REACH = 10  # how far from an animal a click may fall
_CELLS_WHEN_FOLLOWING = 48
_FIRST_FRAMES = 40


class Lookout(Viewer):
    """Shows a run. A subclass lays out the controls, and adds those that change the world."""

    def __init__(self, run: Run, speed: int, colours: str | None, trails: int) -> None:
        super().__init__()
        first = run.frames[0]
        colours = fitting_colours(first) if colours is None else checked_colours(colours)
        speed = whole_number("speed", speed, 1)
        trails = checked_trails(trails)
        self._run = run
        self._camera = Camera(first.shape)
        self._chosen: Chosen | None = None
        self._details = Picture()
        self._follow = self._field(widgets.Checkbox, "Follow", self._begin_following, indent=False)
        self._past = self._slider("Rewind", 0, 0, 0, self._pause, width=290)
        self._past.readout = False
        self._speed = self._menu("Rounds a frame", None, sorted({*_SPEEDS, speed}), value=speed)
        self._colours = self._menu("Colours", self._recoloured, COLOURS, value=colours, width=150)
        lengths = [(f"{n} rounds" if n else "none", n) for n in sorted({*_TRAILS, trails})]
        self._trails = self._menu("Trails", None, lengths, value=trails)

    @property
    def world(self) -> evo.BaseWorld:
        """The world being played, with what the reader has released and painted.

        Reset, Undo, Open and a change of seed or rules each replace it.
        """
        return self._run.world

    def _menu(self, name: str, action: Action, options: Any, **traits: Any) -> Any:
        return self._field(widgets.Dropdown, name, action, options=options, **traits)

    def _recoloured(self) -> None:
        """The reader has chosen other colours."""

    # Time

    def _play_first(self, rounds: int) -> None:
        """An interrupt stops the cell, but a fault in the reader's world shows in the viewer."""
        fault: InputError | None = None
        with progress_bar(rounds, "rounds") as bar:
            try:
                for frame in range(_FIRST_FRAMES):
                    if share := (rounds + frame) // _FIRST_FRAMES:
                        self._run.play(share)
                        bar.update(share)
            except InputError as error:
                fault = error
        self.act(self._show_present)
        if fault:
            self._say(str(fault), "aoc-error")

    def _tick(self) -> None:
        try:
            self._run.play(self._speed.value)
        finally:
            self._show_present()

    def _stopped(self) -> None:
        self._past.value = 0

    def _show_present(self) -> None:
        """Move Rewind to the last frame, and bring what is beside the field up to date."""
        # In two messages: given both at once, the browser may send the old value back.
        self._past.max = len(self._run.frames) - 1
        self._past.value = self._past.max
        if self._chosen:
            self._chosen = self._chosen.updated(self.world)
        if not (self._chosen and self._chosen.is_alive):
            self._follow.value = False
        self._details.show(sheet_of(self._chosen))

    @property
    def _frame(self) -> Frame:
        frame: Frame = self._run.frames[self._past.value]
        return frame

    @property
    def _is_past(self) -> bool:
        return bool(self._past.value < self._past.max)

    # Looking

    def _pan(self, down: float, right: float) -> None:
        self._camera = self._view().panned(down, right)
        self._follow.value = False

    def _zoom(self, steps: float, down: float, across: float) -> None:
        self._camera = self._view().zoomed(steps, down, across)

    def _fit(self) -> None:
        self._camera = Camera(self._camera.shape)
        self._follow.value = False

    def _ringed(self) -> tuple[int, int] | None:
        """Where the chosen animal is in the frame on show."""
        return self._frame.position_of(self._chosen.animal.id) if self._chosen else None

    def _view(self) -> Camera:
        """The camera, which first catches up with an animal that it follows."""
        if self._follow.value and (position := self._ringed()):
            self._camera = self._camera.on(position)
        return self._camera

    def _look(self) -> Look:
        return Look(self._colours.value, self._trails.value, self._view().window)

    def _scene(self) -> Scene:
        if self.world.census() != self._run.frames[-1].census:  # another cell has changed `world`
            self._run.play(0)
            self._show_present()
        frame = self._frame
        ringed = self._ringed()
        board = field_board(frame, self._look()._replace(side=_SIDE), [ringed] if ringed else [])
        caption = caption_of(frame)
        if self._chosen and not self._is_past:
            caption += f"\n{self._chosen.summary()}"
        now = frame.census.round if self._is_past else None
        return caption, [[board], history_charts(self.world, frame, _CHART, now)]

    # One animal

    def _best(self) -> evo.Animal:
        best = self.world.best()
        if best is None:
            raise InputError("This world has no best animal yet.")
        return best

    def _choose_at(self, x: int, y: int) -> None:
        window = self._camera.window
        reach = max(1, _PIXELS_OF_REACH * max(window.height, window.width) // _SIDE)
        if animal := self.world.animal_at((x, y), reach):
            self._choose(animal)
        else:
            self._say(f"There is no animal near x = {x}, y = {y}.")

    def _choose(self, animal: evo.Animal) -> None:
        self._chosen = Chosen.of(animal, self.world)
        self._show_present()

    def _begin_following(self) -> None:
        if not self._follow.value:
            return
        if not (self._chosen and self._chosen.is_alive):
            self._follow.value = False
            self._say("Click a living animal in the field first.")
            return
        self._camera = self._camera.within(_CELLS_WHEN_FOLLOWING)
        self._speed.value = 1
