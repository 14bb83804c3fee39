"""Fog over a plot of J, which leaves only the ground near θ to be seen."""

import math

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QRadialGradient

from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName
from thetalab_gui.drawing.plot_painter import PlotPainter, ViewTransform
from thetalab_gui.style.theme import tint

_CLEAR_SHARE = 0.17  # the radius of the clearing, over the plot's shorter side
_EDGE = 0.6  # the share of that radius at which the fog begins to thicken


def clearing(frame: Frame, panel: PanelName, mapping: ViewTransform) -> tuple[QPointF, float] | None:
    """Its centre and radius in pixels. None without fog, or on a plot that does not show J against θ."""
    if not frame.scene.has(Option.FOG):
        return None
    radius = _CLEAR_SHARE * min(mapping.area.width(), mapping.area.height())
    if panel is PanelName.CURVE:
        return mapping.at(frame.theta[frame.cost_curve.varied], frame.score), radius
    return (mapping.at(*frame.theta), radius) if panel is PanelName.CONTOUR else None


def paint_fog(canvas: PlotPainter, centre: QPointF, radius: float) -> None:
    painter, area, colour = canvas.painter, canvas.area.toAlignedRect(), canvas.colours.fog
    canvas.smooth(False)
    if canvas.area.adjusted(-radius, -radius, radius, radius).contains(centre):
        half = math.ceil(radius) + 1
        near = QRect(round(centre.x()) - half, round(centre.y()) - half, 2 * half, 2 * half)
        thickening = QRadialGradient(centre, radius)
        thickening.setColorAt(_EDGE, tint(colour, 0.0))
        thickening.setColorAt(1.0, tint(colour))
        painter.fillRect(near.adjusted(-2, -2, 2, 2), thickening)  # an overlap, so that no seam shows
        for side in (
            area.adjusted(0, 0, near.left() - area.right(), 0),
            area.adjusted(near.right() - area.left(), 0, 0, 0),
            area.adjusted(0, 0, 0, near.top() - area.bottom()),
            area.adjusted(0, near.bottom() - area.top(), 0, 0),
        ):
            if side.isValid():
                painter.fillRect(side, tint(colour))
    else:
        painter.fillRect(area, tint(colour))
    canvas.smooth(True)
    canvas.names.cover(centre, radius, "Fog: only the ground near θ can be seen")
