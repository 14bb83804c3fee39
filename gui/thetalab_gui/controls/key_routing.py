"""Who gets a key: the window, whose shortcuts they are, or the widget with focus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QListWidget, QMainWindow, QWidget

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
ENTER = frozenset({Qt.Key.Key_Return, Qt.Key.Key_Enter})
_ENDS = frozenset({Qt.Key.Key_Home, Qt.Key.Key_End})
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def give_keys_to_window(widget: QWidget) -> None:
    """Focus rests on the window's middle. Were it nowhere, Qt would give it to Undo, and Space would undo."""
    window = widget.window()
    if isinstance(window, QMainWindow) and (middle := window.centralWidget()):
        if widget.hasFocus() and widget is not middle:
            QWidget.setTabOrder(widget, middle)  # so that Tab goes on from here, and Shift+Tab comes back
        middle.setFocus()
    else:
        widget.clearFocus()


class KeyConsumer:
    """A widget that has its own use for some keys."""

    keys: frozenset[int] = frozenset()

    def claims(self, event: QKeyEvent) -> bool | None:
        """True takes the key, False gives it to the window, and None leaves that to Qt."""
        return (event.key() in self.keys and not event.modifiers() & _COMMAND_KEYS) or None


class ListBox(KeyConsumer, QListWidget):
    """A list that keeps Home and End for itself."""

    keys = _ENDS


class ChoiceBox(KeyConsumer, QComboBox):
    """A drop-down list that keeps Home and End for itself."""

    keys = _ENDS

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a notch in passing must not change the choice


class KeyRouter(QObject):
    """Watches only the widget with focus. Python in every widget's `event` would slow each frame."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and isinstance(new, KeyConsumer):
            new.installEventFilter(self)
            # Qt passes focus on when its holder is hidden or disabled, and nobody chose where to.
            if old and old.window() is new.window() and not (old.isVisible() and old.isEnabled()):
                give_keys_to_window(new)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        assert isinstance(watched, KeyConsumer)
        assert isinstance(event, QKeyEvent)
        claimed = watched.claims(event)
        event.setAccepted(bool(claimed))
        return claimed is not None
