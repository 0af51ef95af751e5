"""Grids as users give them, turned into arrays of booleans."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from aoc_life._errors import InputError, brief, error_at, naming
from aoc_life._files import FilePath, Line, indent_of, numbered_lines, parse_file, trim_blank
from aoc_life._jit import Array
from aoc_life.arrowslit._scene import find_scene

Grid = str | Sequence[str] | Sequence[Sequence[int]] | Array

_HEADING = re.compile(r"[A-Za-z][\w -]{2,60}:")
_JSON_START = re.compile(r"\s*\[\s*(\[\s*[01tfTF\s]|\"|$)")


def read(path: FilePath) -> list[Array]:
    """Every grid in a file, each as an array of booleans."""
    return parse_file(path, parse)


def parse(text: str | bytes) -> list[Array]:
    """Every grid in a text: JSON, or drawn and divided by headings, `===` or blank lines."""
    grids = []
    for lines in _sections(numbered_lines(text)):
        grid = _from_lines(lines)
        with naming(f"the grid at line {lines[0][0]}"):
            find_scene(grid)
        grids.append(grid)
    if not grids:
        raise InputError("there is no grid: the text is empty")
    return grids


def to_array(grid: Grid) -> Array:
    if isinstance(grid, str | bytes):
        return _from_lines(numbered_lines(grid))
    if isinstance(grid, np.ndarray):
        if grid.dtype.kind not in "UO":
            return _from_numbers(grid)
        grid = grid.tolist()
    if not isinstance(grid, Sequence):
        raise InputError(f"a grid is text, a list of rows or an array, not {brief(grid)}")
    drawn = []
    for number, row in enumerate(grid, start=1):
        if not isinstance(row, Sequence | np.ndarray):
            raise InputError(f"row {number} is {brief(row)}, not a row of cells")
        if isinstance(row, str):
            drawn.append(row.rstrip("\r\n"))
        elif len(row) != len(grid[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(grid[0])}")
        elif len(row) and all(isinstance(cell, str) and len(cell) == 1 for cell in row):
            drawn.append("".join(map(str, row)))
    if len(drawn) == len(grid):
        return _from_drawing(trim_blank(list(enumerate(drawn, start=1))))
    try:
        numbers = np.array(grid)
    except ValueError:
        raise InputError("the rows mix different kinds of cell") from None
    return _from_numbers(numbers)


def _from_numbers(numbers: Array) -> Array:
    if numbers.ndim != 2 or numbers.dtype.kind not in "biuf":
        raise InputError("a grid of numbers must be rows of zeros and ones")
    alive: Array = numbers == 1
    if (strays := ~alive & (numbers != 0)).any():
        row, column = np.argwhere(strays)[0]
        raise InputError(
            f"row {row + 1}, column {column + 1}: {numbers[row, column]} is not 0 or 1"
        )
    return alive


def _sections(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines of each grid."""
    width = max((len(text.strip()) for _, text in lines), default=0)

    def divides(text: str) -> bool:
        is_rule = len(text) >= 3 and not text.strip("=") and not equals_is_a_cell
        is_heading = _HEADING.fullmatch(text) and len(set(text)) > 2
        return is_rule or bool(is_heading) or (text == "===" and width > 3)

    equals_is_a_cell = any("=" in text and text.strip("= \t") for _, text in lines)
    rows = [text.strip() for _, text in lines if not divides(text.strip())]
    marks = "".join(rows).replace(" ", "")
    # In a drawing whose dead cells are spaces, a blank line is a row.
    blank_is_a_row = not marks.strip(marks[:1])
    section: list[Line] = []
    is_json, depth = False, 0
    for line in [*lines, (0, "")]:
        text = line[1].strip()
        ends = not line[0] or divides(text) or not (text or blank_is_a_row or depth)
        if not ends:
            is_json = is_json if section else bool(_JSON_START.match(text))
            section.append(line)
            depth += is_json * (text.count("[") - text.count("]"))
        if ends or (is_json and depth <= 0):
            if section := trim_blank(section):
                yield section
            section, is_json, depth = [], False, 0


def _from_lines(lines: list[Line]) -> Array:
    if lines and _JSON_START.match(lines[0][1]):
        return _from_json(lines)
    return _from_drawing(lines)


def _from_json(lines: list[Line]) -> Array:
    text = "\n".join(text for _, text in lines).rstrip().removesuffix(",")
    # The usual spelling is cut up directly: json would make a Python object of each cell.
    compact = text.replace(" ", "")
    rows = compact[2:-2].split("],[")
    commas = "," * (len(rows[0]) // 2)
    if compact[:2] + compact[-2:] == "[[]]" and all(
        len(row) == 2 * len(commas) + 1 and row[1::2] == commas for row in rows
    ):
        digits = np.frombuffer("".join(row[::2] for row in rows).encode(), np.uint8) - ord("0")
        if (digits <= 1).all():
            return digits.reshape(len(rows), -1).astype(np.bool_)
    try:
        nested: Any = json.loads(text.replace("True", "true").replace("False", "false"))
    except json.JSONDecodeError as error:
        number = lines[0][0] + error.lineno - 1
        raise error_at(number, error.colno, f"not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise error_at(lines[0][0], None, "this JSON is not a grid") from None
    with naming(f"line {lines[0][0]}"):
        return to_array(nested)


def _from_drawing(lines: list[Line]) -> Array:
    """The rarer of the two characters is alive: a glider and a wall cannot fill half a grid."""
    if not lines:
        raise InputError("there is no grid: the text is empty")
    rows = [text.strip() for _, text in lines]
    marks = "".join(rows).replace(" ", "")
    spaced = not marks.strip(marks[0])
    if spaced:
        # Spaces are the other character, and editors strip those that end a line.
        rows = [text.rstrip() for _, text in lines]
        margin = min(indent_of(row) for row in rows if row)
        width = max(map(len, rows))
        if width * len(rows) > 100 * len("".join(rows)) + 10**8:
            raise InputError("the rows differ too much in length to be one grid")
        rows = [row.ljust(width)[margin:] for row in rows]
    codes = np.frombuffer("".join(rows).encode("utf-32-le", "replace"), np.uint32)
    tally = np.bincount(codes)
    found = np.flatnonzero(tally)
    by_count = found[np.argsort(-tally[found], kind="stable")]
    if len(by_count) < 2:
        raise error_at(lines[0][0], None, "the grid has only one character, so no glider")
    dead, alive = map(chr, by_count[:2])
    stray = re.compile(f"[^{re.escape(dead)}{re.escape(alive)}]")
    for (number, text), row in zip(lines, rows, strict=True):
        if len(by_count) > 2 and (third := stray.search(row)):
            cause = f"{third[0]!r} is a third character, beside {dead!r} and {alive!r}"
            raise error_at(number, indent_of(text) + third.start() + 1, cause)
        if len(row) != len(rows[0]):
            cause = f"the row has {len(row)} cells, but the first has {len(rows[0])}"
            raise error_at(number, None, cause)
    return np.equal(codes, ord(alive)).reshape(len(rows), -1)
