"""The chord and the groups of points agree with plain sums, and what is written of them checks by hand."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

from thetalab.explain.rise_over_run import chord_quotient, quotient
from thetalab.geometry.lanes import lanes
from thetalab.model import edits, nudging
from thetalab.model.frame import Frame
from thetalab.model.scene import DEFAULT_OPTIONS, Option, Scene
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.regression.groups import bands, distinct
from thetalab.regression.points import Points
from thetalab.runs.run import Run

THREE = Points.of([1, 2, 3], [1, 2, 3])


def typed(text):
    return Decimal(text.replace("−", "-").replace("\u202f", ""))


@pytest.mark.parametrize(
    "nudge, ratio", [(1, "−2.3333"), (0.5, "−3.5"), (0.1, "−4.4333"), (0.01, "−4.6433"), (2, "0")]
)
def test_the_chord_closes_in_on_the_derivative(nudge, ratio):
    chord = nudging.chord_of(Frame(Scene(THREE, through_origin=True, nudge=nudge)))
    assert chord_quotient(chord).ratio == ratio


@pytest.mark.parametrize("varied", [0, 1])
@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("nudge", [3.0, -0.25, 1e-13])
def test_the_rise_is_the_exact_difference_of_two_costs(varied, offset, nudge):
    x, y, theta = [offset + n for n in (1, 2, 4, 7)], [2, 1, 5, 6], [Fraction(1, 2), Fraction(-3, 4)]
    options = DEFAULT_OPTIONS | (set() if varied else {Option.CURVE_OF_THETA0})
    scene = Scene(Points.of(x, y), run=Run(Theta(0.5, -0.75)), nudge=nudge, options=options)

    def cost():
        return sum((theta[0] + theta[1] * Fraction(a) - b) ** 2 for a, b in zip(x, y, strict=True)) / 8

    before = cost()
    theta[varied] += Fraction(nudge)
    assert nudging.chord_of(Frame(scene)).rise == pytest.approx(float(cost() - before), rel=1e-11, abs=0)


@pytest.mark.parametrize("nudge", [1e-4, 1e-20])
def test_a_short_chord_on_the_hills_has_the_derivative(nudge):
    frame = Frame(nudging.type_nudge(edits.toggle_hills(Scene()), str(nudge)))
    assert nudging.chord_of(frame).rise / nudge == pytest.approx(frame.gradient[1], rel=1e-3)


def test_a_rise_over_a_run_checks_on_a_calculator():
    rng = np.random.default_rng(0)
    for ratio, run in (rng.normal(size=(300, 2)) * 10.0 ** rng.integers(-9, 9, (300, 2))).tolist():
        rise, across, shown = map(typed, quotient(ratio, run, 5))
        assert (rise / across).quantize(shown, ROUND_HALF_UP) == shown
        assert float(shown) == pytest.approx(ratio, rel=1e-4)


def test_a_nudge_steps_through_round_sizes_on_its_own_side_and_is_never_zero():
    scene, sizes = Scene(THREE, nudge=-0.7), []
    for larger in (False, False, False, True):
        scene = nudging.step_nudge(scene, larger)
        sizes.append(scene.nudge)
    assert sizes == [-0.5, -0.2, -0.1, -0.2]
    with pytest.raises(InputError, match="cannot be 0"):
        nudging.type_nudge(scene, "0")


@pytest.mark.parametrize("spread", [0, 10])
def test_the_bands_keep_the_count_and_the_sums_of_the_points(spread):
    rng = np.random.default_rng(1)
    x, y = 3 + spread * rng.random(20_000), rng.normal(5, 1, 20_000)
    found = bands(Points.of(x, y))
    assert found.counts.sum() == 20_000
    assert (found.counts @ found.x, found.counts @ found.y) == pytest.approx((x.sum(), y.sum()))


def test_repeated_points_are_counted():
    found = distinct(Points.of([2, 1, 2, 2], [5, 1, 5, 4]))
    assert np.array(found).tolist() == [[1, 2, 2], [1, 4, 5], [1, 1, 2]]


def test_only_bars_that_overlap_are_moved_aside_and_the_shortest_stays():
    assert lanes([0, 0, 50, 50, 51, 90], [5, -5, 30, 10, 20, 9], near=3) == [0, 0, -1, 0, 1, 0]
