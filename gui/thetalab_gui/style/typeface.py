"""The fonts that come with the app, and quick measuring of text, which is a large part of a frame's cost."""

import re
import struct
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

# A size in the theme is the em of a font with large lower-case letters, such as Verdana or DejaVu Sans.
# Both of our fonts need this much more for letters of the same height.
EM_PER_SIZE = 1.125
# Each font's package, and its file there.
INTERFACE_FILE = "fontpkg_source_sans_3", "files/SourceSans3[wght].ttf"
FALLBACK_FILE = "ziafont", "fonts/DejaVuSans.ttf"
MATHS_FILE = "ziamath", "fonts/STIXTwoMath-Regular.ttf"
# Qt's platform for Windows, drawing text as on Linux. A DirectWrite with no variable fonts gives hairlines.
WINDOWS_PLATFORM = "windows:fontengine=freetype"

_INTERFACE, _FALLBACK, _MATHS = "Source Sans 3", "DejaVu Sans", "STIX Two Math"
_ASCENT, _DESCENT = 920, 260  # thousandths of an em
# Anything but Latin, Greek, Cyrillic and symbols. Such letters may join, reorder or combine.
_NEEDS_SHAPING = re.compile(
    "[^ -\u02ff\u0370-\u0482\u2010-\u2027\u202f-\u205f\u2070-\u20bf\u2100-\u2bff\U0001d400-\U0001d7ff]"
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


class Typeface:
    """The interface font or the maths font, at one size and weight."""

    def __init__(self, size: int, bold: bool, maths: bool = False) -> None:
        self.font = font_of(_MATHS if maths else _INTERFACE, max(round(size * EM_PER_SIZE), 1))
        self.font.setBold(bold)
        self._unshaped = QFont(self.font)
        self._unshaped.setStyleStrategy(
            QFont.StyleStrategy(self.font.styleStrategy().value | QFont.StyleStrategy.PreferNoShaping.value)
        )
        # One font for the letters and their brackets, or an SVG gets them as pieces that have no direction.
        self._right_to_left = QFont(self.font)
        self._right_to_left.setFamilies([_FALLBACK])
        self.metrics = QFontMetricsF(self.font)
        self._letter_width = cache(lambda letter: self.metrics.horizontalAdvance(letter))
        self.width = lru_cache(maxsize=512)(self._width)
        self.drop = self.metrics.capHeight() / 2  # from the middle to the baseline

    def font_for(self, text: str) -> QFont:
        """The quickest form of the font that draws this text correctly."""
        if not _NEEDS_SHAPING.search(text):
            return self._unshaped
        return self._right_to_left if _RIGHT_TO_LEFT.search(text) else self.font

    def elided(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        return QFontMetricsF(self.font_for(text)).elidedText(text, Qt.TextElideMode.ElideRight, width)

    def _width(self, text: str) -> float:
        if _NEEDS_SHAPING.search(text):
            return QFontMetricsF(self.font_for(text)).horizontalAdvance(text)
        return float(sum(map(self._letter_width, text)))


typeface = cache(Typeface)


def font_of(family: str, pixels: int) -> QFont:
    """A font that falls back on ours for the characters that it lacks, and then on the system's."""
    _load_fonts()
    font = QFont(list(dict.fromkeys([family, _INTERFACE, _FALLBACK])))
    font.setPixelSize(pixels)
    # With no kerning, ligatures or hinted widths, a line is as wide as its letters on any device.
    font.setKerning(False)
    font.setFeature(QFont.Tag("liga"), 0)
    hinting = QFont.HintingPreference
    font.setHintingPreference(hinting.PreferNoHinting if family == _MATHS else hinting.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # its colour fringes show on a projector
    return font


def font_path(package: str, file: str) -> Path:
    """Where a package keeps a font. The package is not imported, since ziamath takes 0.1 s."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent / file


@cache
def _load_fonts() -> None:
    # From a file, Qt would find only the hairline weight of this variable font.
    QFontDatabase.addApplicationFontFromData(_with_close_lines(font_path(*INTERFACE_FILE).read_bytes()))
    for place in FALLBACK_FILE, MATHS_FILE:
        QFontDatabase.addApplicationFont(str(font_path(*place)))


def _with_close_lines(font: bytes) -> bytes:
    """The font with our ascent and descent, as CSS's `ascent-override` gives and Qt does not.

    Its own lines are 1.42 em apart, which would make every button, field and menu a fifth taller.
    """
    (count,) = struct.unpack_from(">H", font, 4)
    tables = dict(struct.iter_unpack(">4s4xI4x", font[12 : 12 + 16 * count]))
    changed = bytearray(font)
    struct.pack_into(">hhh", changed, tables[b"hhea"] + 4, _ASCENT, -_DESCENT, 0)
    struct.pack_into(">hhhHH", changed, tables[b"OS/2"] + 68, _ASCENT, -_DESCENT, 0, _ASCENT, _DESCENT)
    return bytes(changed)
