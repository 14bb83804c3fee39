"""A slider that goes where it is clicked, is large enough to see, and makes one undo entry of a drag."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider

from thetalab.base.formula import Role
from thetalab.model.scene import Scene
from thetalab_gui.controls.key_routing import ARROWS, KeyConsumer, give_keys_to_window
from thetalab_gui.drawing.bitmap_cache import BitmapCache
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.state.screen_reader import must_wait
from thetalab_gui.state.store import Gesture, Store
from thetalab_gui.style.theme import LINE, NO_PEN, Shape, tint

_NOTCHES = 1000
# Called when a drag begins, so that the scale cannot shift under the hand.
Scale = Callable[[], Callable[[Scene, float], Scene]]


class Slider(KeyConsumer, QSlider):
    """Its place is a share of its length, from 0 to 1."""

    keys = frozenset({*ARROWS, Qt.Key.Key_Home, Qt.Key.Key_End})

    def __init__(self, store: Store, name: str, role: Role, scale: Scale) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._store, self._role, self._scale = store, role, scale
        self._held: tuple[Gesture, Callable[[Scene, float], Scene]] | None = None
        self.danger: float | None = None  # the share beyond which α diverges
        self._bitmaps = BitmapCache(store)
        self.setAccessibleName(name)
        self.setRange(0, _NOTCHES)
        self.setSingleStep(10)
        self.setTracking(False)  # so that the handle can move ahead of the value
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.ensurePolished()  # now, or the style would undo the next line
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares painting what lies behind
        self.valueChanged.connect(self._apply)

    def show_share(self, share: float, danger: float | None = None) -> None:
        value = round(min(max(share, 0.0), 1.0) * _NOTCHES)
        if must_wait(self._store):
            self.setSliderPosition(value)
        elif not value == self.value() == self.sliderPosition():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)
        if danger != self.danger:
            self.danger = danger
            self.update()

    def _apply(self, value: int) -> None:
        if self._held:
            gesture, change = self._held
            self._store.drag(gesture, lambda scene: change(scene, value / _NOTCHES))
        else:
            self._store.edit(lambda scene: self._scale()(scene, value / _NOTCHES), self.accessibleName())

    @property
    def _track(self) -> QRectF:
        radius, thickness = self._store.theme.px(11), self._store.theme.px(4)
        return QRectF(radius, (self.height() - thickness) / 2, self.width() - 2 * radius, thickness)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        give_keys_to_window(self)
        self._held = self._store.begin(), self._scale()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and event.buttons():
            share = (event.position().x() - self._track.left()) / max(self._track.width(), 1)
            self._apply(round(min(max(share, 0.0), 1.0) * _NOTCHES))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held and event.button() == Qt.MouseButton.LeftButton:
            gesture, self._held = self._held[0], None
            self._store.end(gesture)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, track, area, enabled = self._store.theme, self._track, QRectF(self.rect()), self.isEnabled()
        colours = theme.colours
        with QPainter(self) as painter:
            self._bitmaps.paint("track", (self.danger, enabled), painter, area, self._paint_track)
            edge, width = (colours.text, LINE) if self.hasFocus() else (colours.paper, 1.5)
            fill = theme.role(self._role) if enabled else colours.border
            handle = QPointF(
                track.left() + self.sliderPosition() / _NOTCHES * track.width(), area.height() / 2
            )
            PixelPainter(painter, area, theme).marker(handle, Shape.CIRCLE, fill, 18, edge, width)

    def _paint_track(self, painter: QPainter) -> None:
        theme, track = self._store.theme, self._track
        colours, rounding = theme.colours, track.height() / 2
        painter.fillRect(self.rect().adjusted(-1, -1, 1, 1), tint(colours.window))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        painter.setBrush(tint(colours.rule, 0.45 if self.isEnabled() else 0.2))
        painter.drawRoundedRect(track, rounding, rounding)
        if self.danger is not None:
            edge = track.left() + self.danger * track.width()
            painter.setBrush(tint(colours.error))
            painter.drawRoundedRect(
                QRectF(QPointF(edge, track.top()), track.bottomRight()), rounding, rounding
            )
            painter.drawRect(QRectF(edge - theme.px(1), track.top() - theme.px(6), theme.px(2), theme.px(16)))
