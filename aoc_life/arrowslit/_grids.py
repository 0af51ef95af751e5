"""Grids as users give them, turned into arrays of booleans."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from aoc_life._errors import InputError, brief, error_at, naming
from aoc_life._files import FilePath, parse_file
from aoc_life._jit import Array
from aoc_life._text import Line, numbered_lines, trim_blank
from aoc_life.arrowslit._drawings import from_drawing
from aoc_life.arrowslit._scene import find_scene
from aoc_life.arrowslit._sections import sections, starts_json

Grid = str | Sequence[str] | Sequence[Sequence[int]] | Array

_SEPARATOR = re.compile(r"\s*[,;]\s*|\s+")
_LINES_TO_TELL_A_TABLE = 8
# As people, spreadsheets and NumPy's savetxt write them.
_ZERO = re.compile(r"0(\.0*)?(e\+0+)?|false", re.IGNORECASE)
_ONE = re.compile(r"1(\.0*)?(e\+0+)?|true", re.IGNORECASE)


def read(path: FilePath) -> list[Array]:
    """Every grid in the file at `path`. See `parse` for what it may hold."""
    return parse_file(path, parse)


def parse(text: str | bytes) -> list[Array]:
    """Every grid in a `text`, each as an array of booleans.

    A grid is JSON, CSV or a drawing. Headings, `===` or blank lines divide one from the next.
    """
    grids = []
    for lines in sections(numbered_lines(text)):
        grid = _from_lines(lines)
        with naming(f"the grid at line {lines[0][0]}"):
            find_scene(grid)
        grids.append(grid)
    if not grids:
        raise InputError("there is no grid: the text is empty")
    return grids


def to_array(grid: Grid) -> Array:
    """One grid in any spelling, as booleans."""
    if isinstance(grid, str | bytes):
        return _from_lines(numbered_lines(grid))
    if isinstance(grid, np.ndarray):
        if grid.dtype.kind not in "UO":
            return _from_numbers(grid)
        grid = grid.tolist()
    if not isinstance(grid, Sequence):
        raise InputError(f"a grid is text, a list of rows or an array, not {brief(grid)}")
    written = []
    for number, row in enumerate(grid, start=1):
        if not isinstance(row, Sequence | np.ndarray):
            raise InputError(f"row {number} is {brief(row)}, not a row of cells")
        if isinstance(row, str):
            written.append(row.rstrip("\r\n"))
        elif len(row) != len(grid[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(grid[0])}")
        elif len(row) and all(isinstance(cell, str) and len(cell) == 1 for cell in row):
            written.append("".join(map(str, row)))
    if len(written) == len(grid):
        return _from_rows(trim_blank(list(enumerate(written, start=1))))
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


def _from_lines(lines: list[Line]) -> Array:
    if lines and starts_json(lines[0][1]):
        return _from_json(lines)
    return _from_rows(lines)


def _from_rows(lines: list[Line]) -> Array:
    if not lines:
        raise InputError("there is no grid: the text is empty")
    return _from_table(lines) if _is_table(lines) else from_drawing(lines)


def _fields(line: str) -> list[str]:
    return _SEPARATOR.split(line.replace('"', "").strip())


def _is_table(lines: list[Line]) -> bool:
    """Whether the rows are like "0,1,0" or "0 1 0", even under a header or with a bad cell.

    A drawing of ones among spaces has rows like "1 1" too, but no zero: only a table has both.
    """

    def is_row(line: str) -> bool:
        fields = _fields(line[:200])
        digits = [field for field in fields if _ZERO.fullmatch(field) or _ONE.fullmatch(field)]
        return len(digits) >= 2 and 2 * len(digits) > len(fields)

    if not any(is_row(line) for _, line in lines[:_LINES_TO_TELL_A_TABLE]):
        return False
    text = "".join(line for _, line in lines).lower()
    return ("0" in text and "1" in text) or "false" in text


def _from_table(lines: list[Line]) -> Array:
    rows: list[list[bool]] = []
    # A spreadsheet writes the empty rows around a table as bare separators.
    for number, line in trim_blank([(number, line.rstrip(",; ")) for number, line in lines]):
        fields = _fields(line)
        spellings = set(fields)
        zeros = {field for field in spellings if _ZERO.fullmatch(field)}
        ones = {field for field in spellings if _ONE.fullmatch(field)}
        if strays := spellings - zeros - ones:
            place = min(map(fields.index, strays))
            raise error_at(number, None, f"cell {place + 1} is {brief(fields[place])}, not 0 or 1")
        if rows and len(fields) != len(rows[0]):
            cause = f"the row has {len(fields)} cells, but the first has {len(rows[0])}"
            raise error_at(number, None, cause)
        rows.append([field in ones for field in fields])
    return np.array(rows)


def _from_json(lines: list[Line]) -> Array:
    text = "\n".join(text for _, text in lines).rstrip().removesuffix(",")
    if (grid := _from_plain_json(text)) is not None:
        return grid
    try:
        nested: Any = json.loads(text.replace("True", "true").replace("False", "false"))
    except json.JSONDecodeError as error:
        number = lines[0][0] + error.lineno - 1
        raise error_at(number, error.colno, f"not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise error_at(lines[0][0], None, "this JSON is not a grid") from None
    with naming(f"line {lines[0][0]}"):
        return to_array(nested)


def _from_plain_json(text: str) -> Array | None:
    """The usual spelling, or None. It is cut up directly: json would make an object of each cell.

    "[[0, 1, 0], [1, 1, 0]]" loses its spaces and outer brackets, and splits into the rows "0,1,0"
    and "1,1,0". Their odd places must hold the commas, and their even places are then the cells.
    """
    compact = text.replace(" ", "")
    if not (compact.startswith("[[") and compact.endswith("]]")):
        return None
    rows = compact[2:-2].split("],[")
    commas = "," * (len(rows[0]) // 2)
    if not all(len(row) == 2 * len(commas) + 1 and row[1::2] == commas for row in rows):
        return None
    cells = "".join(row[::2] for row in rows).encode(errors="replace")
    if cells.translate(None, b"01"):
        return None
    return np.equal(np.frombuffer(cells, np.uint8), ord("1")).reshape(len(rows), -1)
