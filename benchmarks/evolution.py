"""What evolves, on seeds that the rules were not tuned on."""

import numpy as np

from aoc_life import evo
from benchmarks.timing import report

SEEDS = range(1001, 1011)


def main() -> None:
    worlds = {"MEADOW": (evo.MEADOW, 40), "SIGHTED": (evo.SIGHTED, 70), "CLASSIC": (evo.CLASSIC, 0)}
    worlds["MEADOW without mutation"] = evo.MEADOW.replace(mutation_chance=0), 0
    worlds["MEADOW with crossover 0.25"] = evo.MEADOW.replace(crossover_chance=0.25), 0
    for name, (rules, least) in worlds.items():
        rows = evo.replicates(rules, SEEDS, [5000, 120_000])
        early, late = rows[::2], rows[1::2]
        score, scrambled = (np.median([row[key] for row in late]) for key in ("score", "scrambled"))
        report(f"{name}: median score (scrambled {scrambled:.1f})", score, "", least=least)
        senses = sum(row["uses_senses"] for row in late)
        report("  seeds of 10 that use their senses", senses, "", least=9 * bool(least))
        alone = sum(a["immigrants"] == b["immigrants"] for a, b in zip(early, late, strict=True))
        report(
            "  seeds of 10 with no immigrant after round 5,000", alone, "", least=10 * bool(least)
        )

    searches = {
        "Genetic algorithm": lambda seed: evo.genetic_algorithm(seed=seed),
        "Without crossover": lambda seed: evo.genetic_algorithm(seed=seed, crossover=0),
        "Random search": lambda seed: evo.random_search(seed=seed),
    }
    for name, search in searches.items():
        scores = evo.assay([search(seed).winners[0] for seed in range(1001, 1021)], seed=0)
        low, median, high = np.percentile(scores, [25, 50, 75])
        report(f"{name}: median of 20 on new fields (quartiles {low:.0f}, {high:.0f})", median, "")
