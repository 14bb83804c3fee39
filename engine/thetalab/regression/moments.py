"""The few statistics from which J, its gradient and its minimum follow for any m."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from thetalab.base.arrays import EPSILON, Floats

# x values closer together than this count as equal: their squares would underflow later.
SMALLEST_SPREAD = 1e-30
_Average = Callable[[Floats], float]  # over the points, of a value for each group


class Moments(NamedTuple):
    """The means, variance and least-squares slope of a set of points."""

    m: int = 0
    mean_x: float = 0.0
    mean_y: float = 0.0
    # What rounding took from each mean. It matters when x is large and its spread is small.
    mean_x_rounding: float = 0.0
    mean_y_rounding: float = 0.0
    variance_x: float = 0.0
    slope: float = 0.0  # of the least-squares line; 0 when all x are equal
    residual_variance: float = 0.0  # the mean squared error of that line

    @property
    def mean_square_x(self) -> float:
        return self.mean_x**2 + self.variance_x

    @property
    def variance_y(self) -> float:
        return self.residual_variance + self.variance_x * self.slope**2


def of_points(x: Floats, y: Floats) -> Moments:
    """A single point is a group with no spread of its own."""
    return _pool(len(x), lambda values: float(values.sum() / len(x)), x, y, 0.0, 0.0, 0.0, 0.0, 0.0)


def of_groups(groups: Sequence[Moments]) -> Moments:
    """The moments of all the groups' points together, without visiting the points."""
    if len(groups) <= 1:
        return groups[0] if groups else Moments()
    counts, *columns = np.fromiter(chain(*groups), float).reshape(len(groups), -1).T
    m = int(counts.sum())
    return _pool(m, lambda values: float((values * counts).sum() / m), *columns)


def _centre(average: _Average, means: Floats, rests: Floats) -> tuple[float, float, Floats]:
    """The overall mean, what rounding took from it, and each group's distance from it."""
    mean = float(means[0]) + average(means - means[0])
    distances = (means - mean) + rests
    rest = average(distances)
    return mean, rest, distances - rest


def _pool(m: int, average: _Average, *columns: Any) -> Moments:
    """The columns are the groups' Moments after m."""
    means_x, means_y, rests_x, rests_y, variances, slopes, scatters = columns
    mean_x, mean_x_rounding, dx = _centre(average, means_x, rests_x)
    mean_y, mean_y_rounding, dy = _centre(average, means_y, rests_y)
    variance = average(dx * dx + variances)
    products = dx * dy + variances * slopes
    covariance = average(products)
    if variance < SMALLEST_SPREAD**2:
        variance = 0.0
    level = variance == 0 or abs(covariance) <= EPSILON * average(np.abs(products))
    slope = 0.0 if level else covariance / variance
    # From the residuals, since var(y) − slope²·var(x) cancels to noise on a good fit.
    residual_variance = average((dy - slope * dx) ** 2 + variances * (slopes - slope) ** 2 + scatters)
    return Moments(m, mean_x, mean_y, mean_x_rounding, mean_y_rounding, variance, slope, residual_variance)
