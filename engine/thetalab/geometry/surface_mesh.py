"""J as a surface in a box, for drawing in three dimensions.

In the box, θ0 and θ1 run from −½ to ½ across the view and J from 0 to 1. Places are three rows, and
in each row of segments come their starts and then their ends.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from thetalab.base.arrays import Flags, Floats, Indices, Real
from thetalab.geometry import contours
from thetalab.geometry.thinning import clipped
from thetalab.geometry.view import View
from thetalab.regression.bowl import Bowl
from thetalab.regression.surface import Surface

_FINE_CELLS, _COARSE_CELLS = 96, 14  # along each side of a square grid
_LOOKUP_CELLS, _PAD = 64, 48
FLOOR_CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_QUARTERS = np.full(4, 0.25)
_CIRCLE = np.array([wave(np.linspace(0, math.tau, 73)) for wave in (np.cos, np.sin)])
_FOLD_SHARES = np.linspace(0, 1, 33)
_SLICE_SHARES, _SEARCHED = np.linspace(0, 1, 61), np.linspace(-0.5, 0.5, 2001)
_SIGHT_STEPS = np.linspace(0.06, 0.56, 6)[:, None]
SPOKES = 36  # of a patch, whose last facets are its outermost band
_SPOKES, _BANDS = _CIRCLE[:, None, :: 72 // SPOKES], np.linspace(0, 1, 6)[:, None]
# A bowl is drawn at least this wide, as a share of the box. A narrower one becomes an open valley.
_LEAST_WIDTH = 0.22


class Plane(NamedTuple):
    """An upright plane in the box, on which θ0 or θ1 is held."""

    held: int
    at: float

    def depths(self, places: Floats, towards_eye: Floats) -> Floats:
        """How far each place is beyond the plane."""
        depths: Floats = (self.at - places[self.held]) * math.copysign(1, towards_eye[self.held])
        return depths


class Facets(NamedTuple):
    """Four-sided pieces of a surface."""

    corners: Floats
    normals: Floats
    shades: Floats  # places on the colour map


@dataclass(frozen=True)
class SurfaceMesh:
    """The facets and rings of any surface, over a square grid."""

    surface: Surface
    view: View
    coarse: bool = False  # fewer facets, for while it moves
    relief: ClassVar[float] = 0.55  # how tall the box should look, against a side of its floor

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
    def facets(self) -> Facets:
        return self._facets_over(self._grid)

    def patch(self, middle: Floats, radius: float) -> Facets:
        """The facets of the ground within `radius` of a place on it, on spokes from that place."""
        spokes = middle[:2, None, None] + _SPOKES * radius * _SLICE_SHARES[:, None]
        distances = np.linalg.norm(self.raised(spokes) - middle[:, None, None], axis=0)
        lengths = [np.interp(radius, each, _SLICE_SHARES) for each in np.maximum.accumulate(distances).T]
        return self._facets_over(self.raised(middle[:2, None, None] + _SPOKES * radius * lengths * _BANDS))

    @cached_property
    def edges(self) -> tuple[Floats, ...]:
        """Where the surface meets each wall of the box, anticlockwise from the wall of least θ1."""
        grid = self._grid
        return grid[:, 0], grid[:, :, -1], grid[:, -1], grid[:, :, 0]

    @cached_property
    def skyline(self) -> Floats:
        """Places among which is the top of the picture, from whichever side it is seen."""
        return self._lookup[:, ::4, ::4].reshape(3, -1)

    def slice(self, through: Floats, varied: int, radius: float) -> Floats:
        """The curve on which only θ0 or θ1 varies, within `radius` of the place that it goes through.

        It ends at the top of the box, or a little above that place if that is higher.
        """
        middle, top = through[varied], max(1.0, through[2] + 0.12)

        def curve(along: Floats) -> Floats:
            floor = np.repeat(through[:2, None], len(along), axis=1)
            floor[varied] = along
            return self.raised(floor)

        along = np.append(_SEARCHED, middle)
        places = curve(along)
        under = along[(places[2] <= top) & (((places - through[:, None]) ** 2).sum(axis=0) <= radius**2)]
        return curve(under.min() + np.ptp(under) * _SLICE_SHARES)

    def in_sight(self, places: Floats, normals: Floats, towards_eye: Floats) -> Flags:
        """Which places on the surface face the eye, with no hill in the way."""
        # Each line of sight is followed over the lookup grid, in whole cells from where it starts.
        heights, side = self._padded_heights, _LOOKUP_CELLS + 1 + 2 * _PAD
        column, row = (places[:2] * _LOOKUP_CELLS + (side / 2)).astype(np.intp)
        across, along = np.rint(towards_eye[:2, None, None] * _SIGHT_STEPS * _LOOKUP_CELLS).astype(np.intp)
        ground = heights.take(row * side + column + (along * side + across))
        highest = (ground - towards_eye[2] * _SIGHT_STEPS).max(axis=0)
        seen: Flags = (highest < places[2] + 0.015) & (towards_eye @ normals > 0)
        return seen

    @cached_property
    def all_rings(self) -> Floats:
        """The contour panel's rings."""
        return self.lifted(contours.rings(self.surface, self.view, contours.levels(self.surface, self.view)))

    @cached_property
    def rings(self) -> tuple[Floats, Floats]:
        """The segments of those rings that lie on the surface, with their normals."""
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
    def _grid(self) -> Floats:
        return self.raised(_square(_COARSE_CELLS if self.coarse else _FINE_CELLS))

    @cached_property
    def _lookup(self) -> Floats:
        """A grid that is the same whether or not the mesh is coarse."""
        return self.raised(_square(_LOOKUP_CELLS))

    @cached_property
    def _padded_heights(self) -> Floats:
        """With bare floor all round, for lines of sight that leave the box."""
        return np.pad(self._lookup[2], _PAD).ravel()

    def _facets_over(self, grid: Floats) -> Facets:
        corners = grid.reshape(3, -1).take(_quads(*grid.shape[1:]), axis=1)
        middles = corners @ _QUARTERS
        shades = contours.shades(self.surface, self.view, *self._thetas(middles))
        return Facets(corners, self.normals(middles), shades)


