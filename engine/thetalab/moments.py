"""The few statistics from which J, its gradient and its minimum follow for any m."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thetalab.arrays import EPSILON, Floats

# x values closer together than this count as equal: their squares would underflow later.
SMALLEST_SPREAD = 1e-30


class Moments(NamedTuple):
    m: int = 0
    mean_x: float = 0.0
    mean_y: float = 0.0
    # What rounding took from each mean. It matters when x is large and its spread is small.
    rest_x: float = 0.0
    rest_y: float = 0.0
    variance_x: float = 0.0
    slope: float = 0.0  # of the least-squares line; 0 when all x are equal
    scatter: float = 0.0  # the mean squared error of that line

    @property
    def mean_square_x(self) -> float:
        return self.mean_x**2 + self.variance_x

    @property
    def variance_y(self) -> float:
        return self.scatter + self.variance_x * self.slope**2


def of_points(x: Floats, y: Floats) -> Moments:
    nothing = np.zeros_like(x)
    return _pool(np.ones_like(x), x, y, nothing, nothing, nothing, nothing, nothing)


def of_groups(groups: Sequence[Moments]) -> Moments:
    """The moments of all the groups' points together, without visiting the points."""
    if len(groups) <= 1:
        return groups[0] if groups else Moments()
    return _pool(*np.array(groups).T)


def _centre(counts: Floats, means: Floats, rests: Floats) -> tuple[float, float, Floats]:
    """The overall mean, what rounding took from it, and each group's distance from it."""
    mean = float(means[0] + ((means - means[0]) * counts).sum() / counts.sum())
    distances = (means - mean) + rests
    rest = float((distances * counts).sum() / counts.sum())
    return mean, rest, distances - rest


def _pool(*columns: Floats) -> Moments:
    """Each row is the Moments of a group. A single point is a group with no spread of its own."""
    counts, means_x, means_y, rests_x, rests_y, variances, slopes, scatters = columns
    m = int(counts.sum())
    mean_x, rest_x, dx = _centre(counts, means_x, rests_x)
    mean_y, rest_y, dy = _centre(counts, means_y, rests_y)

    def average(values: Floats) -> float:
        return float((values * counts).sum() / m)

    variance = average(dx * dx + variances)
    products = dx * dy + variances * slopes
    covariance = average(products)
    if variance < SMALLEST_SPREAD**2:
        variance = 0.0
    level = variance == 0 or abs(covariance) <= EPSILON * average(np.abs(products))
    slope = 0.0 if level else covariance / variance
    # From the residuals, since var(y) − slope²·var(x) cancels to noise on a good fit.
    scatter = average((dy - slope * dx) ** 2 + variances * (slopes - slope) ** 2 + scatters)
    return Moments(m, mean_x, mean_y, rest_x, rest_y, variance, slope, scatter)
