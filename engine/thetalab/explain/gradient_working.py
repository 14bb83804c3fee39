"""The gradient worked by hand: a table of error and error·x, whose sums over m are the two derivatives."""

import math
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from thetalab.base.digits import (
    USUAL,
    as_shown,
    digits_to,
    fewest_digits,
    in_units,
    last_place,
    miss,
    to_place,
    units_text,
    with_half,
)
from thetalab.base.formula import EQUALS, Formula, Fraction, Line, Live, Role, Symbols, Text, over, symbols
from thetalab.base.number_text import MINUS, MOST_DIGITS, THIN_SPACE, grouped, in_full, number
from thetalab.explain.argument import checked
from thetalab.explain.cost_rows import by_hand, error_place, given, places
from thetalab.explain.cost_working import MOST_ADDED, Digits, WorkingColumn, given_digits, height_sum
from thetalab.methods.worked_step import DERIVATIVE_DIGITS
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.measures import Measure

_SUM_OF_ERRORS = Symbols(r"\text{Σ}\,\textcolor{error}{\text{error}}", "Σ error")


class _Mean(NamedTuple):
    """A column's sum and that sum over m, each with the digits that it is shown to."""

    total: tuple[float, int]
    derivative: tuple[float, int]
    is_rounded_to_zero: bool = False


def is_wanted(frame: Frame) -> bool:
    """Whether the working shows the gradient in place of the cost."""
    return frame.scene.has(Option.PULLS) and frame.scene.has(Option.LINE) and bool(frame.bowl)


def gradient_working(frame: Frame) -> Formula:
    return tuple(_derivative(frame, j) for j in ((1,) if frame.problem.through_origin else (0, 1)))


def digits_needed(frame: Frame) -> Digits:
    """The fewest with which the columns add up to their sums."""
    m = len(frame.scene.points)
    if m > MOST_ADDED:
        return Digits()
    sums = height_sum(frame), _mean(frame, 0).total, _mean(frame, 1).total
    of_zero = error_place(frame), *(_finest_place(frame, j) for j in (0, 1))

    def missed_by(digits: int) -> Decimal:
        heights, errors, *_, products = _cells(frame, 0, m, digits)
        return max(
            miss(
                sum(map(_read, column), Decimal()),
                as_shown(*total),
                last_place(*total) if total[0] else place,
            )
            for column, total, place in zip((heights, errors, products), sums, of_zero, strict=True)
        )

    return Digits(fewest_digits(missed_by))


def x_digits_needed(frame: Frame, digits: int) -> int:
    """The digits of x, as it is shown and as it is multiplied."""
    return min(given_digits(frame.scene.points, max(digits + 1, 6))[0], MOST_DIGITS)


def worked_columns(frame: Frame, first: int, stop: int, digits: Digits) -> list[WorkingColumn]:
    """h(x), the error and error·x for those rows. While x is scaled, x′ stands before the product."""
    heights, errors, *features, products = _cells(frame, first, stop, digits.rows)
    return [
        WorkingColumn(frame.in_notation("h(x)"), heights, number(*height_sum(frame))),
        WorkingColumn("error", errors, number(*_mean(frame, 0).total)),
        *(WorkingColumn("x′", cells, "") for cells in features),
        WorkingColumn(f"error·{_x(frame)}", products, number(*_mean(frame, 1).total)),
    ]


def _x(frame: Frame) -> str:
    return "x′" if frame.problem.scaled else "x"


def _typical(frame: Frame, j: int) -> float:
    """The size of a cell in the column that gives that derivative."""
    assert frame.bowl
    error = frame.typical_error or frame.bowl.y_scale / 100
    return error * (math.sqrt(frame.bowl.data.mean_square_x) or 1.0) if j else error


def _finest_place(frame: Frame, j: int) -> int:
    """The place at which a derivative stops. Near the minimum, more would need very long cells."""
    return last_place(_typical(frame, j), DERIVATIVE_DIGITS + 1)


def _mean(frame: Frame, j: int) -> _Mean:
    assert frame.bowl
    m, derivative = len(frame.scene.points), frame.gradient[j]
    digits = min(digits_to(_finest_place(frame, j), derivative, 0), DERIVATIVE_DIGITS)
    if not (derivative and digits):
        total = to_place(m * derivative, _finest_place(frame, j)) if derivative else (0.0, USUAL)
        return _Mean(total, (0.0, USUAL), is_rounded_to_zero=bool(derivative))
    needed = checked(derivative, lambda n: as_shown(m * derivative, n) / m, Role.PATH, digits).digits
    return _Mean(with_half(m * derivative, needed), (derivative, digits))


def _derivative(frame: Frame, j: int) -> Line:
    mean, m = _mean(frame, j), grouped(len(frame.scene.points))
    name = symbols(over("∂J", f"∂{frame.in_scaled_notation('θ₁' if j else 'θ₀')}"), role=Role.PATH)
    total = symbols(_SUM_OF_ERRORS, Symbols(r"\cdot", "·"), _x(frame)) if j else _SUM_OF_ERRORS
    return (
        symbols(name, " = ", over(total, "m")),
        EQUALS,
        Fraction((Live(number(*mean.total), Role.PATH if j else Role.ERROR, "−000.000", 0.5),), (Text(m),)),
        Text(" ≈ ") if mean.is_rounded_to_zero else EQUALS,
        Live(number(*mean.derivative), Role.PATH, "−0.000000"),
    )


def _cells(frame: Frame, first: int, stop: int, digits: int) -> list[list[str]]:
    """The columns' texts. Each product is of the error and the x that are shown."""
    at, scaling = places(frame, digits), frame.problem.scaling
    rows = [by_hand(point, Measure.SIGNED, at) for point in given(frame, first, stop)]
    heights, errors = ([units_text(*row[n], at[n]) for row in rows] for n in (0, 1))
    xs = frame.scene.points.between(first, stop)[0].tolist()
    if frame.problem.scaled:
        features = [_to_places(scaling.feature(x), digits - 1) for x in xs]
    else:
        shown_digits = x_digits_needed(frame, digits)
        features = [in_full(x, shown_digits) for x in xs]
    usual = last_place(_typical(frame, 1), digits)
    products = []
    for (_, (_, is_exact), _), error, feature in zip(rows, errors, features, strict=True):
        product = _read(error) * _read(feature)
        place = min(usual, last_place(float(product), 1)) if usual > 0 else usual  # no zeros as padding
        units = product.scaleb(-place).to_integral_value(ROUND_HALF_UP)
        products.append(units_text(int(units), is_exact and units.scaleb(place) == product, place))
    return [heights, errors, *([features] if frame.problem.scaled else []), products]


def _to_places(value: float, count: int) -> str:
    units = in_units(value, -count)
    return units_text(units, math.isclose(units * 10.0**-count, value, rel_tol=1e-12), -count)


def _read(cell: str) -> Decimal:
    return Decimal(cell.replace(MINUS, "-").replace(THIN_SPACE, ""))
