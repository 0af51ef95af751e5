"""Read and write notebooks, and derive what a stored lesson holds beyond its author's cells."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from aoc_life._errors import InputError
from aoc_life._files import parse_file

Notebook = Any  # nbformat's dicts, whose keys are also attributes
Cell = Any

STAMP = "aoc_life_given"  # in a cell's metadata: its fingerprint when it was handed out
LINK_TO_A_FILE = re.compile(r"(?<!!)\[([^\]]+)\]\([\w./-]+\.(?:ipynb|md)(?:#[\w-]*)?\)")

# Jupyter shows no style sheet in Markdown, and nbconvert passes it on. On paper the results are
# unfolded, though not the hints and solutions. A slide that is too long for the screen scrolls.
_STYLE = (
    "\n\n<style>@media print { .jp-Cell:not(.celltag_hint, .celltag_solution)"
    " details::details-content { content-visibility: visible } }"
    " @media screen { .reveal section section { max-height: 100%; overflow-y: auto } }</style>"
)
_ANY_STYLE = re.compile(r"\s*<style>@media print.*?</style>")


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file, which may break nbformat's schema in ways that do no harm."""
    return parse_file(path, _parse)


def _parse(data: bytes) -> Notebook:
    from nbformat.v4 import to_notebook  # slow to import, and most commands do without

    try:
        notebook = to_notebook(json.loads(data))  # type: ignore[no-untyped-call]
        for cell in notebook.cells:
            if cell.cell_type not in ("code", "markdown", "raw"):
                raise TypeError
            cell.source = cell.source.encode(errors="replace").decode()
            tags_of(cell)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("{"):
            raise InputError(
                f"the notebook is cut short or damaged, at line {error.lineno}"
            ) from None
        raise InputError("this is not a notebook" if data else "the file is empty") from None
    except UnicodeDecodeError:
        raise InputError("this is not a notebook, or it was not saved as UTF-8") from None
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise InputError("this is not a notebook, or its cells are damaged") from None
    return notebook


def as_file(notebook: Notebook) -> bytes:
    """The notebook, laid out as Jupyter writes one."""
    from nbformat.v4 import writes

    return f"{writes(notebook)}\n".encode(errors="replace")


def tags_of(cell: Cell) -> set[str]:
    """The cell's tags, which say what part it plays in an exercise."""
    return set(cell.metadata.get("tags", []))


def fingerprint(cell: Cell) -> str:
    """A short name for what a cell says, which is the same in a lesson and in its assignment."""
    text = LINK_TO_A_FILE.sub(r"\1", _ANY_STYLE.sub("", cell.source))
    lines = [line.rstrip() for line in text.strip().splitlines()]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]


def prepare(notebook: Notebook) -> None:
    """Ready a lesson for slides, for printing and for being updated. Twice is the same as once."""
    before = None
    for cell in notebook.cells:
        cell.source = _ANY_STYLE.sub("", cell.source)
        cell.metadata[STAMP] = fingerprint(cell)
        cell.metadata["slideshow"] = {"slide_type": _slide_type(cell, before)}
        before = cell
    # The student's own text will replace that of a written question.
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    prose = [cell for cell in prose if not is_answer(cell)]
    if prose:
        prose[-1].source += _STYLE


def is_answer(cell: Cell) -> bool:
    """Whether the reader is to fill the cell in. A teacher's may have nbgrader's mark alone."""
    return "answer" in tags_of(cell) or bool(cell.metadata.get("nbgrader", {}).get("solution"))


def _slide_type(cell: Cell, before: Cell | None) -> str:
    """A section is a column of slides. What follows a prediction waits for a key."""
    is_prose = cell.cell_type == "markdown"
    if before is None or (is_prose and re.match(r"##? ", cell.source)):
        return "slide"
    if is_prose and cell.source.startswith("<details"):
        return "fragment"
    if not is_prose:
        return "fragment" if "**Predict" in before.source else "-"
    is_bare_heading = re.fullmatch(r"#+ .*", before.source)
    return "-" if is_bare_heading else "subslide"
