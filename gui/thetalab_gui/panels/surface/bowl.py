"""J(θ0, θ1) in three dimensions, painted without OpenGL."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QPainter

from thetalab.base.number_text import number, round_below
from thetalab.geometry import contours
from thetalab.geometry.surface_mesh import SurfaceMesh, mesh_of
from thetalab.geometry.thinning import joined, visible_path
from thetalab.model import edits, view_fitting
from thetalab.model.scene import Camera, Option, PanelName, Scene
from thetalab.regression.bowl import Theta
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.base.panel import Drag, Panel
from thetalab_gui.panels.base.run_markers import paint_kept_markers
from thetalab_gui.panels.surface import bowl_marks
from thetalab_gui.panels.surface.bowl_axes import paint_axes
from thetalab_gui.panels.surface.notes import paint_surface_notes
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import DOTTED, LINE, TICK, Shape, tint

_DEGREES_PER_PIXEL = 0.45
_DEGREES_PER_KEY = 5
_STILL_FOR = 200  # milliseconds after which the wheel has stopped
_HIGHEST = 3.0  # boxes; a path is followed no further up than this


class BowlPanel(Panel):
    name = PanelName.BOWL
    menu_items = ("tilt", "contours", "minimum", "walk-ring")

    def __init__(self, store: Store) -> None:
        self._shape: object = None
        self._moving = False
        self._projection: tuple[object, Projection] | None = None
        super().__init__(store)
        self._sharpener = QTimer(self, singleShot=True, interval=_STILL_FOR)
        self._sharpener.timeout.connect(self._sharpen)

    def prepare(self) -> bool:
        """While a gesture or the wheel is reshaping or turning the surface, it is drawn coarsely."""
        views, store = self.frame.scene.views, self.store
        shape = self.frame.problem.surface, views.camera, views.contour
        self._moving = (bool(store.gestures) or store.is_repeating_edit) and (
            self._moving or shape != self._shape
        )
        self._shape, self.picture_area = shape, self.body
        if self._moving and store.is_repeating_edit:
            self._sharpener.start()
        return False

    def _sharpen(self) -> None:
        self.draw(self.store.frame)

    def title(self) -> str:
        return "Hills" if self.frame.scene.hilly else "Bowl"

    def description(self) -> str:
        frame, camera = self.frame, self.frame.scene.views.camera
        if frame.problem.blank:
            return "There is no cost until there is a point."
        seen = f"J as a surface, seen from {camera.tilt:.0f} degrees up."
        return f"{seen} At {frame.theta_text}, J = {number(frame.live.cost)}."

    def paint(self, painter: QPainter) -> None:
        frame, scene, body, px = self.frame, self.frame.scene, self.body, self.theme.px
        painter.setClipRect(body.toRect())
        ink = PixelPainter(painter, body, self.theme)
        if frame.problem.blank:
            painter.fillRect(body.toRect(), tint(ink.colours.paper))
            ink.notice(self.description())
            return
        mesh = mesh_of(frame.problem.surface, view_fitting.view_of(scene, PanelName.CONTOUR), self._moving)
        labels = self.theme.width_of(number(round_below(max(mesh.cost_range[1], 1e-100))), TICK)
        areas = (
            body.adjusted(max(px(22), min(labels, body.width() / 5)), px(8), -px(14), -px(22)),
            body.adjusted(px(62), 0, -px(8), -px(44)),
        )
        if self._projection is None or self._projection[0] != (scene.views.camera, areas):
            self._projection = (scene.views.camera, areas), Projection(scene.views.camera, *areas)
        projection = self._projection[1]
        shown, names = (
            scene.has(Option.CONTOURS),
            (frame.in_scaled_notation("θ₀"), frame.in_scaled_notation("θ₁")),
        )

        def paint_far_side(layer: QPainter) -> None:
            far = PixelPainter(layer, body, self.theme)
            bowl_marks.paint_floor(far, mesh, projection, with_map=shown)
            if shown:
                bowl_marks.paint_surface(far, mesh, projection, upper_side=True)
            paint_axes(far, mesh, projection, names)

        def paint_near_wall(layer: QPainter) -> None:
            bowl_marks.paint_surface(
                PixelPainter(layer, body, self.theme), mesh, projection, upper_side=False
            )

        key = mesh, scene.views.camera, shown, names
        self.bitmaps.paint("far side", key, painter, body, paint_far_side)
        self._paint_inside(ink, mesh, projection)
        if shown and frame.bowl:
            self.bitmaps.paint("near wall", key, painter, body, paint_near_wall, opaque=False)
        self._paint_markers(ink, mesh, projection)
        paint_surface_notes(PixelPainter(painter, body, self.theme), frame)  # at the top, clear of the J axis

    def _paint_inside(self, ink: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
        frame, theme = self.frame, self.theme
        if frame.scene.has(Option.CONTOURS) and mesh.place(*frame.theta)[2] < 1.05:
            ring = mesh.lifted(contours.ring_through(mesh.surface, mesh.view, frame.theta))
            if not frame.bowl:
                ring = ring.compress(projection.faces_eye(mesh.normals(ring[:, 0])), axis=2)
            ink.segments(projection.segments(ring), theme.pen(ink.colours.error, LINE + 0.5))
        for run in frame.runs:
            if run.step:
                style, path = (
                    theme.run_style(run.kept_index),
                    visible_path(run.trace, run.step, mesh.view),
                )
                steps = np.array(mesh.place(*path))
                if np.abs(steps[:2]).max() <= 0.5 and steps[2].max() <= _HIGHEST:
                    places = projection.places(steps)
                    segments = joined(places)
                else:
                    lifted = mesh.lifted(joined(path))
                    lifted[2] = np.minimum(lifted[2], _HIGHEST)
                    places = projection.places(steps[:, (np.abs(steps[:2]) <= 0.5).all(axis=0)])
                    segments = projection.segments(lifted)
                ink.trail(segments, style)
                ink.steps(places, style)

    def _paint_markers(self, ink: PixelPainter, mesh: SurfaceMesh, projection: Projection) -> None:
        frame, colours = self.frame, ink.colours

        def place(theta: Theta) -> tuple[float, float, float]:
            x, y, height = (min(max(each, -1e6), 1e6) for each in mesh.place(*theta))
            return x, y, height

        for low in frame.minima:
            ink.landmark(projection.at(*place(low)), Shape.STAR, colours.minimum, 22)
        x, y, height = place(frame.theta)
        here = projection.at(x, y, height)
        if max(abs(x), abs(y)) <= 0.5:
            ink.segment(projection.at(x, y, 0.0), here, self.theme.pen(colours.hypothesis, 2, DOTTED))
        ink.landmark(here, Shape.CIRCLE, colours.hypothesis, 16)
        paint_kept_markers(ink, frame, lambda run: projection.at(*place(run.theta)))
        for each in frame.scene.tries:
            at, colour = (
                projection.at(*place(frame.problem.on_surface(each.line))),
                self.theme.try_colour(each.number),
            )
            ink.marker(at, Shape.CIRCLE, colour, 13)
            ink.label(at, each.label, colour, bold=True, gap=5)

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
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)


def _turned(scene: Scene, camera: Camera, turn: float, tilt: float) -> Scene:
    return edits.set_camera(scene, camera.turn + turn, camera.tilt + tilt, camera.zoom)
