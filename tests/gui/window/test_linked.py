"""θ, α and the step, set in one place and shown in all."""

from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QColor, QImage, QPainter

import textbook
from hand import RIGHT
from textbook import NINE, H
from thetalab import read_table
from thetalab.model.scene import PanelName
from thetalab_gui.drawing.bitmap_cache import BitmapCache

PLOTS = ("data", "cost-curve", "contour", "history")


def test_the_published_run_shows_in_every_panel(hand, published):
    table = read_table(published / "ex1data1.txt")
    hand.load(table.x, table.y)
    hand.type("alpha-field", "0.01")
    hand.type("step-field", "1500")
    hand.keys("5")
    for panel in map(hand.window.panel_grid.panels.get, hand.scene.visible_panels):
        assert panel.caption() == "θ = (−3.630, 1.166)"
    assert (hand.text("theta0-field"), hand.text("theta1-field"), hand.text("cost-readout")) == (
        "−3.630",
        "1.166",
        "J = 4.483",
    )
    assert "Not converged" in hand.text("verdict")


def test_a_click_on_the_contours_sets_theta_everywhere(hand):
    hand.click(hand.spot("contour", 2, -1))
    assert hand.frame.theta == pytest.approx((2, -1), abs=0.06)
    assert float(hand.text("cost-readout")[4:]) == pytest.approx(
        textbook.cost(*NINE, *hand.frame.theta), rel=1e-3
    )
    assert all(hand.frame.theta_text in hand.described(panel) for panel in PLOTS)


def test_the_line_and_the_marker_are_painted_where_theta_says(hand):
    hand.type("theta0-field", "1")
    hand.type("theta1-field", "0,5")
    picture = hand.window.grab().toImage()
    cost = textbook.cost(*NINE, 1, 0.5)
    for spot in (("data", 5, 3.5), ("contour", 1, 0.5), ("cost-curve", 0.5, cost), ("history", 0, cost)):
        assert picture.pixelColor(hand.spot(*spot)).name() == hand.store.theme.colours.hypothesis, spot


def test_partial_repaints_leave_the_same_picture_as_a_full_one(hand):
    hand.keys("5")
    hand.drag(hand.spot("contour", 2, -1), hand.spot("contour", -3, 1))
    hand.keys("Right", "Right")
    hand.move(QPoint(1, 1))
    on_screen = hand.window.screen().grabWindow(hand.window.winId()).toImage()
    hand.window.repaint()
    assert on_screen == hand.window.screen().grabWindow(hand.window.winId()).toImage()


def test_a_point_that_is_let_go_of_is_no_longer_marked(hand):
    hand.keys("5")
    hand.wheel(hand.within("contour-panel"), 1)
    hand.click(hand.spot("data", *hand.scene.points[2]))
    hand.keys("Ctrl+Z")
    assert hand.store.selected is None
    hand.check_painted()


def test_loading_the_data_that_a_page_already_shows_lets_go_of_its_point(hand):
    hand.window.pages.open_built_in()
    for _ in range(2):
        hand.store.select(1)
        hand.settle()
        hand.choose("example Nine points")
    assert hand.store.selected is None
    hand.check_painted()


@pytest.mark.parametrize("layout", ["2", "4"])
@pytest.mark.parametrize("presenting", [False, True])
def test_the_controls_keep_apart_at_every_size_of_text(hand, layout, presenting):
    hand.keys(layout)
    hand.choose("predict")
    hand.window.appearance.present(presenting)
    names = ["theta0-slider", "theta0-field", "lock-button", "theta1-slider", "theta1-field", "predict-field"]
    names += ["signed-button", "squared-button"] if layout == "2" else ["alpha-field", "auto-alpha-button"]
    levels = []
    for command in ["normal-size", *["larger"] * 4, "normal-size"]:
        hand.choose(command)
        for _ in range(3):  # nested layouts settle one after another
            hand.settle()
        boxes = [QRect(hand.within(name, 0, 0), hand.find(name).size()) for name in names]
        assert all(map(hand.window.rect().contains, boxes))
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        levels.append(len({box.top() for box in boxes}))
    assert levels[0] == levels[-1] == 1


@pytest.mark.parametrize("scale", [1.25, 1.5, 1.75])
def test_a_layer_covers_all_that_was_drawn_in_its_area_at_a_fractional_scale(hand, scale):
    for shift, side in product(range(4), range(20, 24)):
        screen, area = QImage(60, 60, QImage.Format.Format_RGB32), QRectF(shift, shift, side, side)
        screen.setDevicePixelRatio(scale)
        screen.fill(QColor("white"))
        blank = screen.copy()
        with QPainter(screen) as painter:
            painter.setClipRect(area.toRect())
            painter.fillRect(screen.rect(), QColor("blue"))
            BitmapCache(hand.store).paint("paper", None, painter, area, lambda _: None)
        assert screen == blank


