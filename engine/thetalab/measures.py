"""Other ways to score a line than squaring its errors. These visit every point."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from thetalab.arrays import Floats, Real
from thetalab.cost import Theta
from thetalab.points import Points


class Measure(StrEnum):
    SIGNED = "signed"
    ABSOLUTE = "absolute"
    SQUARED = "squared"

    @property
    def symbol(self) -> str:
        """J is kept for the squared error, which is what contours and descent are about."""
        return "J" if self is Measure.SQUARED else self.value[0].upper()

    def term(self, error: Real) -> Real:
        return error * error if self is Measure.SQUARED else abs(error) if self is Measure.ABSOLUTE else error


@lru_cache(maxsize=64)
def mean_absolute_error(points: Points, line: Theta) -> float:
    total = 0.0
    for block in points.blocks:
        total += float(np.abs(line.theta0 + line.theta1 * block.xy[0] - block.xy[1]).sum())
    return total / len(points)


def absolute_along(offsets: Floats, rates: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """Values of t from `low` to `high`, and mean |offset + rate·t| at each.

    Each point adds a V with its corner where its error is 0, so running totals give all t at once.
    """
    moving = rates != 0
    still = np.abs(offsets[~moving]).sum()
    with np.errstate(over="ignore"):
        corners = -offsets[moving] / rates[moving]
    weights, weighted_corners = np.abs(rates[moving]), -offsets[moving] * np.sign(rates[moving])
    t = np.linspace(low, high, 200)
    if len(corners) <= 200:
        t = np.union1d(t, corners.clip(low, high))
    bins = np.searchsorted(t, corners)
    weight = np.bincount(bins, weights, len(t) + 1).cumsum()
    moment = np.bincount(bins, weighted_corners, len(t) + 1).cumsum()
    total = t * (2 * weight[:-1] - weight[-1]) - (2 * moment[:-1] - moment[-1]) + still
    return t, np.maximum(total, 0.0) / len(offsets)


def absolute_minimum(offsets: Floats, rates: Floats) -> float | None:
    """The t at which mean |offset + rate·t| is least: the weighted median of the corners."""
    moving = np.abs(rates) > 1e-30
    if not moving.any():
        return None
    corners = -offsets[moving] / rates[moving]
    order = np.argsort(corners)
    weights = np.abs(rates[moving])[order].cumsum()
    return float(corners[order[np.searchsorted(weights, weights[-1] / 2)]]) + 0.0


@lru_cache(maxsize=2)
def least_absolute_line(points: Points, through_origin: bool) -> Theta | None:
    """A line with the least absolute error. Several can tie. None when x cannot fix a slope."""
    x, y = points.xy
    if through_origin:
        slope = absolute_minimum(-y, x)
        return None if slope is None else Theta(0.0, slope)
    data = points.moments
    if not data.variance_x:
        return None
    dx, dy, half = x - data.mean_x, y - data.mean_y, len(points) // 2

    def tangent(ranking: Floats) -> tuple[float, float]:
        """At the best θ0 the total error is the top half's residuals less the rest: a − b·slope."""
        order = np.argpartition(ranking, (half - 1, len(ranking) - half))
        top, bottom = order[-half:], order[:half]
        return float(dy[top].sum() - dy[bottom].sum()), float(dx[top].sum() - dx[bottom].sum())

    # That total is convex, in straight pieces: cross a falling and a rising tangent until they meet on it.
    falling, rising = tangent(dx), tangent(-dx)
    slope = data.slope
    for _ in range(100):
        slope = (falling[0] - rising[0]) / (falling[1] - rising[1])
        here = tangent(dy - slope * dx)
        gain = (here[0] - falling[0]) - slope * (here[1] - falling[1])
        if here[1] == 0 or gain <= 1e-13 * (abs(falling[0]) + abs(slope * falling[1])):
            break
        falling, rising = (here, rising) if here[1] > 0 else (falling, here)
    return Theta(float(np.median(y - slope * x)), slope)
