import re
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from lab import shows
from lessons import exercises, tags, wrong_answers
from support import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser


def move_each_slider(lab, viewer):
    for handle in viewer.locator(".noUi-handle:visible").all():
        before = lab.settled(viewer)
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_end else "ArrowRight")
        lab.until(lambda before=before: lab.pictures(viewer) != before)


def has_played_to_the_end(viewer):
    """Rewind is no sign of that: it is at its end from the start."""
    script = "all => all.some(handle => handle.ariaValueNow == handle.ariaValueMax)"
    return viewer.get_by_role("slider", name=re.compile("Generation|Steps")).evaluate_all(script)


def play_and_pause(lab, viewer):
    viewer.locator(".widget-play button").nth(1).click()  # stop, which rewinds
    button, seen = viewer.locator(".widget-play button").first, lab.settled(viewer)
    button.click()
    for _ in range(3):
        lab.until(lambda seen=seen: lab.pictures(viewer) != seen or has_played_to_the_end(viewer))
        seen = lab.pictures(viewer)
    # In one step, since a short run may end by itself at any moment.
    button.evaluate("button => button.querySelector('.fa-pause') && button.click()")
    lab.settled(viewer)
    assert button.locator(".fa-play").count()


def get_each_exercise_wrong_and_then_right(lab, path, cells):
    places = [index for index, cell in enumerate(cells) if "answer" in tags(cell)]
    for place, exercise in zip(places, exercises(path), strict=True):
        check = lab.answer(place, wrong_answers(path)[exercise.name][0])
        shows(lab, check, "Wrong.")
        check.screenshot(path=ROOT / "screenshots" / f"{path.stem}-wrong-{place}.png")
        shows(lab, lab.answer(place, exercise.solution), "Right.")


def pictures_in(output):
    """Those that show without a click."""
    if "text/html" in output:
        return re.sub("<details>.*?</details>", "", output["text/html"], flags=re.S).count("<img")
    return int("image/png" in output)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson(lab, path):
    cells = nbformat.read(path, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    stored = sum(map(pictures_in, outputs))
    stored += sum(cell.source.count("](data:image/png") for cell in cells)
    lab.open(path.name)
    lab.until(lambda: lab.count_pictures() == stored)
    assert not lab.errors()

    lab.run_all()
    viewers = lab.viewers()
    assert viewers
    for number, viewer in enumerate(viewers):
        viewer.screenshot(path=ROOT / "screenshots" / f"{path.stem}-{number}.png")
        move_each_slider(lab, viewer)
        play_and_pause(lab, viewer)
    get_each_exercise_wrong_and_then_right(lab, path, cells)
    assert not lab.errors()

    # Come back another day. A figure's columns are then pictures of their own.
    lab.command("docmanager:save")
    lab.page.goto("about:blank")
    lab.shut_down_kernels()
    lab.open(path.name)
    lab.until(lambda: lab.page.locator(".aoc-still:visible").count() == len(viewers))
    lab.until(lambda: lab.count_pictures() >= stored)
    assert not lab.errors()


@pytest.mark.parametrize("leave", ["run again", "close the notebook", "close the page"])
def test_nothing_goes_on_running(lab, leave):
    """The notebook notes each frame in a file, which can be read when the page is gone."""
    name = leave.replace(" ", "_")
    source = f"""
from aoc_life import evo, views
live = views.evo.Live(evo.World())
live._play.observe(lambda _: open("{name}.log", "a").write("."), "value")
live
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata = nbformat.read(NOTEBOOKS[0], 4).metadata
    folder = lab.server.folder / "notebooks"
    nbformat.write(notebook, folder / f"{name}.ipynb")
    (log := folder / f"{name}.log").touch()
    lab.open(f"{name}.ipynb")
    lab.run_all()
    lab.page.locator(".widget-play button").first.click()
    lab.until(lambda: log.stat().st_size > 5)

    if leave == "run again":
        lab.run_all()
    elif leave == "close the notebook":
        lab.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    else:
        lab.page.goto("about:blank")
    lab.page.wait_for_timeout(1500)
    frames = log.stat().st_size
    lab.page.wait_for_timeout(1500)
    assert log.stat().st_size == frames


def test_the_lab_opens_on_the_start_page_and_keeps_its_token(lab):
    assert re.match(r"http://(localhost|127\.0\.0\.1):", lab.server.address)
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{lab.server.address}api/contents")
    lab.page.goto(lab.url(""))
    lab.page.get_by_role("link", name="2. Arrowslits").click()
    lab.page.get_by_role("heading", name="What is a crash?").wait_for()
    lab.wait_until_idle()
    assert not lab.page.get_by_text("Jupyter news").count()
