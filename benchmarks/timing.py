"""Timing and reporting."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The best of some tries, which leaves out compilation and most of the machine's noise."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def in_turns(*works: Callable[[], object], rounds: int = 5, repeats: int = 1) -> list[float]:
    """The median time of each. They take turns, so that a busy spell slows them all."""
    times = [[seconds(work, repeats) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def report(what: str, value: float, unit: str, *, least: float = 0, most: float = 0) -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    verdict = "met" if least <= value and (value <= most or not most) else "MISSED"
    print(f"{what:66} {value:9.3g} {unit:4}" + f" {verdict}: {target}" * bool(target), flush=True)


def compare(what: str, ours: float, theirs: float, least: float) -> None:
    report(f"{what} ({ours * 1e3:.3g} ms, {theirs * 1e3:,.4g} ms)", theirs / ours, "×", least=least)
