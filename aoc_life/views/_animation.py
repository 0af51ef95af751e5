"""Matplotlib animations of boards, which show themselves and save as GIF."""

import io
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from PIL import Image

from aoc_life._files import FilePath
from aoc_life.views._board import Board
from aoc_life.views._figure import compose, plain

MOST_FRAMES = 500
_UNCHANGED = 63  # the palette index that lets the frame before show through


class Animation(FuncAnimation):
    """Each of the `frames` is a row of boards. All rows have the first one's layout."""

    def __init__(self, frames: Sequence[Sequence[Board]], interval: int = 120) -> None:
        self._boards, self._milliseconds = frames, interval
        self._figure = compose([[board] for board in frames[0]])
        super().__init__(
            self._figure, self._show, len(frames), interval=interval, cache_frame_data=False
        )
        self._draw_was_started = True  # or matplotlib warns of an animation that was never shown

    def _show(self, frame: int) -> list[Artist]:
        changed: list[Artist] = []
        for axes, board in zip(self._figure.axes, self._boards[frame], strict=True):
            axes.images[0].set_data(np.asarray(board.image().convert("RGB")))
            title = axes.set_title(plain(board.title), {"fontsize": 10.5}, loc="left")
            changed += [axes.images[0], title]
        return changed

    def save(self, filename: FilePath, *args: Any, **options: Any) -> None:
        """As `FuncAnimation.save`, but a GIF needs no ffmpeg."""
        if not args and Path(filename).suffix.lower() == ".gif":
            options.setdefault("writer", "pillow")
        super().save(Path(filename), *args, **options)

    def _repr_png_(self) -> bytes:
        """An animated PNG: unlike a GIF or a script, it survives export and needs no trust."""
        canvas: Any = self._figure.canvas
        for artist in self._show(0):
            artist.set_alpha(0)
        canvas.draw()
        for artist in self._show(0):
            artist.set_alpha(None)
        background, pictures = canvas.copy_from_bbox(self._figure.bbox), []
        for frame in range(len(self._boards)):
            canvas.restore_region(background)
            for artist in self._show(frame):
                self._figure.draw_artist(artist)
            pictures.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
        # The legend puts every colour into the first frame.
        palette = pictures[0].quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
        indexed = np.array(
            [p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures]
        )
        indexed[1:][indexed[1:] == indexed[:-1]] = _UNCHANGED
        first, *rest = images = list(map(Image.fromarray, indexed))
        for image in images:
            image.putpalette([*(palette.getpalette() or []), *[0] * 768][: 3 * (_UNCHANGED + 1)])
            image.info["transparency"] = _UNCHANGED
        stream, durations = io.BytesIO(), [self._milliseconds] * len(rest) + [1200]
        first.save(stream, "png", save_all=True, append_images=rest, duration=durations, blend=1)
        return stream.getvalue()

    def __repr__(self) -> str:
        cells = b"".join(board.cells.tobytes() for frame in self._boards for board in frame)
        titles = " | ".join(board.title for board in self._boards[-1])
        return f"<Animation: {len(self._boards)} frames to {titles} [{zlib.crc32(cells):08x}]>"
