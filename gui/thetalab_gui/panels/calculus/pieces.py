"""Typesetting the pieces of a formula: symbols, text, cancelled factors and fractions."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from thetalab.base.formula import Fraction, Line, Live, Role, Symbols, Text
from thetalab.explain.argument import STRUCK
from thetalab_gui.drawing.maths import Maths, in_a_row, latex, live
from thetalab_gui.style.theme import LINE, Theme, tint

# In ems.
_BAR_HEIGHT, _TOP_RISE, _BOTTOM_DROP, _SIDE_SPACE = 0.26, 0.6, 0.7, 0.14


def em_of(size: float, theme: Theme) -> int:
    return theme.maths_face(size).font.pixelSize()


@lru_cache(maxsize=256)
def pieces(line: Line, size: float, theme: Theme) -> tuple[Maths, ...]:
    return tuple(_piece(each, size, theme) for each in line)


@lru_cache(maxsize=512)
def _piece(piece: Symbols | Text | Live | Fraction, size: float, theme: Theme) -> Maths:
    if isinstance(piece, Fraction):
        return _fraction(piece, size, theme)
    if isinstance(piece, Symbols):
        formula = latex(piece.latex, size, theme)
        return formula._replace(width=formula.width + _SIDE_SPACE * em_of(size, theme))
    # Room round the dot keeps 9·82 from reading as a decimal.
    text = piece.text.replace(STRUCK, "").replace(":=", "≔").replace("·", "\u200a·\u200a")
    is_remark = piece.role is Role.QUIET
    found = live(text, 0.8 * size if is_remark else size, theme, theme.role(piece.role), serif=not is_remark)
    return _struck_out(found, theme) if STRUCK in piece.text else found


def _fraction(piece: Fraction, size: float, theme: Theme) -> Maths:
    top, bottom = (in_a_row(*pieces(half, size, theme)) for half in piece)
    em = em_of(size, theme)
    margin = _SIDE_SPACE * em
    width = max(top.width, bottom.width) + 3 * margin

    def paint(painter: QPainter, x: float, baseline: float) -> None:
        top.paint(painter, x + (width - top.width) / 2, baseline - _TOP_RISE * em)
        bottom.paint(painter, x + (width - bottom.width) / 2, baseline + _BOTTOM_DROP * em)
        level, thickness = round(baseline) - round(_BAR_HEIGHT * em), max(round(em / 17), 1)
        bar = QRectF(round(x + margin), level - thickness // 2, round(width - 2 * margin), thickness)
        painter.fillRect(bar, tint(theme.colours.text))

    return Maths(width, _TOP_RISE * em + 0.9 * top.ascent, _BOTTOM_DROP * em + bottom.descent, paint)


def _struck_out(factor: Maths, theme: Theme) -> Maths:
    def paint(painter: QPainter, x: float, baseline: float) -> None:
        factor.paint(painter, x, baseline)
        past, height = 0.12 * factor.width, 0.9 * factor.ascent
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.pen(theme.colours.error, 0.6 * LINE))
        painter.drawLine(QLineF(x - past, baseline + past / 2, x + factor.width + past, baseline - height))
        painter.restore()

    return factor._replace(paint=paint)
