"""Thirty submissions of lesson 3 through `aoc-life mark`: python -m benchmarks.marking [COUNT]"""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from benchmarks.timing import ROOT, report

LESSON = "03_garden_steps"


def hand_in(path: Path, dice: random.Random) -> int:
    """Write the lesson with about four answers in five filled in, and say how many."""
    notebook = nbformat.read(ROOT / "notebooks" / f"{LESSON}.ipynb", 4)
    answers, solutions = (
        [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]
        for tag in ("answer", "solution")
    )
    solved = [pair for pair in zip(answers, solutions, strict=True) if dice.random() < 0.8]
    for answer, solution in solved:
        answer.source = re.findall("```python\n(.*?)```", solution.source, re.DOTALL)[0]
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)
    return len(solved)


def processor_seconds() -> float:
    """Of the processes that this one has run, and of theirs. Windows gives 0."""
    return os.times().children_user + os.times().children_system


def main(students: int = 30) -> None:
    command = [sys.executable, "-m", "aoc_life"]
    dice = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder)
        subprocess.run([*command, "course", course], check=True, capture_output=True)
        subprocess.run([*command, "compile"], check=True, capture_output=True)
        due = [
            hand_in(course / "submitted" / f"{number:03}" / LESSON / f"{LESSON}.ipynb", dice)
            for number in range(students)
        ]
        began, used = time.perf_counter(), processor_seconds()
        subprocess.run([*command, "mark", course, LESSON], check=True, capture_output=True)
        seconds, used = time.perf_counter() - began, processor_seconds() - used
        with (course / "marks" / f"{LESSON}.csv").open(encoding="utf-8-sig") as stream:
            assert [int(row["total"]) for row in csv.DictReader(stream)] == due
    report(f"marking {students} submissions of lesson 3", seconds, "s", most=10 * students)
    report("processor time for each", used / students, "s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
