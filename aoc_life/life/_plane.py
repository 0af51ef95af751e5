"""Life on the endless plane, as 64×64 tiles that sleep while nothing near them changes.

A tile holds two generations, and each step overwrites the older. If that changes nothing in a
tile or on its border, the next step would not either, so still lifes and blinkers cost nothing.
"""

from typing import NamedTuple

import numpy as np

from aoc_life._errors import check_budget
from aoc_life._jit import Array, helper, inlined, kernel
from aoc_life.life import _words as words
from aoc_life.life._rule import Rule
from aoc_life.life._words import LAST, NONE, ONE, Word

_TILE_STEPS_PER_CALL = 500_000
_BYTES_PER_TILE = 4_000  # 1 kB of cells, the links, and the copies made when tiles are moved
_VOID = 0  # the tile that stands for every missing one, and stays empty
_USED, _AWAKE, _PARITY = range(3)


class Tiles(NamedTuple):
    bits: Array  # [parity, tile, row]
    place: Array  # [tile] -> row and column, in tiles
    around: Array  # [tile, 3, 3] -> the tile and its neighbours
    table: Array  # an open hash table from place to tile
    queues: Array  # [parity] -> the tiles to step
    queued: Array  # [parity, tile]
    counts: Array  # indexed by _USED, _AWAKE and _PARITY


class Plane:
    def __init__(self, cells: Array, rule: Rule, max_bytes: int) -> None:
        self._rule, self._max_bytes = rule, max_bytes
        self._sums = np.zeros((3, 66), np.uint64)
        places = cells >> 6
        order = np.lexsort(places.T)
        places, (rows, columns) = places[order], np.ascontiguousarray(cells[order].T)
        is_first = np.ones(len(places), np.bool_)
        is_first[1:] = (places[1:] != places[:-1]).any(axis=1)
        self._check_room(int(is_first.sum()))
        bits = np.zeros((2, is_first.sum(), 64), np.uint64)
        words.set_bits(bits.reshape(-1), (is_first.cumsum() - 1) * 64 + (rows & 63), columns)
        self._lay_out(bits, places[is_first], np.ones(bits.shape[1], np.bool_), 0)
        self._is_new = True

    def _check_room(self, tile_count: int) -> None:
        check_budget("this pattern's spread", tile_count * _BYTES_PER_TILE, self._max_bytes)

    def _lay_out(self, bits: Array, places: Array, awake: Array, parity: int) -> None:
        self._check_room(len(places))
        # Untouched zeros take no memory, so room for the worst case is cheap.
        room = 2 * len(places) + 20 * int(awake.sum()) + 256
        self._tiles = Tiles(
            bits=np.zeros((2, room, 64), np.uint64),
            place=np.zeros((room, 2), np.int64),
            around=np.zeros((room, 3, 3), np.uint32),
            table=np.zeros(2 << room.bit_length(), np.uint32),
            queues=np.zeros((2, room), np.uint32),
            queued=np.zeros((2, room), np.bool_),
            counts=np.array([1, 0, parity], np.int64),
        )
        self._tiles.bits[:, 1 : len(places) + 1] = bits
        _register(self._tiles, places, awake)

    def _drop_empty_tiles(self) -> None:
        tiles = self._tiles
        used, _, parity = tiles.counts
        awake = tiles.queued[parity, :used]
        kept = np.flatnonzero(tiles.bits[:, :used].any(axis=(0, 2)) | awake)
        self._lay_out(tiles.bits[:, kept], tiles.place[kept], awake[kept], parity)

    def run(self, generations: int) -> int:
        """Advance for a moment, by at most so many generations, and say how many."""
        used, awake, _ = self._tiles.counts.tolist()
        if used + 8 * awake > len(self._tiles.place) or used * _BYTES_PER_TILE > self._max_bytes:
            self._drop_empty_tiles()
        rule = words.rule_masks(self._rule)
        done = _advance(self._tiles, generations, self._is_new, *rule, self._sums)
        self._is_new = False
        return done

    def _now(self) -> Array:
        used, _, parity = self._tiles.counts
        return self._tiles.bits[parity, :used]

    def population(self) -> int:
        return words.count_bits(self._now())

    def cells(self) -> Array:
        tiles, rows = np.nonzero(self._now())
        tops, lefts = self._tiles.place[tiles].T * 64
        return words.cells_of(self._now()[tiles, rows], tops + rows, np.ascontiguousarray(lefts))


@helper
def _slot_of(tiles: Tiles, row: int, column: int) -> int:
    """Where the table holds this place, or would."""
    mask = len(tiles.table) - 1
    slot = ((row * 0x1E3779B97F4A7C15 + column * 0x42B2AE3D27D4EB4F) >> 32) & mask
    while tiles.table[slot] != _VOID:
        tile = tiles.table[slot]
        if tiles.place[tile, 0] == row and tiles.place[tile, 1] == column:
            break
        slot = (slot + 1) & mask
    return slot


