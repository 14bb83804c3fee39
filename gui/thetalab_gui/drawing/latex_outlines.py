"""LaTeX turned into outlines by ziamath, which is imported on first use."""

import re
import warnings
from contextlib import suppress
from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from thetalab.base.formula import Role
from thetalab.refusal import InputError
from thetalab_gui.style.theme import Colours

_EM = 100  # a formula is set once at this size, and scaled
_LONGEST = 1000  # characters; a formula of this length takes about half a second
_TOTAL_LENGTH = 100  # of spaces and rules, in any units; a bracket or a root is stretched piece by piece
_WIDEST, _TALLEST = 1000, 40  # ems
# A role's stand-in while ziamath works, so that a change of theme sets nothing again.
_STAND_INS = {role.value: f"#0000{number:02}" for number, role in enumerate(Role, 1)}
_COLOUR = re.compile(r"(\\(?:text)?color)\s*\{([^{}]*)\}")
# A minus that is a sign, which ziamath would space as a subtraction. Text is matched only to be skipped.
_SIGN = re.compile(r"\\text\w*\{[^{}]*\}|((?<!\\)[=(,<>]|\\(?:approx|coloneqq|cdot|times))\s*[-−]")


@lru_cache(maxsize=256)
def outlines(source: str, inline: bool, colours: Colours, plain: str) -> tuple[QSvgRenderer, QRectF]:
    """The formula's picture, and its box in ems with the baseline at 0."""
    drawing = _svg(source, inline).replace('"black"', f'"{plain}"')
    for role, stand_in in _STAND_INS.items():
        drawing = drawing.replace(stand_in, colours.text if role == Role.PLAIN else getattr(colours, role))
    # Or Qt draws with a pen that has no brush, which its SVG and PDF writers take for black.
    drawing = re.sub(r"<(path|rect) (?![^>]*stroke)", r'<\1 stroke="none" stroke-width="0" ', drawing)
    picture = QSvgRenderer(drawing.encode())
    box = picture.viewBoxF()
    return picture, QRectF(box.topLeft() / _EM, box.size() / _EM)


@lru_cache(maxsize=256)
def _svg(source: str, inline: bool) -> str:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of how it finds its font
        from ziamath.config import config
        from ziamath.tex import tex2mml
        from ziamath.zmath import Latex

    _check(source)
    config.svg2 = False  # Qt garbles the symbols of SVG 2
    prepared = _COLOUR.sub(_with_stand_in, source).replace(":=", r"\coloneqq ")
    prepared = prepared.replace(r"\partial", " 𝜕")  # or it is upright, and spaced as an operator
    prepared = _SIGN.sub(lambda found: found[1] + "{-}" if found[1] else found[0], prepared)
    try:
        read = ElementTree.fromstring(tex2mml(prepared, inline))
        _check_lengths(read, source)
        formula = Latex(prepared, size=_EM, inline=inline, margin=0)
        drawing = formula.svg()
    except InputError:
        raise
    except Exception as error:  # its parser and its layout raise a dozen kinds, with no common base
        raise InputError(
            f"The formula {_quoted(source)} cannot be typeset. Look for a missing or misplaced part."
        ) from error
    for text in read.itertext():
        if unknown := re.match(r"\\[a-zA-Z]+", text):  # ziamath would print it as it stands
            raise InputError(f"The formula {_quoted(source)} has an unknown command, {unknown[0]}.")
    width, height = formula.getsize()
    if width > _WIDEST * _EM or height > _TALLEST * _EM:
        raise InputError(f"The formula {_quoted(source)} is too large to show.")
    if min(width, height) <= 0:
        raise InputError(f"The formula {_quoted(source)} has nothing to show.")
    return drawing


def _check(source: str) -> None:
    if not source.strip():
        raise InputError("The formula is empty.")
    if len(source) > _LONGEST:
        raise InputError(f"The formula {_quoted(source)} is longer than {_LONGEST} characters.")
    bare = re.sub(r"\\.", "", source)
    if bare.count("{") != bare.count("}"):
        raise InputError(f"The braces in the formula {_quoted(source)} do not match.")


def _check_lengths(mathml: ElementTree.Element, source: str) -> None:
    """In MathML every length is an attribute, whichever command or live value gave it."""
    lengths = []
    for value in (value for element in mathml.iter() for value in element.attrib.values()):
        for digits in (value, value[:-2]):  # a unit has two letters
            with suppress(ValueError):
                lengths.append(abs(float(digits)))
    if not sum(lengths) <= _TOTAL_LENGTH:
        raise InputError(f"The lengths in the formula {_quoted(source)} add up to more than {_TOTAL_LENGTH}.")


def _with_stand_in(command: re.Match[str]) -> str:
    if command[2] not in _STAND_INS:
        raise InputError(f"A formula has no colour {_quoted(command[2])}. Use one of: {', '.join(Role)}.")
    return f"{command[1]}{{{_STAND_INS[command[2]]}}}"


def _quoted(source: str) -> str:
    line = " ".join(source.split())
    return f"“{line if len(line) <= 40 else line[:39] + '…'}”"
