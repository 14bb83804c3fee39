"""A laid-out panel of mathematics: a list of placed formulas, words and boxes."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from thetalab.base.formula import Line
from thetalab_gui.drawing.maths import live
from thetalab_gui.panels.calculus.pieces import em_of, pieces
from thetalab_gui.style.theme import BODY, NO_PEN, Theme, tint

Widths = tuple[float, ...]
Edges = tuple[float, float, float, float]  # left, top, right and bottom
_WORDS_SHARE = 0.76  # of the formulas' size, until that would be smaller than the app's other text
_LEADING = 1.2


class Measured(NamedTuple):
    """A formula, and the room that each of its pieces gets."""

    line: Line
    widths: Widths
    width: float
    ascent: float
    descent: float


class PlacedFormula(NamedTuple):
    """A formula at its place on a sheet."""

    edges: Edges
    baseline: int
    line: Line
    widths: Widths
    size: float

    def paint(self, painter: QPainter, theme: Theme) -> None:
        lefts = accumulate(self.widths, initial=self.edges[0])
        for piece, left in zip(pieces(self.line, self.size, theme), lefts, strict=False):
            piece.paint(painter, left, self.baseline)


class PlacedWords(NamedTuple):
    """Words at their place on a sheet."""

    edges: Edges
    baseline: int
    text: str
    colour: str
    size: float

    def paint(self, painter: QPainter, theme: Theme) -> None:
        live(self.text, self.size, theme, self.colour).paint(painter, self.edges[0], self.baseline)


class PlacedBox(NamedTuple):
    """A box at its place on a sheet."""

    edges: Edges
    colour: str
    filled: bool
    opacity: float = 1.0

    def paint(self, painter: QPainter, theme: Theme) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN if self.filled else theme.pen(self.colour, 1.5))
        painter.setBrush(tint(self.colour, self.opacity) if self.filled else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rectangle(self.edges), theme.px(5), theme.px(5))
        painter.restore()


Placed = PlacedFormula | PlacedWords | PlacedBox


def rectangle(edges: Edges) -> QRectF:
    left, top, right, bottom = edges
    return QRectF(left, top, right - left, bottom - top)


class FormulaSheet:
    """Collects what a layout places, at one size of type.

    `held` is the `widths` of the frame before, under a drag. No piece then gets less room than it had,
    so a number that loses a digit does not shake the rest of its line.
    """

    def __init__(self, room: QRectF, size: float, theme: Theme, held: list[Widths]) -> None:
        self.room, self.size, self.theme, self.em = room, size, theme, em_of(size, theme)
        self.placed: list[Placed] = []
        self.widths: list[Widths] = []
        self._held = iter(held)
        self._words_size = max(_WORDS_SHARE * size, min(size, BODY))
        self.words_height = _LEADING * em_of(self._words_size, theme)

    def measure(self, line: Line) -> Measured:
        measured, held = _measured(line, self.size, self.theme), next(self._held, ())
        if held != measured.widths and len(held) == len(line):
            widths = tuple(map(max, held, measured.widths, strict=True))
            measured = measured._replace(widths=widths, width=sum(widths))
        self.widths.append(measured.widths)
        return measured

    def formula(self, measured: Measured, left: float, baseline: float) -> None:
        if measured.line:
            left, baseline = round(left), round(baseline)
            edges = left, baseline - measured.ascent, left + measured.width, baseline + measured.descent
            self.placed.append(PlacedFormula(edges, baseline, measured.line, measured.widths, self.size))

    def width_of(self, text: str) -> float:
        return live(text, self._words_size, self.theme).width

    def wrapped(self, text: str, width: float) -> tuple[str, ...]:
        return _wrapped(text, self._words_size, self.theme, width)

    def words(self, text: str, left: float, baseline: float, colour: str) -> None:
        if text:
            left, baseline, height = round(left), round(baseline), self.words_height
            edges = left, baseline - 0.8 * height, left + self.width_of(text), baseline + 0.3 * height
            self.placed.append(PlacedWords(edges, baseline, text, colour, self._words_size))

    def box(self, edges: Edges, colour: str, filled: bool) -> None:
        """Boxes go under everything else."""
        self.placed.insert(0, PlacedBox(edges, colour, filled))

    def veil(self, edges: Edges) -> None:
        """Fade what has been placed there."""
        self.placed.append(PlacedBox(edges, self.theme.colours.paper, filled=True, opacity=0.75))


@lru_cache(maxsize=256)
def _measured(line: Line, size: float, theme: Theme) -> Measured:
    parts = pieces(line, size, theme)
    widths = tuple(part.width for part in parts)
    ascent = max((part.ascent for part in parts), default=0.0)
    descent = max((part.descent for part in parts), default=0.0)
    return Measured(line, widths, sum(widths), ascent, descent)


@lru_cache(maxsize=128)
def _wrapped(text: str, size: float, theme: Theme, width: float) -> tuple[str, ...]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and live(f"{lines[-1]} {word}", size, theme).width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
