"""The cost worked by hand: the formula, its live numbers, and the table behind them."""

import math
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, repeat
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
    with_half,
)
from thetalab.base.formula import Formula, Fraction, Line, Role, Sum, Text, over
from thetalab.base.number_text import MOST_DIGITS, added, grouped, in_full, number
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta, errors, hypothesis
from thetalab.regression.cost_curve import score
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points

_AND_SO_ON = " + …"
_BRACKETS = {Measure.SQUARED: ("(", ")²"), Measure.ABSOLUTE: ("|", "|"), Measure.SIGNED: ("(", ")")}
_GIVEN_HEADINGS = ("i", "x", "y")
_TERM_HEADINGS = {Measure.SQUARED: ["error²"], Measure.ABSOLUTE: ["|error|"], Measure.SIGNED: []}
# Up to this many rows, each column adds up to exactly the sum shown. Nobody adds more by hand.
_MOST_ADDED = 20

_Rounded = tuple[float, int]  # a value, and the digits that it is shown to


class Digits(NamedTuple):
    """The digits of the working's rows, and of the total that is divided to give the score."""

    rows: int = USUAL
    total: int = USUAL


class WorkingColumn(NamedTuple):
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
    m, place = len(frame.scene.points), _place(frame, USUAL)
    total_digits = digits_to_check(frame.score, lambda n: as_shown(total(frame), n) / divisor(frame))
    _, total_digits = with_half(total(frame), total_digits)
    if m > _MOST_ADDED:
        return Digits(USUAL, total_digits)
    sums = [(as_shown(*each), last_place(*each) if each[0] else place) for each in _sums(frame, total_digits)]

    def missed_by(digits: int) -> Decimal:
        columns = zip(*_rows(frame, 0, m, digits), strict=True)
        added_up = (sum((as_shown(*cell) for cell in column), Decimal()) for column in columns)
        return max(miss(worked, *shown) for worked, shown in zip(added_up, sums, strict=False))

    return Digits(fewest_digits(missed_by), total_digits)


def _place(frame: Frame, digits: int) -> int:
    """The place that h(x) must reach, for the errors to keep their digits when y is taken away."""
    return last_place(frame.typical_error or frame.problem.bowl.y_scale / 100, USUAL - 1) - (digits - USUAL)


def _nearly_cancels(frame: Frame) -> bool:
    """Whether signed errors add up to less than their last digit, so that the sum is shown as about 0."""
    return frame.measure is Measure.SIGNED and 0 < abs(total(frame)) < 10.0 ** _place(frame, USUAL) / 2


def _rows(frame: Frame, first: int, stop: int, digits: int) -> list[tuple[_Rounded, ...]]:
    line, measure, place = frame.line, frame.measure, _place(frame, digits)
    return [_by_hand(line, measure, x, y, place, digits) for x, y in _between(frame, first, stop)]


@lru_cache(maxsize=256)
def _by_hand(
    line: Theta, measure: Measure, x: float, y: float, place: int, digits: int
) -> tuple[_Rounded, ...]:
    """h(x), the error and its term. As on paper, each is worked from the one before as that is shown."""
    height, true_error = hypothesis(line, x), errors(line, x, y)
    h = height, digits_to(place, height, max(digits - 1, USUAL))
    difference = float(as_shown(*h) - Decimal(repr(y))) if true_error else 0.0
    finest = last_place(*h) if height else place
    is_exact = math.isclose(difference, true_error, rel_tol=1e-9)
    error = (
        (difference, digits)
        if is_exact
        else to_place(difference, max(finest, last_place(difference, digits)))
    )
    shown = as_shown(*error)
    if as_shown(true_error, error[1]) == shown:
        error = true_error, error[1]  # so that a rounded error keeps its last zeros
    if measure is Measure.SQUARED:
        return h, error, (float(shown * shown), min(error[1], digits))
    return h, error, (measure.term(error[0]), error[1])


def _sums(frame: Frame, total_digits: int) -> list[_Rounded]:
    """The sums under h(x), the error and its term. They come from the statistics, so any m costs the same."""
    data, place = frame.scene.points.moments, _place(frame, USUAL)
    mean_height = hypothesis(frame.line, data.mean_x)
    typical_height = math.hypot(mean_height, frame.line.theta1 * math.sqrt(data.variance_x))
    heights = to_place(data.m * mean_height, min(place, last_place(typical_height, USUAL - 1)))
    signed = data.m * score(frame.problem, Measure.SIGNED, frame.theta)
    last = 0.0 if _nearly_cancels(frame) else total(frame), total_digits
    error_sum = to_place(signed, max(place, last_place(signed)))
    return [with_half(*heights), *([] if frame.measure is Measure.SIGNED else [with_half(*error_sum)]), last]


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
    return list(map(WorkingColumn, _GIVEN_HEADINGS, cells, sums))


