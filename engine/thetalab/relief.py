"""J as a surface in a box, for drawing in three dimensions.

In the box, θ0 and θ1 run from −½ to ½ across the view and J from 0 to 1. Places are three rows.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from thetalab import contours
from thetalab.arrays import Floats, Real
from thetalab.cost import Bowl
from thetalab.problem import Surface
from thetalab.thinning import clipped, joined
from thetalab.view import View

_FINE, _COARSE = (10, 40, 32), (4, 20, 16)  # bands and sectors of a bowl, and cells along the hills
_CORNERS = np.array([[-0.5, -0.5, 0.5, 0.5], [-0.5, 0.5, -0.5, 0.5]])
# A bowl is drawn at least this wide, as a share of the box. A narrower one becomes an open valley.
_LEAST_WIDTH = 0.22


@dataclass(frozen=True)
class Relief:
    surface: Surface
    view: View
    coarse: bool = False  # fewer facets, for while it moves

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """J at the floor and the top of the box. The floor is 0 unless that would flatten the bowl."""
        if not isinstance(self.surface, Bowl):
            return 0.0, max(4.5, float(self.surface.cost(*self._thetas(_CORNERS)).max()))
        depth, floor = self._rim**2 / 2, self.surface.floor
        return max(floor - depth, 0.0), floor + depth

    def place(self, theta0: Real, theta1: Real) -> Floats:
        (x, y), (low, high) = self.view.centre, self.cost_range
        height = (self.surface.cost(theta0, theta1) - low) / self._depth(low, high)
        return np.array([(theta0 - x) / self.view.width, (theta1 - y) / self.view.height, height])

    def normals(self, places: Floats) -> Floats:
        """Upward, and not of unit length."""
        slope0, slope1 = self.surface.gradient(*self._thetas(places))
        depth = self._depth(*self.cost_range)
        return np.array(
            [-slope0 * self.view.width / depth, -slope1 * self.view.height / depth, 1 + 0 * slope0]
        )

    @cached_property
    def facets(self) -> tuple[Floats, Floats, Floats]:
        """The four corners of each facet, its normal, and its place on the colour map."""
        grid = self.place(*self._mesh)
        corners = np.stack([grid[:, :-1, :-1], grid[:, 1:, :-1], grid[:, 1:, 1:], grid[:, :-1, 1:]], axis=-1)
        corners = corners.reshape(3, -1, 4)
        middles = corners.mean(axis=2)
        return (
            corners,
            self.normals(middles),
            contours.shades(self.surface, self.view, *self._thetas(middles)),
        )

    @cached_property
    def all_rings(self) -> Floats:
        """The contour panel's rings, as segments across the floor."""
        return self._across_floor(
            contours.rings(self.surface, self.view, contours.levels(self.surface, self.view))
        )

    @cached_property
    def rings(self) -> tuple[Floats, Floats, Floats]:
        """Starts, ends and normals of the segments of those rings that lie on the surface, and its rim."""
        levels = contours.levels(self.surface, self.view)
        if isinstance(self.surface, Bowl):
            levels = np.append(levels[levels < 0.99 * self._rim], self._rim)
        curves = contours.rings(self.surface, self.view, levels)
        if self.coarse:
            curves = [
                curve[:, ::2] if curve.shape[1] % 2 and curve.shape[1] > 40 else curve for curve in curves
            ]
        starts, ends = self.lifted(curves)
        return starts, ends, self.normals(starts)

    def lifted(self, curves: list[Floats]) -> tuple[Floats, Floats]:
        """The starts and ends of the curves' segments, cut to the box and raised to their J."""
        flat = self._across_floor(curves)
        places = self.place(*self._thetas(np.concatenate([flat[:2], flat[2:]], axis=1)))
        return places[:, : flat.shape[1]], places[:, flat.shape[1] :]

    def _across_floor(self, curves: list[Floats]) -> Floats:
        segments = joined(*curves)
        centre, size = np.array(self.view.centre * 2), np.array((self.view.width, self.view.height) * 2)
        return clipped((segments - centre[:, None]) / size[:, None], -0.5, 0.5)

    def _thetas(self, places: Floats) -> tuple[Floats, Floats]:
        x, y = self.view.centre
        return x + places[0] * self.view.width, y + places[1] * self.view.height

    @staticmethod
    def _depth(low: float, high: float) -> float:
        return max(high - low, 1e-15 * high, 1e-200)

    @cached_property
    def _axes(self) -> tuple[float, float, Floats]:
        """In the box: how fast the radius grows across the valley and along it, and the direction across."""
        assert isinstance(self.surface, Bowl)
        data, view = self.surface.data, self.view
        stretch = np.array(
            [[view.width, data.mean_x * view.height], [0, math.sqrt(data.variance_x) * view.height]]
        )
        _, (across, _), directions = np.linalg.svd(stretch)
        return float(across), float(stretch[0, 0] * (stretch[1, 1] / across) / across), directions[0]

    @cached_property
    def _rim(self) -> float:
        assert isinstance(self.surface, Bowl)
        return max(contours.closed_radius(self.surface, self.view), _LEAST_WIDTH / 2 * self._axes[0])

    @cached_property
    def _mesh(self) -> tuple[Floats, Floats]:
        bands, sectors, cells = _COARSE if self.coarse else _FINE
        if not isinstance(self.surface, Bowl):
            lines = np.linspace(-0.5, 0.5, cells + 1)
            return self._thetas(np.array(np.meshgrid(lines, lines)))
        steep, gentleness, across = self._axes
        along = np.array([-across[1], across[0]])[:, None, None]
        sizes = np.linspace(0, self._rim / steep, bands + 1)[:, None]
        angles = np.linspace(0, math.tau, sectors + 1)
        lowest = self.place(*_lowest(self.surface, self.view))[:2, None, None]
        ribs = (lowest + across[:, None, None] * sizes * np.cos(angles)).clip(-0.5, 0.5)
        # Each ring is an ellipse; where it leaves the box, slide its corners back along the valley.
        walls = (np.array([-0.5, 0.5])[:, None, None, None] - ribs) / np.where(
            np.abs(along) < 1e-9, 1e-9, along
        )
        lengths = sizes * np.sin(angles) / max(gentleness, 1e-6)
        return self._thetas(
            ribs + along * lengths.clip(walls.min(axis=0).max(axis=0), walls.max(axis=0).min(axis=0))
        )


def _lowest(bowl: Bowl, view: View) -> tuple[float, float]:
    """The bottom of the bowl. In a trough, the place on its floor that is nearest the middle of the view."""
    if bowl.data.variance_x:
        return bowl.bottom
    (theta0, theta1), rate = view.centre, bowl.data.mean_x * view.height
    move = bowl.mean_error(theta0, theta1) / (view.width**2 + rate**2)
    return theta0 - move * view.width**2, theta1 - move * rate * view.height


@lru_cache(maxsize=2)
def relief_of(surface: Surface, view: View, coarse: bool = False) -> Relief:
    """The box is the contour panel's view, moved just enough to keep the bottom of the bowl inside it."""
    if isinstance(surface, Bowl):
        theta0, theta1 = _lowest(surface, view)
        x, y = view.centre
        dx = theta0 - min(max(theta0, x - 0.3 * view.width), x + 0.3 * view.width)
        dy = theta1 - min(max(theta1, y - 0.3 * view.height), y + 0.3 * view.height)
        view = View.spanning(view.left + dx, view.right + dx, view.bottom + dy, view.top + dy)
    return Relief(surface, view, coarse)
