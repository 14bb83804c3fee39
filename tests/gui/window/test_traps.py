"""Ordinary actions that could leave a user somewhere strange."""

import pytest
from PySide6.QtWidgets import QApplication

from thetalab import examples
from thetalab.model import edits
from thetalab.model.scene import Camera, PanelName
from thetalab.model.view_fitting import view_of
from thetalab.regression.points import Points


def open_data(hand, example):
    hand.store.edit(lambda scene: edits.open_data(scene, *example))
    hand.settle()


def test_badly_scaled_data_opens_scaled_and_plays_to_the_best_line(hand):
    open_data(hand, examples.houses())
    assert "because plain descent would not" in hand.text("scaling-reason")
    hand.keys("Space")
    hand.wait()
    assert hand.frame.line == pytest.approx(hand.frame.problem.bowl.minimum)
    hand.click("stop-scaling")
    assert not hand.scene.scaled
    assert not hand.find("scaling-notice").isVisible()


def test_data_that_converges_opens_unscaled(hand):
    open_data(hand, examples.three())
    assert not hand.scene.scaled


def test_a_large_alpha_at_the_end_of_a_run_shows_the_overshoot(hand):
    first_cost = hand.frame.live.cost
    hand.keys("End")
    hand.type("alpha-field", "0.3")
    assert 2 < hand.scene.step < 10
    assert 1e4 < hand.frame.live.cost / first_cost < 1e5


@pytest.mark.parametrize("key", ["L", "S", "C", "T", "H"])
def test_a_run_that_blew_up_never_becomes_a_start(hand, key):
    hand.type("alpha-field", "0.3")
    hand.type("step-field", "200")
    hand.keys(key)
    assert hand.scene.run.start == (0, 0)


def test_moving_one_parameter_of_a_run_that_blew_up_keeps_the_others_start(hand):
    hand.type("theta1-field", "2")
    hand.type("alpha-field", "0.3")
    hand.type("step-field", "200")
    hand.click("theta0-slider")
    assert hand.scene.run.start.theta1 == 2


def test_the_plots_come_back_from_a_distant_theta(hand):
    first = hand.scene.views
    hand.type("theta1-field", "-1e30")
    hand.type("theta1-field", "0")
    assert hand.scene.views == first


def test_a_hunt_after_a_trace_moves_both_parameters(hand):
    hand.keys("T", "H")
    hand.click(hand.within("contour-panel", 0.8, 0.3))
    assert hand.frame.theta.theta0 != 0


def test_leaving_the_hills_puts_the_camera_back(hand):
    hand.choose("hills")
    hand.choose("hills")
    assert hand.scene.views.camera == Camera()


def test_fitting_the_history_shows_the_steps_taken_until_the_run_goes_further(hand):
    hand.choose("even-steps")
    hand.type("step-field", "50")
    hand.keys("Home")
    assert 50 < view_of(hand.scene, PanelName.HISTORY).right < 55
    hand.keys("Space")
    hand.wait(3)
    assert 55 < hand.scene.step < view_of(hand.scene, PanelName.HISTORY).right


@pytest.mark.parametrize("method", ["batch", "adam"])
def test_play_stops_at_the_step_that_was_asked_for(hand, method):
    hand.choose(method)
    hand.type("last-step-field", "50")
    for _ in range(2):
        hand.keys("Space")
        assert hand.scene.step == 1
        hand.wait()
        assert hand.scene.step == 50
    assert 50 < view_of(hand.scene, PanelName.HISTORY).right < 55
    hand.type("last-step-field", " ")
    hand.keys("End")
    assert hand.frame.live.status == "converged"


def test_tab_goes_on_from_the_field_that_was_entered(hand):
    hand.type("alpha-field", "0.02")
    hand.keys("Tab")
    assert QApplication.focusWidget().objectName() == "auto-alpha-button"
    hand.type("alpha-field", "0.03")
    hand.keys("Shift+Tab")
    assert QApplication.focusWidget().objectName() == "alpha-field"


def test_a_stray_click_on_opened_data_is_said_and_can_be_taken_back(hand):
    hand.choose("example Stack loss (Brownlee, 1965)")
    opened = hand.scene.points
    assert "no longer" not in hand.described("data")
    hand.click(hand.spot("data", 70, 40))
    hand.keys("Right")
    assert "no longer the original data" in hand.described("data")
    hand.choose("restore-points")
    assert hand.scene.points == opened
    assert "no longer" not in hand.described("data")


def test_looking_all_round_makes_the_axes_equal_only_while_it_is_on(hand):
    contour = hand.find("contour-panel")
    first = contour.mapping.view
    hand.keys("A")
    across, up = contour.mapping.per_pixel
    assert across == pytest.approx(up)
    hand.keys("A")
    assert contour.mapping.view == first


YEARS = list(range(2016, 2023)), [81.2, 78, 77.5, 71, 64.3, 66, 59.9]


def open_years(hand):
    open_data(hand, [Points.of(*YEARS)])


@pytest.mark.parametrize("key", ["S", "L"])
def test_scaling_or_locking_runs_again_from_the_same_start(hand, key):
    open_years(hand)
    hand.keys("End", key)
    assert (hand.scene.step, hand.scene.run.start) == (0, (0, 0))


def test_a_prediction_beyond_the_data_comes_into_view(hand):
    open_years(hand)
    hand.keys("End", "I")
    hand.type("predict-field", "2030")
    assert view_of(hand.scene, PanelName.DATA).holds(2030, 31.41)


def test_the_wheel_over_a_list_that_was_not_chosen_changes_nothing(hand):
    hand.wheel(hand.within("speed"), -1)
    assert hand.scene.speed == 1


def test_fog_hides_the_forecast_until_it_is_revealed(hand):
    hand.choose("fog")
    assert "steps" not in hand.text("verdict")
    hand.keys("V")
    assert "1400 steps" in hand.text("verdict")
