"""What a user can do to a Scene. Each edit returns a new one, or raises InputError and changes nothing."""

import math
from dataclasses import replace
from typing import Any

from thetalab.base.number_text import parse_number, to_resolution
from thetalab.methods import Method
from thetalab.model import view_fitting
from thetalab.model.frame import frame_of
from thetalab.model.notation import Notation
from thetalab.model.scene import LAYOUTS, MOST_TRIES, Camera, Control, Option, PanelName, Scene, Try, Views
from thetalab.refusal import InputError
from thetalab.regression import hills
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.default_scaling import needs_scaling
from thetalab.runs.run import LARGEST_THETA, Run, Update
from thetalab.runs.trace import Status

# What a class can be asked to guess.
ANSWERS = frozenset({Option.CURVE, Option.CONTOURS, Option.MINIMUM, Option.LIMIT})
# Options that change what a plot's axes mean.
_AXES_OF = {
    Option.CURVE_OF_THETA0: PanelName.CURVE,
    Option.LOG_COST: PanelName.HISTORY,
    Option.EVEN_STEPS: PanelName.HISTORY,
}


def finished(before: Scene, after: Scene) -> Scene:
    """What follows every complete edit: a mark for the try, and a refit where one is needed."""
    is_new_run = (before.run, before.problem) != (after.run, after.problem)
    if is_new_run and not after.kept and _has_blown_up(after):
        # A new α or point has made the run blow up long before this step, and out there is nothing to see.
        after = replace(after, step=frame_of(after).trace.stop_by(after.step))
    return view_fitting.reframed(before, _with_try(after))


def load(scene: Scene, points: Points, x_name: str = "x", y_name: str = "y", credit: str = "") -> Scene:
    """New data and a fresh descent, seen the same way."""
    return Scene(
        points,
        x_name,
        y_name,
        credit,
        notation=scene.notation,
        options=scene.options,
        panels=scene.panels,
        controls=scene.controls,
        enlarged=scene.enlarged,
        speed=scene.speed,
    )


def open_data(scene: Scene, points: Points, x_name: str = "x", y_name: str = "y", credit: str = "") -> Scene:
    """A table or an example, set up so that play ends on the best line."""
    return replace(load(scene, points, x_name, y_name, credit), opened=points, scaled=needs_scaling(points))


def restore_points(scene: Scene) -> Scene:
    return scene if scene.opened is None else replace(scene, points=scene.opened)


def clear(scene: Scene) -> Scene:
    """No points, on the same axes, ready for clicking."""
    cleared = replace(load(scene, Points(), scene.x_name, scene.y_name), ink=scene.ink)
    return view_fitting.with_view(cleared, PanelName.DATA, scene.views.data)


def add_point(scene: Scene, x: float, y: float) -> Scene:
    return replace(scene, points=scene.points.added(x, y))


def move_point(scene: Scene, index: int, x: float, y: float) -> Scene:
    return replace(scene, points=scene.points.moved(index, x, y))


def remove_point(scene: Scene, index: int) -> Scene:
    points = scene.points.removed(index)
    return replace(scene, points=points, step=scene.step if points or scene.hilly else 0)


def duplicate_points(scene: Scene) -> Scene:
    return replace(scene, points=scene.points.doubled())


def name_axis(scene: Scene, text: str, axis: int) -> Scene:
    name = " ".join(text.split())
    return replace(scene, y_name=name or "y") if axis else replace(scene, x_name=name or "x")


def type_coordinate(scene: Scene, text: str, index: int, axis: int) -> Scene:
    if index >= len(scene.points):
        raise InputError("That point is no longer there.")
    (x, y), value = scene.points[index], parse_number(text)
    return move_point(scene, index, *((x, value) if axis else (value, y)))


def set_line(scene: Scene, line: Theta) -> Scene:
    """Start afresh from this line, given in the data's units."""
    start = Theta(0.0 if scene.problem.through_origin else _bounded(line.theta0), _bounded(line.theta1))
    return replace(scene, run=replace(scene.run, start=start), step=0)


def set_theta(scene: Scene, theta: Theta) -> Scene:
    """Start afresh from this point of the cost surface."""
    return set_line(scene, scene.problem.as_line(theta))


def set_parameter(scene: Scene, index: int, value: float) -> Scene:
    """Set θ0 or θ1 and leave the other where it is now."""
    Run(Theta(value, value))  # refuses a value that is out of range
    theta0, theta1 = frame_of(_usable(scene)).theta
    return set_theta(scene, Theta(theta0, value) if index else Theta(value, theta1))


