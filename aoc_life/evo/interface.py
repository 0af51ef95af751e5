"""What every world offers, compiled or plain. The views need nothing else of one."""

import copy
import random
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from aoc_life._plumbing.arguments import whole_number
from aoc_life._plumbing.errors import InputError, brief
from aoc_life._plumbing.files import FilePath
from aoc_life._plumbing.jit import Array
from aoc_life._plumbing.progress import progress_bar
from aoc_life._plumbing.tables import write_csv
from aoc_life._plumbing.wording import counted
from aoc_life.evo._own_rules import MOST_ENERGY, LiveAnimal, trim_traceback
from aoc_life.evo._places import Position, checked_position, lines_around, mask_of, strokes_of
from aoc_life.evo.instructions import Kind
from aoc_life.evo.language import Genome, checked_genome
from aoc_life.evo.reports import DIETS, Animal, Census, Herd
from aoc_life.evo.rules import Rules, checked_seed

MOST_ROUNDS = 10**15
TEAM_COLUMN = "team:{}"
_LAST_ID = 2**62
_SECONDS_PER_BURST = 0.05

Animals = Animal | LiveAnimal | int | Iterable[Animal | LiveAnimal | int]


class BaseWorld(ABC):
    """A field of grass, stones and animals. Arrays are indexed [y, x], and positions are (x, y).

    `evo.World` and `evo.reference.World` fill in the abstract methods. Arguments are checked
    here, once for both, before either changes anything.
    """

    rules: Rules
    seed: int
    round: int
    _teams: list[str]  # their names, in order of first release
    _live: dict[int, LiveAnimal]  # one for each id, so that `is` works as a reader expects
    _calling: str | None = None  # which of the reader's own rules is under way

    # A reader's own rules, for a subclass to override

    def bite_succeeds(self, animal: LiveAnimal, prey: LiveAnimal) -> bool:
        """Asked when the rules would let an `animal` eat its `prey`. If False, the prey lives."""
        return True

    def after_birth(self, parent: LiveAnimal, child: LiveAnimal) -> None:  # noqa: B027
        """Called when a `parent`'s split has made a `child`."""

    def after_round(self) -> None:  # noqa: B027
        """Called at the end of each round. It may change the world in any way, but not run it."""

    def _call(self, rule: str, *animals: LiveAnimal) -> Any:
        outer = self._calling
        try:
            self._calling = rule
            return getattr(self, rule)(*animals)
        finally:
            self._calling = outer

    def _live_animals(self, ids: Iterable[int]) -> list[LiveAnimal]:
        animals = []
        for id in ids:
            if id not in self._live:
                self._live[id] = LiveAnimal(self, id)
            animals.append(self._live[id])
        return animals

    def _forget_live_animals(self) -> None:
        """All but those that the reader has kept."""
        traces = list(map(weakref.ref, self._live.values()))
        self._live = {}
        self._live = {animal.id: animal for trace in traces if (animal := trace())}

    def _check_between_rounds(self, wish: str) -> None:
        if self._calling not in (None, "after_round"):
            raise InputError(
                f"{self._calling} is called in the middle of a round, so it cannot {wish}. "
                "Keep a note in an attribute, and act on it in after_round"
            )

    # Running

    def run(self, rounds: int, *, progress: bool = True) -> None:
        """Play so many `rounds`. With `progress`, a long run shows a bar."""
        bursts = self.run_in_bursts(rounds)
        with progress_bar(rounds, "rounds", progress) as bar:
            try:
                for played in bursts:
                    bar.update(played)
            except BaseException as error:
                trim_traceback(error)
                raise

    def run_in_bursts(self, rounds: int) -> Iterator[int]:
        """Play so many `rounds` as the caller iterates, a few hundredths of a second at a time.

        Each item is the number of rounds just played. Between items the world may be used.
        """
        return self._bursts(whole_number("rounds", rounds, 0, MOST_ROUNDS - self.round))

    def _bursts(self, rounds: int) -> Iterator[int]:
        """A kernel sees no interrupt, and keeps other threads out, so each must soon return."""
        burst = 4
        while rounds:
            began = time.monotonic()
            played = self._burst(min(rounds, burst))
            seconds = max(time.monotonic() - began, 1e-6)
            burst = max(1, min(4 * burst, int(played * _SECONDS_PER_BURST / seconds)))
            rounds -= played
            yield played

    def _burst(self, most: int) -> int:
        if self._calling:
            raise InputError(f"{self._calling} is called during a run, so it cannot start another")
        try:
            return self._play(most)
        finally:
            self._forget_live_animals()

    # Looking

    @abstractmethod
    def grid(self) -> Array:
        """A copy of the field: 0 empty, 1 stone, 2 grass, 3 animal."""

    @abstractmethod
    def trails(self) -> Array:
        """For each cell, the rounds since an animal last stepped onto it, up to `evo.NO_TRAIL`."""

    @abstractmethod
    def census(self) -> Census:
        """The counts of animals, grass and stones, and the best fitness, as they are now."""

    @property
    @abstractmethod
    def history(self) -> dict[str, Array]:
        """Columns by name: at most 2,048 evenly spaced rounds, and then the present one.

        Births and deaths are totals since round 0. A mean over no animals is 0. Each team has a
        column, such as "team:scouts".
        """

    def herd(self) -> Herd:
        """The living as arrays, which is far quicker than `animals`.

        The arrays are read-only copies. To change the animals' energy, use `set_energy`.
        """
        herd = self._herd()
        for column in herd:
            column.setflags(write=False)
        return herd

    @abstractmethod
    def animals(self) -> list[Animal]:
        """The living, in order of id."""

    @abstractmethod
    def animal(self, id: int) -> Animal | None:
        """The animal with this `id`, or None if it is not alive."""

    @abstractmethod
    def best(self, alive: bool = False) -> Animal | None:
        """The fittest animal there has been, or if `alive`, the fittest of the living."""

    def animal_at(self, position: Position, within: int = 0) -> Animal | None:
        """The animal nearest to a `position`, if one is `within` so many steps. The field wraps."""
        x, y = checked_position(position, self.rules)
        within = whole_number("within", within, 0, 10**9)
        herd = self.herd()
        across, up = abs(herd.x - x), abs(herd.y - y)
        steps = np.minimum(across, self.rules.width - across)
        steps += np.minimum(up, self.rules.height - up)
        return self.animal(herd.id[steps.argmin()]) if (steps <= within).any() else None

    def near(self, position: Position, radius: int = 1) -> list[LiveAnimal]:
        """The animals in the square that reaches `radius` cells from a `position`, in order of id.

        One that stands on the position is among them. The field wraps.
        """
        rules = self.rules
        x, y = checked_position(position, rules)
        radius = whole_number("radius", radius)
        columns, rows = lines_around(x, radius, rules.width), lines_around(y, radius, rules.height)
        return self._live_animals(self._ids_on(columns, rows))

    def sample(self, count: int = 60, seed: int = 0) -> list[Genome]:
        """The genomes of `count` living animals, or of all if there are fewer. `seed` picks."""
        ids = self.herd().id.tolist()
        count = min(whole_number("count", count), len(ids))
        return [
            self._fact(id, "genome") for id in random.Random(checked_seed(seed)).sample(ids, count)
        ]

    def teams(self) -> dict[str, int]:
        """How many of each released team are alive."""
        counts = np.bincount(self.herd().team, minlength=1 + len(self._teams))
        return dict(zip(self._teams, counts[1:].tolist(), strict=True))

    def write_history(self, path: FilePath) -> None:
        """Write `history` as CSV, to the file at `path`."""
        write_csv(path, self.history)

    # Changing

    def release(
        self,
        genome: Genome,
        count: int = 1,
        *,
        at: Position | None = None,
        team: str | None = None,
        diet: str = "grass",
    ) -> list[int]:
        """Add `count` copies of a `genome` at random, or one `at` an (x, y), and return their ids.

        They begin as immigrants do. They and their descendants belong to the `team` of that
        name, and their `diet` is "grass" or "meat".

        >>> from aoc_life import evo
        >>> world = evo.World(evo.MEADOW.replace(batch_size=0))
        >>> world.release(evo.assemble("action_wait"), 3, team="idlers")
        [1, 2, 3]
        """
        self._check_between_rounds("release animals")
        genome = checked_genome(genome)
        count = whole_number("count", count, 1, None if at is None else 1)
        if count > (vacant := self._vacancies()):
            free = f"{counted(vacant, 'cell')} {'is' if vacant == 1 else 'are'}"
            raise InputError(f"there is no room for {brief(count)} more: {free} free")
        if at is not None:
            x, y = at = checked_position(at, self.rules)
            if self.grid()[y, x] == Kind.ANIMAL.value:
                raise InputError(f"an animal already stands at {at}")
            if self.walls[y, x]:
                raise InputError(f"a wall stands at {at}")
        if team is not None and not isinstance(team, str):
            raise InputError(f"a team's name is text, not {brief(team)}")
        last = self._release(genome, count, at, team, checked_diet(diet))
        return list(range(last - count + 1, last + 1))

    def remove(self, animals: Animals) -> None:
        """Take living `animals` out of the world: one or many, as `Animal`s or as ids.

        The history counts them as "removed". If any is not alive, none is taken.
        """
        self._check_between_rounds("remove animals")
        self._remove(np.unique(self._living_ids(animals, "removed")))

    def set_energy(self, animals: Animals, energy: ArrayLike) -> None:
        """Give living `animals`, one or many, this `energy`: a whole number, or one for each.

        If any is not alive, none is changed. One with less than 0 starves at its next action.

        >>> from aoc_life import evo
        >>> world = evo.World(evo.MEADOW, seed=1)
        >>> herd = world.herd()
        >>> world.set_energy(herd.id, herd.energy // 2)
        >>> world.animal(1).energy
        100
        """
        ids = self._living_ids(animals, "changed")
        energies = _whole_numbers("energy", energy, -MOST_ENERGY, MOST_ENERGY)
        if energies.ndim and len(energies) != len(ids):
            raise InputError(f"give one energy or {len(ids):,}, but not {len(energies):,}")
        self._set_energies(ids, np.broadcast_to(energies, ids.shape))

    def _living_ids(self, animals: Animals, done: str) -> Array:
        if not isinstance(animals, np.ndarray):
            animals = list(map(id_of, animals)) if isinstance(animals, Iterable) else id_of(animals)
        ids = _whole_numbers("an animal's id", animals, 1, _LAST_ID).ravel()
        missing = ids[~np.isin(ids, self.herd().id)]
        if len(missing):
            raise InputError(f"animal {missing.min():,} is not alive, so none was {done}")
        return ids

    def paint(self, what: str | ArrayLike, where: ArrayLike | None = None) -> None:
        """Paint `what` is named, "stone", "grass" or "bare", or an array of numbers like `grid()`.

        `where` is a mask of True and False, an (x, y), or a list of those; None is everywhere.
        A painted stone is a wall: no animal lands on it or mates across it, and one that stood
        there is removed. Grass and bare ground open a wall, and leave animals standing.
        An array paints only the cells in which it differs from the field.
        """
        self._check_between_rounds("paint")
        kinds, painted = strokes_of(what, where, self.rules, self.grid())
        herd = self.herd()
        self._remove(herd.id[painted[herd.y, herd.x]])
        self._paint(kinds, painted)

    @property
    @abstractmethod
    def walls(self) -> Array:
        """A mask of the stones that were painted."""

    @property
    def fertile(self) -> Array:
        """A copy of the mask of where grass may fall. Assign a mask or positions to change it."""
        return self._fertile()

    @fertile.setter
    def fertile(self, where: ArrayLike | None) -> None:
        self._check_between_rounds("change the ground")
        self._set_fertile(mask_of(where, self.rules))

    def __copy__(self) -> Self:
        """Two worlds cannot share their animals, so every copy is deep."""
        return copy.deepcopy(self)

    def __setstate__(self, attributes: Any) -> None:
        """Become the world whose `__getstate__` gave these."""
        vars(self).update(attributes)

    def __repr__(self) -> str:
        facts = f"seed {self.seed}, round {self.round:,}, {len(self.herd().id):,} animals"
        return f"<{type(self).__name__}: {facts}>"

    # What an engine supplies. The arguments have been checked.

    _fact: Callable[[int, str], Any]  # one of an `Animal`'s facts, by its id and the fact's name
    _ids_on: Callable[[Sequence[int], Sequence[int]], list[int]]  # in columns and rows, in order

    @abstractmethod
    def _play(self, most: int) -> int:
        """Play up to so many rounds, and say how many."""

    @abstractmethod
    def _herd(self) -> Herd:
        """The living, as new arrays."""

    @abstractmethod
    def _set_energy(self, id: int, energy: int) -> None:
        """Change one animal, or say that it is not alive."""

    def _set_energies(self, ids: Array, energies: Array) -> None:
        for id, energy in zip(ids.tolist(), energies.tolist(), strict=True):
            self._set_energy(id, energy)

    @abstractmethod
    def _vacancies(self) -> int:
        """How many cells hold neither an animal nor a wall."""

    @abstractmethod
    def _release(
        self, genome: Genome, count: int, at: Position | None, team: str | None, diet: str
    ) -> int:
        """Add the animals, and return the id of the last."""

    @abstractmethod
    def _remove(self, ids: Array) -> None:
        """Take out these living animals, whose ids are in order."""

    @abstractmethod
    def _paint(self, kinds: Array, painted: Array) -> None:
        """Copy `kinds` to the `painted` cells, on which no animal stands. Stones become walls."""

    @abstractmethod
    def _fertile(self) -> Array:
        """A new mask of where grass may fall."""

    @abstractmethod
    def _set_fertile(self, mask: Array) -> None:
        """Let grass fall only where the mask is true."""