def test_the_bowl_is_drawn_finely_again_when_a_drag_ends_in_a_refit_of_another_plot(hand):
    hand.keys("5")
    before, start = hand.scene.views, hand.spot("data", *hand.scene.points[4])
    hand.drag(start, start + QPoint(0, -12))
    assert (hand.scene.views.contour, hand.scene.views.history != before.history) == (before.contour, True)
    after_the_drag = hand.find("bowl-panel").grab().toImage()
    hand.keys("Ctrl+Z", "Ctrl+Y")
    assert hand.find("bowl-panel").grab().toImage() == after_the_drag


def test_each_handle_moves_its_own_parameter(hand):
    hand.drag(hand.spot("data", 0, 0), hand.spot("data", 0.3, 1))
    assert hand.frame.line == (pytest.approx(1, abs=0.02), 0)
    theta0 = hand.frame.line.theta0
    hand.drag(hand.spot("data", 6.45, 1), hand.spot("data", 5, 3.5))
    assert hand.frame.line == (theta0, pytest.approx(0.5, abs=0.02))


def test_the_cost_curve_sets_the_parameter_that_it_varies(hand):
    hand.drag(hand.spot("cost-curve", 0, 4), hand.spot("cost-curve", 1.5, 4))
    hand.choose("curve-of-theta0")
    hand.click(hand.spot("cost-curve", -1, 4))
    assert hand.frame.theta == pytest.approx((-1, 1.5), abs=0.05)


def test_a_slider_drag_is_one_undo(hand):
    hand.drag(hand.within("theta1-slider", 0.2), hand.within("theta1-slider", 0.8))
    assert hand.frame.theta.theta1 > 1
    hand.click("undo-button")
    assert hand.frame.theta == (0, 0)
    assert not hand.find("undo-button").isEnabled()


def test_alpha_is_automatic_until_it_is_set_and_the_slider_marks_the_limit(hand):
    assert hand.text("alpha-field") == "0.05"
    slider = hand.find("alpha-slider")
    hand.click(hand.within("alpha-slider", slider.danger + 0.05))
    assert "will diverge" in hand.text("verdict")
    hand.click(hand.within("alpha-slider", slider.danger - 0.08))
    assert "will diverge" not in hand.text("verdict")
    assert not hand.find("auto-alpha-button").isChecked()
    hand.click("auto-alpha-button")
    assert hand.text("alpha-field") == "0.05"


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("alpha-field", "0", "above 0"),
        ("theta1-field", "abc", "not a number"),
        ("theta0-field", "1e99", "1e30"),
        ("step-field", "100001", "100\u202f000"),
    ],
)
def test_a_mistyped_value_changes_nothing_and_says_why(hand, field, text, cause):
    before, shown = hand.scene, hand.text(field)
    hand.type(field, text)
    assert (hand.scene, hand.text(field)) == (before, shown)
    assert cause in hand.message


def test_passing_through_a_field_does_not_round_its_value(hand):
    hand.keys("Right", "Right")
    before = hand.scene
    hand.click("theta0-field")
    hand.keys("Tab", "Tab", "Return")
    assert hand.scene == before


def test_step_back_reset_and_scrub(hand):
    hand.keys("Right", "Right", "Right", "Left")
    assert hand.frame.theta == pytest.approx(textbook.descend(*NINE, 0.05, 2))
    hand.click(hand.spot("history", np.log1p(10), 2))
    assert hand.text("step-field") == "10"
    hand.click(hand.within("scrubber", 0.999))
    assert hand.text("verdict").startswith("Converged")
    hand.keys("R")
    assert (hand.scene.step, hand.frame.theta) == (0, (0, 0))


def test_play_runs_on_the_real_timer_and_stops_it_on_pause(hand, qtbot):
    hand.click("play-button")
    assert hand.text("play-button") == "Pause"
    qtbot.waitUntil(lambda: hand.scene.step >= 2)
    hand.keys("Space")
    assert (hand.text("play-button"), hand.window.player.timer.isActive()) == ("Play", False)


def test_play_stops_at_convergence_and_undoes_in_one(hand):
    hand.keys("Space")
    assert 8 < hand.wait() < 11
    assert hand.text("verdict").startswith(f"Converged after {hand.scene.step} steps")
    assert hand.text("line-readout") == "h(x) = 0.1383 + 0.7234x"
    hand.keys("Ctrl+Z")
    assert hand.scene.step == 0


