"""The lessons in a class: lay them out, open and update them, and mark them as homework."""

from aoc_life.classroom._course import write_course
from aoc_life.classroom._lab import add_settings, default_folder, open_lab
from aoc_life.classroom._lessons import copy_lessons
from aoc_life.classroom._notebooks import prepare

__all__ = ["add_settings", "copy_lessons", "default_folder", "open_lab", "prepare", "write_course"]
