"""Setting a formula's lines, with real fractions and sums."""

from PySide6.QtCore import QPointF, QRectF

from thetalab.formula import Block, Fraction, Line, Role, Sum, Text
from thetalab_gui.panels.ink import CENTRE, LEFT, Ink
from thetalab_gui.theme import Theme, tint

_QUIET_SHARE = 0.82  # of the size, for remarks
_SUM_WIDTH = 1.45


class Typesetter:
    """Sizes are the theme's, before scaling."""

    def __init__(self, theme: Theme, size: float) -> None:
        self._theme, self._size, self._em = theme, size, theme.px(size)
        self.terms: list[tuple[QRectF, int]] = []  # where each point's term was set

    def width(self, block: Block) -> float:
        return max((sum(map(self._width, line)) for line in block), default=0.0)

    def height(self, block: Block) -> float:
        return sum(map(self._height, block))

    def paint(self, ink: Ink, block: Block, corner: QPointF, lit: int | None) -> None:
        top = corner.y()
        for line in block:
            height = self._height(line)
            self._paint_line(ink, line, corner.x(), top + height / 2, lit)
            top += height

    def _height(self, line: Line) -> float:
        return self._em * (1.42 if all(isinstance(piece, Text) for piece in line) else 2.7)

    def _size_of(self, text: Text) -> float:
        return self._size * (_QUIET_SHARE if text.role is Role.QUIET else 1)

    def _width(self, piece: Text | Fraction | Sum) -> float:
        if isinstance(piece, Text):
            return self._theme.width_of(piece.text, self._size_of(piece))
        return self._em * _SUM_WIDTH if isinstance(piece, Sum) else self.width(piece) + 0.3 * self._em

    def _paint_line(self, ink: Ink, line: Line, left: float, middle: float, lit: int | None) -> None:
        em, colour = self._em, ink.colours.text
        for piece in line:
            box = QRectF(left, middle - 0.6 * em, self._width(piece), 1.2 * em)
            if isinstance(piece, Text):
                if piece.point is not None:
                    self.terms.append((box, piece.point))
                    if piece.point == lit:
                        ink.painter.fillRect(box, tint(ink.colours.highlight))
                ink.text(box, piece.text, self._theme.role(piece.role), self._size_of(piece), LEFT)
            elif isinstance(piece, Sum):
                ink.text(box, "Σ", colour, 1.6 * self._size, CENTRE)
                ink.text(box.translated(0, -0.95 * em), piece.above, colour, 0.62 * self._size, CENTRE)
                ink.text(box.translated(0, 0.98 * em), piece.below, colour, 0.62 * self._size, CENTRE)
            else:
                thickness = max(round(em / 14), 1)
                ink.painter.fillRect(
                    QRectF(left + 1, round(middle), box.width() - 2, thickness), tint(colour)
                )
                for half, rise in zip(piece, (-0.62, 0.68), strict=True):
                    self._paint_line(
                        ink, half, box.center().x() - self.width((half,)) / 2, middle + rise * em, lit
                    )
            left = box.right()
