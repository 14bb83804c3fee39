"""What goes on top of the data panel: the handles, the prediction, and all text."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF

from thetalab.base.number_text import MOST_DIGITS, grouped, in_full, number
from thetalab.explain.cost_working import given_digits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName
from thetalab.regression.bowl import errors
from thetalab.regression.groups import Groups
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.panels.data.errors import shows_errors
from thetalab_gui.panels.data.marks import MOST_SQUARES, POINT_WEIGHT, Painted, shows_squares
from thetalab_gui.style.theme import BODY, DASHED, LINE, TICK, Shape

_HANDLE_NAMES = (
    "Shift the line: drag up or down to change the intercept θ₀",
    "Turn the line: drag to change the slope θ₁",
)
_MOST_COUNTED = 20  # more repeated points than this have only their rings
_PREDICTION = "Prediction: the line’s height at this x. Drag to choose another x"


def paint_handles(canvas: PlotPainter, handles: Mapping[int, QPointF]) -> None:
    colours = canvas.colours
    for index, at in handles.items():
        canvas.marker(at, Shape.DIAMOND, colours.paper, 14, colours.hypothesis, 3, _HANDLE_NAMES[index])


def paint_in_corner(canvas: PlotPainter, text: str, colour: str) -> None:
    """A lasting note, by the first corner where it hides no point."""
    area, row = canvas.area, QPointF(0, canvas.theme.px(24))
    top = area.topLeft(), area.topRight()
    at, *others = *top, *(each + row for each in top), area.bottomLeft(), area.bottomRight() - row
    canvas.label(at, text, colour, bold=True, gap=3, or_at=others)


def paint_notes(canvas: PlotPainter, frame: Frame, in_density: bool) -> None:
    scene, colours = frame.scene, canvas.colours
    if not (scene.points or canvas.theme.exporting):
        canvas.notice("Click anywhere to add a point.")
    if frame.problem.scaled:
        paint_in_corner(canvas, frame.scaling_text, colours.path)
    if shows_squares(frame) and in_density:
        advice = "Too many points for squares: point at one to see its own"
        canvas.note("Too many points for squares" if canvas.theme.exporting else advice)
    elif shows_squares(frame) and len(scene.points) > MOST_SQUARES:
        canvas.note(f"The {MOST_SQUARES} largest squares")
    if scene.has(Option.BEST_LINE) and scene.points and not frame.best_line:
        canvas.note("No single best line", colours.minimum)


def paint_labels(canvas: PlotPainter, frame: Frame, painted: Painted, handles: Mapping[int, QPointF]) -> None:
    if frame.scene.has(Option.LINE):
        _paint_prediction(canvas, frame)
    off_plot = 0
    if painted.arrows:
        off_plot = painted.arrows.label(frame.measure)
    elif frame.scene.points and shows_errors(frame) and _line_leaves_plot(canvas, frame):
        off_plot = len(frame.scene.points)
    _paint_credit(canvas, frame)
    if painted.groups and len(painted.groups.x) < len(frame.scene.points):
        _label_repeats(canvas, painted.groups)
    for (at, *others), text, colour in painted.lines:
        if "=" in text:
            maths_label.label(canvas, at, text, colour, gap=3, or_at=others)
        else:
            canvas.label(at, text, colour, bold=True, gap=3, or_at=others)
    _label_handles(canvas, frame, handles, bool(painted.slope))
    if off_plot:  # after the names, since a note can move down and a name must stay by its handle
        text = "An error runs off the plot" if off_plot == 1 else "Errors run off the plot"
        canvas.note(text, canvas.colours.error)
    if painted.slope:  # late, since it comes and goes with the pointer and must move no other label
        painted.slope.label()


def point_text(frame: Frame, index: int, groups: Groups | None, digits: int = MOST_DIGITS) -> str:
    """A point's coordinates, how often it is repeated, and its error."""
    points = frame.scene.points
    x, y = points[index]
    count = int(groups.counts[(groups.x == x) & (groups.y == y)].sum()) if groups else 1
    text = "({}, {})".format(*map(in_full, (x, y), given_digits(points, digits), strict=True))
    error = f", error {number(errors(frame.line, x, y))}" if shows_errors(frame) else ""
    return f"{text} ×{grouped(count)}{error}" if count > 1 else text + error


