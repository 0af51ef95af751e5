"""What the reader is told during a wait. AOC_LIFE_QUIET=1 silences it."""

import os
import sys
from typing import Any

_SECONDS_BEFORE_A_BAR = 1.0


def _quiet() -> bool:
    return os.environ.get("AOC_LIFE_QUIET", "") not in ("", "0")


def progress_bar(total: int | None, unit: str, show: bool = True) -> Any:
    """A tqdm bar that appears only if the work turns out to be long."""
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets, so not at import

    return tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total >= 10_000,
        delay=_SECONDS_BEFORE_A_BAR,
        leave=False,
        disable=_quiet() or not show,
    )


def announce(message: str) -> None:
    if not _quiet():
        # A notebook paints standard error red, as if something had failed.
        print(message, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, flush=True)
