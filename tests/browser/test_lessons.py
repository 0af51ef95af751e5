import re
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from support import CASES, DATA, NOTEBOOKS, ROOT, cell_set

from aoc_life import evo, life

pytestmark = pytest.mark.browser


def move_each_slider(lab, viewer):
    for handle in viewer.locator(".noUi-handle:visible").all():
        before = lab.settled(viewer)
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_end else "ArrowRight")
        lab.until(lambda before=before: lab.pictures(viewer) != before)


def play_and_pause(lab, viewer):
    viewer.locator(".widget-play button").nth(1).click()  # stop, which rewinds
    button, seen = viewer.locator(".widget-play button").first, lab.settled(viewer)
    button.click()
    for _ in range(3):
        lab.until(lambda seen=seen: lab.pictures(viewer) != seen)
        seen = lab.pictures(viewer)
    if button.locator(".fa-pause").count():  # a short run may have ended by itself
        button.click()
    lab.settled(viewer)
    assert button.locator(".fa-play").count()


def shows(lab, viewer, text):
    lab.until(lambda: text in viewer.inner_text())


def upload(lab, viewer, path):
    with lab.page.expect_file_chooser() as chooser:
        viewer.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def life_lesson(lab, _player, sketchpad, _gallery, opener):
    sketchpad.get_by_role("button", name="Clear").click()
    shows(lab, sketchpad, "0 alive")
    # Just inside opposite corners of two cells: one pixel further would be another cell.
    lab.click_on(sketchpad, 3.1 / 32, 2.1 / 24)
    lab.click_on(sketchpad, 31.9 / 32, 23.9 / 24)
    box = sketchpad.locator("img").first.bounding_box()
    lab.page.mouse.move(box["x"] + 10.5 * box["width"] / 32, box["y"] + box["height"] * 9.5 / 24)
    lab.page.mouse.down()
    end = box["x"] + 19.5 * box["width"] / 32, box["y"] + box["height"] * 9.5 / 24
    lab.page.mouse.move(*end, steps=30)
    lab.page.mouse.up()
    shows(lab, sketchpad, "12 alive")
    sketchpad.get_by_role("button", name="Save RLE").click()
    shows(lab, sketchpad, "Saved")
    drawn = life.read(lab.server.folder / "notebooks" / "saved" / "drawing.rle")
    assert cell_set(drawn) == {(2, 3), (23, 31), *((9, column) for column in range(10, 20))}

    opener.locator("textarea").fill("#N <img src=x>\n#C <b>$1 or $2</b>\nx = 1, y = 1\no!")
    opener.get_by_role("button", name="Use this text").click()
    shows(lab, opener, "<img src=x>, rule")
    shows(lab, opener, "<b>$1 or $2</b>")
    upload(lab, opener, DATA / "life" / "pulsar.rle")
    shows(lab, opener, "48 alive")


def arrowslit_lesson(lab, _player, _builder, atlas, opener):
    lab.click_on(atlas, 9.1 / 21, 7.9 / 17)
    shows(lab, atlas, "Gap 11, lane 6")
    shows(lab, atlas, "crashed at 28")
    upload(lab, opener, DATA / "arrowslit" / "shots.txt")
    shows(lab, opener, "This glider passes")


def garden_lesson(lab, _small, _large, solver):
    solver.locator("textarea").fill("S.\n.x")
    solver.get_by_role("button", name="Use this text").click()
    shows(lab, solver, "line 2, column 2")
    assert solver.locator("textarea").input_value() == "S.\n.x"
    (huge := lab.server.folder / "huge.txt").write_text("S" + "." * 12_000_000 + "\n.")
    upload(lab, solver, huge)
    shows(lab, solver, "huge.txt: line 2")
    upload(lab, solver, DATA / "garden" / "trap.txt")
    shows(lab, solver, "650298514468269")


def infinite_lesson(lab, _tiling, editor):
    editor.get_by_role("button", name="Clear").click()
    shows(lab, editor, f"{26_501_366**2:,}")
    lab.click_on(editor, 1.95 / 11, 0.05 / 11)
    editor.get_by_role("button", name="Save").click()
    shows(lab, editor, "Saved")
    assert (lab.server.folder / "notebooks" / "saved" / "garden.txt").read_text().index("#") == 1


def world_lesson(lab, live):
    live.get_by_role("button", name="Reset").click()
    shows(lab, live, "Round 0:")
    animal = evo.World(evo.CLASSIC, seed=1).animals()[7]
    x, y = animal.position
    lab.click_on(live, (x + 0.5) / 256, 1 - (y + 0.5) / 256)
    shows(lab, live, f"Animal {animal.id} in round 0")
    live.get_by_role("button", name="Take it to the editor").click()
    lab.until(lambda: live.locator("textarea").input_value() == animal.genome.listing())
    live.get_by_role("button", name="Release into the world").click()
    shows(lab, live, "Round 0: 170 animals")


def workshop_lesson(lab, editor, *_):
    editor.locator("textarea").fill("data_dec\naction_wait")
    editor.get_by_role("button", name="One instruction").click()
    shows(lab, editor, "register 255")
    upload(lab, editor, CASES / "evo" / "ani" / "tiny.ani")
    listing = evo.Genome.read(CASES / "evo" / "ani" / "tiny.ani").listing()
    lab.until(lambda: editor.locator("textarea").input_value() == listing)


PARTICULARS = {
    "01": life_lesson,
    "02": arrowslit_lesson,
    "03": garden_lesson,
    "04": infinite_lesson,
    "05": world_lesson,
    "06": workshop_lesson,
}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson(lab, path):
    cells = nbformat.read(path, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    stored = sum("image/png" in output for output in outputs)
    stored += sum(len(cell.get("attachments", {})) for cell in cells)
    lab.open(path.name)
    images = lab.page.locator(".jp-Notebook img")
    lab.until(
        lambda: images.evaluate_all("all => all.filter(i => i.naturalWidth).length") == stored
    )
    assert not lab.errors()

    lab.run_all()
    viewers = lab.viewers()
    assert viewers
    for number, viewer in enumerate(viewers):
        viewer.screenshot(path=ROOT / "screenshots" / f"{path.stem}-{number}.png")
        move_each_slider(lab, viewer)
        play_and_pause(lab, viewer)
    if particulars := PARTICULARS.get(path.name[:2]):
        particulars(lab, *viewers)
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
