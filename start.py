"""Set up .venv and open the lessons, where there is no `make`. On Windows: py start.py

Any further arguments go to `aoc-life lab`.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
READY = ENVIRONMENT / "ready"  # the Makefile keeps the same mark


def is_ready() -> bool:
    sources = [PROJECT / "requirements.txt", PROJECT / "pyproject.toml"]
    return READY.exists() and all(READY.stat().st_mtime >= path.stat().st_mtime for path in sources)


def install() -> None:
    print("Installing what the lessons need: a few minutes, the first time only.", flush=True)
    for command in (
        [sys.executable, "-m", "venv", ENVIRONMENT],
        [PYTHON, "-m", "pip", "install", "-r", "requirements.txt"],
    ):
        if subprocess.call(command, cwd=PROJECT):
            sys.exit('The install failed, as told above. See "Installing" in docs/running.md.')
    READY.touch()


def spell_the_path_in_ascii() -> None:
    """pip notes the project's folder in UTF-8, which older Pythons on Windows misread."""
    for note in ENVIRONMENT.glob("Lib/site-packages/*aoc_life.pth"):
        note.write_text("../../..\n")


def open_lessons() -> int:
    command = [PYTHON, "-m", "aoc_life", "lab", *sys.argv[1:]]
    server = subprocess.Popen(command, cwd=PROJECT)
    while server.returncode is None:
        with suppress(KeyboardInterrupt):  # the server hears Ctrl-C too, and stops in its own time
            server.wait()
    return server.returncode


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("aoc-life needs Python 3.11 or newer, from python.org.")
    if not is_ready():
        install()
    spell_the_path_in_ascii()
    sys.exit(open_lessons())
