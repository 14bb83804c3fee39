"""Pen strokes: their limits, and the geometry of drawing and erasing them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError

MOST_STROKES = 1000
MOST_STROKE_POINTS = 2000
LARGEST_COORDINATE = 1e120
PAGE_TEXT = "page"  # the one surface that is not a panel
BOX = "box"  # the axes of a stroke whose coordinates are shares of its surface's box


@dataclass(frozen=True)
class Stroke:
    """One line drawn with the pen."""

    surface: str  # a panel's name, or PAGE_TEXT
    axes: str  # what its coordinates mean; it shows only while its surface has these axes
    xy: tuple[float, ...]  # x, y, x, y…
    overhangs: bool = False  # whether it was drawn past the plot's frame, and so is not cut off there

    def __post_init__(self) -> None:
        if len(self.xy) % 2 or not 1 <= len(self.xy) // 2 <= MOST_STROKE_POINTS:
            raise InputError(
                f"A pen stroke has 1 to {grouped(MOST_STROKE_POINTS)} points, each an x and a y."
            )
        if not np.abs(self.points).max() <= LARGEST_COORDINATE:
            raise InputError("A pen stroke must lie between −1e120 and 1e120.")

    def __hash__(self) -> int:
        """Of its ends alone, since sets of strokes are compared on every edit."""
        return hash((self.xy[:2], self.xy[-2:]))

    @cached_property
    def points(self) -> Floats:
        """Two rows: x and y."""
        return np.array(self.xy, float).reshape(-1, 2).T

    @cached_property
    def segments(self) -> Floats:
        """Four rows: x and y of each start, and of each end. A dot is one segment of no length."""
        points = self.points if len(self.xy) > 2 else self.points.repeat(2, axis=1)
        return np.concatenate([points[:, :-1], points[:, 1:]])


@dataclass(frozen=True)
class Ink:
    """A scene's strokes, oldest first."""

    strokes: tuple[Stroke, ...] = ()

    def __post_init__(self) -> None:
        if len(self.strokes) > MOST_STROKES:
            raise InputError(f"A scene holds {grouped(MOST_STROKES)} pen strokes. Erase some to draw more.")

    def __bool__(self) -> bool:
        return bool(self.strokes)

    def on(self, surface: str, axes: str) -> tuple[Stroke, ...]:
        """The strokes that show on that surface while it has those axes."""
        return tuple(each for each in self.strokes if each.surface == surface and each.axes == axes)

    def without(self, erased: set[Stroke]) -> Ink:
        return Ink(tuple(each for each in self.strokes if each not in erased))

    def changed_as(self, before: Ink, after: Ink) -> Ink:
        """This ink, with what was drawn and erased between `before` and `after`. At the limit, the newest."""
        if before == after:
            return self
        kept = self.without(set(before.strokes) - set(after.strokes)).strokes
        return Ink((*kept, *after.without({*before.strokes, *kept}).strokes)[-MOST_STROKES:])


def distances(segments: Floats, points: Floats) -> Floats:
    """How far each point is from each segment. There must be one of either, or as many of both."""
    along, offset = segments[2:] - segments[:2], points - segments[:2]
    share = (offset * along).sum(axis=0) / np.maximum((along * along).sum(axis=0), 1e-12)
    apart: Floats = np.hypot(*(offset - along * share.clip(0, 1)))
    return apart


def corners(points: Floats, tolerance: float) -> list[int]:
    """The indices of enough points to follow the line within the tolerance (Ramer–Douglas–Peucker)."""
    last = points.shape[1] - 1
    kept, spans = {0, last}, [(0, last)]
    while spans:
        start, end = spans.pop()
        if end - start > 1:
            apart = distances(points[:, [start, end]].T.reshape(4, 1), points[:, start + 1 : end])
            if apart.max() > tolerance:
                farthest = start + 1 + int(apart.argmax())
                kept.add(farthest)
                spans += [(start, farthest), (farthest, end)]
    return sorted(kept)
