"""A step of descent, right or wrong, as a linear map, so that a long path is checked in one product."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thetalab.base.arrays import Floats

_FIRST_ROWS = 16
_CARRYING_ROWS = 1000


class Path(NamedTuple):
    """Rows of θ from the start, with how far each may be off."""

    rows: Floats
    rounding: Floats
    noise: float


class LinearStep(NamedTuple):
    """θ := matrix·θ + shift."""

    matrix: Floats
    shift: Floats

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

    def explains_carrying(self, path: Path, carried: float, fresh: float) -> bool:
        """Whether each step after the first is `carried` times the last, plus `fresh` times this map's."""
        rows, rounding, noise = (path.rows[:_CARRYING_ROWS], path.rounding[:_CARRYING_ROWS], path.noise)
        moves, doubt = np.diff(rows, axis=0), rounding + noise * (np.abs(rows) + np.abs(self.shift))
        wanted = carried * moves[:-1] + fresh * (self.after(rows[1:-1]) - rows[1:-1])
        room = doubt[2:] + doubt[1:-1] @ (np.abs(self.matrix).T + 2 * np.eye(2)) + doubt[:-2]
        return bool((np.abs(moves[1:] - wanted) <= room).all())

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
        possible = miss <= room + rounding[:-1] @ size
        if _first_false(possible) == as_it_went:
            return as_it_went
        # Coarse rounding hides a small fault in each step, but not its sum over the run.
        doubt = rounding[0] * rows[0].any()
        unshifted = LinearStep(self.matrix, np.zeros(2))
        spread = sum(np.abs(unshifted.run(each, len(rows))) for each in np.diag(doubt))
        run = self.run(rows[0], len(rows))
        drift = np.maximum.accumulate(np.abs(run)) * max(noise, 1e-6)
        near = np.abs(rows - run) <= rounding + spread + drift
        at_the_end = _first_false(near[1:] & possible)
        return None if at_the_end is None else max(as_it_went, at_the_end)


def _first_false(steps: NDArray[np.bool_]) -> int | None:
    good = steps[:, 0] & steps[:, 1]
    return None if good.all() else int(good.argmin()) + 1
