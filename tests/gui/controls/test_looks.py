"""The controls keep their hierarchy, their room and their place."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLabel

from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.field import Field
from thetalab_gui.controls.slider import Slider


def box_of(hand, widget):
    return QRect(widget.mapTo(hand.window, QPoint()), widget.size())


def settle(hand):
    for _ in range(4):  # nested layouts settle one after another
        hand.settle()


def test_play_is_the_one_filled_button(hand):
    hand.keys("F2", "F4")
    filled = [each for each in hand.window.findChildren(Button) if each.look is Look.FILLED]
    assert filled == [hand.find("play-button")]


def test_theta_is_in_no_panels_header(hand):
    hand.keys("5")
    assert {panel.header.caption for panel in hand.window.panel_grid.panels.values()} == {""}


@pytest.mark.filterwarnings("ignore:.* is deprecated. Use files:DeprecationWarning")  # as ziamath is imported
def test_the_formulas_are_one_click_away_and_follow_the_scene(hand):
    room = hand.window.panel_grid.height()
    hand.click("formulas-button")
    formulas = hand.find("formulas")
    assert formulas.isVisible() and "θ₀ := θ₀ − α ∂J/∂θ₀, θ₁ :=" in formulas.accessibleDescription()
    for command, said in (("scale", "θ₁′ := θ₁′"), ("notation", "b′ := b′"), ("lock", "f(x) = wx.")):
        hand.choose(command)
        assert said in formulas.accessibleDescription()
        formulas.grab()
    hand.keys("S", "F3")
    settle(hand)
    assert hand.window.panel_grid.height() == room


@pytest.mark.parametrize("leave", ["Return", "click"])
def test_a_refusal_points_at_its_field(hand, leave):
    hand.click("alpha-field")
    hand.write("fast")
    hand.keys(leave) if leave == "Return" else hand.click("step-field")
    message, field = (box_of(hand, hand.find(name)) for name in ("message", "alpha-field"))
    assert "not a number" in hand.message
    assert abs(message.bottom() - field.top()) < 5 and message.contains(field.center().x(), message.top())


def test_a_refusal_of_a_click_is_by_the_pointer_and_one_from_a_menu_is_at_the_top(hand):
    for alpha in range(1, 8):
        hand.type("alpha-field", f"0.00{alpha}")
        hand.click("keep-button")
    assert "At most 6" in hand.message
    assert box_of(hand, hand.find("message")).adjusted(0, 0, 0, 20).contains(hand.within("keep-button"))
    hand.choose("keep")
    assert box_of(hand, hand.find("message")).bottom() < hand.window.height() / 4


@pytest.mark.parametrize("size", [(800, 460), (1024, 768), (1280, 720)])
@pytest.mark.parametrize("editing", [False, True])
def test_larger_text_makes_nothing_smaller_or_overlap(hand, size, editing):
    hand.window.resize(*size)
    hand.keys(*["F2", "F4"] * editing, "4", "I", "Right")
    hand.choose("control measure")
    last = [0, 0]
    for command in ["normal-size", *["larger"] * 4]:
        hand.choose(command)
        settle(hand)
        theme, parts = hand.store.theme, []
        for kind in (Button, Field, Slider, QLabel):
            parts += [each for each in hand.window.findChildren(kind) if not each.visibleRegion().isEmpty()]
        parts = [each for each in parts if each.objectName() != "message"]
        seen = {
            each: each.visibleRegion().boundingRect().translated(box_of(hand, each).topLeft())
            for each in parts
        }
        assert not [(a, b) for a, b in combinations(parts, 2) if seen[a].intersects(seen[b])]
        assert all(each.width() >= theme.px(100) for each in parts if isinstance(each, Slider))
        texts = [each for each in parts if isinstance(each, Button) and each.look is not Look.ICON]
        assert [each.text() for each in texts if seen[each].width() < each.sizeHint().width()] == []
        sizes = [theme.px(hand.find(name).text_size) for name in ("line-readout", "verdict")]
        assert all(now >= before for now, before in zip(sizes, last, strict=True))
        last = sizes


def test_the_equation_holds_still_under_a_drag(hand):
    hand.type("theta1-field", "0.5")
    line, places = hand.find("line-readout"), []
    hand.press(hand.within("theta0-slider", 0.2))
    for share in [*np.linspace(0.2, 0.8, 13)] * 2:
        hand.move(hand.within("theta0-slider", share))
        places.append((len(line.text()), line.text_size, *line.lefts))
    assert len({each[0] for each in places}) > 1
    assert len({each[1:] for each in places[13:]}) == 1
    hand.release(hand.within("theta0-slider", 0.8))
    hand.check_painted()


def test_a_timestamps_numbers_fit_their_fields(hand):
    x = 1.7e12 + 1000.0 * np.arange(8)
    hand.load(x, 3 + 0.0123 * (x - x[0]))
    hand.type("theta0-field", "-20910000003.25")
    hand.type("theta1-field", "0.0123")
    hand.keys("I")
    hand.type("predict-field", "1700000004321")
    settle(hand)
    for field in map(hand.find, ("theta0-field", "theta1-field", "predict-field")):
        assert field.fontMetrics().horizontalAdvance(field.text()) <= field.width() - 11
    assert len(hand.text("theta0-field")) > 12
