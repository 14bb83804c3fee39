"""J(θ0, θ1) in three dimensions, painted without OpenGL."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from thetalab.base.arrays import Flags, Floats
from thetalab.base.number_text import number, round_below
from thetalab.geometry import contours
from thetalab.geometry.paths import steps_to_draw
from thetalab.geometry.surface_mesh import FLOOR_CORNERS, BowlMesh, SurfaceMesh, mesh_of
from thetalab.geometry.thinning import joined
from thetalab.model import cuts, edits, view_fitting
from thetalab.model.scene import Camera, Option, PanelName, Scene
from thetalab.regression.bowl import Theta
from thetalab.runs.trace import Status
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.base.panel import Drag, Panel
from thetalab_gui.panels.base.run_markers import paint_kept_markers
from thetalab_gui.panels.base.run_paths import paint_path
from thetalab_gui.panels.surface import bowl_cuts, bowl_marks
from thetalab_gui.panels.surface.bowl_axes import paint_axes
from thetalab_gui.panels.surface.notes import paint_surface_notes
from thetalab_gui.panels.surface.picking import theta_under
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import DOTTED, HAIR, LINE, TICK, Shape, tint

_DEGREES_PER_PIXEL = 0.45
_DEGREES_PER_KEY = 5
_GRIP = 14  # pixels from θ within which a drag moves it
_STRENGTHS = (1.0, 0.16, 0.45)  # of the whole bowl, behind no slice, one and two
_CLEARING = 0.2  # how far can be seen in fog, as a share of the box
_STAR_TIP = 0.1  # how far a star stands above the ground, likewise


def _in_sight(places: Floats, mesh: SurfaceMesh, projection: Projection) -> Flags:
    """Which places of the box have no hill in front of them."""
    over_floor = np.vstack([places[:2].clip(-0.5, 0.5), places[2]])
    return mesh.in_sight(over_floor, np.array([0.0, 0.0, 1.0]), projection.towards_eye)


@lru_cache(maxsize=8)
def _star_shows(x: float, y: float, height: float, mesh: SurfaceMesh, projection: Projection) -> bool:
    return bool(_in_sight(np.array([[x], [y], [height + _STAR_TIP]]), mesh, projection)[0])


class BowlPanel(Panel):
    """The cost surface. Dragging θ moves it, and dragging anywhere else turns the surface."""

    name = PanelName.BOWL
    menu_items = ("cut along 0", "cut along 1", "", "tilt", "contours", "minimum", "walk-ring")

    def __init__(self, store: Store) -> None:
        self._shape: object = None
        self._moving = False
        self._projection: tuple[object, Projection] | None = None
        super().__init__(store)

    def prepare(self) -> bool:
        """While a gesture or the wheel is reshaping or turning the surface, it is drawn coarsely."""
        views, store = self.frame.scene.views, self.store
        shape = self.frame.problem.surface, views.camera, views.contour
        self._moving = (bool(store.gestures) or store.is_repeating_edit) and (
            self._moving or shape != self._shape
        )
        self._shape, self.picture_area = shape, self.body
        if self._moving and store.is_repeating_edit:
            self.rest_timer.start()
        return False

    def title(self) -> str:
        return "Hills" if self.frame.scene.hilly else "Bowl"

    def description(self) -> str:
        frame, camera = self.frame, self.frame.scene.views.camera
        if frame.problem.blank:
            return "There is no cost until there is a point."
        seen = f"J as a surface, seen from {camera.tilt:.0f} degrees up."
        slices = (
            f" With {bowl_cuts.held_text(frame, n)}, {bowl_cuts.derivative_text(frame, n)}."
            for n in cuts.shown(frame.scene)
        )
        return f"{seen} At {frame.theta_text}, J = {number(frame.live.cost)}." + "".join(slices)

    @property
    def mesh(self) -> SurfaceMesh:
        view = view_fitting.view_of(self.frame.scene, PanelName.CONTOUR)
        return mesh_of(self.frame.problem.surface, view, self._moving)

    @property
    def projection(self) -> Projection:
        mesh, body, camera, px = self.mesh, self.body, self.frame.scene.views.camera, self.theme.px
        key = mesh, body, camera, self.theme
        if self._projection is None or self._projection[0] != key:
            labels = self.theme.width_of(number(round_below(max(mesh.cost_range[1], 1e-100))), TICK)
            area = body.adjusted(max(px(26), min(labels + px(8), body.width() / 5)), px(24), -px(16), -px(22))
            flat_area = body.adjusted(px(62), 0, -px(8), -px(44))
            self._projection = key, Projection(camera, area, flat_area, mesh)
        return self._projection[1]

    def paint(self, painter: QPainter) -> None:
        frame, body = self.frame, self.body
        painter.setClipRect(body.toRect())
        canvas = PixelPainter(painter, body, self.theme, self.mark_names)
        if frame.problem.blank:
            painter.fillRect(body.toRect(), tint(canvas.colours.paper))
            canvas.notice(self.description())
            return
        mesh, projection, foggy = self.mesh, self.projection, frame.scene.has(Option.FOG)
        radius = _CLEARING if foggy else math.inf
        slices = bowl_cuts.cuts_of(canvas, frame, mesh, projection, radius)
        self._paint_ground(canvas, mesh, projection, slices)
        bowl_cuts.paint_cuts(canvas, slices, solid=not (frame.bowl or foggy))
        paint_surface_notes(self._clear_of_axis(canvas, projection), frame)
        self._paint_paths(canvas, mesh, projection)
        self._paint_markers(canvas, mesh, projection)
        bowl_cuts.label_cuts(canvas, frame, slices)

    def _clear_of_axis(self, canvas: PixelPainter, projection: Projection) -> PixelPainter:
        """A painter whose top left corner, where notes go, is not on the J axis."""
        head = min((projection.spot(x, y, 1.0) for x, y in FLOOR_CORNERS), key=lambda spot: spot.real)
        if head.imag > self.body.top() + self.theme.px(66) or head.real < 0:
            return canvas
        return PixelPainter(
            canvas.painter, self.body.adjusted(head.real + self.theme.px(6), 0, 0, 0), self.theme
        )

    def _paint_ground(
        self, canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection, slices: list[bowl_cuts.Cut]
    ) -> None:
        """The floor, the axes and as much of the surface as can be seen."""
        frame, scene, body, painter = self.frame, self.frame.scene, self.body, canvas.painter
        foggy, strength = scene.has(Option.FOG), _STRENGTHS[len(slices)]
        shown = scene.has(Option.CONTOURS) and not foggy
        names = frame.in_scaled_notation("θ₀"), frame.in_scaled_notation("θ₁")

        def paint_far_side(layer: QPainter) -> None:
            far = PixelPainter(layer, body, self.theme)
            if foggy:
                layer.fillRect(body.toRect(), tint(far.colours.fog))
            bowl_marks.paint_floor(far, mesh, projection, with_map=shown)
            if shown and isinstance(mesh, BowlMesh):
                bowl_marks.paint_bowl(far, mesh, projection, True, strength)
            elif shown:
                bowl_marks.paint_hills(far, mesh, projection)
            paint_axes(far, mesh, projection, names)

        def paint_near_wall(layer: QPainter) -> None:
            assert isinstance(mesh, BowlMesh)
            bowl_marks.paint_bowl(PixelPainter(layer, body, self.theme), mesh, projection, False, strength)

        key = mesh, scene.views.camera, shown, foggy, names, strength
        self.bitmaps.paint("far side", key, painter, body, paint_far_side)
        if not shown:
            here = np.array(mesh.place(*frame.theta))
            if scene.has(Option.CONTOURS) and body.contains(projection.at(*here)):
                bowl_marks.paint_clearing(canvas, mesh, projection, here, _CLEARING)
            return
        if not mesh.coarse:
            bowl_marks.name_surface(canvas, mesh, projection)
        if not slices:  # the ring has the slice's colour, and would be taken for it
            self._paint_ring(canvas, mesh, projection)
        if frame.bowl:
            self.bitmaps.paint("near wall", key, painter, body, paint_near_wall, opaque=False)
        if len(slices) == 1 and isinstance(mesh, BowlMesh):  # what is in front of the cut is left faint
            for inside in (True, False):
                bowl_marks.paint_bowl(canvas, mesh, projection, inside, beyond=slices[0].plane)

    def _paint_ring(self, canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
        frame = self.frame
        if mesh.place(*frame.theta)[2] < 1.05:
            ring = mesh.lifted(contours.ring_through(mesh.surface, mesh.view, frame.theta))
            if not frame.bowl:
                starts = ring[:, 0]
                ring = ring.compress(
                    mesh.in_sight(starts, mesh.normals(starts), projection.towards_eye), axis=2
                )
            canvas.segments(
                projection.segments(ring),
                self.theme.pen(canvas.colours.error, LINE + 0.5),
                name="Contour through θ: every θ on it has the same cost",
            )

    def _paint_paths(self, canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
        # A run that blows up crosses everything, so it goes underneath.
        for run in sorted(self.frame.runs, key=lambda run: run.status is not Status.DIVERGED):
            if run.step:
                steps = steps_to_draw(run, mesh.view)
                box = np.array(mesh.place(*run.trace.path(run.step).take(steps, axis=1)))
                places = projection.places(box / np.maximum(np.abs(box).max(axis=0) / 1e6, 1))
                if run.status is Status.DIVERGED:  # it leaves by the top long before it leaves the floor
                    above = places[1] < self.body.top()
                    leaving = above[1:] & ~above[:-1]
                    count = 2 + (int(leaving.argmax()) if leaving.any() else len(steps) * (not above[0]))
                    steps, places = steps[:count], places[:, :count]
                if self.frame.bowl or mesh.coarse or self.frame.scene.has(Option.FOG):
                    paint_path(canvas, self.frame, run, steps, places)
                    continue
                seen = _in_sight(box[:, : len(steps)], mesh, projection)
                for stretch in np.split(np.arange(len(steps)), (seen[1:] != seen[:-1]).nonzero()[0] + 1):
                    if seen[stretch[0]]:
                        paint_path(canvas, self.frame, run, steps[stretch], places[:, stretch])
                    else:  # as a draughtsman draws a hidden edge
                        pen = self.theme.pen(self.theme.run_style(run.kept_index).colour, HAIR, opacity=0.45)
                        hidden = joined(places[:, max(stretch[0] - 1, 0) : stretch[-1] + 2])
                        canvas.segments(hidden, pen, name="Part of a path that lies behind a hill")

    def _paint_markers(self, canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
        frame, colours = self.frame, canvas.colours

        def place(theta: Theta) -> tuple[float, float, float]:
            x, y, height = (min(max(each, -1e6), 1e6) for each in mesh.place(*theta))
            return x, y, height

        lowest = "A minimum: the lowest cost nearby" if frame.scene.hilly else "Minimum: the lowest cost"
        for x, y, height in map(place, frame.minima):
            is_seen = frame.bowl or mesh.coarse or _star_shows(x, y, height, mesh, projection)
            colour = colours.minimum if is_seen else colours.border
            canvas.landmark(projection.at(x, y, height), Shape.STAR, colour, 26, lowest)
        x, y, height = place(frame.theta)
        here = projection.at(x, y, height)
        if max(abs(x), abs(y)) <= 0.5 and frame.bowl:
            canvas.segment(
                projection.at(x, y, 0.0),
                here,
                self.theme.pen(colours.hypothesis, 2, DOTTED),
                name="The height of θ is its cost, J",
            )
        canvas.landmark(here, Shape.CIRCLE, colours.hypothesis, 16, "Current θ: drag it over the surface")
        paint_kept_markers(canvas, frame, lambda run: projection.at(*place(run.theta)))
        for each in frame.scene.tries:
            at, colour = (
                projection.at(*place(frame.problem.on_surface(each.line))),
                self.theme.try_colour(each.number),
            )
            canvas.marker(at, Shape.CIRCLE, colour, 13, name=f"Try {each.label}")
            canvas.label(at, each.label, colour, bold=True, gap=5)

    def _theta_near(self, at: QPointF) -> QPointF | None:
        """Where θ's marker is, if that is within reach of the pointer."""
        if self.frame.problem.blank:
            return None
        here = self.projection.at(*self.mesh.place(*self.frame.theta))
        near = math.dist(here.toTuple(), at.toTuple()) <= self.theme.px(_GRIP)
        return here if near and self.body.contains(here) else None

    def take_hold(self, at: QPointF) -> Drag | None:
        here = self._theta_near(at)
        if here is None:
            return None
        mesh, projection, bowl, anchor = self.mesh, self.projection, self.frame.bowl, self.frame.theta

        def move(scene: Scene, to: QPointF) -> Scene:
            theta = theta_under(mesh, projection, to + here - at, self.frame.theta)
            if scene.has(Option.HOLD_COST) and bowl and bowl.minimum and not bowl.locked:
                theta = contours.nearest_on_ring(bowl, anchor, theta, mesh.view)
            return edits.set_theta(scene, theta)

        return move

    def pan_from(self, at: QPointF) -> Drag | None:
        camera, rate = self.frame.scene.views.camera, _DEGREES_PER_PIXEL / self.theme.scale
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        return lambda scene, to: _turned(scene, camera, (to.x() - at.x()) * rate, (to.y() - at.y()) * rate)

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        return _turned(scene, scene.views.camera, across * _DEGREES_PER_KEY, up * _DEGREES_PER_KEY)

    def scroll_by(self, notches: float, at: QPointF) -> None:
        camera = self.frame.scene.views.camera
        self.store.edit(
            lambda scene: edits.set_camera(scene, camera.turn, camera.tilt, camera.zoom * 1.1**notches),
            "zoom bowl",
        )

    def hover(self, at: QPointF | None) -> None:
        on_theta = at is not None and self._theta_near(at) is not None
        self.viewport().setCursor(Qt.CursorShape.SizeAllCursor if on_theta else Qt.CursorShape.OpenHandCursor)


def _turned(scene: Scene, camera: Camera, turn: float, tilt: float) -> Scene:
    return edits.set_camera(scene, camera.turn + turn, camera.tilt + tilt, camera.zoom)
