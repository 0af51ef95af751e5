"""Patterns written out cell by cell: as a drawing, or as a grid of 0s and 1s."""

import re
from collections.abc import Iterator

import numpy as np

from aoc_life._errors import brief, error_at
from aoc_life._jit import Array
from aoc_life._text import Line, indent_of, trim_blank
from aoc_life.life._cells import check_population

_ALIVE = "Oo*#X"

_ROW = re.compile(rf"[.x{_ALIVE}\s]+")  # with x, so that it is refused and not taken for a comment
_STRAY = re.compile(rf"[^.{_ALIVE}]")
_SPACED_OUT = re.compile(r"\s*\S( \S)*")
_GRID_START = re.compile(r"""\s*(\[|["']?(0|1|true|false))""", re.IGNORECASE)
_GRID_VALUES = {"0": "0", "1": "1", "false": "0", "true": "1"}
_FLOAT = re.compile(r"[01](\.0*)?(e[-+]0+)?")
_SEPARATOR = re.compile(r"\s*[,;]\s*|\s+")
_INNER_LIST = re.compile(r"\[([^][]*)\]")


def is_row(text: str) -> bool:
    """Whether a line holds nothing but cells."""
    return bool(_ROW.fullmatch(text))


def decode(drawings: list[tuple[tuple[int, int], list[Line]]]) -> Array:
    """The live cells of some drawings, each given with the row and column of its corner."""
    rows = []
    starts = []
    for (top, left), lines in drawings:
        for down, row in enumerate(_rows(lines)):
            rows.append(row)
            starts.append((top + down, left))
    check_population(sum(map("".join(rows).count, _ALIVE)))
    owners, along = _live_cells(rows, dead=".").T
    cells: Array = np.array(starts, np.int64).reshape(-1, 2)[owners]
    cells[:, 1] += along
    return cells


def _rows(lines: list[Line]) -> Iterator[str]:
    """A drawing's rows, with dots for the dead. If it has no dots at all, its spaces are dead."""
    lines = trim_blank(lines)
    filled = [text for _, text in lines if text]
    has_dots = "." in "".join(filled)
    # With dots for the dead, spaces can only be layout: between the cells, or before whole rows.
    is_spaced_out = has_dots and all(map(_SPACED_OUT.fullmatch, filled))
    are_whole = has_dots and len({len(text.strip()) for text in filled}) == 1
    margin = min(map(indent_of, filled), default=0)
    for number, text in lines:
        start = indent_of(text) if are_whole else margin
        stride = 2 if is_spaced_out and start == indent_of(text) else 1
        row = text[start::stride] if has_dots else text[start:].replace(" ", ".")
        if found := _STRAY.search(row):
            cause = f"{found[0]!r} is not a cell; use . for dead and O, * or # for alive"
            raise error_at(number, start + stride * found.start() + 1, cause)
        yield row


def is_grid(lines: list[Line]) -> bool:
    """Whether the lines begin as a grid of 0s and 1s does."""
    return bool(lines and _GRID_START.match(lines[0][1]))


def decode_grid(lines: list[Line]) -> Array:
    """The live cells of rows of 0s and 1s: bare, with separators as in CSV, or in JSON's lists."""
    is_listed = lines[0][1].lstrip().startswith("[")
    rows: list[str] = []
    for number, text in _listed_rows(lines) if is_listed else lines:
        if text.strip(",; \t\n"):
            rows.append(_digits(number, text))
            if len(rows[-1]) != len(rows[0]):
                cause = f"this row has {len(rows[-1])} cells, but the first has {len(rows[0])}"
                raise error_at(number, None, cause)
    check_population(sum(row.count("1") for row in rows))
    return _live_cells(rows, dead="0")


def _listed_rows(lines: list[Line]) -> Iterator[Line]:
    """What each innermost pair of brackets holds, with the line that it begins on."""
    text = "\n".join(text for _, text in lines)
    if text.count("[") != text.count("]"):
        raise error_at(lines[-1][0], None, "the brackets do not match; is the text cut short?")
    index = end = 0
    for found in [*_INNER_LIST.finditer(text), None]:
        between = text[end : found.start() if found else None]
        if stray := between.strip("[], \t\n"):
            index += between.partition(stray)[0].count("\n")
            raise error_at(lines[index][0], None, f"expected a row in brackets, not {brief(stray)}")
        if found:
            index += between.count("\n")
            yield lines[index][0], found[1]
            index += found[1].count("\n")
            end = found.end()


def _digits(number: int, text: str) -> str:
    """A grid's row as a plain run of 0s and 1s."""
    text = text.strip().rstrip(",;").rstrip()
    if not text.strip("01"):
        return text
    digits = []
    for value in _SEPARATOR.split(text.lower()):
        bare = value.strip("\"'")
        if bare in _GRID_VALUES:
            digits.append(_GRID_VALUES[bare])
        elif _FLOAT.fullmatch(bare):
            digits.append(bare[0])
        else:
            raise error_at(number, None, f"a grid holds only 0s and 1s, not {brief(value)}")
    return "".join(digits)


def _live_cells(rows: list[str], dead: str) -> Array:
    row_starts = np.cumsum([0, *map(len, rows)])
    live = np.flatnonzero(np.frombuffer("".join(rows).encode(), np.uint8) != ord(dead))
    live_rows = np.searchsorted(row_starts, live, side="right") - 1
    return np.column_stack([live_rows, live - row_starts[live_rows]])
