"""Other ways to score a line than squaring its errors."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from thetalab.arrays import Floats, Real
from thetalab.clusters import clusters_of
from thetalab.cost import Bowl, Theta
from thetalab.points import Points

_SAMPLES = 200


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
    clusters = clusters_of(points)
    x, y, weights = clusters.stand_ins(clusters.crossed(line))
    return float((np.abs(line.theta0 + line.theta1 * x - y) * weights).sum()) / len(points)


def absolute_along(offsets: Floats, rates: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """Values of t from `low` to `high`, and Σ |offset + rate·t| at each.

    Each point adds a V with its corner where its error is 0, so running totals give all t at once.
    """
    moving = rates != 0
    still = np.abs(offsets[~moving]).sum()
    offsets, rates = offsets[moving], rates[moving]
    with np.errstate(over="ignore"):
        corners = (-offsets / rates).clip(2 * low - high, 2 * high - low)
    t = np.linspace(low, high, _SAMPLES)
    if len(corners) <= _SAMPLES:
        t = np.union1d(t, corners.clip(low, high))
        bins = np.searchsorted(t, corners)
    else:
        bins = np.ceil((corners - low) / (t[1] - low)).clip(0, _SAMPLES).astype(np.intp)
    weight = np.bincount(bins, np.abs(rates), len(t) + 1).cumsum()
    moment = np.bincount(bins, -offsets * np.sign(rates), len(t) + 1).cumsum()
    total = t * (2 * weight[:-1] - weight[-1]) - (2 * moment[:-1] - moment[-1]) + still
    return t, np.maximum(total, 0.0)


def absolute_minimum(offsets: Floats, rates: Floats) -> float | None:
    """The t at which Σ |offset + rate·t| is least: the weighted median of the corners."""
    moving = np.abs(rates) > 1e-30
    if not moving.any():
        return None
    return _medians(-offsets[moving] / rates[moving], np.abs(rates[moving]))[0] + 0.0


@lru_cache(maxsize=2)
def least_absolute_line(points: Points, through_origin: bool) -> Theta | None:
    """A line with the least absolute error. Several can tie. None when x cannot fix a slope."""
    if not (through_origin or points.moments.variance_x):
        return None
    clusters = clusters_of(points)
    opened = clusters.crossed(Bowl(points.moments, through_origin).minimum or Theta(0.0, 0.0))
    # Stand-ins never overstate an error, so their best line is the true one if it is exact for them.
    while line := (_least_slope if through_origin else _least_line)(*clusters.stand_ins(opened)):
        missed = clusters.crossed(line) & ~opened
        if not missed.any():
            break
        opened |= missed
    return line


def _least_slope(x: Floats, y: Floats, weights: Floats) -> Theta | None:
    slope = absolute_minimum(-y * weights, x * weights)
    return None if slope is None else Theta(0.0, slope)


def _least_line(x: Floats, y: Floats, weights: Floats) -> Theta | None:
    dx, dy = x - np.average(x, weights=weights), y - np.average(y, weights=weights)

    def tangent(ranking: Floats) -> tuple[float, float]:
        """At the best θ0 the total error is the top half's residuals less the rest: a − b·slope."""
        order = np.argsort(ranking)
        ranked = weights[order]
        signed = 2 * (ranked.cumsum() - ranked.sum() / 2).clip(0, ranked) - ranked
        return float((signed * dy[order]).sum()), float((signed * dx[order]).sum())

    # That total is convex, in straight pieces: cross a falling and a rising tangent until they meet on it.
    falling, rising = tangent(dx), tangent(-dx)
    if falling[1] == rising[1]:
        return None
    for _ in range(100):
        slope = (falling[0] - rising[0]) / (falling[1] - rising[1])
        here = tangent(dy - slope * dx)
        gain = (here[0] - falling[0]) - slope * (here[1] - falling[1])
        if here[1] == 0 or gain <= 1e-13 * (abs(falling[0]) + abs(slope * falling[1])):
            break
        falling, rising = (here, rising) if here[1] > 0 else (falling, here)
    return Theta(sum(_medians(y - slope * x, weights)) / 2, slope)


def _medians(values: Floats, weights: Floats) -> tuple[float, float]:
    """The least and the greatest value that has no more than half of the weight on either side."""
    order = np.argsort(values)
    below = weights[order].cumsum()
    least, greatest = (order[np.searchsorted(below, below[-1] / 2, side)] for side in ("left", "right"))
    return float(values[least]), float(values[greatest])
