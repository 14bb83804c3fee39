"""Whether a screen reader is running, and when controls must spare it their changes."""

from PySide6.QtGui import QAccessible

from thetalab_gui.state.store import Store


def is_listening() -> bool:
    """Whether a screen reader, or another assistive program, is running."""
    return QAccessible.isActive()


def must_wait(store: Store) -> bool:
    """Whether a control should only paint its new value, and give it to Qt when the drag or run ends.

    Qt reports each new text and value. At the rate of frames, that leaves Orca many seconds behind.
    """
    return is_listening() and bool(store.gestures)
