"""The data panel's marks, painted in order: squares, errors or pulls, lines and points."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from thetalab.base.arrays import Flags, Floats
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta, hypothesis
from thetalab.regression.groups import Groups, bands, distinct
from thetalab.regression.points import Points
from thetalab_gui.drawing.bitmap_cache import BitmapCache
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.data import pulls
from thetalab_gui.panels.data.density_image import DensityImage
from thetalab_gui.panels.data.errors import ERROR_NAME, ErrorArrows, shows_errors
from thetalab_gui.panels.data.lines import LineLabel, paint_lines
from thetalab_gui.panels.data.slope import Slope, paint_pivot
from thetalab_gui.style.theme import HAIR, LINE, MARKER, Shape

POINT_WEIGHT = 4  # for a label, hiding a point is worse than hiding a line
MOST_SQUARES = 40
_FEW, _SOME = 40, 150  # past each of these counts, points and errors are drawn smaller


class Painted(NamedTuple):
    """The marks that have labels, which go on top of everything else."""

    lines: list[LineLabel]
    arrows: ErrorArrows | None
    slope: Slope | None
    groups: Groups | None  # the distinct points, unless they are drawn as a density


def paint(
    canvas: PlotPainter,
    layers: BitmapCache,
    frame: Frame,
    crowd: Points | DensityImage,
    lit: list[int],
    with_slope: bool,
) -> Painted:
    """`crowd` leaves out a point that is being dragged through it."""
    scene = frame.scene
    density, others = (crowd, crowd.density.points) if isinstance(crowd, DensityImage) else (None, crowd)
    crowded = len(scene.points) > _FEW and (bool(density) or len(distinct(others).x) > _FEW)
    groups = None if density else distinct(others if crowded else scene.points)
    few = None if crowded else groups
    singles = np.array(few[:2]) if few else scene.points.take(np.array(lit, np.intp))
    arrows = slope = None
    if shows_squares(frame) and not density:
        _paint_squares(canvas, _squares(canvas, frame.line, scene.points.xy))
    if crowded:  # it would bury the lines and the point in hand, so they go on top
        _paint_crowd(canvas, layers, frame, crowd)
    if shows_squares(frame) and density:
        canvas.boxes(squares := _squares(canvas, frame.line, singles), canvas.colours.paper, 0.8)
        _paint_squares(canvas, squares)
    _paint_glow(canvas, frame, lit)
    if with_slope and scene.has(Option.LINE) and (span := canvas.view.span_of(*frame.line)):
        slope = Slope(canvas, frame, span)
        slope.paint()
    if pulls.shows_pulls(frame):
        pulls.paint_pulls(canvas, frame, few or bands(others), crowded, lit)
    elif few and scene.points and shows_errors(frame):
        arrows = ErrorArrows(canvas, frame.line, few.x, few.y)
        arrows.paint()
    else:
        _paint_errors(canvas, frame, singles, LINE)
    lines = paint_lines(canvas, frame, edged=bool(density and density.is_thick))
    _paint_pivot(canvas, frame)
    if groups and len(groups.x) < len(scene.points):
        repeated = np.array(groups[:2])[:, groups.counts > 1]
        canvas.markers(
            canvas.places(repeated), Shape.CIRCLE, "", 13 if crowded else 20, canvas.colours.data, 1.5
        )
    _paint_points(canvas, singles, MARKER + 1)
    _point_out_strays(canvas, frame)
    if len(frame.batch):
        _paint_batch(canvas, canvas.places(scene.points.take(frame.batch)), in_density=bool(density))
    return Painted(lines, arrows, slope, groups)


def shows_squares(frame: Frame) -> bool:
    return frame.scene.has(Option.LINE) and frame.scene.has(Option.SQUARES)


def _paint_pivot(canvas: PlotPainter, frame: Frame) -> None:
    if frame.problem.through_origin and frame.scene.has(Option.LINE):
        paint_pivot(
            canvas, canvas.at(0, 0), "Pivot: with θ₀ locked at 0, every line passes through the origin"
        )
    elif pulls.shows_pulls(frame):
        paint_pivot(canvas, canvas.at(*pulls.pivot_of(frame)), "Pivot: a change of slope turns the line here")
    if pulls.shows_pulls(frame):
        pulls.paint_total(canvas, frame)


def _paint_points(canvas: PlotPainter, xy: Floats, size: float, edge_width: float = 1.0) -> None:
    if not xy.size:
        return
    places = canvas.places(xy)
    canvas.spacing.keep_clear(places, POINT_WEIGHT)
    canvas.markers(places, Shape.CIRCLE, canvas.colours.data, size, edge_width=edge_width)


def _paint_batch(canvas: PlotPainter, places: Floats, in_density: bool) -> None:
    colours = canvas.colours
    canvas.markers(
        places,
        Shape.CIRCLE,
        colours.paper if in_density else "",
        24,
        colours.path,
        3,
        "In the batch: the next step looks at this point",
    )
    if in_density:
        canvas.markers(places, Shape.CIRCLE, colours.data, 10)


def _paint_crowd(
    canvas: PlotPainter, layers: BitmapCache, frame: Frame, crowd: Points | DensityImage
) -> None:
    if isinstance(crowd, DensityImage):  # its points are an image item
        if shows_errors(frame):
            crowd.paint_errors(canvas, frame.line)
        return
    xy = crowd.xy
    if len(frame.scene.points) <= _SOME:
        _paint_errors(canvas, frame, xy, 2)
        _paint_points(canvas, xy, 9, edge_width=0)  # edges would rub out close neighbours
        return

    def paint_dots(layer: QPainter) -> None:
        # See-through and with no edge, since close points in order would rub each other out with theirs.
        layer.setOpacity(0.75)
        dots = PixelPainter(layer, canvas.area, canvas.theme)
        dots.markers(canvas.places(xy), Shape.CIRCLE, canvas.colours.data, 7, edge_width=0)
        layer.setOpacity(1.0)

    _paint_errors(canvas, frame, xy, HAIR)
    layers.paint("points", (crowd, canvas.view), canvas.painter, canvas.area, paint_dots, opaque=False)
    canvas.spacing.keep_clear(canvas.places(xy[:, :: 1 + len(crowd) // _SOME]), POINT_WEIGHT)


def _paint_errors(canvas: PlotPainter, frame: Frame, xy: Floats, width: float) -> None:
    if not (xy.size and shows_errors(frame)):
        return
    x, y = xy
    bars = canvas.uprights(x, y, frame.line.theta0 + frame.line.theta1 * x)
    canvas.bars(bars, canvas.theme.pen(canvas.colours.error, width), ERROR_NAME)


def _squares(canvas: PlotPainter, line: Theta, xy: Floats) -> Floats:
    """Opposite corners of the largest. Each stands on its error segment, on the side clear of the line."""
    x, y = xy
    left, point, _, on_line = canvas.places((x, y, x, line.theta0 + line.theta1 * x))
    sides = on_line - point
    across = -sides if line.theta1 >= 0 else sides

    def fits(widths: Floats) -> Flags:
        ends = left + widths
        inside: Flags = np.where(widths > 0, ends <= canvas.area.right(), ends >= canvas.area.left())
        return inside

    # Cut off by the edge it would not look square, so then it takes the other side if it fits there.
    across = np.where(~fits(across) & fits(-across), -across, across)
    return np.array([left, point, left + across, on_line])[:, np.argsort(-np.abs(sides))[:MOST_SQUARES]]


def _paint_squares(canvas: PlotPainter, corners: Floats) -> None:
    """The deeper that they are piled, the fainter each is, or together they would be one solid slab."""
    if corners.size:
        ends = corners.reshape(2, 2, -1)
        low, high = ends.min(axis=0), ends.max(axis=0)
        middles = (low + high)[:, :, None] / 2
        depth = ((low[:, None] <= middles) & (middles <= high[:, None])).all(axis=0).sum(axis=1).max()
        name = "Squared error: the area of the square on an error"
        canvas.boxes(corners, canvas.colours.error, min(0.16, 0.6 / int(depth)), name)


def _paint_glow(canvas: PlotPainter, frame: Frame, lit: list[int]) -> None:
    colours = canvas.colours
    for index in lit:
        x, y = frame.scene.points[index]
        at = canvas.at(x, y)
        if shows_errors(frame):
            canvas.segment(
                at, canvas.at(x, hypothesis(frame.line, x)), canvas.theme.pen(colours.highlight, 11)
            )
        canvas.marker(at, Shape.CIRCLE, colours.highlight, 25, colours.text, 1.5)


def _point_out_strays(canvas: PlotPainter, frame: Frame) -> None:
    """An arrow at each edge that has points beyond it."""
    if not frame.scene.points:
        return
    left, right, bottom, top = frame.scene.points.extent
    x, y = canvas.view.centre
    view = canvas.view
    for beyond, place in (
        (left < view.left, (left, y)),
        (right > view.right, (right, y)),
        (bottom < view.bottom, (x, bottom)),
        (top > view.top, (x, top)),
    ):
        if beyond:
            canvas.edge_arrow(canvas.at(*place), canvas.colours.data, "More points lie this way")
