"""The catalogue of learners' mistakes. Each is the wrong calculation itself, so it works on any data.

An id appears twice where one mistake has two forms. No sentence gives a right answer.
A gradient or a step may also be given `counts`, the number of examples that each point stands for.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.maths.cost import Theta, errors, hypothesis


class Sum(NamedTuple):
    """A result, with the term that each point gave to it."""

    value: float
    terms: Floats


_Work = Callable[..., tuple[Sum, ...]]
_Factor = Callable[[float], float]  # of the whole sum, from m
_Weights = Callable[[Floats, float], Any]  # of each term, from its i, which runs from 1, and m


class Mistake(NamedTuple):
    """A wrong calculation. `work(theta, x, y)` gives one Sum, or for the gradient one for each parameter."""

    id: str
    sentence: str
    work: _Work
    by_hand: bool = True  # false when only a program would make it
    parameters: tuple[int, ...] = (0, 1)  # the derivatives that can reveal it when asked for alone


SEQUENTIAL, EACH_EXAMPLE = "sequential", "each-example"
_SEQUENTIAL = (
    "One parameter was updated before the other’s derivative was taken. Take both at the old θ, then update."
)
_SWAPPED = "θ₀ and θ₁ have changed places: θ₀ is the intercept, and θ₁ multiplies x."
_NO_INTERCEPT = "The prediction leaves out the intercept θ₀."
_SKIPS_FIRST = "The first example is left out of the sum."
_SKIPS_LAST = "The last example is left out of the sum."
_LAST_ONLY = "Only the last example counts: the loop sets the total where it should add to it."
_FIRST_ONLY = "Only the first example counts, as when the return is inside the loop."
_BRACKETS = (
    "The intercept has the wrong sign, as when brackets are missing: y - w*x + b is not y - (w*x + b)."
)
_NOT_M = "The divisor is not m, the number of examples. Take m = len(y), not the size of X or of θ."
_IN_LOOP = "The division is inside the loop, so earlier examples are divided again and again."
_BROADCAST = (
    "Every prediction is paired with every y, which makes m² errors. That happens when an (m, 1) array "
    "and an (m,) array are subtracted, or in two nested loops."
)


def _sum(
    terms: Floats, factor: float = 1.0, weights: _Weights | None = None, counts: Floats | None = None
) -> Sum:
    whole = terms if counts is None else terms * counts
    if weights is None:
        return Sum(float(whole.sum()) * factor, terms)
    i = np.arange(1.0, len(terms) + 1) if counts is None else counts.cumsum()
    each = weights(i, i[-1])
    return Sum(float((whole * each).sum()) * factor, terms * (each != 0))


def _m(x: Floats, counts: Floats | None) -> float:
    return len(x) if counts is None else float(counts.sum())


def _mean(terms: Floats, counts: Floats | None) -> Sum:
    return _sum(terms, 1 / _m(terms, counts), counts=counts)


def _swapped(theta: Theta) -> Theta:
    return Theta(theta.theta1, theta.theta0)


def _unbracketed(theta: Theta) -> Theta:
    return Theta(-theta.theta0, theta.theta1)


def _cost(
    factor: _Factor = lambda m: 1 / (2 * m),
    term: Callable[[Floats], Floats] = np.square,
    weights: _Weights | None = None,
) -> _Work:
    return lambda theta, x, y: (_sum(term(errors(theta, x, y)), factor(len(x)), weights),)


def _gradient(
    factor: _Factor = lambda m: 1 / m, powers: tuple[int, int] = (0, 1), weights: _Weights | None = None
) -> _Work:
    """`powers` says which of the two sums have the factor x."""

    def work(theta: Theta, x: Floats, y: Floats, counts: Floats | None = None) -> tuple[Sum, ...]:
        error, each = errors(theta, x, y), factor(_m(x, counts))
        return tuple(_sum(error * x if power else error, each, weights, counts) for power in powers)

    return work


right_cost, right_gradient = _cost(), _gradient()


def _squared_sum(theta: Theta, x: Floats, y: Floats) -> tuple[Sum, ...]:
    error = errors(theta, x, y)
    return (Sum(float(error.sum() ** 2 / (2 * len(x))), error),)


def _root(theta: Theta, x: Floats, y: Floats) -> tuple[Sum, ...]:
    squares = errors(theta, x, y) ** 2
    return (Sum(float(np.sqrt(squares.mean())), squares),)


def _summed_before_x(theta: Theta, x: Floats, y: Floats, counts: Floats | None = None) -> tuple[Sum, ...]:
    error = errors(theta, x, y)
    return _mean(error, counts), _mean(error * _mean(x, counts).value, counts)


def _only_y_times_x(theta: Theta, x: Floats, y: Floats, counts: Floats | None = None) -> tuple[Sum, ...]:
    return _mean(errors(theta, x, y), counts), _mean(errors(theta, x, y * x), counts)


def _broadcast_cost(power: int) -> _Work:
    """Each prediction against every y, over 2·m to that power. The m² errors are never stored."""

    def work(theta: Theta, x: Floats, y: Floats) -> tuple[Sum, ...]:
        m = len(x)
        return (_sum(m * ((hypothesis(theta, x) - y.mean()) ** 2 + y.var()), 1 / (2 * m**power)),)

    return work


def _broadcast_gradient(power: int, x_goes_with_y: bool) -> _Work:
    def work(theta: Theta, x: Floats, y: Floats, counts: Floats | None = None) -> tuple[Sum, ...]:
        h = hypothesis(theta, x)
        error = _mean(h, counts).value - y if x_goes_with_y else h - _mean(y, counts).value
        error *= _m(x, counts) ** (2 - power)
        return _mean(error, counts), _mean(error * x, counts)

    return work


def _each_point(term: Callable[[Theta, Floats, Floats], Floats]) -> _Work:
    return lambda theta, x, y: (_sum(term(theta, x, y)),)


# These two are worked on the one point that is asked about.
PREDICTION = (
    Mistake("swapped", _SWAPPED, _each_point(lambda t, x, y: hypothesis(_swapped(t), x))),
    Mistake("no-intercept", _NO_INTERCEPT, _each_point(lambda t, x, y: t.theta1 * x)),
    Mistake(
        "adds-first",
        "θ₀ and θ₁ were added before multiplying by x. Only θ₁ multiplies x.",
        _each_point(lambda t, x, y: (t.theta0 + t.theta1) * x),
    ),
)
ERROR = (
    Mistake(
        "wrong-sign",
        "That is y − h(x). The error is taken the other way round.",
        _each_point(lambda t, x, y: -errors(t, x, y)),
    ),
    Mistake(
        "no-y",
        "That is the prediction. The error compares it with y.",
        _each_point(lambda t, x, y: hypothesis(t, x)),
    ),
    Mistake("swapped", _SWAPPED, _each_point(lambda t, x, y: errors(_swapped(t), x, y))),
)
COST = (
    Mistake("no-half", "That is the mean squared error: the factor ½ is missing.", _cost(lambda m: 1 / m)),
    Mistake("no-m", "The sum is not divided by m, the number of examples.", _cost(lambda m: 1 / 2)),
    Mistake("sum-only", "That is the sum of the squared errors, not yet divided.", _cost(lambda m: 1.0)),
    Mistake(
        "times-m",
        "The sum is multiplied by m, not divided by it: 1/2*m means (1/2)*m.",
        _cost(lambda m: m / 2),
    ),
    Mistake("unsquared", "The errors are not squared, so they can cancel.", _cost(term=np.positive)),
    Mistake("absolute", "The sizes of the errors are added, not their squares.", _cost(term=np.abs)),
    Mistake("squared-sum", "The errors were added and then squared. Square each one first.", _squared_sum),
    Mistake("swapped", _SWAPPED, lambda t, x, y: right_cost(_swapped(t), x, y)),
    Mistake("skips-one", _SKIPS_FIRST, _cost(weights=lambda i, m: i > 1)),
    Mistake("skips-one", _SKIPS_LAST, _cost(weights=lambda i, m: i < m)),
    Mistake("last-only", _LAST_ONLY, _cost(weights=lambda i, m: i == m), False),
    Mistake("first-only", _FIRST_ONLY, _cost(weights=lambda i, m: i == 1), False),
    Mistake("divides-in-loop", _IN_LOOP, _cost(weights=lambda i, m: (2 * m) ** (i - m)), False),
    Mistake("no-intercept", _NO_INTERCEPT, lambda t, x, y: right_cost(Theta(0.0, t.theta1), x, y), False),
    Mistake("root", "That is the root of the mean squared error. J takes no root.", _root, False),
    Mistake("brackets", _BRACKETS, lambda t, x, y: right_cost(_unbracketed(t), x, y), False),
    Mistake(
        "brackets",
        "Only y is squared. Put brackets round the whole error: (h(x) − y)².",
        lambda t, x, y: (_sum(errors(t, x, y**2), 1 / (2 * len(x))),),
        False,
    ),
    Mistake("wrong-m", _NOT_M, _cost(lambda m: 1 / (4 * m)), False),
    Mistake("wrong-m", _NOT_M, _cost(lambda m: 1 / 4), False),
    Mistake("wrong-m", "The divisor has m − 1 where J has m.", _cost(lambda m: 0.5 / max(m - 1, 1)), False),
    *(Mistake("broadcast", _BROADCAST, _broadcast_cost(power), False) for power in (1, 2)),
)
GRADIENT = (
    Mistake("no-m", "The sums are not divided by m, the number of examples.", _gradient(lambda m: 1.0)),
    Mistake(
        "wrong-sign",
        "The sign is reversed, so descent would climb. The error is h(x) − y, and a step subtracts.",
        _gradient(lambda m: -1 / m),
    ),
    Mistake(
        "no-x",
        "The derivative for θ₁ lacks its factor x: each error is multiplied by its own x.",
        _gradient(powers=(0, 0)),
        parameters=(1,),
    ),
    Mistake(
        "doubled",
        "That is the gradient of the mean squared error, which has no ½. "
        "It leads to the same line, but acts as twice the α.",
        _gradient(lambda m: 2 / m),
    ),
    Mistake(
        "swapped",
        "The two derivatives have changed places: the one with the factor x belongs to θ₁.",
        _gradient(powers=(1, 0)),
        parameters=(0,),  # for θ1 alone it cannot be told from no-x
    ),
    Mistake(
        "halved",
        "The sums are divided by 2m. Differentiating the square cancels the ½.",
        _gradient(lambda m: 1 / (2 * m)),
    ),
    Mistake("skips-one", _SKIPS_FIRST, _gradient(weights=lambda i, m: i > 1), False),
    Mistake("skips-one", _SKIPS_LAST, _gradient(weights=lambda i, m: i < m), False),
    Mistake("last-only", _LAST_ONLY, _gradient(weights=lambda i, m: i == m), False),
    Mistake("first-only", _FIRST_ONLY, _gradient(weights=lambda i, m: i == 1), False),
    Mistake("divides-in-loop", _IN_LOOP, _gradient(weights=lambda i, m: m ** (i - m)), False),
    Mistake("extra-x", "The derivative for θ₀ has a factor x too.", _gradient(powers=(1, 1)), False),
    Mistake("no-intercept", _NO_INTERCEPT, lambda t, *data: right_gradient(Theta(0.0, t[1]), *data), False),
    Mistake(
        "wrong-sign",
        "The sign is reversed, so descent would climb, and there is a factor 2 that J’s ½ cancels.",
        _gradient(lambda m: -2 / m),
        False,
    ),
    Mistake("wrong-m", _NOT_M, _gradient(lambda m: 1 / 2), False),
    Mistake(
        "brackets",
        "Only y is multiplied by x. Put brackets round the whole error: (h(x) − y)·x.",
        _only_y_times_x,
        False,
    ),
    Mistake(
        "summed-first",
        "The errors were added up before they met x. Multiply each error by its own x, then add.",
        _summed_before_x,
        False,
    ),
    *(
        Mistake("broadcast", _BROADCAST, _broadcast_gradient(power, x_goes_with_y), False)
        for power in (1, 2)
        for x_goes_with_y in (False, True)
    ),
)


class StepOutcome(NamedTuple):
    """Where one step lands, and the two derivatives that it used."""

    after: Theta
    derivatives: tuple[Sum, ...]


class StepMistake(NamedTuple):
    """A wrong step. The fields are a Mistake's, but `work` takes α after y."""

    id: str
    sentence: str
    work: Callable[..., StepOutcome]
    by_hand: bool = True
    parameters: tuple[int, ...] = (0, 1)


