"""Splitting a line of Unicode mathematics into runs that Qt can draw: variables, numbers, scripts, words."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QFont

from thetalab_gui.style.theme import Theme
from thetalab_gui.style.typeface import Typeface

# As shares of the size, from the maths font's own table.
SCRIPT_SIZE, _SUBSCRIPT_DROP, _SUPERSCRIPT_RISE = 0.7, 0.21, 0.36
_TOKEN = re.compile(
    r"""(?P<below>[₀-₎ᵢⱼ]+|_\{[^}]*\}|_\w)
      | (?P<above>[⁰¹²³⁴-⁾ⁱⁿᵀᵗ]+)
      | (?P<prime>′)
      | (?P<word>(?!wx\b)[A-Za-z]{2,}(?:[-’][a-z]+)*|(?<=’)s|\b[aA](?=[ ](?!is\b)[a-z]))
      | (?P<number>[0-9][0-9.]*(?:e−?[0-9]+)?)
      | (?P<variable>[A-Za-zα-ω∂ȳŷ][\u0302\u0304]?)
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_ACCENTS = {"\u0302": "ˆ", "\u0304": "¯"}


class GlyphRun(NamedTuple):
    """Text in one font, placed from the left end of its line's baseline."""

    text: str
    font: QFont
    left: float
    rise: int


def runs(text: str, size: float, theme: Theme, serif: bool) -> tuple[list[GlyphRun], float]:
    """The runs of a line, and its width."""
    face, small = theme.maths_face(size), theme.maths_face(size * SCRIPT_SIZE)
    em, line = face.font.pixelSize(), _Line()
    for token in _TOKEN.finditer(text):
        kind, part = token.lastgroup, token[0]
        if kind == "below":
            line.add_subscript(_script(part), small, -round(_SUBSCRIPT_DROP * em))
        elif kind == "above":
            line.add_superscript(_script(part), small, round(_SUPERSCRIPT_RISE * em))
        elif kind == "prime":
            line.add_superscript(part, face, 0)
        elif kind == "variable":
            line.add_variable(part, face)
        else:
            line.add(part, theme.face(size) if kind == "word" and not serif else face)
    placed = [GlyphRun(part, own.font_for(part), left, rise) for part, own, left, rise in line.parts]
    return placed, line.width + line.overhang


class _Line:
    def __init__(self) -> None:
        self.parts: list[tuple[str, Typeface, float, int]] = []
        self.width = 0.0
        self.overhang = 0.0  # of an italic letter at the end; only a subscript tucks under it
        self._over_subscript: float | None = None  # where a superscript starts, if a subscript is last
        self._open: Typeface | None = None  # the face of the last run, if more may join it

    def add(self, text: str, face: Typeface) -> None:
        if self._open and not self.overhang and (face is self._open or text == " "):
            before, face, left, _ = self.parts.pop()
            self.parts.append((before + text, face, left, 0))
        else:
            self.parts.append((text, face, self.width + self.overhang, 0))
        self.width += self.overhang + face.width(text)
        self.overhang, self._over_subscript, self._open = 0.0, None, face

    def add_variable(self, text: str, face: Typeface) -> None:
        parts = unicodedata.normalize("NFD", text)
        letter, accents = _italic(parts[0]), parts[1:]
        self.add(letter, face)
        self.overhang = _overhang(letter, face)
        for accent in map(_ACCENTS.__getitem__, accents):
            self.parts.append(
                (accent, face, self.width - 0.4 * face.width(letter) - face.width(accent) / 2, 0)
            )
            self._open = None

    def add_subscript(self, text: str, face: Typeface, rise: int) -> None:
        self.parts.append((text, face, self.width, rise))
        self._over_subscript = self.width + self.overhang
        self.width, self.overhang, self._open = self.width + face.width(text) + 0.5, 0.0, None

    def add_superscript(self, text: str, face: Typeface, rise: int) -> None:
        left = self._over_subscript or self.width + self.overhang
        self.parts.append((text, face, left, rise))
        self.width = max(self.width, left + face.width(text))
        self.overhang, self._over_subscript, self._open = 0.0, None, None


@cache
def _script(text: str) -> str:
    return "".join(map(_italic, unicodedata.normalize("NFKC", text).strip("_{}")))


@cache
def _italic(letter: str) -> str:
    """The maths font keeps its italics at code points of their own."""
    if letter in "h∂":
        return "ℎ" if letter == "h" else "𝜕"
    for first, last, italic in (("a", "z", "𝑎"), ("A", "Z", "𝐴"), ("α", "ω", "𝛼")):
        if first <= letter <= last:
            return chr(ord(italic) + ord(letter) - ord(first))
    return letter


@cache
def _overhang(letter: str, face: Typeface) -> float:
    past = face.metrics.tightBoundingRect(letter).right() - face.width(letter)
    return past if past > 1 else 0.0
