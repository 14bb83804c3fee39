"""Level curves of J and the directions round a point. They come as segments: see `thinning.joined`."""

import math
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
lazy import contourpy

from thetalab.base.arrays import Floats, Indices, Real, distinct
from thetalab.base.number_text import number, round_below
from thetalab.geometry.thinning import joined
from thetalab.geometry.view import View
from thetalab.regression.bowl import Bowl, Theta
from thetalab.regression.hills import HALF_WIDTH
from thetalab.regression.surface import Surface

# The largest closed ring takes up this share of the view.
CLOSED_SHARE = 0.8
CLOSED_RINGS = 5
_OPEN_RINGS = 6
_ALL_ROUND = np.linspace(0, math.tau, 73)
_CLOSED_SHARES = np.arange(1, CLOSED_RINGS + 1) / CLOSED_RINGS
_OPEN_SHARES = np.arange(1, _OPEN_RINGS + 1) / _OPEN_RINGS
_HILL_LEVELS = np.arange(0.6, 4.5, 0.3)


class Compass(NamedTuple):
    """Unit directions round θ, steepest descent first, and J's slope along each."""

    directions: Floats
    slopes: Floats


class RoundRings(NamedTuple):
    """Rings at values of J that are short enough to be written on them."""

    texts: list[str]  # each ring's J; empty if a float cannot tell it from the next
    segments: Floats
    owners: Indices  # the ring that each segment belongs to


def radius(bowl: Bowl, theta0: Real, theta1: Real) -> Real:
    """Seen along the right axes every ring is a circle, on which J = floor + radius²/2."""
    distance: Real = (2 * bowl.excess_cost(theta0, theta1)) ** 0.5
    return distance


def half_sizes(bowl: Bowl) -> Theta:
    """How far the ring of radius 1 reaches along θ0 and θ1. A trough gets room to show its walls."""
    size_x = math.sqrt(bowl.data.mean_square_x)
    if not bowl.data.variance_x:
        return Theta(1.0, 1.0 if bowl.flat_in_theta1 else 1 / size_x)
    spread = math.sqrt(bowl.data.variance_x)
    return Theta(size_x / spread, 1 / spread)


def closed_radius(bowl: Bowl, view: View) -> float:
    """The largest ring that closes inside a view of this size."""
    reach0, reach1 = half_sizes(bowl)
    return CLOSED_SHARE * min(view.width / reach0, view.height / reach1) / 2


@lru_cache(maxsize=4)
def levels(surface: Surface, view: View) -> Floats:
    """Heights of the rings, for `heights`. They depend on the view's size, so panning leaves them alone."""
    bowl = surface.quadratic
    if bowl is None:
        return _HILL_LEVELS
    closed = closed_radius(bowl, view)
    across = (view.width + abs(bowl.data.mean_x) * view.height) / 2
    corner = math.hypot(across, math.sqrt(bowl.data.variance_x) * view.height / 2)
    nearest = float(radius(bowl, *view.centre)) - corner
    if nearest > closed:
        # Zoomed in far from the minimum: even rings across what can be seen.
        gap = corner / CLOSED_RINGS
        return gap * (math.floor(nearest / gap) + np.arange(1.0, 2 * CLOSED_RINGS + 2))
    spacing, rest = 0.2 * _OPEN_RINGS * closed, max(corner - 2 * closed, 0)
    return np.concatenate([closed * _CLOSED_SHARES, closed + (spacing + rest * _OPEN_SHARES) * _OPEN_SHARES])


def heights(surface: Surface, theta0: Real, theta1: Real) -> Real:
    """A stand-in for J that rises with it and keeps its digits near the minimum."""
    bowl = surface.quadratic
    return radius(bowl, theta0, theta1) if bowl else surface.cost(theta0, theta1)


def shades(surface: Surface, view: View, theta0: Floats, theta1: Floats) -> Floats:
    """From 0 at the bottom to 1 at the last ring: the place of each θ on the colour map."""
    rings = levels(surface, view).tolist()
    steps = [2 * rings[0] - rings[1], *rings]
    return np.interp(heights(surface, theta0, theta1), steps, [n / len(rings) for n in range(len(steps))])


