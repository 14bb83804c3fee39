"""What goes on top of the data panel: the handles, the prediction, and every label."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF

from thetalab.cost import errors
from thetalab.frame import Frame
from thetalab.numbers import in_full, number
from thetalab.scene import Option, Panel
from thetalab_gui.panels.canvas import Canvas
from thetalab_gui.panels.data_marks import POINT_WEIGHT, Name, shows_errors
from thetalab_gui.panels.lettering import RIGHT
from thetalab_gui.theme import DASHED, LINE, TICK, Shape


def paint(
    canvas: Canvas, frame: Frame, names: list[Name], handles: Mapping[int, QPointF], pointed: int | None
) -> None:
    colours = canvas.colours
    for at in handles.values():
        canvas.marker(at, Shape.DIAMOND, colours.paper, 14, colours.hypothesis, 3)
    if frame.scene.has(Option.LINE):
        _paint_prediction(canvas, frame)
    for at, text, colour in names:
        canvas.label(at, text, colour, bold=True, gap=3)
    for index, at in handles.items():
        # Away from x = 0 the handle’s height is not θ0, so it must not be called that.
        name = "θ₁" if index else "θ₀" if canvas.view.holds(0.0, frame.line.theta0) else "↕ changes θ₀"
        canvas.label(at, frame.say(name), colours.hypothesis, bold=True)
    _paint_credit(canvas, frame)
    if pointed is not None:  # last, so that pointing moves no other label
        _label_point(canvas, frame, *frame.scene.points[pointed])


def _label_point(canvas: Canvas, frame: Frame, x: float, y: float) -> None:
    """Beside it, or at the top or bottom of the plot if that would hide other points."""
    error = f", error {number(errors(frame.line, x, y))}" if shows_errors(frame) else ""
    at, area = canvas.at(x, y), canvas.area
    edges = (QPointF(at.x(), level) for level in (area.top() + canvas.theme.px(40), area.bottom()))
    text = f"({in_full(x)}, {in_full(y)}){error}"
    canvas.label(at, text, canvas.colours.text, gap=12, or_at=edges, bearable=2 * POINT_WEIGHT)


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
