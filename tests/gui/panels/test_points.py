"""Placing, moving and removing points."""

import pytest
from PySide6.QtCore import QPoint, Qt

from hand import RIGHT


def test_a_click_adds_a_point_where_it_was_made(hand):
    hand.click(hand.spot("data", 5, 1.5))
    assert len(hand.scene.points) == 10
    assert hand.scene.points[9] == pytest.approx((5, 1.5), abs=0.02)


def test_a_drag_moves_a_point_and_undoes_in_one(hand):
    first = hand.scene
    hand.drag(hand.spot("data", 6, 5), hand.spot("data", 5, 2))
    assert hand.scene.points[7] == pytest.approx((5, 2), abs=0.03)
    moved = hand.scene
    hand.keys("Ctrl+Z")
    assert hand.scene == first
    hand.keys("Ctrl+Y")
    assert hand.scene == moved


def test_right_click_and_delete_remove_a_point(hand):
    hand.click(hand.spot("data", 6, 5), RIGHT)
    hand.click(hand.spot("data", 2, 0.5))
    hand.move(hand.within("verdict"))
    hand.keys("Del")
    assert hand.scene.points.xy[0].tolist() == [1, 1, 3, 4, 3, 4, 4]


def test_panning_never_adds_a_point_even_when_it_ends_where_it_began(hand):
    at, view = hand.spot("data", 5, 1.5), hand.scene.views.data
    hand.press(at)
    hand.move(at + QPoint(40, 0))
    assert hand.scene.views.data.left < view.left
    hand.move(at)
    hand.release(at)
    hand.drag(at, at, modifiers=Qt.KeyboardModifier.ControlModifier)
    assert len(hand.scene.points) == 9


def test_snapping_puts_points_on_the_grid(hand):
    hand.keys("G")
    hand.click(hand.spot("data", 5.08, 1.46))
    assert hand.scene.points[9] == (5, 1.5)


def test_a_point_deleted_in_mid_drag_does_not_hand_the_drag_to_another(hand):
    hand.press(hand.spot("data", 2, 0.5))
    hand.move(hand.spot("data", 2, 3))
    hand.keys("Del")
    rest = hand.scene.points
    hand.move(hand.spot("data", 5, 1))
    hand.release(hand.spot("data", 5, 1))
    assert len(rest) == 8
    assert hand.scene.points == rest


def test_points_can_be_added_and_moved_with_keys_alone(hand):
    hand.find("data-panel").setFocus()
    hand.keys("Shift+Right", "Return")
    x, y = hand.scene.points[9]
    hand.keys("P", "Shift+Up")
    assert hand.scene.points[9][0] == x
    assert hand.scene.points[9][1] > y
    assert hand.scene.step == 0


def test_axes_hold_still_while_a_point_is_dragged(hand):
    views = hand.scene.views
    hand.press(hand.spot("data", 6, 5))
    hand.move(hand.spot("data", 0.1, 5.5))
    assert hand.scene.points[7][0] < 1
    assert hand.scene.views == views
    hand.release(hand.spot("data", 0.1, 5.5))
    assert hand.scene.views.contour.holds(*hand.frame.bowl.minimum)


def test_a_hidden_panel_cannot_light_a_point_that_is_gone(hand):
    data = hand.find("data-panel")
    last_point = data.mapping.at(4, 4)
    hand.choose("enlarge contour")
    hand.choose("example Three points")
    data.hover(last_point)
    assert hand.store.hovered is None
