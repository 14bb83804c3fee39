"""Feature scaling: descend on x′ = (x − shift)/spread, and translate θ both ways."""

import math
from typing import NamedTuple

from thetalab.base.arrays import Real
from thetalab.regression.moments import SMALLEST_SPREAD, Moments


class Scaling(NamedTuple):
    """The default changes nothing."""

    shift: float = 0.0
    spread: float = 1.0

    def feature(self, x: Real) -> Real:
        return (x - self.shift) / self.spread

    def scaled(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        """The θ that draws the same line against x′."""
        return theta0 + theta1 * self.shift, theta1 * self.spread

    def original(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        slope = theta1 / self.spread
        return theta0 - slope * self.shift, slope

    def moments(self, data: Moments) -> Moments:
        return data._replace(
            mean_x=self.feature(data.mean_x),
            mean_x_rounding=data.mean_x_rounding / self.spread,
            variance_x=data.variance_x / self.spread**2,
            slope=data.slope * self.spread,
        )


def standardising(data: Moments, through_origin: bool) -> Scaling:
    """Mean 0 and population deviation 1. A line through the origin allows no shift, so x is only divided."""
    shift, square = (0.0, data.mean_square_x) if through_origin else (data.mean_x, data.variance_x)
    return Scaling(shift, math.sqrt(square) if square >= SMALLEST_SPREAD**2 else 1.0)
