"""A run's steps on the cost curve, drawn as arcs that can be followed in a still picture."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats, distinct
from thetalab.geometry.view import View
from thetalab.model.frame import Frame
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import Status
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.run_paths import step_name
from thetalab_gui.style.theme import BOLD_LINE, LINE

_MOST_ARCS, _MOST_NUMBERED, _MOST_DIVERGING = 8, 5, 3
_EARLY_STEPS = 200  # each of these has a dot; later steps are sampled
_SHORTEST_ARC, _SHORTEST_ZIGZAG, _SHORTEST_ARROW = 16, 56, 32  # pixels
_ALONG = np.linspace(0, 1, 9)
_BULGE = 4 * _ALONG * (1 - _ALONG)

Number = tuple[QPointF, str, str]  # a step's place, its number and its colour


def with_first_hops(view: View, frame: Frame) -> View:
    """The view, grown to hold the first hops of a diverging run unless they would flatten the curve."""
    run = frame.live
    if view.by_hand or run.status is not Status.DIVERGED or not frame.problem.through_origin:
        return view
    grown = view
    for step in range(1, run.trace.reach(_MOST_DIVERGING) + 1):
        theta = run.trace.theta(step)
        top, margin = max(grown.top, 1.35 * run.trace.surface.cost(*theta)), 0.15 * view.width
        if top > 12 * view.top:
            break
        left, right = min(grown.left, theta.theta1 - margin), max(grown.right, theta.theta1 + margin)
        grown = replace(view, left=left, right=right, bottom=view.bottom * top / view.top, top=top)
    return grown


def paint_hops(canvas: PlotPainter, frame: Frame, run: RunState) -> list[Number]:
    """Returns the numbers of the steps that have arcs, for labelling once the other marks are down."""
    style, diverging = canvas.theme.run_style(run.kept_index), run.status is Status.DIVERGED
    later = np.geomspace(_EARLY_STEPS, max(run.step, _EARLY_STEPS), 60).astype(int)
    steps = distinct(np.append(np.arange(_EARLY_STEPS), later).clip(0, run.step))
    path = run.trace.path(run.step)[:, steps]
    places = canvas.places((path[1], run.trace.surface.cost(*path)))
    spots = [QPointF(x, y) for x, y in places.T[: _MOST_ARCS + 2].tolist()]
    last = min(len(spots) - 1, _MOST_DIVERGING if diverging else _MOST_ARCS)
    moves = np.sign(np.diff(run.trace.path(run.trace.reach(last + 1))[1]))
    turns = (moves[:-1] * moves[1:] < 0).tolist()  # whether each hop is followed by one back
    numbers, arcs, heads = [], [], []
    for step in range(1, last + 1):
        start, end = spots[step - 1], spots[step]
        if diverging and not canvas.area.contains(end):
            last = step - 1
            break
        repeats = step > 1 and any(
            (start - spots[each - 1]).manhattanLength() + (end - spots[each]).manhattanLength() < 12
            for each in range(1, step)
        )
        zigzags = any(turns[max(step - 2, 0) : step])
        shortest = canvas.theme.px(_SHORTEST_ZIGZAG if zigzags else _SHORTEST_ARC)
        if not repeats and (length := math.dist(start.toTuple(), end.toTuple())) > shortest:
            arc = _arc(start, end, canvas.theme.px(7 if zigzags else 30), zigzags and end.x() < start.x())
            arcs.append(np.vstack([arc[:, :-1], arc[:, 1:]]))
            numbers.append((end, str(step), style.colour))
            if length > canvas.theme.px(_SHORTEST_ARROW):
                heads.append(arcs[-1][:, 4])
    if arcs:
        name = "A step of descent: θ moves by α times the derivative"
        canvas.segments(np.hstack(arcs), canvas.theme.pen(style.colour, LINE, style.dashes), name=name)
        canvas.spacing.keep_clear(np.hstack(arcs)[:2])
        canvas.heads(np.array(heads).T, style.colour, 15)
    dots = places[:, : last + 1] if diverging else places
    canvas.steps(dots, style, size=11)
    canvas.names.markers(dots, canvas.theme.px(5), lambda index: step_name(frame, run, int(steps[index])))
    if diverging and last < run.step and canvas.area.contains(spots[last]):
        _paint_way_out(canvas, spots[last], spots[last + 1], style.colour)
    if run.kept_index is not None:
        at = canvas.at(run.theta.theta1, run.cost)
        canvas.landmark(at, style.shape, style.colour, 14, "A kept run: where it is now")
    return numbers[:_MOST_NUMBERED]


def _arc(start: QPointF, end: QPointF, highest: float, under: bool) -> Floats:
    """Places along a hop. It bows upwards, or `under` so that a hop back does not retrace the last."""
    dx, dy = (end - start).toTuple()
    bow = math.copysign(min(0.3, highest / math.hypot(dx, dy)), -dx if under else dx) * _BULGE
    return np.array([start.x() + dx * _ALONG + dy * bow, start.y() + dy * _ALONG - dx * bow])


def _paint_way_out(canvas: PlotPainter, start: QPointF, following: QPointF, colour: str) -> None:
    """An arrow to the edge: along the next hop if that leaves the plot, or else up on its side."""
    area = canvas.area.adjusted(3, 3, -3, -3)
    if area.contains(following):
        following = QPointF(following.x(), area.top())
    dx, dy = (following - start).toTuple()
    shares = [
        ((high if change > 0 else low) - at) / change
        for at, change, low, high in (
            (start.x(), dx, area.left(), area.right()),
            (start.y(), dy, area.top(), area.bottom()),
        )
        if change
    ]
    if shares:
        tip = start + QPointF(dx, dy) * min(shares)
        canvas.arrow(start, tip, colour, BOLD_LINE, "Diverging: each step lands higher than the last")
        canvas.spacing.keep_line_clear(start.x(), start.y(), tip.x(), tip.y())
        head = canvas.theme.px(18)
        canvas.spacing.take((tip.x() - head, tip.y() - head, tip.x() + head, tip.y() + head))
