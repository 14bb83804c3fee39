"""Finding room for a label among what has already been drawn."""

import math

import numpy as np

from thetalab.arrays import Floats

Box = tuple[float, float, float, float]  # left, top, right, bottom
_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
_COVERING = 8  # covering a marker or a label is as bad as covering this many places on a line


class Spacing:
    def __init__(self, area: Box) -> None:
        self._area = area
        self._taken: list[Box] = []
        self._obstacles: list[Floats] = []

    def take(self, box: Box) -> None:
        self._taken.append(box)

    def keep_clear(self, places: Floats) -> None:
        self._obstacles.append(places)

    def covered_by(self, box: Box) -> int:
        left, top, right, bottom = box
        return sum(a < right and left < c and b < bottom and top < d for a, b, c, d in self._taken)

    def inside(self, left: float, top: float, width: float, height: float) -> tuple[float, float]:
        """The nearest corner at which a box of that size is within the area."""
        area = self._area
        return max(min(left, area[2] - width), area[0]), max(min(top, area[3] - height), area[1])

    def beside(self, x: float, y: float, width: float, height: float, gap: float) -> tuple[float, float]:
        """The corner for a box next to (x, y), on the side where it covers least."""
        wanted = [
            (x + across * (away + width / 2) - width / 2, y + down * (away + height / 2) - height / 2)
            for across, down in _SIDES
            for away in [gap if across and down else 1.5 * gap]
        ]
        corners = [self.inside(left, top, width, height) for left, top in wanted]
        crossings = [0] * len(corners)
        if self._obstacles:
            lefts, tops = np.array(corners).T[:, :, None]
            xs, ys = np.concatenate(self._obstacles, axis=1)
            near = (np.abs(xs - width / 2 - lefts) < width / 2 + height / 4) & (
                np.abs(ys - height / 2 - tops) < 0.75 * height
            )
            crossings = near.sum(axis=1).tolist()
        best, least = corners[0], math.inf
        for (left, top), ideal, crossed in zip(corners, wanted, crossings, strict=True):
            trouble = crossed + math.dist((left, top), ideal) / 4
            if trouble < least:
                trouble += _COVERING * self.covered_by((left, top, left + width, top + height))
                best, least = ((left, top), trouble) if trouble < least else (best, least)
        return best
