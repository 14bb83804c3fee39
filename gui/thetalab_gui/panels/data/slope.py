"""The line's slope as a rise over a run, and the pivot that it turns about."""

from PySide6.QtCore import QPointF

from thetalab.base.number_text import round_below
from thetalab.explain.rise_over_run import quotient
from thetalab.model.frame import Frame
from thetalab.regression.bowl import hypothesis
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.panels.base.triangle import Triangle
from thetalab_gui.style.theme import Shape


def paint_pivot(canvas: PlotPainter, at: QPointF, name: str) -> None:
    """A pin on a stand, as under a see-saw."""
    colours = canvas.colours
    canvas.marker(at + QPointF(0, canvas.theme.px(13)), Shape.TRIANGLE, colours.quiet, 19, name=name)
    canvas.marker(at, Shape.CIRCLE, colours.paper, 10, colours.text, 2.5, name)


class Slope:
    """A triangle on the part of the line that shows. Its run is a round number, and starts at one."""

    def __init__(self, canvas: PlotPainter, frame: Frame, span: tuple[float, float]) -> None:
        self._canvas, self._frame = canvas, frame
        low, high = span
        self._run = run = round_below((high - low) / 2.5)
        x = round((low + 0.55 * (high - low)) / run - 0.5) * run
        self._triangle = Triangle(*(canvas.at(each, hypothesis(frame.line, each)) for each in (x, x + run)))

    def paint(self) -> None:
        names = "Run: a step along x", "Rise: how far the line climbs over that run"
        self._triangle.paint(self._canvas, self._canvas.colours.hypothesis, *names)

    def label(self) -> None:
        canvas, frame, colour = self._canvas, self._frame, self._canvas.colours.hypothesis
        rise, run, ratio = quotient(frame.line.theta1, self._run, frame.line_digits[1])
        maths_label.equation(canvas, (frame.in_notation("slope θ₁"), ("rise", "run"), ratio), colour)
        self._triangle.label(canvas, colour, f"run {run}", f"rise {rise}")
