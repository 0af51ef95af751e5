"""The exercises of lesson 2, Arrowslits."""

from dataclasses import replace
from itertools import count, product

from aoc_life import arrowslit, check, life
from aoc_life._arguments import whole_number

_EXAMPLES_GLIDER = {(0, 4), (1, 2), (1, 4), (2, 3), (2, 4)}
_PAR = 250  # bytes


def narrowest_gap(gap: object) -> check.Verdict:
    """The narrowest gap with ten open lanes."""

    def open_lanes(width: int) -> int:
        return sum(arrowslit.predict(arrowslit.build(lane=n, gap=width)) for n in range(width))

    narrowest = next(width for width in count(1) if open_lanes(width) == 10)
    return check.expect(
        gap,
        narrowest,
        "Count the open lanes, and then the empty columns that the outermost two need.",
        mistakes=[(narrowest + 1, "That has eleven. A gap of 11 already has one open lane.")],
        remark="Ten lanes, and five empty columns on each side of them.",
    )


def crash_from_a_height(generation: object) -> check.Verdict:
    """When the glider in lane 6 crashes, if it starts 1,000 rows up and not 3."""
    low = arrowslit.shoot(arrowslit.build(lane=6)).decided_generation
    high = arrowslit.shoot(arrowslit.build(lane=6, height=1000)).decided_generation
    return check.expect(
        generation,
        high,
        "Watch a glider in the builder. How many generations does it take to come down one row?",
        mistakes=[
            (low + 997, "A glider does not come down a row in every generation."),
            (low + 4 * 1000, "Nearly. It started 3 rows up already."),
            (high - low, "That is how much later it crashes. At which generation is that?"),
        ],
        remark="It is the same crash, after 997 more rows at four generations each.",
    )


def lanes_past_the_deadline(lanes: object) -> check.Verdict:
    """The lanes of the default grid that crash only after 2·(rows − 3) generations."""
    deadline = 2 * (len(arrowslit.build()) - 3)
    shots = {lane: arrowslit.shoot(arrowslit.build(lane=lane)) for lane in range(11)}
    passing = {lane for lane, shot in shots.items() if shot.passes}
    late = {lane for lane, shot in shots.items() if shot.decided_generation > deadline} - passing
    return check.expect(
        lanes,
        late,
        "Give a list. For each lane from 0 to 10, compare its crash_generation with the deadline.",
        mistakes=[
            (late | passing, "One of those really does pass, so the deadline is right about it."),
            ({6}, "That is the lesson's unlucky shot, but it is not the only one."),
        ],
        remark="Both clip the far side of the gap on the way out.",
    )


def block_that_vanishes(column: object) -> check.Verdict:
    """The left column of a block in rows 8 and 9 that vanishes with the example's glider."""
    left = whole_number("the column", column, -1000, 1000)
    start = life.Pattern(_EXAMPLES_GLIDER | set(product((8, 9), (left, left + 1))))
    remains = start.advance(200).population
    if not remains:
        return check.right("Nothing is left of either.")

    def picture() -> object:
        from aoc_life import views

        return views.life.show({"At the start": start, "Generation 200": start.advance(200)})

    return check.wrong(f"After 200 generations {remains} cells are alive. Try another.", picture)


def arrowslit_golf(source: object) -> check.Verdict:
    """Source text that solves the puzzle within par."""
    if not isinstance(source, str):
        return check.wrong("Give the source as text, in triple quotes, so that it can be counted.")
    verdict = check.arrowslit(source)
    if verdict.passed and (verdict.bytes or 0) > _PAR:
        message = f"It works, but has {verdict.bytes:,} bytes. Can you get down to {_PAR}?"
        return replace(verdict, status="wrong", message=message)
    return verdict
