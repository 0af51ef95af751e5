"""Three ways through time: strips for a board, and tiles or HashLife for the endless plane."""

from aoc_life.life.engines._plane import Plane
from aoc_life.life.engines._running import advance, each_generation, populations

__all__ = ["Plane", "advance", "each_generation", "populations"]
