"""Puts a model on the page, as ipywidgets. It knows no topic."""

from aoc_life.views.shell._drafts import earlier_texts
from aoc_life.views.shell._viewer import Linked, Viewer
from aoc_life.views.shell._widgets import Accordion, Picture, Tab, row

__all__ = ["Accordion", "Linked", "Picture", "Tab", "Viewer", "earlier_texts", "row"]
