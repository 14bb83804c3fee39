"""The sheet of paper behind a card or a page's text."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from thetalab_gui.controls.button import RADIUS
from thetalab_gui.style.theme import Theme, tint


def paint_paper(widget: QWidget, box: QRect, theme: Theme) -> None:
    radius = theme.px(RADIUS)
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(tint(theme.colours.border))
        painter.setBrush(tint(theme.colours.paper))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
