"""Input that belongs to a whole window: a pinch, a finger that just misses a control, and Esc for a tool."""

import math

from PySide6.QtCore import QEvent, QLineF, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QEventPoint, QInputDevice, QKeyEvent, QMouseEvent, QNativeGestureEvent, QTouchEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QLineEdit, QWidget

from thetalab_gui.panels.base.finger import is_drag, is_finger
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.pointing.overlay import Overlay
from thetalab_gui.state.store import Store

_Type = QEvent.Type
_TOUCHES = {_Type.TouchBegin, _Type.TouchUpdate, _Type.TouchEnd, _Type.TouchCancel}
_PRESSES = {_Type.MouseButtonPress, _Type.MouseButtonDblClick}
_MOUSE = {*_PRESSES, _Type.MouseMove, _Type.MouseButtonRelease}
_KEYS = {_Type.ShortcutOverride, _Type.KeyPress}
_CONTROLS = QAbstractButton, QAbstractSlider, QLineEdit
_LEAST_TARGET = 44  # pixels across, for a finger
_LEAST_SPAN = 20  # pixels; between closer fingers, a tremor would be a large zoom


class WindowInput(QObject):
    """Watches the native window, whose events include no widget's painting and so cost little."""

    def __init__(self, store: Store, overlay: Overlay, view: QWidget) -> None:
        super().__init__(overlay)
        self._store, self._overlay, self._view = store, overlay, view
        self._pinching = False  # from a second finger's arrival until the next first finger's
        self._pinched: Panel | None = None
        self._fingers: tuple[set[int], QLineF] | None = None  # their ids, and the line between them
        self._tap: tuple[QPointF, QPointF] | None = None  # where a finger landed, and where it is taken to be
        self._slipped = self._resending = False
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._view:
            if kind == _Type.Show and (native := self._view.window().windowHandle()):
                native.installEventFilter(self)
        elif kind in _MOUSE and isinstance(event, QMouseEvent):
            return is_finger(event) and not self._resending and self._one_finger(watched, event)
        elif kind in _TOUCHES and isinstance(event, QTouchEvent):
            self._touch(event)
            if self._pinching and kind == _Type.TouchUpdate:  # or a scrolling widget would take it for a pan
                event.ignore()  # Qt then still reports the first finger's lifting as a mouse release
                return True
        elif kind == _Type.NativeGesture and isinstance(event, QNativeGestureEvent):
            return self._trackpad(event)
        elif kind in _KEYS and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            return self._escape(event)
        return False

    def _escape(self, event: QKeyEvent) -> bool:
        """Esc puts the tool down before it does anything else, such as ending the presentation."""
        busy = isinstance(QApplication.focusWidget(), QLineEdit) or QApplication.activePopupWidget()
        if self._store.pointing.tool is None or busy:
            return False
        event.accept()
        if event.type() == _Type.KeyPress:
            self._store.pointing.choose(None)
        return True

    def _panel_at(self, at: QPointF) -> Panel | None:
        at = self._view.mapFrom(self._view.window(), at)
        return self._overlay.surfaces.panel_at(at) if self._view.rect().contains(at.toPoint()) else None

    def _trackpad(self, event: QNativeGestureEvent) -> bool:
        panel = self._panel_at(event.position())
        if panel is None or event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
            return False
        at = panel.mapFrom(panel.window(), event.position())
        if not panel.dragging:
            panel.pinch(max(1 + event.value(), 0.1), at, at)
        return True

    def _touch(self, event: QTouchEvent) -> None:
        if event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return
        if event.type() in (_Type.TouchBegin, _Type.TouchCancel):
            self._pinching = False
        down = [each for each in event.points() if each.state() != QEventPoint.State.Released]
        if len(down) < 2:
            self._fingers = None
            return
        first, second = sorted(down, key=QEventPoint.id)[:2]
        line = QLineF(first.position(), second.position())
        before, ids = self._fingers, {first.id(), second.id()}
        self._fingers = ids, line
        if not self._pinching:
            self._pinching, self._pinched = True, self._panel_at(line.center())
            self._overlay.cancel_drag()
            self._store.let_go()
        elif before and before[0] == ids and (panel := self._pinched) and panel.isVisible():
            growth = max(line.length(), _LEAST_SPAN) / max(before[1].length(), _LEAST_SPAN)
            panel.pinch(growth, *(panel.mapFrom(panel.window(), each.center()) for each in (before[1], line)))

    def _one_finger(self, native: QObject, event: QMouseEvent) -> bool:
        """Sends a tap to the control that it was meant for. Returns whether the event has been dealt with."""
        at, kind = event.position(), event.type()
        if self._pinching and kind != _Type.MouseButtonRelease:
            return True
        if kind in _PRESSES:
            meant = self._place_on_control(at)
            self._tap, self._slipped = None if meant is None else (at, meant), False
        if self._tap is None:
            return False
        landed, meant = self._tap
        self._slipped |= is_drag(at - landed, by_finger=True)
        if self._slipped:
            meant = meant + at - landed
        if kind == _Type.MouseButtonRelease:
            self._tap = None
        if meant == at:
            return False
        places = meant, meant, event.globalPosition() + meant - at
        moved = QMouseEvent(
            kind, *places, event.button(), event.buttons(), event.modifiers(), event.pointingDevice()
        )
        self._resending = True
        try:
            QApplication.sendEvent(native, moved)
        finally:
            self._resending = False
        return True

    def _place_on_control(self, at: QPointF) -> QPointF | None:
        """The nearest place on a control, if the finger would be on it were it large enough for one."""
        window, least = self._view.window(), self._store.theme.px(_LEAST_TARGET)
        if isinstance(window.childAt(at.toPoint()), _CONTROLS):
            return at
        places = []
        for control in window.findChildren(QWidget):
            if isinstance(control, _CONTROLS) and control.isVisible() and control.window() is window:
                box = QRectF(control.rect().translated(control.mapTo(window, QPoint())))
                across, down = (max(least - side, 0) / 2 for side in (box.width(), box.height()))
                x = min(max(at.x(), box.left() + 1), box.right() - 2)
                place = QPointF(x, min(max(at.y(), box.top() + 1), box.bottom() - 2))
                in_reach = box.adjusted(-across, -down, across, down).contains(at)
                if in_reach and window.childAt(place.toPoint()) is control:
                    places.append(place)
        return min(places, key=lambda each: math.dist(each.toTuple(), at.toTuple()), default=None)
