"""Panning and zooming over the plane, from one cell to 10¹⁵ and more."""

import numpy as np
import pytest
from controls import board, coloured, errors, parts, press, words
from support import DATA, cell_set

from aoc_life import life, views
from aoc_life.views.shell import Picture

GLIDER = life.parse(".#.\n..#\n###")
GUN = life.read(DATA / "life" / "gosper_gun.rle")


def gesture(viewer, **message):
    parts(viewer, Picture)[0]._handle_custom_msg(message, [])


def test_a_zoom_keeps_the_cell_under_the_pointer():
    player = views.life.Player(GLIDER, region=(100, 200, 48, 64))
    gesture(player, zoom=1, down=0.25, across=0.75)
    assert player.region == (106, 224, 24, 32)
    gesture(player, zoom=-2, down=0.25, across=0.75)
    assert player.region == (88, 152, 96, 128)
    gesture(player, zoom=40, down=0.5, across=0.5)
    assert player.region[2:] == (3, 4)
    gesture(player, zoom=-5000, down=0.5, across=0.5)
    assert not errors(player)


def test_small_drags_add_up_exactly_however_far_out():
    far = 10**17 + 1
    player = views.life.Player(GLIDER.moved(far, -far), 4, region=(far, -far, 6, 8))
    for _ in range(32):
        gesture(player, pan=[-1 / 64, -1 / 128])
    assert player.region == (far - 3, -far - 2, 6, 8)
    shown = board(player)
    origin = [int(name.split()[-1].replace(",", "")) for name in shown.axis_names[::-1]]
    on_the_axes = {(origin[0] + int(y), origin[1] + int(x)) for y, x in coloured(player, "alive")}
    assert on_the_axes == {(far + y, x - far) for y, x in cell_set(GLIDER)}
    for ticks in shown.for_browser()["ticks"]:
        assert len({text for _, text in ticks}) == len(ticks) > 1


def test_closer_leads_from_a_whole_stream_to_its_gliders():
    generation = 4 * 10**15
    player = views.life.Player(GUN, generation, at=generation)
    assert player.region[2] > 10**15
    assert "out of view" not in words(player)
    while player.region[3] > 64:
        press(player, "Closer")
        assert board(player).cells.any()
    top, left, height, width = player.region
    assert top > 10**14
    # The stream repeats every 15 cells, so the same view can be had from a short run.
    back = (top - 150) // 15 * 15
    near = cell_set(GUN.advance(1200 + generation % 60))
    expected = [
        [(y - back, x - back) in near for x in range(left, left + width)]
        for y in range(top, top + height)
    ]
    assert np.array_equal(board(player).cells, expected)
    gesture(player, fit=True)
    assert player.region[2] > 10**15


@pytest.mark.parametrize("width", [449, 896, 897, 5_001])
def test_each_dot_stands_for_a_square_and_no_cell_in_view_is_lost(width):
    top, left, height = -101, -203, width // 2
    corners = {(y, x) for y in (top, top + height - 1) for x in (left, left + width - 1)}
    player = views.life.Player(corners, 1, region=(top, left, height, width))
    shown = board(player)
    scale = shown.window.width // shown.cells.shape[1]
    assert f"4 alive. A dot is {scale} cells wide." in words(player)
    assert shown.cells.shape[1] <= shown.size[0]
    dots = {((y - shown.window.top) // scale, (x - shown.window.left) // scale) for y, x in corners}
    assert set(zip(*shown.cells.nonzero(), strict=True)) == dots


def test_fuller_squares_are_darker():
    cells = {(0, 0), *((0, 40 + x) for x in range(4)), (1, 40)}
    cells |= {(y, 80 + x) for y in range(4) for x in range(4)}
    shown = board(views.life.Player(cells, 1, region=(0, 0, 900, 1200)))
    names = [list(shown.colours)[mark] for mark in shown.cells[0, [0, 5, 10, 20]]]
    assert names == ["sparse", "dead", "denser", "densest"]


@pytest.mark.parametrize(("down", "across"), [(0.5, 0.5), (0.9, 0.1), (0.02, 0.98)])
def test_many_steps_at_once_still_end_on_live_cells(down, across):
    player = views.life.Player(GLIDER | GLIDER.moved(10**15, 10**15), 1)
    gesture(player, zoom=60, down=down, across=across)
    assert player.region[2:] == (3, 4)
    assert coloured(player, "alive")


def test_a_sketchpad_zooms_in_on_an_empty_place():
    pad = views.life.Sketchpad(GLIDER)
    gesture(pad, zoom=1, down=0.5, across=0.5)
    assert pad.region == (6, 8, 12, 16)


def test_a_zoom_goes_to_the_nearer_of_two_gliders():
    player = views.life.Player(GLIDER | GLIDER.moved(10**6, 10**6), 1)
    gesture(player, zoom=30, down=0.7, across=0.6)
    assert abs(player.region[0] - 10**6) < 5


def test_a_count_that_a_float_would_round_is_not_given():
    player = views.life.Opener(GUN.advance(10**18).to_macrocell())
    press(player, "Closer")
    assert "alive, some of them out of view." in words(player)
    press(player, "Fit")
    assert "out of view" not in words(player)
