"""Pointing at a mark names it."""

from PySide6.QtCore import QPoint


def test_pointing_at_the_minimum_names_it_until_the_pointer_leaves(hand):
    hand.load([1, 2, 3, 4], [2, 3, 5, 4])
    panel = hand.find("contour-panel")
    hand.move(hand.spot("contour", *hand.frame.minima[0]) + QPoint(3, 3))
    assert panel.pointed_name == "Minimum: the lowest cost"
    hand.check_painted()
    hand.move(hand.within("alpha-field"))
    assert panel.pointed_name == ""
    hand.check_painted()
