"""The website's exercises in Chromium, from a folder of a plain static server."""

# Fixtures are imported, and then named as arguments.
# ruff: noqa: F811

import csv
import io
import json
import linecache
import re
import subprocess
import sys
from contextlib import chdir

import matplotlib.pyplot as plt
import nbformat
import pytest
from lessons import cells_of, exercises, tags, wrong_answers
from PIL import Image
from support import ROOT, thorough_unless
from visits import LESSONS, PHONE, SITE, host, lesson, notebook, visit  # noqa: F401

from aoc_life import check
from website.in_browser.names import cells_behind

pytestmark = pytest.mark.site

NEEDS_THE_NOTEBOOK = "Checking this exercise needs the notebook"
# Under Firefox, Playwright's insert_text adds line breaks.
PASTE = """(editor, text) => editor.dispatchEvent(
    Object.assign(new Event("paste", { bubbles: true }), { clipboardData: { getData: () => text } })
)"""
NO_BIRTHS = """
def step(cells):
    votes = Counter(near for cell in cells for near in neighbours(cell))
    return {cell for cell in cells if votes[cell] in (2, 3)}
"""


class Box:
    """The editor of a page's exercise, counted from 0 among those that have one."""

    def __init__(self, page, number):
        self.page = page
        self.root = page.locator(".aoc-exercise").nth(number)
        self.editor = self.root.get_by_role("textbox")

    @property
    def text(self):
        return "\n".join(self.root.locator(".cm-line").all_text_contents())

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def write(self, answer):
        self.editor.press("ControlOrMeta+a")
        self.editor.evaluate(PASTE, answer)

    def outputs(self):
        self.button("Check").wait_for()
        return self.root.locator(".aoc-outputs").inner_text()

    def check(self, answer):
        self.write(answer)
        self.button("Check").click()
        return self.outputs()

    def verdict(self):
        """As a verdict prints itself, and whether it has a picture."""
        shown = self.root.locator(".aoc-verdict").last
        words = "\n".join(shown.locator(".aoc-sentence, .aoc-detail").all_text_contents())
        return words[len("✓ ") :].strip(), shown.locator(".aoc-panel, .aoc-note").count() > 0


def progress(page, number):
    return page.locator(".sidebar-tree a", has_text=re.compile(rf"^{number}\. ")).locator("span")


def value_of(source, names):
    """Run a cell as the notebook would, with the compiled engines. A check is one expression."""
    file = f"<cell {len(linecache.cache)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    is_a_check = source.startswith("check.")
    return eval(compile(source, file, "eval" if is_a_check else "exec"), names)


def has_editors(path):
    page = SITE / "notebooks" / f"{path.stem}.html"
    return page.exists() and "tag_checkable" in page.read_text("utf-8")


@pytest.mark.parametrize("path", thorough_unless({1, 2, 3, 4}, filter(has_editors, LESSONS)))
def test_solutions_and_wrong_answers_get_the_notebooks_verdicts(visit, host, path, tmp_path):
    page = visit(f"notebooks/{path.stem}.html", host)
    places = page.locator(".aoc-exercise, .tag_answer").all()
    with_editors = [place.get_attribute("class") == "aoc-exercise" for place in places]
    cells = [cell for cell in cells_of(path, "code") if not tags(cell) & {"check", "uses-answer"}]
    numbers = [number for number, cell in enumerate(cells) if "answer" in tags(cell)]
    each = zip(numbers, exercises(path), with_editors, strict=True)
    editors = {number: exercise for number, exercise, has_editor in each if has_editor}
    sources = [cell.source for cell in cells]
    tried = {}
    for number, exercise in editors.items():
        tried[number] = [exercise.answer, *wrong_answers(path)[exercise.name], *exercise.solutions]
        sources[number] = "\n".join([*tried[number], exercise.check])
    names, done = {"__name__": "__main__"}, 0
    with chdir(tmp_path):
        for number in sorted(cells_behind(sources, editors)):
            if number > max(editors):
                break
            value_of(cells[number].source, names)
            plt.close("all")
            if exercise := editors.get(number):
                box = Box(page, done)
                assert box.text == exercise.answer
                for answer in tried[number]:
                    shown = box.check(answer)
                    value_of(answer, names)
                    verdict = value_of(exercise.check, names)
                    assert verdict.passed == (answer in exercise.solutions)
                    assert box.root.locator(".aoc-verdict").count(), f"{answer}\n{shown}"
                    assert box.verdict() == (repr(verdict), bool(verdict.picture)), answer
                done += 1
    assert progress(page, int(path.name[:2])).inner_text() == f"✓ {done}/{done}"


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_every_exercise_has_an_editor_or_says_why_not_and_lessons_1_to_4_lack_none(path):
    page = (SITE / "notebooks" / f"{path.stem}.html").read_text("utf-8")
    without = page.count(NEEDS_THE_NOTEBOOK)
    assert page.count("tag_answer tag_checkable") + without == len(exercises(path))
    assert not without or int(path.name[:2]) > 4


