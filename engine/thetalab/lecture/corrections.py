"""Carrying a corrected point or axis name on to the later stages of a page that shared it."""

from dataclasses import replace

import numpy as np

from thetalab.lecture.document import Stage
from thetalab.model import edits, view_fitting
from thetalab.model.scene import Scene
from thetalab.regression.points import Points


def carried(before: Scene, after: Scene, later: tuple[Stage, ...]) -> tuple[Stage, ...]:
    """The later stages, once an earlier one has gone from `before` to `after`.

    One point that was moved, added or removed is a correction. Other data altogether is not.
    """
    if not later:
        return later
    if before.points == after.points:
        return tuple(_renamed(before, after, stage) for stage in later)
    gone, come = (each.T[:2].tolist() for each in before.points.changes_to(after.points))
    if len(gone) > 1 or len(come) > 1:
        return later
    return tuple(_corrected(before.points, after.points, gone, come, stage) for stage in later)


def _renamed(before: Scene, after: Scene, stage: Stage) -> Stage:
    names = {
        name: getattr(after, name)
        for name in ("x_name", "y_name")
        if getattr(stage.scene, name) == getattr(before, name) != getattr(after, name)
    }
    return replace(stage, scene=replace(stage.scene, **names)) if names else stage


def _corrected(
    old: Points, new: Points, gone: list[list[float]], come: list[list[float]], stage: Stage
) -> Stage:
    scene, picked = stage.scene, stage.picked
    if scene.points == old:
        scene = replace(scene, points=new, step=scene.step if new or scene.hilly else 0)
        if not come and picked is not None and picked < len(old):
            picked = next(iter(_places(new, *old[picked])), None)
    elif gone:
        places = _places(scene.points, *gone[0])
        if len(places) > 1:  # a stage that has duplicated the points has each of them more often
            places = places[:: len(_places(old, *gone[0]))]
        for index in reversed(places):
            scene = edits.move_point(scene, index, *come[0]) if come else edits.remove_point(scene, index)
            if not come and picked is not None and picked >= index:
                picked = picked - 1 if picked > index else None
    elif old and any(_places(scene.points, *old[index]) for index in (0, len(old) - 1)):
        scene = edits.add_point(scene, *come[0])
    if scene is stage.scene:
        return stage
    return replace(stage, scene=view_fitting.reframed(stage.scene, scene), picked=picked)


def _places(points: Points, x: float, y: float) -> list[int]:
    """The indices of the points at exactly that place."""
    found = [(block.xy[0] == x) & (block.xy[1] == y) for block in points.blocks]
    return np.flatnonzero(np.concatenate(found)).tolist() if found else []
