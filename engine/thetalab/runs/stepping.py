"""Applying an update rule again and again, a stretch of steps at a time.

A state is θ0, θ1 and the rule's memory. A stretch has one column of state for each step.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import repeat

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.maths.descent import Gradient, gradient_descent, simultaneous
from thetalab.regression.bowl import Bowl
from thetalab.regression.problem import Problem
from thetalab.runs.batches import batch_gradients
from thetalab.runs.run import Run

# A diverging run ends at the last step inside this bound, where J is still a finite number.
OVERFLOW = 1e100
_HUGE = 1e130
_SHORTEST, _LONGEST = 128, 8192
_LEAP_GROWTH = 8


def is_linear(problem: Problem, run: Run) -> bool:
    """Whether a step is the same linear function of the state every time."""
    return problem.surface.quadratic is not None and run.method.record.linear


def gradients(problem: Problem, run: Run, first: int, count: int) -> Iterable[Gradient]:
    """The gradient function that each of these steps follows."""
    if run.method.record.samples and problem.surface.quadratic:
        each = batch_gradients(problem, run, first, count)
        return map(partial(_free, problem), each) if problem.through_origin else each
    return repeat(_free(problem, problem.surface.gradient), count)


def by_steps(problem: Problem, run: Run, alpha: float, state: Sequence[float]) -> Iterator[Floats]:
    """The steps taken one by one."""
    for first, count in _stretches(1):
        states: list[float] = []
        for after in _steps(run, gradients(problem, run, first, count), alpha, state):
            states += after
            if abs(after[0]) + abs(after[1]) > 2 * OVERFLOW:
                break
        state = states[-len(state) :]
        yield np.fromiter(states, float, len(states)).reshape(-1, len(state)).T


def _steps(
    run: Run, each: Iterable[Gradient], alpha: float, state: Sequence[float]
) -> Iterator[Sequence[float]]:
    """The state after a step down each of these gradients."""
    rule, theta0, theta1, memory = run.rule, state[0], state[1], run.memory_from(state[2:])
    if rule is simultaneous:
        yield from gradient_descent(each, theta0, theta1, alpha)
        return
    for gradient in each:
        move0, move1, memory = rule(gradient, theta0, theta1, alpha, memory)
        theta0, theta1 = theta0 + move0, theta1 + move1
        yield theta0, theta1, *memory


def by_matrix_powers(problem: Problem, run: Run, alpha: float, state: Sequence[float]) -> Iterator[Floats]:
    """The same steps for a linear rule, thousands at once.

    If a step changes the state by c, the next changes it by (I + D)·c, where D is the rule applied
    to the bowl's curvature alone. So k steps change it by Sₖ·c, with Sₖ = Σ (I + D)ʲ over j < k.
    With Dₙ = (I + D)ⁿ − I, the table of S doubles by Sₙ₊ₖ = Sₙ + Sₖ + Dₙ·Sₖ and D₂ₙ = 2·Dₙ + Dₙ²,
    and a tiny D is never rounded away by being added to I.
    """
    bowl = problem.surface.quadratic
    assert bowl
    curvature = _free(problem, Bowl(bowl.data._replace(mean_y=0.0, mean_y_rounding=0.0, slope=0.0)).gradient)
    d = tuple(tuple(_change(run, curvature, alpha, unit)) for unit in np.eye(len(state)).tolist())
    gradient = _free(problem, bowl.gradient)
    for _, count in _stretches(_LEAP_GROWTH):
        # Each stretch starts from a fresh gradient, so rounding does not build up.
        with np.errstate(over="ignore", invalid="ignore"):
            stretch: Floats = np.array(_change(run, gradient, alpha, state)) @ _sums(d, count)[0]
            stretch += np.array(state)[:, None]
        state = stretch[:, -1].tolist()
        yield stretch


@lru_cache(maxsize=32)
def _sums(d: tuple[tuple[float, ...], ...], count: int) -> tuple[Floats, Floats]:
    """S₁ to Sₙ along the last axis, and Dₙ, for n = `count`, a power of two. `d` is D's columns."""
    size = len(d)
    sums, power = (
        _sums(d, max(count // _LEAP_GROWTH, _SHORTEST))
        if count > _SHORTEST
        else (np.eye(size)[:, :, None], np.array(d).T)
    )
    with np.errstate(over="ignore", invalid="ignore"):
        while sums.shape[2] < count:
            later = (power @ sums.reshape(size, -1)).reshape(sums.shape)
            later += sums
            later += sums[:, :, -1:]
            power = 2 * power + power @ power
            if not np.abs(power).max() < _HUGE:
                # Kept finite, so that a direction with no gradient stays still instead of becoming inf·0.
                later, power = later.clip(-_HUGE, _HUGE), power.clip(-_HUGE, _HUGE)
            sums = np.concatenate([sums, later], axis=2)
    return sums, power


def _change(run: Run, gradient: Gradient, alpha: float, state: Sequence[float]) -> list[float]:
    move0, move1, memory = run.rule(gradient, state[0], state[1], alpha, run.memory_from(state[2:]))
    return [move0, move1, *(new - old for new, old in zip(memory, state[2:], strict=True))]


def _free(problem: Problem, gradient: Gradient) -> Gradient:
    """The gradient over the parameters that may move."""
    if problem.surface.locked:
        return lambda theta0, theta1: (0.0, gradient(theta0, theta1)[1])
    return gradient


def _stretches(growth: int) -> Iterator[tuple[int, int]]:
    """The first step and length of each stretch. Always the same, so a step's value is too."""
    first, count = 0, _SHORTEST
    while True:
        yield first, count
        first += count
        count = min(count * growth, _LONGEST)
