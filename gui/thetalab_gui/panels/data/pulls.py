"""The gradient on the data: each point pulls the line towards itself, and far points turn it more.

An arrow is as long as its error and as wide as its x, so its area is error·x: its share of ∂J/∂θ1.
"""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from thetalab.base.digits import as_shown, digits_to_check
from thetalab.base.number_text import bracketed, number
from thetalab.geometry.lanes import lanes
from thetalab.geometry.thinning import joined
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import errors, hypothesis
from thetalab.regression.groups import Groups
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.style.theme import BOLD_LINE, DASHED, NO_PEN, tint

_NAME = "Pull: as long as the error and as wide as x, so its area is how hard it turns the line"
_BAND_NAME = "Pull of the points at about this x: as long as their mean error, and wider for more or farther"
_THINNEST, _WIDEST = 2, 20  # pixels


def shows_pulls(frame: Frame) -> bool:
    return frame.scene.has(Option.PULLS) and frame.scene.has(Option.LINE) and bool(frame.bowl)


def pivot_of(frame: Frame) -> tuple[float, float]:
    """Where the line stays put when only θ1 changes: at x = 0, or at x′ = 0 while scaling is on."""
    x = frame.problem.scaling.shift
    return x, hypothesis(frame.line, x)


def describe(frame: Frame) -> str:
    turns = frame.gradient[1]
    if not turns:
        return "Each point pulls on the line, and the pulls that would turn it cancel."
    if turns < 0:
        return "Each point pulls on the line, and together they turn it anticlockwise."
    return "Each point pulls on the line, and together they turn it clockwise."


def paint_pulls(canvas: PlotPainter, frame: Frame, groups: Groups, banded: bool, lit: list[int]) -> None:
    """The pull of a point that is lit stands out, and the others fade."""
    theme, colour, shift = canvas.theme, canvas.colours.path, frame.problem.scaling.shift
    x, y, counts = groups
    across, starts, _, ends = canvas.uprights(x, frame.line.theta0 + frame.line.theta1 * x, y).tolist()
    levers = np.abs(x - shift) * counts
    widest = min(theme.px(_WIDEST), canvas.area.width() / (1.8 * max(len(x), 14)))
    widths = np.maximum(levers * (widest / (levers.max() or 1.0)), _THINNEST).tolist()
    found = lanes(across, [end - start for start, end in zip(starts, ends, strict=True)], theme.px(4))
    chosen = [frame.scene.points[index] for index in lit[:1]]
    shafts = []
    for index, (at, start, end) in enumerate(zip(across, starts, ends, strict=True)):
        lane, width = found[index], widths[index]
        middle, is_lit = at + lane * (width + theme.px(7)), (x[index], y[index]) in chosen
        opacity = 1.0 if is_lit else 0.25 if chosen else 0.62
        if lane:
            canvas.segment(QPointF(at, end), QPointF(middle, end), theme.pen(colour, 1.5, opacity=opacity))
        _paint_arrow(canvas, middle, start, end, width, opacity, banded)
        shafts.append((middle, start, middle, end))
        canvas.spacing.keep_line_clear(*shafts[-1])
    canvas.names.lines(np.array(shafts).T, _BAND_NAME if banded else _NAME)
    for point in chosen:
        end_at, pivot = canvas.at(*point), canvas.at(*pivot_of(frame))
        if banded:
            start = canvas.at(point[0], hypothesis(frame.line, point[0])).y()
            _paint_arrow(canvas, end_at.x(), start, end_at.y(), theme.px(6), 1.0, True)
        canvas.segment(QPointF(pivot.x(), end_at.y()), end_at, theme.pen(colour, 2, DASHED))


def paint_total(canvas: PlotPainter, frame: Frame) -> None:
    """What all the pulls add up to, drawn at the pivot: a turn, and unless θ0 is locked a shift."""
    theme, colour, pivot = canvas.theme, canvas.colours.path, canvas.at(*pivot_of(frame))
    (shifts, turns), (across, up) = frame.gradient, canvas.mapping.per_pixel
    if not canvas.area.contains(pivot):
        return
    if shifts and not frame.problem.through_origin:
        way = QPointF(0, math.copysign(theme.scale, shifts))
        name = "All the pulls shift the line this way: against the mean error"
        canvas.arrow(pivot + way * 12, pivot + way * 48, colour, BOLD_LINE, name)
        canvas.spacing.keep_clear(np.array([(pivot + way * n).toTuple() for n in (20, 32, 44)]).T, 8)
    if turns:
        angles = math.atan2(-frame.line.theta1 * across, up) + np.linspace(0, math.copysign(0.8, turns), 8)
        arc = np.array([np.cos(angles), np.sin(angles)]) * theme.px(46) + [[pivot.x()], [pivot.y()]]
        name = "All the pulls turn the line this way: against the mean of error·x"
        canvas.segments(joined(arc[:, :-1]), theme.pen(colour, BOLD_LINE), name=name)
        (x0, y0), (x1, y1) = arc.T[[-3, -1]].tolist()
        canvas.arrow_head(
            QPointF(1.5 * x1 - x0 / 2, 1.5 * y1 - y0 / 2), math.atan2(y1 - y0, x1 - x0), colour, 16
        )
        canvas.spacing.keep_clear(arc, 8)


def label_pulls(canvas: PlotPainter, frame: Frame, lit: list[int]) -> None:
    """The key to the arrows, or the product for the point that is lit."""
    name = "x′" if frame.problem.scaled else "x"
    text = f"Each pull: length = error, width = {name}"
    if lit:
        x, y = frame.scene.points[lit[0]]
        error, lever = errors(frame.line, x, y), frame.problem.scaling.feature(x)
        digits = digits_to_check(error * lever, lambda n: as_shown(error, n) * as_shown(lever, n))
        text = f"error·{name} = {number(error, digits)}·{bracketed(lever, digits)} = {number(error * lever)}"
    maths_label.note(canvas, text, canvas.colours.path)


def _paint_arrow(
    canvas: PlotPainter, x: float, start: float, end: float, width: float, opacity: float, backed: bool
) -> None:
    """A block arrow. One that is `backed` with paper shows up against dense points."""
    length, way, theme = abs(end - start), math.copysign(1, end - start), canvas.theme
    if length < 2:
        return
    tip = end - way * (0 if backed else min(theme.px(5), length / 4))  # short of the point's marker
    neck, half = tip - way * min(0.5 * width + theme.px(7), 0.6 * length), width / 2
    side = [(half, start), (half, neck), (half + theme.px(4), neck)]
    corners = [*side, (0, tip), *((-a, b) for a, b in reversed(side))]
    outline, painter = QPolygonF([QPointF(x + a, b) for a, b in corners]), canvas.painter
    painter.setPen(NO_PEN)
    if backed:
        painter.setBrush(tint(canvas.colours.paper))
        painter.drawPolygon(outline)
    painter.setBrush(tint(canvas.colours.path, opacity))
    painter.drawPolygon(outline)
