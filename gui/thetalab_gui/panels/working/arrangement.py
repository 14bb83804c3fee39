"""Where each piece of a worked formula goes. It depends on the room that numbers are given, not on them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from thetalab.base.formula import EQUALS, Formula, Fraction, Line, Live, Role, Symbols, Text
from thetalab_gui.drawing import maths
from thetalab_gui.drawing.maths import Maths
from thetalab_gui.style.theme import Theme

_REMARK_SIZE = 0.82
# In ems. The first four are from the maths font's own table.
_AXIS, _BAR, _NUMERATOR_RISE, _DENOMINATOR_DROP = 0.258, 0.068, 0.64, 0.66
_LINE_GAP, _BLOCK_GAP, _INDENT, _SIDE_SPACE = 0.36, 0.7, 0.55, 0.1


class PartPlace(NamedTuple):
    """Where a part of the working stands in its panel."""

    left: float
    baseline: float
    width: float


class Arrangement:
    """Blocks of lines at one size, measured from their top left corner."""

    def __init__(
        self, blocks: tuple[Formula, ...], theme: Theme, size: float, side_by_side: bool, broken: bool
    ) -> None:
        self._theme, self.size = theme, size
        self.em = theme.maths_face(size).font.pixelSize()
        self.still: list[tuple[Maths, float, float]] = []  # each with its left end and baseline
        self.bars: list[QRectF] = []
        self.places: list[PartPlace] = []  # one for each of `live_pieces`
        self.width = self.height = left = top = 0.0
        for block in blocks:
            column = left + max(map(self._width_before_result, block), default=0.0)
            for line in block:
                for number, row in enumerate(_halves(line) if broken else [line]):
                    indent = number * _INDENT * self.em
                    top = self._add_row(row, left + indent, top, 0.0 if broken else column)
            if side_by_side:
                left, top = self.width + _BLOCK_GAP * self.em, 0.0

    def typeset(self, piece: Symbols | Text | Live) -> Maths:
        if isinstance(piece, Symbols):
            formula = maths.latex(piece.latex, self.size, self._theme)
            return formula._replace(width=formula.width + _SIDE_SPACE * self.em)  # it ends at its last stroke
        is_remark = piece.role is Role.QUIET
        size = self.size * _REMARK_SIZE if is_remark else self.size
        text = piece.shown if isinstance(piece, Live) else piece.text
        return maths.live(text, size, self._theme, self._theme.role(piece.role), serif=not is_remark)

    def _width(self, pieces: Line) -> float:
        return sum(
            max(map(self._width, piece)) + 2 * _SIDE_SPACE * self.em
            if isinstance(piece, Fraction)
            else self.typeset(piece).width
            for piece in pieces
        )

    def _width_before_result(self, line: Line) -> float:
        return self._width(line[:-2]) if _has_result(line) else 0.0

    def _add_row(self, row: Line, left: float, top: float, column: float) -> float:
        """A result goes in `column`, under the others of its block. Returns the top of the next row."""
        em = self.em
        extents = [
            ((_NUMERATOR_RISE + 0.76) * em, (_DENOMINATOR_DROP + 0.15) * em)
            if isinstance(piece, Fraction)
            else self.typeset(piece)[1:3]
            for piece in row
        ]
        baseline = round(top + max(ascent for ascent, _ in extents))
        working, result = (row[:-2], row[-2:]) if _has_result(row) else (row, ())
        right = self._add(working, left, baseline)
        self.width = max(self.width, self._add(result, max(right, column), baseline) if result else right)
        bottom = baseline + max(descent for _, descent in extents)
        self.height = max(self.height, bottom)
        return bottom + _LINE_GAP * em

    def _add(self, pieces: Line, left: float, baseline: float) -> float:
        """Returns their right end."""
        for piece in pieces:
            if isinstance(piece, Fraction):
                left = self._add_fraction(piece, left, baseline)
                continue
            typeset = self.typeset(piece)
            if isinstance(piece, Live):
                self.places.append(PartPlace(left, baseline, typeset.width))
            else:
                self.still.append((typeset, left, baseline))
            left += typeset.width
        return left

    def _add_fraction(self, fraction: Fraction, left: float, baseline: float) -> float:
        em, whole = self.em, self._width((fraction,))
        for half, drop in zip(fraction, (-_NUMERATOR_RISE, _DENOMINATOR_DROP), strict=True):
            self._add(half, left + (whole - self._width(half)) / 2, baseline + round(drop * em))
        thickness = max(round(_BAR * em), 1)
        self.bars.append(QRectF(left, round(baseline - _AXIS * em - thickness / 2), whole, thickness))
        return left + whole


arranged = lru_cache(maxsize=64)(Arrangement)


def live_pieces(blocks: tuple[Formula, ...]) -> Iterator[Live]:
    """In reading order."""
    for block in blocks:
        for line in block:
            for piece in line:
                for each in (*piece.top, *piece.bottom) if isinstance(piece, Fraction) else (piece,):
                    if isinstance(each, Live):
                        yield each


def _has_result(line: Line) -> bool:
    return line[-2:-1] == (EQUALS,)


def _halves(line: Line) -> list[Line]:
    """A line broken before its first `EQUALS`, if it has one."""
    at = line.index(EQUALS) if EQUALS in line else 0
    return [line[:at], line[at:]] if at else [line]
