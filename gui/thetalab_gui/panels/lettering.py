"""Writing in pixels: text, labels that find room, and notes."""

from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from thetalab_gui.panels.spacing import Box, Spacing
from thetalab_gui.theme import BODY, Theme, tint

Line = tuple[float, float, str]  # the x that it is aligned on, the y of its middle, and its text
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_CROWDED = 2  # places on a line that a label must cover before it looks elsewhere


class Lettering:
    def __init__(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        self.painter, self.area, self.theme, self.colours = painter, area, theme, theme.colours
        self.spacing = Spacing(_edges(area))
        self._note_count = 0

    def text(
        self, box: QRectF, text: str, colour: str, size: float = BODY, align: float = LEFT, bold: bool = False
    ) -> None:
        """One line, centred on the box's height."""
        if text:
            left, top, right, bottom = _edges(box)
            self.texts([(left + align * (right - left), (top + bottom) / 2, text)], colour, size, align, bold)

    def texts(
        self,
        lines: Iterable[Line],
        colour: str,
        size: float,
        align: float,
        bold: bool = False,
    ) -> None:
        face, painter = self.theme.face(size, bold), self.painter
        painter.setFont(face.font)
        painter.setPen(tint(colour))
        draw = painter.drawText
        for x, middle, text in lines:
            draw(round(x - align * face.width(text) if align else x), round(middle + face.drop), text)

    def label(
        self,
        at: QPointF,
        text: str,
        colour: str,
        bold: bool = False,
        gap: float = 8,
        optional: bool = False,
        or_at: Iterable[QPointF] = (),
    ) -> None:
        """Text on the clearest side of a place, or of the first other place that is clear.

        An optional one is left out if there is no room.
        """
        if not self.area.contains(at):
            return
        size = self.theme.fitting(text, BODY, self.area.width() - self.theme.px(6), bold)
        width, height = self.theme.width_of(text, size, bold) + self.theme.px(6), self.theme.px(size + 4)
        gap *= self.theme.scale
        best = self.spacing.beside(at.x(), at.y(), width, height, gap)
        for other in or_at:
            if best[0] < _CROWDED:
                break
            best = min(best, self.spacing.beside(other.x(), other.y(), width, height, gap))
        box = QRectF(*best[1], width, height)
        if not (optional and self.spacing.covered_by(_edges(box))):
            self._plate(box, text, colour, size, bold)

    def note(self, text: str, colour: str = "", bold: bool = False, side: float = 0.0) -> None:
        """A line of text at the top, under any earlier ones. `side` runs from 0, left, to 1, right."""
        margin, height = self.theme.px(4), self.theme.px(BODY + 6)
        size = self.theme.fitting(text, BODY, self.area.width() - 4 * margin, bold)
        top = self.area.top() + margin + self._note_count * height
        box = QRectF(
            self.area.left() + margin, top, self.theme.width_of(text, size, bold) + 2 * margin, height
        )
        box.translate(side * (self.area.width() - box.width() - 2 * margin), 0)
        self._note_count += 1
        self._plate(box, text, colour or self.colours.quiet, size, bold)

    def notice(self, text: str) -> None:
        """A sentence in the middle of a panel that has nothing to draw."""
        self.painter.setFont(self.theme.font(BODY + 2))
        self.painter.setPen(tint(self.colours.quiet))
        self.painter.drawText(
            self.area.adjusted(16, 0, -16, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text
        )

    def _plate(self, box: QRectF, text: str, colour: str, size: float, bold: bool) -> None:
        self.painter.fillRect(box.toRect(), tint(self.colours.paper, 0.82))
        self.text(box, text, colour, size, CENTRE, bold)
        self.spacing.take(_edges(box))


def _edges(box: QRectF) -> Box:
    return cast("Box", box.getCoords())
