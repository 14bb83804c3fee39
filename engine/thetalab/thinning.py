"""Leaving out what cannot be seen, so that drawing costs the same at any size. No number comes from here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from thetalab.arrays import Floats, Indices
from thetalab.points import Block, Points
from thetalab.trace import Trace
from thetalab.view import View

_PATH_CELLS = 400


def joined(*curves: Floats) -> Floats:
    """The curves' segments, as four rows: x and y of each start, x and y of each end."""
    each = [np.concatenate([curve[:, :-1], curve[:, 1:]]) for curve in curves]
    return each[0] if len(each) == 1 else np.concatenate([np.empty((4, 0)), *each], axis=1)


def first_in_each_cell(places: Floats, low: float, high: float, cell: float) -> NDArray[np.bool_]:
    """Which places are the first in their square of a grid. All must lie between `low` and `high`."""
    side = int((high - low) / cell) + 2
    column, row = ((places - low) / cell).astype(np.intp)
    cells, order = row * side + column, np.arange(len(row))
    owners = np.empty(side * side, np.intp)
    owners[cells[::-1]] = order[::-1]
    first: NDArray[np.bool_] = owners[cells] == order
    return first


def clipped(segments: Floats, low: float, high: float) -> Floats:
    """The parts of the segments with both coordinates between `low` and `high`."""
    if not segments.size or (low <= segments.min() and segments.max() <= high):
        return segments
    # Work from the nearer end: from 1e30 away, the window is smaller than a rounding error.
    backwards = np.abs(segments[:2]).max(axis=0) > np.abs(segments[2:]).max(axis=0)
    start, end = (
        np.where(backwards, segments[2:], segments[:2]),
        np.where(backwards, segments[:2], segments[2:]),
    )
    change = end - start
    with np.errstate(over="ignore", invalid="ignore"):
        change[change == 0] = 1e-300
        crossings = (np.array([low, high])[:, None, None] - start) / change
        enter = crossings.min(axis=0).max(axis=0).clip(0, None)
        leave = crossings.max(axis=0).min(axis=0).clip(None, 1)
        seen = (enter < leave) & (np.abs(start).max(axis=0) < 1e12 * (high - low))
    start, change = start[:, seen], change[:, seen]
    return np.concatenate([start + change * enter[seen], start + change * leave[seen]])


@lru_cache(maxsize=16)
def visible_steps(trace: Trace, step: int, view: View) -> Indices:
    """The steps that make the path look the same: those that leave the cell of two steps before."""
    path = trace.path(step)
    if path.shape[1] <= 64:
        return np.arange(path.shape[1])
    cells = _cells(path[0], view.left, view.width) * (8 * _PATH_CELLS) + _cells(
        path[1], view.bottom, view.height
    )
    keep = np.ones(len(cells), bool)
    np.not_equal(cells[2:-1], cells[:-3], out=keep[2:-1])
    keep[:-2] |= keep[1:-1]  # with the step before, or a zigzag would lose one of its sides
    steps = np.flatnonzero(keep)
    return np.delete(steps, 1 + np.flatnonzero(cells[steps[1:-1]] == cells[steps[:-2]]))


def _cells(values: Floats, low: float, span: float) -> Indices:
    places = values - low
    places *= _PATH_CELLS / span
    return places.clip(-3 * _PATH_CELLS, 4 * _PATH_CELLS, out=places).astype(np.intp)


def envelope(values: Floats, edges: Indices) -> tuple[Floats, Floats]:
    """Indices and values that trace the curve, keeping the least and greatest between each pair of edges.

    The edges must rise.
    """
    last = len(values) - 1
    firsts = np.minimum(edges[: edges.searchsorted(last) + 1], last)
    if firsts[-1] - firsts[0] < len(firsts):
        return firsts.astype(float), values[firsts]
    within, at_edges = values[: firsts[-1] + 1], values[firsts]
    lows, highs = np.minimum.reduceat(within, firsts)[:-1], np.maximum.reduceat(within, firsts)[:-1]
    before, after = at_edges[:-1], at_edges[1:]
    if (lows >= np.minimum(before, after)).all() and (highs <= np.maximum(before, after)).all():
        return firsts.astype(float), at_edges
    places = np.repeat(firsts, 3)[:-2].astype(float)
    return places, np.append(np.column_stack([before, highs, lows]), at_edges[-1])


