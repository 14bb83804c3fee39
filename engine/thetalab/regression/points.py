"""The training set: immutable, and cheap to edit at any size."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thetalab.base.arrays import Floats, Indices
from thetalab.base.limits import LARGEST_VALUE, MOST_POINTS
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.regression import moments
from thetalab.regression.moments import Moments

# An edit copies one block and shares the rest, so an undo history of a million points stays small.
BLOCK_SIZE = 8192
_NOTHING = np.empty((2, 0))


class PointBlock:
    """A run of consecutive points with its own statistics."""

    def __init__(self, xy: Floats) -> None:
        if not (np.abs(xy) <= LARGEST_VALUE).all():
            raise InputError("x and y must be finite numbers between −1e15 and 1e15.")
        xy.flags.writeable = False
        self.xy = xy
        self.moments = moments.of_points(xy[0], xy[1])
        # The least x and y, then the greatest.
        self.corners: list[float] = xy.min(axis=1).tolist() + xy.max(axis=1).tolist()

    @cached_property
    def checksum(self) -> int:
        return int((self.xy + 0.0).view(np.uint64).sum())  # adding 0 makes −0 and 0 alike

    @cached_property
    def shares(self) -> NDArray[np.float32]:
        """Each point's place between the corners, in order of x. Single precision is enough for drawing."""
        low, high = np.reshape(self.corners, (2, 2, 1))
        shares = ((self.xy - low) / np.where(high > low, high - low, 1.0)).astype(np.float32)
        ordered: NDArray[np.float32] = shares.take(shares[0].argsort(), axis=1)
        return ordered


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    """An immutable set of (x, y) points, held in blocks that edited copies share."""

    blocks: tuple[PointBlock, ...] = ()

    @staticmethod
    def of(x: ArrayLike, y: ArrayLike) -> Points:
        xs, ys = _column("x", x), _column("y", y)
        if len(xs) != len(ys):
            raise InputError(
                f"x has {grouped(len(xs))} values and y has {grouped(len(ys))}: they must pair up."
            )
        _check_count(len(xs))
        return Points(tuple(_blocks(xs, ys)))

    @cached_property
    def moments(self) -> Moments:
        return moments.of_groups([block.moments for block in self.blocks])

    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """Least x, greatest x, least y, greatest y. There must be a point."""
        lefts, bottoms, rights, tops = zip(*(block.corners for block in self.blocks), strict=True)
        return min(lefts), max(rights), min(bottoms), max(tops)

    @property
    def xy(self) -> Floats:
        """All the points as two rows, x and y."""
        return _joined(self.blocks)

    def __len__(self) -> int:
        return self.moments.m

    def __getitem__(self, index: int) -> tuple[float, float]:
        block, offset = self._locate(index)
        x, y = self.blocks[block].xy[:, offset].tolist()
        return x, y

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Points) or self._hash != other._hash or len(self) != len(other):
            return False
        if id(other) not in self._twins and self._has_values_of(other):
            self._twins[id(other)] = other
        return id(other) in self._twins

    def __repr__(self) -> str:
        return f"<{len(self)} points>"

    def between(self, first: int, stop: int) -> Floats:
        """Like `xy[:, first:stop]`, visiting only the blocks that hold those points."""
        low, high = bisect_right(self._ends, first), bisect_right(self._ends, stop - 1)
        skipped = self._ends[low - 1] if low else 0
        return _join(self.blocks[low : high + 1])[:, first - skipped : stop - skipped]

    def take(self, indices: Indices) -> Floats:
        """Like `xy[:, indices]`, visiting only those points."""
        if len(self.blocks) == 1:
            return self.xy.take(indices, axis=1)
        order = indices.argsort()
        ranked, xy, first = indices[order], np.empty((2, len(indices))), 0
        stops = ranked.searchsorted(self._ends).tolist()
        for block, end, stop in zip(self.blocks, self._ends, stops, strict=True):
            if first < stop:
                xy[:, first:stop] = block.xy.take(ranked[first:stop] - end, axis=1)  # counted from its end
            first = stop
        xy[:, order] = xy.copy()
        return xy

    def added(self, x: float, y: float) -> Points:
        _check_count(len(self) + 1)
        last = self.blocks[-1].xy if self.blocks else _NOTHING
        return self._with_block(max(len(self.blocks) - 1, 0), np.hstack([last, [[x], [y]]]))

    def moved(self, index: int, x: float, y: float) -> Points:
        block, offset = self._locate(index)
        xy = self.blocks[block].xy.copy()
        xy[:, offset] = x, y
        return self._with_block(block, xy)

    def removed(self, index: int) -> Points:
        block, offset = self._locate(index)
        return self._with_block(block, np.delete(self.blocks[block].xy, offset, axis=1))

    def doubled(self) -> Points:
        _check_count(2 * len(self))
        return Points(self.blocks * 2) if len(self) > BLOCK_SIZE else Points.of(*np.tile(self.xy, 2))

    def changes_to(self, other: Points) -> tuple[Floats, Floats]:
        """The points to take out and to put in, to get the other set. After one edit they are few."""
        gone, come = [_NOTHING], [_NOTHING]
        for pair in zip_longest(self.blocks, other.blocks):
            if pair[0] is not pair[1]:
                old, new = (block.xy if block else _NOTHING for block in pair)
                for _ in range(2):  # drop what they share at the start, then at the end
                    shared = _shared_start(old, new)
                    old, new = old[:, shared:][:, ::-1], new[:, shared:][:, ::-1]
                gone.append(old)
                come.append(new)
        return np.hstack(gone), np.hstack(come)

    def nearest(self, x: float, y: float, reach_x: float, reach_y: float) -> int | None:
        """The index of the closest point inside the ellipse of that reach about (x, y)."""
        found, least = None, 1.0
        for block, end in zip(self.blocks, self._ends, strict=True):
            xs, ys = block.xy
            reach = reach_x * math.sqrt(least)
            (near,) = ((xs >= x - reach) & (xs <= x + reach)).nonzero()
            if len(near):
                distances = ((xs[near] - x) / reach_x) ** 2 + ((ys[near] - y) / reach_y) ** 2
                closest = distances.argmin()
                if distances[closest] < least:
                    found, least = end - len(xs) + int(near[closest]), float(distances[closest])
        return found

    def _has_values_of(self, other: Points) -> bool:
        if self._ends != other._ends:
            return np.array_equal(_join(self.blocks), _join(other.blocks))
        return all(
            a is b or np.array_equal(a.xy, b.xy) for a, b in zip(self.blocks, other.blocks, strict=True)
        )

    @cached_property
    def _twins(self) -> WeakValueDictionary[int, Points]:
        """Sets found equal, by identity. Once a file is opened twice, caches compare them on every frame."""
        return WeakValueDictionary()

    @cached_property
    def _hash(self) -> int:
        return sum(block.checksum for block in self.blocks) % 2**64

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(block.moments.m for block in self.blocks))

    def _locate(self, index: int) -> tuple[int, int]:
        if not 0 <= index < len(self):
            raise IndexError(index)
        block = bisect_right(self._ends, index)
        return block, index - (self._ends[block - 1] if block else 0)

    def _with_block(self, block: int, xy: Floats) -> Points:
        return Points((*self.blocks[:block], *_blocks(xy[0], xy[1]), *self.blocks[block + 1 :]))


