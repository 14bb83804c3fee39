"""A row of buttons that lies over a window's content."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab_gui.controls.button import RADIUS
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import HAIR, tint


class FloatingBar(ControlRow):
    """A row on a rounded background. It starts hidden, and its subclass places and shows it."""

    def __init__(self, store: Store, window: QWidget, name: str) -> None:
        super().__init__(store)
        self.setParent(window)
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.store.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(theme.colours.rule, HAIR))
            painter.setBrush(tint(theme.colours.window))
            radius = theme.px(RADIUS + 2)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
