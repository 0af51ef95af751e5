"""Pictures of a glider and a wall, and ranges on which to fire it."""

from aoc_life.views.arrowslit._figures import animate, show
from aoc_life.views.arrowslit._viewers import Atlas, Builder, Opener, Player

__all__ = ["Atlas", "Builder", "Opener", "Player", "animate", "show"]
