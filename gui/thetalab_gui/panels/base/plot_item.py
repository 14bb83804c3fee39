"""A pyqtgraph `PlotItem` that shows a `View`, in the app's theme."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QWidget

from thetalab.geometry.view import View, ticks
from thetalab_gui.drawing.plot_painter import ViewTransform
from thetalab_gui.panels.base.axis import Axis, TickRule
from thetalab_gui.panels.base.items import Image
from thetalab_gui.style.theme import BODY, TICK, Theme


class _ViewBox(pg.ViewBox):  # type: ignore[misc]
    """Clips on whole pixels. pyqtgraph adds half of one, so every frame would repaint the axes too."""

    def boundingRect(self) -> QRectF:
        bounds: QRectF = self.rect()
        return bounds

    def shape(self) -> QPainterPath:
        path = QPainterPath()
        path.addRect(self.rect())
        return path

    def addItem(self, item: QGraphicsItem, ignoreBounds: bool = False) -> None:
        """A panel repaints its own items as it draws. Any other may change at any time, so Qt must watch."""
        super().addItem(item, ignoreBounds)
        if not isinstance(item, Image):
            self.getViewWidget().setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.MinimalViewportUpdate)


class ThemedPlotItem(pg.PlotItem):  # type: ignore[misc]
    """A pyqtgraph PlotItem with the theme's axes."""

    def __init__(self, widget: QWidget, x_rule: TickRule = ticks, y_rule: TickRule = ticks) -> None:
        x_axis, y_axis = Axis("bottom", x_rule), Axis("left", y_rule)
        box = _ViewBox(enableMouse=False, enableMenu=False)
        super().__init__(viewBox=box, axisItems={"bottom": x_axis, "left": y_axis}, enableMenu=False)
        self.x_axis, self.y_axis = x_axis, y_axis
        self._styled_for: object = None
        self._laid_out_for: object = None
        self.hideButtons()
        self.disableAutoRange()
        self.showGrid(x=True, y=True)
        self.layout.setContentsMargins(0, 0, 0, 0)
        for axis in (x_axis, y_axis):
            axis.setZValue(box.zValue() - 1)  # the grid goes under the data
        for unused in ("top", "right"):  # though hidden, each would rewrite its name on every zoom
            self.getAxis(unused).enableAutoSIPrefix(False)
        box.borderRect.hide()
        for blank in (self, box, box.childGroup):  # saves calls into Python on every frame
            blank.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        widget.destroyed.connect(self.ctrlMenu.deleteLater)  # it has no parent

    def show_view(
        self,
        view_for: Callable[[float], View],
        names: tuple[str, str],
        room: QRectF,
        theme: Theme,
        least_left: float = 0,
        is_maths: Callable[[str], bool] = lambda name: False,
    ) -> ViewTransform:
        """Lays the plot out in `room`, for the view that suits its width over its height."""
        if (theme, room) != self._styled_for:
            self._styled_for = theme, room
            for axis in (self.x_axis, self.y_axis):
                axis.restyle(theme, room.adjusted(-2, -theme.px(12), 1, 2))
            self.x_axis.setHeight(theme.px(TICK + BODY + 15))
        outer = room.adjusted(0, theme.px(2), -theme.px(8), 0)
        height, margin = max(outer.height() - self.x_axis.fixedHeight, 10), theme.px(BODY + 40)
        # The room for the y labels sets the plot's shape, which on equal axes sets the labels: so go twice.
        for last in (False, True):
            width = max(outer.width() - margin, 10)
            view = view_for(width / height)
            self.y_axis.ticks = self.y_axis.choose_ticks(view.bottom, view.top, height)
            widest = max((theme.width_of(text, TICK) for _, text in self.y_axis.ticks), default=0.0)
            needed = round(max(theme.px(BODY + 16) + max(widest, theme.px(24)), least_left - outer.left()))
            if last or needed == margin:
                break
            margin = needed
        self.x_axis.ticks = self.x_axis.choose_ticks(view.left, view.right, width)
        if (layout := (theme, room, margin, names)) != self._laid_out_for:
            self._laid_out_for = layout
            self.y_axis.setWidth(margin)
            self.setGeometry(outer.left(), outer.top(), margin + width, self.x_axis.fixedHeight + height)
            self.layout.activate()
            self.x_axis.set_name(names[0], width, is_maths(names[0]))
            self.y_axis.set_name(names[1], height, is_maths(names[1]))
        self.vb.setRange(xRange=(view.left, view.right), yRange=(view.bottom, view.top), padding=0)
        return ViewTransform.of(self.vb, view)
