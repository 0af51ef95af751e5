"""Figures, animations and widgets. Whatever these return shows itself in a notebook."""

from aoc_life.views import arrowslit, evo, garden, life
from aoc_life.views._folded import folded
from aoc_life.views._plots import bars, lines
from aoc_life.views._previews import register_previews
from aoc_life.views._text import source, table

__all__ = ["arrowslit", "bars", "evo", "folded", "garden", "life", "lines", "source", "table"]

register_previews()
