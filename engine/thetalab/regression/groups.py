"""Points gathered into groups for drawing: those that repeat, or bands of x."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.regression.points import Points

_BANDS = 16


class Groups(NamedTuple):
    """The mean x, mean y and size of each group of points. The error at its mean is its mean error."""

    x: Floats
    y: Floats
    counts: Floats


@lru_cache(maxsize=2)
def distinct(points: Points) -> Groups:
    """Each place that holds a point, in order of x and then y. It sorts, so it is for small sets."""
    x, y = points.xy
    places, counts = np.unique(x + 1j * y, return_counts=True)
    return Groups(places.real, places.imag, counts.astype(float))


@lru_cache(maxsize=2)
def bands(points: Points) -> Groups:
    """The points in equal bands of x, leaving out empty bands. There must be a point."""
    left, right, _, _ = points.extent
    sums = np.zeros((3, _BANDS))
    for block in points.blocks:
        x, y = block.xy
        band = np.minimum(((x - left) / (right - left or 1.0) * _BANDS).astype(np.intp), _BANDS - 1)
        sums += [np.bincount(band, weights, _BANDS) for weights in (x - left, y, None)]
    across, up, counts = sums[:, sums[2] > 0]
    return Groups(left + across / counts, up / counts, counts)
