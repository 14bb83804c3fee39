"""From the mesh's box to the screen. With no perspective, from above it is exactly the contour plot."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from thetalab.base.arrays import Flags, Floats
from thetalab.model.scene import Camera

BOX_HEIGHT = 0.62  # against a side of the floor
_FLATTENS_FROM = 55.0  # degrees of tilt


class Projection:
    def __init__(self, camera: Camera, area: QRectF, flat_area: QRectF) -> None:
        """The box fits `area` at any turn. Seen from above, its floor grows to fill `flat_area`."""
        turn, tilt = math.radians(camera.turn), math.radians(camera.tilt)
        share = max(camera.tilt - _FLATTENS_FROM, 0.0) / (90 - _FLATTENS_FROM)
        self.flatness = share * share * (3 - 2 * share)
        sin, cos, rise, run = math.sin(turn), math.cos(turn), math.sin(tilt), math.cos(tilt)
        self.away = np.array([sin, cos, 0.0])
        self._towards_eye = np.array([-sin * run, -cos * run, rise / BOX_HEIGHT])

        wide, high = area.width() / math.sqrt(2), area.height() / (math.sqrt(2) * rise + BOX_HEIGHT * run)
        across, down = (
            camera.zoom * (fitted + (side / (abs(sin) + abs(cos)) - fitted) * self.flatness)
            for fitted, side in (
                (min(wide, 1.5 * high), flat_area.width()),
                (min(high, 1.25 * wide), flat_area.height()),
            )
        )
        centre = area.center() + (flat_area.center() - area.center()) * self.flatness
        height = BOX_HEIGHT * run * down
        self._rows = (
            (cos * across, -sin * across, 0.0, centre.x()),
            (-sin * rise * down, -cos * rise * down, -height, centre.y() + height / 2),
        )
        rows = np.array(self._rows)
        self._matrix, self._offset = rows[:, :3], rows[:, 3:]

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

    def faces_eye(self, normals: Floats) -> Flags:
        """Where the upper side of the surface is the one that shows."""
        facing: Flags = self._towards_eye @ normals > 0
        return facing
