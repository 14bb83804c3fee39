"""Which points each step of stochastic or mini-batch descent looks at, and their gradient."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import repeat

import numpy as np

from thetalab.arrays import Indices
from thetalab.descent import Gradient
from thetalab.problem import Problem
from thetalab.run import Method, Run


def batches(m: int, run: Run, first: int, count: int) -> Indices:
    """One row of point indices for each of `count` steps.

    Every pass over the data shuffles it afresh and deals it out in full batches.
    """
    size = 1 if run.method is Method.STOCHASTIC else min(run.batch_size, m)
    passes = -(-(first + count) // (m // size))
    return _dealt(m, size, run.seed, 1 << (passes - 1).bit_length())[first : first + count]


@lru_cache(maxsize=24)
def _dealt(m: int, size: int, seed: int, passes: int) -> Indices:
    order = np.tile(np.arange(m), (passes, 1))
    np.random.default_rng(seed).permuted(order, axis=1, out=order)
    return order[:, : m - m % size].reshape(-1, size)


def batch_gradients(problem: Problem, run: Run, first: int, count: int) -> Iterator[Gradient]:
    x, y = problem.points.xy[:, batches(len(problem.points), run, first, count)]
    x = problem.scaling.feature(x)
    means = np.stack([x, y, x * x, x * y]).mean(axis=2).tolist()
    return map(partial, repeat(_gradient), *means)


def _gradient(x: float, y: float, xx: float, xy: float, theta0: float, theta1: float) -> tuple[float, float]:
    """1/b Σ (h(x) − y) and 1/b Σ (h(x) − y)·x, multiplied out into the batch's four means."""
    return theta0 + theta1 * x - y, theta0 * x + theta1 * xx - xy
