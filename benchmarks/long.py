"""The article's ten-hour run, through the command line."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.timing import report


def main() -> None:
    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        run = subprocess.Popen([sys.executable, "-m", "aoc_life", "evo"], cwd=folder)
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0
    report("2,000,000 CLASSIC rounds, with checkpoints", time.perf_counter() - began, "s")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    report("Peak memory", megabytes, "MB", most=1000)
