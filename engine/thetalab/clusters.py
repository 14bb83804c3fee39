"""A few weighted points that stand in for very many.

On one side of a line the absolute error is linear, so a cluster that the line does not cross counts
exactly as its centre does, weighted by its size. Only the clusters that it crosses need to be visited.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from thetalab.arrays import Flags, Floats, Indices
from thetalab.cost import Theta
from thetalab.points import Points

_SIDE = 64  # strips along x, and clusters in each strip
_MOST_LOOSE = 16_384  # points that may be left out of the clusters, and visited every time
_MOST_CHANGED = 16  # points; after a larger edit they are all sorted afresh


@dataclass(frozen=True, eq=False)
class Clusters:
    """Stand-ins and centres are three rows: x, y and weight."""

    points: Points
    loose: Floats
    members: list[Floats]
    centres: Floats
    bounds: Floats  # each one's least and greatest x, then its least and greatest height above `slope`·x
    slope: float

    @staticmethod
    def of(points: Points) -> Clusters:
        """Strips of x, each cut by height above the best fit, so that even a close fit is cut finely."""
        xy, slope = points.xy, points.moments.slope
        if len(points) <= _MOST_LOOSE:
            return Clusters(points, xy, [], np.empty((3, 0)), np.empty((4, 0)), slope)
        members, summaries = [], []
        for strip in np.array_split(np.argsort(xy[0]), _SIDE):
            x, y = part = xy.take(strip, axis=1)
            heights = y - slope * x
            order = np.argsort(heights)
            part, heights = part.take(order, axis=1), heights[order]
            edges = np.linspace(0, len(order), _SIDE + 1).astype(np.intp)
            firsts, sizes = edges[:-1], np.diff(edges)
            members += np.split(part, firsts[1:], axis=1)
            # Summed as distances from one member, which keeps the digits of a timestamp.
            centres = part[:, :1] + np.add.reduceat(part - part[:, :1], firsts, axis=1) / sizes
            sides = np.minimum.reduceat(part[0], firsts), np.maximum.reduceat(part[0], firsts)
            summaries.append([*centres, sizes, *sides, heights[firsts], heights[edges[1:] - 1]])
        centres, bounds = np.split(np.hstack(summaries), [3])
        return Clusters(points, np.empty((2, 0)), members, centres, bounds, slope)

    def edited_to(self, points: Points) -> Clusters:
        """Sorting visits every point, so after a small edit the changed points are left loose instead."""
        if self.members:
            gone, come = self.points.changes_to(points)
            if gone.shape[1] <= _MOST_CHANGED and self.loose.shape[1] + come.shape[1] <= _MOST_LOOSE:
                rest = reduce(Clusters._without, gone.T, self)
                return replace(rest, points=points, loose=np.hstack([rest.loose, come]))
        return Clusters.of(points)

    def crossed(self, *lines: Theta) -> Flags:
        """The clusters that these lines cross, or any line between them."""
        if not self.members:
            return np.zeros(0, bool)
        left, right, bottom, top = self.bounds
        starts, tilts = np.array(lines).T[:, :, None] - [[[0.0]], [[self.slope]]]
        heights = np.concatenate([starts + tilts * left, starts + tilts * right])
        chosen: Flags = (heights.min(axis=0) < top) & (heights.max(axis=0) > bottom)
        return chosen

    def size_of(self, chosen: Flags) -> int:
        return int(self.centres[2] @ chosen)

    def stand_ins(self, opened: Flags) -> Floats:
        """The `opened` clusters' own points, and the centres of the rest."""
        singles = [self.loose, *(self.members[n] for n in np.flatnonzero(opened).tolist())]
        centres = self.centres.compress(~opened, axis=1)
        found = np.empty((3, centres.shape[1] + sum(each.shape[1] for each in singles)))
        np.concatenate([centres[:2], *singles], axis=1, out=found[:2])
        found[2, : centres.shape[1]], found[2, centres.shape[1] :] = centres[2], 1.0
        return found

    @cached_property
    def rough(self) -> Floats:
        """Stand-ins with nothing opened: good to about a pixel for any line."""
        return self.stand_ins(np.zeros(len(self.members), bool))

    def _without(self, point: Floats) -> Clusters:
        """A cluster that loses a point is broken up, and its other members become loose."""
        if len(places := _places_of(point, self.loose)):
            return replace(self, loose=np.delete(self.loose, places[0], axis=1))
        (x, y), (left, right, bottom, top) = point, self.bounds
        height = y - self.slope * x
        around = np.flatnonzero((left <= x) & (x <= right) & (bottom <= height) & (height <= top))
        n = next(n for n in around if len(_places_of(point, self.members[n])))
        return replace(
            self,
            loose=np.hstack([self.loose, self.members[n]]),
            members=self.members[:n] + self.members[n + 1 :],
            centres=np.delete(self.centres, n, axis=1),
            bounds=np.delete(self.bounds, n, axis=1),
        )._without(point)


def _places_of(point: Floats, xy: Floats) -> Indices:
    return np.flatnonzero((xy[0] == point[0]) & (xy[1] == point[1]))


_latest = Clusters.of(Points())


def clusters_of(points: Points) -> Clusters:
    global _latest
    found = _latest
    if points is not found.points:
        found = _latest = found.edited_to(points)
    return found
