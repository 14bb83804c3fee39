"""The colours of the bowl and the hills, lit from the viewer's upper left."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QRadialGradient

from thetalab.base.arrays import Floats
from thetalab.geometry.surface_mesh import Facets
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.style.theme import Theme, rgb, tint

_CHANNELS = np.array([1 << 16, 1 << 8, 1], np.uint32)
_UP = np.array([0.0, 0.0, 1.0])
_RELIEF = np.array([[0.55], [0.55], [1.0]])  # lit as if less steep, or every slope would be in one shade
# Each stop of a gradient: where it is, its place on the colour map, and its light.
_INSIDE = ((0.0, 0.75, 0.6), (0.3, 0.45, 0.2), (0.65, 0.2, -0.15), (1.0, 0.0, -0.55))
_OUTSIDE = ((0.0, 0.1, -0.35), (0.3, 0.3, 0.65), (0.55, 0.1, -0.15), (0.8, 0.0, -0.75), (1.0, 0.0, -0.9))


@lru_cache(maxsize=8192)
def brush(colour: int) -> QBrush:
    return QBrush(QColor(colour))


@lru_cache(maxsize=16)
def bowl_brush(theme: Theme, inside: bool, opacity: float) -> QBrush:
    """The light falls on the right of the inside, fading with depth, and on the left of the outside."""
    gradient = QRadialGradient(0.66, 0.12, 0.85) if inside else QLinearGradient(0, 0.25, 1, 0.6)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    # The opacity goes in the colours, since a PDF's gradients ignore the painter's.
    stops, shades, lights = np.array(_INSIDE if inside else _OUTSIDE).T
    for stop, colour in zip(stops.tolist(), _lit(theme, shades, lights).tolist(), strict=True):
        gradient.setColorAt(stop, tint(QColor(colour).name(), opacity))
    return QBrush(gradient)


def facet_colours(theme: Theme, facets: Facets, projection: Projection) -> NDArray[np.uint32]:
    """Level ground has the colour map's own colour, nearly; slopes are lighter or darker."""
    lamp, normals = 0.7 * _UP - 0.68 * projection.right - 0.2 * projection.away, facets.normals * _RELIEF
    light = lamp @ normals / np.hypot(np.hypot(normals[0], normals[1]), 1.0)
    return _lit(theme, facets.shades, np.maximum(1.3 * light - 1.0, -0.7) * (1 - projection.flatness))


def wall_colour(theme: Theme, rightwards: float) -> QColor:
    """A side of the hills' block, which is darker the more it faces right."""
    return QColor(theme.colours.grid).darker(round(106 + 9 * rightwards))


@cache
def edge(theme: Theme) -> str:
    """The colour of the outline and the rings."""
    return QColor(*_tones(theme)[theme.dark].astype(int).tolist()).name()


@cache
def _tones(theme: Theme) -> tuple[Floats, Floats]:
    """Red, green and blue of the deepest shadow and the brightest light."""
    shadow = rgb(theme.colours.shadow)
    return (0.2 * shadow, 0.6 * shadow + 102) if theme.dark else (0.5 * shadow, rgb(theme.colours.paper))


def _lit(theme: Theme, shades: Floats, light: Floats) -> NDArray[np.uint32]:
    """Colours of the colour map, in light that runs from −1, deep shadow, to 1."""
    plain = theme.ramp.take((255 * shades).astype(np.intp), axis=0).astype(float)
    darkest, brightest = _tones(theme)
    if theme.dark:  # the map is nearly as dark as the paper, which leaves no room for shadows
        plain = (plain + rgb(theme.colours.shadow)) / 2
    light = light.clip(-1, 1)[:, None]
    colours: NDArray[np.uint32] = (
        plain + (np.where(light > 0, brightest, darkest) - plain) * np.abs(light)
    ).astype(np.uint32) @ _CHANNELS
    return colours
