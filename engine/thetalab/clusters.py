"""A few weighted points that stand in for very many.

On one side of a line the absolute error is linear, so a cluster that the line does not cross counts
exactly as its centre does, weighted by its size. Only the clusters that it crosses need to be visited.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thetalab.arrays import Flags, Floats
from thetalab.cost import Theta
from thetalab.points import Block, Points

_SIDE = 64  # strips along x, and clusters in each strip
_MOST_LOOSE = 2  # blocks that may be left out of the clusters, and visited every time


class _Grid:
    """Strips of x, each cut by height above `slope`·x, so that even a close fit is cut finely."""

    def __init__(self, blocks: dict[int, Block], slope: float) -> None:
        self.blocks, self.slope = blocks, slope
        self.members: list[Floats] = []
        self.centres, self.bounds = np.empty((3, 0)), np.empty((4, 0))
        if not blocks:
            return
        xy = np.hstack([block.xy for block in blocks.values()])
        summaries = []
        for strip in np.array_split(np.argsort(xy[0]), _SIDE):
            x, y = part = xy.take(strip, axis=1)
            heights = y - slope * x
            order = np.argsort(heights)
            part, heights = part.take(order, axis=1), heights[order]
            edges = np.unique(np.linspace(0, len(order), _SIDE + 1).astype(np.intp))
            firsts, sizes = edges[:-1], np.diff(edges)
            self.members += np.split(part, firsts[1:], axis=1)
            # Summed as distances from one member, which keeps the digits of a timestamp.
            centres = part[:, :1] + np.add.reduceat(part - part[:, :1], firsts, axis=1) / sizes
            sides = np.minimum.reduceat(part[0], firsts), np.maximum.reduceat(part[0], firsts)
            summaries.append([*centres, sizes, *sides, heights[firsts], heights[edges[1:] - 1]])
        self.centres, self.bounds = np.split(np.hstack(summaries), [3])

    def loose_in(self, points: Points) -> list[Block] | None:
        """The blocks of these points that it does not hold. None if it is of no use for them."""
        loose = [block for place, block in enumerate(points.blocks) if self.blocks.get(place) is not block]
        holds_only_these = len(points.blocks) - len(loose) == len(self.blocks)
        return loose if holds_only_these and len(loose) <= _MOST_LOOSE else None


@dataclass(frozen=True, eq=False)
class Clusters:
    """Stand-ins are three rows: x, y and weight."""

    points: Points
    grid: _Grid
    loose: list[Block]

    def crossed(self, *lines: Theta) -> Flags:
        """The clusters that these lines cross, or any line between them."""
        if not self.grid.members:
            return np.zeros(0, bool)
        left, right, bottom, top = self.grid.bounds
        starts, tilts = np.array(lines).T[:, :, None] - [[[0.0]], [[self.grid.slope]]]
        heights = np.concatenate([starts + tilts * left, starts + tilts * right])
        chosen: Flags = (heights.min(axis=0) < top) & (heights.max(axis=0) > bottom)
        return chosen

    def size_of(self, chosen: Flags) -> int:
        return int(self.grid.centres[2] @ chosen)

    def stand_ins(self, opened: Flags) -> Floats:
        """The `opened` clusters' own points, and the centres of the rest."""
        grid = self.grid
        singles = [block.xy for block in self.loose] + [
            grid.members[n] for n in np.flatnonzero(opened).tolist()
        ]
        centres = grid.centres.compress(~opened, axis=1)
        found = np.empty((3, centres.shape[1] + sum(each.shape[1] for each in singles)))
        np.concatenate([centres[:2], *singles], axis=1, out=found[:2])
        found[2, : centres.shape[1]], found[2, centres.shape[1] :] = centres[2], 1.0
        return found

    @cached_property
    def rough(self) -> Floats:
        """Stand-ins with nothing opened: good to about a pixel for any line."""
        return self.stand_ins(np.zeros(len(self.grid.members), bool))


_EMPTY = _Grid({}, 0.0)
_latest = Clusters(Points(), _EMPTY, [])


def clusters_of(points: Points) -> Clusters:
    """Sorting visits every point, so the block that is being edited is left loose and the rest are reused."""
    global _latest
    found = _latest
    if points is not found.points:
        grid, blocks = found.grid, dict(enumerate(points.blocks))
        if len(blocks) <= _MOST_LOOSE:
            grid = _EMPTY
        elif grid.loose_in(points) is None:
            kept = {n: block for n, block in enumerate(found.points.blocks) if blocks.get(n) is block}
            grid = _Grid(kept if len(blocks) - len(kept) <= _MOST_LOOSE else blocks, points.moments.slope)
        found = _latest = Clusters(points, grid, grid.loose_in(points) or [])
    return found
