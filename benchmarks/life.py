"""The bit-packed kernels against NumPy and against Golly's QuickLife."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np

from aoc_life import arrowslit, life
from aoc_life._jit import Array
from benchmarks.timing import DATA, compare, report, seconds


def roll(board: Array, generations: int) -> None:
    for _ in range(generations):
        board = life.reference.step_array(board)


def golly(path: Path, generations: int) -> float:
    command = ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", str(generations), str(path)]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), 25)


def main() -> None:
    for side in (256, 2048):
        board = (np.random.default_rng(1).random((side, side)) < 0.4).astype(np.uint8)
        soup = life.Pattern.from_array(board, f"B3/S23:T{side},{side}")
        ours, theirs = seconds(partial(soup.advance, 1000)), seconds(partial(roll, board, 1000), 2)
        compare(f"{side}² torus against NumPy", ours, theirs, 30)
    for name, generations in {"r_pentomino": 1103, "acorn": 5206, "gosper_gun": 10_000}.items():
        path = DATA / "life" / f"{name}.rle"
        if shutil.which("bgolly"):
            ours = seconds(partial(life.read(path).advance, generations), 25)
            compare(f"{name} against QuickLife", ours, golly(path, generations) - golly(path, 0), 1)
        else:
            print(f"{name}: not compared, since bgolly is not installed")
    tall = "\n".join("".join(row) for row in np.where(arrowslit.build(height=996), "#", "."))
    took = seconds(lambda: arrowslit.shoot(tall))
    report("An arrowslit of 2,000 rows, from text", took, "s", most=1)
