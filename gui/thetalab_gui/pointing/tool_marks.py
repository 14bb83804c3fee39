"""How each tool looks at the place where it points."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient, QRegion

from thetalab_gui.drawing.ink import PEN_WIDTH, pen_colour
from thetalab_gui.pointing.drags import ERASER_RADIUS
from thetalab_gui.state.pointing import Tool
from thetalab_gui.style.theme import Theme, tint

_RADII = {Tool.PEN: 9, Tool.ERASER: ERASER_RADIUS, Tool.LASER: 24, Tool.SPOTLIGHT: 110}
_LASER = "#ff1a1a"
_DIMMING = 0.62


def box(tool: Tool, at: QPointF, theme: Theme) -> QRect:
    """All that changes when the tool comes to that place or leaves it."""
    reach = theme.px(_RADII[tool] + 3)
    return QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach).toAlignedRect()


def paint(painter: QPainter, tool: Tool, at: QPointF, area: QRect, theme: Theme) -> None:
    radius, colours = theme.px(_RADII[tool]), theme.colours
    gradient = QRadialGradient(at, radius)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if tool is Tool.SPOTLIGHT:
        gradient.setColorAt(0.93, tint("#000000", 0.0))
        gradient.setColorAt(1.0, tint("#000000", _DIMMING))
        circle = box(tool, at, theme)
        painter.fillRect(circle, gradient)
        painter.setClipRegion(QRegion(area).subtracted(circle))  # a plain fill is far quicker
        painter.fillRect(area, tint("#000000", _DIMMING))
    elif tool is Tool.LASER:
        gradient.setColorAt(0.0, tint("#ffffff"))
        for share, opacity in ((0.2, 1.0), (0.38, 1.0), (0.46, 0.4), (1.0, 0.0)):
            gradient.setColorAt(share, tint(_LASER, opacity))
        painter.fillRect(box(tool, at, theme), gradient)
    elif tool is Tool.ERASER:
        painter.setPen(theme.pen(colours.text, 1.5))
        painter.setBrush(tint(colours.paper, 0.6))
        painter.drawEllipse(at, radius, radius)
    else:
        painter.setPen(theme.pen(pen_colour(theme), 1.5, opacity=0.6))
        painter.drawEllipse(at, radius, radius)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(pen_colour(theme)))
        painter.drawEllipse(at, theme.px(PEN_WIDTH), theme.px(PEN_WIDTH))
