"""The frames of a live run, in bounded memory."""

import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from aoc_life import evo
from aoc_life._files import write_atomically
from aoc_life._jit import Array
from aoc_life.views.evo._panels import field_board

_MOST_FRAMES, _MOST_BYTES = 600, 100_000_000
_MILLISECONDS_A_FRAME = 80


class Frame(NamedTuple):
    census: evo.Census
    shape: tuple[int, ...]
    packed: bytes

    @property
    def field(self) -> Array:
        return np.frombuffer(zlib.decompress(self.packed), np.uint8).reshape(self.shape)


class Recording:
    def __init__(self, world: evo.World) -> None:
        self.frames: list[Frame] = []
        self.add(world)

    def add(self, world: evo.World) -> None:
        """Record the present. When full, drop the frame whose loss leaves the smallest gap."""
        frames, cells = self.frames, world.field
        if frames and frames[-1].census.round == world.round:
            frames.pop()
        frames.append(Frame(world.census(), cells.shape, zlib.compress(cells.tobytes(), 1)))
        if len(frames) > max(3, min(_MOST_FRAMES, _MOST_BYTES // len(frames[-1].packed))):
            rounds = np.array([frame.census.round for frame in frames])
            del frames[1 + int((rounds[2:] - rounds[:-2]).argmin())]

    def _images(self, colours: str) -> Iterator[Image.Image]:
        return (field_board(frame.field, "", colours).image() for frame in self.frames)

    def save_gif(self, path: Path, colours: str) -> None:
        images, stream = self._images(colours), io.BytesIO()
        options = {"save_all": True, "duration": _MILLISECONDS_A_FRAME, "loop": 0}
        next(images).save(stream, "gif", append_images=images, **options)
        write_atomically(path, stream.getvalue())

    def save_frames(self, folder: Path, colours: str) -> None:
        folder.mkdir()
        for number, image in enumerate(self._images(colours)):
            image.save(folder / f"{number:04}.png")
