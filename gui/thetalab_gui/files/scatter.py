"""A small picture of some points, for dialogs."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab import framing
from thetalab.examples import Example
from thetalab.numbers import counted
from thetalab.scene import Panel, Scene
from thetalab.view import View, ticks
from thetalab_gui.theme import HAIR, TICK, Theme, tint

_CELLS = 200  # along each side; one dot stands for all the points in a cell
_Align = Qt.AlignmentFlag


class Scatter(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("scatter")
        self.setMinimumSize(theme.px(380), theme.px(260))
        self._theme = theme
        self._shown: tuple[Example, View] | None = None
        self._dots: list[list[float]] = []  # as shares of the plot's width and height

    def draw(self, data: Example | None) -> None:
        self._shown = None
        if data:
            view = framing.view_of(Scene(data.points), Panel.DATA)
            taken = np.zeros((_CELLS + 1, _CELLS + 1), bool)
            for block in data.points.blocks:
                shares = (block.xy.T - (view.left, view.bottom)) / (view.width, view.height)
                taken[tuple(np.rint(shares * _CELLS).astype(int).T)] = True
            self._shown, self._dots = (data, view), (np.argwhere(taken) / _CELLS).tolist()
        self.setAccessibleDescription(
            f"{data.y_name} against {data.x_name}: {counted(len(data.points), 'point')}" if data else ""
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.colours.paper))
            painter.setPen(theme.pen(theme.colours.border, HAIR))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if self._shown:
                self._paint_dots(painter, self._paint_axes(painter, *self._shown))
            else:
                painter.setPen(tint(theme.colours.quiet))
                painter.drawText(self.rect(), _Align.AlignCenter, "No points yet")

    def _paint_axes(self, painter: QPainter, data: Example, view: View) -> QRectF:
        theme, line = self._theme, self._theme.px(TICK + 8)
        ups = ticks(view.bottom, view.top, 5)
        margin = max((theme.width_of(label, TICK) for _, label in ups), default=0) + line * 0.7
        plot = QRectF(self.rect()).adjusted(margin, 1.3 * line, -line, -2.1 * line)

        def write(text: str, left: float, top: float, width: float, side: Qt.AlignmentFlag) -> None:
            painter.setPen(tint(theme.colours.quiet))
            box = QRectF(left, top, width, line)
            painter.drawText(box, side | _Align.AlignVCenter, theme.elided(text, TICK, width))

        painter.setFont(theme.font(TICK))
        write(data.y_name, line / 3, line / 6, self.width() - line, _Align.AlignLeft)
        write(data.x_name, plot.left(), plot.bottom() + line, plot.width(), _Align.AlignHCenter)
        for value, label in ups:
            y = plot.bottom() - (value - view.bottom) / view.height * plot.height()
            write(label, 0, y - line / 2, margin - line / 4, _Align.AlignRight)
            painter.setPen(theme.pen(theme.colours.grid, HAIR))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        widest = max((theme.width_of(label, TICK) for _, label in ticks(view.left, view.right, 6)), default=0)
        for value, label in ticks(view.left, view.right, min(plot.width() / (widest + line), 6)):
            x = plot.left() + (value - view.left) / view.width * plot.width()
            write(label, x - plot.width() / 2, plot.bottom(), plot.width(), _Align.AlignHCenter)
            painter.setPen(theme.pen(theme.colours.grid, HAIR))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()))
        painter.setPen(theme.pen(theme.colours.rule, HAIR))
        painter.drawPolyline([plot.topLeft(), plot.bottomLeft(), plot.bottomRight()])
        return plot

    def _paint_dots(self, painter: QPainter, plot: QRectF) -> None:
        few = len(self._dots) < 500
        pen = self._theme.pen(self._theme.colours.data, 7 if few else 2.5)
        painter.setPen(pen)
        if few:
            rounded = painter.pen()  # a copy: the theme's pens are shared
            rounded.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(rounded)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left, bottom, width, height = plot.left(), plot.bottom(), plot.width(), plot.height()
        painter.drawPoints([QPointF(left + x * width, bottom - y * height) for x, y in self._dots])
