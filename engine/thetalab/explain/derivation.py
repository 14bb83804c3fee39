"""J's derivatives derived a line at a time, ending on this data's numbers."""

from collections.abc import Iterator
from functools import lru_cache

from thetalab.base.digits import as_shown
from thetalab.base.formula import EQUALS, SUM, Fraction, Line, Role, Text
from thetalab.base.number_text import grouped, number
from thetalab.explain.argument import (
    SHORT_SUM,
    STRUCK,
    Argument,
    Equation,
    Names,
    checked,
    fraction,
    names_in,
    partial,
)
from thetalab.methods.worked_step import DERIVATIVE_DIGITS
from thetalab.model.frame import Frame

_CANCELLING = 3  # the stage at which the 2s are struck out
_SUMS = ("On this data: the sum of the errors, over m.", "The sum of each error times its x, over m.")


def derivation(frame: Frame) -> Argument:
    names, wanted = names_in(frame), frame.scene.derivation_lines
    algebra = _algebra(names, cancelled=wanted is None or wanted >= _CANCELLING)
    return Argument((*algebra, *_numbers(frame, names, algebra[-1].stage + 1)), wanted)


@lru_cache(maxsize=4)
def _algebra(names: Names, cancelled: bool) -> tuple[Equation, ...]:
    theta0, theta1, either, h, x, locked = names
    error: Line = (
        Text("(", Role.ERROR),
        Text(f"{h}({x}⁽ⁱ⁾)", Role.HYPOTHESIS),
        Text(" − "),
        Text("y⁽ⁱ⁾", Role.DATA),
    )
    squared, bracketed = ((*error, Text(closing, Role.ERROR)) for closing in (")²", ")"))
    two = Text("2" + STRUCK * cancelled, Role.PATH)
    half_mean = Fraction((Text("1"),), (two, Text("m")))
    mean = EQUALS, fraction("1", "m"), SHORT_SUM, *bracketed
    inner, factors = (Text(" · "), partial(h, either)), (Text("1", Role.PATH), Text(f"{x}⁽ⁱ⁾", Role.PATH))
    of_theta0 = () if locked else (factors[0], Text(",     "), partial(h, theta1), EQUALS)
    rows: list[tuple[Line, Line, str]] = [
        (
            (partial("J", either),),
            (EQUALS, partial("", either), fraction("1", "2m"), SUM, *squared),
            "Start from the cost J."
            if locked
            else f"Start from the cost. Here {either} is {theta0} or {theta1}.",
        ),
        (
            (),
            (EQUALS, half_mean, SHORT_SUM, two, Text(" "), *bracketed, *inner),
            f"Chain rule: the 2 comes down, and only {h} can move.",
        ),
        ((), (*mean, *inner), "The 2 cancels the ½."),
        (
            (partial(h, theta1 if locked else theta0),),
            (EQUALS, *of_theta0, factors[1]),
            "Because " + f"{h}({x}) = {names.line}.".replace(" ", "\u00a0"),
        ),
    ]
    reasons = f"For {theta0}, put in 1.", f"For {theta1}, the {x} appears."
    rows += [
        ((partial("J", names.parameter(j)),), (*mean, Text(" · "), factors[j]), reasons[j])
        for j in names.moving
    ]
    return tuple(Equation(stage, *row) for stage, row in enumerate(rows, 1))


def _numbers(frame: Frame, names: Names, stage: int) -> Iterator[Equation]:
    m = len(frame.scene.points)
    if not m:
        return
    for j in names.moving:
        reason = _SUMS[j].replace(" x,", f" {names.x},")
        yield Equation(stage, (partial("J", names.parameter(j)),), _mean(frame.gradient[j], m), reason)


def _mean(derivative: float, m: int) -> Line:
    total = derivative * m
    digits, ending = checked(derivative, lambda n: as_shown(total, n) / m, Role.PATH, DERIVATIVE_DIGITS)
    return EQUALS, fraction(number(total, digits), grouped(m), Role.ERROR), *ending
