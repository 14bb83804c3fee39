"""How steps are spread over time and along an axis. The first few matter most, so they get the room."""

import math

import numpy as np

from thetalab.base.arrays import Real

SLOW_RATE = 2.5  # steps a second
SLOW_STEPS = 6
RUN_SECONDS = 10.0
# A longer run than this is drawn on a logarithmic step axis.
LONGEST_EVEN_RUN = 60


def advanced(position: float, seconds: float, end: int) -> float:
    """Where play has got to `seconds` later: slow at first, then ever faster, to end on time."""
    growth = math.log(max(end / SLOW_STEPS, 1.0)) / (RUN_SECONDS - SLOW_STEPS / SLOW_RATE)
    if position < SLOW_STEPS:
        return position + SLOW_RATE * seconds
    return max(position + SLOW_RATE * seconds, position * math.exp(growth * seconds))


def along_axis(step: Real, spread: bool) -> Real:
    if not spread:
        return step
    return np.log1p(step) if isinstance(step, np.ndarray) else math.log1p(step)


def step_at(place: float, spread: bool) -> float:
    return math.expm1(min(place, 50.0)) if spread else place
