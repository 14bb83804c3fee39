"""A small picture of some points, for dialogs."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from thetalab.base.number_text import counted
from thetalab.examples import Example
from thetalab.model import view_fitting
from thetalab.model.scene import PanelName, Scene
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.panels.base.items import Image
from thetalab_gui.panels.base.plot_item import ThemedPlotItem
from thetalab_gui.panels.data.density_image import MOST_DRAWN_SINGLY, DensityCache
from thetalab_gui.style.theme import HAIR, Theme, tint


class Scatter(pg.GraphicsView):  # type: ignore[misc]
    """A scatter plot of some points, for dialogs."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._data: Example | None = None
        super().__init__(background=theme.colours.paper)
        self.setObjectName("scatter")
        self.setMinimumSize(theme.px(380), theme.px(260))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.plot_item = ThemedPlotItem(self)
        self._dots = pg.ScatterPlotItem(size=theme.px(7), pen=None, brush=tint(theme.colours.data))
        self._density = Image()
        self.addItem(self.plot_item)
        self.plot_item.addItem(self._dots)
        self.plot_item.addItem(self._density)
        self.draw(None)

    def draw(self, data: Example | None) -> None:
        self._data, theme = data, self._theme
        self.plot_item.setVisible(bool(data))
        self.setAccessibleDescription(
            f"{data.y_name} against {data.x_name}: {counted(len(data.points), 'point')}" if data else ""
        )
        self.viewport().update()
        if not data:
            return
        view = view_fitting.view_of(Scene(data.points), PanelName.DATA)
        room = QRectF(self.rect()).adjusted(4, theme.px(12), -4, -4)
        mapping = self.plot_item.show_view(lambda _: view, (data.x_name, data.y_name), room, theme)
        crowded = len(data.points) > MOST_DRAWN_SINGLY
        self._dots.setVisible(not crowded)
        self._density.setVisible(crowded)
        if crowded:
            DensityCache().showing(data.points, mapping, theme.scale).draw(self._density, theme.colours.data)
        else:
            self._dots.setData(*data.points.xy)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.setPen(self._theme.pen(self._theme.colours.border, HAIR))
        painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
        if not self._data:
            TextPainter(painter, QRectF(self.rect()), self._theme).notice("No points yet")

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._data:
            self.draw(self._data)
