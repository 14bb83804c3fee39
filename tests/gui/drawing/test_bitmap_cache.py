"""The bitmaps that panels keep."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from thetalab_gui.drawing.bitmap_cache import BitmapCache


def test_a_layer_with_no_room_is_not_painted(hand):
    cache, target, painted = BitmapCache(hand.store), QPixmap(9, 9), []
    with QPainter(target) as painter:
        for height in (0, -3, 5):
            cache.paint("layer", 1, painter, QRectF(0, 0, 5, height), lambda _, h=height: painted.append(h))
    assert painted == [5]
