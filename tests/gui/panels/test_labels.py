"""Text on the plots can be read, and says what it is about."""

import re
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize

from thetalab.lecture import pages
from thetalab.lecture.document import PageLayout
from thetalab.model import edits, view_fitting
from thetalab.model.scene import PanelName
from thetalab.regression.points import Points
from thetalab_gui.style.theme import BODY


@pytest.mark.parametrize("size", [QSize(1024, 740), QSize(1280, 720)])
@pytest.mark.parametrize(
    "field, text", [("alpha-field", "0.5"), ("theta1-field", "0.76"), ("alpha-field", "0.05")]
)
def test_the_labels_of_the_history_keep_apart_wherever_a_run_ends(hand, labels, size, field, text):
    hand.window.resize(size)
    hand.type(field, text)
    hand.keys("End")
    assert not any(text.startswith("J =") for text in labels("history"))  # the readout has it
    hand.choose("control cost")
    boxes = labels("history")
    assert len(boxes) == 2
    assert not any(a.intersects(b) for a, b in combinations(boxes.values(), 2))


def test_the_intercept_has_a_short_name_where_its_long_one_would_cross_an_error(hand, labels):
    assert "intercept θ₀" in labels("data")
    hand.type("theta0-field", "1.642")
    hand.type("theta1-field", "0.3275")
    assert "θ₀" in labels("data")


def test_a_prediction_is_labelled_clear_of_a_crowd_and_given_in_full_under_the_pointer(hand, labels):
    rng = np.random.default_rng(1)
    x, y = np.append(rng.uniform(4, 6, 95), [0, 12]), np.append(rng.uniform(3, 7, 95), [0, 12])
    hand.load(x, y)
    hand.type("theta1-field", "1/1.03")
    hand.choose("predict")
    hand.type("predict-field", "5")
    box, plot = labels("data")["h(5) = 4.854"], hand.find("data-panel")
    assert not any(box.contains(plot.mapping.at(*point)) for point in zip(x, y, strict=True))
    assert "h(5) = 4.854368932" in hand.find("line-readout").toolTip()


@pytest.mark.parametrize("m", [9, 400, 5000])
def test_the_label_of_a_point_never_lies_on_another(hand, labels, m):
    rng = np.random.default_rng(2)
    x = rng.uniform(1, 9, m)
    hand.keys("5")
    hand.load(x, 2 + 0.7 * x + rng.normal(0, 0.9, m))
    hand.choose("best-line")
    hand.keys("End")
    for index in range(9):
        hand.move(hand.spot("data", *hand.scene.points[index]))
        boxes = labels("data")
        assert {"θ₀", "turn"} < set(boxes)
        assert any(text.startswith("best fit: h(x) = ") for text in boxes)
        assert not any(a.intersects(b) for a, b in combinations(boxes.values(), 2))


@pytest.mark.parametrize("keys", [("5",), ("4", "S", "End"), ("4", "S", "Q", "F")])
def test_the_credit_and_the_notes_keep_clear_of_the_handles_and_labels(hand, labels, keys):
    hand.choose("example Income and food (Engel, 1857)")
    hand.keys(*keys, "F5")
    boxes, handles = labels("data"), hand.find("data-panel")._handles().places.values()
    assert any("Engel" in text for text in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes.values(), 2))
    assert not any(box.contains(at) for box in boxes.values() for at in handles)


def test_a_verdict_that_must_shrink_does_so_as_a_whole(hand, monkeypatch):
    hand.load([1000, 1500, 2500], [200, 280, 450])
    hand.keys("Right")
    sizes, label, reasons = [], hand.find("verdict"), []
    monkeypatch.setattr(
        "thetalab_gui.controls.live_labels.write",
        lambda _, face, __, lines, ___: sizes.extend([face.font.pixelSize()] * len(lines)),
    )
    for width in range(350, 550, 10):
        label.setFixedWidth(width)
        sizes.clear()
        label.grab()
        reasons.append(sizes[1:])
    assert all(len(set(reason)) == 1 for reason in reasons)
    assert any(len(reason) == 2 and reason[0] < hand.store.theme.font(BODY).pixelSize() for reason in reasons)


def test_beside_other_runs_the_verdict_names_its_own(hand):
    hand.choose("compare-alphas")
    hand.keys("Right")
    assert hand.text("verdict").startswith("Descending (α = 0.05).")
    hand.choose("scatter")
    hand.keys("End")
    assert re.match(r"Converged after [\d,]+ steps from \(.*\d\)\. ", hand.text("verdict"))


