"""A panel with two axes, which can be zoomed and panned."""

from collections.abc import Hashable
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QWheelEvent

from thetalab import framing
from thetalab.scene import Scene
from thetalab.view import View, ticks
from thetalab_gui.panels.axis import Axis
from thetalab_gui.panels.canvas import Canvas, Mapping
from thetalab_gui.panels.ink import Ink
from thetalab_gui.panels.lettering import CENTRE
from thetalab_gui.panels.panel import Drag, Panel, notches_of
from thetalab_gui.store import Store
from thetalab_gui.theme import BODY, HAIR, TICK

Ticks = list[tuple[float, str]]
_ZOOM_PER_NOTCH = 0.85


class Plot(Panel):
    def __init__(self, store: Store) -> None:
        self.mapping = Mapping(View(0, 1, 0, 1), QRectF(0, 0, 1, 1))
        self.ticks: tuple[Ticks, Ticks] = [], []
        self._arranged_for: object = None
        self._axes = Axis(upright=False), Axis(upright=True)
        super().__init__(store)
        for axis in self._axes:
            self.addItem(axis)

    def axis_names(self) -> tuple[str, str]:
        raise NotImplementedError

    def absence(self) -> str:
        """Why there is nothing to plot, if that is so."""
        return "There is no cost until there is a point." if self.frame.problem.blank else ""

    def has_equal_axes(self) -> bool:
        return False

    def shown_view(self, aspect: float) -> View:
        view = framing.view_of(self.frame.scene, self.name)
        return view.with_equal_axes(aspect) if self.has_equal_axes() else view

    def x_ticks(self, view: View, most: float) -> Ticks:
        return ticks(view.left, view.right, most)

    def y_ticks(self, view: View, most: float) -> Ticks:
        return ticks(view.bottom, view.top, most)

    def axis_kind(self) -> Hashable:
        """Whatever else changes the axes."""
        return None

    def backdrop_key(self) -> Hashable:
        """Whatever else changes the backdrop."""
        return None

    def paint_backdrop(self, canvas: Canvas) -> None:
        """What seldom changes: the grid, unless a panel has something else."""
        view, area = canvas.view, canvas.area
        uprights = [(canvas.at(x, view.top).x(), x) for x, _ in self.ticks[0]]
        levels = [(canvas.at(view.left, y).y(), y) for y, _ in self.ticks[1]]
        for colour, zero in ((canvas.colours.grid, False), (canvas.colours.border, True)):
            lines = [(p, area.top(), p, area.bottom()) for p, value in uprights if (value == 0) == zero]
            lines += [(area.left(), p, area.right(), p) for p, value in levels if (value == 0) == zero]
            canvas.segments(np.array(lines).T, self.theme.pen(colour, 2 if zero else HAIR), smooth=False)

    def paint_plot(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def prepare(self) -> bool:
        key = (
            self.shown_view(1.0),
            self.axis_names(),
            self.axis_kind(),
            self.absence(),
            self.body,
            self.theme,
        )
        if key == self._arranged_for:
            return False
        self._arranged_for = key
        self._arrange()
        self.picture_area = QRectF() if self.absence() else self.mapping.area
        return True

    def _arrange(self) -> None:
        theme, body = self.theme, self.body
        height = max(body.height() - theme.px(TICK + BODY + 15), 10)
        left = body.left() + theme.px(BODY + 40)
        # The room for the y labels sets the plot's shape, which on equal axes sets the labels: so go twice.
        for _ in range(2):
            area = QRectF(left, body.top(), max(body.right() - theme.px(8) - left, 10), height)
            view = self.shown_view(area.width() / area.height())
            y_ticks = self.y_ticks(view, min(height / theme.px(34), 5 + height / theme.px(120)))
            widest = max((theme.width_of(text, TICK) for _, text in y_ticks), default=0.0)
            left = round(body.left() + theme.px(BODY + 16) + max(widest, theme.px(24)))
            if self.dragging:
                left = max(left, self.mapping.area.left())  # or the plot would shiver while it is panned
            if left == area.left():
                break
        self.mapping = Mapping(view, area)
        self.ticks = self._spaced_x_ticks(view, area), y_ticks
        self._place_axes()

    def _spaced_x_ticks(self, view: View, area: QRectF) -> Ticks:
        theme, room = self.theme, min(max(area.width() / 11, 44 * self.theme.scale), 90 * self.theme.scale)
        while True:
            found = self.x_ticks(view, area.width() / room)
            widths = [theme.width_of(text, TICK) for _, text in found]
            places = [self.mapping.at(value, view.bottom).x() for value, _ in found]
            spans = [
                (place - width / 2, place + width / 2) for place, width in zip(places, widths, strict=True)
            ]
            if room > area.width() or all(
                end + theme.px(12) < start for (_, end), (start, _) in pairwise(spans)
            ):
                return [
                    tick
                    for tick, (start, end) in zip(found, spans, strict=True)
                    if start > 2 and end < self.width() - 2
                ]
            room *= 1.4

    def _place_axes(self) -> None:
        at, view = self.mapping.at, self.mapping.view
        across = [(at(x, view.bottom).x(), text) for x, text in self.ticks[0]]
        up = [(at(view.left, y).y(), text) for y, text in self.ticks[1]]
        for axis, marks in zip(self._axes, (across, up), strict=True):
            axis.setVisible(not self.absence())
            axis.place(QRectF(self.rect()), self.mapping.area, marks, self.theme)

    def paint(self, painter: QPainter) -> None:
        if sentence := self.absence():
            Ink(painter, self.body, self.theme).notice(sentence)
            return
        area = self.mapping.area
        if self.repaints_all:
            self._paint_axis_names(Ink(painter, self.body, self.theme))
        painter.setClipRect(area.toRect())
        key = self.mapping.view, self.axis_kind(), self.backdrop_key()
        self.layers.paint(
            "backdrop",
            key,
            painter,
            area,
            lambda on: self.paint_backdrop(Canvas(on, self.mapping, self.theme)),
        )
        self.paint_plot(Canvas(painter, self.mapping, self.theme))

    def name_boxes(self) -> tuple[QRectF, QRectF]:
        """Where the x and y axis names are."""
        area, body, depth = self.mapping.area, self.body, self.theme.px(BODY + 5)
        return QRectF(area.left(), body.bottom() - depth, area.width(), depth), QRectF(
            body.left(), area.top(), depth, area.height()
        )

    def _paint_axis_names(self, ink: Ink) -> None:
        (x_name, y_name), (below, beside) = self.axis_names(), self.name_boxes()
        ink.text(below, self.theme.elided(x_name, BODY, below.width()), ink.colours.text, BODY, CENTRE)
        if len(y_name) < 3:
            ink.text(beside, y_name, ink.colours.text, BODY, CENTRE)
            return
        ink.painter.save()
        ink.painter.translate(beside.bottomLeft())
        ink.painter.rotate(-90)
        turned = QRectF(0, 0, beside.height(), beside.width())
        ink.text(turned, self.theme.elided(y_name, BODY, turned.width()), ink.colours.text, BODY, CENTRE)
        ink.painter.restore()

    def in_plot(self, at: QPointF | None) -> bool:
        return at is not None and not self.absence() and self.mapping.area.contains(at)

    def pan_from(self, at: QPointF) -> Drag | None:
        view, (across, up) = self.mapping.view, self.mapping.per_pixel

        def pan(scene: Scene, to: QPointF) -> Scene:
            moved = view.panned((at.x() - to.x()) * across, (to.y() - at.y()) * up)
            return framing.with_view(scene, self.name, moved)

        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        return None if self.absence() else pan

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.dragging or self.absence():
            return
        factor, shown = _ZOOM_PER_NOTCH ** notches_of(event), self.mapping.view
        across, up = (factor if zooms else 1.0 for zooms in self._zoomed_axes(event))
        view = shown.zoomed(across, up, *self.mapping.values(event.position()))
        if view != shown:
            self.store.edit(lambda scene: framing.with_view(scene, self.name, view), f"zoom {self.name}")

    def _zoomed_axes(self, event: QWheelEvent) -> tuple[bool, bool]:
        """Whether x and y zoom. Over an axis only that one does; Shift picks x, and Ctrl picks y."""
        at, area, keys = event.position(), self.mapping.area, event.modifiers()
        x = at.y() > area.bottom() or bool(keys & Qt.KeyboardModifier.ShiftModifier)
        y = at.x() < area.left() or bool(keys & Qt.KeyboardModifier.ControlModifier)
        return (True, True) if x == y or self.has_equal_axes() else (x, y)

    def hover(self, at: QPointF | None) -> None:
        self.viewport().setCursor(
            Qt.CursorShape.CrossCursor if self.in_plot(at) else Qt.CursorShape.ArrowCursor
        )
