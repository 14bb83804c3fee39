"""The order in which Tab visits the controls: as they are read, whatever order they were built in."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def arrange_tab_order(centre: QWidget) -> None:
    """`centre` holds the focus between controls, and keeps its place after the one that was last left."""
    stops = list(_stops(centre))
    left = centre.previousInFocusChain()
    stops.insert(stops.index(left) + 1 if left in stops else 0, centre)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _stops(parent: QWidget) -> Iterator[QWidget]:
    shown = [each for each in parent.children() if isinstance(each, QWidget) and each.isVisible()]
    for child in sorted(shown, key=cmp_to_key(_compare)):
        if child.isWindow():
            continue
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        yield from _stops(child)


def _compare(first: QWidget, second: QWidget) -> int:
    """Left to right if they share a row, and otherwise top to bottom."""
    one, other = first.geometry(), second.geometry()
    share_a_row = one.top() < other.bottom() and other.top() < one.bottom()
    return one.left() - other.left() if share_a_row else one.top() - other.top()
