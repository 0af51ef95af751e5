"""The wheel, installed into a fresh environment far from the checkout.

Every lesson is run from a wheel, alone in a folder, in browser/test_hosted.py.
"""

import os
import shutil
import subprocess
import sys

import pytest
from support import NBVAL, NOTEBOOKS, ROOT

pytestmark = pytest.mark.install


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    home = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "build", "--outdir", home, ROOT)
    run(sys.executable, "-m", "venv", home / "venv")
    wheel = next(home.glob("*.whl"))
    run(sys.executable, "-m", "uv", "pip", "install", "--python", home / "venv", f"{wheel}[test]")
    return home / "venv"


def test_a_student_gets_lessons_that_run(environment, tmp_path):
    run(environment / "bin" / "aoc-life", "lab", "class", "--copy-only", cwd=tmp_path)
    copies = sorted((tmp_path / "class" / "notebooks").glob("*.ipynb"))
    assert [copy.read_bytes() for copy in copies] == [path.read_bytes() for path in NOTEBOOKS]
    assert (tmp_path / "class" / "docs" / "teaching.md").exists()
    run(environment / "bin" / "pytest", *NBVAL, copies[0].name, cwd=copies[0].parent)


def test_the_git_url_installs_the_same_files_as_the_wheel(environment, tmp_path):
    """It installs the last commit, so it also fails if a needed file has not been committed."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a clone")
    pip = environment / "bin" / "pip"
    run(pip, "install", "--no-deps", "--target", tmp_path, f"git+{ROOT.as_uri()}")

    def files_in(folder):
        found = [*folder.glob("aoc_life/**/*"), *folder.glob("aoc_life_lessons/**/*")]
        names = {path.relative_to(folder) for path in found if path.is_file()}
        return {name for name in names if "__pycache__" not in name.parts}

    assert files_in(tmp_path) == files_in(next(environment.glob("lib/*/site-packages")))


def test_compiling_is_announced_and_not_repeated_when_the_install_is_read_only(
    environment, tmp_path
):
    # Root ignores permissions, but nobody can make a folder where a file has its name.
    package = next(environment.glob("lib/*/site-packages/aoc_life/arrowslit")).parent
    for cache in list(package.rglob("__pycache__")):
        shutil.rmtree(cache)
        cache.touch()
    variables = os.environ | {
        "AOC_LIFE_QUIET": "",
        "HOME": str(tmp_path),
        "XDG_CACHE_HOME": str(tmp_path),
    }
    command = environment / "bin" / "aoc-life", "garden", "-", "--steps", "2"
    first, second = (run(*command, input="...\n.S.\n...", env=variables) for _ in range(2))
    assert first.stdout == second.stdout == "5\n"
    assert "Compiling" in first.stderr
    assert second.stderr == ""
