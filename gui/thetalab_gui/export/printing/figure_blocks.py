"""A figure as a block of an A4 sheet: alone, with something beside it, or as one of a pair."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from thetalab.model.scene import Option
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.page_breaks import PrintBlock
from thetalab_gui.export.printing.sheets import GAP, WIDTH

GUTTER = 50
HALF = (WIDTH - GUTTER) / 2
_ZOOM = 1.36  # an axis's numbers come out at 6.5 points
_ROW = 62  # of the working’s table
_SHRINK, _STRETCH = 0.1, 0.4
_MOST_STRETCHED = 1000  # a taller plot is a sliver


def natural_size(figure: Figure) -> QSizeF:
    """The least room in which the figure reads well."""
    if figure.has_two_rows:
        return QSizeF(WIDTH, 980)
    if figure.has_formulas:
        short = 660 if figure.scene.has(Option.LINE) else 460  # with no line, no sum is over the table
        return QSizeF(WIDTH, 860 if figure.has_calculus else short + _ROW * figure.extra_rows)
    return QSizeF({1: HALF, 2: 1200}.get(figure.panel_count, WIDTH), 540)


def figure_block(
    figure: Figure,
    size: QSizeF,
    beside: Callable[[QPainter, QRectF], None] | None = None,
    beside_height: float = 0,
) -> PrintBlock:
    """The figure in the middle of the column, or at its right with `beside` painted in the rest."""
    tallest = min((1 + _STRETCH) * size.height(), max(size.height(), _MOST_STRETCHED))

    def paint(painter: QPainter, box: QRectF) -> None:
        spare = box.width() - size.width()
        if beside:
            beside(painter, box.adjusted(0, 0, -size.width() - GUTTER, 0))
        left = spare if beside else spare / 2
        height = min(box.height(), tallest)
        figure.paint(painter, QRectF(box.left() + left, box.top(), size.width(), height), _ZOOM)

    height = max(size.height(), beside_height / (1 - _SHRINK))
    stretch = max(tallest - height, 0)
    return PrintBlock(height, paint, shrink=_SHRINK * height, stretch=stretch)


def pair_block(pair: Sequence[tuple[MarkedText, Figure]]) -> PrintBlock:
    """Two single plots side by side, each under its own text."""
    above, height = max(text.height for text, _ in pair) + GAP / 2, natural_size(pair[0][1]).height()

    def paint(painter: QPainter, box: QRectF) -> None:
        for index, (text, figure) in enumerate(pair):
            cell = QRectF(box.left() + index * (HALF + GUTTER), box.top(), HALF, box.height())
            text.paint(painter, cell.topLeft())
            figure.paint(painter, cell.adjusted(0, above, 0, 0), _ZOOM)

    return PrintBlock(above + height, paint, shrink=_SHRINK * height, stretch=_STRETCH * height)
