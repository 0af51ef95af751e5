"""What nbval cannot see: the controls, the solutions, and how the notebooks are stored."""

import re
import shutil
import sys

import ipywidgets as widgets
import nbformat
import pytest
from controls import use_every_control
from IPython.core.interactiveshell import InteractiveShell
from support import DATA, NOTEBOOKS

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def solutions(path):
    prose = "\n".join(cell.source for cell in cells_of(path, "markdown"))
    folded = re.findall("<details>(.*?)</details>", prose, re.DOTALL)
    return [re.search("```python\n(.*?)```", solution, re.DOTALL)[1] for solution in folded]


def test_the_start_page_links_to_all_seven_lessons():
    start = "".join(cell.source for cell in cells_of(NOTEBOOKS[0], "markdown"))
    assert re.findall(r"\((0\w+\.ipynb)\)", start) == [path.name for path in NOTEBOOKS[1:]]
    assert [len(solutions(path)) in (3, 4, 5) for path in NOTEBOOKS[1:]] == [True] * 7


@each_notebook
def test_stored_to_be_read_before_it_is_run(path):
    code = cells_of(path, "code")
    outputs = [output for cell in code for output in cell.outputs]
    assert path.stat().st_size < 1_500_000
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]
    assert any("image/png" in output.get("data", {}) for output in outputs)


@each_notebook
def test_every_control_and_solution_works(path, tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell = InteractiveShell()

    def run(source):
        result = shell.run_cell(source)
        result.raise_error()
        return result.result

    results = [run(cell.source) for cell in cells_of(path, "code")]
    for solution in solutions(path):
        run(solution)
    viewers = [result for result in results if isinstance(result, widgets.Box)]
    assert viewers
    for viewer in viewers:
        use_every_control(viewer)
