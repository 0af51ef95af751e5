"""Painting a world, saying where grass falls, removing animals, and following their trails."""

import numpy as np
import pytest
from support import bot

from aoc_life import InputError, evo

BARE = evo.SIGHTED.replace(
    width=6,
    height=4,
    stone_one_in=0,
    grass_one_in=0,
    grass_period=0,
    batch_size=0,
    low_population=0,
    max_age=0,
    action_cost=0,
)
WAITER = evo.assemble("action_wait")
pytestmark = pytest.mark.parametrize("World", [evo.World, evo.reference.World])


def cells_of(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


MASK = np.zeros((4, 6), bool)
MASK[1, 5] = MASK[3, 0] = True


@pytest.mark.parametrize(
    "where",
    [
        MASK,
        MASK.tolist(),
        MASK.astype(int),
        np.asfortranarray(MASK),
        [(5, 1), (0, 3)],
        {(5, 1), (0, 3)},
        np.array([[5, 1], [0, 3]], np.uint8),
    ],
)
def test_places_are_masks_or_positions(World, where):
    world = World(BARE)
    world.paint("stone", where)
    world.fertile = where
    assert cells_of(world.grid() == 1) == cells_of(world.walls) == {(5, 1), (0, 3)}
    assert cells_of(world.fertile) == {(5, 1), (0, 3)}


def test_an_edited_copy_of_the_field_is_painted_back(World):
    world = World(BARE)
    for x in range(3):
        world.release(WAITER, at=(x, 0))
    picture = world.grid()
    picture[0, 1:] = [1, 2, 2, 0, 1]
    assert world.grid()[0].tolist() == [3, 3, 3, 0, 0, 0]
    world.paint(picture)
    assert world.grid()[0].tolist() == [3, 1, 3, 2, 0, 1]
    assert (world.herd().id.tolist(), world.history["removed"][-1]) == ([1, 3], 1)
    world.paint("bare", (5, 0))
    world.paint("grass", [])
    assert cells_of(world.walls) == {(1, 0)}


def test_painting_what_is_there_changes_nothing(World):
    rules = evo.MEADOW.replace(width=24, height=24, batch_size=40, stone_one_in=4, max_age=5)
    world, untouched = World(rules, 1), World(rules, 1)
    for each in (world, untouched):
        each.paint("stone", (3, 3))
    world.paint(world.grid())
    world.paint(world.grid(), world.grid() == 1)
    world.fertile, world.rules = world.fertile, world.rules
    assert cells_of(world.walls) == {(3, 3)}
    for each in (world, untouched):
        each.run(20)
    assert world.animals() == untouched.animals()


def test_immigrants_erase_stones_but_not_walls(World):
    world = World(BARE.replace(stone_one_in=1))
    world.paint("stone", MASK)
    with pytest.raises(InputError, match="22 cells are free"):
        world.release(WAITER, 23)
    with pytest.raises(InputError, match="a wall stands at"):
        world.release(WAITER, at=(5, 1))
    world.release(WAITER, 10)
    world.rules = world.rules.replace(
        batch_size=100, immigrant_period=1, instruction_weights={"action_wait": 1}
    )
    world.run(2)
    assert world.grid().tolist() == np.where(MASK, 1, 3).tolist()


@pytest.mark.parametrize("is_across", [False, True])
@pytest.mark.parametrize("is_walled", [False, True])
def test_neither_animals_nor_their_code_cross_a_wall(World, is_walled, is_across):
    rules = BARE.replace(
        width=10,
        height=10,
        mutation_chance=0,
        crossover_chance=1,
        max_age=4,
        predation=False,
        split_threshold=0,
        split_cost=0,
    )
    world = World(rules, 1)
    side = np.indices((10, 10))[int(is_across)]
    world.paint("stone" if is_walled else "bare", side % 5 == 0)
    moves = "action_move_left" if is_across else "action_move_up"
    for mark, place in (("data_inc", (4, 4)), ("data_dec", (6, 6))):
        genome = evo.assemble(f"{mark}\n{mark}\naction_split\n{moves}\n{mark}")
        world.release(genome, at=place, team=mark)
    strayed = mixed = False
    for _ in range(40):
        world.run(1)
        for animal in world.animals():
            strayed |= (side[animal.position[::-1]] < 5) != (animal.team == "data_inc")
            mixed |= {"data_inc", "data_dec"} <= set(animal.genome.listing().split())
    assert strayed == mixed == (not is_walled)
    assert not is_walled or min(world.teams().values()) > 0


def test_grass_falls_only_where_it_may(World):
    world = World(BARE.replace(grass_period=1))
    world.fertile = MASK
    world.paint("stone", (2, 2))
    world.fertile[:] = True  # a copy
    world.run(5)
    assert cells_of(world.grid() == 2) == cells_of(MASK)
    world.fertile = None
    world.run(5)
    assert (world.census().grass, cells_of(world.walls)) == (23, {(2, 2)})


def test_animals_are_removed_by_id_or_as_themselves(World):
    world = World(BARE)
    world.release(WAITER, 8, team="all")
    world.remove(2)
    world.remove(world.animal(8))
    world.remove(np.array([5, 3, 5]))
    world.remove(animal for animal in world.animals() if animal.id == 1)
    world.remove([])
    with pytest.raises(InputError, match="animal 2 is not alive"):
        world.remove([4, 2])
    world.run(1)
    assert [number for number in range(1, 10) if world.animal(number)] == [4, 6, 7]
    assert cells_of(world.grid()) == {animal.position for animal in world.animals()}
    assert (world.teams(), world.history["removed"][-1]) == ({"all": 3}, 5)


def test_a_trail_ages_and_fades(World):
    world = World(BARE)
    world.release(evo.assemble("action_move_right\n" * 3 + "action_suicide"), at=(4, 2))
    world.run(3)
    expected = np.full((4, 6), evo.NO_TRAIL)
    expected[2, [5, 0, 1]] = [2, 1, 0]
    assert world.trails().tolist() == expected.tolist()
    world.run(254)
    expected[2, [5, 0, 1]] = [evo.NO_TRAIL, evo.NO_TRAIL, 254]
    assert world.trails().tolist() == expected.tolist()


def test_the_nearest_animal_may_be_across_the_edge(World):
    world = World(BARE)
    world.release(WAITER, at=(2, 1))
    world.release(WAITER, at=(5, 3))
    assert world.animal_at((0, 0), within=2).id == world.animal_at((0, 0), within=3).id == 2
    assert world.animal_at((0, 0), within=1) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda world: world.paint("lava"), "'stone', 'grass', 'bare'"),
        (lambda world: world.paint(1, MASK), "'stone', 'grass', 'bare'"),
        (lambda world: world.paint(None), "'stone', 'grass', 'bare'"),
        (lambda world: world.paint(MASK), r"paint\('stone', mask\)"),
        (lambda world: world.paint(np.ones((6, 4))), r"\(4, 6\), but has \(6, 4\)"),
        (lambda world: world.paint(np.full((4, 6), 257)), "cannot paint 257 at x = 0, y = 0"),
        (lambda world: world.paint(np.full((4, 6), 3)), "cannot paint 3 at x = 1, y = 0"),
        (lambda world: world.paint(np.full((4, 6), 0.5)), "cannot paint 0.5"),
        (lambda world: world.paint(np.full((4, 6), np.nan)), "cannot paint nan"),
        (lambda world: world.paint([[1, 1], [1]]), "differ in length"),
        (lambda world: world.paint("stone", MASK.T), "the field's shape"),
        (lambda world: world.paint("stone", MASK * 2), "only True and False"),
        (lambda world: world.paint("stone", [(0, 0), (6, 0)]), "x must be at most 5"),
        (lambda world: world.paint("stone", (0, -1)), "y must not be negative"),
        (lambda world: world.paint("stone", (0.5, 1)), "whole number"),
        (lambda world: world.paint("stone", (10**30, 1)), "a place is"),
        (lambda world: world.paint("stone", "left"), "a place is"),
        (lambda world: setattr(world, "fertile", np.ones((4, 6, 1))), "the field's shape"),
        (lambda world: world.remove("1"), "whole number"),
        (lambda world: world.remove(None), "whole number"),
        (lambda world: world.remove(world.herd().is_hunter), "whole number"),
        (lambda world: world.remove([1, 10**30]), "at most"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(World, change, cause):
    world = World(BARE)
    world.release(bot("grazer"), at=(0, 0))
    with pytest.raises(InputError, match=cause):
        change(world)
    assert cells_of(world.grid()) == {(0, 0)}
    assert world.fertile.all()


@pytest.mark.parametrize(("steps", "reading"), [(254, 254), (256, 255)])
def test_an_eye_sees_a_distant_wall(World, steps, reading):
    world = World(BARE.replace(width=300))
    world.paint("stone", (steps, 0))
    world.release(evo.assemble("eye_right_distance\naction_wait"), at=(0, 0))
    world.run(1)
    assert world.animal(1).register == reading
