import ipywidgets as widgets
import pytest
from controls import (
    board,
    click,
    control,
    errors,
    panels,
    parts,
    paste,
    play_of,
    press,
    put,
    tick,
    upload,
    words,
)
from support import DATA, cell_set

from aoc_life import arrowslit, garden, life, views

GLIDER = ".#.\n..#\n###"
EXAMPLE = (DATA / "garden" / "example.txt").read_text()
SHOTS = (DATA / "arrowslit" / "shots.txt").read_text()


def coloured(viewer, name, index=0):
    shown = board(viewer, index)
    rows, columns = (shown.cells == list(shown.colours).index(name)).nonzero()
    return set(zip(rows + shown.window.top, columns + shown.window.left, strict=True))


def test_the_generation_slider_shows_the_references_cells():
    pattern = life.read(DATA / "life" / "r_pentomino.rle")
    player, alive = views.life.Player(pattern, 60), cell_set(pattern)
    put(player, "Zoom out", True)
    for generation in range(61):
        put(player, "Generation", generation)
        assert coloured(player, "alive") == alive
        alive = life.reference.step(alive)


def test_play_stops_at_the_end_and_starts_again_from_the_beginning():
    player = views.life.Player(life.parse(GLIDER), 3)
    play, slider = play_of(player), control(player, "Generation")
    assert not play.playing
    play.playing = True
    for value in (1, 5, 6):  # ticks get skipped
        play.value = value
    assert (slider.value, play.playing) == (3, False)
    play.playing = True
    assert slider.value == 0


def test_the_stop_button_rewinds_every_time():
    player = views.life.Player(life.parse(GLIDER))
    for generation in (7, 9):
        put(player, "Generation", generation)
        play_of(player).value = play_of(player).min
        assert control(player, "Generation").value == 0


def test_play_stops_when_the_last_view_goes():
    player = views.life.Player(life.parse(GLIDER))
    player._view_count, play_of(player).playing = 2, True
    player._view_count = 1
    assert play_of(player).playing
    player._view_count = 0
    assert not play_of(player).playing


def test_a_fault_in_a_callback_pauses_and_shows(monkeypatch):
    player = views.life.Player(life.parse(GLIDER))
    play_of(player).playing = True
    monkeypatch.setattr(life.Pattern, "advance", lambda *_: 1 / 0)
    tick(player)
    assert "ZeroDivisionError" in errors(player)
    assert not play_of(player).playing


def test_drawing_erasing_and_saving(saved):
    pad = views.life.Sketchpad()
    click(pad, 2.5 / 32, 1.5 / 24)
    click(pad, 4.5 / 32, 1.5 / 24, dragging=True)
    assert cell_set(pad.pattern) == {(1, 2), (1, 3), (1, 4)}
    assert "period 2" in words(pad)
    press(pad, "Save RLE")
    click(pad, 3.99 / 32, 1.01 / 24)
    press(pad, "Save RLE")
    assert life.read(saved / "drawing.rle").population == 3
    assert cell_set(life.read(saved / "drawing-2.rle")) == {(1, 2), (1, 4)}
    put(pad, "Rule", "B9")
    assert "B9" in errors(pad)
    assert pad.pattern.population == 2


@pytest.mark.parametrize(
    ("viewer", "good", "result"),
    [
        (views.life.Opener, "#C <b>bold</b>\nx = 2, y = 2\n2o$2o!", "4 alive. <b>bold</b>"),
        (lambda: views.garden.Solver("S"), EXAMPLE, "Part two: 470149643712804"),
        (lambda: views.arrowslit.Opener(SHOTS.split("CRASHING:")[1]), SHOTS, "passes"),
    ],
    ids=["life", "garden", "arrowslit"],
)
def test_bad_input_is_named_beside_its_box_and_nothing_is_lost(viewer, good, result):
    viewer = viewer()
    before = panels(viewer)
    paste(viewer, "#.\n.<q>")
    assert "line" in errors(viewer)
    assert "aoc-error" in viewer.children[2].value
    upload(viewer, "<i>page.txt", b"Puzzle inputs differ by user.  Please log in to get yours.")
    assert "<i>page.txt: this is a web page" in errors(viewer)
    assert (parts(viewer, widgets.Textarea)[0].value, panels(viewer)) == ("#.\n.<q>", before)
    upload(viewer, "mine.txt", good.encode("utf-16"))
    assert not errors(viewer)
    assert result in words(viewer)


def test_a_shot_is_coloured_by_part_and_its_crash_is_marked():
    player = views.arrowslit.Player(arrowslit.build(lane=6), at=27)
    assert len(coloured(player, "glider")) == 5
    assert coloured(player, "wall") == cell_set(player.shot.wall)
    assert not board(player).outlines
    put(player, "Generation", 28)
    alone = cell_set(player.shot.glider.advance(27))
    stray = life.reference.step(alone | cell_set(player.shot.wall)) - life.reference.step(alone)
    assert coloured(player, "wreckage") == stray - cell_set(player.shot.wall)
    assert board(player).outlines


def test_the_view_follows_a_glider_down_a_tall_grid():
    player = views.arrowslit.Player(arrowslit.build(height=1000))
    for generation in (0, 2000, 4000):
        put(player, "Generation", generation)
        assert len(coloured(player, "glider")) == 5
        assert board(player).window.height <= 40


def test_the_builder_and_the_atlas_follow_the_rule():
    builder = views.arrowslit.Builder()
    put(builder, "Lane", 6)
    assert "crashes" in words(builder)
    put(builder, "Gap", 12)
    assert "passes" in words(builder)
    atlas = views.arrowslit.Atlas()
    assert coloured(atlas, "passes") == {(g, lane) for g in range(19) for lane in range(5, g - 5)}
    click(atlas, 9.5 / 21, 7.5 / 17)
    assert "Gap 11, lane 6: the glider crashes" in words(atlas)
    assert play_of(atlas).playing


@pytest.mark.parametrize("text", [EXAMPLE, "S#\n#."])
def test_the_step_slider_shows_where_the_reference_walks(text):
    plots = garden.parse(text)
    walker, tiling = views.garden.Walker(plots, 20), views.garden.Tiling(plots, 20)
    inside = set(zip(*(~plots.rocks).nonzero(), strict=True))
    for steps in range(21):
        put(walker, "Steps", steps)
        put(tiling, "Steps", steps)
        alone = garden.reference.walk(inside.__contains__, plots.start, steps)
        assert coloured(walker, "can be here") == alone
        tiled = garden.reference.walk(plots.is_plot, plots.start, steps)
        from_start = {(row - plots.start[0], column - plots.start[1]) for row, column in tiled}
        assert coloured(tiling, "can be here") == from_start


def test_part_one_stands_when_part_two_is_mistyped():
    solver = views.garden.Solver(EXAMPLE)
    put(solver, "Steps for part two", "lots")
    assert "Part one: 42" in words(solver)
    assert "'lots' is not a whole number" in errors(solver)
    put(solver, "Steps for part two", "5 000")
    assert "Part two: 16733044" in words(solver)


def test_clicking_rocks_in_and_out(saved):
    editor = views.garden.Editor(garden.parse("...\n.S.\n..."), 30)
    assert str(26_501_366**2) in words(editor).replace(",", "")
    click(editor, 0.9, 0.1)
    assert str(editor.plots) == "..#\n.S.\n..."
    assert str(26_501_366**2) not in words(editor).replace(",", "")
    click(editor, 0.5, 0.5)
    assert "must not be a rock" in errors(editor)
    press(editor, "Save")
    assert (saved / "garden.txt").read_text() == "..#\n.S.\n...\n"
