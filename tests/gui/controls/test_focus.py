"""Space plays, whatever was last typed, clicked or hidden."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from thetalab.model.scene import Control


def leave_and_return(hand, qtbot):
    other = QWidget()
    qtbot.addWidget(other)
    with qtbot.waitActive(other):
        other.show()
    other.close()
    with qtbot.waitActive(hand.window):
        hand.window.activateWindow()


def rename_axis(hand):
    hand.choose("name-x")
    hand.write("hours")
    hand.keys("Return")


LAST_ACTS = {
    "typing": lambda hand: hand.type("alpha-field", "0.02"),
    "a slider": lambda hand: (hand.click("alpha-field"), hand.click("theta1-slider")),
    "a panel": lambda hand: (hand.click("alpha-field"), hand.click(hand.spot("data", 5, 1))),
    "an axis name": rename_axis,
    "presenting": lambda hand: (hand.click(hand.spot("data", 5, 1)), hand.keys("F5")),
}


@pytest.mark.parametrize("act", LAST_ACTS)
def test_space_plays_after_a_visit_to_another_window(hand, qtbot, act):
    LAST_ACTS[act](hand)
    before = hand.scene
    leave_and_return(hand, qtbot)
    assert QApplication.focusWidget() is hand.window.centralWidget()
    hand.keys("Space")
    assert hand.window.player.playing
    assert (hand.scene.run, hand.scene.points, hand.scene.x_name) == (
        before.run,
        before.points,
        before.x_name,
    )


def test_space_plays_after_the_field_with_focus_is_hidden(hand):
    hand.click("alpha-field")
    hand.choose(f"control {Control.ALPHA}")
    assert QApplication.focusWidget() is hand.window.centralWidget()
    hand.keys("Space")
    assert hand.window.player.playing


def test_space_plays_after_the_field_with_focus_is_disabled(hand):
    hand.click("theta0-field")
    hand.choose("lock")
    hand.keys("Space")
    assert hand.window.player.playing
    assert hand.scene.through_origin
