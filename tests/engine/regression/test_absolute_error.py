"""The absolute error of many points, against the plain sum over all of them."""

import numpy as np
import pytest

from thetalab.regression import measures
from thetalab.regression.absolute_line import least_absolute_line
from thetalab.regression.bowl import Theta
from thetalab.regression.cost_curve import Slice
from thetalab.regression.measures import Measure
from thetalab.regression.points import BLOCK_SIZE, Points
from thetalab.regression.problem import Problem

M = 7 * BLOCK_SIZE + 1234
SHAPES = {
    "noisy": lambda rng, x: (x, 2 + 0.7 * x + rng.normal(0, 1, M)),
    "close fit": lambda rng, x: (x, 2 + 0.7 * x + rng.normal(0, 1e-4, M)),
    "heavy tails": lambda rng, x: (rng.standard_t(2, M), x + rng.standard_cauchy(M)),
    "few values": lambda rng, x: (x.round(), (x + rng.normal(0, 1, M)).round()),
    "in order": lambda rng, x: (np.sort(x), np.sort(x) ** 2),
    "timestamps": lambda rng, x: (1.7e9 + 1e4 * x, x + rng.normal(0, 1, M)),
}


@pytest.fixture(params=SHAPES)
def points(request):
    rng = np.random.default_rng(5)
    return Points.of(*SHAPES[request.param](rng, rng.uniform(-3, 9, M)))


def plain(points, theta0, theta1):
    x, y = points.xy
    return np.abs(theta0 + theta1 * x - y).mean()


def line_through(points, first, second):
    (x0, y0), (x1, y1) = points[first], points[second]
    slope = (y1 - y0) / (x1 - x0 or 1)
    return Theta(y0 - slope * x0, slope)


def test_the_mean_is_the_plain_mean_through_every_kind_of_edit(points):
    edited = points
    for edit in (
        lambda each: each,
        lambda each: each.moved(5, each[5][0], 500),
        lambda each: each.moved(6, each[6][0], -70),
        lambda each: each.moved(3 * BLOCK_SIZE, *each[0]),
        lambda each: each.added(*each[9]),
        lambda each: each.removed(2 * BLOCK_SIZE),
        Points.doubled,
        lambda _: points,
    ):
        edited = edit(edited)
        for first in range(0, 30_000, 7_000):
            line = line_through(edited, first, first + 20_001)
            assert measures.mean_absolute_error(edited, line) == pytest.approx(plain(edited, *line), rel=1e-9)


@pytest.mark.parametrize("varied", [0, 1])
@pytest.mark.parametrize("reach", [3, 0.3, 0.03, 0.001])
def test_the_curve_is_the_plain_mean_at_any_zoom(points, varied, reach):
    best = least_absolute_line(points, False)
    cut = Slice(Problem(points), Measure.ABSOLUTE, varied, best[1 - varied])
    least = plain(points, *best)
    half = reach * least / (np.abs(points.xy[0]).mean() if varied else 1)
    t, drawn = cut.curve(best[varied] - half, best[varied] + half)
    assert drawn[::11] == pytest.approx([plain(points, *cut.theta(each)) for each in t[::11]], rel=1e-6)
    assert cut.at(cut.lowest) == pytest.approx(least, rel=1e-9)


@pytest.mark.parametrize("through_origin", [False, True])
def test_no_line_nearby_has_less_absolute_error(points, through_origin):
    best = least_absolute_line(points, through_origin)
    least, data = plain(points, *best), points.moments
    for size in (1e-2, 1e-4, 1e-6):
        for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False):
            tilt = size * np.sin(angle) / np.sqrt(data.mean_square_x if through_origin else data.variance_x)
            lift = 0 if through_origin else size * np.cos(angle) - tilt * data.mean_x
            assert plain(points, best.theta0 + lift, best.theta1 + tilt) >= least * (1 - 1e-11)


@pytest.mark.parametrize("m", [3_000, M])
def test_the_best_line_stays_the_best_as_points_move(points, m):
    edited = Points.of(*points.xy[:, :m])
    for edit in (
        lambda each: each,
        lambda each: each.moved(5, each[5][0], each[5][1] + 3),
        lambda each: each.moved(5, each[900][0], -1e4),
        lambda each: Points.of(each.xy[0], each.xy[1] + 0.5),
    ):
        edited = edit(edited)
        x, y = edited.xy[0] - edited[0][0], edited.xy[1]

        def least_at(slope, x=x, y=y):
            return np.abs(y - slope * x - np.median(y - slope * x)).mean()

        low, high = np.array([-10, 10]) * y.std() / x.std()
        for _ in range(45):  # it is convex in the slope
            middle, nudge = (low + high) / 2, (high - low) / 100
            falling = least_at(middle + nudge) < least_at(middle - nudge)
            low, high = (middle - nudge, high) if falling else (low, middle + nudge)
        assert plain(edited, *least_absolute_line(edited, False)) == pytest.approx(least_at(low), rel=1e-9)


@pytest.mark.parametrize("m", [8, 2_000, 40_000])
def test_among_tied_lines_the_choice_does_not_depend_on_what_was_solved_before(m):
    rng = np.random.default_rng(0)
    x = np.repeat([0.0, 1.0], m // 2)
    # At each x, any height in the gap between the two halves is as good as another.
    y = np.tile([0.0, 10.0], m // 2) + rng.uniform(0, 1, m) + 30 * x * np.tile([0, 1], m // 2)
    found = []
    for theta0, theta1 in ((1, 9), (9, -8), (2, 30), (9, 0)):
        least_absolute_line.cache_clear()
        least_absolute_line(Points.of([0, 1], [theta0, theta0 + theta1]), False)
        found.append(least_absolute_line(Points.of(x, y), False))
    slope, intercept = np.polyfit(x, y, 1)  # the least-squares line is one of those that tie
    assert found == [pytest.approx((intercept, slope), rel=1e-9)] * 4
