"""What lesson 5 says of its charts and experiments."""

import numpy as np


def claim_the_population_is_a_climbing_saw(lesson):
    rounds, animals = lesson.chart("Population").lines[0].get_data()
    leaps = rounds[1:][np.diff(animals) > 40]
    assert leaps.tolist() == list(range(500, 6001, 500))
    assert (np.diff(animals[rounds % 2000 == 400]) > 0).all()


def claim_only_the_best_ever_never_falls(lesson):
    ever, alive, mean = (line.get_ydata() for line in lesson.chart("Fitness").lines)
    assert (np.diff(ever) >= 0).all() and (np.diff(alive) < 0).any()
    assert (ever >= alive).all() and (alive >= 3 * mean).all()


def claim_nothing_after_the_border_closes_shows_until_the_reader_slides(lesson):
    assert all(max(line.get_xdata()) <= 6500 for line in lesson.chart("The border").lines)


def claim_only_with_children_does_the_population_last(lesson):
    assert lesson.run("breeding['population'][-1], childless['population'][-1]") == (314, 25)


def claim_blind_animals_herd_too_and_childless_ones_do_not(lesson):
    trials = lesson.run("trials")
    assert len(trials) == 6
    for trial in trials:
        assert 4 <= round(trial["as they are"], 1) <= 8
        assert 4 <= round(trial["blind"], 1) <= 8
        assert trial["childless"] < 2


def claim_the_herd_moves_up_and_to_the_left(lesson):
    before = {animal.id: animal.position for animal in lesson.run("world.animals()")}
    later = lesson.run("__import__('copy').deepcopy(world)")
    later.run(30)
    moves = [np.subtract(a.position, before[a.id]) for a in later.animals() if a.id in before]
    right, up = ((np.array(moves) + 128) % 256 - 128).mean(axis=0)
    assert right < -1 and up > 1
