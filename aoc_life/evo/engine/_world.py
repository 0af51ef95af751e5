"""The compiled world: the checked, public face of the kernels."""

import functools
import threading
import warnings
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

import numpy as np

from aoc_life._plumbing.arguments import DEFAULT_MAX_BYTES, whole_number
from aoc_life._plumbing.errors import InputError, brief
from aoc_life._plumbing.files import FilePath, write_atomically
from aoc_life._plumbing.jit import Array
from aoc_life._plumbing.text import printable
from aoc_life.evo import reference
from aoc_life.evo._own_rules import OWN_RULES, not_alive, warn, watch_subclass
from aoc_life.evo.engine import _herd, _rounds, _saving
from aoc_life.evo.engine._reading import SharedChance, Window, lineage_of, newick_of
from aoc_life.evo.engine._rounds import columns_of, present
from aoc_life.evo.engine._state import (
    ANYWHERE,
    BARREN,
    CHAMPION,
    PROGRESS,
    WALL,
    Event,
    Log,
    State,
    empty_log,
    empty_state,
    has_room,
    kinds_of,
    laws_of,
    living_slots,
    repacked,
    trail_ages,
    trimmed,
    with_room_for_teams,
)
from aoc_life.evo.instructions import Kind
from aoc_life.evo.interface import BaseWorld, id_of
from aoc_life.evo.language import Genome, read_folder
from aoc_life.evo.reports import DIETS, Ancestor, Animal, Census, Genealogy, Herd
from aoc_life.evo.rules import CLASSIC, Rules, checked_rules, checked_seed

_Method = TypeVar("_Method", bound=Callable[..., Any])

# Lineages are thinned at fixed rounds, so that how a run is divided cannot matter.
_THINNING_PERIOD = 16_384
# The world's own attributes: those that a copy makes afresh, and all. Any other is the reader's.
_FRESH = ("_lock", "_next_in_line", "_player", "_calling", "_window", "_fact", "_ids_on")
_OURS = (*_FRESH, "_rules", "_seed", "_teams", "_state", "_log", "_max_bytes", "_live")
# Python compares these with what a kernel returns, far sooner than it would an enum's members.
_DONE, _NEEDS_ROOM, _BITE, _BIRTH, _END_OF_ROUND = map(int, Event)


def _exclusive(method: _Method) -> _Method:
    """Let one thread at a time into a world: the kernels run without the GIL, and check nothing."""

    @functools.wraps(method)
    def guarded(world: "World", *arguments: Any, **options: Any) -> Any:
        if world._player == threading.get_ident():  # a rule, which must not queue behind others
            return method(world, *arguments, **options)
        with world._next_in_line, world._lock:
            return method(world, *arguments, **options)

    # Pickle finds a function by these, and the method may be `BaseWorld`'s.
    guarded.__module__ = __name__
    guarded.__qualname__ = f"World.{method.__name__}"
    return cast(_Method, guarded)