def round_rings(surface: Surface, view: View) -> RoundRings:
    """The rings of `levels`, each moved by at most a quarter of the way to the next."""
    at, bowl = levels(surface, view), surface.quadratic
    if bowl is None:
        each = [rings(surface, view, at[n : n + 1]) for n in range(len(at))]
        owners = np.arange(len(at)).repeat([ring.shape[1] for ring in each])
        return RoundRings([number(cost) for cost in at.tolist()], np.hstack(each), owners)
    radii, texts, floor = at.tolist(), [], bowl.min_cost
    gaps = [radii[1] - radii[0], *(outer - inner for inner, outer in pairwise(radii))]
    for n, (size, gap) in enumerate(zip(radii, gaps, strict=True)):
        cost, room = floor + size * size / 2, size * gap / 2.5
        if room > max(1e-9 * cost, 1e-100) and cost < 1e100:
            step = round_below(room)
            cost = round(cost / step) * step
            radii[n] = math.sqrt(2 * (cost - floor))
            texts.append(number(cost, max(4, math.ceil(math.log10(cost / step)) + 1)))
        else:
            texts.append("")
    at = np.array(radii)
    segments, order = rings(surface, view, at), np.arange(len(at))
    owners = order.repeat(segments.shape[1] // len(at)) if bowl.data.variance_x else np.tile(order, 2)
    return RoundRings(texts, segments, owners)


def rings(surface: Surface, view: View, at: Floats, coarse: bool = False) -> Floats:
    """The level curves at those heights: exact on a bowl, and traced on a grid on any other surface."""
    bowl = surface.quadratic
    if bowl is None:
        tracer = _tracer(surface, view)
        curves = (curve.T for height in at.tolist() for curve in tracer.lines(height))
        return np.hstack([np.empty((4, 0)), *map(joined, curves)])
    if not bowl.data.variance_x:
        theta1 = np.array([[view.bottom, view.top]])
        floor = joined(np.vstack([-bowl.mean_error(0 * theta1, theta1), theta1]))
        return np.hstack([floor + np.outer([side, 0, side, 0], at) for side in (-1, 1)])
    bottom: Floats = np.array(bowl.bottom * 2)[:, None]
    return bottom + (_ring_of_radius_one(bowl, view, coarse) * at[:, None]).reshape(4, -1)


@lru_cache(maxsize=2)
def ring_through(surface: Surface, view: View, theta: Theta) -> Floats:
    return rings(surface, view, np.array([heights(surface, *theta)]))


def on_ring(bowl: Bowl, size: Any, angle: Any) -> tuple[Any, Any]:
    """The θ at that angle round the ring of that radius: exact, with no grid."""
    along0, along1 = _spoke(bowl, angle)
    return bowl.bottom.theta0 + size * along0, bowl.bottom.theta1 + size * along1


def _spoke(bowl: Bowl, angle: Any) -> tuple[Any, Any]:
    tilt = np.sin(angle) / math.sqrt(bowl.data.variance_x)
    return np.cos(angle) - tilt * bowl.data.mean_x, tilt


@lru_cache(maxsize=4)
def _ring_of_radius_one(bowl: Bowl, view: View, coarse: bool) -> Floats:
    """Measured from the bottom of the bowl."""
    angles = _angles_in(bowl, view)
    return joined(np.array(_spoke(bowl, angles[::2] if coarse else angles)))[:, None]


def angle_of(bowl: Bowl, theta0: Real, theta1: Real) -> Any:
    tilt = math.sqrt(bowl.data.variance_x) * (theta1 - bowl.data.slope)
    return np.arctan2(tilt, bowl.mean_error(theta0, theta1))


def along_ring(bowl: Bowl, theta: Theta, turns: float) -> Theta:
    """The θ with the same J, that share of a full turn further round."""
    angle = angle_of(bowl, *theta) + math.tau * turns
    return Theta(*map(float, on_ring(bowl, radius(bowl, *theta), angle)))


def nearest_on_ring(bowl: Bowl, theta: Theta, target: Theta, view: View) -> Theta:
    """The θ with the same J as `theta` that lies closest to `target` on screen."""
    theta0, theta1 = on_ring(bowl, radius(bowl, *theta), np.linspace(0, math.tau, 1440))
    nearest = np.hypot((theta0 - target.theta0) / view.width, (theta1 - target.theta1) / view.height).argmin()
    return Theta(float(theta0[nearest]), float(theta1[nearest]))


def compass(gradient: tuple[float, float], count: int = 16) -> Compass:
    angles = math.atan2(-gradient[1], -gradient[0]) + np.arange(count) * math.tau / count
    directions = np.array([np.cos(angles), np.sin(angles)])
    return Compass(directions, gradient[0] * directions[0] + gradient[1] * directions[1])


def _angles_in(bowl: Bowl, view: View) -> Floats:
    """All the way round, or only across the view when it is zoomed in away from the minimum."""
    if view.holds(*bowl.bottom, margin=-0.5):
        return _ALL_ROUND
    middle = angle_of(bowl, *view.centre)
    corners = product((view.left, view.right), (view.bottom, view.top))
    turns = [math.remainder(angle_of(bowl, *corner) - middle, math.tau) for corner in corners]
    return np.linspace(middle + min(turns), middle + max(turns), 49)


@lru_cache(maxsize=4)
def _tracer(surface: Surface, view: View) -> Any:
    # Zoomed far out the grid would step over the hills, so they always get lines of their own.
    fine = np.linspace(-HALF_WIDTH, HALF_WIDTH, 41)
    theta0, theta1 = (
        distinct(np.linspace(low, high, 48), fine.clip(low, high) if high - low > 4 * HALF_WIDTH else [low])
        for low, high in ((view.left, view.right), (view.bottom, view.top))
    )
    return contourpy.contour_generator(theta0, theta1, surface.cost(theta0[None, :], theta1[:, None]))
