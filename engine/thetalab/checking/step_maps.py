"""The right step and each of the catalogue's wrong ones, as linear maps, for any number of points."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.checking.linear_step import LinearStep
from thetalab.maths.cost import Theta
from thetalab.practice import mistakes
from thetalab.practice.mistakes import StepMistake, StepOutcome
from thetalab.regression.points import Points

_MOST_UNPOOLED = 1000
_LAST = 6  # a division by m inside the loop leaves nothing of the examples before these
# Every step is linear in θ and y together, so three trials give its map. Each is θ0, θ1 and a factor of y.
_TRIALS = np.eye(3)


class StepMaps:
    """The steps on one set of points, at one α."""

    def __init__(self, points: Points, alpha: float) -> None:
        self.points, self.alpha = points, alpha
        self._x, self._y, self._counts = _pooled(points)
        self.right = self._map(mistakes.right_step)

    def right_step(self, theta: Theta) -> StepOutcome:
        return mistakes.right_step(theta, self._x, self._y, self.alpha, self._counts)

    def wrong(self) -> Iterator[tuple[LinearStep, StepMistake]]:
        for each in mistakes.STEP:
            yield (self._map_in_order if each.id == mistakes.EACH_EXAMPLE else self._map)(each.work), each

    def _map(self, work: Callable[..., StepOutcome]) -> LinearStep:
        trials = (work(Theta(a, b), self._x, c * self._y, self.alpha, self._counts) for a, b, c in _TRIALS)
        columns = np.array([each.after for each in trials]).T
        return LinearStep(columns[:, :2], columns[:, 2])

    def _map_in_order(self, work: Callable[..., StepOutcome]) -> LinearStep:
        """For a step that visits each example in turn. Stretches of them are worked side by side."""
        xy, whole = self.points.xy, np.eye(3)
        length = math.isqrt(xy.shape[1] // 4) + 1
        even = xy.shape[1] // length * length
        theta0, theta1, factor = _TRIALS[:, :, None]
        for x, y in (xy[:, :even].reshape(2, -1, length), xy[:, even:, None]):
            after = work(Theta(theta0, theta1), x.T.copy(), (factor * each for each in y.T), self.alpha).after
            for stretch in np.array(after).transpose(2, 0, 1):
                whole[:2] = stretch @ whole
        return LinearStep(whole[:2, :2], whole[:2, 2])


def _pooled(points: Points) -> tuple[Floats, Floats, Floats]:
    """x, y and counts. All but the ends of a large set become two points with the same sums."""
    x, y = points.xy
    if len(x) <= _MOST_UNPOOLED:
        return x, y, np.ones(len(x))
    inner_x, inner_y = x[1:-_LAST], y[1:-_LAST]
    mean_x, mean_y, count = inner_x.mean(), inner_y.mean(), len(inner_x)
    across = inner_x - mean_x
    spread = math.sqrt(np.einsum("i,i", across, across) / count)
    rise = np.einsum("i,i", across, inner_y) / (count * spread) if spread else 0.0
    return (
        np.hstack([x[0], mean_x - spread, mean_x + spread, x[-_LAST:]]),
        np.hstack([y[0], mean_y - rise, mean_y + rise, y[-_LAST:]]),
        np.hstack([1, count / 2, count / 2, np.ones(_LAST)]),
    )