def test_python_loads_at_the_first_check_and_the_counterexample_is_drawn(visit, host):
    page = visit(lesson(1), host, **PHONE)
    box = Box(page, 0)
    box.write(NO_BIRTHS)
    assert not page.workers
    assert {path.name for path in page.loaded if "python-" in str(path)} == {"editor.js"}
    box.button("Check").tap()
    box.root.get_by_role("progressbar").wait_for()
    assert "it should be born" in box.outputs()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    names = {}
    value_of("from collections import Counter\nfrom aoc_life.life.reference import *", names)
    value_of(NO_BIRTHS, names)
    verdict = check.life_step(names["step"])
    given, expected, _ = box.root.locator(".aoc-panel").all()
    assert blue_cells(given) == verdict.arguments[0]
    assert blue_cells(expected) == verdict.expected != set()


def blue_cells(panel):
    """The (row, column) of each live cell, going by the pixels and the numbers on the axes."""
    picture = Image.open(io.BytesIO(panel.screenshot())).convert("RGB")
    corner = panel.bounding_box()

    def middles(selector, axis, extent):
        for tick in panel.locator(selector).all():
            box = tick.bounding_box()
            yield int(tick.inner_text()), box[axis] + box[extent] / 2 - corner[axis]

    columns = dict(middles(".aoc-x", "x", "width"))
    return {
        (row, column)
        for row, y in middles(".aoc-y", "y", "height")
        for column, x in columns.items()
        if picture.getpixel((x, y)) == (0x00, 0x72, 0xB2)
    }


@pytest.mark.firefox
def test_a_reader_explores_with_the_lessons_names_and_makes_mistakes(visit, host):
    page = visit(lesson(1), host)
    step, letters = Box(page, 0), Box(page, 1)
    shown = letters.check('print(*zoo, "<b>")\nstill_lifes = ...\nviews.life.fates(zoo["A"])')
    assert re.search(r"A B C D E <b>.*Live neighbours.*Not yet answered", shown, re.DOTALL)

    step.write("def step(cells):\n    return {1 / 0}")
    shown = letters.check("step(blinker)")
    assert re.search(r'exercise 1>", line 2, in step.*ZeroDivisionError', shown, re.DOTALL)
    assert "site-packages" not in shown
    step.write("def step(cells)")  # an unfinished answer does not spoil the others
    assert "Right." in letters.check('secret = still_lifes = "BC"')
    assert "name 'secret' is not defined" in letters.check("secret")
    assert "SyntaxError" in step.check("def step(cells)")

    assert "left out" in letters.check("for n in range(10**5):\n    print(n)")
    assert "SystemExit" in letters.check("raise SystemExit")
    for code in (
        "views.life.Player(blinker)",
        "glider.advance(10**9)",
        "glider.census()",
        "input()",
    ):
        assert "needs the notebook" in letters.check(code)
    assert "needs the notebook" in step.check(
        "def step(cells):\n    import matplotlib.pyplot as p\n    p.plot()"
    )


def test_a_tick_goes_when_an_answer_that_it_rests_on_changes(visit, host, tmp_path):
    page = visit(lesson(3), host)
    _, rule, search, _, _, _, at_once = (Box(page, number) for number in range(7))
    solutions = [exercise.solution for exercise in exercises(notebook(3))]
    helper = "def is_even(n):\n    return n % 2 == 0\n"
    assert "Right." in search.check(solutions[2])
    Box(page, 0).write(helper)
    assert "Right." in rule.check("can_end_on = lambda d, s: d <= s and is_even(s - d)")
    assert "Right." in at_once.check(solutions[6])
    assert progress(page, 3).inner_text() == "3/7"

    Box(page, 0).write(helper.replace("== 0", "== 1"))
    assert progress(page, 3).inner_text() == "2/7"
    page.reload()
    rule.root.get_by_text("An answer above has changed").wait_for()
    search.root.get_by_text("✓ Done").wait_for()
    assert verdicts_in(downloaded(page, tmp_path / "changed.ipynb")).count("Right.") == 2
    Box(page, 0).write(helper)
    rule.root.get_by_text("✓ Done").wait_for()

    rule.write("on_map = ['S']")  # which the last answer did not use, until now
    assert progress(page, 3).inner_text() == "1/7"
    shown = at_once.check(solutions[6])
    assert "Line 1 of your answer to exercise 2 gives a new value to on_map" in shown


