"""A kernel with ipywidgets 7 behind a page that speaks version 8, as on Colab.

Colab's widget manager gives every model its own class of that name, whatever version the kernel
asks for. Here JupyterLab's manager, which has version 8, is made to do the same.
"""

import re

import pytest
from lab import Lab, shows, upload
from servers import serving
from support import COLAB, DATA, ROOT

pytestmark = pytest.mark.hosted

IGNORE_VERSIONS = """async () => {
    const extension = await _JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"].get("./index");
    const manager = extension().LabWidgetManager.prototype;
    const load = manager.loadClass;
    manager.loadClass = function (name, module, version) {
        const isBuiltIn = module.startsWith("@jupyter-widgets/");
        return load.call(this, name, module, isBuiltIn ? "*" : version);
    };
}"""
IMPORTS = "import ipywidgets; from aoc_life import evo, views; print('on', ipywidgets.__version__)"


class ColabsPage(Lab):
    def open(self, name):
        super().open(name)
        self.page.evaluate(IGNORE_VERSIONS)

    def viewer(self, name, source):
        [viewer] = self.run(name, IMPORTS, source)
        self.page.get_by_text("on 7.7.1").wait_for()
        return viewer


@pytest.fixture(scope="module")
def colabs_server(tmp_path_factory):
    options = ["--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
    with serving(tmp_path_factory.mktemp("colab"), [COLAB, "-m", "jupyterlab", *options]) as server:
        yield server


@pytest.fixture
def colab(colabs_server, browser):
    with browser.new_context(viewport={"width": 1366, "height": 1200}) as context:
        yield (opened := ColabsPage(colabs_server, context.new_page()))
        opened.shut_down_kernels()


def test_tabs_and_the_fold(colab):
    live = colab.viewer("tabs", "views.evo.Live(evo.World(), rounds=10)")
    colab.page.screenshot(path=ROOT / "screenshots" / "colab.png")
    best = live.get_by_role("button", name="Show the best")
    shows(colab, live, "Settings")
    assert not best.is_visible()
    live.get_by_text("Animal", exact=True).click()
    best.wait_for()
    live.get_by_text("Files", exact=True).click()
    best.wait_for(state="hidden")
    live.get_by_text("Write an animal, and release it").click()
    live.get_by_role("button", name="Release into the world").click()
    assert not colab.errors()


def test_play_and_pause_by_the_reader_and_by_the_kernel(colab):
    live = colab.viewer("play", "views.evo.Live(evo.World(), rounds=10)")
    button = live.locator(".widget-play button").first
    button.click()
    colab.until(lambda: re.search(r"Round \d\d\d", live.inner_text()))
    button.click()
    button.locator(".fa-play").wait_for()
    live.get_by_role("button", name="Reset").click()
    shows(colab, live, "Round 0:")

    button.click()
    colab.until(lambda: re.search(r"Round \d\d", live.inner_text()))
    live.get_by_role("button", name="Undo").click()  # at which the kernel pauses
    button.locator(".fa-play").wait_for()
    colab.settled(live)
    assert not colab.errors()


def test_uploads_and_the_same_file_again(colab):
    solver = colab.viewer("upload", "views.garden.Solver('S')")
    for file, answer in [("example", 470149643712804), ("trap", 650298514468269)] * 2:
        upload(colab, solver, DATA / "garden" / f"{file}.txt")
        shows(colab, solver, str(answer))
    assert not colab.errors()