def continue_from_here(scene: Scene) -> Scene:
    return set_line(scene, frame_of(_usable(scene)).line)


def leave_ghost(scene: Scene) -> Scene:
    """Leave a faint copy of the current line, which stays when the line moves."""
    _need_regression(scene)
    return replace(scene, ghosts=tuple(dict.fromkeys((*scene.ghosts, frame_of(scene).line))))


def change_run(scene: Scene, **changes: Any) -> Scene:
    """The same start and step under another α, seed or batch size."""
    return replace(scene, run=replace(scene.run, **changes))


def toggle_automatic_alpha(scene: Scene) -> Scene:
    return change_run(scene, alpha=frame_of(scene).trace.alpha if scene.run.alpha is None else None)


def reshuffle(scene: Scene) -> Scene:
    return change_run(scene, seed=(scene.run.seed + 1) % 2**32)


def set_method(scene: Scene, method: Method, update: Update = Update.SIMULTANEOUS) -> Scene:
    return replace(change_run(scene, method=method, update=update), step=0)


def go_to_step(scene: Scene, step: int) -> Scene:
    """That step, or the last that any run reaches before it overflows."""
    if scene.problem.blank and step:
        raise InputError("There is nothing to descend yet. Click in the data plot to add a point.")
    wanted = replace(scene, step=step)
    reached = frame_of(wanted).step
    return wanted if reached == step else replace(scene, step=reached)


def go_to_end(scene: Scene) -> Scene:
    return go_to_step(scene, frame_of(scene).end)


def step_by(scene: Scene, count: int) -> Scene:
    return go_to_step(scene, max(frame_of(scene).step + count, 0))


def toggle_through_origin(scene: Scene) -> Scene:
    """The same start, with θ0 locked at 0 or set free."""
    _need_regression(scene)
    return _new_surface(set_line(replace(scene, through_origin=not scene.through_origin), scene.run.start))


def toggle_scaling(scene: Scene) -> Scene:
    """The same start. α goes back to automatic, since its limit moves by orders of magnitude."""
    _need_regression(scene)
    return _new_surface(change_run(replace(scene, scaled=not scene.scaled, step=0, kept=()), alpha=None))


def toggle_hills(scene: Scene) -> Scene:
    if scene.hilly:
        scene = replace(scene, hilly=False, run=Run(), step=0, kept=(), tries=())
        return _new_surface(refit(use_layout(scene, "Descent"), PanelName.BOWL))
    panels = frozenset({PanelName.BOWL, PanelName.CONTOUR})
    scene = replace(use_layout(scene, "Descent"), hilly=True, panels=panels, run=Run(hills.START))
    scene = replace(scene, step=0, kept=(), tries=(), views=replace(scene.views, camera=Camera(-20.0, 48.0)))
    return _new_surface(scene)


def set_measure(scene: Scene, measure: Measure) -> Scene:
    _need_regression(scene)
    return view_fitting.with_view(replace(scene, measure=measure), PanelName.CURVE, None)


def toggle(scene: Scene, option: Option) -> Scene:
    scene = replace(scene, options=scene.options ^ {option})
    if option in _AXES_OF:
        return view_fitting.with_view(scene, _AXES_OF[option], None)
    if option is Option.COMPASS and scene.has(option):
        return show_panel(scene, PanelName.CONTOUR)
    if option is Option.NEXT_STEP and scene.has(option):
        return show_panel(scene, PanelName.WORKING)
    return scene


def trace_parabola(scene: Scene) -> Scene:
    """Hide the cost curve and whatever would give it away, so that tries can find it."""
    _need_regression(scene)
    # Marks lie on one parabola only while θ0 stays put.
    scene = scene if scene.through_origin else toggle_through_origin(scene)
    return _hide_answers(use_layout(scene, "Cost"), Option.CURVE)


def hunt_minimum(scene: Scene) -> Scene:
    """Hide the contours, so that tries can find the minimum. A hunt moves both parameters."""
    scene = toggle_through_origin(scene) if scene.problem.through_origin else scene
    scene = replace(use_layout(scene, "Line"), panels=frozenset({PanelName.DATA, PanelName.CONTOUR}))
    return _hide_answers(scene, Option.CONTOURS)


def reveal(scene: Scene) -> Scene:
    return replace(scene, options=(scene.options | ANSWERS) - {Option.FOG})


