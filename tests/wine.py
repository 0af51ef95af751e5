"""A Windows Python under Wine, with a copy of the project. It is kept in .venv-wine."""

import os
import shutil
import subprocess
import sys
from tempfile import TemporaryFile

from support import ROOT

HOME = ROOT / ".venv-wine"
PYTHON_FOLDER = HOME / "python"
PROJECT = HOME / "Leçons de Zoé"
# Under Wine, Python cannot start unless its input and output are pipes. Wine's own services may
# inherit those and keep them open, so nothing here waits for a pipe's end.
WINE = ["bash", "-c", ': | wine "$@" > >(cat) 2>&1', "wine"]
SYSTEM_PYTHON = [*WINE, PYTHON_FOLDER / "python.exe"]
PROJECTS_PYTHON = [*WINE, PROJECT / ".venv" / "Scripts" / "python.exe"]

# Wheels built with Rust need this function. Wine 8 has it only under an older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


VARIABLES = {
    "LC_ALL": "C.UTF-8",  # for Wine to read the folder's name; Python still gets code page 1252
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    "WINEPATH": ";".join(map(on_windows, [PYTHON_FOLDER, PYTHON_FOLDER / "Library" / "bin"])),
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d;winemenubuilder.exe=d;mscoree=d;mshtml=d",
}


def run(*command, folder=HOME):
    with TemporaryFile("a+", errors="replace") as log:
        options = {"cwd": folder, "env": os.environ | VARIABLES, "stdout": log, "stderr": log}
        status = subprocess.call(command, **options)
        log.seek(0)
        output = log.read()
    assert status == 0, output
    return output


def install_windows_and_python():
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir()
    run("wine", "winecfg", "-v", "win10")
    # Python 3.12 needs parts of WMI that Wine 8 lacks.
    python = ["--platform", "win-64", "-c", "conda-forge", "python=3.11"]
    run("micromamba", "create", "-qy", "-p", PYTHON_FOLDER, *python)
    (HOME / "random.def").write_text(RANDOM_BYTES)
    library = PYTHON_FOLDER / "bcryptprimitives.dll"
    run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, "random.def")


def copy_the_project():
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=ROOT)
    for old in PROJECT.glob("[!.]*"):
        if old.is_dir():
            shutil.rmtree(old)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (PROJECT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, PROJECT / name)


def install_the_libraries():
    """From outside, which takes seconds. Under Wine, pip then finds only the project to install."""
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = HOME / "pins.txt"
    pins.write_text("\n".join(line for line in lines if not line.startswith("-")))
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
    target = PROJECT / ".venv" / "Lib" / "site-packages"
    run(sys.executable, "-m", "uv", "pip", "install", *windows, "--target", target, "-r", pins)
    for name in ("etc", "share"):  # Jupyter's own files belong at the top of the environment
        (PROJECT / ".venv" / name).unlink(missing_ok=True)
        (PROJECT / ".venv" / name).symlink_to(target / name)


def prepare():
    """All but the last steps of the install, which are left to start.py."""
    if not (HOME / "ready").exists():
        install_windows_and_python()
        (HOME / "ready").touch()
    copy_the_project()
    install_the_libraries()


def shut_down():
    """End the programs of this prefix, and of no other."""
    subprocess.run(["wineserver", "--kill"], env=os.environ | VARIABLES)
