"""The still parts of the bowl panel: the floor, the bowl and the hills."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf, ndarray_to_qimage
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF, QTransform

from thetalab.base.arrays import Floats
from thetalab.geometry.surface_mesh import FLOOR_CORNERS, SPOKES, BowlMesh, Facets, Plane, SurfaceMesh
from thetalab.geometry.thinning import joined
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.surface import lighting
from thetalab_gui.panels.surface.colour_map import shades_of
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.style.theme import HAIR, NO_PEN, tint

_ON_FLOOR = np.array([1.0, 1.0, 0.0])[:, None, None]
_NEAR_WALL_OPACITY = 0.5
_OUTWARDS = np.array([[0.0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0]])  # from each wall of the box
_UP = np.array([0.0, 0.0, 1.0])
_FACET = create_qpolygonf(4)
_FACET_CORNERS = ndarray_from_qpolygonf(_FACET)


def fill(canvas: PixelPainter, places: Floats, smooth: bool = False) -> None:
    """A polygon in the painter's brush. One that is not smooth is quicker, and needs a line round it."""
    if places.size:
        polygon = create_qpolygonf(places.shape[1])
        ndarray_from_qpolygonf(polygon)[:] = places.T
        canvas.painter.setPen(NO_PEN)
        canvas.smooth(smooth or canvas.theme.vector)
        canvas.painter.drawPolygon(polygon)
        canvas.smooth(True)


def paint_floor(canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection, with_map: bool) -> None:
    corners = [projection.at(x, y, 0.0) for x, y in FLOOR_CORNERS]
    canvas.smooth(False)
    canvas.painter.setPen(NO_PEN)
    canvas.painter.setBrush(tint(canvas.colours.window))
    canvas.painter.drawPolygon(QPolygonF(corners))
    canvas.smooth(True)
    if with_map and projection.flatness:
        across, down, origin = corners[2] - corners[3], corners[0] - corners[3], corners[3]
        canvas.painter.save()
        canvas.painter.setOpacity(projection.flatness)
        canvas.painter.setTransform(
            QTransform(across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y()), True
        )
        pixels = canvas.theme.ramp.take(shades_of(mesh.surface, mesh.view), axis=0)
        wash = ndarray_to_qimage(pixels, QImage.Format.Format_RGB888).convertToFormat(
            QImage.Format.Format_RGB32
        )
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        canvas.painter.drawImage(QRectF(0, 0, 1, 1), wash)
        canvas.painter.restore()
    if with_map and (projection.flatness or isinstance(mesh, BowlMesh)):
        # Under the surface lie the shadows of its rings. The rest fade in with the colour map.
        rings = mesh.all_rings if projection.flatness else mesh.rings[0]
        pen = canvas.theme.pen(canvas.colours.rule, HAIR, opacity=round(0.3 + 0.7 * projection.flatness, 1))
        canvas.segments(projection.segments(rings * _ON_FLOOR), pen)
    for start, end in pairwise([*corners, corners[0]]):
        canvas.segment(start, end, canvas.theme.pen(canvas.colours.rule, HAIR))


def paint_bowl(
    canvas: PixelPainter,
    mesh: BowlMesh,
    projection: Projection,
    inside: bool,
    strength: float = 1.0,
    beyond: Plane | None = None,
) -> None:
    """The part of the bowl whose inside is seen, or else its see-through near wall."""
    theme, colour = canvas.theme, lighting.edge(canvas.theme)
    outline, rings = _sides(mesh, projection, beyond)[inside]
    opacity = strength * _solidity(projection) * (1.0 if inside else _NEAR_WALL_OPACITY)
    canvas.painter.setBrush(lighting.bowl_brush(theme, inside, opacity))
    fill(canvas, outline, smooth=not (mesh.coarse or beyond))
    canvas.segments(rings, theme.pen(colour, HAIR, opacity=strength * (0.5 if inside else 0.8)))
    canvas.segments(joined(outline), theme.pen(colour, HAIR, opacity=strength**0.5))


