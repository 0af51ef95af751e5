"""Put the lessons in a folder of the reader's, with their solutions or without."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from aoc_life import data
from aoc_life._errors import InputError
from aoc_life._files import write_atomically

Notebook = dict[str, Any]  # as its JSON has it
NotebookCell = dict[str, Any]

_BESIDE_THE_NOTEBOOKS = ("data/*/*", "docs/*.md", "docs/*.gif", "docs/*.png", "docs/*.svg")
# A spoiler is any other cell that gives an answer away, such as our version of the key function.
_GIVING_AWAY = {"solution", "spoiler"}


def bundled_notebooks() -> Iterator[tuple[Path, Notebook]]:
    """Each notebook that comes with the package, after its path."""
    for path in sorted(data.BUNDLE.glob("notebooks/*.ipynb")):
        yield path, json.loads(path.read_bytes())


def tags_of(cell: NotebookCell) -> set[str]:
    """The cell's tags, which say what part it plays in an exercise."""
    return set(cell["metadata"].get("tags", []))


def without_solutions(notebook: Notebook) -> Notebook:
    """The notebook less every cell that gives an answer away."""
    kept = [cell for cell in notebook["cells"] if not tags_of(cell) & _GIVING_AWAY]
    return notebook | {"cells": kept}


def as_file(notebook: Notebook) -> bytes:
    """The notebook, laid out as Jupyter writes one."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(folder: Path, solutions: bool = True) -> int:
    """Copy the files that the `folder` lacks, and say how many. What is there is never touched.

    Unless `solutions`, the notebooks are hand-outs, with none in them.
    """
    files = {}
    for path, notebook in bundled_notebooks():
        copy = folder / "notebooks" / path.name
        if solutions:
            files[copy] = path.read_bytes()
        else:
            _refuse_solutions_in(copy)
            files[copy] = as_file(without_solutions(notebook))
    for pattern in _BESIDE_THE_NOTEBOOKS:
        for path in filter(Path.is_file, data.BUNDLE.glob(pattern)):
            files[folder / path.relative_to(data.BUNDLE)] = path.read_bytes()
    return write_missing(files)


def _refuse_solutions_in(path: Path) -> None:
    """A lesson that is there already stays, and a teacher would hand it out unawares."""
    try:
        has_solutions = b"<summary>Solution" in path.read_bytes()
    except OSError:
        return
    if has_solutions:
        raise InputError(f"{path} has solutions in it, and is never replaced: use a new folder")


def write_missing(files: Mapping[Path, bytes]) -> int:
    """Write those of the `files` that do not exist, and say how many."""
    missing = [path for path in files if not os.path.lexists(path)]
    for path in missing:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path.parent}: cannot be made: {error.strerror}") from None
        write_atomically(path, files[path])
    return len(missing)
