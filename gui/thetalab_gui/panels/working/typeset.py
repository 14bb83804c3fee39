"""Setting a formula's lines, with real fractions and sums."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from thetalab.base.formula import Formula, Line, Role, Sum, Text
from thetalab_gui.drawing.text_painter import LEFT, TextPainter
from thetalab_gui.style.theme import Theme, tint

_QUIET_SHARE = 0.82  # of the size, for remarks
_SUM_WIDTH = 1.45


class _Word(NamedTuple):
    """Placed from the left end of its line's middle."""

    text: Text
    size: float
    left: float
    middle: float
    width: float


class _SetLine(NamedTuple):
    words: list[_Word]
    bars: list[tuple[float, float]]  # the left end and the width of each fraction's
    width: float
    height: float


class TypesetBlock:
    """A block, measured once. Sizes are the theme's, before scaling."""

    def __init__(self, block: Formula, theme: Theme, size: float) -> None:
        self.block, self.size, self._em = block, size, theme.px(size)
        self._lines = [_set(line, theme, size) for line in block]
        self.width = max((line.width for line in self._lines), default=0.0)
        self.height = sum(line.height for line in self._lines)
        self.corner = QPointF()

    def terms(self) -> list[tuple[QRectF, int]]:
        """Where each point's term is."""
        left, em = self.corner.x(), self._em
        return [
            (QRectF(left + word.left, middle + word.middle - 0.6 * em, word.width, 1.2 * em), word.text.point)
            for middle, line in self._middles()
            for word in line.words
            if word.text.point is not None
        ]

    def paint(self, ink: TextPainter, lit: int | None) -> None:
        left, thickness = self.corner.x(), max(round(self._em / 14), 1)
        for box, point in [] if lit is None else self.terms():
            if point == lit:
                ink.painter.fillRect(box, tint(ink.colours.highlight))
        styles: dict[tuple[Role, float], list[tuple[float, float, str]]] = {}
        for middle, line in self._middles():
            for start, width in line.bars:
                bar = QRectF(left + start + 1, round(middle), width - 2, thickness)
                ink.painter.fillRect(bar, tint(ink.colours.text))
            for (text, role, _), size, start, rise, _ in line.words:
                styles.setdefault((role, size), []).append((left + start, middle + rise, text))
        for (role, size), texts in styles.items():
            ink.texts(texts, ink.theme.role(role), size, LEFT)

    def _middles(self) -> list[tuple[float, _SetLine]]:
        top, found = self.corner.y(), []
        for line in self._lines:
            found.append((top + line.height / 2, line))
            top += line.height
        return found


@lru_cache(maxsize=64)
def _set(line: Line, theme: Theme, size: float) -> _SetLine:
    em, left = theme.px(size), 0.0
    words, bars = [], []
    for piece in line:
        if isinstance(piece, Text):
            (word,) = _row((piece,), theme, size, left, 0.0)
            words.append(word)
            left += word.width
            continue
        if isinstance(piece, Sum):
            width = em * _SUM_WIDTH
            rows: list[tuple[tuple[Text, ...], float, float]] = [
                ((Text("Σ"),), 1.6 * size, 0.0),
                ((Text(piece.above),), 0.62 * size, -0.95),
                ((Text(piece.below),), 0.62 * size, 0.98),
            ]
        else:
            rows = [(piece.top, size, -0.62), (piece.bottom, size, 0.68)]
            width = max(_width(half, theme, size) for half in piece) + 0.3 * em
            bars.append((left, width))
        for texts, own_size, rise in rows:
            words += _row(
                texts, theme, own_size, left + (width - _width(texts, theme, own_size)) / 2, rise * em
            )
        left += width
    return _SetLine(words, bars, left, em * (1.42 if len(words) == len(line) else 2.7))


def _size_of(text: Text, size: float) -> float:
    return size * _QUIET_SHARE if text.role is Role.QUIET else size


def _width(texts: tuple[Text, ...], theme: Theme, size: float) -> float:
    return sum(theme.width_of(text.text, _size_of(text, size)) for text in texts)


def _row(texts: tuple[Text, ...], theme: Theme, size: float, left: float, middle: float) -> list[_Word]:
    words = []
    for text in texts:
        own_size = _size_of(text, size)
        words.append(_Word(text, own_size, left, middle, theme.width_of(text.text, own_size)))
        left += words[-1].width
    return words
