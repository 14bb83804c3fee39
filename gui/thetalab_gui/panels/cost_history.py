"""The cost at each step."""

import math
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats, Indices, distinct
from thetalab.base.number_text import grouped, number
from thetalab.geometry import pace
from thetalab.geometry.thinning import envelope, joined
from thetalab.geometry.view import View, ticks
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.model.view_fitting import plotted_cost
from thetalab.refusal import InputError
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import MOST_STEPS, Status
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.axis import Ticks
from thetalab_gui.panels.base.items import Curve
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.base.run_markers import paint_kept_markers
from thetalab_gui.panels.base.run_paths import paint_way_out, step_name
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import DASHED, HAIR, LINE, Shape

_BAND_NAME = "Range of J: the lowest and highest of the steps that crowd together here"


class HistoryPanel(Plot):
    """The plot of the cost at each step."""

    name = PanelName.HISTORY
    menu_items = ("log-cost", "even-steps", "minimum", "", "keep", "forget-runs")
    drags_at_once = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._floor = Curve(self.marks)
        self.backdrop = [self._floor]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        pen = self.theme.pen(self.theme.colours.minimum, LINE, DASHED)
        self._floor.draw(self._floor_line(), pen, "Lowest possible cost: no line has a smaller J")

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
        return (
            "step (log scale)" if self._spread else "step",
            "J (log scale)" if self._logarithmic else "cost J",
        )

    def axis_value(self, axis: int, place: float) -> float:
        if axis:
            return float(10.0 ** min(max(place, -300), 300)) if self._logarithmic else place
        return round(pace.step_at(max(place, 0.0), self._spread))

    def axis_place(self, axis: int, value: float) -> float:
        if not axis and value < 0:
            raise InputError("Steps are counted from 0.")
        if axis and self._logarithmic and value <= 0:
            raise InputError("On a logarithmic axis, J must be above 0.")
        return float(plotted_cost(value, self._logarithmic) if axis else pace.along_axis(value, self._spread))

    @property
    def _labels_cost(self) -> bool:
        """Whether J is written here, which it is only where no readout gives it."""
        scene = self.frame.scene
        alone = self.theme.exporting and scene.enlarged is not None
        return alone or not (scene.has(Option.LINE) and Control.COST in scene.controls)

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
            canvas.at(step, view.bottom),
            canvas.at(step, view.top),
            self.theme.pen(colours.rule, HAIR),
            "Current step: drag to go to another",
        )
        edges = _column_edges(canvas.view, int(canvas.area.width() / 5), self._spread)
        for run in frame.runs:
            self._paint_run(canvas, run, edges)
        here = self._at(frame.live.step, frame.live.cost)
        in_view = canvas.landmark(
            here,
            Shape.CIRCLE,
            colours.hypothesis,
            16,
            lambda _: f"Now: J = {number(frame.live.cost)} at step {grouped(frame.live.step)}",
        )
        paint_kept_markers(canvas, frame, lambda run: self._at(run.step, run.cost))
        if in_view and self._labels_cost and not frame.kept:
            canvas.label(here, f"J = {number(frame.live.cost)}", colours.error, bold=True, gap=9)
        if least is not None:
            # Beside its line where there is room; or else at the top, which most runs leave clear.
            area = canvas.area
            level = min(max(self._at(0, least).y(), area.top() + 1), area.bottom() - 1)
            at, *others = (
                QPointF(area.left() + share * area.width(), y)
                for y in (level, area.top() + self.theme.px(34))
                for share in (0.7, 0.25)
            )
            canvas.label(at, f"lowest possible J: {number(least)}", colours.minimum, gap=8, or_at=others)

    def _paint_run(self, canvas: PlotPainter, run: RunState, edges: Indices) -> None:
        if not run.step:
            return
        style = self.theme.run_style(run.kept_index)
        frame, (steps, costs, band) = self.frame, envelope(run.trace.costs(run.step), edges)
        across = pace.along_axis(steps, self._spread)
        places = canvas.places((across, plotted_cost(costs, self._logarithmic)))
        if band is not None:
            lower, upper = (canvas.places((across, plotted_cost(each, self._logarithmic))) for each in band)
            canvas.band(lower, upper, style.colour)
            canvas.names.lines(np.concatenate([lower, upper]), _BAND_NAME)
        segments = joined(places)
        canvas.trail(segments, style, self.theme.path_width)
        canvas.names.lines(segments, partial(self._line_name, run, band is not None))
        canvas.spacing.keep_clear(places[:, :: 1 + places.shape[1] // 50])
        apart = (places[0, 1:] - places[0, :-1] > self.theme.px(10)) & (steps[1:] - steps[:-1] == 1)
        canvas.markers(
            places[:, :-1].compress(apart, axis=1),
            style.shape,
            style.colour,
            self.theme.dot_size,
            name=lambda index: step_name(frame, run, int(steps[:-1][apart][index])),
        )
        if run.status is Status.DIVERGED and places[1, -1] < canvas.area.top():
            paint_way_out(canvas, segments, style.colour, labelled=not frame.kept)

    def _line_name(self, run: RunState, averaged: bool, _: int) -> str:
        if run.kept_index is not None:
            return f"Cost of a kept run: {self.frame.name_of(run)}"
        return "Cost: J, averaged where steps crowd together" if averaged else "Cost: J after each step"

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
    return distinct(np.append(edges, edges[-1] + 1).clip(0, MOST_STEPS).astype(np.intp))
