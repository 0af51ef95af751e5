"""Text as people really save and paste it."""

import codecs
import gzip
import io
import re
import zlib

from aoc_life._errors import InputError, LimitError
from aoc_life._files import check_size, read_stream

Line = tuple[int, str]
MAX_LINES = 4_000_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCE = re.compile(r"(```|~~~)([A-Za-z][\w+-]+)?")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body)\b", re.IGNORECASE)
_LOGIN_PAGE = re.compile(r"[\w .,]*please log ?in", re.IGNORECASE)


def decode(data: bytes) -> str:
    """Text from bytes that may be gzipped, UTF-8, UTF-16 or Windows-1252."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)))
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"the gzip file is damaged: {error}") from None
    if data.startswith(b"PK\x03\x04"):
        raise InputError("this is a zip archive, not text; unpack it first")
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) // 3:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(f"this is binary data, or {encoding} text cut short") from None
        return data.decode("cp1252", errors="replace")


def numbered_lines(text: str | bytes) -> list[Line]:
    """The lines from the first that holds something to the last, numbered as an editor would.

    A Markdown fence counts as a blank line. Spaces are kept: they may be cells.
    """
    if isinstance(text, bytes | bytearray | memoryview):
        check_size(len(text))
        text = decode(bytes(text))
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    check_size(len(text))
    if "\0" in text:
        raise InputError("this is binary data, not text")
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    for typed, meant in (("\ufeff", ""), ("\u200b", ""), ("\xa0", " "), ("\r\n", "\n")):
        text = text.replace(typed, meant)
    text = text.replace("\r", "\n")
    if _WEB_PAGE.match(text) or _LOGIN_PAGE.match(text[:200].lstrip()):
        raise InputError(
            "this is a web page or a 'please log in' notice, not the file itself; "
            "log in if the site asks, and download the file again"
        )
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"the input is over the fixed limit of {MAX_LINES:,} lines")
    rows = text.split("\n")
    if "```" in text or "~~~" in text:
        rows = ["" if _FENCE.fullmatch(row.strip()) else row for row in rows]
    return trim_blank(list(enumerate(rows, start=1)))


def trim_blank(lines: list[Line]) -> list[Line]:
    filled = [index for index, (_, text) in enumerate(lines) if text.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def printable(text: str) -> str:
    """Text from a file, made unable to steer a terminal or to break a line."""
    return "".join(mark if mark.isprintable() else "?" for mark in text)