@helper
def _add_tile(tiles: Tiles, row: int, column: int) -> None:
    tile = tiles.counts[_USED]
    tiles.counts[_USED] += 1
    tiles.place[tile, 0], tiles.place[tile, 1] = row, column
    tiles.table[_slot_of(tiles, row, column)] = tile
    for down in range(3):
        for right in range(3):
            other = tiles.table[_slot_of(tiles, row + down - 1, column + right - 1)]
            tiles.around[tile, down, right] = other
            tiles.around[other, 2 - down, 2 - right] = tile


@inlined
def _wake(tiles: Tiles, tile: int, parity: int) -> None:
    if not tiles.queued[parity, tile]:
        tiles.queued[parity, tile] = True
        tiles.queues[parity, tiles.counts[_AWAKE]] = tile
        tiles.counts[_AWAKE] += 1


@kernel
def _register(tiles: Tiles, places: Array, awake: Array) -> None:
    for index in range(len(places)):
        _add_tile(tiles, places[index, 0], places[index, 1])
        if awake[index]:
            _wake(tiles, index + 1, tiles.counts[_PARITY])


@inlined
def _wake_around(tiles: Tiles, tile: int, parity: int, changes: tuple[Word, Word, Word]) -> None:
    """Wake the tiles that border on a change, given for the top row, any row and the bottom."""
    for down in range(3):
        change = changes[down]
        if change != NONE:
            touched = change & ONE, change, change >> LAST
            for right in range(3):
                if touched[right] != NONE:
                    if tiles.around[tile, down, right] == _VOID:
                        row, column = tiles.place[tile, 0], tiles.place[tile, 1]
                        _add_tile(tiles, row + down - 1, column + right - 1)
                    _wake(tiles, tiles.around[tile, down, right], parity)


@inlined
def _step_tile(
    now: Array, later: Array, around: Array, is_conway: bool, masks: Array, sums: Array
) -> tuple[Word, Word, Word]:
    """Overwrite a tile's older generation, and return the changes for `_wake_around`."""
    low, high, fresh = sums[0], sums[1], sums[2]
    west, middle, east = now[around[1, 0]], now[around[1, 1]], now[around[1, 2]]
    low[0], high[0] = words.add_across(
        now[around[0, 0], 63], now[around[0, 1], 63], now[around[0, 2], 63]
    )
    low[65], high[65] = words.add_across(
        now[around[2, 0], 0], now[around[2, 1], 0], now[around[2, 2], 0]
    )
    # A loop of constant length would be unrolled before LLVM could vectorise it.
    size = len(middle)
    for row in range(size):
        low[row + 1], high[row + 1] = words.add_across(west[row], middle[row], east[row])
    if is_conway:
        for row in range(size):
            fresh[row] = words.conway(middle[row], low, high, row)
    else:
        for row in range(size):
            fresh[row] = words.any_rule(masks, middle[row], low, high, row)
    out = later[around[1, 1]]
    top, anywhere, bottom = out[0] ^ fresh[0], NONE, out[63] ^ fresh[63]
    for row in range(size):
        anywhere |= out[row] ^ fresh[row]
        out[row] = fresh[row]
    return top, anywhere, bottom


@kernel
def _advance(
    tiles: Tiles, generations: int, is_new: bool, is_conway: bool, masks: Array, sums: Array
) -> int:
    """Step until done, short of room, or due to let Python see an interrupt."""
    counts = tiles.counts
    if is_new:
        # There is no older generation to compare with, so every live cell counts as a change,
        # and every tile stays awake for a second step.
        for index in range(counts[_AWAKE]):
            tile, anywhere = tiles.queues[0, index], NONE
            rows = tiles.bits[0, tile]
            for row in range(64):
                anywhere |= rows[row]
            _wake_around(tiles, tile, 0, (rows[0], anywhere, rows[63]))
    done = work = 0
    while done < generations and work < _TILE_STEPS_PER_CALL:
        awake, parity = counts[_AWAKE], counts[_PARITY]
        if awake == 0:
            counts[_PARITY] ^= (generations - done) & 1
            return generations
        # The first step has room: it cannot reach beyond the neighbours of the loaded tiles.
        if not is_new and counts[_USED] + 8 * awake > len(tiles.place):
            break
        now, later = tiles.bits[parity], tiles.bits[1 - parity]
        counts[_AWAKE] = 0
        for index in range(awake):
            tile = tiles.queues[parity, index]
            tiles.queued[parity, tile] = False
            changes = _step_tile(now, later, tiles.around[tile], is_conway, masks, sums)
            _wake_around(tiles, tile, 1 - parity, changes)
            if is_new:
                _wake(tiles, tile, 1 - parity)
        counts[_PARITY] = 1 - parity
        is_new = False
        done += 1
        work += awake
    return done
