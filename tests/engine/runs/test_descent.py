"""Every method against an independent one, and the lecture's runs to the digit."""

import tracemalloc
from decimal import Decimal
from functools import partial
from itertools import islice, repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textbook
from textbook import NINE, THREE, H, S
from thetalab import ConvergenceWarning, InputError, best_fit, descend, read_table
from thetalab.maths.descent import gradient_descent
from thetalab.methods import Method
from thetalab.regression.bowl import Theta
from thetalab.regression.hills import HILLS
from thetalab.regression.points import BLOCK_SIZE, Points
from thetalab.regression.problem import Problem
from thetalab.runs import stepping
from thetalab.runs.batches import batches
from thetalab.runs.run import Run, Update
from thetalab.runs.trace import Status, Trace

units = st.integers(-50, 50).map(lambda n: n / 7)
data_sets = st.lists(st.tuples(units, units), min_size=2, max_size=8).map(
    lambda pairs: np.transpose(pairs).tolist()
)


def theta(result):
    return result.theta0, result.theta1


@pytest.mark.parametrize(
    ("data", "alpha", "steps"), [(NINE, 0.05, 700), (H, 1e-7, 10_000), (S, 0.36, 2000), (S, 0.37, 300)]
)
def test_batch_descent_matches_the_plain_loop_in_28_digit_arithmetic(data, alpha, steps):
    x, y = ([Decimal(v) for v in column] for column in data)
    wanted = [float(t) for t in textbook.descend(x, y, Decimal(alpha), steps)]
    assert theta(descend(*data, alpha, steps)) == pytest.approx(wanted, rel=1e-12, abs=0)


@given(data_sets, st.sampled_from([0.001, 0.01, 0.025]))
def test_each_method_matches_an_independent_one(data, alpha):
    for options, reference in (
        ({}, textbook.descend),
        ({"update": "sequential"}, textbook.descend_in_turn),
        ({"method": "momentum"}, textbook.heavy_ball),
    ):
        assert theta(descend(*data, alpha, 140, **options)) == pytest.approx(
            reference(*data, alpha, 140), abs=1e-10
        )


@pytest.mark.parametrize("data", [NINE, S, H])
def test_adam_matches_an_independent_one(data):
    assert theta(descend(*data, 0.05, 150, method="adam")) == pytest.approx(
        textbook.adam(*data, 0.05, 150), rel=1e-9
    )


