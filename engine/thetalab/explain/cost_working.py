"""The cost worked by hand: the formula, its live numbers, and the table behind them."""

import math
from decimal import Decimal
from itertools import repeat
from typing import NamedTuple

from thetalab.base.arrays import EPSILON, Real
from thetalab.base.digits import (
    USUAL,
    as_shown,
    digits_to,
    digits_to_check,
    fewest_digits,
    last_place,
    miss,
    to_place,
    units_text,
    with_half,
)
from thetalab.base.formula import (
    EQUALS,
    SUM,
    Formula,
    Fraction,
    Line,
    Live,
    Role,
    Symbols,
    Text,
    over,
    remark,
    symbols,
)
from thetalab.base.number_text import MINUS, MOST_DIGITS, grouped, in_full, number
from thetalab.explain.cost_rows import by_hand, error_place, given, places, typical_height
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import errors, hypothesis
from thetalab.regression.cost_curve import score
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points

FEWEST_TERMS = 3  # of the written sum
_AND_SO_ON = " + …"
_WORSE_THAN_FLAT = "R² = {}: worse than a flat line at the mean of y"
_MEAN_SQUARED_ERROR = "Mean squared error, which is 2·J: {}"
_BRACKETS = {Measure.SQUARED: ("(", ")²"), Measure.ABSOLUTE: ("|", "|"), Measure.SIGNED: ("(", ")")}
_GIVEN_HEADINGS = ("i", "x", "y")
_TERM_HEADINGS = {Measure.SQUARED: ["error²"], Measure.ABSOLUTE: ["|error|"], Measure.SIGNED: []}
# Up to this many rows, each column adds up to exactly the sum shown. Nobody adds more by hand.
MOST_ADDED = 20

_Rounded = tuple[float, int]  # a value, and the digits that it is shown to


class Digits(NamedTuple):
    """The digits of the working's rows, and of the total that is divided to give the score."""

    rows: int = USUAL
    total: int = USUAL


class WorkingColumn(NamedTuple):
    """One column of the working's table, as text."""

    heading: str
    cells: list[str]
    sum: str


def row(frame: Frame, x: Real, y: Real) -> tuple[Real, Real, Real, Real, Real]:
    """x, y, h(x), the error and its term of the sum: for one point, or as columns for many."""
    line = frame.line
    error = errors(line, x, y)
    return x, y, hypothesis(line, x), error, frame.measure.term(error)


def terms(frame: Frame, first: int, stop: int) -> list[float]:
    return [row(frame, x, y)[-1] for x, y in _between(frame, first, stop)]


def digits_needed(frame: Frame) -> Digits:
    """The fewest with which the columns add up to their sums, and the total divides to the score."""
    m, whole, divided_by = len(frame.scene.points), total(frame), divisor(frame)
    _, total_digits = with_half(
        whole, digits_to_check(frame.score, lambda n: as_shown(whole, n) / divided_by)
    )
    if m > MOST_ADDED:
        return Digits(USUAL, total_digits)
    points, measure, of_zero = given(frame, 0, m), frame.measure, error_place(frame)
    sums = [
        (as_shown(*each), last_place(*each) if each[0] else of_zero) for each in _sums(frame, total_digits)
    ]

    def missed_by(digits: int) -> Decimal:
        at = places(frame, digits)
        columns = zip(*[by_hand(point, measure, at) for point in points], strict=True)
        return max(
            miss(Decimal(sum([units for units, _ in column])).scaleb(place), *shown)
            for column, place, shown in zip(columns, at, sums, strict=False)
        )

    return Digits(fewest_digits(missed_by), total_digits)


def _nearly_cancels(frame: Frame) -> bool:
    """Whether signed errors add up to less than their last digit, so that the sum is shown as about 0."""
    return frame.measure is Measure.SIGNED and 0 < abs(total(frame)) < 10.0 ** error_place(frame, USUAL) / 2


def _sums(frame: Frame, total_digits: int) -> list[_Rounded]:
    """The sums under h(x), the error and its term. They come from the statistics, so any m costs the same."""
    data, place = frame.scene.points.moments, error_place(frame, USUAL)
    signed = data.m * score(frame.problem, Measure.SIGNED, frame.theta)
    last = 0.0 if _nearly_cancels(frame) else total(frame), total_digits
    error_sum = to_place(signed, max(place, last_place(signed)))
    return [height_sum(frame), *([] if frame.measure is Measure.SIGNED else [with_half(*error_sum)]), last]


