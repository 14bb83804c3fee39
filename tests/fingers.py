"""Touches the real window, and holds its pen, as a user would."""

import math
from functools import cache

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


@cache
def _device(kind):
    return QTest.createTouchDevice(kind)


def ring(centre, radius=30, count=24):
    turns = (2 * math.pi * n / count for n in range(count + 1))
    return [centre + QPoint(round(radius * math.cos(turn)), round(radius * math.sin(turn))) for turn in turns]


def trace(hand, places):
    """Drag the mouse through the places."""
    hand.press(places[0])
    for place in places[1:]:
        hand.move(place)
    hand.release(places[-1])


class Fingers:
    """Places are in the window's pixels, and the nth place is the nth finger's."""

    def __init__(self, hand):
        self.hand, self._down = hand, []

    def put(self, *places):
        """Have fingers at just these places: move those that are down, add others, and lift the rest."""
        native = self.hand.window.windowHandle()
        touch = QTest.touchEvent(native, _device(QInputDevice.DeviceType.TouchScreen), False)
        for n, place in enumerate(places):
            if n >= len(self._down):
                touch.press(n, place, native)
            else:
                touch.move(n, place, native)
        for n in range(len(places), len(self._down)):
            touch.release(n, self._down[n], native)
        self._down = list(places)
        touch.commit()
        self.hand.settle()

    def trace(self, *places):
        for place in places:
            self.put(place)
        self.put()

    def pinch(self, centre, start, end, shift=None):
        """Two fingers, each `start` pixels from the centre and then `end`. One lands before the other."""
        self.put(centre - QPoint(start, 0))
        for share in (0, 0.25, 0.5, 1):
            middle = centre + (shift or QPoint()) * share
            half = QPoint(round(start + (end - start) * share), 0)
            self.put(middle - half, middle + half)
        self.put(self._down[0])
        self.put()

    def pinch_trackpad(self, at, growth):
        window, pad = self.hand.window, _device(QInputDevice.DeviceType.TouchPad)
        places = QPointF(at), QPointF(at), QPointF(window.mapToGlobal(at))
        event = QNativeGestureEvent(
            Qt.NativeGestureType.ZoomNativeGesture, pad, 2, *places, growth - 1, QPointF()
        )
        QApplication.sendEvent(window.windowHandle(), event)
        self.hand.settle()
