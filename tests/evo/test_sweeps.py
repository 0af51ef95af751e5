import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from operator import methodcaller

import pytest
from support import bot, interrupted

from aoc_life import evo

SMALL = evo.SIGHTED.replace(width=64, height=64, grass_least=4, low_population=5)
expects_a_failure = pytest.mark.filterwarnings("ignore:1 of . runs? failed")


def small_sweep(**options):
    return evo.sweep(SMALL, {"grass_energy": [20, 60]}, [3, 4], [100, 300], **options)


def treated_sweep(**options):
    """With functions that another process can load, although it cannot import this file."""
    return small_sweep(
        prepare=methodcaller("release", bot("scout"), 5, team="first"),
        change=methodcaller("release", bot("grazer"), 2, team="later"),
        every=70,
        measure=evo.World.teams,
        **options,
    )


def test_rows_hold_what_a_lone_run_gives():
    rows = small_sweep()
    assert [(row["grass_energy"], row["seed"], row["round"]) for row in rows] == [
        (energy, seed, at) for energy in (20, 60) for seed in (3, 4) for at in (100, 300)
    ]
    world = evo.World(SMALL.replace(grass_energy=60), 4)
    world.run(300)
    assert rows[-1].items() >= (world.census()._asdict() | evo.skill(world)).items()
    assert {type(value) for value in rows[-1].values()} == {int, float, bool, type(None)}


def test_results_do_not_depend_on_the_executor(tmp_path, monkeypatch):
    (tmp_path / "lucky.py").write_text(
        "from aoc_life import evo\n"
        "class Lucky(evo.World):\n"
        "    def bite_succeeds(self, animal, prey): return self.chance.happens(0.5)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    kinds = {"lucky": import_module("lucky").Lucky, "control": evo.World}
    spawn = multiprocessing.get_context("spawn")  # as on macOS and Windows
    expected = treated_sweep(world=kinds)
    assert expected[0]["eaten"] != expected[8]["eaten"]
    for executor in (ThreadPoolExecutor(1), ThreadPoolExecutor(5), ProcessPoolExecutor(2, spawn)):
        with executor:
            assert treated_sweep(world=kinds, executor=executor) == expected


@pytest.mark.peers
def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}

    class Lucky(evo.World):  # like a notebook's class, this one cannot be imported
        def bite_succeeds(self, animal, prey):
            return self.chance.happens(0.5)

    seasons = {
        "world": {"lucky": Lucky, "control": evo.World},
        "prepare": lambda world: world.release(evo.assemble("action_wait"), 3, team="idle"),
        "change": lambda world: setattr(
            world, "rules", world.rules.replace(grass_least=world.round % 7)
        ),
        "every": 50,
    }
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert small_sweep(executor=client.get_executor(), **seasons) == small_sweep(**seasons)


@expects_a_failure
def test_one_failed_run_does_not_lose_the_rest():
    rows = evo.replicates(SMALL, [1, 0, 2], 10, measure=lambda world: {"inverse": 1 / world.seed})
    assert [row.get("inverse") for row in rows] == [1, None, 0.5]
    assert [row["error"] for row in rows] == [None, "ZeroDivisionError: division by zero", None]


def test_an_interrupt_ends_the_workers():
    evo.replicates(SMALL, [1], 1)
    before = set(threading.enumerate())
    with interrupted():
        evo.replicates(SMALL, range(8), 10**12)
    deadline = time.monotonic() + 30
    while set(threading.enumerate()) - before and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not set(threading.enumerate()) - before


@pytest.mark.parametrize(
    "experiment",
    [
        lambda pool: evo.replicates(SMALL, range(4), 10**6, executor=pool),
        lambda pool: evo.replicates(SMALL, range(4), 10**6, change=id, executor=pool),
        lambda pool: evo.tournament(
            {"a": bot("scout"), "b": bot("scout")}, SMALL, rounds=10**7, executor=pool
        ),
    ],
    ids=["replicates", "with a change", "tournament"],
)
def test_an_interrupt_frees_a_supplied_thread_pool(experiment):
    expected = evo.replicates(SMALL, [1], 10)
    with ThreadPoolExecutor(1) as pool:
        with interrupted():
            experiment(pool)
        assert pool.submit(str, "free").result(timeout=3) == "free"
        assert evo.replicates(SMALL, [1], 10, executor=pool) == expected


