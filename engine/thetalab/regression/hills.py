"""A made-up cost with several valleys. It is not linear regression, whose J has only one."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from thetalab.base.arrays import Real
from thetalab.regression.bowl import CLOSE, Theta

HALF_WIDTH = 3.0  # the interesting part lies within this distance of the origin
START = Theta(0.1, 1.0)
_GROUND = 2.4
_BASIN = 0.04  # a shallow bowl under everything, so that no descent wanders off for ever
# θ0, θ1, height, width of each hill or hollow
_BUMPS = (
    (0.0, 1.4, 1.9, 0.9),
    (-1.7, -0.1, -2.0, 0.85),
    (1.8, 0.1, -1.4, 0.8),
    (0.2, -1.9, -1.0, 0.7),
)


@dataclass(frozen=True)
class Hills:
    """A Surface made of Gaussian hills and hollows on a shallow bowl."""

    locked = False
    noise = 0.0
    quadratic = None
    y_scale = 1.0

    def cost(self, theta0: Real, theta1: Real) -> Real:
        total = _GROUND + _BASIN * (theta0**2 + theta1**2)
        for bump in _BUMPS:
            total = total + _height(bump, theta0, theta1)
        return total

    def gradient(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        slope0, slope1 = 2 * _BASIN * theta0, 2 * _BASIN * theta1
        for bump in _BUMPS:
            fall = _height(bump, theta0, theta1) / bump[3] ** 2
            slope0, slope1 = slope0 - fall * (theta0 - bump[0]), slope1 - fall * (theta1 - bump[1])
        return slope0, slope1

    @cached_property
    def minima(self) -> tuple[Theta, ...]:
        """The bottom of each valley, deepest first, found by Newton's method from each hollow."""
        found = []
        for *centre, height, _ in _BUMPS:
            if height < 0:
                theta, nudge = np.array(centre), 1e-6
                for _ in range(12):
                    slopes = np.array(self.gradient(*(theta[:, None] + nudge * np.eye(2, 3, 1))))
                    theta -= np.linalg.solve((slopes[:, 1:] - slopes[:, :1]) / nudge, slopes[:, 0])
                found.append(Theta(*theta.tolist()))
        return tuple(sorted(found, key=lambda theta: self.cost(*theta)))

    def has_converged(self, theta0: Real, theta1: Real) -> Any:
        return sum(np.hypot(theta0 - low[0], theta1 - low[1]) <= CLOSE for low in self.minima) > 0

    def nearest_minimum(self, theta: Theta) -> Theta:
        return min(self.minima, key=lambda low: math.dist(low, theta))

    def least_cost_near(self, theta: Theta) -> float:
        return self.cost(*self.nearest_minimum(theta))


def _height(bump: tuple[float, float, float, float], theta0: Real, theta1: Real) -> Real:
    centre0, centre1, height, width = bump
    share: Real = math.e ** (-((theta0 - centre0) ** 2 + (theta1 - centre1) ** 2) / (2 * width**2))
    return height * share


HILLS = Hills()
