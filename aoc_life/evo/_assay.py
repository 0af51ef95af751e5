"""A test of foraging skill, taken outside any world, so that nothing can evolve to game it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aoc_life._errors import InputError, brief
from aoc_life._jit import Array, kernel
from aoc_life._progress import progress_bar
from aoc_life.evo._genome import Genome, checked_genome
from aoc_life.evo._heredity import draw
from aoc_life.evo._instructions import NOP, START, SUICIDE, Effect, Kind, addresses, is_jump, spelt
from aoc_life.evo._machine import STALLED, beside, think
from aoc_life.evo._rules import SIGHTED, Rules, checked_rules, checked_seed, checked_seeds
from aoc_life.evo._state import ANIMAL, COUNTERS, Record, laws_of
from aoc_life.evo._world import World, checked_world

SIDE, TRIALS, TURNS = 256, 4, 250
_STONE_PERCENT, _GRASS_PERCENT = 2, 5
_TOO_FEW_FOR_A_BAR = 100


@lru_cache(maxsize=8)
def assay_fields(seed: int) -> tuple[Array, Array]:
    """Each trial's field, and the random state that its starting cell comes from."""
    # NumPy keeps a bit generator's raw stream the same in every release.
    numbers = np.random.PCG64(seed).random_raw((TRIALS, SIDE * SIDE + 1)).view(np.int64)
    kinds = np.zeros(100, np.uint8)
    kinds[: _STONE_PERCENT + _GRASS_PERCENT] = Kind.GRASS
    kinds[:_STONE_PERCENT] = Kind.STONE
    return kinds[numbers[:, 1:] % 100], numbers[:, 0].copy()


@lru_cache(maxsize=8)
def _machine_of(rules: Rules) -> Array:
    return laws_of(rules.replace(width=SIDE, height=SIDE, generator="splitmix"))


@kernel
def _forage(
    laws: Record, counters: Record, arena: Array, cells: Array, animal: Record, scrambled: bool
) -> int:
    """The grass that a lone animal eats. It neither tires nor ages, and a split wastes a turn."""
    y, x = divmod(draw(laws, counters) % len(cells), SIDE)
    cells[y * SIDE + x], eaten = Kind.ANIMAL.value, 0
    for _ in range(TURNS):
        sensed = draw(laws, counters) % len(cells) if scrambled else y * SIDE + x
        action = think(laws, counters, arena, cells, animal, sensed % SIDE, sensed // SIDE)
        if action == STALLED or laws.effects[action] == Effect.SUICIDE:
            break
        effect, direction = laws.effects[action], laws.directions[action]
        near_x, near_y = beside(laws, x, y, direction)
        target = near_y * SIDE + near_x
        if effect == Effect.EAT and cells[target] == Kind.GRASS:
            cells[target], eaten = Kind.EMPTY.value, eaten + 1
        elif effect == Effect.MOVE and cells[target] != Kind.STONE:
            cells[y * SIDE + x], cells[target] = Kind.EMPTY.value, Kind.ANIMAL.value
            x, y = near_x, near_y
    return eaten


def _score(genome: Genome, laws: Array, seed: int, scrambled: bool) -> float:
    code, memory = genome.code or bytes([SUICIDE]), genome.memory
    fresh, counters = np.zeros(1, ANIMAL), np.zeros(1, COUNTERS)
    fresh["code_length"] = fresh["memory_start"] = len(code)
    fresh["entry"] = fresh["instruction_pointer"] = max(0, code.find(START))
    # With room for all that it could ever use, the memory never moves.
    room = len(memory) + 256 + TURNS * int(laws[0]["instruction_limit"])
    fresh["memory_length"], fresh["memory_room"] = len(memory), room
    fresh["memory_pointer"] = genome.memory_pointer
    arena, eaten = np.empty(len(code) + room, np.uint8), 0
    for field, random in zip(*assay_fields(seed), strict=True):
        arena.data[: len(code) + len(memory)], counters["random"] = code + memory, random
        eaten += _forage(laws[0], counters[0], arena, field.copy(), fresh.copy()[0], scrambled)
    return eaten * 1000 / (TRIALS * TURNS)


def assay(
    genomes: Iterable[Genome] | Genome,
    rules: Rules = SIGHTED,
    seed: int = 0,
    scrambled: bool = False,
) -> Array:
    """Each genome's grass eaten per 1,000 turns, alone on the four fields that `seed` gives.

    `scrambled` senses read from a random place at each turn. Death ends a trial.
    """
    if not isinstance(genomes, Genome | Iterable) or isinstance(genomes, str | bytes):
        raise InputError(f"expected genomes, not {brief(genomes)}")
    listed = [genomes] if isinstance(genomes, Genome) else list(map(checked_genome, genomes))
    laws, seed = _machine_of(checked_rules(rules)), checked_seed(seed)
    scores = np.zeros(len(listed))
    with progress_bar(len(listed), "genomes", len(listed) > _TOO_FEW_FOR_A_BAR) as bar:
        for index, genome in enumerate(listed):
            scores[index] = _score(genome, laws, seed, bool(scrambled))
            bar.update()
    return scores


def skill(world: World) -> dict[str, float | bool]:
    """The mean assay score of 60 of a world's animals, as they are and with scrambled senses."""
    genomes = checked_world(world).sample(60)
    score, scrambled = (
        float(assay(genomes, world.rules, scrambled=blind).sum()) / max(1, len(genomes))
        for blind in (False, True)
    )
    return {"score": score, "scrambled": scrambled, "uses_senses": scrambled < score / 2}


class Knockout(NamedTuple):
    """An instruction, and the genome's assay score without it and intact."""

    address: int
    instruction: str
    score: float
    intact: float


def knockouts(
    genome: Genome, rules: Rules = SIGHTED, seeds: Iterable[int] = range(5)
) -> list[Knockout]:
    """Replace each instruction in turn by `nop`, which moves no other, and assay the result."""
    code, variants = checked_genome(genome).code, [genome]
    for address in addresses(code):
        end = min(len(code), address + 1 + is_jump(code[address]))
        without = code[:address] + bytes([NOP] * (end - address)) + code[end:]
        variants.append(Genome(without, genome.memory, 0, genome.memory_pointer))
    scores = [assay(variants, rules, seed) for seed in checked_seeds(seeds)]
    intact, *others = np.mean(scores, axis=0).tolist()
    return [
        Knockout(address, spelt(code, address), score, intact)
        for address, score in zip(addresses(code), others, strict=True)
    ]
