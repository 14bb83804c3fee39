"""Typing a plot's axis ranges."""

import math

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from thetalab.geometry.view import View


def type_ranges(hand, **texts):
    for name, text in texts.items():
        field = hand.find(name.replace("_", "-"))
        field.selectAll()
        QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    hand.settle()


@pytest.mark.parametrize("panel", ["data", "cost-curve", "contour"])
def test_typed_ends_are_shown_exactly_and_the_others_stay(hand, panel):
    plot = hand.find(f"{panel}-panel")
    before = plot.mapping.view
    hand.choose(f"ranges {panel}")
    type_ranges(hand, x_from="-1/2", x_to="12")
    assert plot.mapping.view == View(-0.5, 12, before.bottom, before.top, by_hand=True)
    hand.choose("undo")
    assert plot.mapping.view == before


def test_logarithmic_axes_take_the_numbers_on_their_ticks(hand):
    hand.choose("log-cost")
    assert hand.scene.views.spread_steps
    hand.choose("ranges history")
    type_ranges(hand, x_from="1", x_to="50", y_from="0", y_to="100")
    assert hand.text("complaint") == "On a logarithmic axis, J must be above 0."
    type_ranges(hand, y_from="0.1")
    view = hand.scene.views.history
    assert (view.left, view.right, view.bottom, view.top) == pytest.approx((math.log(2), math.log(51), -1, 2))


@pytest.mark.parametrize(("text", "cause"), [("-99", "smaller number"), ("wide", "wide"), ("1e200", "1e110")])
def test_a_bad_range_says_why_and_changes_nothing(hand, text, cause):
    before, plot = hand.scene, hand.find("data-panel")
    area = plot.mapping.area
    numbers = plot.mapTo(hand.window, QPoint(200, int(area.bottom()) + 10))
    QTest.mouseDClick(hand.window.windowHandle(), Qt.MouseButton.LeftButton, pos=numbers)
    type_ranges(hand, x_to=text)
    assert cause in hand.text("complaint")
    assert hand.find("axis-ranges").isVisible()
    assert hand.scene == before