def height_sum(frame: Frame) -> _Rounded:
    """The sum under h(x)."""
    data = frame.scene.points.moments
    place = min(error_place(frame, USUAL), last_place(typical_height(frame), USUAL - 1))
    return with_half(*to_place(data.m * hypothesis(frame.line, data.mean_x), place))


def headings(frame: Frame) -> list[str]:
    return [*_GIVEN_HEADINGS, *_worked_headings(frame)]


def given_columns(points: Points, first: int, stop: int, x_digits: int, y_digits: int) -> list[WorkingColumn]:
    """i, x and y for those rows."""
    data, (xs, ys) = points.moments, points.between(first, stop).tolist()
    left, right, bottom, top = points.extent if points else (0, 0, 0, 0)
    cells = (
        [grouped(index + 1) for index in range(first, stop)],
        list(map(in_full, xs, repeat(x_digits))),
        list(map(in_full, ys, repeat(y_digits))),
    )
    sums = (
        "Σ",
        _given_sum(data.m, data.mean_x + data.mean_x_rounding, max(-left, right), x_digits),
        _given_sum(data.m, data.mean_y + data.mean_y_rounding, max(-bottom, top), y_digits),
    )
    return list(map(WorkingColumn, _GIVEN_HEADINGS, cells, sums, strict=True))


def _given_sum(m: int, mean: float, largest: float, digits: int) -> str:
    """A column's sum, to one place fewer than its cells, whose rounding adds up."""
    if abs(mean) <= 4 * EPSILON * largest:
        return "0"
    return number(*to_place(m * mean, last_place(largest, min(digits, MOST_DIGITS) - 1)))


def y_digits_needed(frame: Frame, digits: Digits) -> int:
    """The digits that y must keep for h(x) − y to give the error that is shown."""
    _, _, bottom, top = frame.scene.points.extent
    return digits_to(error_place(frame, digits.rows) - 2, max(-bottom, top)) if frame.typical_error else USUAL


def given_digits(points: Points, telling: int) -> tuple[int, int]:
    """The digits that x and y need, if that many of them are to tell the points apart."""
    left, right, bottom, top = points.extent if points else (0, 0, 0, 0)
    return telling + _shared_digits(left, right), telling + _shared_digits(bottom, top)


def worked_columns(frame: Frame, first: int, stop: int, digits: Digits) -> list[WorkingColumn]:
    """h(x), the error and its term for those rows."""
    at, sums = places(frame, digits.rows), _sums(frame, digits.total)
    rows = [by_hand(point, frame.measure, at) for point in given(frame, first, stop)]
    return [
        WorkingColumn(
            heading, [units_text(*each[column], at[column]) for each in rows], number(*sums[column])
        )
        for column, heading in enumerate(_worked_headings(frame))
    ]


def _worked_headings(frame: Frame) -> list[str]:
    return [frame.in_notation("h(x)"), "error", *_TERM_HEADINGS[frame.measure]]


def _between(frame: Frame, first: int, stop: int) -> list[list[float]]:
    pairs: list[list[float]] = frame.scene.points.between(first, stop).T.tolist()
    return pairs


def _shared_digits(least: float, greatest: float) -> int:
    """About how many leading digits tell nothing apart, as in a column of timestamps."""
    return round(math.log10(max(-least, greatest) / (greatest - least))) if greatest > least else 0


def divisor(frame: Frame) -> int:
    return len(frame.scene.points) * (2 if frame.measure is Measure.SQUARED else 1)


def total(frame: Frame) -> float:
    return frame.score * divisor(frame)


def error_term(frame: Frame, opening: str, closing: str) -> Symbols:
    height = symbols(frame.in_notation("h(x⁽ⁱ⁾)"), role=Role.HYPOTHESIS)
    left, right = (symbols(bracket, role=Role.ERROR) for bracket in (opening, closing))
    return symbols(left, height, " − ", symbols("y⁽ⁱ⁾", role=Role.DATA), right)