def use_layout(scene: Scene, name: str) -> Scene:
    panels, controls = LAYOUTS[name]
    if Control.STEPS not in controls:
        scene = replace(scene, options=scene.options - {Option.NEXT_STEP})
    return replace(scene, panels=panels, controls=controls, enlarged=None)


def show_panel(scene: Scene, panel: PanelName) -> Scene:
    return replace(scene, panels=scene.panels | {panel}, enlarged=panel if scene.enlarged is panel else None)


def toggle_panel(scene: Scene, panel: PanelName) -> Scene:
    return replace(scene, panels=scene.panels ^ {panel}, enlarged=None)


def toggle_notation(scene: Scene) -> Scene:
    return replace(scene, notation=Notation.THETA if scene.notation is Notation.WEIGHT else Notation.WEIGHT)


def toggle_control(scene: Scene, control: Control) -> Scene:
    return replace(scene, controls=scene.controls ^ {control})


def toggle_enlarged(scene: Scene, panel: PanelName) -> Scene:
    return replace(scene, enlarged=None if scene.enlarged is panel else panel)


def set_camera(scene: Scene, turn: float, tilt: float, zoom: float) -> Scene:
    camera = Camera(math.remainder(turn, 360), min(max(tilt, 0.0), 90.0), min(max(zoom, 0.25), 4.0))
    return replace(scene, views=replace(scene.views, camera=camera))


def refit(scene: Scene, panel: PanelName | None = None) -> Scene:
    """Fit one plot afresh, or all of them."""
    if panel is None:
        return refit(replace(scene, views=Views()), PanelName.HISTORY)
    if panel is PanelName.HISTORY:
        return view_fitting.with_steps_so_far(scene)
    if panel is PanelName.BOWL:
        return refit(replace(scene, views=replace(scene.views, camera=Camera())), PanelName.CONTOUR)
    return view_fitting.with_view(scene, panel, None)


def toggle_prediction(scene: Scene) -> Scene:
    _need_regression(scene)
    if scene.predict_x is not None:
        return replace(scene, predict_x=None)
    view = view_fitting.view_of(scene, PanelName.DATA)
    return replace(
        show_panel(scene, PanelName.DATA), predict_x=to_resolution(view.centre[0], view.width / 10)
    )


def add_row(scene: Scene) -> Scene:
    """A point to type over: a copy of the last one."""
    return add_point(scene, *(scene.points[len(scene.points) - 1] if scene.points else (1.0, 1.0)))


def set_last_step(scene: Scene, step: int | None) -> Scene:
    """Have play stop at that step, or with None at the run's own end."""
    if step == 0:
        raise InputError("A run needs at least one step. Leave the box empty to run until it converges.")
    scene = replace(scene, last_step=step, step=min(scene.step, step or scene.step))
    return view_fitting.with_view(scene, PanelName.HISTORY, None)


def _has_blown_up(scene: Scene) -> bool:
    if not scene.step or frame_of(scene).live.status is not Status.DIVERGED:
        return False
    return scene.step >= frame_of(scene).trace.end(scene.step)[0]


def _usable(scene: Scene) -> Scene:
    """The scene, or its start if the run has blown up: nobody wants to go on from θ = 1e30."""
    return replace(scene, step=0) if _has_blown_up(scene) else scene


def _with_try(scene: Scene) -> Scene:
    if not scene.leaves_marks or scene.step or scene.problem.blank:
        return scene
    line = frame_of(scene).line
    if any(each.line == line for each in scene.tries):
        return scene
    latest = Try(line, scene.tries[-1].number + 1 if scene.tries else 0)
    return replace(scene, tries=(*scene.tries, latest)[-MOST_TRIES:])


def _hide_answers(scene: Scene, hidden: Option) -> Scene:
    answers = {hidden, Option.MINIMUM, Option.BEST_LINE, Option.ABSOLUTE_LINE}
    return replace(continue_from_here(scene), options=scene.options - answers, tries=(), kept=())


def _new_surface(scene: Scene) -> Scene:
    return replace(scene, views=replace(scene.views, curve=None, contour=None, history=None))


def _need_regression(scene: Scene) -> None:
    if scene.hilly:
        raise InputError(
            "That is about data and a line. Leave the hilly landscape first, in the Explore menu."
        )


def _bounded(value: float) -> float:
    """A diverged θ is brought back to the largest that can be a start."""
    return min(max(float(value), -LARGEST_THETA), LARGEST_THETA)
