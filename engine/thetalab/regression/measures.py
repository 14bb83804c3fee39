"""Other ways to score a line than squaring its errors."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from thetalab.base.arrays import Floats, Real, distinct
from thetalab.maths.cost import Theta, errors
from thetalab.regression.points import Points

_SAMPLES = 200


class Measure(StrEnum):
    """The ways to score a line: by signed, absolute or squared errors."""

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
    x, y = points.xy
    return float(np.abs(errors(line, x, y)).mean())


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
        t = distinct(t, corners.clip(low, high))
        bins = np.searchsorted(t, corners)
    else:
        bins = np.ceil((corners - low) / (t[1] - low)).clip(0, _SAMPLES).astype(np.intp)
    weight = np.bincount(bins, np.abs(rates), len(t) + 1).cumsum()
    moment = np.bincount(bins, -offsets * np.sign(rates), len(t) + 1).cumsum()
    total = t * (2 * weight[:-1] - weight[-1]) - (2 * moment[:-1] - moment[-1]) + still
    return t, np.maximum(total, 0.0)


def absolute_minimum(offsets: Floats, rates: Floats, usual: float) -> float | None:
    """The t at which Σ |offset + rate·t| is least. Of those that tie, it is the nearest to `usual`."""
    moving = np.abs(rates) > 1e-30
    if not moving.any():
        return None
    least, greatest = medians(-offsets[moving] / rates[moving], np.abs(rates[moving]))
    return min(max(usual, least), greatest) + 0.0


def medians(values: Floats, weights: Floats) -> tuple[float, float]:
    """The least and the greatest value that has no more than half of the weight on either side."""
    order = np.argsort(values)
    below = weights[order].cumsum()
    # Weights of 0.1 and 0.2 tie with 0.3, though not in binary.
    least, greatest = order[np.searchsorted(below, below[-1] / 2 * np.array([1 - 1e-13, 1 + 1e-13]))]
    return float(values[least]), float(values[greatest])