def _blocks(x: Floats, y: Floats) -> Iterable[PointBlock]:
    for first in range(0, len(x), BLOCK_SIZE):
        part = slice(first, first + BLOCK_SIZE)
        yield PointBlock(np.array([x[part], y[part]]))


def _shared_start(old: Floats, new: Floats) -> int:
    count = min(old.shape[1], new.shape[1])
    x_differs, y_differs = old[:, :count] != new[:, :count]
    return int(np.append(x_differs | y_differs, True).argmax())


def _join(blocks: tuple[PointBlock, ...]) -> Floats:
    if len(blocks) == 1:
        return blocks[0].xy
    xy = np.hstack([_NOTHING, *(block.xy for block in blocks)])
    xy.flags.writeable = False
    return xy


# Kept for the latest set alone: kept on each one, it would undo the sharing of blocks.
_joined = lru_cache(maxsize=1)(_join)


def _column(name: str, values: ArrayLike) -> Floats:
    try:
        column = np.asarray(values)
        if column.dtype.kind not in "biufO":
            raise TypeError(column.dtype)
        column = column.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a list or array of numbers.") from error
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise InputError(f"{name} must be one column of numbers, but its shape is {column.shape}.")
    finite = np.isfinite(column)
    if not finite.all():
        raise InputError(f"{name}[{finite.argmin()}] is not a finite number.")
    return column


def _check_count(m: int) -> None:
    if m > MOST_POINTS:
        raise InputError(f"{grouped(m)} points are more than the limit of {grouped(MOST_POINTS)}.")
