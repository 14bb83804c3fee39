"""Painting a run's path over any picture of J(θ0, θ1)."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats, Indices
from thetalab.base.number_text import grouped, number
from thetalab.geometry.paths import path_marks
from thetalab.model.frame import Frame
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import Status
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.style.theme import HAIR, Shape

_SPECK, _HEAD = 4, 11


def step_name(frame: Frame, run: RunState, step: int) -> str:
    """What pointing at one step of a run says."""
    cost = number(run.trace.surface.cost(*run.trace.theta(step)))
    if run.kept_index is not None:
        return f"Step {grouped(step)} of a kept run: {frame.name_of(run)}, J = {cost}"
    return f"Step {grouped(step)}: J = {cost}" if step else f"Start: J = {cost} before the first step"


def paint_path(painter: PixelPainter, frame: Frame, run: RunState, steps: Indices, places: Floats) -> None:
    """`steps` come from `paths.steps_to_draw`, and `places` has their pixels in two rows."""
    theme, style = painter.theme, painter.theme.run_style(run.kept_index)
    marks = path_marks(steps, places, run.trace.noisy, theme.scale, bows=len(frame.runs) < 3)
    if len(steps) < 2:
        return

    def line_name(_: int) -> str:
        if run.kept_index is None:
            return "Path: the steps that gradient descent has taken"
        return f"Path of a kept run: {frame.name_of(run)}"

    # Many runs from one start lie on top of each other, so only the live one shows its steps.
    if len(frame.runs) > 3 and not frame.names_starts and run.trace.run != frame.fixed_run:
        painter.segments(np.hstack([marks.bold, marks.thin]), theme.pen(style.colour, HAIR), name=line_name)
        return
    if marks.crowded.any():
        painter.segments(
            marks.thin,
            theme.pen(style.colour, HAIR),
            name="Crowded steps: only some are joined, so that they can be told apart",
        )
        painter.specks(marks.places.compress(marks.crowded, axis=1), style.colour, _SPECK)
    painter.trail(marks.bold, style, theme.path_width)
    painter.names.lines(marks.bold, line_name)
    painter.segments(
        marks.arcs,
        theme.pen(style.colour, 0.75 * theme.path_width),
        name="A step back the way it came: it is straight, but drawn curved so that it can be seen",
    )
    painter.spacing.keep_clear(marks.places[:, :: 1 + len(marks.steps) // 30], 2)
    painter.heads(marks.heads, style.colour, _HEAD)
    painter.markers(marks.places.compress(marks.dotted, axis=1), style.shape, style.colour, theme.dot_size)
    painter.names.markers(
        marks.places.compress(named := marks.dotted | marks.crowded, axis=1),
        0,
        lambda index: step_name(frame, run, int(marks.steps[named][index])),
    )
    if not steps[0] and (run is frame.runs[-1] or run.trace.start != frame.runs[-1].trace.start):
        start = QPointF(*places[:, 0].tolist())
        painter.marker(
            start, Shape.CIRCLE, theme.colours.paper, 10, style.colour, 2, lambda _: step_name(frame, run, 0)
        )
    if run.status is Status.DIVERGED and not painter.area.contains(*places[:, -1].tolist()):
        hops = np.concatenate([marks.bold[:, -1:], marks.arcs], axis=1)
        paint_way_out(painter, hops, style.colour, labelled=not frame.kept)


def paint_way_out(painter: PixelPainter, segments: Floats, colour: str, labelled: bool) -> None:
    """A large arrowhead where the last of the segments to leave the picture does so."""
    left, top, right, bottom = painter.spacing.area
    x, y = segments[::2], segments[1::2]
    starts, ends = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    leaving = segments.compress(starts & ~ends, axis=1).T.tolist()
    if not leaving:
        return
    x0, y0, x1, y1 = leaving[-1]
    across, down = x1 - x0 or 1e-9, y1 - y0 or 1e-9
    share = min(
        ((right - 1 if across > 0 else left + 1) - x0) / across,
        ((bottom - 1 if down > 0 else top + 1) - y0) / down,
    )
    tip, angle = QPointF(x0 + share * across, y0 + share * down), math.atan2(down, across)
    painter.arrow_head(tip, angle, colour, 20)
    neck = tip - QPointF(math.cos(angle), math.sin(angle)) * painter.theme.px(12)
    painter.names.markers(neck, painter.theme.px(9), "Diverging: the run leaves here, and J keeps growing")
    if labelled:
        painter.label(neck, "diverges", colour, bold=True, gap=10)
