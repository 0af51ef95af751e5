"""`aoc-life mark`, on what a real class hands in."""

import csv
import os
import re
import shutil
import signal
import subprocess
import sys

import nbformat
import psutil
import pytest
from classes import GARDEN, answered, insert_after, pasted, released, run_release, save, tagged
from lessons import exercises, kernel, wrong_answers
from nbformat.v4 import new_code_cell, new_markdown_cell
from support import ROOT

from aoc_life.cli import main

pytestmark = pytest.mark.course

NAME = GARDEN.stem
ALL = len(exercises(GARDEN))
ODD_NAME = "=Zoë [2b] & 'co'"


def nbgrader(course, *words):
    command = [sys.executable, "-m", "nbgrader", *words]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def mark(course, *options):
    """The rows of the table, by student. The course's settings stay out of this process."""
    command = [sys.executable, "-m", "aoc_life", "mark", course, NAME, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    with (course / "marks" / f"{NAME}.csv").open(encoding="utf-8-sig") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def hand_in(course, student, notebook, name=GARDEN.name):
    path = course / "submitted" / student / NAME / name
    if isinstance(notebook, bytes):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook)
    else:
        save(notebook, path)


def release_of(course):
    return course / "release" / NAME / GARDEN.name


def short_course(folder, *cells):
    """A course whose assignment is the lesson's imports, and then these cells."""
    main(["course", str(folder)])
    path = folder / "source" / NAME / GARDEN.name
    source = nbformat.read(path, 4)
    source.cells = [new_code_cell("from aoc_life import check"), *cells]
    save(source, path)
    nbgrader(folder, "generate_assignment", NAME)


def role(cell, name, **roles):
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": name, **plain, **roles}
    return cell


def recipe():
    """The cells that the manual tells a teacher to add."""
    manual = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
    answer, test, model = re.findall(r"```(?:py|markdown)\n(.*?)\n```", manual, re.DOTALL)
    return [
        role(new_code_cell(answer), "manhattan-answer", solution=True),
        role(new_code_cell(test), "manhattan", grade=True, locked=True, points=2),
        role(new_markdown_cell(model), "why-parity", grade=True, solution=True, points=3),
    ]


