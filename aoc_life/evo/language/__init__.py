"""The genome and its language: the instruction set, the assembler and genome files."""

# What is imported here is what the rest of the package may use.
# ruff: noqa: F401
# mypy: implicit-reexport

from aoc_life.evo.language._assembler import is_harmless, translate
from aoc_life.evo.language._genome import (
    Folder,
    Genome,
    assemble,
    checked_genome,
    is_binary,
    parse_genome,
    read_folder,
)
from aoc_life.evo.language._instructions import (
    DIRECTIONS,
    FIRST_JUMP,
    INSTRUCTION_SET,
    LAST_JUMP,
    NAMES,
    NOP,
    NOTHING_IN_SIGHT,
    ORIGINAL_COUNT,
    START,
    STEP_X,
    STEP_Y,
    SUICIDE,
    Effect,
    Kind,
    Role,
    addresses,
    byte_named,
    entry_of,
    is_jump,
    landing,
    meaning,
    runnable,
    signed,
    spelt,
)
