"""The icons on buttons, as outlines on a 16 by 16 grid so that they are sharp at any size."""

from enum import Enum
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

_GRID = 16


class Icon(Enum):
    """Each is a tuple of polylines, as x, y, x, y… One that ends where it began is filled."""

    PLAY = ((4, 3, 13, 8, 4, 13, 4, 3),)
    PAUSE = ((4, 3, 6, 3, 6, 13, 4, 13, 4, 3), (10, 3, 12, 3, 12, 13, 10, 13, 10, 3))
    RESET = ((2, 3.5, 2, 12.5), (9, 4.5, 4.5, 8, 9, 11.5, 9, 4.5), (14.5, 4.5, 10, 8, 14.5, 11.5, 14.5, 4.5))
    STEP_BACK = ((9.5, 4, 3.5, 8, 9.5, 12, 9.5, 4), (12.5, 3.5, 12.5, 12.5))
    STEP = ((6.5, 4, 12.5, 8, 6.5, 12, 6.5, 4), (3.5, 3.5, 3.5, 12.5))
    UNDO = (
        (5.5, 2.5, 2, 6, 5.5, 9.5),
        (2, 6, 10, 6, 11.9, 6.5, 13.3, 7.9, 13.8, 9.75, 13.3, 11.6, 11.9, 13, 10, 13.5, 7, 13.5),
    )
    REDO = (
        (10.5, 2.5, 14, 6, 10.5, 9.5),
        (14, 6, 6, 6, 4.1, 6.5, 2.7, 7.9, 2.2, 9.75, 2.7, 11.6, 4.1, 13, 6, 13.5, 9, 13.5),
    )
    PRESENT = ((1.5, 2.5, 14.5, 2.5), (3, 2.5, 3, 10.5, 13, 10.5, 13, 2.5), (5.5, 14, 8, 10.5, 10.5, 14))
    BOOK = (
        (8, 4.5, 5.5, 3, 1.5, 3, 1.5, 12, 5.5, 12, 8, 13.5),
        (8, 4.5, 10.5, 3, 14.5, 3, 14.5, 12, 10.5, 12, 8, 13.5),
        (8, 4.5, 8, 13.5),
    )
    SUM = ((12.5, 4.5, 12.5, 2.5, 3.5, 2.5, 8.5, 8, 3.5, 13.5, 12.5, 13.5, 12.5, 11.5),)
    DROP_DOWN = ((4.5, 6.5, 8, 10, 11.5, 6.5),)
    FIT = (
        (2.5, 6, 2.5, 2.5, 6, 2.5),
        (10, 2.5, 13.5, 2.5, 13.5, 6),
        (13.5, 10, 13.5, 13.5, 10, 13.5),
        (6, 13.5, 2.5, 13.5, 2.5, 10),
    )
    ENLARGE = ((2.5, 13.5, 13.5, 2.5), (9, 2.5, 13.5, 2.5, 13.5, 7), (2.5, 9, 2.5, 13.5, 7, 13.5))
    MENU = ((2.5, 3.5, 13.5, 3.5), (2.5, 8, 13.5, 8), (2.5, 12.5, 13.5, 12.5))


def paint_icon(painter: QPainter, icon: Icon, box: QRectF, colour: QColor) -> None:
    """Paint the icon to fill a square box."""
    outline, filled = _paths(icon)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / _GRID, box.height() / _GRID)
    painter.fillPath(filled, colour)
    pen = QPen(colour, 1.5, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(outline, pen)
    painter.restore()


@cache
def _paths(icon: Icon) -> tuple[QPainterPath, QPainterPath]:
    outline, filled = QPainterPath(), QPainterPath()
    for line in icon.value:
        polygon = QPolygonF([QPointF(x, y) for x, y in zip(line[::2], line[1::2], strict=True)])
        outline.addPolygon(polygon)
        if polygon.isClosed():
            filled.addPolygon(polygon)
    return outline, filled
