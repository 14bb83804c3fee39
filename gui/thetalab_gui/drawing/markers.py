"""Marker shapes, and small pictures of them for stamping many at once."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from thetalab_gui.style.theme import Shape, tint

# Corners, turn in degrees, outer radius, and the radius between corners for those that are notched.
_POLYGONS = {
    Shape.SQUARE: (4, 45, 0.62, None),
    Shape.TRIANGLE: (3, 0, 0.68, None),
    Shape.DIAMOND: (4, 0, 0.66, None),
    Shape.WEDGE: (3, 180, 0.68, None),
    Shape.PLUS: (4, 0, 0.75, 0.28),
    Shape.CROSS: (4, 45, 0.75, 0.28),
    Shape.STAR: (5, 0, 0.62, 0.28),
}


@cache
def _outline(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if shape is Shape.CIRCLE:
        path.addEllipse(QPointF(), 0.5, 0.5)
        return path
    corners, turn, outer, inner = _POLYGONS[shape]
    radii = [outer, inner] * corners if inner else [outer] * corners
    angles = [math.radians(turn + 360 * n / len(radii)) for n in range(len(radii))]
    path.addPolygon(
        QPolygonF([QPointF(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)])
    )
    path.closeSubpath()
    return path


def draw_shape(
    painter: QPainter, at: QPointF, shape: Shape, size: float, fill: str, edge: str, edge_width: float
) -> None:
    pen = QPen(tint(edge), edge_width) if edge_width else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(tint(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawPath(QTransform(size, 0, 0, size, at.x(), at.y()).map(_outline(shape)))


@lru_cache(maxsize=256)
def stamp(shape: Shape, size: float, fill: str, edge: str, edge_width: float, ratio: float) -> QPixmap:
    """`ratio` is the screen's pixels to each of Qt's."""
    side = 2 * math.ceil(0.75 * size + edge_width)
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_shape(painter, QPointF(side / 2, side / 2), shape, size, fill, edge, edge_width)
    return picture
