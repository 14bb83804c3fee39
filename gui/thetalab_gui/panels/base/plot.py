"""A panel round a pyqtgraph plot, whose zoom and pan are edits of the Scene."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from thetalab.geometry.view import View, ticks
from thetalab.model import ink, view_fitting
from thetalab.model.scene import Option, PanelName, Scene
from thetalab_gui.drawing.ink import PenSurface
from thetalab_gui.drawing.plot_painter import PlotPainter, ViewTransform
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.panels.base import fog
from thetalab_gui.panels.base.axis import Ticks
from thetalab_gui.panels.base.items import Curve, Image, Layer, Painting, paint_items
from thetalab_gui.panels.base.panel import Drag, Panel, notches_of
from thetalab_gui.panels.base.plot_item import ThemedPlotItem
from thetalab_gui.panels.base.range_dialog import RangeDialog
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY

_ZOOM_PER_NOTCH = 0.85


class Plot(Panel):
    """A subclass builds its items once, sets them in `draw`, and paints any other marks in `paint_plot`.

    It lists them from the bottom up: in `backdrop` if they seldom change, or else in `foreground`.
    Any pyqtgraph item can be added to `plot_item`, in data coordinates.
    """

    def __init__(self, store: Store) -> None:
        self.mapping = ViewTransform(View(0, 1, 0, 1), QRectF(0, 0, 1, 1))
        self._arranged_for: object = None
        self._arranging = False
        self.backdrop: list[Curve | Image | Layer] = []
        self.foreground: list[Curve] = []
        self.overlays: list[Callable[[PlotPainter], None]] = []  # what others paint over its marks
        super().__init__(store)
        self.plot_item = ThemedPlotItem(self, self.x_ticks, self.y_ticks)
        self.addItem(self.plot_item)
        self.marks = Painting(self._paint_marks)
        self.marks.setParentItem(self.plot_item.vb)
        self.marks.setZValue(1)
        self.plot_item.sigRangeChanged.connect(self._range_changed)

    @property
    def ticks(self) -> tuple[Ticks, Ticks]:
        return self.plot_item.x_axis.ticks, self.plot_item.y_axis.ticks

    def axis_names(self) -> tuple[str, str]:
        raise NotImplementedError

    def _is_maths(self, name: str) -> bool:
        """An axis name is typeset, unless it holds a user's name for a column that is more than a letter."""
        columns = self.frame.scene.x_name, self.frame.scene.y_name
        return not any(each in name for each in columns if not (len(each) == 1 and each.isalpha()))

    def axis_value(self, axis: int, place: float) -> float:
        """The number that the ticks would show at that coordinate. Axis 0 is across, and 1 is up."""
        return place

    def axis_place(self, axis: int, value: float) -> float:
        """The inverse of `axis_value`. Raises InputError for a number that the axis cannot show."""
        return value

    def absence(self) -> str:
        """Why there is nothing to plot, if that is so."""
        return "There is no cost until there is a point." if self.frame.problem.blank else ""

    def has_equal_axes(self) -> bool:
        return False

    def shown_view(self, aspect: float) -> View:
        view = view_fitting.view_of(self.frame.scene, self.name)
        return view.with_equal_axes(aspect) if self.has_equal_axes() else view

    def x_ticks(self, low: float, high: float, most: float) -> Ticks:
        return ticks(low, high, most)

    def y_ticks(self, low: float, high: float, most: float) -> Ticks:
        return ticks(low, high, most)

    def paint_ground(self, canvas: PlotPainter) -> None:
        """Paint what goes over the items, but would be hidden by fog."""

    def paint_plot(self, canvas: PlotPainter) -> None:
        """Paint the marks and labels that go over the items."""
        raise NotImplementedError

    def surface(self) -> PenSurface:
        if self.absence():
            return super().surface()
        scene, is_history = self.frame.scene, self.name is PanelName.HISTORY
        logarithmic = is_history and scene.views.spread_steps, is_history and scene.has(Option.LOG_COST)
        axes = ink.axes_of(self.frame, self.name)
        return PenSurface(self.name.value, axes, self.mapping, QRectF(self.rect()), *logarithmic)

    def prepare(self) -> bool:
        names, absent = self.axis_names(), self.absence()
        key = self.shown_view(1.0), self.has_equal_axes(), names, absent, self.body, self.theme
        if key == self._arranged_for:
            return False
        self._arranged_for, self._arranging = key, True
        least_left = self.mapping.area.left() if self.dragging else 0  # or a pan would make the plot shiver
        self.plot_item.show()  # pyqtgraph gives a hidden axis no room
        self.mapping = self.plot_item.show_view(
            self.shown_view, names, self.body, self.theme, least_left, self._is_maths
        )
        self._arranging = False
        self.plot_item.setVisible(not absent)
        self.marks.setPos(-self.mapping.area.topLeft())
        self.marks.setRect(self.mapping.area)
        self.picture_area = QRectF() if absent else self.mapping.area
        return True

    def paint(self, painter: QPainter) -> None:
        """The scene does a whole repaint. One of the inside alone starts from a bitmap, which is quicker."""
        if sentence := self.absence():
            TextPainter(painter, self.body, self.theme).notice(sentence)
        elif not self.repaints_all:
            area = self.mapping.area
            painter.setClipRect(area.toRect())
            key = self.mapping, [item.isVisible() and item.version for item in self.backdrop]
            self.bitmaps.paint("backdrop", key, painter, area, self._paint_backdrop)
            paint_items(painter, self.foreground)
            self._paint_marks(painter)

    def _paint_backdrop(self, painter: QPainter) -> None:
        for axis in (self.plot_item.x_axis, self.plot_item.y_axis):
            axis.paint_grid(painter)
        paint_items(painter, self.backdrop)

    def _paint_marks(self, painter: QPainter) -> None:
        for item in (*self.backdrop, *self.foreground):
            if isinstance(item, Curve):
                item.add_name_to(self.mark_names)
        canvas = PlotPainter(painter, self.mapping, self.theme, self.mark_names)
        self.paint_ground(canvas)
        if clear := fog.clearing(self.frame, self.name, self.mapping):
            fog.paint_fog(canvas, *clear)
        self.paint_plot(canvas)
        for overlay in self.overlays:
            overlay(canvas)

    def _range_changed(self) -> None:
        """A range that is set through pyqtgraph, as by `setXRange`, is an edit like any other zoom."""
        if not self._arranging:
            across, up = self.plot_item.viewRange()
            self._arranged_for = None
            self._zoom_to(replace(View.spanning(*across, *up), by_hand=True))

    def _zoom_to(self, view: View) -> None:
        self.store.edit(lambda scene: view_fitting.with_view(scene, self.name, view), f"zoom {self.name}")

    def ask_for_ranges(self, axis: int = 0) -> None:
        """Open the dialog in which the ends of both axes can be typed."""
        view = self.mapping.view
        shown = view.left, view.right, view.bottom, view.top

        def use(typed: list[float | None]) -> None:
            edges = [
                shown[n] if value is None else self.axis_place(n // 2, value) for n, value in enumerate(typed)
            ]
            self._zoom_to(View.typed(*edges))

        values = [self.axis_value(n // 2, edge) for n, edge in enumerate(shown)]
        RangeDialog(self.window(), self.axis_names(), values, use).start_at(axis)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On the numbers of an axis, it asks for the range."""
        at, area, (x_name, y_name) = event.position(), self.mapping.area, self.name_boxes()
        on_x = area.bottom() < at.y() < x_name.top() and area.left() <= at.x()
        on_y = y_name.right() < at.x() < area.left() and area.top() <= at.y() <= area.bottom()
        if (on_x or on_y) and event.button() == Qt.MouseButton.LeftButton and not self.absence():
            self.ask_for_ranges(int(on_y))
        else:
            super().mouseDoubleClickEvent(event)

    def name_boxes(self) -> tuple[QRectF, QRectF]:
        """Where the x and y axis names are."""
        area, body, depth = self.mapping.area, self.body, self.theme.px(BODY + 5)
        return QRectF(area.left(), body.bottom() - depth, area.width(), depth), QRectF(
            body.left(), area.top(), depth, area.height()
        )

    def in_plot(self, at: QPointF | None) -> bool:
        return at is not None and not self.absence() and self.mapping.area.contains(at)

    def pan_from(self, at: QPointF) -> Drag | None:
        view, (across, up) = self.mapping.view, self.mapping.per_pixel

        def pan(scene: Scene, to: QPointF) -> Scene:
            moved = view.panned((at.x() - to.x()) * across, (to.y() - at.y()) * up)
            return view_fitting.with_view(scene, self.name, moved)

        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        return None if self.absence() else pan

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.dragging or self.absence():
            return
        factor, shown = _ZOOM_PER_NOTCH ** notches_of(event), self.mapping.view
        across, up = (factor if zooms else 1.0 for zooms in self._zoomed_axes(event))
        view = shown.zoomed(across, up, *self.mapping.values(event.position()))
        if view != shown:
            self._zoom_to(view)

    def pinch(self, growth: float, start: QPointF, end: QPointF) -> None:
        if not self.absence():
            (x, y), (to_x, to_y) = self.mapping.values(start), self.mapping.values(end)
            view = self.mapping.view.zoomed(1 / growth, 1 / growth, x, y)
            self._zoom_to(view.panned((x - to_x) / growth, (y - to_y) / growth))

    def _zoomed_axes(self, event: QWheelEvent) -> tuple[bool, bool]:
        """Whether x and y zoom. Over an axis only that one does; Shift picks x, and Ctrl picks y."""
        at, area, keys = event.position(), self.mapping.area, event.modifiers()
        x = at.y() > area.bottom() or bool(keys & Qt.KeyboardModifier.ShiftModifier)
        y = at.x() < area.left() or bool(keys & Qt.KeyboardModifier.ControlModifier)
        return (True, True) if x == y or self.has_equal_axes() else (x, y)

    def hover(self, at: QPointF | None) -> None:
        shape = self.cursor_at(at) if at is not None and self.in_plot(at) else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        """The mouse pointer's shape at a place in the plot."""
        return Qt.CursorShape.CrossCursor
