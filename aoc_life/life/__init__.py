"""Conway's Game of Life and its B/S relatives."""

from aoc_life.life import reference
from aoc_life.life._census import Census
from aoc_life.life._objects import NAMES
from aoc_life.life._pattern import Motion, Pattern
from aoc_life.life._rule import Rule
from aoc_life.life._soup import soup
from aoc_life.life.formats.reading import CutShortWarning, parse, read

__all__ = [
    "NAMES",
    "Census",
    "CutShortWarning",
    "Motion",
    "Pattern",
    "Rule",
    "parse",
    "read",
    "reference",
    "soup",
]
