"""Presenter mode: full screen, large, with a pointer that the back row can follow."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QPainter, QPalette, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from thetalab_gui.commands.appearance import Appearance
from thetalab_gui.controls.key_routing import give_keys_to_window
from thetalab_gui.state.actions import Command
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import POINTER_FILL

_ARROW = ((0, 0), (0, 31), (8, 24), (13, 36), (19, 33), (14, 22), (24, 22))


class Presenter(QObject):
    """Enters and leaves presenter mode."""

    switched = Signal()

    def __init__(self, window: QMainWindow, store: Store, appearance: Appearance) -> None:
        super().__init__(window)
        self._window, self._store, self._appearance = window, store, appearance
        self._state_before = window.windowState()
        self._blank = QWidget(window)
        self._blank.setObjectName("blank")
        self._blank.setPalette(QPalette(QColor("black"), QColor("black")))
        self._blank.setAutoFillBackground(True)
        self._blank.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._blank.hide()

    @property
    def presenting(self) -> bool:
        return self._store.theme.presenting

    def commands(self) -> Iterator[Command]:
        # Clickers send Shift+F5 and a full stop as often as F5 and B.
        yield Command(
            "present", "Present", self._toggle, ("F5", "Shift+F5"), tip="Full screen, large and uncluttered"
        )
        yield Command(
            "blank", "Blank the screen", self._go_blank, ("B", "."), enabled=lambda: self.presenting
        )
        yield Command("leave", "Stop presenting", self.leave, ("Esc",), enabled=lambda: self.presenting)

    def leave(self) -> None:
        if self.presenting:
            self._unblank()
            QApplication.restoreOverrideCursor()
            self._window.setWindowState(self._state_before)
            self._appearance.present(False)
            self.switched.emit()

    def _toggle(self) -> None:
        if self.presenting:
            self.leave()
            return
        self._state_before = self._window.windowState()
        give_keys_to_window(self._window)
        self._window.showFullScreen()
        self._appearance.present(True)
        self.switched.emit()
        QApplication.setOverrideCursor(_pointer(self._window.screen().size().height() / 720))

    def _go_blank(self) -> None:
        self._store.let_go()
        self._blank.setGeometry(0, 0, 16384, 16384)
        self._cover(True)
        self._blank.raise_()
        if application := QApplication.instance():
            application.installEventFilter(self)

    def _unblank(self) -> None:
        self._cover(False)
        if application := QApplication.instance():
            application.removeEventFilter(self)

    def _cover(self, covered: bool) -> None:
        self._blank.setVisible(covered)
        # Qt takes an opaque widget that has been moved to be in the open, and would paint it over the black.
        if middle := self._window.centralWidget():
            middle.setUpdatesEnabled(not covered)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While blank, any key or click brings the picture back and does nothing else."""
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonRelease):
            self._unblank()
            return True
        return False


def _pointer(scale: float) -> QCursor:
    margin = 3
    picture = QPixmap(round(32 * scale), round(44 * scale))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.setPen(QPen(QColor("black"), 2.5))
        painter.setBrush(QColor(POINTER_FILL))
        painter.drawPolygon(QPolygonF([QPointF(x + margin, y + margin) for x, y in _ARROW]))
    return QCursor(picture, round(margin * scale), round(margin * scale))
