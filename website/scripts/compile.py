"""Run by compile.mjs, in Pyodide."""

import py_compile
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_KEEP_SOURCES = ("aoc_life/", "website/")  # lessons show the package's source


def compile_zip(sources: str, place: str, compiled: str) -> None:
    """Copy a zip with its Python byte-compiled. Tracebacks will say that it lies in `place`."""
    with ZipFile(sources) as given, ZipFile(compiled, "w") as made:

        def add(name: str, contents: bytes) -> None:
            made.writestr(ZipInfo(name), contents, ZIP_DEFLATED)  # undated, so always the same

        for name in given.namelist():
            contents = given.read(name)
            if not name.endswith(".py"):
                add(name, contents)
            elif name.startswith(_KEEP_SOURCES):
                add(name, contents)
                add(cache_from_source(name), _byte_code(contents, f"{place}/{name}"))
            else:
                add(f"{name}c", _byte_code(contents, f"{place}/{name}"))


def _byte_code(source: bytes, shown_as: str) -> bytes:
    file, byte_code = Path("/tmp/source.py"), Path("/tmp/source.pyc")
    file.write_bytes(source)
    trusted = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(file), str(byte_code), shown_as, doraise=True, invalidation_mode=trusted)
    return byte_code.read_bytes()