def cost_working(frame: Frame, digits: Digits, count: int = FEWEST_TERMS, lit: int | None = None) -> Formula:
    """The formula and its numbers. The sum is written with `count` terms, and point `lit` is among them."""
    symbol, squared = frame.measure.symbol, frame.measure is Measure.SQUARED
    name = frame.in_scaled_notation(f"{symbol}({'θ₁' if frame.problem.through_origin else 'θ₀, θ₁'}) = ")
    divided = Fraction(
        (Live(number(total(frame), digits.total), Role.ERROR, "000.000", 0.5),),
        (Text(number(divisor(frame))),),
    )
    result = EQUALS, divided, Text(" = ", Role.ERROR), Live(number(frame.score), Role.ERROR, "0.00000")
    term = error_term(frame, *_BRACKETS[frame.measure])
    lines: list[Line] = [
        (symbols(name, over("1", "2m" if squared else "m"), SUM, term),),
        (
            Text(f"{symbol} = "),
            Fraction(_written_sum(frame, digits.rows, count, lit), (_written_divisor(frame),)),
            *((Text(" ≈ 0"),) if _nearly_cancels(frame) else result),
        ),
    ]
    if not squared:
        lines.append(remark(f"{symbol} is the mean {frame.measure} error."))
    if frame.scene.has(Option.OTHER_SCORES):
        doubled = _MEAN_SQUARED_ERROR.format(number(2 * frame.live.cost))
        lines += [remark(doubled, _MEAN_SQUARED_ERROR.format("0.000000")), *_about_r_squared(frame)]
    return tuple(lines)


def differences(frame: Frame, digits: Digits) -> Line:
    """The sum with each error still written as h(x) − y. It is for `FEWEST_TERMS` points or fewer."""
    m, at, y_digits = len(frame.scene.points), places(frame, digits.rows), y_digits_needed(frame, digits)
    opening, closing = _BRACKETS[frame.measure]
    pieces: list[Text | Live] = []
    for index, point in enumerate(given(frame, 0, m)):
        height, y = units_text(*by_hand(point, frame.measure, at)[0], at.height), in_full(point[0], y_digits)
        text = f"{opening}{height} − {f'({y})' if point[0] < 0 else y}{closing}"
        pieces += Text(" + ", Role.ERROR), Live(text, Role.ERROR, "(0.000 − 0)²", 0.5, index)
    return Text(f"{frame.measure.symbol} = "), Fraction(tuple(pieces[1:]), (_written_divisor(frame),))


def _written_divisor(frame: Frame) -> Text:
    m = number(len(frame.scene.points))
    return Text(f"2·{m}" if frame.measure is Measure.SQUARED else m)


def _about_r_squared(frame: Frame) -> list[Line]:
    if frame.r_squared is None:
        return [remark("There is no R², as y does not vary.")]
    wording = _WORSE_THAN_FLAT if frame.r_squared < 0 else "R², the share of variance explained: {}"
    lines = [remark(wording.format(number(frame.r_squared)), _WORSE_THAN_FLAT.format("−0.00000"))]
    if frame.problem.through_origin:
        lines.append(remark(frame.in_notation("This is the centred R², though θ₀ is locked.")))
    return lines


def _written_sum(frame: Frame, digits: int, count: int, lit: int | None) -> tuple[Text | Live, ...]:
    """Always the same places, so that nothing moves: a lit point further on takes the last, after a “…”."""
    m, at = len(frame.scene.points), places(frame, digits)
    shown: list[int | None] = list(range(min(m, count)))
    points = dict(enumerate(given(frame, 0, len(shown))))
    if lit is not None and count <= lit < m:
        shown[-2:], (points[lit],) = (None, lit), given(frame, lit, lit + 1)
    room = "0.00000" if m <= FEWEST_TERMS else "0.000000"
    pieces: list[Text | Live] = []
    for index in shown:
        text = "…" if index is None else units_text(*by_hand(points[index], frame.measure, at)[-1], at.term)
        if pieces:
            pieces.append(Live(f" {MINUS if text[0] == MINUS else '+'} ", Role.ERROR, "+", 0.5))
            text = text.removeprefix(MINUS)
        pieces.append(Live(text, Role.ERROR, room, 0.5, index))
    if count < m:
        pieces.append(Live("" if shown[-1] == m - 1 else _AND_SO_ON, Role.ERROR, "+ …", 0.5))
    return tuple(pieces)
