"""The points and the line through them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from thetalab.base.number_text import counted, grouped, in_full
from thetalab.explain.point_reading import point_reading
from thetalab.geometry.view import tick_step
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.notation import theta_text
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.points import Points
from thetalab_gui.controls.field import edit_in_place, editing
from thetalab_gui.controls.key_routing import ARROWS, ENTER
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.items import Image
from thetalab_gui.panels.base.panel import Drag
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.data import labels, marks, pulls
from thetalab_gui.panels.data.density_image import MOST_DRAWN_SINGLY, DensityCache, DensityImage
from thetalab_gui.panels.data.handles import LineHandles, SnapGrid
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import Shape

_EDITED = "This is no longer the original data."
_REACH = 13  # pixels within which a press takes hold
_PICK_KEYS: dict[int, int] = {Qt.Key.Key_N: 1, Qt.Key.Key_P: -1}


@dataclass(frozen=True)
class _PointDrag:
    index: int
    others: Points  # these hold still, so a picture of them lasts for the whole drag
    place: Callable[[QPointF], tuple[float, float]]

    def __call__(self, scene: Scene, to: QPointF) -> Scene:
        return edits.move_point(scene, self.index, *self.place(to))


class DataPanel(Plot):
    """The scatter plot, where points are added and dragged, and the line is shifted and turned."""

    name = PanelName.DATA
    click_adds_point = True
    menu_items = (
        "errors",
        "squares",
        "slope",
        "pulls",
        "best-line",
        "absolute-line",
        "",
        "snap",
        "predict",
        "duplicate",
        "name-x",
        "name-y",
    )
    keys = frozenset({*ARROWS, *ENTER, *_PICK_KEYS})

    def __init__(self, store: Store) -> None:
        self._cloud: DensityImage | None = None
        self._clouds = DensityCache()
        self._cursor = QPointF(0.5, 0.5)  # the keyboard's, as shares of the plot
        self._is_turning = False  # whether the pointer is on the handle that turns the line, or holds it
        super().__init__(store)
        self._density = Image()
        self.plot_item.addItem(self._density)
        self.backdrop = [self._density]
        store.pointer_changed.connect(self.repaint_picture)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if len(frame.scene.points) > MOST_DRAWN_SINGLY:
            self._cloud = self._clouds.showing(self._crowd, self.mapping, self.theme.scale)
            if not self.bitmaps.is_unchanged("cloud", (self._cloud, self.theme)):
                self._cloud.draw(self._density, self.theme.colours.data)
        elif self._cloud:
            self._cloud, self._clouds = None, DensityCache()
        self._density.setVisible(bool(self._cloud))

    def title(self) -> str:
        return "Data and hypothesis" if self.width() > self.theme.px(480) else "Data"

    def caption(self) -> str:
        frame = self.frame
        if frame.scene.hilly or not frame.scene.has(Option.LINE):
            return ""
        return frame.in_notation(theta_text(frame.line, frame.problem.through_origin, frame.line_digits))

    def description(self) -> str:
        frame, scene = self.frame, self.frame.scene
        if sentence := self.absence():
            return sentence
        parts = [f"{counted(len(scene.points), 'point')} of {scene.y_name} against {scene.x_name}."]
        if scene.has(Option.LINE):
            parts.append(f"The line is {frame.equation}, so {self.caption()}.")
        if pulls.shows_pulls(frame):
            parts.append(pulls.describe(frame))
        if scene.has(Option.LINE) and scene.has(Option.SLOPE):
            parts.append("A triangle on the line shows its slope as a rise over a run.")
        if frame.best_line:
            parts.append(f"The best-fit line is {frame.equation_of(frame.best_line)}.")
        if scene.is_edited:
            parts.append(_EDITED)
        if frame.prediction:
            parts.append(f"{frame.prediction_text()}.")
        return " ".join(parts)

    def cursor_reading(self) -> tuple[str, ...]:
        if self.absence():
            return ()
        if self.store.selected is not None:
            return (point_reading(self.store.frame, self.store.selected),)
        x, y = map(in_full, self._grid().picked(self._cursor_place()))
        return (f"Cursor at x = {x}, y = {y}.",)

    def axis_names(self) -> tuple[str, str]:
        return self.frame.scene.x_name, self.frame.scene.y_name

    def absence(self) -> str:
        return (
            "The hilly landscape is not linear regression: it has no data and no line."
            if self.frame.scene.hilly
            else ""
        )

    @property
    def _crowd(self) -> Points:
        drag = self.drag_under_way
        return drag.others if isinstance(drag, _PointDrag) else self.frame.scene.points

    def paint_plot(self, canvas: PlotPainter) -> None:
        frame, store, drag = self.frame, self.store, self.drag_under_way
        held = drag.index if isinstance(drag, _PointDrag) else None
        lit = [each for each in dict.fromkeys((held, store.hovered, store.selected)) if each is not None]
        with_slope = self._is_turning or frame.scene.has(Option.SLOPE)
        painted = marks.paint(canvas, self.bitmaps, frame, self._cloud or self._crowd, lit, with_slope)
        handles = {} if self.theme.exporting else self._handles().places
        labels.paint_handles(canvas, handles)
        if frame.scene.is_edited and not (store.document.pages or self.theme.exporting):
            labels.paint_in_corner(canvas, _EDITED, canvas.colours.text)
        labels.paint_notes(canvas, frame, in_density=bool(self._cloud))
        if not self.theme.exporting:
            self._paint_hints(canvas)
        labels.paint_labels(canvas, frame, painted, handles)
        # Last, so that pointing moves no other label.
        if pulls.shows_pulls(frame):
            pulls.label_pulls(canvas, frame, lit)
        if lit and lit[0] == store.hovered and self.pointer is not None:
            text = labels.point_text(frame, lit[0], painted.groups)
            name = f"Training example {grouped(lit[0] + 1)}: {text}"
            canvas.names.markers(canvas.at(*frame.scene.points[lit[0]]), self.theme.px(_REACH), name)
        elif lit:
            labels.label_point(canvas, frame, lit[0], painted.groups)

    def _paint_hints(self, canvas: PlotPainter) -> None:
        store = self.store
        if self.hasFocus():
            canvas.note("Arrows move · Enter adds · N, P pick a point")
            if store.selected is None:
                canvas.marker(self._cursor_place(), Shape.PLUS, canvas.colours.text, 18)

    def _handles(self) -> LineHandles:
        return LineHandles(self.frame, self.mapping, self._grid())

    def _grid(self) -> SnapGrid:
        """Half a square of the drawn grid, or nothing when snapping is off."""
        if not self.frame.scene.has(Option.SNAP):
            return SnapGrid(self.mapping)
        spans = zip(self.ticks, (self.mapping.view.width, self.mapping.view.height), strict=True)
        x, y = (marks[1][0] - marks[0][0] if len(marks) > 1 else tick_step(span, 4) for marks, span in spans)
        return SnapGrid(self.mapping, x / 2, y / 2)

    def _point_at(self, at: QPointF | None) -> int | None:
        if at is None or not self.in_plot(at):
            return None
        reach_x, reach_y = (self.theme.px(_REACH) * each for each in self.mapping.per_pixel)
        return self.frame.scene.points.nearest(*self.mapping.values(at), reach_x, reach_y)

    @property
    def _handle_reach(self) -> float:
        return 1.3 * self.theme.px(_REACH)

    def _line_drag_at(self, at: QPointF) -> Drag | None:
        return self._handles().drag_at(at, self._handle_reach)

    def _is_on_guide(self, at: QPointF) -> bool:
        if self.frame.prediction is None:
            return False
        guide = self.mapping.at(*self.frame.prediction)
        return abs(guide.x() - at.x()) <= self.theme.px(_REACH) and at.y() >= guide.y() - self.theme.px(
            _REACH
        )

    def take_hold(self, at: QPointF) -> Drag | None:
        if not self.in_plot(at):
            return None
        if drag := self._line_drag_at(at):
            return drag
        index = self._point_at(at)
        if self._is_on_guide(at) and (index is None or self._cloud):
            return lambda scene, to: replace(scene, predict_x=self._grid().picked(to)[0])
        self.store.select(index)
        if index is None:
            return None
        points = self.frame.scene.points
        offset = self.mapping.at(*points[index]) - at
        return _PointDrag(index, points.removed(index), lambda to: self._grid().picked(to + offset))

    def click(self, at: QPointF) -> None:
        if self.in_plot(at):
            x, y = self._grid().picked(at)
            self.store.edit(partial(edits.add_point, x=x, y=y))

    def right_click(self, at: QPointF) -> None:
        index = self._point_at(at)
        if index is None:
            super().right_click(at)
        else:
            self.store.edit(partial(edits.remove_point, index=index))

    def hover(self, at: QPointF | None) -> None:
        self.store.hover(self._point_at(at))
        super().hover(at)
        is_turning = (
            at is not None and self.in_plot(at) and self._handles().index_at(at, self._handle_reach) == 1
        )
        if is_turning != self._is_turning:
            self._is_turning = is_turning
            self.repaint_picture()

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        if self.store.hovered is not None or self._line_drag_at(at):
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.SizeHorCursor if self._is_on_guide(at) else super().cursor_at(at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        for axis, box in enumerate(self.name_boxes()):
            if box.contains(event.position()):
                self.rename_axis(axis)
                return
        super().mouseDoubleClickEvent(event)

    def rename_axis(self, axis: int) -> None:
        box = self.name_boxes()[0].toRect().adjusted(0, -self.theme.px(8), 0, 0)
        if axis:
            box.moveTop(round(self.mapping.area.center().y()))
        edit_in_place(
            self,
            box,
            "Axis name",
            self.axis_names()[axis],
            editing(self.store, partial(edits.name_axis, axis=axis)),
        )

    def _cursor_place(self) -> QPointF:
        area = self.mapping.area
        return area.topLeft() + QPointF(self._cursor.x() * area.width(), self._cursor.y() * area.height())

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        area, index = self.mapping.area, self.store.selected
        steps = zip(self._grid()[1:], self.mapping.per_pixel, strict=True)
        stride_x, stride_y = (step / per_pixel or self.theme.px(6) for step, per_pixel in steps)
        move = QPointF(across * stride_x, -up * stride_y)
        if self.absence():
            return scene
        if index is not None:
            x, y = scene.points[index]
            moved = self._grid().picked(self.mapping.at(x, y) + move)
            return edits.move_point(scene, index, moved[0] if across else x, moved[1] if up else y)
        shares = self._cursor.x() + move.x() / area.width(), self._cursor.y() + move.y() / area.height()
        self._cursor = QPointF(*(min(max(share, 0.01), 0.99) for share in shares))
        self.viewport().update()
        return scene

    def keyPressEvent(self, event: QKeyEvent) -> None:
        m, selected = len(self.frame.scene.points), self.store.selected
        if event.key() in ENTER:
            if selected is None:
                self.click(self._cursor_place())
            self.store.select(None)
        elif event.key() in _PICK_KEYS:
            # Past either end is the cursor again.
            index = ((m if selected is None else selected) + _PICK_KEYS[event.key()]) % (m + 1)
            self.store.select(index if index < m else None)
        else:
            super().keyPressEvent(event)
