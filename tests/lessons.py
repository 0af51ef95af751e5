"""Read a lesson's exercises, and run its cells as a kernel would."""

import ast
import inspect
import runpy
import symtable
import sys
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import cache
from re import DOTALL, findall

import matplotlib.pyplot as plt
import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget, interactive
from matplotlib.backends.backend_agg import FigureCanvasAgg
from support import ROOT
from traitlets.config import Config

from aoc_life import evo

PARTS = ["question", "answer", "check", "hint", "solution"]


def tags(cell):
    return set(cell.metadata.get("tags", []))


def cells_of(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


@dataclass
class Exercise:
    answer: str
    check: str
    solutions: list[str]  # first with loops, and then perhaps shorter

    @property
    def solution(self):
        return self.solutions[0]

    @property
    def name(self):
        """The name given to `check.exercise`, or else the whole call, with single quotes."""
        call = ast.parse(self.check).body[-1].value
        return call.args[0].value if call.func.attr == "exercise" else ast.unparse(call)


def exercises(path):
    cells, found = cells_of(path), []
    for index, cell in enumerate(cells):
        if "question" in tags(cell):
            answer, check, folded = (
                next(later.source for later in cells[index:] if part in tags(later))
                for part in ("answer", "check", "solution")
            )
            found.append(Exercise(answer, check, findall("```python\n(.*?)```", folded, DOTALL)))
    return found


@cache
def _written_for(path, folder):
    file = ROOT / "tests" / folder / f"lesson{path.name[:2]}.py"
    return runpy.run_path(file) if file.exists() else {}


def wrong_answers(path):
    return _written_for(path, "wrong_answers")["WRONG"]


def other_right_answers(path):
    return _written_for(path, "wrong_answers").get("RIGHT", {})


def claims(path):
    """The functions named `claim_…` in tests/claims. Each takes the lesson after Run All."""
    written = _written_for(path, "claims")
    return [function for name, function in written.items() if name.startswith("claim_")]


def global_names(source):
    """The notebook's variables that some code sets, those that it imports, and those it reads."""
    top = symtable.symtable(source, "cell", "exec")
    assigned = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned()}
    imported = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_imported()}
    # Python 3.12 lists a comprehension's own variables with those of the code around it.
    loops = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.comprehension)]
    names = (node for loop in loops for node in ast.walk(loop.target))
    own = {node.id for node in names if isinstance(node, ast.Name)}
    read, scopes = set(), [top]
    for scope in scopes:
        scopes += scope.get_children()
        used = (symbol for symbol in scope.get_symbols() if symbol.is_referenced())
        read |= {symbol.get_name() for symbol in used if symbol.is_global()}
    return assigned - own, imported, read - own


class Experiments:
    """The rows of a lesson's sweeps, which are nearly all of its running time.

    When a cell is run again, its sweeps repeat only their first seed. That must give the rows that
    it gave before, and the other seeds' rows are taken as they were.
    """

    def __init__(self):
        self.rows = {}  # for each cell's source, those of each of its sweeps

    @contextmanager
    def of(self, source):
        """Run the cell with this `source` inside this context."""
        is_again = source in self.rows
        known = self.rows.setdefault(source, [])
        earlier = iter(list(known))

        def watched(sweep):
            def run(*arguments, **options):
                if not is_again:
                    known.append(sweep(*arguments, **options))
                    return list(map(dict, known[-1]))  # copies, since a lesson may add columns
                call = inspect.signature(sweep).bind(*arguments, **options)
                seed, *_ = call.arguments["seeds"]
                call.arguments["seeds"] = [seed]
                rows = next(earlier)
                assert sweep(*call.args, **call.kwargs) == [r for r in rows if r["seed"] == seed]
                return list(map(dict, rows))

            return run

        with pytest.MonkeyPatch.context() as patch:
            for name in ("sweep", "replicates"):
                patch.setattr(evo, name, watched(getattr(evo, name)))
            yield


@contextmanager
def kernel(folder):
    """A function that runs a cell in this folder, and returns its value.

    Only a value that is to be `shown` is displayed, since nbval has displayed the lesson's own.
    It gathers the `figures` that pyplot has shown, and the `sliders` that `interact` has made.
    """
    with pytest.MonkeyPatch.context() as patch, chdir(folder):
        patch.setenv("IPYTHONDIR", str(folder.parent / "ipython"))
        patch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
        no_history = Config(HistoryManager={"enabled": False})
        shell, errors = InteractiveShell.instance(config=no_history), []
        # An error in a value's display is only printed, and does not fail its cell.
        shell.showtraceback = lambda *_, **__: errors.append(sys.exc_info()[1])
        formatted = shell.display_formatter.format

        def show():
            for number in plt.get_fignums():
                figure = plt.figure(number)
                plt.close(figure)
                FigureCanvasAgg(figure).draw()
                run.figures.append(figure)

        def update(slider, *change, original=interactive.update):
            if slider not in run.sliders:
                run.sliders.append(slider)
            original(slider, *change)
            show()
            if errors:
                raise errors[0]

        def run(source, shown=False):
            errors.clear()
            shell.display_formatter.format = formatted if shown else lambda *_, **__: ({}, {})
            result = shell.run_cell(source, store_history=True)
            show()
            result.raise_error()
            if errors:
                raise errors[0]
            return result.result

        run.figures, run.sliders = [], []
        plt.switch_backend("agg")
        patch.setattr(plt, "show", show)
        patch.setattr(interactive, "update", update)
        try:
            yield run
        finally:
            Widget.close_all()
            shell.reset(new_session=False)
            InteractiveShell.clear_instance()
