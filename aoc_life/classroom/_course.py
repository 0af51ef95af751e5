"""Write the lessons as an nbgrader course: an assignment to a lesson, a point to an exercise."""

import re
from pathlib import Path

from aoc_life.classroom._lessons import bundled_lessons, without_solutions, write_missing
from aoc_life.classroom._notebooks import (
    LINK_TO_A_FILE,
    Cell,
    Notebook,
    as_file,
    is_check,
    read_notebook,
    tags_of,
)

_CONFIG = """\
import os
import sysconfig

c = get_config()
c.CourseDirectory.course_id = "aoc-life"

# An answer cell has its own stub, above the solution that nbgrader takes out.
c.ClearSolutions.code_stub = {"python": ""}

# An assignment ends with a cell that shows the student's score.
c.GenerateAssignment.preprocessors.append("aoc_life.classroom.for_students")

# Seconds for one cell in `nbgrader autograde`. A first run compiles the package's kernels.
c.Execute.timeout = 600

# nbgrader gives no point to a cell that writes to standard error, as a mere warning does.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = ".*"

# No progress bars while marking, and no stray kernel that lacks the package.
os.environ["AOC_LIFE_QUIET"] = "1"
os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")

# nbgrader calls the program `alembic`, which is not on the path unless its environment is active.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
"""

_ANSWER = """\
{stub}
### BEGIN SOLUTION
{solution}
### END SOLUTION"""

# The assertion is hidden from students, since it would end their Run All at the first blank.
_CHECK = """\
{call}
### BEGIN HIDDEN TESTS
_verdict = {call}
display(_verdict)
assert _verdict.passed
### END HIDDEN TESTS"""

_SOLUTION = re.compile(r"```python\n(.*?)\n```", re.DOTALL)


def write_course(folder: Path) -> int:
    """Write the files that the `folder` lacks, and say how many. What is there is never touched."""
    files = {folder / "nbgrader_config.py": _CONFIG.encode()}
    for path in bundled_lessons():
        lesson = read_notebook(path)
        if any(map(is_check, lesson.cells)):
            files[folder / "source" / path.stem / path.name] = as_file(_assignment(lesson))
    return write_missing(files)


def _assignment(lesson: Notebook) -> Notebook:
    """The teacher's version of a lesson, from which nbgrader makes the students'."""
    folded = [cell.source for cell in lesson.cells if "solution" in tags_of(cell)]
    assignment = without_solutions(lesson)
    number = 0
    for cell in assignment.cells:
        if "answer" in tags_of(cell):
            solution = _SOLUTION.findall(folded[number])[0]  # a second one is only shorter
            number += 1
            cell.source = _ANSWER.format(stub=cell.source, solution=solution)
            _mark(cell, f"answer-{number}", solution=True)
        elif "check" in tags_of(cell):
            cell.source = _CHECK.format(call=cell.source)
            _mark(cell, f"check-{number}", grade=True, locked=True, points=1)
        elif cell.cell_type == "markdown":
            cell.source = LINK_TO_A_FILE.sub(r"\1", cell.source)  # no files are beside it
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return assignment


def _mark(cell: Cell, name: str, **roles: object) -> None:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **plain, **roles}
