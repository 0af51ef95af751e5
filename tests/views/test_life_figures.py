"""Life's still pictures and animations."""

import numpy as np
import pytest
from PIL import ImageColor
from support import DATA, cell_set

from aoc_life import InputError, life, views
from aoc_life.life.reference import step
from aoc_life.views._style import BLUE

GLIDER = life.parse(".#.\n..#\n###")
GUN = life.read(DATA / "life" / "gosper_gun.rle")


def dark_cells(axes):
    """The cells that a figure shows as alive, by the numbers on its axes."""
    pixels = np.asarray(axes.images[0].get_array())
    left, right, bottom, top = axes.images[0].get_extent()
    rows, columns = round(bottom - top), round(right - left)
    middles = [
        ((np.arange(count) + 0.5) * size / count).astype(int)
        for count, size in zip((rows, columns), pixels.shape, strict=False)
    ]
    dark = pixels[np.ix_(*middles)].max(axis=2) < 80
    return {(round(top + 0.5) + y, round(left + 0.5) + x) for y, x in np.argwhere(dark).tolist()}


def counts_in(figure):
    places = ((text.get_position(), text.get_text()) for text in figure.axes[0].texts)
    return {(row, column): int(count) for (column, row), count in places}


@pytest.mark.parametrize("pattern", [GLIDER, cell_set(GLIDER), GLIDER.cells])
def test_one_pattern_is_shown(pattern):
    assert dark_cells(views.life.show(pattern).axes[0]) == cell_set(GLIDER)


def test_a_region_and_a_size():
    later = GUN.advance(5000)
    axes = views.life.show(later, region=(600, 610, 20, 40), size=600).axes[0]
    inside = {(y, x) for y, x in cell_set(later) if 600 <= y < 620 and 610 <= x < 650}
    assert dark_cells(axes) == inside != set()
    assert (round(axes.bbox.width), round(axes.bbox.height)) == (600, 300)


def test_many_patterns_go_in_rows_in_reading_order():
    figure = views.life.show({f"{n:02}": GLIDER.advance(n) for n in range(14)}, same_place=True)
    in_order = sorted(figure.axes, key=lambda axes: (-round(axes.bbox.y1), axes.bbox.x0))
    assert [axes.get_title("left") for axes in in_order] == [f"{n:02}" for n in range(14)]
    assert len({tuple(axes.images[0].get_extent()) for axes in figure.axes}) == 1
    assert figure.bbox.width < 850


def test_a_pattern_too_large_to_list_is_shown():
    assert views.life.show(GUN.advance(10**18)).axes[0].get_xlim()[1] > 10**18 / 4
    figure = views.life.show(GLIDER | GLIDER.moved(10**40, 10**40))
    axes = figure.axes[0]
    assert 1e40 < axes.get_xlim()[1] * float(axes.get_xlabel().split("in units of ")[1]) < 2e40
    assert figure.bundle()[0]["image/png"]


@pytest.mark.parametrize(
    ("surface", "expected"),
    [
        (":T5,4", {(0, 1): 1, (0, 4): 1, **{(y, x): 1 for y in (1, 3) for x in (4, 0, 1)}}),
        (":P5,4", {(0, 1): 1, (1, 0): 1, (1, 1): 1}),
        (":T5,0", {(0, 1): 1, (0, 4): 1, **{(y, x): 1 for y in (1, -1) for x in (4, 0, 1)}}),
    ],
)
def test_neighbours_are_counted_round_a_torus_but_not_off_a_board(surface, expected):
    pattern = life.Pattern([(0, 0)], f"B3/S23{surface}")
    assert counts_in(views.life.fates(pattern, region=(-2, -2, 9, 9))) == expected


def test_fates_on_a_torus_shows_the_births_across_the_edge():
    figure = views.life.fates(life.Pattern([(0, 1), (0, 2), (0, 3)], "B3/S23:T6,6"))
    assert counts_in(figure)[5, 2] == 3
    assert dark_cells(figure.axes[0]) == {(0, 2)}
    assert dark_cells(figure.axes[1]) == {(5, 2), (0, 2), (1, 2)}


def test_an_animation_with_a_stride():
    animation = views.life.animate(GLIDER, 14, stride=3, region=(0, 0, 9, 9), size=200)
    cells = cell_set(GLIDER)
    for frame in range(5):
        image, title = animation._show(frame)
        assert (dark_cells(image.axes), title.get_text()) == (cells, f"Generation {3 * frame}")
        cells = step(step(step(cells)))
    assert "5 frames" in repr(animation)


def test_the_quadtree_holds_each_square_once():
    four = GLIDER | GLIDER.moved(8, 8) | GLIDER.moved(16, 16) | GLIDER.moved(24, 24)
    # The glider lies in one 4×4 square, and has cells in each of its four quarters.
    assert "[1 of 1, 1 of 2, 1 of 4, 1 of 4, 4 of 16]" in repr(
        views.life.quadtree(four.moved(3, 5))
    )


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: views.life.show("glider"), "expected a pattern, or a dict"),
        (lambda: views.life.show({}), "expected a pattern, or a dict"),
        (lambda: views.life.show(GLIDER, region=(0, 0, 5)), r"\(top, left, height, width\)"),
        (lambda: views.life.show(GLIDER, region=(0, 0, 0, 5)), "height must be at least 1"),
        (lambda: views.life.fates(GLIDER, size=(8.0, 6.0)), "size must be a whole number"),
        (lambda: views.life.animate(GLIDER, 5000), "a longer stride"),
        (lambda: views.life.animate(GLIDER, stride=0), "stride must be at least 1"),
        (lambda: views.life.quadtree(GUN.advance(600)), "within 64 rows"),
    ],
)
def test_bad_arguments_are_named(draw, cause):
    with pytest.raises(InputError, match=cause):
        draw()


def test_the_still_frame_of_an_animation_is_its_fullest():
    animation = views.life.animate(life.parse("#" * 6), 12, region=(-4, -2, 9, 10), size=200)
    run = [cell_set(life.parse("#" * 6))]
    for _ in range(12):
        run.append(step(run[-1]))
    assert len(run[animation._poster]) == max(map(len, run)) > len(run[0])


def test_only_squares_with_live_cells_are_cut():
    axes = views.life.quadtree({(0, 0), (7, 7)}).axes[0]
    pixels = np.asarray(axes.images[0].get_array())
    is_cut = (pixels == ImageColor.getrgb(BLUE)).all(axis=2)
    middles = len(pixels) // 4, 3 * len(pixels) // 4
    assert is_cut[np.ix_(middles, middles)].tolist() == [[True, False], [False, True]]
