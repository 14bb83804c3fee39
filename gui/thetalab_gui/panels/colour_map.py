"""J's colour map as a small image, which Qt stretches smoothly."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from thetalab import contours
from thetalab.arrays import Floats
from thetalab.problem import Surface
from thetalab.view import View
from thetalab_gui.theme import Theme

_SIDE = 64
_SHARES = (np.arange(_SIDE) + 0.5) / _SIDE
_CHANNELS = np.array([1 << 16, 1 << 8, 1], np.uint32)


def packed(rgb: Floats) -> NDArray[np.uint32]:
    """Rows of red, green and blue as Qt's opaque 32-bit colours."""
    return np.minimum(np.maximum(rgb, 0), 255).astype(np.uint32) @ _CHANNELS | np.uint32(0xFF000000)


@lru_cache(maxsize=4)
def _packed_ramp(theme: Theme) -> NDArray[np.uint32]:
    return packed(theme.ramp)


def colour_map(surface: Surface, view: View, theme: Theme) -> QImage:
    shades = contours.shades(
        surface, view, view.left + _SHARES * view.width, view.top - _SHARES[:, None] * view.height
    )
    pixels = _packed_ramp(theme).take((255 * shades).astype(np.intp))
    return QImage(pixels.data, _SIDE, _SIDE, QImage.Format.Format_RGB32).copy()
