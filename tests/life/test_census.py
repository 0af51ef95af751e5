"""The census, against Catagolue's names and shares, and against what python-lifelib gave."""

from collections import Counter

import pytest
from support import DATA

from aoc_life import InputError, LimitError, life

GLIDER = life.parse("bo$2bo$3o!")
BLOCK = life.parse("2o$2o!")


def named(pattern, **limits):
    objects = pattern.census(**limits).objects
    return {life.NAMES.get(code, code): count for code, count in objects.items()}


def test_the_r_pentomino():
    start = life.read(DATA / "life" / "r_pentomino.rle")
    assert start.census().settled == 1103
    expected = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4}
    assert named(start) == expected | {"boat": 1, "loaf": 1, "ship": 1}


@pytest.mark.parametrize(
    ("text", "settled", "cells"),
    [("bo$3bo$2o2b3o!", 5206, 633), ("6bo$2o$bo3b3o!", 130, 0), ("2o$2o!", 0, 4), ("b!", 0, 0)],
)
def test_when_famous_patterns_settle(text, settled, cells):
    census = life.parse(text).census()
    assert census.settled == settled
    assert sum(len(life.parse(code)) for code in census.objects.elements()) == cells


def test_soups_give_catagolues_shares():
    tally = sum((life.soup(seed=seed).census().objects for seed in range(400)), Counter())
    one_in = {"xs4_33": 3.24, "xp2_7": 3.49, "xs6_696": 6.11, "xq4_153": 11.4, "xs7_2596": 20.7}
    for code, rarity in one_in.items():
        expected = tally.total() / rarity
        assert abs(tally[code] - expected) < 4 * expected**0.5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2ob2o$2ob2o!", {"block": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"blinker": 4}),  # a traffic light
        ("7o!", {"beehive": 4}),  # a honey farm
        ("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}),  # the table needs its block
        ("o2bo$4o2$4o$o2bo!", {"xs12_raar": 1}),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"ship-tie": 1}),
        ("2o$o$3bo$2b2o!", {"beacon": 1}),
        ("2o$o2bo$2b2o!", {"aircraft carrier": 1}),
        ("10o!", {"pentadecathlon": 1}),
        ("bo2bo$o$o3bo$4o!", {"lightweight spaceship": 1}),  # with a spark that touches nothing
        ("bo4bo$2bo4bo$3o2b3o!", {"glider": 2}),
    ],
)
def test_neighbours_are_one_object_only_if_they_need_each_other(text, expected):
    start = life.parse(text)
    for variant in (start, start.rotated().advance(1), start.flipped().moved(-(10**17), 61)):
        assert named(variant) == expected


def test_a_steady_population_is_not_enough():
    doomed = GLIDER | GLIDER.flipped().moved(1, 2_006)
    census = doomed.census()
    assert not census.objects
    assert len(doomed.advance(census.settled - 1)) > len(doomed.advance(census.settled)) == 0
    assert census.settled > 3_900
    with pytest.raises(LimitError, match=r"not settled within 2,000 .* max_generations"):
        doomed.census(max_generations=2_000)


def test_a_glider_is_followed_past_a_block_or_into_it():
    for offset in range(-9, 10):
        start = GLIDER | BLOCK.moved(200, 200 + offset)
        assert start.census().objects == start.advance(10_000).census().objects
    assert named(GLIDER | BLOCK.moved(200, 209)) == {"glider": 1, "block": 1}


def test_a_period_that_the_population_hides():
    pulsar = life.read(DATA / "life" / "pulsar.rle")
    three = pulsar | pulsar.advance(1).moved(0, 40) | pulsar.advance(2).moved(0, 80)
    assert len(set(three.populations(6))) == 1
    assert named(three) == {"pulsar": 3}


def test_what_never_settles_is_refused():
    gun = life.read(DATA / "life" / "gosper_gun.rle")
    with pytest.raises(LimitError, match=r"not settled.*max_growth"):
        gun.census(max_growth=200)
    with pytest.raises(LimitError, match=r"not settled.*10,000 cells"):
        life.soup(rule="B2/S").census()


@pytest.mark.parametrize("method", [life.Pattern.census, life.Pattern.apgcode])
def test_a_board_is_refused_with_the_way_out(method):
    with pytest.raises(InputError, match=r"endless plane.*Pattern\(pattern, 'B3/S23'\)"):
        method(life.Pattern(BLOCK, "B3/S23:T8,8"))


@pytest.mark.parametrize("code", [*life.NAMES, "xs8_33yzy133", "xq7_3nw17862z6952"])
def test_an_apgcode_is_the_same_in_any_phase_place_or_orientation(code):
    pattern = life.parse(code)
    assert pattern.apgcode() == code
    assert pattern.advance(3).rotated().flipped().moved(-70, 9).apgcode() == code


@pytest.mark.parametrize("name", ["pentadecathlon", "pulsar"])
def test_the_bundled_patterns_have_their_names(name):
    assert life.NAMES[life.read(DATA / "life" / f"{name}.rle").apgcode()] == name


def test_only_what_repeats_has_an_apgcode():
    assert life.Pattern().apgcode() == "xs0_0"
    with pytest.raises(InputError, match=r"does not repeat.*census"):
        life.parse("b2o$2o$bo!").apgcode()
    with pytest.raises(LimitError, match="across"):
        (BLOCK | BLOCK.moved(0, 10**9)).apgcode()