@dataclass(frozen=True)
class BowlMesh(SurfaceMesh):
    """A least-squares bowl, which ends at a level rim and has an exact outline."""

    surface: Bowl
    relief = 0.6

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """The floor is 0 unless that would flatten the bowl."""
        depth, floor = self._rim**2 / 2, self.surface.min_cost
        return max(floor - depth, 0.0), floor + depth

    @cached_property
    def _ring_levels(self) -> Floats:
        levels = contours.levels(self.surface, self.view)
        return levels[levels < 0.99 * self._rim]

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
    def skyline(self) -> Floats:
        """The closed curve of the rim. An open valley's dips where it meets the walls of the box."""
        steep, gentleness, angle = self._axes
        size = self._rim / steep
        cos, sin = (each if abs(each) > 1e-9 else 1e-9 for each in (math.cos(angle), math.sin(angle)))
        lowest = self.place(*_lowest(self.surface, self.view))[:2]
        middle, across, along = np.array([lowest, (cos, sin), (-sin, cos)])[..., None]
        ribs, lengths = middle + across * size * _CIRCLE[0], _CIRCLE[1] * size / max(gentleness, 1e-6)
        ellipse = ribs + along * lengths
        if np.abs(ellipse).max() <= 0.5:
            return self.raised(ellipse)
        # Where the ellipse leaves the box, slide its corners back along the valley.
        ribs = ribs.clip(-0.5, 0.5)
        to_middle, to_wall = -ribs / along, 0.5 / np.abs(along)
        least, most = np.maximum(*(to_middle - to_wall)), np.minimum(*(to_middle + to_wall))
        rim = ribs + along * np.minimum(np.maximum(lengths, least), most)
        for beyond in (lengths - most, least - lengths):
            _meet_the_wall(rim, ellipse, beyond)
        return self.raised(rim)

    def sides(self, towards_eye: Floats, beyond: Plane | None = None) -> tuple[Floats, Floats]:
        """The closed outlines of the part whose inside is seen, and of the near wall. Either may be empty.

        With a plane, they are those of the part of the bowl that lies beyond it.
        """
        rim = self.skyline
        if beyond:
            rim, _ = self._split(rim, beyond.depths(rim, towards_eye))
        # The gradient is linear in θ, so the two sides meet along a straight line of the floor.
        return self._split(rim, towards_eye @ self.normals(rim))

    def _split(self, outline: Floats, values: Floats) -> tuple[Floats, Floats]:
        """A closed outline's parts where `values`, which are linear in θ, are positive and where not."""
        positive = values > 0
        (changes,) = (positive[:-1] != positive[1:]).nonzero()
        if len(changes) < 2:
            return (outline, outline[:, :0]) if positive.any() else (outline[:, :0], outline)
        first, last = changes[0], changes[-1]
        start, end = (
            outline[:2, n] + (outline[:2, n + 1] - outline[:2, n]) * (values[n] / (values[n] - values[n + 1]))
            for n in (first, last)
        )
        fold = self.raised(start[:, None] + (end - start)[:, None] * _FOLD_SHARES)
        one = np.concatenate([outline[:, : first + 1], fold, outline[:, last + 1 :], outline[:, :1]], axis=1)
        other = np.concatenate([fold[:, :1], outline[:, first + 1 : last + 1], fold[:, ::-1]], axis=1)
        return (one, other) if positive[0] else (other, one)


def _meet_the_wall(rim: Floats, ellipse: Floats, beyond: Floats) -> None:
    """Move the first corner past the wall to where the ellipse crosses it, so that no rim stops short."""
    for n in np.flatnonzero(beyond[:-1] * beyond[1:] < 0).tolist():
        crossing = ellipse[:, n] + (ellipse[:, n + 1] - ellipse[:, n]) * beyond[n] / (
            beyond[n] - beyond[n + 1]
        )
        rim[:, n if beyond[n] > 0 else n + 1] = crossing.clip(-0.5, 0.5)


@cache
def _square(cells: int) -> Floats:
    """A grid of places on the floor."""
    lines = np.linspace(-0.5, 0.5, cells + 1)
    return np.array(np.meshgrid(lines, lines))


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
