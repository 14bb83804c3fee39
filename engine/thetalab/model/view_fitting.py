"""When a plot's view is fitted afresh. How it is fitted is in the plot's record: see `panels`."""

from dataclasses import replace

import numpy as np

from thetalab.base.arrays import Real
from thetalab.geometry import pace
from thetalab.geometry.view import View
from thetalab.model.frame import Frame, frame_of
from thetalab.model.panels import PLOTS, Fitting
from thetalab.model.plot_fits import fit_history, step_place
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.refusal import InputError
from thetalab.runs import learning_rate
from thetalab.runs.trace import Status

_MOST_GROWTH = 10  # of J, along the part of a diverging path that is zoomed to
_MOST_STRETCH = 2


def view_of(scene: Scene, panel: PanelName) -> View:
    return scene.views.of(panel) or PLOTS[panel].fit(frame_of(scene))


def with_view(scene: Scene, panel: PanelName, view: View | None) -> Scene:
    return replace(scene, views=scene.views.with_view(panel, view))


def framed(scene: Scene) -> Scene:
    """The scene with a view for every plot that lacks one."""
    history = scene.views.history
    if history and not history.by_hand and step_place(scene, scene.step) > history.right:
        scene = with_view(scene, PanelName.HISTORY, None)  # it was fitted to fewer steps
    if scene.views.history is None:
        spread = frame_of(scene).span > pace.LONGEST_EVEN_RUN and not scene.has(Option.EVEN_STEPS)
        scene = replace(scene, views=replace(scene.views, spread_steps=spread))
    for panel in PLOTS:
        if scene.views.of(panel) is None:
            scene = with_view(scene, panel, view_of(scene, panel))
    return scene


def with_steps_so_far(scene: Scene) -> Scene:
    """The history fitted to the steps that have been taken, or before the first to the whole run."""
    scene = framed(with_view(scene, PanelName.HISTORY, None))
    if not scene.step:
        return scene
    return with_view(scene, PanelName.HISTORY, fit_history(frame_of(scene), scene.step))


def zoomed_to_paths(scene: Scene) -> Scene:
    """The contours, and so the bowl, zoomed to the steps taken. Of a diverging run, only the first few."""
    frame = frame_of(scene)
    if frame.problem.blank or not frame.step:
        raise InputError("There is no path yet. Take a step or press Play.")
    paths = []
    for run in frame.runs:
        last = run.step
        if run.status is Status.DIVERGED:
            grown = run.trace.costs(last) > _MOST_GROWTH * run.trace.first_cost
            last = min(last, max(int(grown.argmax()), 3)) if grown.any() else last
        # Beside runs that settle, one that blows up is left to leave the view.
        settling = any(each.status is not Status.DIVERGED for each in frame.runs)
        paths.append(run.trace.path(0 if run.status is Status.DIVERGED and settling else last))
    thetas, usual = np.hstack(paths), PLOTS[PanelName.CONTOUR].fit(frame)
    low, high, sides = thetas.min(axis=1), thetas.max(axis=1), np.array([usual.width, usual.height])
    # The rings keep roughly their shape, however thin the path is.
    shares = (high - low) / sides
    half0, half1 = 0.68 * sides * np.maximum(shares, shares.max() / _MOST_STRETCH or 1.0)
    theta0, theta1 = (low + high) / 2
    edges = map(float, (theta0 - half0, theta0 + half0, theta1 - half1, theta1 + half1))
    return with_view(scene, PanelName.CONTOUR, replace(View.spanning(*edges), by_hand=True))


def reframed(before: Scene, after: Scene) -> Scene:
    """The scene after a finished edit, with a fresh view for each plot that needs one.

    Axes that jump are hard to follow, so a view stays if it can. The first rule that applies decides:

    1. The edit itself set this view, or changed nothing but views: it stays.
    2. Only the step changed, and the plot ignores that: it stays, so a run can be seen to leave it.
    3. The user zoomed or panned to it: it stays, unless a change to the data or the surface has just
       carried its first subject, such as the minimum, out of it.
    4. The app chose it: it is refitted if the subjects have moved and one is outside or at the very edge,
       or if the plot says that it misfits.
    """
    if before.differs_only_in("views", after):
        return framed(after)
    old, new = frame_of(before), frame_of(after)
    only_stepped = before.differs_only_in("step", after)
    for panel, fitting in PLOTS.items():
        if only_stepped and fitting.ignores_step(old, new):
            continue
        view = view_of(after, panel)
        if view == view_of(before, panel) and _needs_refit(fitting, view, old, new):
            after = with_view(after, panel, None)
    return framed(after)


def _needs_refit(fitting: Fitting, view: View, old: Frame, new: Frame) -> bool:
    """Rules 3 and 4 of `reframed`."""
    subjects = fitting.subjects(new)
    if view.by_hand:
        lost = old.problem != new.problem and not all(view.holds(*point) for point in subjects[:1])
        return lost and all(view.holds(*point) for point in fitting.subjects(old)[:1])
    lost = not all(view.holds(*point, margin=0.01) for point in subjects)
    return (lost and subjects != fitting.subjects(old)) or fitting.misfits(view, old, new)


def parameter_range(frame: Frame, index: int) -> tuple[float, float]:
    """Where a parameter's slider begins, and how much it covers: what the plots show of that parameter."""
    if index and frame.problem.through_origin and not frame.problem.blank:
        view = view_of(frame.scene, PanelName.CURVE)
        return view.left, view.width
    view = view_of(frame.scene, PanelName.CONTOUR)
    return (view.bottom, view.height) if index else (view.left, view.width)


def alpha_scale(frame: Frame) -> learning_rate.AlphaScale:
    """A hidden limit must not show in where the slider's range lies."""
    return learning_rate.AlphaScale(
        frame.limit or 4 * learning_rate.automatic_alpha(frame.problem, frame.scene.run)
    )


def plotted_cost(costs: Real, logarithmic: bool) -> Real:
    heights: Real = np.log10(np.maximum(costs, 1e-200)) if logarithmic else costs
    return heights
