import os
import shutil
import subprocess
import sys

from support import ROOT


def test_kernels_compile_once_and_again_when_a_file_beside_them_changes(tmp_path):
    package = tmp_path / "aoc_life"
    shutil.copytree(ROOT / "aoc_life", package, ignore=shutil.ignore_patterns("__pycache__"))
    variables = os.environ | {"AOC_LIFE_QUIET": "", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def compiles():
        command = [sys.executable, "-m", "aoc_life", "garden", "-", "--steps", "1"]
        options = {"cwd": tmp_path, "env": variables, "capture_output": True, "text": True}
        result = subprocess.run(command, input=".S.", **options)
        assert result.stdout == "2\n"
        return "Compiling" in result.stderr

    assert [compiles(), compiles()] == [True, False]
    with (package / "garden" / "_lanes.py").open("a") as source:
        source.write("# changed\n")
    assert compiles()


def test_the_topics_load_no_plotting_and_no_widgets():
    check = "import sys, aoc_life.cli; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
