"""Seeing the cost and the descent: the working, guessing, the ring, the bowl, kept runs and scaling."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

import textbook
from textbook import NINE, H
from thetalab.model.animations import FROM_ABOVE


@pytest.fixture
def three(hand):
    hand.choose("example Three points")
    hand.keys("2", "L")
    hand.type("theta1-field", "0.5")
    return hand


def cell(hand, index, column):
    panel = hand.find("working-panel")
    return panel.mapTo(hand.window, panel.table.cell(index, column).center().toPoint())


def test_the_working_is_the_sum_by_hand(three):
    assert "J = (0.25 + 1 + 2.25)/(2·3) = 3.5/6 = 0.5833" in three.described("working")
    three.choose("other-scores")
    assert (
        "Mean squared error, which is 2·J: 1.167; R² = −0.75: worse than a flat line at the mean of y"
        in three.described("working")
    )


def test_duplicating_doubles_the_sum_and_holds_j(three):
    three.keys("Ctrl+D")
    assert "7/12 = 0.5833" in three.described("working")


def test_signed_errors_cancel_and_descent_still_shows_j(three):
    three.keys("L")
    three.type("theta0-field", "2")
    three.type("theta1-field", "0")
    three.click("signed-button")
    assert "S = (1 + 0 − 1)/3 = 0/3 = 0" in three.described("working")
    three.click("absolute-button")
    assert three.text("cost-readout") == "A = 0.6667"
    three.keys("4")
    assert three.text("cost-readout") == "J = 0.3333"


def test_a_row_and_its_point_light_each_other(three):
    def is_lit(at):
        return three.window.grab().toImage().pixelColor(at).name() == three.store.theme.colours.highlight

    beside_point, in_row = three.spot("data", 2, 2) + QPoint(9, 0), cell(three, 1, 3) - QPoint(25, 0)
    assert not is_lit(beside_point)
    three.move(in_row)
    assert is_lit(beside_point)
    three.move(three.within("verdict"))
    assert not is_lit(in_row)
    three.move(three.spot("data", 2, 2))
    assert is_lit(in_row)


def test_rows_are_typed_added_and_deleted(three):
    three.click(cell(three, 0, 2))
    three.write("7/2")
    three.keys("Return")
    three.click(cell(three, 3, 1))
    three.write("40")
    three.keys("Tab")
    three.write("-1")
    three.keys("Return")
    three.click(cell(three, 1, 0))
    three.keys("Del")
    assert three.scene.points.xy.tolist() == [[1, 3, 40], [3.5, 3, -1]]
    assert three.scene.views.data.holds(40, -1)


def test_a_long_table_shortens_its_sum_and_scrolls_to_its_end(hand):
    hand.load(range(200_000), range(200_000))
    hand.keys("2")
    assert "+ …)/(2·200\u202f000)" in hand.described("working")
    table = hand.find("working-panel").table
    table.scroll.setValue(table.scroll.maximum())
    hand.settle()
    hand.click(cell(hand, 199_999, 1))
    assert hand.text("in-place-field") == "199999"


def test_tracing_leaves_one_mark_a_try_and_gives_nothing_away(three):
    three.keys("T")
    three.drag(three.spot("cost-curve", 1.2, 1), three.spot("cost-curve", 2, 1))
    three.type("theta1-field", "0")
    assert [(each.label, round(each.line.theta1, 1)) for each in three.scene.tries] == [
        ("A", 0.5),
        ("B", 2),
        ("C", 0),
    ]
    picture, theme = three.window.grab().toImage(), three.store.theme
    for place in (("cost-curve", 0.5, 3.5 / 6), ("data", 1.5, 0.75)):
        assert picture.pixelColor(three.pixel(*place)).name() == theme.try_colour(0)
    assert picture.pixelColor(three.spot("cost-curve", 1.5, 3.5 / 6)).name() != theme.colours.error
    three.keys("5")
    assert "minimum" not in three.described("contour")
    assert "steps" not in three.text("verdict")
    three.click("reveal-button")
    assert "A minimum is at (0, 1)" in three.described("contour")


def test_a_hidden_limit_shows_in_no_control(hand):
    hand.choose("limit")
    seen = []
    for alpha in ("0.15", "0.16"):
        hand.type("alpha-field", alpha)
        seen.append((hand.text("verdict"), hand.scene.views.history, hand.find("alpha-slider").danger))
    assert seen[0] == seen[1]


def test_walking_a_ring_swings_the_line_and_holds_j(hand):
    hand.keys("W")
    hand.wait(2)
    assert abs(hand.frame.theta.theta0) > 2
    assert hand.text("cost-readout") == "J = 3.847"
    hand.wait()
    assert hand.frame.theta == (0, 0)
    hand.choose("hold-cost")
    hand.drag(hand.spot("contour", 0, 0), hand.spot("contour", 2, 2))
    assert hand.frame.theta.theta1 > 1
    assert hand.text("cost-readout") == "J = 3.847"


def test_the_bowl_turns_by_mouse_and_keys_and_tilts_to_the_contour_plot(hand):
    hand.keys("3")
    first = hand.scene.views.camera
    hand.drag(hand.within("bowl-panel"), hand.within("bowl-panel") + QPoint(40, 0))
    hand.find("bowl-panel").setFocus()
    hand.keys("Up")
    assert (hand.scene.views.camera.turn, hand.scene.views.camera.tilt) == (first.turn + 18, first.tilt + 5)
    hand.keys("U")
    hand.wait(0.8)
    assert 45 < hand.scene.views.camera.tilt < 85
    hand.wait()
    assert hand.scene.views.camera == FROM_ABOVE


def test_prediction_is_typed_or_dragged_in_the_datas_units_even_when_scaled(hand):
    hand.load(*H)
    hand.keys("S", "End", "I")
    hand.type("predict-field", "1800")
    assert "h(1800) = 333.4" in hand.described("data")
    hand.drag(hand.spot("data", 1800, 50), hand.spot("data", 1200, 50))
    assert hand.frame.prediction == pytest.approx((1200, 232.6), rel=0.01)


def test_an_axis_name_stays_text(hand):
    hand.choose("name-x")
    hand.write("<b>h(x)</b>")
    hand.keys("Return")
    hand.choose("notation")
    assert hand.find("data-panel").axis_names()[0] == "<b>h(x)</b>"


def test_the_other_notation_is_everywhere_at_once(hand):
    hand.keys("5", "X", "Right")
    hand.choose("notation")
    texts = [label.text() for label in hand.window.findChildren(QLabel)] + [
        action.text() for action in hand.window.commands.values()
    ]
    texts += [
        each.accessibleDescription() + each.caption()
        for each in [hand.find(f"{name}-panel") for name in hand.scene.visible_panels]
    ]
    assert [text for text in texts if "θ" in text or "h(x" in text] == []
    assert hand.text("line-readout") == "f(x) = 0.4556x + 0.1194"


def test_the_next_step_is_worked_before_it_is_taken(hand):
    hand.keys("X")
    for words in (
        "= −2.3889",
        "= −9.1111",
        "temp0 := 0 − 0.05·(−2.3889) = 0.1194",
        "temp1 := 0 − 0.05·(−9.1111) = 0.4556",
    ):
        assert words in hand.described("working")


@pytest.mark.parametrize("method", ["batch", "sequential", "stochastic", "minibatch", "momentum", "adam"])
def test_each_methods_working_foretells_its_step(hand, method):
    hand.choose(method)
    hand.keys("X", "Right", "Right")
    working, foretold = hand.described("working"), hand.frame.move.after
    assert len(hand.frame.batch) == {"stochastic": 1, "minibatch": 4}.get(method, 0)
    hand.keys("Right")
    assert hand.frame.theta == pytest.approx(foretold, rel=1e-12)
    assert f"= {hand.text('theta0-field')};" in working
    assert f"= {hand.text('theta1-field')}" in working


@pytest.mark.parametrize(
    "method",
    [
        "batch",
        "stochastic",
        "momentum",
    ],
)
def test_a_calculator_agrees_with_the_sums_of_each_step(hand, method):
    hand.choose(method)
    hand.keys("X")
    for _ in range(15):
        hand.keys("Right")
        working = hand.described("working").translate(str.maketrans("−", "-", "()"))
        sums = re.findall(r":= ([-\d.]+) - ([\d.]+)·([-\d.e]+) = ([-\d.]+)", working)
        assert len(sums) == 2
        for theta, alpha, slope, shown in (map(Decimal, each) for each in sums):
            assert Context(4, ROUND_HALF_UP).plus(theta - alpha * slope) == shown


def test_a_sampled_step_does_not_call_its_estimate_the_derivative_of_j(hand):
    hand.choose("stochastic")
    hand.keys("X")
    working = hand.described("working")
    assert f"is point {hand.frame.batch[0] + 1};" in working and "g₁ = " in working and "∂J" not in working


def test_the_two_updates_differ_in_the_working(hand):
    hand.choose("example Three points")
    hand.type("alpha-field", "0.1")
    hand.choose("compare-updates")
    assert "= 0.4667" in hand.described("working")
    assert "new θ₀:; θ₁ := 0 − 0.1·(−4.2667) = 0.4267" in hand.described("working")


def test_kept_runs_share_the_scrubber_and_have_a_legend(hand):
    hand.choose("compare-alphas")
    hand.type("step-field", "12")
    for run, alpha in zip(hand.frame.kept, (0.005, 0.05, 0.17), strict=True):
        assert run.theta == pytest.approx(textbook.descend(*NINE, alpha, 12))
    hand.keys("End")
    small, right, large = hand.find("legend").texts()
    assert small.startswith("α = 0.005") and small.endswith("J = 0.3865") and right.endswith("J = 0.3865")
    assert large.endswith("diverged")


def test_a_seventh_run_is_refused(hand):
    for alpha in range(1, 8):
        hand.type("alpha-field", f"0.0{alpha}")
        hand.keys("K")
    assert len(hand.scene.kept) == 6
    assert "At most 6" in hand.message


def test_scattered_starts_meet_on_the_bowl_and_part_on_the_hills(hand):
    hand.choose("scatter")
    hand.keys("End")
    assert len({run.theta for run in hand.frame.kept}) == 1
    hand.choose("hills")
    assert "Not linear regression" in hand.text("verdict")
    hand.choose("scatter")
    hand.keys("End")
    assert len({run.theta for run in hand.frame.kept}) == 3
    hand.choose("hills")
    assert len(hand.scene.points) == 9


def test_scaling_keeps_the_start_and_shows_both_thetas(hand):
    hand.load(*H)
    hand.type("theta1-field", "0.1")
    line = hand.text("line-readout")
    hand.type("step-field", "4")
    hand.click("remedy")
    assert hand.text("line-readout") == line
    assert hand.frame.bowl.curvatures == pytest.approx((1, 1))
    hand.type("alpha-field", "1")
    hand.keys("Right")
    assert "θ = (31, 0.168)" in hand.described("data")
    assert "θ′ = (325, 93.91)" in hand.described("contour")
    assert hand.text("line-readout") == "h(x) = 31 + 0.168x"
    hand.keys("S")
    assert hand.text("line-readout") == line