@pytest.mark.parametrize("method", [Method.STOCHASTIC, Method.MINIBATCH])
def test_sampling_methods_take_textbook_steps_on_their_batches(method):
    x, y = np.array(NINE)
    chosen, here = batches(9, Run(method=method, seed=5), 0, 300), (0, 0)
    for batch in chosen:
        here = textbook.descend(x[batch], y[batch], 0.02, 1, *here)
    assert theta(descend(x, y, 0.02, 300, method=method, seed=5)) == pytest.approx(here, rel=1e-10)
    assert theta(descend(x, y, 0.02, 300, method=method, seed=6)) != pytest.approx(here, rel=1e-4)
    one_pass = chosen[: 9 // chosen.shape[1]].ravel()
    assert len(set(one_pass)) == len(one_pass)


@pytest.mark.parametrize("method", [Method.STOCHASTIC, Method.MINIBATCH])
def test_long_sampled_runs_on_many_edited_points_take_textbook_steps(method):
    x, y = np.random.default_rng(1).normal(1, 2, (2, 3 * BLOCK_SIZE))
    points, run = Points.of(x, y).removed(BLOCK_SIZE), Run(alpha=0.001, method=method, batch_size=11)
    x, y, here = np.delete(x, BLOCK_SIZE), np.delete(y, BLOCK_SIZE), (0, 0)
    for batch in batches(len(x), run, 0, 2500):
        here = textbook.descend(x[batch], y[batch], 0.001, 1, *here)
    assert Trace(Problem(points), run).theta(2500) == pytest.approx(here, rel=1e-10)


def test_editing_many_points_under_stochastic_descent_keeps_few_shuffles():
    points = Points.of(*np.random.default_rng(1).normal(size=(2, 200_000)))
    tracemalloc.start()
    for index in range(30):
        points = points.removed(index)
        Trace(Problem(points), Run(method=Method.STOCHASTIC)).theta(1)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 4 * points.xy.nbytes


@pytest.mark.parametrize("run", [Run(), Run(update=Update.SEQUENTIAL), Run(method=Method.MOMENTUM)])
@pytest.mark.parametrize("locked", [False, True])
def test_leaping_equals_stepping(run, locked):
    problem, state = Problem(Points.of(*NINE), locked), (0.0, 3.0, *run.method.record.start)
    leaps, steps = (
        np.hstack(list(islice(way(problem, run, 0.002, state), count)))
        for way, count in ((stepping.by_matrix_powers, 2), (stepping.by_steps, 9))
    )
    assert leaps == pytest.approx(steps, abs=1e-11)


@given(data_sets, units, units, st.sampled_from([0.001, 0.01, 0.025]))
def test_leaping_equals_the_plain_loop_over_plain_sums(data, theta0, theta1, alpha):
    gradients = repeat(partial(textbook.gradient, *data), 128)
    leaps = next(stepping.by_matrix_powers(Problem(Points.of(*data)), Run(), alpha, (theta0, theta1)))
    assert (
        pytest.approx(np.array([*gradient_descent(gradients, theta0, theta1, alpha)]), abs=1e-10) == leaps.T
    )


def test_what_a_rule_remembers_has_names():
    first = textbook.gradient(*NINE, 0, 0)
    velocity, averages = (
        Trace(Problem(Points.of(*NINE)), Run(method=method)).memory(1)
        for method in (Method.MOMENTUM, Method.ADAM)
    )
    assert (velocity.v0, velocity.v1) == pytest.approx(first)
    assert (averages.mean1, averages.square0, averages.steps) == pytest.approx(
        (0.1 * first[1], 0.001 * first[0] ** 2, 1)
    )


@pytest.mark.parametrize(
    ("alpha", "slopes", "status"),
    [
        (0.1, [0.4667, 0.7156, 0.8483], "descending"),
        (3 / 14, [1, 1, 1], "converged"),
        (0.3, [1.4, 0.84, 1.064], "oscillating"),
        (3 / 7, [2, 0, 2], "oscillating"),
        (0.5, [2.3333, -0.7778, 3.3704], "diverged"),
    ],
)
def test_the_lectures_table_of_learning_rates(alpha, slopes, status):
    result = descend(*THREE, alpha, 3, through_origin=True)
    assert result.path[1:, 1] == pytest.approx(slopes, abs=5e-5)
    assert not result.path[:, 0].any()
    assert (result.status, result.alpha_limit) == (status, pytest.approx(3 / 7))


def test_at_the_limit_it_oscillates_for_ever():
    result = descend(*THREE, 3 / 7, through_origin=True)
    assert (result.status, result.steps, result.forecast) == ("oscillating", 100_000, None)


def test_the_lectures_limits():
    assert [descend(*data, steps=0).alpha_limit for data in (THREE, NINE, H)] == pytest.approx(
        [0.3606, 0.1560, 5.926e-7], rel=2e-4
    )


@pytest.mark.parametrize(
    "options", [{}, {"update": "sequential"}, {"method": "momentum"}, {"through_origin": True}]
)
@pytest.mark.parametrize("data", [([-1, 0, 4], [2, 1, 5]), THREE, S])
def test_every_stated_limit_is_the_true_edge(data, options):
    limit = descend(*data, steps=0, **options).alpha_limit
    assert descend(*data, 0.99 * limit, **options).status == "converged"
    above = descend(*data, 1.01 * limit, **options)
    assert above.status == "diverged"
    assert above.cost > 1000 * above.costs[0]


def test_no_sequential_limit_is_claimed_where_a_larger_alpha_converges_again():
    results = [descend(*NINE, alpha, update="sequential") for alpha in (0.15, 0.6, 1.05)]
    assert [result.status for result in results] == ["converged", "diverged", "converged"]
    assert results[0].alpha_limit is None


@given(data_sets, st.floats(0.01, 3))
def test_the_sequential_limit_agrees_with_the_eigenvalues_of_its_step(data, alpha):
    limit = descend(*data, steps=0, update="sequential").alpha_limit
    zeros = [0] * len(data[0])
    step = [textbook.descend_in_turn(data[0], zeros, alpha, 1, *unit) for unit in ((1, 0), (0, 1))]
    growth = np.abs(np.linalg.eigvals(step)).max()
    if limit and abs(growth - 1) > 1e-6:
        assert (growth > 1) == (alpha > limit)


@pytest.mark.parametrize("method", ["stochastic", "minibatch", "adam"])
def test_no_limit_or_forecast_is_claimed_where_there_is_none(method):
    result = descend(*NINE, steps=5, method=method)
    assert (result.alpha_limit, result.forecast) == (None, None)


def test_sequential_is_different_and_not_broken():
    assert theta(descend(*THREE, 0.1, 1)) == pytest.approx((0.2, 0.4667), abs=5e-5)
    assert theta(descend(*THREE, 0.1, 1, update="sequential")) == pytest.approx((0.2, 0.4267), abs=5e-5)
    assert descend(*THREE, 0.4).status == "diverged"
    in_turn = descend(*THREE, 0.4, update="sequential")
    assert (in_turn.status, theta(in_turn)) == ("converged", pytest.approx((0, 1), abs=1e-6))


@given(data_sets, st.integers(-9, 11))
def test_automatic_alpha_is_round_and_never_zigzags(data, power):
    result = descend(np.multiply(data[0], 10.0**power), data[1], steps=30)
    assert f"{result.alpha:e}"[:8] in ("1.000000", "2.000000", "5.000000")
    assert result.status in ("descending", "converged")
    assert (np.diff(result.costs) <= 1e-12 * result.costs[0] + 1e-28).all()


@given(data_sets, units, units)
def test_converged_means_at_the_best_fit_from_any_start(data, theta0, theta1):
    result = descend(*data, start=(theta0, theta1), scale=True)
    assert result.status == "converged"
    if result.best:
        assert theta(result) == pytest.approx(result.best[:2], rel=1e-3, abs=1e-3)
        assert result.cost == pytest.approx(result.best.cost, abs=1e-9)


def test_learners_mistakes_with_houses():
    blown_up = descend(*H, 0.01, 1000)
    assert (blown_up.status, np.isfinite(blown_up.cost)) == ("diverged", True)
    crawling = descend(*H, 1e-7, 10_000)
    assert theta(crawling) == pytest.approx((0.002966, 0.184073), abs=5e-7)
    assert (crawling.status, crawling.cost) == ("descending", pytest.approx(46.98, abs=0.005))
    scaled = descend(*H, 1, scale=True)
    assert (scaled.steps, theta(scaled), scaled.predict(1800)) == (
        1,
        pytest.approx((31, 0.168)),
        pytest.approx(333.4),
    )


def test_learners_mistakes_near_the_limit_and_with_equal_x():
    assert descend(*S, 0.36, 10).status == "oscillating"
    assert theta(descend(*S, 0.36)) == pytest.approx((0.333333, 1.5), abs=1e-6)
    assert descend(*S, 0.37).status == "diverged"
    for start, end in (((0, 0), (0.076923, 0.384615)), ((1, 1), (0.846154, 0.230769))):
        result = descend([5, 5, 5], [1, 2, 3], 0.01, 1000, start=start)
        assert (theta(result), result.best) == (pytest.approx(end, abs=5e-7), None)


def test_the_forecast_of_a_run_too_long_to_hold_comes_true():
    forecast = descend(*NINE, 2e-4, 0).forecast
    assert forecast > 300_000
    assert descend(*NINE, 2e-4, round(0.97 * forecast)).status == "descending"
    assert descend(*NINE, 2e-4, round(1.03 * forecast)).status == "converged"


@pytest.mark.parametrize("data", [NINE, THREE, ([5, 5, 5], [1, 2, 3])])
@pytest.mark.parametrize("locked", [False, True])
def test_the_estimated_length_of_a_run_is_its_true_length(data, locked):
    trace = Trace(Problem(Points.of(*data), locked), Run(alpha=0.002))
    assert trace.forecast(exact_within=0) == pytest.approx(trace.end()[0], rel=0.01)


def test_a_far_start_still_finds_a_tiny_minimum():
    x, y = S[0], np.multiply(S[1], 1e-9)
    assert theta(descend(x, y, start=(1e12, -1e12))) == pytest.approx(best_fit(x, y)[:2], rel=2e-6, abs=0)


def test_nearby_starts_on_the_hills_end_in_different_valleys():
    ends = []
    for start in (Theta(-0.2, 1.0), Theta(0.4, 1.0)):
        trace = Trace(Problem(Points(), hilly=True), Run(start))
        step, status = trace.end()
        assert status is Status.CONVERGED
        ends.append(trace.theta(step).theta0)
    assert ends[0] < -1 < 1 < ends[1]


@given(units, units)
def test_the_hills_gradient_matches_finite_differences(a, b):
    h = 1e-6
    differences = (HILLS.cost(a + h, b) - HILLS.cost(a - h, b), HILLS.cost(a, b + h) - HILLS.cost(a, b - h))
    assert HILLS.gradient(a, b) == pytest.approx(np.divide(differences, 2 * h), abs=1e-7)


def test_published_descents(published):
    table = read_table(published / "ex1data1.txt")
    result = descend(table.x, table.y, 0.01, 1500)
    assert theta(result) == pytest.approx((-3.63029143940436, 1.166362350335582), rel=1e-13)
    with pytest.warns(ConvergenceWarning):
        assert (result.status, 10_000 * result.predict(3.5)) == (
            "descending",
            pytest.approx(4519.767868, abs=1e-6),
        )


def test_the_published_two_house_descent():
    assert theta(descend([1, 2], [300, 500], 0.01, 10_000)) == pytest.approx((100.0116, 199.9929), abs=5e-5)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([1, 2], [1]), {}, "must pair up"),
        (([], []), {}, "empty"),
        (([1, float("nan")], [1, 2]), {}, r"x\[1\] is not a finite"),
        ((["1", "2"], [1, 2]), {}, "numbers"),
        (([[1, 2], [3, 4]], [1, 2]), {}, "shape"),
        (([1e16], [1]), {}, "1e15"),
        (S, {"alpha": 0}, "above 0"),
        (S, {"alpha": float("inf")}, "finite"),
        (S, {"steps": -1}, "steps"),
        (S, {"steps": 2.5}, "whole"),
        (S, {"start": (1,)}, "two numbers"),
        (S, {"start": (1, 0), "through_origin": True}, "origin"),
        (S, {"method": "newton"}, "one of"),
        (S, {"method": "adam", "update": "sequential"}, "sequential"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        descend(*arguments, **options)