def with_answer(course, body):
    notebook = nbformat.read(release_of(course), 4)
    notebook.cells[1].source = f"def manhattan(row, column):\n    return {body}"
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A class that has made every mistake, each student several."""
    course = tmp_path_factory.mktemp("course")
    main(["course", str(course)])
    main(["lab", str(course / "handout"), "--without-solutions", "--copy-only"])
    nbgrader(course, "generate_assignment", NAME)
    wrong = [wrong_answers(GARDEN)[exercise.name][0] for exercise in exercises(GARDEN)]

    messy = answered(release_of(course))
    answers, checks = tagged(messy, "answer"), tagged(messy, "check")
    del messy.cells[1]
    insert_after(messy, answers[0], pasted(answers[0], wrong[0]))
    insert_after(messy, checks[1], new_code_cell(answers[1].source))
    answers[1].source = exercises(GARDEN)[1].answer
    messy.cells.remove(checks[2])
    messy.cells.remove(answers[3])
    messy.cells.append(answers[3])
    checks[4].source = f"{answers[4].source}\n{checks[4].source}"
    messy.cells.remove(answers[4])
    hand_in(course, "messy", messy)

    hand_out = course / "handout" / "notebooks" / GARDEN.name
    hand_in(course, "hand-out", answered(hand_out), f"{NAME} (1).ipynb")
    hand_in(course, "hand-out", hand_out.read_bytes())
    hand_in(course, "website", answered(GARDEN))
    old = released("7b06806", course / "old", "notebooks") / "notebooks" / GARDEN.name
    hand_in(course, "last-year", answered(old, old))

    for student in ("stuck", ODD_NAME):
        stuck = nbformat.read(release_of(course), 4)
        answers, checks = tagged(stuck, "answer"), tagged(stuck, "check")
        answers[0].source = wrong[0]
        checks[0].source = "check.right()"
        answers[1].source = exercises(GARDEN)[1].answer.replace("...", "raise OSError('<i>x</i>')")
        hand_in(course, student, stuck)

    hand_in(course, "cut", GARDEN.read_bytes()[:5000])
    hand_in(course, "pdf", b"%PDF-1.4\n\xe2\xe3")
    hand_in(course, "list", b"[1, 2]")
    hand_in(course, "script", b"print(1)", "answers.py")
    hand_in(course, "other", (ROOT / "notebooks" / "01_game_of_life.ipynb").read_bytes())
    return course


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marks(course):
    before = files_in(course / "submitted")
    marks = mark(course)
    assert files_in(course / "submitted") == before
    return marks


def test_right_answers_earn_their_points_in_any_copy(marks):
    totals = [int(marks[student]["total"]) for student in ("messy", "hand-out", "website")]
    assert totals == [ALL] * 3
    columns = ["student", *(f"exercise {n + 1}" for n in range(ALL)), "total", "notes"]
    assert list(marks["messy"]) == columns
    for repair in ("duplicated cell", "missing cell", "edited check", "misplaced answer"):
        assert repair in marks["messy"]["notes"]
    assert marks["hand-out"]["notes"] == f"marked {NAME} (1).ipynb"
    assert marks["website"]["notes"] == ""


def test_the_last_releases_answers_go_to_the_same_exercises_under_new_numbers(marks):
    points = [marks["last-year"][f"exercise {n + 1}"] for n in range(ALL)]
    assert points == ["0" if found.name == "breadth_first" else "1" for found in exercises(GARDEN)]


def test_an_edited_check_earns_nothing(marks):
    assert marks["stuck"]["total"] == "0" and "edited check" in marks["stuck"]["notes"]


@pytest.mark.parametrize(
    ("student", "cause"),
    [
        ("cut", "cut short"),
        ("pdf", "not a notebook"),
        ("list", "not a notebook"),
        ("script", "no notebook"),
        ("other", "not a copy of"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(marks, student, cause):
    assert marks[student]["total"] == "0"
    assert re.match(f"NOT MARKED: .*{cause}", marks[student]["notes"])


def test_the_page_counts_mistakes_and_keeps_names_folded_and_as_text(course, marks):
    page = (course / "marks" / f"{NAME}.html").read_text(encoding="utf-8")
    names, projected = page.split("</details>")
    assert "=Zoë [2b] &amp; &#39;co&#39;" in names and f"'{ODD_NAME}" in marks
    assert "Zoë" not in projected and "stuck" not in projected
    assert projected.count("<b>2 students:</b>") == 2 and "data:image/png" in projected
    assert projected.count("5 not run") == ALL
    assert "&lt;i&gt;x&lt;/i&gt;" in projected and "<i>" not in page


def test_nbgrader_has_the_marks_and_gives_each_student_feedback(course, marks):
    for student in (course / "submitted").iterdir():
        assert (course / "feedback" / student.name / NAME / f"{NAME}.html").is_file()
    feedback = course / "feedback" / "stuck" / NAME / f"{NAME}.html"
    assert "✗ Wrong." in feedback.read_text(encoding="utf-8")
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8") as stream:
        exported = {row["student_id"]: float(row["score"]) for row in csv.DictReader(stream)}
    assert exported == {name.lstrip("'"): float(row["total"]) for name, row in marks.items()}


def test_the_last_releases_course_marks_its_own_hand_outs_and_todays(tmp_path):
    old = released("7b06806", tmp_path / "old", "aoc_life", "notebooks")
    course, lesson = tmp_path / "course", old / "notebooks" / GARDEN.name
    run_release(old, "course", course)
    run_release(old, "lab", "handout", "--without-solutions", "--copy-only")
    hand_in(course, "then", answered(old / "handout" / "notebooks" / GARDEN.name, lesson))
    now = answered(GARDEN)
    tagged(now, "answer")[-1].source = exercises(GARDEN)[-1].answer
    hand_in(course, "now", now)
    marks = mark(course)  # which generates the assignment
    assert (marks["then"]["total"], marks["then"]["notes"]) == ("6", "")
    assert [marks["now"][f"exercise {n}"] for n in range(1, 7)] == [*"111110"]


def test_the_manuals_recipe(tmp_path):
    from nbgrader.api import Gradebook

    course = tmp_path / "course"
    short_course(course, *recipe())
    right = with_answer(course, "abs(row) + abs(column)")
    right.cells[3].source = "Because of the colours."
    hand_in(course, "right", right)
    hand_in(course, "wrong", with_answer(course, "row + column"))
    hand_in(course, "blank", release_of(course).read_bytes())
    assert "Success" not in nbgrader(course, "validate", release_of(course))
    plain = shutil.copytree(course, tmp_path / "plain")

    marks = mark(course)
    found = {name: (row["manhattan"], row["why-parity"]) for name, row in marks.items()}
    assert found == {"right": ("2", ""), "wrong": ("0", "0"), "blank": ("0", "0")}
    assert marks["right"]["notes"] == "why-parity is yours to mark"
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "aoc-life") as book:
        book.find_grade("why-parity", NAME, NAME, "right").manual_score = 2.5
        book.db.commit()
    assert mark(course)["right"]["total"] == "4.5"

    nbgrader(plain, "autograde", NAME)
    with Gradebook(f"sqlite:///{plain / 'gradebook.db'}", "aoc-life") as book:
        scores = {name: book.find_submission(NAME, name).score for name in marks}
    assert scores == {"right": 2, "wrong": 0, "blank": 0}


def test_the_score_cell_shows_each_exercise_and_the_total(tmp_path, capsys):
    short_course(tmp_path, *recipe())
    with kernel(tmp_path / "release") as run:
        for body, points in [("row", "0 of 2, wrong"), ("abs(row) + abs(column)", "2 of 2, right")]:
            for cell in with_answer(tmp_path, body).cells:
                capsys.readouterr()
                if cell.cell_type == "code":
                    run(cell.source)
            assert capsys.readouterr().out.splitlines() == [
                f"manhattan: {points}",
                "why-parity: up to 3 more, marked by your teacher",
                f"Total: {points[:6]}",
            ]


def test_a_corrected_assignment_takes_the_students_work(tmp_path):
    short_course(tmp_path, *recipe())
    notebook = with_answer(tmp_path, "row")
    notebook.cells[3].source = "Because of the colours."
    mine = save(notebook, tmp_path / "mine.ipynb")
    path = tmp_path / "source" / NAME / GARDEN.name
    path.write_text(path.read_text("utf-8").replace("A step up", "A step north"), "utf-8")
    nbgrader(tmp_path, "generate_assignment", NAME, "--force")
    assert main(["update", str(mine), str(release_of(tmp_path))]) == 0
    expected = [cell.source.replace("A step up", "A step north") for cell in notebook.cells]
    assert [cell.source for cell in nbformat.read(mine, 4).cells] == expected


def test_a_fatal_cell_is_named_and_costs_nothing_else(tmp_path):
    short_course(tmp_path, *recipe())
    fatal = {
        "while True: print(1)": "did not end within 20 seconds",
        "import os; os._exit(1)": "killed the kernel",
        "exit()": "ended the kernel",
    }
    for number, source in enumerate(fatal):
        notebook = with_answer(tmp_path, "abs(row) + abs(column)")
        notebook.cells.insert(1, new_code_cell(source))
        hand_in(tmp_path, str(number), notebook)
    found = [(row["total"], row["notes"]) for row in mark(tmp_path, "--seconds", "20").values()]
    assert found == [("2", f"the cell {source!r} {cause}") for source, cause in fatal.items()]


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_marking_is_interrupted_and_goes_on_from_there(tmp_path):
    short_course(tmp_path, *recipe())
    runs, gate = tmp_path / "runs", tmp_path / "gate"
    scripts = {
        "first": f"print('ran', file=open({str(runs)!r}, 'a'), flush=True)",
        "slow": f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.1)",
    }
    for student, source in scripts.items():
        notebook = with_answer(tmp_path, "abs(row) + abs(column)")
        notebook.cells.append(new_code_cell(source))
        hand_in(tmp_path, student, notebook)
    command = [sys.executable, "-m", "aoc_life", "mark", tmp_path, NAME]

    def allow_interrupts():  # a shell's background jobs ignore them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with psutil.Popen(command, stderr=subprocess.PIPE, preexec_fn=allow_interrupts) as marking:
        assert any(line.startswith(b"1 of 2. first: 2") for line in marking.stderr)
        kernels = marking.children()
        marking.send_signal(signal.SIGINT)
        assert marking.wait(120) == 130 and b"Traceback" not in marking.stderr.read()
    _, alive = psutil.wait_procs(kernels, 5)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    gate.touch()
    assert [row["total"] for row in mark(tmp_path).values()] == ["2", "2"]
    assert runs.read_text() == "ran\n"


def test_a_wrong_course_or_assignment_is_explained(tmp_path):
    def refusal(*words):
        command = [sys.executable, "-m", "aoc_life", "mark", tmp_path, *words]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 2
        return done.stderr

    assert "has no nbgrader_config.py" in refusal(NAME)
    main(["course", str(tmp_path)])
    assert "has no assignment 3, only 01_game_of_life" in refusal("3")
    assert "nothing to mark" in refusal(NAME)