def test_runs_that_were_waiting_at_an_interrupt_never_begin():
    begun = []
    with ThreadPoolExecutor(1) as pool, interrupted():
        evo.replicates(SMALL, range(4), 10**6, prepare=begun.append, executor=pool)
    assert len(begun) <= 2  # the worker may pick up one more before it is cancelled


@expects_a_failure
def test_a_pool_that_is_shut_gives_rows_that_say_so():
    pool = ThreadPoolExecutor(1)
    pool.shutdown()
    [row] = evo.replicates(SMALL, [7], 10, executor=pool)
    assert row["seed"] == 7
    assert "shutdown" in row["error"]


def test_a_treated_run_is_the_one_made_by_hand():
    world = evo.World(SMALL.replace(grass_energy=60), 4)
    world.release(bot("scout"), 5, team="first")
    for rounds in (70, 70, 70, 70, 20):
        world.release(bot("grazer"), 2, team="later")
        world.run(rounds)
    assert treated_sweep()[-1].items() >= (world.census()._asdict() | world.teams()).items()


def test_the_order_of_preparing_measuring_and_changing():
    calls = []

    def noting(name):
        return lambda world: calls.append(f"{name} {world.round}") or {}

    functions = {name: noting(name) for name in ("prepare", "measure", "change")}
    evo.replicates(SMALL, [1], [15, 0, 20, 30, 20], every=10, **functions)
    assert calls == [
        *("prepare 0", "measure 0", "change 0", "change 10"),
        *("measure 15", "measure 20", "change 20", "measure 30"),
    ]


def test_a_change_comes_in_every_round_by_default():
    rounds = []
    evo.replicates(SMALL, [1], 4, measure=None, change=lambda world: rounds.append(world.round))
    assert rounds == [0, 1, 2, 3]


@expects_a_failure
def test_a_change_that_fails_keeps_the_rows_before_it():
    rows = evo.replicates(SMALL, [1], [5, 20, 30], change=lambda world: 1 / (world.round - 10))
    assert [row.get("round") for row in rows] == [5, None]
    assert rows[-1]["error"] == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prepare": lambda world: evo.World(SMALL)}, "prepare must alter the world"),
        ({"prepare": lambda world: world.run(11)}, "run to round 11, past 10"),
        ({"change": lambda world: world.rules.replace(max_age=3)}, "assign to world.rules"),
        ({"measure": lambda world: 3}, "measure must return a dict"),
    ],
)
@expects_a_failure
def test_a_misused_function_is_named(options, cause):
    [row] = evo.replicates(SMALL, [1], 10, **options)
    assert cause in row["error"]


@pytest.mark.parametrize("column", ["seed", "round", "population", "grass_energy", "error"])
def test_a_measure_cannot_overwrite_a_column(column):
    with pytest.warns(UserWarning, match=f"measured_{column}"):
        rows = small_sweep(measure=lambda world: {column: 3})
    assert [row.pop(f"measured_{column}") for row in rows] == [3] * 8
    assert rows == small_sweep(measure=None)


def test_a_renamed_column_overwrites_none_either():
    with pytest.warns(UserWarning, match="measured_seed_"):
        [row] = evo.replicates(SMALL, [1], 1, measure=lambda _: {"seed": 2, "measured_seed": 3})
    assert (row["seed"], row["measured_seed_"], row["measured_seed"]) == (1, 2, 3)


@pytest.mark.filterwarnings("error")
def test_a_measure_may_repeat_a_column():
    assert small_sweep(measure=lambda world: world.census()._asdict()) == small_sweep(measure=None)


def test_a_bottleneck_and_a_wall_in_every_world():
    def bottleneck(world):
        if world.round == 50:
            world.remove(world.animals()[6:])

    rows = evo.replicates(
        SMALL.replace(low_population=0),
        [1, 2],
        [50, 51],
        prepare=lambda world: world.paint("stone", [(0, y) for y in range(64)]),
        change=bottleneck,
        measure=lambda world: {"walls": int(world.walls.sum())},
    )
    for before, after in (rows[:2], rows[2:]):
        assert after["removed"] - before["removed"] == before["population"] - 6 > 0
        assert after["walls"] == 64
