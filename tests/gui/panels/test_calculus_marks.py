"""The chord, the tangent, the pulls and the other marks that explain the data and the cost curve."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from hand import BROKEN_NUMBER

NINE = [1, 1, 2, 3, 4, 3, 4, 6, 4], [2, 1, 0.5, 1, 3, 3, 2, 5, 4]


@pytest.fixture
def three(hand):
    hand.load([1, 2, 3], [1, 2, 3])
    hand.choose("lock")
    hand.choose("panel contour")
    hand.choose("panel history")
    return hand


def name_at(hand, panel, x, y, offset=(0, 0)):
    hand.move(hand.spot(panel, x, y) + QPoint(*offset))
    plot = hand.find(f"{panel}-panel")
    plot.grab()
    return plot.pointed_name


def test_the_nudge_is_stepped_typed_and_dragged(three, labels):
    three.keys("D")
    assert {"ΔJ/Δθ₁ = −2.3333/1 = −2.3333", "derivative = −4.6667"} < set(labels("cost-curve"))
    three.keys("[")
    assert "ΔJ/Δθ₁ = −1.75/0.5 = −3.5" in labels("cost-curve")
    plot = three.find("cost-curve-panel")
    three.click(plot.mapTo(three.window, plot.nudge_box.center().toPoint()))
    three.write("0.01")
    three.keys("Return")
    assert {"ΔJ/Δθ₁ = −0.046433/0.01 = −4.6433", "ΔJ", "Δθ₁"} < set(labels("cost-curve"))
    assert "−4.6433" in three.described("cost-curve")
    three.drag(three.spot("cost-curve", 0.01, 2.29), three.spot("cost-curve", -0.5, 3))
    assert (three.scene.nudge, three.frame.theta.theta1) == (pytest.approx(-0.5, abs=0.02), 0)
    three.keys("Ctrl+Z")
    assert three.scene.nudge == 0.01
    three.check_painted()


@pytest.mark.parametrize("theta, rise, way", [("0", "rise −2.3333", 1), ("2", "rise 2.3333", -1)])
def test_the_tangent_has_a_rise_a_run_and_an_arrow_downhill(three, labels, theta, rise, way):
    three.type("theta1-field", theta)
    boxes = labels("cost-curve")
    assert {rise, "run 0.5"} < set(boxes)
    here = three.find("cost-curve-panel").mapping.at(float(theta), 0)
    assert np.sign(boxes["descent"].center().x() - here.x()) == way
    assert not any("slope" in text for text in boxes)


def test_the_cost_is_written_on_the_curve_only_when_the_readout_lacks_it(three, labels):
    assert "J = 2.333" not in labels("cost-curve")
    three.choose("control cost")
    assert "J = 2.333" in labels("cost-curve")


def test_the_mean_squared_error_is_drawn_twice_as_high(three, labels):
    three.choose("other-scores")
    assert {"J", "2J"} < set(labels("cost-curve"))
    assert name_at(three, "cost-curve", 0.2, 2 * 7 / 3 * 0.64).startswith("Mean squared error")


def test_a_diverging_run_shows_three_hops_however_far_it_goes(three, labels):
    three.type("alpha-field", "0.5")
    three.keys("End")
    assert {text for text in labels("cost-curve") if text.isdigit()} == {"1", "2", "3"}
    assert name_at(three, "cost-curve", 3.3704, 13.11).startswith("Step 3")


def test_only_the_true_minimum_has_the_star(hand):
    hand.load(*NINE)
    hand.type("theta0-field", "1")
    cut = hand.frame.cost_curve
    assert name_at(hand, "cost-curve", cut.lowest, cut.at(cut.lowest), (0, 9)).startswith("Lowest point")
    hand.type("theta0-field", "13/94")
    cut = hand.frame.cost_curve
    assert name_at(hand, "cost-curve", cut.lowest, cut.at(cut.lowest)).startswith("Minimum")


def test_errors_at_one_x_are_told_apart(hand):
    hand.load(*NINE)
    names = {name_at(hand, "data", 4, 1, (side, 0)).partition(":")[0] for side in (-11, 0, 11)}
    assert names == {"Error −2", "Error −3", "Error −4"}


def test_repeats_the_pivot_and_errors_off_the_plot_are_labelled(three, labels):
    assert not {"×2", "An error runs off the plot"} & set(labels("data"))
    three.choose("duplicate")
    three.type("theta1-field", "1.5")
    assert {"×2", "pivot", "An error runs off the plot", "+1.5"} < set(labels("data"))


def test_the_handle_that_turns_the_line_shows_the_slope(three, labels):
    three.type("theta1-field", "0.75")
    assert "run 1" not in labels("data")
    plot = three.find("data-panel")
    three.move(plot.mapTo(three.window, plot._handles().places[1].toPoint()))
    assert {"slope θ₁ = rise/run = 0.75", "run 1", "rise 0.75"} < set(labels("data"))


def test_the_pull_of_the_point_in_hand_is_worked_out(hand, labels):
    hand.load(*NINE)
    hand.choose("pulls")
    hand.store.hover(7)
    assert "error·x = −5·6 = −30" in labels("data")
    assert "anticlockwise" in hand.described("data")
    hand.check_painted()


@pytest.mark.parametrize(
    "x, y",
    [
        ([], []),
        ([0], [0]),
        ([5, 5, 5], [1, 2, 3]),
        ([1.7e12, 1.7e12 + 1, 1.7e12 + 5], [3e-9, 1e-9, 2e-9]),
        (np.arange(300) % 50, np.arange(300) % 25),
        (np.arange(5000), np.sin(np.arange(5000))),
    ],
)
def test_every_tool_draws_on_any_data(hand, labels, x, y):
    hand.load(x, y)
    for command in ("pulls", "slope", "nudge", "other-scores", "best-line", "notation"):
        hand.choose(command)
    for command in ("scale", "finish", "lock", "scale", "nudge", "pulls", "nudge", "hills"):
        if hand.window.commands[command].isEnabled():
            hand.choose(command)
        hand.store.hover(0)
        texts = [*labels("data"), *labels("cost-curve")]
        assert not BROKEN_NUMBER.search(" | ".join(texts))
        assert not any("θ" in text for text in texts)
        hand.check_sane()
