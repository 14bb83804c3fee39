"""What all panels share: a titled card with one painted picture, and drags that become edits."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QMenu

from thetalab.base.number_text import counted
from thetalab.model.frame import Frame
from thetalab.model.scene import PanelName, Scene
from thetalab_gui.controls.key_routing import ARROWS, KeyConsumer, give_keys_to_window
from thetalab_gui.drawing.bitmap_cache import BitmapCache
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.drawing.ink import InkLayer, PenSurface
from thetalab_gui.drawing.mark_names import MarkNames
from thetalab_gui.panels.base import finger
from thetalab_gui.panels.base.header import Header
from thetalab_gui.panels.base.items import Painting
from thetalab_gui.panels.base.pointer_label import paint_pointer_label
from thetalab_gui.state.store import Gesture, Store
from thetalab_gui.style.theme import HAIR, LINE, tint

Drag = Callable[[Scene, QPointF], Scene]
_BOWL_ZOOM_PER_NOTCH = 1.1


def notches_of(event: QWheelEvent) -> float:
    """How far the wheel turned away from the user. Scrolling sideways counts for nothing."""
    across, up = event.angleDelta().x(), event.angleDelta().y()
    if abs(across) > abs(up):  # macOS also reports the wheel as sideways while Shift is down
        up = across if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0
    return min(max(up / 120, -10), 10)


@dataclass
class _Press:
    at: QPointF
    button: Qt.MouseButton
    drag: Drag | None
    gesture: Gesture
    by_finger: bool = False
    is_double: bool = False
    offset: QPointF = field(default_factory=QPointF)  # from a finger to what it has taken hold of
    moved: bool = False


_STILL_FOR = 200  # milliseconds after which the wheel has stopped


class Panel(KeyConsumer, pg.GraphicsView):  # type: ignore[misc]
    """The base of all panels: a titled card that draws a Frame and turns drags into edits."""

    name: ClassVar[PanelName]
    menu_items: ClassVar[tuple[str, ...]] = ()
    keys = frozenset(ARROWS)
    drags_at_once: ClassVar[bool] = False  # whether a press alone is already an edit
    click_adds_point: ClassVar[bool] = False  # if so, it takes a double click while presenting

    def __init__(self, store: Store) -> None:
        self.store, self.frame, self.theme = store, store.frame, store.theme
        self.body = QRectF()  # the card under its header
        self.picture_area = QRectF()  # what changes from frame to frame; `paint` covers all of it
        self.repaints_all, self._changing = True, QRegion()
        self._press: _Press | None = None
        self.mark_names = MarkNames()  # of the latest painting; give it to each PixelPainter
        self.pointer: QPointF | None = None  # where the mouse is, while no button is down
        self.pointed_name = ""  # what the label beside the pointer says
        self.bitmaps = BitmapCache(store)
        self.ink = InkLayer()
        self._told_to_double_click = False
        super().__init__(background=None)
        self.rest_timer = QTimer(self, singleShot=True, interval=_STILL_FOR)
        self.rest_timer.timeout.connect(self.draw_at_rest)
        self.setObjectName(f"{self.name}-panel")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAcceptDrops(False)
        # `draw` asks for repaints itself. Left to their scenes, the panels would be painted twice a frame.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().ungrabGesture(Qt.GestureType.PanGesture)  # two fingers go to `pinch`
        self.viewport().setAutoFillBackground(False)
        self._card = Painting(self._paint_card)
        self._card.setRect(0, 0, 1e5, 1e5)
        self._card.setZValue(-1)
        self.addItem(self._card)
        self._ink_item = Painting(self._paint_ink)
        self._ink_item.setRect(0, 0, 1e5, 1e5)
        self._ink_item.setZValue(1e6)
        self._ink_item.hide()
        self.addItem(self._ink_item)
        hold = QGuiApplication.styleHints().mousePressAndHoldInterval()
        self._long_press = QTimer(self, singleShot=True, interval=hold)
        self._long_press.timeout.connect(self._finish_long_press)
        self.menu = QMenu(self)
        self.header = Header(self, store, self.name, self.menu)

    @property
    def dragging(self) -> bool:
        return self._press is not None and self._press.gesture in self.store.gestures

    @property
    def drag_under_way(self) -> Drag | None:
        return self._press.drag if self._press and self._press.moved and self.dragging else None

    def draw(self, frame: Frame) -> None:
        self.frame = frame
        moved, title = self.prepare(), self.title()
        self.header.set_text(title, self.caption)
        self._changing = QRegion(self.picture_area.toRect()).united(self.header.changed_box)
        self.viewport().update(
            QRegion(self.rect()).subtracted(self.header.buttons_box) if moved else self._changing
        )
        self._follow_ink(moved)

    def draw_at_rest(self) -> None:
        """For a panel that starts `rest_timer` when it draws roughly under the wheel."""
        self.draw(self.store.frame)

    def keep_picture(self, frame: Frame) -> None:
        """In place of `draw`, for a frame in which nothing but the panel's ink can differ."""
        self.frame = frame
        self._follow_ink(moved=False)

    def accessibleName(self) -> str:
        """This and the description are worked out on demand. Set on each frame, they would be read out."""
        return self.header.title

    def accessibleDescription(self) -> str:
        count = len(self.ink.strokes)
        drawn = f" It has {counted(count, 'pen stroke')} on it." if count else ""
        return self.description() + drawn if self.header.title else ""

    def cursor_reading(self) -> tuple[str, ...]:
        """Sentences about what the keyboard's cursor is on. Those that change are spoken."""
        return ()

    def surface(self) -> PenSurface:
        """The coordinates of pen strokes and of the laser on this panel."""
        return PenSurface.of_box(self.name.value, self.body, QRectF(self.rect()))

    def _follow_ink(self, moved: bool) -> None:
        """Ink can lie anywhere, even under the header's buttons, so a change repaints the whole panel."""
        ink = self.frame.scene.ink
        strokes = ink.on(self.name, self.surface().axes) if ink else ()
        if strokes != self.ink.strokes or (moved and strokes):
            self.ink.strokes = strokes
            self._ink_item.setVisible(bool(strokes))
            self.viewport().update()

    def _paint_ink(self, painter: QPainter) -> None:
        self.ink.paint(painter, self.surface(), self.theme)

    def repaint_picture(self) -> None:
        self.viewport().update(self._changing)

    def restyle(self) -> None:
        self.theme = self.store.theme
        self.header.arrange()
        self.body = QRectF(self.rect()).adjusted(4, self.header.height, -4, -4)
        self.viewport().update()

    def title(self) -> str:
        raise NotImplementedError

    def caption(self) -> str:
        return "" if self.frame.problem.blank else self.frame.theta_text

    def description(self) -> str:
        """What the panel shows, in words."""
        raise NotImplementedError

    def prepare(self) -> bool:
        """Get ready for the frame, and set `picture_area`. Returns whether anything round it has changed."""
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def take_hold(self, at: QPointF) -> Drag | None:
        """What dragging with the left button from here does."""
        return None

    def pan_from(self, at: QPointF) -> Drag | None:
        """What any other drag does."""
        return None

    def click(self, at: QPointF) -> None:
        """A left click on nothing that could be held."""

    def right_click(self, at: QPointF) -> None:
        self.menu.popup(self.mapToGlobal(at.toPoint()))

    def hover(self, at: QPointF | None) -> None:
        """The mouse is here with no button down, or has left."""

    def scroll_by(self, notches: float, at: QPointF) -> None:
        """The wheel turned; positive is away from the user."""

    def pinch(self, growth: float, start: QPointF, end: QPointF) -> None:
        """Two fingers have spread by that factor, while the place between them went from `start` to `end`."""
        if self.name is PanelName.BOWL:  # on the other panels that are not plots, the wheel scrolls
            self.scroll_by(math.log(growth, _BOWL_ZOOM_PER_NOTCH), end)

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        """What an arrow key does while the panel has focus."""
        return scene

    def _paint_card(self, painter: QPainter) -> None:
        if self.repaints_all:
            card, theme = self.rect(), self.theme
            colour, width = (theme.colours.text, LINE) if self.hasFocus() else (theme.colours.border, HAIR)
            painter.fillRect(card, tint(theme.colours.paper))
            painter.setPen(theme.pen(colour, width))
            painter.drawRect(card.adjusted(0, 0, -1, -1))
        self.paint(painter)
        self.header.paint(painter, self.repaints_all)

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        watched = self.viewportUpdateMode() != QGraphicsView.ViewportUpdateMode.NoViewportUpdate
        self.repaints_all = (
            watched
            or self.theme.vector  # it has no bitmap to cover the last picture
            or (region != self._changing and not region.subtracted(self._changing).isEmpty())
        )
        if region.intersects(self.picture_area.toRect()):
            self.mark_names = MarkNames()
        if self.repaints_all:
            super().paintEvent(event)
        else:
            # No axis is touched and there are only the panel's own items, so the scene need not be searched.
            with QPainter(self.viewport()) as painter:
                self._card.paint(painter)
                if self.ink.strokes:
                    painter.setClipping(False)
                    self._ink_item.paint(painter)
        self.repaints_all, self.pointed_name = True, self._name_under_pointer()
        if self.pointer is not None and self.pointed_name:
            with QPainter(self.viewport()) as painter:
                paint_pointer_label(painter, self.picture_area, self.theme, self.pointer, self.pointed_name)

    def _name_under_pointer(self) -> str:
        if self.pointer is None or not self.picture_area.contains(self.pointer):
            return ""
        return self.frame.in_notation(self.mark_names.at(self.pointer))

    def _move_pointer(self, at: QPointF | None) -> None:
        self.pointer = at
        if self.pointed_name or self._name_under_pointer():
            self.repaint_picture()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:  # pyqtgraph also calls this itself, before the panel is built
            self.restyle()
            self.draw(self.store.frame)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            return
        # Leave any field, so that what was typed counts and Space plays again.
        if not self.hasFocus():
            give_keys_to_window(self)
        self._move_pointer(None)
        at = event.position()
        plain = (
            event.button() == Qt.MouseButton.LeftButton
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        by_finger = finger.is_finger(event)
        drag, held_at = self._hold_near(at, by_finger) if plain else (None, at)
        button = (
            event.button()
            if plain or event.button() == Qt.MouseButton.RightButton
            else Qt.MouseButton.NoButton
        )
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        self._press = _Press(at, button, drag, self.store.begin(), by_finger, is_double, held_at - at)
        if by_finger:  # it edits nothing yet, since it may become a long press or half of a pinch
            self._long_press.start()
        elif drag and self.drags_at_once:
            self._press.moved = True
            self.mouseMoveEvent(event)

    def _hold_near(self, at: QPointF, by_finger: bool) -> tuple[Drag | None, QPointF]:
        """The drag that a press begins, and the place that it takes hold of."""
        for place in finger.places_under(at, self.theme.scale) if by_finger else (at,):
            if drag := self.take_hold(place):
                return drag, place
        return None, at

    def _finish_long_press(self) -> None:
        """A long press is a finger's right click."""
        press = self._press
        if press and press.by_finger and self.dragging and not press.moved:
            self._press = None
            self.store.end(press.gesture)
            self.right_click(press.at + press.offset)

    def _left_click(self, press: _Press) -> None:
        if press.is_double or not (self.click_adds_point and self.theme.presenting):
            self.click(press.at)
        elif not self._told_to_double_click:
            self._told_to_double_click = True
            self.store.notify("While presenting, it takes a double click or a double tap to add a point.")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press and not event.buttons():
            self._press = None
            self.store.let_go()
        press, at = self._press, event.position()
        if press is None:
            self._move_pointer(at)
            self.hover(at)
            return
        if not press.moved and finger.is_drag(at - press.at, press.by_finger):
            press.moved, press.drag = True, press.drag or self.pan_from(press.at)
        if press.moved and (drag := press.drag):
            self.store.drag(press.gesture, lambda scene: drag(scene, at + press.offset))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.buttons():
            return
        press, clicked = self._press, self.dragging and not self._press.moved and not self._press.drag
        self._long_press.stop()
        if self.drags_at_once and not press.moved and (drag := press.drag):  # a tap
            self.store.drag(press.gesture, lambda scene: drag(scene, press.at + press.offset))
        self._press = None
        self.store.end(press.gesture)
        if clicked and press.button == Qt.MouseButton.LeftButton:
            self._left_click(press)
        elif clicked and press.button == Qt.MouseButton.RightButton:
            self.right_click(press.at)
        self.hover(None if press.by_finger else event.position())

    def hideEvent(self, event: QEvent) -> None:
        self.bitmaps.clear()
        self.pointer = None
        if self._press:  # its release will never come, and the store is in the middle of drawing
            self._press = None
            QTimer.singleShot(0, self.store, self.store.let_go)

    def leaveEvent(self, event: QEvent) -> None:
        self._move_pointer(None)
        self.hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.dragging and (notches := notches_of(event)):
            self.scroll_by(notches, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            across, up = (stride * each for each in ARROWS[event.key()])
            self.store.edit(lambda scene: self.nudge(scene, across, up), f"nudge {self.name}")
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
