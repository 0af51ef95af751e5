"""Evo: animals that run their genomes as bytecode, eat, split, mutate and evolve."""

from aoc_life._files import write_csv
from aoc_life.evo import reference
from aoc_life.evo._animal import Ancestor, Animal, Census
from aoc_life.evo._assay import Knockout, assay, knockouts, skill
from aoc_life.evo._breeding import Search, genetic_algorithm, random_search
from aoc_life.evo._clades import Clades, track_clades
from aoc_life.evo._experiments import replicates, sweep
from aoc_life.evo._genome import Folder, Genome, assemble, read_folder
from aoc_life.evo._instructions import NAMES as INSTRUCTIONS
from aoc_life.evo._rules import CLASSIC, MEADOW, SIGHTED, Rules
from aoc_life.evo._tournament import TOURNAMENT, Tournament, tournament
from aoc_life.evo._tracer import Tracer
from aoc_life.evo._traps import traps
from aoc_life.evo._world import World

__all__ = [
    "CLASSIC",
    "INSTRUCTIONS",
    "MEADOW",
    "SIGHTED",
    "TOURNAMENT",
    "Ancestor",
    "Animal",
    "Census",
    "Clades",
    "Folder",
    "Genome",
    "Knockout",
    "Rules",
    "Search",
    "Tournament",
    "Tracer",
    "World",
    "assay",
    "assemble",
    "genetic_algorithm",
    "knockouts",
    "random_search",
    "read_folder",
    "reference",
    "replicates",
    "skill",
    "sweep",
    "tournament",
    "track_clades",
    "traps",
    "write_csv",
]
