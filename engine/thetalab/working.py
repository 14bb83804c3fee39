"""The cost worked by hand: the formula, its live numbers, and the table behind them."""

from thetalab.arrays import Real
from thetalab.cost import errors, hypothesis
from thetalab.formula import Block, Fraction, Line, Role, Sum, Text, over
from thetalab.frame import Frame
from thetalab.measures import Measure
from thetalab.numbers import added, in_full, number
from thetalab.scene import Option
from thetalab.slices import score

_BRACKETS = {Measure.SQUARED: ("(", ")²"), Measure.ABSOLUTE: ("|", "|"), Measure.SIGNED: ("(", ")")}


def row(frame: Frame, x: Real, y: Real) -> tuple[Real, Real, Real, Real, Real]:
    """x, y, h(x), the error and its term of the sum: for one point, or as columns for many."""
    error = errors(frame.line, x, y)
    return x, y, hypothesis(frame.line, x), error, frame.measure.term(error)


def _rows(frame: Frame, first: int, stop: int) -> list[tuple[float, ...]]:
    return [row(frame, x, y) for x, y in frame.scene.points.between(first, stop).T.tolist()]


def terms(frame: Frame, first: int, stop: int) -> list[float]:
    return [each[-1] for each in _rows(frame, first, stop)]


def headings(frame: Frame) -> list[str]:
    last = {Measure.SQUARED: ["error²"], Measure.ABSOLUTE: ["|error|"], Measure.SIGNED: []}[frame.measure]
    return ["i", "x", "y", frame.say("h(x)"), "error", *last]


def row_texts(frame: Frame, first: int, stop: int) -> list[list[str]]:
    columns = len(headings(frame))
    return [
        [f"{index:,}", in_full(x), in_full(y), *map(number, derived)][:columns]
        for index, (x, y, *derived) in enumerate(_rows(frame, first, stop), first + 1)
    ]


def sum_texts(frame: Frame) -> list[str]:
    """The table's last row, from the statistics, so that it costs the same at any m."""
    data = frame.scene.points.moments
    mean_error = score(frame.problem, Measure.SIGNED, frame.theta)
    means = (data.mean_x, data.mean_y, hypothesis(frame.line, data.mean_x), mean_error)
    return ["Σ", *(number(data.m * mean) for mean in means), number(total(frame))][: len(headings(frame))]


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
    m = len(frame.scene.points)
    values = dict(enumerate(terms(frame, 0, min(m, room // 4 + 1))))
    must_show = {0} | ({lit} if lit is not None and lit < m else set())
    for index in must_show - values.keys():
        values[index] = terms(frame, index, index + 1)[0]
    texts = {index: added(value) if index else number(value) for index, value in values.items()}
    shown, length = sorted(texts), sum(map(len, texts.values()))
    if len(shown) < m or length > room:
        for index in sorted(texts.keys() - must_show, reverse=True):
            if length + 4 > room:
                shown.remove(index)
                length -= len(texts[index])
    pieces: list[Text] = []
    for index, following in zip(shown, [*shown[1:], m], strict=True):
        pieces.append(Text(texts[index], Role.ERROR, index))
        if following > index + 1:
            pieces.append(Text(" + …", Role.ERROR))
    return tuple(pieces)
