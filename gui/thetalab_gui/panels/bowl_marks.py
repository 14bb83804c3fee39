"""The still parts of the bowl panel: the box with its axes, and the surface."""

from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPolygonF, QTransform

from thetalab.numbers import number
from thetalab.relief import Relief
from thetalab.view import ticks
from thetalab_gui.panels.colour_map import colour_map, packed
from thetalab_gui.panels.ink import Ink
from thetalab_gui.panels.lettering import CENTRE
from thetalab_gui.panels.projection import Projection
from thetalab_gui.theme import BODY, HAIR, TICK, tint

_CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_LIGHT = np.array([-0.35, -0.25, 0.9])


@lru_cache(maxsize=4096)
def _brush(colour: int) -> QBrush:
    return QBrush(QColor(colour))


def paint_floor(ink: Ink, relief: Relief, projection: Projection, with_map: bool) -> None:
    corners = [projection.at(x, y, 0.0) for x, y in _CORNERS]
    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    ink.painter.setPen(Qt.PenStyle.NoPen)
    ink.painter.setBrush(tint(ink.colours.window))
    ink.painter.drawConvexPolygon(QPolygonF(corners))
    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if with_map and projection.flatness:
        across, down, origin = corners[2] - corners[3], corners[0] - corners[3], corners[3]
        ink.painter.save()
        ink.painter.setOpacity(projection.flatness)
        ink.painter.setTransform(
            QTransform(across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y()), True
        )
        ink.picture(QRectF(0, 0, 1, 1), colour_map(relief.surface, relief.view, ink.theme))
        ink.painter.restore()
    if with_map:
        # Under the surface lie the shadows of its rings. The rest fade in with the colour map.
        starts, ends, _ = relief.rings
        rings = relief.all_rings if projection.flatness else np.concatenate([starts[:2], ends[:2]])
        floor = np.zeros(rings.shape[1])
        on_floor = projection.segments(np.array([*rings[:2], floor]), np.array([*rings[2:], floor]))
        ink.segments(
            on_floor, ink.theme.pen(ink.colours.rule, HAIR, opacity=round(0.3 + 0.7 * projection.flatness, 1))
        )
    ink.painter.setPen(ink.theme.pen(ink.colours.rule, HAIR))
    ink.painter.drawPolyline(QPolygonF([*corners, corners[0]]))


def paint_axes(ink: Ink, relief: Relief, projection: Projection, names: tuple[str, str]) -> None:
    """θ0 and θ1 along the two near edges of the floor, and J up its leftmost corner."""
    view = relief.view
    for axis, (low, span) in enumerate(((view.left, view.width), (view.bottom, view.height))):
        side = 0.5 if projection.away[1 - axis] < -1e-9 else -0.5

        def on_edge(along: float, out: float, axis: int = axis, side: float = side) -> QPointF:
            return projection.at(side * out, along, 0.0) if axis else projection.at(along, side * out, 0.0)

        _paint_axis(
            ink, on_edge(-0.5, 1), on_edge(0.5, 1), on_edge(0, 1) - on_edge(0, 0), low, span, names[axis]
        )
    if projection.flatness < 0.8:
        x, y = min(_CORNERS, key=lambda corner: projection.at(corner[0], corner[1], 0.0).x())
        foot, head = projection.at(x, y, 0.0), projection.at(x, y, 1.0)
        ink.segment(foot, head, ink.theme.pen(ink.colours.rule, HAIR))
        low, high = relief.cost_range
        _paint_axis(ink, foot, head, QPointF(-1, 0), low, high - low, "", skip_first=True)
        _text_beside(ink, head, QPointF(0, -1), "J", BODY, ink.colours.text, gap=8)


def _paint_axis(
    ink: Ink,
    start: QPointF,
    end: QPointF,
    out: QPointF,
    low: float,
    span: float,
    name: str,
    skip_first: bool = False,
) -> None:
    along, theme = end - start, ink.theme
    length = np.hypot(along.x(), along.y())
    if length < theme.px(30) or span <= 1e-12 * abs(low):
        return
    normal = QPointF(along.y(), -along.x()) / length
    normal *= 1 if QPointF.dotProduct(normal, out) >= 0 else -1
    label_width = theme.width_of(number(low + span, 2), TICK) + theme.px(22)
    room = abs(normal.y()) * label_width + abs(normal.x()) * theme.px(30)
    depth = 0.0
    for value, text in ticks(low, low + span, min(length / room, 5)):
        share = (value - low) / span
        if 0.04 < share < 0.96 or (skip_first and share > 0.04):
            at = start + along * share
            ink.segment(at, at + normal * theme.px(4), theme.pen(ink.colours.rule, HAIR))
            depth = max(depth, _text_beside(ink, at, normal, text, TICK, ink.colours.quiet, gap=5))
    if name:
        _text_beside(ink, start + along / 2 + normal * depth, normal, name, BODY, ink.colours.text, gap=2)


def _text_beside(
    ink: Ink, at: QPointF, out: QPointF, text: str, size: float, colour: str, gap: float
) -> float:
    """Returns how far out the text reaches."""
    box = QRectF(0, 0, ink.theme.width_of(text, size), ink.theme.px(size))
    half = (abs(out.x()) * box.width() + abs(out.y()) * box.height()) / 2
    box.moveCenter(at + out * (half + ink.theme.px(gap)))
    box.moveTo(*ink.spacing.inside(box.left(), box.top(), box.width(), box.height()))
    ink.text(box, text, colour, size, CENTRE)
    return 2 * half + ink.theme.px(gap)


def paint_surface(ink: Ink, relief: Relief, projection: Projection, upper_side: bool) -> None:
    """The facets and rings that show their upper side, or else the bowl's see-through near wall."""
    corners, normals, shades = relief.facets
    chosen = np.flatnonzero((projection.faces_eye(normals) > 0) == upper_side)
    chosen = chosen[np.argsort(-(projection.away @ corners[:, chosen, 0]))]
    tilted = normals[:, chosen] * np.array([[0.35], [0.35], [1.0]])
    lighting = _LIGHT @ tilted / np.linalg.norm(tilted, axis=0)
    shadow = (
        0.55 * (1 - lighting.clip(-0.4, 1)) * (1 - projection.flatness)
        if upper_side
        else 0.55 + 0.3 * lighting
    )
    plain = ink.theme.ramp[(255 * shades[chosen]).astype(np.intp)]
    colours = packed(plain + (np.array(tint(ink.colours.shadow).getRgb())[:3] - plain) * shadow[:, None])

    painter, facet = ink.painter, create_qpolygonf(4)
    points = ndarray_from_qpolygonf(facet)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setOpacity((1 - projection.flatness**4) * (1.0 if upper_side else 0.42))
    for quad, colour in zip(
        projection.places(corners[:, chosen]).transpose(1, 2, 0), colours.tolist(), strict=True
    ):
        points[:] = quad
        painter.setBrush(_brush(colour))
        if ink.theme.exporting and upper_side:
            painter.setPen(QColor(colour))  # or a viewer's smoothing shows the seams
        painter.drawConvexPolygon(facet)
    painter.setOpacity(1.0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    starts, ends, ring_normals = relief.rings
    shown = (projection.faces_eye(ring_normals) > 0) == upper_side
    ink.segments(projection.segments(starts[:, shown], ends[:, shown]), ink.theme.pen(ink.colours.rule, HAIR))
