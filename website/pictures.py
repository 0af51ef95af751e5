"""A stored notebook's pictures as files, with markup that suits a wide window and a phone."""

import hashlib
import html
import io
import re
from base64 import b64decode
from functools import partial
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image

_EMBEDDED_PICTURE = re.compile(r'<img [^>]*?src="data:image/png;base64,([^"]*)"[^>]*>')
_PICTURE_IN_PROSE = re.compile(r"(?<=\]\()data:image/png;base64,([^)]*)")


def write(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)


def picture_bytes(notebook: NotebookNode) -> int:
    """Roughly, so that a small change needs no new recording."""
    pictures = []
    for cell in notebook.cells:
        pictures += _PICTURE_IN_PROSE.findall(cell.source)
        for bundle in (output.get("data", {}) for output in cell.get("outputs", [])):
            pictures += _EMBEDDED_PICTURE.findall(bundle.get("text/html", ""))
            if "image/png" in bundle:
                pictures.append(bundle["image/png"])
    return round(sum(len(b64decode(picture)) for picture in pictures) + 50_000, -5)


def detach_pictures(cell: NotebookNode, folder: Path) -> None:
    """The pictures in a cell of prose become files, so that the page itself stays small."""
    cell.source = _PICTURE_IN_PROSE.sub(
        lambda found: saved(folder.parent, "covers", ".png", b64decode(found[1])), cell.source
    )


def with_pictures_as_files(markup: str, extra: Path) -> str:
    """A verdict or a folded result may hold pictures."""
    return _EMBEDDED_PICTURE.sub(partial(_embedded, extra), markup)


def _embedded(extra: Path, tag: re.Match[str]) -> str:
    about: dict[str, Any] = {}
    if alt := re.search(r' alt="([^"]*)"', tag[0]):
        about["alt"] = description(html.unescape(alt[1]))
    if width := re.search(r' width="(\d+)"', tag[0]):
        about["width"] = int(width[1])
    return picture(tag[1], about, extra)


def saved(extra: Path, folder: str, suffix: str, contents: bytes) -> str:
    """Save a file under a name that changes with it, for browsers' caches, and give its address."""
    name = f"{folder}/{hashlib.sha256(contents).hexdigest()[:12]}{suffix}"
    write(extra / name, contents)
    return f"../{name}"


def picture(encoded: str, about: dict[str, Any], extra: Path) -> str:
    """Markup for a PNG in base 64. `about` is its metadata, as `Figure.shown_as` gives it."""
    png = b64decode(encoded)
    full_width, full_height = Image.open(io.BytesIO(png)).size
    width = about.get("width", full_width)
    height = round(full_height * width / full_width)
    alt = html.escape(about["alt"])
    address = saved(extra, "pictures", ".png", png)
    whole = f'<img src="{address}" alt="{alt}" width="{width}" height="{height}">'
    parts = _parts(about["parts"], address, width) if "parts" in about else ""
    return f'<div class="aoc-picture" style="--width: {width}px">{whole}{parts}</div>'


def _parts(parts: dict[str, Any], address: str, full_width: int) -> str:
    """A figure's columns as windows on its picture, which a phone shows one under another."""
    windows = []
    for title, (left, top, right, bottom) in parts["boxes"]:
        width, height = right - left, bottom - top
        crop = (
            f"width: {full_width / width:.2%}; margin: {-top / width:.2%} 0 0 {-left / width:.2%}"
        )
        windows.append(
            f'<div style="width: {width}px; aspect-ratio: {width} / {height}">'
            f'<img src="{address}" alt="Picture: {html.escape(title)}" style="{crop}"></div>'
        )
    key = "".join(
        f'<span><i style="background: {html.escape(colour)}"></i>{html.escape(name)}</span>'
        for name, colour in parts["colours"].items()
        if name.strip()
    )
    return (
        f'<div class="aoc-parts"><p class="aoc-caption">{html.escape(parts["caption"])}</p>'
        f'{"".join(windows)}<p class="aoc-legend">{key}</p></div>'
    )


def description(facts: str) -> str:
    """A figure's facts as alt text: `<Figure: A [cells 0a1b2c3d] | B>` gives `A. B`."""
    inside = re.sub(r"^<(?:Figure: )?(.*)>$", r"\1", facts, flags=re.DOTALL)
    parts = re.sub(r" \[(cells )?[0-9a-f]{8}\]", "", inside).split(" | ")
    return ". ".join(part.rstrip(".") for part in parts)
