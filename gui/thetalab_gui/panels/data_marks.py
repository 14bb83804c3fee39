"""What the data panel draws: points, lines, errors and the prediction."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from thetalab.arrays import Flags, Floats
from thetalab.cost import Theta, errors, hypothesis
from thetalab.frame import Frame
from thetalab.numbers import in_full, number
from thetalab.scene import Option, Panel
from thetalab_gui.panels.canvas import Canvas
from thetalab_gui.panels.cloud import Cloud
from thetalab_gui.panels.ink import Ink
from thetalab_gui.panels.layers import Layers
from thetalab_gui.panels.lettering import RIGHT
from thetalab_gui.theme import BOLD_LINE, DASHED, DOTTED, HAIR, LINE, MARKER, TICK, Dashes, Shape

_MOST_SQUARES = 40
_FEW, _SOME = 40, 150  # past each of these counts, points and errors are drawn smaller


def paint(canvas: Canvas, layers: Layers, frame: Frame, cloud: Cloud | None, lit: list[int]) -> None:
    scene, colours = frame.scene, canvas.colours
    has_line = scene.has(Option.LINE)
    if frame.problem.scaled:
        canvas.note(frame.scaling_text, colours.path, bold=True)
    if not scene.points:
        canvas.notice("Click anywhere to add a point.")
    xy = np.array([scene.points[index] for index in lit]).reshape(-1, 2).T if cloud else scene.points.xy
    if has_line and scene.has(Option.SQUARES):
        _paint_squares(canvas, frame, xy)
    _paint_glow(canvas, frame, lit)
    if has_line and scene.has(Option.ERRORS):
        if cloud:
            cloud.paint_errors(canvas, frame.line)
        width = LINE if xy.shape[1] <= _FEW else 2 if xy.shape[1] <= _SOME else HAIR
        bars = _error_segments(canvas, frame.line, xy)
        canvas.segments(bars, canvas.theme.pen(colours.error, width), smooth=False)
        if 0 < xy.shape[1] <= _FEW:  # the outer ones stand by the handles, whose names must not cut them
            for outer in (xy[0].argmin(), xy[0].argmax()):
                canvas.spacing.keep_line_clear(*bars[:, outer].tolist())
    named = _paint_lines(canvas, frame)
    _paint_points(canvas, layers, frame, xy)
    _point_out_strays(canvas, frame)
    if len(frame.batch):
        canvas.markers(canvas.places(scene.points.xy[:, frame.batch]), Shape.CIRCLE, "", 24, colours.path, 3)
    if has_line:
        _paint_prediction(canvas, frame)
    for index in lit[:1]:
        x, y = scene.points[index]
        error = f", error {number(errors(frame.line, x, y))}" if has_line and scene.has(Option.ERRORS) else ""
        canvas.label(canvas.at(x, y), f"({in_full(x)}, {in_full(y)}){error}", colours.text, gap=12)
    for at, text, colour in named:
        canvas.label(at, text, colour, bold=True, gap=3)
    _paint_credit(canvas, frame)


def _paint_points(canvas: Canvas, layers: Layers, frame: Frame, xy: Floats) -> None:
    places = canvas.places(xy[:, :_SOME])
    canvas.spacing.keep_clear(places, weight=4)  # a hidden point is worse than a hidden line
    if xy.shape[1] <= _SOME:
        canvas.markers(places, Shape.CIRCLE, canvas.colours.data, MARKER + 1 if xy.shape[1] <= _FEW else 10)
        return

    def paint_crowd(layer: QPainter) -> None:
        Ink(layer, canvas.area, canvas.theme).markers(canvas.places(xy), Shape.CIRCLE, canvas.colours.data, 6)

    key = frame.scene.points, canvas.view
    layers.paint("points", key, canvas.painter, canvas.area, paint_crowd, opaque=False)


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
    for index in lit:
        xy = np.array(frame.scene.points[index])[:, None]
        if frame.scene.has(Option.LINE) and frame.scene.has(Option.ERRORS):
            canvas.segments(
                _error_segments(canvas, frame.line, xy), canvas.theme.pen(canvas.colours.highlight, 11)
            )
        canvas.marker(
            canvas.at(*xy[:, 0]), Shape.CIRCLE, canvas.colours.highlight, 25, canvas.colours.text, 1.5
        )


def _paint_lines(canvas: Canvas, frame: Frame) -> list[tuple[QPointF, str, str]]:
    """Returns the labels, which go on top of everything else."""
    theme, colours = canvas.theme, canvas.colours
    named = []

    def draw(
        line: Theta, colour: str, width: float, dashes: Dashes = (), text: str = "", along: float = 0.8
    ) -> QPointF | None:
        span = canvas.view.span_of(*line)
        if span is None:
            return None
        start, end = (canvas.at(x, hypothesis(line, x)) for x in span)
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


def _paint_prediction(canvas: Canvas, frame: Frame) -> None:
    if frame.prediction is None:
        return
    x, y = frame.prediction
    at, foot = canvas.at(x, y), canvas.at(x, canvas.view.bottom)
    pen = canvas.theme.pen(canvas.colours.hypothesis, LINE, DASHED)
    canvas.segment(foot, at, pen)
    canvas.segment(at, canvas.at(canvas.view.left, y), pen)
    canvas.marker(foot - QPointF(0, canvas.theme.px(6)), Shape.TRIANGLE, canvas.colours.hypothesis, 18)
    if canvas.landmark(at, Shape.SQUARE, canvas.colours.hypothesis, 14):
        # In a crowd of points it moves along its guides, to where it can be read.
        along = (
            foot - QPointF(0, canvas.theme.px(14)),
            QPointF(canvas.area.left(), at.y()),
            canvas.area.topLeft() + QPointF(0, canvas.theme.px(34)),
        )
        canvas.label(at, frame.prediction_text(), canvas.colours.hypothesis, bold=True, or_at=along)


def _paint_credit(canvas: Canvas, frame: Frame) -> None:
    scene, theme = frame.scene, canvas.theme
    if scene.points:
        text = "  ·  ".join(
            filter(
                None,
                (
                    ""
                    if theme.presenting or Panel.WORKING in scene.visible_panels
                    else f"m = {len(scene.points):,}",
                    scene.credit,
                ),
            )
        )
        box = canvas.area.adjusted(0, canvas.area.height() - theme.px(TICK + 2), -theme.px(2), 0)
        canvas.text(box, theme.elided(text, TICK, box.width()), canvas.colours.quiet, TICK, RIGHT)
