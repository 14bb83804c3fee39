"""The rows of the cost's table, rounded as on paper: each cell is worked from the one before it as shown.

Every cell of a column is rounded at one place, and is held as a whole number of that place's units.
"""

import math
from typing import NamedTuple

from thetalab.base.digits import MOST, USUAL, first_place, in_units, last_place, shifted
from thetalab.model.frame import Frame
from thetalab.regression.bowl import errors, hypothesis
from thetalab.regression.measures import Measure

_GUARD = 4  # places that y keeps beyond h(x), until the one is taken from the other
_FINEST = -290  # a finer unit would underflow

Cell = tuple[int, bool]  # its units, and whether nothing was rounded away
Given = tuple[float, float, float]  # a point's y, h(x) and error, unrounded


class Places(NamedTuple):
    """The place that each column is rounded at."""

    height: int
    error: int
    term: int


def error_place(frame: Frame, digits: int = USUAL) -> int:
    """The place that h(x) must reach, for the errors to keep their digits when y is taken away."""
    return last_place(_typical_error(frame), USUAL - 1) - (digits - USUAL)


def typical_height(frame: Frame) -> float:
    """The root mean square of h(x)."""
    data = frame.scene.points.moments
    return math.hypot(hypothesis(frame.line, data.mean_x), frame.line.theta1 * math.sqrt(data.variance_x))


def places(frame: Frame, digits: int) -> Places:
    needed, usual, error = error_place(frame, digits), typical_height(frame), _typical_error(frame)
    height = min(needed, max(last_place(usual), needed - 3)) if usual else needed
    height = max(height, first_place(max(usual, error)) - MOST + 1, _FINEST)
    difference = max(height, min(needed, last_place(error, digits)))
    if frame.measure is not Measure.SQUARED:
        return Places(height, difference, difference)
    large_square = error * error * min(len(frame.scene.points), 4)
    return Places(height, difference, max(last_place(large_square, digits), 2 * difference))


def given(frame: Frame, first: int, stop: int) -> list[Given]:
    line, pairs = frame.line, frame.scene.points.between(first, stop).T.tolist()
    return [(y, hypothesis(line, x), errors(line, x, y)) for x, y in pairs]


def by_hand(point: Given, measure: Measure, at: Places) -> tuple[Cell, Cell, Cell]:
    """h(x), the error and its term of the sum."""
    y, true_height, true_error = point
    height, finest = in_units(true_height, at.height), at.height - _GUARD
    difference = height * 10**_GUARD - in_units(y, finest) if true_error else 0
    error = shifted(difference, at.error - finest)
    exact = math.isclose(error * 10.0**at.error, true_error, rel_tol=1e-9)
    if measure is Measure.SQUARED:
        cut = at.term - 2 * at.error
        term = shifted(error * error, cut), exact and not error * error % 10**cut
    else:
        term = abs(error) if measure is Measure.ABSOLUTE else error, exact
    return (height, math.isclose(height * 10.0**at.height, true_height, rel_tol=1e-12)), (error, exact), term


def _typical_error(frame: Frame) -> float:
    return frame.typical_error or frame.problem.bowl.y_scale / 100
