"""Finding room for a label among what has already been drawn."""

import math
from bisect import bisect

import numpy as np

from thetalab.base.arrays import Floats

Box = tuple[float, float, float, float]  # left, top, right, bottom
Corner = tuple[float, float]
_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
# Covering a marker, or another label, is as bad as covering this many places on a line.
_MARKER_WEIGHT, _LABEL_WEIGHT = 8, 1000
_PLACE_GAP = 10  # pixels of a straight line that count as one place on it


class LabelPlacer:
    """Records what has been drawn, and finds the clearest place for a label."""

    def __init__(self, area: Box) -> None:
        self.area = area
        self._taken: list[tuple[float, float, float, float, int]] = []  # boxes, with their weights
        self._lines: list[Box] = []
        self._unsorted: dict[int, list[Floats]] = {}  # by weight; sorted only if a label is placed
        self._places: list[tuple[list[float], list[float], int]] = []  # x, rising; y; weight

    def take(self, box: Box, lettered: bool = False) -> None:
        self._taken.append((*box, _LABEL_WEIGHT if lettered else _MARKER_WEIGHT))

    def keep_clear(self, places: Floats, weight: int = 1) -> None:
        self._unsorted.setdefault(weight, []).append(places)

    def keep_line_clear(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self._lines.append((x0, y0, x1, y1))

    def covered_by(self, box: Box) -> int:
        """The weight of the markers and labels under it."""
        left, top, right, bottom = box
        return sum(
            [
                weight
                for a, b, c, d, weight in self._taken
                if a < right and left < c and b < bottom and top < d
            ]
        )

    def beside(self, x: float, y: float, width: float, height: float, gap: float) -> tuple[float, Corner]:
        """How much a box next to (x, y) covers on the side where that is least, and its corner there."""
        for weight, groups in self._unsorted.items():
            places = np.concatenate(groups, axis=1)
            xs, ys = places.take(places[0].argsort(), axis=1).tolist()
            self._places.append((xs, ys, weight))
        self._unsorted.clear()
        best, least = (x, y), math.inf
        for side, level in _SIDES:
            away = gap if side and level else 1.5 * gap
            ideal = x + side * (away + width / 2) - width / 2, y + level * (away + height / 2) - height / 2
            left, top = corner = inside(self.area, *ideal, width, height)
            trouble = math.dist(corner, ideal) / 4
            if trouble >= least:
                continue
            box, margin = (left, top, left + width, top + height), height / 4
            a, b, c, d = padded = left - margin, top - margin, box[2] + margin, box[3] + margin
            trouble += self.covered_by(box)
            for xs, ys, weight in self._places if trouble < least else ():
                trouble += weight * len([1 for down in ys[bisect(xs, a) : bisect(xs, c)] if b < down < d])
            for line in self._lines if trouble < least else ():
                trouble += _length_in(line, padded) / _PLACE_GAP
            if trouble < least:
                best, least = corner, trouble
            if not least:
                break
        return least, best


def inside(area: Box, left: float, top: float, width: float, height: float) -> Corner:
    """The nearest corner at which a box of that size is within the area."""
    return max(min(left, area[2] - width), area[0]), max(min(top, area[3] - height), area[1])


def _length_in(line: Box, box: Box) -> float:
    (x0, y0, x1, y1), (left, top, right, bottom) = line, box
    if x0 < left > x1 or x0 > right < x1 or y0 < top > y1 or y0 > bottom < y1:  # both ends past one edge
        return 0.0
    dx, dy = x1 - x0 or 1e-9, y1 - y0 or 1e-9
    enter = max(0.0, ((left if dx > 0 else right) - x0) / dx, ((top if dy > 0 else bottom) - y0) / dy)
    leave = min(1.0, ((right if dx > 0 else left) - x0) / dx, ((bottom if dy > 0 else top) - y0) / dy)
    return (leave - enter) * math.hypot(dx, dy) if leave > enter else 0.0
