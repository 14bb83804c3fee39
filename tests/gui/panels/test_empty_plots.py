"""Plots that had nothing to show, once they have."""

from thetalab_gui.panels.base.plot import Plot


def test_axes_keep_their_room_when_the_layout_changed_while_there_were_no_points(hand):
    def areas():
        hand.load([1, 2, 3], [2, 3, 5])
        return [each.mapping.area for each in hand.window.findChildren(Plot) if each.isVisible()]

    before, size = areas(), hand.window.size()
    hand.choose("clear")
    for each in (size * 0.8, size):
        hand.window.resize(each)
        hand.settle()
    assert areas() == before
    hand.check_painted()
