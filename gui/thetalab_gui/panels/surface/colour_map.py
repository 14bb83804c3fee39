"""J as a small grid of shades, for the theme's colour map."""

import numpy as np
from numpy.typing import NDArray

from thetalab.geometry import contours
from thetalab.geometry.view import View
from thetalab.regression.surface import Surface

_SIDE = 48
_SHARES = (np.arange(_SIDE) + 0.5) / _SIDE


def shades_of(surface: Surface, view: View) -> NDArray[np.uint8]:
    """Rows from the top of the view down, in which 0 is the lowest J and 255 the last ring."""
    theta0, theta1 = view.left + _SHARES * view.width, view.top - _SHARES[:, None] * view.height
    return (255 * contours.shades(surface, view, theta0, theta1)).astype(np.uint8)
