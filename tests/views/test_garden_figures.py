from collections import Counter
from statistics import median_high

import pytest
from support import DATA

from aoc_life import InputError, garden, views
from aoc_life.garden import reference
from aoc_life.views._board import Board
from aoc_life.views._style import INK, ORANGE, RED

EXAMPLE = garden.read(DATA / "garden" / "example.txt")


@pytest.fixture
def drawn(monkeypatch):
    """The boards that go into figures."""
    boards, draw = [], Board.draw
    monkeypatch.setattr(Board, "draw", lambda self, axes: boards.append(self) or draw(self, axes))
    return boards


def kind_of(board, row, column):
    return list(board.colours)[board.cells[row - board.window.top, column - board.window.left]]


def by_tile(plots, steps):
    height, width = plots.shape
    places = reference.walk(plots.is_plot, plots.start, steps)
    return Counter((row // height, column // width) for row, column in places)


@pytest.mark.parametrize(
    ("plots", "steps"),
    [
        (EXAMPLE, 10),
        (EXAMPLE, 27),
        (garden.generate((5, 6), 0.2, seed=2), 16),
        (garden.generate((6, 4), 0.2, seed=1), 15),
        (garden.parse("S#\n##"), 2),
    ],
)
def test_a_tile_is_full_when_more_steps_add_nothing(drawn, plots, steps):
    views.garden.tile_counts(plots, steps)
    [board] = drawn
    now, later = by_tile(plots, steps), by_tile(plots, steps + 20)
    assert board.notes == now
    kinds = {tile: kind_of(board, *tile) for tile in now}
    assert {tile: "full" in kinds[tile] for tile in now} == {t: now[t] == later[t] for t in now}
    for kind in ("full", "full, other parity"):
        assert len({now[tile] for tile in now if kinds[tile] == kind}) <= 1


def test_the_blocks_show_the_references_distances(drawn):
    found = reference.distances(EXAMPLE.is_plot, EXAMPLE.start, 80)
    views.garden.blocks(EXAMPLE)
    views.garden.block_distances(EXAMPLE, (0, 0), (-2, 1))
    corners, home, far = drawn
    assert len(corners.notes) == 49
    assert all(found[11 * r, 11 * c] == note for (r, c), note in corners.notes.items())
    for board, rows, columns in (
        (home, range(12), range(12)),
        (far, range(-22, -10), range(11, 23)),
    ):
        assert board.notes == {
            (r, c): d for (r, c), d in found.items() if r in rows and c in columns
        }


def test_seams_and_highways_are_drawn_where_they_are(drawn):
    views.garden.frontier(garden.parse(".S...\n#####\n#####"), 6, highways=True)
    lines = {colour: [] for colour in (INK, ORANGE, RED)}
    for outline in drawn[0].outlines:
        lines[outline.colour].append(outline.points)
    rows = {first[0] + 0.5 for first, last in lines[INK] if first[0] == last[0]}
    columns = {first[1] + 0.5 for first, last in lines[INK] if first[1] == last[1]}
    assert ({row % 3 for row in rows}, {column % 5 for column in columns}) == ({0}, {4})
    assert set(lines[RED][-1]) == {(0, 6), (0, -6)}


def test_plots_behind_rocks_are_marked(drawn):
    views.garden.corners(garden.parse(".....\n..#..\n..S..\n.....\n....."))
    [board] = drawn
    assert kind_of(board, 0, 2) == "further, yet in the diamond"
    assert kind_of(board, 0, 1) == "further: a corner"
    assert kind_of(board, 2, 0) == "within 2 steps"
    assert board.title == "The diamond has 1 plot beyond 2 steps"


def test_an_animations_still_frame_is_in_the_middle_of_the_walk():
    described = views.garden.animate(EXAMPLE)._repr_mimebundle_()[1]["image/png"]["alt"]
    plots = set(zip(*(~EXAMPLE.rocks).nonzero(), strict=True))
    halfway = median_high(reference.distances(plots.__contains__, EXAMPLE.start, 99).values())
    assert f"After {halfway} steps" in described


def test_a_trillion_steps_can_be_shown(drawn):
    views.garden.show(EXAMPLE, 10**12 + 1)
    assert (drawn[0].cells == list(drawn[0].colours).index("can be here")).sum() == 39


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: views.garden.show(EXAMPLE, -1), "must not be negative"),
        (lambda: views.garden.blocks(garden.parse("S.")), "square maps"),
        (lambda: views.garden.block_distances(EXAMPLE, 1), "a block is a pair"),
        (lambda: views.garden.block_distances(garden.generate(21)), "at most 15"),
        (lambda: views.garden.Walker(EXAMPLE, reachable=16), "must be a function"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
