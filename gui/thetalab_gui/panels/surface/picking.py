"""Finding the place on the surface that is under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats
from thetalab.base.number_text import to_resolution
from thetalab.geometry.surface_mesh import SurfaceMesh
from thetalab.regression.bowl import Theta
from thetalab_gui.panels.surface.projection import Projection

_ALONG_RAY = np.linspace(3, -3, 1201)  # from the eye into the screen
_ALONG_SIDE = np.linspace(-0.5, 0.5, 1001)


def theta_under(mesh: SurfaceMesh, projection: Projection, at: QPointF, last: Theta) -> Theta:
    """The θ drawn at that pixel, or the nearest one. Of the bowl's two walls, it keeps to that of `last`."""
    view = mesh.view
    if mesh.surface.locked:
        line = np.array([np.full_like(_ALONG_SIDE, mesh.place(0.0, 0.0)[0]), _ALONG_SIDE])
        x, y = _nearest(mesh.raised(line), projection, at)
    else:
        x, y = _hit(mesh, projection, at, last)
    return Theta(
        0.0 if mesh.surface.locked else to_resolution(view.centre[0] + x * view.width, view.width / 2000),
        to_resolution(view.centre[1] + y * view.height, view.height / 2000),
    )


def _hit(mesh: SurfaceMesh, projection: Projection, at: QPointF, last: Theta) -> list[float]:
    ray = projection.behind(at)[:, None] + projection.towards_eye[:, None] * _ALONG_RAY
    ground = mesh.raised(ray[:2].clip(-0.5, 0.5))
    gap, in_box = ray[2] - ground[2], np.abs(ray[:2]).max(axis=0) <= 0.5
    (before,) = (((gap[:-1] > 0) != (gap[1:] > 0)) & in_box[1:]).nonzero()
    if not len(before):
        return _nearest(ground, projection, at)
    share = gap[before] / (gap[before] - gap[before + 1])
    hits, from_above = ground[:, before] * (1 - share) + ground[:, before + 1] * share, gap[before] > 0
    # Just short of the outline counts as the inside, which is the easier wall to see.
    facing = projection.towards_eye @ mesh.normals(np.array(mesh.place(*last)))
    on_near_wall = mesh.surface.quadratic is not None and facing < -0.1
    best = min(range(len(before)), key=lambda n: (hits[2, n] > 1, from_above[n] == on_near_wall))
    place: list[float] = hits[:2, best].tolist()
    return place


def _nearest(places: Floats, projection: Projection, at: QPointF) -> list[float]:
    x, y = projection.places(places)
    place: list[float] = places[:2, np.hypot(x - at.x(), y - at.y()).argmin()].tolist()
    return place
