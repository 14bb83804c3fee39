"""The catalogue, against values worked separately."""

import numpy as np
import pytest

from thetalab.maths.cost import Theta
from thetalab.practice import mistakes


def values(catalogue, name, *arguments):
    found = [each.work(*arguments) for each in catalogue if each.id == name]
    return [[round(total.value, 4) for total in sums] for sums in found]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("no-half", 1.1667),
        ("no-m", 1.75),
        ("sum-only", 3.5),
        ("times-m", 5.25),
        ("unsquared", -0.5),
        ("absolute", 0.5),
        ("squared-sum", 1.5),
        ("last-only", 0.375),
        ("swapped", 1.4583),
        ("broadcast", 2.75),
    ],
)
def test_the_costs_on_three_points(name, value):
    x = np.array([1.0, 2, 3])
    assert values(mistakes.COST, name, Theta(0, 0.5), x, x)[0] == [value]


def test_a_skipped_point_has_no_term():
    x = np.array([1.0, 2, 3])
    sums = [each.work(Theta(0, 0.5), x, x)[0] for each in mistakes.COST if each.id == "skips-one"]
    assert [each.terms.tolist() for each in sums] == [[0, 1, 2.25], [0.25, 1, 0]]


def test_the_broadcasts_are_what_numpy_does():
    x, y = np.array([1.0, 2, 5]), np.array([4.0, -1, 3])
    errors = (1 + 2 * x)[:, None] - y
    wanted = [
        [round(total(errors), 4), round(total(errors * factor), 4)]
        for total in (lambda each: each.sum() / 3, np.mean)
        for factor in (x[:, None], x)
    ]
    assert values(mistakes.GRADIENT, "broadcast", Theta(1, 2), x, y) == wanted
