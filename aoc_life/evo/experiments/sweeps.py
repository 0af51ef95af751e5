"""The same experiment on many worlds at once, with the results as plain rows."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from aoc_life._plumbing.arguments import whole_number
from aoc_life._plumbing.errors import InputError, brief, readers_line
from aoc_life._plumbing.progress import progress_bar
from aoc_life._plumbing.tables import first_error
from aoc_life._plumbing.wording import counted
from aoc_life.evo._own_rules import warn
from aoc_life.evo.engine import MOST_ROUNDS, World
from aoc_life.evo.experiments.assays import skill
from aoc_life.evo.interface import BaseWorld
from aoc_life.evo.rules import Rules, checked_rules, checked_seeds

Row = dict[str, Any]
Measure = Callable[[Any], Mapping[str, Any]]
Treatment = Callable[[Any], object]
KindOfWorld = Callable[[Rules, int], BaseWorld]
Result = TypeVar("Result")

_SECONDS_BETWEEN_LOOKS = 0.2  # Windows delivers no interrupt during an endless wait


def sweep(
    rules: Rules,
    vary: Mapping[str, Iterable[Any]],
    seeds: Iterable[int],
    rounds: int | Iterable[int],
    *,
    world: KindOfWorld | Mapping[str, KindOfWorld] = World,
    measure: Measure | None = skill,
    prepare: Treatment | None = None,
    change: Treatment | None = None,
    every: int = 1,
    executor: Executor | None = None,
    progress: bool = True,
) -> list[Row]:
    """Run a world for every seed and every combination of some rules' values.

    rules: the rules that all the worlds start from.
    vary: the values to try for each rule, as in `{"max_age": [100, 300]}`.
    seeds: each combination is run once with each of these.
    rounds: the round, or the rounds, at which each world gives a row.
    world: the class of the worlds, which may be a subclass with a rule of your own. Several, as
        in `{"mine": MyWorld, "control": evo.World}`, are compared, and named in the column `world`.
    measure: takes a world and returns further columns for its row, as a dict. `None` adds none.
    prepare: takes each new world and alters it, before anything else happens.
    change: takes a world and alters it as it runs. At a round that gives a row, the row is first.
    every: `change` is called at round 0, and again after each so many rounds.
    executor: where the worlds run. By default there is a thread for each core.
    progress: whether a long wait shows a progress bar.

    A row holds the varied rules, `seed`, the columns of the history, what `measure` returns, and
    `error`. A failed run ends in a row whose `error` is not None, and whose `error_line` is the
    line of your code that it came from. The other runs go on, and a warning gives the first error.

    >>> from aoc_life import evo
    >>> rows = evo.sweep(evo.MEADOW, {"max_age": [20, 300]}, seeds=[1], rounds=50)
    >>> [(row["max_age"], row["old_age"] > 0) for row in rows]
    [(20, True), (300, False)]
    """
    rules = checked_rules(rules)
    for name, function in {"measure": measure, "prepare": prepare, "change": change}.items():
        if function is not None and not callable(function):
            raise InputError(f"{name} must be a function that takes a world, not {brief(function)}")
    every = whole_number("every", every, 1)
    protocol = _Protocol(_checked_stops(rounds), measure, prepare, change, every)
    runs = list(product(_kinds(world), _combinations(vary), checked_seeds(seeds)))
    jobs = [
        partial(protocol.follow, kind, rules.replace(**setting), seed)
        for (_, kind), setting, seed in runs
    ]
    futures = run_all(jobs, executor, progress)
    rows = _rows(
        [
            observation._replace(known={**label, **setting, "seed": seed, **observation.known})
            for ((label, _), setting, seed), future in zip(runs, futures, strict=True)
            for observation in _observations(future)
        ]
    )
    if failed := sum(row["error"] is not None for row in rows):
        warn(f"{failed} of {counted(len(runs), 'run')} failed. The first: {first_error(rows)}")
    return rows


def replicates(
    rules: Rules, seeds: Iterable[int], rounds: int | Iterable[int], **options: Any
) -> list[Row]:
    """Run a world for each seed: a `sweep` in which no rule varies.

    rules: the rules of all the worlds.
    seeds: one for each world.
    rounds: the round, or the rounds, at which each world gives a row.
    options: `world`, `measure`, `prepare`, `change`, `every`, `executor` and `progress`, which
        `help(evo.sweep)` explains.

    >>> from aoc_life import evo
    >>> rows = evo.replicates(evo.MEADOW, seeds=[1, 2], rounds=50, measure=None)
    >>> [(row["seed"], row["round"]) for row in rows]
    [(1, 50), (2, 50)]
    """
    return sweep(rules, {}, seeds, rounds, **options)


class Runner:
    """Runs worlds for the jobs of one experiment, until the experiment is abandoned.

    An interrupt reaches only the main thread, so a job on another must be told of it.
    """

    def __init__(self) -> None:
        self.abandoned = threading.Event()

    def __reduce__(self) -> tuple[type["Runner"], tuple[()]]:
        """An event cannot be sent to another process, so a job there gets a runner of its own."""
        return Runner, ()

    def advance(self, world: BaseWorld, to_round: int) -> None:
        """Run a `world` up to the round `to_round`, or raise `InterruptedError` on the way."""
        for _ in world.run_in_bursts(max(0, to_round - world.round)):
            if self.abandoned.is_set():
                raise InterruptedError("the experiment was interrupted")


class _Observation(NamedTuple):
    """What one world showed at one round, or else why it could show nothing."""

    known: Row  # the columns that every sweep has
    measured: Row
    error: str | None = None


def _failure(error: BaseException) -> _Observation:
    return _Observation({"error_line": readers_line(error)}, {}, f"{type(error).__name__}: {error}")


@dataclass(frozen=True)
class _Protocol:
    """What is done to every world of a sweep. It may be sent to another process."""

    stops: list[int]
    measure: Measure | None
    prepare: Treatment | None
    change: Treatment | None
    every: int

    def follow(
        self, kind: KindOfWorld, rules: Rules, seed: int, runner: Runner
    ) -> list[_Observation]:
        """One world's observations, as far as it gets."""
        observations = []
        try:
            world = kind(rules, seed)
            _treat(world, "prepare", self.prepare)
            for stop in self.stops:
                self._advance(world, stop, runner)
                observations.append(self._observe(world))
        except Exception as error:
            observations.append(_failure(error))
        return observations

    def _advance(self, world: BaseWorld, stop: int, runner: Runner) -> None:
        if world.round > stop:
            raise InputError(f"the world has been run to round {world.round:,}, past {stop:,}")
        if self.change is None:
            runner.advance(world, stop)
        while world.round < stop:
            if world.round % self.every == 0:
                _treat(world, "change", self.change)
            next_change = (world.round // self.every + 1) * self.every
            runner.advance(world, min(stop, next_change))

    def _observe(self, world: BaseWorld) -> _Observation:
        latest = {name: column[-1].item() for name, column in world.history.items()}
        measured = {} if self.measure is None else self.measure(world)
        if not isinstance(measured, Mapping):
            raise InputError(f"measure must return a dict of columns, not {brief(measured)}")
        return _Observation(latest, dict(measured))


def _treat(world: BaseWorld, name: str, treatment: Treatment | None) -> None:
    rules = world.rules
    result = None if treatment is None else treatment(world)
    if isinstance(result, BaseWorld) and result is not world:
        raise InputError(f"{name} must alter the world that it is given, not return another")
    if isinstance(result, Rules) and result != rules and world.rules == rules:
        raise InputError(f"{name} returned new rules, which does nothing; assign to world.rules")


def _observations(future: Future[list[_Observation]]) -> list[_Observation]:
    error = InterruptedError("cancelled") if future.cancelled() else future.exception()
    return [_failure(error)] if error else future.result()


def _rows(observations: list[_Observation]) -> list[Row]:
    """The columns side by side. A measured one that would overwrite another gets a new name."""
    taken = {name for known, measured, _ in observations for name in known | measured}
    renamed = {}
    for name in sorted({name for observation in observations for name in _clashes(observation)}):
        renamed[name] = f"measured_{name}"
        while renamed[name] in taken:
            renamed[name] += "_"
        message = f"the rows have a column {name!r}, so the measure's is called {renamed[name]!r}"
        warn(message)
    return [
        known | {renamed.get(name, name): measured[name] for name in measured} | {"error": error}
        for known, measured, error in observations
    ]


def _clashes(observation: _Observation) -> list[str]:
    """The columns to which the measure would give another value."""
    fixed: Row = observation.known | {"error": observation.error}
    return [
        name
        for name, value in observation.measured.items()
        if name in fixed and not np.array_equal(value, fixed[name])
    ]


def checked_kind(world: Any) -> KindOfWorld:
    """A caller's class of `world`. A `functools.partial` of one will do, to give it settings."""
    kind = world.func if isinstance(world, partial) else world
    if not (isinstance(kind, type) and issubclass(kind, BaseWorld)):
        raise InputError(
            f"world must be a class, such as evo.World or your subclass of it, not {brief(world)}"
        )
    return cast(KindOfWorld, world)


def _kinds(world: object) -> list[tuple[Row, KindOfWorld]]:
    """Each class of world, with the column that names it, if there is one."""
    if isinstance(world, Mapping) and world:
        return [({"world": name}, checked_kind(kind)) for name, kind in world.items()]
    return [({}, checked_kind(world))]


def _combinations(vary: Mapping[str, Iterable[Any]]) -> list[Row]:
    """Every way to give each rule one of its values."""
    if not isinstance(vary, Mapping) or not all(map(_is_list_of_values, vary.values())):
        raise InputError("vary maps rules to lists of values, as in {'grass_energy': [20, 40]}")
    combinations = [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    if not combinations:
        raise InputError("each list in vary must hold at least one value")
    return combinations


def _is_list_of_values(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str)


def _checked_stops(rounds: int | Iterable[int]) -> list[int]:
    listed = rounds if isinstance(rounds, Iterable) else [rounds]
    stops = sorted({whole_number("rounds", stop, 0, MOST_ROUNDS) for stop in listed})
    if not stops:
        raise InputError("rounds must hold at least one value")
    return stops


def run_all(
    jobs: Sequence[Callable[[Runner], Result]], executor: Executor | None, progress: bool
) -> list[Future[Result]]:
    """Call each of the `jobs` with a runner, and return their finished futures, in order.

    With no `executor` there is a thread for each core, which is enough since the kernels
    release the GIL. `progress` allows a progress bar.
    """
    if executor is None:
        # Numba counts the cores that we may use, which in a container are not all the machine's.
        threads = ThreadPoolExecutor(numba.config.NUMBA_DEFAULT_NUM_THREADS)
        try:
            return run_all(jobs, threads, progress)
        finally:
            threads.shutdown(wait=False)
    if not isinstance(executor, Executor):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, not {brief(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    runner = Runner()
    futures: list[Future[Result]] = []
    try:
        for job in jobs:
            futures.append(_submit(executor, job, runner))
        with progress_bar(len(jobs), "runs", progress) as bar:
            waiting = set(futures)
            while waiting:
                done, waiting = wait(waiting, _SECONDS_BETWEEN_LOOKS)
                bar.update(len(done))
        return futures
    finally:
        runner.abandoned.set()
        for future in futures:
            future.cancel()


def _submit(executor: Executor, job: Callable[[Runner], Result], runner: Runner) -> Future[Result]:
    try:
        return executor.submit(job, runner)
    except RuntimeError as error:  # a pool that has broken must not cost the finished runs
        failed: Future[Result] = Future()
        failed.set_exception(error)
        return failed