def _given_sum(m: int, mean: float, largest: float, digits: int) -> str:
    """A column's sum, to one place fewer than its cells, whose rounding adds up."""
    if abs(mean) <= 4 * EPSILON * largest:
        return "0"
    return number(*to_place(m * mean, last_place(largest, min(digits, MOST_DIGITS) - 1)))


def y_digits_needed(frame: Frame, digits: Digits) -> int:
    """The digits that y must keep for h(x) − y to give the error that is shown."""
    _, _, bottom, top = frame.scene.points.extent
    return digits_to(_place(frame, digits.rows) - 2, max(-bottom, top)) if frame.typical_error else USUAL


def given_digits(points: Points, telling: int) -> tuple[int, int]:
    """The digits that x and y need, if that many of them are to tell the points apart."""
    left, right, bottom, top = points.extent if points else (0, 0, 0, 0)
    return telling + _shared_digits(left, right), telling + _shared_digits(bottom, top)


def worked_columns(frame: Frame, first: int, stop: int, digits: Digits) -> list[WorkingColumn]:
    """h(x), the error and its term for those rows."""
    rows, sums = _rows(frame, first, stop, digits.rows), _sums(frame, digits.total)
    return [
        WorkingColumn(heading, [number(*each[column]) for each in rows], number(*sums[column]))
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


def error_term(frame: Frame, opening: str, closing: str) -> Line:
    return (
        Text(opening, Role.ERROR),
        Text(frame.in_notation("h(x⁽ⁱ⁾)"), Role.HYPOTHESIS),
        Text(" − "),
        Text("y⁽ⁱ⁾", Role.DATA),
        Text(closing, Role.ERROR),
    )


def cost_working(frame: Frame, digits: Digits, room: int = 30, lit: int | None = None) -> Formula:
    """The formula and its numbers. The sum takes about `room` characters, and shows point `lit`."""
    m, symbol, squared = len(frame.scene.points), frame.measure.symbol, frame.measure is Measure.SQUARED
    name = frame.in_scaled_notation(f"{symbol}({'θ₁' if frame.problem.through_origin else 'θ₀, θ₁'}) = ")
    divided = over(number(total(frame), digits.total), number(divisor(frame)), Role.ERROR)
    result = Text(" = "), divided, Text(f" = {number(frame.score)}")
    lines: list[Line] = [
        (
            Text(name),
            over("1", "2m" if squared else "m"),
            Sum(),
            *error_term(frame, *_BRACKETS[frame.measure]),
        ),
        (
            Text(f"{symbol} = "),
            Fraction(
                _written_sum(frame, digits.rows, room, lit),
                (Text(f"2·{number(m)}" if squared else number(m)),),
            ),
            *((Text(" ≈ 0"),) if _nearly_cancels(frame) else result),
        ),
    ]
    if not squared:
        lines.append((Text(f"{symbol} is the mean {frame.measure} error.", Role.QUIET),))
    if frame.scene.has(Option.OTHER_SCORES):
        lines.append((Text(f"Mean squared error, which is 2·J: {number(2 * frame.live.cost)}", Role.QUIET),))
        lines += [(Text(frame.in_notation(text), Role.QUIET),) for text in _about_r_squared(frame)]
    return tuple(lines)


def _about_r_squared(frame: Frame) -> list[str]:
    if frame.r_squared is None:
        return ["There is no R², as y does not vary."]
    value = number(frame.r_squared)
    if frame.r_squared < 0:
        lines = [f"R² = {value}: worse than a flat line at the mean of y"]
    else:
        lines = [f"R², the share of variance explained: {value}"]
    if frame.problem.through_origin:
        lines.append("This is the centred R², though θ₀ is locked.")
    return lines


def _written_sum(frame: Frame, digits: int, room: int, lit: int | None) -> tuple[Text, ...]:
    points, m, place = frame.scene.points, len(frame.scene.points), _place(frame, digits)

    def written(index: int, x: float, y: float) -> str:
        return (added if index else number)(*_by_hand(frame.line, frame.measure, x, y, place, digits)[-1])

    must_show = {0} if lit is None or lit >= m else {0, lit}
    texts = {index: written(index, *points[index]) for index in must_show}
    length, optional = sum(map(len, texts.values())), []
    for index, point in enumerate(_between(frame, 0, min(m, room // 4 + 1))):
        if length <= room and index not in texts:
            texts[index] = written(index, *point)
            length += len(texts[index])
            optional.append(index)
    if len(texts) < m or length > room:
        while optional and length + len(_AND_SO_ON) > room:
            length -= len(texts.pop(optional.pop()))
    pieces: list[Text] = []
    for index, following in pairwise([*sorted(texts), m]):
        pieces.append(Text(texts[index], Role.ERROR, index))
        if following > index + 1:
            pieces.append(Text(_AND_SO_ON, Role.ERROR))
    return tuple(pieces)
