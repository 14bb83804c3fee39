"""Changes that help a run in trouble. Each is tried before it is offered."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from thetalab.base.number_text import number, roughly
from thetalab.explain.sentences import Label, Reason
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame, frame_of
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.problem import Problem
from thetalab.runs import learning_rate
from thetalab.runs.trace import Status, Trace, trace_of

_ZERO = Theta(0.0, 0.0)
# A run that needs more steps than this is slow.
_SLOW = 5_000
# A line is far off when its J is this many times that of θ = 0.
_FAR = 1e8
# A valley is narrow when it is this many times as long as it is wide.
_NARROW = 10
# J this close to its minimum, as a share of y's variance, needs no remedy.
_GOOD_ENOUGH = 1e-4


class Remedy(NamedTuple):
    """A button's label, and the edit that it makes."""

    label: str
    apply: Callable[[Scene], Scene]


class Advice(NamedTuple):
    """What holds a run back, and the remedy for it."""

    cause: str = ""
    remedy: Remedy | None = None


def safe_alpha(frame: Frame) -> Remedy:
    """Start again with the automatic α, which never diverges."""
    alpha = learning_rate.automatic_alpha(frame.problem, frame.trace.run)
    return Remedy(Label.USE_ALPHA.format(alpha=number(alpha)), _restart_with_automatic_alpha)


def carry_on(frame: Frame) -> Remedy | None:
    """A new run from the end of this one, if this one is still making steady headway."""
    trace, step = frame.trace, frame.live.step
    steady = trace.linear or (not trace.noisy and frame.live.status is Status.DESCENDING)
    gaining = steady and trace.cost_rose(step // 2, since=step)
    return Remedy(Label.CONTINUE.value, edits.continue_from_here) if gaining else None


def advice(frame: Frame) -> Advice:
    """Advice for a slow run that does not diverge. It is empty unless a trial run does clearly better."""
    trace, step = frame.trace, frame.live.step
    if not _is_slow(trace, step):
        return Advice()
    partial = Advice()
    for offer, trial in _candidates(frame):
        if _does_better(trial, trace, step):
            if offer.cause == Reason.FAR_START or not _is_slow(trial, 0):
                return offer
            partial = offer
    return partial


def _candidates(frame: Frame) -> Iterator[tuple[Advice, Trace]]:
    """Each piece of advice that could apply, with the run that tests it. The smallest change is first."""
    problem, trace, run = frame.problem, frame.trace, frame.trace.run
    if _is_far(problem, run.start):
        run = replace(run, start=_ZERO)
        remedy = Remedy(Label.START_AT_ZERO.value, lambda scene: edits.set_line(scene, _ZERO))
        yield Advice(Reason.FAR_START, remedy), trace_of(problem, run)
    run, automatic = replace(run, alpha=None), learning_rate.automatic_alpha(problem, run)
    if trace.alpha != automatic:
        near_limit = trace.limit and 0.9 * trace.limit < trace.alpha < trace.limit
        too_large = Reason.NEAR_LIMIT if near_limit else Reason.TOO_LARGE
        cause = too_large if trace.alpha > automatic else Reason.TOO_SMALL
        yield Advice(cause, safe_alpha(frame)), trace_of(problem, run)
    gentle, steep = frame.bowl.curvatures if frame.bowl else (0.0, 0.0)
    if not problem.scaled and 0 < gentle < steep / _NARROW**2:
        sentence = Reason.NARROW_STRETCHED if _axes_are_stretched(frame.scene) else Reason.NARROW
        narrow = sentence.format(ratio=roughly(math.sqrt(steep / gentle)))
        yield Advice(narrow, Remedy(Label.SCALE.value, _scale)), trace_of(replace(problem, scaled=True), run)


def _is_slow(trace: Trace, step: int) -> bool:
    steps = _steps_needed(trace, step)
    if trace.linear or steps < math.inf:
        return steps > _SLOW
    return _final_excess(trace, step) > _GOOD_ENOUGH * trace.surface.y_scale**2


def _does_better(trial: Trace, trace: Trace, step: int) -> bool:
    """Whether the trial needs under half of the steps that are left or, failing a count, ends far lower."""
    needed, left = _steps_needed(trial, 0), _steps_needed(trace, step) - step
    if left < math.inf:
        return needed < left / 2
    return not trial.diverges() and _final_excess(trial, 0) < _final_excess(trace, step) / 4


def _steps_needed(trace: Trace, step: int) -> float:
    """The steps that it takes to converge. Infinite if it does not, as far as it has been worked out."""
    if estimate := trace.forecast(exact_within=0):
        return estimate
    end, reason = trace.end(step)
    return end if reason is Status.CONVERGED else math.inf


def _final_excess(trace: Trace, step: int) -> float:
    """How far J is above the minimum where play stops, averaged over the last steps to even out noise."""
    end, surface = trace.end(step)[0], trace.surface
    least = surface.least_cost_near(trace.theta(end))
    return float(surface.cost(*trace.path(end)[:, -min(end // 5 + 1, 200) :]).mean()) - least


def _is_far(problem: Problem, line: Theta) -> bool:
    surface = problem.surface
    return surface.cost(*problem.on_surface(line)) > _FAR * max(surface.cost(*_ZERO), surface.y_scale**2)


def _axes_are_stretched(scene: Scene) -> bool:
    """Whether the valley is on screen, with far more of one parameter than of the other to each pixel."""
    if scene.has(Option.EQUAL_AXES) or not scene.visible_panels & {PanelName.CONTOUR, PanelName.BOWL}:
        return False
    view = view_fitting.view_of(scene, PanelName.CONTOUR)
    return not 1 / 3 < view.width / view.height < 3


def _restart_with_automatic_alpha(scene: Scene) -> Scene:
    start = _ZERO if _is_far(scene.problem, scene.run.start) else scene.run.start
    return edits.change_run(edits.set_line(scene, start), alpha=None)


def _scale(scene: Scene) -> Scene:
    far = _is_far(scene.problem, frame_of(scene).line)
    return edits.toggle_scaling(edits.set_line(scene, _ZERO) if far else scene)