def label_point(canvas: PlotPainter, frame: Frame, index: int, groups: Groups | None) -> None:
    """Beside it, or at the top or bottom of the plot if that would hide other points."""
    area, theme = canvas.area, canvas.theme
    for digits in (MOST_DIGITS, 6, 4):  # long decimals are rounded sooner than made too small to read
        text = point_text(frame, index, groups, digits)
        if theme.width_of(text, BODY) < area.width():
            break
    at = canvas.at(*frame.scene.points[index])
    edges = (QPointF(at.x(), level) for level in (area.top() + theme.px(40), area.bottom()))
    canvas.label(at, text, canvas.colours.text, gap=12, or_at=edges, bearable=2 * POINT_WEIGHT)


def _line_leaves_plot(canvas: PlotPainter, frame: Frame) -> bool:
    """Whether the line is above or below the plot at the least or the greatest x that shows."""
    view, (left, right, _, _) = canvas.view, frame.scene.points.extent
    ends = max(left, view.left), min(right, view.right)
    theta0, theta1 = frame.line
    return ends[0] <= ends[1] and not all(view.holds(x, theta0 + theta1 * x) for x in ends)


def _label_repeats(canvas: PlotPainter, groups: Groups) -> None:
    (repeated,) = (groups.counts > 1).nonzero()
    for index in repeated if len(repeated) <= _MOST_COUNTED else ():
        at, text = canvas.at(groups.x[index], groups.y[index]), f"×{int(groups.counts[index])}"
        canvas.label(at, text, canvas.colours.data, bold=True, gap=8)


def _label_handles(
    canvas: PlotPainter, frame: Frame, handles: Mapping[int, QPointF], with_slope: bool
) -> None:
    """A handle is named for what it does. Only at x = 0 is the line's height a parameter."""
    colour, theta0 = canvas.colours.hypothesis, frame.line.theta0
    if frame.problem.through_origin:
        if frame.scene.has(Option.LINE):
            at = canvas.at(0, 0)
            canvas.label(at, "pivot", canvas.colours.quiet, gap=11)
    elif canvas.view.holds(0.0, theta0) and (0 in handles or with_slope):
        if 0 not in handles:
            canvas.marker(canvas.at(0, theta0), Shape.CIRCLE, colour, 11, name="Intercept: h(x) at x = 0")
        at, name = canvas.at(0, theta0), frame.in_notation("intercept θ₀")
        is_roomy = canvas.area.width() > canvas.theme.px(360) and maths_label.has_room(canvas, at, name)
        maths_label.label(canvas, at, name if is_roomy else frame.in_notation("θ₀"), colour)
    elif 0 in handles:
        maths_label.label(canvas, handles[0], "shift", colour)
    if 1 in handles:
        maths_label.label(canvas, handles[1], "turn", colour)


def _paint_prediction(canvas: PlotPainter, frame: Frame) -> None:
    if frame.prediction is None:
        return
    x, y = frame.prediction
    at, foot = canvas.at(x, y), canvas.at(x, canvas.view.bottom)
    pen = canvas.theme.pen(canvas.colours.hypothesis, LINE, DASHED)
    canvas.segment(foot, at, pen, _PREDICTION)
    canvas.segment(at, canvas.at(canvas.view.left, y), pen)
    canvas.marker(
        foot - QPointF(0, canvas.theme.px(6)), Shape.TRIANGLE, canvas.colours.hypothesis, 18, name=_PREDICTION
    )
    value, _, caveat = frame.prediction_text().partition(" (")
    if not canvas.landmark(at, Shape.SQUARE, canvas.colours.hypothesis, 14, _PREDICTION):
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