class World(BaseWorld):
    """A field of grass, stones and animals. The same `rules` and `seed` give the same run.

    A world that would outgrow `max_bytes` of memory raises `LimitError`, and stays usable.
    Threads may share one: their calls take turns with the bursts of a run.

    To add a rule, override `bite_succeeds`, `after_birth` or `after_round` in a subclass.

    >>> from aoc_life import evo
    >>> class Peace(evo.World):
    ...     def bite_succeeds(self, animal, prey):
    ...         return False
    >>> world = Peace(evo.MEADOW, seed=1)
    >>> world.run(100)
    >>> int(world.history["eaten"][-1])
    0
    """

    def __init__(
        self, rules: Rules = CLASSIC, seed: int = 0, *, max_bytes: int = DEFAULT_MAX_BYTES
    ) -> None:
        max_bytes = whole_number("max_bytes", max_bytes)
        seed = checked_seed(seed)
        state = repacked(empty_state(checked_rules(rules)), max_bytes)
        start = reference.Chance(rules.generator, seed).state
        state.counters["random"] = rules.field_seed or start
        _rounds.sow(state.laws[0], state.counters[0], state.cells)
        if rules.field_seed:
            state.counters["random"] = start
        _herd.add_batch(state)
        self._adopt(_saving.Saved(rules, seed, [], state, empty_log(), None, {}), max_bytes)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        watch_subclass(cls, World, OWN_RULES)
        for name in vars(cls):
            if name in vars(reference.World) and not name.startswith("_"):
                warn(
                    f"{cls.__name__}.{name} changes no rule, since evo.World calls only "
                    f"{', '.join(OWN_RULES)}; subclass evo.reference.World instead"
                )

    def _adopt(self, saved: _saving.Saved, max_bytes: int) -> None:
        vars(self).update(saved.attributes)
        self._rules, self._seed, self._teams, self._state, self._log, *_ = saved
        self._max_bytes = max_bytes
        self._live = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Make all that neither a copy nor a file holds."""
        self._lock = threading.RLock()
        self._next_in_line = threading.RLock()  # see `_burst`
        self._player: int | None = None  # the thread that is playing rounds
        self._calling = None
        self._use(self._state)

    def _use(self, state: State) -> None:
        """Change to new arrays in one step, so that no interrupt can leave them at odds."""
        window = Window(state, self._teams)
        self._fact, self._ids_on = window.fact, window.ids_on
        self._state, self._window = state, window

    def _repack(self, **options: Any) -> None:
        self._use(repacked(self._state, self._max_bytes, **options))

    @classmethod
    def from_folder(
        cls, folder: FilePath, rules: Rules = CLASSIC, seed: int = 0, *, copies: int = 1
    ) -> Self:
        """A new world of these `rules` and `seed`, with `copies` of every animal in a `folder`.

        Each file's animals are a team, named after it. A bad file gets a warning.
        """
        world = cls(rules, seed)
        genomes, problems = read_folder(folder)
        for problem in problems:
            warnings.warn(problem, stacklevel=2)
        for name, genome in genomes.items():
            world.release(genome, copies, team=name)
        return world

    @classmethod
    def load(cls, path: FilePath | bytes, *, max_bytes: int = DEFAULT_MAX_BYTES) -> Self:
        """Open the world saved at `path`, or in a file's bytes, within `max_bytes` of memory.

        It goes on exactly as it would have. A subclass's file is opened by that subclass. A
        subclass can also open a file of `evo.World`, which then goes on under the new rule.
        """
        max_bytes = whole_number("max_bytes", max_bytes)
        saved = _saving.load(path, max_bytes)
        if saved.subclass not in (None, cls._subclass()):
            name = printable(str(saved.subclass))
            raise InputError(
                f"this world has rules of its own, in the class {name}, and a file holds no code. "
                f"Define that class again, and open the file with {name}.load"
            )
        needs_setting_up = saved.subclass != cls._subclass()
        world = cls(saved.rules, saved.seed) if needs_setting_up else cls.__new__(cls)
        world._adopt(saved, max_bytes)
        return world

    @classmethod
    def _subclass(cls) -> str | None:
        return None if cls is World else cls.__name__

    @_exclusive
    def save(self, path: FilePath) -> None:
        """Freeze the world into the file at `path`. A crash meanwhile leaves the old file whole.

        Of a subclass, the file keeps the name and the attributes, which must be plain values.
        """
        self._check_between_rounds("save the world")
        own = {name: value for name, value in vars(self).items() if name not in _OURS}
        core = self._rules, self._seed, self._teams, self._state, self._log
        _saving.save(path, _saving.Saved(*core, self._subclass(), own))

    @_exclusive
    def __getstate__(self) -> dict[str, Any]:
        """For a pickle or a copy, which must not change as another thread plays on."""
        self._check_between_rounds("copy the world")
        attributes = vars(self) | {
            "_teams": list(self._teams),
            "_state": trimmed(self._state),
            "_log": Log(*(array.copy() for array in self._log)),
        }
        return {name: value for name, value in attributes.items() if name not in _FRESH}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        self._start_afresh()

    @property
    def seed(self) -> int:  # type: ignore[override]
        """The seed that the world began with."""
        return self._seed

    @property
    @_exclusive
    def round(self) -> int:  # type: ignore[override]
        """How many rounds have been played."""
        return int(self._state.counters[0]["round"])

    @property
    def rules(self) -> Rules:
        """Assign to this to change the rules from the next round on."""
        return self._rules

    @rules.setter
    @_exclusive
    def rules(self, rules: Rules) -> None:
        self._check_between_rounds("change the rules")
        for name in ("width", "height", "generator"):
            if getattr(checked_rules(rules), name) != getattr(self._rules, name):
                raise InputError(
                    f"{name} cannot change in a world that has begun; "
                    "to change another rule, start from world.rules.replace(...)"
                )
        # At once, or an interrupt could part them. The window stays good, as the width does.
        self._state, self._rules = self._state._replace(laws=laws_of(rules)), rules

    @property
    def chance(self) -> reference.Chance:
        """The world's own random numbers, as in `chance.happens(0.1)` or `chance.below(6)`."""
        return SharedChance(self._rules.generator, self._draw_for)

    @_exclusive
    def _draw_for(self, chance: reference.Chance) -> int:
        stream = self._window.random
        chance.state = stream[0]
        number = reference.Chance.draw(chance)
        stream[0] = chance.state
        return number

    # Running

    def _burst(self, most: int) -> int:
        # Locks are not fair: without this pause, a run would keep other threads out to its end.
        if self._player != threading.get_ident():
            with self._next_in_line:
                pass
        with self._lock:
            return super()._burst(most)

    def _play(self, most: int) -> int:
        now = int(self._state.counters[0]["round"])
        since_thinning = now % _THINNING_PERIOD
        if now and not since_thinning:
            self._repack(thin=True)
        rounds = min(most, _THINNING_PERIOD - since_thinning)
        progress = np.array([(now + rounds, *map(self._has_own, OWN_RULES), 0, 0, 0, 0)], PROGRESS)
        try:
            self._player = threading.get_ident()
            self._attend(progress)
        finally:
            self._player = None
        return rounds

    def _has_own(self, rule: str) -> bool:
        return getattr(getattr(self, rule), "__func__", None) is not getattr(BaseWorld, rule)

    def _attend(self, progress: Array) -> None:
        """Play, and see to each event. An error drops the `progress`, and so ends the round."""
        slot, other = progress["slot"].data, progress["other"].data
        self._window.last_seen.clear()
        succeeds = True
        play: Any = _rounds.play
        event = play(self._state, self._log, progress, succeeds)
        if len(play.signatures) == 1:  # Numba has checked the types, which is most of a call's cost
            play = play.get_overload(play.signatures[0])
        while event != _DONE:
            if event == _NEEDS_ROOM:
                self._repack()
            elif event == _END_OF_ROUND:
                self._call("after_round")
            else:
                pair = self._live_animals(self._window.ids_in((slot[0], other[0])))
                if event == _BITE:
                    succeeds = bool(self._call("bite_succeeds", *pair))
                else:
                    self._call("after_birth", *pair)
            self._window.last_seen.clear()
            event = play(self._state, self._log, progress, succeeds)

    # Looking

    animal_at = _exclusive(BaseWorld.animal_at)
    near = _exclusive(BaseWorld.near)
    sample = _exclusive(BaseWorld.sample)
    teams = _exclusive(BaseWorld.teams)

    @_exclusive
    def grid(self) -> Array:
        return self._as_field(kinds_of(self._state.cells))

    @property
    def field(self) -> Array:
        """A copy of the field, indexed [y, x]: 0 empty, 1 stone, 2 grass, 3 animal."""
        return self.grid()

    @_exclusive
    def trails(self) -> Array:
        return self._as_field(trail_ages(self._state))

    def _as_field(self, by_cell: Array) -> Array:
        return by_cell.reshape(self._rules.height, self._rules.width)

    @_exclusive
    def census(self) -> Census:
        sample = present(self._state)[0]
        return Census(*(int(sample[name]) for name in Census._fields))

    @property
    @_exclusive
    def history(self) -> dict[str, Array]:
        return columns_of(self._state, self._log, self.teams() if self._teams else {})

    @_exclusive
    def _herd(self) -> Herd:
        slots = living_slots(self._state)
        herd = Herd(*(self._state.herd[column][slots] for column in Herd._fields))
        return herd._replace(is_hunter=herd.is_hunter.astype(np.bool_))

    @_exclusive
    def animals(self) -> list[Animal]:
        return list(map(self._window.report, living_slots(self._state).tolist()))

    @_exclusive
    def animal(self, id: int) -> Animal | None:
        slot = self._window.slot_of(id_of(id))
        return self._window.report(slot) if slot else None

    @_exclusive
    def best(self, alive: bool = False) -> Animal | None:
        herd = self._state.herd
        rivals = living_slots(self._state)
        if herd[CHAMPION]["id"] and not alive:
            rivals = np.append(rivals, CHAMPION)
        if not len(rivals):
            return None
        return self._window.report(int(rivals[herd["fitness"][rivals].argmax()]))

    # Descent

    @_exclusive
    def lineage(self, animal: Animal | int) -> list[Ancestor]:
        """Each code on an `animal`'s line of descent, founder first. It may be given as its id.

        Only the living and the best of the dead are remembered.
        """
        number = id_of(animal)
        window = self._window
        slot = window.slot_of(number) or CHAMPION
        if window.ids[slot] != number:
            raise InputError(f"animal {number} is neither alive nor the best, so is not remembered")
        return lineage_of(self._state, window.herd["genotype"][slot])

    @_exclusive
    def genealogy(self) -> Genealogy:
        """The tree of the codes that living animals bear or descend from, and perhaps others."""
        genotypes = self._state.genotypes[: self._state.counters[0]["genotypes"]]
        borne = self._state.herd["genotype"][living_slots(self._state)]
        return Genealogy(genotypes["founder"].copy(), genotypes["parent"].copy(), borne)

    @_exclusive
    def newick(self, label: Callable[[Animal], object] | None = None) -> str:
        """The family tree of the living, as the Newick text that tools for phylogeny read.

        Each leaf is named `label(animal)`, or else by its id. Lengths are in rounds. A fork is the
        first bearer of a code, so relatives between whom no code changed share one fork.
        """
        if label is not None and not callable(label):
            raise InputError(f"label must be a function of an animal, not {brief(label)}")
        labels = self.herd().id.tolist() if label is None else list(map(label, self.animals()))
        if not labels:
            raise InputError("no animal is alive, so there is no family tree")
        return newick_of(self._state, list(map(str, labels)))

    def write_newick(self, path: FilePath, label: Callable[[Animal], object] | None = None) -> None:
        """Write `newick(label)` to the file at `path`."""
        write_atomically(path, self.newick(label).encode(errors="replace"))

    # Changing

    release = _exclusive(BaseWorld.release)
    remove = _exclusive(BaseWorld.remove)
    set_energy = _exclusive(BaseWorld.set_energy)
    paint = _exclusive(BaseWorld.paint)

    def _vacancies(self) -> int:
        counters = self._state.counters[0]
        return len(self._state.cells) - int(counters["population"]) - int(counters["walls"])

    def _release(
        self, genome: Genome, count: int, at: tuple[int, int] | None, team: str | None, diet: str
    ) -> int:
        size = 1 + len(genome.code) + count * len(genome.memory)
        if not has_room(self._state, count, size):
            self._repack(animals=count, extra_bytes=size)
        if team is not None and team not in self._teams:
            teams = len(self._teams) + 1
            self._log = with_room_for_teams(self._log, teams, self._max_bytes)
            self._teams.append(team)
        _herd.release(
            self._state,
            np.frombuffer(genome.code, np.uint8),
            np.frombuffer(genome.memory, np.uint8),
            genome.memory_pointer,
            count,
            ANYWHERE if at is None else at[1] * self._rules.width + at[0],
            0 if team is None else self._teams.index(team) + 1,
            DIETS.index(diet),
        )
        return int(self._state.counters[0]["born"])

    def _slots_of(self, ids: Array) -> Array:
        """Where these living animals are in the herd, which is in order of id."""
        listed = self._state.herd["id"][CHAMPION + 1 : self._state.counters[0]["slots"]]
        return np.asarray(CHAMPION + 1 + listed.searchsorted(ids))

    def _remove(self, ids: Array) -> None:
        state = self._state
        self._window.last_seen.clear()
        _herd.remove(state.laws[0], state.counters[0], state.herd, state.cells, self._slots_of(ids))

    def _set_energies(self, ids: Array, energies: Array) -> None:
        self._state.herd["energy"][self._slots_of(ids)] = energies

    def _set_energy(self, id: int, energy: int) -> None:
        with self._lock:
            if not (slot := self._window.slot_of(id)):
                raise not_alive(id)
            self._window.herd["energy"][slot] = energy

    def _paint(self, kinds: Array, painted: Array) -> None:
        walls = np.where(painted, kinds == Kind.STONE.value, self.walls)
        counters = self._state.counters.copy()
        counters["walls"] = walls.sum()
        cells = np.where(painted.ravel(), kinds.ravel(), self._state.cells)
        terrain = _terrain(walls, self.fertile)
        self._use(self._state._replace(cells=cells, terrain=terrain, counters=counters))

    @property
    @_exclusive
    def walls(self) -> Array:
        return self._as_field(self._state.terrain & WALL != 0)

    @_exclusive
    def _fertile(self) -> Array:
        return self._as_field(self._state.terrain & BARREN == 0)

    @_exclusive
    def _set_fertile(self, mask: Array) -> None:
        self._use(self._state._replace(terrain=_terrain(self.walls, mask)))


def _terrain(walls: Array, fertile: Array) -> Array:
    return (np.where(walls, WALL, 0) | np.where(fertile, 0, BARREN)).astype(np.uint8).ravel()
