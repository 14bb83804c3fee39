"""J as a surface in a box, for drawing in three dimensions.

In the box, θ0 and θ1 run from −½ to ½ across the view and J from 0 to 1. Places are three rows, and
in each row of segments come their starts and then their ends.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from thetalab.base.arrays import Floats, Indices, Real
from thetalab.geometry import contours
from thetalab.geometry.thinning import clipped
from thetalab.geometry.view import View
from thetalab.regression.bowl import Bowl
from thetalab.regression.surface import Surface

_FINE_CELLS, _COARSE_CELLS = 32, 16  # along each side of a square grid
_FINE_WEB, _COARSE_WEB = (10, 40), (4, 20)  # bands and sectors of a bowl
FLOOR_CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_QUARTERS = np.full(4, 0.25)
# A bowl is drawn at least this wide, as a share of the box. A narrower one becomes an open valley.
_LEAST_WIDTH = 0.22


@dataclass(frozen=True)
class SurfaceMesh:
    """The facets and rings of any surface, over a square grid."""

    surface: Surface
    view: View
    coarse: bool = False  # fewer facets, for while it moves

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """J at the floor and the top of the box."""
        return 0.0, max(4.5, float(self.surface.cost(*self._thetas(np.array(FLOOR_CORNERS).T)).max()))

    def place(self, theta0: Real, theta1: Real) -> tuple[Real, Real, Real]:
        (x, y), view = self.view.centre, self.view
        return (theta0 - x) / view.width, (theta1 - y) / view.height, self._height(theta0, theta1)

    def raised(self, floor: Floats) -> Floats:
        """Places on the floor, as two rows, raised to their J."""
        return np.concatenate([floor, self._height(*self._thetas(floor))[None]])

    def normals(self, places: Floats) -> Floats:
        """Upward, and not of unit length."""
        slope0, slope1 = self.surface.gradient(*self._thetas(places))
        across, along = self.view.width / self._depth, self.view.height / self._depth
        return np.array([slope0 * -across, slope1 * -along, 1 + 0 * slope0])

    @cached_property
    def facets(self) -> tuple[Floats, Floats, Floats]:
        """The four corners of each facet, its normal, and its place on the colour map."""
        mesh = self._mesh
        corners = self.raised(mesh.reshape(2, -1)).take(_quads(*mesh.shape[1:]), axis=1)
        middles = corners @ _QUARTERS
        return (
            corners,
            self.normals(middles),
            contours.shades(self.surface, self.view, *self._thetas(middles)),
        )

    @cached_property
    def all_rings(self) -> Floats:
        """The contour panel's rings."""
        return self.lifted(contours.rings(self.surface, self.view, contours.levels(self.surface, self.view)))

    @cached_property
    def rings(self) -> tuple[Floats, Floats]:
        """The segments of those rings that lie on the surface, and of its rim, with their normals."""
        segments = self.lifted(contours.rings(self.surface, self.view, self._ring_levels, self.coarse))
        return segments, self.normals(segments[:, 0])

    def lifted(self, segments: Floats) -> Floats:
        """Segments of θ, cut to the box and raised to their J."""
        centre, size = self._frame
        floor = clipped((segments - centre) / size, -0.5, 0.5)
        return self.raised(floor.reshape(2, 2, -1).swapaxes(0, 1))

    def _thetas(self, places: Floats) -> tuple[Floats, Floats]:
        x, y = self.view.centre
        return x + places[0] * self.view.width, y + places[1] * self.view.height

    def _height(self, theta0: Real, theta1: Real) -> Real:
        return (self.surface.cost(theta0, theta1) - self.cost_range[0]) / self._depth

    @cached_property
    def _frame(self) -> tuple[Floats, Floats]:
        """The view's centre and size, for each row of a segment."""
        centre, size = np.array([self.view.centre * 2, (self.view.width, self.view.height) * 2])[..., None]
        return centre, size

    @cached_property
    def _depth(self) -> float:
        low, high = self.cost_range
        return max(high - low, 1e-15 * high, 1e-200)

    @cached_property
    def _ring_levels(self) -> Floats:
        return contours.levels(self.surface, self.view)

    @cached_property
    def _mesh(self) -> Floats:
        """A grid of places on the floor."""
        lines = np.linspace(-0.5, 0.5, (_COARSE_CELLS if self.coarse else _FINE_CELLS) + 1)
        return np.array(np.meshgrid(lines, lines))


