"""The right-angled triangle that shows a rise over a run."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from thetalab_gui.drawing.label_placement import inside
from thetalab_gui.drawing.pixel_painter import FARTHEST, PixelPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.style.theme import NO_PEN, tint


class Triangle(NamedTuple):
    """In pixels. The run is level with `start`, and the rise stands under or over `end`."""

    start: QPointF
    end: QPointF

    @property
    def corner(self) -> QPointF:
        return QPointF(self.end.x(), self.start.y())

    def paint(self, painter: PixelPainter, colour: str, run_name: str, rise_name: str) -> None:
        corners = [self.start, self.corner, self.end]
        if max(each.manhattanLength() for each in corners) < FARTHEST:
            painter.painter.setPen(NO_PEN)
            painter.painter.setBrush(tint(colour, 0.14))
            painter.smooth(False)  # lines cover its edges
            painter.painter.drawPolygon(QPolygonF(corners))
            painter.smooth(True)
        for end, name in ((self.start, run_name), (self.end, rise_name)):
            painter.segment(self.corner, end, painter.theme.pen(colour, 2), name)
            painter.spacing.keep_line_clear(self.end.x(), self.start.y(), end.x(), end.y())

    def label(self, painter: PixelPainter, colour: str, run: str, rise: str) -> None:
        """Each text goes outside the triangle, by the middle of what shows of its side."""
        start, corner, end = (
            QPointF(*inside(painter.spacing.area, each.x(), each.y(), 0, 0))
            for each in (self.start, self.corner, self.end)
        )
        across, down = 1 if self.end.x() > self.start.x() else -1, 1 if self.end.y() < self.start.y() else -1
        is_flat = abs(end.y() - corner.y()) < painter.theme.px(8)  # the text would lie on the line
        maths_label.label_towards(painter, (corner + end) / 2, rise, colour, across, down * is_flat)
        maths_label.label_towards(painter, (start + corner) / 2, run, colour, 0, down)