def test_answers_that_the_first_website_stored_still_open(visit, host):
    page = visit(lesson(3), host)
    stored = {
        "check.garden(reachable)": {"text": "def helper(): pass"},
        'check.exercise("parity_rule", can_end_on)': {"text": "é = helper", "passed": "é = helper"},
    }
    for key, answer in stored.items():
        place = f"aoc-life /a%20class/lessons/ 03_garden_steps {key}"
        page.evaluate("([k, v]) => localStorage.setItem(k, v)", [place, json.dumps(answer)])
    page.reload()
    Box(page, 1).root.get_by_text("✓ Done").wait_for()
    assert [Box(page, n).text for n in (0, 1)] == ["def helper(): pass", "é = helper"]
    Box(page, 0).write("helper = 1")
    assert progress(page, 3).inner_text() == "0/7"

    script = (SITE / "_static" / "site.js").read_text("utf-8")
    keys = json.loads(re.search(r"const CHECKABLE = (.*);", script)[1])
    released = json.loads((ROOT / "tests" / "check" / "answer_keys.json").read_text("utf-8"))
    for name, each in released.items():
        assert set(each) <= set(keys[name])


AREA = """
tips = [(10**6 * down // lap, 10**6 * right // lap) for down, right, lap in rough.highways()]
twice = sum(abs(a * d - b * c) for (a, b), (c, d) in zip(tips, tips[1:] + tips[:1]))
estimate = twice * rough.accessible().sum() // 4
"""
AREA_IN_NUMPY = """
import numpy as np
x, y = np.array([(10**6 * a // lap, 10**6 * b // lap) for a, b, lap in rough.highways()], int).T
estimate = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 4 * np.count_nonzero(rough.accessible())
"""
DEEP = """
from functools import cache
@cache
def depth(n):
    return n and 1 + depth(n - 1)
print(depth(500))
"""


def test_what_differs_in_a_browser_does_not_fail_a_right_answer_unexplained(visit, host):
    page = visit(lesson(4), host)
    box = Box(page, len(exercises(notebook(4))) - 1)
    assert "Right." in box.check(AREA)
    assert "only 32 bits" in box.check(AREA_IN_NUMPY)
    assert "Right." in box.check(AREA_IN_NUMPY.replace(", int)", ", np.int64)"))
    assert box.check(DEEP).startswith("500")
    box.check("import decimal\ndecimal.getcontext().prec = 5")
    assert box.check("import decimal\nprint(decimal.getcontext().prec)").startswith("28")
    (worker,) = page.workers
    assert "Right." in box.check(AREA) and page.workers == [worker]

    box.check("garden.Garden.highways = None")
    assert "Right." in box.check(AREA)
    shown = box.check("def f(n):\n    return max(map(f, [n + 1]))\nf(0)")
    assert "too many calls deep" in shown or "RecursionError" in shown


@pytest.mark.firefox
def test_whatever_never_ends_is_stopped_and_the_next_check_works(visit, host):
    page = visit(lesson(1), host)
    box = Box(page, 0)
    shown = box.check("def step(cells):\n    while True: pass")
    assert "had not returned after 2 s, and was stopped.\nAt line 2, in step: while" in shown
    assert "RecursionError" in box.check("def step(cells):\n    return step(cells)")
    hoarder = "def step(cells):\n    kept = []\n    while True: kept.append(b'x' * 10**7)"
    assert "memory, and was stopped" in box.check(hoarder)

    box.write("import itertools\nsum(itertools.count())")  # which hears no signal
    box.button("Check").click()
    Box(page, 1).write('still_lifes = "BC"')  # the page is alive meanwhile
    Box(page, 1).button("Check").click()
    assert "did not return, and was stopped" in box.outputs()
    assert "Right." in Box(page, 1).outputs()

    box.write("while True: pass")
    box.button("Check").click()
    box.button("Stop").click()
    assert box.outputs() == "Stopped."
    assert "Right." in box.check(exercises(notebook(1))[0].solution)


def test_a_failed_load_is_explained_and_can_be_tried_again(visit, host):
    page = visit(lesson(1), host)
    for name in ("worker.js", "pyodide.asm.wasm", "package.zip"):
        page.context.route(f"**/{name}", lambda route: route.abort(), times=1)
        assert "Python could not be loaded" in Box(page, 1).check('still_lifes = "BC"')
    assert "Right." in Box(page, 1).check('still_lifes = "BC"')


