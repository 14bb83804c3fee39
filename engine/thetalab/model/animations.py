"""Things that move by themselves. Each takes the scene and the seconds gone by, and says when it is done."""

from collections.abc import Callable
from dataclasses import replace

from thetalab.geometry import contours, pace
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Camera, Scene
from thetalab.refusal import InputError

Motion = Callable[[Scene, float], tuple[Scene, bool]]
RING_SECONDS = 8.0
TILT_SECONDS = 1.6
FROM_ABOVE = Camera(0.0, 90.0)


def ready_to_play(scene: Scene) -> Scene:
    """Take the first step at once, from the start again if the run is over."""
    frame = Frame(scene)
    has_end = scene.last_step or all(each.trace.end(scene.step)[1] for each in frame.runs)
    over = has_end and scene.step >= frame.end
    return edits.step_by(replace(scene, step=0) if over else scene, 1)


def play(until: int | None = None) -> Motion:
    position = 0.0

    def advance(scene: Scene, seconds: float) -> tuple[Scene, bool]:
        nonlocal position
        end = Frame(scene).end if until is None else until
        if scene.step >= end:
            return scene, True
        if int(position) != scene.step:  # a hand has moved it
            position = scene.step
        position = min(pace.advanced(position, seconds * scene.speed, end), end)
        return replace(scene, step=int(position)), position >= end

    return advance


def walk_ring(first: Scene) -> Motion:
    """Once round the contour through the current θ."""
    frame = Frame(first)
    bowl, theta = frame.bowl, frame.theta
    if bowl is None or bowl.locked or bowl.minimum is None:
        raise InputError("Walking a ring needs a closed one: two different x, and θ₀ not locked.")
    if bowl.has_converged(*theta):
        raise InputError("At the minimum the ring is a single point. Move θ away from it first.")
    turns, expected = 0.0, first.run

    def advance(scene: Scene, seconds: float) -> tuple[Scene, bool]:
        nonlocal turns, expected
        if scene.run != expected or scene.problem != first.problem:
            return scene, True
        turns += seconds * scene.speed / RING_SECONDS
        scene = (
            edits.set_theta(scene, contours.along_ring(bowl, theta, turns))
            if turns < 1
            else edits.set_line(scene, frame.line)
        )
        expected = scene.run
        return scene, turns >= 1

    return advance


def swing(first: Camera, last: Camera) -> Motion:
    share = 0.0

    def advance(scene: Scene, seconds: float) -> tuple[Scene, bool]:
        nonlocal share
        share = min(share + seconds / TILT_SECONDS, 1.0)
        eased = share * share * (3 - 2 * share)
        pairs = (first.turn, last.turn), (first.tilt, last.tilt), (first.zoom, last.zoom)
        return edits.set_camera(scene, *(a * (1 - eased) + b * eased for a, b in pairs)), share == 1

    return advance
