"""What the reader makes in an editor, kept in files that outlive the cell and the kernel."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aoc_life._errors import InputError, LimitError
from aoc_life._files import parse_file, write_atomically
from aoc_life._text import decode

_FOLDER = Path("saved", "drafts")
_NAME = re.compile(r"(\d+)-([0-9a-f]{8})")  # a rising number, and the editor's mark

# Drafts that the disk would not take. They still outlive their cell.
_unwritten: dict[Path, str] = {}


class Draft(NamedTuple):
    """A text's file. Its `mark` tells which text the editor that wrote it began with."""

    number: int
    mark: str
    path: Path

    def read(self) -> str:
        """The text, or "" if the file has become unreadable."""
        if self.path in _unwritten:
            return _unwritten[self.path]
        with suppress(InputError, LimitError):
            return parse_file(self.path, decode)
        return ""


class Drafts:
    """One editor's way into the drafts, which all the editors of a folder share.

    first_text: what the editor was given. A cell that is run again gives the same, and so finds
        what was made in it before.
    suffix: the ending of this kind of editor's files.
    """

    def __init__(self, first_text: str, suffix: str) -> None:
        self._suffix = suffix
        self._folder = _FOLDER.absolute()
        self._mark = f"{zlib.crc32(_as_bytes(first_text)):08x}"
        self._open: Path | None = None

    def newest_first(self) -> list[Draft]:
        """The drafts of every editor of this kind."""
        paths = {path for path in _unwritten if path.parent == self._folder}
        with suppress(OSError):
            paths.update(self._folder.iterdir())
        named = (
            (_NAME.fullmatch(path.stem), path) for path in paths if path.suffix == self._suffix
        )
        drafts = [Draft(int(name[1]), name[2], path) for name, path in named if name]
        return sorted(drafts, reverse=True)

    def last_text(self) -> str:
        """What was last made in this editor, or in one like it, or else ""."""
        texts = (draft.read() for draft in self.newest_first() if draft.mark == self._mark)
        return next(filter(None, texts), "")

    def keep(self, text: str) -> None:
        """Make this the text of the open draft, or of a new one."""
        if not text.strip():  # the editor has been emptied, and what it held may be missed
            self.close()
            return
        if self._open is None:
            number = 1 + max((draft.number for draft in self.newest_first()), default=0)
            self._open = self._folder / f"{number:04}-{self._mark}{self._suffix}"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._open, _as_bytes(text))
            _unwritten.pop(self._open, None)
        except (OSError, InputError):
            _unwritten[self._open] = text

    def close(self) -> None:
        """Leave the open draft as it is for good."""
        self._open = None


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="replace")
