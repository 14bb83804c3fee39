"""The documented Python interface: check homework in three lines."""

import operator
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from thetalab.base.arrays import Floats
from thetalab.base.limits import LARGEST_VALUE
from thetalab.base.number_text import grouped
from thetalab.methods import Method
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta, hypothesis
from thetalab.regression.points import Points
from thetalab.regression.problem import Problem
from thetalab.runs.default_scaling import needs_scaling
from thetalab.runs.run import ALPHA_RANGE, LARGEST_THETA, Run, Update
from thetalab.runs.trace import MOST_STEPS, Status, Trace

MOST_EXACT_STEPS = 1_000_000


class ConvergenceWarning(UserWarning):
    """A prediction was asked of a run that has not reached the best line."""


class Fit(NamedTuple):
    """A line and its J."""

    theta0: float
    theta1: float
    cost: float

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: Sequence[float] | Floats) -> Floats: ...
    def predict(self, x: Any) -> Any:
        """h(x), for one x or for each of many."""
        values = _numbers("x", x, LARGEST_VALUE)
        heights = hypothesis(Theta(self.theta0, self.theta1), values)
        return heights if values.ndim else float(heights)


@dataclass(frozen=True)
class Descent:
    """Where a descent got to. θ is always in the data's own units."""

    theta0: float
    theta1: float
    cost: float
    status: str
    steps: int
    alpha: float
    alpha_limit: float | None
    forecast: float | None
    best: Fit | None
    scaled: bool
    _trace: Trace = field(repr=False, compare=False)

    @property
    def path(self) -> Floats:
        """One row of θ0, θ1 for the start and for each step."""
        return np.column_stack(self._trace.problem.scaling.original(*self._trace.path(self.steps)))

    @property
    def costs(self) -> Floats:
        """J at the start and after each step."""
        return self._trace.costs(self.steps).copy()

    @property
    def line(self) -> Fit:
        return Fit(self.theta0, self.theta1, self.cost)

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: Sequence[float] | Floats) -> Floats: ...
    def predict(self, x: Any) -> Any:
        """h(x) where the run ended. Unless it has converged, a warning gives the best line's beside it."""
        heights = self.line.predict(x)
        if self.status != Status.CONVERGED:
            message = f"This run has not converged, and predicts {heights}."
            best = f" The best line predicts {self.best.predict(x)}." if self.best else ""
            warnings.warn(message + best, ConvergenceWarning, stacklevel=2)
        return heights


def compute_cost(x: ArrayLike, y: ArrayLike, theta0: float, theta1: float) -> float:
    """J(θ0, θ1) = 1/(2m) Σ (θ0 + θ1·x − y)²"""
    return checked_problem(x, y).bowl.cost(*_theta((theta0, theta1)))


def compute_gradient(x: ArrayLike, y: ArrayLike, theta0: float, theta1: float) -> tuple[float, float]:
    """∂J/∂θ0 and ∂J/∂θ1."""
    return checked_problem(x, y).bowl.gradient(*_theta((theta0, theta1)))


def best_fit(x: ArrayLike, y: ArrayLike, *, through_origin: bool = False) -> Fit:
    """The least-squares line and its J."""
    best = _best(checked_problem(x, y, through_origin))
    if best is None:
        raise InputError(
            f"{'Every x is 0' if through_origin else 'All x are equal'}, so there is no single best line."
        )
    return best


def descend(
    x: ArrayLike,
    y: ArrayLike,
    alpha: float | None = None,
    steps: int | None = None,
    *,
    start: tuple[float, float] = (0.0, 0.0),
    through_origin: bool = False,
    scale: bool | None = None,
    update: str = "simultaneous",
    method: str = "batch",
    batch_size: int = 4,
    seed: int = 0,
) -> Descent:
    """Run exactly `steps` steps unless θ overflows, or with None until it converges or diverges.

    With `alpha`, `steps` and `scale` all None, x is scaled if the run would not otherwise converge.
    """
    points = checked_problem(x, y).points
    run = Run(
        _theta(start),
        None if alpha is None else checked_alpha(alpha),
        _choice("method", Method, method),
        _choice("update", Update, update),
        _whole("batch_size", batch_size),
        _whole("seed", seed),
    )
    if through_origin and run.start.theta0:
        raise InputError("A line through the origin must start with θ₀ = 0.")
    if steps is not None and not 0 <= _whole("steps", steps) <= MOST_EXACT_STEPS:
        raise InputError(f"steps must be from 0 to {grouped(MOST_EXACT_STEPS)}.")
    if scale is None:
        scale = alpha is None and steps is None and needs_scaling(points, through_origin, run.start)
    problem = Problem(points, through_origin, bool(scale))
    trace = Trace(problem, run, max(steps or 0, MOST_STEPS))
    step = trace.end(MOST_STEPS)[0] if steps is None else trace.reach(int(steps))
    theta = trace.theta(step)
    return Descent(
        *problem.as_line(theta),
        cost=trace.surface.cost(*theta),
        status=trace.status(step).value,
        steps=step,
        alpha=trace.alpha,
        alpha_limit=trace.limit,
        forecast=trace.forecast(),
        best=_best(problem),
        scaled=problem.scaled,
        _trace=trace,
    )


def _best(problem: Problem) -> Fit | None:
    return problem.bowl.minimum and Fit(*problem.bowl.minimum, problem.bowl.least_cost)


def checked_problem(x: ArrayLike, y: ArrayLike, through_origin: bool = False) -> Problem:
    """The Problem of a caller's x and y, which are refused unless they are points."""
    points = Points.of(x, y)
    if not points:
        raise InputError("x and y are empty: there must be at least one point.")
    return Problem(points, through_origin)


def checked_alpha(alpha: Any) -> float:
    """A caller's α, which is refused unless a Run can have it."""
    value = _number("α", alpha, ALPHA_RANGE[1])
    Run(alpha=value)
    return value


def _theta(values: Any) -> Theta:
    try:
        theta0, theta1 = values
    except (TypeError, ValueError) as error:
        raise InputError("The start must be two numbers, θ₀ and θ₁.") from error
    return Theta(_number("θ₀", theta0, LARGEST_THETA), _number("θ₁", theta1, LARGEST_THETA))


def _number(name: str, value: Any, largest: float) -> float:
    """One number, which may come alone in an array, as a row of a column vector does."""
    values = _numbers(name, value, largest)
    if values.size != 1:
        raise InputError(f"{name} must be one number, but its shape is {values.shape}.")
    return float(values.item())


def _numbers(name: str, value: Any, largest: float) -> Floats:
    try:
        given = np.asarray(value)
        if given.dtype.kind in "biufO" and (np.abs(values := given.astype(np.float64)) <= largest).all():
            return values
    except TypeError, ValueError, OverflowError:
        pass
    raise InputError(f"{name} must be a finite number no larger than {largest:g}, not {value!r}.")


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError as error:
        raise InputError(f"{name} must be a whole number, not {value!r}.") from error


def _choice[Choice: StrEnum](name: str, choices: type[Choice], value: str) -> Choice:
    try:
        return choices(value)
    except ValueError as error:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.") from error
