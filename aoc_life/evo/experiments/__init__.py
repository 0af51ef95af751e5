"""Experiments on worlds and genomes: assays, breeding, clades, sweeps and tournaments."""

# What is imported here is what the rest of the package may use.
# ruff: noqa: F401
# mypy: implicit-reexport

from aoc_life.evo.experiments._assay import Knockout, assay, knockouts, skill
from aoc_life.evo.experiments._breeding import Search, genetic_algorithm, random_search
from aoc_life.evo.experiments._clades import Clades, track_clades
from aoc_life.evo.experiments._confidence import confidence_range
from aoc_life.evo.experiments._sweeps import replicates, sweep
from aoc_life.evo.experiments._tournament import TOURNAMENT, Tournament, tournament
