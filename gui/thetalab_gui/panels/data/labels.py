"""What goes on top of the data panel: the handles, the prediction, and all text."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF

from thetalab.base.number_text import MOST_DIGITS, grouped, in_full, number
from thetalab.explain.cost_working import given_digits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName
from thetalab.regression.bowl import errors
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.data.lines import Name
from thetalab_gui.panels.data.marks import MOST_SQUARES, POINT_WEIGHT, shows_errors, shows_squares
from thetalab_gui.style.theme import BODY, DASHED, LINE, TICK, Shape


def paint_handles(canvas: PlotPainter, handles: Mapping[int, QPointF]) -> None:
    for at in handles.values():
        canvas.marker(at, Shape.DIAMOND, canvas.colours.paper, 14, canvas.colours.hypothesis, 3)


def paint_notes(canvas: PlotPainter, frame: Frame, in_cloud: bool) -> None:
    scene, colours = frame.scene, canvas.colours
    if not scene.points:
        canvas.notice("Click anywhere to add a point.")
    if frame.problem.scaled:
        canvas.note(frame.scaling_text, colours.path, bold=True)
    if shows_squares(frame) and in_cloud:
        canvas.note("Too many points for squares: point at one to see its own")
    elif shows_squares(frame) and len(scene.points) > MOST_SQUARES:
        canvas.note(f"The {MOST_SQUARES} largest squares")
    if scene.has(Option.BEST_LINE) and scene.points and not frame.best_line:
        canvas.note("No single best line", colours.minimum)


def paint_labels(
    canvas: PlotPainter, frame: Frame, names: list[Name], handles: Mapping[int, QPointF]
) -> None:
    if frame.scene.has(Option.LINE):
        _paint_prediction(canvas, frame)
    _paint_credit(canvas, frame)
    for (at, *others), text, colour in names:
        canvas.label(at, text, colour, bold=True, gap=3, or_at=others)
    for index, at in handles.items():
        # Away from x = 0 the handle’s height is not θ0, so it must not be called that.
        name = "θ₁" if index else "θ₀" if canvas.view.holds(0.0, frame.line.theta0) else "↕ changes θ₀"
        canvas.label(at, frame.in_notation(name), canvas.colours.hypothesis, bold=True)


def label_point(canvas: PlotPainter, frame: Frame, index: int) -> None:
    """Beside it, or at the top or bottom of the plot if that would hide other points."""
    points, area, theme = frame.scene.points, canvas.area, canvas.theme
    x, y = points[index]
    error = f", error {number(errors(frame.line, x, y))}" if shows_errors(frame) else ""
    for digits in (MOST_DIGITS, 6, 4):  # long decimals are rounded sooner than made too small to read
        text = "({}, {})".format(*map(in_full, (x, y), given_digits(points, digits))) + error
        if theme.width_of(text, BODY) < area.width():
            break
    at = canvas.at(x, y)
    edges = (QPointF(at.x(), level) for level in (area.top() + theme.px(40), area.bottom()))
    canvas.label(at, text, canvas.colours.text, gap=12, or_at=edges, bearable=2 * POINT_WEIGHT)


def _paint_prediction(canvas: PlotPainter, frame: Frame) -> None:
    if frame.prediction is None:
        return
    x, y = frame.prediction
    at, foot = canvas.at(x, y), canvas.at(x, canvas.view.bottom)
    pen = canvas.theme.pen(canvas.colours.hypothesis, LINE, DASHED)
    canvas.segment(foot, at, pen)
    canvas.segment(at, canvas.at(canvas.view.left, y), pen)
    canvas.marker(foot - QPointF(0, canvas.theme.px(6)), Shape.TRIANGLE, canvas.colours.hypothesis, 18)
    value, _, caveat = frame.prediction_text().partition(" (")
    if not canvas.landmark(at, Shape.SQUARE, canvas.colours.hypothesis, 14):
        canvas.note(frame.prediction_text(), canvas.colours.hypothesis, bold=True)
    else:
        # In a crowd of points it moves along its guides, to where it can be read.
        along = (
            foot - QPointF(0, canvas.theme.px(14)),
            QPointF(canvas.area.left(), at.y()),
            canvas.area.topLeft() + QPointF(0, canvas.theme.px(34)),
        )
        canvas.label(at, value, canvas.colours.hypothesis, bold=True, or_at=along, second_line=caveat[:-1])


def _paint_credit(canvas: PlotPainter, frame: Frame) -> None:
    """At the bottom right, or by another corner when that is taken."""
    scene, theme, area = frame.scene, canvas.theme, canvas.area
    has_count = not (theme.presenting or PanelName.WORKING in scene.visible_panels)
    credit = f"Edited from: {scene.credit}" if scene.credit and scene.is_edited else scene.credit
    text = "  ·  ".join(filter(None, (f"m = {grouped(len(scene.points))}" if has_count else "", credit)))
    if scene.points and text:
        text = theme.elided(text, TICK, area.width() - theme.px(6))
        at, *others = (
            area.bottomRight(),
            area.topLeft(),
            area.topRight(),
            area.bottomRight() - QPointF(0, theme.px(20)),
        )
        canvas.label(
            at, text, canvas.colours.quiet, gap=0, or_at=others, bearable=2 * POINT_WEIGHT, size=TICK
        )
