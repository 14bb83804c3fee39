"""J, its gradient and the best fit, against exact fractions, numpy and published answers."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textbook
import thetalab
from textbook import NINE, THREE, H
from thetalab.maths import cost as formulas
from thetalab.regression import measures
from thetalab.regression.absolute_line import least_absolute_line
from thetalab.regression.bowl import Bowl, Theta, errors, hypothesis
from thetalab.regression.points import BLOCK_SIZE, Points
from thetalab.regression.problem import Problem

units = st.integers(-1000, 1000).map(lambda n: n / 97)
pairs = st.lists(st.tuples(units, units), min_size=1, max_size=12)
powers = st.integers(-9, 11).map(lambda power: 10.0**power)


def exact(function, x, y, *theta):
    return function([Fraction(v) for v in x], [Fraction(v) for v in y], *map(Fraction, theta))


@given(pairs, powers, powers, units, units)
def test_cost_and_gradient_match_exact_fractions_at_every_magnitude(data, x_size, y_size, a, b):
    x, y = np.transpose(data) * [[x_size], [y_size]]
    theta = a * y_size, b * y_size / x_size
    assert thetalab.compute_cost(x, y, *theta) == pytest.approx(
        exact(textbook.cost, x, y, *theta), rel=1e-12, abs=1e-28 * y_size**2
    )
    slopes = np.array(thetalab.compute_gradient(x, y, *theta)) / [y_size, y_size * x_size]
    wanted = np.array(exact(textbook.gradient, x, y, *theta), float) / [y_size, y_size * x_size]
    assert slopes == pytest.approx(wanted, rel=1e-12, abs=1e-11)


@given(st.integers(0, 1000), st.sampled_from([0.0, 1e-9, 1e-3]))
def test_cost_keeps_its_digits_when_x_is_a_timestamp(seed, tilt):
    rng = np.random.default_rng(seed)
    x = 1.7e9 + rng.uniform(0, 100, 15)
    y = 0.5 * (x - 1.7e9) + rng.normal(0, 1e-3, 15)
    best = thetalab.best_fit(x, y)
    theta = best.theta0 - tilt * 1.7e9, best.theta1 + tilt
    assert thetalab.compute_cost(x, y, *theta) == pytest.approx(
        exact(textbook.cost, x, y, *theta), rel=1e-9, abs=0
    )


def test_the_plain_formulas_give_the_lectures_numbers():
    x, y = np.array(NINE, float)
    assert formulas.cost(Theta(0, 0.5), *np.array(THREE, float)) == pytest.approx(3.5 / 6)
    assert formulas.gradient(Theta(0, 0), x, y) == pytest.approx((-21.5 / 9, -82 / 9))
    assert formulas.best_fit(x, y) == pytest.approx((13 / 94, 34 / 47))


@given(pairs, units, units)
def test_the_fast_forms_agree_with_the_plain_formulas(data, theta0, theta1):
    x, y = np.transpose(data)
    bowl, theta = Bowl(Points.of(x, y).moments), Theta(theta0, theta1)
    assert hypothesis(theta, x) == pytest.approx(formulas.hypothesis(theta, x), abs=1e-12)
    assert errors(theta, x, y) == pytest.approx(formulas.errors(theta, x, y), abs=1e-12)
    assert bowl.cost(*theta) == pytest.approx(formulas.cost(theta, x, y), rel=1e-11, abs=1e-20)
    assert bowl.gradient(*theta) == pytest.approx(formulas.gradient(theta, x, y), rel=1e-11, abs=1e-11)
    if np.ptp(x):
        assert bowl.minimum == pytest.approx(formulas.best_fit(x, y), rel=1e-9, abs=1e-9)


def test_best_fit_matches_numpy_across_many_blocks_and_after_edits():
    rng = np.random.default_rng(1)
    x = np.sort(rng.normal(50, 9, 3 * BLOCK_SIZE + 5))
    y = 3 - 2 * x + rng.normal(0, 4, len(x))
    points = Points.of(x, y).moved(BLOCK_SIZE, -900, 40).removed(3).added(7, 8)
    x[BLOCK_SIZE], y[BLOCK_SIZE] = -900, 40
    x, y = np.append(np.delete(x, 3), 7), np.append(np.delete(y, 3), 8)
    solution, residual, *_ = np.linalg.lstsq(np.column_stack([np.ones_like(x), x]), y, rcond=None)
    bowl = Bowl(points.moments)
    assert bowl.minimum == pytest.approx(solution, rel=1e-11)
    assert bowl.least_cost == pytest.approx(residual[0] / (2 * len(x)), rel=1e-11)
    assert points == Points.of(x, y)
    assert (
        points.between(BLOCK_SIZE - 3, BLOCK_SIZE + 2)[0].tolist()
        == x[BLOCK_SIZE - 3 : BLOCK_SIZE + 2].tolist()
    )
    for chosen in ([], [len(x) - 1, 0, 0], rng.permutation(len(x))):
        assert np.array_equal(points.take(np.array(chosen, np.intp)), [x[chosen], y[chosen]])


def test_an_edit_shares_the_blocks_that_it_leaves_alone():
    points = Points.of(np.arange(4 * BLOCK_SIZE), np.zeros(4 * BLOCK_SIZE))
    assert len(set(points.blocks) & set(points.moved(5, 1, 1).blocks)) == 3


def test_the_lectures_costs():
    assert thetalab.best_fit(*NINE) == pytest.approx((0.138298, 0.723404, 0.386525), abs=1e-6)
    assert thetalab.best_fit(*H) == pytest.approx((31, 0.168, 2.5), rel=1e-12)
    assert [thetalab.compute_cost(*THREE, 0, slope) for slope in (1, 0.5, 0, -0.5)] == pytest.approx(
        [0, 3.5 / 6, 14 / 6, 5.25]
    )
    assert thetalab.compute_gradient(*NINE, 0, 0) == pytest.approx((-2.3889, -9.1111), abs=1e-4)
    big = [100, 200, 300], np.array([2_000_000_000, 4_500_000_000, 6_000_000_000])
    assert thetalab.compute_cost(*big, 0, 0) == pytest.approx(1.00416667e19)


def test_equal_x_have_no_single_best_line_even_when_they_are_not_exact_in_binary():
    with pytest.raises(thetalab.InputError, match="All x are equal"):
        thetalab.best_fit([0.1] * 3, [1, 2, 3])
    assert thetalab.best_fit([0.1] * 3, [1, 2, 3], through_origin=True).theta1 == pytest.approx(20)


def test_a_perfect_fit_costs_exactly_nothing():
    assert thetalab.best_fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9]) == (0, pytest.approx(3), 0)


@given(pairs)
def test_the_least_absolute_line_is_as_good_as_any_through_two_points(data):
    points = Points.of(*np.transpose(data))
    line = least_absolute_line(points, False)
    through_two = [
        Theta(y0 - x0 * (y1 - y0) / (x1 - x0), (y1 - y0) / (x1 - x0))
        for x0, y0 in data
        for x1, y1 in data
        if x0 < x1
    ]
    assert (line is None) == (not through_two)
    if line:
        best = min(measures.mean_absolute_error(points, each) for each in through_two)
        assert measures.mean_absolute_error(points, line) == pytest.approx(best, abs=1e-9)


@given(pairs)
def test_the_absolute_error_curve_is_the_plain_sum(data):
    offsets, rates = np.transpose(data)
    t, values = measures.absolute_along(offsets, rates, -3, 4)
    assert values == pytest.approx(np.abs(offsets + rates * t[:, None]).sum(axis=1), abs=1e-9)


def test_published_costs(published):
    table = thetalab.read_table(published / "ex1data1.txt")
    assert thetalab.compute_cost(table.x, table.y, 0, 0) == pytest.approx(32.07, abs=0.005)
    assert thetalab.compute_cost(table.x, table.y, -1, 2) == pytest.approx(54.24, abs=0.005)
    assert thetalab.compute_gradient(table.x, table.y, 0, 0) == pytest.approx(
        (-5.83913505154639, -65.32884974555672), rel=1e-13
    )


def test_published_best_fits(published):
    def best(name, x=None, y=None, **options):
        table = thetalab.read_table(published / name, x, y)
        return thetalab.best_fit(table.x, table.y, **options)

    assert best("Norris.dat")[:2] == pytest.approx((-0.262323073774029, 1.00211681802045), rel=1e-11)
    assert best("NoInt1.dat", through_origin=True).theta1 == pytest.approx(2.07438016528926, rel=1e-11)
    assert best("ex1data2.txt", 1, 3)[:2] == pytest.approx((71270, 134.5), rel=3e-4)
    advertising = best("Advertising.csv", "TV", "Sales")
    assert advertising[:2] == pytest.approx((7.0326, 0.04753664), rel=1e-5)
    assert 2 * 200 * advertising.cost == pytest.approx(2102.53058313, rel=1e-11)


def test_equal_points_are_one_key_however_they_were_made():
    x, y = np.random.default_rng(4).normal(0, 1, (2, 3 * BLOCK_SIZE))
    edited, loaded = Points.of(x, y).removed(0).added(-0.0, 1), Points.of([*x[1:], 0.0], [*y[1:], 1])
    assert {edited: "found"}[loaded] == "found"
    assert edited != loaded.moved(5, y[6], x[6])


def test_points_in_another_order_are_not_equal():
    assert Points.of([1, 2], [3, 4]) != Points.of([2, 1], [4, 3])


def test_equal_sets_are_compared_point_by_point_only_once(monkeypatch):
    first, second = (Points.of(*THREE) for _ in range(2))
    assert first == second
    monkeypatch.setattr(np, "array_equal", None)
    assert first == second


def test_the_nearest_of_many_points_is_found_in_any_block():
    x, y = np.random.default_rng(4).normal(0, 1, (2, 3 * BLOCK_SIZE))
    points = Points.of(x, y)
    for at in np.linspace((-2, 1), (2, -1), 9):
        assert points.nearest(*at, 0.5, 0.25) == np.hypot(x - at[0], 2 * (y - at[1])).argmin()
    assert points.nearest(0, 9, 0.5, 0.25) is None


@given(pairs, units, units)
def test_cost_on_scaled_timestamps_matches_exact_fractions(data, theta0, theta1):
    x, y = np.add(data, (1.7e9, 0)).T
    problem = Problem(Points.of(x, y), scaled=True)
    shift, spread = map(Fraction, problem.scaling)
    scaled = [(Fraction(each) - shift) / spread for each in x]
    wanted = exact(textbook.cost, scaled, y, theta0, theta1)
    assert problem.surface.cost(theta0, theta1) == pytest.approx(wanted, rel=1e-11, abs=1e-24)
