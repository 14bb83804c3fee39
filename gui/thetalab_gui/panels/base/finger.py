"""How a finger differs from a mouse. Qt delivers one finger as mouse events."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QInputDevice, QMouseEvent

_LEAST_MOUSE_DRAG = 4  # pixels
_EXTRA_REACH = 11  # pixels, which make a point's target over 44 across


def is_finger(event: QMouseEvent) -> bool:
    return event.deviceType() == QInputDevice.DeviceType.TouchScreen


def is_drag(moved: QPointF, by_finger: bool) -> bool:
    """Whether a press that has moved this far is no longer a click or a tap."""
    if by_finger:
        return math.hypot(moved.x(), moved.y()) > QGuiApplication.styleHints().startDragDistance()
    return moved.manhattanLength() >= _LEAST_MOUSE_DRAG


def places_under(at: QPointF, scale: float) -> Iterator[QPointF]:
    """The places that a fingertip covers, from its middle outwards."""
    yield at
    for radius in (_EXTRA_REACH * scale / 2, _EXTRA_REACH * scale):
        for eighth in range(8):
            yield at + QPointF(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) * radius
