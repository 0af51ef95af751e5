"""Find a reader's work in any copy of a lesson, and lay it over a clean copy."""

import copy
import functools
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from aoc_life.classroom._notebooks import (
    STAMP,
    Cell,
    Notebook,
    fingerprint,
    is_answer,
    is_check,
    new_cell,
    tags_of,
)

_ROLES = {"answer", "check"}
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *(?::.*)?=(?!=)", re.MULTILINE)


@dataclass
class Work:
    """A clean lesson with a reader's work in it."""

    notebook: Notebook
    written: list[Cell] = field(default_factory=list)  # those of its cells that are the reader's
    repairs: Counter[str] = field(default_factory=Counter)  # how many of each kind of mishap
    current: set[int] = field(default_factory=set)  # where the copy had the lesson's own version

    @property
    def answers(self) -> int:
        """How many of the exercises the reader has tried."""
        names = names_set_by(*self.written)
        cells = filter(is_answer, self.notebook.cells)
        return sum(cell in self.written or bool(names_set_by(cell) & names) for cell in cells)

    @property
    def is_of_this_lesson(self) -> bool:
        """Any two lessons have a few cells in common, and even a few ids."""
        asked_for = {
            name for cell in self.notebook.cells if is_check(cell) for name in names_in(cell)
        }
        is_alike = len(self.current) > len(self.notebook.cells) / 4
        return is_alike or bool(asked_for & names_set_by(*self.written))

    def described(self) -> list[str]:
        """What was repaired, in words."""
        return [
            f"repaired {count} {kind}{'s' * (count > 1)}"
            for kind, count in self.repairs.items()
            if count
        ]


def lay_over(readers: Notebook, lesson: Notebook) -> Work:
    """The `lesson`, with the answers, cells and notes that are in the reader's copy of it.

    The lesson's cells are all there, in their order and their words. Each of the reader's own
    follows the cell that it followed, and so does their version of a cell that they changed.
    """
    work = Work(copy.deepcopy(lesson))
    cells = work.notebook.cells
    following = _find_work(readers, work)
    own = [cell for cell in work.written if not is_answer(cell)]
    laid = following[-1]
    for place, cell in enumerate(cells):
        if is_answer(cell) and cell not in work.written:
            work.repairs["misplaced answer"] += bool(names_set_by(cell) & names_set_by(*own))
            _take_answer_from_above(cell, laid, work)
        laid += [cell, *following[place]]
    work.notebook.cells = laid
    return work


def _find_work(readers: Notebook, work: Work) -> dict[int, list[Cell]]:
    """Fill in the answers. Give the reader's other cells, by the place of the cell they follow."""
    cells = work.notebook.cells
    prints = [fingerprint(cell) for cell in cells]
    following: dict[int, list[Cell]] = defaultdict(list)
    withdrawn = []  # the cells of an older lesson that this one lacks
    found = [-1]

    def keep(cell: Cell) -> None:
        work.written.append(_as_own(cell, work))
        following[found[-1]].append(work.written[-1])

    for cell, given in zip(readers.cells, _as_given(readers), strict=True):
        if not cell.source.strip():
            continue
        says = fingerprint(cell)
        place = _place_of(cell, {says, given}, cells, prints)
        is_edited = says != given
        if place is None:
            if is_edited and "score" not in tags_of(cell):
                keep(cell)
            elif not tags_of(cell) & {"answer", "spoiler"}:
                withdrawn.append((found[-1], cell))
            continue
        clean = cells[place]
        if place in found:
            work.repairs["duplicated cell"] += 1
        else:
            work.repairs["moved cell"] += place < found[-1]
            found.append(place)
        if says == prints[place] or given in (None, prints[place], clean.metadata.get(STAMP)):
            work.current.add(place)
        if says == prints[place]:
            _take_results(clean, cell)
        elif is_edited and is_answer(clean) and clean not in work.written:
            clean.source = cell.source
            _take_results(clean, cell)
            work.written.append(clean)
        elif is_edited and is_check(clean):
            work.repairs["edited check"] += 1
            if names_set_by(cell):  # the answer may have been typed there
                keep(cell)
        elif is_edited:
            keep(cell)

    # An answer may call a function that only its own version of the lesson defines.
    needed = names_in(*work.written) - names_set_by(*cells)
    for place, cell in reversed(withdrawn):
        if names_set_by(cell) & needed:
            following[place].insert(0, _as_own(cell, work))
            needed |= names_in(cell) - names_set_by(*cells)

    for place, cell in enumerate(cells):
        if place not in found and "score" not in tags_of(cell):
            work.repairs["missing cell"] += 1
            if cell.cell_type == "code":  # such as the imports, which the reader's cells need
                following[place] = following.pop(place - 1, [])
    return following


def _take_answer_from_above(blank: Cell, above: list[Cell], work: Work) -> None:
    """An answer in a new cell, if that is further up, would be undone by the blank one."""
    for cell in reversed(above):
        is_own = cell in work.written and not is_answer(cell)
        if is_own and names_set_by(cell) & names_set_by(blank):
            blank.source = cell.source
            _take_results(blank, cell)
            above.remove(cell)
            work.written[work.written.index(cell)] = blank
            return


def _as_given(notebook: Notebook) -> list[str | None]:
    """Each cell's fingerprint as it was handed out, or None if that is unknown."""
    says = {fingerprint(cell) for cell in notebook.cells}
    release = max(_released(), key=lambda lesson: len(says.intersection(lesson.values())))
    return [cell.metadata.get(STAMP) or release.get(_id_of(cell)) for cell in notebook.cells]


@functools.cache
def _released() -> list[dict[str, str]]:
    """The fingerprints, by cell id, of each lesson that was released with none in its cells."""
    return list(json.loads(Path(__file__).with_name("released.json").read_bytes()).values())


def _id_of(cell: Cell) -> str:
    return str(cell.get("id") or cell.metadata.get("id", ""))  # the second is Colab's


def _place_of(
    cell: Cell, known_as: set[str | None], cells: list[Cell], prints: list[str]
) -> int | None:
    """Which of the lesson's cells this is. Its id says so, unless it was cut or copied."""
    for place, clean in enumerate(cells):
        # Release 1.0 gave the same ids to other cells.
        if (
            _id_of(cell) == _id_of(clean) != ""
            and tags_of(cell) & _ROLES == tags_of(clean) & _ROLES
        ):
            return place
    return next((place for place, says in enumerate(prints) if says in known_as), None)


def _take_results(clean: Cell, readers: Cell) -> None:
    """What a cell shows is to be what the reader last saw there."""
    if clean.cell_type == readers.cell_type == "code":
        clean.outputs = copy.deepcopy(readers.get("outputs", []))
        clean.execution_count = readers.get("execution_count")
    elif clean.cell_type != "code" and readers.get("attachments"):
        clean.attachments = readers.attachments


def _as_own(cell: Cell, work: Work) -> Cell:
    """The cell without the id and the roles that it may have been copied with."""
    name = f"own-{len(work.written)}-{fingerprint(cell)}"
    own = new_cell(cell.cell_type, cell.source, name)
    _take_results(own, cell)
    return own


def names_set_by(*cells: Cell) -> set[str]:
    """The functions, classes and variables that the cells define, even if they do not compile."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return {function or variable for function, variable in _DEFINITION.findall(code)}


def names_in(*cells: Cell) -> set[str]:
    """Every word in the cells' code."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return set(re.findall(r"\w+", code))
