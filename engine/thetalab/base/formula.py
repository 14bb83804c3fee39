"""Formulas as data: lines of text, fractions and sums that a panel can typeset."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What a thing stands for. Each role has one colour everywhere."""

    PLAIN = "plain"
    QUIET = "quiet"
    DATA = "data"
    HYPOTHESIS = "hypothesis"
    ERROR = "error"
    PATH = "path"
    MINIMUM = "minimum"


class Text(NamedTuple):
    text: str
    role: Role = Role.PLAIN
    point: int | None = None  # the point that this term comes from


class Fraction(NamedTuple):
    top: tuple[Text, ...]
    bottom: tuple[Text, ...]


class Sum(NamedTuple):
    below: str = "i=1"
    above: str = "m"


Line = tuple[Text | Fraction | Sum, ...]
Formula = tuple[Line, ...]


def over(top: str, bottom: str, role: Role = Role.PLAIN) -> Fraction:
    return Fraction((Text(top, role),), (Text(bottom),))


def spelled(line: Line) -> str:
    """The line as it would be typed: J = (0.25 + 1)/(2·2)."""
    parts = []
    for piece in line:
        if isinstance(piece, Fraction):
            top, bottom = (spelled(half) for half in piece)
            parts.append("/".join(f"({h})" if {*" ·/"} & {*h} or h == "2m" else h for h in (top, bottom)))
        else:
            parts.append(piece.text if isinstance(piece, Text) else " Σ")
    return "".join(parts)
