"""What a reader can do to a live world. Each edit can be made again on another world."""

from typing import Any, NamedTuple

import numpy as np

from aoc_life import evo
from aoc_life.views._board import cells_between

BRUSHES = (
    "paint stones",
    "paint grass",
    "paint bare ground",
    "stop grass falling",
    "let grass fall",
    "remove animals",
)
_PAINTS = {"paint stones": "stone", "paint grass": "grass", "paint bare ground": "bare"}


class Release(NamedTuple):
    """Animals that are put into a world as a team."""

    genome: evo.Genome
    copies: int
    team: str | None
    diet: str

    def apply(self, world: evo.BaseWorld) -> None:
        world.release(self.genome, self.copies, team=self.team, diet=self.diet)

    def as_list(self) -> list[Any]:
        return ["release", self.genome.to_bytes().hex(), self.copies, self.team, self.diet]


class Stroke(NamedTuple):
    """One of the `BRUSHES`, `width` cells square, drawn between two (y, x) of a field."""

    brush: str
    width: int
    start: tuple[int, int]
    end: tuple[int, int]
    shape: tuple[int, int]

    def apply(self, world: evo.BaseWorld) -> None:
        """Nothing happens to a field of another shape."""
        where = np.zeros_like(world.fertile)
        if where.shape != tuple(self.shape):
            return
        reach = self.width // 2
        for y, x in cells_between(self.start, self.end):
            where[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = True
        if self.brush in _PAINTS:
            world.paint(_PAINTS[self.brush], where)
        elif self.brush == "remove animals":
            herd = world.herd()
            world.remove(herd.id[where[herd.y, herd.x]])
        else:
            world.fertile = np.where(where, self.brush == "let grass fall", world.fertile)

    def as_list(self) -> list[Any]:
        return list(self)


Edit = Release | Stroke


def edit_from(listed: list[Any]) -> Edit:
    """The edit whose `as_list` this is."""
    if listed[0] in BRUSHES:
        return Stroke(*listed)
    _, genome, *rest = listed
    return Release(evo.Genome.from_bytes(bytes.fromhex(genome)), *rest)
