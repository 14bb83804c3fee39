"""Labels and notes on a plot that are set as mathematics, and keep clear of what is already drawn."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thetalab_gui.drawing.label_placement import Corner, inside
from thetalab_gui.drawing.maths import Maths, in_a_row, live
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.style.theme import FORMULA, TITLE, Theme, tint

_PAD, _GAP = 2, 8
_CROWDED = 2  # places on a line that a label must cover before it looks elsewhere


def label(
    painter: TextPainter,
    at: QPointF,
    text: str,
    colour: str,
    gap: float = _GAP,
    or_at: Iterable[QPointF] = (),
) -> None:
    """Text on the clearest side of a place, or of the first other place that is clear."""
    if not painter.area.contains(at):
        return
    maths = _fitted(painter, text, colour)
    around = *_size(painter.theme, maths), gap * painter.theme.scale
    best = painter.spacing.beside(at.x(), at.y(), *around)
    for other in or_at:
        if best[0] < _CROWDED:
            break
        best = min(best, painter.spacing.beside(other.x(), other.y(), *around))
    paint_plate(painter, best[1], maths, text)


def has_room(painter: TextPainter, at: QPointF, text: str) -> bool:
    """Whether `label` would find a clear side of that place."""
    size = _size(painter.theme, _fitted(painter, text, painter.colours.text))
    return painter.spacing.beside(at.x(), at.y(), *size, _GAP * painter.theme.scale)[0] < _CROWDED


def label_towards(painter: TextPainter, at: QPointF, text: str, colour: str, across: int, down: int) -> None:
    """Text on one side of a place: `across` and `down` are −1, 0 or 1. If that is taken, on any side."""
    maths, gap = _fitted(painter, text, colour), painter.theme.px(3)
    width, height = _size(painter.theme, maths)
    x, y = at.x() + across * (gap + width / 2) - width / 2, at.y() + down * (gap + height / 2) - height / 2
    left, top = inside(painter.spacing.area, x, y, width, height)
    if painter.spacing.covered_by((left, top, left + width, top + height)):
        label(painter, at, text, colour)
    else:
        paint_plate(painter, (left, top), maths, text)


def note(painter: TextPainter, text: str, colour: str = "", side: float = 0.0) -> QRectF:
    """A line at the top, under what is there. `side` runs from 0, left, to 1, right. Returns its box."""
    return _at_top(painter, _fitted(painter, text, colour or painter.colours.quiet), text, side)


def equation(
    painter: TextPainter, parts: Iterable[str | tuple[str, str]], colour: str, side: float = 0.0
) -> QRectF:
    """Like `note`, for terms joined by equals signs. A pair is the top and bottom of a fraction."""
    theme, parts = painter.theme, list(parts)
    size = FORMULA if painter.area.height() > theme.px(260) else TITLE
    while True:
        equals = live(" = ", size, theme, colour)
        terms = [
            live(part, size, theme, colour) if isinstance(part, str) else _fraction(part, size, theme, colour)
            for part in parts
        ]
        maths = in_a_row(*[each for term in terms for each in (equals, term)][1:])
        if maths.width < painter.area.width() - theme.px(14) or size < 10:
            text = " = ".join(part if isinstance(part, str) else "/".join(part) for part in parts)
            return _at_top(painter, maths, text, side)
        size -= 2


def paint_plate(painter: TextPainter, corner: Corner, maths: Maths, text: str) -> None:
    """The mathematics on a patch of paper. `text` is the same as plain text."""
    (left, top), (width, height), pad = corner, _size(painter.theme, maths), painter.theme.px(_PAD)
    ground = tint(painter.colours.paper, 0.82)
    painter.painter.fillRect(round(left), round(top), round(width), round(height), ground)
    maths.paint(painter.painter, round(left + pad), top + pad / 2 + maths.ascent)
    painter.spacing.take((left, top, left + width, top + height), lettered=True)


def _at_top(painter: TextPainter, maths: Maths, text: str, side: float) -> QRectF:
    (left, top, right, bottom), margin = painter.spacing.area, painter.theme.px(4)
    width, height = _size(painter.theme, maths)
    left, top = left + margin + side * (right - left - width - 2 * margin), top + margin
    while painter.spacing.covered_by((left, top, left + width, top + height)) and top + 2 * height < bottom:
        top += margin + 1
    paint_plate(painter, (left, top), maths, text)
    return QRectF(left, top, width, height)


def _fitted(painter: TextPainter, text: str, colour: str) -> Maths:
    theme, area = painter.theme, painter.area
    size = FORMULA if theme.presenting and area.height() > theme.px(260) else TITLE
    maths, room = live(text, size, theme, colour), area.width() - theme.px(12)
    if maths.width <= room:
        return maths
    return live(text, max(int(size * room / maths.width), 8), theme, colour)


def _size(theme: Theme, maths: Maths) -> tuple[float, float]:
    return maths.width + 2 * theme.px(_PAD), maths.ascent + maths.descent + theme.px(_PAD)


def _fraction(halves: tuple[str, str], size: float, theme: Theme, colour: str) -> Maths:
    top, bottom = (live(each, size, theme, colour) for each in halves)
    width, axis = max(top.width, bottom.width) + theme.px(4), 0.3 * top.ascent
    height = top.ascent + top.descent + theme.px(1)

    def paint(painter: QPainter, x: float, baseline: float) -> None:
        bar = round(baseline - axis)
        painter.fillRect(QRectF(round(x), bar, round(width), theme.px(1)), tint(colour))
        top.paint(painter, x + (width - top.width) / 2, bar - height + top.ascent)
        bottom.paint(painter, x + (width - bottom.width) / 2, bar + height - bottom.descent + theme.px(1))

    return Maths(width, height + axis, height - axis, paint)
