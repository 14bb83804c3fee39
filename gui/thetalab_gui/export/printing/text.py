"""Text for a printed sheet, in the light theme."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from thetalab.lecture.markup import Paragraph, Span
from thetalab.lecture.notes import Paragraphs
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.style.theme import Theme, tint

THEME = Theme()


def plain(text: str, bold: bool = False) -> Paragraphs:
    """The text exactly as it is, a paragraph to each line."""
    return tuple(Paragraph((Span(line, bold=bold),)) for line in text.strip().splitlines() if line.strip())


def wrapped(paragraphs: Paragraphs, width: float, size: float, colour: str = "") -> MarkedText:
    return MarkedText(paragraphs, width, size, THEME, colour=colour)


def fitted(paragraphs: Paragraphs, width: float, height: float, largest: int, colour: str = "") -> MarkedText:
    """The text at the largest size that fits the box."""
    size = largest
    while (text := wrapped(paragraphs, width, size, colour)).height > height and size > 1:
        size -= max(size // 16, 1)
    return text


def paint_label(
    painter: QPainter, text: str, at: QPointF, width: float, size: float, colour: str, right: bool = False
) -> None:
    """One line, cut short at `width`. `at` is on its baseline, at the left end or else at the `right`."""
    text = THEME.elided(" ".join(text.split()), size, width)
    painter.setFont(THEME.font(size))
    painter.setPen(tint(colour))
    painter.drawText(at - QPointF(THEME.width_of(text, size) if right else 0, 0), text)
