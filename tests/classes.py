"""Notebooks as students leave them, and the folders that the last release laid out."""

import copy
import io
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from lessons import exercises, tags
from support import ROOT

GARDEN = ROOT / "notebooks" / "03_garden_steps.ipynb"


def released(commit, folder, *paths):
    """These paths of a release, unpacked in the folder."""
    if not shutil.which("git"):
        pytest.skip("needs git, to take the release from the history")
    command = ["git", "archive", "--format=zip", commit, *paths]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no history to take the release from")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def run_release(folder, *words):
    """Run the `aoc-life` that is unpacked in the folder."""
    subprocess.run([sys.executable, "-m", "aoc_life", *words], cwd=folder, check=True)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in tags(cell)]


def answered(path, lesson=GARDEN):
    """The notebook at `path`, with the solutions of the `lesson` in its answer cells."""
    notebook = nbformat.read(path, 4)
    for cell, exercise in zip(tagged(notebook, "answer"), exercises(lesson), strict=True):
        cell.source = exercise.solution
    return notebook


def insert_after(notebook, cell, new):
    notebook.cells.insert(notebook.cells.index(cell) + 1, new)
    return new


def pasted(cell, source=None):
    """A copy as JupyterLab makes one: with a new id, and all the metadata."""
    twin = copy.deepcopy(cell)
    twin.update(id=nbformat.v4.new_code_cell().id, source=source or cell.source)
    return twin


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path
