"""The tangent to the cost curve, its rise and run, and the way that descent goes."""

import math

from PySide6.QtCore import QPointF

from thetalab.base.number_text import number, round_below
from thetalab.explain.rise_over_run import quotient
from thetalab.model.frame import Frame
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.panels.base.triangle import Triangle
from thetalab_gui.style.theme import BOLD_LINE, DASHED, DOTTED, HAIR, LINE

NOTE_SIDE = 0.55  # notes go between the arms of the parabola
TANGENT_NAME = "Tangent: its rise over its run is the derivative of J"
_ROOMY = 260  # pixels of height that leave room for the rise and the run


def paint_line_through(
    canvas: PlotPainter, at: QPointF, ratio: float, reach: float, colour: str, dashed: bool, name: str
) -> None:
    """A line with that rise over run, `reach` pixels each way."""
    across, up = canvas.mapping.per_pixel
    angle = math.atan2(-ratio * across, up)
    half = QPointF(math.cos(angle), math.sin(angle)) * reach
    start, end = at - half, at + half
    pen = canvas.theme.pen(colour, 2, DASHED) if dashed else canvas.theme.pen(colour, LINE)
    canvas.segment(start, end, pen, name)
    canvas.spacing.keep_line_clear(start.x(), start.y(), end.x(), end.y())


class Tangent:
    """Once a run has stepped, its hops show the way, so only the line and the derivative are drawn."""

    def __init__(self, canvas: PlotPainter, frame: Frame, here: QPointF) -> None:
        self._canvas, self._here = canvas, here
        self._derivative = frame.gradient[frame.cost_curve.varied]
        self._has_arrow = bool(self._derivative) and not frame.step
        self._is_roomy = canvas.area.height() > canvas.theme.px(_ROOMY)
        self._run, self._triangle = (
            self._fit_triangle() if self._has_arrow and self._is_roomy else (0.0, None)
        )

    def paint(self) -> None:
        canvas, colour = self._canvas, self._canvas.colours.path
        reach = 0.25 * canvas.area.height()
        if self._triangle:
            self._triangle.paint(canvas, colour, "Run: a change in θ", "Rise: how far the tangent climbs")
            side = self._triangle.end - self._triangle.start
            reach = max(reach, 1.15 * math.hypot(side.x(), side.y()))
        paint_line_through(canvas, self._here, self._derivative, reach, colour, False, TANGENT_NAME)
        if self._has_arrow:
            self._paint_arrow()

    def label(self) -> None:
        canvas, colour = self._canvas, self._canvas.colours.path
        if not self._triangle:
            maths_label.note(canvas, f"derivative = {number(self._derivative)}", colour, NOTE_SIDE)
            return
        rise, run, ratio = quotient(self._derivative, self._run)
        maths_label.equation(canvas, ("derivative", ("rise", "run"), ratio), colour, NOTE_SIDE)
        self._triangle.label(canvas, colour, f"run {run}", f"rise {rise}")
        tail, tip = self._arrow()
        maths_label.label_towards(canvas, tip, "descent", colour, 1 if tip.x() > tail.x() else -1, 0)

    def _fit_triangle(self) -> tuple[float, Triangle | None]:
        """A round run, and its triangle under the tangent: on the uphill side if there is room."""
        canvas, (across, up) = self._canvas, self._canvas.mapping.per_pixel
        run = round_below(min(0.24 * canvas.view.width, 0.42 * canvas.view.height / abs(self._derivative)))
        uphill = QPointF(math.copysign(run / across, self._derivative), -abs(self._derivative) * run / up)
        beside = canvas.theme.px(85)  # for the rise's label
        if canvas.area.adjusted(beside, 0, -beside, 0).contains(self._here + uphill):
            return run, Triangle(self._here, self._here + uphill)
        if canvas.area.contains(self._here - uphill):
            return run, Triangle(self._here - uphill, self._here)
        fits = canvas.area.contains(self._here + uphill)
        return run, Triangle(self._here, self._here + uphill) if fits else None

    def _arrow(self) -> tuple[QPointF, QPointF]:
        """Along the θ axis, since it is θ that descent moves."""
        area, theme = self._canvas.area, self._canvas.theme
        tail = QPointF(self._here.x(), area.bottom() - theme.px(12 if self._is_roomy else 8))
        return tail, tail - QPointF(math.copysign(max(area.width() / 9, theme.px(36)), self._derivative), 0)

    def _paint_arrow(self) -> None:
        canvas, (tail, tip) = self._canvas, self._arrow()
        canvas.segment(self._here, tail, canvas.theme.pen(canvas.colours.path, HAIR, DOTTED))
        name = "The way that descent goes: against the sign of the derivative"
        canvas.arrow(tail, tip, canvas.colours.path, BOLD_LINE, name)
