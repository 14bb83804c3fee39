r"""Typeset mathematics, in one font: formulas from LaTeX, and short live text from Unicode.

Each function returns a `Maths`, which has `width`, `ascent` and `descent` in pixels, and
`paint(painter, x, baseline)`. Sizes are the theme's, before scaling. Results are cached, so ask again
on each frame. `colour` is that of whatever has no role; the default is the theme's text colour.

    latex(r"\textcolor{hypothesis}{h_\theta(x)} = \theta_0 + \theta_1 x", FORMULA, theme, notation=notation)
    live("h(x) = 1.642 + 0.3275x", READOUT, theme, theme.colours.hypothesis)
    in_a_row(words(column_name, BODY, theme), live(", x", BODY, theme))

`latex` is for what stands still. It takes about 10 ms for a new formula and imports ziamath (0.1 s) on
first use, so never give it a changing number, and do not call it for the first frame.
`live` takes microseconds and needs no ziamath. Use `words` for anything that a user wrote.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thetalab.lecture import latex_text
from thetalab.model.notation import Notation, translate
from thetalab_gui.drawing.latex_outlines import outlines
from thetalab_gui.drawing.maths_runs import GlyphRun, runs
from thetalab_gui.style.theme import Theme, tint


class Maths(NamedTuple):
    """Something typeset and measured. `paint` takes a painter, the left end and the baseline."""

    width: float
    ascent: float
    descent: float
    paint: Callable[[QPainter, float, float], None]


@lru_cache(maxsize=256)
def latex(
    source: str,
    size: float,
    theme: Theme,
    colour: str = "",
    notation: Notation = Notation.THETA,
    inline: bool = False,
) -> Maths:
    r"""A formula, without its dollar signs. Raises InputError if it cannot be set.

    `\textcolor{ROLE}{…}` takes the name of any `Role`. `inline` gives the small fractions and sums of
    running text. Write with θ: the other notation turns `\theta_0`, `\theta_1` and `h_\theta` into b, w
    and f. `\theta_j` becomes w alone, so give b and w a line each.
    """
    source = latex_text.in_notation(source, notation)
    picture, box = outlines(source, inline, theme.colours, colour or theme.colours.text)
    em = theme.maths_face(size).font.pixelSize()
    width, ascent, descent = box.width() * em, -box.top() * em, box.bottom() * em

    def paint(painter: QPainter, x: float, baseline: float) -> None:
        picture.render(painter, QRectF(x, round(baseline) - ascent, width, ascent + descent))

    return Maths(width, ascent, descent, paint)


@lru_cache(maxsize=512)
def live(
    text: str,
    size: float,
    theme: Theme,
    colour: str = "",
    notation: Notation = Notation.THETA,
    serif: bool = False,
) -> Maths:
    """One line of our usual Unicode text, such as "slope θ₁ = 0.5" or "h_θ(x⁽ⁱ⁾)".

    Lone letters are italic, digits are upright and of one width, and ₀, ², ⁽ⁱ⁾, `_b` and `_{w,b}` become
    true scripts. Words are in the interface font, or with `serif` in the maths font.
    """
    found, width = runs(translate(text, notation), size, theme, serif)
    return _from_runs(found, width, size, theme, colour)


def words(text: str, size: float, theme: Theme, colour: str = "", bold: bool = False) -> Maths:
    """Text exactly as it is, in the interface font, to stand beside mathematics."""
    face = theme.face(size, bold)
    return _from_runs([GlyphRun(text, face.font_for(text), 0.0, 0)], face.width(text), size, theme, colour)


def in_a_row(*parts: Maths) -> Maths:
    """The parts side by side, on one baseline."""

    def paint(painter: QPainter, x: float, baseline: float) -> None:
        for part in parts:
            part.paint(painter, x, baseline)
            x += part.width

    ascent, descent = max(part.ascent for part in parts), max(part.descent for part in parts)
    return Maths(sum(part.width for part in parts), ascent, descent, paint)


def _from_runs(found: list[GlyphRun], width: float, size: float, theme: Theme, colour: str) -> Maths:
    """Every line of one size has the same height, whatever it holds, so that nothing round it moves."""
    em = theme.maths_face(size).font.pixelSize()
    return Maths(width, 0.84 * em, 0.28 * em, partial(_paint_runs, found, colour or theme.colours.text))


def _paint_runs(found: list[GlyphRun], colour: str, painter: QPainter, x: float, baseline: float) -> None:
    painter.setPen(tint(colour))
    for text, font, left, rise in found:
        painter.setFont(font)
        painter.drawText(QPointF(x + left, round(baseline) - rise), text)
