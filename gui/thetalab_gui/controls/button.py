"""A button that a click does not give focus to, so that Space still plays afterwards."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QToolButton, QWidget

from thetalab_gui.controls.key_routing import ENTER, KeyConsumer


class Button(KeyConsumer, QToolButton):
    keys = frozenset({Qt.Key.Key_Space})

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)