def test_a_diverged_run_leaves_its_first_curve_in_view(hand, labels):
    hand.type("alpha-field", "0.5")
    hand.keys("End")
    assert "at step 0" in labels("cost-curve")


def test_points_clicked_from_left_to_right_leave_the_contours_in_good_shape(hand):
    hand.click("clear-button")
    for x in np.linspace(0.5, 6, 10):
        hand.click(hand.spot("data", x, 1 + 0.6 * x + 0.3 * np.sin(9 * x)))
        shown, fitted = (
            view_fitting.view_of(each, PanelName.CONTOUR) for each in (hand.scene, edits.refit(hand.scene))
        )
        assert (shown.width / shown.height) / (fitted.width / fitted.height) == pytest.approx(1, abs=0.3)


def test_a_note_makes_way_for_the_arrow_that_points_to_theta(hand, labels):
    plot = hand.find("cost-curve-panel")
    hand.press(hand.within("contour-panel", 0.95, 0.5))
    arrow = QPointF(plot.mapping.at(hand.frame.theta.theta1, 0).x(), plot.mapping.area.top() + 8)
    (box,) = (box for text, box in labels("cost-curve").items() if "held at" in text)
    assert hand.frame.score > plot.mapping.view.top
    assert box.left() < arrow.x() < box.right()
    assert box.top() > arrow.y() + 8
    hand.release(hand.within("contour-panel", 0.95, 0.5))


@pytest.mark.parametrize(
    "x, gap, shown",
    [(1 / 3, 1, "0.333333"), (0.123456, 1, "0.123456"), (2_451_545.25, 1 / 24, "2\u202f451\u202f545.25")],
)
def test_the_table_rounds_long_decimals_but_keeps_its_points_apart(hand, x, gap, shown):
    hand.load([x, x + gap, x + 2 * gap], [2 / 3, 1, 2])
    hand.keys("5")
    _, xs, ys, *_ = hand.find("working-panel").table.columns
    assert (xs.cells[0], ys.cells[0]) == (shown, "0.66666667")


@pytest.mark.parametrize("direction", [1, -1])
def test_the_notes_on_scaled_and_edited_data_hide_no_point(hand, labels, direction):
    points = Points.of(range(2015, 2023), [50, 47, 45, 41, 38, 36, 31, 30][::direction])
    hand.store.edit(lambda scene: edits.open_data(scene, points))
    hand.keys("End")
    hand.click(hand.spot("data", 2019, 49))
    plot = hand.find("data-panel")
    notes = [box for text, box in labels("data").items() if text.startswith(("Scaled", "This is no longer"))]
    assert len(notes) == 2
    assert not any(box.contains(plot.mapping.at(*point)) for box in notes for point in hand.scene.points.xy.T)


@pytest.mark.parametrize("start", [(4.5, -0.9), (3, 0.5), (-2, 0.2), (2, 0.3)])
def test_no_path_crosses_the_label_of_a_ring(hand, start):
    hand.type("theta0-field", str(start[0]))
    hand.type("theta1-field", str(start[1]))
    hand.keys("End")
    plot, run = hand.find("contour-panel"), hand.frame.live
    corners = plot.mapping.places(run.trace.path(run.step))
    x, y = np.linspace(corners[:, :-1], corners[:, 1:], 100, axis=1)
    assert len(plot._labels) > 1
    for left, top, right, bottom in (label.box for label in plot._labels):
        assert not ((left < x) & (x < right) & (top < y) & (y < bottom)).any()


def test_no_label_hides_a_point_of_the_projected_lecture(hand, labels):
    hand.keys("F2", "F5")
    hand.window.setGeometry(0, 0, 1280, 720)
    plot, hidden = hand.find("data-panel"), []
    for index, page in enumerate(hand.store.document.pages):
        for number, stage in enumerate(page.stages):
            if PanelName.DATA not in stage.scene.visible_panels or page.layout is PageLayout.ALONE:
                continue
            hand.store.edit_document(partial(pages.go_to, page_index=index, stage_index=number))
            hand.settle()
            for text, box in labels("data").items():
                if any(
                    box.adjusted(-3, -3, 3, 3).contains(plot.mapping.at(*xy))
                    for xy in stage.scene.points.xy.T
                ):
                    hidden.append((page.title, text))
    assert hand.window.size() == QSize(1280, 720)
    assert not hidden
