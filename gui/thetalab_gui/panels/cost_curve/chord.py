"""The chord that a nudge makes on the cost curve, with a magnified view when it is too short to see."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number
from thetalab.explain.rise_over_run import chord_digits, chord_quotient
from thetalab.geometry.thinning import joined
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.chord import Chord
from thetalab_gui.drawing.label_placement import inside
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.drawing.plot_painter import PlotPainter, ViewTransform
from thetalab_gui.panels.base import maths_label
from thetalab_gui.panels.base.triangle import Triangle
from thetalab_gui.panels.cost_curve.tangent import NOTE_SIDE, TANGENT_NAME, paint_line_through
from thetalab_gui.style.theme import BOLD_LINE, DASHED, HAIR, LINE, Shape, tint

_SHORT = 60  # pixels; a shorter chord is magnified
_LENS_SHARES = np.linspace(-2.5, 3.5, 25)  # of the run, along which the magnified curve is drawn


def handle_of(chord: Chord, mapping: ViewTransform) -> QPointF:
    """The nudged end of the chord, or the nearest place in the plot."""
    end, area = _triangle(chord, mapping).end, mapping.area.adjusted(8, 8, -8, -8)
    return QPointF(*inside((area.left(), area.top(), area.right(), area.bottom()), end.x(), end.y(), 0, 0))


def describe(chord: Chord, frame: Frame) -> str:
    rise, run, ratio = chord_quotient(chord)
    name = "θ₁" if chord.cut.varied else "θ₀"
    return frame.in_scaled_notation(
        f"A nudge of {run} to {name} changes J by {rise}, so the chord’s rise over its run is {ratio}."
    )


class ChordPicture:
    """The chord of the cost curve, with its rise and run."""

    def __init__(self, canvas: PlotPainter, frame: Frame, chord: Chord) -> None:
        self._canvas, self._chord, self._colour = canvas, chord, canvas.colours.series[0]
        self._delta = frame.in_scaled_notation("Δθ₁" if chord.cut.varied else "Δθ₀")
        self._has_tangent = frame.scene.has(Option.TANGENT)
        self._triangle = _triangle(chord, canvas.mapping)
        across, up = canvas.mapping.per_pixel
        self._side = QPointF(chord.run / across, -chord.rise / up)
        self._length = math.hypot(self._side.x(), self._side.y())

    def paint(self) -> None:
        canvas, chord, start = self._canvas, self._chord, self._triangle.start
        reach = 0.4 * canvas.area.height()
        self._paint_triangle(canvas, self._triangle)
        if self._has_tangent:
            paint_line_through(
                canvas, start, chord.derivative, reach, canvas.colours.path, True, TANGENT_NAME
            )
        reach = min(max(reach, 1.2 * self._length), 2 * canvas.area.width())
        name = "Chord: it joins two points of the curve, and nears the tangent as the nudge shrinks"
        paint_line_through(canvas, start, chord.rise / chord.run, reach, self._colour, False, name)

    def label(self) -> QRectF:
        """The handle and the text, over the other marks. Returns the box of the fraction."""
        canvas, chord, end = self._canvas, self._chord, self._triangle.end
        name = "The nudged θ: drag it to change the nudge"
        if not canvas.area.contains(end):
            canvas.edge_arrow(end, self._colour, name)
        elif self._length > canvas.theme.px(12):  # any nearer, it would hide θ
            canvas.marker(end, Shape.DIAMOND, canvas.colours.paper, 14, self._colour, 3, name)
        rise, run, ratio = chord_quotient(chord)
        terms = ("ΔJ", self._delta), (rise, run), ratio
        last = box = maths_label.equation(canvas, terms, self._colour, NOTE_SIDE)
        canvas.names.boxes(_corners(box), "Rise over run: click to type the nudge")
        if self._has_tangent:
            derivative = number(chord.derivative, chord_digits(chord))
            last = maths_label.equation(canvas, ("derivative", derivative), canvas.colours.path, NOTE_SIDE)
        if self._length >= canvas.theme.px(_SHORT):
            self._triangle.label(canvas, self._colour, self._delta, "ΔJ")
        elif lens := self._lens_box(last.bottom()):
            self._paint_lens(lens)
        return box

    def _paint_triangle(self, painter: PixelPainter, triangle: Triangle) -> None:
        triangle.paint(painter, self._colour, "Run: the nudge to θ", "Rise: the change in J")

    def _lens_box(self, top: float) -> QRectF | None:
        """Under the notes and clear of θ, if there is room."""
        area, theme, here = self._canvas.area, self._canvas.theme, self._triangle.start
        height = min(0.37 * area.height(), area.bottom() - top - theme.px(50))
        if height < theme.px(90):
            return None
        width, margin = min(1.15 * height, 0.42 * area.width()), theme.px(20)
        for side in (NOTE_SIDE, 0.98, 0.02):
            box = QRectF(area.left() + side * (area.width() - width), top + theme.px(8), width, height)
            if not box.adjusted(-margin, -margin, margin, margin).contains(here):
                return QRectF(box.toRect())
        return None

    def _paint_lens(self, box: QRectF) -> None:
        """Both axes are magnified alike, so every line keeps the angle that it has in the plot."""
        canvas, chord, theme, colours = self._canvas, self._chord, self._canvas.theme, self._canvas.colours
        here, radius = self._triangle.start + self._side / 2, self._length / 2 + theme.px(16)
        nearest = QPointF(*inside((box.left(), box.top(), box.right(), box.bottom()), *here.toTuple(), 0, 0))
        apart = math.dist(here.toTuple(), nearest.toTuple())
        pen, painter = theme.pen(colours.rule, HAIR), canvas.painter
        if apart > radius:
            canvas.segment(here + (nearest - here) * (radius / apart), nearest, pen)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(here, radius, radius)
        painter.setBrush(tint(colours.paper))
        painter.drawRect(box)
        canvas.spacing.take((box.left(), box.top(), box.right(), box.bottom()), lettered=True)
        canvas.names.boxes(_corners(box), "Close-up: the chord, magnified")

        zoom = 0.5 / max(abs(self._side.x()) / box.width(), abs(self._side.y()) / box.height())
        start, end = box.center() - self._side * (zoom / 2), box.center() + self._side * (zoom / 2)
        (across, up), runs = canvas.mapping.per_pixel, chord.run * _LENS_SHARES
        curve = np.array([start.x() + zoom * runs / across, start.y() - zoom * chord.rise_over(runs) / up])
        painter.save()
        painter.setClipRect(box.adjusted(1, 1, -1, -1), Qt.ClipOperation.IntersectClip)
        lens, triangle = PixelPainter(painter, box, theme), Triangle(start, end)
        self._paint_triangle(lens, triangle)
        lens.segments(joined(curve), theme.pen(colours.error, BOLD_LINE + 2))
        lens.segment(start - (end - start), end + (end - start), theme.pen(self._colour, LINE))
        if self._has_tangent:
            along = QPointF(self._side.x(), -chord.derivative * chord.run / up) * zoom
            lens.segment(start - along, start + along * 2, theme.pen(colours.path, 2, DASHED))
        lens.marker(end, Shape.DIAMOND, colours.paper, 14, self._colour, 3)
        lens.marker(start, Shape.CIRCLE, colours.hypothesis, 17)
        triangle.label(lens, self._colour, self._delta, "ΔJ")
        painter.restore()


def _corners(box: QRectF) -> Floats:
    return np.array([[box.left()], [box.top()], [box.right()], [box.bottom()]])


def _triangle(chord: Chord, mapping: ViewTransform) -> Triangle:
    cost = chord.cut.at(chord.start)
    return Triangle(mapping.at(chord.start, cost), mapping.at(chord.start + chord.run, cost + chord.rise))
