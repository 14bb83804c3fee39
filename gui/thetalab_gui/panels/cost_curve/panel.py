"""The panel that plots the cost as one parameter varies."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPen

from thetalab.base.arrays import Floats
from thetalab.base.number_text import in_full, number, to_resolution
from thetalab.geometry.thinning import joined
from thetalab.geometry.view import View
from thetalab.model import edits, nudging
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.regression.cost_curve import Slice
from thetalab.regression.measures import Measure
from thetalab.runs.trace import Status
from thetalab_gui.controls.field import edit_in_place, editing
from thetalab_gui.controls.key_routing import ARROWS, ENTER
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base import maths_label
from thetalab_gui.panels.base.items import Curve
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.cost_curve import chord, hops
from thetalab_gui.panels.cost_curve.tangent import NOTE_SIDE, Tangent
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BOLD_LINE, DASHED, DOTTED, LINE, Shape

_NAMES = ("θ₀", "θ₁")
_REACH = 15  # pixels within which a press takes hold of the chord's end


class CurvePanel(Plot):
    """The cost curve, with θ on it and its tangent, chord, tries and steps."""

    name = PanelName.CURVE
    menu_items = (
        "curve",
        "tangent",
        "minimum",
        "curve-of-theta0",
        "",
        "nudge",
        "smaller-nudge",
        "larger-nudge",
        "",
        "squared",
        "absolute",
        "signed",
        "",
        "trace",
        "reveal",
        "forget-tries",
    )
    keys = frozenset({*ARROWS, *ENTER})
    drags_at_once = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._curve, self._first_curve, self._doubled = (Curve(self.marks) for _ in range(3))
        self.foreground = [self._curve, self._first_curve, self._doubled]
        self._places: dict[Curve, Floats] = {}  # along the curves, for labels to keep clear of
        self.nudge_box = QRectF()  # of the chord's fraction, as last painted

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        theme, colours, self._places = self.theme, self.theme.colours, {}
        cut = frame.cost_curve if frame.scene.has(Option.CURVE) and not self.absence() else None
        name = "Cost curve: the cost of every line, as one parameter varies"
        self._draw_cut(self._curve, cut, theme.pen(colours.error, BOLD_LINE), name)
        name = "The cost curve at step 0"
        self._draw_cut(self._first_curve, cut and self._first_cut(), theme.pen(colours.rule), name)
        name = "Mean squared error: twice J, and lowest at the same θ"
        pen = theme.pen(colours.quiet)
        self._draw_cut(self._doubled, cut if self._shows_double() else None, pen, name, times=2)

    def _draw_cut(self, curve: Curve, cut: Slice | None, pen: QPen, name: str, times: int = 1) -> None:
        if cut:
            t, cost = cut.curve(self.mapping.view.left, self.mapping.view.right)
            self._places[curve] = self.mapping.places((t, times * cost))
        curve.draw(joined(self._places[curve]) if cut else None, pen, name)

    def shown_view(self, aspect: float) -> View:
        return hops.with_first_hops(super().shown_view(aspect), self.frame)

    def _shows_double(self) -> bool:
        frame = self.frame
        return bool(frame.scene.has(Option.OTHER_SCORES) and frame.bowl and frame.measure is Measure.SQUARED)

    def _has_tangent(self) -> bool:
        scene = self.frame.scene
        return self.frame.measure is Measure.SQUARED and scene.has(Option.TANGENT) and scene.has(Option.CURVE)

    def _score_is_in_readout(self) -> bool:
        frame, scene = self.frame, self.frame.scene
        if self.theme.exporting and scene.enlarged:  # a panel that is exported alone has no readout
            return False
        has_cost = scene.has(Option.LINE) and Control.COST in scene.controls
        return has_cost and frame.headline_score[0] == frame.measure.symbol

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
        if sentence := self.absence():
            return sentence
        parts = [
            f"{self.axis_names()[1]}. At {frame.theta_text}, {frame.measure.symbol} = {number(frame.score)}."
        ]
        if not frame.scene.has(Option.CURVE):
            parts.append("The curve is hidden.")
        if self._has_tangent():
            parts.append(f"The derivative is {number(frame.gradient[frame.cost_curve.varied])}.")
        if nudged := nudging.chord_of(frame):
            parts.append(chord.describe(nudged, frame))
        if self._doubled in self._places:
            parts.append("The mean squared error, 2J, is drawn too, and is lowest at the same place.")
        return " ".join(parts)

    def axis_names(self) -> tuple[str, str]:
        frame = self.frame
        varied = frame.in_scaled_notation(_NAMES[frame.cost_curve.varied])
        return varied, f"{frame.measure.symbol}({varied})"

    def paint_plot(self, canvas: PlotPainter) -> None:
        frame, scene, colours, cut = self.frame, self.frame.scene, canvas.colours, self.frame.cost_curve
        here = canvas.at(frame.theta[cut.varied], frame.score)
        in_view, nudged = canvas.area.contains(here), nudging.chord_of(frame)
        for places in self._places.values():
            canvas.spacing.keep_clear(places)
        tool: chord.ChordPicture | Tangent | None = None
        if in_view and nudged:
            tool = chord.ChordPicture(canvas, frame, nudged)
        elif in_view and self._has_tangent():
            tool = Tangent(canvas, frame, here)
        if tool:
            tool.paint()
        numbers = self._paint_steps(canvas, here)
        self._paint_lowest(canvas)
        canvas.landmark(here, Shape.CIRCLE, colours.hypothesis, 17, "The current θ: drag it along the curve")
        if not frame.problem.through_origin:
            held = frame.in_scaled_notation(f"{_NAMES[1 - cut.varied]} held at {number(cut.held)}")
            maths_label.note(canvas, held, side=NOTE_SIDE)
        self.nudge_box = (tool and tool.label()) or QRectF()
        self._paint_tries(canvas)
        is_spelled = scene.spells_out_tries and any(each.line == frame.line for each in scene.tries)
        if not (is_spelled or self._score_is_in_readout()):
            maths_label.label(
                canvas, here, f"{frame.measure.symbol} = {number(frame.score)}", colours.error, 10
            )
        if self._is_lost():
            canvas.note(frame.in_notation("θ has run off this plot"), colours.error, side=NOTE_SIDE)
        for at, text, colour in numbers:
            canvas.label(at, text, colour, bold=True, gap=7, optional=True)
        self._label_other_curves(canvas)
        if not scene.has(Option.CURVE):
            canvas.note("Curve hidden: each try leaves a mark", side=NOTE_SIDE)

    def _paint_steps(self, canvas: PlotPainter, here: QPointF) -> list[hops.Number]:
        """With θ0 free the path leaves this slice, so it is not drawn on it."""
        frame, colours = self.frame, canvas.colours
        if frame.measure is not Measure.SQUARED or not frame.problem.through_origin:
            return []
        numbers = [hops.paint_hops(canvas, frame, run) for run in frame.runs]
        if frame.scene.has(Option.NEXT_STEP):
            after = canvas.at(frame.move.after.theta1, frame.cost_curve.at(frame.move.after.theta1))
            canvas.segment(here, after, self.theme.pen(colours.path, LINE, DOTTED))
            canvas.marker(after, Shape.CIRCLE, colours.paper, 14, colours.path, 2.5, "θ after the next step")
        return numbers[0] if len(numbers) == 1 else []

    def _paint_lowest(self, canvas: PlotPainter) -> None:
        """The star is kept for the minimum of J. A slice that misses it has a lowest point of its own."""
        frame, cut, colours = self.frame, self.frame.cost_curve, canvas.colours
        if not (frame.minima and frame.scene.has(Option.CURVE)) or cut.lowest is None:
            return
        cost = cut.at(cut.lowest)
        at = canvas.at(cut.lowest, cost)
        if self._shows_double():
            top, foot = (canvas.at(cut.lowest, each) for each in (canvas.view.top, canvas.view.bottom))
            name = "One minimiser: halving the cost does not move its lowest point"
            canvas.segment(top, foot, self.theme.pen(colours.minimum, 2, DASHED), name)
            canvas.marker(canvas.at(cut.lowest, 2 * cost), Shape.CIRCLE, colours.quiet, 11, name=name)
        if cut.holds_minimum:
            canvas.landmark(at, Shape.STAR, colours.minimum, 30, "Minimum: the lowest cost")
        else:
            name = "Lowest point of this curve: it is not the minimum of J"
            under = at + QPointF(0, self.theme.px(9))
            canvas.marker(under, Shape.TRIANGLE, colours.paper, 11, colours.quiet, 2, name)

    def _label_other_curves(self, canvas: PlotPainter) -> None:
        frame, colours = self.frame, canvas.colours
        if frame.scene.has(Option.CURVE) and (first := self._first_cut()):
            t = frame.trace.start[first.varied]
            start = canvas.at(t, first.at(t))
            canvas.marker(start, Shape.CIRCLE, colours.rule, name="Where the run started")
            canvas.label(start, "at step 0", colours.quiet, optional=True)
        if self._doubled in self._places:
            for curve, text, colour in (
                (self._curve, "J", colours.error),
                (self._doubled, "2J", colours.quiet),
            ):
                spots = (QPointF(x, y) for x, y in self._places[curve].T[::-3].tolist())
                shown = [each for each in spots if canvas.area.adjusted(0, 30, -20, 0).contains(each)]
                if shown:
                    maths_label.label(canvas, shown[0], text, colour, 6, shown[1:4])

    def _paint_tries(self, canvas: PlotPainter) -> None:
        frame, cut = self.frame, self.frame.cost_curve
        for each in frame.scene.tries:
            theta = frame.problem.on_surface(each.line)
            if np.isclose(theta[1 - cut.varied], cut.held, rtol=1e-9, atol=0):
                t, colour = theta[cut.varied], self.theme.try_colour(each.number)
                at = canvas.at(t, cost := cut.at(t))
                canvas.marker(at, Shape.CIRCLE, colour, 13, name=f"Try {each.label}: the cost of that line")
                if frame.scene.spells_out_tries:
                    text = f"{each.label}: {frame.measure.symbol}({number(t)}) = {number(cost)}"
                    maths_label.label(canvas, at, text, colour)
                else:
                    canvas.label(at, each.label, colour, bold=True, gap=5)

    def _is_on_chord_end(self, at: QPointF) -> bool:
        nudged = nudging.chord_of(self.frame)
        if not nudged or self.nudge_box.isEmpty():
            return False
        return (chord.handle_of(nudged, self.mapping) - at).manhattanLength() <= self.theme.px(_REACH)

    def take_hold(self, at: QPointF) -> Drag | None:
        if not self.in_plot(at):
            return None
        mapping, varied = self.mapping, self.frame.cost_curve.varied
        if not self._is_on_chord_end(at):
            if self.nudge_box.contains(at):
                return None
            return lambda scene, to: edits.set_parameter(scene, varied, self.mapping.picked(to)[0])
        start, held = self.frame.theta[varied], self.frame.scene.nudge

        def drag_nudge(scene: Scene, to: QPointF) -> Scene:
            run = to_resolution(mapping.picked(to)[0] - start, 1.5 * mapping.per_pixel[0])
            return replace(scene, nudge=held if to == at else run or scene.nudge)

        return drag_nudge

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        if self._is_on_chord_end(at):
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.IBeamCursor if self.nudge_box.contains(at) else super().cursor_at(at)

    def click(self, at: QPointF) -> None:
        if self.nudge_box.contains(at):
            self._type_nudge()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._type_nudge()
        else:
            super().keyPressEvent(event)

    def _type_nudge(self) -> None:
        if (size := self.frame.scene.nudge) is not None and not self.nudge_box.isEmpty():
            box = QRectF(0, 0, self.theme.px(110), self.theme.px(28))
            box.moveCenter(QPointF(self.nudge_box.center().x(), self.nudge_box.bottom() - box.height() / 2))
            edit_in_place(self, box.toRect(), "Nudge", in_full(size), editing(self.store, nudging.type_nudge))

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        varied, stride = self.frame.cost_curve.varied, self.mapping.view.width / 100
        return (
            edits.set_parameter(
                scene, varied, to_resolution(self.frame.theta[varied] + across * stride, stride)
            )
            if across
            else nudging.step_nudge(scene, larger=up > 0)
        )
