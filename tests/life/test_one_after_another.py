"""Many patterns in one process: nothing that a run leaves behind may change a later one."""

import random
import shutil
import subprocess

import pytest
from life_engines import leap
from support import DATA, cell_set

from aoc_life import life
from aoc_life.life import reference

GLIDER = life.parse(".#.\n..#\n###")
GUN = life.read(DATA / "life" / "gosper_gun.rle")
DIEHARD = life.parse("6bo$2o$bo3b3o!")  # dies at generation 130
RULES = ["B3/S23", "B3/S23", "B36/S23", "B38/S238", "B3/S2", "B3678/S34678", "B4/S0123"]
BUDGETS = [10**9, 10**9, 600_000]


def doomed_gliders(gap):
    """Two that meet after about 4 × `gap` generations, and leave nothing."""
    return GLIDER | GLIDER.flipped().moved(1, 2 * gap + 6)


def jobs(seed, count, longest):
    """Patterns that are empty, die early, die late or live on, each with a run and a budget."""
    dice = random.Random(seed)
    for _ in range(count):
        soup = life.soup(dice.choice([0, 2, 4, 9]), seed=dice.randrange(1000))
        cells = dice.choice([soup, soup, DIEHARD, doomed_gliders(dice.randrange(longest // 4))])
        far = dice.choice([0, 50, 10**9])
        start = life.Pattern(cells, dice.choice(RULES))
        start = start.moved(dice.randint(-far, far), dice.randint(-far, far))
        yield start, dice.randint(1, longest), dice.choice(BUDGETS)


def test_a_pattern_that_dies_late_is_empty_and_harms_no_other():
    assert doomed_gliders(5_000).advance(10**9).population == 0
    assert GUN.advance(30_000_000).population == 5_000_036


def test_each_follows_the_plain_reference():
    died = 0
    for start, generations, budget in jobs(seed=1, count=120, longest=200):
        alive = cell_set(start)
        for _ in range(generations):
            alive = reference.step_under(start.rule, alive)
        died += not alive
        assert cell_set(leap(start, generations, budget)) == alive
        assert cell_set(start.advance(generations, max_bytes=budget)) == alive
        assert start.populations(generations, max_bytes=budget)[-1] == len(alive)
    assert 30 < died < 90


@pytest.mark.filterwarnings("ignore::aoc_life.life.CutShortWarning")  # Golly's empty files
@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
def test_each_ends_as_in_golly(tmp_path):
    died = 0
    for start, thousands, budget in jobs(seed=2, count=40, longest=10**5):
        generations = 1024 * thousands
        start.write(tmp_path / "in.mc")
        command = ["bgolly", "-a", "HashLife", "-m", generations, "-i", generations, "-o", "out.mc"]
        subprocess.run([*map(str, command), "in.mc"], cwd=tmp_path, check=True, capture_output=True)
        expected = life.read(tmp_path / "out.mc")
        died += not expected.population
        assert leap(start, generations, 10 * budget) == expected
        assert start.advance(generations, max_bytes=10 * budget) == expected
    assert 10 < died < 30
