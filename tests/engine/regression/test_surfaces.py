"""What every cost surface must do."""

import numpy as np
import pytest

from thetalab.geometry import contours
from thetalab.geometry.surface_mesh import mesh_of
from thetalab.geometry.view import View
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.regression.problem import Problem
from thetalab.runs.run import Run
from thetalab.runs.trace import Status, Trace

POINTS = Points.of([-1.0, 0.0, 1.0, 2.0], [-0.5, 1.0, 0.5, 2.5])
PROBLEMS = {
    "bowl": Problem(POINTS),
    "scaled bowl": Problem(POINTS, scaled=True),
    "hills": Problem(Points(), hilly=True),
}
VIEW = View(-3, 3, -3, 3)
THETAS = np.random.default_rng(0).uniform(-3, 3, (2, 40))


@pytest.fixture(params=PROBLEMS.values(), ids=PROBLEMS)
def problem(request):
    return request.param


def test_the_gradient_is_the_slope_of_the_cost(problem):
    cost, nudge = problem.surface.cost, 1e-6
    slopes = [
        (cost(*(THETAS + by)) - cost(*(THETAS - by))) / (2 * nudge) for by in nudge * np.eye(2)[..., None]
    ]
    np.testing.assert_allclose(problem.surface.gradient(*THETAS), slopes, atol=1e-7)


def test_each_minimum_is_lower_than_all_round_it(problem):
    surface = problem.surface
    assert surface.minima
    for low in surface.minima:
        around = np.array(low)[:, None] + THETAS / 100
        assert (surface.cost(*around) > surface.cost(*low)).all()
        assert surface.has_converged(*low)
        assert not surface.has_converged(*around).any()
        assert surface.nearest_minimum(Theta(*around[:, 0])) == low
        assert surface.least_cost_near(Theta(*around[:, 0])) == pytest.approx(surface.cost(*low))


def test_a_descent_ends_at_a_minimum(problem):
    trace = Trace(problem, Run(Theta(0.1, 1.0)))
    end, reason = trace.end()
    assert reason is Status.CONVERGED
    assert any(trace.theta(end) == pytest.approx(low, abs=1e-5) for low in problem.surface.minima)


def test_a_ring_keeps_to_one_cost(problem):
    surface, theta = problem.surface, Theta(1.0, -1.0)
    ring = contours.ring_through(surface, VIEW, theta)
    assert ring.size
    np.testing.assert_allclose(surface.cost(*ring[:2]), surface.cost(*theta), rtol=0.02)


@pytest.mark.parametrize("coarse", [False, True])
def test_the_mesh_stays_in_its_box(problem, coarse):
    mesh = mesh_of(problem.surface, VIEW, coarse)
    corners = np.hstack(mesh.sides(np.array([0, -0.8, 0.6]))) if problem.quadratic else mesh.facets.corners
    assert np.abs(corners[:2]).max() <= 0.5 + 1e-9
    assert -1e-9 <= corners[2].min() < corners[2].max() <= 1 + 1e-9
