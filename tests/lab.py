"""What the browser tests do in JupyterLab, in a reader's terms."""

import time

import nbformat
from support import NOTEBOOKS, ROOT

CLOSE_ALL = """() => {
    for (const tab of [...(window.jupyterapp?.shell.widgets("main") ?? [])]) tab.dispose();
}"""


class Lab:
    def __init__(self, server, page):
        self.server, self.page, self.script_errors = server, page, []
        page.on("pageerror", self.note_error)

    def note_error(self, error):
        self.script_errors.append(error)

    def close(self):
        """Leave the page with no notebook open, and the server with no kernel."""
        self.page.remove_listener("pageerror", self.note_error)
        self.page.evaluate(CLOSE_ALL)
        self.shut_down_kernels()

    def url(self, path):
        return f"{self.server.address}{path}?token={self.server.token}"

    def open(self, name):
        """Load the page afresh, on this notebook."""
        self.page.goto(self.url(f"lab/tree/notebooks/{name}") + "&reset")
        self.wait_until_idle()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run(self, name, *cells):
        """Make a notebook of these cells, run it, and return its viewers."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata = nbformat.read(NOTEBOOKS[0], 4).metadata
        nbformat.write(notebook, self.server.folder / "notebooks" / f"{name}.ipynb")
        if self.page.evaluate("'jupyterapp' in window"):
            self.command("docmanager:open", path=f"notebooks/{name}.ipynb")
            self.wait_until_idle()
        else:
            self.open(f"{name}.ipynb")
        self.run_all()
        return self.viewers()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=120_000,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        loading = self.page.get_by_text("Loading widget...")
        self.until(lambda: not self.page.locator(".jp-InputPrompt", has_text="*").count(), 300)
        self.until(lambda: self.viewers() and not loading.count())
        self.until(lambda: all(viewer.locator("img[src]").count() for viewer in self.viewers()))

    def shut_down_kernels(self):
        for session in self.page.request.get(self.url("api/sessions")).json():
            self.page.request.delete(self.url(f"api/sessions/{session['id']}"))

    def another_day(self, name):
        """Save, end the kernel, and open the notebook again."""
        self.command("docmanager:save")
        self.page.goto("about:blank")
        self.shut_down_kernels()
        self.open(name)

    def count_pictures(self):
        """Those in the notebook that have loaded and are not hidden."""
        script = "all => all.filter(image => image.naturalWidth && image.checkVisibility()).length"
        return self.page.locator(".jp-Notebook img").evaluate_all(script)

    def viewers(self):
        return self.page.locator(".aoc-viewer:not(.aoc-viewer .aoc-viewer)").all()

    def errors(self):
        """Whatever a reader would take for a failure."""
        signs = [
            ".aoc-error",
            ".jupyter-widgets-error-widget",
            "[data-mime-type='application/vnd.jupyter.stderr']",
            "[data-mime-type='application/vnd.jupyter.error']",
            ".jp-OutputArea-output:has-text('model not found')",
        ]
        on_show = self.page.locator(", ".join(f"{sign}:visible" for sign in signs))
        return on_show.all_inner_texts() + self.script_errors

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                self.page.screenshot(path=ROOT / "screenshots" / "failure.png")
                outputs = self.page.locator(".jp-OutputArea-output").all_text_contents()
                ends = [text[-60:] for text in outputs]  # hidden ones too
                raise AssertionError(f"it never happened; errors: {self.errors()}; outputs: {ends}")
            self.page.wait_for_timeout(50)

    def pictures(self, viewer):
        """Each image in a viewer, as an address that holds its data."""
        return viewer.locator("img[src]").evaluate_all("images => images.map(image => image.src)")

    def settled(self, viewer):
        """The viewer's pictures, once they have stopped changing."""
        seen = [self.pictures(viewer)]

        def is_still():
            self.page.wait_for_timeout(400)
            seen.append(self.pictures(viewer))
            return seen[-1] == seen[-2]

        self.until(is_still, 5)
        return seen[-1]

    def click_on(self, viewer, across, down):
        """Click the first picture, at these fractions of its width and height."""
        image = viewer.locator("img").first
        box = image.bounding_box()
        image.click(position={"x": across * box["width"], "y": down * box["height"]})


def shows(lab, viewer, text):
    lab.until(lambda: text in viewer.inner_text())


def upload(lab, viewer, path):
    with lab.page.expect_file_chooser() as chooser:
        viewer.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)