def test_a_load_that_fails_between_checks_costs_the_reader_nothing(visit, host):
    page = visit(lesson(1), host)
    box = Box(page, 1)
    assert "Right." in box.check('still_lifes = "BC"')
    page.context.route("**/package.zip", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        box.check("import math\nmath.pi = 3")  # so the next Python starts to load
    while page.workers:
        with page.workers[0].expect_event("close", timeout=30_000):
            pass
    assert "Right." in box.check('still_lifes = "BC"')


@pytest.mark.firefox
def test_by_keyboard_alone_and_again_on_another_day(visit, host):
    page = visit(lesson(1), host)
    box = Box(page, 1)
    box.editor.press("ControlOrMeta+a")
    page.keyboard.type("if True:\nstill_lifes = 'BC'\n")
    page.keyboard.press("Tab")
    typed = "if True:\n    still_lifes = 'BC'\n        "
    assert box.text == typed
    page.keyboard.press("Shift+Enter")
    assert "Right." in box.outputs()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Check"

    later = visit(lesson(2), host, storage_state=page.context.storage_state())
    total = len(exercises(notebook(1)))
    assert progress(later, 1).inner_text() == f"1/{total}"
    progress(later, 1).click()
    box = Box(later, 1)
    box.root.get_by_text("✓ Done").wait_for()
    assert box.text == typed

    other_tab = later.context.new_page()
    other_tab.goto(later.url)
    Box(other_tab, 1).write("still_lifes = 'changed'")
    box.root.get_by_text("changed").wait_for()
    assert progress(later, 1).inner_text() == f"0/{total}"
    later.on("dialog", lambda dialog: dialog.accept())
    box.button("Start again").click()
    later.reload()
    box.editor.wait_for()
    assert box.text == exercises(notebook(1))[1].answer


def test_a_browser_that_keeps_nothing_says_so(visit, host):
    page = visit(lesson(1), host)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    Box(page, 0).write("step = 1")
    assert Box(page, 0).root.get_by_text("does not let the page keep your answer").is_visible()


def test_from_files_there_are_no_editors_and_the_page_says_how_to_serve_it(visit):
    page = visit(lesson(1))
    assert not page.locator(".aoc-exercise").count()
    assert page.locator(".tag_answer").first.is_visible()
    assert "python -m http.server" in page.locator(".aoc-notice-bar").inner_text()
    assert "You can write" not in page.locator(".aoc-notice-bar").inner_text()


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("link", name="download the notebook").click()
    download.value.save_as(path)
    return path


def verdicts_in(path):
    outputs = [out for cell in cells_of(path) if "check" in tags(cell) for out in cell.outputs]
    return [output.data["text/plain"].split()[0] for output in outputs]


def test_the_download_carries_the_answers_and_changes_nothing_else(visit, host, tmp_path):
    page, stored = visit(lesson(3), host), notebook(3)
    answers = [exercises(stored)[0].solution, 'def can_end_on(d, s):\n    return True  # "é" \\ 🙂']
    for number, answer in enumerate(answers):
        Box(page, number).write(answer)
    path = downloaded(page, tmp_path / stored.name)
    nbformat.validate(nbformat.read(path, 4))
    pairs = list(zip(cells_of(path), cells_of(stored), strict=True))
    assert [new.source for new, old in pairs if new.source != old.source] == answers
    assert all((new.id, new.metadata) == (old.id, old.metadata) for new, old in pairs)

    page.get_by_label("with your answers").uncheck()
    assert downloaded(page, path).read_bytes() == stored.read_bytes()


def test_the_download_is_marked(visit, host, tmp_path):
    page, stored = visit(lesson(3), host), notebook(3)
    first, second, *_ = exercises(stored)
    Box(page, 0).write(first.solution)
    Box(page, 1).write(wrong_answers(stored)[second.name][0])
    course = tmp_path / "course"
    command = [sys.executable, "-m", "aoc_life"]
    subprocess.run([*command, "course", course], check=True)
    downloaded(page, course / "submitted" / "student" / stored.stem / stored.name)
    subprocess.run([*command, "mark", course, stored.stem], check=True)
    _, marks = csv.reader((course / "marks" / f"{stored.stem}.csv").read_text("utf-8").splitlines())
    _, *points, total, notes = marks
    assert [float(each) for each in points] == [1] + [0] * (len(points) - 1)
    assert (float(total), notes) == (1, "")
