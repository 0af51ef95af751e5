"""Three grid worlds to explore: Life and its arrowslits, the garden, and Evo."""

from aoc_life import arrowslit, evo, garden, life
from aoc_life._errors import InputError, LimitError

__all__ = ["InputError", "LimitError", "arrowslit", "evo", "garden", "life"]
