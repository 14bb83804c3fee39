"""Everything by finger, through Qt's own touch events."""

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication

from fingers import Fingers, ring
from thetalab.model.scene import PanelName


@pytest.fixture
def fingers(hand):
    hand.load([1, 2, 3, 4], [1, 3, 2, 6])
    return Fingers(hand)


def test_a_tap_that_slips_still_adds_a_point_where_it_landed(hand, fingers):
    at, view = hand.spot("data", 1.5, 5), hand.scene.views.data
    fingers.trace(at, at + QPoint(6, 6))
    assert hand.scene.points[4] == pytest.approx((1.5, 5), abs=0.03)
    assert hand.scene.views.data == view


def test_a_finger_that_goes_further_pans(hand, fingers):
    at, view = hand.spot("data", 1.5, 5), hand.scene.views.data
    fingers.trace(at, at + QPoint(QApplication.startDragDistance() + 2, 0))
    assert len(hand.scene.points) == 4
    assert hand.scene.views.data.left < view.left


def test_a_finger_takes_a_point_from_further_off_than_a_mouse_and_it_does_not_jump(hand, fingers):
    at = hand.spot("data", 2, 3) + QPoint(21, 0)
    fingers.trace(at, at + QPoint(0, -20), at + hand.spot("data", 2, 5) - hand.spot("data", 2, 3))
    assert len(hand.scene.points) == 4
    assert hand.scene.points[1] == pytest.approx((2, 5), abs=0.03)


def test_a_long_press_removes_a_point_and_lifting_adds_none(hand, fingers, qtbot):
    at = hand.spot("data", 2, 3) + QPoint(0, 18)
    fingers.put(at)
    fingers.put(at + QPoint(3, 3))
    qtbot.waitUntil(lambda: len(hand.scene.points) == 3)
    fingers.put()
    assert hand.scene.points.xy[0].tolist() == [1, 3, 4]


def test_a_long_press_elsewhere_opens_the_menu_and_edits_nothing(hand, fingers, qtbot):
    before, menu = hand.scene, hand.find("contour-panel").menu
    fingers.put(hand.within("contour-panel"))
    qtbot.waitUntil(menu.isVisible)
    fingers.put()
    assert menu.isVisible()
    menu.close()
    assert hand.scene == before


def test_a_tap_on_the_contours_sets_theta(hand, fingers):
    fingers.trace(hand.spot("contour", 0.5, 1))
    assert hand.frame.theta == pytest.approx((0.5, 1), abs=0.05)


@pytest.mark.parametrize("tool", [None, "pen", "laser"])
@pytest.mark.parametrize("name", ["data", "contour", "cost-curve", "history"])
def test_a_pinch_zooms_about_the_fingers_and_does_nothing_else(hand, fingers, name, tool):
    if tool:
        hand.choose(tool)
    before, plot, at = hand.scene, hand.find(f"{name}-panel"), hand.within(f"{name}-panel", 0.55, 0.45)
    view, held = plot.mapping.view, plot.mapping.values(QPointF(plot.mapFrom(hand.window, at)))
    fingers.pinch(at, 30, 60, QPoint(20, 8))
    assert plot.mapping.view.height == pytest.approx(view.height / 2)
    assert (hand.spot(name, *held) - at - QPoint(20, 8)).manhattanLength() <= 12  # labels may widen
    assert hand.scene.differs_only_in("views", before)
    hand.keys("Ctrl+Z")
    assert hand.scene == before


def test_a_tap_after_a_pinch_counts(hand, fingers):
    fingers.pinch(hand.within("data-panel"), 60, 30)
    fingers.trace(hand.spot("data", 1, 6))
    assert len(hand.scene.points) == 5


def test_a_trackpad_pinch_zooms_a_plot_and_the_bowl(hand, fingers):
    hand.choose("layout Bowl")
    width = hand.scene.views.of(PanelName.DATA).width
    fingers.pinch_trackpad(hand.within("data-panel"), 1.25)
    assert hand.scene.views.data.width == pytest.approx(width / 1.25)
    fingers.pinch_trackpad(hand.within("bowl-panel"), 1.25)
    assert hand.scene.views.camera.zoom == pytest.approx(1.25)


def test_a_finger_that_just_misses_a_small_button_presses_it_and_a_mouse_does_not(hand, fingers):
    below = hand.within("data-enlarge") + QPoint(0, 20)
    hand.click(below)
    assert hand.scene.enlarged is None
    fingers.trace(below, below + QPoint(2, 7))
    assert hand.scene.enlarged is PanelName.DATA


def test_a_finger_that_just_misses_a_slider_drags_it(hand, fingers):
    at, theta1 = hand.within("theta1-slider", 0.6) - QPoint(0, 18), hand.frame.theta[1]
    fingers.put(at)
    first = hand.frame.theta[1]
    fingers.put(at + QPoint(30, 0))
    fingers.put()
    assert theta1 != first < hand.frame.theta[1]


def test_a_finger_draws_and_leaves_no_tip_behind(hand, fingers):
    hand.keys("P")
    fingers.trace(*ring(hand.spot("data", 2, 3)))
    assert len(hand.scene.ink.strokes) == 1
    assert hand.store.pointing.place is None


def test_while_presenting_it_takes_a_double_tap_to_add_a_point(hand, fingers):
    hand.keys("F5")
    fingers.trace(hand.spot("data", 3.5, 1))
    assert len(hand.scene.points) == 4
    assert "double tap" in hand.message
    at = hand.spot("data", 1.5, 5.5)
    fingers.trace(at)
    fingers.trace(at + QPoint(2, 2))
    assert len(hand.scene.points) == 5
    hand.window.presenter.leave()
