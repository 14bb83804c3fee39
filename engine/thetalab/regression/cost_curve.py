"""The cost curve: the score as one parameter varies and the other is held."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from thetalab.base.arrays import Floats, Real
from thetalab.regression import measures
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.problem import Problem

_SHARES = np.linspace(0, 1, 81)


def score(problem: Problem, measure: Measure, theta: Theta) -> float:
    """J, the mean absolute error or the mean signed error."""
    surface = problem.surface
    if problem.blank:
        return 0.0
    if measure is Measure.SQUARED or not surface.quadratic:
        value = surface.cost(*theta)
        return 0.0 if value <= surface.noise**2 else value
    if measure is Measure.SIGNED:
        value = surface.quadratic.mean_error(*theta)
    else:
        value = measures.mean_absolute_error(problem.points, problem.as_line(theta))
    return value if abs(value) > 2 * surface.noise else 0.0


@dataclass(frozen=True)
class Slice:
    """A measure of the cost along one parameter, with the other held."""

    problem: Problem
    measure: Measure
    varied: int  # 0 for θ0, 1 for θ1
    held: float

    def theta(self, t: Real) -> tuple[Real, Real]:
        held = self.held + 0 * t
        return (held, t) if self.varied else (t, held)

    def at(self, t: float) -> float:
        return score(self.problem, self.measure, Theta(*self.theta(t)))

    def curve(self, low: float, high: float) -> tuple[Floats, Floats]:
        return _curve(self, low, high)

    @property
    def lowest(self) -> float | None:
        """Where the curve as drawn is lowest, if there is one such place."""
        return _lowest(self)

    @property
    def holds_minimum(self) -> bool:
        """Whether its lowest point is also the minimum of J over both parameters."""
        if self.measure is not Measure.SQUARED or self.lowest is None:
            return False
        return bool(self.problem.surface.has_converged(*self.theta(self.lowest)))


@lru_cache(maxsize=4)
def _curve(cut: Slice, low: float, high: float) -> tuple[Floats, Floats]:
    surface = cut.problem.surface
    if cut.measure is Measure.ABSOLUTE:
        t, totals = measures.absolute_along(*_errors_along(cut), low, high)
        return t, totals / len(cut.problem.points)
    t = low + (high - low) * _SHARES
    if cut.measure is Measure.SIGNED and surface.quadratic:
        return t, surface.quadratic.mean_error(*cut.theta(t))
    if (tip := cut.lowest) is not None and t[1] < tip < t[-2]:
        t[round((tip - low) / (t[1] - low))] = tip  # a very narrow parabola must still reach its minimum
    return t, surface.cost(*cut.theta(t))


@lru_cache(maxsize=4)
def _lowest(cut: Slice) -> float | None:
    bowl = cut.problem.surface.quadratic
    if bowl is None or cut.measure is Measure.SIGNED or (cut.varied and bowl.flat_in_theta1):
        return None
    least_squares = bowl.best_theta1(cut.held) if cut.varied else bowl.best_theta0(cut.held)
    if cut.measure is Measure.ABSOLUTE:
        return measures.absolute_minimum(*_errors_along(cut), least_squares)
    return least_squares


def _errors_along(cut: Slice) -> tuple[Floats, Floats]:
    """Each point's error at t = 0, and how fast that grows with t."""
    x, y = cut.problem.points.xy
    x = cut.problem.scaling.feature(x)
    return (cut.held - y, x) if cut.varied else (cut.held * x - y, np.ones_like(x))
