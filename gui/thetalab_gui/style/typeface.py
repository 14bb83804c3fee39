"""A font that can measure text quickly. Laying text out is the largest single cost of a frame."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF


class Typeface:
    def __init__(self, pixels: int, bold: bool) -> None:
        self.font = QFont()
        self.font.setPixelSize(max(pixels, 1))
        self.font.setBold(bold)
        # With no kerning a line is as wide as its letters. Scripts that need shaping still get it.
        self.font.setKerning(False)
        self.font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self._metrics = QFontMetricsF(self.font)
        letter_width = cache(lambda letter: self._metrics.horizontalAdvance(letter))
        self.width = lru_cache(maxsize=512)(lambda text: float(sum(map(letter_width, text))))
        self.drop = (self._metrics.ascent() - self._metrics.descent()) / 2  # from the middle to the baseline

    def elided(self, text: str, width: float) -> str:
        return (
            text
            if self.width(text) <= width
            else self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
        )


typeface = cache(Typeface)
