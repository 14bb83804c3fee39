"""The one painter of marked-up text: a page's notes on screen, on paper and in a preview.

    text = MarkedText(notes.filled(notes.written(stage), frame), width, size, theme)
    text.paint(painter, corner)  # or each of `text.rows`, to break it across sheets

The width is in the painter's units, and the size is the theme's, before scaling.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from thetalab.lecture.markup import Paragraph, Span, SpanKind
from thetalab.refusal import InputError
from thetalab_gui.drawing.maths import Maths, latex
from thetalab_gui.style.theme import Theme, tint

# All in ems.
_ASCENT, _DESCENT = 0.92, 0.32
_INDENT = 1.3
_QUESTION_INDENT, _QUESTION_END, _QUESTION_BAR, _QUESTION_PADDING = 0.62, 0.45, 0.18, 0.1
_FORMULA_PADDING = 0.06
_GAP = "\N{NO-BREAK SPACE}"  # widened to keep a formula's place in its line
_EQUALS = re.compile(r"=|:=|\\approx|\\coloneqq")


class PaintedLine(NamedTuple):
    """One painted line. `paint` takes a painter and the row's top left corner."""

    height: float
    paint: Callable[[QPainter, QPointF], None]
    top: float = 0.0
    paragraph: int = 0


class MarkedText:
    """Paragraphs wrapped to a width. `spacing` is the gap between two, in ems. `colour` is the words'."""

    def __init__(
        self,
        paragraphs: Sequence[Paragraph],
        width: float,
        size: float,
        theme: Theme,
        spacing: float = 0.45,
        colour: str = "",
    ) -> None:
        self.rows: list[PaintedLine] = []
        self.height = 0.0
        em, equals_at = theme.font(size).pixelSize(), 0.0
        latest = max((index for index, each in enumerate(paragraphs) if each.is_question), default=0)
        for index, paragraph in enumerate(paragraphs):
            if index:
                self.height += em * spacing * (0.5 if paragraph.depth and paragraphs[index - 1].depth else 1)
            spans = tuple(_checked(span, theme) for span in paragraph.spans)
            indent = em * _INDENT * paragraph.depth
            if spans and spans[0].kind is SpanKind.DISPLAY:
                # A line that begins with = continues a derivation, under the = before it.
                if _EQUALS.match(spans[0].text):
                    indent += equals_at
                else:
                    equals_at = _width_before_equals(spans[0].text, size, theme)
                indent += 0 if paragraph.marker else em * _INDENT
                wanted = _formula(spans[0], size, theme).width
                indent = max(min(indent, width - wanted - em / 2), em * _INDENT * paragraph.depth)
            answered = paragraph.is_question and index < latest
            shade = theme.colours.quiet if answered else colour or theme.colours.text
            for row in _rows(paragraph._replace(spans=spans), width, indent, size, theme, shade):
                self.rows.append(row._replace(top=self.height, paragraph=index))
                self.height += row.height

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        for row in self.rows:
            row.paint(painter, corner + QPointF(0, row.top))


def typesetting_problem(span: Span, theme: Theme) -> str:
    """Why a formula cannot be typeset, or nothing if it can. Asking also makes it quick to paint."""
    return _checked(span, theme).problem


@lru_cache(maxsize=256)
def _checked(span: Span, theme: Theme) -> Span:
    """The span, or as a mistake if it is a formula that cannot be typeset."""
    try:
        if span.is_formula:
            _formula(span, 10, theme)
    except InputError as error:
        dollars = "$$" if span.kind is SpanKind.DISPLAY else "$"
        return Span(f"{dollars}{span.text}{dollars}", SpanKind.MISTAKE, problem=str(error))
    return span


def _formula(span: Span, size: float, theme: Theme, colour: str = "") -> Maths:
    return latex(span.text, size, theme, colour, inline=span.kind is SpanKind.MATHS)


def _width_before_equals(source: str, size: float, theme: Theme) -> float:
    try:
        match = _EQUALS.search(source)
        return latex(source[: match.start()], size, theme).width if match else 0.0
    except InputError:  # the first = is inside something, such as the limits of a sum
        return 0.0


