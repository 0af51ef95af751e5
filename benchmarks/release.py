"""Today's engines and sliders against the last release's, in two processes that take turns."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import ROOT, report

RELEASE = "7b06806"

# Answers each line of Python with the processor time that it took.
WORKER = """
import sys, time
from aoc_life import arrowslit, evo, garden, life, views
from ipywidgets import IntSlider, Play

def first(kind, widget):
    inside = (first(kind, child) for child in getattr(widget, "children", ()))
    return widget if isinstance(widget, kind) else next(filter(None, inside), None)

for line in sys.stdin:
    began = time.process_time()
    exec(line)
    print(time.process_time() - began, flush=True)
"""

SLIDING = "for place in (*range(20), 0): slider.value = place * slider.max // 20"
SLIDERS = {
    "life.Player": "life.read('data/life/r_pentomino.rle'), 1300",
    "arrowslit.Player": "arrowslit.build()",
    "garden.Walker": "garden.read('data/garden/large.txt'), 140",
    "garden.Tiling": "garden.read('data/garden/example.txt'), 400",
    "evo.Live": "evo.World(evo.CLASSIC, seed=1)",
}

# What to set up, what to time, and how often. A world goes on from turn to turn, so the long
# run meets the long genomes that only an old world has.
CASES = {
    **{
        f"The slider of {name}": (f"slider = first(IntSlider, views.{name}({given}))", SLIDING, 20)
        for name, given in SLIDERS.items()
    },
    "A live world's play": (
        "play = first(Play, views.evo.Live(evo.World(evo.CLASSIC, seed=1))); play.playing = True",
        "for _ in range(10): play.value += 1",
        20,
    ),
    "Life: a soup on a torus": (
        "soup = life.Pattern.from_array(garden.generate(256, 0.4).rocks, 'B3/S23:T256,256')",
        "soup.advance(10_000)",
        20,
    ),
    "Life: the acorn": ("acorn = life.read('data/life/acorn.rle')", "acorn.advance(5206)", 50),
    "An arrowslit": ("grid = arrowslit.build()", "arrowslit.shoot(grid)", 50),
    "The garden: a puzzle input": (
        "",
        "garden.read('data/garden/large.txt').reachable(26_501_365, infinite=True)",
        200,
    ),
    "The garden: a proof": (
        "",
        "garden.generate(41, 0.2, seed=1).reachable(10**18, infinite=True)",
        20,
    ),
    "Evo: MEADOW": ("world = evo.World(evo.MEADOW, seed=1)", "world.run(2000)", 50),
    "Evo: SIGHTED": ("world = evo.World(evo.SIGHTED, seed=1)", "world.run(2000)", 50),
    "Evo: CLASSIC": ("world = evo.World(evo.CLASSIC, seed=1)", "world.run(2000)", 100),
}


def worker_in(folder: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", WORKER],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def seconds_for(worker: subprocess.Popen[str], line: str) -> float:
    print(line, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main() -> None:
    command = ["git", "archive", "--format=zip", RELEASE, "aoc_life", "data"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        with worker_in(ROOT) as today, worker_in(Path(folder)) as release:
            for name, (setting_up, work, turns) in CASES.items():
                for line in (setting_up, work):  # once untimed, to compile
                    seconds_for(today, line)
                    seconds_for(release, line)
                ours = theirs = 0.0
                for _ in range(turns):
                    ours += seconds_for(today, work)
                    theirs += seconds_for(release, work)
                report(f"{name} ({ours:.3g} s, {theirs:.3g} s)", ours / theirs, "×", most=1)
