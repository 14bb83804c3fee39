"""Drawing in a plot's own values."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thetalab.base.arrays import Floats
from thetalab.base.number_text import to_resolution
from thetalab.geometry.view import View
from thetalab_gui.drawing.mark_names import MarkNames
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.style.theme import Theme

_FARTHEST = 1e120  # pixels; a diverged run is further off than this, in the same direction


@dataclass(frozen=True)
class ViewTransform:
    """A `ViewBox`'s transform as it is now, for arrays and for values of any size.

    `QTransform` maps one point at a time, overflows on a diverged run, and cannot be inverted once a pixel
    is worth more than 1e12.
    """

    view: View
    area: QRectF
    scale: tuple[float, float] = 1.0, -1.0  # pixels to a unit
    origin: tuple[float, float] = 0.0, 0.0  # the pixel of (0, 0)

    @staticmethod
    def of(box: pg.ViewBox, view: View) -> ViewTransform:
        box.updateMatrix()
        t = box.childGroup.sceneTransform()
        return ViewTransform(view, box.sceneBoundingRect(), (t.m11(), t.m22()), (t.dx(), t.dy()))

    @cached_property
    def per_pixel(self) -> tuple[float, float]:
        return self.view.width / self.area.width(), self.view.height / self.area.height()

    @cached_property
    def _columns(self) -> list[Floats]:
        x, y = (_FARTHEST * each for each in self.per_pixel)
        return list(np.array([(-x, -y), (x, y), self.scale, self.origin])[:, :, None])

    def places(self, rows: ArrayLike) -> Floats:
        """Rows of x and y in turn: two for places, or four for segments."""
        least, most, scale, origin = self._columns
        values = np.asarray(rows)
        pairs: Floats = np.maximum(values.reshape(len(values) // 2, 2, -1), least)
        np.minimum(pairs, most, out=pairs)
        pairs *= scale
        pairs += origin
        return pairs.reshape(values.shape)

    def at(self, x: float, y: float) -> QPointF:
        (across, down), (left, top) = self.scale, self.origin
        return QPointF(_capped(float(x) * across) + left, _capped(float(y) * down) + top)

    def values(self, at: QPointF) -> tuple[float, float]:
        (across, down), (left, top) = self.scale, self.origin
        return (at.x() - left) / across, (at.y() - top) / down

    def picked(self, at: QPointF) -> tuple[float, float]:
        """The values under the mouse, kept inside the view, with no more digits than a pixel can tell."""
        (x, y), (across, up), view = self.values(at), self.per_pixel, self.view
        x, y = min(max(x, view.left), view.right), min(max(y, view.bottom), view.top)
        return to_resolution(x, 1.5 * across), to_resolution(y, 1.5 * up)


def _capped(pixels: float) -> float:
    """NaN goes far away too, since Qt takes it to be inside every rectangle."""
    return pixels if -_FARTHEST < pixels < _FARTHEST else math.copysign(_FARTHEST, pixels)


class PlotPainter(PixelPainter):
    """A PixelPainter that can also place marks by a plot's values."""

    def __init__(
        self, painter: QPainter, mapping: ViewTransform, theme: Theme, names: MarkNames | None = None
    ) -> None:
        super().__init__(painter, mapping.area, theme, names)
        self.mapping, self.view = mapping, mapping.view
        self.at, self.places = mapping.at, mapping.places

    def uprights(self, x: Floats, starts: Floats, ends: Floats) -> Floats:
        """Segments from each start to each end, cut off just beyond the plot."""
        return self._near(self.places((x, starts, x, ends)))
