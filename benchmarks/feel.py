"""What a reader waits for: importing, compiling, and each move of a slider."""

import io
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets
import nbformat
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from numba.core import event

from benchmarks.timing import ROOT, report, seconds


def controls(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def slowest_move(viewer: Any) -> float:
    """In milliseconds: for the slowest control, the time within which 19 moves in 20 are done."""
    slowest = 0.0
    for control in controls(viewer):
        if isinstance(control, widgets.Play):
            values = list(range(1, 101))
        elif isinstance(control, widgets.IntSlider):
            values = np.linspace(control.min, control.max, 50).astype(int).tolist()
            values = [*values, *values[::-1]]
        else:
            continue
        times = [seconds(partial(setattr, control, "value", value), 1) for value in values]
        slowest = max(slowest, 1e3 * np.percentile(times, 95))
    return slowest


def measure(path: Path) -> None:
    """Run a notebook's cells as Jupyter would, and then move the controls of its viewers."""
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    shell, compiling, began = InteractiveShell(), [], time.perf_counter()
    timer = event.install_timer("numba:compile", compiling.append)
    with chdir(path.parent), redirect_stdout(io.StringIO()), timer:
        results = [shell.run_cell(cell) for cell in cells]
    for result in results:
        result.raise_error()
    took = time.perf_counter() - began
    report(f"{path.stem}: compiling (of {took:.0f} s in all)", sum(compiling), "s", most=15)
    for result in results:
        if isinstance(result.result, widgets.Box):
            name = type(result.result).__name__
            report(
                f"  {name}: a slider move or a frame", slowest_move(result.result), "ms", most=15
            )


def main() -> None:
    importing = partial(subprocess.run, [sys.executable, "-c", "import aoc_life"], check=True)
    report("import aoc_life, with Python's own start", seconds(importing), "s", most=1)
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        with TemporaryDirectory() as empty:
            uncompiled = os.environ | {"NUMBA_CACHE_DIR": empty, "IPYTHONDIR": empty}
            subprocess.run([sys.executable, "-m", __name__, path], check=True, env=uncompiled)


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
