"""Takes the place of the package's watchdog, which needs threads.

The worker sends Python a signal many times a second, and `_glance` handles it. Whatever hears no
signal, or will not stop, falls silent, and the page then ends the whole worker.
"""

import signal
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

from website.in_browser import NeedsNotebook

# Python is slower here, and there is no processor time to go by. This is as long by the clock as
# the package's watchdog would wait.
_PATIENCE = 3
_MAX_BYTES = 500_000_000


class Overrun(BaseException):
    """The function passed a limit. The text says which, and the traceback where."""


class _Limit(NamedTuple):
    seconds: float
    deadline: float

    def enforce(self) -> None:
        if time.monotonic() > self.deadline:
            raise Overrun(f"had not returned after {self.seconds:g} s")


_limits: list[_Limit] = []  # of the calls that are under way, the innermost last
_most_bytes = _MAX_BYTES


def start(memory: Callable[[], int], say_alive: Callable[[], object]) -> None:
    """`memory` tells how many bytes Python has taken. `say_alive` is called while all is well."""
    signal.signal(signal.SIGINT, lambda *_: _glance(memory(), say_alive))


def _glance(memory: int, say_alive: Callable[[], object]) -> None:
    global _most_bytes
    if _limits:
        _limits[-1].enforce()
    if _limits and memory > _most_bytes:
        _most_bytes = memory + _MAX_BYTES  # memory is never given back, so blame one call only
        raise Overrun(f"had taken {_MAX_BYTES // 10**6} MB of memory")
    say_alive()


def watched(work: Callable[[], object], seconds: float) -> tuple[object, BaseException | None]:
    """The result of `work`, and its error if it had one."""
    depth = len(_limits)
    _limits.append(_Limit(seconds, time.monotonic() + _PATIENCE * seconds))
    try:
        try:
            result = work()
            _limits[depth].enforce()  # one long call of a built-in hears no signal
            return result, None
        finally:
            del _limits[depth:]
    except NeedsNotebook:
        raise
    except BaseException as error:  # sys.exit() too
        traceback.clear_frames(error.__traceback__)  # they may hold much memory
        return None, error
