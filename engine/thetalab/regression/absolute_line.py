"""The line with the least absolute error, which has no closed form."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from thetalab.base.arrays import EPSILON, Flags, Floats
from thetalab.maths.cost import Theta, hypothesis
from thetalab.regression.bowl import Bowl
from thetalab.regression.measures import absolute_minimum, medians
from thetalab.regression.points import Points

_Solver = Callable[[Floats, Floats, Floats], Theta | None]
_NEAREST = 128  # how many points are at first taken to be near enough to matter
_WIDENING = 12
_TIE = 1e-12  # a total that changes by less than this share of what it might is level

_latest = Theta(0.0, 0.0)  # a moved point hardly moves the line, so the search begins where it last ended


@lru_cache(maxsize=2)
def least_absolute_line(points: Points, through_origin: bool) -> Theta | None:
    """None when x cannot fix a slope. Ties are broken by rule, so where the search begins does not show."""
    global _latest
    if not (through_origin or points.moments.variance_x):
        return None
    bowl = Bowl(points.moments, through_origin)
    guess = bowl.minimum or Theta(0.0, 0.0)
    if bowl.cost(*_latest) < 4 * bowl.least_cost:
        guess = _latest
    solve = partial(_least_slope if through_origin else _least_line, (bowl.minimum or bowl.bottom).theta1)
    line = _near(guess, solve, points.xy)
    _latest = line or _latest
    return line


def _near(guess: Theta, solve: _Solver, xy: Floats) -> Theta | None:
    """Points well above the guess count as their centre, and so do those well below, if they stay so."""
    (x, y), count = xy, _NEAREST
    gaps = y - hypothesis(guess, x)
    while _WIDENING * count < len(x):
        reach = np.partition(np.abs(gaps), count)[count]
        sides = (gaps > reach).view(np.int8) - (gaps < -reach).view(np.int8)
        near = xy.compress(sides == 0, axis=1)
        centres = [_centre(xy, chosen) for chosen in (sides < 0, sides > 0) if chosen.any()]
        line = solve(*np.column_stack([np.vstack([near, np.ones(near.shape[1])]), *centres]))
        if line and (sides * (y - hypothesis(line, x))).min() >= 0:
            return line
        count *= _WIDENING
    return solve(x, y, np.ones_like(x))


def _centre(xy: Floats, chosen: Flags) -> list[float]:
    """The chosen points' mean x and y, and their count. Averaging distances keeps a timestamp's digits."""
    count = np.count_nonzero(chosen)
    return [*(xy[:, 0] + (xy - xy[:, :1]) @ chosen / count), float(count)]


def _least_slope(usual: float, x: Floats, y: Floats, weights: Floats) -> Theta | None:
    slope = absolute_minimum(-y * weights, x * weights, usual)
    return None if slope is None else Theta(0.0, slope)


def _least_line(usual: float, x: Floats, y: Floats, weights: Floats) -> Theta | None:
    """Of the lines that tie, the one whose slope is nearest `usual`, and then that is nearest the means."""
    mean_x, mean_y = (float(np.average(each, weights=weights)) for each in (x, y))
    dx, dy = x - mean_x, y - mean_y
    least_fall = _TIE * weights.sum() * np.ptp(x)
    if not least_fall:
        return None

    def tangent(ranking: Floats, lean: float) -> tuple[float, float]:
        """At the best θ0 the total error is the top half's residuals less the rest: a − b·slope."""
        order = np.argsort(ranking)
        ranked = weights[order]
        signed = 2 * (ranked.cumsum() - ranked.sum() / 2).clip(0, ranked) - ranked
        return float((signed * dy[order]).sum()), float((signed * dx[order]).sum()) - lean

    slope, first = usual, tangent(dy - usual * dx, 0.0)
    if abs(first[1]) > least_fall:
        # The total is convex, in straight pieces: cross a falling and a rising tangent until they meet on it.
        lean = math.copysign(least_fall, first[1])  # tips a level piece towards `usual`
        first, far = (first[0], first[1] - lean), tangent(dx * -np.sign(lean), lean)
        falling, rising = (first, far) if lean > 0 else (far, first)
        for _ in range(100):
            slope = (falling[0] - rising[0]) / (falling[1] - rising[1])
            here = tangent(dy - slope * dx, lean)
            gain = (here[0] - falling[0]) - slope * (here[1] - falling[1])
            if gain <= 1e-13 * (abs(falling[0]) + abs(slope * falling[1])):
                break
            falling, rising = (here, rising) if here[1] > 0 else (falling, here)
    lowest, highest = medians(y - slope * x, weights)
    theta0 = min(max(mean_y - slope * mean_x, lowest), highest)
    return Theta(theta0 if abs(theta0) > 16 * EPSILON * np.abs(slope * x).max() else 0.0, slope)