def test_play_stops_at_divergence_and_the_remedy_cures_it(hand):
    hand.choose("example Three points")
    hand.keys("L")
    hand.type("alpha-field", "0.5")
    hand.keys("Space")
    hand.wait()
    assert hand.text("verdict") == "Diverged. α = 0.5 is above this data’s limit of 0.4286."
    hand.click("remedy")
    assert hand.scene.step == 0
    hand.keys("End")
    assert hand.frame.theta == pytest.approx((0, 1), abs=1e-3)


def test_a_point_dragged_during_play_reshapes_the_run_without_stopping_it(hand):
    hand.keys("Space")
    hand.wait(3)
    views = hand.scene.views
    hand.drag(hand.spot("data", 6, 5), hand.spot("data", 5, 1))
    hand.wait(1)
    assert hand.window.player.playing
    assert hand.scene.views == views
    assert hand.frame.theta == pytest.approx(
        textbook.descend(*hand.scene.points.xy, hand.frame.trace.alpha, hand.scene.step)
    )


def test_a_full_run_says_so_and_continues_from_there(hand):
    hand.load(*H)
    hand.type("alpha-field", "1e-7")
    assert "750 million steps" in hand.text("verdict")
    hand.keys("Space")
    hand.wait()
    assert hand.text("verdict").startswith("Stopped at 100\u202f000 steps")
    assert hand.text("second-remedy") == "Scale x"
    reached = hand.frame.theta
    hand.click("remedy")
    assert (hand.scene.step, hand.frame.theta) == (0, reached)


@pytest.mark.parametrize("panel", PLOTS)
def test_each_plot_zooms_pans_refits_and_enlarges(hand, panel):
    plot, middle = hand.find(f"{panel}-panel"), hand.within(f"{panel}-panel", 0.6)
    first, run = plot.mapping.view, hand.scene.run
    hand.wheel(middle, 2)
    zoomed = plot.mapping.view
    assert zoomed.width < first.width
    hand.drag(middle, middle + QPoint(30, 0), RIGHT)
    assert plot.mapping.view.left < zoomed.left
    hand.click(f"{panel}-fit")
    assert (plot.mapping.view, hand.scene.run) == (first, run)
    hand.click(f"{panel}-enlarge")
    assert [name for name, each in hand.window.panel_grid.panels.items() if each.isVisible()] == [
        PanelName(panel)
    ]


@pytest.mark.parametrize(
    ("x", "y", "sentence"),
    [
        ([], [], "No points yet"),
        ([2], [3], "One point"),
        ([0], [0], "One point"),
        ([0.1] * 3, [1, 2, 3], "All x are equal"),
        ([1, 2, 3], [4, 4, 4], "perfect fit"),
        ([1, 2, 3], [0, 0, 0], "perfect fit"),
        ([0.1, 0.2, 0.3], [0.3, 0.6, 0.9], "perfect fit"),
        ([1e-9, 2e-9, 4e-9], [1e12, 3e12, 2e12], "Not converged"),
        ([1e12, 3e12, 2e12], [1e-9, 2e-9, 4e-9], "Not converged"),
        ([1.7e9, 1.7e9 + 60, 1.7e9 + 90], [1, 3, 2], "Not converged"),
    ],
)
def test_awkward_data_gets_a_picture_and_a_plain_sentence(hand, x, y, sentence):
    hand.load(x, y)
    hand.keys("5", "F", "Q", "End")
    assert sentence in hand.text("verdict")
    hand.type("alpha-field", "1e40")
    hand.keys("End", "A", "X", "Right")
    hand.check_sane()
    for measure in ("absolute", "signed"):
        hand.choose(measure)
        hand.keys("R", "2")
        hand.check_sane()
    hand.keys("5")
    for _ in range(180):
        hand.window.panel_grid.panels[PanelName.CONTOUR].scroll_by(-10, QPointF(100, 100))
    hand.keys("R")
    assert hand.frame.theta == (0, 0)


def test_the_step_field_shows_where_an_overflowing_run_stopped(hand):
    hand.type("step-field", "5000")
    hand.type("alpha-field", "5")
    assert hand.text("step-field") == str(hand.frame.live.step) != "5000"


def test_doing_nothing_keeps_redo(hand):
    hand.keys("3", "Right", "Ctrl+Z", "3")
    hand.click("bowl-panel")
    assert hand.store.undo_stack.can_redo


def test_the_bowl_sharpens_once_the_wheel_has_stopped(hand, qtbot):
    hand.click("layout All-button")
    bowl = hand.find("bowl-panel")
    for _ in range(3):
        hand.wheel(hand.within("contour-panel"), 1)
    coarse = bowl.grab().toImage()
    qtbot.waitUntil(lambda: bowl.grab().toImage() != coarse)
    assert not any(timer.isActive() for timer in bowl.findChildren(QTimer))
