"""The normal equation worked with this data's sums: both derivatives set to 0, and solved."""

import math
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from thetalab.base.digits import USUAL, as_shown
from thetalab.base.formula import EQUALS, Fraction, Line, Role, Text
from thetalab.base.number_text import added, bracketed, grouped, in_full, number
from thetalab.explain.argument import Argument, Equation, Names, checked, fraction, names_in
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Bowl, Theta
from thetalab.regression.moments import Moments
from thetalab.runs.run_state import unless_noise

_LEVEL, _GATHERED, _FILLED_IN, _SOLVED, _LINE = range(1, 6)  # the stages
_MOST_TYPED = 8  # digits; sums that need more are measured from the means instead


class _Sums(NamedTuple):
    x: float
    y: float
    xx: float
    xy: float

    def shown(self, digits: int) -> tuple[Decimal, ...]:
        return tuple(as_shown(each, digits) for each in self)


def normal_equation(frame: Frame) -> Argument:
    names, scene = names_in(frame), frame.scene
    equations = _algebra(names)
    if frame.bowl:
        hidden, best = not scene.has(Option.MINIMUM), frame.problem.bowl.minimum
        equations += _numbers(frame.bowl, names, hidden)
        if best and not hidden:
            name, line = frame.equation_of(best).split(" = ")
            left, right = (Text(name, Role.MINIMUM),), (EQUALS, Text(line, Role.MINIMUM))
            equations += (Equation(_LINE, left, right, "The best line, with no α and no steps."),)
    return Argument(equations, scene.normal_lines)


@lru_cache(maxsize=2)
def _algebra(names: Names) -> tuple[Equation, ...]:
    theta0, theta1, x = _unknown(names, 0), _unknown(names, 1), names.x
    mean_error = fraction("1", "m"), Text(" Σ("), Text(names.line, Role.HYPOTHESIS), Text(" − y)")
    zero = EQUALS, Text("0")
    level = [(mean_error, zero), ((*mean_error, Text(f" · {x}")), zero)]
    with_theta0 = () if names.locked else (theta0, Text(f" Σ{x} + "))
    gathered = [
        ((Text("m "), theta0, Text(" + "), theta1, Text(f" Σ{x}")), (EQUALS, Text("Σy"))),
        ((*with_theta0, theta1, Text(f" Σ{x}²")), (EQUALS, Text(f"Σ{x}\u200ay"))),
    ]
    why_level = (
        "The derivative is 0 at the minimum." if names.locked else "Both derivatives are 0 at the minimum."
    )
    return (
        *_stage(_LEVEL, [level[j] for j in names.moving], why_level),
        *_stage(_GATHERED, [gathered[j] for j in names.moving], "Multiply by m, and split up the sums."),
    )


def _stage(stage: int, sides: list[tuple[Line, Line]], reason: str) -> Iterator[Equation]:
    """Equations that share one reason."""
    return (Equation(stage, *each, "" if row else reason) for row, each in enumerate(sides))


def _unknown(names: Names, j: int) -> Text:
    return Text(names.parameter(j), Role.HYPOTHESIS)


@lru_cache(maxsize=2)
def _numbers(bowl: Bowl, names: Names, hidden: bool) -> tuple[Equation, ...]:
    sums = _sums(bowl.data)
    if bowl.minimum is None:
        digits, solution = USUAL, [_no_single_line(bowl.data, names, hidden)]
    elif names.locked:
        digits, solution = _through_origin(sums, bowl.minimum, names)
    else:
        digits, solution = _eliminated(sums, bowl, bowl.minimum, names)
    if hidden and bowl.minimum:
        unknowns: list[tuple[Line, Line]] = [((_unknown(names, j),), (Text(" = ?"),)) for j in names.moving]
        solution = list(_stage(_SOLVED, unknowns, "Solve it yourself: the minimum is hidden."))
    return (*_filled_in(sums, bowl.data.m, digits, names), *solution)


def _sums(data: Moments) -> _Sums:
    """From the statistics, so that any m costs the same."""
    size_x, size_y = math.sqrt(data.mean_square_x), math.hypot(data.mean_y, math.sqrt(data.variance_y))
    mean_x, mean_y = data.mean_x + data.mean_x_rounding, data.mean_y + data.mean_y_rounding
    mean_xy = unless_noise(mean_x * mean_y + data.variance_x * data.slope, size_x * size_y)
    means = unless_noise(mean_x, size_x), unless_noise(mean_y, size_y), data.mean_square_x, mean_xy
    return _Sums(*(data.m * each for each in means))


