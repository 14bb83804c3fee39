"""Sets of points in a saved file. Large sets are lists of blocks, which edited copies share."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import numpy as np

from thetalab.base.limits import MOST_POINTS
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.regression.points import BLOCK_SIZE, PointBlock, Points

MOST_SETS = 10_000
MOST_LISTED = 1000  # larger sets are packed, which is ten times as quick
# A block can be a few bytes in the file and 131 kB in memory.
MOST_BLOCKS = 12_000
_PACKED = np.dtype("<f8")
_POINT = 2 * _PACKED.itemsize  # bytes
_PROBE = 16 * _POINT  # so many bytes in common show that one block is an edit of another
_MOST_COMPARED = 8

_Index = Annotated[int, msgspec.Meta(ge=0)]
# Packed points, or a range of an earlier block: its number, the first point, and the one after the last.
Piece = bytes | tuple[_Index, _Index, _Index]
SavedBlock = list[Piece]


class SavedSet(msgspec.Struct, forbid_unknown_fields=True):
    """A set of points as a file holds it: listed, or as the numbers of its blocks."""

    points: list[tuple[float, float]] = []
    blocks: list[_Index] = []


def written(sets: list[Points], pause: Callable[[], object]) -> tuple[list[dict[str, Any]], list[SavedBlock]]:
    """The file's `data` and `blocks`."""
    table = _BlockTable(pause)
    data = [
        {"points": points.between(0, len(points)).T.tolist()}
        if len(points) <= MOST_LISTED
        else {"blocks": [table.number_of(block, place) for place, block in enumerate(points.blocks)]}
        for points in sets
    ]
    _check_counts(len(data), len(table.saved))
    return data, table.saved


def read(data: list[SavedSet], saved: list[SavedBlock]) -> list[Points]:
    _check_counts(len(data), len(saved))
    blocks: list[PointBlock] = []
    for pieces in saved:
        blocks.append(_block_of(pieces, blocks))
    return [_points_of(each, blocks) for each in data]


class _BlockTable:
    """Each different block once. An edited block is written as its differences from an earlier one."""

    def __init__(self, pause: Callable[[], object]) -> None:
        self.saved: list[SavedBlock] = []
        self._pause = pause
        self._by_identity: dict[PointBlock, int] = {}
        self._by_value: dict[bytes, int] = {}
        # An edit leaves a block at its place in the set, so only blocks at one place are compared.
        self._at_place: defaultdict[int, list[bytes]] = defaultdict(list)

    def number_of(self, block: PointBlock, place: int) -> int:
        if block not in self._by_identity:
            self._pause()
            packed = block.xy.T.astype(_PACKED).tobytes()
            if packed not in self._by_value:
                self._by_value[packed] = len(self.saved)
                self.saved.append(self._pieces(packed, self._at_place[place]))
                self._at_place[place].append(packed)
            self._by_identity[block] = self._by_value[packed]
        return self._by_identity[block]

    def _pieces(self, new: bytes, earlier: list[bytes]) -> SavedBlock:
        probes = [new[at : at + _PROBE] for at in (len(new) // _POINT * n // 4 * _POINT for n in range(4))]
        for old in reversed(earlier[-_MOST_COMPARED:]):
            if any(probe in old for probe in probes):
                return _differences(old, self._by_value[old], new)
        return [new]


def _differences(old: bytes, number: int, new: bytes) -> SavedBlock:
    """`new` as ranges of `old`, which is the block of that number, and packed points between them."""
    pieces: SavedBlock = []
    done = at = 0  # bytes of `new` that are in the pieces, and that have been looked for
    while at < len(new):
        found = old.find(new[at : at + _PROBE])
        if found < 0 or found % _POINT:
            at += _PROBE
            continue
        length = _shared_start(old[found:], new[at:])
        if done < at:
            pieces.append(new[done:at])
        pieces.append((number, found // _POINT, (found + length) // _POINT))
        done = at = at + length
    return [*pieces, new[done:]] if done < len(new) else pieces


def _shared_start(first: bytes, second: bytes) -> int:
    """How many bytes, in whole points, the two begin with in common."""
    count = min(len(first), len(second))
    differs = np.frombuffer(first, np.uint8, count) != np.frombuffer(second, np.uint8, count)
    return int(np.append(differs, True).argmax()) // _POINT * _POINT


def _block_of(pieces: SavedBlock, earlier: list[PointBlock]) -> PointBlock:
    parts = []
    for piece in pieces:
        if isinstance(piece, bytes):
            if len(piece) % _POINT:
                raise InputError("Packed points are cut short")
            parts.append(np.frombuffer(piece, _PACKED).reshape(-1, 2).T)
        else:
            number, first, stop = piece
            if not (number < len(earlier) and first < stop <= earlier[number].moments.m):
                raise InputError("A block uses points that are not in the file")
            parts.append(earlier[number].xy[:, first:stop])
    if not 0 < sum(part.shape[1] for part in parts) <= BLOCK_SIZE:
        raise InputError(f"A block holds from 1 to {grouped(BLOCK_SIZE)} points")
    return Points.of(*np.hstack(parts)).blocks[0]


def _points_of(saved: SavedSet, blocks: list[PointBlock]) -> Points:
    if any(number >= len(blocks) for number in saved.blocks):
        raise InputError("A set uses a block that is not in the file")
    listed = Points.of(*np.reshape(saved.points, (-1, 2)).T)
    points = Points((*listed.blocks, *(blocks[number] for number in saved.blocks)))
    if len(points) > MOST_POINTS:
        raise InputError(f"A set holds at most {grouped(MOST_POINTS)} points")
    return points


def _check_counts(sets: int, blocks: int) -> None:
    if sets > MOST_SETS or blocks > MOST_BLOCKS:
        raise InputError(
            f"A saved file holds at most {grouped(MOST_SETS)} sets of points, "
            f"made of at most {grouped(MOST_BLOCKS)} different blocks."
        )
