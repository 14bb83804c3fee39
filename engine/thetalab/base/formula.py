"""Formulas as data: symbols that stand still, and the live numbers beside them."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

_SCRIPTS = re.compile(r"(′?)([₀₁ⱼ]|_[bw])|[²ᵗ⁽ⁱ⁾]+")
_IN_LATEX = (
    ("∂", r"\partial "),
    ("h(", r"h_\theta("),
    ("f(", "f_{w,b}("),
    ("x′", "{x'}"),
    ("′", "'"),
    ("−", "-"),
    ("·", r"\,"),
)


class Role(StrEnum):
    """What a thing stands for. Each role has one colour everywhere."""

    PLAIN = "plain"
    QUIET = "quiet"
    DATA = "data"
    HYPOTHESIS = "hypothesis"
    ERROR = "error"
    PATH = "path"
    MINIMUM = "minimum"


class Symbols(NamedTuple):
    """Mathematics with no live number in it: as LaTeX, and as it would be typed."""

    latex: str
    text: str


class Text(NamedTuple):
    """What stands between live numbers, in Unicode. A long line may be broken before `EQUALS`."""

    text: str
    role: Role = Role.PLAIN


class Live(NamedTuple):
    """A number or a remark that changes, in a place that does not. Those with the same `room` are as wide."""

    text: str
    role: Role
    room: str  # the widest text that is usual here
    align: float = 0.0  # within that width: 0 is left, 1 right, and 0.5 centred without its outer spaces
    point: int | None = None  # the point that this term comes from

    @property
    def shown(self) -> str:
        return self.text.strip() if self.align == 0.5 else self.text


class Fraction(NamedTuple):
    """A fraction in a formula."""

    top: tuple[Text | Live, ...]
    bottom: tuple[Text | Live, ...]


Line = tuple[Symbols | Text | Live | Fraction, ...]
Formula = tuple[Line, ...]

EQUALS = Text(" = ")
SUM = Symbols(r"\,\sum_{i=1}^{m}", " Σ")
BATCH_SUM = Symbols(r"\,\sum_{i \in B}", " Σ")


def remark(text: str, room: str = "") -> Line:
    """A line of small print. `room` is its longest wording, if it changes."""
    return (Live(text, Role.QUIET, room) if room else Text(text, Role.QUIET),)


@lru_cache(maxsize=256)
def symbols(*parts: str | Symbols, role: Role | None = None) -> Symbols:
    """The parts in a row. A string is Unicode such as "θ₀ − h(x⁽ⁱ⁾)"; h gains its θ, and f its w and b."""
    each = [part if isinstance(part, Symbols) else Symbols(_latex(part), part) for part in parts]
    latex = " ".join(part.latex for part in each)
    return Symbols(rf"\textcolor{{{role}}}{{{latex}}}" if role else latex, "".join(p.text for p in each))


def over(top: str | Symbols, bottom: str | Symbols) -> Symbols:
    above, below = symbols(top), symbols(bottom)
    return Symbols(rf"\frac{{{above.latex}}}{{{below.latex}}}", _divided(above.text, below.text))


def root(inside: str) -> Symbols:
    return Symbols(rf"\sqrt{{{_latex(inside)}}}", f"√({inside})")


def spelled(line: Line) -> str:
    """The line as it would be typed: J = (0.25 + 1)/(2·2)."""
    return "".join(
        _divided(*map(spelled, piece)) if isinstance(piece, Fraction) else piece.text for piece in line
    )


def _divided(*halves: str) -> str:
    return "/".join(f"({half})" if {*" ·/"} & {*half} or half == "2m" else half for half in halves)


def _latex(text: str) -> str:
    def script(match: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", match[2] or match[0]).lstrip("_")
        return f"_{{{plain}}}{match[1]}" if match[2] else f"^{{{plain}}}"

    text = _SCRIPTS.sub(script, text)
    for ours, latex in _IN_LATEX:
        text = text.replace(ours, latex)
    return text
