"""The two ways that courses name things. The app writes everything with θ and translates last."""

import re
from enum import StrEnum

from thetalab.base.number_text import added, number
from thetalab.regression.bowl import Theta


class Notation(StrEnum):
    """Whether the parameters are written θ0 and θ1, or b and w."""

    THETA = "theta"
    WEIGHT = "weight"


_WEIGHT_NAMES = {"θ₀": "b", "θ₁": "w", "θ′": "(b′, w′)", "θ": "(b, w)", "h": "f"}
_NAMES = re.compile(r"θ[₀₁′]?|\bh(?=\()")


def translate(text: str, notation: Notation) -> str:
    if notation is Notation.THETA:
        return text
    return _NAMES.sub(lambda match: _WEIGHT_NAMES[match[0]], text)


def primed(text: str) -> str:
    """Mark every θ as belonging to the scaled x′."""
    return re.sub(r"θ[₀₁]?", r"\g<0>′", text)


def pair(theta: Theta, digits: int = 4) -> str:
    return f"({number(theta.theta0, digits)}, {number(theta.theta1, digits)})"


def theta_text(theta: Theta, through_origin: bool, digits: tuple[int, int]) -> str:
    theta0, theta1 = map(number, theta, digits, strict=True)
    return f"θ₁ = {theta1}" if through_origin else f"θ = ({theta0}, {theta1})"


def equation(
    line: Theta, notation: Notation, through_origin: bool = False, digits: tuple[int, int] = (4, 4)
) -> str:
    """h(x) = 1 − 2x, or f(x) = −2x + 1. `digits` are for θ0 and θ1."""
    intercept, slope = zip(line, digits, strict=True)
    times_x = "·x" if "e" in number(*slope) else "x"
    if through_origin:
        right = number(*slope) + times_x
    elif notation is Notation.THETA:
        right = number(*intercept) + added(*slope) + times_x
    else:
        right = number(*slope) + times_x + added(*intercept)
    return translate(f"h(x) = {right}", notation)
