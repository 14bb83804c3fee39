"""The readout under the panels."""

from PySide6.QtCore import QPoint

from thetalab_gui.style.theme import TICK
from verdict_table import SCHOOL, TABLE, scene


def test_the_best_line_is_beside_a_line_that_has_not_converged(hand):
    assert hand.text("best-line-readout") == ""
    hand.keys("Right")
    beside = hand.text("best-line-readout")
    assert hand.find("best-line-readout").height() >= TICK
    hand.keys("End")
    assert beside == f"Not converged. The best line is {hand.text('line-readout')}."
    assert hand.text("best-line-readout") == ""


def test_every_verdict_fits_a_projector_at_a_readable_size(hand):
    hand.window.resize(1280, 720)
    for each, text in TABLE:
        hand.store.edit(lambda _, each=each: each)
        hand.settle()
        for label in map(hand.find, ("verdict", "best-line-readout")):
            label.grab()
            assert label.text_size >= TICK, text


def test_advice_that_needs_trial_runs_comes_when_the_hand_lets_go(hand):
    hand.store.edit(lambda _: scene(SCHOOL, method="momentum"))
    hand.drag(hand.within("theta1-slider", 0.4), hand.within("theta1-slider", 0.6))
    assert hand.scene.run.start != (0, 0)
    assert "The valley is" in hand.text("verdict")


def test_the_verdict_catches_up_while_a_drag_is_held(hand, qtbot):
    hand.press(hand.within("alpha-slider", 0.3))
    hand.move(hand.within("alpha-slider", 0.99))
    qtbot.waitUntil(lambda: hand.text("verdict").startswith("This will diverge."))
    hand.release(hand.within("alpha-slider", 0.99))


def test_adams_advice_stays_while_scrubbing_and_returns_after_a_point_is_dragged(hand, qtbot):
    hand.store.edit(lambda _: scene(SCHOOL, step=50, method="adam"))
    assert "The valley is" in hand.text("verdict")
    hand.press(hand.within("scrubber", 0.3))
    hand.move(hand.within("scrubber", 0.4))
    hand.move(hand.within("scrubber", 0.5))
    qtbot.wait(150)
    assert "The valley is" in hand.text("verdict")
    hand.release(hand.within("scrubber", 0.5))

    start = hand.spot("data", *hand.scene.points[3])
    hand.press(start)
    hand.move(start + QPoint(0, 10))
    hand.move(start + QPoint(0, 20))
    qtbot.waitUntil(lambda: "The valley is" not in hand.text("verdict"))
    hand.release(start + QPoint(0, 20))
    assert "The valley is" in hand.text("verdict")
