"""pyqtgraph's axis, with the app's numbers, its theme and a name in plain text or typeset."""

import html
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from thetalab_gui.drawing import maths
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.style.theme import BODY, HAIR, TICK, Theme, tint

Ticks = list[tuple[float, str]]
TickRule = Callable[[float, float, float], Ticks]  # from a range, and the most ticks that fit along it
_TICK_LENGTH = 4


class Axis(pg.AxisItem):  # type: ignore[misc]
    """`rule` gives round values with their labels, and the axis takes as many as there is room for."""

    def __init__(self, orientation: str, rule: TickRule) -> None:
        self._rule, self._upright = rule, orientation == "left"
        self._theme, self._card, self._bounds = Theme(), QRectF(), QRectF()
        self._name = ""
        self._typeset: maths.Maths | None = None
        self._name_place = 0.0, 0.0, False  # its centre, and whether it is turned
        self.ticks: Ticks = []
        self.picture: Any = None
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=_TICK_LENGTH, tickAlpha=255, autoExpandTextSpace=False)
        self.setStyle(tickTextOffset=4 if self._upright else 2)
        self.label.document().setDocumentMargin(0)

    def restyle(self, theme: Theme, card: QRectF) -> None:
        """Numbers may reach beyond the ends of the axis, as far as the edge of the `card`."""
        self.prepareGeometryChange()
        self._theme, self._card = theme, card
        self.label.setFont(theme.font(BODY))
        self.setTickFont(theme.font(TICK))
        self.setTextPen(theme.colours.quiet)
        # A width of 0 is one of the screen's pixels, so ticks are alike at any scale.
        self.setPen(QPen(tint(theme.colours.rule), HAIR if theme.exporting else 0))

    def set_name(self, name: str, room: float, is_maths: bool = False) -> None:
        name = self._theme.elided(name, BODY, room)
        self._typeset = maths.live(name, BODY, self._theme) if is_maths else None
        if name != self._name:
            self._name = name
            self.setLabel(html.escape(name))
        self.label.setFont(self._theme.face(BODY).font_for(name))
        self.label.setVisible(not is_maths)
        self.resizeEvent()

    def choose_ticks(self, low: float, high: float, length: float) -> Ticks:
        theme = self._theme
        if self._upright:
            return self._rule(low, high, min(length / theme.px(34), 5 + length / theme.px(120)))
        room = min(max(length / 11, 44 * theme.scale), 90 * theme.scale)
        while True:
            found = self._rule(low, high, length / room)
            spots = [
                ((value - low) / (high - low) * length, theme.width_of(text, TICK)) for value, text in found
            ]
            gaps = (b - a - (wide + next_wide) / 2 for (a, wide), (b, next_wide) in pairwise(spots))
            if room > length or all(gap > theme.px(12) for gap in gaps):
                return found
            room *= 1.4

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[None, list[float]]]:
        return [(None, [value for value, _ in self.ticks if minVal <= value <= maxVal])]

    def tickStrings(self, values: list[float], scale: float, spacing: float | None) -> list[str]:
        labels = dict(self.ticks)
        return [labels[value] for value in values]

    def labelString(self) -> str:
        return f"<span style='white-space: pre; color: {self._theme.colours.text}'>{self.labelText}</span>"

    def resizeEvent(self, ev: object = None) -> None:
        """Centres the name. One as short as θ₁ or J stays upright."""
        turned = self._upright and len(self._name) > 2
        size, text, depth = self.size(), self.label.boundingRect(), self._theme.px(BODY + 5)
        if self._upright:
            x, y = depth / 2, size.height() / 2
        else:
            x, y = size.width() / 2, size.height() - depth / 2
        self._name_place = x, y, turned
        across, down = (text.height(), -text.width()) if turned else (text.width(), text.height())
        self.label.setRotation(-90 if turned else 0)
        self.label.setPos(round(x - across / 2), round(y - down / 2))
        self._bounds, self.picture = self._card.translated(-self.scenePos()), None

    def mapToDevice(self, point: QPointF) -> QPointF:
        """A panel is never scaled, and pyqtgraph's own way takes long enough to show in a zoom."""
        return point

    def boundingRect(self) -> QRectF:
        return self._bounds

    @guarded
    def paint(self, painter: QPainter, *_: Any) -> None:
        self._draw_grid(painter)
        self.drawPicture(painter, *self.picture[1])
        if name := self._typeset:
            x, y, turned = self._name_place
            painter.save()
            painter.translate(round(x), round(y))
            painter.rotate(-90 if turned else 0)
            name.paint(painter, -round(name.width / 2), (name.ascent - name.descent) / 2)
            painter.restore()

    def paint_grid(self, painter: QPainter) -> None:
        """The grid alone, on a painter in the scene's coordinates."""
        painter.save()
        painter.translate(self.scenePos())
        self._draw_grid(painter)
        painter.restore()

    def _draw_grid(self, painter: QPainter) -> None:
        # pyqtgraph clears `picture` when the axis changes. Its layout is kept there, in place of a QPicture.
        if self.picture is None:
            self.picture = self._with_grid(*self.generateDrawSpecs(painter))
        for pen, lines in self.picture[0]:
            painter.setPen(pen)
            painter.drawLines(lines)

    def _with_grid(self, line: Any, ticks: list[Any], texts: list[Any]) -> Any:
        """With a grid, pyqtgraph stretches the ticks across the plot. Here they are kept as well."""
        if self.grid is False:
            return [], (line, ticks, texts)
        theme, ((_, values),) = self._theme, self.tickValues(self.range[0], self.range[1], 0)
        lines = {value: QLineF(far, near) for value, (_, far, near) in zip(values, ticks, strict=False)}
        zero = [lines.pop(0)] if 0 in lines else []
        grid = (
            (theme.pen(theme.colours.grid, HAIR), [*lines.values()]),
            (theme.pen(theme.colours.border, 2), zero),
        )
        out = QPointF(-_TICK_LENGTH, 0) if self._upright else QPointF(0, _TICK_LENGTH)
        marks = [(pen, QPointF(near), QPointF(near) + out) for pen, _, near in ticks]
        return [each for each in grid if each[1]], (line, marks, texts)
