"""The still parts of the bowl panel: the floor and the surface."""

from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf, ndarray_to_qimage
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from thetalab.base.arrays import Floats
from thetalab.geometry.surface_mesh import FLOOR_CORNERS, SurfaceMesh
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.surface.colour_map import shades_of
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.style.theme import HAIR, NO_PEN, Theme, rgb, tint

_LIGHT = np.array([-0.35, -0.25, 0.9])
_FLATTENED = np.array([[0.35], [0.35], [1.0]])  # lit as if less steep, or its walls would be all one shade
_ON_FLOOR = np.array([1.0, 1.0, 0.0])[:, None, None]
_CHANNELS = np.array([1 << 16, 1 << 8, 1], np.uint32)
_FACET = create_qpolygonf(4)
_FACET_CORNERS = ndarray_from_qpolygonf(_FACET)

_Side = tuple[Floats, list[int], Floats]  # facets from back to front, their colours, and rings


@lru_cache(maxsize=4096)
def _brush(colour: int) -> QBrush:
    return QBrush(QColor(colour))


def paint_floor(ink: PixelPainter, mesh: SurfaceMesh, projection: Projection, with_map: bool) -> None:
    corners = [projection.at(x, y, 0.0) for x, y in FLOOR_CORNERS]
    outline = QPolygonF([*corners, corners[0]])
    ink.smooth(False)
    ink.painter.setPen(NO_PEN)
    ink.painter.setBrush(tint(ink.colours.window))
    ink.painter.drawPolygon(outline)
    ink.smooth(True)
    if with_map and projection.flatness:
        across, down, origin = corners[2] - corners[3], corners[0] - corners[3], corners[3]
        ink.painter.save()
        ink.painter.setOpacity(projection.flatness)
        ink.painter.setTransform(
            QTransform(across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y()), True
        )
        pixels = ink.theme.ramp.take(shades_of(mesh.surface, mesh.view), axis=0)
        wash = ndarray_to_qimage(pixels, QImage.Format.Format_RGB888).convertToFormat(
            QImage.Format.Format_RGB32
        )
        ink.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        ink.painter.drawImage(QRectF(0, 0, 1, 1), wash)
        ink.painter.restore()
    if with_map:
        # Under the surface lie the shadows of its rings. The rest fade in with the colour map.
        rings = mesh.all_rings if projection.flatness else mesh.rings[0]
        pen = ink.theme.pen(ink.colours.rule, HAIR, opacity=round(0.3 + 0.7 * projection.flatness, 1))
        ink.segments(projection.segments(rings * _ON_FLOOR), pen)
    ink.painter.setPen(ink.theme.pen(ink.colours.rule, HAIR))
    ink.painter.drawPolyline(outline)


def paint_surface(ink: PixelPainter, mesh: SurfaceMesh, projection: Projection, upper_side: bool) -> None:
    """The facets and rings that show their upper side, or else the bowl's see-through near wall."""
    painter, (facets, colours, rings) = ink.painter, _sides(mesh, projection, ink.theme)[upper_side]
    outlined = ink.theme.exporting and upper_side  # or a viewer's smoothing shows the seams
    ink.smooth(False)
    painter.setPen(NO_PEN)
    painter.setOpacity((1 - projection.flatness**4) * (1.0 if upper_side else 0.42))
    set_brush, draw = painter.setBrush, painter.drawPolygon  # drawConvexPolygon would copy each to a list
    for corners, colour in zip(facets, colours, strict=True):
        _FACET_CORNERS[:] = corners
        set_brush(_brush(colour))
        if outlined:
            painter.setPen(QColor(colour))
        draw(_FACET)
    painter.setOpacity(1.0)
    ink.smooth(True)
    ink.segments(rings, ink.theme.pen(ink.colours.rule, HAIR))


@lru_cache(maxsize=1)
def _sides(mesh: SurfaceMesh, projection: Projection, theme: Theme) -> dict[bool, _Side]:
    """By whether it is the upper side."""
    corners, normals, shades = mesh.facets
    upper, tilted = projection.faces_eye(normals), normals * _FLATTENED
    lighting = _LIGHT @ tilted / np.hypot(np.hypot(tilted[0], tilted[1]), 1.0)
    shadow = np.where(
        upper, (1 - np.maximum(lighting, -0.4)) * (0.55 * (1 - projection.flatness)), 0.55 + 0.3 * lighting
    )
    plain = theme.ramp.take((255 * shades).astype(np.intp), axis=0)
    shaded = plain + (rgb(theme.colours.shadow) - plain) * shadow[:, None]
    colours = np.minimum(np.maximum(shaded, 0), 255).astype(np.uint32) @ _CHANNELS
    facets = projection.places(corners).transpose(1, 2, 0)
    order = (projection.away @ corners[:, :, 0]).argsort()[::-1]
    rings, upper_rings = (
        projection.segments(mesh.rings[0]),
        projection.faces_eye(mesh.rings[1]),
    )

    def side(is_upper: bool) -> _Side:
        chosen = order[upper[order] == is_upper]
        return (
            facets.take(chosen, axis=0),
            colours[chosen].tolist(),
            rings.compress(upper_rings == is_upper, axis=1),
        )

    return {True: side(True), False: side(False)}
