"""Handing Qt thousands of lines or stamps straight out of an array, with no Python object for each."""

from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QRect
from PySide6.QtGui import QPainter, QPixmap
from shiboken6 import wrapInstance

from thetalab.base.arrays import Floats

_MOST_AT_ONCE = 2048
_LINES = np.empty((_MOST_AT_ONCE, 4))
# x, y, the left, top, width and height to copy, two scales, turn and opacity
_STAMPS = np.tile([0.0] * 9 + [1.0], (_MOST_AT_ONCE, 1))
_BOXES = np.empty((_MOST_AT_ONCE, 4), np.int32)
_FIRST_BOX: Any = wrapInstance(_BOXES.ctypes.data, QRect)
_FIRST_LINE: Any = wrapInstance(_LINES.ctypes.data, QLineF)
_FIRST_STAMP: Any = wrapInstance(_STAMPS.ctypes.data, QPainter.PixmapFragment)


def draw_lines(painter: QPainter, segments: Floats) -> None:
    for first in range(0, segments.shape[1], _MOST_AT_ONCE):
        lines = segments[:, first : first + _MOST_AT_ONCE].T
        _LINES[: len(lines)] = lines
        painter.drawLines(_FIRST_LINE, len(lines))


def draw_boxes(painter: QPainter, boxes: Floats) -> None:
    """The four rows are the first column and row of pixels in each, and the last."""
    for first in range(0, boxes.shape[1], _MOST_AT_ONCE):
        some = boxes[:, first : first + _MOST_AT_ONCE].T
        _BOXES[: len(some)] = some
        painter.drawRects(_FIRST_BOX, len(some))


def draw_stamps(painter: QPainter, places: Floats, picture: QPixmap, ratio: float) -> None:
    """Each on a whole pixel of the screen, which has `ratio` of them to each of Qt's."""
    centres = (np.rint(places) if ratio == 1 else np.rint(places * ratio) / ratio).T
    for first in range(0, len(centres), _MOST_AT_ONCE):
        count = min(len(centres) - first, _MOST_AT_ONCE)
        _STAMPS[:count, :2] = centres[first : first + count]
        _STAMPS[:count, 4:8] = picture.width(), picture.height(), 1 / ratio, 1 / ratio
        painter.drawPixmapFragments(_FIRST_STAMP, count, picture)
