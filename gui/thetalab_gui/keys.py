"""Letting the widget with focus use keys that are otherwise the window's shortcuts."""

from collections.abc import Container

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
ENTER = frozenset({Qt.Key.Key_Return, Qt.Key.Key_Enter})
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def claims_key(event: QEvent, keys: Container[int]) -> bool:
    """Call from `event`: it turns a shortcut on one of these keys back into a key press."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    event.setAccepted(event.key() in keys and not event.modifiers() & _COMMAND_KEYS)
    return event.isAccepted()
