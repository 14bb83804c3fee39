"""Many points as counts on a grid, for drawing. No number comes from here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from thetalab.base.arrays import Floats
from thetalab.geometry.view import View
from thetalab.regression.points import BLOCK_SIZE, PointBlock, Points

Counts = NDArray[np.int32]
_NEAR = 2**14  # cells; this close, single precision places a point to a hundredth of a cell


@dataclass(frozen=True, eq=False)
class Density:
    """How many points fall in each cell of a grid. Every point in `window` is counted."""

    points: Points
    window: View
    counts: Counts  # rows run up y, columns along x

    @staticmethod
    def of(points: Points, view: View, columns: int, rows: int) -> Density:
        """`columns` by `rows` cells across the view, and half a view more each way to pan into."""
        left, right, bottom, top = points.extent
        cell_x, cell_y = view.width / columns, view.height / rows
        left, columns = _cover(left, right, view.left, view.right, cell_x)
        bottom, rows = _cover(bottom, top, view.bottom, view.top, cell_y)
        window = View.spanning(left, left + columns * cell_x, bottom, bottom + rows * cell_y)
        return Density(points, window, _counts(points.blocks, window, columns, rows))

    def edited_to(self, points: Points) -> Density:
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


def _counts(blocks: Sequence[PointBlock], window: View, columns: int, rows: int) -> Counts:
    # A border of cells takes the points that are outside.
    counts = np.zeros((rows + 2) * (columns + 2), np.int32)
    per_unit = np.array([columns / window.width, rows / window.height])
    corner = np.array([window.left, window.bottom]) - 1 / per_unit
    # Written out for each point, since numpy finds a minimum far more slowly when it must broadcast.
    borders = np.array([[columns + 1], [rows + 1]], np.uint32).repeat(BLOCK_SIZE, axis=1)
    ends = (np.reshape([block.corners for block in blocks], (-1, 2, 2)) - corner) * per_unit
    near = (np.abs(ends) < _NEAR).all(axis=(1, 2)).tolist()
    firsts, lasts = ends.clip(-_NEAR, _NEAR).astype(np.float32).transpose(1, 0, 2)[..., None]
    sizes = lasts - firsts
    # Most of the points lie to one side of a window that is zoomed in, and are passed over.
    in_reach = (np.array([0, columns + 2], np.float32) - firsts[:, 0]) / np.maximum(sizes[:, 0], 1e-6)
    for block, is_near, first, size, reach in zip(blocks, near, firsts, sizes, in_reach, strict=True):
        if is_near:
            places = block.shares[:, slice(*block.shares[0].searchsorted(reach))] * size
            places += first
        else:
            xy = block.xy.compress((block.xy[0] >= window.left) & (block.xy[0] <= window.right), axis=1)
            places = ((xy - corner[:, None]) * per_unit[:, None]).clip(0.0, borders[:, :1])
        # Read as unsigned, what lies before the window lies far beyond it, so one limit catches both.
        cells = places.astype(np.int32).view(np.uint32)
        column, row = np.minimum(cells, borders[:, : cells.shape[1]], out=cells)
        row *= np.uint32(columns + 2)
        row += column
        np.add.at(counts, row.astype(np.intp), np.int32(1))
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]


def _cover(least: float, most: float, low: float, high: float, cell: float) -> tuple[float, int]:
    """The first edge and the number of cells that cover the data near the range from `low` to `high`."""
    near = low - (high - low) / 2, high + (high - low) / 2
    first, last = (min(max(edge, near[0]), near[1]) for edge in (least, most))
    return first - 3 * cell, int((last - first) / cell) + 7
