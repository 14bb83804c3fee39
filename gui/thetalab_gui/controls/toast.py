"""A passing message that never needs an answer, shown beside what caused it."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QMouseEvent, QSinglePointEvent, QWindow
from PySide6.QtWidgets import QApplication, QWidget

from thetalab_gui.controls.bubble import Bubble
from thetalab_gui.state.store import Store

_POINTER_EVENTS = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
}
_POINTER_SIZE = 24


class Toast(Bubble):
    """The Store's latest message.

    One that comes while the window handles the mouse goes by the pointer, and one that comes of a key goes by
    the widget with focus. Any other, as from a menu or a file, goes at the top of `panels`.
    """

    def __init__(self, store: Store, parent: QWidget, panels: QWidget) -> None:
        super().__init__(store, parent, "message")
        self._panels, self._about = panels, store.scene
        self._input: QPoint | QWidget | None = None  # where the event that is being handled comes from
        self._cause: QRect | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._handled = QTimer(self, singleShot=True, interval=0)
        self._handled.timeout.connect(self._forget_input)
        store.notified.connect(self._notify)
        store.restyled.connect(self._lose_cause)
        store.changed.connect(self._hide_if_outdated)

    def watch_input(self, window: QWindow) -> None:
        """Follow the native window's events, which include no widget's painting and so cost little."""
        window.installEventFilter(self)

    def move_beside(self, cause: QWidget) -> None:
        self._cause = self._box_of(cause)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _POINTER_EVENTS and isinstance(event, QSinglePointEvent):
            self._input = event.position().toPoint()
            self._handled.start()
        elif kind == QEvent.Type.KeyPress:
            self._input = QApplication.focusWidget()
            self._handled.start()
        elif kind == QEvent.Type.Resize:
            self._lose_cause()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _notify(self, sentence: str, refusal: bool) -> None:
        self._about, self.is_refusal, self._cause = self._store.scene, refusal, None
        if isinstance(self._input, QPoint):
            size = self._store.theme.px(_POINTER_SIZE)
            self._cause = QRect(0, 0, size, size)
            self._cause.moveCenter(self._over.mapFrom(self.window(), self._input))
        elif self._input and self._input is not self._over and self._over.isAncestorOf(self._input):
            self._cause = self._box_of(self._input)
        self.setText(sentence)
        self._place()
        self.show()
        self.raise_()
        self._timer.start(4000 + 50 * len(sentence))

    def _box_of(self, widget: QWidget) -> QRect:
        """The widget's place, or for one as tall as a panel, a line under its header."""
        box, header = QRect(widget.mapTo(self._over, QPoint()), widget.size()), self._store.theme.px(72)
        return box if box.height() < header else QRect(box.left(), box.top() + header, box.width(), 1)

    def _place(self) -> None:
        self.point_at(self._cause or self._box_of(self._panels), tail=self._cause is not None)

    def _lose_cause(self) -> None:
        """The controls are about to move, so the message goes to the top once they have."""
        if not self.isHidden():
            self._cause = None
            QTimer.singleShot(0, self, self._place)

    def _forget_input(self) -> None:
        self._input = None

    def _hide_if_outdated(self) -> None:
        if not self.isHidden() and self._store.scene != self._about and not self._store.gestures:
            self.hide()
