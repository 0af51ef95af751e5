"""Settings for every test, the notebooks included."""

import gc
import os
from collections.abc import Iterator
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings
from ipywidgets import Widget

# Progress bars and the compile notice depend on timing, which nbval must not compare.
os.environ["AOC_LIFE_QUIET"] = "1"
# The tests start Python hundreds of times, and NumPy's idle threads would spin at each start.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

collect_ignore = ["aoc_life/classroom/marking.py"]  # which needs nbgrader, and has no examples

matplotlib.use("agg")  # or on a desktop the manual's examples would open windows, and wait

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config: pytest.Config) -> None:
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")


def pytest_collection_finish() -> None:
    gc.freeze()  # what has been imported stays, so no collection need look through it again


@pytest.fixture(autouse=True, scope="module")
def _widgets_closed() -> Iterator[None]:
    """A widget lives until it is closed, and so does all that its viewer holds."""
    yield
    Widget.close_all()
