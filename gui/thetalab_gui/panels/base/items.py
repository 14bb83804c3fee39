"""The pyqtgraph items that the plots are built from."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QStyleOptionGraphicsItem

from thetalab.base.arrays import Floats
from thetalab.geometry.thinning import clipped
from thetalab.geometry.view import View
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.drawing.mark_names import MarkNames, Name
from thetalab_gui.drawing.pixel_painter import FARTHEST


def paint_items(painter: QPainter, items: Iterable[QGraphicsItem]) -> None:
    """Paints those that are visible, on a painter in their scene's coordinates."""
    for item in items:
        if item.isVisible():
            painter.save()
            painter.setTransform(item.sceneTransform(), combine=True)
            item.paint(painter, QStyleOptionGraphicsItem(), None)
            painter.restore()


class Painting(QGraphicsRectItem):
    """A rectangle that a function paints, in the panel's pixels."""

    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint
        self.setPen(Qt.PenStyle.NoPen)

    @guarded
    def paint(self, painter: QPainter, *_: Any) -> None:
        self._paint(painter)


class Layer(Painting):
    """A painting under a plot's marks, which can be part of its backdrop."""

    def __init__(self, marks: Painting, paint: Callable[[QPainter], None]) -> None:
        super().__init__(paint)
        self.version: object = None  # differs whenever the picture does
        self.setRect(0, 0, 1e5, 1e5)
        self.setParentItem(marks)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    """Line segments under a plot's marks.

    They are given in pixels. In data coordinates they would need a cosmetic pen, which keeps its width in
    a larger export, and an SVG's six digits could not place a timestamp.
    """

    def __init__(self, marks: Painting) -> None:
        self._marks = marks
        self._named: tuple[Floats, Name] | None = None
        self.version: object = None  # differs whenever the picture does
        super().__init__(connect="pairs", antialias=True, skipFiniteCheck=True)
        self.setSegmentedLineMode("on")
        self.setParentItem(marks)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)

    def draw(self, segments: Floats | None, pen: QPen, name: Name = "") -> None:
        """The four rows are x and y of each start, and x and y of each end. None hides the curve."""
        self.setVisible(segments is not None)
        self._named = None if segments is None else (segments, name)
        if segments is not None and (drawn := (segments.tobytes(), pen)) != self.version:
            self.version, self.opts["pen"] = drawn, pen
            self.updateData(*clipped(segments, -FARTHEST, FARTHEST).T.reshape(-1, 2).T)

    def add_name_to(self, names: MarkNames) -> None:
        if self._named and self.isVisible():
            names.lines(*self._named)

    def boundingRect(self) -> QRectF:
        return self._marks.boundingRect()  # far quicker than measuring the data

    def viewTransformChanged(self) -> None:
        """Pixels do not depend on the view."""

    def _ignore(self) -> None:
        """New data leaves its bounds as they were, and the panel asks for the repaint."""

    prepareGeometryChange = informViewBoundsChanged = update = _ignore


class Image(pg.ImageItem):  # type: ignore[misc]
    """A smoothly stretched picture, under everything else in its plot."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self.setZValue(-10)
        self.version = 0  # differs whenever the picture does

    def draw(self, shades: NDArray[np.uint8], colours: NDArray[np.uint8], window: View) -> None:
        """Each shade is a row of `colours`. The first row of shades is the top of the `window`."""
        self.version += 1
        self.setImage(colours.take(shades, axis=0), autoLevels=False)
        self.setRect(window.left, window.top, window.width, -window.height)

    def render(self) -> None:
        super().render()
        # Qt stretches this format several times faster than those that pyqtgraph makes.
        self.qimage: QImage = self.qimage.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    @guarded
    def paint(self, painter: QPainter, *arguments: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        super().paint(painter, *arguments)
