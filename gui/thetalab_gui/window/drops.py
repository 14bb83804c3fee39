"""Files and text that are dropped on the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent


def accept_drop(event: QDropEvent) -> bool:
    """Returns whether it carries something that can be opened."""
    usable = event.mimeData().hasUrls() or event.mimeData().hasText()
    if usable:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes its own
        event.accept()
    return usable
