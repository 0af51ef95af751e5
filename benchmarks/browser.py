"""The browser's processor time for one move of a slider, beside that of ipywidgets' own."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.timing import ROOT, report

_MOVES = 40
_PLAIN = """
import ipywidgets
slider, label = ipywidgets.IntSlider(), ipywidgets.Label()
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label])
"""
_SLIDERS = {
    "a plain slider and label": _PLAIN,
    "life.Player": "views.life.Player(life.read(data.path('life/r_pentomino.rle')), 1300, at=150)",
    "arrowslit.Player": "views.arrowslit.Player(arrowslit.build())",
    "garden.Walker": "views.garden.Walker(garden.read(data.path('garden/large.txt')), 140)",
}


def processor_seconds() -> float:
    """Of all the browser's processes."""
    started = psutil.Process().children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in started if "chrom" in each.name())


def milliseconds_a_move(page: Any, handle: Any) -> float:
    handle.scroll_into_view_if_needed()
    handle.focus()
    page.wait_for_timeout(2000)
    before = processor_seconds()
    for _ in range(_MOVES):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(150)  # so that each move is drawn, and none is merged with the next
    return 1e3 * (processor_seconds() - before) / _MOVES


def main() -> None:
    sys.path.append(str(ROOT / "tests"))
    from lab import Lab
    from playwright.sync_api import sync_playwright
    from servers import serving

    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    with (
        TemporaryDirectory() as home,
        serving(Path(home), [*command, "--LabApp.expose_app_in_browser=True"]) as server,
        sync_playwright() as playwright,
    ):
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        lab = Lab(server, browser.new_page(viewport={"width": 1366, "height": 900}))
        imports = "from aoc_life import arrowslit, data, garden, life, views"
        lab.run("sliders", imports, *_SLIDERS.values())
        for name, handle in zip(_SLIDERS, lab.page.locator(".noUi-handle").all(), strict=True):
            report(f"{name}: a move", milliseconds_a_move(lab.page, handle), "ms", most=20)
