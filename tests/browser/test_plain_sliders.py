"""A lesson's own `interact` sliders, with a real notebook's matplotlib."""

import pytest
from lab import shows
from lessons import cells_of
from support import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser


def test_a_plain_slider_draws_and_is_linked_to_a_viewer(lab):
    sources = {cell.id: cell.source for cell in cells_of(NOTEBOOKS[10])}
    needed = ("10-cover", "10-start", "10-slider", "10-link")
    [player] = lab.run("plain", *map(sources.get, needed))
    plain = lab.page.locator(".widget-interact")
    lab.until(lambda: len(lab.pictures(plain)) == 1)
    for moved, generation in ((plain, 101), (player, 102)):
        before = lab.settled(plain)
        moved.locator(".noUi-handle").press("ArrowRight")
        shows(lab, player, f"Generation {generation}")
        lab.until(lambda before=before: lab.pictures(plain) not in ([], before))
        assert plain.locator(".widget-readout").inner_text() == str(generation)
    lab.page.screenshot(path=ROOT / "screenshots" / "plain.png")
    assert not lab.errors()
