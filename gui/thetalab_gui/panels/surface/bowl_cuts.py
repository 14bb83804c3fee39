"""Slices of the surface through θ: the cutting plane, the curve, and its tangent."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number
from thetalab.geometry.surface_mesh import Plane, SurfaceMesh
from thetalab.geometry.thinning import joined
from thetalab.model import cuts
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab_gui.drawing.maths import live
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.surface.bowl_marks import fill
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.style.theme import BODY, BOLD_LINE, DASHED, FORMULA, HAIR, READOUT, tint

NAMES = ("θ₀", "θ₁")
_MARGIN = 0.07  # of the plane round its curve, as a share of the box


class Cut(NamedTuple):
    """One slice, in pixels."""

    varied: int
    colour: str
    plane: Plane
    corners: Floats  # of the plane, from the floor round to the floor
    curve: Floats
    trace: tuple[QPointF, QPointF]  # where the plane meets the floor, as the parameter rises
    tangent: Floats  # its lower end, its upper end, and the corner between their run and rise
    names: tuple[str, str, str]  # of the plane, the curve and the tangent


def derivative_text(frame: Frame, varied: int) -> str:
    return frame.in_scaled_notation(f"∂J/∂{NAMES[varied]} = ") + number(frame.gradient[varied])


def held_text(frame: Frame, varied: int) -> str:
    return frame.in_scaled_notation(f"{NAMES[1 - varied]} held at ") + number(frame.theta[1 - varied])


def _names(frame: Frame, varied: int) -> tuple[str, str, str]:
    return (
        f"Cutting plane: {held_text(frame, varied)}",
        frame.in_scaled_notation(f"Slice: J as {NAMES[varied]} alone changes"),
        f"Tangent: its slope is the partial derivative, {derivative_text(frame, varied)}",
    )


def cuts_of(
    canvas: PixelPainter, frame: Frame, mesh: SurfaceMesh, projection: Projection, radius: float
) -> list[Cut]:
    """The slices to draw, within `radius` of θ. There are none while θ or the surface is out of sight."""
    shown = cuts.shown(frame.scene)
    if not (shown and frame.scene.has(Option.CONTOURS)):
        return []
    here = np.array(mesh.place(*frame.theta))
    if not (np.abs(here[:2]).max() <= 0.5 and canvas.area.contains(projection.at(*here))):
        return []
    found, half_tangent = [], min(canvas.theme.px(105), 0.24 * min(canvas.area.width(), canvas.area.height()))
    for varied, colour in zip(shown, (canvas.colours.error, canvas.colours.text), strict=False):
        curve = mesh.slice(here, varied, radius)
        along, foot = np.eye(3)[varied], here * (1 - np.eye(3)[varied]) * (1, 1, 0)
        low, high = max(curve[varied, 0] - _MARGIN, -0.5), min(curve[varied, -1] + _MARGIN, 0.5)
        top = curve[2].max() + _MARGIN / 2
        corners = foot[:, None] + np.outer(along, (low, low, high, high))
        corners[2] = 0, top, top, 0
        slope = -mesh.normals(here)[varied]
        uphill = np.copysign(1, slope) * (along + slope * np.eye(3)[2])
        uphill *= min(
            half_tangent / max(abs(projection.spot(*(here + uphill)) - projection.spot(*here)), 1e-9), 0.3
        )
        tangent = np.column_stack([here - uphill, here + uphill, here + uphill * (1, 1, -1)])
        trace = projection.at(*(foot - along / 2)), projection.at(*(foot + along / 2))
        plane = Plane(1 - varied, float(here[1 - varied]))
        found.append(
            Cut(
                varied,
                colour,
                plane,
                projection.places(corners),
                projection.places(curve),
                trace,
                projection.places(tangent),
                _names(frame, varied),
            )
        )
    return found


def paint_cuts(canvas: PixelPainter, found: list[Cut], solid: bool) -> None:
    """The cost curve's slice is on top, in its colours. `solid` ground shows a cut face under the curve."""
    theme, painter = canvas.theme, canvas.painter
    for cut in reversed(found):
        way = cut.trace[1] - cut.trace[0]
        canvas.segment(*cut.trace, theme.pen(cut.colour, 1.5, DASHED), name=cut.names[0])
        canvas.arrow_head(cut.trace[1], math.atan2(way.y(), way.x()), cut.colour, 13)
        if solid:
            painter.setBrush(tint(canvas.colours.paper, 0.85 / len(found)))
            fill(canvas, np.hstack([cut.curve, cut.corners[:, [3, 0]]]))
        painter.setBrush(tint(cut.colour, 0.11))
        fill(canvas, cut.corners)
        canvas.segments(
            joined(cut.corners[:, [0, 1, 2, 3, 0]]), theme.pen(cut.colour, HAIR), name=cut.names[0]
        )
    for cut in reversed(found):
        if len(found) == 1:  # the run and the rise; two such triangles would hide each other
            painter.setBrush(tint(canvas.colours.path, 0.22))
            fill(canvas, cut.tangent)
            canvas.segments(joined(cut.tangent[:, [1, 2, 0]]), theme.pen(canvas.colours.path, HAIR))
        canvas.segments(joined(cut.curve), theme.pen(cut.colour, BOLD_LINE + 1), name=cut.names[1])
        canvas.spacing.keep_clear(cut.curve, 3)
    for cut in found:
        canvas.segments(
            joined(cut.tangent[:, :2]), theme.pen(canvas.colours.path, BOLD_LINE), name=cut.names[2]
        )
        for side in joined(cut.tangent[:, [0, 1, 2, 0]]).T.tolist():
            canvas.spacing.keep_line_clear(*side)


def label_cuts(canvas: PixelPainter, frame: Frame, found: list[Cut]) -> None:
    """Each derivative beside its tangent, framed in its slice's colour, and what is held."""
    theme = canvas.theme
    size = (
        READOUT
        if canvas.area.width() > theme.px(560)
        else FORMULA
        if canvas.area.width() > theme.px(330)
        else BODY
    )
    for cut in found:
        text = derivative_text(frame, cut.varied)
        _plate(canvas, cut.tangent[:, ::-1], text, size, canvas.colours.path, cut.colour)
    if len(found) == 1 and size > BODY:
        _plate(
            canvas,
            found[0].corners,
            held_text(frame, found[0].varied),
            max(size - 4, BODY),
            found[0].colour,
            "",
        )


def _plate(canvas: PixelPainter, near: Floats, text: str, size: float, colour: str, edge: str) -> None:
    maths, pad = live(text, size, canvas.theme, colour), canvas.theme.px(4)
    width, height = maths.width + 3 * pad, maths.ascent + maths.descent + 2 * pad
    choices = (canvas.spacing.beside(x, y, width, height, pad) for x, y in near.T.tolist())
    _, (left, top) = min(choices, key=lambda choice: choice[0])
    canvas.painter.setPen(canvas.theme.pen(edge or colour, 1.5, opacity=1.0 if edge else 0.0))
    canvas.painter.setBrush(tint(canvas.colours.paper, 0.92))
    canvas.painter.drawRoundedRect(QRectF(left, top, width, height), pad, pad)
    maths.paint(canvas.painter, left + 1.5 * pad, top + pad + maths.ascent)
    canvas.spacing.take((left, top, left + width, top + height), lettered=True)
