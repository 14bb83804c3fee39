"""Leaving out what cannot be seen, so that drawing costs the same at any size. No number comes from here."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from thetalab.arrays import Floats, Indices
from thetalab.points import Points
from thetalab.trace import Trace
from thetalab.view import View

_PATH_CELLS = 400


def joined(*curves: Floats) -> Floats:
    """The curves' segments, as four rows: x and y of each start, x and y of each end."""
    if not curves:
        return np.empty((4, 0))
    starts, ends = ([curve[:, part] for curve in curves] for part in (slice(-1), slice(1, None)))
    return np.concatenate([np.concatenate(starts, axis=1), np.concatenate(ends, axis=1)])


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


def envelope(values: Floats, edges: Floats) -> tuple[Floats, Floats]:
    """Indices and values that trace the curve, keeping the least and greatest between each pair of edges."""
    firsts = np.unique(edges.clip(0, len(values) - 1).astype(np.intp))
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
        corner, per_unit = (
            np.array([[left - cell_x], [bottom - cell_y]]),
            np.array([[1 / cell_x], [1 / cell_y]]),
        )
        # A border of cells takes the points that are outside.
        most = np.array([[columns + 1.0], [rows + 1.0]])
        counts = np.zeros((rows + 2) * (columns + 2), np.intp)
        for block in points.blocks:
            places = block.xy - corner
            places *= per_unit
            column, row = np.minimum(np.maximum(places, 0.0, out=places), most, out=places).astype(np.intp)
            np.add.at(counts, row * (columns + 2) + column, 1)
        window = View.spanning(left, left + columns * cell_x, bottom, bottom + rows * cell_y)
        return Density(points, window, counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1])

    def serves(self, points: Points, view: View, columns: int, rows: int) -> bool:
        """Whether it covers what the view shows of the points, in cells of about the wanted size."""
        window, (left, right, bottom, top) = self.window, points.extent
        across = window.width / self.counts.shape[1] / (view.width / columns)
        up = window.height / self.counts.shape[0] / (view.height / rows)
        return (
            points is self.points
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


def _cover(least: float, most: float, low: float, high: float, cell: float) -> tuple[float, int]:
    """The first edge and the number of cells that cover the data near the range from `low` to `high`."""
    near = low - (high - low) / 2, high + (high - low) / 2
    first, last = (min(max(edge, near[0]), near[1]) for edge in (least, most))
    return first - 3 * cell, int((last - first) / cell) + 7
