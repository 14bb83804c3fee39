"""Dragging in the data panel: the line's two handles, and snapping."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF

from thetalab.base.number_text import to_multiple, to_resolution
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, Scene
from thetalab.regression.bowl import Theta, hypothesis
from thetalab_gui.drawing.plot_painter import ViewTransform
from thetalab_gui.panels.base.panel import Drag


class SnapGrid(NamedTuple):
    """The grid that dragged values snap to. A step of 0 does not snap."""

    mapping: ViewTransform
    step_x: float = 0.0
    step_y: float = 0.0

    def picked(self, at: QPointF) -> tuple[float, float]:
        x, y = self.mapping.picked(at)
        return (to_multiple(x, self.step_x), to_multiple(y, self.step_y)) if self.step_x else (x, y)


class LineHandles:
    """The handles that shift and turn the line, on the part of it that shows. The first prefers x = 0."""

    def __init__(self, frame: Frame, mapping: ViewTransform, grid: SnapGrid) -> None:
        self._line, self._mapping, self._grid = frame.line, mapping, grid
        self._xs: dict[int, float] = {}
        span = mapping.view.span_of(*frame.line)
        if span and frame.scene.has(Option.LINE) and Control.THETA in frame.scene.controls:
            low, high = span
            near, far = sorted((low + 0.06 * (high - low), high - 0.06 * (high - low)), key=abs)
            self._xs = (
                {1: far} if frame.problem.through_origin else {0: 0.0 if low < 0 < high else near, 1: far}
            )
        self.places = {index: mapping.at(x, hypothesis(frame.line, x)) for index, x in self._xs.items()}

    def index_at(self, at: QPointF, reach: float) -> int | None:
        """The parameter whose handle is there."""
        return next(
            (n for n, handle in self.places.items() if (handle - at).manhattanLength() <= reach), None
        )

    def drag_at(self, at: QPointF, reach: float) -> Drag | None:
        index = self.index_at(at, reach)
        return (
            None if index is None else partial(self._swing if index else self._slide, self.places[index] - at)
        )

    def _slide(self, offset: QPointF, scene: Scene, to: QPointF) -> Scene:
        (x, y), step = self._mapping.values(to + offset), self._grid.step_y
        theta0 = y - self._line.theta1 * x if self._xs[0] else y
        theta0 = (
            to_multiple(theta0, step) if step else to_resolution(theta0, 1.5 * self._mapping.per_pixel[1])
        )
        return edits.set_line(scene, Theta(theta0, self._line.theta1))

    def _swing(self, offset: QPointF, scene: Scene, to: QPointF) -> Scene:
        snapping, (across, up) = self._grid.step_x, self._mapping.per_pixel
        x, y = self._grid.picked(to + offset) if snapping else self._mapping.values(to + offset)
        if abs(x) < 3 * across:
            return scene
        slope = (y - self._line.theta0) / x
        slope = slope if snapping else to_resolution(slope, 1.5 * up / abs(x))
        return edits.set_line(scene, Theta(self._line.theta0, slope))
