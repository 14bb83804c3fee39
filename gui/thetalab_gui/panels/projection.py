"""From the relief's box to the screen. With no perspective, from above it is exactly the contour plot."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from thetalab.arrays import Floats
from thetalab.scene import Camera

BOX_HEIGHT = 0.62  # against a side of the floor
_FLATTENS_FROM = 55.0  # degrees of tilt


class Projection:
    def __init__(self, camera: Camera, area: QRectF, flat_area: QRectF) -> None:
        """The box fits `area` at any turn. Seen from above, its floor grows to fill `flat_area`."""
        turn, tilt = math.radians(camera.turn), math.radians(camera.tilt)
        share = max(camera.tilt - _FLATTENS_FROM, 0.0) / (90 - _FLATTENS_FROM)
        self.flatness = share * share * (3 - 2 * share)
        right = np.array([math.cos(turn), -math.sin(turn), 0.0])
        away = np.array([math.sin(turn), math.cos(turn), 0.0])
        up = away * math.sin(tilt) + [0.0, 0.0, BOX_HEIGHT * math.cos(tilt)]
        self.towards_eye = -away * math.cos(tilt) + [0.0, 0.0, math.sin(tilt) / BOX_HEIGHT]
        self.away = away

        fitted = np.array(
            [area.width() / math.sqrt(2), area.height() / (math.sqrt(2) * math.sin(tilt) + up[2])]
        )
        fitted = np.minimum(fitted, np.array([1.5, 1.25]) * fitted.min())
        filling = np.array([flat_area.width(), flat_area.height()]) / np.abs(right).sum()
        across, down = camera.zoom * (fitted + (filling - fitted) * self.flatness)
        self._matrix = np.array([right * across, -up * down])
        centre = area.center() + (flat_area.center() - area.center()) * self.flatness
        self._offset = np.array([centre.x(), centre.y()]) - self._matrix[:, 2] / 2
        self._rows = np.column_stack([self._matrix, self._offset]).tolist()

    def places(self, box: Floats) -> Floats:
        """The first axis of `box` is θ0, θ1 and J; the first of the result is x and y."""
        flat = self._matrix @ box.reshape(3, -1) + self._offset[:, None]
        places: Floats = flat.reshape(2, *box.shape[1:])
        return places

    def segments(self, starts: Floats, ends: Floats) -> Floats:
        return np.concatenate([self.places(starts), self.places(ends)])

    def at(self, x: float, y: float, height: float) -> QPointF:
        return QPointF(*(a * x + b * y + c * height + offset for a, b, c, offset in self._rows))

    def faces_eye(self, normals: Floats) -> Floats:
        """Positive where the upper side of the surface is the one that shows."""
        facing: Floats = self.towards_eye @ normals
        return facing
