"""Run an answer and its check, as the two cells of the notebook would run."""

import ast
import io
import json
import linecache
import os
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from website.in_browser import NeedsNotebook, drawing, stand_ins, watchdog
from website.in_browser.names import needed_for, statements_of

with stand_ins.importing_the_package():
    import aoc_life.views.verdicts  # noqa: F401
    from aoc_life import check
    from website.in_browser import stepping

_SECONDS_FOR_AN_ANSWER = 5
_SECONDS_FOR_A_CHECK = 40
_MOST_PRINTED = 20_000  # characters
_MOST_SHOWN = 50
_ANSWER, _CHECK = "<your answer>", "<the check>"

Output = dict[str, Any]  # static/outputs.js draws each kind


class _Outputs(io.TextIOBase):
    """What the code has printed and displayed, in order."""

    def __init__(self) -> None:
        self.shown: list[Output] = []
        self.is_cut_short = False
        self._room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if kept := text[: self._room]:
            if not self.shown or "text" not in self.shown[-1]:
                self.shown.append({"text": ""})
            self.shown[-1]["text"] += kept
        self._room -= len(kept)
        self.is_cut_short |= kept != text
        return len(text)

    def display(self, *values: object) -> None:
        for value in values:
            if len(self.shown) >= _MOST_SHOWN:
                self.is_cut_short = True
            elif isinstance(value, check.Verdict):
                self.shown.append(_verdict(value))
            elif isinstance(value, drawing.Panels):
                self.shown.append({"picture": value.for_page()})
            else:
                self.write(f"{value!r}\n")


def _verdict(verdict: check.Verdict) -> Output:
    shown: Output = {
        "status": verdict.status,
        "heading": repr(replace(verdict, message="", detail="")),
        "message": verdict.message,
        "detail": verdict.detail,
    }
    if verdict.picture:
        try:
            shown["picture"] = verdict.picture().for_page()
        except NeedsNotebook:
            shown["note"] = "In the notebook, a picture goes with this."
    return {"verdict": shown}


def _run(nodes: Sequence[ast.stmt], file: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module(list(nodes), []), file, "exec"), names)


def _value_of_cell(source: str, file: str, names: dict[str, Any]) -> object:
    """Run a cell, and give the value of its last line, if that is an expression."""
    nodes = ast.parse(source, file).body
    if not (nodes and isinstance(last := nodes[-1], ast.Expr)):
        return _run(nodes, file, names)
    _run(nodes[:-1], file, names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names)


def _explained(error: BaseException, files: Sequence[str]) -> str:
    """A traceback through these files only."""
    report = traceback.TracebackException.from_exception(error)
    frames = traceback.StackSummary.from_list([f for f in report.stack if f.filename in files])
    cause = "".join(report.format_exception_only())
    if isinstance(error, watchdog.Overrun):
        cause = f"Your code {error}, and was stopped. Does a loop never end?"
    return "".join([*frames.format(), cause]).rstrip()


def _refuse_input(*_: object) -> None:
    raise NeedsNotebook("input()")


def _checked(above: dict[str, str], answer: str, check_cell: str) -> list[Output]:
    cells = above | {_ANSWER: answer, _CHECK: check_cell}
    for file, source in cells.items():  # tracebacks quote them, and `is_blank` reads them
        linecache.cache[file] = (len(source), None, f"{source}\n".splitlines(keepends=True), file)
    outputs = _Outputs()
    names = {"__name__": "__main__", "display": outputs.display, "input": _refuse_input}

    def set_up() -> None:
        earlier = [each for file, source in above.items() for each in statements_of(source, file)]
        code = statements_of(answer, _ANSWER) + statements_of(check_cell, _CHECK)
        with redirect_stdout(_Outputs()):
            for statement in needed_for(code, earlier):
                _run([statement.node], statement.file, names)

    def run_answer() -> None:
        value = _value_of_cell(answer, _ANSWER, names)
        if value is not None:
            outputs.display(value)

    def run_check() -> None:
        verdict = _value_of_cell(check_cell, _CHECK, names)
        if isinstance(verdict, check.Verdict):
            ending.append(_verdict(verdict))

    ending: list[Output] = []
    stages = [
        (set_up, _SECONDS_FOR_AN_ANSWER),
        (run_answer, _SECONDS_FOR_AN_ANSWER),
        (run_check, _SECONDS_FOR_A_CHECK),
    ]
    with redirect_stdout(outputs), redirect_stderr(outputs):
        try:
            for work, seconds in stages:
                _, error = watchdog.watched(work, seconds)
                if error:
                    ending.append({"error": _explained(error, list(cells))})
                    break
        except NeedsNotebook as lack:
            ending.append({"lack": str(lack)})
    if outputs.is_cut_short:
        outputs.shown.append({"note": "The rest of the output is left out."})
    return outputs.shown + ending


def answer_request(request: str) -> str:
    """From JSON to JSON: the cells `above` by name, an `answer` and a `check`, to their outputs.

    Each request starts with no variables, so that none depends on what was tried before it.
    """
    stepping.start_afresh()
    cells = json.loads(request)
    return json.dumps(_checked(cells["above"], cells["answer"], cells["check"]))


def start(memory: Callable[[], int], say_alive: Callable[[], object]) -> None:
    """Get ready for requests. The arguments are the watchdog's."""
    os.environ["AOC_LIFE_QUIET"] = "1"
    # Compiled kernels let integers wrap round, and say nothing.
    warnings.filterwarnings("ignore", category=RuntimeWarning, module="aoc_life")
    stepping.install()
    drawing.install()
    watchdog.start(memory, say_alive)
