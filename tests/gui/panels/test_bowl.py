"""The bowl panel: its fit, dragging θ on it, and its slices."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF

import textbook
from thetalab.model import cuts, edits
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.panels.surface import bowl_cuts


@pytest.fixture
def bowl(hand):
    hand.keys("3")
    return hand.find("bowl-panel")


def edit(hand, change, *values):
    hand.store.edit(lambda scene: change(scene, *values))
    hand.settle()


def drawn_at(bowl, theta):
    return bowl.mapTo(bowl.window(), bowl.projection.at(*bowl.mesh.place(*theta)).toPoint())


@pytest.mark.parametrize("hilly", [False, True])
def test_the_picture_fills_the_panel_from_every_side(hand, bowl, hilly):
    if hilly:
        hand.choose("hills")
    floor = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5], [0, 0, 0, 0]])
    body = bowl.body
    for turn in range(-180, 180, 45):
        for tilt in (5, 36, 70):
            edit(hand, edits.set_camera, turn + 10, tilt, 1)
            x, y = bowl.projection.places(np.hstack([floor, bowl.mesh.skyline]))
            assert body.contains(QPointF(x.min(), y.min()))
            assert body.contains(QPointF(x.max(), y.max()))
            assert np.ptp(x) > 0.8 * body.width()
            assert np.ptp(y) > 0.72 * body.height()


def test_from_above_it_is_the_contour_plot(hand, bowl):
    edit(hand, edits.set_camera, 0, 90, 1)
    view, contour = bowl.mesh.view, hand.find("contour-panel").mapping.view
    assert view == contour
    corner = bowl.projection.spot(-0.5, -0.5, 0)
    size = bowl.projection.spot(0.5, 0.5, 0) - corner
    place = bowl.projection.spot(*bowl.mesh.place(3.0, 1.5)) - corner
    assert place.real / size.real == pytest.approx((3.0 - view.left) / view.width)
    assert place.imag / size.imag == pytest.approx((1.5 - view.bottom) / view.height)


@pytest.mark.parametrize(
    ("command", "start", "end"),
    [
        ("", (0, 0), (-2, 0.7)),  # on the near wall
        ("", (0, 1.3), (3, 0.4)),  # on the far wall
        ("hills", (0.1, 1.0), (1.5, 0.6)),
        ("lock", (0, 0.1), (0, 0.5)),
    ],
)
def test_theta_goes_where_it_is_dragged_and_the_bowl_stays_still(hand, bowl, command, start, end):
    if command:
        hand.choose(command)
    edit(hand, edits.set_theta, Theta(*start))
    camera, view = hand.scene.views.camera, bowl.mesh.view
    hand.drag(drawn_at(bowl, start), drawn_at(bowl, end))
    assert hand.frame.theta.theta0 == pytest.approx(end[0], abs=view.width / 80)
    assert hand.frame.theta.theta1 == pytest.approx(end[1], abs=view.height / 80)
    assert hand.scene.views.camera == camera
    hand.keys("Ctrl+Z")
    assert hand.frame.theta == start


def test_theta_dragged_off_the_surface_stays_in_the_box(hand, bowl):
    view = bowl.mesh.view
    hand.drag(drawn_at(bowl, hand.frame.theta), hand.within("bowl-panel", 0.02, 0.98))
    assert hand.frame.theta != (0, 0)
    assert view.holds(*hand.frame.theta, margin=-0.01)


def test_a_drag_beside_theta_turns_the_bowl(hand, bowl):
    theta, turn = hand.frame.theta, hand.scene.views.camera.turn
    start = drawn_at(bowl, theta) + QPoint(30, 0)
    hand.drag(start, start + QPoint(40, 0))
    assert (hand.frame.theta, hand.scene.views.camera.turn) == (theta, turn + 18)


def test_the_cost_curve_shows_the_slice_that_was_chosen_last(hand, bowl):
    for varied, left in ((0, (0,)), (1, (1, 0)), (1, (0,)), (0, ())):
        hand.choose(f"cut along {varied}")
        assert cuts.shown(hand.scene) == left
        assert not left or hand.frame.cost_curve.varied == left[0]
        hand.check_painted()


@pytest.mark.parametrize("varied", [0, 1])
def test_a_slice_and_its_tangent_are_the_plain_sums(hand, bowl, monkeypatch, varied):
    painted = []
    monkeypatch.setattr(bowl_cuts, "label_cuts", lambda ink, frame, found: painted.extend(found))
    edit(hand, edits.set_theta, Theta(1.0, 0.2))
    hand.choose(f"cut along {varied}")
    (x, y), cut, mesh = hand.scene.points.xy, painted[-1], bowl.mesh
    low, high = mesh.cost_range

    def values(pixels):
        """The parameter and J that the axes give to pixels on the cutting plane."""
        foot = np.array(mesh.place(1.0, 0.2)) * (1, 1, 0)
        origin, along, up = bowl.projection.places(
            (foot + np.array([[0, 0, 0], *np.eye(3)[[varied, 2]]])).T
        ).T
        moved, height = np.linalg.solve(np.array([along - origin, up - origin]).T, pixels - origin[:, None])
        return (1.0, 0.2)[varied] + moved * (mesh.view.width, mesh.view.height)[varied], low + height * (
            high - low
        )

    t, cost = values(cut.curve)
    assert cost == pytest.approx(textbook.cost(x, y, *((1.0 + 0 * t, t) if varied else (t, 0.2 + 0 * t))))
    t, cost = values(cut.tangent)
    slope = textbook.gradient(x, y, 1.0, 0.2)[varied]
    assert (cost[1] - cost[0]) / (t[1] - t[0]) == pytest.approx(slope)
    assert f"∂J/∂θ{'₀₁'[varied]} = −{-slope:.4g}" in hand.described("bowl")
    assert cut.curve[0, -1] > cut.curve[0, 0]  # not the cost curve's mirror image


def test_a_locked_intercept_cannot_be_sliced_along(hand, bowl):
    hand.choose("lock")
    hand.choose("cut along 0")
    assert "locked" in hand.message
    assert not hand.scene.has(Option.CUT)


@pytest.mark.parametrize(
    "points", [([], []), ([2], [3]), ([5, 5, 5], [1, 2, 3]), ([0, 0], [1, 2]), ([1.7e9, 1.7e9 + 60], [1, 2])]
)
def test_any_data_can_be_sliced_and_dragged_on(hand, bowl, points):
    hand.load(*points)
    for varied in (0, 1):
        hand.choose(f"cut along {varied}")
        start = drawn_at(bowl, hand.frame.theta) if points[0] else hand.within("bowl-panel")
        hand.drag(start, start + QPoint(15, 25))
        hand.check_sane()
        hand.check_painted()


def test_fog_hides_the_far_ground_and_the_minimum(hand, bowl):
    def name_at(theta):
        hand.move(drawn_at(bowl, theta))
        return bowl.mark_names.at(bowl.pointer)

    (minimum,) = hand.frame.minima
    assert name_at(minimum).startswith("Minimum")
    hand.choose("fog")
    assert not name_at(minimum)
    assert name_at(hand.frame.theta).startswith("Current θ")
    here = np.array(bowl.mesh.place(*hand.frame.theta))
    corners = bowl.mesh.patch(here, 0.2).corners
    assert np.linalg.norm(corners - here[:, None, None], axis=0).max() == pytest.approx(0.2, rel=0.02)
    hand.check_painted()


def test_a_path_is_faint_only_where_a_hill_hides_it(hand, bowl, monkeypatch):
    hand.choose("hills")
    edit(hand, edits.set_line, Theta(-0.2, 1))
    hand.keys("End")
    names, segments = [], PixelPainter.segments

    def watched(painter, lines, pen, *more, name="", **options):
        names.append(name)
        segments(painter, lines, pen, *more, name=name, **options)

    monkeypatch.setattr(PixelPainter, "segments", watched)
    for tilt, is_hidden in ((80, False), (5, True)):
        edit(hand, edits.set_camera, 180, tilt, 1)
        names.clear()
        bowl.grab()
        assert ("Part of a path that lies behind a hill" in names) == is_hidden
