"""The bit-packed kernels against NumPy and against Golly's QuickLife."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np

from aoc_life import arrowslit, life
from aoc_life._jit import Array
from benchmarks.timing import DATA, compare, in_turns, report, seconds


def roll(board: Array, generations: int) -> None:
    for _ in range(generations):
        board = life.reference.step_array(board)


def against_golly(path: Path, generations: int) -> tuple[float, float]:
    """Our time, and Golly's without its start-up."""

    def golly(count: int) -> object:
        command = ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", str(count), path]
        return subprocess.run(command, check=True, capture_output=True)

    runs = (
        partial(life.read(path).advance, generations),
        partial(golly, generations),
        partial(golly, 0),
    )
    ours, theirs, start_up = in_turns(*runs, rounds=20, repeats=3)
    return ours, theirs - start_up


def main() -> None:
    for side in (256, 2048):
        board = (np.random.default_rng(1).random((side, side)) < 0.4).astype(np.uint8)
        soup = life.Pattern.from_array(board, f"B3/S23:T{side},{side}")
        ours, theirs = in_turns(partial(soup.advance, 1000), partial(roll, board, 1000))
        compare(f"{side}² torus against NumPy", ours, theirs, 30)
    for name, generations in {"r_pentomino": 1103, "acorn": 5206, "gosper_gun": 10_000}.items():
        path = DATA / "life" / f"{name}.rle"
        if shutil.which("bgolly"):
            compare(f"{name} against QuickLife", *against_golly(path, generations), 1)
        else:
            print(f"{name}: not compared, since bgolly is not installed")
    tall = "\n".join("".join(row) for row in np.where(arrowslit.build(height=996), "#", "."))
    took = seconds(lambda: arrowslit.shoot(tall))
    report("An arrowslit of 2,000 rows, from text", took, "s", most=1)
