"""Which points each step of stochastic or mini-batch descent looks at, and their gradient."""

from functools import lru_cache, partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from thetalab.base.arrays import Indices
from thetalab.maths.descent import Gradient
from thetalab.methods.record import Sample
from thetalab.regression.problem import Problem
from thetalab.runs.run import Run

# Points are fetched for this many steps at once, since each fetch may visit every block.
_PAGE = 1024


def batches(m: int, run: Run, first: int, count: int) -> Indices:
    """One row of point indices for each of `count` steps."""
    return _rows(m, size_of(m, run), run.seed, first, count)


def batch_gradients(problem: Problem, run: Run, first: int, count: int) -> list[Gradient]:
    size, found = size_of(len(problem.points), run), list[Gradient]()
    while len(found) < count:
        page, skipped = divmod(first + len(found), _PAGE)
        found += _page(problem, size, run.seed, page)[skipped : skipped + count - len(found)]
    return found


def size_of(m: int, run: Run) -> int:
    """How many of the m points one step looks at."""
    return 1 if run.method.record.sample is Sample.ONE else min(run.batch_size, m)


def _rows(m: int, size: int, seed: int, first: int, count: int) -> Indices:
    passes = -(-(first + count) // (m // size))
    return _dealt(m, size, seed, 1 << (passes - 1).bit_length())[first : first + count].astype(np.intp)


@lru_cache(maxsize=8)
def _dealt(m: int, size: int, seed: int, passes: int) -> NDArray[np.int32]:
    """Every pass over the data shuffles it afresh and deals it out in full batches."""
    order = np.tile(np.arange(m), (passes, 1))
    np.random.default_rng(seed).permuted(order, axis=1, out=order)
    return order[:, : m - m % size].reshape(-1, size).astype(np.int32)


@lru_cache(maxsize=8)
def _page(problem: Problem, size: int, seed: int, page: int) -> list[Gradient]:
    rows = _rows(len(problem.points), size, seed, page * _PAGE, _PAGE)
    x, y = problem.points.take(rows.T.ravel()).reshape(2, size, _PAGE)
    x = problem.scaling.feature(x)
    means = np.stack([x, y, x * x, x * y]).mean(axis=1).tolist()
    return list(map(partial, repeat(_gradient), *means))


def _gradient(x: float, y: float, xx: float, xy: float, theta0: float, theta1: float) -> tuple[float, float]:
    """1/b Σ (h(x) − y) and 1/b Σ (h(x) − y)·x, multiplied out into the batch's four means."""
    return theta0 + theta1 * x - y, theta0 * x + theta1 * xx - xy
