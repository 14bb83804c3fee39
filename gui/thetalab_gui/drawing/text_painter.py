"""Drawing text in pixel coordinates: lines, labels that avoid each other, and notes."""

from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from thetalab_gui.drawing.label_placement import Box, LabelPlacer
from thetalab_gui.style.theme import BODY, Theme, tint
from thetalab_gui.style.typeface import Typeface

Placed = tuple[float, float, str]  # the x that it is aligned on, the y of its middle, and its text
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_CROWDED = 2  # places on a line that a label must cover before it looks elsewhere


def write(painter: QPainter, face: Typeface, colour: str, lines: Iterable[Placed], align: float) -> None:
    painter.setPen(tint(colour))
    draw, width, drop = painter.drawText, face.width, face.drop
    for x, middle, text in lines:
        painter.setFont(face.font_for(text))
        draw(round(x - align * width(text) if align else x), round(middle + drop), text)


class TextPainter:
    """Paints text and labels in the theme's fonts."""

    def __init__(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        self.painter, self.area, self.theme, self.colours = painter, area, theme, theme.colours
        self.spacing = LabelPlacer(_edges(area))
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
        lines: Iterable[Placed],
        colour: str,
        size: float,
        align: float,
        bold: bool = False,
    ) -> None:
        write(self.painter, self.theme.face(size, bold), colour, lines, align)

    def label(
        self,
        at: QPointF,
        text: str,
        colour: str,
        bold: bool = False,
        gap: float = 8,
        optional: bool = False,
        or_at: Iterable[QPointF] = (),
        bearable: float = _CROWDED,
        size: float = BODY,
        second_line: str = "",
    ) -> None:
        """Text on the clearest side of a place, or of the first other where what it covers is bearable.

        An optional one is left out if there is no room.
        """
        if not self.area.contains(at):
            return
        spacing, theme = self.spacing, self.theme
        room = self.area.width() - theme.px(6)
        lines = [(text, theme.face(theme.fitting(text, size, room, bold), bold))]
        if second_line:
            lines.append((second_line, theme.face(theme.fitting(second_line, size, room))))
        width, depth = max(face.width(each) for each, face in lines) + theme.px(6), theme.px(size + 4)
        height, gap = depth * len(lines), gap * theme.scale
        best = spacing.beside(at.x(), at.y(), width, height, gap)
        for other in or_at:
            if best[0] < bearable:
                break
            best = min(best, spacing.beside(other.x(), other.y(), width, height, gap))
        x, y = best[1]
        if not (optional and spacing.covered_by((x, y, x + width, y + height))):
            for row, (each, face) in enumerate(lines):
                self._plate((x, y + row * depth, x + width, y + (row + 1) * depth), each, colour, face)

    def note(self, text: str, colour: str = "", bold: bool = False, side: float = 0.0) -> None:
        """A line of text at the top, under what is there. `side` runs from 0, left, to 1, right."""
        theme, (left, top, right, _) = self.theme, self.spacing.area
        margin, height = theme.px(4), theme.px(BODY + 6)
        face = theme.face(theme.fitting(text, BODY, right - left - 4 * margin, bold), bold)
        width = face.width(text) + 2 * margin
        left += margin + side * (right - left - width - 2 * margin)
        for _ in range(6):  # past a marker, an arrow or a label that is in the way
            level = top + margin + self._note_count * height
            self._note_count += 1
            if not self.spacing.covered_by(box := (left, level, left + width, level + height)):
                break
        self._plate(box, text, colour or self.colours.quiet, face)

    def notice(self, text: str) -> None:
        """A sentence in the middle of a panel that has nothing to draw."""
        self.painter.setFont(self.theme.font(BODY + 2))
        self.painter.setPen(tint(self.colours.quiet))
        self.painter.drawText(
            self.area.adjusted(16, 0, -16, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text
        )

    def _plate(self, box: Box, text: str, colour: str, face: Typeface) -> None:
        left, top, right, bottom = box
        ground = tint(self.colours.paper, 0.82)
        self.painter.fillRect(round(left), round(top), round(right - left), round(bottom - top), ground)
        write(self.painter, face, colour, [((left + right) / 2, (top + bottom) / 2, text)], CENTRE)
        self.spacing.take(box, lettered=True)


def _edges(box: QRectF) -> Box:
    return cast("Box", box.getCoords())
