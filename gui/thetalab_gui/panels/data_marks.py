"""What the data panel draws: points, lines and errors."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from thetalab.arrays import Flags, Floats
from thetalab.cost import Theta, hypothesis
from thetalab.frame import Frame
from thetalab.points import Points
from thetalab.scene import Option
from thetalab_gui.panels.canvas import Canvas
from thetalab_gui.panels.cloud import Cloud
from thetalab_gui.panels.ink import Ink
from thetalab_gui.panels.layers import Layers
from thetalab_gui.theme import BOLD_LINE, DASHED, DOTTED, HAIR, LINE, MARKER, Dashes, Shape

Name = tuple[QPointF, str, str]  # a line's label: its place, text and colour
POINT_WEIGHT = 4  # for a label, hiding a point is worse than hiding a line
_MOST_SQUARES = 40
FEW, _SOME = 40, 150  # past each of these counts, points and errors are drawn smaller


def paint(canvas: Canvas, layers: Layers, frame: Frame, crowd: Points | Cloud, lit: list[int]) -> list[Name]:
    """`crowd` leaves out a point that is being dragged through it. Returns the lines' names."""
    scene, colours, crowded = frame.scene, canvas.colours, len(frame.scene.points) > FEW
    singles = (
        np.array([scene.points[index] for index in lit]).reshape(-1, 2).T if crowded else scene.points.xy
    )
    if frame.problem.scaled:
        canvas.note(frame.scaling_text, colours.path, bold=True)
    if not scene.points:
        canvas.notice("Click anywhere to add a point.")
    if scene.has(Option.LINE) and scene.has(Option.SQUARES):
        _paint_squares(canvas, frame, singles if isinstance(crowd, Cloud) else scene.points.xy)
    if crowded:  # it would bury the lines and the point in hand, so they go on top
        _paint_crowd(canvas, layers, frame, crowd)
    _paint_glow(canvas, frame, lit)
    _paint_errors(canvas, frame, singles, LINE)
    names = _paint_lines(canvas, frame)
    _paint_points(canvas, singles, MARKER + 1)
    _point_out_strays(canvas, frame)
    if len(frame.batch):
        canvas.markers(canvas.places(scene.points.xy[:, frame.batch]), Shape.CIRCLE, "", 24, colours.path, 3)
    return names


def shows_errors(frame: Frame) -> bool:
    return frame.scene.has(Option.LINE) and frame.scene.has(Option.ERRORS)


def _paint_points(canvas: Canvas, xy: Floats, size: float) -> None:
    if not xy.size:
        return
    places = canvas.places(xy)
    canvas.spacing.keep_clear(places, POINT_WEIGHT)
    canvas.markers(places, Shape.CIRCLE, canvas.colours.data, size)


