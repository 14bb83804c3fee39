"""The cost at each step."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats, Indices
from thetalab.base.number_text import grouped, number
from thetalab.geometry import pace
from thetalab.geometry.thinning import envelope, joined
from thetalab.geometry.view import View, ticks
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.model.view_fitting import plotted_cost
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import MOST_STEPS
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.axis import Ticks
from thetalab_gui.panels.base.items import Curve
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.base.run_markers import paint_kept_markers
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import DASHED, HAIR, LINE, Shape


class HistoryPanel(Plot):
    name = PanelName.HISTORY
    menu_items = ("log-cost", "even-steps", "minimum", "", "keep", "forget-runs")
    drags_at_once = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._floor = Curve(self.marks)
        self.backdrop = [self._floor]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        self._floor.draw(self._floor_line(), self.theme.pen(self.theme.colours.minimum, LINE, DASHED))

    @property
    def _least_cost(self) -> float | None:
        frame = self.frame
        return frame.bowl.least_cost if frame.bowl and frame.scene.has(Option.MINIMUM) else None

    def _floor_line(self) -> Floats | None:
        if self._least_cost is None:
            return None
        area, level = self.mapping.area, self._at(0, self._least_cost).y()
        return np.array([[area.left()], [level], [area.right()], [level]])

    @property
    def _spread(self) -> bool:
        return self.frame.scene.views.spread_steps

    @property
    def _logarithmic(self) -> bool:
        return self.frame.scene.has(Option.LOG_COST)

    def title(self) -> str:
        return "Cost at each step"

    def description(self) -> str:
        live = self.frame.live
        first, step = number(live.trace.first_cost), grouped(live.step)
        return (
            self.absence()
            or f"J began at {first}. At step {step}, {self.frame.theta_text}, J = {number(live.cost)}."
        )

    def axis_names(self) -> tuple[str, str]:
        return "step (log scale)" if self._spread else "step", "J (log scale)" if self._logarithmic else "J"

    def x_ticks(self, low: float, high: float, most: float) -> Ticks:
        low, high = (pace.step_at(max(edge, 0.0), self._spread) for edge in (low, high))
        if self._spread and high > 20 * max(low, 1):
            decades = math.log10(high)
            leading = (1, 2, 5) if most > 4 * decades else (1,)
            steps = [
                0,
                *(
                    n * 10**power
                    for power in range(0, int(decades) + 1, 1 if most > decades else 2)
                    for n in leading
                ),
            ]
        else:
            last = max(high, low * (1 + 1e-9) + 1)  # panned far out, adding 1 alone changes nothing
            steps = [int(value) for value, _ in ticks(low, last, most) if value.is_integer()]
        return [
            (float(pace.along_axis(float(step), self._spread)), number(step))
            for step in steps
            if low <= step <= high
        ]

    def y_ticks(self, low: float, high: float, most: float) -> Ticks:
        marks = ticks(low, high, most)
        if not self._logarithmic:
            return [mark for mark in marks if mark[0] >= 0]
        decades = [
            (power, number(10.0**power)) for power, _ in marks if power.is_integer() and abs(power) < 300
        ]
        if len(decades) > 1 or max(abs(low), abs(high)) > 90:
            return decades
        return [
            (math.log10(value), text)
            for value, text in ticks(10**low, max(10**high, 1.001 * 10**low), most * 0.6)
            if value > 0
        ]

    def _at(self, step: int, cost: float) -> QPointF:
        height = float(plotted_cost(cost, self._logarithmic))
        # On a logarithmic axis a cost of 0 is infinitely far down: let it rest on the bottom.
        height = max(height, self.mapping.view.bottom) if cost == 0 else height
        return self.mapping.at(float(pace.along_axis(float(step), self._spread)), height)

    def paint_plot(self, canvas: PlotPainter) -> None:
        frame, colours, least = self.frame, canvas.colours, self._least_cost
        if (floor := self._floor_line()) is not None:
            canvas.spacing.keep_line_clear(*floor[:, 0].tolist())
        step, view = float(pace.along_axis(float(frame.step), self._spread)), canvas.view
        canvas.segment(
            canvas.at(step, view.bottom), canvas.at(step, view.top), self.theme.pen(colours.rule, HAIR)
        )
        edges = _column_edges(canvas.view, int(canvas.area.width() / 5), self._spread)
        for run in frame.runs:
            self._paint_run(canvas, run, edges)
        here = self._at(frame.live.step, frame.live.cost)
        in_view = canvas.landmark(here, Shape.CIRCLE, colours.hypothesis, 16)
        paint_kept_markers(canvas, frame, lambda run: self._at(run.step, run.cost))
        if in_view and not frame.kept:
            canvas.label(here, f"J = {number(frame.live.cost)}", colours.error, bold=True, gap=9)
        if least is not None:
            # Most runs begin high and settle low, which leaves the top right clear.
            area = canvas.area
            top, bottom = area.top() + self.theme.px(34), area.bottom() - self.theme.px(34)
            at, *others = (
                QPointF(x, y) for y in (top, bottom) for x in (area.right(), area.center().x(), area.left())
            )
            canvas.label(at, f"lowest possible J: {number(least)}", colours.minimum, gap=4, or_at=others)

    def _paint_run(self, canvas: PlotPainter, run: RunState, edges: Indices) -> None:
        if not run.step:
            return
        style = self.theme.run_style(run.kept_index)
        steps, costs = envelope(run.trace.costs(run.step), edges)
        places = canvas.places((pace.along_axis(steps, self._spread), plotted_cost(costs, self._logarithmic)))
        canvas.trail(joined(places), style)
        canvas.spacing.keep_clear(places[:, :: 1 + places.shape[1] // 50])
        apart = (places[0, 1:] - places[0, :-1] > self.theme.px(7)) & (steps[1:] - steps[:-1] == 1)
        canvas.markers(places[:, :-1].compress(apart, axis=1), style.shape, style.colour, self.theme.dot_size)

    def take_hold(self, at: QPointF) -> Drag | None:
        if not self.in_plot(at):
            return None
        span = self.frame.span

        def scrub(scene: Scene, to: QPointF) -> Scene:
            step = pace.step_at(max(self.mapping.values(to)[0], 0.0), self._spread)
            return edits.go_to_step(scene, round(min(step, span)))

        return scrub

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        return edits.step_by(scene, across)


@lru_cache(maxsize=2)
def _column_edges(view: View, columns: int, spread: bool) -> Indices:
    """The steps at which each narrow column of the plot begins."""
    edges = np.linspace(view.left, view.right, max(columns, 2))
    edges = np.expm1(edges.clip(0, 50)) if spread else edges
    return np.unique(np.append(edges, edges[-1] + 1).clip(0, MOST_STEPS).astype(np.intp))
