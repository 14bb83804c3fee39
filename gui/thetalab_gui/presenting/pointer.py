"""A large mouse pointer that the back row can follow."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QCursor, QPainter, QPen, QPixmap, QPolygonF

from thetalab_gui.style.theme import POINTER_FILL

_ARROW = ((0, 0), (0, 31), (8, 24), (13, 36), (19, 33), (14, 22), (24, 22))


def large_pointer(scale: float) -> QCursor:
    margin = 3
    picture = QPixmap(round(32 * scale), round(44 * scale))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.setPen(QPen(QColor("black"), 2.5))
        painter.setBrush(QColor(POINTER_FILL))
        painter.drawPolygon(QPolygonF([QPointF(x + margin, y + margin) for x, y in _ARROW]))
    return QCursor(picture, round(margin * scale), round(margin * scale))