@lru_cache(maxsize=256)
def _rows(
    paragraph: Paragraph, width: float, indent: float, size: float, theme: Theme, colour: str
) -> list[PaintedLine]:
    colours, asks = theme.colours, paragraph.is_question
    font, answered = theme.font(size, bold=asks), colour == colours.quiet
    em = font.pixelSize()
    indent += em * _QUESTION_INDENT * asks
    room, padding = max(width - indent - em * _QUESTION_END * asks, em), em * _QUESTION_PADDING * asks
    layout, formulas = _laid_out(paragraph.spans, font, room, size, theme, colour)

    def paint(index: int, ascent: float, height: float, painter: QPainter, corner: QPointF) -> None:
        line, left, baseline = layout.lineAt(index), corner.x() + indent, round(corner.y() + ascent)
        if asks:
            band = QRectF(corner.x(), corner.y(), indent + widest + em * _QUESTION_END, height)
            painter.fillRect(band, tint(colours.border, 0.25 if answered else 0.5))
            band.setWidth(em * _QUESTION_BAR)
            painter.fillRect(band, tint(colours.border if answered else colours.text))
        for start, length, span, _ in _on_line(formulas, layout, index):
            if span.highlighted:
                ends = sorted(_x_at(layout, index, at) for at in (start, start + length))
                box = QRectF(left + ends[0], corner.y(), ends[1] - ends[0], height)
                spare = 0 if span.is_formula else em * _FORMULA_PADDING
                painter.fillRect(box.adjusted(-spare, 0, spare, 0), tint(colours.highlight))
        if paragraph.marker and not index:
            painter.setFont(theme.font(size, bold=True))
            painter.setPen(tint(colours.quiet))
            right = corner.x() + em * (_INDENT * paragraph.depth - 0.4)
            marker_width = theme.width_of(paragraph.marker, size, bold=True)
            painter.drawText(QPointF(max(right - marker_width, corner.x()), baseline), paragraph.marker)
        painter.setPen(tint(colour))
        line.draw(painter, QPointF(left, baseline - line.ascent()))
        for start, length, _, maths in _on_line(formulas, layout, index):
            if maths:
                x = min(_x_at(layout, index, at) for at in (start, start + length))
                maths.paint(painter, left + x + em * _FORMULA_PADDING, baseline)

    rows, lines = [], range(layout.lineCount())
    widest = min(max(layout.lineAt(index).naturalTextWidth() for index in lines), room)
    for index in lines:
        inside = [each.maths for each in _on_line(formulas, layout, index) if each.maths]
        ascent = max([em * _ASCENT, *(each.ascent + em / 10 for each in inside)]) + padding * (not index)
        descent = max([em * _DESCENT, *(each.descent + em / 10 for each in inside)])
        height = round(ascent + descent + padding * (index == lines[-1]))
        rows.append(PaintedLine(height, partial(paint, index, ascent, height)))
    return rows


class _Placed(NamedTuple):
    """A span's place in its paragraph's text, in Qt's 16-bit characters."""

    start: int
    length: int
    span: Span
    maths: Maths | None


def _laid_out(
    spans: tuple[Span, ...], font: QFont, width: float, size: float, theme: Theme, colour: str
) -> tuple[QTextLayout, list[_Placed]]:
    """Qt breaks and shapes the text, with a gap as wide as each formula."""
    texts, placed, formats, start = [], [], [], 0
    padding = 2 * font.pixelSize() * _FORMULA_PADDING
    for span in spans:
        text, maths, style = span.text, None, QTextCharFormat()
        if span.bold:
            style.setFontWeight(QFont.Weight.Bold)
        if span.is_formula:
            maths = _formula(span, size, theme, colour)
            if maths.width + padding > width:  # a formula cannot wrap
                maths = _formula(span, size * 0.95 * (width - padding) / maths.width, theme, colour)
            text = _GAP
            style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            style.setFontLetterSpacing(maths.width + padding - theme.width_of(_GAP, size, font.bold()))
        elif span.kind is SpanKind.MISTAKE:
            style.setForeground(tint(theme.colours.error))
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        styled = QTextLayout.FormatRange()
        styled.start, styled.format = start, style
        styled.length = len(text.encode("utf-16-le", "replace")) // 2
        texts.append(text)
        formats.append(styled)
        placed.append(_Placed(start, styled.length, span, maths))
        start += styled.length
    layout, option = QTextLayout("".join(texts), font), QTextOption(Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout, placed


def _on_line(placed: list[_Placed], layout: QTextLayout, index: int) -> Iterator[_Placed]:
    """The part of each span that is on that line."""
    line = layout.lineAt(index)
    first, last = line.textStart(), line.textStart() + line.textLength()
    for each in placed:
        start, end = max(each.start, first), min(each.start + each.length, last)
        if start < end:
            yield each._replace(start=start, length=end - start)


def _x_at(layout: QTextLayout, index: int, position: int) -> float:
    x: float = layout.lineAt(index).cursorToX(position)[0]  # type: ignore[index]
    return x
