"""The line with the least absolute error, which has no closed form."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from thetalab.arrays import Floats
from thetalab.clusters import clusters_of
from thetalab.cost import Bowl, Theta
from thetalab.measures import absolute_minimum, medians
from thetalab.points import Points

_Solver = Callable[[Floats, Floats, Floats], Theta | None]
_NEAREST = 128  # how many points are at first taken to be near enough to matter
_WIDENING = 12

_latest = Theta(0.0, 0.0)  # a moved point hardly moves the line, so the search begins where it last ended


@lru_cache(maxsize=2)
def least_absolute_line(points: Points, through_origin: bool) -> Theta | None:
    """A line with the least absolute error. Several can tie. None when x cannot fix a slope."""
    global _latest
    if not (through_origin or points.moments.variance_x):
        return None
    bowl, clusters = Bowl(points.moments, through_origin), clusters_of(points)
    guess = bowl.minimum or Theta(0.0, 0.0)
    if bowl.cost(*_latest) < 4 * bowl.least_cost:
        guess = _latest
    opened = clusters.crossed(guess)
    # Stand-ins never overstate an error, so their best line is the true one if it is exact for them.
    while line := _near(guess, _least_slope if through_origin else _least_line, clusters.stand_ins(opened)):
        missed = clusters.crossed(line) & ~opened
        guess = _latest = line
        if not missed.any():
            break
        opened |= missed
    return line


def _near(guess: Theta, solve: _Solver, stand_ins: Floats) -> Theta | None:
    """Points well above the guess count as their centre, and so do those well below, if they stay so.

    (Portnoy and Koenker, 1997.)
    """
    (x, y, weights), count = stand_ins, _NEAREST
    gaps = y - (guess.theta0 + guess.theta1 * x)
    while _WIDENING * count < len(x):
        reach = np.partition(np.abs(gaps), count)[count]
        sides = (gaps > reach).view(np.int8) - (gaps < -reach).view(np.int8)
        near = stand_ins.compress(sides == 0, axis=1)
        far = [shares for side in (-1, 1) if (shares := weights * (sides == side)).any()]
        # Averaged as distances from one point, which keeps the digits of a timestamp.
        centres = [
            [*(near[:2, 0] + (stand_ins[:2] - near[:2, :1]) @ shares / shares.sum()), shares.sum()]
            for shares in far
        ]
        line = solve(*np.column_stack([near, *centres]))
        if line and (sides * (y - (line.theta0 + line.theta1 * x))).min() >= 0:
            return line
        count *= _WIDENING
    return solve(x, y, weights)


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
    return Theta(sum(medians(y - slope * x, weights)) / 2, slope)
