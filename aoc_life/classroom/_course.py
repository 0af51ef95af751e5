"""Write the lessons as an nbgrader course: an assignment to a lesson, a point to an exercise."""

import re
from pathlib import Path

from aoc_life.classroom._lessons import (
    Notebook,
    NotebookCell,
    as_file,
    bundled_notebooks,
    tags_of,
    without_solutions,
    write_missing,
)

_CONFIG = """\
import os
import sysconfig

c = get_config()
c.CourseDirectory.course_id = "aoc-life"

# An answer cell has its own stub, above the solution that nbgrader takes out.
c.ClearSolutions.code_stub = {"python": ""}

# Seconds for one cell. The first run on a machine compiles the package's kernels.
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
_LINK_TO_A_FILE = re.compile(r"(?<!!)\[([^\]]+)\]\([\w./-]+\.(?:ipynb|md)(?:#[\w-]*)?\)")


def write_course(folder: Path) -> int:
    """Write the files that the `folder` lacks, and say how many. What is there is never touched."""
    files = {folder / "nbgrader_config.py": _CONFIG.encode()}
    for path, notebook in bundled_notebooks():
        if any("check" in tags_of(cell) for cell in notebook["cells"]):
            files[folder / "source" / path.stem / path.name] = as_file(_assignment(notebook))
    return write_missing(files)


def _assignment(lesson: Notebook) -> Notebook:
    """The teacher's version of a lesson, from which nbgrader makes the students'."""
    folded = ["".join(cell["source"]) for cell in lesson["cells"] if "solution" in tags_of(cell)]
    assignment = without_solutions(lesson)
    number = 0
    for cell in assignment["cells"]:
        source = "".join(cell["source"])
        if "answer" in tags_of(cell):
            solution = _SOLUTION.findall(folded[number])[0]
            number += 1
            source = _ANSWER.format(stub=source, solution=solution)
            _mark(cell, f"answer-{number}", solution=True)
        elif "check" in tags_of(cell):
            source = _CHECK.format(call=source)
            _mark(cell, f"check-{number}", grade=True, locked=True, points=1)
        elif cell["cell_type"] == "markdown":
            source = _LINK_TO_A_FILE.sub(r"\1", source)  # an assignment has no files beside it
        cell["source"] = source.splitlines(keepends=True)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return assignment


def _mark(cell: NotebookCell, name: str, **roles: object) -> None:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": name, **plain, **roles}
