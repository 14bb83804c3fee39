"""The geometry behind the panels: rings, views, the bowl's mesh, and thinning."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textbook
from textbook import NINE, H
from thetalab.geometry import contours, pace, thinning
from thetalab.geometry.density import Density
from thetalab.geometry.surface_mesh import mesh_of
from thetalab.geometry.view import View
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.hills import HILLS
from thetalab.regression.points import Points

TIMESTAMPS = [1.7e9, 1.7e9 + 50, 1.7e9 + 90], [1, 3, 2]


def framed(data):
    return view_fitting.framed(edits.load(Scene(), Points.of(*data)))


@given(st.sampled_from([NINE, H]), st.integers(-9, 8), st.integers(-9, 9))
def test_rings_are_level_and_close_round_the_minimum_in_the_view(data, x_power, y_power):
    x, y = np.multiply(data, [[10.0**x_power], [10.0**y_power]])
    scene = framed((x, y))
    bowl, view = Frame(scene).bowl, scene.views.contour
    for level in contours.levels(bowl, view)[: contours.CLOSED_RINGS]:
        ring, ends = np.split(contours.rings(bowl, view, np.array([level])), 2)
        assert np.roll(ring, -1, axis=1) == pytest.approx(ends, rel=1e-9, abs=0)
        costs = textbook.cost(x, y, *ring)
        assert costs == pytest.approx(costs[0], rel=1e-9, abs=0)
        assert all(view.holds(*theta) for theta in ring.T)
        assert (ring.min(axis=1) < bowl.minimum).all() and (ring.max(axis=1) > bowl.minimum).all()
    assert view.holds(0, 0)


def test_the_houses_ellipses_are_six_thousand_times_longer_than_wide():
    gentle, steep = Frame(framed(H)).bowl.curvatures
    assert (steep / gentle) ** 0.5 == pytest.approx(6000, rel=0.02)


def test_the_ring_through_theta_passes_through_it_when_zoomed_far_in():
    bowl, theta = Frame(framed(NINE)).bowl, Theta(3.0, 1.0)
    view = View(3 - 1e-5, 3 + 1e-5, 1 - 1e-5, 1 + 1e-5)
    ring = contours.ring_through(bowl, view, theta)[:2]
    assert np.hypot(*(ring - np.array(theta)[:, None])).min() < 1e-6


def test_hill_contours_are_level():
    view = View(-3, 3, -3, 3)
    starts, ends = np.split(contours.rings(HILLS, view, np.array([1.8])), 2)
    assert (starts[:, 1:] != ends[:, :-1]).any()  # there are several, and they are not joined up
    assert HILLS.cost(*np.hstack([starts, ends])) == pytest.approx(1.8, abs=0.02)


def test_the_compass_starts_with_the_steepest_way_down():
    x, y = NINE
    directions, slopes = contours.compass(textbook.gradient(x, y, 1, 2))
    changes = textbook.cost(x, y, *(np.array([[1], [2]]) + 1e-6 * directions)) - textbook.cost(x, y, 1, 2)
    assert changes / 1e-6 == pytest.approx(slopes, abs=1e-4)
    assert changes.argmin() == 0


@pytest.mark.parametrize("data", [NINE, H, TIMESTAMPS, ([5, 5, 5], [1, 2, 3])])
def test_the_bowl_is_the_true_cost_and_fills_its_box(data):
    scene = framed(data)
    surface_mesh = mesh_of(Frame(scene).bowl, scene.views.contour)
    (across, along, height), view, (low, high) = (
        np.hstack(surface_mesh.sides(np.array([-0.3, -0.7, 0.6]))),
        surface_mesh.view,
        surface_mesh.cost_range,
    )
    thetas = view.centre[0] + across * view.width, view.centre[1] + along * view.height
    assert low + height * (high - low) == pytest.approx(
        textbook.cost(*data, *thetas), rel=1e-5, abs=1e-6 * high
    )
    assert np.abs([across, along]).max() <= 0.5001
    assert height.max() == pytest.approx(1, abs=0.01)
    assert min(np.ptp(across), np.ptp(along)) > 0.5


@pytest.mark.parametrize("mean_x", [10, 20, 60])
def test_the_rim_of_an_open_valley_stays_level_all_the_way_to_the_walls(mean_x):
    scene = framed(([mean_x - 3, mean_x, mean_x + 3], [1, 3, 2]))
    surface_mesh = mesh_of(Frame(scene).bowl, scene.views.contour)
    rim = surface_mesh.skyline
    on_walls = np.abs(rim[:2]).max(axis=0) > 0.4999
    (arrivals,) = (on_walls[:-1] != on_walls[1:]).nonzero()
    assert len(arrivals) == 4
    assert [*rim[2, arrivals], *rim[2, arrivals + 1]] == pytest.approx([1] * 8, abs=0.01)


def test_clipping_keeps_the_direction_of_a_segment_to_very_far_away():
    inside = thinning.clipped(np.array([[1e90, 20.0], [5e89, 20.0], [2.0, 30.0], [1.0, 30.0]]), 0, 10)
    assert inside.T.tolist() == [pytest.approx([2, 1, 10, 5])]


def test_thinning_hides_no_outlier():
    rng = np.random.default_rng(3)
    costs = rng.uniform(1, 2, 50_000)
    costs[31_337] = 9
    assert thinning.envelope(costs, np.arange(0, 50_001, 250)).band.max() == 9
    points = Points.of(*rng.normal(0, 1, (2, 50_000))).added(40, -25)
    density = Density.of(points, View(-10, 50, -30, 10), 240, 160)
    x, lowest, _ = density.columns()
    assert density.counts.sum() == len(points)
    assert (x[-1], lowest[-1]) == pytest.approx((40, -25), abs=0.25)


def test_a_density_follows_edits_as_if_counted_afresh():
    points = Points.of(*np.random.default_rng(2).uniform(0, 10, (2, 30_000)))
    density = Density.of(points, View(2, 6, 1, 9), 50, 40)
    window, (rows, columns) = density.window, density.counts.shape
    for edited in (
        points.moved(7, 3, 3).added(4, 4).added(90, 4).added(-1e14, 4),
        points.removed(20_000),
        points.doubled(),
    ):
        x, y = edited.xy
        spans = (window.bottom, window.top), (window.left, window.right)
        assert (density.edited_to(edited).counts == np.histogram2d(y, x, (rows, columns), spans)[0]).all()


@pytest.mark.parametrize("side", [30, 4, 0.5, 0.02])
@pytest.mark.parametrize("spread", [10, 0])
def test_a_density_counts_every_point_in_its_window_at_any_zoom(side, spread):
    rng = np.random.default_rng(5)
    x, y = np.hstack([rng.uniform(0, 10, (2, 20_000)), rng.uniform(4.9, 5.1, (2, 20_000))])
    x = 5 + (x - 5) * spread / 10
    density = Density.of(Points.of(x, y), View(5 - 0.43 * side, 5 + 0.57 * side, 5 - side, 5 + side), 50, 40)
    window = density.window
    spans = (window.bottom, window.top), (window.left, window.right)
    expected = np.histogram2d(y, x + 1e-12, density.counts.shape, spans)[0]
    assert density.counts.sum() == pytest.approx(expected.sum(), abs=2)
    # Single precision can put a point that is on a border into the next cell.
    assert np.abs(density.counts - expected).sum() <= 0.002 * expected.sum()
    assert expected.sum() > 500


def test_one_step_is_kept_in_each_cell_that_a_path_visits():
    places = np.random.default_rng(3).uniform(-80, 300, (2, 5000))
    kept = places[:, thinning.first_in_each_cell(places, -80, 300, 20)]
    assert sorted(map(tuple, (kept // 20).T)) == sorted(set(map(tuple, (places // 20).T)))


@pytest.mark.parametrize("end", [60, 1500, 100_000])
def test_play_begins_slowly_and_ends_in_about_ten_seconds(end):
    positions = [0.0]
    while positions[-1] < end:
        positions.append(pace.advanced(positions[-1], 0.01, end))
    assert positions[200] < 6
    assert 9 < len(positions) / 100 < 11
