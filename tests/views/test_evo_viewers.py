import ipywidgets as widgets
import numpy as np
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
from PIL import Image
from support import CASES, bot, snapshot

from aoc_life import evo, views
from aoc_life.views.evo import _recording


def world_after(rounds, rules=evo.CLASSIC, seed=1):
    world = evo.World(rules, seed)
    world.run(rounds)
    return world


@pytest.fixture
def live():
    return views.evo.Live(evo.World(evo.CLASSIC, 1), rounds=80)


def test_playing_rewinding_and_resetting(live):
    put(live, "Rounds a frame", 20)
    tick(live)
    press(live, "Step")
    assert snapshot(live.world) == snapshot(world_after(120))
    put(live, "Rewind", 10)
    assert np.array_equal(board(live).cells, world_after(20).field)
    tick(live)
    assert np.array_equal(board(live).cells, world_after(140).field)
    press(live, "Reset")
    assert snapshot(live.world) == snapshot(world_after(0))
    put(live, "Rules", evo.SIGHTED)
    put(live, "Seed", 9)
    assert snapshot(live.world) == snapshot(world_after(0, evo.SIGHTED, 9))
    assert control(live, "Grass period").value == evo.SIGHTED.grass_period


def test_settings_apply_to_the_running_world_unless_impossible(live):
    put(live, "Grass period", 1)
    put(live, "Low population", 2000)
    assert "must not be above" in errors(live)
    tick(live)
    expected = world_after(80)
    expected.rules = evo.CLASSIC.replace(grass_period=1)
    expected.run(10)
    assert snapshot(live.world) == snapshot(expected)


def test_the_original_colours_with_y_upward(live, saved):
    press(live, "Picture as PNG")
    pixels = np.array(Image.open(saved / "round-80.png").convert("RGB"))[::-2, ::2]
    colours = np.array([(255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)])
    assert np.array_equal(pixels, colours[world_after(80).field])


def test_an_animal_goes_from_the_field_to_the_editor_and_back(live):
    animal = live.world.animals()[5]
    x, y = animal.position
    click(live, (x + 0.5) / 256, 1 - (y + 0.5) / 256)
    details = next(panel for panel in panels(live) if panel["title"].startswith("Animal"))
    assert details["title"] == f"Animal {animal.id} in round 80"
    assert f"energy      {animal.energy}" in details["lines"]
    press(live, "Take it to the editor")
    assert parts(live, views.evo.Editor)[0].genome == animal.genome
    press(live, "Release into the world")
    assert live.world.teams() == {"release 1": 20}
    assert live.world.animals()[-1].genome.code == animal.genome.code


def test_a_click_that_finds_no_animal_is_no_error():
    live = views.evo.Live(evo.World(evo.MEADOW.replace(batch_size=0)), rounds=5)
    click(live, 0.5, 0.5)
    assert "no animal near" in words(live, "aoc-notice")
    put(live, "Rewind", 0)
    click(live, 0.5, 0.5)
    assert "slide to the present" in words(live, "aoc-notice")


def test_everything_that_is_saved_opens(live, saved):
    for button in ("Best animal", "Run as GIF", "Run as frames", "World", "History as CSV"):
        press(live, button)
    assert evo.Genome.read(saved / "best.ani") == live.world.best().genome
    assert snapshot(evo.World.load(saved / "evo.world")) == snapshot(live.world)
    assert Image.open(saved / "run.gif").n_frames == len(list(saved.glob("frames/*.png"))) == 41
    assert len((saved / "history.csv").read_text().splitlines()) == 82


def test_a_long_recording_thins_out_evenly(monkeypatch):
    monkeypatch.setattr(_recording, "_MOST_FRAMES", 20)
    world = evo.World()
    recording = _recording.Recording(world)
    for _ in range(300):
        world.run(1)
        recording.add(world)
    rounds = [frame.census.round for frame in recording.frames]
    assert (len(rounds), rounds[0], rounds[-1]) == (20, 0, 300)
    assert np.diff(rounds).max() <= 2 * 300 / 19


def test_the_editor_follows_the_current_line():
    editor = views.evo.Editor("# count\ndata_inc\nsave_to_mem\naction_wait\naction_suicide")
    marks = []
    for _ in range(3):
        marks.append(panels(editor)[1]["marked"])
        press(editor, "One instruction")
    assert marks == [1, 2, 3]
    assert {"register 1", "memory   [1]", "energy   199"} <= set(panels(editor)[2]["lines"])
    play_of(editor).playing = True
    tick(editor)
    assert "It died: suicide" in words(editor)
    assert not play_of(editor).playing


def test_the_editor_names_mistakes_and_keeps_the_text(saved):
    editor = views.evo.Editor()
    text = parts(editor, widgets.Textarea)[0]
    paste(editor, "\n\naction_eat_rihgt", "One turn")
    assert "line 3" in errors(editor)
    assert "action_eat_right" in errors(editor)
    press(editor, "Save")
    assert (saved / "animal.evo").read_text().strip() == "action_eat_rihgt"
    paste(editor, "\njump 1 if zero\naction_wait", "Assemble")
    assert "line 2: when this branch is not taken" in words(editor)
    original = CASES / "evo" / "ani" / "seed1_dead.ani"
    upload(editor, "cut.ani", original.read_bytes()[:-1])
    assert "cut.ani" in errors(editor)
    upload(editor, original.name, original.read_bytes())
    assert editor.genome == evo.Genome.read(original)
    press(editor, "Bring back my text")
    assert text.value == "\njump 1 if zero\naction_wait"


def test_a_viewer_leaves_the_readers_world_alone():
    world = evo.World(evo.TOURNAMENT)
    world.release(bot("scout"), 5, team="<b>")
    before, live = snapshot(world), views.evo.Live(world, rounds=10)
    views.evo.animate(world, 2)
    press(live, "Reset")
    assert snapshot(world) == before == snapshot(live.world)
    assert "Alive: <b> 5" in words(live)