def _moved(theta: Theta, alpha: float, derivatives: tuple[Sum, ...]) -> StepOutcome:
    after = (t - alpha * derivative.value for t, derivative in zip(theta, derivatives, strict=True))
    return StepOutcome(Theta(*after), derivatives)


def _stepping(gradient: _Work) -> Callable[..., StepOutcome]:
    return lambda theta, x, y, alpha, counts=None: _moved(theta, alpha, gradient(theta, x, y, counts))


right_step = _stepping(right_gradient)


def _theta0_first(
    theta: Theta, x: Floats, y: Floats, alpha: float, counts: Floats | None = None
) -> StepOutcome:
    first = right_step(theta, x, y, alpha, counts)
    late = right_gradient(Theta(first.after.theta0, theta.theta1), x, y, counts)
    return _moved(theta, alpha, (first.derivatives[0], late[1]))


def _theta1_first(
    theta: Theta, x: Floats, y: Floats, alpha: float, counts: Floats | None = None
) -> StepOutcome:
    first = right_step(theta, x, y, alpha, counts)
    late = right_gradient(Theta(theta.theta0, first.after.theta1), x, y, counts)
    return _moved(theta, alpha, (late[0], first.derivatives[1]))


def _overwritten(
    theta: Theta, x: Floats, y: Floats, alpha: float, counts: Floats | None = None
) -> StepOutcome:
    return _moved(Theta(0.0, 0.0), alpha, right_gradient(theta, x, y, counts))


