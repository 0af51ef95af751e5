"""A folder that a release laid out still runs: its lessons are programs written for it."""

import re

import pytest
from classes import released
from lessons import cells_of, exercises, kernel

pytestmark = pytest.mark.lessons


def released_lesson(release, number, folder):
    released(release, folder, "notebooks", "data")
    [path] = (folder / "notebooks").glob(f"{number:02}_*.ipynb")
    return path


@pytest.mark.parametrize("number", range(8))
def test_a_first_lesson_and_its_solutions_run(number, tmp_path):
    path = released_lesson("e9d6118", number, tmp_path)
    prose = "\n".join(cell.source for cell in cells_of(path, "markdown"))
    solutions = re.findall(r"</summary>.*?```python\n(.*?)```", prose, re.DOTALL)
    assert len(solutions) >= 3 or number == 0
    with kernel(path.parent) as run:  # which raises any error, such as a solution's failed assert
        for source in [*(cell.source for cell in cells_of(path, "code")), *solutions]:
            run(source)


@pytest.mark.parametrize("number", range(10))
def test_a_second_lesson_runs_and_its_solutions_pass(number, tmp_path):
    path = released_lesson("7b06806", number, tmp_path)
    assert len(exercises(path)) >= 3 or number == 0
    with kernel(path.parent) as run:
        for cell in cells_of(path, "code"):
            run(cell.source)
        for exercise in exercises(path):
            run(exercise.solution)
            assert run(exercise.check).passed, exercise.name
