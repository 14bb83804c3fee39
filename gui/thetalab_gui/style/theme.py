"""Every colour, size and pen. One hue has one meaning, in plots and formulas alike."""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, cached_property, lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen

from thetalab.base.formula import Role
from thetalab_gui.style.typeface import Typeface, typeface


@dataclass(frozen=True)
class Colours:
    """The palette of one theme."""

    paper: str
    window: str
    border: str
    grid: str
    rule: str  # axes and outlines
    ring: str  # contours, which are lighter than any path
    text: str
    quiet: str
    data: str
    hypothesis: str
    error: str
    path: str
    minimum: str
    highlight: str
    shadow: str  # what the bowl’s walls turn towards, away from the light
    fog: str
    series: tuple[str, ...]  # kept runs and tries
    ramp: tuple[str, ...]  # the colour map, from low J to high


LIGHT = Colours(
    paper="#ffffff",
    window="#f1f3f6",
    border="#ccd2da",
    grid="#e9ecf0",
    rule="#5b6b78",
    ring="#77939a",
    text="#16202b",
    quiet="#505c6a",
    data="#16202b",
    hypothesis="#005bbd",
    error="#b83d00",
    path="#8c1d82",
    minimum="#006b47",
    highlight="#ffeba8",
    shadow="#5aa3a8",
    fog="#e3e7ec",
    series=("#00707f", "#855c00", "#b01245", "#4b3fb5", "#486b00", "#5b4636"),
    ramp=("#7fcfd6", "#a8dfcf", "#d8edc9", "#f9f3cf", "#fffaf0"),
)
DARK = Colours(
    paper="#151a21",
    window="#222933",
    border="#3d4755",
    grid="#252d38",
    rule="#93a3b3",
    ring="#65808f",
    text="#eef2f6",
    quiet="#b1bcc9",
    data="#eef2f6",
    hypothesis="#6cb6ff",
    error="#ffa05c",
    path="#f39be6",
    minimum="#55dba6",
    highlight="#4a3d05",
    shadow="#3b7f8c",
    fog="#333b47",
    series=("#55d6e8", "#f0cb4f", "#ff8fa8", "#b5adff", "#b3dc6b", "#dcc3ac"),
    ramp=("#14585f", "#1a4557", "#1d3149", "#1a2234", "#14171f"),
)

# Text heights and line widths in pixels, at scale 1.
TICK, BODY, TITLE, FORMULA, READOUT = 14, 15, 16, 19, 23
HAIR, LINE, BOLD_LINE = 1.0, 2.5, 3.5
MARKER = 12
PRESENTING_SCALE = 1.2
NO_PEN = QPen(Qt.PenStyle.NoPen)
POINTER_FILL = "#ffd21f"


class Shape(IntEnum):
    """The shapes of markers."""

    CIRCLE = auto()
    SQUARE = auto()
    TRIANGLE = auto()
    DIAMOND = auto()
    WEDGE = auto()
    PLUS = auto()
    CROSS = auto()
    STAR = auto()


Dashes = tuple[float, ...]
SOLID: Dashes = ()
DASHED: Dashes = (3, 2)
DOTTED: Dashes = (1, 1.6)
_KEPT_SHAPES = (Shape.SQUARE, Shape.TRIANGLE, Shape.DIAMOND, Shape.WEDGE, Shape.PLUS, Shape.CROSS)
_KEPT_DASHES: tuple[Dashes, ...] = (DASHED, SOLID, DOTTED, (6, 2), (5, 1.5, 1, 1.5), (2, 3))


@dataclass(frozen=True)
class RunStyle:
    """Runs differ in shape and dashes as well as in colour."""

    colour: str
    shape: Shape
    dashes: Dashes


@dataclass(frozen=True)
class Theme:
    """The colours, sizes and pens for one screen or export."""

    dark: bool = False
    scale: float = 1.0
    presenting: bool = False
    exporting: bool = False  # no handles or buttons
    animating: bool = False  # an export of many frames

    @cached_property
    def colours(self) -> Colours:
        return DARK if self.dark else LIGHT

    @cached_property
    def vector(self) -> bool:
        """Whether everything must be drawn afresh, with no bitmaps."""
        return self.exporting and not self.animating

    @property
    def ring_width(self) -> float:
        """Contours recede at a desk, but must carry to the back of a room."""
        return 2.0 if self.presenting else HAIR

    @property
    def path_width(self) -> float:
        return 3.0 if self.presenting else 2.0

    @property
    def dot_size(self) -> float:
        return 10 if self.presenting else 8

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def role(self, role: Role) -> str:
        colour: str = getattr(self.colours, "text" if role is Role.PLAIN else role)
        return colour

    def run_style(self, kept_index: int | None) -> RunStyle:
        if kept_index is None:
            return RunStyle(self.colours.path, Shape.CIRCLE, SOLID)
        return RunStyle(self.colours.series[kept_index], _KEPT_SHAPES[kept_index], _KEPT_DASHES[kept_index])

    def try_colour(self, number: int) -> str:
        colours = (*self.colours.series, self.colours.path, self.colours.text)
        return colours[number % len(colours)]

    def face(self, size: float, bold: bool = False) -> Typeface:
        return typeface(round(size * self.scale), bold)

    def maths_face(self, size: float) -> Typeface:
        return typeface(round(size * self.scale), False, True)

    def font(self, size: float, bold: bool = False) -> QFont:
        return self.face(size, bold).font

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return typeface(round(size * self.scale), bold).width(text)

    def fitting(self, text: str, size: float, width: float, bold: bool = False) -> float:
        """`size`, or the largest smaller one at which the text fits the width."""
        while size > 8 and self.width_of(text, size, bold) > width:
            size -= 1
        return size

    def elided(self, text: str, size: float, width: float) -> str:
        return self.face(size).elided(text, width)

    def pen(self, colour: str, width: float = LINE, dashes: Dashes = SOLID, opacity: float = 1.0) -> QPen:
        # Qt draws lines of one pixel far more quickly, so hairlines stay that thin while they can.
        hair = width == HAIR and self.scale < 1.6 and not self.presenting
        return _pen(colour, HAIR if hair else width * self.scale, dashes, opacity)

    @property
    def ramp(self) -> NDArray[np.uint8]:
        """256 rows of red, green and blue."""
        return _ramp(self.colours.ramp)


@lru_cache(maxsize=512)
def tint(colour: str, opacity: float = 1.0) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


@cache
def rgb(colour: str) -> NDArray[np.float64]:
    return np.array(list(bytes.fromhex(colour[1:])), float)


@lru_cache(maxsize=512)
def _pen(colour: str, width: float, dashes: Dashes, opacity: float) -> QPen:
    pen = QPen(tint(colour, opacity), width)
    # Round caps would take Qt off its fast path for separate segments.
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.SquareCap)
    if dashes:
        pen.setDashPattern(list(dashes))
    return pen


@cache
def _ramp(stops: tuple[str, ...]) -> NDArray[np.uint8]:
    table: NDArray[np.uint8] = pg.ColorMap(None, stops).getLookupTable(nPts=256, alpha=False)
    return table
