"""J(θ0, θ1) seen from above."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thetalab.base.arrays import Floats, Indices
from thetalab.base.number_text import counted, number, to_resolution
from thetalab.geometry import contours
from thetalab.geometry.paths import steps_to_draw
from thetalab.geometry.thinning import joined
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.notation import pair
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.bowl import Theta
from thetalab.runs.run import Update
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import Status
from thetalab_gui.drawing.mark_names import Name
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.items import Curve, Image, Layer
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.base.run_markers import paint_kept_markers
from thetalab_gui.panels.base.run_paths import paint_path
from thetalab_gui.panels.surface.colour_map import shades_of
from thetalab_gui.panels.surface.notes import paint_surface_notes
from thetalab_gui.panels.surface.ring_labels import (
    RingLabel,
    paint_colour_key,
    paint_ring_labels,
    ring_labels,
    with_gaps,
)
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, BOLD_LINE, DASHED, DOTTED, HAIR, LINE, Shape

_STEEPEST = "Steepest descent: J falls fastest this way"
_NEXT = "Next step: where θ will go"


def _ring_name(rings: contours.RoundRings, segment: int) -> str:
    cost = rings.texts[rings.owners[segment]]
    return f"Contour{f' at J = {cost}' if cost else ''}: every θ on this ring has the same cost"


class ContourPanel(Plot):
    """The contour plot: rings of equal cost, with θ, the minimum and each run's path on them."""

    name = PanelName.CONTOUR
    menu_items = (
        "zoom-to-path",
        "",
        "fog",
        "contours",
        "minimum",
        "equal-axes",
        "compass",
        "field",
        "",
        "hold-cost",
        "walk-ring",
        "",
        "hunt",
        "reveal",
        "forget-tries",
    )
    drags_at_once = True

    def __init__(self, store: Store) -> None:
        self._ring_lines = np.empty((4, 0))
        self._labels: list[RingLabel] = []
        self._named_rings: tuple[Floats, Name] = np.empty((4, 0)), ""
        self._found: contours.RoundRings | None = None
        self._labelled_for: tuple[object, object] = None, None  # the surface, and what lay on it
        super().__init__(store)
        self._wash = Image()
        self.plot_item.addItem(self._wash)
        self._rings = Layer(self.marks, self._paint_rings)
        self._field, self._lock = Curve(self.marks), Curve(self.marks)
        self.backdrop = [self._wash, self._rings, self._field, self._lock]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if self.absence():
            return
        mapping, theme, surface = self.mapping, self.theme, frame.problem.surface
        key = mapping, theme, self._shows_surface and (surface, frame.scene.has(Option.FIELD))
        if not self.bitmaps.is_unchanged("surface", key):
            self._draw_surface()
        self._label_rings(key)
        lock = (
            mapping.places(np.array([[0, mapping.view.bottom, 0, mapping.view.top]]).T)
            if frame.problem.through_origin
            else None
        )
        self._lock.draw(
            lock, theme.pen(theme.colours.quiet, LINE, DASHED), "θ₀ is locked at 0: θ stays on this line"
        )

    def _draw_surface(self) -> None:
        theme, surface, view, shown = (
            self.theme,
            self.frame.problem.surface,
            self.mapping.view,
            self._shows_surface,
        )
        self.plot_item.showGrid(x=not shown, y=not shown)
        self._wash.setVisible(shown)
        self._rings.setVisible(shown)
        field = self._found = None
        if shown:
            self._wash.draw(shades_of(surface, view), theme.ramp, view)
            self._found = found = contours.round_rings(surface, view)
            self._named_rings = self.mapping.places(found.segments), partial(_ring_name, found)
            field = self._field_arrows() if self.frame.scene.has(Option.FIELD) else None
        self._field.draw(
            field, theme.pen(theme.colours.quiet, 1.5), "Downhill: the way that a step from here would go"
        )

    def _label_rings(self, surface_key: object) -> None:
        """The labels step aside from the paths and θ's ring only at rest, so that a drag pays nothing."""
        frame, store, mapping, surface = self.frame, self.store, self.mapping, self.frame.problem.surface
        key = surface_key, None if store.gestures else (frame.theta, frame.runs)
        is_same = self._labelled_for[0] == surface_key if store.gestures else self._labelled_for == key
        is_zoomed, self._labelled_for = self._labelled_for[0] != surface_key, key
        if store.is_repeating_edit:
            self.rest_timer.start()
        if self._found is None or is_same or (store.is_repeating_edit and not is_zoomed):
            return
        lines, pixels = [], self._named_rings[0]
        if not (store.gestures or store.is_repeating_edit):
            lines = [joined(self._path_of(run)[1]) for run in frame.runs if run.step]
            lines.append(mapping.places(contours.ring_through(surface, mapping.view, frame.theta)))
        self._labels = ring_labels(self._found, pixels, mapping, self.theme, lines)
        self._ring_lines = with_gaps(pixels, self._found.owners, self._labels)
        self._rings.version = surface, mapping.view, self._labels

    def draw_at_rest(self) -> None:
        self._labelled_for = self._labelled_for[0], None
        if self.isVisible():
            self.draw(self.store.frame)

    def _path_of(self, run: RunState) -> tuple[Indices, Floats]:
        """The steps to draw, and their pixels."""
        steps = steps_to_draw(run, self.mapping.view)
        return steps, self.mapping.places(run.trace.path(run.step).take(steps, axis=1))

    def _paint_rings(self, painter: QPainter) -> None:
        theme = self.theme
        pen = theme.pen(theme.colours.ring, theme.ring_width)
        PlotPainter(painter, self.mapping, theme).segments(self._ring_lines, pen)
        paint_ring_labels(painter, self._labels, theme)

    def prepare(self) -> bool:
        """The colour key is outside the plot, and comes and goes with the surface."""
        return super().prepare() | (not self.bitmaps.is_unchanged("has key", self._shows_surface))

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        if self.repaints_all and self._shows_surface and not self.absence():
            row, theme = self.name_boxes()[0], self.theme
            room = QRectF(row)
            room.setLeft(self.body.left() + theme.px(5))
            room.setRight(row.center().x() - theme.width_of(self.axis_names()[0], BODY) / 2 - theme.px(16))
            room.setWidth(min(room.width(), theme.px(140)))
            if room.isValid():
                self.bitmaps.paint(
                    "colour key", None, painter, room, partial(paint_colour_key, room=room, theme=theme)
                )

    def title(self) -> str:
        return "Contours"

    def description(self) -> str:
        frame = self.frame
        parts = [f"Contours of J. At {frame.theta_text}, J = {number(frame.live.cost)}."]
        parts += ["Fog hides all but the ground nearby."] if frame.scene.has(Option.FOG) else []
        parts += [f"A minimum is at {pair(low)}." for low in frame.minima]
        parts += [f"The path has {counted(frame.live.step, 'step')}."] if frame.live.step else []
        return self.absence() or " ".join(parts)

    def axis_names(self) -> tuple[str, str]:
        names = ("θ₀", "θ₁") if self.frame.scene.hilly else ("intercept θ₀", "slope θ₁")
        return self.frame.in_scaled_notation(names[0]), self.frame.in_scaled_notation(names[1])

    def has_equal_axes(self) -> bool:
        """The steepest direction is square to the contour only on equal axes, so the compass needs them."""
        return self.frame.scene.has(Option.EQUAL_AXES) or self.frame.scene.has(Option.COMPASS)

    @property
    def _shows_surface(self) -> bool:
        return self.frame.scene.has(Option.CONTOURS)

    def paint_ground(self, canvas: PlotPainter) -> None:
        if not self._shows_surface:
            return
        frame, theme = self.frame, self.theme
        canvas.names.background = self._cost_under_pointer
        canvas.names.lines(*self._named_rings)
        for label in self._labels:
            canvas.spacing.take(label.box)
        canvas.segments(
            canvas.places(contours.ring_through(frame.problem.surface, canvas.view, frame.theta)),
            theme.pen(canvas.colours.error, theme.ring_width + 1),
            name=lambda _: (
                f"Current contour: every θ on this ring has the same cost, J = {number(frame.live.cost)}"
            ),
        )

    def paint_plot(self, canvas: PlotPainter) -> None:
        frame, colours = self.frame, canvas.colours
        here = canvas.at(*frame.theta)
        paint_surface_notes(canvas, frame)
        # A run that blows up crosses everything, so it goes underneath.
        for run in sorted(frame.runs, key=lambda run: run.status is not Status.DIVERGED):
            if run.step:
                paint_path(canvas, frame, run, *self._path_of(run))
        for ghost in () if frame.scene.hilly else frame.scene.ghosts:
            at = canvas.at(*frame.problem.on_surface(ghost))
            if canvas.area.contains(at):
                canvas.marker(at, Shape.CIRCLE, colours.paper, 10, colours.hypothesis, name="An earlier line")
        lowest = "A minimum: the lowest cost nearby" if frame.scene.hilly else "Minimum: the lowest cost"
        for low in frame.minima:
            canvas.landmark(canvas.at(*low), Shape.STAR, colours.minimum, 26, lowest)
        if canvas.area.contains(here):
            if frame.scene.has(Option.COMPASS):
                self._paint_compass(canvas, here)
            if frame.scene.has(Option.NEXT_STEP):
                self._paint_next_step(canvas, here)
        canvas.landmark(here, Shape.CIRCLE, colours.hypothesis, 16, self._current_name)
        paint_kept_markers(canvas, frame, lambda run: canvas.at(*run.theta))
        self._paint_tries(canvas)
        self._paint_sequential_step(canvas)
        for rank, low in enumerate(frame.minima if frame.scene.hilly else ()):
            name = "local minimum" if rank else "global minimum"
            canvas.label(canvas.at(*low), name, colours.minimum, bold=True, gap=14)

    def _current_name(self, _: int) -> str:
        if self.frame.live.status is Status.CONVERGED and self.frame.minima:
            return "Current θ: it has reached the minimum, marked by the star"
        return "Current θ: drag it to try another line" if self.frame.bowl else "Current θ: drag it elsewhere"

    def _cost_under_pointer(self, _: int) -> str:
        if self.pointer is None:
            return ""
        return f"J = {number(self.frame.problem.surface.cost(*self.mapping.picked(self.pointer)))}"

    def _on_screen(self, direction0: float, direction1: float) -> QPointF:
        """A direction of θ as a unit direction on screen."""
        across, up = self.mapping.per_pixel
        angle = math.atan2(-direction1 / up, direction0 / across)
        return QPointF(math.cos(angle), math.sin(angle))

    def _field_arrows(self) -> Floats:
        """The segments of a grid of small arrows that point downhill."""
        gap, view, area, (across, up) = (
            self.theme.px(46),
            self.mapping.view,
            self.mapping.area,
            self.mapping.per_pixel,
        )
        columns, rows = (np.arange(gap / 2, side, gap) for side in (area.width(), area.height()))
        theta0, theta1 = (
            each.ravel() for each in np.meshgrid(view.left + columns * across, view.top - rows * up)
        )
        slope0, slope1 = self.frame.problem.surface.gradient(theta0, theta1)
        angles = np.arctan2(slope1 / up, -slope0 / across)
        shaft, *barbs = (
            np.array([np.cos(angles + turn), np.sin(angles + turn)]) * self.theme.px(length)
            for turn, length in ((0.0, 22), (-0.5, 8), (0.5, 8))
        )
        tips = self.mapping.places((theta0, theta1)) + shaft / 2
        return np.hstack([np.concatenate([tips, tips - stroke]) for stroke in (shaft, *barbs)])

    def _paint_compass(self, canvas: PlotPainter, here: QPointF) -> None:
        """Equal steps in every direction: a filled mark where J falls, a hollow one where it rises."""
        colours, gradient = canvas.colours, self.frame.gradient
        if not any(gradient):
            canvas.note("Level in every direction")
            return
        directions, slopes = contours.compass(gradient)
        length = min(self.theme.px(88), canvas.area.height() / 4) * min(self.mapping.per_pixel)
        tips = canvas.places(np.array(self.frame.theta)[:, None] + length * directions)
        spokes = np.concatenate([np.tile([[here.x()], [here.y()]], len(slopes)), tips])
        canvas.segments(
            spokes, self.theme.pen(colours.quiet, HAIR), name="A direction: one way to step from θ"
        )
        for (x, y), share in zip(tips.T.tolist(), (slopes / slopes[0]).tolist(), strict=True):
            size = round(4 + 11 * abs(share))
            if share > 0.01:
                canvas.marker(
                    QPointF(x, y), Shape.WEDGE, colours.path, size, name="Downhill: J falls this way"
                )
            else:
                canvas.marker(
                    QPointF(x, y),
                    Shape.TRIANGLE if share < -0.01 else Shape.CIRCLE,
                    colours.paper,
                    size,
                    colours.text,
                    name="Uphill: J rises this way" if share < -0.01 else "Level: J stays the same this way",
                )
        steepest = QPointF(*tips[:, 0])
        if self.frame.scene.has(Option.EQUAL_AXES):  # on other axes the angle does not look right
            down = (steepest - here) * 0.3
            level, pen = QPointF(down.y(), -down.x()), self.theme.pen(colours.path, LINE)
            for side in down, level:
                canvas.segment(here + side, here + down + level, pen, "A right angle with the ring")
        canvas.arrow(here, here + (steepest - here) * 0.88, colours.path, BOLD_LINE, _STEEPEST)
        canvas.note("▼ J falls   △ J rises")
        canvas.label(steepest, "steepest", colours.path, bold=True)

    def _paint_next_step(self, canvas: PlotPainter, here: QPointF) -> None:
        move, colour = self.frame.move, canvas.colours.path
        if not any(move.derivatives):
            return
        after = canvas.at(*move.after)
        canvas.segment(here, after, self.theme.pen(colour, LINE, DOTTED), _NEXT)
        if not self.frame.scene.has(Option.COMPASS):
            canvas.arrow(
                here,
                here + self._on_screen(-move.derivatives[0], -move.derivatives[1]) * self.theme.px(38),
                colour,
                BOLD_LINE,
                "Downhill: the opposite way to the gradient",
            )
        for run in self.frame.kept:
            if run.trace.run != self.frame.fixed_run:
                style, ghost = self.theme.run_style(run.kept_index), canvas.at(*run.trace.theta(run.step + 1))
                canvas.segment(
                    canvas.at(*run.theta), ghost, self.theme.pen(style.colour, LINE, DOTTED), _NEXT
                )
                canvas.marker(ghost, style.shape, canvas.colours.paper, 14, style.colour, 2.5, _NEXT)
        canvas.marker(after, Shape.CIRCLE, canvas.colours.paper, 14, colour, 2.5, _NEXT)
        canvas.label(after, "next", colour, bold=True)

    def _paint_sequential_step(self, canvas: PlotPainter) -> None:
        """After one sequential step: the two moves that made it, and where each run has landed."""
        frame, runs = self.frame, [run for run in self.frame.runs if run.step == 1]
        in_turn = next((run for run in runs if run.trace.run.update is Update.SEQUENTIAL), None)
        if in_turn is None or frame.problem.through_origin:
            return
        before, after = in_turn.trace.start, in_turn.theta
        start, corner, end = canvas.at(*before), canvas.at(after.theta0, before.theta1), canvas.at(*after)
        colour = self.theme.run_style(in_turn.kept_index).colour
        for a, b, text in ((start, corner, "θ₀ first"), (corner, end, "then θ₁")):
            canvas.segment(a, b, self.theme.pen(colour, LINE, DOTTED), "One half of a sequential step")
            canvas.spacing.keep_line_clear(a.x(), a.y(), b.x(), b.y())
            if (b - a).manhattanLength() > self.theme.px(70):
                canvas.label((a + b) / 2, frame.in_scaled_notation(text), colour, bold=True, gap=4)
        for run in runs:
            colour = self.theme.run_style(run.kept_index).colour
            text = f"{run.trace.run.update} {pair(run.theta)}"
            canvas.label(canvas.at(*run.theta), text, colour, bold=True, optional=True)

    def _paint_tries(self, canvas: PlotPainter) -> None:
        """A hunt ends in a crowd of marks, so only the best and the latest few are given their cost."""
        problem, tries = self.frame.problem, self.frame.scene.tries
        thetas = {each: problem.on_surface(each.line) for each in tries}
        costs = {each: problem.surface.cost(*theta) for each, theta in thetas.items()}
        for each, theta in thetas.items():
            name = f"Try {each.label}: J = {number(costs[each])}"
            canvas.marker(canvas.at(*theta), Shape.CIRCLE, self.theme.try_colour(each.number), 13, name=name)
        scored = (
            {*tries[-3:], *sorted(tries, key=costs.__getitem__)[:1]} if not self._shows_surface else set()
        )
        for each in reversed(tries):
            text = f"{each.label}: {number(costs[each])}" if each in scored else each.label
            at, colour = canvas.at(*thetas[each]), self.theme.try_colour(each.number)
            canvas.label(at, text, colour, bold=True, gap=5, optional=each is not tries[-1])

    def take_hold(self, at: QPointF) -> Drag | None:
        if not self.in_plot(at):
            return None
        bowl, anchor = self.frame.bowl, self.frame.theta

        def move(scene: Scene, to: QPointF) -> Scene:
            theta = Theta(*self.mapping.picked(to))
            if scene.has(Option.HOLD_COST) and bowl and bowl.minimum and not bowl.locked:
                theta = contours.nearest_on_ring(bowl, anchor, theta, self.mapping.view)
            return edits.set_theta(scene, theta)

        return move

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        view, theta = self.mapping.view, self.frame.theta
        index, stride = (0, across * view.width / 100) if across else (1, up * view.height / 100)
        return edits.set_parameter(scene, index, to_resolution(theta[index] + stride, abs(stride) / 10))
