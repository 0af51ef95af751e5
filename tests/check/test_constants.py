"""What the judges hold as a number or a shortcut, worked out afresh by the engines."""

import random
from itertools import compress, count, product

import numpy as np

from aoc_life import arrowslit, check, data, garden, life


def said(name, answer):
    return repr(check.exercise(name, answer))


def test_the_r_pentomino():
    counts = life.read(data.path("life/r_pentomino.rle")).populations(1500)
    changes = np.diff(counts)
    assert f"Right. From then on there are {counts[-1]} cells" in said(
        "r_pentomino", np.flatnonzero(changes)[-1] + 1
    )
    assert "by chance" in said("r_pentomino", np.flatnonzero(changes == 0)[0])
    assert "how many cells" in said("r_pentomino", counts[-1])


def test_the_doomed_rows():
    doomed = [n for n in range(1, 21) if not life.parse("#" * n).advance(200).population]
    assert check.exercise("doomed_rows", doomed)


def test_the_periods():
    periods = []

    def period(cells):
        periods.append(life.Pattern(cells).motion().period)
        return periods[-1]

    assert "motion() does the work" in said("period", period)
    assert set(periods) == {1, 2, 8, 15, 30}


def test_the_narrowest_gap():
    def open_lanes(gap):
        return sum(arrowslit.passes(arrowslit.build(lane=lane, gap=gap)) for lane in range(gap))

    assert check.exercise("narrowest_gap", next(gap for gap in count(2) if open_lanes(gap) == 10))
    assert (open_lanes(11), open_lanes(21)) == (1, 11)


def test_the_crash_from_a_height():
    low, high = (arrowslit.shoot(arrowslit.build(lane=6, height=rows)) for rows in (3, 1000))
    assert check.exercise("crash_from_a_height", high.crash_generation)
    later = high.crash_generation - low.crash_generation
    assert "how much later" in said("crash_from_a_height", later)


def test_the_late_lanes():
    deadline = 2 * (len(arrowslit.build()) - 3)
    crashes = [arrowslit.shoot(arrowslit.build(lane=lane)).crash_generation for lane in range(11)]
    late = [lane for lane, crash in enumerate(crashes) if crash and crash > deadline]
    assert check.exercise("lanes_past_the_deadline", late)
    assert "really does pass" in said("lanes_past_the_deadline", [*late, crashes.index(None)])


def test_the_open_garden():
    endless = garden.parse("S")
    verdict = check.exercise("open_garden", lambda steps: endless.reachable(steps, infinite=True))
    assert "reachable() does the work" in verdict.message  # said only of right counts


def test_the_plots_that_are_walled_in():
    large = garden.read(data.path("garden/large.txt"))
    hidden = np.argwhere(~large.rocks & (large.distances() < 0))
    for answer in (len(hidden), hidden, set(map(tuple, hidden.tolist()))):
        assert check.exercise("walled_in", answer)
    assert not check.exercise("walled_in", hidden + 1)
    assert "other parity" in said("walled_in", (~large.rocks).sum() - large.reachable(1000))


def test_the_later_quadratic():
    example = garden.read(data.path("garden/example.txt"))
    widths, rest = divmod(5000, 11)
    counts = [example.reachable(rest + 11 * n, infinite=True) for n in range(widths + 3)]
    works = []
    for skip in range(widths):
        a, b, c = counts[skip : skip + 3]
        x = widths - skip
        if a + x * (b - a) + x * (x - 1) // 2 * (c - 2 * b + a) == counts[widths]:
            works.append(skip)
    assert check.exercise("later_quadratic", works[0]) and works == list(range(works[0], widths))
    assert f"{counts[widths]:,}" in said("later_quadratic", 0)


def test_maps_are_judged_as_the_engine_counts_them():
    chance = random.Random(1)
    seen = set()
    for _ in range(150):
        rows = ["".join(chance.choices(".#", k=4)) for _ in range(chance.randint(1, 4))]
        rows[0] = "S" + rows[0][1:]
        plots = garden.parse("\n".join(rows))
        near, far = (plots.reachable(steps, infinite=True) for steps in (10**9, 10**10))
        growth = round(far / near) if near else 1
        seen.add(growth)
        assert {1: "shut in", 10: "Right", 100: "an area"}[growth] in said("endless_corridor", rows)
        by_rule = garden.reference.count(plots.distances()[plots.distances() >= 0].tolist(), 2)
        assert check.exercise("hole_in_the_argument", rows).passed == (
            by_rule != plots.reachable(2)
        )
    assert seen == {1, 10, 100}


def test_the_polygons_count():
    truth = garden.generate(11, rocks=0.3, seed=5).reachable(10**6, infinite=True)
    assert said("polygon_area", truth) == f"Right. The exact count is {truth:,}."


def test_the_left_output():
    gun = life.read(data.path("life/gosper_gun.rle"))
    table = []
    for bits in product((0, 1), repeat=2):
        gate = gun.flipped().moved(1, 45)
        for each in compress([gun.moved(0, -44), gun], bits):
            gate |= each
        table.append(gate.advance(2000).picture(300, -300, 30, 100).any())
    assert check.exercise("left_output", table)
