"""Pictures of a field and of its history, compared with what the world says of itself."""

import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb

from aoc_life import InputError, evo, views
from aoc_life.views.evo._field import DIET_COLOURS, Look, field_board, team_colours
from aoc_life.views.evo._recording import Frame, _with_newcomers

BARE = evo.MEADOW.replace(
    batch_size=0, low_population=0, stone_one_in=0, grass_one_in=0, grass_period=0
)
WAITER = evo.assemble("action_wait")


def legend(figure):
    (key,) = figure.legends
    patches = zip(key.texts, key.get_patches(), strict=True)
    return {text.get_text(): to_hex(patch.get_facecolor()) for text, patch in patches}


def colour_at(figure, x, y):
    """The colour that is drawn at a place on the axes."""
    image = figure.axes[0].images[0]
    pixels = image.get_array()
    left, right, bottom, top = image.get_extent()
    row = int((top - y) / (top - bottom) * len(pixels))
    column = int((x - left) / (right - left) * len(pixels[0]))
    return to_hex(pixels[row, column] / 255)


@pytest.fixture(params=[evo.World, evo.reference.World])
def world(request):
    world = request.param(BARE.replace(width=200, height=120), 1)
    world.release(WAITER, at=(10, 100), team="grass")
    world.release(WAITER, at=(150, 20), team="wolves", diet="meat")
    world.release(WAITER, at=(199, 0))
    world.paint("grass", (50, 50))
    return world


@pytest.mark.parametrize(
    ("colours", "names"),
    [
        (None, ["grazers", "hunters", "grazers"]),
        ("plain", ["animal", "animal", "animal"]),
        ("team", ["team grass", "team wolves", "other animals"]),
        ("family", ["family 1", "family 2", "family 3"]),
    ],
)
def test_an_animal_is_a_dot_in_the_colour_that_the_legend_gives_it(world, colours, names):
    figure = views.evo.field(world, colours)
    key = legend(figure)
    assert len(set(key.values())) == len(key)
    for animal, name in zip(world.animals(), names, strict=True):
        x, y = animal.position
        assert colour_at(figure, x, y) == colour_at(figure, x - 0.7, y) == key[name]
        assert colour_at(figure, x - 2, y) == key["empty"]
    assert (
        colour_at(figure, 50, 50) == key["grass"] == legend(views.evo.field(evo.World()))["grass"]
    )


def test_a_region_shows_the_same_cells_closer(world):
    figure = views.evo.field(world, region=(140, 15, 20, 10))
    assert figure.axes[0].images[0].get_extent() == [139.5, 159.5, 14.5, 24.5]
    assert colour_at(figure, 150, 20) == DIET_COLOURS["hunters"]
    assert colour_at(figure, 151, 20) == legend(figure)["empty"]


def test_the_editor_has_the_fields_grass():
    arena = views.evo.Editor()._scene()[1][0][0]
    assert arena.colours["grass"] == legend(views.evo.field(evo.World()))["grass"]


def test_a_trail_is_as_long_as_asked_and_fresher_near_its_animal():
    world = evo.World(BARE)
    world.release(evo.assemble("action_move_right"), at=(0, 7))
    world.run(50)
    board = field_board(Frame.of(world), Look("plain", trails=9))
    names = [list(board.colours)[cell] for cell in board.cells[7, 41:52]]
    old, fresh = ["trails of 9 rounds"] * 6, ["fresh trails"] * 2
    assert names == ["empty", *old, *fresh, "animal", "empty"]
    assert np.count_nonzero(board.cells) == 9


def test_teams_and_diets_have_lines_in_their_colours_on_the_field(world):
    world.release(WAITER, 4, team="wolves", diet="meat")
    world.run(2)
    axes, fitness = (figure := views.evo.history(world)).axes
    assert fitness.get_legend() and not axes.get_legend()  # five names would hide the lines
    names = list(legend(figure))
    ends = {name: line.get_ydata()[-1] for name, line in zip(names, axes.lines, strict=True)}
    assert ends == {"animals": 7, "grazers": 2, "hunters": 5, "team grass": 1, "team wolves": 5}
    on_field = legend(views.evo.field(world, "team")) | legend(views.evo.field(world, "diet"))
    assert [line.get_color() for line in axes.lines[1:]] == [on_field[name] for name in names[1:]]


def test_of_many_teams_the_largest_and_the_newest_have_colours():
    world = evo.World(BARE)
    for size in range(1, 31):
        world.release(WAITER, size, team=str(size))
    before = Frame.of(world)
    assert set(team_colours(before)) == set(map(str, range(19, 31)))
    world.release(WAITER, team="mine")
    for frame in (Frame.of(world), Frame.of(world, before)):
        assert set(team_colours(frame)) == {*map(str, range(20, 31)), "mine"}
        assert len(set(team_colours(frame).values())) == 12


# How sRGB's linear values look without each kind of cone (Machado, Oliveira and Fernandes, 2009).
WITHOUT_A_CONE = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


@pytest.mark.parametrize("eye", WITHOUT_A_CONE)
def test_the_colour_blind_can_tell_hunters_from_all_else(world, eye):
    figure = views.evo.field(world, "colour-blind-safe")
    key = legend(figure)
    assert (colour_at(figure, 150, 20), colour_at(figure, 10, 100)) == (
        key["hunters"],
        key["grazers"],
    )
    seen = {
        name: (eye @ np.array(to_rgb(ink)) ** 2.2).clip(0, 1) ** (1 / 2.2)
        for name, ink in key.items()
    }
    hunters = seen.pop("hunters")
    assert min(np.linalg.norm(hunters - other) for other in seen.values()) > 0.4


def test_a_family_keeps_its_colour_until_another_is_twice_as_large():
    def after(held, sizes):
        return _with_newcomers(held, np.repeat(list(sizes), list(sizes.values())))

    assert after((0, 0), {5: 1, 6: 3, 7: 2}) == (6, 7)
    assert after((6, 7), {5: 4, 6: 3, 7: 2}) == (6, 7)
    assert after((6, 7), {5: 5, 6: 3, 7: 2}) == (6, 5)
    assert after((6, 7), {7: 1}) == (0, 7)


def test_an_animation_runs_a_copy_and_keeps_one_legend():
    world = evo.reference.World(evo.MEADOW.replace(width=24, height=24), 1)
    film = views.evo.animate(world, 3, 20, "family")
    boards = [board for (board,) in film._boards]
    assert [board.title.split(":")[0] for board in boards] == ["Round 0", "Round 20", "Round 40"]
    assert boards[0].colours == boards[-1].colours
    assert world.round == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"trails": 255}, "trails must be at most 254"),
        ({"region": (0, 0)}, "region is"),
        ({"region": (250, 0, 10, 10)}, "width must be at most 6"),
        ({"colours": ["team"]}, "colours must be"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        views.evo.field(evo.World(), **arguments)


def test_the_best_fitness_ever_counts_the_living():
    world = evo.World(evo.CLASSIC, 1)
    world.run(200)
    assert world.best().death is None
    ever, alive, _ = views.evo.history(world).axes[1].lines
    assert ever.get_ydata()[-1] == alive.get_ydata()[-1] == world.best().fitness
