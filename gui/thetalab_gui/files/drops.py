"""Files and text that are dropped on the window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class Drops(QObject):
    def __init__(self, window: QWidget, receive: Callable[[QMimeData], object]) -> None:
        super().__init__(window)
        self._receive = receive
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # entering and moving are kinds of drop event too
            return False
        data = event.mimeData()
        if data.hasUrls() or data.hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes its own
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._receive(data)
        return True
