"""The cost worked by hand: the formula, its live numbers, and the table behind them."""

import math
from itertools import pairwise, repeat
from typing import NamedTuple

from thetalab.arrays import Real
from thetalab.cost import errors, hypothesis
from thetalab.formula import Block, Fraction, Line, Role, Sum, Text, over
from thetalab.frame import Frame
from thetalab.measures import Measure
from thetalab.numbers import added, grouped, in_full, number
from thetalab.points import Points
from thetalab.scene import Option
from thetalab.slices import score

_AND_SO_ON = " + …"
_BRACKETS = {Measure.SQUARED: ("(", ")²"), Measure.ABSOLUTE: ("|", "|"), Measure.SIGNED: ("(", ")")}
_GIVEN_HEADINGS = ("i", "x", "y")
_TERM_HEADINGS = {Measure.SQUARED: ["error²"], Measure.ABSOLUTE: ["|error|"], Measure.SIGNED: []}


class Column(NamedTuple):
    heading: str
    cells: list[str]
    sum: str


def row(frame: Frame, x: Real, y: Real) -> tuple[Real, Real, Real, Real, Real]:
    """x, y, h(x), the error and its term of the sum: for one point, or as columns for many."""
    line = frame.line
    error = errors(line, x, y)
    return x, y, hypothesis(line, x), error, frame.measure.term(error)


def term(frame: Frame, x: float, y: float) -> float:
    return frame.measure.term(errors(frame.line, x, y))


def terms(frame: Frame, first: int, stop: int) -> list[float]:
    return [term(frame, x, y) for x, y in _between(frame, first, stop)]


def headings(frame: Frame) -> list[str]:
    return [*_GIVEN_HEADINGS, *_worked_headings(frame)]


def given_columns(points: Points, first: int, stop: int, digits: int) -> list[Column]:
    """i, x and y for those rows. Sums come from the statistics, so they cost the same at any m."""
    data, (xs, ys) = points.moments, points.between(first, stop).tolist()
    x_digits, y_digits = given_digits(points, digits)
    cells = (
        [f"{grouped(index + 1)}" for index in range(first, stop)],
        list(map(in_full, xs, repeat(x_digits))),
        list(map(in_full, ys, repeat(y_digits))),
    )
    sums = "Σ", number(data.m * data.mean_x), number(data.m * data.mean_y)
    return list(map(Column, _GIVEN_HEADINGS, cells, sums))


def given_digits(points: Points, telling: int) -> tuple[int, int]:
    """The digits that x and y need, if that many of them are to tell the points apart."""
    left, right, bottom, top = points.extent if points else (0, 0, 0, 0)
    return telling + _shared_digits(left, right), telling + _shared_digits(bottom, top)


def worked_columns(frame: Frame, first: int, stop: int) -> list[Column]:
    """h(x), the error and its term for those rows."""
    data, rows = frame.scene.points.moments, [row(frame, x, y)[2:] for x, y in _between(frame, first, stop)]
    means = hypothesis(frame.line, data.mean_x), score(frame.problem, Measure.SIGNED, frame.theta)
    sums = data.m * means[0], data.m * means[1], total(frame)
    return [
        Column(heading, [number(each[place]) for each in rows], number(sums[place]))
        for place, heading in enumerate(_worked_headings(frame))
    ]


def _worked_headings(frame: Frame) -> list[str]:
    return [frame.say("h(x)"), "error", *_TERM_HEADINGS[frame.measure]]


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
        Text(frame.say("h(x⁽ⁱ⁾)"), Role.HYPOTHESIS),
        Text(" − "),
        Text("y⁽ⁱ⁾", Role.DATA),
        Text(closing, Role.ERROR),
    )


def cost_working(frame: Frame, room: int = 30, lit: int | None = None) -> Block:
    """The formula and its numbers. The sum takes about `room` characters, and shows point `lit`."""
    m, symbol, squared = len(frame.scene.points), frame.measure.symbol, frame.measure is Measure.SQUARED
    name = frame.name(f"{symbol}({'θ₁' if frame.problem.through_origin else 'θ₀, θ₁'}) = ")
    lines: list[Line] = [
        (
            Text(name),
            over("1", "2m" if squared else "m"),
            Sum(),
            *error_term(frame, *_BRACKETS[frame.measure]),
        ),
        (
            Text(f"{symbol} = "),
            Fraction(_written_sum(frame, room, lit), (Text(f"2·{number(m)}" if squared else number(m)),)),
            Text(" = "),
            over(number(total(frame)), number(divisor(frame)), Role.ERROR),
            Text(f" = {number(frame.score)}"),
        ),
    ]
    if not squared:
        lines.append((Text(f"{symbol} is the mean {frame.measure} error.", Role.QUIET),))
    if frame.scene.has(Option.OTHER_SCORES):
        lines.append((Text(f"Mean squared error, which is 2·J: {number(2 * frame.live.cost)}", Role.QUIET),))
        share = "none, as y does not vary" if frame.r_squared is None else number(frame.r_squared)
        lines.append((Text(f"R², the share of variance explained: {share}", Role.QUIET),))
    return tuple(lines)


def _written_sum(frame: Frame, room: int, lit: int | None) -> tuple[Text, ...]:
    points, m = frame.scene.points, len(frame.scene.points)

    def written(index: int, x: float, y: float) -> str:
        return (added if index else number)(term(frame, x, y))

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
