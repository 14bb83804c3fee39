"""The black screen."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget


class Blank(QWidget):
    """Covers a window. A click on it brings the picture back."""

    switched = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.setObjectName("blank")
        self.setPalette(QPalette(QColor("black"), QColor("black")))
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setGeometry(0, 0, 16384, 16384)
        self.hide()

    def cover(self, covered: bool, until_any_key: bool = False) -> None:
        self.setVisible(covered)
        self.raise_()
        # Qt takes an opaque widget that has been moved to be in the open, and would paint it over the black.
        if middle := self._window.centralWidget():
            middle.setUpdatesEnabled(not covered)
        if application := QApplication.instance():
            (application.installEventFilter if until_any_key else application.removeEventFilter)(self)
        self.switched.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.cover(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A key or a click brings the picture back and does nothing else."""
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonRelease):
            self.cover(False)
            return True
        return False