@lru_cache(maxsize=2)
def _sides(mesh: BowlMesh, projection: Projection, beyond: Plane | None) -> dict[bool, tuple[Floats, Floats]]:
    """The outline and the rings on screen, by whether it is the inside that is seen."""
    (rings, normals), eye = mesh.rings, projection.towards_eye
    if beyond:
        kept = (beyond.depths(rings, eye) > 0).all(axis=0)
        rings, normals = rings[..., kept], normals[:, kept]
    segments, seen_inside = projection.segments(rings), projection.faces_eye(normals)
    return {
        inside: (projection.places(outline), segments.compress(seen_inside == inside, axis=1))
        for inside, outline in zip((True, False), mesh.sides(eye, beyond), strict=True)
    }


def paint_hills(canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
    """A solid block of land, with its rings."""
    theme, colour = canvas.theme, lighting.edge(canvas.theme)
    canvas.painter.setOpacity(_solidity(projection))
    paint_facets(canvas, mesh.facets, projection, both_sides=False)
    canvas.painter.setOpacity(1.0)
    eye = projection.towards_eye
    canvas.segments(_rings_on_screen(mesh, projection), theme.pen(colour, HAIR, opacity=0.55))
    for top, outwards in zip(mesh.edges, _OUTWARDS, strict=True):
        if eye @ outwards > 1e-6:
            outline = projection.places(np.hstack([top, top[:, [-1, 0]] * _ON_FLOOR[:, 0], top[:, :1]]))
            canvas.painter.setBrush(lighting.wall_colour(theme, float(projection.right @ outwards)))
            fill(canvas, outline)
            lines = joined(outline)
        elif mesh.coarse:
            continue
        else:
            starts = top[:, :-1]
            lines = joined(projection.places(top))[:, mesh.in_sight(starts, _UP, eye)]
        canvas.segments(lines, theme.pen(colour, HAIR))


def paint_clearing(
    canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection, middle: Floats, radius: float
) -> None:
    """The ground that can be seen in fog, with its rings."""
    facets, colour = mesh.patch(middle, radius), lighting.edge(canvas.theme)
    paint_facets(canvas, facets, projection, both_sides=True)
    rings = mesh.all_rings
    near = (np.linalg.norm(rings - middle[:, None, None], axis=0) < radius).all(axis=0)
    canvas.segments(projection.segments(rings[..., near]), canvas.theme.pen(colour, HAIR, opacity=0.55))
    outermost = facets.corners[:, -SPOKES:, 1:3]
    edge = projection.segments(outermost.swapaxes(1, 2))
    canvas.segments(
        edge, canvas.theme.pen(colour, HAIR), name="The edge of the ground that can be seen in the fog"
    )


def name_surface(canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
    """Name the rings, which are painted from a bitmap."""
    canvas.names.lines(_rings_on_screen(mesh, projection), "Contour: J is the same all along it")


@lru_cache(maxsize=1)
def _rings_on_screen(mesh: SurfaceMesh, projection: Projection) -> Floats:
    rings, normals = mesh.rings
    if isinstance(mesh, BowlMesh):
        return projection.segments(np.concatenate([rings, rings * _ON_FLOOR], axis=2))
    return projection.segments(
        rings.compress(mesh.in_sight(rings[:, 0], normals, projection.towards_eye), axis=2)
    )


def paint_facets(canvas: PixelPainter, facets: Facets, projection: Projection, both_sides: bool) -> None:
    """From back to front, each in one colour."""
    painter, order = canvas.painter, (projection.away @ facets.corners[:, :, 0]).argsort()[::-1]
    if not both_sides:
        order = order[projection.faces_eye(facets.normals)[order]]
    colours = lighting.facet_colours(canvas.theme, facets, projection)[order].tolist()
    outlined = canvas.theme.vector  # or a viewer's smoothing shows the seams
    canvas.smooth(False)
    painter.setPen(NO_PEN)
    set_brush, draw = painter.setBrush, painter.drawPolygon  # drawConvexPolygon would copy each to a list
    places = projection.places(facets.corners).transpose(1, 2, 0).take(order, axis=0)
    for corners, brush in zip(places, map(lighting.brush, colours), strict=True):
        _FACET_CORNERS[:] = corners
        set_brush(brush)
        if outlined:
            painter.setPen(brush.color())
        draw(_FACET)
    canvas.smooth(True)


def _solidity(projection: Projection) -> float:
    """The surface fades into the floor's colour map as the view comes overhead."""
    return 1 - projection.flatness**2
