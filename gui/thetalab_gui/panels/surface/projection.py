"""A parallel projection from the mesh's box to the screen. From above it is exactly the contour plot."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from thetalab.base.arrays import Flags, Floats
from thetalab.geometry.surface_mesh import SurfaceMesh
from thetalab.model.scene import Camera

_FLATTENS_FROM = 55.0  # degrees of tilt
_WIDEST, _TALLEST = 2.2, 1.3  # the picture's longer side against its shorter


class Projection:
    """The floor fills the width of `area`, and J is stretched until the surface reaches its top.

    So the floor holds still when the surface changes. Seen from above, it grows to fill `flat_area`.
    """

    def __init__(self, camera: Camera, area: QRectF, flat_area: QRectF, mesh: SurfaceMesh) -> None:
        turn, tilt = math.radians(camera.turn), math.radians(camera.tilt)
        share = max(camera.tilt - _FLATTENS_FROM, 0.0) / (90 - _FLATTENS_FROM)
        self.flatness = flat = share * share * (3 - 2 * share)
        sin, cos, rise, run = math.sin(turn), math.cos(turn), math.sin(tilt), math.cos(tilt)
        self.away, self.right = np.array([sin, cos, 0.0]), np.array([cos, -sin, 0.0])

        wide, high = max(area.width(), 1.0), max(area.height(), 1.0)
        wide, high = (
            camera.zoom * (side + (max(flat_side, 1.0) - side) * flat)
            for side, flat_side in (
                (min(wide, _WIDEST * high), flat_area.width()),
                (min(high, _TALLEST * wide), flat_area.height()),
            )
        )
        span = abs(sin) + abs(cos)  # of the floor, both across the screen and into it
        across, depth = wide / span, high * rise / (span * rise + mesh.relief * run)
        headroom = high - depth * span / 2  # above the middle of the floor
        skyline = mesh.skyline
        fitted = ((headroom - depth * (self.away @ skyline)) / np.maximum(skyline[2], 1e-9)).min()
        # The J axis stands on the leftmost corner of the floor.
        corner = (math.copysign(1, sin) * cos - math.copysign(1, cos) * sin) / 2
        height = min(float(fitted), headroom - depth * corner, 1.5 * high * run)

        centre = area.center() + (flat_area.center() - area.center()) * flat
        self._rows = (
            (cos * across, -sin * across, 0.0, centre.x()),
            (-sin * depth, -cos * depth, -height, centre.y() - high / 2 + headroom),
        )
        rows = np.array(self._rows)
        self._matrix, self._offset = rows[:, :3], rows[:, 3:]
        self.towards_eye: Floats = np.array([-sin * height, -cos * height, depth]) / math.hypot(height, depth)

    def places(self, box: Floats) -> Floats:
        """The first axis of `box` is θ0, θ1 and J; the first of the result is x and y."""
        places: Floats = self._matrix @ box.reshape(3, -1) + self._offset
        return places.reshape(2, *box.shape[1:])

    def segments(self, box: Floats) -> Floats:
        return self.places(box).swapaxes(0, 1).reshape(4, -1)

    def spot(self, x: float, y: float, height: float) -> complex:
        """x and y on screen as one number, which is quicker to work with than a QPointF."""
        (a, b, c, left), (d, e, f, top) = self._rows
        return complex(a * x + b * y + c * height + left, d * x + e * y + f * height + top)

    def at(self, x: float, y: float, height: float) -> QPointF:
        spot = self.spot(x, y, height)
        return QPointF(spot.real, spot.imag)

    def behind(self, at: QPointF) -> Floats:
        """Of the places that are drawn at this pixel, the one nearest the middle of the floor."""
        # The two rows are at right angles, so each can be undone alone.
        shares = (np.array(at.toTuple()) - self._offset[:, 0]) / (self._matrix**2).sum(axis=1)
        place: Floats = shares @ self._matrix
        return place

    def faces_eye(self, normals: Floats) -> Flags:
        """Where the upper side of the surface is the one that shows."""
        facing: Flags = self.towards_eye @ normals > 0
        return facing
