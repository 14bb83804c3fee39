"""The names of the marks in a picture, and finding the one under the pointer.

Give a mark its name as it is painted, with `name=` on a `PixelPainter` method or on `Curve.draw`:

    painter.marker(at, Shape.STAR, colour, name="Minimum: the lowest cost")
    painter.markers(places, Shape.CIRCLE, colour, name=lambda index: f"Point {index + 1}")

What comes from a cached bitmap is named on each frame through `painter.names`. Naming only keeps a
reference; nothing is measured, and no function is called, until the pointer is over the picture.
"""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats

# Written with θ and h: the panel puts it in the chosen notation. What comes before ": " is shown in bold.
# A function is given the index of the marker, segment or box that is pointed at.
Name = str | Callable[[int], str]
_REACH = 5.0  # pixels outside a mark that still count as pointing at it


class MarkNames:
    """Markers are found before lines, lines before boxes; then the nearest, then the last painted."""

    def __init__(self) -> None:
        self._markers: list[tuple[Floats | QPointF, float, Name]] = []
        self._lines: list[tuple[Floats, Name]] = []
        self._boxes: list[tuple[Floats, Name]] = []
        self._cover: tuple[QPointF, float, Name, int, int] | None = None
        self.background: Name = ""  # for anywhere that has no mark

    def markers(self, places: Floats | QPointF, radius: float, name: Name) -> None:
        """One place, or two rows of pixel coordinates."""
        if name:
            self._markers.append((places, radius, name))

    def lines(self, segments: Floats, name: Name) -> None:
        """Four rows of pixel coordinates: x and y of each start, x and y of each end."""
        if name:
            self._lines.append((segments, name))

    def boxes(self, corners: Floats, name: Name) -> None:
        """Four rows of pixel coordinates: two opposite corners."""
        if name:
            self._boxes.append((corners, name))

    def cover(self, centre: QPointF, radius: float, name: Name) -> None:
        """Everything named so far is hidden, except within that circle."""
        self._cover = centre, radius, name, len(self._markers), len(self._lines)

    def at(self, pointer: QPointF) -> str:
        """The name of the mark there, or an empty string."""
        point = np.array([[pointer.x()], [pointer.y()]])
        markers, lines, background = self._markers, self._lines, self.background
        if self._cover:
            centre, radius, name, first_marker, first_line = self._cover
            if math.hypot(centre.x() - pointer.x(), centre.y() - pointer.y()) > radius:
                markers, lines, background = markers[first_marker:], lines[first_line:], name
        with np.errstate(over="ignore", invalid="ignore"):
            return (
                _nearest([(_from_markers(point, each, size), name) for each, size, name in markers])
                or _nearest([(_from_segments(point, each), name) for each, name in lines])
                or _nearest([(_from_boxes(point, each), name) for each, name in self._boxes])
                or _text(background, 0)
            )


def _nearest(marks: list[tuple[Floats, Name]]) -> str:
    """Distances are from each mark's edge, and negative inside it."""
    found: Name = ""
    least, index = _REACH, 0
    for distances, name in marks:
        if (distances <= least).any():
            nearest = int(np.nanargmin(distances))
            found, least, index = name, max(distances[nearest], 0.0), nearest
    return _text(found, index)


def _text(name: Name, index: int) -> str:
    return name if isinstance(name, str) else name(index)


def _from_markers(point: Floats, places: Floats | QPointF, radius: float) -> Floats:
    rows = np.array([[places.x()], [places.y()]]) if isinstance(places, QPointF) else places
    distances: Floats = np.hypot(*(rows - point)) - radius
    return distances


def _from_segments(point: Floats, segments: Floats) -> Floats:
    offset, along = point - segments[:2], segments[2:] - segments[:2]
    share = (offset * along).sum(axis=0) / np.maximum((along * along).sum(axis=0), 1e-12)
    distances: Floats = np.hypot(*(offset - along * share.clip(0, 1)))
    return distances


def _from_boxes(point: Floats, corners: Floats) -> Floats:
    inside = ((corners[:2] - point) * (corners[2:] - point) <= 0).all(axis=0)
    return np.where(inside, 0.0, np.inf)
