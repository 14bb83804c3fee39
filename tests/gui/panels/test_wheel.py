"""The wheel zooms both axes or one, and is no edit when it changes nothing."""

import pytest
from PySide6.QtCore import QPoint, Qt

from hand import PLAIN
from thetalab.model import edits

PLOTS = ["data", "cost-curve", "contour", "history"]
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def all_panels(hand):
    hand.store.edit(lambda scene: edits.use_layout(scene, "All"))
    hand.settle()


@pytest.mark.parametrize("name", [*PLOTS, "bowl"])
@pytest.mark.parametrize("notches", [0, 1])
def test_scrolling_sideways_keeps_redo(hand, name, notches):
    hand.keys("Right", "Ctrl+Z")
    before = hand.scene
    hand.wheel(hand.within(f"{name}-panel"), notches, sideways=3)
    assert hand.scene == before and hand.store.undo_stack.can_redo


@pytest.mark.parametrize("name", PLOTS)
def test_one_axis_zooms_alone(hand, name):
    plot = hand.find(f"{name}-panel")

    def growth(place, *wheel):
        before, area = plot.mapping.view, plot.mapping.area.toRect()
        x, y = area.center().toTuple()
        at = {"plot": (x, y), "x": (x, area.bottom() + 12), "y": (area.left() - 12, y)}[place]
        hand.wheel(plot.mapTo(hand.window, QPoint(*at)), *wheel)
        return pytest.approx(
            (plot.mapping.view.width / before.width, plot.mapping.view.height / before.height)
        )

    assert growth("plot", 1, PLAIN) == (0.85, 0.85)
    assert growth("x", 1) == (0.85, 1)
    assert growth("y", 1) == (1, 0.85)
    assert growth("plot", 1, SHIFT) == (0.85, 1)
    assert growth("plot", 0, SHIFT, 1) == (0.85, 1)
    assert growth("plot", 1, CTRL) == (1, 0.85)


def test_equal_axes_zoom_together(hand):
    hand.choose("equal-axes")
    plot = hand.find("contour-panel")
    before = plot.mapping.view
    hand.wheel(hand.within("contour-panel"), 1, SHIFT)
    assert plot.mapping.view.height / before.height == pytest.approx(0.85, rel=0.05)
