"""Fast and precise forms of the formulas in `maths/cost.py`.

Split each error into the mean error and what is left, and the sum that defines J becomes

    J = ½ [ residual_variance + (θ0 + θ1·x̄ − ȳ)² + var(x)·(θ1 − best slope)² ]

where residual_variance is the best line's mean squared error. That form takes the same time for any m.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from thetalab.base.arrays import EPSILON, Real
from thetalab.maths.cost import Theta as Theta
from thetalab.regression.exact_error import precise_error
from thetalab.regression.moments import SMALLEST_SPREAD, Moments

# Converged means within this share of the known minimum.
CLOSE = 1e-6


def hypothesis(theta: Theta, x: Real) -> Real:
    """h(x) = θ0 + θ1·x, with every digit kept even when the two terms nearly cancel."""
    return errors(theta, x, 0 * x)


def errors(theta: Theta, x: Real, y: Real) -> Real:
    """h(x) − y. What is only the rounding of decimals, as in 0.1·3 − 0.3, counts as 0."""
    error: Real = precise_error(theta.theta0, theta.theta1, x, y)
    noise = 2 * EPSILON * (abs(theta.theta0) + abs(theta.theta1 * x) + abs(y))
    return error * (abs(error) > noise) + 0.0


@dataclass(frozen=True)
class Bowl:
    """J for one training set. With `locked`, θ0 stays at 0 and only θ1 is learned."""

    data: Moments
    locked: bool = False

    def mean_error(self, theta0: Real, theta1: Real) -> Real:
        """1/m Σ (h(x) − y) = θ0 + θ1·x̄ − ȳ"""
        data = self.data
        rounded: Real = precise_error(theta0, theta1, data.mean_x, data.mean_y)
        return rounded + (theta1 * data.mean_x_rounding - data.mean_y_rounding)

    def cost(self, theta0: Real, theta1: Real) -> Real:
        """J = 1/(2m) Σ (h(x) − y)²"""
        return self.min_cost + self.excess_cost(theta0, theta1)

    def excess_cost(self, theta0: Real, theta1: Real) -> Real:
        """How far J is above the bottom of the whole bowl."""
        tilt = theta1 - self.data.slope
        if self._is_well_scaled:
            # Measured from the bottom, little cancels, so the slower precise sum is not needed.
            mean_x = self.data.mean_x + self.data.mean_x_rounding
            error = (theta0 - self.bottom.theta0) + mean_x * tilt + self._error_at_bottom
        else:
            error = self.mean_error(theta0, theta1)
        return (error * error + self.data.variance_x * tilt * tilt) / 2

    def gradient(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        """∂J/∂θ0 = 1/m Σ (h(x) − y) and ∂J/∂θ1 = 1/m Σ (h(x) − y)·x"""
        error = self.mean_error(theta0, theta1)
        return error, self.data.mean_x * error + self.data.variance_x * (theta1 - self.data.slope)

    @property
    def min_cost(self) -> float:
        """J at the bottom of the whole bowl."""
        return self.data.residual_variance / 2

    @cached_property
    def bottom(self) -> Theta:
        """The lowest point with θ0 free. In a trough it is the flat line among the many."""
        return Theta(self.best_theta0(self.data.slope), self.data.slope)

    @cached_property
    def minimum(self) -> Theta | None:
        """The best fit, or None when many lines share the lowest cost."""
        if self.locked:
            return None if self.flat_in_theta1 else Theta(0.0, self.best_theta1(0.0))
        if not self.data.variance_x:
            return None
        # The rounding of the data reaches θ0 enlarged by how far the points are from x = 0.
        noise = self.noise * math.sqrt(self.data.mean_square_x / self.data.variance_x)
        if 0 < abs(self.bottom.theta0) <= min(noise, CLOSE * self.y_scale / 1000):
            return Theta(0.0, self.best_theta1(0.0))
        return self.bottom

    @cached_property
    def least_cost(self) -> float:
        least = self.cost(*(self.minimum or Theta(0.0, 0.0))) if self.locked else self.min_cost
        return least if least > self.noise**2 else 0.0

    def least_cost_near(self, theta: Theta) -> float:
        return self.least_cost

    @property
    def minima(self) -> tuple[Theta, ...]:
        return (self.minimum,) if self.minimum else ()

    @property
    def quadratic(self) -> Bowl:
        return self

    @property
    def flat_in_theta1(self) -> bool:
        return self.data.mean_square_x < SMALLEST_SPREAD**2

    def best_theta0(self, theta1: float) -> float:
        """Where J is lowest when θ1 is held."""
        theta0 = -self.mean_error(0.0, theta1)
        sizes = abs(self.data.mean_y) + math.sqrt(self.data.variance_y)
        return theta0 if abs(theta0) > 4 * EPSILON * sizes else 0.0

    def best_theta1(self, theta0: float) -> float:
        """Where J is lowest when θ0 is held."""
        return 0.0 if self.flat_in_theta1 else -self.gradient(theta0, 0.0)[1] / self.data.mean_square_x + 0.0

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The least and greatest eigenvalue of the Hessian [[1, x̄], [x̄, mean(x²)]]."""
        square = self.data.mean_square_x
        if self.locked:
            return square, square
        greatest = (1 + square) / 2 + math.hypot((1 - square) / 2, self.data.mean_x)
        # Their product is var(x). Subtracting the root instead gives 0 on badly scaled data.
        return self.data.variance_x / greatest, greatest

    @cached_property
    def y_scale(self) -> float:
        """The size of a typical error on this data."""
        spread = math.sqrt(self.data.variance_y)
        return spread if spread > SMALLEST_SPREAD else abs(self.data.mean_y) or 1.0

    @cached_property
    def noise(self) -> float:
        """An error no larger than this is the rounding of the data."""
        data = self.data
        sizes = abs(data.mean_y) + abs(data.slope) * math.sqrt(data.mean_square_x)
        return 2 * EPSILON * sizes

    @cached_property
    def tolerance(self) -> Theta:
        """How near to the minimum each parameter must be. Near 0, a share of the data's scale."""
        best = self.minimum or self.bottom
        least = CLOSE * self.y_scale / 100 + 4 * self.noise
        x_scale = math.sqrt(self.data.mean_square_x) or 1.0
        return Theta(max(CLOSE * abs(best.theta0), least), max(CLOSE * abs(best.theta1), least / x_scale))

    def has_converged(self, theta0: Real, theta1: Real) -> Any:
        """Whether θ is at the minimum. A J that has stopped falling proves nothing, so it is not asked."""
        best = self.minimum
        if best is None:
            # Along a trough's floor every θ is as good as the next.
            off_floor = 0 * theta0 if self.locked else self.mean_error(theta0, theta1)
            return abs(off_floor) <= self.tolerance.theta0 + 4 * EPSILON * abs(theta0)
        near = abs(theta1 - best.theta1) <= self.tolerance.theta1
        if self.locked:
            return near
        low = self.excess_cost(theta0, theta1) <= (CLOSE * self.y_scale + 4 * self.noise) ** 2
        return near & low & (abs(theta0 - best.theta0) <= self.tolerance.theta0)

    def nearest_minimum(self, theta: Theta) -> Theta:
        """The minimum, or the closest of the many."""
        if self.minimum or self.locked:
            return self.minimum or theta
        move = self.mean_error(*theta) / (1 + self.data.mean_square_x)
        return Theta(theta.theta0 - move, theta.theta1 - move * self.data.mean_x)

    @cached_property
    def _is_well_scaled(self) -> bool:
        return self.data.mean_x**2 < 100 * self.data.variance_x

    @cached_property
    def _error_at_bottom(self) -> float:
        """The mean error at the minimum, which rounding keeps from being exactly 0."""
        return self.mean_error(*self.bottom)
