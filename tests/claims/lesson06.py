"""What lesson 6 says of its chart and of a saved world."""

from copy import deepcopy

from aoc_life import evo


def claim_the_foragers_come_in_this_order(lesson):
    chart = lesson.chart("Foraging alone")
    names = [label.get_text() for label in chart.get_yticklabels()]
    scores = dict(zip(names, (bar.get_width() for bar in chart.patches), strict=True))
    ranking = sorted(scores, key=scores.get)
    assert ranking[:2] == ["walker", "grazer"]
    assert scores["sniffer"] < scores["hunter"] < scores["feeler"] < scores["scout"]
    assert scores["scout"] < 1.25 * scores["feeler"]
    assert scores["dodger"] == lesson.run("score(dodger)")


def claim_a_saved_world_goes_on_as_if_nothing_had_happened(lesson):
    assert lesson.run("wild.round") == 0
    lesson.run('live.world.save("wild.world")')
    thawed = evo.World.load("wild.world")
    unsaved = deepcopy(lesson.run("live.world"))
    thawed.run(500)
    unsaved.run(500)
    assert thawed.animals() == unsaved.animals()
