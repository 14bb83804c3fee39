"""Drawing in a plot's own values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from thetalab.arrays import Floats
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

    @cached_property
    def _axes(self) -> list[tuple[float, ...]]:
        """For x and for y: the values to keep between, the first in view, pixels to a unit, and its pixel."""
        (across, up), view, area = self.per_pixel, self.view, self.area
        return [
            (origin - _FARTHEST * abs(step), origin + _FARTHEST * abs(step), origin, 1 / step, corner)
            for origin, step, corner in ((view.left, across, area.left()), (view.bottom, -up, area.bottom()))
        ]

    @cached_property
    def _columns(self) -> list[Floats]:
        return list(np.array(self._axes).T[:, :, None].copy())

    def places(self, rows: ArrayLike) -> Floats:
        """Rows of x and y in turn: two for places, or four for segments."""
        least, most, origin, scale, corner = self._columns
        values = np.asarray(rows)
        pairs: Floats = np.maximum(values.reshape(len(values) // 2, 2, -1), least)
        np.minimum(pairs, most, out=pairs)
        pairs -= origin
        pairs *= scale
        pairs += corner
        return pairs.reshape(values.shape)

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(_pixel(x, *self._axes[0]), _pixel(y, *self._axes[1]))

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


def _pixel(value: float, least: float, most: float, origin: float, scale: float, corner: float) -> float:
    return corner + ((least if value < least else most if value > most else value) - origin) * scale


class Canvas(Ink):
    def __init__(self, painter: QPainter, mapping: Mapping, theme: Theme) -> None:
        super().__init__(painter, mapping.area, theme)
        self.mapping, self.view = mapping, mapping.view
        self.at, self.places = mapping.at, mapping.places

    def uprights(self, x: Floats, starts: Floats, ends: Floats) -> Floats:
        """Segments from each start to each end, cut off just beyond the plot."""
        return self._near(self.places((x, starts, x, ends)))

    def upright(self, x: float, pen: QPen) -> None:
        self.segment(self.at(x, self.view.bottom), self.at(x, self.view.top), pen)
