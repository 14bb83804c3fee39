"""Slices of the cost surface along θ0 and θ1, whose slopes are the two partial derivatives."""

from dataclasses import replace

from thetalab.model import edits
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.refusal import InputError

# Degrees. A single slice faces the viewer with its parameter rising to the right, as on the cost curve.
_FACING, _FACING_BOTH, _STEEPEST = (18.0, -108.0), 45.0, 48.0


def shown(scene: Scene) -> tuple[int, ...]:
    """The parameter that varies along each slice. The cost curve's slice is first."""
    if not scene.has(Option.CUT):
        return ()
    if scene.problem.through_origin:
        return (1,)
    first = 0 if scene.has(Option.CURVE_OF_THETA0) else 1
    return (first, 1 - first) if scene.has(Option.CROSS_CUT) else (first,)


def toggle(scene: Scene, varied: int) -> Scene:
    """Add or remove the slice along that parameter, and turn the bowl to face what is shown.

    The cost curve changes to the slice that was added, or to the one that is left.
    """
    if varied == 0 and scene.problem.through_origin:
        raise InputError("The intercept is locked at 0. Unlock it to slice the bowl that way.")
    before = shown(scene)
    after = [each for each in before if each != varied] if varied in before else [varied, *before]
    wanted = (Option.CUT, Option.CROSS_CUT)[: len(after)]
    scene = replace(scene, options=scene.options - {Option.CUT, Option.CROSS_CUT} | set(wanted))
    if after and (after[0] == 0) != scene.has(Option.CURVE_OF_THETA0):
        scene = edits.toggle(scene, Option.CURVE_OF_THETA0)
    if not after:
        return scene
    camera = scene.views.camera
    turn = _FACING_BOTH if len(after) == 2 else _FACING[after[0]]
    return edits.show_panel(
        edits.set_camera(scene, turn, min(camera.tilt, _STEEPEST), camera.zoom), PanelName.BOWL
    )
