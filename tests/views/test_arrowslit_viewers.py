from controls import (
    board,
    click,
    coloured,
    control,
    errors,
    paste,
    play_of,
    put,
    tick,
    upload,
    words,
)
from support import DATA, cell_set

from aoc_life import arrowslit, life, views

SHOTS = (DATA / "arrowslit" / "shots.txt").read_text()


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
    put(player, "Generation", 29)
    assert not coloured(player, "glider")


def test_a_player_can_keep_the_verdict_back():
    player = views.arrowslit.Player(arrowslit.build(lane=6), at=27, suspense=True)
    assert words(player).startswith("Does this glider pass?")
    put(player, "Generation", 28)
    assert words(player) == "This glider crashes at generation 28."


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


def test_the_opener_names_its_grid_and_a_paste_during_play_holds():
    opener = views.arrowslit.Opener(SHOTS)
    upload(opener, "mine.txt", SHOTS.encode())
    control(opener, "Grid").index = 2
    assert words(opener) == "Grid 3 of 4 in mine.txt. This glider crashes at generation 6."
    play_of(opener).playing = True
    paste(opener, "#.\n.x")
    tick(opener)
    assert "line 2, column 2" in errors(opener)
    assert "Grid 3 of 4 in mine.txt" in words(opener)
    play_of(opener).playing = True
    tick(opener)
    paste(opener, SHOTS.split("CRASHING:")[0])
    tick(opener)
    assert control(opener, "Generation").value == 0
    assert words(opener) == "Grid 2 of 2 in the pasted text. This glider passes."


def test_the_opener_shows_the_grid_that_was_edited():
    def text(*lanes):
        grids = [arrowslit.build(lane=lane).astype(int).tolist() for lane in lanes]
        return "\n".join(map(str, grids))

    opener = views.arrowslit.Opener(text(5, 4, 3, 2))
    paste(opener, text(5, 4, 3, 6))
    assert words(opener) == "Grid 4 of 4 in the pasted text. This glider crashes at generation 28."


def test_the_opener_shows_an_edited_grid_that_has_become_like_another():
    """As in lesson 2, where the answer for grid 4 is grid 1."""
    grids = [grid.astype(int).tolist() for grid in arrowslit.parse(SHOTS)]
    opener = views.arrowslit.Opener(SHOTS)
    paste(opener, "\n".join(map(str, [*grids[:3], grids[0]])))
    assert words(opener) == "Grid 4 of 4 in the pasted text. This glider passes."


def test_each_grid_is_shot_once(monkeypatch):
    views.arrowslit.Atlas()  # the outcomes are now known
    shoot, grids = arrowslit.shoot, []
    monkeypatch.setattr(arrowslit, "shoot", lambda grid: grids.append(grid) or shoot(grid))
    views.arrowslit.Atlas()
    assert len(grids) == 1
    control(views.arrowslit.Opener(SHOTS), "Grid").index = 1
    assert len(grids) == 1 + 4


def test_an_animations_still_frame_shows_the_verdicts():
    film = views.arrowslit.animate(arrowslit.build(), arrowslit.build(lane=6))
    titles = [axes.get_title("left").split(": ")[-1] for axes in film._figure.axes]
    assert titles == ["through", "crashed at 28"]
