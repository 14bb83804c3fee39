"""The cost as one parameter varies."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPen

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number, to_resolution
from thetalab.geometry.thinning import joined
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.cost_curve import Slice
from thetalab.regression.measures import Measure
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import Status
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.items import Curve
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BOLD_LINE, DOTTED, LINE, Shape

_MOST_HOPS = 40
_NAMES = ("θ₀", "θ₁")


class CurvePanel(Plot):
    name = PanelName.CURVE
    menu_items = (
        "curve",
        "tangent",
        "minimum",
        "curve-of-theta0",
        "",
        "squared",
        "absolute",
        "signed",
        "",
        "trace",
        "reveal",
        "forget-tries",
    )
    drags_at_once = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._curve, self._first_curve = Curve(self.marks), Curve(self.marks)
        self.foreground = [self._curve, self._first_curve]
        self._places: list[Floats] = []  # along the curves, for labels to keep clear of

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        theme, shown, self._places = self.theme, frame.scene.has(Option.CURVE) and not self.absence(), []
        self._draw_cut(
            self._curve, frame.cost_curve if shown else None, theme.pen(theme.colours.error, BOLD_LINE)
        )
        self._draw_cut(self._first_curve, self._first_cut() if shown else None, theme.pen(theme.colours.rule))

    def _draw_cut(self, curve: Curve, cut: Slice | None, pen: QPen) -> None:
        if cut:
            self._places.append(
                self.mapping.places(cut.curve(self.mapping.view.left, self.mapping.view.right))
            )
        curve.draw(joined(self._places[-1]) if cut else None, pen)

    def _is_lost(self) -> bool:
        frame = self.frame
        return frame.live.status is Status.DIVERGED and not self.mapping.view.holds(
            frame.theta[frame.cost_curve.varied], frame.score
        )

    def _first_cut(self) -> Slice | None:
        """A diverged run takes its curve away, which would leave the panel empty: so show that of step 0."""
        frame = self.frame
        if frame.problem.through_origin or not self._is_lost():
            return None
        return replace(frame.cost_curve, held=frame.trace.start[1 - frame.cost_curve.varied])

    def title(self) -> str:
        return (
            "Cost curve"
            if self.frame.measure is Measure.SQUARED
            else f"{self.frame.measure.capitalize()} error"
        )

    def description(self) -> str:
        frame = self.frame
        hidden = "" if frame.scene.has(Option.CURVE) else " The curve is hidden."
        shown = (
            f"{self.axis_names()[1]}. At {frame.theta_text}, {frame.measure.symbol} = {number(frame.score)}."
        )
        return self.absence() or shown + hidden

    def axis_names(self) -> tuple[str, str]:
        frame = self.frame
        varied = frame.in_scaled_notation(_NAMES[frame.cost_curve.varied])
        return varied, f"{frame.measure.symbol}({varied})"

    def paint_plot(self, canvas: PlotPainter) -> None:
        frame, scene, colours = self.frame, self.frame.scene, canvas.colours
        cut = frame.cost_curve
        t = frame.theta[cut.varied]
        here, squared = canvas.at(t, frame.score), frame.measure is Measure.SQUARED
        slope = frame.gradient[cut.varied]
        has_tangent = (
            squared and scene.has(Option.TANGENT) and scene.has(Option.CURVE) and canvas.area.contains(here)
        )
        for places in self._places:
            canvas.spacing.keep_clear(places)
        start = None
        if scene.has(Option.CURVE) and (first := self._first_cut()):
            start = canvas.at(frame.trace.start[cut.varied], first.at(frame.trace.start[cut.varied]))
            canvas.marker(start, Shape.CIRCLE, colours.rule)
        if has_tangent:
            self._paint_tangent(canvas, here, slope)
        if squared and frame.problem.through_origin:
            # With θ0 free the path leaves this slice, so it is not drawn on it.
            for run in frame.runs:
                self._paint_hops(canvas, run)
            if scene.has(Option.NEXT_STEP):
                after = canvas.at(frame.move.after.theta1, cut.at(frame.move.after.theta1))
                canvas.segment(here, after, self.theme.pen(colours.path, LINE, DOTTED))
                canvas.marker(after, Shape.CIRCLE, colours.paper, 14, colours.path, 2.5)
        if frame.minima and scene.has(Option.CURVE) and cut.lowest is not None:
            canvas.landmark(canvas.at(cut.lowest, cut.at(cut.lowest)), Shape.STAR, colours.minimum, 22)
        in_view = canvas.landmark(here, Shape.CIRCLE, colours.hypothesis, 17)
        if not frame.problem.through_origin:
            canvas.note(
                frame.in_scaled_notation(f"{_NAMES[1 - cut.varied]} held at {number(cut.held)}"), side=0.55
            )
        self._paint_tries(canvas)
        if in_view:
            canvas.label(
                here, f"{frame.measure.symbol} = {number(frame.score)}", colours.error, bold=True, gap=10
            )
        if self._is_lost():
            canvas.note(frame.in_notation("θ has run off this plot"), colours.error, side=0.55)
        if start is not None:
            canvas.label(start, "at step 0", colours.quiet, optional=True)
        if has_tangent:
            canvas.note(f"slope {number(slope)}", colours.path, side=0.55)
        if not scene.has(Option.CURVE):
            canvas.note("Curve hidden: each try leaves a mark", side=0.55)

    def _paint_tangent(self, canvas: PlotPainter, here: QPointF, slope: float) -> None:
        across, up = self.mapping.per_pixel
        angle = math.atan2(-slope * across, up)
        reach = QPointF(math.cos(angle), math.sin(angle)) * min(self.theme.px(80), canvas.area.width() / 4)
        start, end = here - reach, here + reach
        canvas.segment(start, end, self.theme.pen(canvas.colours.path, LINE))
        canvas.spacing.keep_line_clear(start.x(), start.y(), end.x(), end.y())

    def _paint_hops(self, canvas: PlotPainter, run: RunState) -> None:
        style = self.theme.run_style(run.kept_index)
        later = np.geomspace(_MOST_HOPS, max(run.step, _MOST_HOPS), 60).astype(int)
        steps = np.unique(np.append(np.arange(_MOST_HOPS), later).clip(0, run.step))
        path = run.trace.path(run.step)[:, steps]
        places = canvas.places((path[1], run.trace.surface.cost(*path)))
        hops = joined(places[:, :_MOST_HOPS])
        canvas.trail(hops, style)
        canvas.steps(places, style, size=11)
        for step, (x0, y0, x1, y1) in enumerate(hops.T.tolist()[:8], 1):
            if np.hypot(x1 - x0, y1 - y0) > self.theme.px(26):
                canvas.arrow_head(
                    QPointF(x0 + 0.6 * (x1 - x0), y0 + 0.6 * (y1 - y0)),
                    np.arctan2(y1 - y0, x1 - x0),
                    style.colour,
                    13,
                )
                if len(self.frame.runs) == 1 and step < run.step:
                    canvas.label(QPointF(x1, y1), str(step), style.colour, bold=True, gap=5)
        if run.kept_index is not None:
            canvas.landmark(canvas.at(run.theta.theta1, run.cost), style.shape, style.colour, 14)

    def _paint_tries(self, canvas: PlotPainter) -> None:
        frame, cut = self.frame, self.frame.cost_curve
        for each in frame.scene.tries:
            theta = frame.problem.on_surface(each.line)
            if np.isclose(theta[1 - cut.varied], cut.held, rtol=1e-9, atol=0):
                at, colour = (
                    canvas.at(theta[cut.varied], cut.at(theta[cut.varied])),
                    self.theme.try_colour(each.number),
                )
                canvas.marker(at, Shape.CIRCLE, colour, 13)
                canvas.label(at, each.label, colour, bold=True, gap=5)

    def take_hold(self, at: QPointF) -> Drag | None:
        if not self.in_plot(at):
            return None
        varied = self.frame.cost_curve.varied
        return lambda scene, to: edits.set_parameter(scene, varied, self.mapping.picked(to)[0])

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        varied, stride = self.frame.cost_curve.varied, self.mapping.view.width / 100
        return (
            edits.set_parameter(
                scene, varied, to_resolution(self.frame.theta[varied] + across * stride, stride)
            )
            if across
            else scene
        )
