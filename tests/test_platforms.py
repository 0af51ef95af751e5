"""On the machines that students have, every library comes as a wheel, so none needs a compiler."""

import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.install

INTEL_MAC = "x86_64-apple-darwin"
PYTHONS = {  # the oldest and the newest
    INTEL_MAC: ["3.11", "3.13"],
    "aarch64-apple-darwin": ["3.11", "3.14"],
    "x86_64-pc-windows-msvc": ["3.11", "3.14"],
    "aarch64-pc-windows-msvc": ["3.13", "3.14"],
    "aarch64-manylinux_2_28": ["3.11", "3.14"],
}
# So that another project's release cannot fail a change. Move it on when the pins move.
AS_OF = "2026-12-25"


def resolved(source, platform, python, *options):
    machine = ["--python-platform", platform, "--python-version", python]
    plain = ["--no-header", "--no-annotate", "--exclude-newer", AS_OF]
    command = [sys.executable, "-m", "uv", "pip", "compile", source, *machine, *plain, *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines())


@pytest.mark.parametrize("source", ["requirements.txt", "pyproject.toml"])
@pytest.mark.parametrize("platform", PYTHONS)
def test_the_newest_versions_that_we_admit_have_wheels(platform, source):
    """pip takes the newest version even if it must build it, so an older wheel is not enough."""
    for python in PYTHONS[platform]:
        newest = resolved(source, platform, python)
        with_wheels = resolved(source, platform, python, "--only-binary", ":all:", "--offline")
        assert newest == with_wheels, python
        assert ("numba==0.62.1" in newest) == (platform == INTEL_MAC)