def _paint_crowd(canvas: Canvas, layers: Layers, frame: Frame, crowd: Points | Cloud) -> None:
    if isinstance(crowd, Cloud):  # its points are in the backdrop
        if shows_errors(frame):
            crowd.paint_errors(canvas, frame.line)
        return
    xy = crowd.xy
    if len(frame.scene.points) <= _SOME:
        _paint_errors(canvas, frame, xy, 2)
        _paint_points(canvas, xy, 10)
        return

    def paint_dots(layer: QPainter) -> None:
        # See-through and with no edge, since close points in order would rub each other out with theirs.
        layer.setOpacity(0.75)
        dots = Ink(layer, canvas.area, canvas.theme)
        dots.markers(canvas.places(xy), Shape.CIRCLE, canvas.colours.data, 6.5, edge_width=0)
        layer.setOpacity(1.0)

    _paint_errors(canvas, frame, xy, HAIR)
    layers.paint("points", (crowd, canvas.view), canvas.painter, canvas.area, paint_dots, opaque=False)
    canvas.spacing.keep_clear(canvas.places(xy[:, :: 1 + len(crowd) // _SOME]), POINT_WEIGHT)


def _paint_errors(canvas: Canvas, frame: Frame, xy: Floats, width: float) -> None:
    if not (xy.size and shows_errors(frame)):
        return
    bars = _error_segments(canvas, frame.line, xy)
    canvas.segments(bars, canvas.theme.pen(canvas.colours.error, width), smooth=False)
    if xy.shape[1] <= FEW:  # the outer ones stand by the handles, whose names must not cut them
        for outer in {xy[0].argmin(), xy[0].argmax()}:
            canvas.spacing.keep_line_clear(*bars[:, outer].tolist())


def _error_segments(canvas: Canvas, line: Theta, xy: Floats) -> Floats:
    x, y = xy
    return canvas.uprights(x, y, line.theta0 + line.theta1 * x)


def _paint_squares(canvas: Canvas, frame: Frame, xy: Floats) -> None:
    """Each stands on its error segment, on the side where the line leaves it clear."""
    x, y = xy
    left, point, _, on_line = canvas.places((x, y, x, frame.line.theta0 + frame.line.theta1 * x))
    sides = on_line - point
    across = -sides if frame.line.theta1 >= 0 else sides

    def fits(widths: Floats) -> Flags:
        ends = left + widths
        inside: Flags = np.where(widths > 0, ends <= canvas.area.right(), ends >= canvas.area.left())
        return inside

    # Cut off by the edge it would not look square, so then it takes the other side if it fits there.
    across = np.where(~fits(across) & fits(-across), -across, across)
    largest = np.argsort(-np.abs(sides))[:_MOST_SQUARES]
    canvas.boxes(np.array([left, point, left + across, on_line])[:, largest], canvas.colours.error, 0.16)
    if len(frame.scene.points) > len(x):
        canvas.note("Too many points for squares: point at one to see its own")
    elif len(x) > _MOST_SQUARES:
        canvas.note(f"The {_MOST_SQUARES} largest squares")


def _paint_glow(canvas: Canvas, frame: Frame, lit: list[int]) -> None:
    colours = canvas.colours
    for index in lit:
        x, y = frame.scene.points[index]
        at = canvas.at(x, y)
        if shows_errors(frame):
            canvas.segment(
                at, canvas.at(x, hypothesis(frame.line, x)), canvas.theme.pen(colours.highlight, 11)
            )
        canvas.marker(at, Shape.CIRCLE, colours.highlight, 25, colours.text, 1.5)


def _paint_lines(canvas: Canvas, frame: Frame) -> list[Name]:
    """Returns the labels, which go on top of everything else."""
    theme, colours = canvas.theme, canvas.colours
    named, data = [], frame.scene.points.moments
    # An edge sets a line off from a crowd, but would hide one that is no thicker than itself.
    edged = data.m > _SOME and data.scatter**0.5 > theme.px(3) * canvas.mapping.per_pixel[1]

    def draw(
        line: Theta, colour: str, width: float, dashes: Dashes = (), text: str = "", along: float = 0.8
    ) -> QPointF | None:
        span = canvas.view.span_of(*line)
        if span is None:
            return None
        start, end = (canvas.at(x, hypothesis(line, x)) for x in span)
        if edged:
            canvas.segment(start, end, theme.pen(colours.paper, width + 3))
        canvas.segment(start, end, theme.pen(colour, width, dashes))
        if text or not dashes:
            canvas.spacing.keep_line_clear(start.x(), start.y(), end.x(), end.y())
        at = start + (end - start) * along
        if text:
            named.append((at, text, colour))
        return at

    for each in frame.scene.tries:
        draw(each.line, theme.try_colour(each.number), LINE, text=each.label)
    if frame.absolute_line:
        draw(frame.absolute_line, colours.quiet, LINE + 0.5, DOTTED, "least absolute error", 0.45)
    if frame.best_line:
        draw(
            frame.best_line,
            colours.minimum,
            LINE + 0.5,
            DASHED,
            "least squares" if frame.absolute_line else "best fit",
            0.7,
        )
    elif frame.scene.has(Option.BEST_LINE) and frame.scene.points:
        canvas.note("No single best line", colours.minimum)
    if frame.scene.has(Option.NEXT_STEP) and frame.bowl:
        draw(frame.problem.as_line(frame.move.after), colours.path, LINE, DOTTED, "next", 0.6)
    tried = (theme.try_colour(each.number) for each in frame.scene.tries if each.line == frame.line)
    if frame.scene.has(Option.LINE) and not draw(
        frame.line, next(tried, colours.hypothesis), BOLD_LINE + 0.5
    ):
        x = canvas.view.centre[0]
        canvas.edge_arrow(canvas.at(x, hypothesis(frame.line, x)), colours.hypothesis)
    for run in frame.kept:
        style = theme.run_style(run.kept_index)
        if at := draw(run.line, style.colour, LINE, style.dashes, along=0.84 - 0.07 * (run.kept_index or 0)):
            canvas.marker(at, style.shape, style.colour)
    return named


def _point_out_strays(canvas: Canvas, frame: Frame) -> None:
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
            canvas.edge_arrow(canvas.at(*place), canvas.colours.data)