@dataclass(frozen=True)
class BowlMesh(SurfaceMesh):
    """The mesh of a least-squares bowl, which follows its rings and ends at a level rim."""

    surface: Bowl

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """The floor is 0 unless that would flatten the bowl."""
        depth, floor = self._rim**2 / 2, self.surface.min_cost
        return max(floor - depth, 0.0), floor + depth

    @cached_property
    def _ring_levels(self) -> Floats:
        levels = contours.levels(self.surface, self.view)
        return np.array([*levels[levels < 0.99 * self._rim].tolist(), self._rim])

    @cached_property
    def _axes(self) -> tuple[float, float, float]:
        """In the box: how fast the radius grows across the valley and along it, and the angle of across.

        These are the singular values and first direction of [[a, b], [0, d]], which makes rings circles.
        """
        data, view = self.surface.data, self.view
        a, b, d = view.width, data.mean_x * view.height, math.sqrt(data.variance_x) * view.height
        across = (math.hypot(a + d, b) + math.hypot(a - d, b)) / 2
        return across, a * (d / across) / across, (math.atan2(b, a + d) + math.atan2(b, a - d)) / 2

    @cached_property
    def _rim(self) -> float:
        return max(contours.closed_radius(self.surface, self.view), _LEAST_WIDTH / 2 * self._axes[0])

    @cached_property
    def _mesh(self) -> Floats:
        """Rings and spokes round the bottom of the bowl."""
        bands, sectors = _COARSE_WEB if self.coarse else _FINE_WEB
        steep, gentleness, angle = self._axes
        size = self._rim / steep
        cos, sin = (each if abs(each) > 1e-9 else 1e-9 for each in (math.cos(angle), math.sin(angle)))
        lowest = self.place(*_lowest(self.surface, self.view))[:2]
        middle, across, along = np.array([lowest, (cos, sin), (-sin, cos)])[..., None, None]
        widths, lengths = _web(bands, sectors)
        ribs = np.minimum(np.maximum(middle + across * size * widths, -0.5), 0.5)
        # Each ring is an ellipse; where it leaves the box, slide its corners back along the valley.
        to_middle, to_wall = -ribs / along, 0.5 / np.abs(along)
        least, most = np.maximum(*(to_middle - to_wall)), np.minimum(*(to_middle + to_wall))
        lengths = lengths * size / max(gentleness, 1e-6)
        mesh: Floats = ribs + along * np.minimum(np.maximum(lengths, least), most)
        if not self.coarse:
            for beyond in (lengths - most, least - lengths):
                if beyond.max() > 0:
                    _meet_the_wall(mesh, ribs + along * lengths, beyond)
        return mesh


def _meet_the_wall(mesh: Floats, ellipses: Floats, beyond: Floats) -> None:
    """Move each ring's first corner past the wall to where it crosses, so that no rim stops short."""
    for shift in (1, -1):
        before, last_inside = np.roll(beyond, shift, axis=1), np.roll(ellipses, shift, axis=2)
        first = (beyond > 0) & (before < 0)
        share = before[first] / (before[first] - beyond[first])
        crossings = last_inside[:, first] + share * (ellipses - last_inside)[:, first]
        mesh[:, first] = crossings.clip(-0.5, 0.5)


@cache
def _web(bands: int, sectors: int) -> Floats:
    """A grid of circles and spokes on the unit disc."""
    angles = np.linspace(0, math.tau, sectors + 1)
    return np.array([np.outer(np.linspace(0, 1, bands + 1), wave(angles)) for wave in (np.cos, np.sin)])


@cache
def _quads(rows: int, columns: int) -> Indices:
    """The four corners of each cell of a grid, counted row by row."""
    firsts = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1]
    return np.column_stack([firsts.ravel() + offset for offset in (0, columns, columns + 1, 1)])


def _lowest(bowl: Bowl, view: View) -> tuple[float, float]:
    """The bottom of the bowl. In a trough, the place on its floor that is nearest the middle of the view."""
    if bowl.data.variance_x:
        return bowl.bottom
    (theta0, theta1), rate = view.centre, bowl.data.mean_x * view.height
    move = bowl.mean_error(theta0, theta1) / (view.width**2 + rate**2)
    return theta0 - move * view.width**2, theta1 - move * rate * view.height


@lru_cache(maxsize=2)
def mesh_of(surface: Surface, view: View, coarse: bool = False) -> SurfaceMesh:
    """The box is the contour panel's view, moved just enough to keep the bottom of the bowl inside it."""
    bowl = surface.quadratic
    if bowl is None:
        return SurfaceMesh(surface, view, coarse)
    (theta0, theta1), (x, y) = _lowest(bowl, view), view.centre
    dx = theta0 - min(max(theta0, x - 0.3 * view.width), x + 0.3 * view.width)
    dy = theta1 - min(max(theta1, y - 0.3 * view.height), y + 0.3 * view.height)
    return BowlMesh(
        bowl, View.spanning(view.left + dx, view.right + dx, view.bottom + dy, view.top + dy), coarse
    )
