"""Drawing in a plot's own values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from thetalab.arrays import Floats, Real
from thetalab.numbers import to_resolution
from thetalab.view import View
from thetalab_gui.panels.ink import Ink
from thetalab_gui.theme import Theme

_FARTHEST = 1e120  # pixels; a diverged run is further off than this, in the same direction


@dataclass(frozen=True)
class Mapping:
    """Between a view's values and the pixels of an area."""

    view: View
    area: QRectF

    @cached_property
    def per_pixel(self) -> tuple[float, float]:
        return self.view.width / self.area.width(), self.view.height / self.area.height()

    def pixels(self, x: Real, y: Real) -> tuple[Real, Real]:
        across, up = self.per_pixel
        return self.area.left() + (x - self.view.left) / across, self.area.bottom() - (
            y - self.view.bottom
        ) / up

    def places(self, x: Floats, y: Floats) -> Floats:
        with np.errstate(over="ignore"):
            places = np.array(self.pixels(x, y))
        return np.minimum(np.maximum(places, -_FARTHEST, out=places), _FARTHEST, out=places)

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(*(min(max(pixel, -_FARTHEST), _FARTHEST) for pixel in self.pixels(x, y)))

    def values(self, at: QPointF) -> tuple[float, float]:
        across, up = self.per_pixel
        return self.view.left + (at.x() - self.area.left()) * across, self.view.bottom + (
            self.area.bottom() - at.y()
        ) * up

    def picked(self, at: QPointF) -> tuple[float, float]:
        """The values under the mouse, kept inside the view, with no more digits than a pixel can tell."""
        (x, y), (across, up), view = self.values(at), self.per_pixel, self.view
        x, y = min(max(x, view.left), view.right), min(max(y, view.bottom), view.top)
        return to_resolution(x, 1.5 * across), to_resolution(y, 1.5 * up)


class Canvas(Ink):
    def __init__(self, painter: QPainter, mapping: Mapping, theme: Theme) -> None:
        super().__init__(painter, mapping.area, theme)
        self.mapping, self.view = mapping, mapping.view
        self.at, self.places = mapping.at, mapping.places

    def upright(self, x: float, pen: QPen) -> None:
        self.segment(self.at(x, self.view.bottom), self.at(x, self.view.top), pen)
