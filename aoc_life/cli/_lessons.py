"""`aoc-life lab` and `aoc-life course`: lay out the lessons, to be opened or to be marked."""

import argparse
import importlib.util
from pathlib import Path
from typing import Any

from aoc_life._compiling import compile_kernels
from aoc_life.classroom import copy_lessons, default_folder, open_lab, write_course
from aoc_life.cli._options import add_command, add_number, tell


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count} files"


def _open_lab(options: argparse.Namespace) -> None:
    folder = options.folder or default_folder()
    if copied := copy_lessons(folder, solutions=not options.without_solutions):
        tell(f"Copied {_files(copied)} to {folder}")
    if options.copy_only:
        return
    chosen = []
    if options.port is not None:
        chosen.append(f"--port={options.port}")
    if options.no_browser:
        chosen.append("--no-browser")
    open_lab(folder, chosen + options.for_jupyter)


def _write_course(options: argparse.Namespace) -> None:
    tell(f"Wrote {_files(write_course(options.folder))} to {options.folder}")
    if importlib.util.find_spec("nbgrader") is None:
        tell("To hand it out and mark it, install nbgrader: pip install nbgrader")
    tell("Next, in that folder: nbgrader generate_assignment 01_game_of_life")


def add_to(commands: Any) -> None:
    summary = "open the notebooks; what follows -- goes to Jupyter"
    lab = add_command(commands, "lab", _open_lab, summary)
    lab("folder", nargs="?", type=Path, help="where the lessons go (default aoc-life-lessons)")
    lab("--copy-only", action="store_true", help="do not start JupyterLab")
    lab("--without-solutions", action="store_true", help="leave out the exercises' solutions")
    lab("--no-browser", action="store_true", help="only print the address")
    add_number(lab, "--port", None, "JupyterLab's port")

    summary = "compile now what the lessons would compile on first use"
    add_command(commands, "compile", lambda _: compile_kernels(), summary)

    course = add_command(commands, "course", _write_course, "write the lessons for nbgrader")
    course("folder", type=Path, help="where the course goes")