@dataclass(frozen=True, eq=False)
class Density:
    """How many points fall in each cell of a grid. Every point in `window` is counted."""

    points: Points
    window: View
    counts: Indices  # rows run up y, columns along x

    @staticmethod
    def of(points: Points, view: View, columns: int, rows: int) -> "Density":
        """`columns` by `rows` cells across the view, and half a view more each way to pan into."""
        left, right, bottom, top = points.extent
        cell_x, cell_y = view.width / columns, view.height / rows
        left, columns = _cover(left, right, view.left, view.right, cell_x)
        bottom, rows = _cover(bottom, top, view.bottom, view.top, cell_y)
        window = View.spanning(left, left + columns * cell_x, bottom, bottom + rows * cell_y)
        return Density(points, window, _counts(points.blocks, window, columns, rows))

    def edited_to(self, points: Points) -> "Density":
        """The same grid for other points, counting again only the blocks that differ."""
        old, new = Counter(self.points.blocks), Counter(points.blocks)
        rows, columns = self.counts.shape
        gone, come = (
            _counts([*each.elements()], self.window, columns, rows) for each in (old - new, new - old)
        )
        return Density(points, self.window, self.counts - gone + come)

    def serves(self, points: Points, view: View, columns: int, rows: int) -> bool:
        """Whether it covers what the view shows of nearly the same points, in cells of about that size."""
        window, (left, right, bottom, top) = self.window, points.extent
        across = window.width / self.counts.shape[1] / (view.width / columns)
        up = window.height / self.counts.shape[0] / (view.height / rows)
        return (
            len(set(points.blocks) ^ set(self.points.blocks)) <= 4
            and 0.5 < across < 2
            and 0.5 < up < 2
            and window.left <= max(left, view.left)
            and min(right, view.right) <= window.right
            and window.bottom <= max(bottom, view.bottom)
            and min(top, view.top) <= window.top
        )

    def columns(self) -> tuple[Floats, Floats, Floats]:
        """x, least y and greatest y of each column that holds a point."""
        occupied = self.counts > 0
        rows, columns = occupied.shape
        used = np.flatnonzero(occupied.any(axis=0))
        lowest, highest = occupied.argmax(axis=0)[used], rows - 1 - occupied[::-1].argmax(axis=0)[used]
        window, cell_y = self.window, self.window.height / rows
        x = window.left + (used + 0.5) * window.width / columns
        return x, window.bottom + (lowest + 0.5) * cell_y, window.bottom + (highest + 0.5) * cell_y


def _counts(blocks: Sequence[Block], window: View, columns: int, rows: int) -> Indices:
    # A border of cells takes the points that are outside.
    counts = np.zeros((rows + 2) * (columns + 2), np.intp)
    per_unit = np.array([[columns / window.width], [rows / window.height]])
    corner = np.array([[window.left], [window.bottom]]) - 1 / per_unit
    border = np.array([[columns + 1], [rows + 1]], np.uint32)
    ends = np.array([end for block in blocks for end in (block.low, block.high)]).reshape(-1, 2).T
    too_far = (np.abs(ends - corner) * per_unit > 1e9).any()  # for a 32-bit whole number
    for block in blocks:
        places = block.xy - corner
        places *= per_unit
        if too_far:
            places.clip(0.0, border, out=places)
        # Read as unsigned, what lies before the window lies far beyond it, so one limit catches both.
        cells = places.astype(np.int32).view(np.uint32)
        column, row = np.minimum(cells, border, out=cells)
        row *= np.uint32(columns + 2)
        row += column
        np.add.at(counts, row.astype(np.intp), 1)
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]


def _cover(least: float, most: float, low: float, high: float, cell: float) -> tuple[float, int]:
    """The first edge and the number of cells that cover the data near the range from `low` to `high`."""
    near = low - (high - low) / 2, high + (high - low) / 2
    first, last = (min(max(edge, near[0]), near[1]) for edge in (least, most))
    return first - 3 * cell, int((last - first) / cell) + 7
