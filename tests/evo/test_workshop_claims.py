"""What lesson 6 says, and has no room to show."""

import random
import re

import numpy as np
import pytest
from controls import press, put
from lessons import cells_of
from support import ROOT, bot

from aoc_life import data, evo, views

CELLS = cells_of(ROOT / "notebooks" / "06_evo_workshop.ipynb", "code")


@pytest.fixture(scope="module")
def lesson():
    """The lesson's own definitions of the translation."""
    names = {"evo": evo}
    for cell in CELLS:
        if cell.source.startswith(("simple =", "def translate", "quiet =")):
            exec(cell.source, names)
    return names


def interpreted(program, tape, most_steps=400):
    """The tape that a program leaves, or None if it takes longer."""
    tape = list(tape)
    pointer = place = 0
    depths = np.cumsum([{"[": 1, "]": -1}.get(command, 0) for command in program]).tolist()
    for _ in range(most_steps):
        if place == len(program):
            return tape
        command = program[place]
        if command in "+-":
            tape[pointer] = (tape[pointer] + (1 if command == "+" else -1)) % 256
        elif command in "<>":
            pointer = max(0, pointer + (1 if command == ">" else -1))
            tape.extend([0] * (pointer + 1 - len(tape)))
        elif command == "[" and not tape[pointer]:
            place = depths.index(depths[place] - 1, place)
        elif command == "]" and tape[pointer]:
            inside = depths[place] + 1
            while place and depths[place - 1] >= inside:
                place -= 1
        place += 1
    return None


def random_program(chance, depth=2):
    parts = []
    for _ in range(chance.randrange(5)):
        if depth and chance.random() < 0.4:
            parts.append(f"[-{random_program(chance, depth - 1)}]")
        else:
            parts.append(chance.choice("+-<>>"))
    return "".join(parts)


def test_an_animal_runs_a_tape_program_as_an_interpreter_does(lesson):
    chance = random.Random(0)
    loops = 0
    for _ in range(80):
        program = random_program(chance)
        tape = [chance.randrange(6) for _ in range(3)]
        if (expected := interpreted(program, tape)) is not None:
            assert lesson["run_tape"](program, tape, patience=500) == expected, program
            loops += "[" in program
    assert loops > 20


def test_the_tape_grows_beyond_what_one_byte_can_count(lesson):
    tape = lesson["run_tape"]("[[->>+<<]>>-]", [200], patience=200_000)
    assert len(tape) == 401


def test_a_loop_of_forty_commands_runs_and_a_longer_one_is_never_run_wrongly(lesson):
    assert lesson["run_tape"]("[->" + "+" * 37 + "<]", [2], 500) == [0, 74]
    with pytest.raises(AssertionError, match="too long"):
        lesson["run_tape"]("[->" + "+" * 50 + "<]", [2], 500)


def test_a_long_jump_can_be_made_in_hops(lesson):
    stretch = "data_inc\nsave_to_mem\naction_wait\n" * 35
    text = f"""
        start
        top: move_mem_right
        load_from_mem
        {stretch}
        jump past
        hop: jump top
        past: {stretch}
        move_mem_left
        load_from_mem
        data_dec
        save_to_mem
        jump hop if not zero
        done: action_wait
        jump done
        {stretch}
        .memory 3
    """
    world = evo.World(lesson["quiet"])
    world.release(evo.assemble(text))
    world.run(500)
    assert list(world.animals()[0].genome.memory) == [0, 3 * 70]


@pytest.mark.parametrize("name", ["scout", "sniffer", "feeler", "hunter", "grazer"])
def test_only_scouts_can_live_on_grass_as_thin_as_they_leave_it(name):
    def thin_out(world):
        blades = np.argwhere(world.field == 2)[:, ::-1]
        extra = np.random.default_rng(world.round).permutation(blades)[900:]
        if len(extra):
            world.paint("bare", extra.tolist())

    [row] = evo.replicates(
        evo.TOURNAMENT.replace(batch_size=0),
        [1],
        2000,
        prepare=lambda world: world.release(bot(name), 200),
        change=thin_out,
        every=20,
        measure=None,
    )
    assert row["population"] > 700 if name == "scout" else row["population"] < 20


@pytest.mark.parametrize(("price", "winner"), [(10, "scout"), (0, "nosy")])
def test_two_more_senses_lose_only_because_thinking_has_a_price(price, winner):
    assert (evo.TOURNAMENT.thoughts_per_energy, evo.TOURNAMENT.action_cost) == (10, 1)
    noses = "".join(f"smell_{way}\nskip_if_zero\naction_eat_{way}\n" for way in ("right", "up"))
    nosy = data.path("evo/scout.evo").read_text().replace("ahead:", f"ahead:\n{noses}")
    rules = evo.TOURNAMENT.replace(thoughts_per_energy=price)
    result = evo.tournament({"scout": bot("scout"), "nosy": evo.assemble(nosy)}, rules, range(3))
    first, _ = result.ranking()
    assert (first["team"], first["beats_next"]) == (winner, 3)


def test_saving_the_live_world_keeps_the_team_that_the_reader_released(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"evo": evo, "views": views, "data": data, "dodger": "action_wait"}
    (showing,) = (cell for cell in CELLS if re.search(r"\blive\b", cell.source))
    exec(showing.source, names)
    live = names["live"]
    put(live, "Team name", "foxes")
    press(live, "Release into the world")
    live.world.save("wild.world")
    thawed = evo.World.load("wild.world")
    assert "foxes" in thawed.teams()
    assert (names["wild"].round, thawed.round) == (0, 120)
    for world in (live.world, thawed):
        world.run(500)
    assert thawed.animals() == live.world.animals()
