"""Whatever a reader makes is there when they come back, in that viewer of that lesson."""

import json
import zlib
from types import SimpleNamespace

import ipywidgets as widgets
import pytest
from controls import control, errors, parts, paste, press, words

from aoc_life import arrowslit, garden, life, views
from aoc_life.views.shell import _drafts, _history

GRID = str(arrowslit.build().astype(int).tolist())
MINE = "action_eat_up\naction_move_up"


def box(viewer):
    return parts(viewer, widgets.Textarea)[0]


def type_into(viewer, *texts):
    for text in texts:
        box(viewer).value = text


def undone(viewer):
    """The texts that Undo leads through."""
    texts = []
    while not control(viewer, "Undo").disabled:
        press(viewer, "Undo")
        texts.append(box(viewer).value)
    return texts


@pytest.fixture
def editor_in(monkeypatch, tmp_path):
    """Makes an editor as a cell of a notebook would, in JupyterLab."""

    def make(notebook, cell="a"):
        (tmp_path / notebook).touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / notebook))
        shell = SimpleNamespace(parent_header={"metadata": {"cellId": cell}})
        monkeypatch.setattr(_drafts.IPython, "get_ipython", lambda: shell)
        return views.evo.Editor("nop")

    return make


def test_a_text_belongs_to_its_cell_in_its_lesson(editor_in):
    type_into(editor_in("five.ipynb"), MINE)
    assert editor_in("six.ipynb").text == "nop"
    assert editor_in("five.ipynb", cell="b").text == "nop"
    assert editor_in("five.ipynb").text == MINE


def test_a_text_follows_a_lesson_that_is_renamed(editor_in, tmp_path):
    type_into(editor_in("five.ipynb"), MINE)
    (tmp_path / "five.ipynb").unlink()
    assert editor_in("mine.ipynb").text == MINE


@pytest.mark.parametrize(
    ("make", "text", "said"),
    [
        (views.life.Opener, "##\n##", "4 alive"),
        (lambda: views.garden.Solver("S"), "S.\n..", "Part one: 2 plots"),
        (lambda: views.arrowslit.Opener(GRID), f"{GRID}\n{GRID}", "of 2 in the pasted text"),
    ],
)
def test_pasted_text_is_there_another_day_even_if_it_does_not_open(make, text, said):
    paste(make(), text)
    again = make()
    assert (box(again).value, said in words(again)) == (text, True)
    type_into(again, "?!")
    later = make()
    assert (box(later).value, bool(errors(later))) == ("?!", True)
    press(later, "Undo")
    assert (said in words(later), errors(later)) == (True, "")


def test_typing_is_one_step_until_something_would_be_lost():
    editor = views.evo.Editor("nop")
    type_into(editor, "nop\n", "nop\nx", "nop\n", "nop\ndata_inc")  # with a slip, rubbed out
    type_into(editor, "a", "action_wait", "")  # all of it selected, twice
    assert undone(editor) == ["action_wait", "nop\ndata_inc", "nop"]


@pytest.mark.parametrize(
    ("make", "given", "suffix", "made"),
    [
        (lambda: views.evo.Editor("nop"), "nop", ".evo", MINE),
        (lambda: views.garden.Editor(garden.parse("S."), 5), "S.", ".txt", "S#"),
        (
            lambda: views.life.Sketchpad([(1, 1)]),
            "#CXRLE Pos=1,1\nx = 1, y = 1, rule = B3/S23\no!\n",
            ".rle",
            life.Pattern([(2, 3)]).to_rle(),
        ),
    ],
)
def test_the_drafts_of_version_1_1_open(saved, make, given, suffix, made):
    (saved / "drafts").mkdir(parents=True)
    old = saved / "drafts" / f"0007-{zlib.crc32(given.encode()):08x}{suffix}"
    old.write_bytes(made.encode())
    viewer = make()
    assert viewer.model.work == made
    press(viewer, "Undo")
    assert (viewer.model.work, old.read_bytes()) == (given, made.encode())


def test_any_program_of_version_1_1_is_among_the_earlier_texts(saved):
    (saved / "drafts").mkdir(parents=True)
    (saved / "drafts" / "0001-0123abcd.evo").write_bytes(MINE.encode())
    assert MINE in dict(control(views.evo.Editor(), "Earlier texts").options).values()


@pytest.mark.parametrize("spoilt", ["", "[]", '{"present": 5, "texts": ["a"]}', "\xff"])
def test_a_spoilt_file_does_not_stop_a_viewer(saved, spoilt):
    type_into(views.evo.Editor("nop"), MINE)
    [path] = (saved / "drafts").iterdir()
    path.write_bytes(spoilt.encode("latin-1"))
    assert views.evo.Editor("nop").text == "nop"


def test_a_disk_that_takes_nothing_is_told_of(saved):
    saved.write_text("a file where the folder should be")
    type_into(editor := views.evo.Editor("nop"), MINE)
    assert "kept only until the kernel stops" in words(editor, "aoc-notice")


def test_the_drafts_do_not_grow_without_end(saved, monkeypatch):
    monkeypatch.setattr(_drafts, "_MOST_FILES", 3)
    monkeypatch.setattr(_history, "_MOST_VERSIONS", 4)
    for number in range(5):
        editor = views.evo.Editor(f"# {number}")
        for value in range(10):
            editor.text = f"# {number} {value}"
    files = [json.loads(path.read_bytes()) for path in (saved / "drafts").iterdir()]
    assert [len(file["texts"]) for file in files] == [4] * 3
    again = views.evo.Editor("# 4")
    assert [again.text, *undone(again)] == [f"# 4 {value}" for value in (9, 8, 7, 6)]
    press(again, "Start over")
    assert again.text == "# 4"


def test_a_viewer_that_is_only_looked_at_writes_nothing(saved):
    views.life.Sketchpad().generation = 5
    assert not saved.exists()
