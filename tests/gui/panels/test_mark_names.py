"""Pointing at a mark names it."""

import pytest
from PySide6.QtCore import QPoint

import textbook
from hand import BROKEN_NUMBER
from thetalab.geometry import contours, pace


def test_pointing_at_the_minimum_names_it_until_the_pointer_leaves(hand):
    hand.load([1, 2, 3, 4], [2, 3, 5, 4])
    panel = hand.find("contour-panel")
    hand.move(hand.spot("contour", *hand.frame.minima[0]) + QPoint(3, 3))
    assert panel.pointed_name == "Minimum: the lowest cost"
    hand.check_painted()
    hand.move(hand.within("alpha-field"))
    assert panel.pointed_name == ""
    hand.check_painted()


def name_at(hand, panel, x, y):
    hand.move(hand.spot(panel, x, y))
    return hand.find(f"{panel}-panel").pointed_name


def test_a_ring_gives_the_cost_that_the_plain_sum_gives_there(hand):
    hand.choose("enlarge contour")
    rings = contours.round_rings(hand.frame.bowl, hand.find("contour-panel").mapping.view)
    theta = rings.segments[:2, rings.owners == 4][:, 0]
    cost = textbook.cost(*hand.scene.points.xy, *theta)
    assert (
        name_at(hand, "contour", *theta)
        == f"Contour at J = {cost:.6g}: every θ on this ring has the same cost"
    )


def test_a_step_has_one_name_on_the_contours_and_in_the_history(hand):
    hand.type("alpha-field", "0.03")
    hand.keys("Right", "Right", "Right", "Right", "Z")
    theta = hand.frame.trace.theta(1)
    cost = textbook.cost(*hand.scene.points.xy, *theta)
    assert name_at(hand, "contour", *theta) == f"Step 1: J = {cost:#.4g}"
    across = pace.along_axis(1.0, hand.scene.views.spread_steps)
    assert name_at(hand, "history", across, cost) == f"Step 1: J = {cost:#.4g}"


def test_names_follow_the_notation(hand):
    hand.choose("notation")
    assert name_at(hand, "contour", *hand.frame.theta).startswith("Current (b, w)")


def test_fog_hides_the_minimum_from_the_eye_and_the_pointer_until_it_lifts(hand):
    low = hand.frame.minima[0]
    hand.choose("best-line")
    hand.click(hand.spot("contour", -5, -1))
    hand.choose("fog")
    frame, panel = hand.frame, hand.find("contour-panel")
    assert not (frame.minima or frame.best_line or frame.limit)
    assert "minimum" not in hand.described("contour")
    assert (
        panel.grab().toImage().pixelColor(panel.mapping.at(*low).toPoint()).name() == panel.theme.colours.fog
    )
    assert name_at(hand, "contour", *low).startswith("Fog")
    hand.check_painted()
    hand.choose("fog")
    assert hand.frame.minima == (low,)
    assert hand.frame.best_line


@pytest.mark.parametrize("extra", ["fog", "hills", "scale", "lock"])
@pytest.mark.parametrize(
    "x", [[3], [2, 2, 2], [0, 0], [1.7e12, 1.7e12 + 60, 1.7e12 + 200], [852, 1416, 2104], [1, 2, 4]], ids=str
)
def test_any_data_can_be_zoomed_to_its_path_and_pointed_at(hand, x, extra):
    hand.load(x, [2, 5, 4][: len(x)])
    hand.choose(extra)
    hand.choose("layout Descent")
    hand.type("alpha-field", "0.4")
    hand.keys(*["Right"] * 6, "Z")
    for panel in ("contour-panel", "history-panel"):
        for share in (0.3, 0.55, 0.7):
            hand.move(hand.within(panel, share, share))
            assert not BROKEN_NUMBER.search(hand.find(panel).pointed_name)
    hand.move(hand.within("contour-panel"))
    assert hand.find("contour-panel").pointed_name
    hand.check_sane()
