"""Runs in Pyodide, where it lets the package judge an answer without Numba, threads or matplotlib.

All that differs from a notebook is in this folder. `checking` is the way in.
"""


class NeedsNotebook(BaseException):
    """The code asked for what the browser lacks. No judge may take that for a wrong answer."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} needs the notebook, and cannot run on this page.")
