"""A path of θ as a student kept it: its rows, and how finely they were rounded."""

from typing import Any

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.refusal import InputError

LARGEST = 1e150  # beyond it a square overflows, so programs differ in what they get
_SAMPLE = 200
_FULL = 12  # digits that count as not rounded
_SHAPE = "The path must have one row for each step, with θ₀ and θ₁ in it."


def rows_of(path: Any) -> Floats:
    """The path as two columns. It may come as pairs, column vectors, matrices or two long rows."""
    try:
        try:
            rows = np.array(path, dtype=np.float64)
        except TypeError, ValueError:  # a generator, or a flat start before column vectors
            rows = np.array([np.hstack([np.ravel(each) for each in row]) for row in path], dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(_SHAPE) from error
    if rows.shape == (2,):
        return rows.reshape(1, 2)
    if rows.ndim < 2 or not rows.size:
        raise InputError(_SHAPE)
    rows = rows.reshape(len(rows), -1)
    if rows.shape[1] != 2 and len(rows) != 2:
        raise InputError(_SHAPE)
    return rows if rows.shape[1] == 2 else rows.T


def finite_part(rows: Floats) -> Floats:
    """The rows before the first that has overflowed or is not a number."""
    usable = (np.abs(rows) <= LARGEST).all(axis=1)
    return rows if usable.all() else rows[: usable.argmin()]


def rounding(rows: Floats) -> Floats:
    """How far each value may be from the one that was computed, judged by the digits that the rows keep."""
    sample = rows[min(1, len(rows) - 1) :: len(rows) // _SAMPLE + 1]  # a start is often not rounded
    if _is_single(rows):
        sample = sample.astype(np.float32).astype(str).astype(np.float64)  # 0.3333, not 0.33329999
    halves = np.zeros_like(rows)
    for index in (0, 1):
        # A few short numbers may be short by luck, so then the other column is asked too.
        values = set(sample[:, index].tolist()) - {0.0}
        digits, place = _kept(values if len(values) > 2 else set(sample.ravel().tolist()) - {0.0})
        if digits < _FULL or place > -_FULL:
            first = np.floor(np.log10(np.maximum(np.abs(rows[:, index]), 1e-300)))
            halves[:, index] = 0.5 * 10.0 ** np.maximum(first - max(digits, 2) + 1, min(place, 0))
    return halves


def noise_share(rows: Floats) -> float:
    """The share of a value that the student's own floating-point arithmetic may have lost."""
    return 2e-6 if _is_single(rows) else 1e-10


def _is_single(rows: Floats) -> bool:
    with np.errstate(over="ignore"):
        return bool((rows.astype(np.float32) == rows).all())


def _kept(values: set[float]) -> tuple[int, int]:
    """The most significant digits in any value, and the finest place, as a power of ten."""
    digits, place = 0, 0
    for value in values:
        mantissa, _, power = f"{abs(value):.14e}".partition("e")
        count = len(mantissa.rstrip("0")) - 1
        digits, place = max(digits, count), min(place, int(power) - count + 1)
    return digits, place
