"""How kernels are compiled: once, cached, without the GIL and without reference counts."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

from aoc_life._progress import announce

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so Numba's runtime (`_nrt`) can go. Passing arrays is then free.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    compiled = numba.njit(**_OPTIONS)(function)
    if compiled is not function:  # it is under NUMBA_DISABLE_JIT
        with suppress(RuntimeError):  # no folder is writable: compile in each process
            compiled.enable_caching()
            # Numba watches only the kernel's own file, but its helpers live in others.
            folder = Path(function.__code__.co_filename).parent
            compiled._cache._cache_file._source_stamp = _fingerprint(folder)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    # Left unsaid, `forceinline` is inherited from the caller.
    options = {"no_cpython_wrapper": True, "forceinline": False, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """A helper from an inner loop, which LLVM must copy into its callers."""
    options = {"no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


def _mark_as_rare(_: Any) -> Any:
    def generate(context: Any, builder: Any, *_: Any) -> Any:
        for attribute in ("noinline", "minsize", "optsize"):
            builder.function.attributes.add(attribute)
        return context.get_dummy_value()

    return numba.void(), generate


# A helper that calls this is compiled small and never copied into its callers. That keeps the
# hot loops tight, and saves most of the time that compiling them would take.
seldom_run: Callable[[], None] = (
    (lambda: None) if numba.config.DISABLE_JIT else intrinsic(_mark_as_rare)
)


@cache
def _fingerprint(folder: Path) -> bytes:
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if not self.given and module.startswith("aoc_life."):
            self.given = True
            announce("Compiling for this machine: a few seconds, the first time only.")

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method; the end of a compilation needs no notice."""


event.register("numba:compile", _CompileNotice())