def _after_each_example(theta: Theta, x: Floats, y: Floats, alpha: float) -> StepOutcome:
    """It depends on the examples' order, so it takes no `counts`."""
    theta0, theta1 = theta
    for each_x, each_y in zip(x, y, strict=True):
        move = alpha * (theta0 + theta1 * each_x - each_y)
        theta0, theta1 = theta0 - move, theta1 - move * each_x
    return StepOutcome(Theta(theta0, theta1), ())


STEP = (
    StepMistake(SEQUENTIAL, _SEQUENTIAL, _theta0_first, parameters=(1,)),
    StepMistake(SEQUENTIAL, _SEQUENTIAL, _theta1_first, False, (0,)),
    *(StepMistake(m.id, m.sentence, _stepping(m.work), m.by_hand, m.parameters) for m in GRADIENT),
    StepMistake(
        "no-alpha",
        "The whole derivative was subtracted, without multiplying it by α.",
        lambda theta, x, y, alpha, counts=None: right_step(theta, x, y, 1.0, counts),
    ),
    StepMistake(
        "overwrites",
        "θ is replaced by the step, not moved by it. Look for = where -= belongs, or for =- in its place.",
        _overwritten,
        False,
    ),
    StepMistake(
        EACH_EXAMPLE,
        "θ is updated after each example, which is stochastic descent. "
        "Batch descent sums over all the examples, then updates once.",
        _after_each_example,
        False,
    ),
)


class LoopMistake(NamedTuple):
    """A loop whose first step is right. Each later one is `carried(m)`·the last + `fresh`·the right one."""

    id: str
    sentence: str
    carried: _Factor
    fresh: float = 1.0


_NEVER_RESET = (
    "The sums are not set back to 0 between steps, so each step adds to the last one’s. "
    "Move the lines that set them to 0 inside the loop of steps."
)
LOOP = (
    LoopMistake("never-reset", _NEVER_RESET, lambda m: 1.0),
    LoopMistake("never-reset", _NEVER_RESET, lambda m: 1 / m),  # the sums are divided by m in place
    LoopMistake(
        "stale-gradient",
        "Every step repeats the first, so the gradient is worked out only at the start. "
        "Work out h(x), the errors and the gradient inside the loop of steps, from the new θ.",
        lambda m: 1.0,
        fresh=0.0,
    ),
)
