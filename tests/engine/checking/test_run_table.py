"""Runs as students print them."""

import numpy as np
import pytest

from thetalab.checking import compare_run
from thetalab.checking.run_table import load_printed, read_run
from thetalab.refusal import InputError

X, Y = np.array([1.0, 2, 3]), np.array([2.0, 3, 5])


def run(alpha=0.1, steps=30, divisor=3):
    rows = [(0.0, 0.0)]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            b, w = rows[-1]
            error = b + w * X - Y
            rows.append((float(b - alpha * error.sum() / divisor), float(w - alpha * (error @ X) / divisor)))
    return rows


def compared(text, alpha=0.1):
    table = read_run(load_printed(text))
    return compare_run(X, Y, table.rows, alpha, table.stride)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{b} {w}"),
        ("", "{n}\t{b:.5f}\t{w:.5f}"),
        ("θ₀,θ₁", "{b},{w}"),
        ("iteration,w,b,cost", "{n},{w},{b},1.5"),
        (",theta_0,theta_1", "{n},{b},{w}"),
        ("epoch first second", "{n} {b:.6e} {w:.6e}"),
        ("", "[{b:.8f} {w:.8f}]"),
        ("", "({b}, {w})"),
        ("", "step {n}: theta0 = {b:.5f}, theta1 = {w:.5f}"),
        ("", "Iteration {n}: Cost 1.25e+00, w: {w:.4e}, b:{b:.4e}"),
    ],
)
@pytest.mark.parametrize(("divisor", "mistake"), [(3, None), (1, "no-m")])
def test_the_usual_layouts(header, row, divisor, mistake):
    rows = run(0.05, divisor=divisor)
    text = "\n".join([header, *(row.format(n=n, b=b, w=w) for n, (b, w) in enumerate(rows))])
    assert compared(text, 0.05).diagnosis.mistake == mistake


@pytest.mark.parametrize(("divisor", "mistake", "first"), [(3, None, None), (1, "no-m", 5)])
def test_a_step_column_gives_the_stride_and_an_odd_last_row_is_left(divisor, mistake, first):
    rows = run(0.05, divisor=divisor)
    found = compared("\n".join(f"{n},{rows[n][0]},{rows[n][1]}" for n in (0, 5, 10, 15, 19)), 0.05)
    assert (found.diagnosis.mistake, found.first_difference, found.steps[-1]) == (mistake, first, 15)


def test_a_run_that_overflows_to_nan_is_right_with_too_large_an_alpha():
    text = "\n".join(f"{n},{b},{w}" for n, (b, w) in enumerate(run(10, 400)))
    assert "nan" in text and "too large" in compared(text, 10).diagnosis.sentence


def test_columns_that_cannot_be_told_apart_are_refused():
    with pytest.raises(InputError, match="names them"):
        compared("0.5,0.1,0.7\n0.4,0.2,0.9\n0.3,0.3,1.1")
