"""What lesson 4 says of its pictures and sliders, where no cell prints it."""


def claim_twice_the_steps_reach_four_times_the_plots(lesson):
    counts = lesson.run("[by_search(example, steps) for steps in (100, 200, 400)]")
    assert counts == [6_536, 26_538, 106_776]


def claim_the_numbers_to_follow_by_hand(lesson):
    found = lesson.run("reference.distances(tiny.is_plot, tiny.start, 40)")
    assert found[5, 5] == 6
    assert (found[7, 7], found[7, 8]) == (10, 11)
    assert [found[7, 7 + 5 * ring] for ring in range(6)] == [10, 15, 20, 25, 30, 35]
    assert [found[2, column] for column in (5, 10, 15)] == [3, 10, 17]
    assert {found[row, 20] - found[row, 15] for row in range(6)} == {5}


def claim_the_rough_map_has_no_lane_and_ten_corners(lesson):
    rocks = lesson.run("rough.rocks")
    assert rocks.any(axis=0).all() and rocks.any(axis=1).all()
    assert len(lesson.run("rough.highways()")) == 10
