"""`aoc-life evo`, when its files are not as they should be."""

import json
import os
import subprocess
import sys
import time

import pytest

from aoc_life import evo
from aoc_life.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(["evo", *map(str, words)]), *capsys.readouterr())


@pytest.mark.parametrize(
    "words",
    [
        "--world b --history b",
        "--world b --best ./b",
        "--history h --best h",
        "--world b.code --best b",
        "--best evo.world.csv",
    ],
)
def test_one_file_for_two_purposes_is_refused(words, run, tmp_path):
    status, _, error = run("--rounds", 5, *words.split())
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "give each its own file" in error


@pytest.mark.skipif(os.name == "nt", reason="makes a symbolic link")
def test_a_link_to_the_world_is_the_world(run, tmp_path):
    run("--rounds", 5)
    (tmp_path / "link").symlink_to("evo.world")
    assert run("--rounds", 9, "--history", "link")[0] == 2
    assert evo.World.load("evo.world").round == 5


def test_a_second_run_on_one_world_is_refused_until_the_first_has_gone(run, tmp_path):
    first = subprocess.Popen([sys.executable, "-m", "aoc_life", "evo"], cwd=tmp_path)
    try:
        while not (tmp_path / "evo.world").exists() and first.poll() is None:
            time.sleep(0.05)
        status, out, error = run("--rounds", 5)
    finally:
        first.kill()
        first.wait()
    assert (status, out) == (2, "")
    assert "in use by another run" in error
    assert run("--rounds", 5)[0] == 0
    assert not list(tmp_path.glob("*.lock"))


def test_a_run_leaves_only_its_own_files(run, tmp_path):
    assert run("--rounds", 5)[0] == 0
    assert run("--rounds", 9, "--seed", 2)[0] == 2
    status, _, error = run("--world", "no/such/folder.world")
    assert (status, "cannot be written" in error) == (2, True)
    assert {path.name for path in tmp_path.iterdir()} == {"evo.world", "evo.world.csv"}


@pytest.mark.parametrize("is_freed", [True, False])
def test_a_history_that_cannot_be_written_does_not_end_the_run(
    is_freed, run, tmp_path, monkeypatch
):
    history, bursts = tmp_path / "evo.world.csv", evo.World.run_in_bursts

    def blocking(world, rounds):
        history.unlink()
        history.mkdir()
        yield from bursts(world, rounds)
        if is_freed:
            history.rmdir()

    monkeypatch.setattr(evo.World, "run_in_bursts", blocking)
    status, out, error = run("--rounds", 100, "--checkpoint-seconds", 0, "--best", "best.ani")
    world = evo.World.load("evo.world")
    assert json.loads(out)["round"] == world.round == 100
    assert evo.Genome.read("best.ani") == world.best().genome
    assert error.count("The run goes on") == 1
    assert (status, history.is_file()) == ((0, True) if is_freed else (2, False))


def test_wilds_can_be_named(run):
    assert run("--rules", "wilds", "--rounds", 5)[0] == 0
    assert evo.World.load("evo.world").rules == evo.WILDS
