"""pyqtgraph's axis, for ticks that have already been chosen, labelled and spaced."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from thetalab_gui.theme import HAIR, TICK, Theme, tint

_GAP = 2  # keeps the axis out of the area that is repainted every frame
_TICK_LENGTH = 4
_CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, upright: bool) -> None:
        self._upright, self._bounds = upright, QRectF()
        self._specs: Any = None
        self._theme: Theme | None = None
        super().__init__("left" if upright else "bottom")

    def place(self, card: QRectF, area: QRectF, ticks: list[tuple[float, str]], theme: Theme) -> None:
        """Beside the plot's `area`, with ticks in pixels."""
        if theme != self._theme:
            self._theme = theme
            self.setTickFont(theme.font(TICK))
            self.setTextPen(theme.colours.quiet)
        if card != self._bounds:
            self.prepareGeometryChange()
            self._bounds = card
        # A width of 0 is one of the screen's pixels, so ticks are alike at any scale.
        pen, height = QPen(tint(theme.colours.rule), HAIR if theme.exporting else 0), theme.px(TICK + 4)
        marks, labels = [], []
        if self._upright:
            x = area.left() - _GAP
            line = pen, QPointF(x - 1, area.top() - 1), QPointF(x - 1, area.bottom() + 1)
            for y, text in ticks:
                width = theme.width_of(text, TICK)
                top = max(y, area.top() + height / 5) - height / 2  # clear of the header
                marks.append((pen, QPointF(x, y), QPointF(x - _TICK_LENGTH, y)))
                labels.append((QRectF(x - 2 * _TICK_LENGTH - width, top, width, height), _CENTRED, text))
        else:
            y = area.bottom() + _GAP
            line = pen, QPointF(area.left() - 1, y + 1), QPointF(area.right() + 1, y + 1)
            for x, text in ticks:
                marks.append((pen, QPointF(x, y), QPointF(x, y + _TICK_LENGTH)))
                labels.append((QRectF(x - 1, y + _TICK_LENGTH + 1, 2, height), _CENTRED, text))
        self._specs, self.picture = (line, marks, labels), None

    def boundingRect(self) -> QRectF:
        return self._bounds

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        return self._specs
