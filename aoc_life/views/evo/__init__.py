"""Pictures of Evo: the live world, the editor, and figures for experiments."""

from aoc_life.views.evo._bands import bands
from aoc_life.views.evo._ecology import cycles, takeovers
from aoc_life.views.evo._editor import Editor
from aoc_life.views.evo._figures import knockouts, muller, tournament
from aoc_life.views.evo._live import Live
from aoc_life.views.evo._panels import animate, field, history

__all__ = [
    "Editor", "Live", "animate", "bands", "cycles", "field", "history",
    "knockouts", "muller", "takeovers", "tournament",
]  # fmt: skip
