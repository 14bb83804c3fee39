"""The right working on a few points, written out line by line."""

from collections.abc import Iterable

from thetalab.base.arrays import Floats
from thetalab.base.number_text import added, bracketed, grouped, number
from thetalab.maths.cost import Theta, errors, hypothesis

DERIVATIVES = ("∂J/∂θ₀", "∂J/∂θ₁")
PARAMETERS = ("θ₀", "θ₁")
MOST_TERMS = 9
_DIGITS = 6  # of what a result is worked from, so that a calculator gives the result's four


def listed(values: Iterable[float]) -> str:
    return ", ".join(number(float(value), _DIGITS) for value in values)


def points_line(x: Floats, y: Floats, scaled: bool = False) -> str:
    pairs = ", ".join(f"({listed(pair)})" for pair in zip(x, y, strict=True))
    return f"With x scaled, the points are {pairs}." if scaled else f"The points (x, y) are {pairs}."


def prediction_line(theta: Theta, x: float) -> str:
    at, height = number(x, _DIGITS), number(hypothesis(theta, x), _DIGITS)
    return (
        f"h({at}) = {number(theta[0], _DIGITS)}{added(theta[1], _DIGITS)}·{bracketed(x, _DIGITS)} = {height}"
    )


def error_lines(theta: Theta, x: Floats, y: Floats) -> list[str]:
    if len(x) > MOST_TERMS:
        return []
    return [f"h(x) = {listed(hypothesis(theta, x))}", f"h(x) − y = {listed(errors(theta, x, y))}"]


def cost_line(theta: Theta, x: Floats, y: Floats) -> str:
    squares, m = errors(theta, x, y) ** 2, len(x)
    return f"J = {_added_up(squares)}/(2·{grouped(m)}) = {number(float(squares.sum()) / (2 * m))}"


def derivative_line(index: int, theta: Theta, x: Floats, y: Floats) -> str:
    error, m = errors(theta, x, y), len(x)
    terms = error * x if index else error
    top = _added_up(terms)
    if index and m <= MOST_TERMS:
        pairs = zip(error.tolist(), x.tolist(), strict=True)
        top = "(" + " + ".join(f"{bracketed(e, _DIGITS)}·{bracketed(at, _DIGITS)}" for e, at in pairs) + ")"
    return f"{DERIVATIVES[index]} = {top}/{grouped(m)} = {number(float(terms.sum()) / m)}"


def update_line(index: int, before: float, alpha: float, derivative: float) -> str:
    product = f"{number(alpha, _DIGITS)}·{bracketed(derivative, _DIGITS)}"
    after = number(before - alpha * derivative)
    return f"{PARAMETERS[index]} := {number(before, _DIGITS)} − {product} = {after}"


def _added_up(terms: Floats) -> str:
    if not 1 < len(terms) <= MOST_TERMS:
        return number(float(terms.sum()), _DIGITS)
    first, *rest = terms.tolist()
    return f"({number(first, _DIGITS)}{''.join(added(term, _DIGITS) for term in rest)})"
