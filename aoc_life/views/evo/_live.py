"""The live world: a lookout, with the controls that change, save and open what it shows."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from aoc_life import evo
from aoc_life._arguments import whole_number
from aoc_life._errors import InputError
from aoc_life.evo.interface import checked_any_world
from aoc_life.evo.reports import DIETS
from aoc_life.views._viewer import Action, row
from aoc_life.views.evo import _files
from aoc_life.views.evo._camera import Camera
from aoc_life.views.evo._editor import FIRST_ANIMAL, Editor
from aoc_life.views.evo._field import Look, fitting_colours
from aoc_life.views.evo._lookout import Lookout
from aoc_life.views.evo._recording import Frame
from aoc_life.views.evo._run import BRUSHES, Release, Run, stroke, what_was_carried

_SETTINGS = ("grass_period", "immigrant_period", "low_population", "high_population")
_CHOOSING = "choose an animal"
_ANIMAL_TAB = 1
_TABS = {"width": "380px", "max_width": "99%"}  # whichever is open
_FIRST_ROUNDS = 400
_MOST_UNDONE = 8


class Live(Lookout):
    """Plays a copy of a world, which is its `world`.

    world: an `evo.World`, or an `evo.reference.World` or a subclass of it.
    rounds: how many to play at once, to give Rewind a past. Left out, it is 400 for a world in
        round 0. A world that has already run is shown as it stands.
    speed: how many rounds pass in a frame.
    colours, trails: as for `field`.
    program: the text with which its editor begins.
    """

    def __init__(
        self,
        world: evo.BaseWorld,
        rounds: int | None = None,
        *,
        speed: int = 10,
        colours: str | None = None,
        trails: int = 0,
        program: str | evo.Genome = FIRST_ANIMAL,
    ) -> None:
        super().__init__(Run.of(checked_any_world(world)), speed, colours, trails)
        if rounds is None:
            rounds = 0 if world.round else _FIRST_ROUNDS
        rounds = whole_number("rounds", rounds)
        self._brush_at: tuple[int, int] | None = None
        self._undone: deque[tuple[Run, str]] = deque(maxlen=_MOST_UNDONE)
        self._editor = Editor(program, world.rules, colours=self._colours.value)

        self._lay_out(self._time_row(), self._looking_row(), below=[self._editor_fold()])
        self._put_tabs_beside_the_field()
        self.act(lambda: self._show_run(self._run))
        self._play_first(rounds)

    # The controls

    def _number(self, name: str, action: Action, width: int, **traits: Any) -> Any:
        return self._field(widgets.BoundedIntText, name, action, width, **traits)

    def _time_row(self) -> Any:
        self._undo = self._button("Undo", self._take_back)
        step = self._button("Step", self._tick)
        reset = self._button("Reset", self._reset)
        return row(self._play, step, self._past, self._speed, reset, self._undo)

    def _looking_row(self) -> Any:
        self._tool = self._menu("Mouse", self._take_tool, (_CHOOSING, *BRUSHES))
        self._brush = self._menu("Brush", None, (1, 3, 9, 27), value=3)
        return row(self._colours, self._trails, self._tool, self._brush, *self._zoom_buttons())

    def _editor_fold(self) -> Any:
        self._team = self._field(widgets.Text, "Team name", None, 230, value="mine")
        self._copies = self._number("Copies", None, 130, value=20, min=1, max=1000)
        self._diet = self._menu("Diet", None, DIETS)
        release = self._button("Release into the world", self._release)
        releasing = row(release, self._team, self._copies, self._diet)
        self._fold = widgets.Accordion([widgets.VBox([releasing, self._editor])])
        self._fold.set_title(0, "Write an animal, and release it")
        self._fold.selected_index = None
        return self._fold

    def _put_tabs_beside_the_field(self) -> None:
        charts = self._stacks[1]
        population, fitness = charts.children
        pages = {
            "Fitness": [fitness],
            "Animal": self._animal_page(),
            "Settings": self._settings_page(),
            "Files": self._files_page(),
        }
        self._tabs = widgets.Tab(list(map(widgets.VBox, pages.values())), layout=_TABS)
        for index, title in enumerate(pages):
            self._tabs.set_title(index, title)
        self._tabs.observe(lambda _: self._list_saved_worlds(), "selected_index")
        charts.children = [population, self._tabs]

    def _animal_page(self) -> list[Any]:
        best = self._button("Show the best", lambda: self._choose(self._best()))
        edit = self._button("Take it to the editor", self._edit)
        return [row(self._follow, best, edit), self._details]

    def _settings_page(self) -> list[Any]:
        self._rules = self._menu("Rules", self._change_rules, list(evo.PRESETS.items()))
        self._seed = self._number("Seed", self._change_seed, 150, max=2**63 - 1)
        self._settings = {
            name: self._number(
                name.replace("_", " ").capitalize(), self._change_settings, 230, max=10**9
            )
            for name in _SETTINGS
        }
        return [row(self._rules, self._seed), *map(row, self._settings.values())]

    def _files_page(self) -> list[Any]:
        self._saved = widgets.Dropdown(description="Saved", layout={"width": "250px"})
        self._list_saved_worlds()
        saving: dict[str, Action] = {
            "World": self._save_world,
            "Best animal": lambda: self._save_as("best", ".ani", self._best().genome.write),
            "History as CSV": lambda: self._save_as("history", ".csv", self.world.write_history),
            "Picture as PNG": self._save_picture,
            "Run as GIF": partial(self._save_run, "run", ".gif", _files.write_gif),
            "Run as frames": partial(self._save_run, "frames", "", _files.write_frames),
        }
        return [
            row(widgets.Label("Save"), *(self._button(*button) for button in saving.items())),
            row(
                self._saved,
                self._button("Open", self._open_saved),
                self._upload(self._open_upload, "Upload a world"),
            ),
        ]

    def _show_present(self) -> None:
        super()._show_present()
        self._undo.disabled = not self._undone
        for name, setting in self._settings.items():
            setting.value = getattr(self.world.rules, name)

    # Beginning again

    def _show_run(self, run: Run) -> None:
        """Play this run from now on, and make every control tell of it."""
        if self._colours.value == fitting_colours(self._run.frames[-1]):
            self._colours.value = fitting_colours(run.frames[-1])
        self._run = run
        if run.frames[0].shape != self._camera.shape:
            self._camera = Camera(run.frames[0].shape)
        self._chosen = None
        self._brush_at = None
        own = [] if run.origin.rules in evo.PRESETS.values() else [("given", run.origin.rules)]
        if self._rules.options != (options := (*own, *evo.PRESETS.items())):
            self._rules.options = options
        self._rules.value = run.preset
        self._seed.value = run.world.seed
        self._diet.layout.display = None if run.frames[-1].has_diets else "none"
        if not run.frames[-1].has_diets:
            self._diet.value = "grass"
        self._take_tool()
        self._match_editor()
        self._show_present()

    def _replace_run(self, run: Run, change: str) -> None:
        """`change` finishes the sentence "This is the world as it was before…"."""
        self._undone.append((self._run, change))
        self._show_run(run)

    def _take_back(self) -> None:
        if not self._undone:
            self._say("There is nothing to undo.")
            return
        self._pause()
        run, change = self._undone.pop()
        self._show_run(run)
        self._say(f"This is the world as it was before {change}.")

    def _reset(self) -> None:
        old = self._run
        self._replace_run(old.again(old.preset, self.world.rules, self.world.seed), "Reset")
        if old.own_releases() or old.is_painted:
            self._say("What you released and painted is gone. Undo brings it back.")

    def _change_rules(self) -> None:
        self._begin_anew(self._rules.value, self._rules.value, "the change of rules")

    def _change_seed(self) -> None:
        self._begin_anew(self._run.preset, self.world.rules, "the change of seed")

    def _begin_anew(self, preset: evo.Rules, rules: evo.Rules, change: str) -> None:
        old = self.world
        self._replace_run(self._run.again(preset, rules, self._seed.value, keep_work=True), change)
        self._say(what_was_carried(old, self.world))

    def _change_settings(self) -> None:
        values = {name: setting.value for name, setting in self._settings.items()}
        self.world.rules = self.world.rules.replace(**values)

    # The chosen animal, and the editor

    def _choose(self, animal: evo.Animal) -> None:
        super()._choose(animal)
        self._tabs.selected_index = _ANIMAL_TAB

    def _edit(self) -> None:
        if self._chosen is None:
            self._say("Click an animal in the field first.")
            return
        self._editor.take(self._chosen.animal.genome)
        if self._frame.has_diets:
            self._diet.value = self._chosen.animal.diet
        self._fold.selected_index = 0
        self._say("Its genome is in the editor, below.")

    def _recoloured(self) -> None:
        self._match_editor()

    def _match_editor(self) -> None:
        self._editor.match(self._run.preset, self._colours.value)

    # Changing the world

    def _release(self) -> None:
        genome = self._editor.genome
        name = self._team.value.strip()
        if not name:
            raise InputError("Give the team a name first.")
        team = self._run.team_for(name, genome, self._diet.value)
        before = self._run.copy()
        self._run.release(Release(genome, self._copies.value, team, self._diet.value))
        self._undone.append((before, "the release"))
        self._team.value = team
        if self._colours.value == "plain":
            self._colours.value = "team"
            self._match_editor()
        self._show_present()
        self._say(f"Released {self._copies.value} as the team '{team}'.")

    def _take_tool(self) -> None:
        is_brush = self._tool.value in BRUSHES
        self._brush.layout.display = None if is_brush else "none"
        self._pictures[0].draggable = is_brush  # otherwise a drag pans
        self._brush_at = None

    def _click(self, y: int, x: int) -> None:
        self._brush_at = None
        if self._is_past:
            self._say("Only the picture of a past round is kept: slide to the present first.")
        elif self._tool.value == _CHOOSING:
            self._pause()
            self._choose_at(x, y)
        else:
            self._undone.append((self._run.copy(), "that stroke"))
            self._follow.value = False  # the ground must not move under the brush
            self._brush_at = y, x
            self._drag(y, x)

    def _drag(self, y: int, x: int) -> None:
        if self._brush_at is None:
            if self._is_past:
                self._click(y, x)  # to say again why nothing is painted
            return
        covered = stroke(self._camera.shape, self._brush_at, (y, x), self._brush.value)
        self._run.paint(self._tool.value, covered)
        self._brush_at = y, x
        self._show_present()

    # Files

    def _save_world(self) -> None:
        if not isinstance(self.world, evo.World):
            self._say("A plain Python world cannot be saved: its rules are in your class.")
            return
        self._save_as("evo", ".world", self.world.save)
        self._list_saved_worlds()
        self._saved.index = 0

    def _save_picture(self) -> None:
        write = partial(_files.write_png, self._frame, self._look())
        self._save_as(f"round-{self._frame.census.round}", ".png", write)

    def _save_run(
        self, stem: str, suffix: str, write: Callable[[list[Frame], Look, Path], None]
    ) -> None:
        self._save_as(stem, suffix, partial(write, self._run.frames, self._look()))

    def _list_saved_worlds(self) -> None:
        named = tuple((Path(path).name, path) for path in _files.saved_worlds())
        options = named or (("none yet", ""),)
        if options != self._saved.options:
            self._saved.options = options
            self._saved.index = 0

    def _open_saved(self) -> None:
        self._list_saved_worlds()
        if path := self._saved.value:
            self._open(evo.World.load(path), path)
        else:
            self._say("No world has been saved in the folder 'saved' yet.")

    def _open_upload(self, data: bytes, name: str) -> None:
        self._open(evo.World.load(data), name)

    def _open(self, world: evo.World, name: str) -> None:
        self._pause()
        self._replace_run(Run.of(world), f"{name} was opened")
        self._say(f"Opened {name}, in round {world.round:,}.")
