"""Still pictures, and a reader's slips in Evo, as a notebook shows them."""

import pytest
from support import ROOT

pytestmark = pytest.mark.browser

CELLS = [
    "from aoc_life import data, evo, garden, life, views\n"
    "plots = garden.read(data.path('garden/example.txt'))\n"
    "small = evo.SIGHTED.replace(width=16, height=16)\n"
    "views.garden.Walker(plots)",
    "life.parse('.#.\\n..#\\n###')",
    "plots",
    "evo.World(small)",
    "evo.Genome.read(data.path('evo/scout.evo'))",
    "views.garden.corners(plots)",
    "views.bars('Work', {'sets': 140, 'search': 9}, 'plots')",
    "rows = evo.replicates(small, [1, 2], 5, measure=lambda world: {'n': world.populaton})\n"
    "views.evo.bands(rows, 'round', 'n')",
    "class Mine(evo.reference.World):\n"
    "    def eats(self, animal, target):\n"
    "        pass\n"
    "    def begin_round(self):\n"
    "        super().begin_round()\n"
    "Mine(small).run(1)",
]
OVERFLOW = "all => Math.max(...all.map(output => output.scrollWidth - output.clientWidth))"


def test_values_figures_and_slips_show_in_a_narrow_window(lab):
    lab.page.set_viewport_size({"width": 620, "height": 5000})
    lab.run("figures", *CELLS)
    outputs = lab.page.locator(".jp-Notebook .jp-Cell .jp-OutputArea").all()
    for number in (1, 2, 3, 5, 6, 7):
        assert outputs[number].locator("img").count() == 1
        assert outputs[number].locator(".jp-OutputArea-output").evaluate_all(OVERFLOW) <= 0
    assert "see_grass_left" in outputs[4].inner_text()
    assert "2 of 2 runs failed" in outputs[7].inner_text()
    warning, error = outputs[8].inner_text().strip().split("InputError: ")
    assert "did you mean eat?" in warning
    assert error.startswith("Mine.begin_round returned nothing")
    assert len(outputs[8].inner_text()) < 400
    lab.page.screenshot(path=ROOT / "screenshots" / "figures.png")