def _filled_in(sums: _Sums, m: int, digits: int, names: Names) -> Iterator[Equation]:
    def sides(of_theta0: str, of_theta1: float, total: float) -> tuple[Line, Line]:
        left: Line = (Text(f"{number(of_theta1, digits)} "),)
        if not names.locked:
            left = Text(f"{of_theta0} "), _unknown(names, 0), Text(f"{added(of_theta1, digits)} ")
        return (*left, _unknown(names, 1)), (EQUALS, Text(number(total, digits)))

    both = sides(grouped(m), sums.x, sums.y), sides(number(sums.x, digits), sums.xx, sums.xy)
    return _stage(_FILLED_IN, [both[j] for j in names.moving], "Put in this data’s sums.")


def _solved(names: Names, j: int, working: Line, reason: str) -> Equation:
    return Equation(_SOLVED, (_unknown(names, j),), (EQUALS, *working), reason)


def _through_origin(sums: _Sums, best: Theta, names: Names) -> tuple[int, list[Equation]]:
    digits, ending = checked(best.theta1, lambda n: as_shown(sums.xy, n) / as_shown(sums.xx, n), Role.MINIMUM)
    ratio = fraction(number(sums.xy, digits), number(sums.xx, digits))
    return digits, [_solved(names, 1, (ratio, *ending), "Divide.")]


def _eliminated(sums: _Sums, bowl: Bowl, best: Theta, names: Names) -> tuple[int, list[Equation]]:
    """θ1 by eliminating θ0, then θ0 from the first equation. Also the digits that the sums need."""
    m = bowl.data.m

    def theta1_with(digits: int) -> Decimal:
        x, y, xx, xy = sums.shown(digits)
        return (m * xy - x * y) / (m * xx - x * x) if m * xx > x * x else Decimal("Infinity")

    def theta0_with(digits: int) -> Decimal:
        x, y, _, _ = sums.shown(digits)
        return (y - x * as_shown(best.theta1, digits)) / m

    steepness = bowl.y_scale / math.sqrt(bowl.data.variance_x)
    digits, ending1 = checked(best.theta1, theta1_with, Role.MINIMUM, scale=steepness)
    digits0, ending0 = checked(best.theta0, theta0_with, Role.MINIMUM, scale=bowl.y_scale)
    x, y, xx, xy = (bracketed(each, digits) for each in sums)
    x_squared = f"({x})²" if "e" in x and sums.x > 0 else f"{x}²"
    theta1 = fraction(f"{grouped(m)}·{xy} − {x}·{y}", f"{grouped(m)}·{xx} − {x_squared}")
    first = _solved(names, 1, (theta1, *ending1), f"Eliminate {names.theta0}.")
    if digits > _MOST_TYPED or (ending1[0] != EQUALS and best.theta1):
        digits, first = USUAL, _from_the_means(bowl.data, names)
    top = f"{number(sums.y, digits0)} − {bracketed(sums.x, digits0)}·{bracketed(best.theta1, digits0)}"
    second = _solved(
        names, 0, (fraction(top, grouped(m)), *ending0), f"Put {names.theta1} in the first equation."
    )
    return digits, [first, second]


def _from_the_means(data: Moments, names: Names) -> Equation:
    """The same θ1 for data such as timestamps, whose plain sums agree in more digits than anyone types."""
    squares = data.m * data.variance_x
    products = squares * data.slope
    digits, ending = checked(data.slope, lambda n: as_shown(products, n) / as_shown(squares, n), Role.MINIMUM)
    apart = f"({names.x} − {names.x.replace('x', 'x̄')})"
    formula = Fraction((Text(f"Σ{apart}(y − ȳ)"),), (Text(f"Σ{apart}²"),))
    working = formula, EQUALS, fraction(number(products, digits), number(squares, digits)), *ending
    return _solved(names, 1, working, "The sums nearly cancel, so measure from the means.")


def _no_single_line(data: Moments, names: Names, hidden: bool) -> Equation:
    if names.locked:
        reason = f"Every {names.x} is 0, so every {names.theta1} fits equally well."
        return Equation(_SOLVED, (Text("0"),), (EQUALS, Text("0")), reason)
    times = f" {'−' if data.mean_x < 0 else '+'} {in_full(abs(data.mean_x))} "
    height = "?" if hidden else number(_sums(data).y / data.m)
    return Equation(
        _SOLVED,
        (_unknown(names, 0), Text(times), _unknown(names, 1)),
        (EQUALS, Text(height, Role.MINIMUM)),
        f"With only one value of {names.x}, both say this. Many lines fit equally well.",
    )
