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


def packed(rgb: Floats) -> NDArray[np.uint32]:
    """Rows of red, green and blue as Qt's opaque 32-bit colours."""
    channels = rgb.clip(0, 255).astype(np.int64)
    return (channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2] | 0xFF000000).astype(np.uint32)


@lru_cache(maxsize=4)
def _packed_ramp(theme: Theme) -> NDArray[np.uint32]:
    return packed(theme.ramp)


def colour_map(surface: Surface, view: View, theme: Theme) -> QImage:
    shares = (np.arange(_SIDE) + 0.5) / _SIDE
    shades = contours.shades(
        surface, view, view.left + shares[None, :] * view.width, view.top - shares[:, None] * view.height
    )
    pixels = _packed_ramp(theme)[(255 * shades).astype(np.intp)]
    return QImage(pixels.data, _SIDE, _SIDE, QImage.Format.Format_RGB32).copy()
