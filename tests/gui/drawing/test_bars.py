"""Filled bars cover the pixels that Qt's own strokes do."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.style.theme import Theme

# Upwards, downwards, with no length, and from beyond the edge.
UPRIGHTS = np.array([[10.1, 50.6, 10.1, 20.2], [30.7, 5.3, 30.7, 44.9], [45.2, 9.2] * 2, [-3, -80, -3, 99]]).T


def painted(ratio, paint):
    image = QImage(60 * ratio, 60 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill("white")
    with QPainter(image) as painter:
        paint(PixelPainter(painter, QRectF(0, 0, 60, 60), Theme()))
    return bytes(image.constBits())


@pytest.mark.parametrize(("ratio", "width"), [(1, 2), (1, 3), (2, 1), (2, 2.5), (3, 2)])
def test_bars_are_where_strokes_would_be(qapp, ratio, width):
    pen = Theme().pen("black", width)
    bars = painted(ratio, lambda canvas: canvas.bars(UPRIGHTS, pen))
    assert bars == painted(ratio, lambda canvas: canvas.segments(UPRIGHTS, pen, smooth=False))
    assert bars != painted(ratio, lambda canvas: None)
