"""Edits that put several runs side by side."""

from dataclasses import replace

from thetalab.base.number_text import round_below, to_resolution
from thetalab.geometry import contours
from thetalab.methods import Method
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.runs import learning_rate
from thetalab.runs.run import Run, Update

_HILL_STARTS = (Theta(-0.2, 1.0), Theta(0.4, 1.0), Theta(0.1, -0.6), Theta(-2.3, 2.2), Theta(2.4, -2.3))


def keep_run(scene: Scene) -> Scene:
    run = _frame(scene).fixed_run
    if run in scene.kept:
        raise InputError("This run is already kept. Change its start, α or method, then keep that.")
    return replace(scene, kept=(*scene.kept, run))


def compare_alphas(scene: Scene) -> Scene:
    """Too small, about right and too large, by batch descent from the current start."""
    run = Run(scene.run.start)
    trace = _frame(replace(scene, run=run)).trace
    too_large = float(f"{1.1 * trace.limit:.2g}") if trace.limit else 2.0
    alphas = [learning_rate.within_range(a) for a in (round_below(trace.alpha / 9), trace.alpha, too_large)]
    return _comparing(scene, [replace(run, alpha=alpha) for alpha in alphas], live=1)


def compare_updates(scene: Scene) -> Scene:
    """Simultaneous against sequential, with the working open on the step where they part."""
    if scene.problem.through_origin:
        raise InputError("With θ₀ locked only one parameter moves, so the two updates are the same.")
    run = _frame(edits.set_method(scene, Method.BATCH)).fixed_run
    scene = _comparing(scene, [replace(run, update=update) for update in Update])
    return scene if scene.has(Option.NEXT_STEP) else edits.toggle(scene, Option.NEXT_STEP)


def scatter_starts(scene: Scene) -> Scene:
    frame = _frame(scene)
    bowl, view = frame.bowl, view_fitting.view_of(scene, PanelName.CONTOUR)
    if bowl is None:
        starts = list(_HILL_STARTS)
    elif bowl.locked:
        view = view_fitting.view_of(scene, PanelName.CURVE)
        starts = [
            Theta(0.0, to_resolution(view.left + s * view.width, view.width / 50)) for s in (0.2, 0.4, 0.9)
        ]
    elif bowl.minimum:
        size = 0.9 * contours.closed_radius(bowl, view)
        starts = [Theta(*contours.on_ring(bowl, size, angle)) for angle in (0.3, 1.2, 2.5, 3.6, 5.0)]
    else:
        places = ((0.2, 0.2), (0.15, 0.6), (0.8, 0.8), (0.85, 0.4))
        starts = [Theta(view.left + a * view.width, view.bottom + b * view.height) for a, b in places]
    lines = [edits.set_theta(scene, start).run.start for start in starts]
    return _comparing(scene, [replace(frame.fixed_run, start=line) for line in lines])


def _comparing(scene: Scene, runs: list[Run], live: int = 0) -> Scene:
    scene = replace(scene, kept=tuple(runs), run=runs[live], step=0)
    return replace(scene, controls=scene.controls | {Control.ALPHA, Control.STEPS})


def _frame(scene: Scene) -> Frame:
    if scene.problem.blank:
        raise InputError("There is no run yet. Click in the data plot to add a point.")
    return Frame(scene)
