"""A clear sheet over a view's page and panels. It takes the mouse while a tool is in hand, and shows it."""

from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from thetalab.geometry.strokes import BOX, PAGE_TEXT, Stroke
from thetalab_gui.controls.key_routing import give_keys_to_window
from thetalab_gui.drawing.ink import InkLayer, paint_strokes
from thetalab_gui.panels.base.finger import is_finger
from thetalab_gui.pointing import tool_marks
from thetalab_gui.pointing.drags import EraserDrag, PenDrag
from thetalab_gui.pointing.surfaces import Placed, Surfaces
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store


class _Shown(NamedTuple):
    """An unfinished stroke, and where its surface is in this view."""

    stroke: Stroke
    placed: Placed

    def extends(self, earlier: _Shown) -> bool:
        start = earlier.stroke.xy
        same_view = (self.placed, self.stroke.overhangs) == (earlier.placed, earlier.stroke.overhangs)
        return same_view and self.stroke.xy[: len(start)] == start


class Overlay(QWidget):
    """Give one to each view of a Store. It is hidden, and costs nothing, while it has nothing to show."""

    def __init__(self, store: Store, view: QWidget) -> None:
        super().__init__(view)
        self._store, self._pointing, self._view = store, store.pointing, view
        self.surfaces = Surfaces(view)
        self._page_ink = InkLayer()
        self._drag: PenDrag | EraserDrag | None = None
        self._page_index = store.document.page_index
        self._spot: QPointF | None = None  # where the tool is shown
        self._line: list[_Shown] = []
        self._layout: object = None  # when this changes, all of it is repainted
        self._hides_cursor = False
        self.setObjectName("pointing-overlay")
        self.setAccessibleName("Drawing and pointing")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        view.installEventFilter(self)
        store.changed.connect(self._follow_scene)
        store.restyled.connect(self._restyle)
        store.pointing.tool_changed.connect(self._follow_tool)
        store.pointing.moved.connect(self._refresh)
        self._follow_tool()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._view.size())
        elif event.type() == QEvent.Type.WindowDeactivate:
            self._end_drag()
        return False

    def cancel_drag(self) -> None:
        """Drop the line that is being drawn, as when its finger turns out to be half of a pinch."""
        drag, self._drag = self._drag, None
        if drag:
            drag.cancel()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, tool, spot = self._store.theme, self._pointing.tool, self._find_spot()
        if spot != self._spot:  # the view has been laid out again
            self._spot = spot
            self.update()
        with QPainter(self) as painter:
            if self._page_ink.strokes and (page := self.surfaces.named(PAGE_TEXT)):
                self._page_ink.paint(painter, page.surface, theme)
            for stroke, (surface, corner) in self._line:
                painter.translate(corner)
                paint_strokes(painter, surface, [stroke], theme, QRectF(event.rect()).translated(-corner))
                painter.translate(-corner)
            if tool and spot is not None:
                tool_marks.paint(painter, tool, spot, event.rect(), theme)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        give_keys_to_window(self)
        tool = self._pointing.tool
        if event.button() == Qt.MouseButton.LeftButton and tool in (Tool.PEN, Tool.ERASER):
            self._end_drag()
            self._drag = (PenDrag if tool is Tool.PEN else EraserDrag)(self._store, self.surfaces)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, box = event.position(), self.rect()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._end_drag()
        self._hide_cursor(box.contains(at.toPoint()) and self._pointing.tool is not None)
        at = QPointF(min(max(at.x(), 0), box.width()), min(max(at.y(), 0), box.height()))
        if self._drag:
            self._drag.move(at)
        elif self._pointing.tool and (placed := self.surfaces.at(at)):
            self._pointing.move(placed.place_of(at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._end_drag()
        # A spotlight stays where a finger leaves it, so that the teacher can step out of the way.
        if is_finger(event) and self._pointing.tool is not Tool.SPOTLIGHT:
            self._pointing.move(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel still zooms and scrolls what lies beneath."""
        if self._drag is None and (panel := self.surfaces.panel_at(event.position())):
            at: QPointF = panel.mapFrom(self._view, event.position())
            pixels, angle, keys = event.pixelDelta(), event.angleDelta(), event.modifiers()
            panel.wheelEvent(QWheelEvent(at, at, pixels, angle, event.buttons(), keys, event.phase(), False))

    def leaveEvent(self, event: QEvent) -> None:
        if self._hides_cursor and self._drag is None:
            self._pointing.move(None)
        self._hide_cursor(False)

    def hideEvent(self, event: QEvent) -> None:
        self._end_drag()  # its screen may have been unplugged
        self._hide_cursor(False)

    def _end_drag(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag.finish()

    def _hide_cursor(self, hidden: bool) -> None:
        """By an override, since presenter mode's large arrow is one, and would cover the tool."""
        if hidden and not self._hides_cursor:
            QApplication.setOverrideCursor(Qt.CursorShape.BlankCursor)
        elif self._hides_cursor and not hidden:
            QApplication.restoreOverrideCursor()
        self._hides_cursor = hidden

    def _restyle(self) -> None:
        self._hide_cursor(False)

    def _follow_tool(self) -> None:
        self._end_drag()
        self._hide_cursor(self._hides_cursor and self._pointing.tool is not None)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, self._pointing.tool is None)
        self._follow_scene()

    def _follow_scene(self) -> None:
        document = self._store.document
        if document.page_index != self._page_index and isinstance(self._drag, PenDrag):
            self.cancel_drag()  # or half a line would land on the next page
        self._page_index = document.page_index
        self._page_ink.strokes = document.scene.ink.on(PAGE_TEXT, BOX) if document.page else ()
        wanted = bool(self._pointing.tool or self._page_ink.strokes)
        if wanted == self.isHidden():
            self.resize(self._view.size())
            self.setVisible(wanted)
        if wanted:
            self._refresh()

    def _find_spot(self) -> QPointF | None:
        place = self._pointing.place
        placed = self.surfaces.named(place.surface) if place else None
        return placed.surface.at(place.x, place.y) + placed.corner if place and placed else None

    def _refresh(self) -> None:
        """Repaints only the tool's way from its last place, unless more than that has changed."""
        tool, before, self._spot = self._pointing.tool, self._spot, self._find_spot()
        page_ink = self._page_ink.strokes and (self._page_ink.strokes, self.surfaces.named(PAGE_TEXT))
        if (layout := (tool, tool is Tool.SPOTLIGHT and self._spot is not None, page_ink)) != self._layout:
            self._layout = layout
            self.update()
        elif tool and self._spot != before:
            for each in (before, self._spot):
                if each is not None:
                    self.update(tool_marks.box(tool, each, self._store.theme))
        self._refresh_line()

    def _refresh_line(self) -> None:
        """Repaints what has changed of the unfinished line, which is usually just its last segment."""
        shown = [
            _Shown(stroke, placed)
            for stroke in self._pointing.unfinished
            if (placed := self.surfaces.named(stroke.surface)) and placed.surface.axes == stroke.axes
        ]
        before, self._line = self._line, shown
        for old, new in zip_longest(before, shown):
            if old != new:
                first = len(old.stroke.xy) // 2 - 1 if old and new and new.extends(old) else 0
                for stroke, (surface, corner) in filter(None, (old, new)):
                    box = surface.box_round(stroke.points[:, first:], self._store.theme)
                    self.update(box.translated(corner.toPoint()))
