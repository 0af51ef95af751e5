"""Advent of Code 2023, day 21: where can a walker be after exactly N steps?"""

from aoc_life.garden import reference
from aoc_life.garden._garden import Garden
from aoc_life.garden._highways import Highway
from aoc_life.garden._maps import generate, parse, read

__all__ = ["Garden", "Highway", "generate", "parse", "read", "reference"]
