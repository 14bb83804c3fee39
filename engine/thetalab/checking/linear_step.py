"""A step of descent, right or wrong, as a linear map, so that a long path is checked in one product."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thetalab.base.arrays import Floats
from thetalab.maths.cost import Theta
from thetalab.practice.mistakes import Step
from thetalab.regression.points import Points

_FIRST_ROWS = 16


class Path(NamedTuple):
    """Rows of θ from the start, with how far each may be off."""

    rows: Floats
    rounding: Floats
    noise: float


class LinearStep(NamedTuple):
    """θ := matrix·θ + shift."""

    matrix: Floats
    shift: Floats

    @staticmethod
    def of(work: Callable[[Theta, Floats, Floats, float], Step], points: Points, alpha: float) -> LinearStep:
        """Every step in the catalogue is linear in θ and y together, so three trials give its map."""
        x, y = points.xy
        zeros = np.zeros_like(y)
        columns = [work(unit, x, zeros, alpha).after for unit in (Theta(1.0, 0.0), Theta(0.0, 1.0))]
        return LinearStep(np.array(columns).T, np.array(work(Theta(0.0, 0.0), x, y, alpha).after))

    def after(self, rows: Floats) -> Floats:
        moved: Floats = rows @ self.matrix.T + self.shift
        return moved

    def repeated(self, times: int) -> LinearStep:
        whole = np.linalg.matrix_power(np.vstack([np.column_stack(self), [0, 0, 1]]), times)
        return LinearStep(whole[:2, :2], whole[:2, 2])

    def run(self, start: Floats, count: int) -> Floats:
        """`count` rows from the start."""
        rows = start.reshape(1, 2)
        while len(rows) < count:
            rows = np.vstack([rows, self.repeated(len(rows)).after(rows)])
        return rows[:count]

    def explains(self, path: Path) -> bool:
        return self.first_difference(path) is None

    def first_difference(self, path: Path) -> int | None:
        """The first step that this map cannot have made, whether θ was rounded as it went or afterwards."""
        rows, rounding, noise = path
        if len(rows) > _FIRST_ROWS:  # most maps fail at once, so a long path is seldom read whole
            early = self.first_difference(Path(rows[:_FIRST_ROWS], rounding[:_FIRST_ROWS], noise))
            if early:
                return early
        size = np.abs(self.matrix).T
        room = rounding[1:] + noise * (np.abs(rows[:-1]) @ (size + np.eye(2)) + np.abs(self.shift))
        miss = np.abs(rows[1:] - self.after(rows[:-1]))
        as_it_went = _first_false(miss <= room)
        if as_it_went is None:
            return None
        # Coarse rounding hides a small fault in each step, but not its sum over the run.
        doubt = rounding[0] * rows[0].any()
        unshifted = LinearStep(self.matrix, np.zeros(2))
        spread = sum(np.abs(unshifted.run(each, len(rows))) for each in np.diag(doubt))
        run = self.run(rows[0], len(rows))
        drift = np.maximum.accumulate(np.abs(run)) * max(noise, 1e-6)
        near = np.abs(rows - run) <= rounding + spread + drift
        at_the_end = _first_false(near[1:] & (miss <= room + rounding[:-1] @ size))
        return None if at_the_end is None else max(as_it_went, at_the_end)


def _first_false(steps: NDArray[np.bool_]) -> int | None:
    good = steps[:, 0] & steps[:, 1]
    return None if good.all() else int(good.argmin()) + 1