def id_of(animal: object) -> int:
    """The id of a caller's `animal`, which may be given as its id."""
    return whole_number("an animal's id", getattr(animal, "id", animal), 1, _LAST_ID)


def _whole_numbers(name: str, given: Any, least: int, most: int) -> Array:
    """A caller's number, or row of numbers, as an array."""
    if isinstance(given, np.ndarray):
        is_whole = given.dtype.kind in "iu" and given.ndim <= 1
        if is_whole and ((least <= given) & (given <= most)).all():
            return given.astype(np.int64)
        given = given.tolist()  # to find the one at fault
    if isinstance(given, Iterable) and not isinstance(given, str):
        return np.array([whole_number(name, each, least, most) for each in given], np.int64)
    return np.array(whole_number(name, given, least, most), np.int64)


def checked_diet(diet: object) -> str:
    """A caller's `diet`, or an `InputError` if it is not one."""
    if not isinstance(diet, str) or diet not in DIETS:
        raise InputError(f"diet must be 'grass' or 'meat', not {brief(diet)}")
    return diet


def checked_any_world(world: object) -> BaseWorld:
    """A caller's `world`, which may be compiled, plain, or a subclass of their own."""
    if not isinstance(world, BaseWorld):
        raise InputError(
            f"expected a World, such as evo.World(evo.MEADOW, seed=1), not {brief(world)}"
        )
    return world
