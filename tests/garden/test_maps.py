"""Maps as people paste them."""

import numpy as np
import pytest
from support import DATA

from aoc_life import InputError, LimitError, garden
from aoc_life.garden import reference

EXAMPLE = (DATA / "garden" / "example.txt").read_text().strip()


def as_the_puzzle_draws_it(steps):
    rows = [list(row) for row in EXAMPLE.split()]
    plots = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    for row, column in reference.walk(plots.__contains__, (5, 5), steps):
        rows[row][column] = "O"
    return "\n".join(map("".join, rows))


@pytest.mark.parametrize(
    "title",
    [
        "--- Day 21: Step Counter ---\n\n",
        "My garden\n=========\n",
        "### Map\n",
        "# 21\n",
        "For example:\n\n```\n",
        "Second test\n",  # as wide as the map
        "input.txt\n",
        "庭の地図\n",
        "Second test\n===========\n",
    ],
)
def test_a_title_is_skipped(title):
    assert str(garden.parse(title + EXAMPLE)) == EXAMPLE


def test_dots_that_were_autocorrected_are_plots():
    typed = EXAMPLE.replace("...", "…")
    assert str(garden.parse(typed)) == str(garden.parse(typed.encode("cp1252"))) == EXAMPLE


@pytest.mark.parametrize(
    "row",
    [
        *(mark * 11 for mark in ",·-_xo0\N{FULLWIDTH FULL STOP}"),
        "·" * 10,
        " ".join("." * 11),
        "........... (this is the first row of the example)",
    ],
)
def test_what_may_be_the_first_row_is_not_taken_for_a_title(row):
    with pytest.raises(InputError, match="line 1, column"):
        garden.parse(row + EXAMPLE[11:])


@pytest.mark.parametrize("steps", [0, 1, 2, 3, 6, 64])
def test_the_puzzles_marks_are_plots_even_on_the_start(steps):
    assert str(garden.parse(as_the_puzzle_draws_it(steps))) == EXAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("..\n..", "no start: mark one plot"),
        ("OO.\n.O.\n...", "if an O covers it"),
        ("O..\n...\n...", "if an O covers it"),
        ("O.\n.O", "if an O covers it"),
        ("S.\n.S", "line 2, column 2: a second start S; the first is on line 1"),
        ("S..\n..", "line 2: the row has 2 cells"),
        ("\n  S.\n  .x", "line 3, column 4: 'x'"),
        ("Title\n\nS.\n.x", "line 4, column 2: 'x'"),
        ("..ab.\n..S..", "line 1, column 3: 'a'"),  # a slip in the first row is no title
        ("..ab...\n..S..\n.....", "line 1, column 3: 'a'"),
        ("xy.z\n..S.", "line 1, column 1: 'x'"),
        ("..x.\n..S..", "line 1, column 3: 'x'"),
        ("Only words", "line 1, column 2: 'n'"),
        ("S.\n\n..", "line 2"),
        ("Puzzle inputs differ by user.  Please log in to get your puzzle input.", "log in"),
        ("<!DOCTYPE html>\n<html>", "web page"),
    ],
)
def test_bad_maps(text, cause):
    with pytest.raises(InputError, match=cause):
        garden.parse(text)


@pytest.mark.parametrize(
    ("rocks", "start", "cause"),
    [
        ([[0, 2]], (0, 0), "booleans"),
        ([[0], [0, 0]], (0, 0), "equal length"),
        ([[0, 1]], (0, 1), "must not be a rock"),
        ([[0, 1]], (1, 0), "row must be at most 0"),
        ([[0, 1]], (0, 2), "column must be at most 1"),
    ],
)
def test_bad_arrays(rocks, start, cause):
    with pytest.raises(InputError, match=cause):
        garden.Garden(rocks, start)


def test_generated_maps():
    plots = garden.generate((31, 51), 0.3, lanes=True, seed=4)
    assert (plots.shape, plots.start, plots.method(10**6)) == ((31, 51), (15, 25), "lanes")
    assert not plots.rocks[[0, 15, 30]].any()
    assert not plots.rocks[:, [0, 25, 50]].any()
    assert str(garden.parse(str(plots))) == str(garden.generate((31, 51), 0.3, lanes=True, seed=4))
    assert garden.generate(200, 0.3).rocks.mean() == pytest.approx(0.3, abs=0.01)
    with pytest.raises(LimitError, match="25,000,000 cells"):
        garden.generate(5001)


def test_the_square_around_the_start_is_cut_from_the_tiling():
    plots = garden.Garden(garden.generate((3, 5), 0.4, seed=1).rocks, (1, 2))
    expected = [[not plots.is_plot((1 + r, 2 + c)) for c in range(-7, 8)] for r in range(-7, 8)]
    assert plots.rocks_around(7).tolist() == expected
    with pytest.raises(LimitError, match="max_bytes"):
        plots.distances(1000, max_bytes=10**6)


def test_accessible_plots_may_be_reached_through_another_tile():
    plots = garden.parse("S#.\n###\n#.#")
    assert np.argwhere(plots.accessible()).tolist() == [[0, 0], [0, 2]]
